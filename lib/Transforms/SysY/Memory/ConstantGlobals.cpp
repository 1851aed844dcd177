//===- ConstantGlobals.cpp - Find the globals that never change -----------===//
//
//   int size = 100; ... size ...   =>   const int size = 100; ... size ...
//
// A global is written by a store to it or by a call that writes through the
// parameter it is passed to. If the whole program has neither, it is constant.
//
//===----------------------------------------------------------------------===//

#include "Transforms/SysY/Common.h"

#define DEBUG_TYPE "sysy-constant-globals"
ALWAYS_ENABLED_STATISTIC(numConstant, "globals found to be constant");

namespace mlir::sysy {
#define GEN_PASS_DEF_CONSTANTGLOBALS
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Whether `use` of a reference, or a use of a slice that it makes, may write.
static bool mayWriteThrough(OpOperand &use, const EffectAnalysis &effects) {
  Operation *user = use.getOwner();
  if (isa<SliceOp>(user))
    return llvm::any_of(user->getUses(), [&](OpOperand &next) {
      return mayWriteThrough(next, effects);
    });
  if (StringAttr name = getCalleeName(user))
    if (const Effects *callee = effects.getSummary(name))
      return callee->writes.contains(MemoryObject::parameter(
          effects.getCallGraph().lookup(name)->getBody().getArgument(
              use.getOperandNumber())));
  return effects.mayWrite(user, getUnderlyingObject(use.get()));
}

namespace {
struct ConstantGlobals : sysy::impl::ConstantGlobalsBase<ConstantGlobals> {
  void runOnOperation() override {
    const EffectAnalysis &effects = getAnalysis<ProgramFacts>().effects;
    markAnalysesPreserved<ProgramFacts>();
    if (!effects.getCallGraph().getMain())
      return;

    DenseSet<StringAttr> written;
    getOperation().walk([&](AddressOfOp address) {
      for (OpOperand &use : address->getUses())
        if (mayWriteThrough(use, effects))
          written.insert(address.getGlobalAttr().getAttr());
    });
    for (GlobalOp global : getOperation().getOps<GlobalOp>())
      if (!global.getConstant() && !written.contains(global.getSymNameAttr())) {
        sysy::remark(global, "'" + global.getSymName() + "' is never written");
        global.setConstant(true);
        ++numConstant;
      }
  }
};
} // namespace
