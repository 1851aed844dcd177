//===- Passes.td - The steps down the staircase ------------*- tablegen -*-===//

#ifndef SYSY_CONVERSION_PASSES_TD
#define SYSY_CONVERSION_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertTensorsToLoops
    : Pass<"convert-tensors-to-loops", "::mlir::ModuleOp"> {
  let summary = "Turn each statement on tensors into one loop nest";
  let description = [{
    Each `sysy.tensor.store` computes its whole expression element by element.
    A temporary holds only what must be complete first: an operand of a
    product, a product that may overlap its destination, and an operand that a
    later call may change. A function builds its result in an array that the
    caller passes, which is the destination itself where the function cannot
    reach that otherwise. Large temporaries are kept off the stack.
  }];
  let options = [
    Option<"optimize", "optimize", "bool", "true",
           "Write small nests out, and build a returned variable in place">
  ];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def ConvertSysYToSCF : Pass<"convert-sysy-to-scf", "::mlir::ModuleOp"> {
  let summary = "Turn counted loops and branches without exits into `scf`";
  let description = [{
    A loop becomes an `scf.for` when its only exit compares an induction
    variable with a bound that does not change, and the induction variable
    provably never wraps. A `sysy.if` becomes an `scf.if` when no exit leaves
    it. Everything else stays as it is, so no exit turns into a flag.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::scf::SCFDialect"];
}

def ConvertSysYToCFG : Pass<"convert-sysy-to-cfg", "::mlir::ModuleOp"> {
  let summary = "Turn regions into branches, and subscripts into pointers";
  let description = [{
    Takes `sysy` and `scf` ops, nested in any way, and gives a control-flow
    graph of `cf` and `arith` ops with the `llvm` dialect's functions, globals
    and pointers. Exits, `&&` and `||` become plain branches. Local arrays
    that are never live at once share one `llvm.alloca`.
  }];
  let options = [
    Option<"keepVariables", "keep-variables", "bool", "false",
           "Keep each array for as long as a debugger can name it">
  ];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::cf::ControlFlowDialect",
                           "::mlir::LLVM::LLVMDialect"];
}

def ConvertCFGToLLVM : Pass<"convert-cfg-to-llvm", "::mlir::ModuleOp"> {
  let summary = "Turn `cf` and `arith` into the `llvm` dialect";
  let description = [{
    Replaces each op by its twin, leaving the `llvm` dialect alone.
  }];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect"];
}

def ConvertLLVMToRISCV : Pass<"convert-llvm-to-riscv", "::mlir::ModuleOp"> {
  let summary = "Select RISC-V instructions";
  let description = [{
    Turns the `llvm` dialect into the `riscv` dialect, in SSA form. Vectors
    get their registers here, and the allocation is checked.
  }];
  let options = [
    Option<"optimize", "optimize", "bool", "true",
           "Spend time on choosing better instructions">,
    Option<"vectorLimit", "vector-limit", "unsigned", "0",
           "Allocate only so many groups of vector registers">
  ];
  let dependentDialects = ["::mlir::riscv::RISCVDialect"];
}

#endif // SYSY_CONVERSION_PASSES_TD
