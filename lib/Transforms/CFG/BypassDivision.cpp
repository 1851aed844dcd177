//===- BypassDivision.cpp - Skip a remainder that seldom matters ----------===//
//
//   s = (s + x) % m     =>     s = s + x;  if (s <= -m || s >= m) s = s % m
//   a[x % 16]           =>     a[x >= 0 ? x & 15 : x % 16]
//
// Both hold for all values. They pay where the branch is well predicted: the
// ranges show that the dividend is at most a little beyond the divisor, as in a
// sum of small terms, or the result is a subscript, which is never negative.
// One test of the sign serves all the fields that are cut from a word.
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
/// The uses of a word that are searched for its fields.
static constexpr unsigned kMaxUses = 12;
/// Each splits a block, however long that is.
static constexpr unsigned kMaxBypasses = 128;

static void bypassSmall(arith::RemSIOp remainder) {
  ExprBuilder b(remainder);
  const int64_t divisor = *getIntConstant(remainder.getRhs());
  branchRound({remainder},
              b.compare(arith::CmpIPredicate::ult,
                        b.add(remainder.getLhs(), divisor - 1),
                        2 * divisor - 1),
              remainder.getLhs());
}

/// Whether `op` is a shift or a mask, if its dividend is not negative.
static bool cutsField(Operation *op) {
  if (!isa_and_present<arith::DivSIOp, arith::RemSIOp>(op))
    return false;
  const int64_t divisor = getIntConstant(op->getOperand(1)).value_or(0);
  return divisor >= 2 && llvm::isPowerOf2_64(divisor);
}

/// The word that `field` is cut from, and all the cuts of it in that block.
/// Each comes after the one that it divides.
static std::pair<Value, SmallVector<Operation *>> findFields(Operation *field) {
  const auto isNear = [&](Operation *op) {
    return cutsField(op) && op->getBlock() == field->getBlock();
  };
  Value word = field->getOperand(0);
  if (isNear(word.getDefiningOp()))
    word = word.getDefiningOp()->getOperand(0);
  SmallVector<Operation *> fields;
  const auto addCutsOf = [&](Value dividend) {
    if (llvm::hasNItemsOrLess(dividend.getUses(), kMaxUses))
      llvm::append_range(fields,
                         llvm::make_filter_range(dividend.getUsers(), isNear));
  };
  addCutsOf(word);
  for (size_t index = 0, end = fields.size(); index < end; ++index)
    addCutsOf(fields[index]->getResult(0));
  if (!llvm::is_contained(fields, field))
    return {field->getOperand(0), {field}};
  return {word, fields};
}

static void bypassFields(Value word, ArrayRef<Operation *> fields) {
  Operation *point = *llvm::min_element(
      fields, [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
  ExprBuilder b(point);
  Value isRight = b.compare(arith::CmpIPredicate::sge, word, 0);
  SmallVector<Value> quick;
  for (Operation *field : fields) {
    const IntExpr cut(field->getResult(0));
    const auto *source = llvm::find(fields, cut.lhs.getDefiningOp());
    Value dividend =
        source == fields.end() ? word : quick[source - fields.begin()];
    quick.push_back(
        cut.is(IntOp::RemS)
            ? b.withConstant<arith::AndIOp>(dividend, cut.constant - 1)
            : b.withConstant<arith::ShRSIOp>(dividend,
                                             llvm::Log2_64(cut.constant)));
    field->setOperand(1, b.constant(word.getType(), cut.constant));
  }
  for (Operation *field : fields) {
    if (field != fields.front())
      field->moveAfter(point);
    else if (field != point)
      field->moveBefore(point);
    point = field;
  }
  branchRound(fields, isRight, quick);
}

namespace {
struct BypassDivision
    : BodyPass<sysy::impl::BypassDivisionBase<BypassDivision>> {
  void runOnBody(Region &body) override {
    if (body.getOps<arith::RemSIOp>().empty())
      return;
    const FlowGraph &graph = getGraph();
    std::optional<RangeAnalysis> ranges;
    SmallVector<arith::RemSIOp> found;
    for (Block *block : graph.getBlocks())
      for (auto remainder : block->getOps<arith::RemSIOp>()) {
        const int64_t divisor = getIntConstant(remainder.getRhs()).value_or(0),
                      limit = divisor + divisor / kSkipsPerDivision;
        if (divisor < 2 || !remainder.getType().isInteger(32) ||
            !graph.getLoopOf(block) || found.size() == kMaxBypasses)
          continue;
        if (!ranges)
          ranges.emplace(graph);
        if (cutsField(remainder)
                ? isSubscript(remainder)
                : divisor >= kSkipsPerDivision && limit < INT32_MAX &&
                      ranges->getAt(remainder.getLhs(), block)
                          .isWithin(-limit, limit))
          found.push_back(remainder);
      }
    DenseSet<Operation *> done;
    for (arith::RemSIOp remainder : found) {
      if (done.contains(remainder))
        continue;
      sysy::remark(
          remainder,
          "a branch skips the remainder, which is seldom needed in full");
      ++numBypassed;
      if (!cutsField(remainder)) {
        bypassSmall(remainder);
      } else {
        const auto [word, fields] = findFields(remainder);
        done.insert_range(fields);
        bypassFields(word, fields);
      }
    }
  }
};
} // namespace
