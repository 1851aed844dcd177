//===- Regions.cpp - Editing structured control flow ----------------------===//

#include "SysY/Transforms/Utils/Regions.h"

#include "SysY/Dialect/SysY/Exits.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::sysy;

IfOp sysy::expandShortCircuit(Operation *op) {
  OpBuilder builder(op);
  Location loc = op->getLoc();
  bool isOr = isa<OrOp>(op);
  Value settled = createConstant(builder, loc, builder.getI1Type(), isOr);
  auto branch =
      IfOp::create(builder, loc, op->getResultTypes(), op->getOperand(0));
  branch->getRegion(isOr).takeBody(op->getRegion(0));
  builder.setInsertionPointToEnd(&branch->getRegion(!isOr).front());
  YieldOp::create(builder, loc, settled);
  op->replaceAllUsesWith(branch);
  op->erase();
  return branch;
}

void sysy::ensureElse(scf::IfOp branch) {
  if (branch.elseBlock())
    return;
  OpBuilder builder(branch);
  builder.createBlock(&branch.getElseRegion());
  scf::YieldOp::create(builder, branch.getLoc());
}

void sysy::replaceByBlock(Operation *op, Block &block, ValueRange arguments) {
  for (auto [argument, value] :
       llvm::zip_equal(block.getArguments(), arguments))
    argument.replaceAllUsesWith(value);
  Operation *yield = block.getTerminator();
  op->replaceAllUsesWith(yield->getOperands());
  yield->erase();
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         block.getOperations());
  op->erase();
}

namespace {
/// The values that one op carries, and the terminators that give them.
struct Carrier {
  Operation *op;
  /// Their operands become the results.
  SmallVector<Operation *, 2> toResults;
  /// Their operands become the next trip's arguments.
  SmallVector<Operation *, 2> toArguments;

  /// An `scf.for` has its counter and bounds before what it carries.
  unsigned firstArgument() const { return isa<scf::ForOp>(op) ? 1 : 0; }
  unsigned firstInit() const { return isa<scf::ForOp>(op) ? 3 : 0; }
  Block &body() const { return op->getRegion(0).front(); }
  Block::BlockArgListType arguments() const {
    return body().getArguments().drop_front(firstArgument());
  }
};

class Pruner {
public:
  void run(FuncOp function) {
    collect(function.front());
    for (Carrier &carrier : carriers)
      forwardUnchanged(carrier);
    markLive();
    // Operands go first, since they may use the values that go next.
    for (Carrier &carrier : carriers)
      dropDeadOperands(carrier);
    for (Carrier &carrier : carriers)
      dropDeadValues(carrier);
  }

private:
  void collect(Block &block);
  void forwardUnchanged(const Carrier &carrier);
  void markLive();
  BitVector findDead(ValueRange values, unsigned skipped = 0) const;
  void dropDeadOperands(const Carrier &carrier);
  void dropDeadValues(const Carrier &carrier);

  /// Inner ops come before outer ones.
  std::vector<Carrier> carriers;
  Carrier *loop = nullptr, *scope = nullptr;
  DenseSet<Operation *> forwarders;
  DenseSet<Value> live;
};
} // namespace

void Pruner::collect(Block &block) {
  for (Operation &op : block) {
    if (isa<BreakOp>(op))
      loop->toResults.push_back(&op);
    else if (isa<ContinueOp>(op))
      loop->toArguments.push_back(&op);
    else if (isa<ReturnOp>(op) && scope)
      scope->toResults.push_back(&op);
    if (op.getNumRegions() == 0)
      continue;

    Carrier carrier{&op, {}, {}};
    llvm::SaveAndRestore inLoop(loop, isa<WhileOp>(op) ? &carrier : loop);
    llvm::SaveAndRestore inScope(scope, isa<ScopeOp>(op) ? &carrier : scope);
    for (Region &region : op.getRegions())
      for (Block &inner : region) {
        collect(inner);
        if (isa<YieldOp, scf::YieldOp>(inner.back()))
          (isa<scf::ForOp>(op) ? carrier.toArguments : carrier.toResults)
              .push_back(&inner.back());
      }
    if (isa<IfOp, WhileOp, ScopeOp, scf::IfOp, scf::ForOp>(op)) {
      forwarders.insert_range(carrier.toResults);
      forwarders.insert_range(carrier.toArguments);
      carriers.push_back(std::move(carrier));
    }
  }
}

