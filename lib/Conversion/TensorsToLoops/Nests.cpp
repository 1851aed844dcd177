//===- Nests.cpp - The loop nest of one statement -------------------------===//
//
//   c = a @ b + d
//     =>  for i { for j { s = 0; for k { s += a[i][k] * b[k][j] }
//                         c[i][j] = s + d[i][j] } }
//
// These are the loops that a person would write, and the loop optimiser orders
// and tiles them as it does those.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TensorsToLoops/TensorsToLoops.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::sysy;

/// A nest that does no more ops in all is written out. Its subscripts are then
/// constants, so that small arrays can become scalars.
static constexpr int64_t kMaxUnrolledOps = 192;
/// Larger arrays would not fit in registers.
static constexpr int64_t kMaxUnrolledElements = 16;

namespace {
class NestEmitter {
public:
  NestEmitter(TensorStoreOp store, bool unrollsSmall);

  void emit();

private:
  /// Takes the subscript and what the last iteration gave, which may be null.
  using Body = function_ref<Value(Value, Value)>;

  Value repeat(int64_t count, Value initial, Body body);
  void emitLoops(ArrayRef<int64_t> extents);
  Value emitElement();
  Value emitOperand(Operation *leaf, ValueRange at);
  Value emitSum(MatmulOp product);
  Value number(int64_t value) {
    return createConstant(builder, loc, builder.getI32Type(), value);
  }

  TensorStoreOp store;
  SmallVector<Operation *> expression;
  OpBuilder builder;
  Location loc;
  bool isUnrolled;
  /// Those of the element at hand.
  SmallVector<Value> subscripts;
};
} // namespace

NestEmitter::NestEmitter(TensorStoreOp store, bool unrollsSmall)
    : store(store), expression(getExpression(store)), builder(store),
      loc(store.getLoc()) {
  int64_t ops = 0, elements = store.getValue().getType().getNumElements();
  for (Operation *op : expression)
    ops += isa<MatmulOp>(op)
               ? 2 * getTensorType(op->getOperand(0)).getDimSize(1)
               : 1;
  isUnrolled = unrollsSmall && elements <= kMaxUnrolledElements &&
               ops * elements <= kMaxUnrolledOps;
}

Value NestEmitter::repeat(int64_t count, Value initial, Body body) {
  if (isUnrolled || count == 1) {
    for (int64_t index = 0; index < count; ++index)
      initial = body(number(index), initial);
    return initial;
  }
  SmallVector<Value, 2> inits{number(0)};
  if (initial)
    inits.push_back(initial);
  auto loop = WhileOp::create(builder, loc,
                              ValueRange(inits).drop_front().getTypes(), inits);
  const OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(loop.getBody());
  Value index = loop.getBody()->getArgument(0);
  ValueRange carried = loop.getBody()->getArguments().drop_front();

  Value goesOn = arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::slt,
                                       index, number(count));
  auto test = IfOp::create(builder, loc, TypeRange(), goesOn);
  builder.setInsertionPointToEnd(test.getThenBlock());
  YieldOp::create(builder, loc);
  builder.setInsertionPointToEnd(test.getElseBlock());
  BreakOp::create(builder, loc, carried);

  builder.setInsertionPointAfter(test);
  Value updated = body(index, initial ? carried.front() : Value());
  SmallVector<Value, 2> next{
      arith::AddIOp::create(builder, loc, index, number(1))};
  if (initial)
    next.push_back(updated);
  ContinueOp::create(builder, loc, next);
  return initial ? loop.getResult(0) : Value();
}

static SmallVector<Value> concatenate(ValueRange first, ValueRange second) {
  SmallVector<Value> all(first);
  llvm::append_range(all, second);
  return all;
}

/// One element of a load or a splat.
Value NestEmitter::emitOperand(Operation *leaf, ValueRange at) {
  if (auto splat = dyn_cast<SplatOp>(leaf))
    return splat.getValue();
  auto load = cast<TensorLoadOp>(leaf);
  return LoadOp::create(builder, load.getLoc(), load.getRef(),
                        concatenate(load.getIndices(), at));
}

Value NestEmitter::emitSum(MatmulOp product) {
  Location at = product.getLoc();
  Type type = product.getType().getElementType();
  bool isFloat = type.isF32();
  return repeat(
      product.getLhs().getType().getDimSize(1),
      createConstant(builder, at, type, 0), [&](Value inner, Value sum) {
        Value a = emitOperand(product.getLhs().getDefiningOp(),
                              {subscripts[0], inner});
        Value b = emitOperand(product.getRhs().getDefiningOp(),
                              {inner, subscripts[1]});
        Value term = createElementOp(
            builder, at, isFloat ? Opcode::FMul : Opcode::Mul, {a, b});
        return createElementOp(
            builder, at, isFloat ? Opcode::FAdd : Opcode::Add, {sum, term});
      });
}

Value NestEmitter::emitElement() {
  DenseMap<Value, Value> elements;
  // The sums come first, so that no other value is live across their loops.
  for (Operation *op : expression)
    if (auto product = dyn_cast<MatmulOp>(op))
      elements[product] = emitSum(product);

  for (Operation *op : expression) {
    Value element;
    if (auto elementwise = dyn_cast<ElementwiseOpInterface>(op))
      element = createElementOp(
          builder, op->getLoc(), elementwise.getOpcode(),
          llvm::map_to_vector(op->getOperands(), [&](Value operand) {
            return elements.at(operand);
          }));
    else if (!isa<MatmulOp>(op) && !isa<MatmulOp>(*op->user_begin()))
      element = emitOperand(op, subscripts);
    elements.try_emplace(op->getResult(0), element);
  }
  return elements.at(store.getValue());
}

void NestEmitter::emitLoops(ArrayRef<int64_t> extents) {
  if (extents.empty()) {
    StoreOp::create(builder, loc, emitElement(), store.getRef(),
                    concatenate(store.getIndices(), subscripts));
    return;
  }
  repeat(extents.front(), nullptr, [&](Value index, Value) {
    subscripts.push_back(index);
    emitLoops(extents.drop_front());
    subscripts.pop_back();
    return Value();
  });
}

void NestEmitter::emit() {
  emitLoops(store.getValue().getType().getShape());
  store.erase();
  for (Operation *op : llvm::reverse(expression))
    op->erase();
}

void sysy::emitNest(TensorStoreOp store, bool unrollsSmall) {
  NestEmitter(store, unrollsSmall).emit();
}
