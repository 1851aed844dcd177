//===- Threads.h - Call parallel functions through libgomp ------*- C++ -*-===//

#ifndef SYSY_LIB_CONVERSION_LLVMTORISCV_THREADS_H
#define SYSY_LIB_CONVERSION_LLVMTORISCV_THREADS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::riscv {

/// Makes each call of a parallel function, on the llvm level, start threads.
void lowerParallelCalls(ModuleOp module);

} // namespace mlir::riscv

#endif // SYSY_LIB_CONVERSION_LLVMTORISCV_THREADS_H
