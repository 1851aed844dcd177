//===- Prediction.cpp - Branches that selects would not make quicker ------===//

#include "Prediction.h"

#include "Rewriting.h"
#include "SysY/Analysis/IntExpr.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Support/Target.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// Whether `value` came round `loop`, perhaps through earlier choices.
static bool isCarried(Value value, CFGLoop *loop) {
  return loop && isa<BlockArgument>(value) &&
         loop->contains(value.getParentBlock());
}

static bool isComputedFrom(Value value, Value source, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 5;
  Operation *op = value.getDefiningOp();
  return value == source ||
         (op && depth < kMaxDepth && !isa<LLVM::CallOp>(op) &&
          llvm::any_of(
              op->getOperands(),
              [&](Value operand) {
                return isComputedFrom(operand, source, depth + 1);
              }));
}

/// Whether `kept` is a record that must be beaten, such as a maximum, or the
/// place of one. It soon stops changing.
static bool keepsRecord(Value condition, Value kept, Value other,
                        CFGLoop *loop) {
  // Behind a guard, a record in memory is beaten more seldom still.
  if (const IntExpr both(condition); both.is(IntOp::And))
    for (Value test : {both.lhs, both.rhs})
      if (kept.getDefiningOp<LLVM::LoadOp>() &&
          Choice{kept, other}.isOfCompared(test))
        return true;
  if (!isCarried(kept, loop))
    return false;
  if (Choice{kept, other}.isOfCompared(condition))
    return !isCarried(other, loop);
  Operation *test = condition.getDefiningOp();
  if (!test || llvm::any_of(test->getOperands(),
                            [](Value value) { return getConstant(value); }))
    return false;
  if (isComputedFrom(condition, kept))
    return !isComputedFrom(other, kept);
  return isRegular(other, loop) && !getConstant(other) &&
         llvm::any_of(test->getOperands(),
                      [&](Value value) { return isCarried(value, loop); });
}

/// Whether `value` goes on to decide a branch in `loop`.
static bool decidesBranch(Value value, CFGLoop *loop, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 4;
  return depth < kMaxDepth &&
         llvm::any_of(
             value.getUses(),
             [&](OpOperand &use) {
               Operation *user = use.getOwner();
               if (loop && !loop->contains(user->getBlock()))
                 return false;
               if (isa<arith::CmpIOp>(user))
                 return decidesBranch(user->getResult(0), loop, depth + 1);
               auto branch = dyn_cast<BranchOpInterface>(user);
               if (!branch)
                 return false;
               const std::optional<BlockArgument> argument =
                   branch.getSuccessorBlockArgument(use.getOperandNumber());
               return !argument || decidesBranch(*argument, loop, depth + 1);
             });
}

static bool isLoaded(Value value) {
  return value.getDefiningOp<LLVM::LoadOp>();
}

bool cfg::ordersLoads(Value condition) {
  const IntExpr test(condition);
  return test.is(IntOp::Cmp) &&
         test.getPredicate() > arith::CmpIPredicate::ne && isLoaded(test.lhs) &&
         isLoaded(test.rhs);
}

/// Whether loaded values choose where the loop loads next, as on the way down a
/// tree. A select would make each load wait for the last, where a predicted
/// branch lets it start. A step along a row, as in a merge or to a heap's other
/// child, is worth that wait, unless it tests for equality, which is better
/// predicted.
static bool steersLoads(Value condition, Choice choice, Value chosen) {
  Operation *test = condition.getDefiningOp();
  if (!test || llvm::none_of(test->getOperands(), isLoaded))
    return false;
  const IntExpr comparison(condition);
  const bool isEquality = comparison.is(IntOp::Cmp) &&
                          comparison.getPredicate() <= arith::CmpIPredicate::ne;
  const bool mayWait =
      choice.isUpdate()
          ? !(isEquality && (isComputedFrom(condition, choice.ifTrue) ||
                             isComputedFrom(condition, choice.ifFalse)))
          : !isEquality && choice.isOfNeighbours();
  return isSubscript(chosen,
                     mayWait ? Target::of(test).getCore().cache.lineBytes : 0);
}

/// Whether the choice only classifies or counts equal values for a later
/// branch, which would then be mispredicted in its place, and later.
static bool onlyPostpones(Value condition, Choice choice, Value chosen,
                          CFGLoop *loop) {
  const IntExpr test(condition);
  const bool counts = choice.isUpdate() && test.isWithConstant(IntOp::Cmp) &&
                      test.getPredicate() <= arith::CmpIPredicate::ne &&
                      isLoaded(test.lhs);
  const bool classifies =
      (getIntConstant(choice.ifTrue) || getIntConstant(choice.ifFalse)) &&
      llvm::all_of(chosen.getUsers(),
                   llvm::IsaPred<arith::CmpIOp, BranchOpInterface>);
  return (counts || classifies) && decidesBranch(chosen, loop);
}

bool cfg::selectsDelayLoads(Value condition, ArrayRef<Choice> choices,
                            Block *join) {
  for (auto [choice, chosen] : llvm::zip(choices, join->getArguments()))
    if (choice.ifTrue != choice.ifFalse &&
        steersLoads(condition, choice, chosen))
      return true;
  return false;
}

bool cfg::selectsDelayBranch(Value condition, ArrayRef<Choice> choices,
                             Block *join, CFGLoop *loop) {
  const IntExpr test(condition);
  if (!test.is(IntOp::Cmp) || test.getPredicate() > arith::CmpIPredicate::ne)
    return false;
  for (auto [choice, chosen] : llvm::zip(choices, join->getArguments()))
    if (choice.ifTrue != choice.ifFalse && decidesBranch(chosen, loop))
      return true;
  return false;
}

bool cfg::selectsGainNothing(Value condition, ArrayRef<Choice> choices,
                             Block *join, CFGLoop *loop) {
  for (auto [choice, chosen] : llvm::zip(choices, join->getArguments()))
    if (choice.ifTrue != choice.ifFalse &&
        onlyPostpones(condition, choice, chosen, loop))
      return true;
  return llvm::any_of(choices, [&](Choice choice) {
    return keepsRecord(condition, choice.ifTrue, choice.ifFalse, loop) ||
           keepsRecord(condition, choice.ifFalse, choice.ifTrue, loop);
  });
}
