//===- LICM.cpp - Hoist what a loop does not change -----------------------===//
//
//   do { c[j] = a[i] * n + j; } while (...)
//   =>
//   t = a[i] * n; do { c[j] = t + j; } while (...)
//
// An op may leave when its operands are made outside the loop and the loop
// writes nothing that it reads. It then runs even if the loop would have
// skipped it. Arithmetic can bear that; a load must be sure to run anyway or be
// provably in range, and a call must be sure to run.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Memory/LoopMemory.h"
#include "Analysis/Queries.h"
#include "SysY/Analysis/IntExpr.h"
#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-licm"
ALWAYS_ENABLED_STATISTIC(numOps, "pure ops hoisted");
ALWAYS_ENABLED_STATISTIC(numLoads, "loads hoisted");
ALWAYS_ENABLED_STATISTIC(numCalls, "calls hoisted");

namespace mlir::sysy {
#define GEN_PASS_DEF_LICM
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// Whether `op` costs nothing where it is, so that hoisting only takes a
/// register: a branch does its own comparing, and an access adds its own
/// offset.
static bool foldsIntoUsers(Operation *op) {
  if (auto step = dyn_cast<LLVM::GEPOp>(op))
    return step->getNumOperands() == 1 && step.getElemType().isInteger(8) &&
           llvm::isInt<12>(step.getRawConstantIndices().front()) &&
           llvm::all_of(op->getUsers(), [](Operation *user) {
             return isa<LLVM::LoadOp, LLVM::StoreOp>(user);
           });
  return isa<arith::CmpIOp>(op) &&
         llvm::all_of(op->getUsers(), llvm::IsaPred<cf::CondBranchOp>);
}

static bool isSlow(Operation *op) {
  return isDivision(op) && !getIntConstant(op->getOperand(1));
}

namespace {
class Hoister {
public:
  Hoister(const Loop &loop, CFGFacts &function)
      : loop(loop), function(function), memory(loop, function) {}

  void run() {
    if (memory.getOthers().usesTimer)
      return;
    for (Block *block : loop.blocks)
      for (Operation &op :
           llvm::make_early_inc_range(block->without_terminator()))
        if (llvm::all_of(
                op.getOperands(),
                [&](Value value) { return loop.isInvariant(value); }) &&
            shouldHoist(&op))
          hoist(&op);
  }

private:
  bool shouldHoist(Operation *op) {
    if (isa<LLVM::LoadOp>(op))
      return shouldHoistLoad(op);
    if (isa<LLVM::CallOp>(op))
      return shouldHoistCall(op);
    return isPureOp(op) && !foldsIntoUsers(op) &&
           (!isSlow(op) ||
            function.graph.dominates(op->getBlock(), loop.latch));
  }

  bool shouldHoistLoad(Operation *load) {
    const MemoryOp access(load);
    if (memory.mayWrite(access)) {
      sysy::remark(load, "load not hoisted: the loop may write its cell");
      return false;
    }
    if (!memory.canRunEarly(access)) {
      sysy::remark(load,
                   "load not hoisted: it may be skipped, and be out of range");
      return false;
    }
    sysy::remark(load, "load hoisted out of its loop");
    ++numLoads;
    return true;
  }

  bool shouldHoistCall(Operation *call) {
    const Effects effects = function.effects.getEffects(call);
    // A call that never returns must not cut off the output before it.
    if (!effects.onlyReads() || !memory.isSureToRun(call) ||
        memory.mayWrite(MemoryOp(call, effects)) ||
        (effects.mayNotEnd && memory.getOthers().doesInputOutput))
      return false;
    sysy::remark(
        call,
        "call hoisted out of its loop: it reads nothing that the loop writes");
    ++numCalls;
    return true;
  }

  void hoist(Operation *op) {
    if (!memory.isSureToRun(op->getBlock()) || memory.getOthers().mayNotEnd)
      dropProvedFacts(op);
    op->moveBefore(loop.preheader->getTerminator());
    function.notifyMoved(op);
    numOps += isPureOp(op) ? 1 : 0;
  }

  const Loop &loop;
  CFGFacts &function;
  CFGLoopMemory memory;
};

struct LICM : BodyPass<sysy::impl::LICMBase<LICM>> {
  void runOnBody(Region &body) override {
    const FlowGraph &graph = getGraphWithCanonicalLoops(body);
    CFGFacts function(graph, getEffects(), getSymbols());
    for (const Loop &loop : graph.getLoops())
      Hoister(loop, function).run();
  }
};
} // namespace
