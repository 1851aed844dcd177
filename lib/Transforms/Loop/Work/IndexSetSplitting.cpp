//===- IndexSetSplitting.cpp - Split a range where its tests change -------===//
//
//   for i in [0, n) { if (i >= 1 && i + 1 < n) A }
//       =>   the first iteration;  for i in [1, n - 1) { A }  the last one
//
// A comparison of the induction variable with an invariant has one outcome
// below some point and one above it; the induction variables of small inner
// loops blur that point by their ranges. Running a range in consecutive parts
// is always legal, and a test is replaced only in a part where neither of its
// sides can wrap.
//
// An inner loop's bound such as `min(n, i + 1)` is such a test too: it cuts a
// trapezoid into a triangle and a rectangle.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"

#define DEBUG_TYPE "sysy-index-set-splitting"
ALWAYS_ENABLED_STATISTIC(numSplit, "loops split");

namespace mlir::sysy {
#define GEN_PASS_DEF_INDEXSETSPLITTING
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

using arith::CmpIPredicate;

/// A test this near to an end of the range is about the border.
static constexpr int64_t kBorderWidth = 16;
/// A loop with fewer iterations has no interior worth having.
static constexpr int64_t kMinTripCount = 16;
static constexpr unsigned kMaxSize = 200;

namespace {
/// A comparison whose outcome is `below` while the induction variable is less
/// than `point + blur.min`, and `above` from `point + blur.max` on.
struct InductionTest {
  bool isSharp() const { return blur.min == blur.max && below != above; }

