//===- VectorRegisters.h - Allocate vector registers, in aligned groups ---===//
//
// This comes just before selection, while vectors are still values of the
// `llvm` level. No vector register survives a call, so the two allocators share
// nothing but the frame.
//
// The contract, which `checkVectorRegisters` holds the result to:
//  - A mask takes one register, and any other vector an aligned group.
//  - An op whose mask is not in `v0` first copies it there.
//  - `madd` first copies its third operand to its result.
//  - A comparison's result shares no register with its operands.
//  - An edge copies its values to the target's arguments, one after another.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TRANSFORMS_RISCV_REGALLOC_VECTORREGISTERS_H
#define SYSY_LIB_TRANSFORMS_RISCV_REGALLOC_VECTORREGISTERS_H

#include "Dialect/Lanes/Lanes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::riscv {

/// The first register of each vector.
using VectorRegisters = DenseMap<Value, int32_t>;

inline int32_t countRegisters(Value vector) {
  return lanes::isMask(vector) ? 1 : int32_t(lanes::getGroup(vector));
}

/// Adds spills and reloads to `func` until its vectors fit. If `limit` is not
/// zero, it uses only so many groups.
VectorRegisters allocateVectorRegisters(LLVM::LLVMFuncOp func, unsigned limit);

LogicalResult checkVectorRegisters(LLVM::LLVMFuncOp func,
                                   const VectorRegisters &registers);

} // namespace mlir::riscv

#endif // SYSY_LIB_TRANSFORMS_RISCV_REGALLOC_VECTORREGISTERS_H
