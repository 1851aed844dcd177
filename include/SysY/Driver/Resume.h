//===- Resume.h - Reading a module that was saved on some level -----------===//

#ifndef SYSY_DRIVER_RESUME_H
#define SYSY_DRIVER_RESUME_H

#include "SysY/Frontend/SourceFile.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::sysy {

/// Parses and verifies `file`, and checks that it is a whole program on the
/// level that it names. If not, emits a diagnostic and returns null.
OwningOpRef<ModuleOp> readModule(const SourceFile &file, MLIRContext &context);

} // namespace mlir::sysy

#endif // SYSY_DRIVER_RESUME_H
