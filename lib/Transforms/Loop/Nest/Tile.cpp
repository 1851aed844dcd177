//===- Tile.cpp - Reuse data while it is in the cache ---------------------===//
//
//   for i { for j { b[i][j] = a[j][i] } }
//       =>   for jj step 32 {
//              for i { for j in [jj, jj + 32) { b[i][j] = a[j][i] } } }
//
// The inner loop is cut into strips, which is always legal, and the outer loop
// is interchanged with the loop over them. It pays when the outer loop's next
// iteration wants the cache lines that this one passed, and they are too many
// to stay.
//
//===----------------------------------------------------------------------===//

#include "Nest.h"

#define DEBUG_TYPE "sysy-tile"
ALWAYS_ENABLED_STATISTIC(numTiled, "nests tiled");

namespace mlir::sysy {
#define GEN_PASS_DEF_TILE
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// A shorter strip spends its time starting and stopping.
static constexpr int64_t kMinStrip = 4;
static constexpr int64_t kMinInnermostStrip = 16;

/// How much of the cache `access` takes for each iteration of the inner loop.
static int64_t getBytesPerIteration(const Access &access, Nest nest) {
  int64_t bytes = nest.getCacheBytes(access);
  auto row = access.op->getParentOfType<scf::ForOp>();
  if (row == nest.inner || bytes == 0)
    return bytes;
  // The strip's rows are long; a row of unknown length is taken to fill a way.
  int64_t iterations =
      std::min(getMaxTripCount(row),
               nest.getCache().getWayBytes() / RefType::kElementBytes);
  return iterations * nest.getLineCost(access, row) * RefType::kElementBytes;
}

/// The number of iterations in a strip, or 0 if tiling does not pay.
static int64_t chooseStrip(Nest nest) {
  int64_t reusedBytes = 0;
  for (const Access &access : collectHotAccesses(nest.inner))
    if (access.getStride(nest.outer) &&
        nest.getLineCost(access, nest.outer) < nest.getLineElements() / 2 &&
        nest.getLineCost(access, nest.inner) == nest.getLineElements())
      reusedBytes += getBytesPerIteration(access, nest);
  if (reusedBytes == 0 || getMaxTripCount(nest.outer) < 4)
    return 0;
  auto strip = int64_t(
      llvm::bit_floor(uint64_t(nest.getCache().bytes / 2 / reusedBytes)));
  if (isInnermost(nest.inner) && strip < kMinInnermostStrip)
    return 0;
  strip = std::max(strip, kMinStrip);
  return getMaxTripCount(nest.inner) > 2 * strip ? strip : 0;
}

namespace {
struct Tile : LoopPass<sysy::impl::TileBase<Tile>> {
  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    if (isInnermost(loop))
      return false;
    auto keep = declineAs(loop, "nest not tiled");
    std::optional<Nest> nest = Nest::match(loop);
    if (!nest)
      return keep(Nest::kNoMatch);
    int64_t strip = chooseStrip(*nest);
    if (strip == 0 || !llvm::isUInt<24>(strip * getStep(nest->inner)))
      return keep("strips would keep no more of its data in the cache");
    Assumptions assumptions;
    const char *obstacle = nest->findObstacle(facts, assumptions);
    if (!obstacle)
      obstacle = Distribution(*nest, facts).findObstacle();
    if (obstacle)
      return keep(obstacle);
    sysy::remark(loop,
                 "nest tiled in strips of " + Twine(strip) + " iterations");
    versionOn(loop, assumptions);
    nest->inner = cutIntoStrips(nest->inner, strip);
    if (Distribution distribution(*nest, facts); !distribution.findObstacle())
      distribution.run();
    ++numTiled;
    return true;
  }
};
} // namespace
