//===- IntExpr.cpp - One view of every integer operation ------------------===//

#include "SysY/Analysis/IntExpr.h"

#include "SysY/Dialect/SysY/Semantics.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::sysy;

std::optional<int64_t> sysy::getIntConstant(Value value) {
  return isa<IntegerType>(value.getType()) ? getConstant(value) : std::nullopt;
}

int64_t sysy::wrapTo(Type type, uint64_t value) {
  return wrap(type.getIntOrFloatBitWidth(), value);
}

static IntOp getOpcode(Operation *op) {
  return TypeSwitch<Operation *, IntOp>(op)
      .Case([](arith::ConstantOp) { return IntOp::Constant; })
      .Case([](arith::AddIOp) { return IntOp::Add; })
      .Case([](arith::CmpIOp) { return IntOp::Cmp; })
      .Case([](arith::SubIOp) { return IntOp::Sub; })
      .Case([](arith::MulIOp) { return IntOp::Mul; })
      .Case([](arith::DivSIOp) { return IntOp::DivS; })
      .Case([](arith::RemSIOp) { return IntOp::RemS; })
      .Case([](arith::DivUIOp) { return IntOp::DivU; })
      .Case([](arith::RemUIOp) { return IntOp::RemU; })
      .Case([](arith::AndIOp) { return IntOp::And; })
      .Case([](arith::OrIOp) { return IntOp::Or; })
      .Case([](arith::XOrIOp) { return IntOp::Xor; })
      .Case([](arith::ShLIOp) { return IntOp::Shl; })
      .Case([](arith::ShRSIOp) { return IntOp::ShrS; })
      .Case([](arith::ShRUIOp) { return IntOp::ShrU; })
      .Case([](arith::MinSIOp) { return IntOp::Min; })
      .Case([](arith::MaxSIOp) { return IntOp::Max; })
      .Case([](arith::SelectOp) { return IntOp::Select; })
      .Case([](arith::ExtUIOp) { return IntOp::ExtU; })
      .Case([](arith::ExtSIOp) { return IntOp::ExtS; })
      .Case([](arith::TruncIOp) { return IntOp::Trunc; })
      .Default(IntOp::Other);
}

IntExpr::IntExpr(Value value) : op(value.getDefiningOp()) {
  if (op)
    opcode = getOpcode(op);
  if (is(IntOp::Other) || is(IntOp::Constant))
    return;
  const unsigned first = is(IntOp::Select) ? 1 : 0;
  lhs = op->getOperand(first);
  if (op->getNumOperands() == 1)
    return;
  rhs = op->getOperand(first + 1);
  if (const std::optional<int64_t> known = getIntConstant(rhs)) {
    constant = *known;
    const bool isShift = is(IntOp::Shl) || is(IntOp::ShrS) || is(IntOp::ShrU);
    hasConstant = !isShift || static_cast<uint64_t>(constant) <
                                  value.getType().getIntOrFloatBitWidth();
  }
}

std::optional<int64_t> IntExpr::getScale() const {
  if (isWithConstant(IntOp::Mul))
    return constant;
  if (isWithConstant(IntOp::Shl) && constant < 63)
    return int64_t{1} << constant;
  return std::nullopt;
}

bool IntExpr::hasNoSignedWrap() const {
  auto flags =
      dyn_cast_if_present<arith::ArithIntegerOverflowFlagsInterface>(op);
  return flags && flags.hasNoSignedWrap();
}

Value sysy::stripResizes(Value value) {
  while (Operation *op = value.getDefiningOp()) {
    auto truncation = dyn_cast<arith::TruncIOp>(op);
    if (truncation
            ? !truncation.hasNoSignedWrap() || value.getType().isInteger(1)
            : !isa<arith::ExtSIOp>(op) ||
                  op->getOperand(0).getType().isInteger(1))
      break;
    value = op->getOperand(0);
  }
  return value;
}

Value sysy::getNegated(Value condition) {
  const IntExpr expr(condition);
  const bool isNot =
      condition.getType().isInteger(1) && expr.isWith(IntOp::Xor, 1);
  return isNot ? expr.lhs : nullptr;
}

arith::CmpIPredicate sysy::swapPredicate(arith::CmpIPredicate predicate) {
  using enum arith::CmpIPredicate;
  for (auto [a, b] : {std::pair(slt, sgt), {sle, sge}, {ult, ugt}, {ule, uge}})
    if (predicate == a || predicate == b)
      return predicate == a ? b : a;
  return predicate;
}

static void setOverflowFlags(Operation *op, arith::IntegerOverflowFlags flags) {
  TypeSwitch<Operation *>(op)
      .Case<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::ShLIOp,
            arith::TruncIOp>([&](auto op) { op.setOverflowFlags(flags); });
}

void sysy::setNoSignedWrap(Operation *op) {
  setOverflowFlags(op, arith::IntegerOverflowFlags::nsw);
}

void sysy::dropProvedFacts(Operation *op) {
  setOverflowFlags(op, arith::IntegerOverflowFlags::none);
  if (isa<arith::DivSIOp, arith::RemSIOp>(op))
    op->removeDiscardableAttr(kNonNegativeAttr);
}
