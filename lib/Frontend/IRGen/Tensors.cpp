//===- Tensors.cpp - Emit tensor expressions ------------------------------===//
//
// A tensor is read in its turn and is then a value, so nothing here thinks of
// overlap. Shapes follow from the operands' types, and from the extents that
// the function at hand is specialised for.
//
//===----------------------------------------------------------------------===//

#include "Dialect/SysY/Tensors.h"
#include "Frontend/IRGen/IRGen.h"

using namespace mlir;
using namespace mlir::sysy;
using ast::Operator;

RankedTensorType IRGen::getTensorType(const ast::PlaceExpr &place) {
  SmallVector<int64_t> shape(
      ArrayRef(place.variable->sizes).drop_front(place.subscripts.size()));
  if (shape.front() == ast::kUnknownSize)
    shape.front() = extents.at(place.variable);
  return RankedTensorType::get(shape, getType(place.type.scalar));
}

Value IRGen::emitTensorLoad(const ast::PlaceExpr &place) {
  SmallVector<Value> subscripts = emitScalars(place.subscripts);
  return TensorLoadOp::create(builder, locate(place.range),
                              getTensorType(place), emitReference(place),
                              subscripts);
}

/// `value` as a tensor of `type`, if it is a scalar.
static Value splat(OpBuilder &builder, Location loc, Value value, Type type) {
  return value.getType() == type ? value
                                 : SplatOp::create(builder, loc, type, value);
}

void IRGen::emitTensorStore(Location loc, Value value,
                            const ast::PlaceExpr &place) {
  value = splat(builder, loc, value, getTensorType(place));
  SmallVector<Value> subscripts = emitScalars(place.subscripts);
  TensorStoreOp::create(builder, loc, value, emitReference(place), subscripts);
}

void IRGen::emitTensorInitializer(const ast::Variable &variable, Value array) {
  Location loc = array.getLoc();
  ClearOp::create(builder, loc, array)
      ->setDiscardableAttr(kImplicitAttrName, builder.getUnitAttr());
  if (variable.initializer)
    TensorStoreOp::create(builder, loc, emitValue(*variable.initializer), array,
                          ValueRange());
}

Value IRGen::emitTensorOp(Location loc, Operator op, Value lhs, Value rhs) {
  if (op == Operator::MatMul)
    return MatmulOp::create(builder, loc, lhs, rhs);
  Type type = (isa<TensorType>(lhs.getType()) ? lhs : rhs).getType();
  lhs = splat(builder, loc, lhs, type);
  rhs = splat(builder, loc, rhs, type);
  switch (op) {
  case Operator::Add:
    return TensorAddOp::create(builder, loc, lhs, rhs);
  case Operator::Sub:
    return TensorSubOp::create(builder, loc, lhs, rhs);
  case Operator::Mul:
    return TensorMulOp::create(builder, loc, lhs, rhs);
  case Operator::Div:
    return TensorDivOp::create(builder, loc, lhs, rhs);
  case Operator::Rem:
    return TensorRemOp::create(builder, loc, lhs, rhs);
  default:
    llvm_unreachable("tensors have no such operator");
  }
}

Value IRGen::emitArrayArgument(const ast::Expr &argument,
                               const ast::Variable &parameter,
                               std::vector<int64_t> &givenExtents) {
  const size_t rank = parameter.sizes.size();
  if (const auto *place = dyn_cast<ast::PlaceExpr>(&stripParens(argument))) {
    if (parameter.needsExtent)
      givenExtents.push_back(getTensorType(*place).getDimSize(0));
    return emitArray(*place, rank);
  }
  Location loc = locate(argument.range);
  Value value = emitExpr(argument);
  auto type = cast<RankedTensorType>(value.getType());
  if (parameter.needsExtent)
    givenExtents.push_back(type.getDimSize(0));
  Value temporary = createTemporary(builder, loc, type);
  TensorStoreOp::create(builder, loc, value, temporary, ValueRange());
  SmallVector<Value> firstRow;
  if (size_t excess = type.getRank() - rank)
    firstRow.append(excess, emitConstant(loc, 0));
  return SliceOp::create(builder, loc, temporary, firstRow);
}
