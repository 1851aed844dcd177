//===- Edge.h - An edge of a control-flow graph ---------------------------===//
//
// MLIR has no phi nodes: a block has arguments, and each edge into it carries
// their values. This handle reads and rewrites one edge of any branch op.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_ANALYSIS_EDGE_H
#define SYSY_ANALYSIS_EDGE_H

#include "mlir/IR/Block.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace mlir::sysy {

class Edge {
public:
  explicit Edge(BlockOperand &successor) : successor(&successor) {}
  /// The edge to the successor of `from` that has this `index`.
  Edge(Block *from, unsigned index)
      : Edge(from->getTerminator()->getBlockOperands()[index]) {}

  Operation *getBranch() const { return successor->getOwner(); }
  unsigned getIndex() const { return successor->getOperandNumber(); }
  Block *from() const { return getBranch()->getBlock(); }
  Block *to() const { return successor->get(); }
  bool isConditional() const { return getBranch()->getNumSuccessors() > 1; }

  OperandRange getValues() const { return getOperands(); }
  /// What `value`, seen at the start of `to()`, is on this edge.
  Value translate(Value value) const {
    auto argument = dyn_cast<BlockArgument>(value);
    return argument && argument.getOwner() == to()
               ? getValues()[argument.getArgNumber()]
               : value;
  }

  MutableOperandRange getOperands() const {
    return cast<BranchOpInterface>(getBranch())
        .getSuccessorOperands(getIndex())
        .getMutableForwardedOperands();
  }
  void redirect(Block *target) const { successor->set(target); }
  void redirect(Block *target, ArrayRef<Value> values) const {
    getOperands().assign(values);
    redirect(target);
  }

private:
  BlockOperand *successor;
};

/// A copy of the list of edges into `block`, which stays valid as they change.
inline SmallVector<Edge, 4> getEdgesInto(Block *block) {
  return llvm::map_to_vector<4>(block->getUses(),
                                [](BlockOperand &use) { return Edge(use); });
}

inline SmallVector<Edge, 2> getEdgesFrom(Block *block) {
  return llvm::map_to_vector<2>(block->getTerminator()->getBlockOperands(),
                                [](BlockOperand &use) { return Edge(use); });
}

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_EDGE_H
