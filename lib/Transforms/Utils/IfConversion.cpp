//===- IfConversion.cpp - Choose between values without a branch ----------===//
//
// RV64GC has no conditional move. A select makes a mask of its condition and
// blends with it, in up to four ops.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Utils/IfConversion.h"

#include "Analysis/Magnitude.h"
#include "Analysis/Recurrence.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Support/Report.h"
#include "SysY/Support/Target.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;
using Predicate = arith::CmpIPredicate;

/// In percent. An order or a bit of data goes either way: a third of the
/// guesses are wrong.
constexpr unsigned kCoinTossMisses = 34;
/// Two values are seldom equal, so a predictor that says so is mostly right.
constexpr unsigned kEqualityMisses = 14;
constexpr unsigned kMaxDepth = 6;

bool sysy::isRegular(Value value, CFGLoop *loop, unsigned depth) {
  if (getIntConstant(value) ||
      (loop && !loop->contains(value.getParentBlock())))
    return true;
  if (isa<BlockArgument>(value))
    return loop &&
           RecurrenceAnalysis(LoopView(loop)).getInductionVariable(value);
  Operation *op = value.getDefiningOp();
  return depth < kMaxDepth && isPureOp(op) &&
         llvm::all_of(
             op->getOperands(),
             [&](Value operand) {
               return isRegular(operand, loop, depth + 1);
             });
}

static unsigned getUncertainty(Value condition, unsigned slots,
                               unsigned depth = 0) {
  const unsigned coinToss = slots * kCoinTossMisses / 100,
                 equality = slots * kEqualityMisses / 100;
  const IntExpr test(condition);
  // One of two joined tests often settles the outcome alone.
  if ((test.is(IntOp::And) || test.is(IntOp::Or)) && depth < kMaxDepth) {
    const auto [less, more] =
        std::minmax({getUncertainty(test.lhs, slots, depth + 1),
                     getUncertainty(test.rhs, slots, depth + 1)});
    return std::min(more + less / 2, coinToss);
  }
  if (!test.is(IntOp::Cmp) || (test.getPredicate() != Predicate::eq &&
                               test.getPredicate() != Predicate::ne))
    return coinToss;
  const IntExpr tested(test.lhs);
  return tested.is(IntOp::And) || tested.isWith(IntOp::RemS, 2) ? coinToss
                                                                : equality;
}

unsigned sysy::getMispredictionCost(Value condition) {
  Target target = Target::of(condition.getParentBlock()->getParentOp());
  return getUncertainty(condition, target.getCore().mispredictionSlots);
}

unsigned sysy::getCost(Operation *op) {
  if (op->getNumOperands() == 0 ||
      isa<arith::ExtSIOp, arith::ExtUIOp, arith::TruncIOp>(op))
    return 0;
  if (isa<arith::DivSIOp, arith::RemSIOp, arith::DivUIOp, arith::RemUIOp,
          arith::DivFOp>(op)) {
    const Target::Core &core = Target::of(op).getCore();
    return getIntConstant(op->getOperand(1))
               ? Target::Size::kDivideByConstant
               : core.latencies.divide * core.issueWidth;
  }
  return isa<arith::SelectOp, arith::MinSIOp, arith::MaxSIOp>(op)
             ? Target::Size::kSelect
             : 1;
}

bool Choice::isOfCompared(Value condition) const {
  const IntExpr test(condition);
  return test.is(IntOp::Cmp) && ((test.lhs == ifTrue && test.rhs == ifFalse) ||
                                 (test.lhs == ifFalse && test.rhs == ifTrue));
}

/// The `y` of `changed = kept + y`, or of any such op that ignores a zero `y`.
static Value getChange(Value changed, Value kept) {
  const IntExpr expr(changed);
  const bool commutes =
      expr.is(IntOp::Add) || expr.is(IntOp::Or) || expr.is(IntOp::Xor);
  if ((commutes || expr.is(IntOp::Sub)) && expr.lhs == kept)
    return expr.rhs;
  return commutes && expr.rhs == kept ? expr.lhs : nullptr;
}

/// Whether the two are `x + c + 1` and `x + c`, as a node's children are.
static bool isNext(Value next, Value value) {
  const IntExpr a(next), b(value);
  return a.isWithConstant(IntOp::Add) && b.isWithConstant(IntOp::Add) &&
         a.lhs == b.lhs && uint64_t(a.constant) == uint64_t(b.constant) + 1;
}

