//===- Pipeline.cpp - The passes from one level to another ----------------===//

#include "SysY/Driver/Pipeline.h"

#include "SysY/Dialect/SysY/SysYOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::sysy;

void sysy::buildPipeline(OpPassManager &pm, Level from, Level to,
                         const PipelineOptions &options) {
  auto reaches = [&](Level level) { return from < level && level <= to; };
  if (from == Level::SysY)
    buildSysYLevel(pm, options);
  if (reaches(Level::SCF))
    buildSCFLevel(pm, options);
  if (reaches(Level::LLVM))
    buildLLVMLevel(pm, options);
  if (reaches(Level::RISCV))
    buildRISCVLevel(pm, options);
  if (reaches(Level::Allocated))
    buildAllocatedLevel(pm, options);
}

void sysy::registerDialects(DialectRegistry &registry) {
  registry.insert<SysYDialect, arith::ArithDialect, scf::SCFDialect,
                  cf::ControlFlowDialect, LLVM::LLVMDialect>();
  registerRISCVDialect(registry);
}

void sysy::registerPasses() {
  registerSysYLevel();
  registerSCFLevel();
  registerLLVMLevel();
  registerRISCVLevel();
}
