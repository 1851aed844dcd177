//===- Driver.h - The sysyc command ---------------------------------------===//

#ifndef SYSY_DRIVER_DRIVER_H
#define SYSY_DRIVER_DRIVER_H

#include "llvm/ADT/ArrayRef.h"

namespace mlir::sysy {

/// Does what `arguments` ask, and gives the exit status. It frees nothing,
/// since the process is about to end.
int runCompiler(llvm::ArrayRef<const char *> arguments);

} // namespace mlir::sysy

#endif // SYSY_DRIVER_DRIVER_H
