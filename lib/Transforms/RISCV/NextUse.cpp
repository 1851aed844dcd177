//===- NextUse.cpp - How soon each value is needed ------------------------===//
//
// A backward pass over each block, starting from its successors' distances.
//
//===----------------------------------------------------------------------===//

#include "NextUse.h"

using namespace mlir;
using namespace mlir::riscv;

constexpr NextUses::Distance kLoopExitDistance = 100'000;
/// The distance of a live value until a round finds a shorter one.
constexpr NextUses::Distance kUnknownDistance = int64_t{1} << 40;
/// Each round carries distances over one more back edge. Beyond a few, a use is
/// so far away that its exact distance does not matter.
constexpr int kRounds = 3;

NextUses::NextUses(const ControlFlow &flow, const Liveness &liveness,
                   RegisterSet registers)
    : flow(flow), liveness(liveness), registers(registers),
      excesses(flow.size()), next(liveness.size(), kNever) {
  for (int id = 0; id < liveness.size(); ++id)
    classes.push_back(classOf(liveness[id]));
  for (int node = 0; node < flow.size(); ++node)
    entryDistances.emplace_back(liveness.liveIn(node).size(), kUnknownDistance);

  for (int round = 0; round < kRounds; ++round)
    for (int node = flow.size() - 1; node >= 0; --node) {
      if (round > 0 && flow[node].loop == ControlFlow::kNone)
        continue;
      enter(node);
      for (auto [id, distance] :
           llvm::zip(liveness.liveIn(node), entryDistances[node]))
        distance = next[id];
    }
}

/// Fills `next` for the values that outlive `node`, and counts them.
PerClass<int> NextUses::measureExit(int node, Distance length) {
  for (int id : std::exchange(touched, {}))
    next[id] = kNever;
  PerClass<int> live;
  for (ControlFlow::Edge edge : flow[node].successors) {
    Distance start =
        length + (flow.leavesLoop(node, edge.to) ? kLoopExitDistance : 0);
    for (auto [id, distance] :
         llvm::zip(liveness.liveIn(edge.to), entryDistances[edge.to])) {
      if (next[id] == kNever) {
        touched.push_back(id);
        ++live[classes[id]];
      }
      next[id] = std::min(next[id], start + distance);
    }
  }
  return live;
}

void NextUses::enter(int node) {
  Block *block = flow[node].block;
  auto position = static_cast<Distance>(block->getOperations().size());
  PerClass<int> live = measureExit(node, position);
  PerClass<int> &excess = excesses[node] = {{INT_MIN, INT_MIN}};
  auto noteExcess = [&](RegisterSet available) {
    for (RegClass regClass : kRegisterClasses)
      excess[regClass] = std::max(
          excess[regClass], live[regClass] - countOf(available, regClass));
  };
  // Records the use that follows, and makes `distance` the next one.
  auto pass = [&](Value value, Distance distance) {
    int id = liveness.idOf(value);
    if (id == Liveness::kUntracked)
      return;
    following.push_back(next[id]);
    live[classes[id]] += (distance != kNever) - (next[id] != kNever);
    next[id] = distance;
    touched.push_back(id);
  };

  following.clear();
  for (Operation &op : llvm::reverse(*block)) {
    --position;
    for (Value result : op.getResults())
      pass(result, kNever);
    if (isa<CallOp>(op))
      noteExcess(registers & ~clobberedBy(&op));
    for (Value operand : llvm::reverse(op.getOperands()))
      pass(operand, position);
    noteExcess(registers);
  }
}
