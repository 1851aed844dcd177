//===- Wavefront.cpp - Run the tiles of a nest diagonal by diagonal -------===//
//
//   for i { for j { d[i][j] = max(d[i - 1][j], d[i][j - 1]) } }
//
// Both loops carry a dependence. But if none runs forward in one and backward
// in the other, which is the test for interchange, a tile needs only those
// above it and to its left. So the tiles of one diagonal are independent:
//
//               columns of j
//     bands     0  1  2  3
//     of i      1  2  3  4          each number is a wave,
//               2  3  4  5          which runs in parallel
//               3  4  5  6
//
// There is a column for each core. More bands waste less at the two corners,
// and start threads more often.
//
//===----------------------------------------------------------------------===//

#include "Sharing.h"

using namespace mlir;
using namespace mlir::sysy;

/// There is a band for each 2^this cycles of the nest, within these limits.
static constexpr unsigned kBandCyclesLog = 17;
static constexpr int64_t kMinBands = 8, kMaxBands = 64;

std::optional<Wavefront> Wavefront::match(scf::ForOp outer,
                                          const SharingAnalysis &analysis) {
  auto loops = outer.getOps<scf::ForOp>();
  if (!llvm::hasSingleElement(loops) || outer.getNumResults() != 0)
    return std::nullopt;
  scf::ForOp inner = *loops.begin();
  const LoopFacts &facts = analysis.facts;
  if (inner.getNumResults() != 0 || !hasInvariantBounds(inner, outer) ||
      !facts.dependences.mayInterleave(outer, inner) ||
      analysis.findWorkerObstacle(outer, /*mayHang=*/false))
    return std::nullopt;

  // Each column repeats what lies outside the inner loop.
  SmallVector<MemoryUse, 0> all = collectMemoryUses(outer, facts.effects);
  auto repeated = llvm::filter_to_vector<0>(
      all, [&](const MemoryUse &use) { return !inner->isAncestor(use.op); });
  if (llvm::any_of(
          repeated,
          [](const MemoryUse &use) { return !use.effects.onlyReads(); }) ||
      findConflict(repeated, all, Direction(outer, Direction::Any),
                   facts.dependences))
    return std::nullopt;
  return Wavefront{outer, inner};
}

double Wavefront::countBands(double cycles) {
  return std::clamp<double>(cycles / (1 << kBandCyclesLog), kMinBands,
                            kMaxBands);
}

Sharing Wavefront::rewrite(const Workload &workload) {
  ExprBuilder b(outer);
  Location loc = outer.getLoc();
  Type i64 = b.getBuilder().getI64Type();
  const int64_t columns = Target::of(outer).cores;
  Value rows = buildTripCount(b, outer), width = buildTripCount(b, inner);
  Value wanted = b.withConstant<arith::MinSIOp>(
      b.withConstant<arith::MaxSIOp>(
          b.withConstant<arith::ShRSIOp>(workload.build(b), kBandCyclesLog),
          kMinBands),
      kMaxBands);
  auto divideUp = [&](Value count, Value divisor) {
    return b.create<arith::DivSIOp>(b.add(count, b.add(divisor, -1)), divisor);
  };
  Value height = b.withConstant<arith::MaxSIOp>(divideUp(rows, wanted), 1);
  Value waveCount = b.add(divideUp(rows, height), columns - 1);

  Value zero = b.constant(i64, 0), columnCount = b.constant(i64, columns);
  Value wave = enterNewLoop(b.getBuilder(), loc, zero, waveCount, 1);
  Value column = enterNewLoop(b.getBuilder(), loc, zero, columnCount, 1);
  scf::ForOp tiles = getLoopOfInductionVar(column);
  outer->moveBefore(tiles.getBody()->getTerminator());

  ExprBuilder at(outer);
  Value band = at.sub(wave, column);
  restrictIterations(at, outer, at.mul(band, height),
                     at.mul(at.add(band, 1), height));
  auto buildEdge = [&](Value index) {
    return at.withConstant<arith::DivSIOp>(at.mul(width, index), columns);
  };
  Value left = buildEdge(column);
  restrictIterations(at, inner, left, buildEdge(at.add(column, 1)));
  return Sharing(tiles);
}
