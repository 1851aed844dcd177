//===- LocalizeGlobals.cpp - Keep global scalars in locals ----------------===//
//
//   while (i < n) { sum = sum + a[i]; ... }
//     =>  int n' = n, sum' = sum; while (i < n') { sum' = ...; } sum = sum';
//
// That is scalar promotion (Promotion.h), early and in loops of any shape, so
// that the loop passes see induction variables, bounds and sums.
//
// A global that only one function names needs no copying at all, if no value
// passes from one call to another: either the function is `main` and runs once,
// or it is not recursive and writes the global before it reads it.
//
//===----------------------------------------------------------------------===//

#include "Transforms/SysY/Common.h"
#include "Transforms/Utils/Promotion.h"

#define DEBUG_TYPE "sysy-localize-globals"
ALWAYS_ENABLED_STATISTIC(numOwned, "globals made local to their function");
ALWAYS_ENABLED_STATISTIC(numCopied, "globals kept in a local during a loop");

namespace mlir::sysy {
#define GEN_PASS_DEF_LOCALIZEGLOBALS
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Levels of a nest that are tried. Each costs a walk.
constexpr unsigned maxLoopDepth = 8;

/// The loads and stores of each global scalar, in program order.
using Accesses = llvm::MapVector<StringAttr, SmallVector<Operation *>>;

static OpOperand &getReference(Operation *access) {
  return access->getOpOperand(isa<StoreOp>(access) ? 1 : 0);
}

static Accesses findAccesses(Operation *root) {
  Accesses accesses;
  root->walk([&](Operation *op) {
    if (!isa<LoadOp, StoreOp, ClearOp>(op))
      return;
    auto address = getReference(op).get().getDefiningOp<AddressOfOp>();
    if (address && address.getType().isScalar())
      accesses[address.getGlobalAttr().getAttr()].push_back(op);
  });
  return accesses;
}

static bool isWrittenFirst(ArrayRef<Operation *> accesses) {
  return isa<StoreOp>(accesses.front()) &&
         llvm::all_of(accesses, [&](Operation *access) {
           return accesses.front()->getBlock()->findAncestorOpInBlock(*access);
         });
}

static void localizeOwnedGlobals(ModuleOp module, ProgramFacts &facts) {
  for (auto &[name, accesses] : findAccesses(module)) {
    auto function = accesses.front()->getParentOfType<FuncOp>();
    if (!function->isAncestor(accesses.back()))
      continue;
    bool runsOnce = facts.startsProgram(function);
    if (!runsOnce &&
        (isInRecursion(function, facts.effects) || !isWrittenFirst(accesses)))
      continue;

    auto global = facts.symbols.lookup<GlobalOp>(name);
    sysy::remark(global, "'" + name.getValue() + "' belongs to '" +
                             function.getSymName() + "', and became a local");
    auto builder = OpBuilder::atBlockBegin(&function.front());
    Value local = createLocal(builder, name,
                              createConstant(builder, global.getLoc(),
                                             global.getType().getElementType(),
                                             facts.getInitialValue(global, 0)));
    for (Operation *access : accesses)
      getReference(access).set(local);
    ++numOwned;
  }
}

static bool isGlobalScalar(const MemoryOp &access) {
  return access.isScalar() && access.getLocation().object.isGlobal();
}

/// Returns whether globals are left that an inner loop might still copy.
static bool localizeInLoop(Operation *loop, ProgramFacts &facts) {
  const StructuredLoopMemory memory(loop, facts.effects);
  size_t numLeft = llvm::count_if(memory.getAccesses(), isGlobalScalar);
  // Each copy wants a register.
  auto cells = findPromotions(memory, Target::of(loop).getSpareRegisters(),
                              isGlobalScalar);
  for (const Promotion &cell : cells)
    numLeft -= cell.accesses.size();
  moveToLocals(loop, cells);
  numCopied += cells.size();
  return numLeft != 0;
}

static void localizeInLoopsOf(Operation *op, ProgramFacts &facts,
                              unsigned depth) {
  if (isLoop(op) && (++depth > maxLoopDepth || !localizeInLoop(op, facts)))
    return;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      localizeInLoopsOf(&inner, facts, depth);
}

namespace {
struct LocalizeGlobals : sysy::impl::LocalizeGlobalsBase<LocalizeGlobals> {
  void runOnOperation() override {
    if (llvm::none_of(getOperation().getOps<GlobalOp>(), [](GlobalOp global) {
          return global.getType().isScalar();
        }))
      return;
    auto &facts = getAnalysis<ProgramFacts>();
    if (facts.effects.getCallGraph().getMain())
      localizeOwnedGlobals(getOperation(), facts);
    localizeInLoopsOf(getOperation(), facts, /*depth=*/0);
  }
};
} // namespace
