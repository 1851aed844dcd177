//===- Expr.h - An expression's text, and the values that it can take -----===//
//
// Ranges are what keeps generated programs defined without wrapping every
// subscript and divisor in a guard, which would hide them from the optimiser.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TESTING_GENERATOR_EXPR_H
#define SYSY_TESTING_GENERATOR_EXPR_H

#include <cstdint>
#include <string>

namespace mlir::sysy::generator {

/// Both ends are included. The default is any int; a float with that range may
/// be anything at all, NaN included.
struct Range {
  int64_t min = INT32_MIN;
  int64_t max = INT32_MAX;

  bool isAny() const { return min == INT32_MIN && max == INT32_MAX; }
  bool contains(int64_t value) const { return min <= value && value <= max; }
  bool isInside(Range other) const {
    return other.min <= min && max <= other.max;
  }
};

enum class Precedence : uint8_t { Sum, Product, Unary, Primary };

struct Expr {
  std::string text;
  Range range = {};
  Precedence precedence = Precedence::Primary;

  /// The text, in parentheses unless it binds at least as tightly as `least`.
  std::string at(Precedence least) const {
    return precedence >= least ? text : "(" + text + ")";
  }
};

Expr literal(int64_t value);
Expr negate(const Expr &operand);

/// `op` is one of `+ - * / %`. A divisor is never zero, whatever its range
/// says.
Expr binary(const Expr &lhs, char op, const Expr &rhs);

/// `base + offset`, written as people write it.
Expr plus(const Expr &base, int64_t offset);

/// `value` if it lies in `range`, and otherwise a remainder of it that does.
Expr fitInto(const Expr &value, Range range);

} // namespace mlir::sysy::generator

#endif // SYSY_TESTING_GENERATOR_EXPR_H
