//===- LLVMLevel.cpp - The passes of the llvm level -----------------------===//

#include "SysY/Conversion/Passes.h"
#include "SysY/Driver/Pipeline.h"
#include "SysY/Transforms/CFG/Passes.h"

using namespace mlir;
using namespace mlir::sysy;

void sysy::registerLLVMLevel() {
  registerConvertSysYToCFG();
  registerConvertCFGToLLVM();
  registerCFGPasses();
}

/// Finds what each value is, and removes what that makes needless.
static void addSimplification(OpPassManager &pm) {
  pm.addPass(createSCCP());
  pm.addPass(createSimplifyCFG());
  pm.addPass(createGVN());
  pm.addPass(createADCE());
  pm.addPass(createSimplifyCFG());
}

static void addOptimizations(OpPassManager &pm,
                             const PipelineOptions &options) {
  // Give branches and loops their final shape.
  pm.addPass(createSimplifyCFG());
  pm.addPass(createGVN());
  pm.addPass(createThreadJumps());
  pm.addPass(createSimplifyCFG());
  pm.addPass(createRotateLoops());
  addSimplification(pm);

  // Take work out of loops, while subscripts still tell cells apart.
  pm.addPass(createLICM());
  pm.addPass(createPromoteCells());
  pm.addPass(createReassociate());
  pm.addPass(createLoadPRE());
  pm.addPass(createDSE());
  pm.addPass(createThreadJumps());
  addSimplification(pm);
  pm.addPass(createFormSwitches());
  pm.addPass(createIfConvert());
  pm.addPass(createSimplifyCFG());
  pm.addPass(createWidenStores());

  // Turn subscripts into the arithmetic that the machine does.
  if (options.globalMerge)
    pm.addPass(createGlobalMerge());
  pm.addPass(createGVN());
  pm.addPass(createTrivialDCE());
  pm.addPass(createLICM());
  pm.addPass(createStrengthReduce());
  pm.addPass(createLowerAddresses());
  pm.addPass(createLICM());
  addSimplification(pm);
  pm.addPass(createShareDivisions());
  pm.addPass(createSink());
  pm.addPass(createSimplifyCFG());
}

void sysy::buildLLVMLevel(OpPassManager &pm, const PipelineOptions &options) {
  pm.addPass(createConvertSysYToCFG());
  if (options.optimize)
    addOptimizations(pm, options);
  pm.addPass(createConvertCFGToLLVM());
}
