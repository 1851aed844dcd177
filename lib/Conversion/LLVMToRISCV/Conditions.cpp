//===- Conditions.cpp - Comparisons and branch-free choices ---------------===//
//
// RV64GC has no conditional move, so a choice is made with a mask that is all
// ones or all zeros:
//
//   c ? t : f       =>   f ^ ((t ^ f) & -c)
//   c ? x + y : x   =>   x + (y & -c)
//   c ? -x : x      =>   (x ^ -c) + c
//   min(a, b)       =>   b + (d & (d >> 63))   where d = a - b cannot overflow
//
//===----------------------------------------------------------------------===//

#include "Emitter.h"

using namespace mlir;
using namespace mlir::riscv;

static bool isEquality(Condition condition) {
  return condition == Condition::eq || condition == Condition::ne;
}

/// Whether the op that made `value` always gives 0 or 1.
static bool isTruth(Value value, unsigned depth = 0) {
  Operation *op = value.getDefiningOp();
  if (isa_and_present<AndOp>(op) && depth == 0)
    return isTruth(op->getOperand(0), 1) || isTruth(op->getOperand(1), 1);
  if (auto mask = dyn_cast_if_present<AndIOp>(op))
    return mask.getImm() == 1;
  return isa_and_nonnull<SltOp, SltIOp, SltUOp, SltIUOp, FEqOp, FLtOp, FLeOp>(
      op);
}

Comparison Emitter::compare(Condition condition, Value lhs, Value rhs) {
  if (isEquality(condition)) {
    if (constantOf(lhs))
      std::swap(lhs, rhs);
    std::optional<int64_t> known = constantOf(rhs);
    if (isTruth(lhs) && (known == 0 || known == 1))
      return (condition == Condition::eq) == (known == 1) ? isTrue(lhs)
                                                          : !isTrue(lhs);
  }
  // Zero costs no register: x < 1 is 0 >= x, and -1 < x is x >= 0.
  if (condition == Condition::lt || condition == Condition::ge) {
    if (constantOf(rhs) == 1)
      return {invert(condition), zero, lhs};
    if (constantOf(lhs) == -1)
      return {invert(condition), rhs, zero};
  }
  return {condition, lhs, rhs};
}

/// Whether the opposite of `test` is the one that has an instruction.
static bool prefersInverse(Comparison test) {
  if (test.condition == Condition::eq)
    return constantOf(test.rhs) == 0;
  return test.condition == Condition::ge || test.condition == Condition::geu;
}

Value Emitter::truthOf(Comparison test) {
  auto [condition, lhs, rhs, ofTruth] = test;
  std::optional<int64_t> left = constantOf(lhs), right = constantOf(rhs);
  bool immediate = right && fitsImmediate(*right);
  switch (condition) {
  case Condition::eq:
    return emit<SltIUOp>(bitXor(lhs, rhs), 1);
  case Condition::ne:
    if (ofTruth)
      return lhs;
    return emit<SltUOp>(zero, bitXor(lhs, rhs));
  case Condition::lt:
    if (immediate)
      return emit<SltIOp>(lhs, *right);
    return emit<SltOp>(lhs, rhs);
  case Condition::ltu:
    if (immediate)
      return emit<SltIUOp>(lhs, *right);
    return emit<SltUOp>(lhs, rhs);
  case Condition::ge:
    if (left && *left != llvm::maxIntN(target.wordBits))
      return truthOf({Condition::lt, rhs, constant(*left + 1)});
    if (right && *right != llvm::minIntN(target.wordBits))
      return truthOf({Condition::lt, constant(*right - 1), lhs});
    [[fallthrough]];
  case Condition::geu:
    return emit<XorIOp>(truthOf(!test), 1);
  }
  llvm_unreachable("every condition is handled");
}

Value Emitter::maskOf(Comparison test) {
  if (test.condition == Condition::lt && constantOf(test.rhs) == 0)
    return signMask(test.lhs);
  if (prefersInverse(test))
    return add(Width::Full, truthOf(!test), -1);
  return negate(Width::Full, truthOf(test));
}

/// `value` if the test holds, and otherwise zero.
Value Emitter::keepIf(Comparison test, Value value) {
  std::optional<int64_t> known = constantOf(value);
  if (known && llvm::isPowerOf2_64(*known))
    return shiftLeft(Width::Full, truthOf(test),
                     llvm::countr_zero<uint64_t>(*known));
  if (target.hasZbb && test.condition == Condition::ge &&
      constantOf(test.rhs) == 0)
    return emit<AndNOp>(value, signMask(test.lhs));
  return bitAnd(value, maskOf(test));
}

