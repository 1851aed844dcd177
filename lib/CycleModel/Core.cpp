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
    const bool isNear = uncore.l2.touch(address).hit;
    counts.secondMisses += !isNear;
    handler = std::max(start, handler) + (isNear ? config.l2 : config.memory);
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

/// No other core keeps a line that this one writes.
inline void Core::own(uint64_t address) {
  for (Core &other : uncore.team)
    if (&other != this)
      other.data.invalidate(address);
}

inline Cycle Core::store(uint64_t address, Cycle start, Cycle valueReady) {
  ++counts.stores;
  own(address);
  Cycle &queued = storeQueue[numStores++ % storeQueue.size()];
  stallUntil(queued);
  start = std::max(start, queued);
  const Cycle done = std::max(start, valueReady) + 1;
  queued = std::max(done, fill(address, start));
  getRecentStore(address) = {address, done};
  return done;
}

/// Waits for a place in the window, and gives it.
inline Cycle &Core::admit() {
  ++counts.instructions;
  Cycle &windowSlot = window[numAdmitted++ % window.size()];
  if (dispatched == kWidth)
    stallUntil(dispatch + 1);
  stallUntil(windowSlot);
  return windowSlot;
}

/// Instructions retire in order.
inline void Core::retire(const Instruction &instruction, Cycle &windowSlot,
                         Cycle start, Cycle done) {
  if (config.inOrder)
    stallUntil(start);
  ++dispatched;
  ready[instruction.def] = done;
  windowSlot = retired = std::max(retired, done);
}

/// Gives the cycle at which the instruction's result is ready.
inline Cycle Core::execute(const Instruction &instruction, uint64_t address) {
  Cycle &windowSlot = admit();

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
  case Kind::SetVectorType:
    vectorType = instruction.type;
    [[fallthrough]];
  default:
    start = integer.claim(start);
    done = start + 1;
  }
  retire(instruction, windowSlot, start, done);
  return done;
}

/// Gives when a vector load or store is done, and lengthens `busy` to the time
/// for which it holds its pipe.
Cycle Core::moveLanes(const Instruction &instruction, Trace &trace, Cycle start,
                      Cycle &busy) {
  const bool isStore = instruction.kind == Kind::VectorStore;
  ++(isStore ? counts.stores : counts.loads);
  Cycle present = 0;
  uint64_t lanes = 0, lastLine = 0;
  for (; lanes < trace.lanes.size() &&
         trace.lanes[lanes].instruction == &instruction;
       ++lanes) {
    const uint64_t address = trace.lanes[lanes].address;
    if (RecentStore &recent = getRecentStore(address); isStore)
      recent = {address, start + busy};
    else if (recent.address == address)
      present = std::max(present, recent.done);
    if (std::exchange(lastLine, address / kLineBytes) == address / kLineBytes)
      continue;
    present = std::max(present, fill(address, start));
    if (isStore)
      own(address);
  }
  trace.lanes = trace.lanes.subspan(lanes);
  if (!instruction.isDense)
    busy = std::max(busy, lanes);
  if (!isStore)
    return std::max(start + busy, present) + config.load;
  // One store may wait for its lines while the pipe goes on.
  const Cycle done =
      std::max(start + busy, std::exchange(vectorStoreBuffer, present));
  busy = done - start;
  return done;
}

/// The vector unit has registers of 256 bits, and two pipes of 128, with no
/// chaining. An instruction takes as long as its group, whatever its length.
/// The slow ones have LLVM's figures for the SpacemiT X60.
Cycle Core::executeVector(const Instruction &instruction, Trace &trace) {
  Cycle &windowSlot = admit();
  int group = vectorType.group + (instruction.span == Span::DoubleGroup);
  if (instruction.span == Span::OwnElements)
    group += instruction.type.element - vectorType.element;
  else if (instruction.span == Span::Fixed)
    group = int{instruction.type.group};
  const Cycle registers = Cycle{1} << std::max(group, 0);

  // A group's first register stands for all of it.
  Cycle &pipe = instruction.accessesLanes() ? movingPipe : computingPipe;
  Cycle start = std::max({dispatch, pipe, ready[instruction.use1],
                          ready[instruction.use2], ready[instruction.use3],
                          instruction.isMasked ? ready[kFirstVector] : 0});
  Cycle busy = group < 0 ? 1 : 2 * registers, latency = 2;
  switch (instruction.kind) {
  case Kind::VectorMul:
    latency = 5;
    break;
  case Kind::VectorDiv:
    busy = 24 * registers;
    break;
  case Kind::VectorFloatDiv:
    busy = 40 * registers;
    break;
  case Kind::Reduction:
    latency = 2 * registers + 3;
    break;
  case Kind::OrderedReduction:
    latency = busy = 12 * registers;
    break;
  case Kind::Permutation:
    busy = 4 * registers * registers;
    break;
  case Kind::Extraction:
    busy = 2;
    latency = 4;
    break;
  default:
    break;
  }
  Cycle done = start + busy + latency;
  if (instruction.accessesLanes()) {
    start = memory.claim(start);
    done = moveLanes(instruction, trace, start, busy);
  }
  pipe = start + busy;
  retire(instruction, windowSlot, start, done);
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
  Cycle cycles = retired - std::exchange(chargedCycles, retired);
  if (Cost *branch = std::exchange(mispredicted, nullptr)) {
    const Cycle wait = std::min(cycles, config.mispredict);
    branch->cycles += wait;
    cycles -= wait;
  }
  ++cost.runs;
  cost.cycles += cycles;
  cost.misses += counts.misses - std::exchange(chargedMisses, counts.misses);
}

void Core::idleUntil(Cycle cycle) {
  chargedCycles = retired = std::max(retired, cycle);
  stallUntil(retired);
}

void Core::run(Block &block, Trace trace, uint64_t next) {
  bool &paused = uncore.paused;
  if (paused && !block.hasResume)
    return;
  const uint64_t *addresses = trace.scalars.data();
  const Cycle before = retired;
  chargedMisses = counts.misses;
  if (!paused)
    fetch(block);
  Cycle done = 0;
  for (const Instruction &instruction : block.instructions) {
    const uint64_t address = instruction.accessesMemory() ? *addresses++ : 0;
    if (instruction.kind == Kind::Pause || instruction.kind == Kind::Resume)
      paused = instruction.kind == Kind::Pause;
    else if (!paused)
      done = instruction.kind > Kind::SetVectorType
                 ? executeVector(instruction, trace)
                 : execute(instruction, address);
    if (!block.costs.empty() && !paused)
      charge(block.costs[&instruction - block.instructions.data()]);
  }
  if (!paused)
    steer(block, next, done);
  ++block.runs;
  block.cycles += retired - before;
}
