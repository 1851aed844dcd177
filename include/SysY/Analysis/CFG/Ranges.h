//===- Ranges.h - The values that each integer can take -------------------===//
//
// Sparse conditional constant propagation, over intervals instead of constants.
// It starts by assuming that no block runs, and grows the set of blocks and the
// intervals until they are consistent. A value is narrowed by the branches that
// dominate the place where it is read:
//
//   i = 0; while (i < n) { ... i = i + 1; }
//
// In the body `i` lies in [0, INT_MAX - 1], so `i + 1` cannot wrap. Nor can it
// after `a[i]`, since no array is that long.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_ANALYSIS_CFG_RANGES_H
#define SYSY_ANALYSIS_CFG_RANGES_H

#include "SysY/Analysis/CFG/FlowGraph.h"
#include "SysY/Analysis/Interval.h"

namespace mlir::sysy::cfg {

using sysy::cannotWrap;
using sysy::evaluateRange;
using sysy::Interval;

class RangeAnalysis {
public:
  explicit RangeAnalysis(const FlowGraph &graph);

  /// The range of `value` where it is defined.
  Interval get(Value value) const;
  /// The range of `value` while `block` runs.
  Interval getAt(Value value, Block *block) const {
    return getAt(value, Place{graph.getOrder(block), {}});
  }
  SmallVector<Interval, 3> getOperandRanges(Operation *op) const;
  /// The range that `value` has in `edge.to()` when control comes by `edge`.
  Interval getAfter(Value value, Edge edge) const;
  /// The range that `value` would have if the ops that compute it, and come
  /// after `block`, were moved there.
  Interval getSpeculated(Value value, Block *block, unsigned depth = 0) const;

  /// Must be called when `op` has moved to another block.
  void notifyMoved(Operation *op);

private:
  /// `subject <predicate> other` holds in the blocks that `scope` dominates. A
  /// null `other` is zero. With `isSubscript` it says only that.
  struct Fact {
    Value subject;
    arith::CmpIPredicate predicate;
    Value other;
    unsigned scope = 0;
    /// The nearest fact on the same subject whose scope dominates this one's.
    int outer = -1;
    bool isSubscript = false;
  };
  /// A block, by its order, or an edge: its source and what it adds.
  struct Place {
    unsigned block;
    SmallVector<Fact, 3> onEdge;
  };

  Place getPlace(Edge edge) const;
  void record(Fact fact, Block *block);
  void recordFacts(Block *block);
  void recordSubscripts(Block *block);
  int findInnermostFact(ArrayRef<Fact> list, unsigned block) const;
  void forEachFact(Value value, const Place &place,
                   function_ref<void(const Fact &)> visit) const;
  Interval narrow(Interval range, Value value, const Place &place) const;
  Interval getAt(Value value, const Place &place) const;
  Interval applyRelations(Interval result, arith::CmpIPredicate predicate,
                          Value lhs, Value rhs, const Place &place) const;
  Interval getAfter(Value value, Edge edge, const Place &place,
                    unsigned depth) const;

  void solveLoop(CFGLoop *loop);
  void visit(Block *block, bool givesUp);
  void visitArguments(Block *block, ArrayRef<Edge> edges);
  bool isExecutable(Edge edge) const;
  void grow(Value value, Interval range);

  const FlowGraph &graph;
  DenseMap<Value, Interval> ranges;
  DenseMap<Value, SmallVector<Fact, 0>> facts;
  /// How often each argument of a loop's header has grown.
  DenseMap<Value, unsigned> growths;
  llvm::BitVector executable;
  bool changed = false;
  bool isSolved = false;
};

} // namespace mlir::sysy::cfg

#endif // SYSY_ANALYSIS_CFG_RANGES_H
