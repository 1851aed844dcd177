//===- Hoist.cpp - Share and hoist what selection made --------------------===//
//
// Selection makes a constant or an address afresh for each use, and expands
// divisions into pieces that may be invariant or repeated.
//
//   loop { %k = li 1000; mul %x, %k }   =>   %k = li 1000; loop { mul %x, %k }
//
// None of these instructions traps, so each may run wherever its operands are
// known. The price is a register for longer. The allocator can take a constant
// back at no loss, so constants always leave a loop; other values have a
// budget.
//
//===----------------------------------------------------------------------===//

#include "ControlFlow.h"
#include "Transforms/RISCV/MachinePass.h"

#include "llvm/ADT/Statistic.h"

#define DEBUG_TYPE "riscv-hoist"

namespace mlir::riscv {
#define GEN_PASS_DEF_HOIST
#include "SysY/Transforms/RISCV/Passes.h.inc"
} // namespace mlir::riscv

using namespace mlir;
using namespace mlir::riscv;

ALWAYS_ENABLED_STATISTIC(numHoisted, "Instructions moved out of loops");
ALWAYS_ENABLED_STATISTIC(numShared, "Instructions replaced by an equal one");

/// How many values one block may receive: constants, and any others. There is
/// no use in more constants than a few register files' worth.
constexpr int kMaxHoistedConstants = 96, kMaxHoistedValues = 16;
/// Further out than this, a loop is entered too rarely to matter.
constexpr int kMaxLoopsLeft = 6;
/// An instruction is reused up to this many instructions later.
constexpr int kSharingDistance = 256;
/// How many earlier instances are tried.
constexpr size_t kMaxCandidates = 4;
/// Frequencies that should add up exactly may fall just short.
constexpr double kRounding = 0.999;

static bool isMovable(Operation &op) {
  if (auto instruction = dyn_cast<Instruction>(op))
    return instruction.getUnit() != Unit::Load &&
           instruction.getUnit() != Unit::Store;
  return isRematerializable(&op);
}

/// Whether `op` is a constant that costs no more than a copy.
static bool isTrivial(Operation &op) {
  auto li = dyn_cast<LiOp>(op);
  return li ? constantCost(li.getImm()) == 1
            : isa<AddIOp>(op) && isRematerializable(&op);
}

/// Whether `op` would have to be copied to its user's register if it were
/// shared.
static bool isOnlyPassed(Operation &op) {
  return llvm::all_of(op.getUsers(),
                      llvm::IsaPred<JumpOp, CallOp, TailCallOp, ReturnOp>);
}

namespace {
class Hoister {
public:
  explicit Hoister(FuncOp func) : flow(func), blocks(flow.size()) {}

  void run() {
    for (int node = 0; node < flow.size(); ++node) {
      for (Operation &op : llvm::make_early_inc_range(*flow[node].block)) {
        ++position;
        if (isMovable(op) && !(isTrivial(op) && isOnlyPassed(op)))
          visit(op, node);
      }
      blocks[node].end = position;
    }
  }

private:
  using Key = std::tuple<const void *, const void *, const void *, int64_t>;

  struct Instance {
    Value value;
    int node, position;
  };

  struct BlockFacts {
    int end = 0;
    int constants = 0, values = 0;
  };

  /// Equal for ops that compute the same, even from unshared constants.
  static Key keyOf(Operation &op) {
    const void *name = op.getName().getAsOpaquePointer();
    if (auto li = dyn_cast<LiOp>(op))
      return {name, nullptr, nullptr, li.getImm()};
    if (auto lla = dyn_cast<LlaOp>(op))
      return {name, lla.getSymbolAttr().getAsOpaquePointer(), nullptr,
              lla.getImm()};
    if (auto table = dyn_cast<TableOp>(op))
      return {name, nullptr, nullptr, table.getId()};

    std::array<const void *, 2> operands = {};
    for (auto [operand, key] : llvm::zip(op.getOperands(), operands)) {
      key = operand.getAsOpaquePointer();
      if (auto li = operand.getDefiningOp<LiOp>())
        key = Builder(&op).getI64IntegerAttr(li.getImm()).getAsOpaquePointer();
    }
    int64_t *immediate = cast<Instruction>(op).getImmediate();
    return {name, operands[0], operands[1], immediate ? *immediate : 0};
  }

