//===- ControlFlow.h - Blocks, loops and frequencies ------------*- C++ -*-===//
//
// The view of a function that the back end's passes share. Blocks are numbered
// so that a block comes after its dominators and each loop is a range.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TRANSFORMS_RISCV_CONTROLFLOW_H
#define SYSY_TRANSFORMS_RISCV_CONTROLFLOW_H

#include "SysY/Dialect/RISCV/RISCV.h"

#include <vector>

namespace mlir::riscv {

class ControlFlow {
public:
  static constexpr int kNone = -1;

  struct Edge {
    int to;
    double frequency;
  };

  struct Node {
    Block *block;
    /// Neither lists a node twice.
    SmallVector<int, 2> predecessors = {};
    SmallVector<Edge, 2> successors = {};
    int dominator = kNone;
    /// The innermost loop that holds it.
    int loop = kNone;
    /// An estimate of how often it runs in one call.
    double frequency = 0;
    /// When a walk of the dominator tree enters and leaves it.
    unsigned enter = 0, leave = 0;
  };

  /// The nodes from `header` up to but not including `end`.
  struct Loop {
    int header, end, parent;

    bool contains(int node) const { return header <= node && node < end; }
  };

  /// Every block of `func` must be reachable.
  explicit ControlFlow(FuncOp func);

  int size() const { return static_cast<int>(nodes.size()); }
  const Node &operator[](int node) const { return nodes[node]; }
  int nodeOf(Block *block) const { return numbers.at(block); }
  const Loop &getLoop(int loop) const { return loops[loop]; }

  /// The loop that `node` is the header of, or null.
  const Loop *loopHeadedBy(int node) const {
    int loop = nodes[node].loop;
    return loop != kNone && loops[loop].header == node ? &loops[loop] : nullptr;
  }

  bool leavesLoop(int from, int to) const {
    return nodes[from].loop != kNone && !loops[nodes[from].loop].contains(to);
  }

  bool dominates(int a, int b) const {
    return nodes[a].enter <= nodes[b].enter && nodes[b].leave <= nodes[a].leave;
  }

private:
  void numberBlocks(Region &body);
  void connect();
  double chanceOfTaking(int node, BranchOp branch) const;
  void estimateFrequencies();

  std::vector<Node> nodes;
  std::vector<Loop> loops;
  DenseMap<Block *, int> numbers;
};

} // namespace mlir::riscv

#endif // SYSY_TRANSFORMS_RISCV_CONTROLFLOW_H
