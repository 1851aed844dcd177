//===- Semantics.cpp - What each scalar operation computes ----------------===//

#include "SysY/Dialect/SysY/Semantics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::sysy;

bool sysy::isScalar(Type type) {
  return type.isSignlessInteger(32) || type.isSignlessInteger(1) ||
         type.isSignlessInteger(64) || type.isF32();
}

static std::optional<Opcode> getOpcode(Operation *op) {
  using enum Opcode;
  // Both lists are in the order of `arith`'s predicates.
  static constexpr Opcode kIntComparisons[] = {Eq,  Ne,  LtS, LeS, GtS,
                                               GeS, LtU, LeU, GtU, GeU};
  static constexpr std::optional<Opcode> kFloatComparisons[] = {
      {},   FEqO, FGtO, FGeO, FLtO, FLeO, FNeO, {},
      FEqU, FGtU, FGeU, FLtU, FLeU, FNeU, {},   {}};
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    return kIntComparisons[size_t(compare.getPredicate())];
  if (auto compare = dyn_cast<arith::CmpFOp>(op))
    return kFloatComparisons[size_t(compare.getPredicate())];

  // clang-format off
  static const DenseMap<TypeID, Opcode> opcodes = {
      {TypeID::get<arith::AddIOp>(), Add},     {TypeID::get<arith::SubIOp>(), Sub},
      {TypeID::get<arith::MulIOp>(), Mul},     {TypeID::get<arith::DivSIOp>(), DivS},
      {TypeID::get<arith::RemSIOp>(), RemS},   {TypeID::get<arith::DivUIOp>(), DivU},
      {TypeID::get<arith::RemUIOp>(), RemU},   {TypeID::get<arith::AndIOp>(), And},
      {TypeID::get<arith::OrIOp>(), Or},       {TypeID::get<arith::XOrIOp>(), Xor},
      {TypeID::get<arith::ShLIOp>(), Shl},     {TypeID::get<arith::ShRSIOp>(), ShrS},
      {TypeID::get<arith::ShRUIOp>(), ShrU},   {TypeID::get<arith::MinSIOp>(), MinS},
      {TypeID::get<arith::MaxSIOp>(), MaxS},   {TypeID::get<arith::ExtSIOp>(), ExtS},
      {TypeID::get<arith::ExtUIOp>(), ExtU},   {TypeID::get<arith::TruncIOp>(), Trunc},
      {TypeID::get<arith::AddFOp>(), FAdd},    {TypeID::get<arith::SubFOp>(), FSub},
      {TypeID::get<arith::MulFOp>(), FMul},    {TypeID::get<arith::DivFOp>(), FDiv},
      {TypeID::get<arith::NegFOp>(), FNeg},    {TypeID::get<arith::BitcastOp>(), Bitcast},
      {TypeID::get<arith::SIToFPOp>(), IntToFloat},
      {TypeID::get<arith::FPToSIOp>(), FloatToInt}};
  // clang-format on
  auto found = opcodes.find(op->getName().getTypeID());
  return found == opcodes.end() ? std::nullopt : std::optional(found->second);
}

std::optional<ScalarOperation> sysy::getScalarOperation(Operation *op) {
  std::optional<Opcode> opcode = getOpcode(op);
  if (!opcode)
    return std::nullopt;
  Type operand = op->getOperand(0).getType(),
       result = op->getResult(0).getType();
  if (!isScalar(operand) || !isScalar(result) ||
      (opcode == Opcode::FloatToInt && !result.isInteger(32)))
    return std::nullopt;
  return ScalarOperation{
      *opcode,
      (opcode == Opcode::Trunc ? result : operand).getIntOrFloatBitWidth()};
}

std::optional<Word> sysy::toWord(Attribute constant) {
  if (auto integer = dyn_cast_if_present<IntegerAttr>(constant);
      integer && isScalar(integer.getType()))
    return wrap(integer.getValue().getBitWidth(),
                integer.getValue().getZExtValue());
  if (auto real = dyn_cast_if_present<FloatAttr>(constant);
      real && real.getType().isF32())
    return real.getValue().bitcastToAPInt().getSExtValue();
  return std::nullopt;
}

