//===- Passes.td - Passes on the scf level -----------------*- tablegen -*-===//

#ifndef SYSY_TRANSFORMS_LOOP_PASSES_TD
#define SYSY_TRANSFORMS_LOOP_PASSES_TD

include "mlir/Pass/PassBase.td"

defvar LoopDialects = ["::mlir::arith::ArithDialect",
                       "::mlir::scf::SCFDialect"];

class LoopPass<string flag> : Pass<flag, "::mlir::ModuleOp"> {
  let dependentDialects = LoopDialects;
}

// For a pass on one function, which can be nested: see FunctionPass.h.
class LoopFunctionPass<string flag> : Pass<flag> {
  let dependentDialects = LoopDialects;
}

def TidyLoops : LoopFunctionPass<"sysy-tidy-loops"> {
  let summary = "Put loops in the form that the other loop passes read";
  let description = [{
    Runs the pipeline `--sysy-loop-cleanup` on each function that has a loop:
    `--sysy-mem2reg`, `--sysy-structured-licm` and `--sysy-local-dce`. Every loop
    pass does the same to a function that it changed.
  }];
}

def StructuredLICM : LoopFunctionPass<"sysy-structured-licm"> {
  let summary = "Simplify, share equal values, and move invariants out of loops";
  let description = [{
    Applies the canonicalisation patterns in one walk, along with common
    subexpression elimination and loop-invariant code motion. Afterwards a value
    is invariant in a loop just when it is defined outside.
  }];
}

def LocalDCE : LoopFunctionPass<"sysy-local-dce"> {
  let summary = "Delete the code that is dead whatever other functions do";
  let description = "Unlike `--sysy-dce`, it keeps every store to a global.";
}

def ScalarPromotion : LoopFunctionPass<"sysy-scalar-promotion"> {
  let summary = "Carry a global or an array element through a loop as a value";
  let description = [{
    Applies to a cell whose address does not change in the loop, when the
    subscripts show that no other access reaches it.
  }];
  let options = [
    Option<"scalarsOnly", "scalars-only", "bool", "false",
           "Leave array elements in memory, where interchange can follow them, "
           "unless a test of the induction variable needs one">
  ];
}

// Not nested: it adds tables to the module, within one budget for them all.
def ClosedForms : LoopPass<"sysy-closed-forms"> {
  let summary = "Compute a recurrence's final value without its loop";
  let description = [{
    Solves polynomial sums, repeated doubling and halving, sums modulo a fixed
    number, and linear recurrences, all exactly under wrapping. A value that
    steps along with the induction variable is computed from it.
  }];
}

def Tabulate : LoopPass<"sysy-tabulate"> {
  let summary = "Let an inner loop end where an earlier run of it began";
  let description = [{
    Applies to a `while` that starts from the counter of the loop around it,
    only reads, and carries nothing else but a sum. Its results go into a table
    of up to 2^20 entries. A recursion with an accumulator has this shape once
    it is a loop.
  }];
}

def RegisterTiling : LoopFunctionPass<"sysy-register-tiling"> {
  let summary = "Run several rows of a nest at once, to share their loads";
  let description = [{
    Unrolls a loop that carries no dependence, and jams it through the two
    levels of loops inside it. The range of the first may be a triangle.
  }];
  let options = [
    Option<"forVectors", "for-vectors", "bool", "false",
           "Act only if the target has vectors; otherwise only if it has none">
  ];
}

def DeadIterations : LoopFunctionPass<"sysy-dead-iterations"> {
  let summary = "Run only a loop's last iteration, when the others leave no trace";
  let description = [{
    Applies when no iteration writes memory, or when every iteration writes the
    same values to the same places. A sum to which every iteration adds the same
    amount is multiplied instead.
  }];
}

def FixedPoints : LoopFunctionPass<"sysy-fixed-points"> {
  let summary = "Skip the rest of a loop once an iteration has changed nothing";
  let description = [{
    Applies to a loop that repeats a nest whose every store depends on a test of
    data, as a relaxation's does.
  }];
}