/// Selects `updated` or `old` when the first is the second combined with
/// something that zero would leave alone.
Value Emitter::selectUpdate(Width width, Comparison test, Value updated,
                            Value old) {
  Operation *op = updated.getDefiningOp();
  bool isWord = isa_and_nonnull<AddWOp, AddIWOp, SubWOp>(op);
  if (isWord
          ? width != Width::Word
          : !isa_and_nonnull<AddOp, AddIOp, SubOp, OrOp, OrIOp, XorOp, XorIOp>(
                op))
    return {};
  Width opWidth = isWord ? Width::Word : Width::Full;
  bool subtracts = isa<SubOp, SubWOp>(op);

  Value change;
  int64_t *immediate = cast<Instruction>(op).getImmediate();
  if (op->getOperand(0) == old)
    change = immediate ? constant(*immediate) : op->getOperand(1);
  else if (!immediate && !subtracts && op->getOperand(1) == old)
    change = op->getOperand(0);
  else
    return {};

  if (isa<OrOp, OrIOp>(op))
    return bitOr(old, keepIf(test, change));
  if (isa<XorOp, XorIOp>(op))
    return bitXor(old, keepIf(test, change));
  if (!subtracts && constantOf(change) == -1)
    return sub(opWidth, old, truthOf(test));
  return subtracts ? sub(opWidth, old, keepIf(test, change))
                   : add(opWidth, old, keepIf(test, change));
}

/// Whether the words `a` and `b` always add up to zero.
bool Emitter::areOpposite(Value a, Value b) const {
  auto isDifference = [&](Operation *op) {
    return target.is32Bit() ? isa_and_present<SubOp>(op)
                            : isa_and_present<SubWOp>(op);
  };
  Operation *difference = a.getDefiningOp(), *other = b.getDefiningOp();
  if (!isDifference(difference))
    return false;
  Value lhs = difference->getOperand(0), rhs = difference->getOperand(1);
  return (constantOf(lhs) == 0 && rhs == b) ||
         (isDifference(other) && other->getOperand(0) == rhs &&
          other->getOperand(1) == lhs);
}

/// `-value` if the test holds, and otherwise `value`.
Value Emitter::negateIf(Comparison test, Value value) {
  bool asksSign = test.condition == Condition::lt && test.lhs == value &&
                  constantOf(test.rhs) == 0;
  if (target.hasZbb && asksSign)
    return maximum(Width::Word, value, negate(Width::Word, value));
  Value mask = maskOf(test);
  return sub(intWidth(), bitXor(value, mask), mask);
}

Value Emitter::select(Width width, Comparison test, Value ifTrue,
                      Value ifFalse) {
  if (prefersInverse(test))
    return select(width, !test, ifFalse, ifTrue);
  if (target.hasZbb && test.condition == Condition::lt) {
    if (ifTrue == test.lhs && ifFalse == test.rhs)
      return minimum(width, ifTrue, ifFalse);
    if (ifTrue == test.rhs && ifFalse == test.lhs)
      return maximum(width, ifTrue, ifFalse);
  }
  if (constantOf(ifFalse) == 0)
    return keepIf(test, ifTrue);
  if (constantOf(ifTrue) == 0)
    return keepIf(!test, ifFalse);
  if (constantOf(ifTrue) && constantOf(ifFalse))
    return add(Width::Full, keepIf(test, sub(Width::Full, ifTrue, ifFalse)),
               ifFalse);
  if (width == intWidth() && areOpposite(ifTrue, ifFalse))
    return negateIf(test, ifFalse);
  if (width == intWidth() && areOpposite(ifFalse, ifTrue))
    return negateIf(!test, ifTrue);
  if (Value result = selectUpdate(width, test, ifTrue, ifFalse))
    return result;
  if (Value result = selectUpdate(width, !test, ifFalse, ifTrue))
    return result;
  return bitXor(ifFalse, keepIf(test, bitXor(ifTrue, ifFalse)));
}

/// `min(lhs - rhs, 0)` of two words. First swaps them if the last such value
/// had them the other way round, so that an exchange computes it only once.
Value Emitter::shortfallOf(Value &lhs, Value &rhs) {
  if (lastOrdered == std::pair(rhs, lhs))
    std::swap(lhs, rhs);
  lastOrdered = {lhs, rhs};
  Value difference = sub(Width::Full, lhs, rhs);
  return bitAnd(difference, signMask(difference));
}

Value Emitter::minimum(Width width, Value lhs, Value rhs) {
  if (target.hasZbb)
    return emit<MinOp>(lhs, rhs);
  if (constantOf(lhs))
    std::swap(lhs, rhs);
  if (width == Width::Full)
    return select(width, {Condition::lt, lhs, rhs}, lhs, rhs);
  Value shortfall = shortfallOf(lhs, rhs);
  return add(Width::Full, shortfall, rhs);
}

Value Emitter::maximum(Width width, Value lhs, Value rhs) {
  if (target.hasZbb)
    return emit<MaxOp>(lhs, rhs);
  if (constantOf(lhs))
    std::swap(lhs, rhs);
  if (width == Width::Full || constantOf(rhs) == 0)
    return select(width, {Condition::lt, rhs, lhs}, lhs, rhs);
  Value shortfall = shortfallOf(lhs, rhs);
  return sub(Width::Full, lhs, shortfall);
}
