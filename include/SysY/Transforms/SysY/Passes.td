//===- Passes.td - Passes on the sysy level ----------------*- tablegen -*-===//

#ifndef SYSY_TRANSFORMS_SYSY_PASSES_TD
#define SYSY_TRANSFORMS_SYSY_PASSES_TD

include "mlir/Pass/PassBase.td"

defvar SysYDialects = ["::mlir::arith::ArithDialect"];

class SysYPass<string flag> : Pass<flag, "::mlir::ModuleOp"> {
  let dependentDialects = SysYDialects;
}

// For a pass on one function, which can be nested: see FunctionPass.h.
class SysYFunctionPass<string flag> : Pass<flag> {
  let dependentDialects = SysYDialects;
}

def Summarize : SysYPass<"sysy-summarize"> {
  let summary = "Find what each function does, for the passes that are nested";
  let description = [{
    A pass that is nested on functions cannot look at the other functions. Put
    this in front of a nested pipeline on the `sysy`, `scf` or `llvm` level, or
    its passes assume that each call may do anything. A pass that runs on the
    module needs no help. `sysyc` adds this where it is needed.
  }];
  let options = [
    Option<"level", "level", "std::string", "",
           "Serve only the passes of this level: sysy, scf or llvm">
  ];
}

def SimplifyTensors : SysYFunctionPass<"sysy-simplify-tensors"> {
  let summary = "Apply the folders and patterns of the tensor ops";
  let description = [{
    Drops values that nothing uses and identities such as `t * 1`, computes an
    op on splats once, and does not clear a tensor that is then assigned.
  }];
}

def OrderProducts : SysYFunctionPass<"sysy-order-products"> {
  let summary = "Multiply a chain of int matrices in the cheapest order";
  let description = [{
    Products of matrices are associative modulo 2^32, so `a @ b @ v` may be
    `a @ (b @ v)`. Floats keep their order.
  }];
}

def PlainRuntime : SysYPass<"sysy-plain-runtime"> {
  let summary = "On a 32-bit target, call only what the courses' runtime has";
  let description = [{
    Its timers take no line, and it has no `putf`. A format of text, `%d` and
    `%c` becomes calls of `putch` and `putint`. Any other needs our own runtime.
  }];
}

def InsertReturn : SysYFunctionPass<"sysy-insert-return"> {
  let summary = "Give a return to each function that can fall off its end";
  let description = [{
    The return gives zero, unless the function is `void`. Where control cannot
    reach the end, as after an endless loop, the function ends in
    `sysy.unreachable` instead.
  }];
}

def Mem2Reg : SysYFunctionPass<"sysy-mem2reg"> {
  let summary = "Promote local scalars to SSA values";
  let description = [{
    A variable that a branch, loop or scope writes becomes one of its results,
    and every yield, break, continue and return carries the current value.
    Values that nothing reads afterwards are not carried.
  }];
}

def ConstProp : SysYFunctionPass<"sysy-const-prop"> {
  let summary = "Propagate constants and copies through scalars, and fold";
  let description = [{
    Follows `int` and `float` scalars, local and global, through their loads and
    stores, so it works before promotion to SSA as well as after. It keeps what
    both arms of a branch agree on, forgets at a loop only what the loop writes,
    forgets at a call only the globals that the callee may write, and removes
    branches and loops whose condition is known.

    Folding is exact: integers wrap, floats have single precision, and a
    division by zero is left as it is.
  }];
  let options = [
    Option<"conservative", "conservative", "bool", "false",
           "The textbook form: a branch or loop clears everything, and a call "
           "all globals">
  ];
}

def DCE : SysYPass<"sysy-dce"> {
  let summary = "Mark what the program needs, and sweep the rest";
  let description = [{
    The roots are calls with effects, stores that someone may read, returns, and
    loops and calls that are not proved to end. A branch or loop lives if
    something in it does. Code after an exit goes too, and so do variables and
    arrays that are never read, and unreachable functions and globals. A module
    without `main` keeps its functions and globals.

    Loops that are proved to end are marked `finite`, and functions that are
    proved to return `sysy.returns`.
  }];
}

