//===- Temporaries.cpp - Decide which tensors must be held in memory ------===//
//
// A statement is computed where its store stands, one element at a time. That
// is right unless
//
//   t = a + f()      something between an operand and the store may write it;
//   a = a @ b        a product reads what the store writes;
//   t = (a + b) @ c  a product would compute an operand's elements many times;
//   t = f() + a      a call gives it, and has nowhere to build it.
//
// Then that part is stored in a temporary, in its turn. An elementwise operand
// may overlap the destination freely: two places of one shape are the same or
// disjoint, so each element is read before it is written.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Queries.h"
#include "Conversion/TensorsToLoops/TensorsToLoops.h"
#include "SysY/Support/Report.h"

#include "llvm/ADT/Statistic.h"

#define DEBUG_TYPE "convert-tensors-to-loops"
ALWAYS_ENABLED_STATISTIC(numTemporaries, "temporaries made");
ALWAYS_ENABLED_STATISTIC(numInPlace, "results built in their destination");

using namespace mlir;
using namespace mlir::sysy;

SmallVector<Operation *> sysy::getExpression(TensorStoreOp store) {
  SmallVector<Operation *> ops{store.getValue().getDefiningOp()};
  for (size_t next = 0; next < ops.size(); ++next)
    for (Value operand : ops[next]->getOperands())
      if (isa<TensorType>(operand.getType()))
        ops.push_back(operand.getDefiningOp());
  // Only the expression's own ops are passed, and what lies between them.
  const DenseSet<Operation *> members(ops.begin(), ops.end());
  size_t unplaced = ops.size();
  for (Operation *op = store; unplaced > 0; op = op->getPrevNode())
    if (members.contains(op))
      ops[--unplaced] = op;
  return ops;
}

/// Gives each user of what `op` computes an op of its own, just before it.
static void repeatAtUsers(Operation *op,
                          function_ref<Value(OpBuilder &)> create) {
  for (OpOperand &use : llvm::make_early_inc_range(op->getUses())) {
    OpBuilder builder(use.getOwner());
    use.set(create(builder));
  }
}

/// Stores what `op` computes in a temporary, from which its users load it.
static void holdInTemporary(Operation *op, const Twine &reason) {
  Value tensor = op->getResult(0);
  Location loc = op->getLoc();
  OpBuilder builder(op);
  LocalOp temporary = createTemporary(builder, loc, getTensorType(tensor));
  repeatAtUsers(op, [&](OpBuilder &atUser) {
    return TensorLoadOp::create(atUser, loc, tensor.getType(), temporary,
                                ValueRange());
  });
  builder.setInsertionPointAfter(op);
  TensorStoreOp::create(builder, loc, tensor, temporary, ValueRange());
  sysy::remark(loc, "a temporary holds this tensor: " + reason);
  ++numTemporaries;
}

/// Whether `op` cannot fail, and gives the same before `call` as after it.
static bool mayPrecede(Operation *op, CallOp call,
                       const EffectAnalysis &effects) {
  if (auto load = dyn_cast<LoadOp>(op))
    return load.getIndices().empty() &&
           !effects.mayWrite(call, getUnderlyingObject(load.getRef()));
  return isArith(op) || isa<AddressOfOp>(op);
}

static void findDestination(CallOp call, const EffectAnalysis &effects) {
  auto store = call->hasOneUse() ? dyn_cast<TensorStoreOp>(*call->user_begin())
                                 : nullptr;
  if (!store || store->getBlock() != call->getBlock())
    return holdInTemporary(call, "a result is built in memory");
  MemoryObject destination = getUnderlyingObject(store.getRef());
  if (effects.mayRead(call, destination) || effects.mayWrite(call, destination))
    return holdInTemporary(call, "the call may use its destination");
  for (Operation *op = call->getNextNode(); op != store; op = op->getNextNode())
    if (!mayPrecede(op, call, effects))
      return holdInTemporary(call, "its destination is found after the call");
  call->moveBefore(store);
  ++numInPlace;
}

/// Leaves each tensor with one user, in its own block, that can take it as it
/// is computed.
static void separateExpressions(ArrayRef<Operation *> ops,
                                const EffectAnalysis &effects) {
  for (Operation *op : llvm::reverse(ops)) {
    if (auto call = dyn_cast<CallOp>(op)) {
      findDestination(call, effects);
    } else if (op->use_empty() || isa<SplatOp>(op)) {
      repeatAtUsers(op, [&](OpBuilder &atUser) {
        return atUser.clone(*op)->getResult(0);
      });
      op->erase();
    } else if (Operation *user = *op->user_begin();
               !op->hasOneUse() || user->getBlock() != op->getBlock()) {
      holdInTemporary(op, "it is used again");
    } else if (isa<MatmulOp>(user) && !isa<TensorLoadOp>(op)) {
      holdInTemporary(op, "a product reads each element many times");
    }
  }
}

static void avoidOverlap(TensorStoreOp store, const EffectAnalysis &effects) {
  const AliasAnalysis &aliases = effects.getAliases();
  SmallVector<Operation *> expression = getExpression(store);
  Effects later;
  Operation *passed = store->getPrevNode();
  for (Operation *op : llvm::reverse(expression)) {
    for (; passed != op; passed = passed->getPrevNode())
      passed->walk([&](Operation *in) { effects.addOwnEffects(in, later); });
    if (auto load = dyn_cast<TensorLoadOp>(op);
        load &&
        aliases.mayOverlap(later.writes, getUnderlyingObject(load.getRef())))
      holdInTemporary(load, "it may be written before the statement ends");
  }

  auto overlaps = [&](Value operand) {
    auto load = operand.getDefiningOp<TensorLoadOp>();
    return load && aliases.mayOverlap(load.getRef(), store.getRef());
  };
  for (Operation *op : getExpression(store))
    if (isa<MatmulOp>(op) && llvm::any_of(op->getOperands(), overlaps))
      holdInTemporary(op, "an operand of the product may be its destination");
}

void sysy::insertTemporaries(FuncOp function, const EffectAnalysis &effects) {
  SmallVector<Operation *> values;
  function.walk([&](Operation *op) {
    if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>))
      values.push_back(op);
  });
  separateExpressions(values, effects);

  SmallVector<TensorStoreOp> stores;
  function.walk([&](TensorStoreOp store) { stores.push_back(store); });
  for (TensorStoreOp store : stores)
    avoidOverlap(store, effects);
}
