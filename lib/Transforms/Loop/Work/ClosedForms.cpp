//===- ClosedForms.cpp - Final values without the loop --------------------===//
//
//   for (i = 0; i < n; i++) s = s + i;   =>   s = s + n * (n - 1) / 2
//
// A counted loop that has no effects is replaced when each result that is used
// has a formula; Recurrences.cpp gives the formulas and their proofs. One that
// holds only under a condition keeps the loop for the other case.
//
// In any loop, a value that grows by the same amount on each iteration is
// computed from the induction variable, where dependence analysis can see it.
//
//===----------------------------------------------------------------------===//

#include "Recurrences.h"

#define DEBUG_TYPE "sysy-closed-forms"
ALWAYS_ENABLED_STATISTIC(numSolved, "loops replaced by formulas");
ALWAYS_ENABLED_STATISTIC(numStepped,
                         "values computed from an induction variable");

namespace mlir::sysy {
#define GEN_PASS_DEF_CLOSEDFORMS
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Each formula looks at the whole loop.
static constexpr unsigned kMaxCarriedValues = 16;

static Solution solve(scf::ForOp loop, unsigned index) {
  for (auto *solver : {solvePolynomial, solveShift, solveModularSum})
    if (Solution solution = solver(loop, index))
      return solution;
  return nullptr;
}

static bool replaceByFormulas(scf::ForOp loop) {
  SmallVector<Solution> solutions(loop.getNumResults());
  for (auto [index, result] : llvm::enumerate(loop.getResults()))
    if (!result.use_empty() && !(solutions[index] = solve(loop, index)))
      return false;

  ExprBuilder b(loop);
  Value iterations = buildTripCount(b, loop);
  Value fails;
  SmallVector<Value> values = loop.getInitArgs();
  for (auto [solution, value] : llvm::zip_equal(solutions, values)) {
    if (!solution)
      continue;
    FinalValue final = solution(b, iterations);
    value = final.value;
    if (final.condition)
      fails = fails
                  ? b.create<arith::OrIOp>(fails, b.logicalNot(final.condition))
                  : b.logicalNot(final.condition);
  }
  sysy::remark(loop, "loop replaced by a formula for its results");
  if (fails) {
    markLoop(loop, kColdAttrName);
    guard(loop, fails, [&](OpBuilder &) { return values; });
  } else {
    IRRewriter(loop).replaceOp(loop, values);
  }
  return true;
}

static bool computeFromInductionVar(scf::ForOp loop, unsigned index) {
  Value carried = loop.getRegionIterArg(index);
  if (!carried.getType().isInteger(32) || getStep(loop) != 1)
    return false;
  Polynomial increment = Polynomial::of(loop.getYieldedValues()[index]) -
                         Polynomial::atom(carried);
  // A multiplication on each iteration of an innermost loop would cost too
  // much.
  if (!isInvariantIn(increment, loop) ||
      (!increment.asConstant() && isInnermost(loop)))
    return false;

  ExprBuilder before(loop), inside(&loop.getBody()->front());
  Type i32 = carried.getType();
  Value amount = buildPolynomial(before, increment, i32);
  Value init = loop.getInitArgs()[index];
  Value iterations = before.resize(buildTripCount(before, loop), i32);
  loop.getResult(index).replaceAllUsesWith(
      before.add(init, before.mul(iterations, amount)));
  Value atZero = before.sub(
      init, before.mul(before.resize(loop.getLowerBound(), i32), amount));
  carried.replaceAllUsesWith(inside.add(
      atZero, inside.mul(inside.resize(loop.getInductionVar(), i32), amount)));
  return true;
}

namespace {
struct ClosedForms : LoopPass<sysy::impl::ClosedFormsBase<ClosedForms>> {
  /// An outer loop is plain only once its inner loop's formula has been tidied.
  unsigned getMaxRounds() const override { return 3; }

  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    if (loop.getNumResults() == 0)
      return false;
    auto keep = declineAs(loop, "loop not replaced by a formula");
    if (loop.getNumResults() > kMaxCarriedValues)
      return keep("it carries too many values");
    const bool isRemovable = facts.effects.getEffects(loop).isRemovable();
    if (isRemovable && (replaceByFormulas(loop) ||
                        replaceByPowers(loop, facts.symbols, tableWords))) {
      ++numSolved;
      return true;
    }
    keep(isRemovable ? "none is known for one of its results"
                     : "it has effects, or may not end");
    unsigned stepped = 0;
    for (unsigned index = 0; index < loop.getNumResults(); ++index)
      stepped += computeFromInductionVar(loop, index);
    numStepped += stepped;
    return stepped != 0;
  }

  void runOnOperation() override {
    tableWords = 0;
    LoopPass::runOnOperation();
  }

  int64_t tableWords = 0;
};
} // namespace
