//===- Liveness.h - Where each SSA value is live ----------------*- C++ -*-===//
//
// Numbers the values of a function densely, and lists for each block those that
// are live when it starts.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TRANSFORMS_RISCV_LIVENESS_H
#define SYSY_TRANSFORMS_RISCV_LIVENESS_H

#include "ControlFlow.h"

#include <climits>

namespace mlir::riscv {

class Liveness {
public:
  enum class Of : uint8_t { Registers, Slots };

  static constexpr int kUntracked = -1;
  /// The end of a value that outlives the block.
  static constexpr int kLiveOut = INT_MAX;

  /// Tracking takes time for each block that each value is live in. With
  /// `bounded`, it stops when that is no longer linear.
  Liveness(const ControlFlow &flow, Of kind, bool bounded = false);

  /// The values that cross blocks but were left out to stay within the bound.
  ArrayRef<Value> getSkipped() const { return skipped; }

  int size() const { return static_cast<int>(values.size()); }
  Value operator[](int id) const { return values[id]; }
  /// kUntracked for a fixed register, or a value of the other kind.
  int idOf(Value value) const { return ids.lookup_or(value, kUntracked); }

  /// Sorted. A block's own arguments are not included.
  ArrayRef<int> liveIn(int node) const { return liveIns[node]; }

  bool isUsedIn(int id, const ControlFlow::Loop &loop) const;

  /// Sets `ends[id]`, for each value that is live anywhere in `node`, to the
  /// position of the last op that uses it, or kLiveOut. A value that is never
  /// used ends at -1.
  void findEnds(int node, std::vector<int> &ends) const;

private:
  size_t track(int id);

  const ControlFlow &flow;
  std::vector<Value> values;
  DenseMap<Value, int> ids;
  std::vector<SmallVector<int, 0>> liveIns;
  /// For each value, the sorted nodes that use it, other than its own.
  std::vector<SmallVector<int, 2>> distantUses;
  SmallVector<Value> skipped;
};

} // namespace mlir::riscv

#endif // SYSY_TRANSFORMS_RISCV_LIVENESS_H
