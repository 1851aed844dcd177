//===- Regions.cpp - Editing structured control flow ----------------------===//

#include "SysY/Transforms/Utils/Regions.h"

#include "Dialect/SysY/Rewrites.h"
#include "SysY/Dialect/SysY/Exits.h"
#include "SysY/Dialect/SysY/Semantics.h"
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
  IRRewriter(op).replaceOp(op, branch);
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
  IRRewriter rewriter(op);
  replaceByBlock(rewriter, op, block, arguments);
}

namespace {
/// Works on a whole function at once. Patterns would need a round for each
/// level of a nest, and miss a value that only goes round several loops.
class Pruner {
public:
  void run(FuncOp function) {
    IRRewriter rewriter(function);
    collect(function.front());
    for (Carrier &carrier : carriers)
      (void)forwardInvariants(rewriter, carrier);
    markLive();
    auto isLive = [&](Value value) { return live.contains(value); };
    // Operands go first, since they may use the values that go next.
    for (Carrier &carrier : carriers)
      carrier.dropDeadOperands(rewriter, isLive);
    for (Carrier &carrier : carriers)
      carrier.dropDeadValues(rewriter, isLive);
  }

private:
  void collect(Block &block) {
    for (Operation &op : block) {
      if (Carrier *target = isa<ReturnOp>(op) ? scope : loop;
          target && isExit(&op))
        target->addSource(&op);
      if (!isStructured(&op))
        continue;

      Carrier carrier{&op};
      llvm::SaveAndRestore inLoop(loop, isa<WhileOp>(op) ? &carrier : loop);
      llvm::SaveAndRestore inScope(scope, isa<ScopeOp>(op) ? &carrier : scope);
      for (Region &region : op.getRegions())
        for (Block &inner : region) {
          collect(inner);
          if (isYield(&inner.back()))
            carrier.addSource(&inner.back());
        }
      if (isShortCircuit(&op))
        continue;
      forwarders[&op] = op.getNumOperands() - carrier.getArguments().size();
      for (Operation *terminator :
           llvm::concat<Operation *>(carrier.toResults, carrier.toArguments))
        forwarders[terminator] = 0;
      carriers.push_back(std::move(carrier));
    }
  }

  void markLive() {
    auto isRealUse = [&](OpOperand &use) {
      return use.getOperandNumber() <
             forwarders.lookup_or(use.getOwner(), UINT_MAX);
    };
    DenseMap<Value, const Carrier *> carrierOf;
    for (const Carrier &carrier : carriers)
      for (ValueRange values : {ValueRange(carrier.op->getResults()),
                                ValueRange(carrier.getArguments())})
        for (Value value : values) {
          carrierOf[value] = &carrier;
          if (llvm::any_of(value.getUses(), isRealUse))
            live.insert(value);
        }
    for (size_t i = 0; i < live.size(); ++i)
      if (const Carrier *carrier = carrierOf.lookup(live[i]))
        carrier->forEachSource(live[i],
                               [&](Value source) { live.insert(source); });
  }

  /// Inner ops come before outer ones.
  std::vector<Carrier> carriers;
  Carrier *loop = nullptr, *scope = nullptr;
  /// The ops that hand values on, each with the first operand that it does.
  DenseMap<Operation *, unsigned> forwarders;
  SetVector<Value> live;
};
} // namespace

void sysy::pruneCarriedValues(FuncOp function) { Pruner().run(function); }
