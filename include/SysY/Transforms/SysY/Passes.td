//===- Passes.td - Passes on the sysy level ----------------*- tablegen -*-===//

#ifndef SYSY_TRANSFORMS_SYSY_PASSES_TD
#define SYSY_TRANSFORMS_SYSY_PASSES_TD

include "mlir/Pass/PassBase.td"

class SysYPass<string flag> : Pass<flag, "::mlir::ModuleOp">;

def InsertReturn : SysYPass<"sysy-insert-return"> {
  let summary = "Give a return to each function that can fall off its end";
  let description = [{
    The return gives zero, unless the function is `void`. Where control cannot
    reach the end, as after an endless loop, the function ends in
    `sysy.unreachable` instead.
  }];
}

def Mem2Reg : SysYPass<"sysy-mem2reg"> {
  let summary = "Promote local scalars to SSA values";
  let description = [{
    A variable that a branch, loop or scope writes becomes one of its results,
    and every yield, break, continue and return carries the current value.
    Values that nothing reads afterwards are not carried.
  }];
}

#endif // SYSY_TRANSFORMS_SYSY_PASSES_TD
