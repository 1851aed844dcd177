//===- IfConversion.h - Choose between values without a branch --*- C++ -*-===//
//
// What if-conversion is on every level: whether running both arms and choosing
// between their values costs less than the branch, and how to do it. Costs are
// in issue slots of the target's core, where one simple op takes one.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TRANSFORMS_UTILS_IFCONVERSION_H
#define SYSY_LIB_TRANSFORMS_UTILS_IFCONVERSION_H

#include "SysY/Analysis/CFG/FlowGraph.h"
#include "SysY/Transforms/Utils/Simplify.h"

namespace mlir::sysy {

/// The two values that a branch gives to one result.
struct Choice {
  /// Whether it is a minimum or a maximum of what `condition` compares.
  bool isOfCompared(Value condition) const;
  /// Whether one value is the other with a term added, or the like. The choice
  /// is then a mask on that term.
  bool isUpdate() const;
  /// Whether the two add constants to one value, which are one apart.
  bool isOfNeighbours() const;
  /// The cheapest form of `condition ? ifTrue : ifFalse`.
  Value build(ExprBuilder &builder, Value condition) const;

  Value ifTrue, ifFalse;
};

/// Whether `value` follows from induction variables and invariants alone. A
/// predictor learns the patterns that those make.
bool isRegular(Value value, CFGLoop *loop, unsigned depth = 0);

/// The slots that mispredictions waste, on average, if `condition` tests data.
unsigned getMispredictionCost(Value condition);

/// The slots that the pure op or the access `op` takes.
unsigned getCost(Operation *op);

/// Whether `branch`, which tests its first operand, costs more than making
/// `choices` after running all of `arms`. `delay` is what waiting for them
/// costs. Remarks on the costs.
bool paysToConvert(Operation *branch, ArrayRef<Block *> arms,
                   ArrayRef<Choice> choices, unsigned mispredictionCost,
                   unsigned delay = 0);

/// Moves the ops of `arm` ahead of `branch`.
void speculate(Block *arm, Operation *branch);

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_UTILS_IFCONVERSION_H
