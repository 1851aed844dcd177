//===- Interchange.cpp - Walk memory in order -----------------------------===//
//
//   for j { for i { a[i][j] = 0 } }   =>   for i { for j { a[i][j] = 0 } }
//
// Legal when no dependence runs forward in one loop and backward in the other.
// Swapping neighbours, as in a bubble sort, orders a nest of any depth by how
// many cache lines each loop passes.
//
//===----------------------------------------------------------------------===//

#include "Nest.h"

#define DEBUG_TYPE "sysy-interchange"
ALWAYS_ENABLED_STATISTIC(numSwapped, "pairs of loops interchanged");

namespace mlir::sysy {
#define GEN_PASS_DEF_INTERCHANGE
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// A shorter loop makes a poor innermost one.
static constexpr int64_t kMinTripCount = 16;

/// Why a swap would not pay, or null.
static const char *findLackOfGain(Nest nest) {
  int64_t gain = 0;
  for (const Access &access : collectHotAccesses(nest.inner))
    gain += nest.getLineCost(access, nest.inner) -
            nest.getLineCost(access, nest.outer);
  // A swap must save half a cache line in each iteration.
  if (gain < nest.getLineElements() / 2)
    return "the other order would walk memory no better";
  if (!isInnermost(nest.inner))
    return nullptr;
  if (!nest.overflowsCache())
    return "the inner loop's data stays in the cache";
  if (getMaxTripCount(nest.outer) < kMinTripCount)
    return "the outer loop is too short to be innermost";
  return nullptr;
}

namespace {
struct Interchange : LoopPass<sysy::impl::InterchangeBase<Interchange>> {
  /// Enough to turn a nest of three inside out.
  unsigned getMaxRounds() const override { return 3; }

  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    if (isInnermost(loop))
      return false;
    auto keep = declineAs(loop, "loops not interchanged");
    std::optional<Nest> nest = Nest::match(loop);
    if (!nest)
      return keep(Nest::kNoMatch);
    if (const char *why = findLackOfGain(*nest))
      return keep(why);
    Assumptions assumptions;
    if (const char *obstacle = nest->findObstacle(facts, assumptions))
      return keep(obstacle);
    Distribution distribution(*nest, facts);
    if (const char *obstacle = distribution.findObstacle())
      return keep(obstacle);
    sysy::remark(loop,
                 "loop moved inside its inner loop, to walk memory in order");
    versionOn(loop, assumptions);
    distribution.run();
    ++numSwapped;
    return true;
  }
};
} // namespace
