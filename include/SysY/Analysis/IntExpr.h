//===- IntExpr.h - One view of every integer operation --------------------===//
//
// Analyses and rewrites of integer arithmetic switch on an opcode and look at
// two operands. This view gives them that for any value, whatever defines it.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_ANALYSIS_INTEXPR_H
#define SYSY_ANALYSIS_INTEXPR_H

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <cstdint>
#include <optional>

namespace mlir::sysy {

enum class IntOp : uint8_t {
  Other,
  Constant,
  Add,
  Sub,
  Mul,
  DivS,
  RemS,
  DivU,
  RemU,
  And,
  Or,
  Xor,
  Shl,
  ShrS,
  ShrU,
  Min,
  Max,
  Cmp,
  Select,
  ExtU,
  ExtS,
  Trunc,
};

/// The unit attribute of a signed division whose dividend is not negative.
inline constexpr llvm::StringLiteral kNonNegativeAttr = "sysy.nonneg";

/// The value of an integer constant: 0 or 1 for `i1`, otherwise signed.
std::optional<int64_t> getIntConstant(Value value);

/// `value` reduced to the width of `type`, in the form of `getIntConstant`.
int64_t wrapTo(Type type, uint64_t value);

/// How a value is computed. The operands of a select are its two choices.
struct IntExpr {
  explicit IntExpr(Value value);

  bool is(IntOp other) const { return opcode == other; }
  /// Whether this is `lhs <other> constant`.
  bool isWithConstant(IntOp other) const { return is(other) && hasConstant; }
  bool isWith(IntOp other, int64_t value) const {
    return isWithConstant(other) && constant == value;
  }
  /// The constant by which a multiplication or a left shift scales `lhs`.
  std::optional<int64_t> getScale() const;
  /// Whether the op is known to give the mathematically exact result.
  bool hasNoSignedWrap() const;
  arith::CmpIPredicate getPredicate() const {
    return cast<arith::CmpIOp>(op).getPredicate();
  }
  Value getCondition() const { return op->getOperand(0); }

  IntOp opcode = IntOp::Other;
  Operation *op = nullptr;
  Value lhs, rhs;
  /// Whether `rhs` is a constant, and which. Never set for a shift by an amount
  /// that is out of range.
  bool hasConstant = false;
  int64_t constant = 0;
};

/// Looks through changes of width that keep the number.
Value stripResizes(Value value);

/// The `x` of an `i1` that is `!x`; null for any other value.
Value getNegated(Value condition);

/// The predicate that holds of `(b, a)` when `predicate` holds of `(a, b)`.
arith::CmpIPredicate swapPredicate(arith::CmpIPredicate predicate);

/// Records that an addition, subtraction, multiplication, left shift or
/// truncation is exact.
void setNoSignedWrap(Operation *op);

/// Forgets what was proved of `op` where it stands, before it is moved to where
/// it may see other operands.
void dropProvedFacts(Operation *op);

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_INTEXPR_H
