//===- Recurrences.cpp - Values that a loop carries, solved ---------------===//

#include "Recurrences.h"

using namespace mlir;
using namespace mlir::sysy;
using arith::CmpIPredicate;

//===----------------------------------------------------------------------===//
// Polynomials
//
// A sequence of degree d is fixed by its first d + 1 values. By Newton's
// formula its value after t iterations is the sum of C(t, k) times its k-th
// difference at the start. That uses only sums and products, so it holds modulo
// 2^32.
//===----------------------------------------------------------------------===//

static constexpr unsigned kMaxDegree = 4;
static constexpr unsigned kNoPolynomial = kMaxDegree + 1;

namespace {
/// Finds the degrees of values, as polynomials in the number of the iteration.
class Degrees {
public:
  explicit Degrees(scf::ForOp loop) : loop(loop) {}

  unsigned of(Value value) {
    if (!isDefinedIn(value, loop))
      return 0;
    // A value that depends on itself other than by a sum finds this entry.
    auto [known, isNew] = degrees.try_emplace(value, kNoPolynomial);
    if (!isNew)
      return known->second;
    unsigned degree = std::min(compute(value), kNoPolynomial);
    return degrees[value] = degree;
  }

private:
  unsigned compute(Value value) {
    if (value == loop.getInductionVar())
      return 1;
    if (auto carried = dyn_cast<BlockArgument>(value);
        carried && value.getType().isInteger(32))
      return ofIncrement(loop.getTiedLoopYieldedValue(carried)->get(), value) +
             1;
    IntExpr expr(value);
    if (expr.is(IntOp::Add) || expr.is(IntOp::Sub))
      return std::max(of(expr.lhs), of(expr.rhs));
    if (expr.is(IntOp::Mul))
      return of(expr.lhs) + of(expr.rhs);
    if (expr.getScale() ||
        (expr.is(IntOp::Trunc) && value.getType().isInteger(32)))
      return of(expr.lhs);
    return kNoPolynomial;
  }

  /// The degree of `sum - carried`.
  unsigned ofIncrement(Value sum, Value carried) {
    unsigned degree = 0;
    while (sum != carried) {
      IntExpr expr(sum);
      if (!isDefinedIn(sum, loop) ||
          !(expr.is(IntOp::Add) || expr.is(IntOp::Sub)))
        return kNoPolynomial;
      if (expr.is(IntOp::Add) && !holds(expr.lhs, carried))
        std::swap(expr.lhs, expr.rhs);
      degree = std::max(degree, of(expr.rhs));
      sum = expr.lhs;
    }
    return degree;
  }

  /// Whether `carried` is among the first terms of `sum`.
  static bool holds(Value sum, Value carried) {
    for (IntExpr expr(sum); expr.is(IntOp::Add) || expr.is(IntOp::Sub);
         expr = IntExpr(sum)) {
      if (expr.rhs == carried)
        return true;
      sum = expr.lhs;
    }
    return sum == carried;
  }

  scf::ForOp loop;
  DenseMap<Value, unsigned> degrees;
};
} // namespace

/// C(iterations, k) modulo 2^32. The product is exact modulo 2^64, so the twos
/// of k! can be shifted out of it; its odd part has an inverse.
static Value buildBinomial(ExprBuilder &b, Value iterations, unsigned k) {
  Value product = iterations;
  uint32_t factorial = 1;
  for (unsigned i = 1; i < k; ++i) {
    product = b.mul(product, b.add(iterations, -int64_t(i)));
    factorial *= i + 1;
  }
  unsigned twos = llvm::countr_zero(factorial);
  Value shifted = b.withConstant<arith::ShRUIOp>(product, twos);
  return b.mul(
      b.resize(shifted, b.getBuilder().getI32Type()),
      APInt(32, factorial >> twos).multiplicativeInverse().getZExtValue());
}

/// The values that `loop` carries at `index` in its first `count` iterations.
static SmallVector<Value> buildFirstValues(ExprBuilder &b, scf::ForOp loop,
                                           unsigned index, unsigned count) {
  Degrees degrees(loop);
  SmallVector<Value> state = loop.getInitArgs(), values = {state[index]};
  for (unsigned iteration = 0; iteration + 1 < count; ++iteration) {
    IRMapping mapping;
    mapping.map(loop.getInductionVar(),
                b.add(loop.getLowerBound(), iteration * getStep(loop)));
    mapping.map(loop.getRegionIterArgs(), state);
    for (auto [carried, next, value] : llvm::zip_equal(
             loop.getRegionIterArgs(), loop.getYieldedValues(), state))
      if (degrees.of(carried) <= kMaxDegree)
        value = recompute(next, loop, b.getBuilder(), mapping);
    values.push_back(state[index]);
  }
  return values;
}

