//===- Workload.cpp - How long a nest takes -------------------------------===//

#include "Workload.h"

using namespace mlir;
using namespace mlir::sysy;
using arith::CmpIPredicate;

/// The iterations of a loop whose bounds are not known before its nest starts.
/// Too many would start threads for nothing.
static constexpr double kBlindTripCount = 8;
/// The iterations of a loop whose bounds will be known, in choosing a plan.
static constexpr double kTypicalTripCount = 256;
/// Estimates stop here, so that the product of two fits in an `i64`.
static constexpr int64_t kMaxEstimate = int64_t{1} << 30;
/// How many ops deep a bound may be computed.
static constexpr unsigned kMaxBoundDepth = 6;

/// How often a region of `op` runs each time that `op` does.
static double getRegionWeight(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op); loop && isCounted(loop))
    if (std::optional<int64_t> iterations = getConstantTripCount(loop))
      return double(*iterations);
  return isLoop(op)                        ? kBlindTripCount
         : isa<ConditionalOpInterface>(op) ? 0.5
                                           : 1;
}

static double getCycles(Operation *op, const Target::Core &core) {
  double slot = 1.0 / core.issueWidth;
  if (isa<arith::DivFOp>(op))
    return core.latencies.floatDivide;
  if (isa<arith::DivSIOp, arith::RemSIOp>(op))
    return getConstant(op->getOperand(1))
               ? Target::Size::kDivideByConstant * slot
               : core.latencies.divide;
  if (isa<CallOp>(op))
    return Target::Size::kCall;
  if (isa<ConditionalOpInterface, WhileOp>(op))
    return Target::Size::kBranch;
  // A core has one port for each of these.
  if (isa<LoadOp, StoreOp, arith::MulIOp>(op) ||
      llvm::is_contained(op->getResultTypes(),
                         Float32Type::get(op->getContext())))
    return 1;
  return op->getNumRegions() == 0 ? estimateSize(op) * slot : 0;
}

Needs NeedsAnalysis::ofOwn(Operation *op) {
  Needs needs;
  if (StringAttr name = getCalleeName(op)) {
    CallNode *callee = callGraph.lookup(name);
    if (!callee || callee->isRecursive) {
      needs.recurses = true;
    } else if (!callee->isDeclaration()) {
      if (!functions.contains(callee)) {
        Needs body = of(callee->function);
        functions[callee] = body;
      }
      needs = functions[callee];
      needs.subscriptsBlindly = needs.subscripts;
    }
  } else if (auto local = dyn_cast<LocalOp>(op)) {
    needs.stackBytes =
        local.getType().getNumElements() * RefType::kElementBytes;
  } else if (isa<LoadOp, StoreOp>(op)) {
    ValueRange address = op->getOperands().drop_front(isa<StoreOp>(op));
    auto type = cast<RefType>(address.front().getType());
    needs.subscriptsBlindly = !type.isSized();
    needs.subscripts = !type.isScalar();
  }
  needs.cycles += getCycles(op, core);
  return needs;
}

Needs NeedsAnalysis::of(Operation *op) {
  Needs needs = ofOwn(op);
  // A callee's frame is gone by the next call.
  int64_t calleeBytes = 0;
  op->walk<WalkOrder::PreOrder>([&](Operation *inner) {
    if (inner == op)
      return WalkResult::advance();
    Needs part = of(inner);
    needs.cycles += part.cycles * getRegionWeight(op);
    if (isa<LocalOp>(inner))
      needs.stackBytes += part.stackBytes;
    else
      calleeBytes = std::max(calleeBytes, part.stackBytes);
    needs.recurses |= part.recurses;
    needs.subscripts |= part.subscripts;
    needs.subscriptsBlindly |= part.subscriptsBlindly;
    return WalkResult::skip();
  });
  needs.stackBytes += calleeBytes;
  needs.cycles = std::min<double>(needs.cycles, kMaxEstimate);
  return needs;
}

/// Whether arithmetic gives `value` from what is known before `scope`, and from
/// the induction variables in `nest`.
static bool followsFromCounters(Value value, Operation *scope, Operation *nest,
                                unsigned depth = 0) {
  if (!isDefinedIn(value, scope))
    return true;
  if (!isDefinedIn(value, nest))
    return false;
  Operation *op = value.getDefiningOp();
  if (!op)
    return bool(getLoopOfInductionVar(value));
  return depth < kMaxBoundDepth && op->getNumRegions() == 0 && isPure(op) &&
         llvm::all_of(
             op->getOperands(),
             [&](Value operand) {
               return followsFromCounters(operand, scope, nest, depth + 1);
             });
}

static bool hasBoundsFromCounters(scf::ForOp loop, Operation *scope,
                                  Operation *nest) {
  return followsFromCounters(loop.getLowerBound(), scope, nest) &&
         followsFromCounters(loop.getUpperBound(), scope, nest);
}

