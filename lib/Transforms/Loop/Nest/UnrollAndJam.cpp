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

#include "Analysis/Memory/CarriedDependence.h"
#include "Analysis/Reductions.h"
#include "FuseLoops.h"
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
  SmallVector<Operation *> loops;
  outer.getBody()->walk([&](Operation *op) {
    if (isLoop(op))
      loops.push_back(op);
  });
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
      std::all_of(outer.getBody()->begin(), parent->getIterator(),
                  [](Operation &op) { return onlyReads(&op); }))
    return Nest{outer, inner};
  return std::nullopt;
}

/// Whether `other` names, in the outer loop's next iteration, the row of
/// `access`.
static bool isNextRow(const Access &access, const Access &other, Nest nest) {
  if (!isSameRef(access.ref, other.ref))
    return false;
  Polynomial offset = other.getOffset();
  return offset + offset.factorOf(nest.outer.getInductionVar()) *
                      getStep(nest.outer) ==
         access.getOffset();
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
    saved += access.getStride(nest.outer) == 0 || sharesLine ||
             (!waitsForFloats && !access.isStore() &&
              llvm::any_of(accesses, [&](const Access &other) {
                return isNextRow(access, other, nest);
              }));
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
  if (getStep(nest.inner) != 1 ||
      Bounds(nest.inner).getMaxTripCount(nest.inner) < kMinColumns)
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
      Polynomial offset = access.getOffset();
      offset = offset + offset.factorOf(nest.outer.getInductionVar()) *
                            (iteration * getStep(nest.outer));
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
  int64_t iterations = Bounds(nest.outer).getMaxTripCount(nest.outer);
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

namespace {
class Jammer {
public:
  Jammer(Nest nest, unsigned factor, int64_t lag)
      : nest(nest), lag(lag), iterations(factor) {}

  /// Returns the jammed inner loop.
  scf::ForOp run() {
    scf::ForOp outer = nest.outer;
    OpBuilder builder(outer);
    scf::ForOp unrolled = createLoop(
        builder, outer.getLoc(), outer.getLowerBound(), outer.getUpperBound(),
        getStep(outer) * iterations.size(), outer.getInitArgs(),
        [&](OpBuilder &at, Value iv, ValueRange inits) {
          for (auto [index, iteration] : llvm::enumerate(iterations))
            iteration.map(
                outer.getInductionVar(),
                buildOffsetInductionVar(at, iv, index * getStep(outer)));
          return jamBody(at, inits);
        });
    scf::ForOp jammed = fuseLoops(rows, lag);
    outer->replaceAllUsesWith(unrolled);
    outer.erase();
    return jammed;
  }

private:
  static SmallVector<Value> lookup(IRMapping &iteration, ValueRange values) {
    return llvm::map_to_vector(
        values, [&](Value value) { return iteration.lookupOrDefault(value); });
  }
  static void clone(OpBuilder &builder, Block::iterator begin,
                    Block::iterator end, IRMapping &iteration) {
    for (Operation &op : llvm::make_range(begin, end))
      builder.clone(op, iteration);
  }
  void cloneBefore(OpBuilder &builder, Operation *op) {
    for (IRMapping &iteration : iterations)
      clone(builder, op->getBlock()->begin(), op->getIterator(), iteration);
  }
  static void cloneAfter(OpBuilder &builder, Operation *op,
                         IRMapping &iteration) {
    clone(builder, std::next(op->getIterator()),
          std::prev(op->getBlock()->end()), iteration);
  }

  SmallVector<Value> jamBody(OpBuilder &builder, SmallVector<Value> carried);
  void jamGuarded(OpBuilder &builder, scf::IfOp test);
  void jamInner(OpBuilder &builder);

  Nest nest;
  int64_t lag;
  /// The copies that each of the jammed iterations has of the outer loop's
  /// values.
  SmallVector<IRMapping, 0> iterations;
  /// Their copies of the inner loop, side by side.
  SmallVector<scf::ForOp> rows;
};
} // namespace

void Jammer::jamInner(OpBuilder &builder) {
  cloneBefore(builder, nest.inner);
  for (IRMapping &iteration : iterations)
    rows.push_back(cast<scf::ForOp>(builder.clone(*nest.inner, iteration)));
}

void Jammer::jamGuarded(OpBuilder &builder, scf::IfOp test) {
  cloneBefore(builder, test);
  Location loc = test.getLoc();
  ExprBuilder b(builder.getBlock(), builder.getInsertionPoint(), loc);
  Value allRun = b.constant(builder.getI1Type(), 1);
  for (IRMapping &iteration : iterations) {
    Value condition = iteration.lookupOrDefault(test.getCondition());
    allRun = b.create<arith::AndIOp>(allRun,
                                     nest.inner->getBlock() == test.thenBlock()
                                         ? condition
                                         : b.logicalNot(condition));
  }
  auto branch =
      scf::IfOp::create(builder, loc, allRun, /*withElseRegion=*/true);
  OpBuilder together = branch.getThenBodyBuilder();
  jamInner(together);
  for (IRMapping &iteration : iterations) {
    cloneAfter(together, nest.inner, iteration);
    cloneAfter(together, test, iteration);
  }

  OpBuilder apart = branch.getElseBodyBuilder();
  Value first = iterations.front().lookup(nest.outer.getInductionVar());
  int64_t step = getStep(nest.outer);
  createLoop(apart, loc, first,
             buildOffsetInductionVar(apart, first, step * iterations.size()),
             step, {}, [&](OpBuilder &at, Value iv, ValueRange) {
               return cloneIteration(at, nest.outer, iv, {});
             });
}

SmallVector<Value> Jammer::jamBody(OpBuilder &builder,
                                   SmallVector<Value> carried) {
  if (auto test = dyn_cast<scf::IfOp>(nest.inner->getParentOp())) {
    jamGuarded(builder, test);
    return {};
  }
  jamInner(builder);
  for (IRMapping &iteration : iterations) {
    iteration.map(nest.outer.getRegionIterArgs(), carried);
    cloneAfter(builder, nest.inner, iteration);
    carried = lookup(iteration, nest.outer.getYieldedValues());
  }
  return carried;
}

namespace {
struct UnrollAndJam : LoopPass<sysy::impl::UnrollAndJamBase<UnrollAndJam>> {
  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    if (isInnermost(loop))
      return false;
    auto keep = [&](const char *why) {
      return decline(loop, Twine("loop not jammed: ") + why);
    };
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
    if (const char *obstacle =
            nest->findCarriedObstacle(&Nest::findInnerReduction))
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
    tidyAccesses(Jammer(*nest, factor, lag).run(), facts.dependences);
    ++numJammed;
    numSkewed += lag != 0;
    return true;
  }
};
} // namespace
