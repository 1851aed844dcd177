//===- Simplify.cpp - Algebra on one scalar op ----------------------------===//
//
// The rules for arithmetic that `foldScalar` leaves. Every rule makes the code
// smaller or brings it nearer to one normal form (constants on the right,
// `x + -1` for `x - 1`), so rules never undo each other.
//
//===----------------------------------------------------------------------===//

#include "SysY/Transforms/Utils/Simplify.h"

#include "SimplifyRules.h"
#include "SysY/Analysis/KnownBits.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::sysy;

Value ExprBuilder::constant(Type type, uint64_t value) {
  return createConstant(builder, loc, type, wrapTo(type, value));
}

Value ExprBuilder::constant(TypedAttr value) {
  return arith::ConstantOp::create(builder, loc, value.getType(), value);
}

Value ExprBuilder::resize(Value value, Type type) {
  if (value.getType() == type)
    return value;
  return value.getType().getIntOrFloatBitWidth() < type.getIntOrFloatBitWidth()
             ? create<arith::ExtSIOp>(type, value)
             : create<arith::TruncIOp>(type, value);
}

Value ExprBuilder::simplified(Operation *op) {
  Value simpler = simplify(op, builder.getListener());
  if (!simpler)
    return op->getResult(0);
  IRRewriter(builder).eraseOp(op);
  return simpler;
}

static bool isZero(Value value) { return getIntConstant(value) == 0; }

/// Whether `a + b` is exact in `type`.
static bool sumFits(Type type, int64_t a, int64_t b) {
  int64_t sum = 0;
  return !llvm::AddOverflow(a, b, sum) && wrapTo(type, sum) == sum;
}

static Value simplifyAdd(const IntExpr &expr, ExprBuilder &b) {
  const IntExpr lhs(expr.lhs), rhs(expr.rhs);
  if (expr.hasConstant && lhs.isWithConstant(IntOp::Add)) {
    Value sum = b.add(lhs.lhs, uint64_t(lhs.constant) + expr.constant);
    if (const IntExpr made(sum);
        sum.use_empty() && made.lhs == lhs.lhs && expr.hasNoSignedWrap() &&
        lhs.hasNoSignedWrap() &&
        sumFits(sum.getType(), lhs.constant, expr.constant))
      setNoSignedWrap(made.op);
    return sum;
  }
  if (expr.hasConstant && lhs.is(IntOp::Sub) && getIntConstant(lhs.lhs))
    return b.sub(b.add(lhs.lhs, expr.rhs), lhs.rhs);
  for (auto [difference, other] : {std::pair(lhs, expr.rhs), {rhs, expr.lhs}}) {
    if (!difference.is(IntOp::Sub))
      continue;
    if (difference.rhs == other)
      return difference.lhs;
    if (isZero(difference.lhs))
      return b.sub(other, difference.rhs);
  }
  return nullptr;
}

static Value simplifySub(const IntExpr &expr, ExprBuilder &b) {
  if (expr.hasConstant) {
    Value sum = b.add(expr.lhs, -uint64_t(expr.constant));
    if (const IntExpr made(sum); sum.use_empty() && made.lhs == expr.lhs &&
                                 expr.hasNoSignedWrap() &&
                                 made.constant != expr.constant)
      setNoSignedWrap(made.op);
    return sum;
  }

  const IntExpr lhs(expr.lhs), rhs(expr.rhs);
  if (lhs.is(IntOp::Add) && (lhs.lhs == expr.rhs || lhs.rhs == expr.rhs))
    return lhs.lhs == expr.rhs ? lhs.rhs : lhs.lhs;
  if (rhs.is(IntOp::Add) && (rhs.lhs == expr.lhs || rhs.rhs == expr.lhs))
    return b.negate(rhs.lhs == expr.lhs ? rhs.rhs : rhs.lhs);
  // The ends of a window round x are a fixed way apart.
  if (lhs.is(IntOp::Add))
    for (auto [x, rest] : {std::pair(lhs.lhs, lhs.rhs), {lhs.rhs, lhs.lhs}}) {
      // Two long sums would be peeled to their start for each difference.
      if (IntExpr(rest).is(IntOp::Add))
        continue;
      if (rhs.is(IntOp::Add) && (rhs.lhs == x || rhs.rhs == x))
        return b.sub(rest, rhs.lhs == x ? rhs.rhs : rhs.lhs);
      if (rhs.is(IntOp::Sub) && rhs.lhs == x)
        return b.add(rest, rhs.rhs);
    }
  if (lhs.is(IntOp::Sub) && lhs.lhs == expr.rhs)
    return b.negate(lhs.rhs);
  if (rhs.is(IntOp::Sub) && rhs.lhs == expr.lhs)
    return rhs.rhs;
  if (rhs.is(IntOp::Sub) && isZero(rhs.lhs))
    return b.add(expr.lhs, rhs.rhs);
  if (getIntConstant(expr.lhs) && rhs.isWithConstant(IntOp::Add))
    return b.sub(b.sub(expr.lhs, rhs.rhs), rhs.lhs);
  if (getIntConstant(expr.lhs) && rhs.is(IntOp::Sub) && getIntConstant(rhs.lhs))
    return b.add(rhs.rhs, b.sub(expr.lhs, rhs.lhs));

  // x - x / c * c is how some programs spell x % c.
  if (rhs.isWithConstant(IntOp::Mul) && rhs.constant != 0)
    if (const IntExpr quotient(rhs.lhs);
        quotient.isWith(IntOp::DivS, rhs.constant) &&
        quotient.lhs == expr.lhs && rhs.lhs.hasOneUse())
      return b.create<arith::RemSIOp>(expr.lhs, rhs.rhs);
  return nullptr;
}

