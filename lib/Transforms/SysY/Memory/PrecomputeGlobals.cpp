//===- PrecomputeGlobals.cpp - Set up global tables at compile time -------===//
//
//   int p[30]; main() { p[0] = 1; while (i < 30) { p[i] = p[i - 1] * 2; ... } }
//       =>   int p[30] = {1, 2, 4, ...}; main() { }
//
// `main` runs once. One of its statements may run before the program starts if
// it needs only constants and globals, and nothing that stays ahead of it
// writes what it uses or reads what it writes.
//
//===----------------------------------------------------------------------===//

#include "Precompute.h"

#define DEBUG_TYPE "sysy-precompute-globals"
ALWAYS_ENABLED_STATISTIC(numRun, "statements run at compile time");

namespace mlir::sysy {
#define GEN_PASS_DEF_PRECOMPUTEGLOBALS
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Steps for one statement, and for all.
constexpr uint64_t maxStepsPerOp = 50'000, maxSteps = 200'000;

/// Whether `op`, which does `own`, may run before those that do `ahead`.
static bool mayGoFirst(Operation *op, const Effects &own, const Effects &ahead,
                       const AliasAnalysis &aliases) {
  return isa<StoreOp, WhileOp, IfOp, ScopeOp>(op) && op->use_empty() &&
         !own.writes.empty() && !own.doesInputOutput &&
         !aliases.mayOverlap(ahead.writes, own.reads) &&
         !aliases.mayOverlap(ahead.writes, own.writes) &&
         !aliases.mayOverlap(ahead.reads, own.writes);
}

/// Returns whether any statement ran.
static bool precompute(FuncOp main, ProgramFacts &facts) {
  Precomputer precomputer(facts.symbols, maxStepsPerOp, maxSteps);
  // What the statements that stay have done so far.
  Effects ahead;
  bool changed = false;
  for (Operation &op : llvm::make_early_inc_range(main.front())) {
    Effects own = facts.effects.getEffects(&op);
    if (own.usesTimer || !precomputer.hasBudget())
      break;
    SmallVector<Precomputer::Contents> contents;
    if (mayGoFirst(&op, own, ahead, facts.effects.getAliases()))
      contents = precomputer.run(&op);
    if (contents.empty()) {
      // A statement that uses a local from outside never runs.
      dropObjects(own, std::mem_fn(&MemoryObject::isLocal));
      ahead.merge(own);
      continue;
    }
    sysy::remark(&op, "this runs at compile time, into initial values");
    for (auto [global, value] : contents)
      cast<GlobalOp>(global).setInitialValueAttr(value);
    op.erase();
    changed = true;
    ++numRun;
  }
  return changed;
}

namespace {
struct PrecomputeGlobals
    : sysy::impl::PrecomputeGlobalsBase<PrecomputeGlobals> {
  void runOnOperation() override {
    auto &facts = getAnalysis<ProgramFacts>();
    bool changed = false;
    for (FuncOp function : getOperation().getOps<FuncOp>())
      if (facts.startsProgram(function))
        changed |= precompute(function, facts);
    // The call graph lists the calls of the statements that are gone.
    if (!changed)
      markAllAnalysesPreserved();
  }
};
} // namespace
