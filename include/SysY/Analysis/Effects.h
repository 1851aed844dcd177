//===- Effects.h - What ops and functions read, write and do ----*- C++ -*-===//
//
// Summarises every function, callees first, on the sysy, scf or llvm level.
// A summary speaks of globals and of the function's own parameters, so it stays
// right while code is simplified, deleted or inlined, and until a signature
// changes. A function that is newer than the analysis may do anything.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_ANALYSIS_EFFECTS_H
#define SYSY_ANALYSIS_EFFECTS_H

#include "SysY/Analysis/Aliasing.h"
#include "SysY/Analysis/CallGraph.h"

namespace mlir::sysy {

/// The unit attribute of a function that is proved to return. It carries the
/// proof down to the llvm level, where loops have lost their shape.
constexpr llvm::StringLiteral returnsAttrName = "sysy.returns";

struct Effects {
  ObjectSet reads;
  ObjectSet writes;
  /// Calls the runtime, so it is ordered with all else that does.
  bool doesInputOutput = false;
  /// Starts or stops the timer: no work may move across it.
  bool usesTimer = false;
  /// Holds a loop or a call that is not proved to end.
  bool mayNotEnd = false;

  /// Adds `other`, and returns whether that changed anything.
  bool merge(const Effects &other);

  /// Given the same operands and memory it gives the same results again.
  bool onlyReads() const { return writes.empty() && !doesInputOutput; }
  /// It may be deleted if its results are unused.
  bool isRemovable() const { return onlyReads() && !mayNotEnd; }
};

class EffectAnalysis {
public:
  explicit EffectAnalysis(Operation *module);

  const CallGraphAnalysis &getCallGraph() const { return callGraph; }
  const AliasAnalysis &getAliases() const { return aliases; }

  /// What a call of the function does, in terms of globals and of its own
  /// parameters. Null for a declaration, and for an unknown name.
  const Effects *getSummary(StringAttr function) const;

  /// What `op` and all the ops in it do, in terms of the objects of the
  /// function that holds it. Takes time in proportion to the size of `op`. A
  /// `sysy.while` counts as ending only if it is marked `finite`, and exits
  /// (break, continue, return) are no effects.
  Effects getEffects(Operation *op) const;

  /// Adds what `op` itself does, leaving out the ops in its regions.
  void addOwnEffects(Operation *op, Effects &effects) const;

  /// Whether `op` (a call, a load, a store, a loop...) may touch `object`.
  bool mayRead(Operation *op, MemoryObject object) const;
  bool mayWrite(Operation *op, MemoryObject object) const;

  /// Summarises `function` again after it was simplified, which can only
  /// sharpen what its callers know.
  void refresh(Operation *function);

private:
  void summarize(ArrayRef<CallNode *> component);
  void addCallEffects(Operation *call, Effects &effects) const;
  bool mayAccess(Operation *op, MemoryObject object,
                 ObjectSet Effects::*accesses) const;
  bool provesPartsEnd(const CallNode &node) const;
  bool provesOwnCyclesEnd(const CallNode &node) const;

  CallGraphAnalysis callGraph;
  AliasAnalysis aliases;
  DenseMap<StringAttr, Effects> summaries;
};

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_EFFECTS_H
