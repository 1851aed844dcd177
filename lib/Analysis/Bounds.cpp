//===- Bounds.cpp - How large integers get in structured code -------------===//

#include "SysY/Analysis/Bounds.h"

#include "Analysis/Conditions.h"
#include "Analysis/Queries.h"

using namespace mlir;
using namespace mlir::sysy;

/// Each question has a constant cost: it looks this far into an expression,
/// this far out for tests, and at this many of a loop's ops for subscripts.
static constexpr unsigned kMaxDepth = 12;
static constexpr unsigned kMaxAncestors = 12;
static constexpr unsigned kMaxScannedOps = 48;

Bounds::Bounds(Operation *at) : place(at) {
  for (unsigned i = 0; i < kMaxAncestors && at && at->getParentOp(); ++i) {
    Operation *parent = at->getParentOp();
    if (auto branch = dyn_cast<ConditionalOpInterface>(parent))
      assume(branch.getCondition(), at->getBlock() == branch.getArm(true));
    if (isa<WhileOp>(parent))
      assumePassedTests(at);
    at = parent;
  }
}

/// Learns from each `if (c) break;` or the like that comes before `at`.
void Bounds::assumePassedTests(Operation *at) {
  unsigned scanned = 0;
  for (Operation &op : *at->getBlock()) {
    if (&op == at || ++scanned > kMaxScannedOps)
      return;
    if (auto test = dyn_cast<IfOp>(op))
      for (bool outcome : {true, false})
        if (isExit(&test.getArm(!outcome)->back()))
          assume(test.getCondition(), outcome);
  }
}

void Bounds::assume(Value condition, bool holds) {
  forEachImplied(condition, holds, [&](const Comparison &fact) {
    if (fact.rhs)
      facts.push_back({fact.lhs, fact.predicate, fact.rhs});
  });
}

Interval Bounds::compute(Value value, unsigned depth) {
  if (std::optional<int64_t> constant = getIntConstant(value))
    return *constant;
  Type type = value.getType();
  Interval all = Interval::full(type);
  if (depth > kMaxDepth || !(type.isInteger(32) || type.isInteger(64)))
    return all;
  // The entry also stops facts about two values from chasing each other.
  auto [known, isNew] = intervals.try_emplace(value, all);
  if (!isNew)
    return known->second;

  Interval range = computeDefined(value, depth + 1);
  intervals[value] = range;
  for (const Fact &fact : facts)
    if (fact.subject == value) {
      Interval narrowed =
          range.satisfying(fact.predicate, compute(fact.other, depth + 1));
      range = narrowed.isEmpty() ? range.min : narrowed;
    }
  return intervals[value] = range;
}

/// What the definition of `value` tells.
Interval Bounds::computeDefined(Value value, unsigned depth) {
  Interval all = Interval::full(value.getType());
  if (scf::ForOp loop = getLoopOfInductionVar(value); loop && isCounted(loop)) {
    Interval lower = compute(loop.getLowerBound(), depth);
    Interval range = all.satisfying(arith::CmpIPredicate::sge, lower)
                         .satisfying(arith::CmpIPredicate::slt,
                                     compute(loop.getUpperBound(), depth));
    // An iteration may start before its subscripts show that it is one too
    // many.
    Interval reach =
        lower + Interval(0, computeMaxTripCount(loop, depth)) * getStep(loop);
    if (reach.isFinite())
      range = range.intersect(reach);
    if (lower.isConstant() && !range.isEmpty() && reach.isFinite())
      range.max -= (range.max - lower.min) % getStep(loop);
    return range.isEmpty() ? lower.min : range;
  }

  Operation *op = value.getDefiningOp();
  if (!op || !isArith(op))
    return all;
  auto operands = llvm::map_to_vector<3>(op->getOperands(), [&](Value operand) {
    return compute(operand, depth);
  });
  // The op may stand under a test that `place` does not.
  return evaluateRange(op, operands, /*trustsFlags=*/false);
}

