//===- ThreadJumps.cpp - Skip tests whose outcome is known ----------------===//
//
//   if (x < 0) r = 0; else r = f(x);          if (x < 0) goto skip;
//   if (r != 0) g();                    =>    if (f(x) != 0) g();
//   skip:                                     skip:
//
// An edge on which the ranges decide the next test gets its own copy of that
// block, without the test. Inlined predicates leave many of these.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/CFG/Ranges.h"
#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-thread-jumps"
ALWAYS_ENABLED_STATISTIC(numThreaded, "edges threaded");

namespace mlir::sysy {
#define GEN_PASS_DEF_THREADJUMPS
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// Ops that may be copied to save one branch.
constexpr unsigned kMaxCopiedOps = 8;
/// Each copy searches the live ranges of the block's values, so there is a
/// limit on the copies in one function.
constexpr unsigned kMaxCopies = 256;

static bool isWorthCopying(Block *block, const FlowGraph &graph) {
  // A second way into a loop would make it irreducible.
  return isa<cf::CondBranchOp>(block->getTerminator()) && !block->hasOneUse() &&
         !graph.isLoopHeader(block) &&
         countOps(block, kMaxCopiedOps + 1) <= kMaxCopiedOps;
}

namespace {
struct ThreadJumps : BodyPass<sysy::impl::ThreadJumpsBase<ThreadJumps>> {
  void runOnBody(Region &body) override {
    const FlowGraph &graph = getGraph();
    const auto candidates =
        llvm::filter_to_vector(graph.getBlocks(), [&](Block *block) {
          return isWorthCopying(block, graph);
        });
    if (candidates.empty())
      return;
    const RangeAnalysis ranges(graph);
    SmallVector<std::pair<Edge, unsigned>> decided;
    for (Block *block : candidates) {
      for (const Edge edge : getEdgesInto(block)) {
        const Interval test =
            ranges.getAfter(block->getTerminator()->getOperand(0), edge);
        if (test.isConstant() && decided.size() < kMaxCopies)
          decided.emplace_back(edge, test.min != 0 ? 0 : 1);
      }
    }

    // Later blocks go first, so that a copy of an earlier one inherits its
    // shortcuts.
    for (const auto &[edge, successor] : llvm::reverse(decided)) {
      sysy::remark(edge.to()->getTerminator(),
                   "one path skips this test: its outcome is known there");
      duplicateTarget(edge, successor);
    }
    numThreaded += decided.size();
    if (!decided.empty())
      eraseUnreachableBlocks(body);
  }
};
} // namespace
