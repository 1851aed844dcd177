//===- Sharing.h - Ways to share a nest out between threads -----*- C++ -*-===//
//
// Each thread runs the whole nest, but only its own share of the iterations of
// some of the loops, and waits for no other. Wavefronts and distribution first
// rewrite a nest so that a part of it can be shared out like that.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TRANSFORMS_LOOP_PARALLEL_SHARING_H
#define SYSY_LIB_TRANSFORMS_LOOP_PARALLEL_SHARING_H

#include "Workload.h"

namespace mlir::sysy {

struct Sharing {
  explicit Sharing(scf::ForOp nest) : nest(nest), loops{nest} {}

  scf::ForOp nest;
  /// The loops whose iterations are shared out: `nest` itself, or some inside
  /// it that have the same bounds.
  SmallVector<scf::ForOp, 1> loops;
  Assumptions assumptions;
  /// For each value that `nest` carries. The others are used only after it.
  SmallVector<std::optional<Reduction>, 1> reductions;
  /// Each iteration writes what it reads of these, so a thread can have copies.
  SmallVector<MemoryObject, 1> scratch;
  /// The last iteration runs after the others, for the values that it leaves.
  bool needsLastIteration = false;
  /// An iteration may never end. Those after it then run although the program
  /// would not reach them, so their subscripts must be tested.
  bool testsSubscripts = false;
};

/// Tests of legality, in Legality.cpp.
class SharingAnalysis {
public:
  SharingAnalysis(const LoopFacts &facts, NeedsAnalysis &needs)
      : facts(facts), needs(needs) {}

  /// Shares out the iterations of `loop`, or sets `obstacle`.
  std::optional<Sharing> shareIterations(scf::ForOp loop,
                                         std::string &obstacle) const;
  /// The ways to share out loops inside `nest`, for all of its iterations.
  SmallVector<Sharing, 0> shareInnerLoops(scf::ForOp nest) const;

  /// Why a worker thread cannot run `op`, or null. `mayHang` says whether an
  /// earlier iteration may never end.
  const char *findWorkerObstacle(Operation *op, bool mayHang,
                                 int64_t scratchBytes = 0) const;

  const LoopFacts &facts;
  NeedsAnalysis &needs;
};

/// Replaces the nest by a call of a new parallel function, which is returned.
/// Its shared loops must make an iteration. In Outline.cpp.
FuncOp outline(Sharing sharing, SymbolTable &symbols);

/// Restricts `loop` to the iterations numbered from `first` up to `end`, as far
/// as it has them. A negative number requires a step of 1, or an empty range.
void restrictIterations(ExprBuilder &b, scf::ForOp loop, Value first,
                        Value end);

/// Runs the tiles of a nest diagonal by diagonal, in Wavefront.cpp.
struct Wavefront {
  static std::optional<Wavefront> match(scf::ForOp outer,
                                        const SharingAnalysis &analysis);
  /// Into how many bands a nest of so many `cycles` is cut.
  static double countBands(double cycles);
  /// Gives the loop over the tiles of one diagonal.
  Sharing rewrite(const Workload &workload);

  scf::ForOp outer, inner;
};

/// Splits a loop into a part that carries no dependence and the rest, in
/// Fission.cpp.
struct Fission {
  static std::optional<Fission> match(scf::ForOp loop,
                                      const SharingAnalysis &analysis);
  /// Leaves the rest in `loop`, and gives the new loop before it.
  Sharing rewrite();

  scf::ForOp loop;
  /// Enough iterations to pay for starting threads, and few enough for their
  /// buffers to stay in the second-level cache.
  int64_t stripLength = 8192;
  /// The ops of the body that go to the new loop, in order.
  llvm::SetVector<Operation *> head = {};
  /// What the rest needs of them: it computes some again, and reads the others'
  /// results from buffers.
  llvm::SmallPtrSet<Operation *, 8> recomputed = {};
  llvm::SetVector<Value> buffered = {};
  bool mayHang = false;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_LOOP_PARALLEL_SHARING_H
