//===- Passes.td - Passes on the llvm level ----------------*- tablegen -*-===//

#ifndef SYSY_TRANSFORMS_CFG_PASSES_TD
#define SYSY_TRANSFORMS_CFG_PASSES_TD

include "mlir/Pass/PassBase.td"

defvar CFGDialects = ["::mlir::arith::ArithDialect",
                      "::mlir::cf::ControlFlowDialect",
                      "::mlir::LLVM::LLVMDialect"];

class CFGPass<string flag> : Pass<flag, "::mlir::ModuleOp"> {
  let dependentDialects = CFGDialects;
}

// For a pass on one function, which can be nested: see FunctionPass.h.
class CFGFunctionPass<string flag> : Pass<flag> {
  let dependentDialects = CFGDialects;
}

//===----------------------------------------------------------------------===//
// Dead code and globals. These also work on the `llvm` dialect alone.
//===----------------------------------------------------------------------===//

def TrivialDCE : CFGFunctionPass<"sysy-trivial-dce"> {
  let summary = "Delete unused ops until none is left";
  let description = [{
    An op is dead when nothing uses its results and it has no effect. Deleting
    it may leave its operands unused in turn. Values that use each other round
    a loop all look alive, and need `--sysy-adce`.
  }];
}

def ADCE : CFGFunctionPass<"sysy-adce"> {
  let summary = "Delete all that is not proved to matter";
  let description = [{
    Presumes everything dead, then marks what effects depend on: the values that
    they use, and the branches that decide whether they run. So it removes a
    value that only feeds itself round a loop, dead block arguments, branches
    that decide nothing, and loops that end and do nothing. A loop that may not
    end stays.
  }];
}

def GlobalMerge : CFGPass<"sysy-global-merge"> {
  let summary = "Pack globals that are used together into one object";
  let description = [{
    One base register then reaches them all. Finds the set of globals that each
    function uses, and merges the sets in order of uses times size. Zero,
    initialised and constant data stay apart. The attribute `sysy.aliases` of a
    merged global gives each old name's offset, for debuggers.
  }];
  let options = [
    Option<"maxOffset", "max-offset", "unsigned", "2047",
           "The last byte that a merged global may have; 0 for no limit">,
    Option<"groupByUse", "group-by-use", "bool", "true",
           "Merge only globals that one function uses together">,
    Option<"ignoreSingleUse", "ignore-single-use", "bool", "true",
           "Merge all globals that are ever used with another, instead of "
           "only sets that do not overlap">,
    Option<"onConst", "on-const", "bool", "true", "Merge constants too">,
    Option<"allConst", "all-const", "bool", "false",
           "Merge all constants, whoever uses them">,
    Option<"onExternal", "on-external", "bool", "false",
           "Merge globals with external linkage too">,
    Option<"minDataSize", "min-data-size", "unsigned", "0",
           "Leave alone globals of fewer bytes than this">
  ];
}

//===----------------------------------------------------------------------===//
// Values and memory
//===----------------------------------------------------------------------===//

def SCCP : CFGFunctionPass<"sysy-sccp"> {
  let summary = "Propagate constants and ranges along the branches that can run";
  let description = [{
    Folds the values and branches that the ranges decide. Marks arithmetic that
    cannot wrap and dividends that are not negative, and removes remainders,
    masks, minima and maxima that change nothing.
  }];
}

def GVN : CFGFunctionPass<"sysy-gvn"> {
  let summary = "Compute each value once";
  let description = [{
    Simplifies each op, and replaces it by an equal one that dominates it. A
    load takes the value that every path has already loaded or stored, and a
    call that only reads takes an earlier call's result.
  }];
}

def LoadPRE : CFGFunctionPass<"sysy-load-pre"> {
  let summary = "Remove loads whose value is at hand on all edges but one";
  let description = [{
    The load moves to that edge. In a loop, this carries a value from one
    iteration to the next in a register, as for `a[i] = a[i - 1] + 1`.
  }];
}

