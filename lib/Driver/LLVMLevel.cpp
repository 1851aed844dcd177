//===- LLVMLevel.cpp - The passes of the llvm level -----------------------===//

#include "SysY/Conversion/Passes.h"
#include "SysY/Driver/Pipeline.h"

using namespace mlir;
using namespace mlir::sysy;

void sysy::registerLLVMLevel() {
  registerConvertSysYToCFG();
  registerConvertCFGToLLVM();
}

void sysy::buildLLVMLevel(OpPassManager &pm, const PipelineOptions &) {
  pm.addPass(createConvertSysYToCFG());
  pm.addPass(createConvertCFGToLLVM());
}
