//===- FullUnroll.cpp - Write out a few known iterations ------------------===//
//
//   for k in [0, 3) { s = s + a[k] }   =>   s = s + a[0] + a[1] + a[2]
//
// Always legal. Subscripts become constants, and the loop around becomes the
// innermost one. A loop with breaks keeps its op for them to leave, with all
// the copies in a body that runs once.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"
#include "Transforms/Utils/LoopDryRun.h"

#define DEBUG_TYPE "sysy-full-unroll"
ALWAYS_ENABLED_STATISTIC(numUnrolled, "loops written out");

namespace mlir::sysy {
#define GEN_PASS_DEF_FULLUNROLL
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// The size that a loop may grow to inside another loop, where it runs often,
/// and elsewhere.
static constexpr int64_t kMaxNestedSize = 256;
static constexpr int64_t kMaxSize = 64;

/// How much more it may grow if that turns divisions into cheaper ones, and if
/// it removes inner loops too.
static constexpr int64_t kDivisionBonus = 4, kNestBonus = 3;

/// The size for a loop that tries candidates, most of whose body seldom runs.
static constexpr int64_t kMaxSearchSize = 384;

/// The copies are made whole, with what a dry run expects to fold away.
static constexpr int64_t kMaxCopiedSize = 4096;

/// A longer float sum waits for its own additions, unless it stays a loop for
/// `--sysy-unroll-and-jam` to run beside the next sums.
static constexpr int64_t kMaxChainedIterations = 12;

/// A loop that may leave early seldom gets to its later iterations.
static constexpr int64_t kMaxUncertainIterations = 16;

/// Whether `loop` divides by a value that is a constant in each copy.
static bool dividesByKnownValue(scf::ForOp loop) {
  return containsOp(*loop, [&](Operation *op) {
    if (!isa<arith::DivSIOp, arith::RemSIOp>(op))
      return false;
    auto carried = dyn_cast<BlockArgument>(stripResizes(op->getOperand(1)));
    if (!carried || carried.getOwner() != loop.getBody())
      return false;
    if (carried == loop.getInductionVar())
      return true;
    IntExpr next(loop.getTiedLoopYieldedValue(carried)->get());
    return next.lhs == carried && next.hasConstant &&
           getIntConstant(loop.getTiedLoopInit(carried)->get());
  });
}

/// Whether `loop` recurses for some of its iterations, as backtracking does.
static bool triesCandidates(scf::ForOp loop) {
  StringAttr self = loop->getParentOfType<FuncOp>().getSymNameAttr();
  return containsOp(*loop, [&](Operation *op) {
    return op->getParentOp() != loop && getCalleeName(op) == self;
  });
}

/// The most iterations that `loop` can start, given what `outside` knows.
/// Charges `budget` for what is left of each, and of the loops in it.
static std::optional<int64_t> countAndCharge(Operation *loop, DryRun &outside,
                                             int64_t &budget) {
  Block &body = loop->getRegion(0).front();
  bool isFor = isa<scf::ForOp>(loop);
  auto charge = [&](DryRun &iteration) {
    Operation *inner = nullptr;
    bool goesOn = isFor;
    --budget;
    iteration.run(body, [&](Operation *op) {
      if (op == body.getTerminator())
        goesOn = true;
      else if (inner && inner->isAncestor(op))
        return true;
      else if (!isLoop(op))
        budget -= op->getNumRegions() == 0 ? estimateSize(op) : 1;
      else if (!countAndCharge(inner = op, iteration, budget))
        budget = -1;
      return budget >= 0;
    });
    if (budget < 0)
      return IterationEnd::GiveUp;
    return goesOn ? IterationEnd::MayGoOn : IterationEnd::Leaves;
  };
  return dryRunLoop(loop, outside, isFor ? budget : kMaxUncertainIterations + 1,
                    charge);
}

/// The iterations of a loop whose bounds are a constant apart, as those of a
/// window are.
static std::optional<int64_t> getFixedTripCount(scf::ForOp loop) {
  Bounds bounds(loop);
  std::optional<int64_t> span = (bounds.getExactForm(loop.getUpperBound()) -
                                 bounds.getExactForm(loop.getLowerBound()))
                                    .asConstant();
  if (!span || !llvm::isInt<32>(*span))
    return std::nullopt;
  return llvm::divideCeilSigned(std::max<int64_t>(*span, 0), getStep(loop));
}

static std::optional<int64_t> chooseTripCount(Operation *loop,
                                              LoopFacts &facts) {
  bool runsOften = loop->getParentOfType<scf::ForOp>() ||
                   loop->getParentOfType<WhileOp>() ||
                   !facts.startsProgram(loop->getParentOfType<FuncOp>());
  int64_t limit = runsOften ? kMaxNestedSize : kMaxSize;
  auto counted = dyn_cast<scf::ForOp>(loop);
  if (bool isNest = !isInnermost(loop); isNest || !counted) {
    DryRun outside;
    limit *= isNest ? kNestBonus : 1;
    std::optional<int64_t> iterations = countAndCharge(loop, outside, limit);
    return iterations && *iterations * estimateSize(loop) <= kMaxCopiedSize
               ? iterations
               : std::nullopt;
  }
  std::optional<int64_t> iterations = getFixedTripCount(counted);
  if (iterations > kMaxChainedIterations &&
      isa<scf::ForOp>(loop->getParentOp()) &&
      llvm::any_of(loop->getResultTypes(),
                   [](Type type) { return type.isF32(); }))
    return std::nullopt;
  if (iterations && triesCandidates(counted))
    limit = kMaxSearchSize;
  if (iterations && dividesByKnownValue(counted))
    limit = kMaxNestedSize * kDivisionBonus;
  return iterations && *iterations * estimateBodySize(counted) <= limit
             ? iterations
             : std::nullopt;
}

static void writeOut(scf::ForOp loop, int64_t iterations) {
  ExprBuilder b(loop);
  SmallVector<Value> carried = loop.getInitArgs();
  for (int64_t i = 0; i < iterations; ++i)
    carried =
        cloneIteration(b.getBuilder(), loop,
                       b.add(loop.getLowerBound(), i * getStep(loop)), carried);
  IRRewriter(loop).replaceOp(loop, carried);
}

/// The last of the `iterations` is sure to leave.
static void writeOut(WhileOp loop, int64_t iterations) {
  Region original;
  original.takeBody(loop->getRegion(0));
  Block &body = original.front();
  OpBuilder builder(loop);
  builder.createBlock(&loop->getRegion(0));
  SmallVector<Value> carried = loop.getInits();
  for (int64_t i = 0; i < iterations; ++i) {
    IRMapping mapping;
    mapping.map(body.getArguments(), carried);
    cloneOps(builder, body.without_terminator(), mapping);
    carried = lookUpAll(mapping, body.back().getOperands());
  }
  UnreachableOp::create(builder, loop.getLoc());
  loop.getInitsMutable().clear();
  loop.setFinite(true);
}

namespace {
struct FullUnroll
    : LoopPass<sysy::impl::FullUnrollBase<FullUnroll>, Operation *> {
  /// Bounds that depend on an outer induction variable are constants in its
  /// copies, and a loop's size is known once its inner loop's copies are
  /// tidied.
  unsigned getMaxRounds() const override { return 4; }

  bool rewrite(Operation *loop, LoopFacts &facts) override {
    std::optional<int64_t> iterations = chooseTripCount(loop, facts);
    if (!iterations)
      return decline(loop, "loop not written out: its trip count is not known, "
                           "or the copies would be large");
    if (facts.effects.getEffects(loop).doesInputOutput)
      return decline(
          loop, "loop not written out: its input or output takes the time");
    sysy::remark(loop, Twine("loop of ") +
                           (isa<WhileOp>(loop) ? "at most " : "") +
                           Twine(*iterations) + " iterations written out");
    if (auto counted = dyn_cast<scf::ForOp>(loop))
      writeOut(counted, *iterations);
    else
      writeOut(cast<WhileOp>(loop), *iterations);
    ++numUnrolled;
    return true;
  }
};
} // namespace
