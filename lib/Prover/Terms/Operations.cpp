//===- Operations.cpp - Bits, divisions, comparisons and floats -----------===//
//
// The rules undo what lowering does to an operation, so that it has one term on
// every level: 64-bit work on extended words goes back to 32 bits, and a mask
// becomes a choice.
//
//===----------------------------------------------------------------------===//

#include "Prover/Terms/Term.h"

#include <numeric>

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::prover;
using enum Opcode;

/// No sum or difference of two such numbers wraps.
constexpr Interval kModest = {-(Word{1} << 61), Word{1} << 61};
constexpr Word kNaN = 0x7fc00000, kLowHalf = 0xffffffff;

/// Puts the operands of a commutative operation in order, a constant last.
static void sortOperands(Term &a, Term &b) {
  if (std::pair(a->isConstant(), a->id) > std::pair(b->isConstant(), b->id))
    std::swap(a, b);
}

static bool areNarrow(Term a, Term b) {
  return a->width == 64 && a->fits32() && b->fits32();
}

Term Terms::apply(Opcode opcode, Term a, Term b) {
  bool compares = (opcode >= Eq && opcode <= GeU) || opcode >= FEqO;
  if (a->isConstant() && b->isConstant())
    return constant(compares               ? 1
                    : opcode == IntToFloat ? 32
                                           : a->width,
                    evaluate(opcode, a->width, a->value, b->value));
  if (compares && a->numCases && b->numCases)
    return mapCases(a, [&](Term x) {
      return mapCases(b, [&](Term y) { return apply(opcode, x, y); });
    });

  switch (opcode) {
  case Add:
    return add(a, b);
  case Sub:
    return subtract(a, b);
  case Mul:
    return multiply(a, b);
  case DivS:
  case RemS:
  case DivU:
  case RemU:
    return divide(opcode, a, b);
  case And:
  case Or:
  case Xor:
    return bitwise(opcode, a, b);
  case Shl:
  case ShrS:
  case ShrU:
    return shift(opcode, a, b);
  case MinS:
    return choose(less(a, b), a, b);
  case MaxS:
    return choose(less(a, b), b, a);
  case Eq:
    return equal(a, b);
  case Ne:
    return negate(equal(a, b));
  case LtS:
    return less(a, b);
  case LeS:
    return negate(less(b, a));
  case GtS:
    return less(b, a);
  case GeS:
    return negate(less(a, b));
  case LtU:
    return lessUnsigned(a, b);
  case LeU:
    return negate(lessUnsigned(b, a));
  case GtU:
    return lessUnsigned(b, a);
  case GeU:
    return negate(lessUnsigned(a, b));
  case Bitcast:
    return a;
  case IntToFloat:
    return operation(opcode, 32, areNarrow(a, a) ? truncate(a) : a);
  case FloatToInt:
    return operation(opcode, 32, uncanonical.lookup_or(a, a));
  case FNeg:
    return apply(Xor, a, INT32_MIN);
  case FAdd:
  case FSub:
  case FMul:
  case FDiv:
    return floatArithmetic(opcode, a, b);
  default:
    assert(compares && "a change of width has a function of its own");
    return floatComparison(opcode, a, b);
  }
}

//===----------------------------------------------------------------------===//
// Bits and divisions
//===----------------------------------------------------------------------===//

/// Whether every bit of `a` from the position `bits` up is zero.
static bool isBelow(Term a, unsigned bits) {
  return a->range.low >= 0 &&
         unsigned(llvm::bit_width(uint64_t(a->range.high))) <= bits;
}

Term Terms::bitwise(Opcode opcode, Term a, Term b) {
  sortOperands(a, b);
  if (areNarrow(a, b) ||
      (opcode == And && areNarrow(b, b) && b->range.low >= 0)) {
    a = truncate(a);
    return extend(apply(opcode, a, truncate(b)));
  }
  if (a == b)
    return opcode == Xor ? constant(a->width, 0) : a;
  if (b->equals(-1))
    return opcode == Xor ? subtract(b, a) : opcode == And ? a : b;
  if (opcode == And && b->isConstant() &&
      (isBelow(a, llvm::countr_one(uint64_t(b->value))) ||
       llvm::bit_width(~uint64_t(b->value)) <= a->trailingZeros))
    return a;

  for (int turn = 0; turn < 2; ++turn, std::swap(a, b)) {
    if (b->equals(0) || isBelow(b, a->trailingZeros))
      return opcode == And ? constant(a->width, 0) : add(a, b);
    bool isMasked = b->kind == Kind::Choice && opcode != And &&
                    (b->operands[1]->equals(0) || b->operands[2]->equals(0));
    if (b->hasTwoValues())
      return mapCases(b, [&](Term known) { return apply(opcode, a, known); });
    if (isMasked) {
      Term first = apply(opcode, a, b->operands[1]);
      return choose(b->operands[0], first, apply(opcode, a, b->operands[2]));
    }
    if (b->is(opcode) && llvm::is_contained(b->operands, a))
      return opcode == Xor ? b->operands[b->operands[0] == a] : b;
  }
  if (b->isConstant() && a->is(opcode) && a->operands[1]->isConstant())
    return apply(opcode, a->operands[0], apply(opcode, a->operands[1], b));
  return operation(opcode, a->width, {a, b});
}

