//===- Choices.cpp - The values that a value is a copy of -----------------===//

#include "Analysis/Choices.h"

#include "SysY/Dialect/SysY/Exits.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::sysy;

SmallVector<Value> sysy::getChoices(Value value) {
  auto result = dyn_cast<OpResult>(value);
  Operation *op =
      result ? result.getOwner() : value.getParentBlock()->getParentOp();
  const unsigned index = result ? result.getResultNumber()
                                : cast<BlockArgument>(value).getArgNumber();
  if (auto choice = dyn_cast<arith::SelectOp>(op))
    return {choice.getTrueValue(), choice.getFalseValue()};
  if (auto loop = dyn_cast<scf::ForOp>(op);
      loop && value != loop.getInductionVar()) {
    const unsigned carried = result ? index : index - 1;
    return {loop.getInitArgs()[carried], loop.getYieldedValues()[carried]};
  }
  SmallVector<Value> choices;
  if (isa<scf::IfOp, IfOp>(op))
    for (Region &arm : op->getRegions())
      if (Operation *end = &arm.front().back(); isa<scf::YieldOp, YieldOp>(end))
        choices.push_back(end->getOperand(index));
  if (isa<WhileOp>(op)) {
    if (!result)
      choices.push_back(op->getOperand(index));
    for (Operation *exit : getExitsTo(op))
      if (isa<BreakOp>(exit) == bool(result))
        choices.push_back(exit->getOperand(index));
  }
  return choices;
}
