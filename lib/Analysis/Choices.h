//===- Choices.h - The values that a value is a copy of ---------*- C++ -*-===//

#ifndef SYSY_LIB_ANALYSIS_CHOICES_H
#define SYSY_LIB_ANALYSIS_CHOICES_H

#include "mlir/IR/Value.h"

namespace mlir::sysy {

/// The values that `value` is always one of, if a `select`, a branch or a loop
/// gives or carries it. Otherwise empty.
SmallVector<Value> getChoices(Value value);

} // namespace mlir::sysy

#endif // SYSY_LIB_ANALYSIS_CHOICES_H
