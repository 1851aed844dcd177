//===- Restructure.cpp - Reshape code around its exits --------------------===//
//
// An inlined body starts as a scope, but the loop passes want plain branches:
//
//   scope { if (c) { return a }  rest; return b }
//     =>  if (c) { yield a } else { rest; yield b }
//
// The code after a branch moves into the arm that reaches it, until each return
// is the last thing on its path. No flag is made, so a return from inside a
// loop keeps its scope.
//
//===----------------------------------------------------------------------===//

#include "SysY/Transforms/SysY/Restructure.h"

#include "Dialect/SysY/Rewrites.h"
#include "Transforms/SysY/Common.h"

using namespace mlir;
using namespace mlir::sysy;

/// Branches around the returns of one scope. Each nests the rest once deeper.
constexpr unsigned maxReturningBranches = 64;

LogicalResult sysy::eraseCodeAfter(Operation *op) {
  IRRewriter rewriter(op);
  return eraseCodeAfter(rewriter, op);
}

LogicalResult sysy::dissolve(Operation *op, Block &block) {
  IRRewriter rewriter(op);
  return dissolve(rewriter, op, block);
}

IfOp sysy::sinkIntoArms(IfOp branch, unsigned maxCopiedOps) {
  Block *outer = branch->getBlock();
  auto rest = llvm::make_range(std::next(branch->getIterator()), outer->end());
  SmallVector<Operation *> yields = getResultSources(branch);
  if (yields.size() == 2) {
    if (llvm::hasNItemsOrMore(rest, maxCopiedOps + 1) ||
        llvm::any_of(rest,
                     [](Operation &op) { return op.getNumRegions() > 0; }))
      return {};
    IRMapping mapping;
    mapping.map(branch.getResults(), yields.back()->getOperands());
    OpBuilder builder(yields.back());
    cloneOps(builder, rest, mapping);
    yields.pop_back_val()->erase();
  }

  for (Operation *yield : yields) {
    Block *arm = yield->getBlock();
    branch->replaceAllUsesWith(yield->getOperands());
    yield->erase();
    arm->getOperations().splice(arm->end(), outer->getOperations(),
                                rest.begin(), rest.end());
  }
  (void)eraseCodeAfter(branch);
  return cast<IfOp>(
      eraseResults(branch, BitVector(branch.getNumResults(), true)));
}

/// Leaves `block` with no return but its terminator. `holders` are the
/// branches that hold returns.
static LogicalResult funnelReturns(Block &block, TypeRange types,
                                   DenseSet<Operation *> &holders) {
  auto holder =
      llvm::find_if(block, [&](Operation &op) { return holders.erase(&op); });
  if (holder == block.end())
    return success();
  IfOp branch = sinkIntoArms(cast<IfOp>(*holder));
  if (!branch ||
      failed(funnelReturns(*branch.getThenBlock(), types, holders)) ||
      failed(funnelReturns(*branch.getElseBlock(), types, holders)))
    return failure();

  for (Region &arm : branch->getRegions())
    if (auto exit = dyn_cast<ReturnOp>(arm.front().back())) {
      OpBuilder builder(exit);
      YieldOp::create(builder, exit.getLoc(), exit.getValues());
      exit.erase();
    }
  Operation *merged = appendResults(branch, types);
  block.back().erase();
  auto builder = OpBuilder::atBlockEnd(&block);
  ReturnOp::create(builder, merged->getLoc(), merged->getResults());
  return success();
}

static void dissolveScope(ScopeOp scope) {
  DenseSet<Operation *> holders;
  for (Operation *exit : getExitsTo(scope))
    for (Operation *op = exit->getParentOp();
         op != scope && holders.insert(op).second; op = op->getParentOp())
      if (!isa<IfOp>(op) || holders.size() > maxReturningBranches)
        return;
  if (succeeded(
          funnelReturns(*scope.getBody(), scope.getResultTypes(), holders)))
    (void)dissolve(scope, *scope.getBody());
}

void sysy::dissolveScopes(FuncOp function) {
  // A walk cannot go on past ops that are erased or moved behind its back, so
  // list the scopes first. Later ones go first: they may be dead code.
  SmallVector<ScopeOp> scopes;
  function.walk<WalkOrder::PreOrder>(
      [&](ScopeOp scope) { scopes.push_back(scope); });
  for (ScopeOp scope : llvm::reverse(scopes))
    dissolveScope(scope);
}

void sysy::inlineCall(CallOp call, FuncOp callee) {
  OpBuilder builder(call);
  auto scope = ScopeOp::create(builder, call.getLoc(), call.getResultTypes());
  builder.setInsertionPointToEnd(scope.getBody());
  IRMapping mapping;
  mapping.map(callee.getArguments(), call.getArgs());
  for (Operation &op : callee.front()) {
    if (!isa<YieldOp>(op)) {
      builder.clone(op, mapping);
      continue;
    }
    // A function that falls off its end returns zero.
    SmallVector<Value, 1> zero;
    for (Type type : call.getResultTypes())
      zero.push_back(createConstant(builder, op.getLoc(), type, 0));
    ReturnOp::create(builder, op.getLoc(), zero);
  }
  // Only a reader needs to know which call an op came through.
  if (areRemarksEnabled())
    scope.getBody()->walk([&](Operation *op) {
      op->setLoc(CallSiteLoc::get(op->getLoc(), call.getLoc()));
    });
  IRRewriter(call).replaceOp(call, scope);
}

void sysy::moveToSlowPath(Operation *op, IfOp branch) {
  op->replaceAllUsesWith(branch);
  Block *arm = branch.getElseBlock();
  op->moveBefore(arm, arm->end());
  op->setAttr("sysy.cold", UnitAttr::get(op->getContext()));
  auto builder = OpBuilder::atBlockEnd(arm);
  YieldOp::create(builder, op->getLoc(), op->getResults());
}

FuncOp sysy::cloneFunction(FuncOp function, StringRef suffix,
                           SymbolTable &symbols) {
  FuncOp copy = function.clone();
  SmallVector<CallOp> selfCalls = getSelfCalls(copy);
  copy.setSymName((function.getSymName() + "." + suffix).str());
  StringAttr name = symbols.insert(copy, std::next(function->getIterator()));
  for (CallOp call : selfCalls)
    call.setCalleeAttr(FlatSymbolRefAttr::get(name));
  return copy;
}

SmallVector<CallOp> sysy::getSelfCalls(FuncOp function) {
  return collectOps<CallOp>(function, [&](CallOp call) {
    return call.getCalleeAttr().getAttr() == function.getSymNameAttr();
  });
}

bool sysy::isPassedOn(BlockArgument parameter, ArrayRef<CallOp> selfCalls) {
  return llvm::all_of(selfCalls, [&](CallOp call) {
    return call.getArgs()[parameter.getArgNumber()] == parameter;
  });
}