// The inliner counts in fifths of an instruction.
defvar InstructionCost = "5";
class InlineCostOf<string size> {
  string value = InstructionCost # " * ::mlir::sysy::Target::Size::" # size;
}

def Inline : SysYPass<"sysy-inline"> {
  let summary = "Inline calls by cost, callees first";
  let description = [{
    Visits the strongly connected components of the call graph from the leaves
    up, and simplifies each function that it changes. A call is inlined when its
    cost is under the threshold; whatever folds, given its constant arguments,
    costs nothing. Tiny functions and plain wrappers are always inlined, and
    recursive ones never. A call on constants that touches no variable is
    evaluated, under a budget.
  }];
  let options = [
    Option<"threshold", "threshold", "int", "225", "The base threshold">,
    Option<"loopBonus", "loop-bonus", "int", "150",
           "Added to the threshold for each enclosing loop">,
    Option<"coldDivisor", "cold-divisor", "int", "10",
           "Divides the threshold on a path that leaves a loop">,
    Option<"opCost", "op-cost", "int", InstructionCost,
           "Cost of a plain op, load or store">,
    Option<"branchCost", "branch-cost", "int", InlineCostOf<"kBranch">.value,
           "Cost of a branch or loop">,
    Option<"multiplyCost", "multiply-cost", "int", InlineCostOf<"kMultiply">.value,
           "Cost of a multiplication">,
    Option<"divideCost", "divide-cost", "int", InlineCostOf<"kDivide">.value,
           "Cost of a division or remainder">,
    Option<"callCost", "call-cost", "int", InlineCostOf<"kCall">.value,
           "Cost of a call">,
    Option<"zeroInitCost", "zero-init-cost", "int", "0",
           "Cost of setting a local to zero">,
    Option<"minArrayBonus", "min-array-bonus", "int", "15",
           "Taken off the cost for an array argument that can then be split">,
    Option<"maxArrayBonus", "max-array-bonus", "int", "20",
           "What that bonus rises to, by one for each further access">,
    Option<"alwaysInlineSize", "always-inline-size", "unsigned", "10",
           "Functions with fewer ops are always inlined">,
    Option<"onlyCall", "only-call", "bool", "false",
           "Inline a function's only call whatever it costs">,
    Option<"maxGrowth", "max-growth", "unsigned", "100",
           "Ops that may be copied, in percent of the program (or of 5000)">,
    Option<"maxStackGrowth", "max-stack-growth", "unsigned", "65536",
           "Bytes of arrays that may move into callers, all told">,
    Option<"maxEvaluationSteps", "max-evaluation-steps", "uint64_t", "2000000",
           "Steps for running calls on constants; one call gets a quarter">
  ];
}

def ConstantGlobals : SysYPass<"sysy-constant-globals"> {
  let summary = "Mark the globals that nothing writes as constant";
  let description = [{
    Constant propagation then turns their loads into values.
  }];
}

def LocalizeGlobals : SysYPass<"sysy-localize-globals"> {
  let summary = "Keep global scalars in locals";
  let description = [{
    A global that belongs to one function, and carries nothing from one call to
    the next, becomes a local. Any other is copied to a local for the length of
    a loop whose calls leave it alone. `--sysy-mem2reg` then makes values of
    them.
  }];
}

def SROA : SysYPass<"sysy-sroa"> {
  let summary = "Split small arrays into scalars";
  let description = [{
    Applies to a local or global array whose subscripts are all constants, that
    no call is given, and of which at most 32 elements are used.
  }];
}

def PrecomputeGlobals : SysYPass<"sysy-precompute-globals"> {
  let summary = "Run at compile time the code in `main` that sets up tables";
  let description = [{
    A store or a loop that needs only constants and small globals becomes their
    initial values, if nothing has used them before. A table of powers is then
    constant, and a division by one of them cheap.
  }];
}

