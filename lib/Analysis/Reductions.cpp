//===- Reductions.cpp - Carried values whose terms commute ----------------===//

#include "Analysis/Reductions.h"

#include "Analysis/Queries.h"

using namespace mlir;
using namespace mlir::sysy;
using Kind = Reduction::Kind;

/// The comparison by which `op` chooses one of the two values that it compares,
/// if `op` is a select or a branch that does nothing else.
template <typename CmpOp>
static CmpOp getOwnTest(Operation *op) {
  auto onlyYields = [](Region &arm) { return hasSingleElement(arm.front()); };
  if (!isa_and_present<arith::SelectOp, scf::IfOp>(op) ||
      op->getNumResults() != 1 || !llvm::all_of(op->getRegions(), onlyYields))
    return nullptr;
  auto test = op->getOperand(0).getDefiningOp<CmpOp>();
  if (!test || !test->hasOneUse())
    return nullptr;
  const SmallVector<Value, 2> compared = {test.getLhs(), test.getRhs()};
  return std::ranges::is_permutation(getChoices(op->getResult(0)), compared)
             ? test
             : nullptr;
}

/// Which of its compared values `op` gives, if it is `if (a < b) b = a` or such
/// a select, and does nothing else.
static std::optional<Kind> getExtreme(Operation *op) {
  using enum arith::CmpIPredicate;
  auto test = getOwnTest<arith::CmpIOp>(op);
  if (!test || test.getPredicate() < slt || test.getPredicate() > sge)
    return std::nullopt;
  const bool takesLeft = getChoices(op->getResult(0))[0] == test.getLhs();
  return (test.getPredicate() <= sle) == takesLeft ? Kind::Min : Kind::Max;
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
  Operation *op = value.getDefiningOp();
  if (!op)
    return true; // A loop's argument is checked with its result.
  const SmallVector<Value> choices = getChoices(value);
  if (choices.empty())
    return llvm::count_if(op->getOperands(), isPartial) == 1;
  return llvm::count_if(choices, isPartial) == (getExtreme(op) ? 1 : 2);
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
  auto test = getOwnTest<arith::CmpFOp>(next.getDefiningOp());
  using enum arith::CmpFPredicate;
  if (!test || !next.hasOneUse() || !carried.hasNUses(2) ||
      getChoices(next)[1] != carried ||
      !llvm::is_contained({OGT, OLT}, test.getPredicate()))
    return std::nullopt;
  return (test.getPredicate() == OGT) == (test.getRhs() == carried) ? OGT : OLT;
}
