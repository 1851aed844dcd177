//===- SysYInterfaces.td - What ops say of themselves ------*- tablegen -*-===//

#ifndef SYSY_DIALECT_SYSY_SYSYINTERFACES_TD
#define SYSY_DIALECT_SYSY_SYSYINTERFACES_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def InputOutputResource : Resource<"::mlir::sysy::InputOutputResource">;

def ConditionalOpInterface : OpInterface<"ConditionalOpInterface"> {
  let cppNamespace = "::mlir::sysy";
  let description = [{
    An op that runs at most one of its blocks, once, as an `i1` decides. Unlike
    MLIR's `RegionBranchOpInterface`, it does not promise that control comes
    back from the block.
  }];
  let methods = [
    InterfaceMethod<"The value that decides.",
      "::mlir::Value", "getCondition", (ins), "",
      "return $_op->getOperand(0);">,
    InterfaceMethod<
      "The block that runs when the condition is `outcome`, or null if none.",
      "::mlir::Block *", "getArm", (ins "bool":$outcome), "", [{
        ::mlir::Region &arm = $_op->getRegion(outcome ? 0 : 1);
        return arm.empty() ? nullptr : &arm.front();
      }]>,
    InterfaceMethod<
      "Whether it has one result, which is the condition when no block runs.",
      "bool", "isShortCircuit", (ins), "", "return false;">
  ];
}

def ElementwiseOpInterface : OpInterface<"ElementwiseOpInterface"> {
  let cppNamespace = "::mlir::sysy";
  let description = [{
    An op on tensors of one shape that computes each element of its result from
    the same element of its operands.
  }];
  let methods = [
    InterfaceMethod<"What it does to an element, as Semantics.h defines it.",
      "::mlir::sysy::Opcode", "getOpcode">
  ];
}

def YieldOpInterface : OpInterface<"YieldOpInterface"> {
  let cppNamespace = "::mlir::sysy";
  let description = [{
    A terminator that hands all its operands to the op right around it: as its
    results, or in a loop as the next iteration's arguments.
  }];
}

#endif // SYSY_DIALECT_SYSY_SYSYINTERFACES_TD
