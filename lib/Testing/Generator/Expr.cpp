//===- Expr.cpp - Interval arithmetic on generated expressions ------------===//

#include "Expr.h"

#include <algorithm>

namespace mlir::sysy::generator {

/// The range that spans `values`. If one of them wraps, nothing is known.
static Range spanOf(std::initializer_list<int64_t> values) {
  Range span{std::min(values), std::max(values)};
  return span.isInside(Range()) ? span : Range();
}

static int64_t magnitude(Range range) {
  return std::max(-range.min, range.max);
}

static Range combine(Range a, char op, Range b) {
  switch (op) {
  case '+':
    return spanOf({a.min + b.min, a.max + b.max});
  case '-':
    return spanOf({a.min - b.max, a.max - b.min});
  case '*':
    return spanOf({a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max});
  case '/':
    if (b.contains(0))
      return spanOf({-magnitude(a), magnitude(a)});
    return spanOf({a.min / b.min, a.min / b.max, a.max / b.min, a.max / b.max});
  default:
    int64_t largest = magnitude(b) - 1;
    return {std::clamp<int64_t>(a.min, -largest, 0),
            std::clamp<int64_t>(a.max, 0, largest)};
  }
}

Expr literal(int64_t value) {
  // In C, 2147483648 is a long.
  if (value == INT32_MIN)
    return {"-2147483647 - 1", {value, value}, Precedence::Sum};
  return {std::to_string(value),
          {value, value},
          value < 0 ? Precedence::Unary : Precedence::Primary};
}

Expr negate(const Expr &operand) {
  return {"-" + operand.at(Precedence::Primary),
          combine({0, 0}, '-', operand.range), Precedence::Unary};
}

Expr binary(const Expr &lhs, char op, const Expr &rhs) {
  bool isSum = op == '+' || op == '-';
  Precedence own = isSum ? Precedence::Sum : Precedence::Product;
  Precedence tighter = isSum ? Precedence::Product : Precedence::Unary;
  return {lhs.at(own) + ' ' + op + ' ' + rhs.at(tighter),
          combine(lhs.range, op, rhs.range), own};
}

Expr plus(const Expr &base, int64_t offset) {
  if (offset == 0)
    return base;
  return binary(base, offset > 0 ? '+' : '-', literal(std::abs(offset)));
}

Expr fitInto(const Expr &value, Range range) {
  if (value.range.isInside(range))
    return value;
  Expr count = literal(range.max - range.min + 1);
  Expr remainder = binary(value, '%', count);
  if (remainder.range.min < 0)
    remainder = binary(binary(remainder, '+', count), '%', count);
  return plus(remainder, range.min);
}

} // namespace mlir::sysy::generator
