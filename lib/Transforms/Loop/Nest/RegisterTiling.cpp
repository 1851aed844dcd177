//===- RegisterTiling.cpp - Run several rows of a nest at once ------------===//
//
//   for i { for k { for j { c[i][j] += a[i][k] * b[k][j] } } }
//     =>  for i step 2 { for k { for j { x = b[k][j];
//           c[i][j] += a[i][k] * x;  c[i + 1][j] += a[i + 1][k] * x } } }
//
// This is unroll-and-jam through two levels of loops, so that what all rows
// read is loaded once for several. The outer loop carries no dependence, so its
// iterations may be interleaved in any way that keeps the order within each.
// In a triangle, the few iterations that not all rows make run apart.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Nest/Nest.h"

#define DEBUG_TYPE "sysy-register-tiling"
ALWAYS_ENABLED_STATISTIC(numTiled, "nests whose rows run together");

namespace mlir::sysy {
#define GEN_PASS_DEF_REGISTERTILING
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Scalar code leaves room for the middle loop to be jammed too.
static constexpr unsigned kScalarRows = 2, kVectorRows = 4;
static constexpr unsigned kMaxSize = 100, kMaxInnerSize = 20;

/// How many lanes make a triangle's corners negligible.
static constexpr int64_t kMinTriangle = 64;

/// Whether the bounds of `inner` are the same in all rows. They may be loaded:
/// no row writes what another reads.
static bool isCommon(scf::ForOp inner, scf::ForOp outer) {
  return !variesWith(inner.getLowerBound(), outer) &&
         !variesWith(inner.getUpperBound(), outer);
}

/// Whether they move by at most one from row to row.
static bool isTriangle(scf::ForOp inner, scf::ForOp outer) {
  auto slides = [&](Value bound) {
    const Polynomial moving = getMovingPart(Polynomial::of(bound), outer),
                     row = Polynomial::atom(outer.getInductionVar());
    return moving == 0 || moving == row || moving == row * -1;
  };
  // Scalar code gains too little to pay for the corners.
  return Target::of(outer).hasVectors() && getStep(inner) == 1 &&
         inner.getNumResults() == 0 && slides(inner.getLowerBound()) &&
         slides(inner.getUpperBound()) &&
         getMaxTripCount(inner) >= kMinTriangle;
}

/// Whether the rows can share each loop in `block`.
static bool hasCommonLoops(Block &block, scf::ForOp outer) {
  return llvm::all_of(block, [&](Operation &op) {
    if (auto inner = dyn_cast<scf::ForOp>(op))
      return (isCommon(inner, outer) || isTriangle(inner, outer)) &&
             hasCommonLoops(*inner.getBody(), outer);
    return !containsOp(op, [](Operation *part) {
      return isLoop(part) || isa<LocalOp, CallOp>(part);
    });
  });
}

/// Whether the rows share a load that an innermost loop two levels down makes.
static bool sharesLoads(scf::ForOp outer) {
  return llvm::any_of(collectHotAccesses(outer), [&](const Access &access) {
    auto inner = dyn_cast<scf::ForOp>(access.op->getParentOp());
    auto middle = inner ? dyn_cast<scf::ForOp>(inner->getParentOp()) : nullptr;
    return middle && middle->getParentOp() == outer && !access.isStore() &&
           access.getStride(outer) == 0 && access.getStride(inner) != 0 &&
           access.getStride(middle) != 0 &&
           estimateBodySize(inner) <= kMaxInnerSize;
  });
}

static void jamBlock(OpBuilder &builder, Block &block, scf::ForOp outer,
                     Iterations rows);

static void jamLoop(OpBuilder &builder, scf::ForOp loop, Value lower,
                    Value upper, scf::ForOp outer, Iterations rows) {
  auto gather = [&](ValueRange values) {
    SmallVector<Value> all;
    for (IRMapping &row : rows)
      all.append(lookUpAll(row, values));
    return all;
  };
  auto scatter = [&](ValueRange values, ValueRange all) {
    for (auto [index, row] : llvm::enumerate(rows))
      row.map(values, all.slice(index * values.size(), values.size()));
  };
  scf::ForOp jammed =
      createLoop(builder, loop.getLoc(), lower, upper, getStep(loop),
                 gather(loop.getInitArgs()),
                 [&](OpBuilder &at, Value iv, ValueRange carried) {
                   for (IRMapping &row : rows)
                     row.map(loop.getInductionVar(), iv);
                   scatter(loop.getRegionIterArgs(), carried);
                   jamBlock(at, *loop.getBody(), outer, rows);
                   return gather(loop.getYieldedValues());
                 });
  jammed->setDiscardableAttrs(loop->getRawDictionaryAttrs());
  scatter(loop.getResults(), jammed.getResults());
}

/// Each row runs what lies before the range that all share, and then after it.
static void jamTriangle(OpBuilder &builder, scf::ForOp side, scf::ForOp outer,
                        Iterations rows) {
  ExprBuilder b(builder.getBlock(), builder.getInsertionPoint(), side.getLoc());
  auto lowerOf = [&](IRMapping &row) {
    return row.lookupOrDefault(side.getLowerBound());
  };
  auto upperOf = [&](IRMapping &row) {
    return row.lookupOrDefault(side.getUpperBound());
  };
  Value start = lowerOf(rows.front()), end = upperOf(rows.front());
  for (IRMapping &row : rows.drop_front()) {
    start = b.create<arith::MaxSIOp>(start, lowerOf(row));
    end = b.create<arith::MinSIOp>(end, upperOf(row));
  }
  auto addCorner = [&](IRMapping &row, Value lower, Value upper) {
    IRMapping own = row;
    auto corner = cast<scf::ForOp>(builder.clone(*side, own));
    corner.setLowerBound(lower);
    corner.setUpperBound(upper);
    markLoop(corner, kShortAttrName);
  };
  for (IRMapping &row : rows)
    if (lowerOf(row) != start)
      addCorner(row, lowerOf(row),
                b.create<arith::MinSIOp>(start, upperOf(row)));
  // Copying a loop keeps the values that its arguments are mapped to.
  SmallVector<IRMapping, 0> common(rows.begin(), rows.end());
  jamLoop(builder, side, start, end, outer, common);
  for (IRMapping &row : rows)
    if (upperOf(row) != end)
      addCorner(row, b.create<arith::MaxSIOp>(start, end), upperOf(row));
}

/// The rows take turns at the ops between two loops.
static void jamBlock(OpBuilder &builder, Block &block, scf::ForOp outer,
                     Iterations rows) {
  for (auto first = block.begin(), end = std::prev(block.end());
       first != end;) {
    auto last =
        std::find_if(first, end, [](Operation &op) { return isLoop(&op); });
    for (IRMapping &row : rows)
      cloneOps(builder, {first, last}, row);
    if (last == end)
      break;
    auto loop = cast<scf::ForOp>(*last);
    if (isCommon(loop, outer))
      jamLoop(builder, loop, rows.front().lookupOrDefault(loop.getLowerBound()),
              rows.front().lookupOrDefault(loop.getUpperBound()), outer, rows);
    else
      jamTriangle(builder, loop, outer, rows);
    first = std::next(last);
  }
}

namespace {
struct RegisterTiling
    : LoopPass<sysy::impl::RegisterTilingBase<RegisterTiling>> {
  using LoopPass::LoopPass;

  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    if (forVectors != Target::of(loop).hasVectors() || isInnermost(loop) ||
        getStep(loop) != 1 || estimateSize(loop) > kMaxSize ||
        !sharesLoads(loop))
      return false;
    auto keep = declineAs(loop, "rows not run together");
    const unsigned rows = forVectors ? kVectorRows : kScalarRows;

    if (loop.getNumResults() != 0)
      return keep("each needs a value from the one before");
    if (getMaxTripCount(loop) < 2 * int64_t{rows})
      return keep("there are too few");
    if (!hasCommonLoops(*loop.getBody(), loop))
      return keep("their inner loops differ");
    Assumptions assumptions;
    if (std::optional<Conflict> conflict =
            findCarriedDependence(loop, facts.dependences, &assumptions))
      return keep(conflict->describe());

    sysy::remark(loop, Twine(rows) + " rows of this nest run together");
    versionOn(loop, assumptions);
    splitOffRemainder(loop, rows);
    // Even one row is worth the later passes' care.
    if (Operation *rest = loop->getNextNode(); isLoop(rest))
      rest->removeAttr(kShortAttrName);
    auto jam = [&](OpBuilder &at, Iterations iterations, ValueRange) {
      jamBlock(at, *loop.getBody(), loop, iterations);
      return SmallVector<Value>();
    };
    runTogether(loop, rows, jam).walk([&](scf::ForOp inner) {
      if (isInnermost(inner))
        tidyAccesses(inner, facts.dependences);
    });
    ++numTiled;
    return true;
  }
};
} // namespace
