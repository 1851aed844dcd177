//===- StructuredIfConvert.cpp - If-conversion in a counted loop ----------===//
//
//   if (a[i] % 2 == 0) s = s + b[i];   =>   s = s + (a[i] % 2 == 0 ? b[i] : 0);
//
// Both arms then always run, which is right if they only compute, and load what
// is in range in every iteration. The loop's bounds and its other subscripts
// show that here, and no longer in a CFG. Jamming and unrolling then see a body
// without branches.
//
// Only updates are converted. Whether any other choice pays depends on the
// branches around it, so it waits for `--sysy-if-convert`.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"
#include "Transforms/Utils/IfConversion.h"

#define DEBUG_TYPE "sysy-structured-if-convert"
ALWAYS_ENABLED_STATISTIC(numConverted, "branches replaced by selects");

namespace mlir::sysy {
#define GEN_PASS_DEF_STRUCTUREDIFCONVERT
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static bool mayAlwaysRun(Block *arm, scf::IfOp branch) {
  return llvm::all_of(arm->without_terminator(), [&](Operation &op) {
    return onlyReads(&op) &&
           (!isa<LoadOp>(op) || Bounds(branch).isInRange(*Access::of(&op)));
  });
}

static bool convert(scf::IfOp branch, scf::ForOp loop) {
  Value condition = branch.getCondition();
  if (branch.getNumResults() == 0 || !testsData(condition, loop))
    return false;
  Block *arms[] = {branch.thenBlock(), branch.elseBlock()};
  SmallVector<Choice> choices;
  for (auto [ifTrue, ifFalse] : llvm::zip_equal(arms[0]->back().getOperands(),
                                                arms[1]->back().getOperands()))
    choices.push_back({ifTrue, ifFalse});
  if (!llvm::all_of(choices, std::mem_fn(&Choice::isUpdate)))
    return false;
  if (!mayAlwaysRun(arms[0], branch) || !mayAlwaysRun(arms[1], branch)) {
    sysy::remark(branch,
                 "branch kept: an arm has an effect, or may load out of range");
    return false;
  }
  if (!paysToConvert(branch, arms, choices, getMispredictionCost(condition)))
    return false;

  for (Block *arm : arms)
    speculate(arm, branch);
  ExprBuilder b(branch);
  for (auto [result, choice] : llvm::zip_equal(branch.getResults(), choices))
    result.replaceAllUsesWith(choice.build(b, condition));
  branch.erase();
  return true;
}

namespace {
struct StructuredIfConvert
    : LoopPass<sysy::impl::StructuredIfConvertBase<StructuredIfConvert>> {
  bool rewrite(scf::ForOp loop, LoopFacts &) override {
    if (!isInnermost(loop))
      return false;
    unsigned converted = 0;
    for (scf::IfOp branch :
         llvm::make_early_inc_range(loop.getOps<scf::IfOp>()))
      converted += convert(branch, loop);
    numConverted += converted;
    return converted != 0;
  }
};
} // namespace
