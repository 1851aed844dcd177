//===- LaneBuilder.cpp - Scalar operations, as ops on lanes ---------------===//

#include "Transforms/Loop/Vector/LaneBuilder.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/DivisionByConstantInfo.h"

using namespace mlir;
using namespace mlir::sysy;
using lanes::isVector;
using lanes::Operator;
using enum Opcode;

Value LaneBuilder::toVector(Value value) {
  if (isVector(value))
    return value;
  if (value.getType().isInteger(1))
    return apply(
        "ne",
        {create<arith::ExtUIOp>(getBuilder().getI32Type(), value), word(0)});
  return lanes::SplatOp::create(getBuilder(), getLoc(),
                                lanes::getVectorType(value.getType(), 1), value,
                                length);
}

/// Whether `value` on the right of the operator leaves the left as it is.
static bool isIdentity(StringRef name, Value value) {
  const std::optional<Word> number =
      isVector(value) ? std::nullopt : getConstant(value);
  return number &&
         number == llvm::StringSwitch<std::optional<Word>>(name)
                       .Cases({"add", "sub", "shl", "sar", "shr", "either"}, 0)
                       .Cases({"mul", "both"}, 1)
                       .Case("min", INT32_MAX)
                       .Cases({"max", "fadd"}, INT32_MIN)
                       .Default(std::nullopt);
}

Value LaneBuilder::apply(StringRef name, SmallVector<Value, 3> inputs) {
  const Operator &known = *Operator::lookUp(name);
  if (inputs.size() == 2 && isIdentity(name, inputs[1]))
    return inputs[0];
  if (inputs.size() == 2 &&
      (known.reversed == known.mnemonic ||
       known.input == Operator::Elements::Truths) &&
      isIdentity(name, inputs[0]))
    return inputs[1];
  // A shift is quicker than a product.
  if (std::optional<Word> factor = name == "mul" && !isVector(inputs[1])
                                       ? getConstant(inputs[1])
                                       : std::nullopt;
      factor && llvm::isPowerOf2_64(*factor))
    return apply("shl", {inputs[0], word(llvm::Log2_64(*factor))});

  for (auto [index, input] : llvm::enumerate(inputs))
    if (known.input == Operator::Elements::Truths || index == 2 ||
        (index == 0 && (known.reversed.empty() || !isVector(inputs[1]))))
      input = toVector(input);
  Builder &types = getBuilder();
  Type element = known.result == Operator::Elements::Floats
                     ? Type(types.getF32Type())
                     : types.getIntegerType(
                           known.result == Operator::Elements::Ints ? 32 : 1);
  return lanes::ApplyOp::create(getBuilder(), getLoc(),
                                lanes::getVectorType(element, 1), name, inputs,
                                length);
}

Value LaneBuilder::choose(Value condition, Value ifTrue, Value ifFalse) {
  if (ifTrue == ifFalse)
    return ifTrue;
  if (getElementTypeOrSelf(ifTrue).isInteger(1)) {
    if (condition == ifFalse || condition == ifTrue)
      return condition == ifFalse ? apply("both", {condition, ifTrue})
                                  : apply("either", {condition, ifFalse});
    Value chosen = apply("both", {condition, ifTrue});
    return apply("either",
                 {chosen, apply("both", {apply("not", {condition}), ifFalse})});
  }
  // Only the first choice may be a scalar, and a mask is quick to invert.
  if (isVector(ifTrue) && !isVector(ifFalse))
    return choose(apply("not", {condition}), ifFalse, ifTrue);
  condition = toVector(condition);
  return lanes::SelectOp::create(
      getBuilder(), getLoc(),
      lanes::getVectorType(getElementTypeOrSelf(ifFalse), 1), condition, ifTrue,
      toVector(ifFalse), length);
}

