//===- Nest.cpp - A loop and the one loop inside it -----------------------===//

#include "Nest.h"

using namespace mlir;
using namespace mlir::sysy;

static unsigned getHeight(Operation *op) {
  unsigned height = 0;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      height = std::max(height, getHeight(&inner));
  return height + isLoop(op);
}

std::optional<Nest> Nest::match(scf::ForOp outer) {
  scf::ForOp heaviest;
  std::pair<unsigned, unsigned> most;
  for (scf::ForOp inner : outer.getOps<scf::ForOp>())
    if (std::pair weight(getHeight(inner), estimateSize(inner));
        weight > most && !inner->hasAttr(kShortAttrName)) {
      heaviest = inner;
      most = weight;
    }
  if (!heaviest || !hasInvariantBounds(heaviest, outer))
    return std::nullopt;
  return Nest{outer, heaviest};
}

std::optional<unsigned> Nest::findInnerReduction(unsigned index,
                                                 bool onlySums) {
  Value carried = outer.getRegionIterArg(index);
  if (!carried.hasOneUse() || *carried.user_begin() != inner)
    return std::nullopt;
  const unsigned position =
      carried.use_begin()->getOperandNumber() - inner.getNumControlOperands();
  if (onlySums ? isSum(outer, index)
               : Reduction::match(outer, index) ||
                     matchFloatExtreme(inner, position))
    return position;
  return std::nullopt;
}

const char *Nest::findObstacle(const LoopFacts &facts,
                               Assumptions &assumptions) {
  const char *obstacle = findCarriedObstacle(/*onlySums=*/true);
  return obstacle ? obstacle : findMemoryObstacle(facts, assumptions, 0);
}

const char *Nest::findCarriedObstacle(bool onlySums) {
  // The tails keep their order, so they may carry anything.
  auto isInTail = [&](Operation *user) {
    Operation *place = inner->getBlock()->findAncestorOpInBlock(*user);
    return place ? inner->isBeforeInBlock(place) : false;
  };
  for (auto [index, carried] : llvm::enumerate(outer.getRegionIterArgs()))
    if (!llvm::all_of(carried.getUsers(), isInTail) &&
        !findInnerReduction(index, onlySums))
      return carried.getType().isF32()
                 ? "it would change the order of float operations"
                 : "each iteration needs a value from the one before";
  return nullptr;
}

const char *Nest::findMemoryObstacle(const LoopFacts &facts,
                                     Assumptions &assumptions, int64_t lag) {
  if (facts.dependences.mayInterleave(outer, inner, &assumptions, lag))
    return nullptr;
  const SmallVector<MemoryUse, 0> uses =
      collectMemoryUses(inner, facts.effects);
  const Direction reversed[] = {{outer, Direction::Earlier},
                                {inner, inner, Direction::Later, lag}};
  constexpr size_t kMaxUsesToExplain = 16;
  const std::optional<Conflict> conflict =
      uses.size() <= kMaxUsesToExplain && isCounted(inner)
          ? findConflict(uses, uses, reversed, facts.dependences, &assumptions)
          : std::nullopt;
  reason = "it may reverse a dependence" +
           (conflict ? ": " + conflict->describe() : ", or reorder calls");
  return reason.c_str();
}

SmallVector<Access, 0> sysy::collectHotAccesses(scf::ForOp loop) {
  SmallVector<Access, 0> accesses = collectAccesses(loop);
  llvm::erase_if(accesses, [](const Access &access) {
    return !isInnermost(access.op->getParentOfType<scf::ForOp>());
  });
  return accesses;
}

scf::ForOp sysy::runTogether(
    scf::ForOp loop, unsigned factor,
    function_ref<SmallVector<Value>(OpBuilder &, Iterations, ValueRange)> jam) {
  auto buildBody = [&](OpBuilder &at, Value iv, ValueRange carried) {
    SmallVector<IRMapping, 0> iterations(factor);
    for (auto [index, iteration] : llvm::enumerate(iterations))
      iteration.map(loop.getInductionVar(),
                    buildOffsetInductionVar(at, iv, index * getStep(loop)));
    return jam(at, iterations, carried);
  };
  IRRewriter rewriter(loop);
  scf::ForOp unrolled = createLoop(
      rewriter, loop.getLoc(), loop.getLowerBound(), loop.getUpperBound(),
      getStep(loop) * factor, loop.getInitArgs(), buildBody);
  rewriter.replaceOp(loop, unrolled);
  return unrolled;
}

int64_t Nest::getLineCost(const Access &access, scf::ForOp loop) const {
  return std::min(std::abs(access.getStride(loop).value_or(getLineElements())),
                  getLineElements());
}

int64_t Nest::getCacheBytes(const Access &access) const {
  // A stride with many factors of two uses only some of the sets.
  int64_t stride = access.getStride(inner).value_or(0) * RefType::kElementBytes;
  return std::max(getLineCost(access, inner) * RefType::kElementBytes,
                  std::min(stride & -stride, getCache().getWayBytes()));
}

bool Nest::overflowsCache() const {
  int64_t iterations = std::min(getMaxTripCount(inner), kMaxElements),
          bytes = 0;
  for (const Access &access : collectHotAccesses(inner))
    bytes += iterations * getCacheBytes(access);
  // Other data wants its share of the cache too.
  return bytes > getCache().bytes / 2;
}
