//===- FloatReciprocals.cpp - Divide floats by multiplying doubles --------===//
//
//   do { a[i] = a[i] / d; } while (...)
//   =>
//   r = 1 / double(d); do { a[i] = float(double(a[i]) * r); } while (...)
//
// The product is within a relative 2^-52 of x / d. The two round to the same
// float unless a midpoint m between floats lies that near. But m has 25 bits
// and d has 24, so x - m * d is either zero or at least 2^-49 of m * d.
// Zeros, infinities and NaNs come out alike, and no double overflows.
//
// That leaves the ties, x / d = m. Among normal floats m has all 25 bits, which
// are too many for x. So m is an odd multiple of 2^-150, below 2^-126. Then d
// is an even integer, as x is a multiple of 2^-149; and x is no integer.
//
// A tie is safe too if the product rounds to exactly m. As m has at most 24
// bits, it does if r is off by at most a relative 2^-54 * (1 + 2^-24). A
// constant can be tested for that. Any other divisor is first scaled by an s of
// 29 bits, so that s * d lies just above a power of two. Then r = 1 / (s * d)
// lies just below one, where doubles are densest, and is that accurate. The
// quotient is float(double(x) * s * r), whose products with s are exact.
//
//===----------------------------------------------------------------------===//

#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Support/Target.h"
#include "Utils/BodyPass.h"
#include "llvm/ADT/MapVector.h"

#define DEBUG_TYPE "sysy-float-reciprocals"
ALWAYS_ENABLED_STATISTIC(numByConstant, "float divisions by a constant");
ALWAYS_ENABLED_STATISTIC(numByInvariant, "float divisions by an invariant");

namespace mlir::sysy {
#define GEN_PASS_DEF_FLOATRECIPROCALS
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// The cycles for which the quickest of the cores' dividers is busy, and the
/// most float ops that stand in for a division. One starts in each cycle.
static constexpr unsigned kDivisionCycles = 16, kOpsForDivision = 4;
/// Making a reciprocal at run time takes as long as this many divisions.
static constexpr unsigned kMinDivisions = 4;
/// Each takes up to two registers all through its loop.
static constexpr unsigned kMaxDivisors = 4;

/// The fraction bits that a scale keeps, and the exponent of 1.
static constexpr uint64_t kScaleBits = 0x000fffffff000000;
static constexpr uint64_t kScaleUnit = kScaleBits & -kScaleBits;
static constexpr auto kOne = std::bit_cast<uint64_t>(1.0);

/// Whether the float `value` is an integer, if it is finite.
static bool isIntegral(Value value, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 3;
  if (std::optional<Word> constant = getConstant(value))
    return std::trunc(toFloat(*constant)) == toFloat(*constant);
  Operation *op = value.getDefiningOp();
  if (isa_and_present<arith::SIToFPOp>(op))
    return true;
  return depth < kMaxDepth &&
         isa_and_present<arith::AddFOp, arith::SubFOp, arith::MulFOp,
                         arith::NegFOp>(op) &&
         llvm::all_of(
             op->getOperands(),
             [&](Value operand) { return isIntegral(operand, depth + 1); });
}

/// Whether a division could tie, and the plain reciprocal then round wrongly.
static bool needsScale(arith::DivFOp division) {
  if (isIntegral(division.getLhs()))
    return false;
  std::optional<Word> constant = getConstant(division.getRhs());
  if (!constant)
    return true;
  const double d = toFloat(*constant);
  return std::fmod(d, 2) == 0 && std::abs(std::fma(1 / d, d, -1)) > 0x1p-54;
}

/// The doubles by which to multiply a dividend, in order.
static SmallVector<Value, 2> buildFactors(Operation *point, Value divisor,
                                          bool isScaled) {
  OpBuilder b(point);
  Location loc = divisor.getLoc();
  Type f64 = b.getF64Type(), i64 = b.getI64Type();
  auto real = [&](double number) -> Value {
    return arith::ConstantOp::create(b, loc, b.getF64FloatAttr(number));
  };
  // The scale is the significand of 1 / d, rounded up.
  if (std::optional<Word> constant = getConstant(divisor)) {
    const double d = toFloat(*constant);
    if (!isScaled)
      return {real(1 / d)};
    const auto scale = std::bit_cast<double>(
        (std::bit_cast<uint64_t>(1 / d) & kScaleBits) + kOne + kScaleUnit);
    return {real(scale), real(1 / (scale * d))};
  }
  Value one = real(1), d = arith::ExtFOp::create(b, loc, f64, divisor);
  Value reciprocal = arith::DivFOp::create(b, loc, one, d);
  if (!isScaled)
    return {reciprocal};
  Value bits = arith::BitcastOp::create(b, loc, i64, reciprocal);
  bits = arith::AndIOp::create(b, loc, bits,
                               createConstant(b, loc, i64, kScaleBits));
  bits = arith::AddIOp::create(b, loc, bits,
                               createConstant(b, loc, i64, kOne + kScaleUnit));
  Value scale = arith::BitcastOp::create(b, loc, f64, bits);
  Value scaled = arith::MulFOp::create(b, loc, scale, d);
  return {scale, arith::DivFOp::create(b, loc, one, scaled)};
}

static void multiplyInstead(arith::DivFOp division, ValueRange factors) {
  OpBuilder b(division);
  Location loc = division.getLoc();
  Value product =
      arith::ExtFOp::create(b, loc, b.getF64Type(), division.getLhs());
  for (Value factor : factors)
    product = arith::MulFOp::create(b, loc, product, factor);
  division.replaceAllUsesWith(
      arith::TruncFOp::create(b, loc, b.getF32Type(), product).getResult());
  division.erase();
}

/// Makes the factors for their common divisor before `point`.
static void multiplyAll(ArrayRef<arith::DivFOp> divisions, Operation *point) {
  const SmallVector<Value, 2> factors =
      buildFactors(point, arith::DivFOp(divisions.front()).getRhs(),
                   llvm::any_of(divisions, needsScale));
  for (arith::DivFOp division : divisions) {
    sysy::remark(division, "division by a reciprocal in double precision");
    multiplyInstead(division, factors);
  }
}

namespace {
/// What one iteration of a loop does.
struct Workload {
  explicit Workload(const Loop &loop);

