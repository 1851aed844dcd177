//===- SysYDialect.td - The sysy dialect and its type ------*- tablegen -*-===//

#ifndef SYSY_DIALECT_SYSY_SYSYDIALECT_TD
#define SYSY_DIALECT_SYSY_SYSYDIALECT_TD

include "SysY/Dialect/SysY/SysYInterfaces.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def SysY_Dialect : Dialect {
  let name = "sysy";
  let cppNamespace = "::mlir::sysy";
  let summary = "SysY's functions, memory and structured control flow";
  let description = [{
    The `sysy` dialect keeps what a SysY program says and a CFG forgets: which
    statements form a loop, and which subscripts form an address. Arithmetic
    comes from the `arith` dialect, with one difference: division means what
    RISC-V's instructions do, so it never traps and `INT_MIN / -1` wraps.

    Every region has one block. `sysy.break`, `sysy.continue` and `sysy.return`
    leave any number of regions at once and carry values, so an early exit never
    becomes a flag. MLIR's region-branch interfaces cannot describe that, so no
    op here implements them, and the exits count as having effects: upstream
    passes do not assume that a region runs to its end. A branch is a
    `ConditionalOpInterface` instead, and so is `scf.if`.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::scf::SCFDialect"];
  let useDefaultTypePrinterParser = 1;
  let hasOperationAttrVerify = 1;
  let hasCanonicalizer = 1;
  let extraClassDeclaration = [{
    using PatternSource = void (*)(::mlir::RewritePatternSet &);
    /// Gives `--canonicalize` patterns from a library above this one.
    void addPatternSource(PatternSource source) {
      patternSources.push_back(source);
    }

  private:
    ::llvm::SmallVector<PatternSource> patternSources;

  public:
  }];
}

def RefType : TypeDef<SysY_Dialect, "Ref"> {
  let mnemonic = "ref";
  let summary = "reference to a scalar or an array";
  let description = [{
    Refers to `i32` or `f32` elements in row-major order. The first size is `?`
    in an array parameter, whose first subscript may reach anywhere in the
    array that it points into.

    ```mlir
    !sysy.ref<f32>        // a scalar variable
    !sysy.ref<4x8xi32>    // int a[4][8]
    !sysy.ref<?x8xi32>    // int a[][8]
    ```
  }];
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape,
                        "::mlir::Type":$elementType);
  let builders = [
    TypeBuilderWithInferredContext<(ins "::llvm::ArrayRef<int64_t>":$shape,
                                        "::mlir::Type":$elementType), [{
      return $_get(elementType.getContext(), shape, elementType);
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// The first size of an array parameter.
    static constexpr int64_t kUnknownSize = ::mlir::ShapedType::kDynamic;
    static constexpr int64_t kElementBytes = 4;

    unsigned getRank() const { return getShape().size(); }
    bool isScalar() const { return getShape().empty(); }
    bool isSized() const { return isScalar() || getShape()[0] != kUnknownSize; }
    /// Requires a sized type.
    int64_t getNumElements() const;
    /// How many elements one step of the subscript `dimension` passes.
    int64_t getStride(unsigned dimension) const;
    /// What is left after `count` subscripts, as an array parameter sees it.
    RefType getSlice(unsigned count) const;
  }];
}

def SizedRef : ConfinedType<RefType,
  [CPred<"::llvm::cast<::mlir::sysy::RefType>($_self).isSized()">],
  "reference of known size", "::mlir::sysy::RefType">;
def Element : AnyTypeOf<[I32, F32]>;
def Scalar : AnyTypeOf<[I1, I32, I64, F32]>;

class TensorOfElements<list<Type> elements>
    : RankedTensorOf<elements, [CPred<"::mlir::sysy::hasArrayShape($_self)">],
                     "array-shaped tensor">;
def Tensor : TensorOfElements<[I32, F32]>;
def ScalarOrTensor : AnyTypeOf<[Scalar, Tensor]>;

class SysY_Op<string mnemonic, list<Trait> traits = []>
    : Op<SysY_Dialect, mnemonic, traits>;

#endif // SYSY_DIALECT_SYSY_SYSYDIALECT_TD
