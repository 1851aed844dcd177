//===- FlowGraph.cpp - Order, dominance and loops of a CFG ----------------===//

#include "SysY/Analysis/CFG/FlowGraph.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/GenericDomTreeConstruction.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// Real nests are shallower, and the time is spent in their inner loops.
constexpr unsigned kMaxLoopHeight = 8;

SmallVector<Edge> Loop::getExits() const {
  SmallVector<Edge> exits;
  for (Block *block : blocks)
    for (const Edge edge : getEdgesFrom(block))
      if (!contains(edge.to()))
        exits.push_back(edge);
  return exits;
}

FlowGraph::FlowGraph(Region &body) {
  llvm::DominatorTreeBase<Block, false> tree;
  tree.recalculate(body);
  loopInfo = std::make_unique<CFGLoopInfo>(tree);

  // In post-order a block comes after all that it dominates, so one sweep sizes
  // the subtrees and a sweep back places each right after its earlier siblings.
  const auto postOrder = llvm::to_vector(llvm::post_order(&body.front()));
  const auto getParent = [&](Block *block) {
    return tree.getNode(block)->getIDom()->getBlock();
  };
  DenseMap<Block *, unsigned> size(postOrder.size());
  for (Block *block : llvm::drop_end(postOrder)) {
    const unsigned own = ++size[block];
    size[getParent(block)] += own;
  }
  blocks.assign(postOrder.size(), &body.front());
  subtreeEnd.assign(postOrder.size(), 1);
  order.reserve(postOrder.size());
  order[&body.front()] = 0;
  for (Block *block : llvm::reverse(llvm::drop_end(postOrder))) {
    const unsigned parent = order[getParent(block)], place = subtreeEnd[parent];
    subtreeEnd[parent] += size[block];
    subtreeEnd[place] = place + 1;
    blocks[place] = block;
    order[block] = place;
  }
}

SmallVector<Block *> FlowGraph::getBlocksInOrder(CFGLoop *loop) const {
  auto places = llvm::map_to_vector(
      loop->getBlocks(), [&](Block *block) { return getOrder(block); });
  llvm::sort(places);
  return llvm::map_to_vector(places,
                             [&](unsigned place) { return blocks[place]; });
}

SmallVector<CFGLoop *> FlowGraph::getLowLoops() const {
  SmallVector<CFGLoop *> low;
  DenseMap<CFGLoop *, unsigned> heights;
  const auto preorder = loopInfo->getLoopsInReverseSiblingPreorder();
  for (CFGLoop *loop : llvm::reverse(preorder)) {
    const unsigned height = heights.lookup(loop) + 1;
    unsigned &inParent = heights[loop->getParentLoop()];
    inParent = std::max(inParent, height);
    if (height <= kMaxLoopHeight)
      low.push_back(loop);
  }
  return low;
}

SmallVector<Loop, 0> FlowGraph::getLoops() const {
  SmallVector<Loop, 0> loops;
  for (CFGLoop *loop : getLowLoops()) {
    Block *before = loop->getLoopPredecessor(), *latch = loop->getLoopLatch();
    if (before && latch && before->getNumSuccessors() == 1 &&
        latch->getNumSuccessors() <= 2)
      loops.push_back(
          {loop, before, loop->getHeader(), latch, getBlocksInOrder(loop)});
  }
  return loops;
}

bool cfg::isPureOp(Operation *op) {
  return isa_and_present<arith::ArithDialect>(op->getDialect()) ||
         (op->getNumResults() == 1 && isMemoryEffectFree(op));
}
