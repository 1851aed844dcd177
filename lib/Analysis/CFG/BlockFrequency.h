//===- BlockFrequency.h - How often each block runs -------------*- C++ -*-===//

#ifndef SYSY_LIB_ANALYSIS_CFG_BLOCKFREQUENCY_H
#define SYSY_LIB_ANALYSIS_CFG_BLOCKFREQUENCY_H

#include "SysY/Analysis/CFG/FlowGraph.h"

namespace mlir::sysy::cfg {

/// A guess, for each call of the function. A loop makes a few iterations, and a
/// branch without weights goes either way.
class BlockFrequency {
public:
  explicit BlockFrequency(const FlowGraph &graph);

  double get(Block *block) const { return frequencies.lookup(block); }
  double get(Edge edge) const;

private:
  const FlowGraph &graph;
  DenseMap<Block *, double> frequencies;
};

} // namespace mlir::sysy::cfg

#endif // SYSY_LIB_ANALYSIS_CFG_BLOCKFREQUENCY_H
