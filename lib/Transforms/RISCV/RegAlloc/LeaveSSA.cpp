//===- LeaveSSA.cpp - From values to registers ----------------------------===//
//
// Once the allocation is right, it no longer matters which op made an operand,
// only which register it is in. Jumps pass nothing, since their operands are in
// place already.
//
//   ^loop(%i: a0):                      %a0 = register : a0
//     %j = addi %i, 1 : a0 -> a0   =>   ^loop:
//     jump ^loop(%j)                      addi %a0, 1 : a0 -> a0
//                                         jump ^loop
//
//===----------------------------------------------------------------------===//

#include "Transforms/RISCV/MachinePass.h"
#include "Transforms/RISCV/RegisterNames.h"

namespace mlir::riscv {
#define GEN_PASS_DEF_LEAVESSA
#include "SysY/Transforms/RISCV/Passes.h.inc"
} // namespace mlir::riscv

using namespace mlir;
using namespace mlir::riscv;

namespace {
struct LeaveSSA
    : MachinePass<riscv::impl::LeaveSSABase<LeaveSSA>, Stage::Allocated> {
  void runOnMachineFunction(FuncOp func) override {
    RegisterNames names(func);
    for (Operation &op : func.getOps()) {
      if (isa<JumpOp>(op))
        op.setOperands({});
      for (OpOperand &operand : op.getOpOperands())
        if (!isFixed(operand.get()))
          operand.set(names[placeOf(operand.get())]);
    }
    for (Block &block : func.getBody())
      block.eraseArguments(0, block.getNumArguments());
    func.setStage(Stage::Physical);
  }
};
} // namespace
