//===- RISCVLevel.cpp - The passes of the riscv level ---------------------===//

#include "SysY/Driver/Pipeline.h"

using namespace mlir;
using namespace mlir::sysy;

void sysy::registerRISCVDialect(DialectRegistry &) {}

void sysy::registerRISCVLevel() {}

void sysy::buildRISCVLevel(OpPassManager &, const PipelineOptions &) {}

void sysy::buildAllocatedLevel(OpPassManager &, const PipelineOptions &) {}
