//===- UnrollRecursion.cpp - Inline a function into itself ----------------===//
//
//   f(n) { if (n < 1) return 0; return g(f(n - 1)); }
//     =>  f(n) { if (n < 1) return 0; return g(n - 1 < 1 ? 0 : g(f(n - 2))); }
//
// Every recursive call is replaced by the original body, as often as the size
// allows. That is ordinary inlining, and always right. A frame grows, but
// stands for as many levels; a function with arrays is left alone, since its
// base cases would pay for those of the other levels.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Recurrence.h"
#include "SysY/Transforms/SysY/InlineCost.h"
#include "Transforms/SysY/Common.h"

#define DEBUG_TYPE "sysy-unroll-recursion"
ALWAYS_ENABLED_STATISTIC(numUnrolled, "recursive functions unrolled");

namespace mlir::sysy {
#define GEN_PASS_DEF_UNROLLRECURSION
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Levels in one frame. Beyond this the calls saved are few, and each level's
/// values need registers.
constexpr unsigned maxLevels = 4;

/// Ops copied in all, which bounds compile time and the code's size.
constexpr unsigned maxCopiedOps = 2000;

/// How many levels fit in `maxSize` ops.
static unsigned chooseLevels(unsigned size, unsigned numCalls,
                             unsigned maxSize) {
  unsigned levels = 1;
  for (uint64_t total = size, copies = numCalls; levels < maxLevels;
       ++levels, copies *= numCalls) {
    total += copies * size;
    if (total > maxSize)
      break;
  }
  return levels;
}

/// Whether `call` is made for some of a few neighbours, as in a search. That
/// loop gains more by being written out, and would be too large with another
/// level in it.
static bool visitsNeighbours(CallOp call) {
  constexpr int64_t maxNeighbours = 8;
  auto loop = call->getParentOfType<WhileOp>();
  return loop && call->getParentOp() != loop &&
         RecurrenceAnalysis(LoopView(loop))
                 .getMaxTripCount()
                 .value_or(INT64_MAX) <= maxNeighbours;
}

/// Why a function is better left as it is, or null.
static const char *findObstacle(const Footprint &size, ArrayRef<CallOp> calls,
                                bool fits) {
  if (size.arrayBytes > 0)
    return "it has arrays";
  if (!fits)
    return "too much code";
  if (llvm::any_of(calls, visitsNeighbours))
    return "its short loop is better written out";
  return nullptr;
}

namespace {
struct UnrollRecursion : sysy::impl::UnrollRecursionBase<UnrollRecursion> {
  using Base::Base;
  void runOnOperation() override {
    unsigned copied = 0;
    for (FuncOp function : getOperation().getOps<FuncOp>()) {
      const SmallVector<CallOp> calls = getSelfCalls(function);
      if (calls.empty())
        continue;
      Footprint size(function);
      unsigned levels = chooseLevels(size.numOps, calls.size(), maxSize);
      if (const char *obstacle =
              findObstacle(size, calls, levels > 1 && copied <= maxCopiedOps)) {
        sysy::remark(function, "did not unroll the recursion of '" +
                                   function.getSymName() + "': " + obstacle);
        continue;
      }

      sysy::remark(function, "unrolled the recursion of '" +
                                 function.getSymName() + "' to " +
                                 Twine(levels) + " levels a call");
      OwningOpRef<FuncOp> original = function.clone();
      for (unsigned level = 1; level < levels; ++level)
        for (CallOp call : getSelfCalls(function)) {
          inlineCall(call, *original);
          copied += size.numOps;
        }
      dissolveScopes(function);
      ++numUnrolled;
    }
    if (copied == 0)
      markAllAnalysesPreserved();
  }
};
} // namespace
