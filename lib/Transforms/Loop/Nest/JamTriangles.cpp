//===- JamTriangles.cpp - Start four sums of a substitution at once -------===//
//
//   for j { s = b[j]; for k < j { s -= a[j][k] * x[k] }  x[j] = s / a[j][j] }
//   =>
//   for J step 4 {
//     for k < J { four sums, of rows J to J + 3 }
//     for j in J .. J + 3 { for k in J .. j - 1 { the rest }  x[j] = ... }
//   }
//
// Each row needs the result of the one before, so the rows cannot be jammed
// whole. But it needs that result last. The part that all four have in common
// only reads, and may run early if none of the four rows writes what it reads.
// Each sum keeps the order of its terms, and the four wait side by side.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Conditions.h"
#include "Transforms/Loop/Common.h"
#include "mlir/Transforms/RegionUtils.h"

#define DEBUG_TYPE "sysy-jam-triangles"
ALWAYS_ENABLED_STATISTIC(numJammed, "triangles jammed");

namespace mlir::sysy {
#define GEN_PASS_DEF_JAMTRIANGLES
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr unsigned kRows = 4;
/// A longer body has other work to do while its sum waits.
static constexpr unsigned kMaxBodySize = 12;
/// With fewer rows, the common parts are too short to repay their loops.
static constexpr int64_t kMinRows = 16;
/// Each load is tested against each store.
static constexpr size_t kMaxAccesses = 32;

namespace {
struct Triangle {
  scf::ForOp outer, inner;
  /// The inner loop's upper bound, exactly.
  Polynomial end;
  /// The ops of the outer body that the inner loop needs, in order.
  SmallVector<Operation *> inputs = {};
};
} // namespace

/// A float sum whose loop is one iteration longer in each row.
static std::optional<Triangle> matchTriangle(scf::ForOp outer) {
  auto loops = outer.getOps<scf::ForOp>();
  if (loops.empty() || getStep(outer) != 1)
    return std::nullopt;
  scf::ForOp inner = *loops.begin();
  if (!isCounted(inner) || getStep(inner) != 1 || !isInnermost(inner) ||
      inner->hasAttr(kShortAttrName) || inner.getNumResults() != 1 ||
      !isa_and_present<arith::AddFOp, arith::SubFOp>(
          inner.getYieldedValues().front().getDefiningOp()) ||
      isDefinedIn(inner.getLowerBound(), outer))
    return std::nullopt;
  const Polynomial end = Bounds(inner).getExactForm(inner.getUpperBound());
  if (getMovingPart(end, outer) != Polynomial::atom(outer.getInductionVar()))
    return std::nullopt;
  return Triangle{outer, inner, end};
}

/// Fails unless the inputs only read, and need nothing from the row before.
static bool findInputs(Triangle &nest) {
  llvm::SetVector<Value> needed(llvm::from_range, nest.inner->getOperands());
  getUsedValuesDefinedAbove(nest.inner.getRegion(), needed);
  for (Operation *op = nest.inner->getPrevNode(); op; op = op->getPrevNode())
    if (llvm::any_of(op->getResults(),
                     [&](Value result) { return needed.contains(result); })) {
      nest.inputs.push_back(op);
      needed.insert_range(op->getOperands());
    }
  std::ranges::reverse(nest.inputs);
  return llvm::all_of(nest.inputs, onlyReads) &&
         llvm::none_of(nest.outer.getRegionIterArgs(),
                       [&](Value carried) { return needed.contains(carried); });
}

/// Whether `load` reaches the cell that `store` writes in some row only after
/// the end of that row's inner loop, and so of every earlier row's.
static bool liesPastEnd(const Access &store, const Access &load,
                        Triangle &nest) {
  // A slice that each row makes is no one array.
  const bool movesWithRow = isDefinedIn(store.ref, nest.outer) &&
                            !store.ref.getDefiningOp<AddressOfOp>();
  if (movesWithRow || !isSameRef(store.ref, load.ref) ||
      !nest.inner->isAncestor(load.op))
    return false;
  const Polynomial k = Polynomial::atom(nest.inner.getInductionVar());
  Bounds bounds(nest.inner);
  const Interval span = bounds.of(nest.inner.getUpperBound()) -
                        bounds.of(nest.inner.getLowerBound());
  for (const auto &[written, read] :
       llvm::zip_equal(store.subscripts, load.subscripts)) {
    // The two differ by `k - end - gap`, which is negative and cannot wrap.
    const std::optional<int64_t> gap =
        (written - nest.end - (read - k)).asConstant();
    if (getMovingPart(read, nest.outer) == k && gap && *gap >= 0 &&
        (span + *gap).isWithin(-Interval::kInfinity, UINT32_MAX))
      return true;
  }
  return false;
}

/// Whether a test lets only the last row run `op`, as for a diagonal.
static bool isOnlyInLastRow(Operation *op, scf::ForOp outer) {
  const Polynomial left = Polynomial::of(outer.getUpperBound()) - 1 -
                          Polynomial::atom(outer.getInductionVar());
  bool isLast = false;
  for (; op->getParentOp() != outer; op = op->getParentOp())
    if (auto test = dyn_cast<ConditionalOpInterface>(op->getParentOp()))
      forEachImplied(
          test.getCondition(), op->getBlock() == test.getArm(true),
          [&](const Comparison &fact) {
            isLast |=
                fact.predicate == arith::CmpIPredicate::eq && fact.rhs &&
                Polynomial::of(fact.lhs) - Polynomial::of(fact.rhs) == left;
          });
  // The test may be of 32 bits.
  return isLast && getMaxTripCount(outer) <= UINT32_MAX;
}

/// Why the common part cannot run before the rows, or null.
static const char *findObstacle(Triangle &nest, LoopFacts &facts) {
  if (!findInputs(nest))
    return "a sum starts from what the row before has left";
  if (!facts.effects.getEffects(nest.inner).isRemovable() ||
      containsOp(nest.inner.getRegion(), llvm::IsaPred<CallOp>))
    return "the inner loop does more than sum";
  if (containsOp(*nest.outer, [&](Operation *op) {
        Effects own;
        facts.effects.addOwnEffects(op, own);
        return isa<LocalOp>(op) || (!isa<StoreOp>(op) && !own.isRemovable());
      }))
    return "a row does more than load and store, or may not end";
  const SmallVector<Access, 0> accesses = collectAccesses(nest.outer);
  if (accesses.size() > kMaxAccesses)
    return "it has too many accesses to compare";
  for (auto [position, load] : llvm::enumerate(accesses)) {
    if (!nest.inner->isAncestor(load.op) &&
        !llvm::is_contained(nest.inputs, load.op))
      continue;
    for (auto [other, store] : llvm::enumerate(accesses))
      if (store.isStore() && !liesPastEnd(store, load, nest) &&
          ((other < position && facts.dependences.mayMeet(store, load)) ||
           (!isOnlyInLastRow(store.op, nest.outer) &&
            facts.dependences.mayMeet(
                store, load, Direction(nest.outer, Direction::Earlier)))))
        return "a sum may read what a row just before it writes";
  }
  return nullptr;
}

/// Sums what the rows from `first` on have in common.
static scf::ForOp buildCommonPart(OpBuilder &builder, Triangle &nest,
                                  Value first) {
  std::array<IRMapping, kRows> rows;
  SmallVector<Value> starts;
  for (auto [index, row] : llvm::enumerate(rows)) {
    row.map(nest.outer.getInductionVar(),
            buildOffsetInductionVar(builder, first, index));
    for (Operation *op : nest.inputs)
      builder.clone(*op, row);
    starts.push_back(row.lookupOrDefault(nest.inner.getInitArgs().front()));
  }
  return createLoop(
      builder, nest.inner.getLoc(), nest.inner.getLowerBound(),
      rows.front().lookup(nest.inner.getUpperBound()), 1, starts,
      [&](OpBuilder &at, Value k, ValueRange carried) {
        SmallVector<Value> sums;
        for (auto [row, sum] : llvm::zip_equal(rows, carried)) {
          row.map(nest.inner.getBody()->getArguments(), ValueRange{k, sum});
          for (Operation &op : nest.inner.getBody()->without_terminator())
            at.clone(op, row);
          sums.push_back(
              row.lookupOrDefault(nest.inner.getYieldedValues().front()));
        }
        return sums;
      });
}

/// Runs those rows in turn. Each goes on from the first of the common sums, and
/// moves the others up.
static SmallVector<Value> buildRows(OpBuilder &builder, Triangle &nest,
                                    Value first, ValueRange inits,
                                    scf::ForOp common) {
  Location loc = nest.outer.getLoc();
  Value resumed = arith::MaxSIOp::create(builder, loc, common.getLowerBound(),
                                         common.getUpperBound());
  SmallVector<Value> all(inits);
  llvm::append_range(all, common.getResults());
  scf::ForOp rows = createLoop(
      builder, loc, first, buildOffsetInductionVar(builder, first, kRows), 1,
      all, [&](OpBuilder &at, Value j, ValueRange carried) {
        SmallVector<Value> next =
            cloneIteration(at, nest.outer, j, carried.drop_back(kRows));
        scf::ForOp rest = *at.getBlock()->getOps<scf::ForOp>().begin();
        const ValueRange sums = carried.take_back(kRows);
        rest.setLowerBound(resumed);
        rest.getInitArgsMutable().assign(sums.front());
        markLoop(rest, kShortAttrName);
        llvm::append_range(next, sums.drop_front());
        next.push_back(sums.back());
        return next;
      });
  return rows.getResults().drop_back(kRows);
}

static void jam(Triangle &nest, LoopFacts &facts) {
  scf::ForOp outer = nest.outer;
  splitOffRemainder(outer, kRows);
  OpBuilder builder(outer);
  scf::ForOp common;
  outer->replaceAllUsesWith(
      createLoop(builder, outer.getLoc(), outer.getLowerBound(),
                 outer.getUpperBound(), kRows, outer.getInitArgs(),
                 [&](OpBuilder &at, Value first, ValueRange inits) {
                   common = buildCommonPart(at, nest, first);
                   return buildRows(at, nest, first, inits, common);
                 }));
  outer.erase();
  tidyAccesses(common, facts.dependences);
}

namespace {
struct JamTriangles : LoopPass<sysy::impl::JamTrianglesBase<JamTriangles>> {
  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    std::optional<Triangle> nest = matchTriangle(loop);
    if (!nest)
      return false;
    if (estimateBodySize(nest->inner) > kMaxBodySize ||
        getMaxTripCount(loop) < kMinRows)
      return decline(loop, "triangle not jammed: it is small, or its terms "
                           "take longer than their sum");
    // A row often stores its start, and loads it again.
    tidyAccesses(loop, facts.dependences);
    nest = matchTriangle(loop);
    if (const char *obstacle =
            nest ? findObstacle(*nest, facts) : "its bounds have changed") {
      sysy::remark(loop, Twine("triangle not jammed: ") + obstacle);
      return true;
    }
    sysy::remark(loop, "four rows of this triangle start their sums together");
    jam(*nest, facts);
    ++numJammed;
    return true;
  }
};
} // namespace
