//===- GuardNests.cpp - Skip a nest whose inner loop makes no trip --------===//
//
//   for j { for i in [0, n) { A } }   =>   if (0 < n) for j { for i { A } }
//
// Legal when the outer loop does nothing but run the inner one. If the two were
// interchanged, the source never starts the `j` loop when `n` is 0, so its
// bounds may then be anything.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/Bounds.h"
#include "SysY/Support/Report.h"
#include "SysY/Transforms/Loop/Editing.h"
#include "SysY/Transforms/Loop/LoopPass.h"
#include "SysY/Transforms/Loop/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"

#define DEBUG_TYPE "sysy-guard-nests"
ALWAYS_ENABLED_STATISTIC(numGuarded, "tests put before nests");

namespace mlir::sysy {
#define GEN_PASS_DEF_GUARDNESTS
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// The lower and the upper bound of a loop.
using Span = std::pair<Value, Value>;

static Span getSpan(scf::ForOp loop) {
  return {loop.getLowerBound(), loop.getUpperBound()};
}

/// Whether `loop` has no effect, and gives back the values that it was given,
/// when `span` is empty.
static bool idlesWithout(scf::ForOp loop, Span span) {
  if (getSpan(loop) == span)
    return true;
  for (auto [carried, yielded] :
       llvm::zip_equal(loop.getRegionIterArgs(), loop.getYieldedValues())) {
    Value next = yielded;
    while (auto inner = next.getDefiningOp<scf::ForOp>()) {
      if (inner->getParentOp() != loop)
        return false;
      next = inner.getInitArgs()[cast<OpResult>(next).getResultNumber()];
    }
    if (next != carried)
      return false;
  }
  return llvm::all_of(loop.getBody()->without_terminator(), [&](Operation &op) {
    if (auto inner = dyn_cast<scf::ForOp>(op))
      return idlesWithout(inner, span);
    return op.getNumRegions() == 0 &&
           (isa<LoadOp>(op) || isMemoryEffectFree(&op));
  });
}

/// Whether `span` is known before `loop`, and a test of it may skip the loop.
static bool canSkip(scf::ForOp loop, Span span) {
  return loop && !isDefinedIn(span.first, loop) &&
         !isDefinedIn(span.second, loop) && idlesWithout(loop, span);
}

namespace {
struct GuardNests : LoopPass<sysy::impl::GuardNestsBase<GuardNests>> {
  bool rewrite(scf::ForOp loop, LoopFacts & /*facts*/) override {
    llvm::SmallSetVector<Span, 4> spans;
    loop.getBody()->walk(
        [&](scf::ForOp inner) { spans.insert(getSpan(inner)); });
    spans.remove(getSpan(loop));
    // A test here would keep the loop around from idling, so that one goes
    // first.
    auto outer = dyn_cast<scf::ForOp>(loop->getParentOp());
    if (outer &&
        llvm::any_of(spans, [&](Span span) { return canSkip(outer, span); }))
      return false;

    bool changed = false;
    for (Span span : spans) {
      Bounds bounds(loop);
      if (!canSkip(loop, span) ||
          bounds.of(span.first).max < bounds.of(span.second).min)
        continue;
      sysy::remark(loop, "nest is skipped if a loop in it makes no trip");
      guard(
          loop,
          ExprBuilder(loop).compare(arith::CmpIPredicate::slt, span.first,
                                    span.second),
          [&](OpBuilder &) { return SmallVector<Value>(loop.getInitArgs()); });
      ++numGuarded;
      changed = true;
    }
    return changed;
  }
};
} // namespace
