//===- Constants.cpp - Evaluate constant expressions ----------------------===//

#include "Constants.h"

#include "SysY/Dialect/SysY/Semantics.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;

static bool isFloat(Constant value) {
  return std::holds_alternative<float>(value);
}

int32_t ast::getBits(Constant value) {
  return std::visit([](auto x) { return std::bit_cast<int32_t>(x); }, value);
}

static Constant run(Opcode opcode, bool givesFloat, Constant a,
                    Constant b = 0) {
  Word result = evaluate(opcode, 32, getBits(a), getBits(b));
  return givesFloat ? Constant(toFloat(result)) : Constant(int32_t(result));
}

bool ast::isTrue(Constant value) {
  return std::visit([](auto x) { return x != 0; }, value);
}

Constant ast::convert(Constant value, Scalar to) {
  bool toFloat = to == Scalar::Float;
  if (isFloat(value) == toFloat)
    return value;
  return run(toFloat ? Opcode::IntToFloat : Opcode::FloatToInt, toFloat, value);
}

Constant ast::apply(Operator op, Constant operand) {
  if (op == Operator::Plus)
    return operand;
  if (op == Operator::Not)
    return int32_t(!isTrue(operand));
  return isFloat(operand) ? run(Opcode::FNeg, true, operand)
                          : run(Opcode::Sub, false, 0, operand);
}

static Opcode getOpcode(Operator op, bool onFloats) {
  using enum Opcode;
  // clang-format off
  switch (op) {
  case Operator::Mul:          return onFloats ? FMul : Mul;
  case Operator::Div:          return onFloats ? FDiv : DivS;
  case Operator::Rem:          return RemS;
  case Operator::Add:          return onFloats ? FAdd : Add;
  case Operator::Sub:          return onFloats ? FSub : Sub;
  case Operator::Less:         return onFloats ? FLtO : LtS;
  case Operator::Greater:      return onFloats ? FGtO : GtS;
  case Operator::LessEqual:    return onFloats ? FLeO : LeS;
  case Operator::GreaterEqual: return onFloats ? FGeO : GeS;
  case Operator::Equal:        return onFloats ? FEqO : Eq;
  case Operator::NotEqual:     return onFloats ? FNeU : Ne;
  default:                     llvm_unreachable("the operator has no opcode");
  }
  // clang-format on
}

Constant ast::apply(Operator op, Constant lhs, Constant rhs) {
  return run(getOpcode(op, isFloat(lhs)), isFloat(lhs) && !isComparison(op),
             lhs, rhs);
}

std::optional<Constant> ast::getConvertedValue(const Expr &expr) {
  if (expr.value && expr.convertedTo)
    return convert(*expr.value, *expr.convertedTo);
  return expr.value;
}
