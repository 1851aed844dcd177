//===- TensorsToLoops.cpp - From tensor values to loops over arrays -------===//
//
//   tensor int twice(tensor int a[]) { return a + a; }    ...  t = twice(u);
//     =>  void twice(int a[], int result[]) { for i: result[i] = a[i] + a[i]; }
//         ...  twice(u, t);
//
// A function's result is an array that nothing else in the call can reach. So
// until the signatures change, in the last step, a local stands for it, and the
// analysis of effects stays true.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TensorsToLoops/TensorsToLoops.h"
#include "SysY/Conversion/Passes.h"
#include "SysY/Dialect/SysY/Exits.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_CONVERTTENSORSTOLOOPS
#include "SysY/Conversion/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static void fillWithZeros(OpBuilder &builder, Location loc, LocalOp array) {
  Type element = array.getType().getElementType();
  Value zeros = SplatOp::create(
      builder, loc, RankedTensorType::get(array.getType().getShape(), element),
      createConstant(builder, loc, element, 0));
  TensorStoreOp::create(builder, loc, zeros, array, ValueRange());
}

/// The local that every one of `returns` gives whole, if there is one.
static LocalOp findReturnedLocal(ArrayRef<Operation *> returns) {
  LocalOp found;
  for (Operation *exit : returns) {
    auto load = exit->getOperand(0).getDefiningOp<TensorLoadOp>();
    if (!load || !load.getIndices().empty() || load->getNextNode() != exit)
      return nullptr;
    auto local = load.getRef().getDefiningOp<LocalOp>();
    if (!local || (found && found != local))
      return nullptr;
    found = local;
  }
  return found;
}

/// Has the function store its result in a new local, and return nothing.
static LocalOp storeResult(FuncOp function, bool buildsInPlace) {
  auto type = cast<RankedTensorType>(function.getResultTypes().front());
  auto builder = OpBuilder::atBlockBegin(&function.front());
  auto result = LocalOp::create(
      builder, function.getLoc(),
      RefType::get(type.getShape(), type.getElementType()), "result");

  SmallVector<Operation *> returns = getExitsTo(function);
  LocalOp returned = buildsInPlace ? findReturnedLocal(returns) : nullptr;
  for (Operation *exit : returns) {
    builder.setInsertionPoint(exit);
    if (!returned)
      TensorStoreOp::create(builder, exit->getLoc(), exit->getOperand(0),
                            result, ValueRange());
    exit->eraseOperand(0);
  }
  if (auto end = dyn_cast<YieldOp>(function.front().getTerminator())) {
    builder.setInsertionPoint(end);
    fillWithZeros(builder, end.getLoc(), result);
  }
  if (!returned)
    return result;

  // A parameter has no size to clear.
  for (Operation *user : llvm::make_early_inc_range(returned->getUsers()))
    if (isa<ClearOp>(user)) {
      builder.setInsertionPoint(user);
      fillWithZeros(builder, user->getLoc(), result);
      user->erase();
    }
  result.setName(returned.getName());
  returned.replaceAllUsesWith(result.getResult());
  returned.erase();
  return result;
}

/// Makes `result` the function's last parameter.
static void takeDestination(FuncOp function, LocalOp result) {
  Builder builder(function.getContext());
  std::ignore = function.eraseResult(0);
  std::ignore = function.insertArgument(
      function.getNumArguments(), result.getType().getSlice(0),
      builder.getDictionaryAttr({{"sysy.name", result.getNameAttr()}}),
      function.getLoc());
  result.replaceAllUsesWith(function.getArguments().back());
  result.erase();
}

static void passDestination(CallOp call, TensorStoreOp store) {
  OpBuilder builder(store);
  SmallVector<Value> arguments(call.getArgs());
  arguments.push_back(SliceOp::create(builder, store.getLoc(), store.getRef(),
                                      store.getIndices()));
  CallOp::create(builder, call.getLoc(), TypeRange(), call.getCalleeAttr(),
                 arguments, nullptr, nullptr);
  store.erase();
  call.erase();
}

/// Upstream's ops take tensors too, but they are no part of this level.
static LogicalResult checkOps(ModuleOp module) {
  auto visit = [](Operation *op) -> WalkResult {
    if (involvesTensors(op) && !isa_and_present<SysYDialect>(op->getDialect()))
      return op->emitOpError("has a tensor, which only the sysy dialect's "
                             "ops may");
    return WalkResult::advance();
  };
  return failure(module.walk(visit).wasInterrupted());
}

namespace {
struct ConvertTensorsToLoops
    : sysy::impl::ConvertTensorsToLoopsBase<ConvertTensorsToLoops> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!hasTensors(module))
      return markAllAnalysesPreserved();
    if (failed(checkOps(module)))
      return signalPassFailure();

    const EffectAnalysis effects(module);
    SmallVector<std::pair<FuncOp, LocalOp>> results;
    for (FuncOp function : module.getOps<FuncOp>()) {
      if (involvesTensors(function))
        results.emplace_back(function, storeResult(function, optimize));
      insertTemporaries(function, effects);
    }

    SmallVector<TensorStoreOp> stores;
    module.walk([&](TensorStoreOp store) { stores.push_back(store); });
    for (TensorStoreOp store : stores)
      if (auto call = store.getValue().getDefiningOp<CallOp>())
        passDestination(call, store);
      else
        emitNest(store, optimize);
    for (auto [function, result] : results)
      takeDestination(function, result);
    placeTemporaries(module);
  }
};
} // namespace
