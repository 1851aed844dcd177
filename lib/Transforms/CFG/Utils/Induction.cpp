//===- Induction.cpp - Values that change by the same step each trip ------===//
//
// A counter is an argument of the header to which each trip adds an invariant.
// Sums of counters and invariants, and their products with invariants, are
// linear in the trip too.
//
//===----------------------------------------------------------------------===//

#include "Induction.h"

#include "SysY/Analysis/IntExpr.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;
using Fit = Induction::Fit;

constexpr unsigned kMaxDepth = 12;

/// Arithmetic in 64 bits wraps just as addresses do, so it counts as exact.
static Fit getOwnFit(const IntExpr &expr) {
  return expr.op->getResult(0).getType().isInteger(64) || expr.hasNoSignedWrap()
             ? Fit::Exact
             : Fit::Wrapping;
}

Fit Induction::classifyCounter(BlockArgument argument) const {
  if (argument.getOwner() != loop.header)
    return Fit::None;
  const IntExpr next(loop.getBackEdge().translate(argument));
  const bool steps = ((next.is(IntOp::Add) || next.is(IntOp::Sub)) &&
                      next.lhs == argument && loop.isInvariant(next.rhs)) ||
                     (next.is(IntOp::Add) && next.rhs == argument &&
                      loop.isInvariant(next.lhs));
  return steps ? getOwnFit(next) : Fit::None;
}

Fit Induction::classify(Value value, unsigned depth) {
  if (!value.getType().isInteger(32) && !value.getType().isInteger(64))
    return Fit::None;
  if (loop.isInvariant(value))
    return Fit::Exact;
  if (auto argument = dyn_cast<BlockArgument>(value))
    return classifyCounter(argument);
  if (const auto known = fits.find(value); known != fits.end())
    return known->second;

  const IntExpr expr(value);
  const bool isLinear =
      expr.is(IntOp::Add) || expr.is(IntOp::Sub) || expr.is(IntOp::ExtS) ||
      expr.is(IntOp::Trunc) || expr.getScale() ||
      (expr.is(IntOp::Mul) &&
       (loop.isInvariant(expr.lhs) || loop.isInvariant(expr.rhs)));
  Fit fit = isLinear && depth < kMaxDepth ? getOwnFit(expr) : Fit::None;
  for (Value operand : {expr.lhs, expr.rhs})
    if (operand && fit != Fit::None)
      fit = std::min(fit, classify(operand, depth + 1));
  return fits[value] = fit;
}

/// Applies the op that makes `value` to the starts, or the steps, of its
/// operands.
Value Induction::combine(Value value, Value (Induction::*part)(Value)) {
  IntExpr expr(value);
  if (expr.is(IntOp::Mul) && loop.isInvariant(expr.lhs))
    std::swap(expr.lhs, expr.rhs);
  Value lhs = (this->*part)(expr.lhs);
  switch (expr.opcode) {
  case IntOp::Add:
    return builder.add(lhs, (this->*part)(expr.rhs));
  case IntOp::Sub:
    return builder.sub(lhs, (this->*part)(expr.rhs));
  case IntOp::Mul:
    return builder.mul(lhs, widen(expr.rhs));
  case IntOp::Shl:
    return builder.mul(lhs, *expr.getScale());
  default:
    return lhs;
  }
}

Value Induction::getStart(Value value) {
  if (loop.isInvariant(value) || isa<BlockArgument>(value))
    return widen(loop.getEntry().translate(value));
  Value start = starts.lookup(value);
  if (!start)
    start = combine(value, &Induction::getStart);
  return starts[value] = start;
}

Value Induction::getStep(Value value) {
  if (loop.isInvariant(value))
    return builder.constant(builder.getBuilder().getI64Type(), 0);
  if (isa<BlockArgument>(value)) {
    const IntExpr next(loop.getBackEdge().translate(value));
    Value amount = widen(next.lhs == value ? next.rhs : next.lhs);
    return next.is(IntOp::Add) ? amount : builder.negate(amount);
  }
  Value step = steps.lookup(value);
  if (!step)
    step = combine(value, &Induction::getStep);
  return steps[value] = step;
}
