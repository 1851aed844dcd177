//===- TailDuplicate.cpp - Give a branch arms of its own ------------------===//
//
//   if (r >= hi || (l < mid && a[l] <= a[r])) A else B
//   =>
//   if (r >= hi) A else if (l >= mid) B else { if (a[l] <= a[r]) A else B }
//
// Copying a block for one edge is always right. It pays where the last test is
// a coin toss, which selects can replace once no other test leads to its arms.
//
//===----------------------------------------------------------------------===//

#include "Utils/BodyPass.h"
#include "Utils/Prediction.h"

#define DEBUG_TYPE "sysy-tail-duplicate"
ALWAYS_ENABLED_STATISTIC(numCopied, "arms copied");

namespace mlir::sysy {
#define GEN_PASS_DEF_TAILDUPLICATE
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

constexpr unsigned kMaxArmOps = 8;

/// Where `arm` goes on to, if it is short and stores once. Its values are then
/// used no further, so a copy needs no repairs.
static Block *getJoin(Block *arm, const FlowGraph &graph) {
  const bool isPlain =
      isa<cf::BranchOp>(arm->back()) && !graph.isLoopHeader(arm) &&
      countOps(arm, kMaxArmOps + 1) <= kMaxArmOps &&
      llvm::count_if(arm->without_terminator(),
                     [](Operation &op) { return !isPureOp(&op); }) == 1 &&
      !arm->getOps<LLVM::StoreOp>().empty();
  return isPlain ? arm->getSuccessor(0) : nullptr;
}

namespace {
struct TailDuplicate : BodyPass<sysy::impl::TailDuplicateBase<TailDuplicate>> {
  void runOnBody(Region & /*body*/) override {
    const FlowGraph &graph = getGraph();
    for (Block *block : graph.getBlocks()) {
      auto branch = dyn_cast<cf::CondBranchOp>(block->getTerminator());
      if (!branch || !graph.getLoopOf(block) ||
          !ordersLoads(branch.getCondition()))
        continue;
      Block *first = branch.getTrueDest(), *second = branch.getFalseDest(),
            *join = getJoin(first, graph);
      if (first == second || !join || join != getJoin(second, graph))
        continue;
      for (const Edge edge : getEdgesFrom(block))
        if (!edge.to()->hasOneUse()) {
          sysy::remark(branch, "this test gets its own copy of an arm");
          duplicateTarget(edge, /*successor=*/std::nullopt);
          ++numCopied;
        }
    }
  }
};
} // namespace
