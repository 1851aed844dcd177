//===- Passes.h - Passes on the llvm level --------------------------------===//

#ifndef SYSY_TRANSFORMS_CFG_PASSES_H
#define SYSY_TRANSFORMS_CFG_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::sysy {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "SysY/Transforms/CFG/Passes.h.inc"

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_CFG_PASSES_H
