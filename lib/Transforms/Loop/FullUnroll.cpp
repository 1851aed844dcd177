//===- FullUnroll.cpp - Write out a few known trips -----------------------===//
//
//   for k in [0, 3) { s = s + a[k] }   =>   s = s + a[0] + a[1] + a[2]
//
// Always legal. Subscripts become constants, and the loop around becomes the
// innermost one.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/IntExpr.h"
#include "SysY/Support/Report.h"
#include "SysY/Transforms/Loop/Editing.h"
#include "SysY/Transforms/Loop/LoopPass.h"
#include "SysY/Transforms/Loop/Passes.h"
#include "llvm/ADT/Statistic.h"

#define DEBUG_TYPE "sysy-full-unroll"
ALWAYS_ENABLED_STATISTIC(numUnrolled, "loops written out");

namespace mlir::sysy {
#define GEN_PASS_DEF_FULLUNROLL
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// The size that a loop may grow to inside another loop, where it runs often,
/// and elsewhere.
static constexpr int64_t kMaxNestedSize = 256;
static constexpr int64_t kMaxSize = 64;

/// How much more it may grow if that turns divisions into cheaper ones.
static constexpr int64_t kDivisionBonus = 4;

/// Whether `loop` divides by a value that is a constant in each copy.
static bool dividesByKnownValue(scf::ForOp loop) {
  auto isKnown = [&](Operation *op) {
    if (!isa<arith::DivSIOp, arith::RemSIOp>(op))
      return WalkResult::advance();
    auto carried = dyn_cast<BlockArgument>(stripResizes(op->getOperand(1)));
    if (!carried || carried.getOwner() != loop.getBody())
      return WalkResult::advance();
    if (carried == loop.getInductionVar())
      return WalkResult::interrupt();
    IntExpr next(loop.getTiedLoopYieldedValue(carried)->get());
    return next.lhs == carried && next.hasConstant &&
                   getIntConstant(loop.getTiedLoopInit(carried)->get())
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return loop.walk(isKnown).wasInterrupted();
}

namespace {
struct FullUnroll : LoopPass<sysy::impl::FullUnrollBase<FullUnroll>> {
  /// Bounds that depend on an outer counter are constants in its copies, and a
  /// loop's size is known once its inner loop's copies are tidied.
  unsigned getMaxRounds() const override { return 3; }

  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    std::optional<int64_t> trips = getConstantTrips(loop);
    if (!trips || !isInnermost(loop) ||
        facts.effects.getEffects(loop).doesInputOutput)
      return false;
    bool isNested =
        loop->getParentOfType<scf::ForOp>() || loop->getParentOfType<WhileOp>();
    int64_t limit = isNested ? kMaxNestedSize : kMaxSize;
    if (dividesByKnownValue(loop))
      limit = kMaxNestedSize * kDivisionBonus;
    if (*trips * estimateBodySize(loop) > limit)
      return false;

    sysy::remark(loop, "loop of " + Twine(*trips) + " trips written out");
    ExprBuilder b(loop);
    SmallVector<Value> carried = loop.getInitArgs();
    for (int64_t trip = 0; trip < *trips; ++trip)
      carried =
          cloneTrip(b.getBuilder(), loop,
                    b.add(loop.getLowerBound(), trip * getStep(loop)), carried);
    loop->replaceAllUsesWith(carried);
    loop.erase();
    ++numUnrolled;
    return true;
  }
};
} // namespace