def Peel : LoopFunctionPass<"sysy-peel"> {
  let summary = "Run the first iteration apart, if a value stops changing after it";
  let description = [{
    Applies to a value that decides a branch or bounds an inner loop, and that
    each iteration sets to an invariant, or to its maximum or minimum with one.
  }];
}

def HoistInvariants : LoopFunctionPass<"sysy-hoist-invariants"> {
  let summary = "Run an inner loop, branch or call once, if nothing changes it";
  let description = [{
    It must only read, and the loop around it change none of its inputs.
  }];
}

def IndexSetSplitting : LoopFunctionPass<"sysy-index-set-splitting"> {
  let summary = "Split a loop's range where tests of its induction variable change";
  let description = [{
    Border tests leave the loop's interior, and a test that flips once, in the
    middle of the range, leaves both halves.
  }];
}

def Unswitch : LoopFunctionPass<"sysy-unswitch"> {
  let summary = "Test an invariant condition before the loop, not in it";
  let description = [{
    The loop is copied for each outcome. `trivial` instead skips the loop for an
    outcome that would leave it idle: an inner loop is empty, or the work hangs
    on a test of a cell that only that work can change.
  }];
  let options = [
    Option<"trivial", "trivial", "bool", "false",
           "Move only the tests that need no copy of the loop">
  ];
}

def ArrayPadding : LoopPass<"sysy-array-padding"> {
  let summary = "Lengthen rows that would fall in the same cache sets";
  let description = [{
    Applies only to arrays whose layout nothing can see: no row of them is ever
    an argument, and the runtime never gets them.
  }];
}

def InterleaveArrays : LoopPass<"sysy-interleave-arrays"> {
  let summary = "Store arrays that are used at the same subscripts as records";
  let description = [{
    Applies to long global arrays that are never an argument, when a subscript
    that comes out of an array leads into them together.
  }];
}

def Fuse : LoopFunctionPass<"sysy-fuse"> {
  let summary = "Merge neighbouring loops that walk the same array";
  let description = [{
    The loops must have the same bounds, and no iteration of the second may
    depend on a later iteration of the first. If that is only one or two later,
    the second lags by as many.
  }];
}

def Vectorize : LoopFunctionPass<"sysy-vectorize"> {
  let summary = "Run a loop's iterations in the lanes of vectors";
  let description = [{
    The loop goes in strips of as many iterations as the machine has lanes, and
    the last strip is shorter. It may be an outer loop, and each lane then has
    its own sums. A cost model chooses the loop of a nest and the size of the
    register groups. Does nothing unless the target has vectors.
  }];
  let options = [
    Option<"outerOnly", "outer-only", "bool", "false",
           "Leave innermost loops for a later run">,
    Option<"always", "always", "bool", "false",
           "Vectorise whatever is legal, even if it does not pay">
  ];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::lanes::LanesDialect",
                           "::mlir::scf::SCFDialect"];
}

// Not nested: it adds functions to the module.
def Parallelize : LoopPass<"sysy-parallelize"> {
  let summary = "Share loops out between threads";
  let description = [{
    Does nothing unless the target has threads. A loop that carries no
    dependence moves to a parallel function, behind a test that it has enough
    work. A nest that carries one may be shared out by its inner loops, run as a
    wavefront, or have a parallel part split off.
  }];
  let options = [
    Option<"minWork", "min-work", "unsigned", "16000",
           "The estimated cycles below which a nest stays on one thread">
  ];
}

def Interchange : LoopFunctionPass<"sysy-interchange"> {
  let summary = "Put the loop that walks memory in order innermost";
  let description = [{
    Statements between the two loops are distributed into loops of their own,
    and a running sum is expanded into a row. Float sums keep their order.
  }];
}