  arith::CmpIOp op;
  Polynomial point;
  /// The point if nothing wraps, which is easier to compare with the bounds.
  Polynomial likelyPoint;
  Interval blur = 0;
  /// Whether the induction variable is likely to be mostly above the point, if
  /// the test keeps a subscript in range: its lower end is about 0, its upper
  /// end not.
  bool startsRange = false;
  bool below = false, above = false;
  /// Unless intervals show it: the induction variable must be at least and less
  /// than these for the comparison's operand not to wrap.
  SmallVector<Polynomial, 1> floors, ceilings;
};
} // namespace

static std::optional<InductionTest> matchTest(arith::CmpIOp op,
                                              scf::ForOp loop) {
  Value moving = op.getLhs(), fixed = op.getRhs();
  CmpIPredicate predicate = op.getPredicate();
  if (isDefinedIn(fixed, loop)) {
    std::swap(moving, fixed);
    predicate = swapPredicate(predicate);
  }
  if (isDefinedIn(fixed, loop) || !moving.getType().isInteger(32) ||
      predicate >= CmpIPredicate::ult)
    return std::nullopt;

  // moving = sign * counter + inner + outer
  Polynomial form = Polynomial::of(moving);
  int64_t sign = form.factorOf(loop.getInductionVar()).asConstant().value_or(0);
  Polynomial rest = form.without(loop.getInductionVar());
  Polynomial inner = getMovingPart(rest, loop);
  Polynomial outer = rest - inner;
  Bounds bounds(op);
  Interval spread = bounds.of(inner);
  if (std::abs(sign) != 1 || !spread.isWithin({-kBorderWidth, kBorderWidth}) ||
      !Bounds(loop).of(outer).isWithin({-kMaxElements << 8, kMaxElements << 8}))
    return std::nullopt;

  // Where the induction variable stands when `moving` is `value`, but for the
  // spread.
  auto reach = [&](const Polynomial &value) { return (value - outer) * sign; };
  InductionTest test;
  test.op = op;
  test.point = reach(Bounds(loop).getExactForm(fixed));
  test.likelyPoint = reach(Polynomial::of(fixed));
  test.blur = spread * -sign;
  test.startsRange =
      bounds.of(fixed).isWithin({-kBorderWidth, kBorderWidth}) == (sign > 0);
  if (sign < 0)
    predicate = swapPredicate(predicate);
  auto holds = [&](int64_t difference) {
    return arith::applyCmpPredicate(predicate, APInt(64, difference),
                                    APInt(64, 0));
  };
  test.below = holds(-1);
  test.above = holds(1);
  if (!bounds.of(form).isWithin(Interval::ofInt())) {
    test.floors.push_back(reach(sign > 0 ? INT32_MIN : INT32_MAX) +
                          test.blur.max);
    test.ceilings.push_back(reach(sign > 0 ? INT32_MAX : INT32_MIN) +
                            test.blur.min + 1);
  }
  test.blur =
      test.blur + Interval(holds(0) == test.below, holds(0) != test.above);
  return test;
}

/// The tests in `loop` that run as often as anything in it does.
static SmallVector<InductionTest, 0> findTests(scf::ForOp loop) {
  SmallVector<InductionTest, 0> tests;
  bool isOuter = !isInnermost(loop);
  loop.walk([&](arith::CmpIOp op) {
    auto isInInnerLoop = [&](Operation *user) {
      return user->getParentOfType<scf::ForOp>() != loop;
    };
    if (isOuter && llvm::none_of(op->getUsers(), isInInnerLoop))
      return;
    if (std::optional<InductionTest> test = matchTest(op, loop))
      tests.push_back(std::move(*test));
  });
  return tests;
}

/// Whether the loop's interior lies above the test's point or below it. Empty
/// if both sides may be large.
static std::optional<bool> isInteriorAbove(const InductionTest &test,
                                           scf::ForOp loop) {
  auto distanceTo = [&](Value bound) {
    return std::abs((test.likelyPoint - Polynomial::of(bound))
                        .asConstant()
                        .value_or(INT32_MAX));
  };
  int64_t fromLower = distanceTo(loop.getLowerBound());
  int64_t fromUpper = distanceTo(loop.getUpperBound());
  if (std::min(fromLower, fromUpper) < kBorderWidth)
    return fromLower < fromUpper;
  // A blurred test guards a window's edge, and one at any offset a shifted
  // row's.
  if (test.below != test.above && (!test.isSharp() || !test.floors.empty()))
    return test.startsRange;
  return std::nullopt;
}

static void settle(arith::CmpIOp op, bool outcome) {
  op.replaceAllUsesWith(ExprBuilder(op).constant(op.getType(), outcome));
}

static bool splitOffBorders(scf::ForOp loop, ArrayRef<InductionTest> tests) {
  SmallVector<Polynomial> floors, ceilings;
  SmallVector<std::pair<arith::CmpIOp, bool>> outcomes;
  for (const InductionTest &test : tests) {
    std::optional<bool> isAbove = isInteriorAbove(test, loop);
    if (!isAbove)
      continue;
    (*isAbove ? floors : ceilings)
        .push_back(test.point + (*isAbove ? test.blur.max : test.blur.min));
    floors.append(test.floors);
    ceilings.append(test.ceilings);
    outcomes.emplace_back(test.op, *isAbove ? test.above : test.below);
  }
  if (outcomes.empty())
    return false;

  ExprBuilder b(loop);
  Value lower = loop.getLowerBound(), upper = loop.getUpperBound();
  Value start = lower, end = upper;
  for (const Polynomial &floor : floors)
    start = b.create<arith::MaxSIOp>(
        start, buildPolynomial(b, floor, lower.getType()));
  for (const Polynomial &ceiling : ceilings)
    end = b.create<arith::MinSIOp>(
        end, buildPolynomial(b, ceiling, lower.getType()));
  if (end != upper) {
    scf::ForOp after = appendCopy(loop);
    after.setLowerBound(b.create<arith::MaxSIOp>(start, end));
    markLoop(after, kShortAttrName);
  }
  if (start != lower) {
    Value stop = b.create<arith::MinSIOp>(start, upper);
    auto before = cast<scf::ForOp>(b.getBuilder().clone(*loop));
    before.setUpperBound(stop);
    loop.getInitArgsMutable().assign(before.getResults());
    markLoop(before, kShortAttrName);
  }
  loop.setLowerBound(start);
  loop.setUpperBound(end);
  for (auto [op, outcome] : outcomes)
    settle(op, outcome);
  sysy::remark(loop, Twine(outcomes.size()) +
                         " border tests leave this loop's interior");
  return true;
}

/// Gives the iterations below `point` to a copy before `loop`.
static IRMapping splitAt(scf::ForOp loop, const Polynomial &point) {
  ExprBuilder b(loop);
  Value lower = loop.getLowerBound();
  Value middle = buildPolynomial(b, point, lower.getType());
  Value stop = b.create<arith::MinSIOp>(loop.getUpperBound(), middle);
  loop.setLowerBound(b.create<arith::MaxSIOp>(lower, middle));
  IRMapping copies;
  auto first = cast<scf::ForOp>(b.getBuilder().clone(*loop, copies));
  first.setLowerBound(lower);
  first.setUpperBound(stop);
  loop.getInitArgsMutable().assign(first.getResults());
  return copies;
}

/// Splits `loop` where `bound`, a minimum or a maximum, changes its operand.
static bool splitAtCorner(scf::ForOp loop, Value bound) {
  Operation *op = bound.getDefiningOp();
  if (!isa_and_present<arith::MinSIOp, arith::MaxSIOp>(op) ||
      op->getParentOp() != loop)
    return false;
  Bounds bounds(op);
  const Polynomial difference = bounds.getExactForm(op->getOperand(0)) -
                                bounds.getExactForm(op->getOperand(1));
  const int64_t sign =
      difference.factorOf(loop.getInductionVar()).asConstant().value_or(0);
  const Polynomial point = difference.without(loop.getInductionVar()) * -sign;
  if (std::abs(sign) != 1 || !isInvariantIn(point, loop) ||
      !Bounds(loop).of(point).isWithin({-kMaxElements << 8, kMaxElements << 8}))
    return false;
  const unsigned below = (sign > 0) != isa<arith::MinSIOp>(op);
  Operation *copy = splitAt(loop, point).lookup(op);
  copy->replaceAllUsesWith(copy->getOperands().slice(below, 1));
  op->replaceAllUsesWith(op->getOperands().slice(1 - below, 1));
  sysy::remark(loop,
               "loop split in two at the corner of an inner loop's range");
  return true;
}

/// The set-up of an innermost loop counts only if its body is small.
static bool splitTrapezoid(scf::ForOp loop) {
  for (scf::ForOp inner : loop.getOps<scf::ForOp>())
    if (isInnermost(inner) && !inner->hasAttr(kShortAttrName) &&
        estimateSize(loop) <= kMaxSize / 4 &&
        (splitAtCorner(loop, inner.getLowerBound()) ||
         splitAtCorner(loop, inner.getUpperBound())))
      return true;
  return false;
}

static bool splitInTwo(scf::ForOp loop, ArrayRef<InductionTest> tests) {
  const auto *test = llvm::find_if(tests, [](const InductionTest &test) {
    return test.isSharp() && test.floors.empty();
  });
  if (test == tests.end())
    return false;
  const IRMapping copies = splitAt(loop, test->point + test->blur.min);
  settle(cast<arith::CmpIOp>(copies.lookup(test->op.operator->())),
         test->below);
  settle(test->op, test->above);
  sysy::remark(
      loop, "loop split in two where a test of its induction variable changes");
  return true;
}

namespace {
struct IndexSetSplitting
    : LoopPass<sysy::impl::IndexSetSplittingBase<IndexSetSplitting>> {
  /// A chain of tests loses one link each round.
  unsigned getMaxRounds() const override { return 3; }

  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    auto keep = declineAs(loop, "loop not split");
    if (getStep(loop) != 1)
      return false;
    if (estimateSize(loop) > kMaxSize)
      return keep("it is too large to copy");
    SmallVector<InductionTest, 0> tests = findTests(loop);
    if (tests.empty()) {
      const bool isSplit = splitTrapezoid(loop);
      numSplit += isSplit;
      return isSplit;
    }
    if (getMaxTripCount(loop) < kMinTripCount)
      return keep("its trip count is small");
    if (facts.effects.getEffects(loop).doesInputOutput)
      return keep("its input or output takes the time");
    if (!splitOffBorders(loop, tests) && !splitInTwo(loop, tests))
      return keep("no test of its induction variable changes at a known point");
    ++numSplit;
    return true;
  }
};
} // namespace
