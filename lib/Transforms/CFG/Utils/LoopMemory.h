//===- LoopMemory.h - What one loop does to memory ------------------------===//

#ifndef SYSY_LIB_TRANSFORMS_CFG_UTILS_LOOPMEMORY_H
#define SYSY_LIB_TRANSFORMS_CFG_UTILS_LOOPMEMORY_H

#include "SysY/Analysis/CFG/Addresses.h"

namespace mlir::sysy::cfg {

/// What passes that move memory ops out of loops need to know of a function.
class FunctionMemory {
public:
  FunctionMemory(const FlowGraph &graph, const EffectAnalysis &effects,
                 SymbolTableCollection &symbols)
      : graph(graph), effects(effects), symbols(symbols) {}

  /// Computed on first use; many functions never need them.
  const RangeAnalysis &getRanges() {
    return ranges ? *ranges : ranges.emplace(graph);
  }
  void notifyMoved(Operation *op) {
    if (ranges)
      ranges->notifyMoved(op);
  }

  const FlowGraph &graph;
  const EffectAnalysis &effects;
  SymbolTableCollection &symbols;

private:
  std::optional<RangeAnalysis> ranges;
};

class LoopMemory {
public:
  struct Access {
    Operation *op;
    Cell cell;
  };

  LoopMemory(const Loop &loop, FunctionMemory &function);

  /// The loads and stores, in the graph's order.
  ArrayRef<Access> getAccesses() const { return accesses; }
  /// The sum of the effects of all calls.
  const Effects &getCalls() const { return calls; }

  /// Whether the start of `block`, or the memory op `op`, is sure to be reached
  /// once the loop is entered.
  bool isSureToRun(Block *block) const { return sureBlocks.contains(block); }
  bool isSureToRun(Operation *op) const { return sureOps.contains(op); }
  /// Whether the cell of `access`, whose address is invariant, may be read
  /// before the loop.
  bool canAccessEarly(Operation *access) const;

  /// Whether `other` may, on any trip, touch the invariant cell of `fixed`.
  bool mayOverlap(const Access &fixed, const Access &other) const;
  bool mayWrite(const Access &fixed) const;
  bool mayWrite(const ObjectSet &objects) const;

private:
  const Loop &loop;
  FunctionMemory &function;
  SmallVector<Access, 0> accesses, stores;
  ObjectSet stored;
  Effects calls;
  DenseSet<Block *> sureBlocks;
  DenseSet<Operation *> sureOps;
};

} // namespace mlir::sysy::cfg

#endif // SYSY_LIB_TRANSFORMS_CFG_UTILS_LOOPMEMORY_H
