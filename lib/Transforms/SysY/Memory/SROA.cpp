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

/// Makes the uses of an array go to scalars. `getScalar` gives the reference to
/// the one for an offset, at the builder's place.
static void
redirect(const Uses &uses,
         function_ref<Value(OpBuilder &, Location, int64_t)> getScalar) {
  for (const auto &[offset, accesses] : uses.accesses) {
    for (Operation *access : accesses) {
      OpBuilder builder(access);
      unsigned first = isa<StoreOp>(access) ? 1 : 0;
      access->setOperands(first, access->getNumOperands() - first,
                          getScalar(builder, access->getLoc(), offset));
    }
    for (ClearOp clear : uses.clears) {
      OpBuilder builder(clear);
      Location loc = clear.getLoc();
      Type type = clear.getRef().getType().getElementType();
      Value zero = createConstant(builder, loc, type, 0);
      StoreOp::create(builder, loc, zero, getScalar(builder, loc, offset),
                      ValueRange());
    }
  }
  for (ClearOp clear : uses.clears)
    clear.erase();
  for (Operation *reference : llvm::reverse(uses.references))
    reference->erase();
  ++numSplit;
}

static RefType getScalarType(RefType array) {
  return RefType::get(ArrayRef<int64_t>(), array.getElementType());
}

static void splitLocal(LocalOp array) {
  Uses uses;
  if (failed(uses.collect(array)) || !uses.areFew())
    return;
  sysy::remark(array, "split '" + array.getName() + "' into scalars");
  OpBuilder builder(array);
  DenseMap<int64_t, Value> scalars;
  for (int64_t offset : llvm::make_first_range(uses.accesses))
    scalars[offset] =
        LocalOp::create(builder, array.getLoc(), getScalarType(array.getType()),
                        (array.getName() + "." + Twine(offset)).str());
  redirect(uses, [&](OpBuilder &, Location, int64_t offset) {
    return scalars[offset];
  });
}

static void splitGlobal(GlobalOp array, ArrayRef<AddressOfOp> addresses,
                        ProgramFacts &facts) {
  Uses uses;
  for (AddressOfOp address : addresses)
    if (failed(uses.collect(address)) || !uses.areFew())
      return;
  sysy::remark(array, "split '" + array.getSymName() + "' into scalars");
  RefType type = getScalarType(array.getType());
  DenseMap<int64_t, GlobalOp> scalars;
  for (int64_t offset : llvm::make_first_range(uses.accesses)) {
    InitialElement value{0, int32_t(facts.getInitialValue(array, offset))};
    scalars[offset] = addGlobal(facts.symbols, array,
                                array.getSymName() + "." + Twine(offset), type,
                                value, array.getConstant());
  }
  redirect(uses,
           [&](OpBuilder &builder, Location loc, int64_t offset) -> Value {
             return AddressOfOp::create(builder, loc, scalars[offset]);
           });
  facts.symbols.erase(array);
}

namespace {
struct SROA : sysy::impl::SROABase<SROA> {
  void runOnOperation() override {
    SmallVector<LocalOp> locals;
    llvm::MapVector<StringAttr, SmallVector<AddressOfOp>> globals;
    getOperation().walk([&](Operation *op) {
      if (auto local = dyn_cast<LocalOp>(op);
          local && !local.getType().isScalar())
        locals.push_back(local);
      else if (auto address = dyn_cast<AddressOfOp>(op);
               address && !address.getType().isScalar())
        globals[address.getGlobalAttr().getAttr()].push_back(address);
    });

    llvm::for_each(locals, splitLocal);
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
