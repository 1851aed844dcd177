//===- MachinePass.h - A pass on one machine function at a time -*- C++ -*-===//

#ifndef SYSY_LIB_TRANSFORMS_RISCV_MACHINEPASS_H
#define SYSY_LIB_TRANSFORMS_RISCV_MACHINEPASS_H

#include "Dialect/RISCV/Stage.h"
#include "SysY/Transforms/FunctionPass.h"
#include "SysY/Transforms/RISCV/Cleanup.h"
#include "SysY/Transforms/RISCV/Passes.h"

namespace mlir::riscv {

/// Runs on each function, which must be at `stage`.
template <typename Base, Stage stage>
class MachinePass : public sysy::FunctionPass<Base, FuncOp> {
protected:
  virtual void runOnMachineFunction(FuncOp func) = 0;

private:
  void runOnFunction(FuncOp func) final {
    if (failed(checkStage(func, stage, this->getArgument())))
      return this->signalPassFailure();
    runOnMachineFunction(func);
  }
};

} // namespace mlir::riscv

#endif // SYSY_LIB_TRANSFORMS_RISCV_MACHINEPASS_H
