//===- HoistInvariants.cpp - Run invariant inner loops and calls once -----===//
//
//   for i { s = 0; for j { s += a[j] } b[i] = s }
//       =>   s = 0; for j { s += a[j] } for i { b[i] = s }
//
// A loop, a branch or a call gives the same results each time if it only reads,
// and the loop around it changes none of its inputs. It may go first if the
// first iteration is sure to reach it: it stands in no branch, and all before
// it ends. If it may not end itself, nothing before it may print.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"

#define DEBUG_TYPE "sysy-hoist-invariants"
ALWAYS_ENABLED_STATISTIC(numHoisted,
                         "loops, branches and calls moved out of loops");

namespace mlir::sysy {
#define GEN_PASS_DEF_HOISTINVARIANTS
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

using OpSet = llvm::SetVector<Operation *>;

/// Whether all that `op` uses comes from itself, from `hoisted`, or from
/// outside `loop`.
static bool hasInvariantInputs(Operation *op, scf::ForOp loop,
                               const OpSet &hoisted) {
  auto changes = [&](Value value) {
    return isDefinedIn(value, loop) && !isDefinedIn(value, op) &&
           !hoisted.contains(value.getDefiningOp());
  };
  return !containsOp(*op, [&](Operation *inner) {
    return llvm::any_of(inner->getOperands(), changes);
  });
}

/// Whether `op` is more than `--sysy-tidy-loops` moves.
static bool isLarge(Operation *op) {
  return op->getNumRegions() != 0 || isa<CallOp>(op);
}

static StringRef getNoun(Operation *op) {
  return isLoop(op) ? "loop" : isa<CallOp>(op) ? "call" : "branch";
}

/// `before` is what an iteration does ahead of the op, and `all` the whole
/// loop.
static const char *findObstacle(const Effects &own, const Effects &before,
                                const Effects &all,
                                const AliasAnalysis &aliases) {
  if (all.usesTimer)
    return "the loop around it uses the timer";
  if (aliases.mayOverlap(all.writes, own.reads))
    return "the loop around it may write what it reads";
  if (before.mayNotEnd || (own.mayNotEnd && before.doesInputOutput))
    return "it, or something before it, may not end";
  return nullptr;
}

static OpSet findInvariants(scf::ForOp loop, const EffectAnalysis &effects) {
  Effects all = effects.getEffects(loop), before;
  OpSet invariants;
  for (Operation &op : loop.getBody()->without_terminator()) {
    Effects own = effects.getEffects(&op);
    if (own.onlyReads() && !isa<LocalOp>(op) &&
        hasInvariantInputs(&op, loop, invariants)) {
      const char *obstacle =
          findObstacle(own, before, all, effects.getAliases());
      if (!obstacle) {
        invariants.insert(&op);
        continue;
      }
      if (isLarge(&op))
        sysy::remark(&op, getNoun(&op) + " not hoisted: " + obstacle);
    }
    before.merge(own);
  }
  return invariants;
}

namespace {
struct HoistInvariants
    : LoopPass<sysy::impl::HoistInvariantsBase<HoistInvariants>> {
  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    if (llvm::none_of(llvm::make_pointer_range(*loop.getBody()), isLarge))
      return false;
    OpSet invariants = findInvariants(loop, facts.effects);
    if (llvm::none_of(invariants, isLarge))
      return false;
    addZeroTripCheck(loop);
    for (Operation *op : invariants) {
      op->moveBefore(loop);
      if (!isLarge(op))
        continue;
      sysy::remark(op, getNoun(op) +
                           " hoisted: it gives the same results each time");
      ++numHoisted;
    }
    return true;
  }
};
} // namespace
