//===- SCFLevel.cpp - The passes of the scf level -------------------------===//

#include "SysY/Driver/Pipeline.h"
#include "SysY/Transforms/SysY/Passes.h"

using namespace mlir;
using namespace mlir::sysy;

void sysy::registerSCFLevel() {}

void sysy::buildSCFLevel(OpPassManager &pm, const PipelineOptions &) {
  pm.addPass(createInsertReturn());
}