Term Terms::shift(Opcode opcode, Term a, Term b) {
  unsigned width = a->width;
  if (!b->isConstant())
    return operation(opcode, width, {a, b});
  unsigned bits = b->value & (width - 1);
  if (opcode == Shl || bits == 0)
    return scale(a, Word(uint64_t{1} << bits));
  auto shiftConstant = [&](Term known) { return apply(opcode, known, b); };
  if (a->numCases == 2)
    return mapCases(a, shiftConstant);
  // Only copies of the sign are left.
  if (a->range.low >> bits >= -1 && a->range.high >> bits <= 0)
    return mapCases(scale(toWord(apply(LtS, a, Word{0}), width), -1),
                    shiftConstant);
  if (a->range.low >= 0)
    opcode = ShrS;
  if (opcode == ShrS && areNarrow(a, a))
    return extend(apply(ShrS, truncate(a), bits));

  // (high * 2^bits + low) >> bits, where nothing carries out of `low`.
  Linear sum = getLinear(a), high = {width, sum.offset >> bits};
  for (auto [part, coefficient] : sum.parts)
    if (llvm::countr_zero(uint64_t(coefficient)) >= int(bits))
      high.parts.push_back({part, coefficient >> bits});
  if (opcode == ShrU && !high.parts.empty()) {
    Term shifted = makeSum(std::move(high));
    if (isBelow(subtract(a, apply(Shl, shifted, bits)), bits))
      return apply(And, shifted,
                   llvm::maskTrailingOnes<uint64_t>(width - bits));
  }
  return operation(opcode, width, {a, constant(width, bits)});
}

Term Terms::divide(Opcode opcode, Term a, Term b) {
  bool isQuotient = opcode == DivS || opcode == DivU;
  if (a->range.low >= 0 && b->range.low >= 0)
    opcode = isQuotient ? DivS : RemS;
  bool isSigned = opcode == DivS || opcode == RemS;
  if (b->equals(0))
    return isQuotient ? constant(a->width, -1) : a;
  if (b->equals(1) || (b->equals(-1) && isSigned))
    return scale(a, isQuotient ? b->value : 0);
  if (a->numCases == 2 && b->isConstant())
    return mapCases(a, [&](Term known) { return apply(opcode, known, b); });
  if (b->isConstant() && b->value > 0 && llvm::isPowerOf2_64(b->value) &&
      (a->range.low >= 0 || !isSigned))
    return isQuotient ? apply(ShrU, a, llvm::Log2_64(b->value))
                      : apply(And, a, b->value - 1);
  return operation(opcode, a->width, {a, b});
}

Term Terms::multiplyHigh(Opcode extension, Term a, Term b) {
  sortOperands(a, b);
  return intern({Kind::HighProduct, extension, 64, 0, {a, b}});
}

Term Terms::concatenate(Term high, Term low) {
  Term upper = apply(Shl, extend(high), 32);
  return add(upper, apply(And, extend(low), kLowHalf));
}

Term Terms::getHighHalf(Term a) { return truncate(apply(ShrU, a, 32)); }

//===----------------------------------------------------------------------===//
// Comparisons of integers
//===----------------------------------------------------------------------===//

Term Terms::equal(Term a, Term b) {
  if (a->range.high < b->range.low || b->range.high < a->range.low)
    return no;
  if (areNarrow(a, b)) {
    a = truncate(a);
    return apply(Eq, a, truncate(b));
  }
  Term difference = subtract(a, b);
  if (difference->numCases)
    return apply(Eq, difference, Word{0});
  if (difference->kind == Kind::Sum && difference->coefficients[0] < 0)
    difference = scale(difference, -1);
  Word offset = getLinear(difference).offset;
  Term right = constant(a->width, evaluate(Sub, 64, 0, offset));
  Term left = add(difference, right);
  if (right->trailingZeros < left->trailingZeros ||
      !right->range.isWithin(left->range))
    return no;
  if (left->range.low == left->range.high - 1 &&
      right->value != left->range.low)
    return negate(apply(Eq, left, left->range.low));
  if (left->is(Xor) && right->equals(0))
    return equal(left->operands[0], left->operands[1]);
  if (areNarrow(left, right))
    return equal(left, right);
  return operation(Eq, 1, {left, right});
}

Term Terms::less(Term a, Term b) {
  if (a->range.high < b->range.low)
    return yes;
  if (a == b || a->range.low >= b->range.high)
    return no;
  if (a->width == 32) {
    a = extend(a);
    b = extend(b);
  }
  if (a->range.isWithin(kModest) && b->range.isWithin(kModest))
    if (Term test = isNegative(subtract(a, b)))
      return test;
  return operation(LtS, 1, {a, b});
}

