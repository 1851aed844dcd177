//===- BlockFrequency.cpp - How often each block runs ---------------------===//

#include "BlockFrequency.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

constexpr double kTripCount = 8;

double BlockFrequency::get(Edge edge) const {
  const double whole = get(edge.from());
  auto branch = dyn_cast<cf::CondBranchOp>(edge.getBranch());
  if (!branch)
    return whole / edge.getBranch()->getNumSuccessors();
  if (const auto weights = branch.getBranchWeights())
    return whole * (*weights)[edge.getIndex()] /
           std::max(1.0, double(weights->front()) + weights->back());
  CFGLoop *loop = graph.getLoopOf(edge.from());
  if (!loop || !loop->isLoopExiting(edge.from()))
    return whole / 2;
  return whole * (loop->contains(edge.to()) ? kTripCount - 1 : 1) / kTripCount;
}

BlockFrequency::BlockFrequency(const FlowGraph &graph) : graph(graph) {
  for (Block *block : graph.getBlocks()) {
    double sum = block->isEntryBlock();
    for (const Edge edge : getEdgesInto(block))
      if (!graph.closesCycle(edge))
        sum += get(edge);
    CFGLoop *loop = graph.getLoopOf(block);
    frequencies[block] =
        loop && loop->getHeader() == block ? sum * kTripCount : sum;
  }
}