TypedAttr sysy::toAttribute(Type type, Word word) {
  APInt bits(type.getIntOrFloatBitWidth(), word, /*isSigned=*/false,
             /*implicitTrunc=*/true);
  if (type.isF32())
    return FloatAttr::get(type, APFloat(APFloat::IEEEsingle(), bits));
  return IntegerAttr::get(type, bits);
}

static Attribute getConstantAttribute(Value value) {
  auto constant = value.getDefiningOp<arith::ConstantOp>();
  return constant ? constant.getValue() : Attribute();
}

std::optional<Word> sysy::getConstant(Value value) {
  return toWord(getConstantAttribute(value));
}

Value sysy::createConstant(OpBuilder &builder, Location loc, Type type,
                           Word word) {
  return arith::ConstantOp::create(builder, loc, type, toAttribute(type, word));
}

/// Folds `x op x`.
static OpFoldResult foldSameOperands(ScalarOperation operation, Value x,
                                     Type type) {
  using enum Opcode;
  Opcode opcode = operation.opcode;
  if (llvm::is_contained({And, Or, MinS, MaxS}, opcode))
    return x;
  if (opcode == Sub || opcode == Xor || (opcode >= Eq && opcode <= GeU))
    return toAttribute(type, evaluate(opcode, operation.width, 0, 0));
  return {};
}

/// Folds `x op constant`.
static OpFoldResult foldRightConstant(ScalarOperation operation, Value x,
                                      Word constant) {
  using enum Opcode;
  auto isOneOf = [&](std::initializer_list<Opcode> opcodes) {
    return llvm::is_contained(opcodes, operation.opcode);
  };
  Word ones = wrap(operation.width, -1);
  if ((constant == 0 && isOneOf({Add, Sub, Or, Xor, Shl, ShrS, ShrU, FSub})) ||
      (constant == 1 && isOneOf({Mul, DivS, DivU})) ||
      (constant == ones && isOneOf({And})) ||
      (constant == fromFloat(1) && isOneOf({FMul, FDiv})) ||
      (constant == fromFloat(-0.0F) && isOneOf({FAdd})))
    return x;
  if ((constant == 0 && isOneOf({Mul, And})) ||
      (constant == 1 && isOneOf({RemS, RemU})) ||
      (constant == -1 && isOneOf({RemS})))
    return toAttribute(x.getType(), 0);
  if (constant == ones && isOneOf({Or}))
    return toAttribute(x.getType(), ones);
  return {};
}

OpFoldResult sysy::foldScalar(Operation *op, ArrayRef<Attribute> constants) {
  if (auto select = dyn_cast<arith::SelectOp>(op)) {
    if (select.getTrueValue() == select.getFalseValue())
      return select.getTrueValue();
    if (std::optional<Word> condition = toWord(constants[0]))
      return *condition ? select.getTrueValue() : select.getFalseValue();
    return {};
  }
  std::optional<ScalarOperation> operation = getScalarOperation(op);
  if (!operation)
    return {};
  Opcode opcode = operation->opcode;
  Type type = op->getResult(0).getType();
  std::optional<Word> a = toWord(constants.front()),
                      b = toWord(constants.back());
  if (opcode >= Opcode::DivS && opcode <= Opcode::RemU && b == 0)
    return {};
  if (a && b)
    return toAttribute(type, evaluate(opcode, operation->width, *a, *b));
  if (constants.size() != 2)
    return {};
  if (b)
    return foldRightConstant(*operation, op->getOperand(0), *b);
  if (a && op->hasTrait<OpTrait::IsCommutative>())
    return foldRightConstant(*operation, op->getOperand(1), *a);
  if (op->getOperand(0) == op->getOperand(1))
    return foldSameOperands(*operation, op->getOperand(0), type);
  return {};
}

OpFoldResult sysy::foldScalar(Operation *op) {
  SmallVector<Attribute, 3> constants;
  for (Value operand : op->getOperands())
    constants.push_back(getConstantAttribute(operand));
  return foldScalar(op, constants);
}
