//===- Nest.h - A loop and the one loop inside it ---------------*- C++ -*-===//
//
// Interchange, tiling and jamming all see an outer loop's body as a head, the
// inner loop and a tail, and all interleave the outer loop's iterations.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TRANSFORMS_LOOP_NEST_NEST_H
#define SYSY_LIB_TRANSFORMS_LOOP_NEST_NEST_H

#include "Transforms/Loop/Common.h"

namespace mlir::sysy {

struct Nest {
  /// The nest of `outer` and its heaviest inner loop, if that is a counted one
  /// directly in it whose bounds do not change.
  static std::optional<Nest> match(scf::ForOp outer);
  /// For a remark, if there is none.
  static constexpr const char *kNoMatch =
      "the inner loop is not counted, is under a test, or has bounds that "
      "change";

  /// The position at which the inner loop takes over what the outer loop
  /// carries
  /// at `index`, if that is a reduction, or a float's minimum or maximum.
  std::optional<unsigned> findInnerReduction(unsigned index,
                                             bool onlySums = false);

  /// Why the outer loop's iterations may not be interleaved, or null if they
  /// may, given `assumptions`.
  const char *findObstacle(const LoopFacts &facts, Assumptions &assumptions);
  /// The part of that which carried values decide, if the caller can split the
  /// reductions that `findInnerReduction` finds.
  const char *findCarriedObstacle(bool onlySums);
  /// The part that memory decides, if each iteration lags the one before.
  const char *findMemoryObstacle(const LoopFacts &facts,
                                 Assumptions &assumptions, int64_t lag);

  const Target::Cache &getCache() const { return target.getCore().cache; }
  int64_t getLineElements() const {
    return getCache().lineBytes / RefType::kElementBytes;
  }
  /// What share of a cache line `access` passes in one iteration of `loop`,
  /// from 0 to `getLineElements()`.
  int64_t getLineCost(const Access &access, scf::ForOp loop) const;
  /// How much of the cache `access` takes in one iteration of the inner loop.
  int64_t getCacheBytes(const Access &access) const;
  /// Whether the lines that the inner loop passes are gone from the cache by
  /// its end.
  bool overflowsCache() const;

  scf::ForOp outer, inner;
  Target target = Target::of(outer);
  /// Holds the text of the last obstacle.
  std::string reason = {};
};

/// The loads and stores in the innermost loops in `loop`.
SmallVector<Access, 0> collectHotAccesses(scf::ForOp loop);

/// The copies that each of several iterations has of a loop's values.
using Iterations = MutableArrayRef<IRMapping>;

/// Replaces `loop` by one that makes `factor` of its iterations at a time.
/// `jam` fills that, given their induction variables and the carried values.
scf::ForOp runTogether(
    scf::ForOp loop, unsigned factor,
    function_ref<SmallVector<Value>(OpBuilder &, Iterations, ValueRange)> jam);

/// A longer lag leaves many iterations outside the fused loop.
inline constexpr int64_t kMaxLag = 2;

/// Replaces `loops` with code at the place of the last, and returns the fused
/// loop. They have the same range, and none needs another's results. With a
/// lag, which FuseLoops.cpp explains, their step is 1.
scf::ForOp fuseLoops(MutableArrayRef<scf::ForOp> loops, int64_t lag);

/// Moves the outer loop inside the inner one. The head and the tail get loops
/// of their own, and values that cross from one to the next go through rows of
/// memory. Requires that the nest has no obstacle.
class Distribution {
public:
  Distribution(Nest nest, const LoopFacts &facts);

  /// Why it cannot be done, or null.
  const char *findObstacle() const { return obstacle; }
  void run();

private:
  /// Where one value is kept for each iteration of the outer loop.
  struct Row {
    /// A value of the head, or an argument of the inner loop.
    Value value;
    /// The tail's store of the final value, if its element can serve
    /// throughout.
    StoreOp home;
    Value scratch;
  };

  SmallVector<Value> buildAddress(OpBuilder &at, Row &row, IRMapping &mapping);
  IRMapping enterIteration(OpBuilder &at, Value iv);
  ValueRange buildLoops();

  Nest nest;
  const char *obstacle = nullptr;
  /// The ops of the head that are computed again wherever they are needed.
  llvm::SetVector<Operation *> recomputed;
  SmallVector<Row> rows;
  /// A sum that both loops carry, and the variable that collects its terms.
  struct Sum {
    unsigned outerIndex, innerIndex;
    Value variable;
  };
  SmallVector<Sum> sums;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_LOOP_NEST_NEST_H
