//===- Liveness.cpp - Where each SSA value is live ------------------------===//
//
// In SSA form no fixed point is needed: a value is live on the paths that lead
// back from each of its uses to its one definition.
//
//===----------------------------------------------------------------------===//

#include "Liveness.h"

using namespace mlir;
using namespace mlir::riscv;

/// The bound on the total size of the live sets. Ordinary functions stay far
/// below the base alone.
constexpr size_t kBaseBudget = 1 << 20, kBudgetPerValue = 16;

Liveness::Liveness(const ControlFlow &flow, Of kind, bool bounded)
    : flow(flow), liveIns(flow.size()) {
  auto number = [&](ValueRange defined) {
    for (Value value : defined)
      if (!isFixed(value) &&
          (classOf(value) == RegClass::Slot) == (kind == Of::Slots))
        values.push_back(value);
  };
  for (int node = 0; node < flow.size(); ++node) {
    number(flow[node].block->getArguments());
    for (Operation &op : *flow[node].block)
      number(op.getResults());
  }

  ids.reserve(size());
  distantUses.resize(size());
  size_t spent = 0, budget = kBaseBudget + kBudgetPerValue * values.size();
  for (int id = 0; id < size(); ++id) {
    Value value = values[id];
    ids[value] = id;
    if (!bounded || spent <= budget)
      spent += track(id);
    else if (value.isUsedOutsideOfBlock(value.getParentBlock()))
      skipped.push_back(value);
  }
}

/// Adds `id` to the live sets, and returns to how many.
size_t Liveness::track(int id) {
  Block *home = values[id].getParentBlock();
  SmallVector<int, 2> &uses = distantUses[id];
  for (Operation *user : values[id].getUsers())
    if (user->getBlock() != home)
      uses.push_back(flow.nodeOf(user->getBlock()));
  llvm::sort(uses);

  size_t count = 0;
  SmallVector<int> work(uses.begin(), uses.end());
  while (!work.empty()) {
    int node = work.pop_back_val();
    SmallVector<int, 0> &live = liveIns[node];
    if (flow[node].block == home || (!live.empty() && live.back() == id))
      continue;
    live.push_back(id);
    ++count;
    llvm::append_range(work, flow[node].predecessors);
  }
  return count;
}

bool Liveness::isUsedIn(int id, const ControlFlow::Loop &loop) const {
  const auto *use = llvm::lower_bound(distantUses[id], loop.header);
  return use != distantUses[id].end() && loop.contains(*use);
}

void Liveness::findEnds(int node, std::vector<int> &ends) const {
  ends.resize(size());
  auto setEnd = [&](ValueRange range, int end) {
    for (Value value : range)
      if (int id = idOf(value); id != kUntracked)
        ends[id] = end;
  };
  setEnd(flow[node].block->getArguments(), -1);
  int position = 0;
  for (Operation &op : *flow[node].block) {
    setEnd(op.getOperands(), position++);
    setEnd(op.getResults(), -1);
  }
  for (ControlFlow::Edge edge : flow[node].successors)
    for (int id : liveIn(edge.to))
      ends[id] = kLiveOut;
}
