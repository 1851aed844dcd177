//===- Lanes.td - Vectors whose length is chosen at run time --------------===//

#ifndef SYSY_DIALECT_LANES_LANES_TD
#define SYSY_DIALECT_LANES_LANES_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Lanes_Dialect : Dialect {
  let name = "lanes";
  let cppNamespace = "::mlir::lanes";
  let summary = "Vector ops with an explicit length";
  let description = [{
    Values have MLIR's scalable vector types. `vector<[2]xi32>` fills one of
    RVV's registers, and `[4]`, `[8]` and `[16]` a group of 2, 4 and 8. A mask
    is a vector of `i1`.

    Each op works on as many lanes as its last operand says, which is at most
    `lanes.count`. The other lanes of its result hold anything. Upstream's
    `vector` dialect has no such length, and would need a mask on every op of a
    loop that has no remainder. The ops stand on the `scf` and `llvm` levels.
  }];
}

def Vector : Type<CPred<"::mlir::lanes::isVector($_self)">, "vector of lanes",
                  "::mlir::VectorType">;
def Operand : AnyTypeOf<[Vector, I32, F32]>;
def Base : Type<CPred<"::mlir::lanes::isBase($_self)">, "reference or pointer">;

class LanesOp<string mnemonic, list<Trait> traits = [Pure]>
    : Op<Lanes_Dialect, mnemonic, traits> {
  let hasVerifier = 1;
}

def CountOp : LanesOp<"count"> {
  let summary = "How many lanes a group of so many registers has";
  let description = [{
    The same throughout a run: at least 4 for each register, and at most 32.

    ```mlir
    %lanes = lanes.count 4
    ```
  }];
  let arguments = (ins I32Attr:$group);
  let results = (outs I64:$result);
  let assemblyFormat = "$group attr-dict";
}

def SplatOp : LanesOp<"splat"> {
  let summary = "One value in every lane";
  let description = "```mlir\n%v = lanes.splat %x for %n : i32 -> vector<[8]xi32>\n```";
  let arguments = (ins AnyTypeOf<[I32, F32]>:$value, I64:$length);
  let results = (outs Vector:$result);
  let assemblyFormat = "$value `for` $length attr-dict `:` type($value) `->` type($result)";
}

def StepOp : LanesOp<"step"> {
  let summary = "Each lane's own number";
  let description = "```mlir\n%v = lanes.step for %n : vector<[8]xi32>\n```";
  let arguments = (ins I64:$length);
  let results = (outs Vector:$result);
  let assemblyFormat = "`for` $length attr-dict `:` type($result)";
}

def ApplyOp : LanesOp<"apply"> {
  let summary = "A scalar operation in each lane";
  let description = [{
    Lanes.cpp lists the operators, and which of their operands may be a scalar.

    ```mlir
    %w = lanes.apply "add"(%v, %x) for %n : (vector<[8]xi32>, i32) -> vector<[8]xi32>
    ```
  }];
  let arguments = (ins StrAttr:$name, Variadic<Operand>:$inputs, I64:$length);
  let results = (outs Vector:$result);
  let assemblyFormat = [{
    $name `(` $inputs `)` `for` $length attr-dict `:` functional-type($inputs, $result)
  }];
  let extraClassDeclaration = "const Operator &getOperator();";
}

def SelectOp : LanesOp<"select", [Pure, AllTypesMatch<["ifFalse", "result"]>]> {
  let summary = "One of two values in each lane, as a mask says";
  let description = [{
    ```mlir
    %w = lanes.select %m, %x, %v for %n : vector<[8]xi1>, i32, vector<[8]xi32>
    ```
  }];
  let arguments = (ins Vector:$mask, Operand:$ifTrue, Vector:$ifFalse, I64:$length);
  let results = (outs Vector:$result);
  let assemblyFormat = [{
    $mask `,` $ifTrue `,` $ifFalse `for` $length attr-dict
    `:` type($mask) `,` type($ifTrue) `,` type($result)
  }];
}

def ReduceOp : LanesOp<"reduce", [Pure, AllTypesMatch<["total", "terms", "result"]>]> {
  let summary = "Combines the first lane of a total with each term in turn";
  let description = [{
    The operator is `add`, `min`, `max` or `fadd`. Only the result's first lane
    has a value.

    ```mlir
    %next = lanes.reduce "add"(%total, %v) for %n : vector<[8]xi32>
    ```
  }];
  let arguments = (ins StrAttr:$name, Vector:$total, Vector:$terms, I64:$length);
  let results = (outs Vector:$result);
  let assemblyFormat = "$name `(` $total `,` $terms `)` `for` $length attr-dict `:` type($result)";
  let extraClassDeclaration = "const Operator &getOperator();";
}

def FirstOp : LanesOp<"first"> {
  let summary = "The value in the first lane";
  let description = "```mlir\n%x = lanes.first %v for %n : vector<[8]xi32> -> i32\n```";
  let arguments = (ins Vector:$vector, I64:$length);
  let results = (outs AnyTypeOf<[I32, F32]>:$result);
  let assemblyFormat = "$vector `for` $length attr-dict `:` type($vector) `->` type($result)";
}

defvar Spread = AnyTypeOf<[I64, Vector]>;

def LoadOp : LanesOp<"load", []> {
  let summary = "Reads an element for each lane";
  let description = [{
    The offset counts elements from the base. An `i64` spread is the number of
    elements from one lane to the next. A vector gives each lane its distance in
    bytes, without a sign. A lane that the mask leaves out touches nothing.

    ```mlir
    %v = lanes.load %a[%i by %c1] for %n : !sysy.ref<64xi32>, i64 -> vector<[8]xi32>
    ```
  }];
  let arguments = (ins Arg<Base, "", [MemRead]>:$base, I64:$offset, Spread:$spread,
                       Optional<Vector>:$mask, I64:$length);
  let results = (outs Vector:$result);
  let assemblyFormat = [{
    $base `[` $offset `by` $spread `]` (`if` $mask^ `:` type($mask))? `for` $length
    attr-dict `:` type($base) `,` type($spread) `->` type($result)
  }];
}

def StoreOp : LanesOp<"store", []> {
  let summary = "Writes an element for each lane";
  let description = [{
    Finds its elements as `lanes.load` does. With a vector as the spread, they
    are written in the order of the lanes.

    ```mlir
    lanes.store %v, %a[%i by %c1] for %n : vector<[8]xi32> -> !sysy.ref<64xi32>, i64
    ```
  }];
  let arguments = (ins Arg<Base, "", [MemWrite]>:$base, I64:$offset, Spread:$spread,
                       Vector:$value, Optional<Vector>:$mask, I64:$length);
  let assemblyFormat = [{
    $value `,` $base `[` $offset `by` $spread `]` (`if` $mask^ `:` type($mask))?
    `for` $length attr-dict `:` type($value) `->` type($base) `,` type($spread)
  }];
}

#endif // SYSY_DIALECT_LANES_LANES_TD
