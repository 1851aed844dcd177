//===- FlowGraph.h - Order, dominance and loops of a CFG ------------------===//

#ifndef SYSY_ANALYSIS_CFG_FLOWGRAPH_H
#define SYSY_ANALYSIS_CFG_FLOWGRAPH_H

#include "SysY/Analysis/Edge.h"
#include "mlir/Analysis/CFGLoopInfo.h"

namespace mlir::sysy::cfg {

/// A loop with one way in and one way round, as `canonicalizeLoops` leaves it.
struct Loop {
  bool contains(Block *block) const { return natural->contains(block); }
  bool isInvariant(Value value) const {
    return !contains(value.getParentBlock());
  }
  Edge getEntry() const { return {preheader, 0}; }
  Edge getBackEdge() const {
    return {latch, latch->getSuccessor(0) == header ? 0U : 1U};
  }
  SmallVector<Edge> getExits() const;
  bool makesCalls() const;
  Location getLoc() const { return latch->getTerminator()->getLoc(); }

  CFGLoop *natural;
  Block *preheader, *header, *latch;
  /// In the graph's order, with those of inner loops.
  SmallVector<Block *> blocks;
};

/// A snapshot of a function's reachable blocks. It goes stale when edges
/// change.
class FlowGraph {
public:
  explicit FlowGraph(Region &body);

  /// The dominator tree in preorder. A block also comes after all its
  /// predecessors, but for those that close a cycle.
  ArrayRef<Block *> getBlocks() const { return blocks; }
  unsigned getOrder(Block *block) const { return order.at(block); }
  bool isReachable(Block *block) const { return order.contains(block); }
  bool closesCycle(Edge edge) const {
    return getOrder(edge.to()) <= getOrder(edge.from());
  }

  bool dominates(Block *a, Block *b) const {
    return dominates(getOrder(a), getOrder(b));
  }
  bool dominates(unsigned a, unsigned b) const {
    return a <= b && b < subtreeEnd[a];
  }

  /// The blocks whose immediate dominator is `block`, in order.
  SmallVector<Block *> getChildren(Block *block) const;

  /// The innermost loop that holds `block`, or null. Of a nest that is dozens
  /// of loops deep, only the outermost and the lowest are listed. The others
  /// are mere cycles in the outermost, as irreducible ones are.
  CFGLoop *getLoopOf(Block *block) const { return loopInfo->getLoopFor(block); }
  /// Whether it heads a natural loop, listed or not.
  bool isLoopHeader(Block *block) const { return headers.contains(block); }
  const CFGLoopInfo &getLoopInfo() const { return *loopInfo; }
  SmallVector<Block *> getBlocksInOrder(CFGLoop *loop) const;

  /// The loops that are worth optimising, inner ones first: those with only a
  /// few levels inside. So a pass sees each block a bounded number of times.
  SmallVector<CFGLoop *> getLowLoops() const;
  /// Those of them that are in canonical form.
  SmallVector<Loop, 0> getLoops() const;

private:
  SmallVector<Block *> blocks;
  DenseMap<Block *, unsigned> order;
  SmallVector<unsigned> subtreeEnd;
  std::unique_ptr<CFGLoopInfo> loopInfo;
  DenseSet<Block *> headers;
};

/// Whether `op` only computes its result from its operands. Division counts: it
/// never traps.
bool isPureOp(Operation *op);

/// Whether `loop` provably makes a finite number of iterations each time it is
/// entered. Says nothing of the loops and calls in it. Reads `arith` and `llvm`
/// ops alike.
bool hasFiniteTripCount(CFGLoop *loop, const FlowGraph &graph);

// Old names.
inline bool hasFiniteTrips(CFGLoop *loop, const FlowGraph &graph) {
  return hasFiniteTripCount(loop, graph);
}

} // namespace mlir::sysy::cfg

#endif // SYSY_ANALYSIS_CFG_FLOWGRAPH_H
