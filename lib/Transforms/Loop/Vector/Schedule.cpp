//===- Schedule.cpp - Keep both of the vector unit's pipes busy -----------===//
//
// Vector registers are chosen before instruction selection, so the order of
// vector ops is settled here. Two things hide their waits:
//
//   for k { x = load(k); use(x) }                       software pipelining
//     =>  x = load(0); for k < n - 1 { y = load(k + 1); use(x); x = y } use(x)
//
//   a = x * p; s += a; b = x * q; t += b                list scheduling
//     =>  a = x * p; b = x * q; s += a; t += b
//
// Both need more registers, and go only as far as those last.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Vector/Vectorize.h"

using namespace mlir;
using namespace mlir::sysy;

/// How many vector ops may be passed over.
static constexpr unsigned kMaxWindow = 8;

/// The loop writes nothing, and each iteration makes all of `loads`.
static void loadOneAhead(scf::ForOp loop, ArrayRef<Value> loads) {
  addZeroTripCheck(loop);
  ExprBuilder b(loop);
  auto loadAt = [&](OpBuilder &builder, Value iv) {
    IRMapping mapping;
    mapping.map(loop.getInductionVar(), iv);
    return llvm::map_to_vector(loads, [&](Value load) {
      return recompute(load, loop, builder, mapping);
    });
  };
  auto finishIteration = [&](OpBuilder &builder, Value iv, ValueRange carried) {
    IRMapping mapping;
    mapping.map(loop.getInductionVar(), iv);
    mapping.map(loop.getRegionIterArgs(), carried.drop_back(loads.size()));
    mapping.map(loads, carried.take_back(loads.size()));
    for (Operation &op : loop.getBody()->without_terminator())
      if (op.getNumResults() != 1 ||
          !llvm::is_contained(loads, op.getResult(0)))
        builder.clone(op, mapping);
    return lookUpAll(mapping, loop.getYieldedValues());
  };
  SmallVector<Value> inits(loop.getInitArgs());
  inits.append(loadAt(b.getBuilder(), loop.getLowerBound()));
  Value last = b.add(loop.getUpperBound(), -1);
  scf::ForOp steady =
      createLoop(b.getBuilder(), loop.getLoc(), loop.getLowerBound(), last, 1,
                 inits, [&](OpBuilder &at, Value iv, ValueRange carried) {
                   const SmallVector<Value> ahead =
                       loadAt(at, buildOffsetInductionVar(at, iv, 1));
                   SmallVector<Value> next = finishIteration(at, iv, carried);
                   next.append(ahead);
                   return next;
                 });
  IRRewriter(loop).replaceOp(
      loop, finishIteration(b.getBuilder(), last, steady.getResults()));
}

static void pipeline(scf::ForOp loop, unsigned spareGroups) {
  if (getStep(loop) != 1 || !llvm::all_of(*loop.getBody(), [](Operation &op) {
        return op.getNumRegions() == 0 && !isa<lanes::StoreOp>(op);
      }))
    return;
  // What arithmetic gives from the induction variable.
  DenseSet<Value> known{loop.getInductionVar()};
  auto isKnown = [&](Value value) {
    return known.contains(value) || !isDefinedIn(value, loop);
  };
  SmallVector<Value> loads;
  // Both copies live from the body's start, as only the first load did before.
  bool isFirst = true;
  for (Operation &op : *loop.getBody()) {
    const unsigned groups =
        isa<lanes::LoadOp>(op) ? 2 - std::exchange(isFirst, false) : 0;
    if (!llvm::all_of(op.getOperands(), isKnown))
      continue;
    if (isArith(&op))
      known.insert_range(op.getResults());
    if (!isa<lanes::LoadOp, LoadOp>(op) || groups > spareGroups)
      continue;
    spareGroups -= groups;
    loads.push_back(op.getResult(0));
  }
  if (!loads.empty())
    loadOneAhead(loop, loads);
}

static bool usesMask(Operation *op) {
  return llvm::any_of(op->getOperands(), lanes::isMask) ||
         llvm::any_of(op->getResults(), lanes::isMask);
}

/// Whether `later` must stay after `earlier`. Masks have too few registers to
/// change their order.
static bool mustFollow(Operation *later, Operation *earlier) {
  return llvm::any_of(later->getOperands(),
                      [&](Value operand) {
                        return operand.getDefiningOp() == earlier;
                      }) ||
         later->getNumRegions() != 0 || earlier->getNumRegions() != 0 ||
         later->hasTrait<OpTrait::IsTerminator>() ||
         (isa<lanes::StoreOp>(later) && !isPure(earlier)) ||
         (isa<lanes::StoreOp>(earlier) && !isPure(later)) ||
         (usesMask(later) && usesMask(earlier));
}

/// Of the next `window` vector ops, takes the one that can start first.
static void reorder(Block &block, unsigned group, unsigned window) {
  DenseMap<Operation *, double> doneAt;
  std::array<double, 2> pipes = {};
  double now = 0;
  auto getPipe = [&](Operation *op) -> double & {
    return pipes[isa<lanes::LoadOp, lanes::StoreOp>(op)];
  };
  auto getStart = [&](Operation *op) {
    if (!lanes::isLanesOp(op))
      return 0.0;
    double start = std::max(now, getPipe(op));
    for (Value operand : op->getOperands())
      start = std::max(start, doneAt.lookup(operand.getDefiningOp()));
    return start;
  };
  for (Operation *next = &block.front(); next != &block.back();) {
    Operation *best = next;
    SmallVector<Operation *> passed;
    unsigned seen = 0;
    for (Operation *op = next; op && seen < window; op = op->getNextNode()) {
      if (getStart(op) < getStart(best) &&
          llvm::none_of(passed, [&](Operation *earlier) {
            return mustFollow(op, earlier);
          }))
        best = op;
      passed.push_back(op);
      seen += lanes::isLanesOp(op) || op->getNumRegions() != 0;
    }
    if (best == next)
      next = next->getNextNode();
    else
      best->moveBefore(next);
    if (lanes::isLanesOp(best)) {
      now = getStart(best);
      getPipe(best) = now + VectorCost::ofOp(best, group);
      doneAt[best] = getPipe(best) + VectorCost::kLatency;
    }
  }
}

void VectorLoop::schedule(unsigned group) {
  const unsigned spareGroups = VectorCost::countSpareGroups(*this, group);
  origins.clear();
  for (scf::ForOp inner :
       collectOps<scf::ForOp>(*strips.getBody(), isInnermost))
    pipeline(inner, spareGroups);

  strips.getBody()->walk([&](Block *block) {
    const auto before = llvm::to_vector(llvm::make_pointer_range(*block));
    for (unsigned window = kMaxWindow; window > 1; window /= 2) {
      reorder(*block, group, window);
      if (VectorCost::getMaxGroup(*this) >= group)
        return;
      for (Operation *op : before)
        op->moveBefore(block, block->end());
    }
  });
}
