//===- Initializer.h - Initial values of globals ----------------*- C++ -*-===//
//
// An array may hold 30 million zeros, so an initial value is always handled as
// the list of its other elements. The `llvm` level uses the same attributes.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_DIALECT_SYSY_INITIALIZER_H
#define SYSY_DIALECT_SYSY_INITIALIZER_H

#include "mlir/IR/BuiltinAttributes.h"

#include <cstdint>
#include <vector>

namespace mlir::sysy {

struct InitialElement {
  /// In elements, from the start of the global.
  int64_t offset;
  /// An int, or the bits of a float.
  int32_t bits;
};

/// The initial value of `count` elements of type i32 or f32, of which those in
/// `elements` (sorted by offset) may be other than zero. Null if all are zero.
ElementsAttr makeInitializer(Type elementType, int64_t count,
                             ArrayRef<InitialElement> elements);

/// The elements that are not zero, sorted by offset. `value` is null, a scalar,
/// or dense or sparse over a flat tensor; its elements have 32 bits.
std::vector<InitialElement> readInitializer(Attribute value);

} // namespace mlir::sysy

#endif // SYSY_DIALECT_SYSY_INITIALIZER_H
