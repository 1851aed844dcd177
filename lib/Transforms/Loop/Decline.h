//===- Decline.h - Say why a loop stays as it is ----------------*- C++ -*-===//
//
// A loop pass is silent about a loop that lacks the shape that it is about. If
// it leaves any other alone, for safety or for profit, it says why.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TRANSFORMS_LOOP_DECLINE_H
#define SYSY_LIB_TRANSFORMS_LOOP_DECLINE_H

#include "SysY/Support/Report.h"

namespace mlir::sysy {

/// Makes a remark, and gives what a rewrite does that has changed nothing.
inline bool decline(Operation *op, const Twine &why) {
  remark(op, why);
  return false;
}

/// Gives a `decline` for `op` that puts `verdict` before each reason.
inline auto declineAs(Operation *op, const char *verdict) {
  return [=](const Twine &why) { return decline(op, verdict + (": " + why)); };
}

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_LOOP_DECLINE_H
