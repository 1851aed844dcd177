//===- PairBuilder.cpp - Arithmetic on 64 bits, from ops on 32 ------------===//

#include "Transforms/CFG/Utils/PairBuilder.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Support/Target.h"

using namespace mlir;
using namespace mlir::arith;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;
using enum CmpIPredicate;

constexpr unsigned kBits = 32;

PairBuilder::PairBuilder(Operation *op)
    : ExprBuilder(op), hasHighProduct(!Target::of(op).isKoopa) {}

Value PairBuilder::toWord(Value truth) {
  return create<ExtUIOp>(getBuilder().getI32Type(), truth);
}

Pair PairBuilder::signExtend(Value low) {
  return {low, withConstant<ShRSIOp>(low, kBits - 1)};
}

Pair PairBuilder::addPairs(Pair a, Pair b) {
  Value low = add(a.low, b.low);
  Value carry = toWord(compare(ult, low, a.low));
  return {low, add(add(a.high, b.high), carry)};
}

Pair PairBuilder::subtractPairs(Pair a, Pair b) {
  Value borrow = toWord(compare(ult, a.low, b.low));
  return {sub(a.low, b.low), sub(sub(a.high, b.high), borrow)};
}

Pair PairBuilder::applySign(Pair a, Value sign) {
  return subtractPairs(bitwise<XOrIOp>(a, {sign, sign}), {sign, sign});
}

/// The upper half of the unsigned product.
Value PairBuilder::multiplyHigh(Value a, Value b) {
  if (std::optional<Word> factor = getConstant(b);
      factor && llvm::isPowerOf2_32(*factor))
    return *factor == 1
               ? word(0)
               : withConstant<ShRUIOp>(a, kBits - llvm::Log2_32(*factor));
  if (hasHighProduct) {
    // The back end takes just these ops for `mulhu`, so none is simplified.
    OpBuilder &raw = getBuilder();
    Type i64 = raw.getI64Type();
    Value x = ExtUIOp::create(raw, getLoc(), i64, a);
    Value y = ExtUIOp::create(raw, getLoc(), i64, b);
    Value product = MulIOp::create(raw, getLoc(), x, y);
    Value upper = ShRUIOp::create(raw, getLoc(), product, constant(i64, kBits));
    return TruncIOp::create(raw, getLoc(), a.getType(), upper);
  }
  auto lower = [&](Value x) { return withConstant<AndIOp>(x, UINT16_MAX); };
  auto upper = [&](Value x) { return withConstant<ShRUIOp>(x, kBits / 2); };
  Value a0 = lower(a), a1 = upper(a), b0 = lower(b), b1 = upper(b);
  Value carry = upper(mul(a0, b0));
  Value first = add(mul(a1, b0), carry);
  Value cross = mul(a0, b1);
  Value second = upper(add(cross, lower(first)));
  Value top = add(mul(a1, b1), second);
  return add(top, upper(first));
}

Pair PairBuilder::multiplyPairs(Pair a, Pair b) {
  Value high = multiplyHigh(a.low, b.low);
  high = add(high, mul(a.high, b.low));
  high = add(high, mul(a.low, b.high));
  return {mul(a.low, b.low), high};
}

Pair PairBuilder::selectPair(Value condition, Pair a, Pair b) {
  return {select(condition, a.low, b.low), select(condition, a.high, b.high)};
}

// What crosses between the halves is shifted twice, since no shift is by 32.
Pair PairBuilder::shiftLeft(Pair a, Value amount) {
  Value bits = withConstant<AndIOp>(amount, kBits - 1);
  Value rest = withConstant<XOrIOp>(bits, kBits - 1);
  Value crossing = create<ShRUIOp>(withConstant<ShRUIOp>(a.low, 1), rest);
  Pair near{create<ShLIOp>(a.low, bits),
            create<OrIOp>(create<ShLIOp>(a.high, bits), crossing)};
  Value isNear = compare(eq, withConstant<AndIOp>(amount, kBits), uint64_t{0});
  return selectPair(isNear, near, {word(0), near.low});
}

