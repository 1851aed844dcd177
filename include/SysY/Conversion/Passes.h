//===- Passes.h - The steps down the staircase ------------------*- C++ -*-===//

#ifndef SYSY_CONVERSION_PASSES_H
#define SYSY_CONVERSION_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::sysy {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "SysY/Conversion/Passes.h.inc"

} // namespace mlir::sysy

#endif // SYSY_CONVERSION_PASSES_H