  /// The coldest block before a loop round `node` where `op` could run.
  int findColdest(Operation &op, int node) const {
    int known = 0;
    for (Value operand : op.getOperands())
      known = std::max(known, flow.nodeOf(operand.getParentBlock()));
    int best = node, loop = flow[node].loop;
    for (int left = 0; left < kMaxLoopsLeft && loop != ControlFlow::kNone;
         ++left, loop = flow.getLoop(loop).parent) {
      int before = flow[flow.getLoop(loop).header].dominator;
      if (!flow.dominates(known, before))
        break;
      if (flow[before].frequency < flow[best].frequency)
        best = before;
    }
    return best;
  }

  bool isWorthSharing(Operation &op, Instance earlier, Instance wanted) const {
    if (!flow.dominates(earlier.node, wanted.node))
      return false;
    auto instruction = dyn_cast<Instruction>(op);
    if (instruction && instruction.getUnit() == Unit::Divide)
      return true;
    return (earlier.node == wanted.node || !isTrivial(op)) &&
           wanted.position - earlier.position <= kSharingDistance;
  }

  /// Moves the constant `earlier` up to where it can serve `wanted` too, if it
  /// runs no more often there than the two do apart.
  void raiseToServe(Instance &earlier, Instance wanted) {
    Operation *op = earlier.value.getDefiningOp();
    if (!isRematerializable(op) || isTrivial(*op) ||
        std::abs(wanted.position - earlier.position) > kSharingDistance)
      return;
    int common = earlier.node;
    while (!flow.dominates(common, wanted.node))
      common = flow[common].dominator;
    if (common == earlier.node ||
        flow[common].frequency * kRounding >
            flow[earlier.node].frequency + flow[wanted.node].frequency)
      return;
    op->moveBefore(&flow[common].block->back());
    earlier.node = common;
  }

  /// Replaces `op` by an earlier instance that will do for `wanted`, if any.
  bool share(Operation &op, MutableArrayRef<Instance> known, Instance wanted) {
    if (!known.empty())
      raiseToServe(known.back(), wanted);
    for (Instance earlier : llvm::reverse(known.take_back(kMaxCandidates)))
      if (isWorthSharing(op, earlier, wanted)) {
        op.getResult(0).replaceAllUsesWith(earlier.value);
        op.erase();
        ++numShared;
        return true;
      }
    return false;
  }

  void visit(Operation &op, int node) {
    SmallVector<Instance, 1> &known = instances[keyOf(op)];
    if (int cold = findColdest(op, node); cold != node) {
      Instance hoisted{op.getResult(0), cold, blocks[cold].end};
      if (share(op, known, hoisted))
        return;
      if (isRematerializable(&op)
              ? ++blocks[cold].constants <= kMaxHoistedConstants
              : ++blocks[cold].values <= kMaxHoistedValues) {
        op.moveBefore(&flow[cold].block->back());
        known.push_back(hoisted);
        ++numHoisted;
        return;
      }
    }
    Instance inPlace{op.getResult(0), node, position};
    if (!share(op, known, inPlace))
      known.push_back(inPlace);
  }

  ControlFlow flow;
  std::vector<BlockFacts> blocks;
  DenseMap<Key, SmallVector<Instance, 1>> instances;
  /// Counts the ops of the whole function.
  int position = 0;
};

struct Hoist : MachinePass<riscv::impl::HoistBase<Hoist>, Stage::Selected> {
  void runOnMachineFunction(FuncOp func) override {
    eraseUnreachableBlocks(func);
    splitCriticalEdges(func);
    Hoister(func).run();
    eraseDeadCode(func);
  }
};
} // namespace
