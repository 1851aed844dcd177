//===- Division.cpp - Divide by constants ---------------------------------===//
//
// A word sits in a 64-bit register, so a reciprocal M just above 2^64 / d has
// room to be exact. The 128-bit product x * M is then x / d in fixed point:
//
//   x / d   =   mulh(x, M) + (x < 0)                the integer part
//   x % d   =   mulhu(x * M, d) - (x < 0 ? d-1 : 0)   the fraction, times d
//
// Both hold while |x| * (M * d - 2^64) < 2^64, which keeps the error in x / d
// below 1 / d. The second is Lemire's direct remainder. A dividend that fills
// its register takes Granlund and Montgomery's multiplier and shift.
//
//===----------------------------------------------------------------------===//

#include "Emitter.h"

#include "llvm/Support/DivisionByConstantInfo.h"

using namespace mlir;
using namespace mlir::riscv;

/// 2^64 / `divisor`, rounded up. The divisor is not a power of two.
static int64_t exactReciprocal(uint64_t divisor) {
  return static_cast<int64_t>(UINT64_MAX / divisor + 1);
}

/// The reciprocal that is quickest to load, of those that are close enough for
/// every signed word.
static int64_t cheapReciprocal(uint64_t divisor) {
  int64_t best = exactReciprocal(divisor);
  for (int zeros = 1; zeros <= kWordBits + 1; ++zeros) {
    uint64_t rounded = llvm::alignTo(exactReciprocal(divisor), 1ULL << zeros);
    // The product wraps, which subtracts the 2^64.
    if (!llvm::isUInt<kWordBits + 1>(rounded * divisor))
      break;
    if (constantCost(static_cast<int64_t>(rounded)) <= constantCost(best))
      best = static_cast<int64_t>(rounded);
  }
  return best;
}

/// The divisor without its sign, if it is a constant other than zero.
std::optional<uint64_t> Emitter::magnitudeOf(const Division &division) const {
  int64_t divisor = constantOf(division.divisor).value_or(0);
  if (divisor == 0)
    return std::nullopt;
  if (division.isSigned)
    return llvm::AbsoluteValue(divisor);
  return divisor & llvm::maskTrailingOnes<uint64_t>(bitsOf(division.width));
}

/// Adds 2^shift - 1 to a negative dividend, so that a shift rounds toward zero.
Value Emitter::roundTowardZero(const Division &division, int shift) {
  Value x = division.dividend;
  // The upper half of a word's register is all sign bits already.
  Value signs = division.width == Width::Word || shift == 1 ? x : signMask(x);
  return add(Width::Full, x,
             shiftRight(Width::Full, signs, bitsOf(Width::Full) - shift));
}

Value Emitter::signedQuotient(const Division &division, uint64_t divisor) {
  Value x = division.dividend;
  if (divisor == 1)
    return x;
  if (llvm::isPowerOf2_64(divisor)) {
    int shift = llvm::countr_zero(divisor);
    return shiftRightSigned(
        Width::Full,
        division.nonNegative ? x : roundTowardZero(division, shift), shift);
  }

  Value floor;
  if (division.width == Width::Word) {
    floor = emit<MulHOp>(x, constant(cheapReciprocal(divisor)));
  } else {
    auto magic = llvm::SignedDivisionByConstantInfo::get(
        APInt(target.wordBits, divisor));
    floor = emit<MulHOp>(x, constant(magic.Magic.getSExtValue()));
    if (magic.Magic.isNegative())
      floor = add(Width::Full, floor, x);
    floor = shiftRightSigned(Width::Full, floor,
                             static_cast<int>(magic.ShiftAmount));
  }
  return division.nonNegative ? floor : sub(Width::Full, floor, signMask(x));
}

