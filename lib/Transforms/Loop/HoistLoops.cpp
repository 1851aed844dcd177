//===- HoistLoops.cpp - Run an invariant inner loop once ------------------===//
//
//   for i { s = 0; for j { s += a[j] } b[i] = s }
//       =>   s = 0; for j { s += a[j] } for i { b[i] = s }
//
// An inner loop gives the same results each time if it only reads, and the
// outer loop changes none of its inputs. It may go first if the first trip is
// sure to reach it: it stands in no branch, and everything before it ends.
//
//===----------------------------------------------------------------------===//

#include "SysY/Support/Report.h"
#include "SysY/Transforms/Loop/Editing.h"
#include "SysY/Transforms/Loop/LoopPass.h"
#include "SysY/Transforms/Loop/Passes.h"
#include "llvm/ADT/Statistic.h"

#define DEBUG_TYPE "sysy-hoist-loops"
ALWAYS_ENABLED_STATISTIC(numHoisted, "loops moved out of loops");

namespace mlir::sysy {
#define GEN_PASS_DEF_HOISTLOOPS
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static bool hasInvariantInputs(scf::ForOp inner, scf::ForOp outer) {
  auto changes = [&](Value value) {
    return isDefinedIn(value, outer) && !isDefinedIn(value, inner);
  };
  return !inner
              .walk([&](Operation *op) {
                return llvm::any_of(op->getOperands(), changes)
                           ? WalkResult::interrupt()
                           : WalkResult::advance();
              })
              .wasInterrupted();
}

static const char *findObstacle(const Effects &inner, const Effects &outer,
                                const AliasAnalysis &aliases) {
  if (outer.mayNotEnd || outer.usesTimer)
    return "its outer loop may not end, or uses the timer";
  if (aliases.mayOverlap(outer.writes, inner.reads))
    return "its outer loop may write what it reads";
  return nullptr;
}

namespace {
struct HoistLoops : LoopPass<sysy::impl::HoistLoopsBase<HoistLoops>> {
  /// What uses a hoisted loop's results is invariant once it has been tidied.
  unsigned getMaxRounds() const override { return 2; }

  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    SmallVector<scf::ForOp> invariant;
    for (scf::ForOp inner : loop.getOps<scf::ForOp>()) {
      if (!hasInvariantInputs(inner, loop))
        continue;
      Effects own = facts.effects.getEffects(inner);
      if (!own.isRemovable())
        continue;
      if (const char *obstacle = findObstacle(
              own, facts.effects.getEffects(loop), facts.effects.getAliases()))
        sysy::remark(inner, Twine("loop not hoisted: ") + obstacle);
      else
        invariant.push_back(inner);
    }
    if (invariant.empty())
      return false;
    guardAgainstNoTrips(loop);
    for (scf::ForOp inner : invariant) {
      sysy::remark(inner, "loop hoisted: it gives the same results each time");
      inner->moveBefore(loop);
    }
    numHoisted += invariant.size();
    return true;
  }
};
} // namespace