void Pruner::forwardUnchanged(const Carrier &carrier) {
  Operation *op = carrier.op;
  for (auto [index, argument] : llvm::enumerate(carrier.arguments())) {
    Value init = op->getOperand(carrier.firstInit() + index);
    if (!llvm::all_of(carrier.toArguments, [&](Operation *terminator) {
          Value next = terminator->getOperand(index);
          return next == argument || next == init;
        }))
      continue;
    argument.replaceAllUsesWith(init);
    if (isa<scf::ForOp>(op))
      op->getResult(index).replaceAllUsesWith(init);
  }
  if (carrier.toResults.empty())
    return;
  for (auto [index, result] : llvm::enumerate(op->getResults())) {
    Value first = carrier.toResults.front()->getOperand(index);
    if (llvm::all_of(carrier.toResults,
                     [&](Operation *terminator) {
                       return terminator->getOperand(index) == first;
                     }) &&
        !op->isAncestor(first.getParentBlock()->getParentOp()))
      result.replaceAllUsesWith(first);
  }
}

void Pruner::markLive() {
  DenseMap<Operation *, const Carrier *> carrierOf;
  SmallVector<Value> worklist;
  auto mark = [&](Value value) {
    if (live.insert(value).second)
      worklist.push_back(value);
  };
  auto isRealUse = [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isa<scf::ForOp>(user))
      return use.getOperandNumber() < 3;
    return !isa<WhileOp>(user) && !forwarders.contains(user);
  };
  for (const Carrier &carrier : carriers) {
    carrierOf[carrier.op] = &carrier;
    for (ValueRange values : {ValueRange(carrier.op->getResults()),
                              ValueRange(carrier.arguments())})
      for (Value value : values)
        if (llvm::any_of(value.getUses(), isRealUse))
          mark(value);
  }

  while (!worklist.empty()) {
    Value value = worklist.pop_back_val();
    if (auto result = dyn_cast<OpResult>(value)) {
      const Carrier *carrier = carrierOf.lookup(result.getOwner());
      if (!carrier)
        continue;
      for (Operation *terminator : carrier->toResults)
        mark(terminator->getOperand(result.getResultNumber()));
      if (isa<scf::ForOp>(carrier->op))
        mark(carrier->arguments()[result.getResultNumber()]);
      continue;
    }
    auto argument = cast<BlockArgument>(value);
    const Carrier *carrier =
        carrierOf.lookup(argument.getOwner()->getParentOp());
    if (!carrier || argument.getArgNumber() < carrier->firstArgument())
      continue;
    unsigned index = argument.getArgNumber() - carrier->firstArgument();
    mark(carrier->op->getOperand(carrier->firstInit() + index));
    for (Operation *terminator : carrier->toArguments)
      mark(terminator->getOperand(index));
  }
}

/// One bit for each of `values`, after `skipped` clear ones.
BitVector Pruner::findDead(ValueRange values, unsigned skipped) const {
  BitVector dead(skipped);
  for (Value value : values)
    dead.push_back(!live.contains(value));
  return dead;
}

void Pruner::dropDeadOperands(const Carrier &carrier) {
  for (Operation *terminator : carrier.toResults)
    terminator->eraseOperands(findDead(carrier.op->getResults()));
  if (carrier.arguments().empty())
    return;
  for (Operation *terminator : carrier.toArguments)
    terminator->eraseOperands(findDead(carrier.arguments()));
  carrier.op->eraseOperands(findDead(carrier.arguments(), carrier.firstInit()));
}

void Pruner::dropDeadValues(const Carrier &carrier) {
  // An `scf.for` has a result for each argument, used or not.
  BitVector results =
      findDead(isa<scf::ForOp>(carrier.op) ? ValueRange(carrier.arguments())
                                           : carrier.op->getResults());
  carrier.body().eraseArguments(
      findDead(carrier.arguments(), carrier.firstArgument()));
  if (results.any())
    eraseResults(carrier.op, results);
}

void sysy::pruneCarriedValues(FuncOp function) { Pruner().run(function); }
