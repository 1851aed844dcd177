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
#include "SysY/Transforms/SysY/Restructure.h"

using namespace mlir;
using namespace mlir::sysy;

/// What both arms can reach is copied if it is this short, as an increment is.
static constexpr unsigned kMaxCopiedOps = 8;

bool sysy::mergeContinues(Block &block, IfOp test) {
  auto branches = block.getOps<IfOp>();
  auto found = llvm::find_if(branches, [&](IfOp branch) {
    return branch != test && hasEscapingExit(branch);
  });
  if (found == branches.end())
    return isa<ContinueOp>(block.back());
  IfOp branch = sinkIntoArms(*found, kMaxCopiedOps);
  if (!branch || !mergeContinues(*branch.getThenBlock(), test) ||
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
