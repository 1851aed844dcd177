//===- Editing.h - Building blocks of loop transformations ------*- C++ -*-===//

#ifndef SYSY_TRANSFORMS_LOOP_EDITING_H
#define SYSY_TRANSFORMS_LOOP_EDITING_H

#include "SysY/Analysis/Dependence.h"
#include "SysY/Transforms/Utils/Simplify.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::sysy {

/// The number of iterations of a counted loop, as an i64.
Value buildTripCount(ExprBuilder &b, scf::ForOp loop);
/// The induction variable of a counted loop after `iterations` iterations.
Value buildInductionVar(ExprBuilder &b, scf::ForOp loop, Value iterations);

/// `counter + offset`, which is the induction variable of a later iteration and
/// so exact.
Value buildOffsetInductionVar(OpBuilder &builder, Value counter,
                              int64_t offset);

/// Computes `polynomial` in `type`, with the atoms that `mapping` has replaced.
Value buildPolynomial(ExprBuilder &b, const Polynomial &polynomial, Type type,
                      const IRMapping &mapping = {});

using BodyBuilder =
    function_ref<SmallVector<Value>(OpBuilder &, Value counter, ValueRange)>;

/// Makes a counted loop. `body` fills it and gives the values to carry on.
scf::ForOp createLoop(OpBuilder &builder, Location loc, Value lower,
                      Value upper, int64_t step, ValueRange inits,
                      BodyBuilder body);

/// Copies the body of `loop` for one iteration, and gives what it would yield.
SmallVector<Value> cloneIteration(OpBuilder &builder, scf::ForOp loop,
                                  Value counter, ValueRange carried);

/// Computes `value` at the builder's place, by copying the ops in `scope` that
/// it needs and `mapping` lacks. They must have no regions.
Value recompute(Value value, Operation *scope, OpBuilder &builder,
                IRMapping &mapping);

/// Puts a copy of `loop` after it, which goes on from its results. The caller
/// divides the range between them.
scf::ForOp appendCopy(scf::ForOp loop);

/// Shortens `loop` to a multiple of `factor` iterations, a power of two. A
/// short loop after it runs the rest.
void splitOffRemainder(scf::ForOp loop, int64_t factor);

/// Moves `op`, which no exit leaves, into the `then` block of a new branch. The
/// `else` block yields what `otherwise` makes.
scf::IfOp guard(Operation *op, Value condition,
                function_ref<SmallVector<Value>(OpBuilder &)> otherwise);

/// Skips `loop` unless `condition` holds.
void runOnlyIf(scf::ForOp loop, Value condition);

/// Runs `loop` if `condition` holds, and else a copy of it, which is returned.
Operation *version(Operation *loop, Value condition);

/// Whether `assumptions` hold, as an `i1` that is computed before `nest`.
Value buildTestOf(const Assumptions &assumptions, scf::ForOp nest);

/// Runs `nest` if `assumptions` hold, and else a cold copy of it.
void versionOn(scf::ForOp nest, const Assumptions &assumptions);

/// Runs `loop`, and so whatever is put next to it, only if it makes an
/// iteration.
void addZeroTripCheck(scf::ForOp loop);
/// Likewise only if `lower < upper`. Returns whether that needed a test.
bool addZeroTripCheck(scf::ForOp loop, Value lower, Value upper);

/// Sets the attribute `kColdAttrName` or `kShortAttrName`.
void markLoop(Operation *loop, StringRef name);

/// In the body of `loop`: forwards stores and loads to later loads, drops
/// stores that are overwritten, and moves the others as late as they can go.
void tidyAccesses(scf::ForOp loop, const Dependences &dependences);

// Old names.
inline Value buildTrips(ExprBuilder &b, scf::ForOp loop) {
  return buildTripCount(b, loop);
}
inline Value buildCounter(ExprBuilder &b, scf::ForOp loop, Value n) {
  return buildInductionVar(b, loop, n);
}
inline Value buildOffsetCounter(OpBuilder &builder, Value iv, int64_t offset) {
  return buildOffsetInductionVar(builder, iv, offset);
}
inline SmallVector<Value> cloneTrip(OpBuilder &builder, scf::ForOp loop,
                                    Value iv, ValueRange carried) {
  return cloneIteration(builder, loop, iv, carried);
}
inline void guardAgainstNoTrips(scf::ForOp loop) { addZeroTripCheck(loop); }

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_LOOP_EDITING_H
