//===- MergeContinues.cpp - Turn continues into if/else -------------------===//
//
//   if (c) { a; continue; } b;   =>   if (c) { a } else { b } continue;
//
// What follows a branch moves into the arm that can reach it. Every path then
// ends in a continue at the same place, and they merge into one.
//
//===----------------------------------------------------------------------===//

#include "CountedLoop.h"
#include "SysY/Dialect/SysY/Exits.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/BitVector.h"

using namespace mlir;
using namespace mlir::sysy;

/// What both arms can reach is copied if it is this short, as an increment is.
static constexpr size_t kMaxCopiedOps = 8;

/// Moves what follows `branch` into its arms that yield.
static bool absorbRest(IfOp branch) {
  Block &block = *branch->getBlock();
  auto rest = llvm::make_range(std::next(branch->getIterator()), block.end());
  SmallVector<Operation *> yields = getResultSources(branch);
  if (yields.size() != 1 && (!llvm::hasNItemsOrLess(rest, kMaxCopiedOps) ||
                             llvm::any_of(rest, [](Operation &op) {
                               return op.getNumRegions() != 0;
                             })))
    return false;

  if (yields.size() == 2) {
    Operation *yield = yields.pop_back_val();
    IRMapping mapping;
    mapping.map(branch.getResults(), yield->getOperands());
    OpBuilder builder(yield);
    for (Operation &op : rest)
      builder.clone(op, mapping);
    yield->erase();
  }
  if (yields.empty()) {
    while (&block.back() != branch)
      block.back().erase();
  } else {
    Block &arm = *yields[0]->getBlock();
    branch->replaceAllUsesWith(yields[0]->getOperands());
    yields[0]->erase();
    arm.getOperations().splice(arm.end(), block.getOperations(), rest.begin(),
                               rest.end());
  }
  OpBuilder builder = OpBuilder::atBlockEnd(&block);
  UnreachableOp::create(builder, branch.getLoc());
  return true;
}

bool sysy::mergeContinues(Block &block, IfOp test) {
  auto branches = block.getOps<IfOp>();
  auto found = llvm::find_if(branches, [&](IfOp branch) {
    return branch != test && hasEscapingExit(branch);
  });
  if (found == branches.end())
    return isa<ContinueOp>(block.back());
  IfOp branch = *found;
  if (!absorbRest(branch))
    return false;
  branch =
      cast<IfOp>(eraseResults(branch, BitVector(branch.getNumResults(), true)));
  if (!mergeContinues(*branch.getThenBlock(), test) ||
      !mergeContinues(*branch.getElseBlock(), test))
    return false;

  Operation *merged =
      appendResults(branch, branch.getThenBlock()->back().getOperandTypes());
  for (Region &arm : merged->getRegions()) {
    Operation &next = arm.front().back();
    OpBuilder builder(&next);
    YieldOp::create(builder, next.getLoc(), next.getOperands());
    next.erase();
  }
  block.back().erase();
  OpBuilder builder = OpBuilder::atBlockEnd(&block);
  ContinueOp::create(builder, merged->getLoc(), merged->getResults());
  return true;
}
