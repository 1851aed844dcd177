//===- Recurrence.cpp - How the variables of a loop change ----------------===//

#include "Analysis/Recurrence.h"

#include "Analysis/Evolution.h"
#include "Analysis/Queries.h"
#include "Analysis/Transfer.h"
#include "SysY/Analysis/Bounds.h"
#include "SysY/Analysis/Edge.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::sysy;

/// How many values are followed to find a step, and how deep a linear
/// expression may be.
constexpr unsigned kMaxStepValues = 256;
constexpr unsigned kMaxLinearDepth = 12;

static bool isWord(Value value) {
  return value.getType().isInteger(32) || value.getType().isInteger(64);
}

//===----------------------------------------------------------------------===//
// Induction variables
//===----------------------------------------------------------------------===//

Step Step::then(Step other, Type type) const {
  const __int128 sum = __int128(factor) + other.factor;
  const int64_t wrapped = wrapTo(type, uint64_t(sum));
  return {wrapped, nullptr, isExact && other.isExact && wrapped == sum};
}

std::optional<Step> Step::merge(std::optional<Step> a, std::optional<Step> b) {
  if (!a || !b || a->factor != b->factor || a->value != b->value)
    return std::nullopt;
  return a->isExact ? b : a;
}

/// `sign * amount`.
static Step makeStep(int64_t sign, Value amount, bool isExact) {
  APInt constant;
  if (!matchPattern(amount, m_ConstantInt(&constant)) ||
      constant.isMinSignedValue())
    return {sign, amount, isExact};
  return {sign * constant.getSExtValue(), nullptr, isExact};
}

std::optional<Addition> Addition::of(Value sum, Value likelyBase) {
  Operation *op = sum.getDefiningOp();
  if (!isa_and_present<arith::AddIOp, arith::SubIOp, LLVM::AddOp>(op) ||
      !isWord(sum))
    return std::nullopt;
  Value base = op->getOperand(0), amount = op->getOperand(1);
  const int64_t sign = isa<arith::SubIOp>(op) ? -1 : 1;
  if (sign > 0 && (amount == likelyBase || getIntConstant(base)))
    std::swap(base, amount);
  auto lowered = dyn_cast<LLVM::AddOp>(op);
  return {{base, makeStep(sign, amount,
                          lowered ? lowered.hasNoSignedWrap()
                                  : IntExpr(sum).hasNoSignedWrap())}};
}

/// The values that branches bring together in `value`, if they do.
static SmallVector<Value> getMerged(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value))
    return llvm::map_to_vector(
        getEdgesInto(argument.getOwner()),
        [&](Edge edge) { return edge.translate(value); });
  return isIf(value.getDefiningOp()) ? getChoices(value) : SmallVector<Value>();
}

/// The invariant by which all of `values` exceed `variable`, on every path.
static std::optional<Step> findStep(ArrayRef<Value> values, Value variable,
                                    const LoopView &loop, unsigned &budget) {
  const auto findOne = [&](Value value) -> std::optional<Step> {
    if (value == variable)
      return Step();
    if (budget == 0 || loop.asVariable(value) || loop.isInvariant(value))
      return std::nullopt;
    --budget;
    const std::optional<Addition> sum = Addition::of(value, variable);
    if (!sum)
      return findStep(getMerged(value), variable, loop, budget);
    if (Value amount = sum->step.value)
      return sum->base == variable && loop.isInvariant(amount)
                 ? std::optional(sum->step)
                 : std::nullopt;
    const std::optional<Step> before =
        findStep(sum->base, variable, loop, budget);
    if (!before || before->value)
      return std::nullopt;
    return before->then(sum->step, value.getType());
  };
  std::optional<Step> step =
      values.empty() ? std::nullopt : findOne(values.front());
  for (size_t i = 1; step && i < values.size(); ++i)
    step = Step::merge(step, findOne(values[i]));
  return step;
}

std::optional<InductionVariable>
RecurrenceAnalysis::getInductionVariable(Value value) const {
  BlockArgument variable = loop.asVariable(value);
  if (!variable || !isWord(variable))
    return std::nullopt;
  unsigned budget = kMaxStepValues;
  scf::ForOp counted = getLoopOfInductionVar(variable);
  const std::optional<Step> step =
      counted ? makeStep(1, counted.getStep(), !counted.getUnsignedCmp())
              : findStep(loop.getNextValues(variable), variable, loop, budget);
  if (!step || step->factor == 0)
    return std::nullopt;
  return {{variable, loop.getStart(variable), *step}};
}

