//===- Core.cpp - A model of a two-wide RISC-V core -----------------------===//
//
// Nothing is simulated cycle by cycle. Each instruction, in program order, gets
// the first cycle at which its operands and a unit are ready.
//
//===----------------------------------------------------------------------===//

#include "Core.h"

#include <cstdio>
#include <cstdlib>
#include <utility>

using namespace sysy::cycles;

void sysy::cycles::fail(const char *why) {
  std::fprintf(stderr, "cycles: %s\n", why);
  std::_Exit(EXIT_FAILURE);
}

inline void Core::stallUntil(Cycle cycle) {
  if (cycle > dispatch) {
    dispatch = cycle;
    dispatched = 0;
  }
}

inline void Core::fetch(const Block &block) {
  for (uint64_t line = block.begin & ~(kLineBytes - 1); line < block.end;
       line += kLineBytes)
    if (!code.touch(line).hit)
      stallUntil(dispatch + config.l2);
}

/// When the line of `address` is in the data cache. Two misses may overlap.
inline Cycle Core::fill(uint64_t address, Cycle start) {
  auto [line, hit] = data.touch(address);
  if (!hit) {
    ++counts.misses;
    Cycle &handler = *std::ranges::min_element(missHandlers);
    handler = std::max(start, handler) +
              (l2.touch(address).hit ? config.l2 : config.memory);
    line.filled = handler;
  }
  return line.filled;
}

inline Cycle Core::load(uint64_t address, Cycle start) {
  ++counts.loads;
  if (const RecentStore &recent = getRecentStore(address);
      recent.address == address)
    start = std::max(start, recent.done);
  return std::max(start, fill(address, start)) + config.load;
}

inline Cycle Core::store(uint64_t address, Cycle start, Cycle valueReady) {
  Cycle &queued = storeQueue[counts.stores++ % storeQueue.size()];
  stallUntil(queued);
  start = std::max(start, queued);
  const Cycle done = std::max(start, valueReady) + 1;
  queued = std::max(done, fill(address, start));
  getRecentStore(address) = {address, done};
  return done;
}

/// Gives the cycle at which the instruction's result is ready.
inline Cycle Core::execute(const Instruction &instruction, uint64_t address) {
  Cycle &windowSlot = window[counts.instructions++ % window.size()];
  if (dispatched == kWidth)
    stallUntil(dispatch + 1);
  stallUntil(windowSlot);

  // Out of order, a store starts as soon as its address is known.
  const bool storesLate = instruction.kind == Kind::Store && !config.inOrder;
  Cycle start = std::max({dispatch, ready[instruction.use1],
                          storesLate ? 0 : ready[instruction.use2],
                          ready[instruction.use3]});
  // A divider is not pipelined.
  auto occupy = [&](Cycle &unit, Cycle latency) {
    start = std::max(start, unit);
    return unit = start + latency;
  };
  Cycle done = 0;
  switch (instruction.kind) {
  case Kind::Mul:
    start = integer.claim(multiplier.claim(start));
    done = start + config.mul;
    break;
  case Kind::Div32:
    done = occupy(divider, config.div32);
    break;
  case Kind::Div64:
    done = occupy(divider, config.div64);
    break;
  case Kind::Float:
    start = floating.claim(start);
    done = start + config.fp;
    break;
  case Kind::FloatDiv:
    done = occupy(floatDivider, config.fpDiv);
    break;
  case Kind::Load:
    start = memory.claim(start);
    done = load(address, start);
    break;
  case Kind::Store:
    start = memory.claim(start);
    done = store(address, start, ready[instruction.use2]);
    break;
  case Kind::Vector:
    fail("vector instructions are not modelled");
  default:
    start = integer.claim(start);
    done = start + 1;
  }

  if (config.inOrder)
    stallUntil(start);
  ++dispatched;
  ready[instruction.def] = done;
  // Instructions retire in order.
  windowSlot = counts.cycles = std::max(counts.cycles, done);
  return done;
}

/// A taken branch ends its cycle's pair; a wrong guess empties the pipeline.
inline void Core::steer(Block &block, uint64_t next, Cycle resolved) {
  const Kind kind = block.instructions.back().kind;
  const bool taken = next != block.end;
  const bool wrong = kind == Kind::Branch
                         ? predictor.mispredicts(block.last, taken)
                         : kind == Kind::Indirect && block.lastTarget != next;
  block.lastTarget = next;
  counts.mispredicts += wrong;
  if (wrong && !block.costs.empty())
    ++(mispredicted = &block.costs.back())->mispredicts;
  if (wrong)
    stallUntil(resolved + config.mispredict);
  else if (taken)
    dispatched = kWidth;
}

/// Gives `cost` what has been counted since the last charge. The wait after a
/// wrong guess shows at the next instruction, but is the branch's.
void Core::charge(Cost &cost) {
  Cycle cycles = counts.cycles - std::exchange(charged.cycles, counts.cycles);
  if (Cost *branch = std::exchange(mispredicted, nullptr)) {
    const Cycle wait = std::min(cycles, config.mispredict);
    branch->cycles += wait;
    cycles -= wait;
  }
  ++cost.runs;
  cost.cycles += cycles;
  cost.misses += counts.misses - std::exchange(charged.misses, counts.misses);
}

void Core::run(Block &block, const uint64_t *addresses, uint64_t next) {
  if (paused && !block.hasResume)
    return;
  const Cycle before = counts.cycles;
  if (!paused)
    fetch(block);
  Cycle done = 0;
  for (const Instruction &instruction : block.instructions) {
    const uint64_t address = instruction.accessesMemory() ? *addresses++ : 0;
    if (instruction.kind == Kind::Pause || instruction.kind == Kind::Resume)
      paused = instruction.kind == Kind::Pause;
    else if (!paused)
      done = execute(instruction, address);
    if (!block.costs.empty() && !paused)
      charge(block.costs[&instruction - block.instructions.data()]);
  }
  if (!paused)
    steer(block, next, done);
  ++block.runs;
  block.cycles += counts.cycles - before;
}
