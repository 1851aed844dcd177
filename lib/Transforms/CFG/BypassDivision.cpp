//===- BypassDivision.cpp - Skip a remainder that seldom matters ----------===//
// anything -===//
//
//   s = (s + x) % m     =>     s = s + x;  if (s <= -m || s >= m) s = s % m
//   a[x % 16]           =>     a[x >= 0 ? x & 15 : x % 16]
//
// Both hold for all values. They pay where the branch is well predicted: the
// ranges show that the dividend is at most a little beyond the divisor, as in a
// sum of small terms, or the result is a subscript, which is never negative.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/CFG/Ranges.h"
#include "SysY/Analysis/IntExpr.h"
#include "SysY/Transforms/Utils/Simplify.h"
#include "Utils/BodyPass.h"
#include "Utils/Rewriting.h"

#define DEBUG_TYPE "sysy-bypass-division"
ALWAYS_ENABLED_STATISTIC(numBypassed, "remainders that a branch skips");

namespace mlir::sysy {
#define GEN_PASS_DEF_BYPASSDIVISION
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// The dividend's range exceeds the divisor by at most one part in this many.
static constexpr int32_t kSkipsPerDivision = 16;

static void bypass(arith::RemSIOp remainder, int64_t divisor) {
  Location loc = remainder.getLoc();
  Value dividend = remainder.getLhs();
  Block *head = remainder->getBlock(), *slow = head->splitBlock(remainder),
        *join = slow->splitBlock(remainder->getNextNode());
  remainder.replaceAllUsesWith(join->addArgument(dividend.getType(), loc));
  auto atEnd = OpBuilder::atBlockEnd(slow);
  cf::BranchOp::create(atEnd, loc, join, remainder.getResult());

  ExprBuilder b(head, head->end(), loc);
  const bool isMask = llvm::isPowerOf2_64(divisor);
  Value quick =
      isMask ? b.withConstant<arith::AndIOp>(dividend, divisor - 1) : dividend;
  Value isRight =
      isMask ? b.compare(arith::CmpIPredicate::sge, dividend, 0)
             : b.compare(arith::CmpIPredicate::ult,
                         b.add(dividend, divisor - 1), 2 * divisor - 1);
  cf::CondBranchOp::create(b.getBuilder(), loc, isRight, join, quick, slow,
                           ValueRange(), ArrayRef{kSkipsPerDivision, 1});
}

namespace {
struct BypassDivision
    : BodyPass<sysy::impl::BypassDivisionBase<BypassDivision>> {
  void runOnBody(Region &body) override {
    if (body.getOps<arith::RemSIOp>().empty())
      return;
    const FlowGraph &graph = getGraph();
    std::optional<RangeAnalysis> ranges;
    SmallVector<std::pair<arith::RemSIOp, int64_t>> found;
    for (Block *block : graph.getBlocks())
      for (auto remainder : block->getOps<arith::RemSIOp>()) {
        const int64_t divisor = getIntConstant(remainder.getRhs()).value_or(0),
                      limit = divisor + divisor / kSkipsPerDivision;
        if (divisor < 2 || !remainder.getType().isInteger(32) ||
            !graph.getLoopOf(block))
          continue;
        if (!ranges)
          ranges.emplace(graph);
        if (llvm::isPowerOf2_64(divisor)
                ? isSubscript(remainder)
                : divisor >= kSkipsPerDivision && limit < INT32_MAX &&
                      ranges->getAt(remainder.getLhs(), block)
                          .isWithin(-limit, limit))
          found.emplace_back(remainder, divisor);
      }
    for (auto [remainder, divisor] : found) {
      sysy::remark(
          remainder,
          "a branch skips the remainder, which is seldom needed in full");
      bypass(remainder, divisor);
    }
    numBypassed += found.size();
  }
};
} // namespace
