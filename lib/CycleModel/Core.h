//===- Core.h - A model of a two-wide RISC-V core -------------------------===//
//
// It covers dependences, issue ports, the reorder window, caches and branch
// prediction. It is not calibrated against silicon: it ranks two compilers'
// code, and does not predict seconds.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_CYCLEMODEL_CORE_H
#define SYSY_LIB_CYCLEMODEL_CORE_H

#include "Components.h"
#include "Decode.h"
#include <span>

namespace sysy::cycles {

/// Sizes in bytes, and latencies in cycles.
struct Config {
  bool inOrder;
  unsigned l1Bytes, l2Bytes;
  Cycle load, l2, memory, mul, div32, div64, fp, fpDiv, mispredict;
};

/// Sized after MediumBOOM.
constexpr Config kOutOfOrder = {.inOrder = false,
                                .l1Bytes = 16 << 10,
                                .l2Bytes = 512 << 10,
                                .load = 4,
                                .l2 = 20,
                                .memory = 50,
                                .mul = 3,
                                .div32 = 20,
                                .div64 = 34,
                                .fp = 4,
                                .fpDiv = 16,
                                .mispredict = 11};

/// Sized after the SiFive U74.
constexpr Config kInOrder = {.inOrder = true,
                             .l1Bytes = 32 << 10,
                             .l2Bytes = 2 << 20,
                             .load = 3,
                             .l2 = 22,
                             .memory = 100,
                             .mul = 3,
                             .div32 = 20,
                             .div64 = 34,
                             .fp = 5,
                             .fpDiv = 27,
                             .mispredict = 5};

/// What a profile says of one instruction.
struct Cost {
  uint64_t address = 0, runs = 0, cycles = 0, misses = 0, mispredicts = 0;
};

/// Straight-line code, as QEMU translates it.
struct Block {
  std::vector<Instruction> instructions;
  /// One for each instruction, if a profile is wanted.
  std::vector<Cost> costs;
  /// The addresses of its first and last instructions, and just past it.
  uint64_t begin = 0, last = 0, end = 0;
  /// Where it went on to the last time, which is the guess for an indirect
  /// jump.
  uint64_t lastTarget = 0;
  const char *symbol = nullptr;
  bool hasResume = false;
  /// `Fork`, `NextCore` or `Join`, which takes effect at the block's end.
  Kind teamHint = Kind::Alu;
  uint64_t runs = 0, cycles = 0;
};

struct Counts {
  uint64_t instructions = 0, loads = 0, stores = 0, mispredicts = 0, misses = 0,
           secondMisses = 0;
};

/// The addresses that a block touched, in order.
struct Trace {
  struct Lane {
    const Instruction *instruction;
    uint64_t address;
  };

  std::span<const uint64_t> scalars;
  std::span<const Lane> lanes;
};

class Core;

/// What the cores of a chip share.
struct Uncore {
  Cache<8> l2;
  Counts counts = {};
  /// The cores that may hold a line, once there has been a parallel loop.
  std::span<Core> team = {};
  /// The runtime's constructor starts the count.
  bool paused = true;
};

class Core {
public:
  Core(const Config &config, Uncore &uncore)
      : config(config), uncore(uncore), counts(uncore.counts),
        code(config.l1Bytes), data(config.l1Bytes) {}

  /// Accounts for `block`, which went on to `next`.
  void run(Block &block, Trace trace, uint64_t next);

  /// When its last instruction retired.
  Cycle getTime() const { return retired; }
  void idleUntil(Cycle cycle);

private:
  void fetch(const Block &block);
  Cycle execute(const Instruction &instruction, uint64_t address);
  Cycle executeVector(const Instruction &instruction, Trace &trace);
  Cycle moveLanes(const Instruction &instruction, Trace &trace, Cycle start,
                  Cycle &busy);
  Cycle &admit();
  void retire(const Instruction &instruction, Cycle &windowSlot, Cycle start,
              Cycle done);
  void own(uint64_t address);
  Cycle fill(uint64_t address, Cycle start);
  Cycle load(uint64_t address, Cycle start);
  Cycle store(uint64_t address, Cycle start, Cycle valueReady);
  void steer(Block &block, uint64_t next, Cycle resolved);
  void stallUntil(Cycle cycle);
  void charge(Cost &cost);

  struct RecentStore {
    uint64_t address;
    Cycle done;
  };
  RecentStore &getRecentStore(uint64_t address) {
    return recentStores[address / 4 % recentStores.size()];
  }

  static constexpr unsigned kWidth = 2;

  const Config config;
  Uncore &uncore;
  Counts &counts;
  Cycle retired = 0;
  /// What the profile has so far, and a wrong guess that it has yet to charge.
  Cycle chargedCycles = 0;
  uint64_t chargedMisses = 0;
  Cost *mispredicted = nullptr;
  Cache<4> code, data;
  Predictor predictor;
  Port<kWidth> integer;
  Port<1> multiplier, floating, memory;
  /// When each register has its value.
  std::array<Cycle, kSink + 1> ready = {};
  /// When each of these is free again.
  std::array<Cycle, 64> window = {};
  std::array<Cycle, 16> storeQueue = {};
  std::array<Cycle, 2> missHandlers = {};
  Cycle divider = 0, floatDivider = 0, computingPipe = 0, movingPipe = 0,
        vectorStoreBuffer = 0;
  uint64_t numAdmitted = 0, numStores = 0;
  VectorType vectorType;
  std::array<RecentStore, 256> recentStores = {};
  /// The cycle in which instructions enter the window, and how many have.
  Cycle dispatch = 0;
  unsigned dispatched = 0;
};

} // namespace sysy::cycles

#endif // SYSY_LIB_CYCLEMODEL_CORE_H
