//===- FixedPoints.cpp - Stop repeating what changes nothing --------------===//
//
//   for pass { for e { if (d[u] + w < d[v]) d[v] = d[u] + w; } }
//   =>
//   for pass { if (changed) {
//     changed = 0;
//     for e { if (d[u] + w < d[v]) { d[v] = d[u] + w; changed = 1; } }
//   } }
//
// An iteration that ignores the induction variable, and does no input or
// output, is a function of memory and of the values that the loop carries. If
// it stores nothing and hands those values on, so would every later one.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"

#define DEBUG_TYPE "sysy-fixed-points"
ALWAYS_ENABLED_STATISTIC(numWatched, "loops that stop at a fixed point");

namespace mlir::sysy {
#define GEN_PASS_DEF_FIXEDPOINTS
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Whether a test of data in `loop` guards `store`, so that a whole iteration
/// may well pass without it.
static bool dependsOnData(StoreOp store, scf::ForOp loop) {
  for (Operation *op = store->getParentOp(); op != loop; op = op->getParentOp())
    if (auto branch = dyn_cast<ConditionalOpInterface>(op);
        branch && testsData(branch.getCondition(), loop))
      return true;
  return false;
}

/// Why an iteration without a store would not show a fixed point, or null.
static const char *findObstacle(scf::ForOp loop,
                                const EffectAnalysis &effects) {
  if (containsOp(*loop, [&](Operation *op) {
        Effects own;
        effects.addOwnEffects(op, own);
        return !isa<StoreOp>(op) && !own.onlyReads();
      }))
    return "it does more than store";
  // Equal floats may be zeros of either sign.
  if (llvm::any_of(loop.getRegionIterArgs(), [](Value carried) {
        return !carried.use_empty() && !carried.getType().isInteger();
      }))
    return "it carries a float";
  return nullptr;
}

/// Puts the body of `loop` under a test of `condition`, its first op.
static void guardBody(scf::ForOp loop, Operation *condition) {
  Block *body = loop.getBody();
  Location loc = loop.getLoc();
  OpBuilder builder(body, std::next(condition->getIterator()));
  auto branch = scf::IfOp::create(builder, loc, loop.getResultTypes(),
                                  condition->getResult(0),
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  branch.thenBlock()->getOperations().splice(
      branch.thenBlock()->end(), body->getOperations(),
      std::next(branch->getIterator()), body->end());
  builder.setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(builder, loc, loop.getRegionIterArgs());
  builder.setInsertionPointToEnd(body);
  scf::YieldOp::create(builder, loc, branch.getResults());
}

static void stopAtFixedPoint(scf::ForOp loop, ArrayRef<StoreOp> stores) {
  Location loc = loop.getLoc();
  ExprBuilder before(loop);
  const Type i32 = before.getBuilder().getI32Type();
  Value changed = LocalOp::create(before.getBuilder(), loc,
                                  RefType::get({}, i32), "changed");
  Value no = before.constant(i32, 0), yes = before.constant(i32, 1);
  const auto record = [&](ExprBuilder b, Value flag) {
    StoreOp::create(b.getBuilder(), loc, flag, changed, ValueRange());
  };
  const auto recall = [&](ExprBuilder &b) -> Value {
    return LoadOp::create(b.getBuilder(), loc, i32, changed, ValueRange());
  };
  record(before, yes);
  for (StoreOp store : stores)
    record(ExprBuilder(store), yes);

  ExprBuilder atEnd(loop.getBody()->getTerminator());
  for (auto [carried, next] :
       llvm::zip_equal(loop.getRegionIterArgs(), loop.getYieldedValues()))
    if (!carried.use_empty())
      record(atEnd, atEnd.select(
                        atEnd.compare(arith::CmpIPredicate::eq, carried, next),
                        recall(atEnd), yes));

  ExprBuilder atStart(&loop.getBody()->front());
  Value goesOn = atStart.compare(arith::CmpIPredicate::ne, recall(atStart), no);
  record(atStart, no);
  guardBody(loop, goesOn.getDefiningOp());
}

namespace {
struct FixedPoints : LoopPass<sysy::impl::FixedPointsBase<FixedPoints>> {
  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    // Only an iteration that is a loop itself repays the test.
    if (!loop.getInductionVar().use_empty() || isInnermost(loop))
      return false;
    SmallVector<StoreOp> stores;
    loop.walk([&](StoreOp store) { stores.push_back(store); });
    if (stores.empty() || !llvm::all_of(stores, [&](StoreOp store) {
          return dependsOnData(store, loop);
        }))
      return false;
    if (const char *obstacle = findObstacle(loop, facts.effects))
      return decline(loop, Twine("no fixed point is looked for: ") + obstacle);
    sysy::remark(loop, "this loop stops once an iteration changes nothing");
    stopAtFixedPoint(loop, stores);
    ++numWatched;
    return true;
  }
};
} // namespace
