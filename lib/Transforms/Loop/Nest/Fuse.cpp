//===- Fuse.cpp - Merge loops that walk the same array --------------------===//
//
//   for i { b[i] = a[i] + 1 }  for i { s += b[i] }
//       =>   for i { t = a[i] + 1; b[i] = t; s += t }
//
// Legal when the bounds are the same, the second loop needs no result of the
// first, and none of its iterations touches what a later iteration of the first
// writes, or writes what one touches. The array then passes through the cache
// once. If it is only a few iterations later, the second loop lags by as many.
//
//===----------------------------------------------------------------------===//

#include "Nest.h"

#define DEBUG_TYPE "sysy-fuse"
ALWAYS_ENABLED_STATISTIC(numFused, "pairs of loops fused");
ALWAYS_ENABLED_STATISTIC(numShifted, "of those, with a lag");

namespace mlir::sysy {
#define GEN_PASS_DEF_FUSE
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// A larger body runs short of registers.
static constexpr unsigned kMaxSize = 60;

/// The loop before `loop` with the same range, if only arithmetic that does not
/// need it lies between them.
static scf::ForOp findTwin(scf::ForOp loop) {
  constexpr unsigned kMaxOpsBetween = 16;
  Operation *op = loop->getPrevNode();
  for (unsigned i = 0; i < kMaxOpsBetween && op && op->getNumRegions() == 0 &&
                       isMemoryEffectFree(op);
       ++i)
    op = op->getPrevNode();
  auto twin = dyn_cast_if_present<scf::ForOp>(op);
  if (!twin || twin.getLowerBound() != loop.getLowerBound() ||
      twin.getUpperBound() != loop.getUpperBound() ||
      twin.getStep() != loop.getStep())
    return {};
  for (Operation *user : twin->getUsers())
    if (!loop->isBeforeInBlock(loop->getBlock()->findAncestorOpInBlock(*user)))
      return {};
  return twin;
}

/// Whether both walk one array in the same way, in nests that could be
/// interchanged or jammed no better apart.
static bool shareData(scf::ForOp first, scf::ForOp second) {
  SmallVector<Access, 0> early = collectAccesses(first),
                         late = collectAccesses(second);
  auto areStreams = [](ArrayRef<Access> accesses, scf::ForOp loop) {
    return llvm::all_of(accesses, [&](const Access &access) {
      auto innermost = access.op->getParentOfType<scf::ForOp>();
      return access.getStride(innermost) == 1 && access.getStride(loop) != 0 &&
             (innermost == loop || innermost->getParentOp() == loop);
    });
  };
  if (!areStreams(early, first) || !areStreams(late, second))
    return false;
  return llvm::any_of(early, [&](const Access &a) {
    return llvm::any_of(
        late, [&](const Access &b) { return isSameRef(a.ref, b.ref); });
  });
}

/// How far behind `first` the other must stay, if any distance will do.
static std::optional<int64_t> findLag(scf::ForOp first, scf::ForOp second,
                                      const Dependences &dependences) {
  // With a lag the loop carries a dependence, and could not be vectorised.
  const bool mayLag = getStep(first) == 1 && !Target::of(first).hasVectors();
  for (int64_t lag = 0; lag <= (mayLag ? kMaxLag : 0); ++lag)
    if (dependences.mayFuse(first, second, lag))
      return lag;
  return std::nullopt;
}

namespace {
struct Fuse : LoopPass<sysy::impl::FuseBase<Fuse>> {
  /// Fusing two nests brings their inner loops together.
  unsigned getMaxRounds() const override { return 2; }

  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    scf::ForOp twin = findTwin(loop);
    if (!twin)
      return false;
    auto keepApart = declineAs(loop, "loop not fused with the one before");
    if (estimateSize(twin) + estimateSize(loop) > kMaxSize)
      return keepApart("together they would run short of registers");
    if (!shareData(twin, loop))
      return keepApart("they do not walk one array in order");
    std::optional<int64_t> lag = findLag(twin, loop, facts.dependences);
    if (!lag)
      return keepApart("it may depend on a later iteration");
    sysy::remark(loop, "loop fused with the one before" +
                           (*lag ? ", at a lag of " + Twine(*lag) : Twine()));
    scf::ForOp pair[] = {twin, loop};
    tidyAccesses(fuseLoops(pair, *lag), facts.dependences);
    ++numFused;
    numShifted += *lag != 0;
    return true;
  }
};
} // namespace
