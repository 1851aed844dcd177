//===- LLVMLevel.cpp - The passes of the llvm level -----------------------===//

#include "SysY/Driver/Pipeline.h"

using namespace mlir;
using namespace mlir::sysy;

void sysy::registerLLVMLevel() {}

void sysy::buildLLVMLevel(OpPassManager &, const PipelineOptions &) {}
