//===- Preferences.cpp - Which register a value would like ----------------===//
//
// Every estimate is in executed instructions for one call of the function.
// Wishes that spread through block arguments do the work of coalescing.
//
//===----------------------------------------------------------------------===//

#include "Preferences.h"

using namespace mlir;
using namespace mlir::riscv;

/// A copy out of a register before a call, and often one back.
constexpr double kCrossingCost = 2;
/// The save and restore of a callee-saved register.
constexpr double kSavingCost = 2;
/// The chance that taking a register denies another value its wish.
constexpr double kDenialChance = 0.25;
/// A wish fades as it spreads, and reaches a bounded number of values.
constexpr double kFading = 0.9;
constexpr int kMaxSpread = 48;
/// Small enough to decide only between otherwise equal registers.
constexpr double kTieBreak = 1e-3;

/// Among equals: caller-saved registers first, and of those the ones that
/// compressed instructions can name, leaving the first arguments for last.
constexpr std::array<Place, 59> kOrder = {
    15, 14, 13, 12, 11, 10, 16, 17, 5,  6,  7,  28, 29, 30, 31,
    8,  9,  18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 47, 46, 45,
    44, 43, 42, 48, 49, 32, 33, 34, 35, 36, 37, 38, 39, 60, 61,
    62, 63, 40, 41, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59};

Preferences::Preferences(const ControlFlow &flow, const Liveness &liveness)
    : flow(flow), liveness(liveness), facts(liveness.size()),
      clobbers(flow.size()), onEarlyExit(flow.size()) {
  std::vector<int> ends;
  for (int node = 0; node < flow.size(); ++node)
    findCrossedCalls(node, ends);
  findRelatives();
  findEarlyExits();

  for (int node = 0; node < flow.size(); ++node)
    for (Operation &op : *flow[node].block)
      for (auto [value, reg] :
           llvm::zip(op.getOperands(), fixedOperandRegisters(&op)))
        if (Wish fixed{reg, flow[node].frequency};
            wish(liveness.idOf(value), fixed))
          spread(liveness.idOf(value), fixed);
}

void Preferences::findCrossedCalls(int node, std::vector<int> &ends) {
  Block *block = flow[node].block;
  if (block->getOps<CallOp>().empty())
    return;
  liveness.findEnds(node, ends);
  SmallVector<int, 32> live(liveness.liveIn(node));
  auto define = [&](ValueRange values) {
    for (Value value : values)
      if (int id = liveness.idOf(value); id != Liveness::kUntracked)
        live.push_back(id);
  };

  define(block->getArguments());
  int position = 0;
  for (Operation &op : *block) {
    if (isa<CallOp>(op)) {
      RegisterSet destroyed = clobberedBy(&op);
      clobbers[node] |= destroyed | setOf(kRa);
      llvm::erase_if(live, [&](int id) { return ends[id] <= position; });
      for (int id : live) {
        facts[id].shunned |= destroyed;
        facts[id].callFrequency =
            std::max(facts[id].callFrequency, flow[node].frequency);
      }
    }
    define(op.getResults());
    ++position;
  }
}

// Going backward, a value inherits the fears of the argument that it becomes. A
// loop's argument is coloured before its next value, and so inherits from that.
void Preferences::findRelatives() {
  for (int node = flow.size() - 1; node >= 0; --node) {
    auto jump = dyn_cast<JumpOp>(flow[node].block->back());
    if (!jump)
      continue;
    double frequency = flow[node].frequency;
    auto inherit = [&](Facts &heir, const Facts &other) {
      if (heir.shunned)
        return;
      heir.shunned = other.shunned;
      heir.callFrequency =
          std::min(other.callFrequency, frequency / kCrossingCost);
    };
    for (auto [value, argument] :
         llvm::zip(jump.getArguments(), jump.getTarget()->getArguments())) {
      int from = liveness.idOf(value), to = liveness.idOf(argument);
      if (from == Liveness::kUntracked)
        continue;
      facts[from].relatives.push_back({to, frequency});
      facts[to].relatives.push_back({from, frequency});
      inherit(facts[from], facts[to]);
      if (flow.nodeOf(jump.getTarget()) <= node)
        inherit(facts[to], facts[from]);
    }
  }
}

RegisterSet Preferences::clobberedIn(const ControlFlow::Loop &loop) const {
  RegisterSet set = 0;
  for (int node = loop.header; node < loop.end; ++node)
    set |= clobbers[node];
  return set;
}

void Preferences::findEarlyExits() {
  BitVector beforeCalls(flow.size());
  for (int node = 0; node < flow.size(); ++node) {
    const ControlFlow::Loop *loop = flow.loopHeadedBy(node);
    auto madeNoCall = [&](int from) {
      return from >= node || beforeCalls[from];
    };
    beforeCalls[node] = llvm::all_of(flow[node].predecessors, madeNoCall) &&
                        !(loop ? clobberedIn(*loop) : clobbers[node]);
  }
  for (int node = flow.size() - 1; node >= 0; --node)
    onEarlyExit[node] =
        beforeCalls[node] &&
        (flow[node].successors.empty() ||
         llvm::any_of(flow[node].successors, [&](ControlFlow::Edge edge) {
           return onEarlyExit.test(edge.to);
         }));
}

