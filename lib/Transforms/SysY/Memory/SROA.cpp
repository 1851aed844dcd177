//===- SROA.cpp - Split small arrays into scalars -------------------------===//
//
//   int a[2]; a[0] = x; a[1] = y; return a[0];   =>   int a.0 = x, a.1 = y; ...
//
// If every subscript of an array is a constant and no call is given it, then
// each access names one element, and nothing can see how the elements lie in
// memory. Each element that is used becomes a variable of its own.
//
//===----------------------------------------------------------------------===//

#include "SysY/Transforms/SysY/SplitArrays.h"

#include "Transforms/SysY/Common.h"

#include <map>

#define DEBUG_TYPE "sysy-sroa"
ALWAYS_ENABLED_STATISTIC(numSplit, "arrays split into scalars");

namespace mlir::sysy {
#define GEN_PASS_DEF_SROA
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
/// The uses of one array.
struct Uses {
  /// Adds the uses of `ref`. Fails if one is not at a known place.
  LogicalResult collect(Value ref, bool allowCalls = false);
  bool areFew() const { return int64_t(accesses.size()) <= maxSplitElements; }

  /// The loads and stores of each element, by offset.
  std::map<int64_t, SmallVector<Operation *>> accesses;
  SmallVector<ClearOp> clears;
  /// The array and its slices, each before those that are made of it.
  SmallVector<Operation *> references;
};
} // namespace

LogicalResult Uses::collect(Value ref, bool allowCalls) {
  references.push_back(ref.getDefiningOp());
  for (OpOperand &use : ref.getUses()) {
    Operation *user = use.getOwner();
    if (auto clear = dyn_cast<ClearOp>(user)) {
      clears.push_back(clear);
    } else if (auto slice = dyn_cast<SliceOp>(user)) {
      if (!getConstantOffset(ref, slice.getIndices()) ||
          failed(collect(slice, allowCalls)))
        return failure();
    } else if (isa<LoadOp, StoreOp>(user)) {
      std::optional<int64_t> offset = getConstantOffset(
          ref, user->getOperands().drop_front(use.getOperandNumber() + 1));
      if (!offset)
        return failure();
      accesses[*offset].push_back(user);
    } else if (!allowCalls) {
      return failure();
    }
  }
  return success();
}

bool sysy::hasOnlyConstantSubscripts(Value array, bool allowCalls) {
  return succeeded(Uses().collect(array, allowCalls));
}

/// Makes the uses of `array` go to scalars. `declare` makes the local or the
/// global for an offset.
static void split(Operation *array, StringRef name, const Uses &uses,
                  function_ref<Operation *(const Twine &, int64_t)> declare) {
  sysy::remark(array, "split '" + name + "' into scalars");
  for (const auto &[offset, accesses] : uses.accesses) {
    Operation *scalar = declare(name + "." + Twine(offset), offset);
    auto getRef = [&](Operation *user) -> Value {
      if (auto global = dyn_cast<GlobalOp>(scalar))
        return ExprBuilder(user).create<AddressOfOp>(global);
      return scalar->getResult(0);
    };
    for (Operation *access : accesses) {
      unsigned first = isa<StoreOp>(access) ? 1 : 0;
      access->setOperands(first, access->getNumOperands() - first,
                          getRef(access));
    }
    for (ClearOp clear : uses.clears) {
      OpBuilder builder(clear);
      Location loc = clear.getLoc();
      Type type = clear.getRef().getType().getElementType();
      Value zero = createConstant(builder, loc, type, 0);
      StoreOp::create(builder, loc, zero, getRef(clear), ValueRange());
    }
  }
  for (ClearOp clear : uses.clears)
    clear.erase();
  for (Operation *reference : llvm::reverse(uses.references))
    reference->erase();
  ++numSplit;
}

static void splitLocal(LocalOp array) {
  Uses uses;
  if (failed(uses.collect(array)) || !uses.areFew())
    return;
  OpBuilder builder(array);
  auto type = RefType::get({}, array.getType().getElementType());
  split(array, array.getName(), uses, [&](const Twine &name, int64_t) {
    return LocalOp::create(builder, array.getLoc(), type, name.str());
  });
}

static void splitGlobal(GlobalOp array, ArrayRef<AddressOfOp> addresses,
                        ProgramFacts &facts) {
  Uses uses;
  for (AddressOfOp address : addresses)
    if (failed(uses.collect(address)) || !uses.areFew())
      return;
  auto type = RefType::get({}, array.getType().getElementType());
  split(array, array.getSymName(), uses, [&](const Twine &name, int64_t at) {
    InitialElement value{0, int32_t(facts.getInitialValue(array, at))};
    return addGlobal(facts.symbols, array, name, type, value,
                     array.getConstant());
  });
  facts.symbols.erase(array);
}

namespace {
struct SROA : sysy::impl::SROABase<SROA> {
  void runOnOperation() override {
    auto isArray = [](auto ref) { return !ref.getType().isScalar(); };
    llvm::for_each(collectOps<LocalOp>(*getOperation(), isArray), splitLocal);

    llvm::MapVector<StringAttr, SmallVector<AddressOfOp>> globals;
    for (auto address : collectOps<AddressOfOp>(*getOperation(), isArray))
      globals[address.getGlobalAttr().getAttr()].push_back(address);
    globals.remove_if([](auto &global) {
      return !llvm::all_of(global.second, [](AddressOfOp address) {
        return hasOnlyConstantSubscripts(address);
      });
    });
    // No summary mentions a local.
    if (globals.empty())
      return markAnalysesPreserved<ProgramFacts>();
    auto &facts = getAnalysis<ProgramFacts>();
    if (facts.effects.getCallGraph().getMain())
      for (auto &[name, addresses] : globals)
        splitGlobal(facts.symbols.lookup<GlobalOp>(name), addresses, facts);
  }
};
} // namespace
