//===- Expressions.cpp - Emit expressions ---------------------------------===//
//
// Everything is evaluated from left to right. A truth value stays an i1 until
// it is used as a number.
//
//===----------------------------------------------------------------------===//

#include "../Sema/Constants.h"
#include "Frontend/Sema/RuntimeDeclarations.h"
#include "IRGen.h"

#include "SysY/Dialect/SysY/Semantics.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::sysy;
using ast::Operator;

template <typename IntOp, typename FloatOp>
static Value createArithmetic(OpBuilder &builder, Location loc, Value lhs,
                              Value rhs) {
  if (lhs.getType().isF32())
    return FloatOp::create(builder, loc, lhs, rhs);
  return IntOp::create(builder, loc, lhs, rhs);
}

/// The operands are both i32 or both f32.
static Value createBinary(OpBuilder &builder, Location loc, Operator op,
                          Value lhs, Value rhs) {
  using namespace arith;
  auto compare = [&](CmpIPredicate onInts, CmpFPredicate onFloats) -> Value {
    if (lhs.getType().isF32())
      return CmpFOp::create(builder, loc, onFloats, lhs, rhs);
    return CmpIOp::create(builder, loc, onInts, lhs, rhs);
  };
  switch (op) {
  case Operator::Mul:
    return createArithmetic<MulIOp, MulFOp>(builder, loc, lhs, rhs);
  case Operator::Div:
    return createArithmetic<DivSIOp, DivFOp>(builder, loc, lhs, rhs);
  case Operator::Rem:
    return RemSIOp::create(builder, loc, lhs, rhs);
  case Operator::Add:
    return createArithmetic<AddIOp, AddFOp>(builder, loc, lhs, rhs);
  case Operator::Sub:
    return createArithmetic<SubIOp, SubFOp>(builder, loc, lhs, rhs);
  case Operator::Less:
    return compare(CmpIPredicate::slt, CmpFPredicate::OLT);
  case Operator::Greater:
    return compare(CmpIPredicate::sgt, CmpFPredicate::OGT);
  case Operator::LessEqual:
    return compare(CmpIPredicate::sle, CmpFPredicate::OLE);
  case Operator::GreaterEqual:
    return compare(CmpIPredicate::sge, CmpFPredicate::OGE);
  case Operator::Equal:
    return compare(CmpIPredicate::eq, CmpFPredicate::OEQ);
  case Operator::NotEqual:
    return compare(CmpIPredicate::ne, CmpFPredicate::UNE);
  default:
    llvm_unreachable("the operator is not one op");
  }
}

Value IRGen::emitConstant(Location loc, ast::Constant value) {
  Type type = getType(std::holds_alternative<float>(value) ? ast::Scalar::Float
                                                           : ast::Scalar::Int);
  return createConstant(builder, loc, type, ast::getBits(value));
}

Value IRGen::convert(Location loc, Value value, ast::Scalar to) {
  if (value.getType().isInteger(1))
    value = arith::ExtUIOp::create(builder, loc, builder.getI32Type(), value);
  if (getElementTypeOrSelf(value) == getType(to))
    return value;
  if (auto tensor = dyn_cast<RankedTensorType>(value.getType()))
    return TensorConvertOp::create(builder, loc, tensor.clone(getType(to)),
                                   value);
  if (to == ast::Scalar::Float)
    return arith::SIToFPOp::create(builder, loc, getType(to), value);
  return arith::FPToSIOp::create(builder, loc, getType(to), value);
}

/// `op` is `==` or `!=`.
Value IRGen::compareWithZero(Location loc, Operator op, Value value) {
  Type type = value.getType();
  if (!type.isInteger(1))
    return createBinary(builder, loc, op, value,
                        createConstant(builder, loc, type, 0));
  if (op == Operator::NotEqual)
    return value;
  return arith::XOrIOp::create(builder, loc, value,
                               createConstant(builder, loc, type, 1));
}

Value IRGen::emitValue(const ast::Expr &expr) {
  Value value = emitExpr(expr);
  return convert(value.getLoc(), value,
                 expr.convertedTo.value_or(expr.type.scalar));
}

SmallVector<Value> IRGen::emitScalars(ArrayRef<ast::ExprPtr> exprs) {
  SmallVector<Value> values;
  for (const ast::ExprPtr &expr : exprs)
    values.push_back(emitValue(*expr));
  return values;
}

Value IRGen::emitCondition(const ast::Expr &expr) {
  Value value = emitExpr(expr);
  return compareWithZero(value.getLoc(), Operator::NotEqual, value);
}

/// A literal, one with a sign, or a constant's name.
static bool isPlainConstant(const ast::Expr &expr) {
  if (const auto *place = dyn_cast<ast::PlaceExpr>(&expr))
    return place->subscripts.empty();
  if (const auto *unary = dyn_cast<ast::UnaryExpr>(&expr))
    return isa<ast::LiteralExpr>(*unary->operand);
  return isa<ast::LiteralExpr>(expr);
}

Value IRGen::emitExpr(const ast::Expr &expr) {
  if (expr.value && isPlainConstant(expr))
    return emitConstant(locate(expr.range), *expr.value);
  return llvm::TypeSwitch<const ast::Expr *, Value>(&expr)
      .Case<ast::PlaceExpr, ast::ChainExpr, ast::CallExpr, ast::UnaryExpr>(
          [&](const auto *specific) { return emit(*specific); })
      .Case(
          [&](const ast::ParenExpr *paren) { return emitExpr(*paren->inner); });
}

