//===- RangeArithmetic.cpp - Operations on intervals ----------------------===//
//
// `llvm::ConstantRange` also has wrapped intervals of any width. The solver
// needs neither, and plain 64-bit bounds keep it quick.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/CFG/Ranges.h"
#include "SysY/Analysis/IntExpr.h"
#include "SysY/Dialect/SysY/Semantics.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;
using Predicate = arith::CmpIPredicate;

Interval Interval::full(Type type) {
  const unsigned width =
      type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 64;
  return width == 1 ? Interval(0, 1)
                    : Interval(llvm::minIntN(width), llvm::maxIntN(width));
}

Interval Interval::unite(Interval other) const {
  if (isEmpty() || other.isEmpty())
    return isEmpty() ? other : *this;
  return {std::min(min, other.min), std::max(max, other.max)};
}

Interval Interval::intersect(Interval other) const {
  const Interval both(std::max(min, other.min), std::min(max, other.max));
  return both.isEmpty() ? Interval() : both;
}

Interval Interval::satisfying(Predicate predicate, Interval other) const {
  if (isEmpty() || other.isEmpty())
    return {};
  switch (predicate) {
  case Predicate::eq:
    return intersect(other);
  case Predicate::ne:
    if (other.isConstant() && other.min == min)
      return satisfying(Predicate::sgt, other);
    if (other.isConstant() && other.max == max)
      return satisfying(Predicate::slt, other);
    return *this;
  case Predicate::slt:
    return other.max == INT64_MIN ? Interval()
                                  : intersect({INT64_MIN, other.max - 1});
  case Predicate::sle:
    return intersect({INT64_MIN, other.max});
  case Predicate::sgt:
    return other.min == INT64_MAX ? Interval()
                                  : intersect({other.min + 1, INT64_MAX});
  case Predicate::sge:
    return intersect({other.min, INT64_MAX});
  case Predicate::ult:
    return other.isNonNegative() ? intersect({0, other.max - 1}) : *this;
  case Predicate::ule:
    return other.isNonNegative() ? intersect({0, other.max}) : *this;
  case Predicate::ugt:
    return isNonNegative() ? satisfying(Predicate::sgt, other) : *this;
  case Predicate::uge:
    return isNonNegative() ? satisfying(Predicate::sge, other) : *this;
  }
  llvm_unreachable("unknown predicate");
}

namespace {
/// Holds the exact result of any operation on two 64-bit values.
struct WideInterval {
  bool fits(Interval limits) const {
    return limits.min <= min && max <= limits.max;
  }
  Interval clamp(Interval limits) const {
    return {int64_t(std::clamp<__int128>(min, limits.min, limits.max)),
            int64_t(std::clamp<__int128>(max, limits.min, limits.max))};
  }
  __int128 min, max;
};
} // namespace

/// The range of `apply`, which takes its extremes at the corners.
template <typename Function>
static WideInterval atCorners(Interval a, Interval b, Function apply) {
  const auto [min, max] = std::minmax<__int128>(
      {apply(__int128(a.min), b.min), apply(__int128(a.min), b.max),
       apply(__int128(a.max), b.min), apply(__int128(a.max), b.max)});
  return {min, max};
}

/// The result as if nothing wrapped, for the ops that can wrap.
static std::optional<WideInterval> evaluateExactly(const IntExpr &expr,
                                                   Interval a, Interval b) {
  switch (expr.opcode) {
  case IntOp::Add:
    return atCorners(a, b, std::plus());
  case IntOp::Sub:
    return atCorners(a, b, std::minus());
  case IntOp::Mul: {
    WideInterval product = atCorners(a, b, std::multiplies());
    if (expr.lhs == expr.rhs)
      product.min = std::max<__int128>(product.min, 0);
    return product;
  }
  case IntOp::Shl:
    if (const std::optional<int64_t> scale = expr.getScale())
      return atCorners(a, {*scale, *scale}, std::multiplies());
    return std::nullopt;
  case IntOp::Trunc:
    return WideInterval{a.min, a.max};
  default:
    return std::nullopt;
  }
}

bool cfg::cannotWrap(Operation *op, ArrayRef<Interval> operands) {
  Value result = op->getResult(0);
  if (operands.empty() || result.getType().isInteger(1) ||
      llvm::any_of(operands, [](Interval range) { return range.isEmpty(); }))
    return false;
  const std::optional<WideInterval> exact =
      evaluateExactly(IntExpr(result), operands.front(), operands.back());
  return exact && exact->fits(Interval::full(result.getType()));
}

