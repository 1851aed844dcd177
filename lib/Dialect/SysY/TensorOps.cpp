//===- TensorOps.cpp - Verify, fold and simplify tensor ops ---------------===//

#include "Dialect/SysY/Tensors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::sysy;

/// How many ops a pattern looks back over, which keeps it linear.
static constexpr unsigned kMaxLookBack = 256;

bool sysy::hasArrayShape(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || tensor.getRank() == 0 || tensor.getEncoding())
    return false;
  int64_t count = 1;
  return llvm::all_of(tensor.getShape(), [&](int64_t extent) {
    return extent > 0 && !llvm::MulOverflow(count, extent, count) &&
           llvm::isInt<32>(count);
  });
}

bool sysy::isTensor(Type type) {
  if (!hasArrayShape(type))
    return false;
  Type element = cast<ShapedType>(type).getElementType();
  return element.isSignlessInteger(32) || element.isF32();
}

bool sysy::involvesTensors(Operation *op) {
  auto any = [](TypeRange types) {
    return llvm::any_of(types, llvm::IsaPred<RankedTensorType>);
  };
  if (auto function = dyn_cast<FuncOp>(op))
    return any(function.getResultTypes());
  return any(op->getResultTypes()) || any(op->getOperandTypes());
}

bool sysy::hasTensors(ModuleOp module) {
  auto visit = [](Operation *op) {
    return WalkResult(failure(involvesTensors(op)));
  };
  return module.walk(visit).wasInterrupted();
}

LocalOp sysy::createTemporary(OpBuilder &builder, Location loc,
                              RankedTensorType type) {
  auto local = LocalOp::create(
      builder, loc, RefType::get(type.getShape(), type.getElementType()),
      "temporary.");
  local->setDiscardableAttr(kTemporaryAttrName, builder.getUnitAttr());
  return local;
}

Value sysy::createElementOp(OpBuilder &builder, Location loc, Opcode opcode,
                            ValueRange operands) {
  using namespace arith;
  Value a = operands.front(), b = operands.back();
  // clang-format off
  switch (opcode) {
  case Opcode::Add:  return AddIOp::create(builder, loc, a, b);
  case Opcode::Sub:  return SubIOp::create(builder, loc, a, b);
  case Opcode::Mul:  return MulIOp::create(builder, loc, a, b);
  case Opcode::DivS: return DivSIOp::create(builder, loc, a, b);
  case Opcode::RemS: return RemSIOp::create(builder, loc, a, b);
  case Opcode::FAdd: return AddFOp::create(builder, loc, a, b);
  case Opcode::FSub: return SubFOp::create(builder, loc, a, b);
  case Opcode::FMul: return MulFOp::create(builder, loc, a, b);
  case Opcode::FDiv: return DivFOp::create(builder, loc, a, b);
  case Opcode::FNeg: return NegFOp::create(builder, loc, a);
  case Opcode::IntToFloat:
    return SIToFPOp::create(builder, loc, builder.getF32Type(), a);
  case Opcode::FloatToInt:
    return FPToSIOp::create(builder, loc, builder.getI32Type(), a);
  default: llvm_unreachable("no tensor op has this opcode");
  }
  // clang-format on
}

//===----------------------------------------------------------------------===//
// Verifiers
//===----------------------------------------------------------------------===//

template <typename AccessOp>
static LogicalResult verifyPlace(AccessOp access, RankedTensorType tensor) {
  RefType ref = access.getRef().getType();
  if (access.getIndices().size() >= ref.getRank())
    return access.emitOpError("must leave at least one size");
  ArrayRef<int64_t> left =
      ref.getShape().drop_front(access.getIndices().size());
  if (ref.getElementType() != tensor.getElementType() ||
      failed(verifyCompatibleShape(left, tensor.getShape())))
    return access.emitOpError("names a place of type ")
           << RefType::get(left, ref.getElementType())
           << ", which does not suit " << tensor;
  return success();
}

LogicalResult TensorLoadOp::verify() { return verifyPlace(*this, getType()); }

LogicalResult TensorStoreOp::verify() {
  return verifyPlace(*this, getValue().getType());
}

LogicalResult TensorConvertOp::verify() {
  if (getOperand().getType() == getType())
    return emitOpError("must change the type of the elements");
  return success();
}

