//===- TargetFit.cpp - Whether a program suits its target -----------------===//
//
// A float is refused on RV32IM before any pass runs, so that the answer does
// not depend on whether the optimiser would have folded it away. A stored
// module is refused if passes have already used what the new target lacks.
//
//===----------------------------------------------------------------------===//

#include "TargetFit.h"

#include "SysY/Dialect/SysY/Level.h"
#include "SysY/Dialect/SysY/SysYOps.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;
using namespace mlir::sysy;

/// The first op that has a float in a type, as a global and a function may.
static Operation *findFloat(ModuleOp module) {
  AttrTypeWalker walker;
  walker.addWalk([](FloatType) { return WalkResult::interrupt(); });
  const auto hasFloat = [&](auto element) {
    return walker.walk(element).wasInterrupted();
  };
  Operation *found = nullptr;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    // The runtime's declarations have no place in the source; their calls do.
    if (auto function = dyn_cast<FunctionOpInterface>(op);
        function && function.isExternal())
      return WalkResult::skip();
    if (llvm::none_of(op->getResultTypes(), hasFloat) &&
        !(isa<SymbolOpInterface>(op) && hasFloat(op->getAttrDictionary())))
      return WalkResult::advance();
    found = op;
    return WalkResult::interrupt();
  });
  return found;
}

/// Whether a module that has come to `level` for `saved` can go on for `asked`.
static bool canRetarget(Level level, const Target &saved, const Target &asked,
                        bool isNeutral) {
  if (level >= Level::RISCV &&
      (saved.hasZba > asked.hasZba || saved.hasZbb > asked.hasZbb))
    return false;
  if (level >= Level::LLVM && saved.wordBits != asked.wordBits && !isNeutral)
    return false;
  return level < Level::SCF || saved.hasVectors() <= asked.hasVectors();
}

LogicalResult sysy::applyTarget(ModuleOp module, const Options &options,
                                bool isNeutral) {
  if (options.target) {
    const Level level = *getLevel(module);
    if (Target saved = Target::of(module);
        !canRetarget(level, saved, *options.target, isNeutral))
      return emitError(module.getLoc())
             << (level >= Level::RISCV
                     ? "the module's instructions were selected for "
                     : "the module was lowered for ")
             << saved.getName();
    options.target->attachTo(module);
  }
  if (options.threads)
    module->setAttr(Target::kThreadsAttrName,
                    UnitAttr::get(module.getContext()));
  if (options.tuning)
    Target::tune(module, *options.tuning);

  const Target target = Target::of(module);
  if (target.hasThreads() && target.is32Bit())
    return emitError(module.getLoc(), "threads need libgomp, and ")
           << target.getName() << " has no library";
  if (Operation *op = target.hasFloats() ? nullptr : findFloat(module))
    return emitError(op->getLoc(), "this needs a float, and ")
           << (target.isKoopa ? "Koopa" : target.getName()) << " has none";
  return success();
}
