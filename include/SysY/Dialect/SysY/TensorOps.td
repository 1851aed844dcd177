//===- TensorOps.td - Tensors as values --------------------*- tablegen -*-===//

#ifndef SYSY_DIALECT_SYSY_TENSOROPS_TD
#define SYSY_DIALECT_SYSY_TENSOROPS_TD

include "SysY/Dialect/SysY/SysYDialect.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def TensorLoadOp : SysY_Op<"tensor.load"> {
  let summary = "Reads an array, or a row or plane of it, as a value";
  let description = [{
    The value is what the memory holds now, whatever is stored there later.
    Without subscripts, an array parameter takes its first extent from the
    result, and that must be the extent of the array or row that was passed.
    So two places of one shape are the same or share no element.

    ```mlir
    %row = sysy.tensor.load %m[%i] : !sysy.ref<4x8xi32> -> tensor<8xi32>
    ```
  }];

  let arguments = (ins Arg<RefType, "", [MemRead]>:$ref,
                       Variadic<I32>:$indices);
  let results = (outs Tensor:$result);
  let assemblyFormat = [{
    $ref `[` $indices `]` attr-dict `:` qualified(type($ref)) `->` type($result)
  }];
  let hasVerifier = 1;
}

def TensorStoreOp : SysY_Op<"tensor.store"> {
  let summary = "Writes an array, or a row or plane of it";
  let description = [{
    ```mlir
    sysy.tensor.store %row, %m[%i] : tensor<8xi32> -> !sysy.ref<4x8xi32>
    ```
  }];

  let arguments = (ins Tensor:$value, Arg<RefType, "", [MemWrite]>:$ref,
                       Variadic<I32>:$indices);
  let assemblyFormat = [{
    $value `,` $ref `[` $indices `]` attr-dict
    `:` type($value) `->` qualified(type($ref))
  }];
  let hasVerifier = 1;
  let hasCanonicalizeMethod = 1;
}

def SplatOp : SysY_Op<"tensor.splat", [Pure,
    TypesMatchWith<"the operand is an element of the result", "result", "value",
      "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">]> {
  let summary = "A tensor with one value in every element";
  let description = [{
    ```mlir
    %twos = sysy.tensor.splat %two : tensor<4x8xi32>
    ```
  }];

  let arguments = (ins Element:$value);
  let results = (outs Tensor:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
}

def MatmulOp : SysY_Op<"tensor.matmul", [Pure, InferTypeOpAdaptor]> {
  let summary = "The product of two matrices";
  let description = [{
    Each sum starts from zero and adds its products in the order of the inner
    subscript. Floats are rounded after each product and each sum.

    ```mlir
    %c = sysy.tensor.matmul %a, %b : tensor<2x3xf32>, tensor<3x4xf32>
    ```
  }];

  let arguments = (ins Tensor:$lhs, Tensor:$rhs);
  let results = (outs Tensor:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)";
}

// `onInts` and `onFloats` are the opcodes for results of each type.
class ElementwiseOp<string mnemonic, string formula, string onInts,
                    string onFloats, list<Trait> traits>
    : SysY_Op<"tensor." # mnemonic, traits # [Pure, ElementwiseOpInterface]> {
  let summary = "`" # formula # "` for each element";
  let results = (outs Tensor:$result);
  let hasCanonicalizer = 1;
  let extraClassDeclaration = "Opcode getOpcode();";
  let extraClassDefinition = [{
    Opcode $cppClass::getOpcode() {
      return getType().getElementType().isF32() ? Opcode::}] # onFloats # [{
                                                : Opcode::}] # onInts # [{;
    }
  }];
}

class BinaryTensorOp<string mnemonic, string operator, string onInts,
                     string onFloats, Type type = Tensor>
    : ElementwiseOp<mnemonic, "lhs " # operator # " rhs", onInts, onFloats,
                    [SameOperandsAndResultType]> {
  let description = [{
    ```mlir
    %c = sysy.tensor.}] # mnemonic # [{ %a, %b : tensor<4x8xi32>
    ```
  }];

  let arguments = (ins type:$lhs, type:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
  let hasFolder = !ne(mnemonic, "rem");
}

def TensorAddOp : BinaryTensorOp<"add", "+", "Add", "FAdd">;
def TensorSubOp : BinaryTensorOp<"sub", "-", "Sub", "FSub">;
def TensorMulOp : BinaryTensorOp<"mul", "*", "Mul", "FMul">;
def TensorDivOp : BinaryTensorOp<"div", "/", "DivS", "FDiv">;
def TensorRemOp : BinaryTensorOp<"rem", "%", "RemS", "RemS", TensorOfElements<[I32]>>;

def TensorNegOp : ElementwiseOp<"neg", "-operand", "FNeg", "FNeg",
                                [SameOperandsAndResultType, Involution]> {
  let description = [{
    Takes floats, whose zeros have signs. Ints are subtracted from zero.

    ```mlir
    %b = sysy.tensor.neg %a : tensor<4xf32>
    ```
  }];

  let arguments = (ins TensorOfElements<[F32]>:$operand);
  let assemblyFormat = "$operand attr-dict `:` type($result)";
}

def TensorConvertOp : ElementwiseOp<"convert", "(type) operand", "FloatToInt",
                                    "IntToFloat", [SameOperandsAndResultShape]> {
  let description = [{
    Rounds ints to floats, or truncates floats to ints.

    ```mlir
    %b = sysy.tensor.convert %a : tensor<4xi32> to tensor<4xf32>
    ```
  }];

  let arguments = (ins Tensor:$operand);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `to` type($result)";
  let hasVerifier = 1;
}

#endif // SYSY_DIALECT_SYSY_TENSOROPS_TD