def Tile : LoopFunctionPass<"sysy-tile"> {
  let summary = "Work on a part of a nest's data while it is in the cache";
  let description = [{
    Cuts an inner loop into strips, and finishes the outer loop on each strip
    before the next.
  }];
}

def UnrollAndJam : LoopFunctionPass<"sysy-unroll-and-jam"> {
  let summary = "Run several iterations of an outer loop in one inner loop";
  let description = [{
    The iterations then share their loads and stores, and their float sums
    overlap in time. If a test guards the inner loop, a second version handles
    iterations whose guards differ. Rows that are recurrences, and need the row
    above, are skewed by one or two columns.
  }];
}

def PredictiveCommoning : LoopFunctionPass<"sysy-predictive-commoning"> {
  let summary = "Keep what one iteration loaded or stored for the next";
  let description = [{
    In `b[i] = a[i - 1] + a[i] + a[i + 1]`, each iteration then loads one
    element.
  }];
}

def StructuredIfConvert : LoopFunctionPass<"sysy-structured-if-convert"> {
  let summary = "Replace an unpredictable branch around updates by selects";
  let description = [{
    Applies to a branch on data, in an innermost loop, whose loads are in range
    whichever way it goes. The costs are those of `--sysy-if-convert`.
  }];
}

def JamTriangles : LoopFunctionPass<"sysy-jam-triangles"> {
  let summary = "Start the sums of four rows of a triangle together";
  let description = [{
    Applies to substitutions and factorisations, where each row's float sum needs
    the result of the row before only for its last terms.
  }];
}

def JoinGuards : LoopFunctionPass<"sysy-join-guards"> {
  let summary = "Test a guard on data together with the record that it guards";
  let description = [{
    A record, such as a shortest distance, is seldom beaten. So one branch on
    both tests is well predicted, where the guard alone is not.
  }];
}

def InvariantDivisors : LoopFunctionPass<"sysy-invariant-divisors"> {
  let summary = "Divide by multiplying with a reciprocal made before the loop";
  let description = "Exact for every dividend and every divisor but zero.";
}

def FullUnroll : LoopFunctionPass<"sysy-full-unroll"> {
  let summary = "Replace a loop of a few known iterations by copies of its body";
  let description = [{
    The induction variable is then a constant in each copy. A loop that may
    leave early, or that holds others, is written out if running it on its
    constants shows that all of them soon end.
  }];
}

def Unroll : LoopFunctionPass<"sysy-unroll"> {
  let summary = "Run several iterations of a small innermost loop at a time";
  let description = [{
    A second loop runs the iterations that are left over. Loads move ahead of
    the stores that they do not depend on, so that they can be scheduled early.
  }];
}

//===----------------------------------------------------------------------===//
// Old names, which lib/Transforms/OldNames.cpp forwards
//===----------------------------------------------------------------------===//

class OldLoopPass<string flag, string current> : LoopPass<flag> {
  let summary = "The old name of --" # current;
}

def CarryCells : OldLoopPass<"sysy-carry-cells", "sysy-scalar-promotion"> {
  let options = [
    Option<"scalarsOnly", "scalars-only", "bool", "false",
           "Leave array elements in memory">
  ];
}
def MaskSums : OldLoopPass<"sysy-mask-sums", "sysy-structured-if-convert">;
def PadRows : OldLoopPass<"sysy-pad-rows", "sysy-array-padding">;
def ReuseLoads : OldLoopPass<"sysy-reuse-loads", "sysy-predictive-commoning">;
def SkipIdleLoops
    : OldLoopPass<"sysy-skip-idle-loops", "sysy-unswitch with `trivial`">;
def SkipTrips : OldLoopPass<"sysy-skip-trips", "sysy-dead-iterations">;
def SplitRanges : OldLoopPass<"sysy-split-ranges", "sysy-index-set-splitting">;

#endif // SYSY_TRANSFORMS_LOOP_PASSES_TD
