//===- FunctionOps.td - Functions and calls ----------------*- tablegen -*-===//

#ifndef SYSY_DIALECT_SYSY_FUNCTIONOPS_TD
#define SYSY_DIALECT_SYSY_FUNCTIONOPS_TD

include "SysY/Dialect/SysY/SysYDialect.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"

def FuncOp : SysY_Op<"func", [AutomaticAllocationScope, FunctionOpInterface,
                              HasParent<"::mlir::ModuleOp">,
                              IsolatedFromAbove]> {
  let summary = "A function, or the declaration of a runtime function";
  let description = [{
    Takes scalars and array parameters, and gives at most one scalar or tensor.
    A body that ends in `sysy.yield` falls off its end, which returns zero.

    ```mlir
    sysy.func @getint() -> i32
    sysy.func @first(%row: !sysy.ref<?xi32>) -> i32 { ... }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region MaxSizedRegion<1>:$body);
  let builders = [
    OpBuilder<(ins "::llvm::StringRef":$name, "::mlir::FunctionType":$type), [{
      build($_builder, $_state, name, type, nullptr, nullptr);
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    ::mlir::Region *getCallableRegion() {
      return isExternal() ? nullptr : &getBody();
    }
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() {
      return getFunctionType().getInputs();
    }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() {
      return getFunctionType().getResults();
    }
  }];
}

def CallOp : SysY_Op<"call", [CallOpInterface,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a function by name";
  let description = [{
    ```mlir
    %n = sysy.call @getarray(%row) : (!sysy.ref<?xi32>) -> i32
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$callee,
                       Variadic<AnyTypeOf<[Scalar, RefType]>>:$args,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Optional<ScalarOrTensor>:$result);
  let builders = [
    OpBuilder<(ins "FuncOp":$callee, "::mlir::ValueRange":$args), [{
      build($_builder, $_state, callee.getResultTypes(), callee.getSymName(),
            args, nullptr, nullptr);
    }]>
  ];
  let assemblyFormat = [{
    $callee `(` $args `)` attr-dict `:` functional-type($args, results)
  }];
  let extraClassDeclaration = [{
    operand_range getArgOperands() { return getArgs(); }
    ::mlir::MutableOperandRange getArgOperandsMutable() {
      return getArgsMutable();
    }
    ::mlir::CallInterfaceCallable getCallableForCallee() {
      return getCalleeAttr();
    }
    void setCalleeFromCallable(::mlir::CallInterfaceCallable callee) {
      setCalleeAttr(::llvm::cast<::mlir::FlatSymbolRefAttr>(
          ::llvm::cast<::mlir::SymbolRefAttr>(callee)));
    }
  }];
}

def PutfOp : SysY_Op<"putf", [MemoryEffects<[MemWrite<InputOutputResource>]>]> {
  let summary = "Prints as C's `printf` does";
  let description = [{
    The one variadic call and the one string of the language. The format has no
    terminating zero. Floats become doubles when the call is lowered.

    ```mlir
    sysy.putf "%d: %f\n"(%i, %x) : i32, f32
    ```
  }];
  let arguments = (ins StrAttr:$format, Variadic<Element>:$args);
  let assemblyFormat = "$format `(` $args `)` attr-dict (`:` type($args)^)?";
}

#endif // SYSY_DIALECT_SYSY_FUNCTIONOPS_TD
