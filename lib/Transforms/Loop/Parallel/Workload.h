//===- Workload.h - How long a nest takes -----------------------*- C++ -*-===//
//
// Starting threads costs thousands of cycles, so a nest's time is estimated:
// at compile time to choose between ways of sharing it out, and at run time,
// when its bounds are known, to see whether it is long enough.
//
//   for i < n { for j < i { x } }     =>     n * (n / 2) * cycles(x)
//
// Nothing but speed depends on an estimate.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TRANSFORMS_LOOP_PARALLEL_WORKLOAD_H
#define SYSY_LIB_TRANSFORMS_LOOP_PARALLEL_WORKLOAD_H

#include "Transforms/Loop/Common.h"

namespace mlir::sysy {

/// What some ops need, with the functions that they call.
struct Needs {
  /// With a few iterations for each loop whose bounds are not constant.
  double cycles = 0;
  int64_t stackBytes = 0;
  bool recurses = false;
  /// Has an access to an array.
  bool subscripts = false;
  /// Has one in a callee, or on an array whose size is not known.
  bool subscriptsBlindly = false;
};

/// Works out `Needs`, once for each function.
class NeedsAnalysis {
public:
  NeedsAnalysis(const CallGraphAnalysis &callGraph, const Target &target)
      : callGraph(callGraph), core(target.getCore()) {}

  /// Of `op` and the ops in it.
  Needs of(Operation *op);
  /// Of `op` alone, with its callee.
  Needs ofOwn(Operation *op);

private:
  const CallGraphAnalysis &callGraph;
  const Target::Core &core;
  DenseMap<CallNode *, Needs> functions;
};

/// A counted loop, and the counted loops in it.
class Workload {
public:
  Workload(scf::ForOp loop, NeedsAnalysis &needs)
      : Workload(loop, loop, 1, needs) {}

  /// The most that `build` can give.
  double getMaxCycles() const;
  /// For typical bounds. `replace` may give a loop's time, as it is when made
  /// parallel, in place of the sum of its parts.
  using Replacement = function_ref<std::optional<double>(const Workload &)>;
  double guessCycles(Replacement replace = {}) const;
  double guessIterationCycles(Replacement replace = {}) const;
  double guessTripCount() const;
  /// The part for `inner`, which is `loop` or a counted loop in it.
  const Workload &find(scf::ForOp inner) const;

  /// Whether the bounds that `build` uses are known before `op`.
  bool isKnownBefore(Operation *op) const;
  /// The cycles for the bounds of this run, as an `i64`.
  Value build(ExprBuilder &b) const;
  /// Whether that is at least `cycles`.
  Value buildIsAtLeast(ExprBuilder &b, double cycles) const;

  scf::ForOp loop;

private:
  Workload(scf::ForOp loop, scf::ForOp nest, double weight,
           NeedsAnalysis &needs);
  void add(Operation *op, scf::ForOp nest, double weight, NeedsAnalysis &needs);
  Value build(ExprBuilder &b, scf::ForOp nest, IRMapping &middles) const;

  /// How often it starts in an iteration of the counted loop around it.
  double weight;
  double maxTripCount;
  /// Whether its bounds follow from the induction variables around it.
  bool hasKnownBounds;
  /// Of an iteration, without `innerLoops`.
  double ownCycles = 1;
  std::vector<Workload> innerLoops;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_LOOP_PARALLEL_WORKLOAD_H
