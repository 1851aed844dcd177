//===- Stack.h - Room for deep recursion ------------------------*- C++ -*-===//

#ifndef SYSY_SUPPORT_STACK_H
#define SYSY_SUPPORT_STACK_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace mlir::sysy {

/// Runs `work` on a thread whose stack holds the deepest program that the
/// language allows, and returns its result.
int runOnLargeStack(llvm::function_ref<int()> work);

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_STACK_H
