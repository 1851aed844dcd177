//===- SysYLevel.cpp - The passes of the sysy level -----------------------===//

#include "SysY/Driver/Pipeline.h"
#include "SysY/Transforms/SysY/Passes.h"

using namespace mlir;
using namespace mlir::sysy;

void sysy::registerSysYLevel() { registerSysYPasses(); }

void sysy::buildSysYLevel(OpPassManager &pm, const PipelineOptions &options) {
  if (!options.optimize)
    return;
  pm.addPass(createInsertReturn());
  pm.addPass(createMem2Reg());
}
