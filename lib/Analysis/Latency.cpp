//===- Latency.cpp - How long an iteration waits for the last -------------===//

#include "Analysis/Memory/CarriedDependence.h"
#include "Analysis/Queries.h"

using namespace mlir;
using namespace mlir::sysy;

static unsigned getLatency(Operation *op, const Target::Latencies &latencies) {
  if (isa<arith::DivFOp>(op))
    return latencies.floatDivide;
  if (isa<arith::AddFOp, arith::SubFOp, arith::MulFOp>(op))
    return latencies.floatOp;
  if (isDivision(op))
    return getIntConstant(op->getOperand(1)) ? 2 * latencies.multiply
                                             : latencies.divide;
  if (isa<arith::MulIOp>(op))
    return latencies.multiply;
  if (isa<LoadOp>(op))
    return latencies.load;
  // A branch is predicted, so nothing waits for its condition.
  return op->getNumRegions() == 0 ? estimateSize(op) : 0;
}

/// The cycles from `start` to `end` in one iteration, or 0 if it needs none.
static unsigned getPathLatency(scf::ForOp loop, Value start, Value end) {
  const Target::Latencies &latencies = Target::of(loop).getCore().latencies;
  DenseMap<Value, unsigned> readyAt = {{start, 0}};
  auto reach = [&](Value from, Value to, unsigned cycles) {
    if (auto found = readyAt.find(from); found != readyAt.end()) {
      const unsigned ready = found->second + cycles;
      readyAt[to] = std::max(readyAt[to], ready);
    }
  };
  loop.getBody()->walk([&](Operation *op) {
    if (isa<scf::YieldOp>(op) && op->getParentOp() != loop)
      for (auto [from, to] :
           llvm::zip(op->getOperands(), op->getParentOp()->getResults()))
        reach(from, to, 0);
    else if (op->getNumRegions() == 0 && op->getNumResults() == 1)
      for (Value operand : op->getOperands())
        reach(operand, op->getResult(0), getLatency(op, latencies));
  });
  return readyAt.lookup(end);
}

static unsigned getRecurrenceLatency(scf::ForOp loop,
                                     ArrayRef<Access> accesses) {
  unsigned longest = 0;
  for (auto [carried, next] :
       llvm::zip_equal(loop.getRegionIterArgs(), loop.getYieldedValues()))
    longest = std::max(longest, getPathLatency(loop, carried, next));
  for (const Access &store : accesses)
    for (const Access &load : accesses)
      if (store.isStore() && !load.isStore() &&
          followsByOneIteration(load, store, loop))
        longest = std::max(
            longest, getPathLatency(loop, load.getValue(), store.getValue()));
  return longest;
}

bool sysy::isLatencyBound(scf::ForOp loop, ArrayRef<Access> accesses) {
  const Target::Core &core = Target::of(loop).getCore();
  // The divider takes one op at a time. An invariant divisor will not need it.
  unsigned dividing = 0;
  loop.walk([&](Operation *op) {
    if (isDivision(op) && isDefinedIn(op->getOperand(1), loop))
      dividing += getLatency(op, core.latencies);
  });
  const unsigned waiting = getRecurrenceLatency(loop, accesses);
  return 2 * waiting > 3 * dividing &&
         waiting * core.issueWidth > estimateBodySize(loop);
}
