//===- Words.h - What depends on the width of a register --------*- C++ -*-===//

#ifndef SYSY_LIB_DIALECT_RISCV_WORDS_H
#define SYSY_LIB_DIALECT_RISCV_WORDS_H

#include "SysY/Dialect/RISCV/RISCV.h"
#include "SysY/Support/Target.h"

namespace mlir::riscv {

/// The bytes of a register, a pointer and a spill slot, where `op` is.
inline int64_t wordBytesAt(Operation *op) {
  return sysy::Target::of(op).getWordBytes();
}

/// The assembler's directive for data of that size.
inline StringRef wordDirectiveAt(Operation *op) {
  return wordBytesAt(op) == kRegisterBytes ? ".dword" : ".word";
}

/// Stores or loads all of a register. `function` is the one being built.
Operation *createWholeStore(OpBuilder &builder, Location loc, FuncOp function,
                            Value value, Value base, int64_t offset);
Value createWholeLoad(OpBuilder &builder, Location loc, FuncOp function,
                      RegClass regClass, Value base, int64_t offset);

/// Whether RV32IM has the instruction.
bool isInRV32IM(Instruction op);

} // namespace mlir::riscv

#endif // SYSY_LIB_DIALECT_RISCV_WORDS_H