def DSE : CFGFunctionPass<"sysy-dse"> {
  let summary = "Delete stores that nothing reads";
  let description = [{
    A store is dead if every path overwrites its cell before reading it, or
    returns while the cell is in a local array.
  }];
}

def Reassociate : CFGFunctionPass<"sysy-reassociate"> {
  let summary = "Regroup integer sums";
  let description = [{
    Collects repeated terms and constants, and adds loop invariants first so
    that they can leave the loop. Wrapping addition is associative, so this is
    exact. Floats are never regrouped.
  }];
}

def JoinRangeTests : CFGFunctionPass<"sysy-join-range-tests"> {
  let summary = "Test both ends of a range with one unsigned comparison";
  let description = [{
    Applies to `x < 0 || x >= n` and the like, in any order and with other tests
    between them, if `n` does not change in the loop.
  }];
}

def BypassDivision : CFGFunctionPass<"sysy-bypass-division"> {
  let summary = "Branch round a remainder that seldom changes its dividend";
  let description = [{
    Applies in loops, where the ranges show that the dividend is at most a
    sixteenth beyond a constant divisor. A remainder by a power of two that is a
    subscript becomes a mask, behind a test of the dividend's sign.
  }];
}

def PowerDivisors : CFGPass<"sysy-power-divisors"> {
  let summary = "Shift or mask when a divisor turns out to be a power of two";
  let description = [{
    Applies to a divisor that doubles or halves from a power, or that comes from
    a table of powers. A test at run time keeps the division for any other, and
    for a negative dividend.
  }];
}

def DivRemPairs : CFGFunctionPass<"sysy-div-rem-pairs"> {
  let summary = "Divide once for a quotient and its remainder";
  let description = [{
    `x % y` becomes `x - x / y * y` where `x / y` is computed anyway.
  }];
}

def Sink : CFGFunctionPass<"sysy-sink"> {
  let summary = "Compute a value only on the paths that use it";
  let description = [{
    Moves an op into the arm of a branch that uses it, or out of a loop that
    does not.
  }];
}

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

def SimplifyCFG : CFGFunctionPass<"sysy-simplify-cfg"> {
  let summary = "Remove needless blocks, branches and block arguments";
  let description = [{
    Folds known branches, drops unreachable blocks, joins a block to its only
    predecessor, skips blocks that only jump, and removes arguments that are
    unused or always equal to another value.
  }];
}

def ThreadJumps : CFGFunctionPass<"sysy-thread-jumps"> {
  let summary = "Skip a test whose outcome is known on the way in";
  let description = [{
    Gives such an edge its own copy of the small block that holds the test.
  }];
}

def TailDuplicate : CFGFunctionPass<"sysy-tail-duplicate"> {
  let summary = "Give a branch on data its own copies of arms that it shares";
  let description = "`--sysy-if-convert` can then replace it by selects.";
}

def PredictRecords : CFGFunctionPass<"sysy-predict-records"> {
  let summary = "Mark the update of a running minimum or maximum as rare";
  let description = "The record may be a variable of the loop, or lie in memory.";
}

def IfConvert : CFGFunctionPass<"sysy-if-convert"> {
  let summary = "Replace small branches that would predict badly by selects";
  let description = [{
    Both arms then always run, so they must be free of effects, and cheaper than
    the mispredictions that they save.
  }];
}

def FormSwitches : CFGPass<"sysy-form-switches"> {
  let summary = "Turn a chain of equality tests into a table or a switch";
  let description = [{
    A chain that only picks constants becomes a load from a table. Any other
    long chain becomes a `cf.switch`, which the back end searches.
  }];
}

//===----------------------------------------------------------------------===//
// Loops and addresses
//===----------------------------------------------------------------------===//