int64_t Bounds::computeMaxTripCount(scf::ForOp loop, unsigned depth) {
  int64_t step = getStep(loop);
  Interval span = compute(loop.getUpperBound(), depth) -
                  compute(loop.getLowerBound(), depth);
  int64_t iterations =
      span.isFinite()
          ? llvm::divideCeilSigned(std::max<int64_t>(span.max, 0), step)
          : Interval::kInfinity;

  Value iv = loop.getInductionVar();
  unsigned scanned = 0;
  for (Operation &op : *loop.getBody()) {
    if (++scanned > kMaxScannedOps)
      break;
    std::optional<Access> access = Access::of(&op);
    if (!access)
      continue;
    for (auto [subscript, size] :
         llvm::zip_equal(access->subscripts, access->getType().getShape())) {
      Polynomial moving = getMovingPart(subscript, loop);
      int64_t stride = moving.factorOf(iv).getOffset();
      if (stride == 0 || moving != Polynomial::atom(iv) * stride ||
          std::abs(stride) > kMaxElements / step)
        continue;
      // The subscript cannot jump the gap between this array and its own image
      // 2^32 elements on.
      int64_t extent = size == RefType::kUnknownSize ? kMaxElements : size;
      iterations = std::min(
          iterations, llvm::divideCeilSigned(extent, std::abs(stride) * step));
    }
  }
  return iterations;
}

Interval Bounds::of(Value value) {
  auto saturate = [](int64_t end) {
    return std::clamp(end, -Interval::kInfinity, Interval::kInfinity);
  };
  Interval range = getRange(value);
  return {saturate(range.min), saturate(range.max)};
}

Interval Bounds::of(const Polynomial &polynomial) {
  Interval sum = polynomial.getOffset();
  for (const Polynomial::Term &term : polynomial.getTerms())
    sum = sum + of(term.first) * (term.second ? of(term.second) : 1) *
                    term.coefficient;
  return sum;
}

Polynomial Bounds::getExactForm(Value value, Interval known) {
  Polynomial form = Polynomial::of(value);
  if (form == Polynomial::atom(value) || (of(form) - known).isNarrow())
    return form;
  return Polynomial::atom(value);
}

std::optional<bool> Bounds::decide(arith::CmpIOp compare) {
  Interval outcome = evaluateRange(
      compare, {getRange(compare.getLhs()), getRange(compare.getRhs())});
  return outcome.isConstant() ? std::optional(outcome.min != 0) : std::nullopt;
}

/// Whether `op` has run, or is sure to run, whenever `place` does.
static bool runsWith(Operation *op, Operation *place) {
  Operation *next =
      place ? op->getBlock()->findAncestorOpInBlock(*place) : nullptr;
  if (!next)
    return false;
  if (op->isBeforeInBlock(next))
    return true;
  unsigned scanned = 0;
  auto mayDivert = [&](Operation *inner) {
    // A call or an exit declares no effects, and may never come back.
    bool goesOn = isStructured(inner) ? !isa<WhileOp>(inner)
                                      : isa<MemoryEffectOpInterface>(inner);
    return ++scanned > kMaxScannedOps || !goesOn;
  };
  while (next != op && !containsOp(*next, mayDivert))
    next = next->getNextNode();
  return next == op;
}

/// Whether `use`, if it runs, shows that its value suits `dimension` of `ref`.
static bool showsInRange(OpOperand &use, Value ref, unsigned dimension) {
  Operation *op = use.getOwner();
  unsigned first = isa<StoreOp>(op) ? 2 : 1;
  if (!isa<LoadOp, StoreOp>(op) || use.getOperandNumber() < first)
    return false;
  Value other = op->getOperand(first - 1);
  unsigned otherDimension = use.getOperandNumber() - first;
  int64_t size = cast<RefType>(ref.getType()).getShape()[dimension];
  int64_t otherSize = cast<RefType>(other.getType()).getShape()[otherDimension];
  if (size == RefType::kUnknownSize || otherSize == RefType::kUnknownSize)
    return other == ref && otherDimension == dimension;
  return otherSize <= size;
}

bool Bounds::isInRange(const Access &access) {
  for (auto [dimension, index] : llvm::enumerate(access.getIndices())) {
    int64_t size = access.getType().getShape()[dimension];
    if (size != RefType::kUnknownSize && of(index).isWithin({0, size - 1}))
      continue;
    if (!llvm::hasNItemsOrLess(index.getUses(), kMaxScannedOps) ||
        llvm::none_of(index.getUses(), [&](OpOperand &use) {
          return showsInRange(use, access.ref, dimension) &&
                 runsWith(use.getOwner(), place);
        }))
      return false;
  }
  return true;
}
