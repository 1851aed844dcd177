//===- Reschedule.cpp - Order instructions after allocation ---------------===//
//
// The allocator puts a reload right before its use, where it stalls. This moves
// instructions again, now keeping the order of all reads and writes of each
// register.
//
//===----------------------------------------------------------------------===//

#include "ListScheduler.h"
#include "Transforms/RISCV/MachinePass.h"

namespace mlir::riscv {
#define GEN_PASS_DEF_RESCHEDULE
#include "SysY/Transforms/RISCV/Passes.h.inc"
} // namespace mlir::riscv

using namespace mlir;
using namespace mlir::riscv;

static void rescheduleRun(ArrayRef<Operation *> run, Operation *end) {
  if (run.size() < 2)
    return;
  struct History {
    int writer = -1;
    SmallVector<int, 4> readers;
  };
  llvm::SmallDenseMap<Place, History, 16> registers;
  // The op that wrote an access's base tells which value that is.
  SmallVector<const void *> bases(run.size() + 1);

  ListScheduler scheduler(run);
  for (int index = 0; index <= std::ssize(run); ++index) {
    Operation *op = index < std::ssize(run) ? run[index] : end;
    for (Value operand : op->getOperands()) {
      History &history = registers[placeOf(operand)];
      history.readers.push_back(index);
      bases[index] = operand.getType().getAsOpaquePointer();
      if (history.writer >= 0) {
        scheduler.addFlow(history.writer, index);
        bases[index] = run[history.writer];
      }
    }
    if (op == end || op->getNumResults() == 0)
      continue;
    History &history = registers[placeOf(op->getResult(0))];
    for (int reader : history.readers)
      scheduler.addOrder(reader, index);
    if (history.writer >= 0)
      scheduler.addOrder(history.writer, index);
    history = {index, {}};
  }
  scheduler.addMemoryOrder([&](int index) { return bases[index]; });
  scheduler.run(end);
}

namespace {
struct Reschedule
    : MachinePass<riscv::impl::RescheduleBase<Reschedule>, Stage::Framed> {
  void runOnMachineFunction(FuncOp func) override {
    for (Block &block : func.getBody())
      forEachRun(block, rescheduleRun);
  }
};
} // namespace