static Interval divide(Interval a, Interval b, Interval full) {
  // Division by zero gives -1.
  Interval quotient = b.contains(0) ? Interval(-1, -1) : Interval();
  for (const Interval part :
       {b.intersect({INT64_MIN, -1}), b.intersect({1, INT64_MAX})})
    if (!part.isEmpty()) {
      const WideInterval exact = atCorners(a, part, std::divides());
      quotient = quotient.unite(exact.fits(full) ? exact.clamp(full) : full);
    }
  return quotient;
}

static Interval remainder(Interval a, Interval b) {
  const Interval towardZero = a.unite({0, 0});
  if (b.contains(0))
    return towardZero;
  const int64_t largest = b.min > 0 ? b.max - 1 : -(b.min + 1);
  return towardZero.intersect({-largest, largest});
}

/// All the values with no more bits than those of `a` or `b`.
static Interval withinBitsOf(Interval a, Interval b) {
  return {0, int64_t(llvm::NextPowerOf2(std::max(a.max, b.max)) - 1)};
}

static Interval evaluateInteger(const IntExpr &expr, Interval a, Interval b,
                                Interval full) {
  const bool bothNonNegative = a.isNonNegative() && b.isNonNegative();
  const unsigned width = expr.lhs.getType().getIntOrFloatBitWidth();
  const Interval shifts(0, width - 1);
  switch (expr.opcode) {
  case IntOp::DivS:
    return divide(a, b, full);
  case IntOp::RemS:
    return remainder(a, b);
  case IntOp::DivU:
    return bothNonNegative ? divide(a, b, full) : full;
  case IntOp::RemU:
    return b.min > 0 ? Interval(0, b.max - 1) : full;
  case IntOp::And:
    // Clearing low bits rounds down.
    if (b.isConstant() && b.min < 0 && llvm::isMask_64(~b.min))
      return {a.min & b.min, a.max & b.min};
    for (const Interval mask : {a, b})
      if (mask.isNonNegative())
        full = full.intersect({0, mask.max});
    return full;
  case IntOp::Or:
    return bothNonNegative
               ? Interval(std::max(a.min, b.min), withinBitsOf(a, b).max)
               : full;
  case IntOp::Xor:
    return bothNonNegative ? withinBitsOf(a, b) : full;
  case IntOp::ShrU:
    if (!a.isNonNegative())
      return b.isWithin(1, shifts.max) ? Interval(0, full.max >> (b.min - 1))
                                       : full;
    [[fallthrough]];
  case IntOp::ShrS:
    return atCorners(a, b.isWithin(0, shifts.max) ? b : shifts,
                     [](__int128 value, int64_t by) { return value >> by; })
        .clamp(full);
  case IntOp::Min:
    return {std::min(a.min, b.min), std::min(a.max, b.max)};
  case IntOp::Max:
    return {std::max(a.min, b.min), std::max(a.max, b.max)};
  case IntOp::ExtS:
    return width == 1 ? Interval(-1, 0) : a;
  case IntOp::ExtU:
    return a.isNonNegative() ? a : Interval(0, int64_t(llvm::maxUIntN(width)));
  case IntOp::Cmp: {
    const Predicate predicate = expr.getPredicate();
    if (width == 1)
      return full;
    if (a.satisfying(predicate, b).isEmpty())
      return {0, 0};
    return a.satisfying(arith::invertPredicate(predicate), b).isEmpty()
               ? Interval(1, 1)
               : full;
  }
  default:
    return full;
  }
}

Interval cfg::evaluateRange(Operation *op, ArrayRef<Interval> operands,
                            bool trustsFlags) {
  Value result = op->getResult(0);
  const Interval full = Interval::full(result.getType());
  if (const std::optional<Word> constant = getConstant(result))
    return {*constant, *constant};
  if (operands.empty())
    return full;
  if (llvm::any_of(operands, [](Interval range) { return range.isEmpty(); }))
    return {};

  const IntExpr expr(result);
  const Interval a = operands.front(), b = operands.back();
  if (expr.is(IntOp::Select))
    return (a.contains(1) ? operands[1] : Interval())
        .unite(a.contains(0) ? b : Interval());
  if (a.isConstant() && b.isConstant())
    if (const std::optional<ScalarOperation> operation =
            getScalarOperation(op)) {
      const Word word =
          evaluate(operation->opcode, operation->width, a.min, b.min);
      return {word, word};
    }
  if (expr.is(IntOp::Other) || !isa<IntegerType>(expr.lhs.getType()))
    return full;
  if (const std::optional<WideInterval> exact = evaluateExactly(expr, a, b))
    return exact->fits(full) || (trustsFlags && expr.hasNoSignedWrap())
               ? exact->clamp(full)
               : full;
  return evaluateInteger(expr, a, b, full);
}
