//===- SysYLevel.cpp - The passes of the sysy level -----------------------===//

#include "SysY/Driver/Pipeline.h"
#include "SysY/Transforms/SysY/Passes.h"

using namespace mlir;
using namespace mlir::sysy;

void sysy::registerSysYLevel() { registerSysYPasses(); }

static void addCleanUp(OpPassManager &pm) {
  pm.addPass(createConstProp());
  pm.addPass(createDCE());
}

void sysy::buildSysYLevel(OpPassManager &pm, const PipelineOptions &options) {
  if (!options.optimize)
    return;
  pm.addPass(createInsertReturn());
  pm.addPass(createMem2Reg());
  pm.addPass(createDCE());

  // Make each function as small as it can be, for the inliner to weigh.
  pm.addPass(createConstantGlobals());
  pm.addPass(createTrimSignatures());
  pm.addPass(createTailRecursion({.partial = false}));
  addCleanUp(pm);
  pm.addPass(createModularProducts());
  pm.addPass(createBitSerial());
  pm.addPass(createInline({.onlyCall = true}));

  // The calls that are left. Memoising needs to see all recursive calls.
  pm.addPass(createSpecialize());
  pm.addPass(createTrimSignatures());
  pm.addPass(createMemoize());
  pm.addPass(createTailRecursion());
  pm.addPass(createUnrollRecursion());

  // With fewer calls in the way, more memory can become values.
  pm.addPass(createSplitArrays());
  pm.addPass(createLocalizeGlobals());
  pm.addPass(createMem2Reg());
  addCleanUp(pm);
}
