//===- ReuseAddresses.cpp - Make an address from a nearby one -------------===//
//
//   lla a5, table               lla  a5, table
//   lla a4, table+80      =>    addi a4, a5, 80
//
// Until allocation each address stands alone, so that it can be made again
// instead of spilled. Afterwards, using what a register happens to hold is
// free.
//
//===----------------------------------------------------------------------===//

#include "RegisterNames.h"
#include "Transforms/RISCV/MachinePass.h"

namespace mlir::riscv {
#define GEN_PASS_DEF_REUSEADDRESSES
#include "SysY/Transforms/RISCV/Passes.h.inc"
} // namespace mlir::riscv

using namespace mlir;
using namespace mlir::riscv;

static void reuseAddresses(Block &block, RegisterNames &names) {
  // The addresses whose registers have not been written since.
  SmallVector<LlaOp> held;
  for (Operation &op : llvm::make_early_inc_range(block)) {
    auto address = dyn_cast<LlaOp>(op);
    RegisterSet written =
        isa<PrologueOp, EpilogueOp>(op) ? ~RegisterSet() : writtenBy(&op);
    auto *near = llvm::find_if(held, [&](LlaOp earlier) {
      return address && earlier.getSymbolAttr() == address.getSymbolAttr() &&
             fitsImmediate(address.getImm() - earlier.getImm());
    });
    if (near != held.end()) {
      OpBuilder builder(&op);
      Value sum = AddIOp::create(builder, op.getLoc(), names[placeOf(*near)],
                                 address.getImm() - near->getImm());
      sum.setType(address.getType());
      std::exchange(address, nullptr).erase();
    }
    llvm::erase_if(
        held, [&](LlaOp earlier) { return written & setOf(placeOf(earlier)); });
    if (address)
      held.push_back(address);
  }
}

namespace {
struct ReuseAddresses
    : MachinePass<riscv::impl::ReuseAddressesBase<ReuseAddresses>,
                  Stage::Framed> {
  void runOnMachineFunction(FuncOp func) override {
    RegisterNames names(func);
    for (Block &block : func.getBody())
      reuseAddresses(block, names);
  }
};
} // namespace