Value IRGen::emitReference(const ast::PlaceExpr &place) {
  if (Value local = locals.lookup(place.variable))
    return local;
  return AddressOfOp::create(builder, locate(place.range),
                             globals.at(place.variable));
}

/// Refers to the array as one of `rank` dimensions, with the first size
/// unknown. One of more dimensions is taken from its first row on.
Value IRGen::emitArray(const ast::PlaceExpr &place, size_t rank) {
  Location loc = locate(place.range);
  SmallVector<Value> subscripts = emitScalars(place.subscripts);
  if (size_t excess = place.type.getRank() - rank)
    subscripts.append(excess, emitConstant(loc, 0));
  Value array = emitReference(place);
  if (subscripts.empty() && isa<BlockArgument>(array))
    return array;
  return SliceOp::create(builder, loc, array, subscripts);
}

Value IRGen::emit(const ast::PlaceExpr &place) {
  if (place.type.isTensor)
    return emitTensorLoad(place);
  if (place.type.isArray())
    return emitArray(place, place.type.getRank());
  SmallVector<Value> subscripts = emitScalars(place.subscripts);
  return LoadOp::create(builder, locate(place.range), emitReference(place),
                        subscripts);
}

/// In a format of `printf`, a `%` that no `d` follows prints itself.
static std::string toPutfFormat(StringRef format) {
  std::string escaped;
  for (auto [index, character] : llvm::enumerate(format)) {
    escaped += character;
    if (character == '%' && !format.substr(index).starts_with("%d"))
      escaped += '%';
  }
  return escaped;
}

/// Reads up to the next line feed, or the end of the input.
void IRGen::emitLineSkip(Location loc) {
  auto loop = WhileOp::create(builder, loc, TypeRange(), ValueRange());
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(loop.getBody());
  Value character =
      CallOp::create(builder, loc, getch, ValueRange()).getResult();
  for (int32_t last : {int32_t{'\n'}, -1})
    emitLoopTest(loc, createBinary(builder, loc, Operator::NotEqual, character,
                                   emitConstant(loc, last)));
  ContinueOp::create(builder, loc);
}

Value IRGen::emit(const ast::CallExpr &call) {
  Location loc = locate(call.range);
  const ast::Function &callee = *call.callee;
  if (ast::isPutf(callee)) {
    const std::string &format =
        cast<ast::StringExpr>(*call.arguments.front()).bytes;
    PutfOp::create(builder, loc,
                   call.name == callee.name ? format : toPutfFormat(format),
                   emitScalars(ArrayRef(call.arguments).drop_front()));
    return nullptr;
  }

  SmallVector<Value> arguments;
  if (ast::takesLine(callee, language))
    arguments.push_back(emitConstant(
        loc, int32_t(source.getLineColumn(call.range.begin).line)));
  std::vector<int64_t> givenExtents;
  for (auto [argument, parameter] :
       llvm::zip_equal(call.arguments, callee.parameters))
    arguments.push_back(
        parameter->sizes.empty()
            ? emitValue(*argument)
            : emitArrayArgument(*argument, *parameter, givenExtents));
  Value result =
      CallOp::create(builder, loc, functions.at(&callee).at(givenExtents),
                     arguments)
          .getResult();
  if (callee.isRuntime() && callee.name == "getint" &&
      language.has(Feature::LineInput))
    emitLineSkip(loc);
  return result;
}

Value IRGen::emit(const ast::UnaryExpr &unary) {
  if (unary.op == Operator::Plus)
    return emitExpr(*unary.operand);
  Location loc = locate(unary.range);
  if (unary.op == Operator::Not)
    return compareWithZero(loc, Operator::Equal, emitExpr(*unary.operand));
  Value operand = emitValue(*unary.operand);
  if (unary.type.isTensor && unary.type.scalar == ast::Scalar::Float)
    return TensorNegOp::create(builder, loc, operand);
  if (unary.type.isTensor)
    return emitTensorOp(loc, Operator::Sub, emitConstant(loc, 0), operand);
  if (operand.getType().isF32())
    return arith::NegFOp::create(builder, loc, operand);
  return arith::SubIOp::create(builder, loc, emitConstant(loc, 0), operand);
}

Value IRGen::emit(const ast::ChainExpr &chain) {
  Value result = emitExpr(*chain.first);
  for (const ast::ChainExpr::Link &link : chain.links) {
    Location loc = locate(link.opRange);
    if (!ast::isLogical(link.op)) {
      Value lhs = convert(loc, result, link.operandType);
      Value rhs = emitValue(*link.operand);
      result = isa<TensorType>(lhs.getType()) || isa<TensorType>(rhs.getType())
                   ? emitTensorOp(loc, link.op, lhs, rhs)
                   : createBinary(builder, loc, link.op, lhs, rhs);
      continue;
    }
    Value lhs = compareWithZero(loc, Operator::NotEqual, result);
    Operation *op = link.op == Operator::And
                        ? AndOp::create(builder, loc, lhs)
                        : OrOp::create(builder, loc, lhs).getOperation();
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToEnd(&op->getRegion(0).front());
    YieldOp::create(builder, loc, emitCondition(*link.operand));
    result = op->getResult(0);
  }
  return result;
}
