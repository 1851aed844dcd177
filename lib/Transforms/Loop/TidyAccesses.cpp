//===- TidyAccesses.cpp - Loads and stores within one trip ----------------===//
//
// Unrolling and jamming put the accesses of several trips side by side. Their
// subscripts and the loops' bounds still say which of them meet, which the CFG
// will no longer know.
//
//===----------------------------------------------------------------------===//

#include "SysY/Transforms/Loop/Editing.h"

using namespace mlir;
using namespace mlir::sysy;

/// Whether `op` may touch memory in a way that `Access` does not describe.
static bool isBarrier(Operation &op) {
  return op.hasTrait<OpTrait::IsTerminator>() || !isMemoryEffectFree(&op);
}

/// Tidies accesses that follow each other with no barrier before `end`.
static void tidyRun(SmallVector<Access, 0> &run, Operation *end,
                    const Dependences &dependences) {
  SmallVector<Access, 0> kept;
  for (Access &access : run) {
    // The nearest earlier access that matters to this one.
    auto earlier = llvm::find_if(llvm::reverse(kept), [&](const Access &other) {
      return other.hasSameAddress(access) ||
             (other.isStore() != access.isStore() &&
              dependences.mayMeet(other, access));
    });
    if (earlier != kept.rend() && earlier->hasSameAddress(access)) {
      if (!access.isStore()) {
        access.getValue().replaceAllUsesWith(earlier->getValue());
        // It may still be an atom of a later subscript, so it dies later.
        continue;
      }
      if (earlier->isStore()) {
        earlier->op->erase();
        kept.erase(std::prev(earlier.base()));
      }
    }
    kept.push_back(access);
  }

  // Stores keep their order, so each stops at the next one.
  for (const Access *store = kept.end(); store-- != kept.begin();) {
    if (!store->isStore())
      continue;
    for (const Access &load :
         llvm::make_range(store + 1, std::as_const(kept).end()))
      if (!load.isStore() && load.op->isBeforeInBlock(end) &&
          dependences.mayMeet(*store, load)) {
        end = load.op;
        break;
      }
    store->op->moveBefore(end);
    end = store->op;
  }
  run.clear();
}

void sysy::tidyAccesses(scf::ForOp loop, const Dependences &dependences) {
  SmallVector<Access, 0> run;
  for (Operation &op : *loop.getBody()) {
    if (std::optional<Access> access = Access::of(&op))
      run.push_back(std::move(*access));
    else if (isBarrier(op))
      tidyRun(run, &op, dependences);
  }
}
