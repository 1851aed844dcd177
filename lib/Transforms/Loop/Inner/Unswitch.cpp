//===- Unswitch.cpp - Test an invariant condition once --------------------===//
//
//   for i { if (c) A else B }   =>   if (c) for i { A } else for i { B }
//
// Legal for any condition that is computed outside the loop.
//
// Unswitching is trivial if one outcome leaves the loop idle: it has no effect,
// and gives back the values that it was given. That side needs no copy.
//
//   for j { for i in [0, n) { A } }   =>   if (0 < n) for j { for i { A } }
//   for j { if (r[i][k] && B) r[i][j] = 1 }   =>   if (r[i][k]) for j { ... }
//
// The test may then read a cell that the loop writes. An idle iteration leaves
// it as it was, so the next one is idle too.
//
//===----------------------------------------------------------------------===//

#include "SysY/Transforms/SysY/DryRun.h"
#include "Transforms/Loop/Common.h"

#define DEBUG_TYPE "sysy-unswitch"
ALWAYS_ENABLED_STATISTIC(numUnswitched,
                         "loops copied for the outcomes of a test");
ALWAYS_ENABLED_STATISTIC(numGuarded, "loops skipped for an outcome of a test");

namespace mlir::sysy {
#define GEN_PASS_DEF_UNSWITCH
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// In a larger loop one predictable branch hardly matters.
static constexpr unsigned kMaxSize = 60;

/// The lower and the upper bound of a loop.
using Span = std::pair<Value, Value>;

static Span getSpan(scf::ForOp loop) {
  return {loop.getLowerBound(), loop.getUpperBound()};
}

namespace {
/// An iteration, given the outcome of a test: a comparison, or the one with
/// which an inner loop starts.
class Outcome {
public:
  Outcome(Value test, bool holds) {
    iteration.assume(test, BoolAttr::get(test.getContext(), holds));
  }
  explicit Outcome(Span empty) : empty(empty) {}

  bool leavesIdle(scf::ForOp loop) {
    Operation *skipped = nullptr;
    bool isIdle = true;
    iteration.run(*loop.getBody(), [&](Operation *op) {
      if (skipped && skipped->isAncestor(op))
        return true;
      if (auto inner = dyn_cast<scf::ForOp>(op))
        skipped = getSpan(inner) == empty ? op : nullptr;
      else
        isIdle = onlyReads(op) || isBranch(op);
      return isIdle;
    });
    return isIdle && keepsItsValues(loop);
  }

private:
  bool keepsItsValues(scf::ForOp loop) {
    auto [known, isNew] = keeps.try_emplace(loop, true);
    if (!isNew || getSpan(loop) == empty)
      return known->second;
    bool all = llvm::all_of_zip(
        loop.getRegionIterArgs(), loop.getYieldedValues(),
        [&](Value carried, Value next) { return getSource(next) == carried; });
    return keeps[loop] = all;
  }

  /// Follows `value` back through decided branches and idle loops.
  Value getSource(Value value) {
    while (auto result = dyn_cast<OpResult>(value)) {
      Operation *op = result.getOwner();
      Attribute taken =
          isa<scf::IfOp>(op) ? iteration.lookup(op->getOperand(0)) : nullptr;
      if (auto inner = dyn_cast<scf::ForOp>(op); inner && keepsItsValues(inner))
        value = inner.getInitArgs()[result.getResultNumber()];
      else if (taken)
        value = getTakenBlock(op, toWord(taken) != 0)
                    ->back()
                    .getOperand(result.getResultNumber());
      else
        break;
    }
    return value;
  }

