//===- Peel.cpp - Run the first iteration apart from the rest -------------===//
//
//   for i { if (first) A; first = 0; B }   =>   A; B; for the other i { B }
//
// Running the first iteration before the loop is always legal. It pays when a
// value that the loop carries has reached a fixed point by then, because the
// next value is an invariant, or a maximum or a minimum with one. Tests of it
// then leave the loop, and so does an inner loop whose induction variable is
// never reset.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"

#define DEBUG_TYPE "sysy-peel"
ALWAYS_ENABLED_STATISTIC(numPeeled, "first iterations peeled");

namespace mlir::sysy {
#define GEN_PASS_DEF_PEEL
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// The largest body that is worth having twice.
static constexpr unsigned kMaxSize = 120;

/// Whether the value at `index` is the same in all iterations but the first.
static bool settles(scf::ForOp loop, unsigned index) {
  Value next = loop.getYieldedValues()[index];
  if (!isDefinedIn(next, loop))
    return true;
  IntExpr expr(stripResizes(next));
  if (!expr.is(IntOp::Max) && !expr.is(IntOp::Min))
    return false;
  if (!isDefinedIn(expr.lhs, loop))
    std::swap(expr.lhs, expr.rhs);
  return stripResizes(expr.lhs) == loop.getRegionIterArg(index) &&
         !isDefinedIn(expr.rhs, loop);
}

/// Whether `value` decides a branch, or bounds a loop.
static bool steers(Value value) {
  return llvm::any_of(value.getUses(), [](OpOperand &use) {
    Operation *user = use.getOwner();
    if (auto loop = dyn_cast<scf::ForOp>(user))
      return use.getOperandNumber() < loop.getNumControlOperands();
    return isa<arith::CmpIOp>(user) ||
           (isa<arith::ExtSIOp>(user) && steers(user->getResult(0)));
  });
}

static void peel(scf::ForOp loop, ArrayRef<unsigned> settled) {
  addZeroTripCheck(loop);
  ExprBuilder b(loop);
  SmallVector<Value> carried = cloneIteration(
      b.getBuilder(), loop, loop.getLowerBound(), loop.getInitArgs());
  loop.setLowerBound(b.add(loop.getLowerBound(), getStep(loop)));
  loop.getInitArgsMutable().assign(carried);
  for (unsigned index : settled) {
    loop.getRegionIterArg(index).replaceAllUsesWith(carried[index]);
    loop.getResult(index).replaceAllUsesWith(carried[index]);
  }
}

namespace {
struct Peel : LoopPass<sysy::impl::PeelBase<Peel>> {
  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    SmallVector<unsigned> settled;
    for (auto [index, carried] : llvm::enumerate(loop.getRegionIterArgs()))
      if (settles(loop, index) && steers(carried))
        settled.push_back(index);
    if (settled.empty())
      return false;
    auto keep = declineAs(loop, "first iteration not peeled");
    if (facts.effects.getEffects(loop).doesInputOutput)
      return keep("input or output takes the time");
    if (estimateBodySize(loop) > kMaxSize)
      return keep("it is too large to copy");
    sysy::remark(loop,
                 "first iteration peeled: a value stops changing after it");
    peel(loop, settled);
    ++numPeeled;
    return true;
  }
};
} // namespace