Solution sysy::solvePolynomial(scf::ForOp loop, unsigned index) {
  unsigned degree = Degrees(loop).of(loop.getRegionIterArg(index));
  if (degree > kMaxDegree)
    return nullptr;
  return [=](ExprBuilder &b, Value iterations) -> FinalValue {
    SmallVector<Value> row = buildFirstValues(b, loop, index, degree + 1);
    Value sum = row[0];
    for (unsigned k = 1; k <= degree; ++k) {
      for (unsigned i = 0; i + k <= degree; ++i)
        row[i] = b.sub(row[i + 1], row[i]);
      sum = b.add(sum, b.mul(row[0], buildBinomial(b, iterations, k)));
    }
    return {sum};
  };
}

//===----------------------------------------------------------------------===//
// Shifts
//
// Truncating divisions compose: (x / a) / b is x / (a * b). After 32 bits every
// int has reached its limit, and 64-bit shifts reach that far.
//===----------------------------------------------------------------------===//

Solution sysy::solveShift(scf::ForOp loop, unsigned index) {
  IntExpr next(loop.getYieldedValues()[index]);
  Value init = loop.getInitArgs()[index];
  if (next.lhs != loop.getRegionIterArg(index) || !next.hasConstant ||
      !init.getType().isInteger(32))
    return nullptr;
  int64_t bits = 0;
  if (next.is(IntOp::Shl) || next.is(IntOp::ShrS))
    bits = next.constant;
  else if ((next.is(IntOp::Mul) || next.is(IntOp::DivS)) && next.constant > 0 &&
           llvm::isPowerOf2_64(next.constant))
    bits = llvm::Log2_64(next.constant);
  else
    return nullptr;

  return [=](ExprBuilder &b, Value iterations) -> FinalValue {
    Type i64 = iterations.getType();
    Value shift = b.withConstant<arith::MinSIOp>(b.mul(iterations, bits), 32);
    Value x = b.resize(init, i64);
    if (next.getScale())
      return {b.resize(b.create<arith::ShLIOp>(x, shift), init.getType())};
    if (next.is(IntOp::DivS)) {
      Value mask =
          b.add(b.create<arith::ShLIOp>(b.constant(i64, 1), shift), -1);
      x = b.add(x, b.create<arith::AndIOp>(
                       b.withConstant<arith::ShRSIOp>(x, 63), mask));
    }
    return {b.create<arith::TruncIOp>(init.getType(),
                                      b.create<arith::ShRSIOp>(x, shift),
                                      arith::IntegerOverflowFlags::nsw)};
  };
}

//===----------------------------------------------------------------------===//
// Sums modulo a fixed number
//
// While nothing is negative and no sum wraps, `%` is the remainder of
// mathematics, which may as well be taken once at the end.
//===----------------------------------------------------------------------===//

Solution sysy::solveModularSum(scf::ForOp loop, unsigned index) {
  Value carried = loop.getRegionIterArg(index),
        init = loop.getInitArgs()[index];
  IntExpr next(loop.getYieldedValues()[index]);
  if (!next.is(IntOp::RemS) || isDefinedIn(next.rhs, loop) ||
      !init.getType().isInteger(32))
    return nullptr;
  Polynomial increment = Polynomial::of(next.lhs) - Polynomial::atom(carried);
  if (!isInvariantIn(increment, loop))
    return nullptr;

  return [=](ExprBuilder &b, Value iterations) -> FinalValue {
    Type i64 = iterations.getType();
    Value x = b.resize(init, i64), m = b.resize(next.rhs, i64);
    Value c = b.resize(buildPolynomial(b, increment, init.getType()), i64);
    // Each of these must not be negative, so their bitwise or must not be.
    Value room = b.sub(b.constant(i64, INT32_MAX), c);
    Value signs = b.create<arith::OrIOp>(x, c);
    for (Value term :
         {b.add(m, -1), b.add(iterations, -1), b.sub(room, x), b.sub(room, m)})
      signs = b.create<arith::OrIOp>(signs, term);
    Value sum = b.create<arith::RemSIOp>(b.add(x, b.mul(c, iterations)), m);
    return {b.resize(sum, init.getType()),
            b.compare(CmpIPredicate::sge, signs, 0)};
  };
}