Value LaneBuilder::compareLanes(Opcode opcode, Value a, Value b) {
  auto opposite = [&](Opcode other, Value x, Value y) {
    return apply("not", {compareLanes(other, x, y)});
  };
  // clang-format off
  switch (opcode) {
  case GtS:  return compareLanes(LtS, b, a);
  case GeS:  return compareLanes(LeS, b, a);
  case GtU:  return compareLanes(LtU, b, a);
  case GeU:  return compareLanes(LeU, b, a);
  case FGtO: return compareLanes(FLtO, b, a);
  case FGeO: return compareLanes(FLeO, b, a);
  case FLtU: return opposite(FLeO, b, a);
  case FLeU: return opposite(FLtO, b, a);
  case FGtU: return opposite(FLeO, a, b);
  case FGeU: return opposite(FLtO, a, b);
  default:   break;
  }
  // clang-format on
  if ((opcode == LeS || opcode == LeU) && !isVector(a))
    return opposite(opcode == LeS ? LtS : LtU, b, a);
  return apply(Operator::find(opcode, opcode >= FEqO
                                          ? Operator::Elements::Floats
                                          : Operator::Elements::Ints)
                   ->name,
               {a, b});
}

/// Granlund and Montgomery's multiplier. The divisor is more than 1.
Value LaneBuilder::divideByConstant(Value x, int32_t divisor,
                                    bool isNonNegative) {
  if (llvm::isPowerOf2_32(divisor)) {
    const int shift = llvm::countr_zero(uint32_t(divisor));
    if (!isNonNegative) {
      Value signs = shift == 1 ? x : apply("sar", {x, word(31)});
      x = apply("add", {x, apply("shr", {signs, word(32 - shift)})});
    }
    return apply("sar", {x, word(shift)});
  }
  const auto magic =
      llvm::SignedDivisionByConstantInfo::get(APInt(32, divisor));
  Value floor = apply("mulh", {x, word(magic.Magic.getSExtValue())});
  if (magic.Magic.isNegative())
    floor = apply("add", {floor, x});
  floor = apply("sar", {floor, word(magic.ShiftAmount)});
  return isNonNegative ? floor
                       : apply("sub", {floor, apply("sar", {x, word(31)})});
}

Value LaneBuilder::widen(Operation *op, ArrayRef<Value> operands,
                         bool isNonNegative) {
  if (isa<arith::SelectOp>(op))
    return choose(operands[0], operands[1], operands[2]);
  const Opcode opcode = getScalarOperation(op)->opcode;
  Value a = operands.front(), b = operands.back();
  const Type input = getElementTypeOrSelf(a);
  if (opcode == ExtS || opcode == ExtU || opcode == Trunc)
    return input.isInteger(1)
               ? choose(a, word(opcode == ExtS ? -1 : 1), word(0))
               : a;
  if (input.isInteger(1) && opcode == Xor && !isVector(b) &&
      getConstant(b) == 1)
    return apply("not", {a});
  if (op->getResult(0).getType().isInteger(1) && !input.isInteger(1))
    return compareLanes(opcode, a, b);

  if (const Word divisor = isVector(b) ? 0 : getConstant(b).value_or(0);
      (opcode == DivS || opcode == RemS) && divisor > 1) {
    if (opcode == RemS && isNonNegative && llvm::isPowerOf2_64(divisor))
      return apply("and", {a, word(divisor - 1)});
    Value quotient = divideByConstant(a, int32_t(divisor), isNonNegative);
    if (opcode == DivS)
      return quotient;
    return apply("madd", {quotient, word(-divisor), a});
  }
  // An int's product and sum are exact, so they may be one instruction.
  for (unsigned side = 0; opcode == Add && side < 2; ++side)
    if (auto product = operands[side].getDefiningOp<lanes::ApplyOp>();
        product && product.getName() == "mul" &&
        op->getOperand(side).hasOneUse() &&
        product->getBlock() == getBuilder().getBlock() &&
        isVector(operands[1 - side]))
      return apply("madd", {product.getInputs()[0], product.getInputs()[1],
                            operands[1 - side]});
  using enum Operator::Elements;
  return apply(Operator::find(opcode, input.isF32()        ? Floats
                                      : input.isInteger(1) ? Truths
                                                           : Ints)
                   ->name,
               SmallVector<Value, 3>(operands));
}
