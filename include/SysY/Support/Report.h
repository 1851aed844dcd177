//===- Report.h - Remarks on what a pass decided ----------------*- C++ -*-===//

#ifndef SYSY_SUPPORT_REPORT_H
#define SYSY_SUPPORT_REPORT_H

#include "mlir/IR/Location.h"
#include "llvm/ADT/Twine.h"

namespace mlir::sysy {

/// Remarks are off until a tool turns them on.
void enableRemarks(bool enable = true);
bool areRemarksEnabled();

/// Emits a diagnostic of severity `Remark`, if remarks are on.
void remark(Location loc, const Twine &message);
void remark(Operation *op, const Twine &message);

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_REPORT_H