Linearity RecurrenceAnalysis::getLinearity(Value value, unsigned depth) {
  if (!isWord(value))
    return Linearity::None;
  if (loop.isInvariant(value))
    return Linearity::Exact;
  if (const auto known = linearities.find(value); known != linearities.end())
    return known->second;

  const auto ofOp = [&](bool isExact) {
    return isExact || value.getType().isInteger(64) ? Linearity::Exact
                                                    : Linearity::Wrapping;
  };
  if (const auto induction = getInductionVariable(value))
    return linearities[value] = ofOp(induction->step.isExact);
  const IntExpr expr(value);
  const bool isLinear =
      expr.is(IntOp::Add) || expr.is(IntOp::Sub) || expr.is(IntOp::ExtS) ||
      expr.is(IntOp::Trunc) || expr.getScale() ||
      (expr.is(IntOp::Mul) &&
       (loop.isInvariant(expr.lhs) || loop.isInvariant(expr.rhs)));
  Linearity result = isLinear && depth < kMaxLinearDepth
                         ? ofOp(expr.hasNoSignedWrap())
                         : Linearity::None;
  for (Value operand : {expr.lhs, expr.rhs})
    if (operand && result != Linearity::None)
      result = std::min(result, getLinearity(operand, depth + 1));
  return linearities[value] = result;
}

//===----------------------------------------------------------------------===//
// Exit tests
//===----------------------------------------------------------------------===//

std::optional<Comparison> RecurrenceAnalysis::getExitComparison() const {
  if (auto counted = dyn_cast_if_present<scf::ForOp>(loop.getOp()))
    return {{counted.getInductionVar(),
             counted.getUnsignedCmp() ? arith::CmpIPredicate::ult
                                      : arith::CmpIPredicate::slt,
             counted.getUpperBound()}};
  const std::optional<LoopView::Exit> exit = loop.getExit();
  const std::optional<Comparison> goesOn =
      exit ? Comparison::of(exit->condition, exit->goesOn) : std::nullopt;
  return goesOn && !loop.isInvariant(goesOn->rhs) ? goesOn->swapped() : goesOn;
}

std::optional<ExitTest> RecurrenceAnalysis::getExitTest() const {
  const std::optional<Comparison> goesOn = getExitComparison();
  if (!goesOn || !loop.isInvariant(goesOn->rhs))
    return std::nullopt;
  const Addition tested =
      Addition::of(goesOn->lhs).value_or(Addition{goesOn->lhs, {}});
  const auto induction = getInductionVariable(tested.base);
  if (!induction || induction->step.value || tested.step.value)
    return std::nullopt;
  return {{*induction, tested.step, goesOn->predicate, goesOn->rhs}};
}

static ScalarOperation getAddition(const ExitTest &test) {
  return {Opcode::Add, test.bound.getType().getIntOrFloatBitWidth()};
}

/// What `test` can find the first time.
static Interval getFirstTested(const ExitTest &test, Bounds &bounds) {
  Value start = test.induction.start;
  return start ? transfer(getAddition(test), bounds.getRange(start),
                          test.offset.factor)
               : Interval::full(test.bound.getType());
}

NoWrap RecurrenceAnalysis::proveNoWrap(const ExitTest &test) const {
  if (!test.approachesBound())
    return NoWrap::Unproved;
  if (getLoopOfInductionVar(test.induction.variable))
    return NoWrap::Counted;
  Bounds bounds(loop.getOp());
  const Interval bound = bounds.getRange(test.bound);
  // From beyond the bound it is never stopped, whatever else is known.
  if (test.isInequality()) {
    const Interval first = getFirstTested(test, bounds);
    return (test.getStep() > 0 ? first.max <= bound.min
                               : first.min >= bound.max)
               ? NoWrap::Start
               : NoWrap::Unproved;
  }
  if (test.induction.step.isExact && test.offset.isExact)
    return NoWrap::Flags;

  const ScalarOperation add = getAddition(test);
  const Interval passing =
      Interval::full(test.bound.getType()).satisfying(test.predicate, bound);
  if (passing.isEmpty() || neverWraps(add, passing, test.getStep()))
    return NoWrap::Bound;
  const Interval repeating = follow(loop, {test.induction.variable, {}}).range;
  return neverWraps(add, transfer(add, repeating, test.offset.factor),
                    test.getStep())
             ? NoWrap::Paths
             : NoWrap::Unproved;
}

std::optional<int64_t> RecurrenceAnalysis::getMaxTripCount() const {
  const std::optional<ExitTest> test = getExitTest();
  if (!test || proveNoWrap(*test) == NoWrap::Unproved)
    return std::nullopt;
  Bounds bounds(loop.getOp());
  const Interval distance =
      (bounds.getRange(test->bound) - getFirstTested(*test, bounds)) *
          (test->getStep() > 0 ? 1 : -1) +
      test->isInclusive();
  int64_t count = Interval::kInfinity;
  if (auto counted = dyn_cast_if_present<scf::ForOp>(loop.getOp());
      counted && isCounted(counted))
    count = bounds.getMaxTripCount(counted);
  else if (distance.isFinite())
    count = llvm::divideCeilSigned(std::max<int64_t>(distance.max, 0),
                                   std::abs(test->getStep()));
  return count < Interval::kInfinity ? std::optional(count) : std::nullopt;
}
