//===- TidyAccesses.cpp - Loads and stores within one iteration -----------===//
//
// Unrolling and jamming put the accesses of several iterations side by side.
// Their subscripts and the loops' bounds still say which of them meet, which
// the CFG will no longer know.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"

using namespace mlir;
using namespace mlir::sysy;

/// Accesses that follow each other with no other effect between them.
using Run = SmallVector<MemoryOp, 0>;

/// Adds `load` to `run`, unless that has its value.
static void addLoad(MemoryOp load, Run &run, const MemoryAnalysis &memory) {
  auto [source, defines] = memory.findDependency(load, run);
  if (!defines)
    return run.push_back(std::move(load));
  load.getValue().replaceAllUsesWith(source->getValue());
  load.op->erase();
}

/// Adds `store` to `run`, and erases the store that it overwrites unread.
static void addStore(MemoryOp store, Run &run, const MemoryAnalysis &memory) {
  auto earlier = llvm::find_if(llvm::reverse(run), [&](const MemoryOp &other) {
    return MemoryAnalysis::mustAlias(other, store) ||
           memory.mayRead(other, store);
  });
  if (earlier != run.rend() && earlier->isStore()) {
    earlier->op->erase();
    run.erase(std::prev(earlier.base()));
  }
  run.push_back(std::move(store));
}

/// Stores keep their order, so each stops at the next one, or else at `end`.
static void sinkStores(ArrayRef<MemoryOp> run, Operation *end,
                       const MemoryAnalysis &memory) {
  for (const MemoryOp &store : llvm::reverse(run)) {
    if (!store.isStore())
      continue;
    const MemoryOp *reader =
        std::find_if(&store + 1, run.end(), [&](const MemoryOp &load) {
          return load.isLoad() && load.op->isBeforeInBlock(end) &&
                 memory.mayAlias(store, load);
        });
    store.op->moveBefore(reader == run.end() ? end : reader->op);
    end = store.op;
  }
}

void sysy::tidyAccesses(scf::ForOp loop, const Dependences &dependences) {
  const MemoryAnalysis memory(dependences);
  Run run;
  for (Operation &op : llvm::make_early_inc_range(*loop.getBody())) {
    if (isa<LoadOp>(op)) {
      addLoad(MemoryOp(&op), run, memory);
    } else if (isa<StoreOp>(op)) {
      addStore(MemoryOp(&op), run, memory);
    } else if (op.hasTrait<OpTrait::IsTerminator>() ||
               !isMemoryEffectFree(&op)) {
      sinkStores(run, &op, memory);
      run.clear();
    }
  }
}
