//===- Common.h - What our loop passes share --------------------*- C++ -*-===//

#ifndef SYSY_LIB_TRANSFORMS_LOOP_COMMON_H
#define SYSY_LIB_TRANSFORMS_LOOP_COMMON_H

#include "Analysis/Memory/CarriedDependence.h"
#include "Analysis/Memory/MemoryAnalysis.h"
#include "Analysis/Queries.h"
#include "Analysis/Reductions.h"
#include "SysY/Analysis/Bounds.h"
#include "SysY/Support/Report.h"
#include "SysY/Transforms/Loop/Editing.h"
#include "SysY/Transforms/Loop/LoopPass.h"
#include "SysY/Transforms/Loop/Passes.h"
#include "Transforms/Utils/Building.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Statistic.h"

namespace mlir::sysy {

/// Makes a remark, and gives what a rewrite does that has changed nothing.
/// A loop pass is silent about a loop that lacks the shape that it is about. If
/// it leaves any other alone, for safety or for profit, it says why.
inline bool decline(Operation *op, const Twine &why) {
  remark(op, why);
  return false;
}

/// Gives a `decline` for `op` that puts `verdict` before each reason.
inline auto declineAs(Operation *op, const char *verdict) {
  return [=](const Twine &why) { return decline(op, verdict + (": " + why)); };
}

inline int64_t getMaxTripCount(scf::ForOp loop) {
  return Bounds(loop).getMaxTripCount(loop);
}

/// Makes a counted loop that carries nothing, and moves `builder` into it.
/// Gives its induction variable.
Value enterNewLoop(OpBuilder &builder, Location loc, Value lower, Value upper,
                   int64_t step);

/// Puts `loop` in a new loop over strips of `length` iterations, and gives
/// that.
scf::ForOp cutIntoStrips(scf::ForOp loop, int64_t length);

/// `--sysy-structured-licm` on one function.
void simplifyAndHoist(FuncOp function, ProgramFacts &facts);

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_LOOP_COMMON_H
