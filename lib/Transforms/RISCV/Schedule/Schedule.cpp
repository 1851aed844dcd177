//===- Schedule.cpp - Order instructions before allocation ----------------===//
//
// Starts loads and other slow instructions early, as far as registers allow:
//
//   lw a; add a; lw b; add b   =>   lw a; lw b; add a; add b
//
// It also serves the allocator. A loop's next value can take the register of
// its current one only if it is made after the current one's last use.
//
//===----------------------------------------------------------------------===//

#include "ListScheduler.h"
#include "Transforms/RISCV/MachinePass.h"
#include "Transforms/RISCV/NextUse.h"

namespace mlir::riscv {
#define GEN_PASS_DEF_SCHEDULE
#include "SysY/Transforms/RISCV/Passes.h.inc"
} // namespace mlir::riscv

using namespace mlir;
using namespace mlir::riscv;

/// Registers that are left for the instructions that come in original order.
constexpr int kHeadroom = 3;

namespace {
/// Counts the values that are live at the point that scheduling has reached.
class LiveCount final : public PressureModel {
public:
  LiveCount(const ControlFlow &flow, const Liveness &liveness, int node) {
    // Outside a loop, latency is not worth saving a register for.
    bool inLoop = flow[node].loop != ControlFlow::kNone;
    for (RegClass regClass : kRegisterClasses)
      room[regClass] =
          countOf(inLoop ? kAllocatable : kCallerSaved, regClass) - kHeadroom;

    // A value that a loop does not use can be spilled round it.
    const auto *loop = inLoop ? &flow.getLoop(flow[node].loop) : nullptr;
    for (int id : liveness.liveIn(node))
      if (!loop || liveness.isUsedIn(id, *loop) ||
          loop->contains(flow.nodeOf(liveness[id].getParentBlock())))
        --room[classOf(liveness[id])];
    for (Value argument : flow[node].block->getArguments())
      --room[classOf(argument)];

    for (Operation &op : *flow[node].block)
      for (Value operand : op.getOperands())
        ++remainingUses[operand];
    for (auto &[value, uses] : remainingUses)
      uses += isFixed(value) ||
              llvm::any_of(flow[node].successors, [&](ControlFlow::Edge edge) {
                return llvm::binary_search(liveness.liveIn(edge.to),
                                           liveness.idOf(value));
              });
  }

  bool overflows(Operation *op) const override {
    if (op->getNumResults() == 0)
      return false;
    RegClass regClass = classOf(op->getResult(0));
    return room[regClass] <= 0 &&
           llvm::none_of(op->getOperands(), [&](Value operand) {
             return classOf(operand) == regClass &&
                    remainingUses.lookup(operand) == 1;
           });
  }

  void issue(Operation *op) override {
    for (Value operand : op->getOperands())
      room[classOf(operand)] += --remainingUses[operand] == 0;
    for (Value result : op->getResults())
      room[classOf(result)] -= !isFixed(result) && !result.use_empty();
  }

private:
  PerClass<int> room;
  /// In this block, and one more for a value that outlives it.
  DenseMap<Value, int> remainingUses;
};

/// Maps a value of a block to the argument that it is about to replace.
using Successions = llvm::SmallMapVector<Value, Value, 8>;
} // namespace

/// The jumps that follow `block`, at once or after its branch, pass these.
static Successions findSuccessions(Block &block) {
  Successions successions;
  auto addFrom = [&](Block *from) {
    if (auto jump = dyn_cast<JumpOp>(from->back()))
      for (auto [next, argument] :
           llvm::zip(jump.getArguments(), jump.getTarget()->getArguments()))
        if (next.getDefiningOp() && next.getParentBlock() == &block) {
          // A step may reach the head of its loop through a join.
          auto step = next.getDefiningOp<AddIOp>();
          const bool isStep = step && isa<BlockArgument>(step.getRs1()) &&
                              jump.getTarget() != &block;
          successions.try_emplace(next,
                                  isStep ? step.getRs1() : Value(argument));
        }
  };
  addFrom(&block);
  if (isa<BranchOp>(block.back()))
    llvm::for_each(block.getSuccessors(), addFrom);
  return successions;
}

/// Moves each step such as `i + 1` down to its first use, which is usually past
/// the last use of `i`.
static void sinkSteps(Block &block, const Successions &successions) {
  SmallVector<std::pair<Operation *, Operation *>> moves;
  for (auto [next, current] : successions) {
    auto step = next.getDefiningOp<Instruction>();
    if (!step || step.getUnit() != Unit::Alu ||
        !llvm::is_contained(step->getOperands(), current))
      continue;
    Operation *firstUser = &block.back();
    for (Operation *user : next.getUsers())
      if (user->getBlock() == &block && user->isBeforeInBlock(firstUser))
        firstUser = user;
    moves.emplace_back(step, firstUser);
  }
  // Steps that use one another keep their order.
  llvm::sort(moves,
             [](auto a, auto b) { return a.first->isBeforeInBlock(b.first); });
  for (auto [step, firstUser] : moves)
    step->moveBefore(firstUser);
}

static void scheduleRun(ArrayRef<Operation *> run, Operation *end,
                        const Successions &successions, LiveCount &pressure) {
  ListScheduler scheduler(run);
  llvm::SmallDenseMap<Value, int, 16> definers;
  llvm::SmallDenseMap<Value, SmallVector<int, 2>, 16> readers;
  for (int index = 0; index <= std::ssize(run); ++index) {
    Operation *op = index < std::ssize(run) ? run[index] : end;
    for (Value operand : op->getOperands()) {
      if (auto definer = definers.find(operand); definer != definers.end())
        scheduler.addFlow(definer->second, index);
      readers[operand].push_back(index);
    }
    for (Value result : op->getResults()) {
      definers[result] = index;
      if (Value current = successions.lookup(result))
        for (int reader : readers.lookup(current))
          if (reader != index)
            scheduler.addOrder(reader, index);
    }
  }
  scheduler.addMemoryOrder([&](int index) {
    return run[index]->getOperands().back().getAsOpaquePointer();
  });
  scheduler.run(end, &pressure);
  pressure.issue(end);
}

namespace {
struct Schedule
    : MachinePass<riscv::impl::ScheduleBase<Schedule>, Stage::Selected> {
  void runOnMachineFunction(FuncOp func) override {
    eraseUnreachableBlocks(func);
    ControlFlow flow(func);
    Liveness liveness(flow, Liveness::Of::Registers, /*bounded=*/true);
    for (int node = 0; node < flow.size(); ++node) {
      Block &block = *flow[node].block;
      if (llvm::hasNItemsOrLess(block, 2))
        continue;
      Successions successions = findSuccessions(block);
      sinkSteps(block, successions);
      LiveCount pressure(flow, liveness, node);
      forEachRun(block, [&](ArrayRef<Operation *> run, Operation *end) {
        scheduleRun(run, end, successions, pressure);
      });
    }
  }
};
} // namespace
