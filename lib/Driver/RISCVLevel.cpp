//===- RISCVLevel.cpp - The passes of the riscv level ---------------------===//

#include "SysY/Conversion/Passes.h"
#include "SysY/Dialect/RISCV/RISCV.h"
#include "SysY/Driver/Pipeline.h"
#include "SysY/Transforms/RISCV/Passes.h"

using namespace mlir;
using namespace mlir::sysy;

void sysy::registerRISCVDialect(DialectRegistry &registry) {
  registry.insert<riscv::RISCVDialect>();
}

void sysy::registerRISCVLevel() {
  registerConvertLLVMToRISCV();
  riscv::registerRISCVPasses();
}

void sysy::buildRISCVLevel(OpPassManager &pm, const PipelineOptions &options) {
  pm.addPass(createConvertLLVMToRISCV({.optimize = options.optimize}));
  if (!options.optimize)
    return;
  pm.addPass(riscv::createHoist());
  pm.addPass(riscv::createSchedule());
}

void sysy::buildAllocatedLevel(OpPassManager &pm,
                               const PipelineOptions &options) {
  pm.addPass(riscv::createAllocate({.registerLimit = options.registerLimit,
                                    .exactClobbers = options.optimize}));
  if (options.verify)
    pm.addPass(riscv::createCheckAllocation());
  pm.addPass(riscv::createLeaveSSA());
  pm.addPass(riscv::createBuildFrame({.shrinkWrap = options.optimize}));
  if (!options.optimize)
    return;
  pm.addPass(riscv::createLayout());
  pm.addPass(riscv::createReschedule());
}