/// Returns whether the wish is new or stronger than it was.
bool Preferences::wish(int id, Wish wish) {
  Facts &value = facts[id];
  if (value.settled)
    return false;
  auto *known = std::ranges::find(value.wishes, wish.reg, &Wish::reg);
  if (known == value.wishes.end())
    known = &value.wishes.emplace_back(Wish{wish.reg, 0});
  if (known->weight >= wish.weight)
    return false;
  demand[wish.reg] += wish.weight - known->weight;
  known->weight = wish.weight;
  return true;
}

void Preferences::spread(int id, Wish start) {
  SmallVector<Relative> reached = {{id, start.weight}};
  int budget = kMaxSpread;
  for (size_t next = 0; next < reached.size(); ++next) {
    auto [from, weight] = reached[next];
    // A value that is driven out of the register does not pass it on.
    if (facts[from].shunned & setOf(start.reg) && !facts[from].settled)
      continue;
    for (Relative relative : facts[from].relatives) {
      if (--budget < 0)
        return;
      double passed = std::min(weight * kFading, relative.frequency);
      if (wish(relative.id, {start.reg, passed}))
        reached.push_back({relative.id, passed});
    }
  }
}

void Preferences::settle(int id, Place reg) {
  used |= setOf(reg);
  if (std::exchange(facts[id].settled, true))
    return;
  for (Wish wish : facts[id].wishes)
    demand[wish.reg] = std::max(demand[wish.reg] - wish.weight, 0.0);
  spread(id, {reg, HUGE_VAL});
}

Place Preferences::favorite(int id) const {
  ArrayRef<Wish> wishes = facts[id].wishes;
  return wishes.empty()
             ? kNowhere
             : std::ranges::max_element(wishes, {}, &Wish::weight)->reg;
}

// In `(a, b) = (b, next)`, `next` cannot have the register of `b` while that
// lives. Taking the one of `a` would turn two copies into a swap.
RegisterSet Preferences::findRivals(int id) const {
  RegisterSet own = 0, all = 0;
  if (isa<OpResult>(liveness[id]))
    for (Relative relative :
         ArrayRef(facts[id].relatives).take_front(kMaxSpread)) {
      auto argument = cast<BlockArgument>(liveness[relative.id]);
      own |= setOf(placeOf(argument));
      for (Value other :
           argument.getOwner()->getArguments().take_front(kRegisterCount))
        all |= setOf(placeOf(other));
    }
  return all & ~own;
}

Place Preferences::choose(int id, int node, RegisterSet free,
                          ArrayRef<Wish> wishes) const {
  const Facts &value = facts[id];
  double frequency = flow[node].frequency;
  // An early exit needs no frame if it leaves callee-saved registers alone.
  RegisterSet shunned = onEarlyExit[node] ? 0 : value.shunned;
  // A value that crosses a call ends up in a saved register in any case.
  double saving = shunned ? kTieBreak * frequency : kSavingCost;
  RegisterSet unsaved = kCalleeSaved & (onEarlyExit[node] ? ~0ULL : ~used);

  std::array<double, kRegisterCount> gains = {};
  for (Wish wish : llvm::concat<const Wish>(value.wishes, wishes))
    gains[wish.reg] += wish.weight;
  for (Place reg : membersOf(findRivals(id)))
    gains[reg] = -kDenialChance * frequency;

  // In the register of another argument of the block that it goes to, a value
  // could close a cycle of copies, which takes one more.
  for (Relative relative : ArrayRef(value.relatives).take_front(2))
    if (auto target = dyn_cast<BlockArgument>(liveness[relative.id]);
        target && facts[relative.id].settled)
      for (Value other :
           target.getOwner()->getArguments().take_front(kRegisterCount))
        if (Place reg = placeOf(other); other != target && isRegister(reg))
          gains[reg] -= kDenialChance * relative.frequency;

  Place best = kNowhere;
  double bestScore = -HUGE_VAL;
  for (Place reg : kOrder) {
    if (!(free & setOf(reg)))
      continue;
    double score = gains[reg];
    if (score == 0)
      score -=
          kDenialChance * frequency * demand[reg] / (demand[reg] + frequency);
    if (shunned & setOf(reg))
      score -= kCrossingCost * value.callFrequency;
    if (unsaved & setOf(reg))
      score -= saving;
    if (score > bestScore)
      std::tie(best, bestScore) = std::pair(reg, score);
  }
  assert(best != kNowhere && "spilling left a register free");
  return best;
}
