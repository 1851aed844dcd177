//===- NextUse.h - How soon each value is needed ----------------*- C++ -*-===//
//
// The facts that spilling goes by. Distances count instructions, and leaving a
// loop counts as a very long way.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TRANSFORMS_RISCV_NEXTUSE_H
#define SYSY_TRANSFORMS_RISCV_NEXTUSE_H

#include "Liveness.h"

namespace mlir::riscv {

/// A quantity for each class of registers.
template <typename T>
struct PerClass {
  T &operator[](RegClass regClass) { return of[regClass == RegClass::Float]; }
  const T &operator[](RegClass regClass) const {
    return of[regClass == RegClass::Float];
  }
  std::array<T, 2> of = {};
};

constexpr std::array<RegClass, 2> kRegisterClasses = {RegClass::Int,
                                                      RegClass::Float};

inline int countOf(RegisterSet set, RegClass regClass) {
  return llvm::popcount(set & setOf(regClass));
}

class NextUses {
public:
  using Distance = int64_t;
  static constexpr Distance kNever = INT64_MAX;

  NextUses(const ControlFlow &flow, const Liveness &liveness,
           RegisterSet registers);

  /// Measures from the start of `node`, whose ops must still be as they were.
  void enter(int node);
  /// The first use of a value that is live into the node, or an argument of it.
  Distance atEntry(int id) const { return next[id]; }
  /// The use that follows each operand and then each result of the node's ops:
  /// call it once for each of those that is tracked, in order.
  Distance takeNext() { return following.pop_back_val(); }

  /// By how many the live values outnumber the registers at the worst point of
  /// `node`.
  int excess(int node, RegClass regClass) const {
    return excesses[node][regClass];
  }

  RegClass classOfId(int id) const { return classes[id]; }

private:
  PerClass<int> measureExit(int node, Distance length);

  const ControlFlow &flow;
  const Liveness &liveness;
  RegisterSet registers;
  std::vector<RegClass> classes;
  /// For each node, in the order of its live-in values.
  std::vector<std::vector<Distance>> entryDistances;
  std::vector<PerClass<int>> excesses;
  /// Indexed by value; kNever for all but those in `touched`.
  std::vector<Distance> next;
  SmallVector<int> touched;
  SmallVector<Distance> following;
};

} // namespace mlir::riscv

#endif // SYSY_TRANSFORMS_RISCV_NEXTUSE_H
