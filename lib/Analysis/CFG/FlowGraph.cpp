//===- FlowGraph.cpp - Order, dominance and loops of a CFG ----------------===//

#include "SysY/Analysis/CFG/FlowGraph.h"

#include "Analysis/CFG/LoopForest.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/GenericDomTreeConstruction.h"
#include "llvm/Support/GenericLoopInfoImpl.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// Real nests are shallower, and the time is spent in their inner loops.
constexpr unsigned kMaxLoopHeight = 8;
/// A listed loop has a set of all its blocks, so a block must be in only few.
constexpr unsigned kMaxListedHeight = 32;
static_assert(kMaxLoopHeight <= kMaxListedHeight,
              "a loop that is optimised must hold no unlisted one");

SmallVector<Edge> Loop::getExits() const {
  SmallVector<Edge> exits;
  for (Block *block : blocks)
    for (const Edge edge : getEdgesFrom(block))
      if (!contains(edge.to()))
        exits.push_back(edge);
  return exits;
}

/// `CFGLoopInfo` has no constructor but one that analyses a graph.
static std::unique_ptr<CFGLoopInfo> createEmptyLoopInfo() {
  Block lone;
  llvm::DominatorTreeBase<Block, false> tree;
  tree.setNewRoot(&lone);
  return std::make_unique<CFGLoopInfo>(tree);
}

static std::unique_ptr<CFGLoopInfo> listLoops(Region &body,
                                              const LoopForest &forest) {
  std::unique_ptr<CFGLoopInfo> info = createEmptyLoopInfo();
  if (forest.getLoops().empty())
    return info;
  // For each loop, the innermost listed one that is it or holds it.
  DenseMap<const LoopForest::Node *, CFGLoop *> listed;
  for (const LoopForest::Node &node : llvm::reverse(forest.getLoops())) {
    CFGLoop *parent = listed.lookup(node.parent), *loop = parent;
    if (!parent || node.height <= kMaxListedHeight) {
      loop = info->AllocateLoop(node.header);
      loop->setParentLoop(parent);
    }
    listed[&node] = loop;
  }
  for (Block &block : body)
    info->changeLoopFor(&block, listed.lookup(forest.getLoopOf(&block)));
  llvm::PopulateLoopsDFS<Block, CFGLoop>(info.get()).traverse(&body.front());
  return info;
}

FlowGraph::FlowGraph(Region &body) {
  llvm::DominatorTreeBase<Block, false> tree;
  tree.recalculate(body);
  const LoopForest forest(tree);
  loopInfo = listLoops(body, forest);
  for (const LoopForest::Node &loop : forest.getLoops())
    headers.insert(loop.header);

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

SmallVector<Block *> FlowGraph::getChildren(Block *block) const {
  SmallVector<Block *> children;
  const unsigned parent = getOrder(block);
  for (unsigned child = parent + 1; child < subtreeEnd[parent];
       child = subtreeEnd[child])
    children.push_back(blocks[child]);
  return children;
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

bool Loop::makesCalls() const {
  return llvm::any_of(blocks, [](Block *block) {
    return !block->getOps<CallOpInterface>().empty();
  });
}
