//===- FuseLoops.cpp - Run loops with one range as one --------------------===//
//
// With a lag, each loop stays that many iterations behind the one before it.
// Three loops over 0 to 5, with a lag of 1, run their iterations so:
//
//                leading      fused      trailing
//     first       0  1      2  3  4  5
//     second         0      1  2  3  4    5
//     third                 0  1  2  3    4  5
//
// Leading and trailing iterations run loop by loop. So iteration `i` of one
// loop comes after iteration `j` of a later loop only if `i > j + lag`. This is
// called shifting in fusion, and skewing when the loops are the rows of a nest.
//
//===----------------------------------------------------------------------===//

#include "Nest.h"

using namespace mlir;
using namespace mlir::sysy;

/// Runs a few iterations of `loop`, and gives what they leave.
static SmallVector<Value> runPart(OpBuilder &builder, scf::ForOp loop,
                                  Value lower, Value upper, ValueRange inits) {
  scf::ForOp part =
      createLoop(builder, loop.getLoc(), lower, upper, 1, inits,
                 [&](OpBuilder &at, Value iv, ValueRange carried) {
                   return cloneIteration(at, loop, iv, carried);
                 });
  markLoop(part, kShortAttrName);
  return part.getResults();
}

scf::ForOp sysy::fuseLoops(MutableArrayRef<scf::ForOp> loops, int64_t lag) {
  scf::ForOp first = loops.front();
  ExprBuilder b(loops.back());
  OpBuilder &builder = b.getBuilder();
  Value lower = first.getLowerBound(), upper = first.getUpperBound();
  // How far a loop is ahead of the last.
  auto getLead = [&](size_t index) {
    return lag * int64_t(loops.size() - 1 - index);
  };

  // The range may be shorter than a lead.
  SmallVector<Value> inits;
  for (auto [index, loop] : llvm::enumerate(loops)) {
    SmallVector<Value> own = loop.getInitArgs();
    if (int64_t lead = getLead(index))
      own = runPart(builder, loop, lower,
                    b.create<arith::MinSIOp>(b.add(lower, lead), upper), own);
    inits.append(own);
  }

  scf::ForOp fused = createLoop(
      builder, first.getLoc(), lower, lag ? b.add(upper, -getLead(0)) : upper,
      getStep(first), inits, [&](OpBuilder &at, Value iv, ValueRange carried) {
        SmallVector<Value> next;
        for (auto [index, loop] : llvm::enumerate(loops))
          next.append(cloneIteration(
              at, loop, buildOffsetInductionVar(at, iv, getLead(index)),
              carried.slice(next.size(), loop.getNumResults())));
        return next;
      });

  ValueRange left = fused.getResults();
  for (auto [index, loop] : llvm::enumerate(loops)) {
    SmallVector<Value> own = left.take_front(loop.getNumResults());
    left = left.drop_front(own.size());
    if (int64_t behind = lag * int64_t(index)) {
      Value reached = b.create<arith::MaxSIOp>(b.add(upper, -behind),
                                               b.add(lower, getLead(index)));
      own = runPart(builder, loop, reached, upper, own);
    }
    IRRewriter(loop).replaceOp(loop, own);
  }
  return fused;
}
