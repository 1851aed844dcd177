//===- ArrayPadding.cpp - Keep an array's rows out of one cache set -------===//
//
//   int a[1024][1024];   =>   int a[1024][1040];
//
// Rows that are a large power of two apart share a few cache sets, so a walk
// down a column, or along several rows at once, evicts its own data.
//
// The layout shows only through a slice: a row's subscript may run on into the
// next row. So an array is padded if it is only ever subscripted in full, or
// passed whole to functions that do the same. Their parameters, and all other
// arrays that are passed to those, are padded with it.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"
#include "llvm/ADT/EquivalenceClasses.h"

#define DEBUG_TYPE "sysy-array-padding"
ALWAYS_ENABLED_STATISTIC(numPadded, "arrays padded");

namespace mlir::sysy {
#define GEN_PASS_DEF_ARRAYPADDING
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Padding adds at most a quarter; this keeps the globals within the reach of
/// 32-bit addressing.
static constexpr int64_t kMaxPaddedElements = kMaxElements / 4;

/// Rows that are a multiple of four lines long use at most a quarter of the
/// sets.
static SmallVector<Value> findConflicting(ModuleOp module,
                                          int64_t lineElements) {
  SmallVector<Value> refs;
  for (FuncOp function : module.getOps<FuncOp>()) {
    llvm::append_range(refs, function.getArguments());
    for (Operation *op :
         collectOps(function, llvm::IsaPred<AddressOfOp, LocalOp, SliceOp>))
      refs.push_back(op->getResult(0));
  }
  return llvm::filter_to_vector(refs, [&](Value ref) {
    auto type = dyn_cast<RefType>(ref.getType());
    return type && type.getRank() >= 2 &&
           type.getShape().back() % (4 * lineElements) == 0;
  });
}

static RefType pad(RefType type, int64_t lineElements) {
  SmallVector<int64_t> shape(type.getShape());
  shape.back() += lineElements;
  return RefType::get(shape, type.getElementType());
}

/// The references that must have the same layout. A global stands for all of
/// its `sysy.address_of` ops.
using Groups = llvm::EquivalenceClasses<Value>;

/// Returns false if `use` may depend on the layout.
static bool joinUser(OpOperand &use, Groups &groups, SymbolTable &symbols) {
  Operation *user = use.getOwner();
  if (auto slice = dyn_cast<SliceOp>(user)) {
    if (slice.getType().getRank() >= 2)
      groups.unionSets(use.get(), slice.getResult());
    return slice.getIndices().empty();
  }
  if (auto call = dyn_cast<CallOp>(user)) {
    auto callee = symbols.lookup<FuncOp>(call.getCalleeAttr().getAttr());
    if (!callee.isExternal())
      groups.unionSets(use.get(), callee.getArgument(use.getOperandNumber()));
    return !callee.isExternal();
  }
  return isa<LoadOp, StoreOp, ClearOp>(user);
}

/// Those of `refs` whose layout nothing can see.
static SmallVector<Value> findHidden(ArrayRef<Value> refs,
                                     SymbolTable &symbols) {
  Groups groups;
  const Value seen = nullptr; // All other references join its group.
  DenseMap<Attribute, Value> globals;
  int64_t elements = 0;
  for (Value ref : refs) {
    // A larger frame could overflow the stack.
    bool isHidden = !ref.getDefiningOp<LocalOp>();
    if (auto address = ref.getDefiningOp<AddressOfOp>()) {
      auto [first, isNew] = globals.try_emplace(address.getGlobalAttr(), ref);
      groups.unionSets(ref, first->second);
      elements += isNew ? address.getType().getNumElements() : 0;
      isHidden =
          elements <= kMaxPaddedElements &&
          !symbols.lookup<GlobalOp>(address.getGlobal()).getInitialValue();
    }
    for (OpOperand &use : ref.getUses())
      isHidden &= joinUser(use, groups, symbols);
    if (isHidden)
      continue;
    sysy::remark(ref.getLoc(),
                 "rows not padded: the array is local, initialised or huge, or "
                 "a row of it is an argument");
    groups.unionSets(seen, ref);
  }
  return llvm::filter_to_vector(
      refs, [&](Value ref) { return !groups.isEquivalent(seen, ref); });
}

namespace {
struct ArrayPadding : sysy::impl::ArrayPaddingBase<ArrayPadding> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    int64_t lineElements =
        Target::of(getOperation()).getCore().cache.lineBytes /
        RefType::kElementBytes;
    for (Value ref :
         findHidden(findConflicting(getOperation(), lineElements), symbols)) {
      RefType padded = pad(cast<RefType>(ref.getType()), lineElements);
      ref.setType(padded);
      if (auto parameter = dyn_cast<BlockArgument>(ref)) {
        auto function = cast<FuncOp>(parameter.getOwner()->getParentOp());
        function.setFunctionType(function.getFunctionType().clone(
            function.front().getArgumentTypes(), function.getResultTypes()));
      } else if (auto address = ref.getDefiningOp<AddressOfOp>()) {
        auto global = symbols.lookup<GlobalOp>(address.getGlobal());
        if (global.getType() == padded)
          continue;
        global.setType(padded);
        sysy::remark(
            global,
            "rows padded by a cache line, so that they use all cache sets");
        ++numPadded;
      }
    }
  }
};
} // namespace
