//===- JoinGuards.cpp - One branch for a guard and a record ---------------===//
//
//   if (!done[j] && d[j] < least) ...   =>   if (!done[j] & (d[j] < least)) ...
//
// A guard on data goes either way, but a record is seldom beaten, so a branch
// on both is well predicted. The second test then always runs, which is right
// if it only computes, and loads what is in range in every iteration.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"
#include "Transforms/Utils/IfConversion.h"

#define DEBUG_TYPE "sysy-join-guards"
ALWAYS_ENABLED_STATISTIC(numJoined, "guards joined to the test of a record");

namespace mlir::sysy {
#define GEN_PASS_DEF_JOINGUARDS
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// The slots that a test may take in iterations that did not need it.
static constexpr unsigned kMaxCost = 5;

/// Whether `test` orders a value against a record that `update` then replaces:
/// a cell that it stores, or a value that `loop` carries through it.
static bool beatsRecord(Value test, scf::IfOp update, scf::ForOp loop) {
  const IntExpr order(test);
  if (!order.is(IntOp::Cmp) || order.getPredicate() <= arith::CmpIPredicate::ne)
    return false;
  const auto isRecord = [&](Value value) {
    if (llvm::is_contained(loop.getRegionIterArgs(), value))
      return update.getNumResults() != 0 &&
             llvm::is_contained(update.elseYield().getOperands(), value);
    auto load = value.getDefiningOp<LoadOp>();
    return load && llvm::any_of(update.thenBlock()->getOps<StoreOp>(),
                                [&](StoreOp store) {
                                  return MemoryAnalysis::mustAlias(
                                      MemoryOp(load), MemoryOp(store));
                                });
  };
  // An exchange stores both.
  return isRecord(order.lhs) != isRecord(order.rhs);
}

/// Moves `ops`, which `guard` holds, ahead of it, if they may always run.
static bool hoistTest(llvm::iterator_range<Block::iterator> ops,
                      Operation *guard) {
  unsigned cost = 0;
  for (Operation &op : ops) {
    cost += getCost(&op);
    if (cost > kMaxCost || !onlyReads(&op) ||
        (isa<LoadOp>(op) && !Bounds(guard).isInRange(*Access::of(&op))))
      return decline(guard, "guard kept apart: the test behind it is long, or "
                            "may load out of range");
  }
  for (Operation &op : llvm::make_early_inc_range(ops)) {
    op.moveBefore(guard);
    dropProvedFacts(&op);
  }
  sysy::remark(guard, "guard joined to the test of a record");
  return true;
}

/// `if (a && b)`.
static bool joinOperands(scf::IfOp update, scf::ForOp loop) {
  auto both = update.getCondition().getDefiningOp<AndOp>();
  if (!both || !testsData(both->getOperand(0), loop))
    return false;
  Block &right = both->getRegion(0).front();
  if (!beatsRecord(right.back().getOperand(0), update, loop) ||
      !hoistTest(right.without_terminator(), both))
    return false;
  both.replaceAllUsesWith(ExprBuilder(both).create<arith::AndIOp>(
      both->getOperand(0), right.back().getOperand(0)));
  both.erase();
  return true;
}

/// Whether `arm` does nothing but yield `values`.
static bool onlyYields(Region &arm, ValueRange values) {
  return arm.empty() || (llvm::hasSingleElement(arm.front()) &&
                         llvm::equal(arm.front().back().getOperands(), values));
}

/// `if (a) { if (b) ... }`, or the same in an `else`.
static bool joinBranches(scf::IfOp update, scf::ForOp loop) {
  auto guard = dyn_cast<scf::IfOp>(update->getParentOp());
  Operation *end = update->getBlock()->getTerminator();
  if (!guard || update->getNextNode() != end ||
      !llvm::equal(end->getOperands(), update.getResults()))
    return false;
  const bool isThen = update->getBlock() == guard.thenBlock();
  const ValueRange kept =
      update.getNumResults() ? update.elseYield().getOperands() : ValueRange();
  if (!onlyYields(update.getElseRegion(), kept) ||
      !onlyYields(guard->getRegion(isThen ? 1 : 0), kept) ||
      !testsData(guard.getCondition(), loop) ||
      !beatsRecord(update.getCondition(), update, loop) ||
      !hoistTest({update->getBlock()->begin(), update->getIterator()}, guard))
    return false;
  update->moveBefore(guard);
  ExprBuilder b(update);
  update.getConditionMutable().set(b.create<arith::AndIOp>(
      isThen ? guard.getCondition() : b.logicalNot(guard.getCondition()),
      update.getCondition()));
  guard->replaceAllUsesWith(update);
  guard.erase();
  return true;
}

namespace {
struct JoinGuards : LoopPass<sysy::impl::JoinGuardsBase<JoinGuards>> {
  bool rewrite(scf::ForOp loop, LoopFacts &) override {
    if (!isInnermost(loop))
      return false;
    SmallVector<scf::IfOp> branches;
    loop.walk<WalkOrder::PreOrder>(
        [&](scf::IfOp branch) { branches.push_back(branch); });
    // A guard that is erased has had its turn.
    const unsigned joined = llvm::count_if(branches, [&](scf::IfOp update) {
      return joinOperands(update, loop) || joinBranches(update, loop);
    });
    numJoined += joined;
    return joined != 0;
  }
};
} // namespace
