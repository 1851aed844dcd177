//===- ParallelCopy.h - Many copies at once ---------------------*- C++ -*-===//
//
// A jump gives all its target's arguments their values at the same instant, and
// a call needs all its operands in place. A machine makes one copy at a time.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TRANSFORMS_RISCV_PARALLELCOPY_H
#define SYSY_TRANSFORMS_RISCV_PARALLELCOPY_H

#include "SysY/Dialect/RISCV/RISCV.h"

namespace mlir::riscv {

/// The value that `to` must get.
struct Copy {
  Value from;
  Place to;
};

/// Emits moves with the effect of making all `copies` at once, and returns the
/// value that then stands in each destination. No two have the same
/// destination; a value that must stay where it is has a copy to its own place.
///
/// `spareFor` gives a place that is in no copy, to break a cycle through the
/// given place. A move between slots goes through a value with no register yet.
SmallVector<Value> emitParallelCopy(OpBuilder &builder, Location loc,
                                    ArrayRef<Copy> copies,
                                    function_ref<Place(Place)> spareFor);

} // namespace mlir::riscv

#endif // SYSY_TRANSFORMS_RISCV_PARALLELCOPY_H
