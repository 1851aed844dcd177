//===- SCFLevel.cpp - The passes of the scf level -------------------------===//

#include "SysY/Conversion/Passes.h"
#include "SysY/Driver/Pipeline.h"
#include "SysY/Transforms/Loop/Passes.h"
#include "SysY/Transforms/SysY/Passes.h"

using namespace mlir;
using namespace mlir::sysy;

void sysy::registerSCFLevel() {
  registerConvertSysYToSCF();
  registerLoopPasses();
}

void sysy::buildSCFLevel(OpPassManager &pm, const PipelineOptions &options) {
  if (!options.optimize) {
    pm.addPass(createInsertReturn());
    pm.addPass(createConvertSysYToSCF());
    return;
  }
  pm.addPass(createTidyLoops());
  pm.addPass(createConvertSysYToSCF());
  pm.addPass(createTidyLoops());

  // First remove work...
  pm.addPass(createCarryCells({.scalarsOnly = true}));
  pm.addPass(createClosedForms());
  pm.addPass(createSkipTrips());
  pm.addPass(createSplitRanges());
  pm.addPass(createFullUnroll());

  // ...then put the rest in the order that suits the cache...
  pm.addPass(createPadRows());
  pm.addPass(createFuse());
  pm.addPass(createInterchange());
  pm.addPass(createTile());
  pm.addPass(createMaskSums());
  pm.addPass(createUnrollAndJam());

  // ...and last make the innermost loops tight.
  pm.addPass(createUnswitch());
  pm.addPass(createCarryCells());
  pm.addPass(createReuseLoads());
  pm.addPass(createInvariantDivisors());
  pm.addPass(createUnroll());
}
