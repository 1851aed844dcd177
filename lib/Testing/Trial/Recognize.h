//===- Recognize.h - Telling what a compiler has written ------------------===//

#ifndef SYSY_LIB_TESTING_TRIAL_RECOGNIZE_H
#define SYSY_LIB_TESTING_TRIAL_RECOGNIZE_H

#include "Testing/Course/Course.h"

namespace mlir::sysy {

/// All that is neither LLVM IR nor Koopa is taken for assembly.
CodeKind recognizeCode(StringRef code);
StringRef describe(CodeKind kind);

enum class Machine : uint8_t {
  Unknown,
  /// RISC-V with no sign of the registers' width.
  RISCV,
  RV32,
  RV64,
  AArch64,
  ARM,
  MIPS,
  X86
};

/// The machine that `march` names, or `Unknown`.
Machine getMachine(StringRef march);

/// The machine whose instructions or registers first show in `assembly`.
Machine recognizeMachine(StringRef assembly);

/// What to tell a user whose compiler writes for `actual`, where `march` is
/// expected. Nothing, if that may be right.
std::string describeMismatch(Machine actual, StringRef march);

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_TRIAL_RECOGNIZE_H
