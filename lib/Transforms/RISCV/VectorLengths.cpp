//===- VectorLengths.cpp - Drop each vsetvli that changes nothing ---------===//
//
//   vsetvli n; vle32; vsetvli n; vadd   =>   vsetvli n; vle32; vadd
//
// A forward dataflow problem, like available expressions: what is known at a
// block's start is what all its predecessors leave. It begins by hoping, so an
// inner loop that keeps the length that it is entered with has none.
//
//===----------------------------------------------------------------------===//

#include "Dialect/RISCV/Vectors.h"
#include "MachinePass.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace mlir::riscv {
#define GEN_PASS_DEF_VECTORLENGTHS
#include "SysY/Transforms/RISCV/Passes.h.inc"
} // namespace mlir::riscv

using namespace mlir;
using namespace mlir::riscv;

namespace {
/// What the last `vsetvli` asked for. Without a group, that is not known.
struct Setting {
  bool operator==(const Setting &) const = default;

  unsigned group = 0;
  /// Null for a constant.
  Value length = nullptr;
  int64_t constant = 0;
};
} // namespace

static Setting getSettingAfter(Operation &op, Setting before) {
  if (isa<CallOp>(op))
    return {};
  if (!setsVectorLength(&op))
    return before;
  const unsigned group = cast<VectorInstruction>(op).getGroup();
  if (op.getNumResults() != 0)
    return {};
  if (auto li = op.getOperand(0).getDefiningOp<LiOp>())
    return {group, nullptr, li.getImm()};
  return {group, op.getOperand(0)};
}

static void dropNeedlessSettings(FuncOp func) {
  const llvm::ReversePostOrderTraversal<Block *> order(&func.getBody().front());
  DenseMap<Block *, Setting> entries{{*order.begin(), {}}};
  for (bool changed = true; std::exchange(changed, false);)
    for (Block *block : order) {
      Setting setting = entries.at(block);
      for (Operation &op : *block)
        setting = getSettingAfter(op, setting);
      for (Block *successor : block->getSuccessors())
        if (auto [known, isNew] = entries.try_emplace(successor, setting);
            known->second != setting && known->second.group != 0) {
          known->second = {};
          changed = true;
        }
    }

  for (Block *block : order) {
    Setting setting = entries.at(block);
    for (Operation &op : llvm::make_early_inc_range(*block)) {
      const Setting before =
          std::exchange(setting, getSettingAfter(op, setting));
      if (setsVectorLength(&op) && setting == before && setting.group != 0)
        op.erase();
    }
  }
  eraseDeadCode(func);
}

namespace {
struct VectorLengths
    : MachinePass<riscv::impl::VectorLengthsBase<VectorLengths>,
                  Stage::Selected> {
  void runOnMachineFunction(FuncOp func) override {
    dropNeedlessSettings(func);
  }
};
} // namespace
