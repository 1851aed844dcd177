//===- Reductions.cpp - Carried values whose terms commute ----------------===//

#include "Analysis/Reductions.h"

#include "Analysis/Choices.h"
#include "SysY/Analysis/IntExpr.h"
#include "SysY/Analysis/Loops.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::sysy;
using Kind = Reduction::Kind;

/// Whether `op` only chooses one of two values, by its first operand.
static bool isPlainChoice(Operation *op) {
  return isa_and_present<arith::SelectOp, scf::IfOp>(op) &&
         op->getNumResults() == 1 &&
         llvm::all_of(op->getRegions(), [](Region &arm) {
           return llvm::hasSingleElement(arm.front());
         });
}

/// Which of its compared values `op` gives, if it is `if (a < b) b = a` or such
/// a select, and does nothing else.
static std::optional<Kind> getExtreme(Operation *op) {
  if (!isPlainChoice(op))
    return std::nullopt;
  auto test = op->getOperand(0).getDefiningOp<arith::CmpIOp>();
  const SmallVector<Value> choices = getChoices(op->getResult(0));
  using enum arith::CmpIPredicate;
  if (!test || !test->hasOneUse() || test.getPredicate() < slt ||
      test.getPredicate() > sge ||
      !std::is_permutation(choices.begin(), choices.end(),
                           test->operand_begin()))
    return std::nullopt;
  return (test.getPredicate() <= sle) == (choices[0] == test.getLhs())
             ? Kind::Min
             : Kind::Max;
}

/// The op that decides by the comparison `op`, or else `op` itself.
static Operation *lookPastTest(Operation *op) {
  return isa<arith::CmpIOp>(op) && op->hasOneUse() &&
                 getExtreme(*op->user_begin())
             ? *op->user_begin()
             : op;
}

/// How the owner of `use` combines it with a term, if it does.
static std::optional<Kind> getCombination(OpOperand &use) {
  Operation *user = use.getOwner();
  if (lookPastTest(user) != user)
    return getExtreme(lookPastTest(user));
  if (isa<arith::AddIOp>(user) ||
      (isa<arith::SubIOp>(user) && use.getOperandNumber() == 0))
    return Kind::Sum;
  if (isa<arith::MinSIOp, arith::MaxSIOp>(user))
    return isa<arith::MinSIOp>(user) ? Kind::Min : Kind::Max;
  return std::nullopt;
}

/// The values that `use` passes a partial result on to. Empty if it looks at
/// it.
static SmallVector<Value, 2> getOnwardValues(OpOperand &use) {
  Operation *user = use.getOwner();
  unsigned position = use.getOperandNumber();
  if (getCombination(use) || (isa<arith::SelectOp>(user) && position != 0))
    return {lookPastTest(user)->getResult(0)};
  if (auto loop = dyn_cast<scf::ForOp>(user);
      loop && position >= loop.getNumControlOperands())
    return {loop.getTiedLoopRegionIterArg(&use), loop.getTiedLoopResult(&use)};
  if (isa<scf::YieldOp>(user))
    return {user->getParentOp()->getResult(position)};
  return {};
}

/// Whether `value` holds exactly one of the `partials`, on every path.
static bool holdsOne(Value value, const llvm::SetVector<Value> &partials) {
  auto isPartial = [&](Value operand) { return partials.contains(operand); };
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return true; // A loop's argument is checked with its result.
  Operation *op = result.getOwner();
  unsigned index = result.getResultNumber();
  if (getExtreme(op))
    return llvm::count_if(getChoices(value), isPartial) == 1;
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return isPartial(loop.getInitArgs()[index]) &&
           isPartial(loop.getYieldedValues()[index]);
  if (auto branch = dyn_cast<scf::IfOp>(op))
    return isPartial(branch.thenYield().getOperand(index)) &&
           isPartial(branch.elseYield().getOperand(index));
  return llvm::count_if(op->getOperands(), isPartial) ==
         (isa<arith::SelectOp>(op) ? 2 : 1);
}

std::optional<Reduction> Reduction::match(scf::ForOp loop, unsigned index) {
  llvm::SetVector<Value> partials;
  partials.insert(loop.getRegionIterArg(index));
  if (!partials.front().getType().isInteger(32))
    return std::nullopt;
  std::optional<Kind> kind;
  OpOperand &next = loop.getBody()->getTerminator()->getOpOperand(index);
  for (unsigned i = 0; i < partials.size(); ++i)
    for (OpOperand &use : partials[i].getUses()) {
      if (&use == &next)
        continue;
      SmallVector<Value, 2> onward = getOnwardValues(use);
      std::optional<Kind> step = getCombination(use);
      if (onward.empty() || !isDefinedIn(onward.front(), loop) ||
          (kind && step && kind != step))
        return std::nullopt;
      kind = step ? step : kind;
      partials.insert_range(onward);
    }
  if (!partials.contains(next.get()) ||
      !llvm::all_of(partials,
                    [&](Value value) { return holdsOne(value, partials); }))
    return std::nullopt;
  return Reduction{kind.value_or(Kind::Sum),
                   SmallVector<Value>(partials.getArrayRef())};
}

Value Reduction::combine(OpBuilder &builder, Location loc, Value lhs,
                         Value rhs) const {
  if (kind == Kind::Sum)
    return arith::AddIOp::create(builder, loc, lhs, rhs);
  if (kind == Kind::Min)
    return arith::MinSIOp::create(builder, loc, lhs, rhs);
  return arith::MaxSIOp::create(builder, loc, lhs, rhs);
}

void Reduction::dropFacts() const {
  for (Value partial : partials)
    if (Operation *op = partial.getDefiningOp())
      dropProvedFacts(op);
}

std::optional<arith::CmpFPredicate> sysy::matchFloatExtreme(scf::ForOp loop,
                                                            unsigned index) {
  Value carried = loop.getRegionIterArg(index);
  Value next = loop.getYieldedValues()[index];
  if (!isPlainChoice(next.getDefiningOp()) || !next.hasOneUse() ||
      !carried.hasNUses(2))
    return std::nullopt;
  auto test =
      next.getDefiningOp()->getOperand(0).getDefiningOp<arith::CmpFOp>();
  const SmallVector<Value> choices = getChoices(next);
  using enum arith::CmpFPredicate;
  if (!test || !test->hasOneUse() || choices[1] != carried ||
      !llvm::is_contained({OGT, OLT}, test.getPredicate()) ||
      !std::is_permutation(choices.begin(), choices.end(),
                           test->operand_begin()))
    return std::nullopt;
  return (test.getPredicate() == OGT) == (test.getRhs() == carried) ? OGT : OLT;
}
