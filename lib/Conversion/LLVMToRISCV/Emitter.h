//===- Emitter.h - Arithmetic in the fewest instructions --------*- C++ -*-===//
//
// The lower half of selection. It knows nothing of the llvm dialect: it is
// asked for, say, a sum of two registers, and looks at the instructions that
// made them to find the cheapest way. What it makes unused is swept up later.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_CONVERSION_LLVMTORISCV_EMITTER_H
#define SYSY_CONVERSION_LLVMTORISCV_EMITTER_H

#include "SysY/Dialect/RISCV/RISCV.h"
#include "SysY/Support/Target.h"

namespace mlir::riscv {

/// A word operation reads 32 bits and sign-extends its result. On a 32-bit
/// target there is none: an int has the full width.
enum class Width : uint8_t { Word, Full };

constexpr int kWordBits = 32;

/// A test that a branch can make.
struct Comparison {
  Condition condition;
  Value lhs, rhs;
  /// Whether it compares a value that is 0 or 1 with zero.
  bool ofTruth = false;

  Comparison operator!() const {
    return {invert(condition), lhs, rhs, ofTruth};
  }
};

/// A register plus an offset that a load or a store can encode.
struct Address {
  Value base;
  int64_t offset = 0;
};

struct Division {
  Width width;
  Value dividend, divisor;
  bool isSigned;
  /// The dividend is known not to be negative.
  bool nonNegative;
};

/// The value of `value`, if a `riscv.li` or the zero register gives it.
std::optional<int64_t> constantOf(Value value);

class Emitter : public ImplicitLocOpBuilder {
public:
  /// Starts at the end of `entry`, which dominates all that will be emitted.
  Emitter(Block *entry, Location loc, sysy::Target target);

  template <typename OpType, typename... Args>
  OpType emit(Args &&...args) {
    return OpType::create(*this, getLoc(), std::forward<Args>(args)...);
  }

  Type intType() const { return integer; }
  const sysy::Target &getTarget() const { return target; }
  int bitsOf(Width width) const {
    return width == Width::Word ? kWordBits : int(target.wordBits);
  }
  /// The width of an int.
  Width intWidth() const {
    return target.is32Bit() ? Width::Full : Width::Word;
  }

  // Emitter.cpp
  Value constant(int64_t value);
  Value floatConstant(int32_t bits);
  Value symbol(FlatSymbolRefAttr name, int64_t offset);
  Value area(Area which) const { return areas[static_cast<int>(which)]; }
  /// `value` in a form that can be passed to a block or a function.
  Value passable(Value value);
  /// Takes a constant out of `pointer`, for a load or a store to add.
  Address splitOffset(Value pointer);

  Value add(Width width, Value lhs, Value rhs);
  Value add(Width width, Value lhs, int64_t rhs);
  Value sub(Width width, Value lhs, Value rhs);
  Value negate(Width width, Value value) { return sub(width, zero, value); }
  Value bitAnd(Value lhs, Value rhs);
  Value bitOr(Value lhs, Value rhs);
  Value bitXor(Value lhs, Value rhs);
  Value shiftLeft(Width width, Value value, Value amount);
  Value shiftLeft(Width width, Value value, int amount);
  Value shiftRight(Width width, Value value, Value amount);
  Value shiftRight(Width width, Value value, int amount);
  Value shiftRightSigned(Width width, Value value, Value amount);
  Value shiftRightSigned(Width width, Value value, int amount);
  /// All ones if `value` is negative, and otherwise zero.
  Value signMask(Value value);
  Value signExtend(Value value);
  Value zeroExtend(Value value);
  /// A value with the same low `width` bits that may be cheaper to compute.
  static Value lowBits(Width width, Value value);

  // Multiplication.cpp
  Value multiply(Width width, Value lhs, Value rhs);
  Value multiply(Width width, Value lhs, int64_t rhs);
  /// For a product that has no other use.
  Value addToProduct(Width width, Value product, Value addend);

  // Division.cpp
  Value quotient(const Division &division);
  /// With `throughQuotient`, shares its work with `quotient`.
  Value remainder(const Division &division, bool throughQuotient);
  /// Tests whether the remainder equals `expected` without computing it, if
  /// there is a cheaper way.
  std::optional<Comparison> remainderIs(const Division &division,
                                        int64_t expected);

  // Conditions.cpp
  Comparison compare(Condition condition, Value lhs, Value rhs);
  Comparison isTrue(Value truth) { return {Condition::ne, truth, zero, true}; }
  /// 1 if the test holds, and otherwise 0.
  Value truthOf(Comparison test);
  Value select(Width width, Comparison test, Value ifTrue, Value ifFalse);
  Value minimum(Width width, Value lhs, Value rhs);
  Value maximum(Width width, Value lhs, Value rhs);

private:
  /// Emits the instruction of two that suits `width`.
  template <typename WordOp, typename FullOp, typename Rhs>
  Value emitFor(Width width, Value lhs, Rhs rhs) {
    if (width == Width::Full)
      return emit<FullOp>(lhs, rhs);
    if constexpr (std::is_same_v<Rhs, Value>)
      rhs = lowBits(width, rhs);
    return emit<WordOp>(lowBits(width, lhs), rhs);
  }

  /// The op that defines `value`, if it is an `OpType` in the current block.
  /// Reaching further would keep its operands alive for longer.
  template <typename OpType>
  OpType nearby(Value value) {
    auto op = value.getDefiningOp<OpType>();
    return op && op->getBlock() == getInsertionBlock() ? op : OpType();
  }

  std::optional<int> amountOf(Width width, Value amount) const;
  std::optional<uint64_t> magnitudeOf(const Division &division) const;
  bool areOpposite(Value a, Value b) const;
  Value shiftAndAdd(Value shifted, Value addend);
  Value rotation(Value left, Value right);
  Value complementOf(Value value);
  Value multiplyByShifts(Width width, Value value, uint64_t factor);
  Value roundTowardZero(const Division &division, int shift);
  Value signedQuotient(const Division &division, uint64_t divisor);
  Value unsignedQuotient(const Division &division, uint64_t divisor);
  Value maskOf(Comparison test);
  Value negateIf(Comparison test, Value value);
  Value shortfallOf(Value &lhs, Value &rhs);
  Value keepIf(Comparison test, Value value);
  Value selectUpdate(Width width, Comparison test, Value updated, Value old);

  sysy::Target target;
  Type integer;
  Value zero;
  std::array<Value, 3> areas;
  /// The operands of the last minimum or maximum.
  std::pair<Value, Value> lastOrdered;
};

} // namespace mlir::riscv

#endif // SYSY_CONVERSION_LLVMTORISCV_EMITTER_H