static Value simplifyMul(const IntExpr &expr, ExprBuilder &b) {
  if (!expr.hasConstant)
    return nullptr;
  if (expr.constant == -1)
    return b.negate(expr.lhs);
  const IntExpr lhs(expr.lhs);
  if (const std::optional<int64_t> scale = lhs.getScale())
    return b.mul(lhs.lhs, uint64_t(*scale) * expr.constant);
  if (lhs.is(IntOp::Sub) && isZero(lhs.lhs) && expr.constant < 0)
    return b.mul(lhs.rhs, -uint64_t(expr.constant));
  return nullptr;
}

/// Whether `value` is a multiple of the positive constant `divisor`.
static bool isMultipleOf(Value value, int64_t divisor) {
  const IntExpr expr(value);
  if (const std::optional<int64_t> scale = expr.getScale())
    if (expr.hasNoSignedWrap() && *scale % divisor == 0)
      return true;
  return llvm::isPowerOf2_64(divisor) &&
         computeKnownBits(value).countMinTrailingZeros() >=
             llvm::Log2_64(divisor);
}

static bool hasNonNegativeDividend(const IntExpr &expr) {
  return expr.is(IntOp::DivU) || expr.is(IntOp::RemU) ||
         expr.op->getDiscardableAttr(kNonNegativeAttr) ||
         computeKnownBits(expr.lhs).isNonNegative();
}

static Value simplifyDivision(const IntExpr &expr, ExprBuilder &b) {
  const int64_t divisor = expr.constant;
  if (expr.isWith(IntOp::DivS, -1))
    return b.negate(expr.lhs);
  if (!expr.hasConstant || divisor <= 0)
    return nullptr;

  const IntExpr lhs(expr.lhs);
  if (expr.is(IntOp::DivS)) {
    if (const std::optional<int64_t> scale = lhs.getScale())
      if (lhs.hasNoSignedWrap() && *scale % divisor == 0)
        return b.mul(lhs.lhs, *scale / divisor);
    int64_t product = 0;
    if (lhs.isWithConstant(IntOp::DivS) && lhs.constant > 0 &&
        !llvm::MulOverflow(lhs.constant, divisor, product) &&
        wrapTo(expr.lhs.getType(), product) == product)
      return b.withConstant<arith::DivSIOp>(lhs.lhs, product);
  }
  if (!llvm::isPowerOf2_64(divisor))
    return nullptr;
  if (expr.is(IntOp::DivU))
    return b.withConstant<arith::ShRUIOp>(expr.lhs, llvm::Log2_64(divisor));
  if (hasNonNegativeDividend(expr) || isMultipleOf(expr.lhs, divisor))
    return b.withConstant<arith::ShRSIOp>(expr.lhs, llvm::Log2_64(divisor));
  return nullptr;
}

static Value simplifyRemainder(const IntExpr &expr, ExprBuilder &b) {
  const Type type = expr.lhs.getType();
  const int64_t divisor = expr.constant;
  // A remainder takes the sign of its dividend alone.
  if (expr.isWithConstant(IntOp::RemS) && divisor < 0 &&
      wrapTo(type, -uint64_t(divisor)) > 0)
    return b.withConstant<arith::RemSIOp>(expr.lhs, -divisor);
  const IntExpr lhs(expr.lhs);
  if (lhs.opcode == expr.opcode && lhs.rhs == expr.rhs)
    return expr.lhs;
  if (!expr.hasConstant || divisor <= 0)
    return nullptr;

  if (expr.is(IntOp::RemS)) {
    if (isMultipleOf(expr.lhs, divisor))
      return b.constant(type, 0);
    if (lhs.isWithConstant(IntOp::RemS) && lhs.constant > 0) {
      if (lhs.constant <= divisor)
        return expr.lhs;
      if (lhs.constant % divisor == 0)
        return b.create<arith::RemSIOp>(lhs.lhs, expr.rhs);
    }
  }
  if (llvm::isPowerOf2_64(divisor) && hasNonNegativeDividend(expr))
    return b.withConstant<arith::AndIOp>(expr.lhs, divisor - 1);
  return nullptr;
}

