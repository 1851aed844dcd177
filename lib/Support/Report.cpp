//===- Report.cpp - Remarks on what a pass decided ------------------------===//

#include "SysY/Support/Report.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"

using namespace mlir;

static bool remarksEnabled = false;

void sysy::enableRemarks(bool enable) { remarksEnabled = enable; }

bool sysy::areRemarksEnabled() { return remarksEnabled; }

void sysy::remark(Location loc, const Twine &message) {
  if (remarksEnabled)
    emitRemark(loc, message);
}

void sysy::remark(Operation *op, const Twine &message) {
  remark(op->getLoc(), message);
}
