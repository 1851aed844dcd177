//===- Components.h - Caches, a branch predictor and issue ports ----------===//

#ifndef SYSY_LIB_CYCLEMODEL_COMPONENTS_H
#define SYSY_LIB_CYCLEMODEL_COMPONENTS_H

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace sysy::cycles {

using Cycle = uint64_t;

constexpr uint64_t kLineBytes = 64;

/// Set-associative; the least recently used line is evicted.
template <unsigned Ways>
class Cache {
public:
  struct Line {
    uint64_t number = 0;
    /// When its bytes arrive.
    Cycle filled = 0;
  };
  struct Access {
    Line &line;
    bool hit;
  };

  explicit Cache(unsigned bytes)
      : sets(bytes / kLineBytes / Ways), setMask(sets.size() - 1) {}

  /// Makes the line of `address` the most recent of its set.
  Access touch(uint64_t address) {
    const uint64_t number = address / kLineBytes;
    std::array<Line, Ways> &set = sets[number & setMask];
    unsigned way = 0;
    while (way < Ways && set[way].number != number)
      ++way;
    const bool hit = way < Ways;
    if (way != 0) {
      const Line line = hit ? set[way] : Line{number, 0};
      for (way = std::min(way, Ways - 1); way != 0; --way)
        set[way] = set[way - 1];
      set[0] = line;
    }
    return {set[0], hit};
  }

  void invalidate(uint64_t address) {
    const uint64_t number = address / kLineBytes;
    for (Line &line : sets[number & setMask])
      if (line.number == number)
        line = {};
  }

private:
  std::vector<std::array<Line, Ways>> sets;
  uint64_t setMask;
};

/// A small TAGE: two-bit counters, backed by tagged tables of ever longer
/// histories. The longest history that has an entry decides.
class Predictor {
public:
  /// Guesses the branch at `pc`, then learns from what it did.
  bool mispredicts(uint64_t pc, bool taken) {
    std::array<Entry *, kTables> entries;
    std::array<uint16_t, kTables> tags;
    int8_t *counter = &base[pc / 2 % base.size()];
    unsigned nextLonger = 0;
    for (unsigned i = 0; i < kTables; ++i) {
      const uint64_t hash = mix(history & kHistoryMasks[i], pc);
      entries[i] = &tables[i][hash >> (64 - kIndexBits)];
      tags[i] = uint16_t(hash >> kTagShift);
      if (entries[i]->tag == tags[i]) {
        counter = &entries[i]->counter;
        nextLonger = i + 1;
      }
    }
    const bool wrong = (*counter >= 0) != taken;
    *counter = int8_t(std::clamp(*counter + (taken ? 1 : -1), -2, 1));
    if (wrong && nextLonger < kTables)
      *entries[nextLonger] = {tags[nextLonger], int8_t(taken ? 0 : -1)};
    history = history << 1 | taken;
    return wrong;
  }

private:
  struct Entry {
    uint16_t tag;
    /// From -2 to 1; below zero it says "not taken".
    int8_t counter;
  };

  /// Multiplying by large odd numbers spreads every bit to the high ones.
  static uint64_t mix(uint64_t history, uint64_t pc) {
    return (history * 0x9e3779b97f4a7c15 + pc) * 0xd6e8feb86659fd93;
  }

  static constexpr unsigned kTables = 3, kIndexBits = 10, kTagShift = 36;
  static constexpr std::array<uint64_t, kTables> kHistoryMasks = {
      0xff, 0xffffff, ~uint64_t{0}};

  std::array<int8_t, 4096> base = {};
  std::array<std::array<Entry, 1 << kIndexBits>, kTables> tables = {};
  uint64_t history = 0;
};

/// Starts `Width` instructions a cycle, in any order.
template <unsigned Width>
class Port {
public:
  /// Takes the first free place at or after `cycle`.
  Cycle claim(Cycle cycle) {
    for (;; ++cycle) {
      Slot &slot = slots[cycle % slots.size()];
      if (slot.cycle != cycle)
        slot = {cycle, 0};
      if (slot.claims < Width) {
        ++slot.claims;
        return cycle;
      }
    }
  }

private:
  struct Slot {
    Cycle cycle;
    unsigned claims;
  };
  std::array<Slot, 1024> slots = {};
};

} // namespace sysy::cycles

#endif // SYSY_LIB_CYCLEMODEL_COMPONENTS_H
