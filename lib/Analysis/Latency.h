//===- Latency.h - How long an iteration waits for the last -----*- C++ -*-===//

#ifndef SYSY_LIB_ANALYSIS_LATENCY_H
#define SYSY_LIB_ANALYSIS_LATENCY_H

#include "SysY/Analysis/Access.h"

namespace mlir::sysy {

/// Whether the innermost `loop` takes longer to wait for its last iteration
/// than to issue its instructions. The wait is a chain from a carried value to
/// its next, or from a load to the store that the next iteration loads there.
/// `accesses` are the loop's.
bool isLatencyBound(scf::ForOp loop, ArrayRef<Access> accesses);

} // namespace mlir::sysy

#endif // SYSY_LIB_ANALYSIS_LATENCY_H
