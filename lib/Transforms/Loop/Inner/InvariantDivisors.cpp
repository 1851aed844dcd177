//===- InvariantDivisors.cpp - Divide by a reciprocal ---------------------===//
//
//   for i { a[i] = a[i] / d }
//       =>   m, s = reciprocal(d); for i { a[i] = a[i] * m >> s ... }
//
// Let l = ceil(log2 |d|), s = 31 + l and m = floor(2^s / |d|) + 1. Then x * m
// fits in 64 bits, and x * m / 2^s lies further from zero than x / |d| by at
// most 1 / |d|, and for a positive x by less. So the quotient by |d| of every
// int x is (x * m >> s) + (x < 0). Nothing traps if d is zero and the division
// never runs.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"

#define DEBUG_TYPE "sysy-invariant-divisors"
ALWAYS_ENABLED_STATISTIC(numReplaced, "divisions by a reciprocal");

namespace mlir::sysy {
#define GEN_PASS_DEF_INVARIANTDIVISORS
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Making a reciprocal takes as long as about three divisions.
static constexpr int64_t kMinTripCount = 8;

namespace {
struct Reciprocal {
  Value multiplier, shift;
  /// The absolute value of the divisor, and -1 or 0 for its sign.
  Value magnitude, sign;
};
} // namespace

/// The number of bits in `value`, which is below 2^31. The exponent of a float
/// tells; clearing the bit after each set one keeps it from rounding up.
static Value buildBitWidth(ExprBuilder &b, Value value) {
  constexpr unsigned kFractionBits = 23, kExponentOfHalf = 126;
  Value sparse = b.create<arith::AndIOp>(
      value, b.withConstant<arith::XOrIOp>(
                 b.withConstant<arith::ShRUIOp>(value, 1), -1));
  Value real = b.create<arith::SIToFPOp>(b.getBuilder().getF32Type(), sparse);
  Value exponent = b.withConstant<arith::ShRUIOp>(
      b.create<arith::BitcastOp>(value.getType(), real), kFractionBits);
  return b.withConstant<arith::MaxSIOp>(
      b.add(exponent, -int64_t(kExponentOfHalf)), 0);
}

static Reciprocal buildReciprocal(Operation *loop, Value divisor) {
  ExprBuilder b(loop);
  Type i64 = b.getBuilder().getI64Type();
  Reciprocal result;
  result.sign = Bounds(loop).of(divisor).min >= 0
                    ? b.constant(divisor.getType(), 0)
                    : b.withConstant<arith::ShRSIOp>(divisor, 31);
  result.magnitude =
      b.sub(b.create<arith::XOrIOp>(divisor, result.sign), result.sign);
  result.shift =
      b.resize(b.add(buildBitWidth(b, b.add(result.magnitude, -1)), 31), i64);
  Value power = b.create<arith::ShLIOp>(b.constant(i64, 1), result.shift);
  Value wide = b.create<arith::ExtUIOp>(i64, result.magnitude);
  result.multiplier = b.add(b.create<arith::DivUIOp>(power, wide), 1);
  return result;
}

static void divideByReciprocal(Operation *op, const Reciprocal &reciprocal) {
  ExprBuilder b(op);
  Value x = op->getOperand(0);
  Value product =
      b.mul(b.resize(x, reciprocal.shift.getType()), reciprocal.multiplier);
  Value floor = b.resize(b.create<arith::ShRSIOp>(product, reciprocal.shift),
                         x.getType());
  Value quotient = b.sub(floor, b.withConstant<arith::ShRSIOp>(x, 31));
  op->getResult(0).replaceAllUsesWith(
      isa<arith::RemSIOp>(op)
          ? b.sub(x, b.mul(quotient, reciprocal.magnitude))
          : b.sub(b.create<arith::XOrIOp>(quotient, reciprocal.sign),
                  reciprocal.sign));
  op->erase();
}

/// Whether `division` is likely to run several times for one run of `loop`.
static bool runsOften(Operation *division, Operation *loop) {
  if (auto counted = dyn_cast<scf::ForOp>(loop))
    return !isInnermost(loop) ||
           Bounds(loop).getMaxTripCount(counted) >= kMinTripCount;
  // A loop such as `while (n % d == 0)` seldom makes a second iteration.
  Block *body = cast<WhileOp>(loop).getBody();
  auto tests = body->getOps<IfOp>();
  return tests.empty() ||
         !body->findAncestorOpInBlock(*division)->isBeforeInBlock(
             *tests.begin());
}

namespace {
struct InvariantDivisors
    : LoopPass<sysy::impl::InvariantDivisorsBase<InvariantDivisors>,
               Operation *> {
  /// Tidying moves a reciprocal out of the outer loops too, and shares it.
  bool rewrite(Operation *loop, LoopFacts &facts) override {
    llvm::MapVector<Value, SmallVector<Operation *>> divisions;
    loop->walk([&](Operation *op) {
      if (isa<arith::DivSIOp, arith::RemSIOp>(op) &&
          op->getResult(0).getType().isInteger(32) &&
          !getConstant(op->getOperand(1)) &&
          !isDefinedIn(op->getOperand(1), loop))
        divisions[op->getOperand(1)].push_back(op);
    });
    if (divisions.empty())
      return false;
    if (Target::of(loop).is32Bit())
      return decline(loop,
                     "divisions kept: a reciprocal needs a 64-bit product");
    if (facts.effects.getEffects(loop).usesTimer)
      return decline(loop, "divisions kept: their loop uses the timer");
    bool changed = false;
    for (auto &[divisor, ops] : divisions) {
      if (!runsOften(ops.front(), loop)) {
        sysy::remark(
            ops.front(),
            "division kept: its loop may be too short to repay a reciprocal");
        continue;
      }
      Reciprocal reciprocal = buildReciprocal(loop, divisor);
      for (Operation *op : ops) {
        sysy::remark(op,
                     "division by a reciprocal that is made before the loop");
        divideByReciprocal(op, reciprocal);
      }
      numReplaced += ops.size();
      changed = true;
    }
    return changed;
  }
};
} // namespace
