//===- ControlFlow.cpp - Blocks, loops and frequencies --------------------===//
//
// Frequencies flow forward from the entry. A loop multiplies what enters it,
// and its exits are then scaled to give back just that, so that a row of loops
// neither gains nor loses weight.
//
//===----------------------------------------------------------------------===//

#include "ControlFlow.h"

#include "Analysis/CFG/LoopForest.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/GenericDomTreeConstruction.h"

using namespace mlir;
using namespace mlir::riscv;
using sysy::cfg::LoopForest;

/// What a loop is guessed to run.
constexpr double kTripCount = 12;
/// Two numbers are more often different than equal.
constexpr double kChanceOfEqual = 0.4;
/// Deep nests would otherwise leave the range of a double.
constexpr double kMinFrequency = 1e-30, kMaxFrequency = 1e30;

ControlFlow::ControlFlow(FuncOp func) {
  numberBlocks(func.getBody());
  connect();
  estimateFrequencies();
}

// Reverse postorder, but with each loop's blocks gathered behind its header.
void ControlFlow::numberBlocks(Region &body) {
  llvm::DominatorTreeBase<Block, false> dominators;
  dominators.recalculate(body);
  dominators.updateDFSNumbers();
  const LoopForest forest(dominators);

  DenseMap<const LoopForest::Node *, SmallVector<Block *>> members;
  for (Block *block : llvm::ReversePostOrderTraversal<Block *>(&body.front())) {
    const LoopForest::Node *loop = forest.getLoopOf(block);
    members[loop].push_back(block);
    if (loop && loop->header == block)
      members[loop->parent].push_back(block);
  }

  auto number = [&](auto &self, const LoopForest::Node *loop,
                    int index) -> void {
    for (Block *block : members.at(loop)) {
      if (const auto *inner = forest.getLoopOf(block); inner != loop) {
        auto innerIndex = static_cast<int>(loops.size());
        loops.push_back({size(), kNone, index});
        self(self, inner, innerIndex);
        loops[innerIndex].end = size();
        continue;
      }
      auto *tree = dominators.getNode(block);
      numbers[block] = size();
      nodes.push_back({.block = block,
                       .dominator = tree->getIDom()
                                        ? nodeOf(tree->getIDom()->getBlock())
                                        : kNone,
                       .loop = index,
                       .enter = tree->getDFSNumIn(),
                       .leave = tree->getDFSNumOut()});
    }
  };
  number(number, nullptr, kNone);
}

double ControlFlow::chanceOfTaking(int node, BranchOp branch) const {
  if (std::optional<uint32_t> percent = branch.getLikelihood())
    return *percent / 100.0;
  bool takenLeaves = leavesLoop(node, nodeOf(branch.getIfTrue()));
  if (takenLeaves != leavesLoop(node, nodeOf(branch.getIfFalse())))
    return takenLeaves ? 1 / kTripCount : 1 - 1 / kTripCount;
  if (branch.getCondition() == Condition::eq)
    return kChanceOfEqual;
  return branch.getCondition() == Condition::ne ? 1 - kChanceOfEqual : 0.5;
}

// Until frequencies are estimated, an edge holds its probability.
void ControlFlow::connect() {
  for (int from = 0; from < size(); ++from) {
    Node &node = nodes[from];
    for (Block *successor : node.block->getSuccessors()) {
      int to = nodeOf(successor);
      SmallVector<int, 2> &predecessors = nodes[to].predecessors;
      if (!predecessors.empty() && predecessors.back() == from)
        continue;
      predecessors.push_back(from);
      node.successors.push_back({to, 0});
    }
    for (Edge &edge : node.successors)
      edge.frequency = 1.0 / static_cast<double>(node.successors.size());
    auto branch = dyn_cast<BranchOp>(node.block->back());
    if (branch && node.successors.size() == 2) {
      node.successors[0].frequency = chanceOfTaking(from, branch);
      node.successors[1].frequency = 1 - node.successors[0].frequency;
    }
  }
}

void ControlFlow::estimateFrequencies() {
  // What enters each loop, and the edges that leave it.
  std::vector<double> entering(loops.size());
  std::vector<SmallVector<Edge *>> exits(loops.size());
  nodes.front().frequency = 1;

  for (int index = 0; index < size(); ++index) {
    Node &node = nodes[index];
    auto send = [&](Edge &edge, int loop) {
      if (loop != kNone && !loops[loop].contains(edge.to))
        exits[loop].push_back(&edge);
      else if (edge.to > index)
        nodes[edge.to].frequency += edge.frequency;
    };

    node.frequency = std::clamp(node.frequency, kMinFrequency, kMaxFrequency);
    if (loopHeadedBy(index)) {
      entering[node.loop] = node.frequency;
      node.frequency *= kTripCount;
    }
    for (Edge &edge : node.successors) {
      edge.frequency *= node.frequency;
      send(edge, node.loop);
    }

    for (int loop = node.loop; loop != kNone && loops[loop].end == index + 1;
         loop = loops[loop].parent) {
      double leaving = 0;
      for (Edge *edge : exits[loop])
        leaving += edge->frequency;
      for (Edge *edge : std::exchange(exits[loop], {})) {
        edge->frequency =
            std::max(edge->frequency / leaving * entering[loop], kMinFrequency);
        send(*edge, loops[loop].parent);
      }
    }
  }
}
