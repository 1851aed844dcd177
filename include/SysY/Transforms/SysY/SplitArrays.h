//===- SplitArrays.h - Which arrays become scalars --------------*- C++ -*-===//
//
// The inliner asks too, since inlining can make an array splittable.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TRANSFORMS_SYSY_SPLITARRAYS_H
#define SYSY_TRANSFORMS_SYSY_SPLITARRAYS_H

#include "mlir/IR/Value.h"

namespace mlir::sysy {

/// Scalars made of one array. Many more than there are registers would only go
/// back to memory.
constexpr int64_t maxSplitElements = 32;

/// Whether every use of `array` is a load or store of one known element, a
/// `sysy.clear`, or, if allowed, a call.
bool hasOnlyConstantSubscripts(Value array, bool allowCalls = false);

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_SYSY_SPLITARRAYS_H
