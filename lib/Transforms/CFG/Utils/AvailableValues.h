//===- AvailableValues.h - What memory is known to hold -------------------===//
//
// Answers "has every path to here already loaded or stored this cell?" by
// searching back through the ops that touch memory. Each search has a budget,
// so a pass that asks once for each load stays linear.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TRANSFORMS_CFG_UTILS_AVAILABLEVALUES_H
#define SYSY_LIB_TRANSFORMS_CFG_UTILS_AVAILABLEVALUES_H

#include "Rewriting.h"
#include "SysY/Analysis/CFG/Addresses.h"

#include <deque>

namespace mlir::sysy::cfg {

/// The loads, stores and calls of a function, block by block.
class MemoryOps {
public:
  struct Entry {
    /// Of a load or a store. It is worked out when first needed, by when the
    /// pass has usually simplified the address.
    const Cell &getCell() { return cell ? *cell : cell.emplace(op); }

    Operation *op;
    /// Of a call; null for a load or a store.
    const Effects *effects = nullptr;
    std::optional<Cell> cell = std::nullopt;
  };

  MemoryOps(Region &body, const EffectAnalysis &analysis);

  MutableArrayRef<Entry> getEntries(Block *block);
  /// The entries of its block that come before, and after, `op`.
  MutableArrayRef<Entry> getBefore(Operation *op) {
    return getEntries(op->getBlock()).take_front(positions.at(op));
  }
  MutableArrayRef<Entry> getAfter(Operation *op) {
    return getEntries(op->getBlock()).drop_front(positions.at(op) + 1);
  }
  Entry &getEntry(Operation *op) {
    return getEntries(op->getBlock())[positions.at(op)];
  }

  bool mayRead(Entry &entry, const Cell &cell) const;
  bool mayWrite(Entry &entry, const Cell &cell) const;
  /// Whether `entry` may write one of `objects`.
  bool mayWrite(Entry &entry, const ObjectSet &objects) const;

private:
  const AliasAnalysis &aliases;
  DenseMap<Block *, SmallVector<Entry, 0>> entries;
  DenseMap<Operation *, unsigned> positions;
  std::deque<Effects> callEffects;
};

/// Finds earlier values for loads, and for calls that only read. Ops that it
/// has seen must not be erased while it is in use.
class AvailableValues {
public:
  AvailableValues(Region &body, const EffectAnalysis &analysis)
      : ops(body, analysis) {}

  /// A value equal to the result of the load or call `op`, or null.
  Value find(Operation *op);
  /// What `cell` holds at the end of `block`, or null.
  Value findAtEnd(const Cell &cell, Block *block);
  /// Whether no call comes before `load` in its block, and no store to its
  /// cell.
  bool dependsOnlyOnEntry(LLVM::LoadOp load);

  /// Replaces the uses of `op`, and remembers to give `value` in its stead.
  void replace(Operation *op, Value value);

private:
  /// What one op says of the value sought: nothing (empty), that it may have
  /// changed (null), or what it is.
  using Verdict = std::optional<Value>;
  struct Query {
    function_ref<Verdict(MemoryOps::Entry &)> examine;
    /// Whether the question means something else before this block.
    function_ref<bool(Block *)> dependsOn;
  };

  Value findCell(const Cell &cell, Block *block,
                 MutableArrayRef<MemoryOps::Entry> before, Operation *asker);
  Value findCall(LLVM::CallOp call);
  Value search(const Query &query, Block *block,
               MutableArrayRef<MemoryOps::Entry> before);
  Value getResult(Operation *op) const;

  MemoryOps ops;
  DenseMap<Operation *, Value> replacements;
};

} // namespace mlir::sysy::cfg

#endif // SYSY_LIB_TRANSFORMS_CFG_UTILS_AVAILABLEVALUES_H
