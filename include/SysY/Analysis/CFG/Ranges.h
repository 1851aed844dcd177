//===- Ranges.h - The values that each integer can take -------------------===//
//
// Sparse conditional constant propagation, over intervals instead of constants.
// It starts by assuming that no block runs, and grows the set of blocks and the
// intervals until they are consistent. A value is narrowed by the branches that
// dominate the place where it is read:
//
//   i = 0; while (i < n) { ... i = i + 1; }
//
// In the body `i` lies in [0, INT_MAX - 1], so `i + 1` cannot wrap.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_ANALYSIS_CFG_RANGES_H
#define SYSY_ANALYSIS_CFG_RANGES_H

#include "SysY/Analysis/CFG/FlowGraph.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::sysy::cfg {

/// An interval of signed integers; for `i1`, within [0, 1]. For a float it
/// holds the bits, and means something only when it is constant.
struct Interval {
  /// The range of a value that is never computed.
  Interval() = default;
  Interval(int64_t min, int64_t max) : min(min), max(max) {}
  static Interval full(Type type);

  bool isEmpty() const { return min > max; }
  bool isConstant() const { return min == max; }
  bool isWithin(int64_t low, int64_t high) const {
    return !isEmpty() && low <= min && max <= high;
  }
  bool isNonNegative() const { return isWithin(0, INT64_MAX); }
  bool contains(int64_t value) const { return min <= value && value <= max; }
  Interval unite(Interval other) const;
  Interval intersect(Interval other) const;
  /// The part that can satisfy `this <predicate> other`.
  Interval satisfying(arith::CmpIPredicate predicate, Interval other) const;
  bool operator==(const Interval &) const = default;

  int64_t min = 1, max = 0;
};

/// The range of the result of an op with one result, from those of its
/// operands. Its flags were proved where it stands, and may not hold anywhere
/// else.
Interval evaluateRange(Operation *op, ArrayRef<Interval> operands,
                       bool trustsFlags = true);

/// Whether an addition, subtraction, multiplication, left shift or truncation
/// cannot wrap on such operands.
bool cannotWrap(Operation *op, ArrayRef<Interval> operands);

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
  /// null `other` is zero.
  struct Fact {
    Value subject;
    arith::CmpIPredicate predicate;
    Value other;
    unsigned scope = 0;
    /// The nearest fact on the same subject whose scope dominates this one's.
    int outer = -1;
  };
  /// A block, by its order, or an edge: its source and what it adds.
  struct Place {
    unsigned block;
    SmallVector<Fact, 3> onEdge;
  };

  static void addFacts(Value condition, bool holds,
                       SmallVectorImpl<Fact> &facts);
  Place getPlace(Edge edge) const;
  void recordFacts(Block *block);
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