def RotateLoops : CFGFunctionPass<"sysy-rotate-loops"> {
  let summary = "Move a loop's test from its top to its bottom";
  let description = [{
    A copy of the test guards the loop. Each iteration saves a jump, and the
    body is sure to run once the loop is entered, which lets loads leave it.
  }];
}

def LICM : CFGFunctionPass<"sysy-licm"> {
  let summary = "Hoist what a loop does not change";
  let description = [{
    Moves arithmetic, loads, and calls that only read. Nothing leaves a loop
    that starts or stops the timer.
  }];
}

def PromoteCells : CFGFunctionPass<"sysy-promote-cells"> {
  let summary = "Keep a memory cell in a register across a loop";
  let description = [{
    The cell is loaded before the loop and stored at its exits. Nothing else in
    the loop may touch it.
  }];
}

def IndicesToPointers : CFGFunctionPass<"sysy-indices-to-pointers"> {
  let summary = "Carry a pointer instead of an index that has no fixed step";
  let description = [{
    Applies to the places of a merge, a stack's top or an interpreter's program
    counter, where addresses save more than the other uses cost.
  }];
}

def SuperblockUnroll : CFGFunctionPass<"sysy-superblock-unroll"> {
  let summary = "Copy a small loop's body with its exits, and step once for all copies";
  let description = [{
    It needs no count and leaves no remainder, so it suits searches, and loops
    that are short or leave early.
  }];
}

def StrengthReduce : CFGFunctionPass<"sysy-strength-reduce"> {
  let summary = "Step pointers instead of computing subscripts";
  let description = [{
    Accesses a constant distance apart share one 64-bit pointer. An induction
    variable that then only serves the exit test gives way to a test on a
    pointer.
  }];
}

def LowerAddresses : CFGFunctionPass<"sysy-lower-addresses"> {
  let summary = "Turn subscripts into byte offsets";
  let description = [{
    Adds the parts that change least often first, so that they can leave loops,
    and constants last, where a load or a store takes them for free.
  }];
}

def StoreMerging : CFGPass<"sysy-store-merging"> {
  let summary = "Fill and copy two elements with each store";
  let description = [{
    Pairs neighbouring stores of one value, or of neighbouring loads, where the
    address is proved to be aligned.
  }];
}

def FloatReciprocals : CFGFunctionPass<"sysy-float-reciprocals"> {
  let summary = "Divide floats by multiplying with a reciprocal in double precision";
  let description = [{
    Applies in an innermost loop that waits for the divider, to a divisor that
    is constant or invariant. Every quotient keeps its bits, subnormal ones too.
  }];
}

def SplitWideIntegers : CFGFunctionPass<"sysy-split-wide-integers"> {
  let summary = "On a 32-bit target, compute each `i64` in two halves";
  let description = [{
    Counters, offsets and wide products are `i64` until here. Where the ranges
    show that 32 bits hold a value, or nothing looks at its upper half, only
    the lower is left. Division needs no library.
  }];
}

def AlignCopies : CFGFunctionPass<"sysy-align-copies"> {
  let summary = "Copy long runs of any alignment with 64-bit loads";
  let description = [{
    Applies to a loop that only copies, up or down. The two runs may overlap.
  }];
}

def AlignFills : CFGFunctionPass<"sysy-align-fills"> {
  let summary = "Fill memory of any alignment with wide stores";
  let description = [{
    A loop that stores one value through a stepped pointer gets a second path
    for long fills, which finds the aligned part at run time.
  }];
}

//===----------------------------------------------------------------------===//
// Old names, which lib/Transforms/OldNames.cpp forwards
//===----------------------------------------------------------------------===//

class OldCFGPass<string flag, string current> : CFGPass<flag> {
  let summary = "The old name of --" # current;
}

def ShareDivisions : OldCFGPass<"sysy-share-divisions", "sysy-div-rem-pairs">;
def WidenStores : OldCFGPass<"sysy-widen-stores", "sysy-store-merging">;

#endif // SYSY_TRANSFORMS_CFG_PASSES_TD
