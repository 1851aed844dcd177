//===- SinkArrays.cpp - Set up a local array only where it is needed ------===//
//
//   int a[16] = {}; if (n < 2) return; ...
//       =>   if (n < 2) return; int a[16] = {}; ...
//
// Nothing but its own ops can reach a local array. So its declaration, and the
// constants stored in it, may wait until the first other use, and enter a
// branch if all other uses lie in one arm. An early exit then skips them.
//
//===----------------------------------------------------------------------===//

#include "Transforms/SysY/Common.h"

#define DEBUG_TYPE "sysy-sink-arrays"
ALWAYS_ENABLED_STATISTIC(numSunk, "arrays set up later");

namespace mlir::sysy {
#define GEN_PASS_DEF_SINKARRAYS
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// How many ops a declaration may pass, which keeps the pass linear.
constexpr unsigned maxDistance = 64;

static bool isSetUp(Operation *op, LocalOp array) {
  if (auto clear = dyn_cast<ClearOp>(op))
    return clear.getRef() == array;
  auto store = dyn_cast<StoreOp>(op);
  auto isConstant = [](Value value) { return getConstant(value).has_value(); };
  return store && store.getRef() == array && isConstant(store.getValue()) &&
         llvm::all_of(store.getIndices(), isConstant);
}

/// A call may be the timer's, which no work may cross.
static bool makesCall(Operation *op) {
  return containsOp(*op, llvm::IsaPred<CallOp>);
}

static void sink(LocalOp array) {
  llvm::SmallSetVector<Operation *, 8> setUp;
  setUp.insert(array);
  auto countUsersIn = [&](auto *holder) {
    return llvm::count_if(array->getUsers(), [&](Operation *user) {
      return holder->isAncestor(user->getParentRegion());
    });
  };
  auto holdsUser = [&](Operation *op) {
    return llvm::any_of(array->getUsers(),
                        [&](Operation *user) { return op->isAncestor(user); });
  };

  Operation *op = array->getNextNode(), *place = nullptr;
  for (unsigned distance = 0; distance < maxDistance && op->getNextNode();) {
    if (!place && isSetUp(op, array)) {
      setUp.insert(op);
    } else if (!holdsUser(op) && !makesCall(op)) {
      place = op->getNumRegions() != 0 ? op->getNextNode() : place;
      ++distance;
    } else {
      auto others = llvm::range_size(array->getUsers()) + 1 - setUp.size();
      auto *arm = llvm::find_if(op->getRegions(), [&](Region &region) {
        return size_t(countUsersIn(&region)) == others;
      });
      if (!isa<IfOp>(op) || arm == op->getRegions().end())
        break;
      op = place = &arm->front().front();
      ++distance;
      continue;
    }
    op = op->getNextNode();
  }
  if (!place || setUp.size() == 1)
    return;
  sysy::remark(array, "'" + array.getName() +
                          "' is set up only on the paths that use it");
  for (Operation *moved : setUp)
    moved->moveBefore(place);
  ++numSunk;
}

namespace {
struct SinkArrays
    : FunctionPass<sysy::impl::SinkArraysBase<SinkArrays>, FuncOp> {
  void runOnFunction(FuncOp function) override {
    auto isArray = [](LocalOp local) { return !local.getType().isScalar(); };
    llvm::for_each(collectOps<LocalOp>(function, isArray), sink);
  }
};
} // namespace
