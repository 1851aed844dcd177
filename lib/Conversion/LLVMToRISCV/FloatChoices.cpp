//===- FloatChoices.cpp - Choose between two floats -----------------------===//
//
//   x < 0 ? -x : x   =>   x, with its sign flipped by that of x + 0
//   c ? x : 0        =>   the bits of x & -c
//
// Any other choice branches: blending two floats takes them to the integer
// registers and back, which costs about as much as a misprediction.
//
//===----------------------------------------------------------------------===//

#include "Selector.h"

using namespace mlir;
using namespace mlir::riscv;
using Predicate = LLVM::FCmpPredicate;

static bool isZero(Value value) {
  return matchPattern(value, m_PosZeroFloat());
}

/// Whether `value` is `-x` or `0 - x`, which differ only if `x` is a zero.
static bool negates(Value value, Value x) {
  if (auto difference = value.getDefiningOp<LLVM::FSubOp>())
    return isZero(difference.getLhs()) && difference.getRhs() == x;
  auto negation = value.getDefiningOp<LLVM::FNegOp>();
  return negation && negation.getOperand() == x;
}

/// A hand-written absolute value, which may give -0 for either zero.
Value Selector::selectMagnitude(LLVM::SelectOp op) {
  auto test = op.getCondition().getDefiningOp<LLVM::FCmpOp>();
  if (!test || !isZero(test.getRhs()))
    return {};
  Predicate predicate = test.getPredicate();
  bool asksBelow = predicate == Predicate::olt || predicate == Predicate::ole;
  if (!asksBelow && predicate != Predicate::ogt && predicate != Predicate::oge)
    return {};
  Value x = test.getLhs(), above = op.getTrueValue(),
        below = op.getFalseValue();
  if (asksBelow)
    std::swap(above, below);
  if (above != x || !negates(below, x))
    return {};

  Emitter &e = emitter;
  Value value = use(x);
  bool negatesZeros =
      predicate == Predicate::ole || predicate == Predicate::ogt;
  // No comparison tells the zeros apart, and 0 - 0 is never negative.
  if (llvm::all_of(op->getUsers(), llvm::IsaPred<LLVM::FCmpOp>) ||
      (negatesZeros && below.getDefiningOp<LLVM::FSubOp>()))
    return e.emit<FSgnJXOp>(value, value);
  // Adding 0 clears the sign of a zero, and of nothing else.
  if (negatesZeros)
    value = use(below);
  return e.emit<FSgnJXOp>(value, e.emit<FAddOp>(value, e.floatConstant(0)));
}

Value Selector::selectFloatChoice(LLVM::SelectOp op) {
  if (Value magnitude = selectMagnitude(op))
    return magnitude;
  Emitter &e = emitter;
  Comparison test = testOf(op.getCondition());
  Value ifTrue = op.getTrueValue(), ifFalse = op.getFalseValue();
  if (isZero(ifTrue)) {
    std::swap(ifTrue, ifFalse);
    test = !test;
  }
  if (isZero(ifFalse))
    return e.emit<FMvWXOp>(e.select(
        Width::Word, test, e.emit<FMvXWOp>(use(ifTrue)), e.constant(0)));

  Block *join = appendBlock(), *falseArm = appendBlock(),
        *trueArm = appendBlock();
  branch(test, trueArm, falseArm);
  for (auto [arm, value] : {std::pair(trueArm, ifTrue), {falseArm, ifFalse}}) {
    e.setInsertionPointToEnd(arm);
    e.emit<JumpOp>(use(value), join);
  }
  e.setInsertionPointToEnd(join);
  return join->addArgument(registerTypeFor(op.getType()), op.getLoc());
}