Value Emitter::unsignedQuotient(const Division &division, uint64_t divisor) {
  Value x = division.dividend;
  if (llvm::isPowerOf2_64(divisor))
    return shiftRight(division.width, x, llvm::countr_zero(divisor));
  if (division.width == Width::Word)
    return emit<MulHUOp>(zeroExtend(x), constant(exactReciprocal(divisor)));

  auto magic = llvm::UnsignedDivisionByConstantInfo::get(
      APInt(target.wordBits, divisor));
  Value high = emit<MulHUOp>(
      shiftRight(Width::Full, x, static_cast<int>(magic.PreShift)),
      constant(magic.Magic.getSExtValue()));
  if (magic.IsAdd)
    high = add(Width::Full, high,
               shiftRight(Width::Full, sub(Width::Full, x, high), 1));
  return shiftRight(Width::Full, high, static_cast<int>(magic.PostShift));
}

Value Emitter::quotient(const Division &division) {
  auto [width, x, divisor, isSigned, nonNegative] = division;
  std::optional<uint64_t> magnitude = magnitudeOf(division);
  if (!magnitude)
    return isSigned ? emitFor<DivWOp, DivOp>(width, x, divisor)
                    : emitFor<DivUWOp, DivUOp>(width, x, divisor);
  if (!isSigned)
    return unsignedQuotient(division, *magnitude);
  Value result = signedQuotient(division, *magnitude);
  return constantOf(divisor) < 0 ? negate(width, result) : result;
}

Value Emitter::remainder(const Division &division, bool throughQuotient) {
  auto [width, x, divisor, isSigned, nonNegative] = division;
  std::optional<uint64_t> magnitude = magnitudeOf(division);
  if (!magnitude && !throughQuotient)
    return isSigned ? emitFor<RemWOp, RemOp>(width, x, divisor)
                    : emitFor<RemUWOp, RemUOp>(width, x, divisor);

  if (magnitude && llvm::isPowerOf2_64(*magnitude)) {
    auto low = static_cast<int64_t>(*magnitude - 1);
    if (!isSigned || nonNegative || low == 0)
      return bitAnd(x, constant(low));
    // The low bit, negated with the sign, is ready a cycle sooner.
    if (low == 1) {
      Value sign = signMask(x);
      return sub(Width::Full, bitXor(bitAnd(x, constant(1)), sign), sign);
    }
    Value rounded = roundTowardZero(division, llvm::countr_one(*magnitude - 1));
    return sub(Width::Full, x, bitAnd(rounded, constant(~low)));
  }

  if (magnitude && isSigned && width == Width::Word && !throughQuotient) {
    auto d = static_cast<int64_t>(*magnitude);
    Value fraction = emit<MulOp>(x, constant(cheapReciprocal(d)));
    Value result = emit<MulHUOp>(fraction, constant(d));
    if (nonNegative)
      return result;
    return sub(Width::Full, result, bitAnd(signMask(x), constant(d - 1)));
  }
  return sub(width, x, multiply(width, quotient(division), divisor));
}

std::optional<Comparison> Emitter::remainderIs(const Division &division,
                                               int64_t expected) {
  std::optional<uint64_t> magnitude = magnitudeOf(division);
  if (!magnitude || !division.isSigned || division.width != intWidth())
    return std::nullopt;
  Value x = division.dividend;
  auto d = static_cast<int64_t>(*magnitude);

  if (llvm::isPowerOf2_64(d)) {
    if (expected < 0)
      return std::nullopt;
    // Only a positive number has a positive remainder.
    int64_t sign = expected > 0 && !division.nonNegative ? INT32_MIN : 0;
    return compare(Condition::eq, bitAnd(x, constant(sign | (d - 1))),
                   constant(expected));
  }

  if (expected != 0 || target.is32Bit())
    return std::nullopt;
  // A multiple of d leaves a fraction that is less than 1 / d.
  if (division.nonNegative) {
    Value reciprocal = constant(cheapReciprocal(d));
    return compare(Condition::ltu, emit<MulOp>(x, reciprocal), reciprocal);
  }
  // With the exact reciprocal, a multiple's fraction is within 2^31 of zero on
  // either side, and any other is at least 2^33 - 2^31 away.
  Value fraction = emit<MulOp>(x, constant(exactReciprocal(d)));
  return compare(Condition::ltu,
                 sub(Width::Full, fraction, constant(INT32_MIN)),
                 constant(int64_t{1} << kWordBits));
}
