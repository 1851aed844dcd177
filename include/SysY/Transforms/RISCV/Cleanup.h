//===- Cleanup.h - Tidy a riscv function ------------------------*- C++ -*-===//
//
// Selection and allocation make things on the chance that they will be needed,
// and call these afterwards.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TRANSFORMS_RISCV_CLEANUP_H
#define SYSY_TRANSFORMS_RISCV_CLEANUP_H

#include "SysY/Dialect/RISCV/RISCV.h"

namespace mlir::riscv {

void eraseUnreachableBlocks(FuncOp func);

/// Erases the ops and block arguments that no effect depends on, and replaces
/// each argument that only ever gets one value. Needs SSA form.
void eraseDeadCode(FuncOp func);

/// Puts a block on each edge from a branch to a block with other predecessors.
/// Afterwards every way into a join is a `riscv.jump`.
void splitCriticalEdges(FuncOp func);

} // namespace mlir::riscv

#endif // SYSY_TRANSFORMS_RISCV_CLEANUP_H
