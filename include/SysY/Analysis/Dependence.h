//===- Dependence.h - Whether two accesses can touch one element ----------===//
//
// A question names two accesses and how their iterations are ordered. It
// becomes a system of linear constraints, from the loops' bounds and from
// equating the subscripts; the accesses are independent if it has no solution.
//
// Subscripts wrap, so equal subscripts only make their polynomials congruent.
// An equation is used only when one of two arguments makes it exact:
//  - The polynomials cannot be 2^32 apart, by their intervals.
//  - Both accesses run on every iteration of a rectangular nest. Each is in
//    range every time, so it moves by just its polynomial's steps, and it is
//    enough that they are less than 2^32 apart in one iteration of each.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_ANALYSIS_DEPENDENCE_H
#define SYSY_ANALYSIS_DEPENDENCE_H

#include "SysY/Analysis/Access.h"
#include "SysY/Analysis/Effects.h"

#include <cstdint>

namespace mlir::sysy {

/// One entry of a direction vector: how the iteration of the first access
/// relates to that of the second, written `<`, `>` and `*` in the literature.
/// The two loops are the same one, unless the question is whether to fuse them.
struct Direction {
  enum Kind : uint8_t { Earlier, Later, Any };

  Direction(scf::ForOp loop, Kind kind) : Direction(loop, loop, kind) {}
  Direction(scf::ForOp first, scf::ForOp second, Kind kind, int64_t lag = 0)
      : first(first), second(second), kind(kind), lag(lag) {}

  scf::ForOp first, second;
  Kind kind;
  /// The two are earlier or later by more than this many iterations.
  int64_t lag;
};

/// What must hold at run time, before a nest, for a proof about it to stand.
struct Assumptions {
  /// The spans of memory that the two cover in the nest are disjoint.
  SmallVector<std::pair<Access, Access>, 0> disjoint;
  /// The loop's upper bound is at most the value, which is a row's length.
  SmallVector<std::pair<scf::ForOp, Value>, 2> rowFits;

  size_t size() const { return disjoint.size() + rowFits.size(); }
};

class Dependences {
public:
  explicit Dependences(const EffectAnalysis &effects) : effects(effects) {}

  const EffectAnalysis &getEffects() const { return effects; }

  /// Whether `first` and `second` may touch one element, in iterations that are
  /// ordered by `orders`, outermost loop first. They are in the same iteration
  /// of the loops further out; with no orders, of all loops. Those of `orders`
  /// must run to their end. With `assumptions`, may add to them to answer no.
  bool mayMeet(const Access &first, const Access &second,
               ArrayRef<Direction> orders = {},
               Assumptions *assumptions = nullptr) const;

  /// Whether the iterations of `outer` may be interleaved: the part before
  /// `inner` run for several iterations, then each iteration of `inner` for all
  /// of them, then the part after it. Interchange, jamming and tiling all do
  /// just that. Speaks of memory alone, not of the values that the loops carry.
  /// In `inner`, each stays `lag` iterations behind the one before.
  bool mayInterleave(scf::ForOp outer, scf::ForOp inner,
                     Assumptions *assumptions = nullptr, int64_t lag = 0) const;

  /// Whether the iterations of two loops with the same bounds may alternate,
  /// with the second `lag` iterations behind.
  bool mayFuse(scf::ForOp first, scf::ForOp second, int64_t lag = 0) const;

  /// Whether, in each iteration of `loop`, `store` has written every element
  /// that `load` reads before the load does.
  static bool covers(const Access &store, const Access &load, scf::ForOp loop);

private:
  bool hasOnlyPlainAccesses(Operation *nest, const Effects &all) const;

  const EffectAnalysis &effects;
};

// Old names.
using TripOrder = Direction;

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_DEPENDENCE_H