bool Choice::isUpdate() const {
  return getChange(ifTrue, ifFalse) || getChange(ifFalse, ifTrue);
}

bool Choice::isOfNeighbours() const {
  return isNext(ifTrue, ifFalse) || isNext(ifFalse, ifTrue);
}

/// Selection has no branch for an absolute value, or for a choice of zero.
static std::optional<unsigned> getFloatChoiceCost(Value condition, Value ifTrue,
                                                  Value ifFalse) {
  constexpr unsigned kMagnitude = 1, kMasked = 4;
  if (matchMagnitude<arith::CmpFOp, arith::SubFOp, arith::NegFOp>(
          condition, ifTrue, ifFalse))
    return kMagnitude;
  return getConstant(ifTrue) == 0 || getConstant(ifFalse) == 0
             ? std::optional(kMasked)
             : std::nullopt;
}

/// The slots that `choice` needs, beyond those of the ops that exist. Nothing
/// if it would become a branch again.
static std::optional<unsigned> getChoiceCost(Value condition, Choice choice,
                                             const Target &target) {
  const auto [ifTrue, ifFalse] = choice;
  if (ifTrue == ifFalse)
    return 0;
  if (ifTrue.getType().isF32())
    return getFloatChoiceCost(condition, ifTrue, ifFalse);
  if (!isa<IntegerType>(ifTrue.getType()))
    return std::nullopt;
  if (target.hasZbb && choice.isOfCompared(condition))
    return 1;
  const std::optional<int64_t> a = getIntConstant(ifTrue),
                               b = getIntConstant(ifFalse);
  if (a && b)
    return *a == 0 || *b == 0 ? (*a == 1 || *b == 1 ? 0 : 2) : 3;
  for (Value change : {getChange(ifTrue, ifFalse), getChange(ifFalse, ifTrue)})
    if (change)
      return getIntConstant(change) == 1 ? 0 : 2;
  if (choice.isOfNeighbours())
    return 1;
  return a == 0 || b == 0 ? 2 : Target::Size::kSelect;
}

bool sysy::paysToConvert(Operation *branch, ArrayRef<Block *> arms,
                         ArrayRef<Choice> choices, unsigned mispredictionCost,
                         unsigned delay) {
  const Target target = Target::of(branch);
  unsigned work = 0, choosing = 0;
  for (Block *arm : arms)
    for (Operation &op : arm->without_terminator())
      work += getCost(&op);
  for (const Choice choice : choices) {
    const auto cost = getChoiceCost(branch->getOperand(0), choice, target);
    if (!cost)
      return false;
    choosing += *cost;
  }
  // The comparison takes the branch's slot. A branch runs half of the arms, and
  // loses a slot when it is taken.
  const unsigned withBranch = work / 2 + 1 + mispredictionCost,
                 without = work + choosing + delay;
  sysy::remark(branch,
               Twine(without <= withBranch ? "branch replaced by selects"
                                           : "branch kept") +
                   ": it costs " + Twine(withBranch) + " slots, and selects " +
                   Twine(without));
  return without <= withBranch;
}

void sysy::speculate(Block *arm, Operation *branch) {
  for (Operation &op : llvm::make_early_inc_range(arm->without_terminator())) {
    op.moveBefore(branch);
    dropProvedFacts(&op);
  }
}

Value Choice::build(ExprBuilder &builder, Value condition) const {
  if (ifTrue == ifFalse)
    return ifTrue;
  for (auto [changed, kept] : {std::pair(ifTrue, ifFalse), {ifFalse, ifTrue}}) {
    if (isNext(changed, kept))
      return builder.add(
          kept,
          builder.create<arith::ExtUIOp>(
              kept.getType(),
              changed == ifTrue ? condition : builder.logicalNot(condition)));
    Value change = getChange(changed, kept);
    if (!change || isOfCompared(condition))
      continue;
    // c ? x + y : x  is  x + (c ? y : 0).
    Value zero = builder.constant(change.getType(), 0);
    Value masked = changed == ifTrue ? builder.select(condition, change, zero)
                                     : builder.select(condition, zero, change);
    Operation *op = builder.getBuilder().clone(*changed.getDefiningOp());
    op->setOperands({kept, masked});
    return op->getResult(0);
  }
  return builder.select(condition, ifTrue, ifFalse);
}
