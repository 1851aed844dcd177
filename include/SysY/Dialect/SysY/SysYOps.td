//===- SysYOps.td - All ops of the sysy dialect ------------*- tablegen -*-===//

#ifndef SYSY_DIALECT_SYSY_SYSYOPS_TD
#define SYSY_DIALECT_SYSY_SYSYOPS_TD

include "SysY/Dialect/SysY/ControlFlowOps.td"
include "SysY/Dialect/SysY/FunctionOps.td"
include "SysY/Dialect/SysY/MemoryOps.td"
include "SysY/Dialect/SysY/TensorOps.td"

#endif // SYSY_DIALECT_SYSY_SYSYOPS_TD
