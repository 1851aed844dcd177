//===- convention.h - Holding a caller to the calling convention ----------===//
//
// A function of a strict runtime traps on a misaligned stack, and overwrites
// every caller-saved register. It also tells the cycle model to look away while
// it works, so input and output cost every compiler the same: nothing. The
// hints are instructions that do nothing.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_RUNTIME_CONVENTION_H
#define SYSY_RUNTIME_CONVENTION_H

// clang-format off
#define ENTER()                                                                \
  __asm__ volatile("slti zero, zero, 1\n" /* the model pauses */               \
                   "andi t0, sp, 15\n"                                         \
                   "beqz t0, 1f\n"                                             \
                   "unimp\n"                                                   \
                   "1:"                                                        \
                   ::: "memory", "t0")

#ifdef __riscv_flen
#define OVERWRITE_FLOATS()                                                     \
  __asm__ volatile(".irp n,0,1,2,3,4,5,6,7,8,9,10,11\n"                        \
                   "fmv.w.x ft\\n, sp\n"                                       \
                   ".endr\n"                                                   \
                   ".irp n,0,1,2,3,4,5,6,7\n"                                  \
                   "fmv.w.x fa\\n, sp\n"                                       \
                   ".endr"                                                     \
                   ::: "memory",                                               \
                   "ft0", "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7",     \
                   "ft8", "ft9", "ft10", "ft11",                               \
                   "fa0", "fa1", "fa2", "fa3", "fa4", "fa5", "fa6", "fa7")
#else
#define OVERWRITE_FLOATS()
#endif

#define LEAVE()                                                                \
  OVERWRITE_FLOATS();                                                          \
  __asm__ volatile(".irp n,0,1,2,3,4,5,6,7\n"                                  \
                   "li a\\n, -77\n"                                            \
                   ".endr\n"                                                   \
                   ".irp n,0,1,2,3,4,5,6\n"                                    \
                   "li t\\n, -77\n"                                            \
                   ".endr\n"                                                   \
                   "slti zero, zero, 2" /* the model resumes */                \
                   ::: "memory", "t0", "t1", "t2", "t3", "t4", "t5", "t6",     \
                   "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7")
// clang-format on

#endif // SYSY_RUNTIME_CONVENTION_H
