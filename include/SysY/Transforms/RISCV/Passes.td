//===- Passes.td - The passes of the back end --------------*- tablegen -*-===//
//
// In the order that they run. Each needs its functions at one stage.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TRANSFORMS_RISCV_PASSES_TD
#define SYSY_TRANSFORMS_RISCV_PASSES_TD

include "mlir/Pass/PassBase.td"

class RISCVPass<string flag> : Pass<flag, "::mlir::ModuleOp"> {
  let dependentDialects = ["::mlir::riscv::RISCVDialect"];
}

// For a pass on one function, which can be nested: see FunctionPass.h.
class RISCVFunctionPass<string flag> : Pass<flag> {
  let dependentDialects = ["::mlir::riscv::RISCVDialect"];
}

def VectorLengths : RISCVFunctionPass<"riscv-vector-lengths"> {
  let summary = "Drop each `vsetvli` that changes nothing";
  let description = [{
    Selection puts one before every vector instruction. This keeps those where
    some way there has left another length or group, or has made a call.
  }];
}

def Hoist : RISCVFunctionPass<"riscv-hoist"> {
  let summary = "Share and hoist what selection made";
  let description = [{
    Moves constants, addresses and other invariant instructions out of loops,
    and reuses an equal instruction that is near enough. The allocator computes
    a constant again wherever keeping it would cost a spill.
  }];
}

def Schedule : RISCVFunctionPass<"riscv-schedule"> {
  let summary = "Order each block's instructions, before allocation";
  let description = [{
    List scheduling for a core that starts two instructions a cycle. It hides
    latency only while registers are to spare, and keeps a loop's next value
    after the last use of its current one, so that they can share a register.
  }];
}

def Allocate : RISCVPass<"riscv-allocate"> {
  let summary = "Give every value a register or a spill slot";
  let description = [{
    Spills by next use until the values fit, colours them in dominance order,
    and resolves parallel copies. The result is still in SSA form.
  }];
  let options = [
    Option<"registerLimit", "register-limit", "unsigned", "0",
           "Use this many registers of each class (at least 3), or 0 for all">,
    Option<"exactClobbers", "exact-clobbers", "bool", "true",
           "Let a call clobber only what its callee really writes">
  ];
}

def CheckAllocation : RISCVPass<"riscv-check-allocation"> {
  let summary = "Prove that every use finds its value";
  let description = [{
    Tracks which value each register and slot holds along every path, and
    reports an operand that is not where its type says. It shares no analysis
    with the allocator.
  }];
}

def LeaveSSA : RISCVFunctionPass<"riscv-leave-ssa"> {
  let summary = "Replace values by the names of their registers";
  let description = [{
    Drops block arguments and takes every operand from a `riscv.register`, after
    which blocks can be copied and rewired freely.
  }];
}

def BuildFrame : RISCVPass<"riscv-build-frame"> {
  let summary = "Lay out the frame, and place prologues and epilogues";
  let description = [{
    Turns slots and areas into offsets from `sp`, of any size. A function, or a
    path through it, that needs no frame gets none.
  }];
  let options = [
    Option<"shrinkWrap", "shrink-wrap", "bool", "true",
           "Open the frame only on the paths that need it">
  ];
}

def Layout : RISCVFunctionPass<"riscv-layout"> {
  let summary = "Order blocks so that the likely path falls through";
  let description = [{
    Removes blocks that only jump, chains the rest along their most frequent
    edges, and replaces a jump to a short block by a copy of that block.
  }];
}

def ReuseAddresses : RISCVFunctionPass<"riscv-reuse-addresses"> {
  let summary = "Reach an address from a nearby one that is in a register";
  let description = [{
    An `lla` is two instructions. Where a register still holds an address in the
    same global, one `addi` does instead.
  }];
}

def Reschedule : RISCVFunctionPass<"riscv-reschedule"> {
  let summary = "Order each block's instructions again, with their registers";
  let description = [{
    Hides the latency of the reloads and copies that allocation added.
  }];
}

#endif // SYSY_TRANSFORMS_RISCV_PASSES_TD
