//===- LLVMIR.h - Print the llvm level as LLVM IR -------------------------===//

#ifndef SYSY_TARGET_LLVMIR_H
#define SYSY_TARGET_LLVMIR_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::sysy {

/// Prints LLVM IR that means what `module` does, or reports why it cannot. The
/// module is on the `llvm` level, and is of no use afterwards.
LogicalResult printLLVMIR(ModuleOp module, raw_ostream &os);

} // namespace mlir::sysy

#endif // SYSY_TARGET_LLVMIR_H