  DryRun iteration;
  Span empty;
  DenseMap<Operation *, bool> keeps;
};
} // namespace

static bool skipIfInnerLoopIsEmpty(scf::ForOp loop) {
  auto maySkip = [](scf::ForOp outer, Span span) {
    return outer && !isDefinedIn(span.first, outer) &&
           !isDefinedIn(span.second, outer) &&
           (getSpan(outer) == span || Outcome(span).leavesIdle(outer));
  };
  llvm::SmallSetVector<Span, 4> spans;
  loop.getBody()->walk([&](scf::ForOp inner) { spans.insert(getSpan(inner)); });
  spans.remove(getSpan(loop));
  // The test goes as far out as it can.
  auto around = dyn_cast<scf::ForOp>(loop->getParentOp());
  if (llvm::any_of(spans, [&](Span span) { return maySkip(around, span); }))
    return false;

  bool changed = false;
  for (Span span : spans)
    if (maySkip(loop, span) &&
        addZeroTripCheck(loop, span.first, span.second)) {
      sysy::remark(loop, "nest is skipped if a loop in it is empty");
      changed = true;
    }
  return changed;
}

static bool skipIfTestFails(scf::ForOp loop) {
  // What each iteration starts by computing from fixed cells and invariants.
  DenseSet<Operation *> steady;
  for (Operation &op : *loop.getBody()) {
    if (!onlyReads(&op))
      break;
    if (llvm::any_of(op.getOperands(), [&](Value operand) {
          return isDefinedIn(operand, loop) &&
                 !steady.contains(operand.getDefiningOp());
        }))
      continue;
    steady.insert(&op);
    if (!isa<arith::CmpIOp, arith::CmpFOp>(op))
      continue;
    for (bool holds : {false, true}) {
      if (!Outcome(op.getResult(0), holds).leavesIdle(loop))
        continue;
      sysy::remark(&op, "the loop is skipped if this test would keep it idle");
      addZeroTripCheck(loop);
      ExprBuilder b(loop);
      IRMapping mapping;
      Value test = recompute(op.getResult(0), loop, b.getBuilder(), mapping);
      runOnlyIf(loop, holds ? b.logicalNot(test) : test);
      return true;
    }
  }
  return false;
}

static Value findInvariantCondition(Operation *loop) {
  auto tests = collectOps(*loop, [&](Operation *op) {
    return (isBranch(op) ||
            (isYield(op) && isShortCircuit(op->getParentOp()))) &&
           !isDefinedIn(op->getOperand(0), loop) &&
           !getConstant(op->getOperand(0));
  });
  return tests.empty() ? nullptr : tests.front()->getOperand(0);
}

static void settle(Value condition, Operation *loop, bool outcome) {
  condition.replaceUsesWithIf(
      ExprBuilder(loop).constant(condition.getType(), outcome),
      [&](OpOperand &use) { return loop->isProperAncestor(use.getOwner()); });
}

static bool copyForEachOutcome(Operation *loop, LoopFacts &facts) {
  Value condition = isInnermost(loop) ? findInvariantCondition(loop) : Value();
  if (!condition)
    return false;
  auto keep = declineAs(loop, "loop not unswitched");
  if (hasEscapingExit(loop))
    return keep("an exit leaves more than it");
  if (facts.effects.getEffects(loop).doesInputOutput)
    return keep("its input or output takes the time");
  if (estimateSize(loop) > kMaxSize)
    return keep("it is too large to copy");
  sysy::remark(loop,
               "loop unswitched on a condition that does not change in it");
  settle(condition, version(loop, condition), false);
  settle(condition, loop, true);
  ++numUnswitched;
  return true;
}

namespace {
struct Unswitch : LoopPass<sysy::impl::UnswitchBase<Unswitch>, Operation *> {
  using LoopPass::LoopPass;

  /// Each round that copies doubles the loop.
  unsigned getMaxRounds() const override { return trivial ? 1 : 2; }

  bool rewrite(Operation *loop, LoopFacts &facts) override {
    if (!trivial)
      return copyForEachOutcome(loop, facts);
    auto counted = dyn_cast<scf::ForOp>(loop);
    if (!counted ||
        !(skipIfInnerLoopIsEmpty(counted) || skipIfTestFails(counted)))
      return false;
    ++numGuarded;
    return true;
  }
};
} // namespace
