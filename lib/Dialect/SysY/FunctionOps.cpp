//===- FunctionOps.cpp - Functions and calls ------------------------------===//

#include "Dialect/SysY/Tensors.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Dialect/SysY/SysYOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/FunctionImplementation.h"

using namespace mlir;
using namespace mlir::sysy;

ParseResult FuncOp::parse(OpAsmParser &parser, OperationState &result) {
  auto buildType = [](Builder &builder, ArrayRef<Type> inputs,
                      ArrayRef<Type> results,
                      function_interface_impl::VariadicFlag, std::string &) {
    return builder.getFunctionType(inputs, results);
  };
  return function_interface_impl::parseFunctionOp(
      parser, result, /*allowVariadic=*/false,
      getFunctionTypeAttrName(result.name), buildType,
      getArgAttrsAttrName(result.name), getResAttrsAttrName(result.name));
}

void FuncOp::print(OpAsmPrinter &printer) {
  function_interface_impl::printFunctionOp(
      printer, *this, /*isVariadic=*/false, getFunctionTypeAttrName(),
      getArgAttrsAttrName(), getResAttrsAttrName());
}

LogicalResult FuncOp::verify() {
  for (Type type : getArgumentTypes()) {
    auto ref = dyn_cast<RefType>(type);
    if (ref ? ref.isSized() : !isScalar(type))
      return emitOpError("takes scalars and arrays whose first size is "
                         "unknown, not ")
             << type;
  }
  if (getNumResults() == 1 && isTensor(getResultTypes().front())) {
    if (isExternal() || getName() == "main")
      return emitOpError(
          "is the runtime's or 'main', and cannot give a tensor");
    return success();
  }
  if (getNumResults() > 1 || !llvm::all_of(getResultTypes(), isScalar))
    return emitOpError("gives one scalar, one tensor or nothing");
  return success();
}

LogicalResult FuncOp::verifyRegions() {
  if (!isExternal() &&
      !isa<YieldOp, ReturnOp, UnreachableOp>(getBody().front().back()))
    return emitOpError("must end in a return, a yield or an unreachable");
  return success();
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto callee = symbols.lookupNearestSymbolFrom<FuncOp>(*this, getCalleeAttr());
  if (!callee)
    return emitOpError("calls ") << getCalleeAttr() << ", which is no function";
  if (!llvm::equal(getOperandTypes(), callee.getArgumentTypes()) ||
      !llvm::equal(getResultTypes(), callee.getResultTypes()))
    return emitOpError("does not match its callee's type ")
           << callee.getFunctionType();
  return success();
}
