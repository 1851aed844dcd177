//===- PairBuilder.h - Arithmetic on 64 bits, from ops on 32 ----*- C++ -*-===//

#ifndef SYSY_LIB_TRANSFORMS_CFG_UTILS_PAIRBUILDER_H
#define SYSY_LIB_TRANSFORMS_CFG_UTILS_PAIRBUILDER_H

#include "SysY/Transforms/Utils/Simplify.h"

namespace mlir::sysy::cfg {

/// The two `i32` halves of an `i64`.
struct Pair {
  Value low, high;
};

/// The same order on unsigned numbers. The predicate is a signed one.
inline arith::CmpIPredicate makeUnsigned(arith::CmpIPredicate predicate) {
  using enum arith::CmpIPredicate;
  return arith::CmpIPredicate(unsigned(predicate) - unsigned(slt) +
                              unsigned(ult));
}

struct QuotientAndRemainder {
  Pair quotient, remainder;
};

class PairBuilder : public ExprBuilder {
public:
  /// Builds just before `op`.
  explicit PairBuilder(Operation *op);

  Value word(uint64_t value) {
    return constant(getBuilder().getI32Type(), value);
  }
  Pair pair(uint64_t value) { return {word(value), word(value >> 32)}; }
  Pair signExtend(Value low);

  Pair addPairs(Pair a, Pair b);
  Pair subtractPairs(Pair a, Pair b);
  Pair multiplyPairs(Pair a, Pair b);
  Pair selectPair(Value condition, Pair a, Pair b);
  template <typename Op>
  Pair bitwise(Pair a, Pair b) {
    return {create<Op>(a.low, b.low), create<Op>(a.high, b.high)};
  }
  /// `-a` where `sign` is all ones, and `a` where it is zero.
  Pair applySign(Pair a, Value sign);

  Pair shiftLeft(Pair a, Value amount);
  Pair shiftRight(Pair a, Value amount, bool isSigned);
  Value comparePairs(arith::CmpIPredicate predicate, Pair a, Pair b);

  /// Unsigned, and `a` is at most `most`. A quotient by zero is all ones.
  QuotientAndRemainder divide(Pair a, Pair b, uint64_t most);

private:
  Value toWord(Value truth);
  Value multiplyHigh(Value a, Value b);
  std::pair<Value, Value> divideTwoByOne(Pair a, uint32_t divisor);

  bool hasHighProduct;
};

} // namespace mlir::sysy::cfg

#endif // SYSY_LIB_TRANSFORMS_CFG_UTILS_PAIRBUILDER_H