Pair PairBuilder::shiftRight(Pair a, Value amount, bool isSigned) {
  Value bits = withConstant<AndIOp>(amount, kBits - 1);
  Value rest = withConstant<XOrIOp>(bits, kBits - 1);
  Value crossing = create<ShLIOp>(withConstant<ShLIOp>(a.high, 1), rest);
  Pair near{create<OrIOp>(create<ShRUIOp>(a.low, bits), crossing),
            isSigned ? create<ShRSIOp>(a.high, bits)
                     : create<ShRUIOp>(a.high, bits)};
  Value isNear = compare(eq, withConstant<AndIOp>(amount, kBits), uint64_t{0});
  return selectPair(isNear, near,
                    {near.high, isSigned ? signExtend(a.high).high : word(0)});
}

Value PairBuilder::comparePairs(CmpIPredicate predicate, Pair a, Pair b) {
  switch (predicate) {
  case eq:
  case ne: {
    Pair difference = bitwise<XOrIOp>(a, b);
    return compare(predicate, create<OrIOp>(difference.low, difference.high),
                   uint64_t{0});
  }
  case slt:
  case ult: {
    Value isLowLess = compare(ult, a.low, b.low);
    Value lowDecides = create<AndIOp>(compare(eq, a.high, b.high), isLowLess);
    return create<OrIOp>(compare(predicate, a.high, b.high), lowDecides);
  }
  case sgt:
  case ugt:
    return comparePairs(predicate == sgt ? slt : ult, b, a);
  default:
    return logicalNot(comparePairs(invertPredicate(predicate), a, b));
  }
}

/// Algorithm 4 of Moeller and Granlund's "Improved division by invariant
/// integers". The upper half of `a` is less than the divisor.
std::pair<Value, Value> PairBuilder::divideTwoByOne(Pair a, uint32_t divisor) {
  const unsigned shift = llvm::countl_zero(divisor);
  const uint32_t normal = divisor << shift;
  const Pair u = shiftLeft(a, word(shift));
  Value reciprocal = word(UINT64_MAX / normal);
  const Pair estimate =
      addPairs({mul(u.high, reciprocal), multiplyHigh(u.high, reciprocal)}, u);
  Value quotient = add(estimate.high, 1);
  Value remainder = sub(u.low, mul(quotient, normal));

  Value isOver = compare(ugt, remainder, estimate.low);
  quotient = sub(quotient, toWord(isOver));
  remainder = select(isOver, add(remainder, normal), remainder);
  Value isUnder = compare(uge, remainder, normal);
  quotient = add(quotient, toWord(isUnder));
  remainder = select(isUnder, sub(remainder, word(normal)), remainder);
  return {quotient, withConstant<ShRUIOp>(remainder, shift)};
}

QuotientAndRemainder PairBuilder::divide(Pair a, Pair b, uint64_t most) {
  const auto divisor = uint32_t(getConstant(b.low).value_or(0));
  if (divisor != 0 && getConstant(b.high) == 0) {
    if (llvm::isPowerOf2_32(divisor))
      return {shiftRight(a, word(llvm::Log2_32(divisor)), /*isSigned=*/false),
              bitwise<AndIOp>(a, pair(divisor - 1))};
    if (most <= UINT32_MAX)
      return {{create<DivUIOp>(a.low, b.low), word(0)},
              {create<RemUIOp>(a.low, b.low), word(0)}};
    Value high = word(0);
    if (most >> kBits >= divisor) {
      high = create<DivUIOp>(a.high, b.low);
      a.high = sub(a.high, mul(high, b.low));
    }
    auto [low, remainder] = divideTwoByOne(a, divisor);
    return {{low, high}, {remainder, word(0)}};
  }

  // Long division, a bit at a time. The quotient comes in as `a` goes out.
  Pair remainder = pair(0);
  for (unsigned bit = 0; bit < 2 * kBits; ++bit) {
    Value overflows = compare(slt, remainder.high, uint64_t{0});
    remainder = shiftLeft(remainder, word(1));
    remainder.low =
        create<OrIOp>(remainder.low, withConstant<ShRUIOp>(a.high, kBits - 1));
    a = shiftLeft(a, word(1));
    Value goesIn = create<OrIOp>(overflows, comparePairs(uge, remainder, b));
    a.low = create<OrIOp>(a.low, toWord(goesIn));
    remainder = selectPair(goesIn, subtractPairs(remainder, b), remainder);
  }
  return {a, remainder};
}
