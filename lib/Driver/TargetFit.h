//===- TargetFit.h - Whether a program suits its target ---------*- C++ -*-===//

#ifndef SYSY_LIB_DRIVER_TARGETFIT_H
#define SYSY_LIB_DRIVER_TARGETFIT_H

#include "SysY/Driver/Options.h"

namespace mlir::sysy {

/// Records in `module` the target that `options` ask for. Fails, with an error,
/// if the module needs what that target lacks.
/// A module from Koopa `isNeutral`: it suits addresses of any width.
LogicalResult applyTarget(ModuleOp module, const Options &options,
                          bool isNeutral);

} // namespace mlir::sysy

#endif // SYSY_LIB_DRIVER_TARGETFIT_H
