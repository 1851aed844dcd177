//===- Vectorize.h - Legality, rewriting and cost of vector loops ---------===//

#ifndef SYSY_LIB_TRANSFORMS_LOOP_VECTOR_VECTORIZE_H
#define SYSY_LIB_TRANSFORMS_LOOP_VECTOR_VECTORIZE_H

#include "Dialect/Lanes/Lanes.h"
#include "Transforms/Loop/Common.h"

namespace mlir::sysy {

/// How a loop would run in lanes. In Legality.cpp.
struct VectorPlan {
  /// Sets `obstacle` if there is none.
  static std::optional<VectorPlan> make(scf::ForOp loop, const LoopFacts &facts,
                                        std::string &obstacle);

  bool varies(Value value) const { return varying.contains(value); }
  /// Whether only some lanes may run `op`.
  bool isMasked(Operation *op) const;
  /// Whether the lanes of `access` are a fixed distance apart.
  bool isStrided(const Access &access) const;

  scf::ForOp loop;
  /// The values that may differ between lanes, and those of them that are not
  /// only parts of strided addresses.
  DenseSet<Value> varying = {}, needed = {};
  /// The operator that combines each carried value with its terms.
  SmallVector<StringRef> reductions = {};
  Assumptions assumptions = {};
  /// The first lane has a strip's last iteration, so that a loop which walks
  /// down through memory needs no strides.
  bool isReversed = false;
};

/// The vector loop is built in the `then` block of a branch that is in no
/// block, and has no condition yet. Its groups are of one register. In
/// Widen.cpp.
struct VectorLoop {
  explicit VectorLoop(const VectorPlan &plan);

  void setGroup(unsigned group);
  /// In Schedule.cpp. Requires the loop to be in its function.
  void schedule(unsigned group);

  OwningOpRef<Operation *> holder;
  Block *body;
  scf::ForOp strips;
  /// For each loop inside, the scalar one that it stands for.
  DenseMap<Operation *, scf::ForOp> origins;
};

/// Estimates from the figures of a small in-order core. In Cost.cpp.
struct VectorCost {
  /// How many iterations an inner loop typically makes.
  using TripCounts = function_ref<double(scf::ForOp)>;

  /// The cycles of one strip, with `lanes` of them in use.
  static double ofStrip(const VectorLoop &vector, unsigned group, double lanes,
                        TripCounts trips);
  /// The largest group with which no vector must be spilled, or 0.
  static unsigned getMaxGroup(const VectorLoop &vector);

  /// How many more groups of that size there is room for.
  static unsigned countSpareGroups(const VectorLoop &vector, unsigned group);

  /// The cycles for which `op` holds its pipe, with dense accesses.
  static double ofOp(Operation *op, unsigned group);

  /// From then to its result.
  static constexpr double kLatency = 3;

  /// Of a register of 256 bits. The code suits any.
  static constexpr unsigned kLanesInRegister = 8;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_LOOP_VECTOR_VECTORIZE_H
