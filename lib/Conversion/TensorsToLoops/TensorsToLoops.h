//===- TensorsToLoops.h - The steps from tensors to loops -------*- C++ -*-===//

#ifndef SYSY_LIB_CONVERSION_TENSORSTOLOOPS_TENSORSTOLOOPS_H
#define SYSY_LIB_CONVERSION_TENSORSTOLOOPS_TENSORSTOLOOPS_H

#include "Dialect/SysY/Tensors.h"
#include "SysY/Analysis/Effects.h"

namespace mlir::sysy {

/// The ops that compute what `store` stores, in the order of their block.
SmallVector<Operation *> getExpression(TensorStoreOp store);

/// Adds temporaries until each `sysy.tensor.store` either takes the result of
/// the call just before it, which cannot reach the place otherwise, or can
/// compute its expression element by element where it stands.
void insertTemporaries(FuncOp function, const EffectAnalysis &effects);

/// Replaces such a store of an expression by a loop nest.
void emitNest(TensorStoreOp store, bool unrollsSmall);

/// Moves the large temporaries of a module without tensors off the stack.
void placeTemporaries(ModuleOp module);

} // namespace mlir::sysy

#endif // SYSY_LIB_CONVERSION_TENSORSTOLOOPS_TENSORSTOLOOPS_H
