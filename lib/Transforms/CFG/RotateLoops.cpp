//===- RotateLoops.cpp - Test a loop at its bottom ------------------------===//
//
//   while (test) body      =>      if (test) do body while (test)
//
// The edge into the loop gets its own copy of the header. The old header is
// then reached only from the end of the body, and has become the latch.
//
//===----------------------------------------------------------------------===//

#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-rotate-loops"
ALWAYS_ENABLED_STATISTIC(numRotated, "loops rotated");

namespace mlir::sysy {
#define GEN_PASS_DEF_ROTATELOOPS
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// The header is copied, so it must be small beside what a loop usually holds.
constexpr unsigned kMaxHeaderOps = 24;
/// Restoring SSA form searches the loop once for each value that it carries.
constexpr size_t kMaxRepairSteps = 100'000;

static bool isSmallEnough(const Loop &loop) {
  const size_t carried = loop.header->getNumArguments();
  return countOps(loop.header, kMaxHeaderOps + 1) <= kMaxHeaderOps &&
         carried * (carried + loop.blocks.size()) <= kMaxRepairSteps;
}

static bool isTestedAtTop(const Loop &loop) {
  return loop.natural->isLoopExiting(loop.header) &&
         !loop.natural->isLoopExiting(loop.latch) &&
         loop.header->getNumSuccessors() == 2;
}

namespace {
struct RotateLoops : BodyPass<sysy::impl::RotateLoopsBase<RotateLoops>> {
  void runOnBody(Region &body) override {
    SmallVector<Edge> entries;
    const FlowGraph &graph = getGraphWithCanonicalLoops(body);
    for (const Loop &loop : graph.getLoops()) {
      if (!isTestedAtTop(loop))
        continue;
      if (isSmallEnough(loop))
        entries.push_back(loop.getEntry());
      else
        sysy::remark(loop.getLoc(),
                     "loop not rotated: its header is too large to copy");
    }
    for (const Edge entry : entries)
      duplicateTarget(entry);
    numRotated += entries.size();
  }
};
} // namespace