Workload::Workload(scf::ForOp loop, scf::ForOp nest, double weight,
                   NeedsAnalysis &needs)
    : loop(loop), weight(weight),
      maxTripCount(double(std::min(getMaxTripCount(loop), kMaxEstimate))),
      hasKnownBounds(hasBoundsFromCounters(loop, nest, nest)) {
  if (!hasKnownBounds)
    maxTripCount = std::min(maxTripCount, kBlindTripCount);
  for (Operation &op : *loop.getBody())
    add(&op, nest, 1, needs);
}

void Workload::add(Operation *op, scf::ForOp nest, double weight,
                   NeedsAnalysis &needs) {
  if (op->hasAttr(kColdAttrName))
    weight = 0;
  if (auto inner = dyn_cast<scf::ForOp>(op))
    return innerLoops.push_back(Workload(inner, nest, weight, needs));
  ownCycles += weight * needs.ofOwn(op).cycles;
  for (Region &region : op->getRegions())
    for (Operation &part : region.getOps())
      add(&part, nest, weight * getRegionWeight(op), needs);
}

const Workload &Workload::find(scf::ForOp inner) const {
  for (const Workload &part : innerLoops)
    if (part.loop->isAncestor(inner))
      return part.find(inner);
  return *this;
}

double Workload::getMaxCycles() const {
  double cycles = ownCycles;
  for (const Workload &inner : innerLoops)
    cycles += inner.weight * inner.getMaxCycles();
  return cycles * maxTripCount;
}

double Workload::guessTripCount() const {
  return getConstantTripCount(loop) ? maxTripCount
                                    : std::min(maxTripCount, kTypicalTripCount);
}

double Workload::guessIterationCycles(Replacement replace) const {
  double cycles = ownCycles;
  for (const Workload &inner : innerLoops)
    cycles += inner.weight * inner.guessCycles(replace);
  return cycles;
}

double Workload::guessCycles(Replacement replace) const {
  std::optional<double> given = replace ? replace(*this) : std::nullopt;
  return given ? *given : guessTripCount() * guessIterationCycles(replace);
}

bool Workload::isKnownBefore(Operation *op) const {
  return !containsOp(*scf::ForOp(loop), [&](Operation *part) {
    auto inner = dyn_cast<scf::ForOp>(part);
    return inner && find(inner).hasKnownBounds &&
           !hasBoundsFromCounters(inner, op, loop);
  });
}

/// Takes each loop around this one to be in its middle iteration.
Value Workload::build(ExprBuilder &b, scf::ForOp nest,
                      IRMapping &middles) const {
  scf::ForOp counted = loop;
  Type i64 = b.getBuilder().getI64Type();
  auto limit = [&](Value value, double most) {
    return b.withConstant<arith::MinSIOp>(value, int64_t(most));
  };
  Value lower = b.constant(i64, 0);
  Value span = b.constant(i64, int64_t(maxTripCount) * getStep(counted));
  if (hasKnownBounds) {
    lower = recompute(counted.getLowerBound(), nest, b.getBuilder(), middles);
    span =
        b.sub(recompute(counted.getUpperBound(), nest, b.getBuilder(), middles),
              lower);
    span = b.withConstant<arith::MaxSIOp>(span, 0);
  }
  middles.map(counted.getInductionVar(),
              b.add(lower, b.withConstant<arith::ShRSIOp>(span, 1)));

  auto round = [](double cycles) {
    return int64_t(std::min<double>(std::ceil(cycles), kMaxEstimate));
  };
  Value cycles = b.constant(i64, round(ownCycles));
  for (const Workload &inner : innerLoops) {
    if (inner.weight == 0)
      continue;
    Value part = inner.build(b, nest, middles);
    part = inner.weight >= 1
               ? b.mul(part, round(inner.weight))
               : b.withConstant<arith::DivSIOp>(part, round(1 / inner.weight));
    cycles = limit(b.add(cycles, part), kMaxEstimate);
  }
  Value iterations = b.withConstant<arith::DivSIOp>(span, getStep(counted));
  return limit(b.mul(limit(iterations, kMaxEstimate), cycles), kMaxEstimate);
}

Value Workload::build(ExprBuilder &b) const {
  IRMapping middles;
  return build(b, loop, middles);
}

Value Workload::buildIsAtLeast(ExprBuilder &b, double cycles) const {
  if (!innerLoops.empty())
    return b.compare(CmpIPredicate::sge, build(b),
                     int64_t(std::min<double>(cycles, kMaxEstimate)));
  // This test may well run more often than the loop's body.
  scf::ForOp counted = loop;
  return b.compare(CmpIPredicate::sge,
                   b.sub(counted.getUpperBound(), counted.getLowerBound()),
                   int64_t(cycles / ownCycles) * getStep(counted));
}
