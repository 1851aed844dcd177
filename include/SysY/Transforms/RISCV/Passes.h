//===- Passes.h - The passes of the back end --------------------*- C++ -*-===//
//
// Passes.td describes each.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TRANSFORMS_RISCV_PASSES_H
#define SYSY_TRANSFORMS_RISCV_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::riscv {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "SysY/Transforms/RISCV/Passes.h.inc"

} // namespace mlir::riscv

#endif // SYSY_TRANSFORMS_RISCV_PASSES_H
