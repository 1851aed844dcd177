//===- Vectors.h - The vector instructions of the riscv dialect -*- C++ -*-===//
//
// Vectors.td lists them. They are made and known by their mnemonics and
// patterns, so nothing needs their classes.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_DIALECT_RISCV_VECTORS_H
#define SYSY_LIB_DIALECT_RISCV_VECTORS_H

#include "SysY/Dialect/RISCV/RISCV.h"

#include "RVV/Interface.h.inc"

namespace mlir::riscv {

inline constexpr int kVectorRegisterCount = 32;

void registerVectorInstructions(Dialect &dialect);

inline StringRef mnemonicOf(Operation *op) {
  return op->getName().stripDialect();
}

inline bool setsVectorLength(Operation *op) {
  return op->getName().getStringRef() == "riscv.vsetvli";
}

/// Whether it copies whole registers, and so has no use for the length.
inline bool movesWholeRegisters(VectorInstruction op) {
  return mnemonicOf(op).ends_with("r.v");
}

inline bool accessesMemory(VectorInstruction op) {
  return op.getPattern().contains('p');
}

inline bool writesMemory(VectorInstruction op) {
  return accessesMemory(op) && op.getPattern().find_first_of("sm") == 0;
}

/// Whether a letter of a pattern stands for one of the op's `getRegisters`.
inline bool isVectorLetter(char letter) {
  return StringRef("dsaDm").contains(letter);
}

struct VectorOperands {
  SmallVector<int32_t, 3> registers = {};
  SmallVector<Value, 2> scalars = {};
  bool isMasked = false;
  Type result = {};
};

Operation *createVectorInstruction(OpBuilder &builder, Location loc,
                                   const Twine &mnemonic, unsigned group,
                                   const VectorOperands &operands);

} // namespace mlir::riscv

#endif // SYSY_LIB_DIALECT_RISCV_VECTORS_H
