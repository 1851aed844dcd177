//===- ControlFlowOps.td - Branches, loops and their exits -*- tablegen -*-===//

#ifndef SYSY_DIALECT_SYSY_CONTROLFLOWOPS_TD
#define SYSY_DIALECT_SYSY_CONTROLFLOWOPS_TD

include "SysY/Dialect/SysY/SysYDialect.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

//===----------------------------------------------------------------------===//
// Ops with regions. Their builders make empty blocks, without terminators.
//===----------------------------------------------------------------------===//

def IfOp : SysY_Op<"if", [ConditionalOpInterface, NoRegionArguments,
                          RecursiveMemoryEffects]> {
  let summary = "Runs one of two regions";
  let description = [{
    The region that runs either yields the results or leaves through an exit. A
    `sysy.yield` without values, and an `else` that holds nothing more, are not
    printed.

    ```mlir
    %abs = sysy.if %negative -> i32 {
      %0 = arith.subi %zero, %x : i32
      sysy.yield %0 : i32
    } else {
      sysy.yield %x : i32
    }
    ```
  }];
  let arguments = (ins I1:$condition);
  let results = (outs Variadic<Scalar>:$results);
  let regions = (region SizedRegion<1>:$thenRegion, SizedRegion<1>:$elseRegion);
  let skipDefaultBuilders = 1;
  let builders = [
    OpBuilder<(ins "::mlir::TypeRange":$results, "::mlir::Value":$condition)>
  ];
  let assemblyFormat = [{
    $condition (`->` type($results)^)? custom<Arms>($thenRegion, $elseRegion)
    attr-dict
  }];
  let hasCanonicalizer = 1;
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    ::mlir::Block *getThenBlock() { return &getThenRegion().front(); }
    ::mlir::Block *getElseBlock() { return &getElseRegion().front(); }
  }];
}

def WhileOp : SysY_Op<"while", [LoopLikeOpInterface, RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Repeats a region until it breaks";
  let description = [{
    The operands are the first iteration's arguments. `sysy.continue` gives the
    next iteration's, and `sysy.break` the results. The loop's test is an
    ordinary `sysy.if` at the top of the region.

    An endless loop stays endless, so the op has an effect. `finite` records a
    proof that the loop makes a finite number of iterations.

    ```mlir
    %last = sysy.while (%i = %zero) : (i32) -> i32 {
      %more = arith.cmpi slt, %i, %n : i32
      sysy.if %more {
      } else {
        sysy.break %i : i32
      }
      %next = arith.addi %i, %one : i32
      sysy.continue %next : i32
    }
    ```
  }];
  let arguments = (ins Variadic<Scalar>:$inits, UnitAttr:$finite);
  let results = (outs Variadic<Scalar>:$results);
  let regions = (region SizedRegion<1>:$region);
  let skipDefaultBuilders = 1;
  let builders = [
    OpBuilder<(ins "::mlir::TypeRange":$results, "::mlir::ValueRange":$inits)>
  ];
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    ::mlir::Block *getBody() { return &getRegion().front(); }
    ::llvm::SmallVector<::mlir::Region *> getLoopRegions() {
      return {&getRegion()};
    }
    ::mlir::Block::BlockArgListType getRegionIterArgs() {
      return getBody()->getArguments();
    }
  }];
}

def ScopeOp : SysY_Op<"scope", [NoRegionArguments, RecursiveMemoryEffects]> {
  let summary = "Holds the body of an inlined function";
  let description = [{
    A `sysy.return` inside leaves the scope, not the function, and gives its
    results. No `sysy.break` or `sysy.continue` crosses it.

    ```mlir
    %max = sysy.scope -> i32 {
      sysy.if %less {
        sysy.return %b : i32
      }
      sysy.return %a : i32
    }
    ```
  }];
  let results = (outs Variadic<Scalar>:$results);
  let regions = (region SizedRegion<1>:$region);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::mlir::TypeRange":$results)>];
  let assemblyFormat = "(`->` type($results)^)? $region attr-dict";
  let hasCanonicalizer = 1;
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    ::mlir::Block *getBody() { return &getRegion().front(); }
  }];
}

class ShortCircuitOp<string mnemonic, string operator, string runsWhen>
    : SysY_Op<mnemonic, [ConditionalOpInterface, NoRegionArguments,
                         RecursiveMemoryEffects]> {
  let summary = "C's `" # operator # "`";
  let description = [{
    The region holds the right operand. It runs only when the left one is }] #
    runsWhen # [{,
    and no exit leaves it.

    ```mlir
    %c = sysy.}] # mnemonic # [{ %left {
      %right = arith.cmpi slt, %i, %n : i32
      sysy.yield %right : i1
    }
    ```
  }];
  let arguments = (ins I1:$lhs);
  let results = (outs I1:$result);
  let regions = (region SizedRegion<1>:$rhs);
  let skipDefaultBuilders = 1;
  let builders = [
    OpBuilder<(ins "::mlir::Value":$lhs), [{
      $_state.addOperands(lhs);
      $_state.addTypes(lhs.getType());
      $_state.addRegion()->emplaceBlock();
    }]>
  ];
  let assemblyFormat = "$lhs $rhs attr-dict";
  let hasCanonicalizer = 1;
  let hasFolder = 1;
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    ::mlir::Block *getBody() { return &getRhs().front(); }
    ::mlir::Block *getArm(bool outcome) {
      return outcome == }] # runsWhen # [{ ? getBody() : nullptr;
    }
    bool isShortCircuit() { return true; }
  }];
}

def AndOp : ShortCircuitOp<"and", "&&", "true">;
def OrOp : ShortCircuitOp<"or", "||", "false">;

//===----------------------------------------------------------------------===//
// Terminators
//===----------------------------------------------------------------------===//

class ValueTerminator<string mnemonic, list<Trait> traits = []>
    : SysY_Op<mnemonic, traits # [Terminator]> {
  let arguments = (ins Variadic<Scalar>:$values);
  let builders = [
    OpBuilder<(ins), [{ build($_builder, $_state, ::mlir::ValueRange()); }]>
  ];
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

def YieldOp : ValueTerminator<"yield",
    [Pure, YieldOpInterface, ParentOneOf<["IfOp", "AndOp", "OrOp", "FuncOp"]>]> {
  let summary = "Ends a region and gives its op's results";
  let description = [{
    At the end of a function it has no values: control falls off the end.
  }];
}

def BreakOp : ValueTerminator<"break"> {
  let summary = "Leaves the nearest `sysy.while` and gives its results";
  let description = "May stand in any number of `sysy.if` ops inside the loop.";
}

def ContinueOp : ValueTerminator<"continue"> {
  let summary = "Starts the next iteration of the nearest `sysy.while`";
  let description = "The values are that iteration's arguments.";
}

def ReturnOp : ValueTerminator<"return"> {
  let summary = "Leaves the nearest `sysy.scope` or function";
  let description = "May stand in any number of `sysy.if` and `sysy.while` ops.";
  let arguments = (ins Variadic<ScalarOrTensor>:$values);
}

def UnreachableOp : SysY_Op<"unreachable", [Terminator]> {
  let summary = "Ends a block whose end control never reaches";
  let description = [{
    Follows an endless loop, or a `sysy.if` whose regions both exit.
  }];
  let assemblyFormat = "attr-dict";
}

#endif // SYSY_DIALECT_SYSY_CONTROLFLOWOPS_TD
