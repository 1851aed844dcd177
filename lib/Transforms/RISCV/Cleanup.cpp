//===- Cleanup.cpp - Tidy a riscv function --------------------------------===//
//
// Dead code is found by marking from the effects, so that a value which only
// feeds itself round a loop goes too.
//
//===----------------------------------------------------------------------===//

#include "SysY/Transforms/RISCV/Cleanup.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::riscv;

void riscv::eraseUnreachableBlocks(FuncOp func) {
  IRRewriter rewriter(func);
  (void)mlir::eraseUnreachableBlocks(rewriter, func.getBody());
}

/// The values that the predecessors pass for `argument`.
static auto incomingValues(BlockArgument argument) {
  return llvm::map_range(argument.getOwner()->getUsers(), [=](Operation *jump) {
    return jump->getOperand(argument.getArgNumber());
  });
}

/// The one value other than itself that `argument` is given, or null.
static Value soleValueOf(BlockArgument argument) {
  Value sole;
  for (Value value : incomingValues(argument)) {
    if (value == argument || value == sole)
      continue;
    if (sole)
      return {};
    sole = value;
  }
  return sole;
}

static void replaceTrivialArguments(FuncOp func) {
  SmallVector<BlockArgument> work;
  for (Block &block : llvm::reverse(func.getBody()))
    llvm::append_range(work, block.getArguments());
  while (!work.empty()) {
    BlockArgument argument = work.pop_back_val();
    Value sole = argument.use_empty() ? Value() : soleValueOf(argument);
    if (!sole)
      continue;
    for (OpOperand &use : argument.getUses())
      if (auto jump = dyn_cast<JumpOp>(use.getOwner()))
        work.push_back(jump.getTarget()->getArgument(use.getOperandNumber()));
    argument.replaceAllUsesWith(sole);
    // It is dead. If its edges went on using `sole`, each replacement along a
    // chain of arguments would look at those of all the earlier ones again.
    for (Operation *jump : argument.getOwner()->getUsers())
      jump->setOperand(argument.getArgNumber(), argument);
  }
}

static bool onlyComputes(Operation &op) {
  return op.getNumResults() && !isa<CallOp>(op);
}

static DenseSet<Value> findLiveValues(FuncOp func) {
  DenseSet<Value> live;
  SmallVector<Value> work;
  auto mark = [&](auto &&values) {
    for (Value value : values)
      if (live.insert(value).second)
        work.push_back(value);
  };
  mark(func.getBody().getArguments());
  for (Operation &op : func.getOps())
    if (!onlyComputes(op) && !isa<JumpOp>(op))
      mark(op.getOperands());
  while (!work.empty()) {
    Value value = work.pop_back_val();
    if (Operation *op = value.getDefiningOp())
      mark(op->getOperands());
    else
      mark(incomingValues(cast<BlockArgument>(value)));
  }
  return live;
}

void riscv::eraseDeadCode(FuncOp func) {
  replaceTrivialArguments(func);
  DenseSet<Value> live = findLiveValues(func);
  for (Block &block : func.getBody()) {
    for (Operation &op : llvm::make_early_inc_range(block))
      if (onlyComputes(op) && !live.contains(op.getResult(0))) {
        op.dropAllUses();
        op.erase();
      }

    BitVector dead(block.getNumArguments());
    for (BlockArgument argument : block.getArguments())
      if (!live.contains(argument)) {
        dead.set(argument.getArgNumber());
        argument.dropAllUses();
      }
    if (dead.none())
      continue;
    for (Operation *jump : block.getUsers())
      jump->eraseOperands(dead);
    block.eraseArguments(dead);
  }
}

void riscv::splitCriticalEdges(FuncOp func) {
  for (Block &block : func.getBody()) {
    Operation *branch = &block.back();
    if (isa<JumpOp>(branch))
      continue;
    // A table may list a target many times; that is one edge.
    llvm::SmallDenseMap<Block *, Block *> edges;
    for (BlockOperand &successor : branch->getBlockOperands()) {
      Block *target = successor.get();
      auto [edge, isNew] = edges.try_emplace(target, target);
      if (isNew && !target->getUniquePredecessor()) {
        edge->second = new Block;
        edge->second->insertAfter(&block);
        auto builder = OpBuilder::atBlockEnd(edge->second);
        JumpOp::create(builder, branch->getLoc(), ValueRange(), target);
      }
      successor.set(edge->second);
    }
  }
}
