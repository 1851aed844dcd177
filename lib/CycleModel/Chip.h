//===- Chip.h - Four cores with one second cache ----------------*- C++ -*-===//
//
// The shares of a parallel loop run in turn, each on its own core's clock. The
// loop ends when its last share does, or when the caches have had time for its
// traffic. A line that two shares write is not seen to go back and forth.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_CYCLEMODEL_CHIP_H
#define SYSY_LIB_CYCLEMODEL_CHIP_H

#include "Core.h"

namespace sysy::cycles {

class Chip {
public:
  explicit Chip(const Config &config)
      : uncore{Cache<8>(config.l2Bytes)}, cores(kCores, Core(config, uncore)) {}

  void run(Block &block, Trace trace, uint64_t next) {
    cores[running].run(block, trace, next);
    if (block.teamHint == Kind::Fork)
      fork();
    else if (block.teamHint == Kind::NextCore)
      running = (running + 1) % kCores;
    else if (block.teamHint == Kind::Join)
      join();
  }

  Cycle getTime() const { return cores.front().getTime(); }
  const Counts &getCounts() const { return uncore.counts; }

private:
  void fork() {
    uncore.team = cores;
    atFork = uncore.counts;
    forkTime = getTime() + kWakeCycles;
    for (Core &core : cores)
      core.idleUntil(forkTime);
  }

  void join() {
    const Counts &now = uncore.counts;
    Cycle last =
        forkTime + std::max((now.misses - atFork.misses) * kCyclesPerLine,
                            (now.secondMisses - atFork.secondMisses) *
                                kCyclesPerMemoryLine);
    for (const Core &core : cores)
      last = std::max(last, core.getTime());
    running = 0;
    cores.front().idleUntil(last + kWakeCycles);
  }

  static constexpr unsigned kCores = 4;
  /// Waking the team, and again its leader.
  static constexpr Cycle kWakeCycles = 2000;
  /// The bandwidths of the second cache and of memory.
  static constexpr Cycle kCyclesPerLine = 4, kCyclesPerMemoryLine = 24;

  Uncore uncore;
  std::vector<Core> cores;
  unsigned running = 0;
  Counts atFork;
  Cycle forkTime = 0;
};

} // namespace sysy::cycles

#endif // SYSY_LIB_CYCLEMODEL_CHIP_H