static Value simplifyAnd(const IntExpr &expr, ExprBuilder &b) {
  if (!expr.hasConstant)
    return simplifyRangeTest(expr, b);
  const llvm::KnownBits known = computeKnownBits(expr.lhs);
  const APInt mask = APInt(64, expr.constant).trunc(known.getBitWidth());
  if ((known.Zero | mask).isAllOnes())
    return expr.lhs;
  if (mask.isSubsetOf(known.Zero | known.One))
    return b.constant(expr.lhs.getType(), (known.One & mask).getZExtValue());
  const IntExpr lhs(expr.lhs);
  if (lhs.isWithConstant(IntOp::And))
    return b.withConstant<arith::AndIOp>(lhs.lhs, lhs.constant & expr.constant);
  // A product is odd if both factors are.
  if (expr.constant == 1 && lhs.is(IntOp::Mul) && !lhs.hasConstant &&
      expr.lhs.hasOneUse())
    return b.create<arith::AndIOp>(b.create<arith::AndIOp>(lhs.lhs, expr.rhs),
                                   lhs.rhs);
  // Carries move up, so a term whose low bits are zero leaves those bits alone.
  if (lhs.is(IntOp::Add))
    for (auto [kept, other] : {std::pair(lhs.lhs, lhs.rhs), {lhs.rhs, lhs.lhs}})
      if (computeKnownBits(other).countMinTrailingZeros() >=
          mask.getActiveBits())
        return b.create<arith::AndIOp>(kept, expr.rhs);
  return nullptr;
}

static Value simplifyXor(const IntExpr &expr, ExprBuilder &b) {
  if (!expr.hasConstant)
    return nullptr;
  const IntExpr lhs(expr.lhs);
  if (lhs.isWithConstant(IntOp::Xor))
    return b.withConstant<arith::XOrIOp>(lhs.lhs, lhs.constant ^ expr.constant);
  if (lhs.is(IntOp::Cmp))
    return b.compare(arith::invertPredicate(lhs.getPredicate()), lhs.lhs,
                     lhs.rhs);
  return nullptr;
}

template <typename ShiftOp>
static Value simplifyShift(const IntExpr &expr, ExprBuilder &b) {
  if (isZero(expr.lhs))
    return expr.lhs;
  const IntExpr lhs(expr.lhs);
  if (expr.hasConstant && lhs.isWithConstant(expr.opcode) &&
      lhs.constant + expr.constant < expr.lhs.getType().getIntOrFloatBitWidth())
    return b.withConstant<ShiftOp>(lhs.lhs, lhs.constant + expr.constant);
  return nullptr;
}

static Value simplifyResize(const IntExpr &expr, ExprBuilder &b) {
  const Type type = expr.op->getResult(0).getType();
  const IntExpr source(expr.lhs);
  if (source.is(IntOp::ExtU) && source.lhs.getType().getIntOrFloatBitWidth() <
                                    type.getIntOrFloatBitWidth())
    return b.create<arith::ExtUIOp>(type, source.lhs);
  if (!source.lhs || source.lhs.getType() != type)
    return nullptr;
  const bool undoes = expr.is(IntOp::Trunc)
                          ? source.is(IntOp::ExtS) || source.is(IntOp::ExtU)
                          : expr.is(IntOp::ExtS) && source.is(IntOp::Trunc) &&
                                source.hasNoSignedWrap();
  return undoes ? source.lhs : nullptr;
}

/// `-value`, if that takes one negation fewer. Rounding is symmetric, so a sign
/// may move through a product.
static Value dropNegation(Value value, ExprBuilder &b, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 3;
  if (auto negation = value.getDefiningOp<arith::NegFOp>())
    return negation.getOperand();
  if (auto product = value.getDefiningOp<arith::MulFOp>();
      product && product->hasOneUse() && depth < kMaxDepth)
    for (unsigned i : {0, 1})
      if (Value factor = dropNegation(product->getOperand(i), b, depth + 1))
        return b.create<arith::MulFOp>(factor, product->getOperand(1 - i));
  return nullptr;
}

