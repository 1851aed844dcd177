//===- FuseLoops.h - Run loops with one range as one ------------*- C++ -*-===//
//
// With a lag, each loop stays that many iterations behind the one before it.
// Three loops over 0 to 5, with a lag of 1, run their iterations so:
//
//                leading      fused      trailing
//     first       0  1      2  3  4  5
//     second         0      1  2  3  4    5
//     third                 0  1  2  3    4  5
//
// Leading and trailing iterations run loop by loop. So iteration `i` of one
// loop comes after iteration `j` of a later loop only if `i > j + lag`. This is
// called shifting in fusion, and skewing when the loops are the rows of a nest.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TRANSFORMS_LOOP_NEST_FUSELOOPS_H
#define SYSY_LIB_TRANSFORMS_LOOP_NEST_FUSELOOPS_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::sysy {

/// A longer lag leaves many iterations outside the fused loop.
inline constexpr int64_t kMaxLag = 2;

/// Replaces `loops` with code at the place of the last, and returns the fused
/// loop. They have the same range, and none needs another's results. With a
/// lag, their step is 1.
scf::ForOp fuseLoops(MutableArrayRef<scf::ForOp> loops, int64_t lag);

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_LOOP_NEST_FUSELOOPS_H