def ConstantTables : SysYPass<"sysy-constant-tables"> {
  let summary = "Fill a local table at compile time";
  let description = [{
    A local array of at most 1,024 elements becomes a constant global, if the
    code that fills it needs only constants and comes before all other uses.
  }];
}

def SinkArrays : SysYFunctionPass<"sysy-sink-arrays"> {
  let summary = "Set up a local array only on the paths that use it";
  let description = [{
    The declaration and its constant initialisers move past early exits, and
    into the one arm of a branch that needs them.
  }];
}

def TrimSignatures : SysYPass<"sysy-trim-signatures"> {
  let summary = "Remove constant and unused arguments and results";
  let description = [{
    A parameter that always is one constant or one global becomes that constant
    or global, and a result that always is one constant moves to the callers.
    Parameters and results that nothing uses are then dropped.
  }];
}

def Specialize : SysYPass<"sysy-specialize"> {
  let summary = "Copy a function for the calls that know more than the others";
  let description = [{
    Calls are grouped by the constants that they give to parameters that steer
    the callee, and by whether their arrays overlap. Each group but the first
    gets a copy, in which those constants replace their parameters.

    SysY has no prototypes, so functions that would call each other are written
    as one, with a parameter that says which is meant. `modes` parts them again.
    It runs late, since the other passes on recursion need a function that calls
    only itself.
  }];
  let options = [
    Option<"modes", "modes", "bool", "false",
           "Group by a parameter that recursion moves among a few constants">
  ];
}

def TailRecursion : SysYPass<"sysy-tail-recursion"> {
  let summary = "Turn recursion into a loop, with an accumulator if need be";
  let description = [{
    Applies to a call whose result is returned, at once or after integer
    additions, subtractions and multiplications.
  }];
  let options = [
    Option<"partial", "partial", "bool", "true",
           "Also apply where other recursive calls must stay">
  ];
}

def UnrollRecursion : SysYPass<"sysy-unroll-recursion"> {
  let summary = "Inline a small recursive function into itself";
  let description = [{
    One call then does the work of several levels, and most base cases need no
    call at all.
  }];
  let options = [
    Option<"maxSize", "max-size", "unsigned", "400",
           "Ops that a function may grow to">
  ];
}

def Memoize : SysYPass<"sysy-memoize"> {
  let summary = "Remember the results of recursion that only reads memory";
  let description = [{
    Applies to a function that may call itself twice on one path. The table has
    a fixed size, and is void as soon as the outermost call returns, unless the
    results depend on nothing but the arguments. If it seldom hits, the program
    stops using it.
  }];
}

def BitSerial : SysYFunctionPass<"sysy-bit-serial"> {
  let summary = "Turn loops over the bits of numbers into word operations";
  let description = [{
    Runs the loop's body on every combination of digits and signs, and learns
    what each iteration adds to each result. If that is the same function of the
    digits on every iteration, it is applied to all bits at once. Negative
    numbers, whose digits are 0 and -1, get the same results as before.
  }];
}

def ModularProducts : SysYPass<"sysy-modular-products"> {
  let summary = "Turn multiplication by doubling into one wide multiplication";
  let description = [{
    SysY has no 64-bit type, so programs work out `a * b % m` bit by bit. Where
    induction on the bits of `b` proves that a loop or a recursion does, it gets
    a direct path for the arguments that the proof covers.
  }];
}

//===----------------------------------------------------------------------===//
// Old names, which lib/Transforms/OldNames.cpp forwards
//===----------------------------------------------------------------------===//

class OldSysYPass<string flag, string current> : SysYPass<flag> {
  let summary = "The old name of --" # current;
}

def SplitArrays : OldSysYPass<"sysy-split-arrays", "sysy-sroa">;
def SplitRecursion
    : OldSysYPass<"sysy-split-recursion", "sysy-specialize with `modes`">;

#endif // SYSY_TRANSFORMS_SYSY_PASSES_TD
