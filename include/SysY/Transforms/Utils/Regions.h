//===- Regions.h - Editing structured control flow --------------*- C++ -*-===//
//
// These work on `sysy` and `scf` ops alike.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TRANSFORMS_UTILS_REGIONS_H
#define SYSY_TRANSFORMS_UTILS_REGIONS_H

#include "SysY/Dialect/SysY/SysYOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::sysy {

/// Replaces a `sysy.and` or `sysy.or` by the `sysy.if` that it stands for.
IfOp expandShortCircuit(Operation *op);

/// Gives `branch` an empty `else` block if it has none.
void ensureElse(scf::IfOp branch);

/// Replaces `op` by the contents of its `block`, which takes `arguments` and
/// ends in a yield of the results.
void replaceByBlock(Operation *op, Block &block, ValueRange arguments = {});

/// Stops the ops inside `function` from carrying values in vain: a result or a
/// loop argument that always is one value from outside is replaced by it, and
/// one that only terminators pass around is dropped.
void pruneCarriedValues(FuncOp function);

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_UTILS_REGIONS_H
