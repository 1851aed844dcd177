//===- LoopPass.cpp - What all loop passes have in common -----------------===//

#include "SysY/Transforms/Loop/LoopPass.h"

using namespace mlir;
using namespace mlir::sysy;

bool sysy::rewriteLoops(FuncOp function, LoopFacts &facts,
                        function_ref<bool(Operation *)> rewrite) {
  bool changed = false;
  for (Operation *loop : collectLoops(function))
    changed |= rewrite(loop);
  if (changed)
    tidyLoops(function, facts);
  return changed;
}
