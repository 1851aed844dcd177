//===- Mem2Reg.h - Promote local scalars to SSA values ----------*- C++ -*-===//

#ifndef SYSY_TRANSFORMS_SYSY_MEM2REG_H
#define SYSY_TRANSFORMS_SYSY_MEM2REG_H

#include "SysY/Dialect/SysY/SysYOps.h"

namespace mlir::sysy {

/// `--sysy-mem2reg` on one function.
void promoteScalars(FuncOp function);

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_SYSY_MEM2REG_H