/// Gives `4 * i + 12 < 4 * n` and `n - 3 > i` one form, in which the constant
/// stands alone, the coefficients are coprime and the first is positive. Null
/// if that might wrap.
Term Terms::isNegative(Term difference) {
  if (difference->numCases)
    return apply(LtS, difference, Word{0});
  Linear sum = getLinear(difference);
  Word divisor = 0, offset = std::exchange(sum.offset, 0);
  for (auto [part, coefficient] : sum.parts) {
    if (!Interval{coefficient, coefficient}.isWithin(kModest))
      return nullptr;
    divisor = std::gcd(divisor, coefficient);
  }
  bool isFlipped = sum.parts[0].second < 0;
  for (auto &part : sum.parts)
    part.second /= isFlipped ? -divisor : divisor;
  Term left = makeSum(sum);
  if (difference->mayWrap || left->mayWrap ||
      !Interval{offset, offset}.isWithin(kModest))
    return nullptr;

  Word bound = llvm::divideCeilSigned(-offset, divisor);
  if (isFlipped)
    bound = 1 - bound;
  Term test = nullptr;
  if (left->range.high < bound || left->range.low >= bound) {
    test = truth(left->range.high < bound);
  } else if (left->is(ExtS)) {
    test = operation(LtS, 1, {left->operands[0], constant(32, bound)});
  } else if (left->coefficients == ArrayRef<Word>{1, -1} &&
             left->operands[0]->is(ExtS) && left->operands[1]->is(ExtS) &&
             (bound == 0 || bound == 1)) {
    Term x = truncate(left->operands[0]), y = truncate(left->operands[1]);
    test = bound == 0 ? operation(LtS, 1, {x, y})
                      : negate(operation(LtS, 1, {y, x}));
  } else {
    test = operation(LtS, 1, {left, constant(64, bound)});
  }
  return isFlipped ? negate(test) : test;
}

Term Terms::lessUnsigned(Term a, Term b) {
  if (b->equals(1))
    return apply(Eq, a, Word{0});
  if (a->equals(0))
    return isNonZero(b);
  Term aIsLarge = apply(LtS, a, Word{0}), bIsLarge = apply(LtS, b, Word{0});
  Term isLess = less(a, b);
  Term ifLarge = both(bIsLarge, isLess);
  return decide(aIsLarge, ifLarge, either(bIsLarge, isLess));
}

//===----------------------------------------------------------------------===//
// Floats. No operation but a negation tells one NaN from another.
//===----------------------------------------------------------------------===//

Term Terms::canonicalizeNaN(Term a) {
  if (a->is(FAdd) || a->is(FSub) || a->is(FMul) || a->is(FDiv) ||
      a->is(IntToFloat) || uncanonical.contains(a))
    return a;
  Term result = choose(apply(FEqO, a, a), a, constant(32, kNaN));
  if (!result->isConstant() && result->id > a->id)
    uncanonical[result] = a;
  return result;
}

Term Terms::widen(Term a) {
  Term operand = uncanonical.lookup_or(a, a);
  return intern({Kind::Widen, {}, 64, 0, operand});
}

Term Terms::onDoubles(Opcode opcode, Term a, Term b) {
  return intern(
      {Kind::Double, opcode, uint8_t(opcode == Trunc ? 32 : 64), 0, {a, b}});
}

Term Terms::floatArithmetic(Opcode opcode, Term a, Term b) {
  a = uncanonical.lookup_or(a, a);
  b = uncanonical.lookup_or(b, b);
  if (opcode == FAdd || opcode == FMul)
    sortOperands(a, b);
  if (b->equals(fromFloat(opcode == FAdd ? -0.0F : opcode == FSub ? 0.0F : 1)))
    return canonicalizeNaN(a);
  return operation(opcode, 32, {a, b});
}

Term Terms::floatComparison(Opcode opcode, Term a, Term b) {
  a = uncanonical.lookup_or(a, a);
  b = uncanonical.lookup_or(b, b);
  // Two floats are related in one of four ways, and `evaluate` knows in which
  // of them the comparison holds.
  auto holdsFor = [&](float x, float y) {
    return truth(evaluate(opcode, 32, fromFloat(x), fromFloat(y)));
  };
  Term unordered = holdsFor(0, std::nanf("")), result = unordered;
  Term first = a, second = b;
  sortOperands(first, second);
  auto unless = [&](Term outcome, Opcode test, Term x, Term y) {
    if (outcome != unordered)
      result = decide(operation(test, 1, {x, y}), outcome, result);
  };
  unless(holdsFor(0, 0), FEqO, first, second);
  unless(holdsFor(0, 1), FLtO, a, b);
  unless(holdsFor(1, 0), FLtO, b, a);
  return result;
}