static Value simplifyFloat(Operation *op, ExprBuilder &b) {
  // -x * y / c is x * y / -c.
  if (isa<arith::MulFOp, arith::DivFOp>(op) &&
      matchPattern(op->getOperand(1), m_Constant()))
    if (Value positive = dropNegation(op->getOperand(0), b)) {
      Value constant = b.create<arith::NegFOp>(op->getOperand(1));
      return isa<arith::MulFOp>(op)
                 ? b.create<arith::MulFOp>(positive, constant)
                 : b.create<arith::DivFOp>(positive, constant);
    }
  Value lhs = op->getOperand(0);
  if (isa<arith::NegFOp>(op)) {
    auto inner = lhs.getDefiningOp<arith::NegFOp>();
    return inner ? inner.getOperand() : nullptr;
  }
  if (!isa<arith::AddFOp, arith::SubFOp, arith::DivFOp>(op))
    return nullptr;

  Value rhs = op->getOperand(1);
  if (isa<arith::AddFOp>(op))
    for (auto [kept, other] : {std::pair(lhs, rhs), {rhs, lhs}})
      if (Value negated = dropNegation(other, b))
        return b.create<arith::SubFOp>(kept, negated);
  if (isa<arith::SubFOp>(op))
    if (Value negated = dropNegation(rhs, b))
      return b.create<arith::AddFOp>(lhs, negated);
  APFloat constant(0.0F);
  if (APFloat inverse = constant;
      isa<arith::DivFOp>(op) && matchPattern(rhs, m_ConstantFloat(&constant)) &&
      constant.getExactInverse(&inverse))
    return b.create<arith::MulFOp>(
        lhs, b.constant(FloatAttr::get(lhs.getType(), inverse)));
  return nullptr;
}

static bool isConstant(Value value) {
  return value.getDefiningOp<arith::ConstantOp>();
}

Value sysy::simplify(Operation *op) { return simplify(op, nullptr); }

Value sysy::simplify(Operation *op, OpBuilder::Listener *listener) {
  if (!isa_and_present<arith::ArithDialect>(op->getDialect()) ||
      op->getNumOperands() == 0)
    return nullptr;
  ExprBuilder b(op);
  b.getBuilder().setListener(listener);
  const Value first = op->getOperand(0), last = op->getOperands().back();
  if (isConstant(first) || isConstant(last) ||
      (first == last && op->getNumOperands() == 2)) {
    const OpFoldResult folded = foldScalar(op);
    if (auto constant = dyn_cast_if_present<Attribute>(folded))
      return b.constant(cast<TypedAttr>(constant));
    if (folded || llvm::all_of(op->getOperands(), isConstant))
      return dyn_cast_if_present<Value>(folded);
  }
  if (op->hasTrait<OpTrait::IsCommutative>() && isConstant(op->getOperand(0)))
    IRRewriter(b.getBuilder()).modifyOpInPlace(op, [&] {
      op->setOperands({op->getOperand(1), op->getOperand(0)});
    });

  const IntExpr expr(op->getResult(0));
  switch (expr.opcode) {
  case IntOp::Add:
    return simplifyAdd(expr, b);
  case IntOp::Sub:
    return simplifySub(expr, b);
  case IntOp::Mul:
    return simplifyMul(expr, b);
  case IntOp::DivS:
  case IntOp::DivU:
    return simplifyDivision(expr, b);
  case IntOp::RemS:
  case IntOp::RemU:
    return simplifyRemainder(expr, b);
  case IntOp::And:
    return simplifyAnd(expr, b);
  case IntOp::Or:
    return simplifyRangeTest(expr, b);
  case IntOp::Xor:
    return simplifyXor(expr, b);
  case IntOp::Shl:
    return simplifyShift<arith::ShLIOp>(expr, b);
  case IntOp::ShrS:
    return simplifyShift<arith::ShRSIOp>(expr, b);
  case IntOp::ShrU:
    return simplifyShift<arith::ShRUIOp>(expr, b);
  case IntOp::Cmp:
    return simplifyComparison(expr, b);
  case IntOp::Select:
    return simplifySelect(expr, b);
  case IntOp::ExtU:
  case IntOp::ExtS:
  case IntOp::Trunc:
    return simplifyResize(expr, b);
  default:
    return simplifyFloat(op, b);
  }
}

namespace {
struct SimplifyArithmetic : RewritePattern {
  SimplifyArithmetic(StringRef opName, MLIRContext *context)
      : RewritePattern(opName, /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (op->getNumResults() != 1 || !isScalar(op->getResult(0).getType()) ||
        !llvm::all_of(op->getOperandTypes(), isScalar))
      return failure();
    Value simpler = simplify(op, rewriter.getListener());
    if (simpler)
      rewriter.replaceOp(op, simpler);
    return success(simpler != nullptr);
  }
};
} // namespace

void sysy::populateSimplifyPatterns(RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (isa<arith::ArithDialect>(name.getDialect()))
      patterns.add<SimplifyArithmetic>(name.getStringRef(), context);
}