LogicalResult MatmulOp::inferReturnTypes(MLIRContext *,
                                         std::optional<Location> loc,
                                         Adaptor adaptor,
                                         SmallVectorImpl<Type> &types) {
  auto lhs = dyn_cast<RankedTensorType>(adaptor.getLhs().getType());
  auto rhs = dyn_cast<RankedTensorType>(adaptor.getRhs().getType());
  if (!lhs || !rhs || lhs.getRank() != 2 || rhs.getRank() != 2 ||
      lhs.getDimSize(1) != rhs.getDimSize(0) ||
      lhs.getElementType() != rhs.getElementType())
    return emitOptionalError(loc, "cannot multiply ",
                             adaptor.getLhs().getType(), " by ",
                             adaptor.getRhs().getType());
  types.push_back(lhs.clone({lhs.getDimSize(0), rhs.getDimSize(1)}));
  return success();
}

//===----------------------------------------------------------------------===//
// Folders. Floats have no identity here: -0.0 + 0.0 is +0.0.
//===----------------------------------------------------------------------===//

static bool isSplatOf(Value tensor, Word number) {
  auto splat = tensor.getDefiningOp<SplatOp>();
  return splat && splat.getValue().getType().isInteger() &&
         getConstant(splat.getValue()) == number;
}

static Value foldIdentity(Value lhs, Value rhs, Word identity, bool commutes) {
  if (isSplatOf(rhs, identity))
    return lhs;
  return commutes && isSplatOf(lhs, identity) ? rhs : Value();
}

OpFoldResult TensorAddOp::fold(FoldAdaptor) {
  return foldIdentity(getLhs(), getRhs(), 0, /*commutes=*/true);
}

OpFoldResult TensorSubOp::fold(FoldAdaptor) {
  return foldIdentity(getLhs(), getRhs(), 0, /*commutes=*/false);
}

OpFoldResult TensorMulOp::fold(FoldAdaptor) {
  return foldIdentity(getLhs(), getRhs(), 1, /*commutes=*/true);
}

OpFoldResult TensorDivOp::fold(FoldAdaptor) {
  return foldIdentity(getLhs(), getRhs(), 1, /*commutes=*/false);
}

//===----------------------------------------------------------------------===//
// Patterns
//===----------------------------------------------------------------------===//

/// splat(a) + splat(b)  =>  splat(a + b)
template <typename Op>
static LogicalResult computeSplatsOnce(Op op, PatternRewriter &rewriter) {
  SmallVector<Value, 2> scalars;
  for (Value operand : op->getOperands()) {
    auto splat = operand.getDefiningOp<SplatOp>();
    if (!splat)
      return failure();
    scalars.push_back(splat.getValue());
  }
  rewriter.replaceOpWithNewOp<SplatOp>(
      op, op.getType(),
      createElementOp(rewriter, op.getLoc(), op.getOpcode(), scalars));
  return success();
}

#define ELEMENTWISE_PATTERNS(Op)                                               \
  void Op::getCanonicalizationPatterns(RewritePatternSet &patterns,            \
                                       MLIRContext *) {                        \
    patterns.add(computeSplatsOnce<Op>);                                       \
  }
ELEMENTWISE_PATTERNS(TensorAddOp)
ELEMENTWISE_PATTERNS(TensorSubOp)
ELEMENTWISE_PATTERNS(TensorMulOp)
ELEMENTWISE_PATTERNS(TensorDivOp)
ELEMENTWISE_PATTERNS(TensorRemOp)
ELEMENTWISE_PATTERNS(TensorNegOp)
ELEMENTWISE_PATTERNS(TensorConvertOp)

/// The clearing of a fresh local that `store` is the first to use, and wholly
/// overwrites.
static ClearOp findOverwrittenClear(TensorStoreOp store) {
  Value ref = store.getRef();
  if (!store.getIndices().empty() || !ref.getDefiningOp<LocalOp>())
    return nullptr;
  auto clear = dyn_cast<ClearOp>(ref.getDefiningOp()->getNextNode());
  if (!clear || clear.getRef() != ref)
    return nullptr;
  unsigned budget = kMaxLookBack;
  auto visit = [&](Operation *op) {
    return WalkResult(
        failure(budget-- == 0 || llvm::is_contained(op->getOperands(), ref)));
  };
  for (Operation *op = store->getPrevNode(); op; op = op->getPrevNode()) {
    if (op == clear)
      return clear;
    if (op->walk(visit).wasInterrupted())
      break;
  }
  return nullptr;
}

LogicalResult TensorStoreOp::canonicalize(TensorStoreOp store,
                                          PatternRewriter &rewriter) {
  if (ClearOp clear = findOverwrittenClear(store)) {
    rewriter.eraseOp(clear);
    return success();
  }
  // a = a
  auto load = store.getValue().getDefiningOp<TensorLoadOp>();
  if (!load || load->getNextNode() != store ||
      load.getRef() != store.getRef() ||
      !llvm::equal(load.getIndices(), store.getIndices()))
    return failure();
  rewriter.eraseOp(store);
  return success();
}
