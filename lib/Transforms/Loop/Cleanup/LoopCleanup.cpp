//===- LoopCleanup.cpp - The pipeline that follows each loop pass ---------===//
//
// A loop pass changes few functions, and may go over one several times. So it
// runs this pipeline itself, on just those, as MLIR's inliner runs its own.
//
//===----------------------------------------------------------------------===//

#include "SysY/Transforms/SysY/Mem2Reg.h"
#include "SysY/Transforms/SysY/Passes.h"
#include "Transforms/Loop/Common.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_LOCALDCE
#define GEN_PASS_DEF_TIDYLOOPS
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

void sysy::buildLoopCleanupPipeline(OpPassManager &pm) {
  // Passes make local scalars where threading values by hand would be tedious.
  pm.addPass(createMem2Reg());
  pm.addPass(createStructuredLICM());
  pm.addPass(createLocalDCE());
}

void sysy::tidyLoops(FuncOp function, LoopFacts &facts) {
  promoteScalars(function);
  simplifyAndHoist(function, facts);
  eliminateDeadCode(function, facts);
}

namespace {
struct LocalDCE : LoopLevelPass<sysy::impl::LocalDCEBase<LocalDCE>> {
  void runOnFunction(FuncOp function) override {
    eliminateDeadCode(function, getFacts());
  }
};

struct TidyLoops : LoopLevelPass<sysy::impl::TidyLoopsBase<TidyLoops>> {
  void runOnFunction(FuncOp function) override {
    if (!collectLoops(function, /*ofAnySize=*/true).empty())
      runCleanup(function);
  }
};
} // namespace
