//===- Passes.h - Passes on the scf level -----------------------*- C++ -*-===//

#ifndef SYSY_TRANSFORMS_LOOP_PASSES_H
#define SYSY_TRANSFORMS_LOOP_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::sysy {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "SysY/Transforms/Loop/Passes.h.inc"

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_LOOP_PASSES_H