  /// Whether the divider is what the iteration waits for.
  bool waitsForDivider() const {
    const unsigned added = kOpsForDivision * numDivisions;
    return !calls && floatOps + added < kDivisionCycles * numDivisions;
  }

  /// By their divisors, if those are invariant.
  llvm::MapVector<Value, SmallVector<arith::DivFOp>> divisions;
  /// By their divisors, if those change, and their blocks.
  llvm::MapVector<std::pair<Value, Block *>, SmallVector<arith::DivFOp>> shared;
  unsigned numDivisions = 0, floatOps = 0;
  bool calls = false;
};
} // namespace

Workload::Workload(const Loop &loop) {
  for (Block *block : loop.blocks)
    for (Operation &op : *block) {
      calls |= isa<LLVM::CallOp>(op);
      floatOps +=
          isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::NegFOp,
              arith::CmpFOp, arith::SIToFPOp, arith::FPToSIOp>(op);
      auto division = dyn_cast<arith::DivFOp>(op);
      if (!division || !division.getType().isF32())
        continue;
      ++numDivisions;
      Value divisor = division.getRhs();
      if (getConstant(divisor) || loop.isInvariant(divisor))
        divisions[divisor].push_back(division);
      else
        shared[{divisor, block}].push_back(division);
    }
}

namespace {
struct FloatReciprocals
    : BodyPass<sysy::impl::FloatReciprocalsBase<FloatReciprocals>> {
  void runOnBody(Region &body) override {
    // Doubles are moved to and from integer registers whole.
    if (body.getOps<arith::DivFOp>().empty() ||
        Target::of(body.getParentOp()).is32Bit())
      return;
    const FlowGraph &graph = getGraphWithCanonicalLoops(body);
    const SmallVector<Loop, 0> loops = graph.getLoops();
    withoutCalls.clear();
    for (const Loop &loop : loops)
      if (!Workload(loop).calls)
        withoutCalls[loop.natural] = &loop;
    for (const Loop &loop : loops)
      if (loop.natural->isInnermost() && withoutCalls.contains(loop.natural))
        rewrite(loop, graph);
      else
        rewriteConstants(loop, graph);
  }

private:
  /// The outermost loop before which a reciprocal can be made and then kept.
  const Loop *findOutermost(const Loop *loop, Value divisor) const {
    const Loop *outer = withoutCalls.lookup(loop->natural->getParentLoop());
    return outer && outer->isInvariant(divisor) ? findOutermost(outer, divisor)
                                                : loop;
  }

  void rewrite(const Loop &loop, const FlowGraph &graph) {
    const Workload workload(loop);
    for (const auto &[divisor, divisions] :
         workload.divisions.getArrayRef().take_front(kMaxDivisors)) {
      const Loop &outermost = *findOutermost(&loop, divisor);
      const bool isConstant = getConstant(divisor).has_value();
      const size_t sureToRun = llvm::count_if(divisions, [&](Operation *op) {
        return graph.dominates(op->getBlock(), loop.latch);
      });
      const char *obstacle = nullptr;
      if (!workload.waitsForDivider())
        obstacle = "its loop has other work that takes as long";
      else if (!isConstant &&
               sureToRun < (&outermost == &loop ? kMinDivisions : 1))
        obstacle = "it may run too seldom to repay a reciprocal";
      if (obstacle) {
        sysy::remark(divisions.front(), Twine("division kept: ") + obstacle);
        continue;
      }
      multiplyAll(divisions, outermost.preheader->getTerminator());
      (isConstant ? numByConstant : numByInvariant) += divisions.size();
    }
    for (const auto &[key, divisions] : workload.shared)
      if (divisions.size() >= kMinDivisions && workload.waitsForDivider()) {
        Operation *source =
            arith::DivFOp(divisions.front()).getRhs().getDefiningOp();
        multiplyAll(divisions, source && source->getBlock() == key.second
                                   ? source->getNextNode()
                                   : &key.second->front());
        numByInvariant += divisions.size();
      }
  }

  /// Beside calls and inner loops no factor keeps a register, but a constant
  /// one can be made where it is used.
  static void rewriteConstants(const Loop &loop, const FlowGraph &graph) {
    for (Block *block : loop.blocks)
      if (graph.getLoopOf(block) == loop.natural)
        for (auto division :
             llvm::make_early_inc_range(block->getOps<arith::DivFOp>()))
          if (division.getType().isF32() && getConstant(division.getRhs()) &&
              !needsScale(division)) {
            multiplyAll(division, division);
            ++numByConstant;
          }
  }

  DenseMap<CFGLoop *, const Loop *> withoutCalls;
};
} // namespace
