//===- DeadIterations.cpp - Run only the iteration that is seen -----------===//
//
//   for r { for i { b[i] = a[i] * 2 } }
//       =>   if (any r) { for i { b[i] = a[i] * 2 } }
//
// The earlier iterations of a loop can go when they end, do no input or output,
// and leave nothing behind for the last one:
//  - The values that the loop carries are overwritten without being read, or
//    are integer sums. If all iterations are alike, each adds the same to a
//    sum.
//  - No iteration writes memory; or all iterations are alike, because they
//    ignore the induction variable and read only what none of them writes, or
//    what the same iteration wrote first.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"

#define DEBUG_TYPE "sysy-dead-iterations"
ALWAYS_ENABLED_STATISTIC(numSkipped, "loops cut to their last iteration");

namespace mlir::sysy {
#define GEN_PASS_DEF_DEADITERATIONS
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Each load is tested against each store.
static constexpr size_t kMaxAccesses = 64;

/// Whether no iteration can see what an earlier one wrote.
static bool readsNothingStale(scf::ForOp loop, const Effects &all,
                              const EffectAnalysis &effects) {
  SmallVector<Access, 0> accesses = collectAccesses(loop);
  auto isStale = [&](Operation *op) {
    Effects own;
    effects.addOwnEffects(op, own);
    if (llvm::none_of(own.reads, [&](MemoryObject object) {
          bool isFresh =
              object.isLocal() && isDefinedIn(object.getValue(), loop);
          return !isFresh &&
                 effects.getAliases().mayOverlap(all.writes, object);
        }))
      return false;
    std::optional<Access> load = Access::of(op);
    return !load || accesses.size() > kMaxAccesses ||
           llvm::none_of(accesses, [&](const Access &store) {
             return store.isStore() && Dependences::covers(store, *load, loop);
           });
  };
  return !containsOp(*loop, isStale);
}

static void keepLastIteration(scf::ForOp loop, ArrayRef<unsigned> sums) {
  addZeroTripCheck(loop);
  ExprBuilder b(loop);
  Value iterations = buildTripCount(b, loop);
  SmallVector<Value> inits = loop.getInitArgs();
  for (unsigned index : sums)
    inits[index] = b.constant(inits[index].getType(), 0);
  SmallVector<Value> results =
      cloneIteration(b.getBuilder(), loop,
                     buildInductionVar(b, loop, b.add(iterations, -1)), inits);
  for (unsigned index : sums)
    results[index] = b.add(
        loop.getInitArgs()[index],
        b.mul(results[index], b.resize(iterations, inits[index].getType())));
  loop->replaceAllUsesWith(results);
  loop.erase();
}

namespace {
struct DeadIterations
    : LoopPass<sysy::impl::DeadIterationsBase<DeadIterations>> {
  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    bool ignoresInductionVar = loop.getInductionVar().use_empty();
    auto keep = declineAs(loop, "earlier iterations are kept");
    SmallVector<unsigned> sums;
    for (auto [index, carried] : llvm::enumerate(loop.getRegionIterArgs())) {
      if (carried.use_empty())
        continue;
      if (!ignoresInductionVar)
        return false;
      if (!isSum(loop, index))
        return keep("each needs a value from the one before");
      sums.push_back(index);
    }
    Effects all = facts.effects.getEffects(loop);
    bool writes = llvm::any_of(all.writes, [&](MemoryObject object) {
      return !object.isLocal() || !isDefinedIn(object.getValue(), loop);
    });
    if (writes && !ignoresInductionVar)
      return false;
    if (all.doesInputOutput)
      return keep("they do input or output");
    if (all.mayNotEnd)
      return keep("one may not end");
    if (writes && !readsNothingStale(loop, all, facts.effects))
      return keep("one may read what another wrote");
    sysy::remark(loop, "only the last iteration of this loop is run");
    keepLastIteration(loop, sums);
    ++numSkipped;
    return true;
  }
};
} // namespace
