//===- UnrollAndJam.cpp - Share an inner loop between iterations ----------===//
//
//   for k { for j { c[j] += a[k] * b[k][j] } }
//       =>   for k step 2 {
//              for j { c[j] += a[k] * b[k][j] + a[k + 1] * b[k + 1][j] } }
//
// Legal just when the two loops could be interchanged; each element still gets
// its terms in the same order. If a test guards the inner loop, the iterations
// are jammed when all their guards hold, and run one by one when they do not.
//
// If each iteration of the inner loop waits for the last, as in Gauss-Seidel or
// dynamic programming, the rows are skewed: each stays a few columns behind the
// one above, so that what it needs from there is ready and their waits overlap.
//
//===----------------------------------------------------------------------===//

#include "Nest.h"

#define DEBUG_TYPE "sysy-unroll-and-jam"
ALWAYS_ENABLED_STATISTIC(numJammed, "loops unrolled and jammed");
ALWAYS_ENABLED_STATISTIC(numSkewed, "of those, with skewed rows");

namespace mlir::sysy {
#define GEN_PASS_DEF_UNROLLANDJAM
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr unsigned kMaxFactor = 4;
/// The size of a jammed inner body. One that waits for floats has more to gain,
/// and more registers.
static constexpr unsigned kMaxSize = 80, kMaxFloatSize = 120;

/// The nest of `outer` and an innermost loop that a test may guard.
static std::optional<Nest> matchNest(scf::ForOp outer) {
  SmallVector<Operation *> loops = collectOps(*outer.getBody(), isLoop);
  auto inner = loops.size() == 1 ? dyn_cast<scf::ForOp>(loops[0]) : nullptr;
  if (!inner || !hasInvariantBounds(inner, outer) ||
      inner->hasAttr(kShortAttrName) || inner->hasAttr(kColdAttrName))
    return std::nullopt;
  Operation *parent = inner->getParentOp();
  if (parent == outer)
    return Nest{outer, inner};
  // The iterations that run one by one repeat the head, so it must only read.
  if (isa<scf::IfOp>(parent) && parent->getParentOp() == outer &&
      parent->getNumResults() == 0 && outer.getNumResults() == 0 &&
      llvm::all_of(llvm::make_pointer_range(getOpsBefore(parent)), onlyReads))
    return Nest{outer, inner};
  return std::nullopt;
}

/// The offset of `access`, so many iterations of the outer loop later.
static Polynomial getOffsetAfter(const Access &access, int64_t iterations,
                                 Nest nest) {
  Polynomial offset = access.getOffset();
  return offset + offset.factorOf(nest.outer.getInductionVar()) *
                      (iterations * getStep(nest.outer));
}

static bool isFloatArithmetic(Operation &op) {
  return isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp>(op);
}

/// Whether an iteration of the inner loop would gain by having company.
static bool isWorthJamming(Nest nest, ArrayRef<Access> accesses) {
  // A float sum waits for each addition; other sums can use that time.
  if (llvm::any_of(nest.inner.getResultTypes(),
                   [](Type type) { return type.isF32(); }))
    return true;
  // Sharing a neighbour's row saves nothing if floats are what takes the time.
  bool waitsForFloats =
      size_t(llvm::count_if(*nest.inner.getBody(), isFloatArithmetic)) + 1 >=
      accesses.size();
  unsigned saved = 0;
  for (const Access &access : accesses) {
    if (access.op->getParentOp() != nest.inner ||
        access.getStride(nest.inner) == 0)
      continue;
    bool sharesLine =
        nest.getLineCost(access, nest.outer) == 1 &&
        nest.getLineCost(access, nest.inner) == nest.getLineElements();
    auto comesToThisRow = [&](const Access &other) {
      return isSameRef(access.ref, other.ref) &&
             getOffsetAfter(other, 1, nest) == access.getOffset();
    };
    saved += access.getStride(nest.outer) == 0 || sharesLine ||
             (!waitsForFloats && !access.isStore() &&
              llvm::any_of(accesses, comesToThisRow));
  }
  // At least a tenth of the work.
  return saved * 10 >= estimateBodySize(nest.inner);
}

/// The lag at which no row needs what the one above makes in the same
/// iteration. Zero if they need nothing of each other, or are too short to
/// skew.
static int64_t chooseLag(Nest nest, ArrayRef<Access> accesses,
                         const Dependences &dependences) {
  constexpr int64_t kMinColumns = 32;
  if (getStep(nest.inner) != 1 || getMaxTripCount(nest.inner) < kMinColumns)
    return 0;
  // Whether a row may meet a later one that is at least `behind` columns
  // behind.
  auto mayMeet = [&](int64_t behind) {
    const Direction orders[] = {
        {nest.outer, Direction::Earlier},
        {nest.inner, nest.inner, Direction::Later, behind - 1}};
    Assumptions assumptions;
    return llvm::any_of(accesses, [&](const Access &a) {
      return llvm::any_of(accesses, [&](const Access &b) {
        return (a.isStore() || b.isStore()) &&
               dependences.mayMeet(a, b, orders, &assumptions);
      });
    });
  };
  int64_t lag = 0;
  while (lag < kMaxLag && mayMeet(lag))
    ++lag;
  return lag;
}

/// Whether `factor` iterations fit in the registers, and their rows in a cache
/// set.
static bool fits(Nest nest, ArrayRef<Access> accesses, unsigned factor) {
  llvm::SmallPtrSet<Value, 8> inputs;
  nest.inner.getBody()->walk([&](Operation *op) {
    if (isa<LoadOp>(op))
      return;
    for (Value operand :
         op->getOperands().take_front(isa<StoreOp>(op) ? 1 : -1))
      if (!isDefinedIn(operand, nest.inner) && !getConstant(operand))
        inputs.insert(operand);
  });
  inputs.insert_range(nest.inner.getRegionIterArgs());
  unsigned registers = 0;
  for (Value input : inputs)
    if (!input.getType().isF32())
      registers += isDefinedIn(input, nest.outer) ? factor : 1;

  // A stream is a pointer that steps through one row.
  SmallVector<std::pair<Value, Polynomial>> streams;
  unsigned alignedStreams = 0;
  for (const Access &access : accesses)
    for (unsigned iteration = 0; iteration < factor; ++iteration) {
      Polynomial offset = getOffsetAfter(access, iteration, nest);
      auto isNear = [&](const std::pair<Value, Polynomial> &stream) {
        std::optional<int64_t> distance = (stream.second - offset).asConstant();
        return isSameRef(stream.first, access.ref) && distance &&
               std::abs(*distance) < nest.getLineElements();
      };
      if (llvm::any_of(streams, isNear))
        continue;
      streams.emplace_back(access.ref, offset);
      RefType type = access.getType();
      alignedStreams += type.getRank() > 1 &&
                        type.getShape().back() * RefType::kElementBytes %
                                nest.getCache().getWayBytes() ==
                            0;
    }
  return registers + streams.size() <= nest.target.getLoopRegisters() &&
         alignedStreams <= nest.getCache().ways;
}

static unsigned chooseFactor(Nest nest, ArrayRef<Access> accesses, bool waits) {
  const unsigned maxSize =
      waits && llvm::any_of(*nest.inner.getBody(), isFloatArithmetic)
          ? kMaxFloatSize
          : kMaxSize;
  int64_t iterations = getMaxTripCount(nest.outer);
  unsigned factor = kMaxFactor;
  while (factor > 1 && (factor > iterations ||
                        factor * estimateBodySize(nest.inner) > maxSize ||
                        !fits(nest, accesses, factor)))
    factor /= 2;
  return factor;
}

/// Lets the inner loop start each reduction afresh, and the tail take it in.
static void detachReductions(Nest nest) {
  for (auto [index, carried] :
       llvm::enumerate(nest.outer.getRegionIterArgs())) {
    std::optional<unsigned> position = nest.findInnerReduction(index);
    if (!position)
      continue;
    Value part = nest.inner.getResult(*position);
    SmallVector<OpOperand *> uses(llvm::make_pointer_range(part.getUses()));
    ExprBuilder before(nest.inner);
    OpBuilder after(nest.inner->getNextNode());
    Location loc = part.getLoc();
    Value identity, whole;
    if (std::optional<Reduction> reduction =
            Reduction::match(nest.outer, index)) {
      reduction->dropFacts();
      identity = before.constant(part.getType(), reduction->getIdentity());
      whole = reduction->combine(after, loc, carried, part);
    } else if (auto beats = matchFloatExtreme(nest.inner, *position)) {
      identity = arith::ConstantFloatOp::create(
          before.getBuilder(), loc, after.getF32Type(),
          APFloat::getInf(APFloat::IEEEsingle(),
                          *beats == arith::CmpFPredicate::OGT));
      whole = arith::SelectOp::create(
          after, loc, arith::CmpFOp::create(after, loc, *beats, part, carried),
          part, carried);
    }
    nest.inner.getInitArgsMutable()[*position].set(identity);
    for (OpOperand *use : uses)
      use->set(whole);
  }
}

/// Builds the branch on all the guards, and gives the arm in which they hold.
static OpBuilder jamGuards(OpBuilder &builder, scf::IfOp test, Nest nest,
                           Iterations iterations) {
  for (IRMapping &iteration : iterations)
    cloneOps(builder, getOpsBefore(test), iteration);
  Location loc = test.getLoc();
  ExprBuilder b(builder.getBlock(), builder.getInsertionPoint(), loc);
  const bool isInThen = nest.inner->getBlock() == test.thenBlock();
  Value allRun = b.constant(builder.getI1Type(), 1);
  for (IRMapping &iteration : iterations) {
    Value holds = iteration.lookupOrDefault(test.getCondition());
    allRun =
        b.create<arith::AndIOp>(allRun, isInThen ? holds : b.logicalNot(holds));
  }
  auto branch =
      scf::IfOp::create(builder, loc, allRun, /*withElseRegion=*/true);

  OpBuilder apart = branch.getElseBodyBuilder();
  Value first = iterations.front().lookup(nest.outer.getInductionVar());
  int64_t step = getStep(nest.outer);
  Value end = buildOffsetInductionVar(apart, first, step * iterations.size());
  cloneIteration(apart, nest.outer, enterNewLoop(apart, loc, first, end, step),
                 {});
  return branch.getThenBodyBuilder();
}

/// Returns the jammed inner loop.
static scf::ForOp jam(Nest nest, unsigned factor, int64_t lag) {
  auto test = dyn_cast<scf::IfOp>(nest.inner->getParentOp());
  // Each iteration's copy of the inner loop, side by side.
  SmallVector<scf::ForOp> rows;
  auto buildBody = [&](OpBuilder &body, Iterations iterations,
                       SmallVector<Value> carried) {
    OpBuilder at = test ? jamGuards(body, test, nest, iterations) : body;
    for (IRMapping &iteration : iterations)
      cloneOps(at, getOpsBefore(nest.inner), iteration);
    for (IRMapping &iteration : iterations)
      rows.push_back(cast<scf::ForOp>(at.clone(*nest.inner, iteration)));
    for (IRMapping &iteration : iterations) {
      iteration.map(nest.outer.getRegionIterArgs(), carried);
      cloneOps(at, getOpsAfter(nest.inner), iteration);
      if (test)
        cloneOps(at, getOpsAfter(test), iteration);
      carried = lookUpAll(iteration, nest.outer.getYieldedValues());
    }
    return carried;
  };
  runTogether(nest.outer, factor, buildBody);
  return fuseLoops(rows, lag);
}

namespace {
struct UnrollAndJam : LoopPass<sysy::impl::UnrollAndJamBase<UnrollAndJam>> {
  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    if (isInnermost(loop))
      return false;
    auto keep = declineAs(loop, "loop not jammed");
    std::optional<Nest> nest = matchNest(loop);
    if (!nest)
      return keep(
          "it needs a single inner loop, with bounds that do not change");
    if (estimateBodySize(nest->inner) * 2 > kMaxSize)
      return keep("the inner loop is too large to copy");
    SmallVector<Access, 0> accesses = collectAccesses(nest->inner);
    const bool waits = isLatencyBound(nest->inner, accesses);
    if (!waits && !isWorthJamming(*nest, accesses))
      return keep("its iterations would share too little");
    unsigned factor = chooseFactor(*nest, accesses, waits);
    if (factor == 1)
      return keep("two iterations would not fit in the registers or the cache");
    if (const char *obstacle = nest->findCarriedObstacle(/*onlySums=*/false))
      return keep(obstacle);
    const int64_t lag =
        waits ? chooseLag(*nest, accesses, facts.dependences) : 0;
    Assumptions assumptions;
    if (const char *obstacle =
            nest->findMemoryObstacle(facts, assumptions, lag))
      return keep(obstacle);
    sysy::remark(loop, "loop unrolled " + Twine(factor) + " times and jammed" +
                           (lag ? ", at a lag of " + Twine(lag) : Twine()));
    versionOn(loop, assumptions);
    splitOffRemainder(loop, factor);
    detachReductions(*nest);
    tidyAccesses(jam(*nest, factor, lag), facts.dependences);
    ++numJammed;
    numSkewed += lag != 0;
    return true;
  }
};
} // namespace
