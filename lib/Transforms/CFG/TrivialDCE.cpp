//===- TrivialDCE.cpp - Delete unused ops ---------------------------------===//
//
//   %sum = add %a, %b
//   %unused = mul %sum, %sum     =>     return %a
//   return %a
//
// Everything is presumed alive until it has no use, so values that use each
// other round a loop are never deleted. ADCE.cpp presumes the opposite.
//
//===----------------------------------------------------------------------===//

#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-trivial-dce"
ALWAYS_ENABLED_STATISTIC(numDeleted, "ops deleted");

namespace mlir::sysy {
#define GEN_PASS_DEF_TRIVIALDCE
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

namespace {
struct TrivialDCE : BodyPass<sysy::impl::TrivialDCEBase<TrivialDCE>> {
  bool isDead(Operation *op) {
    if (!op->use_empty())
      return false;
    return isa<LLVM::CallOp>(op) ? getEffects().getEffects(op).isRemovable()
                                 : isPureOp(op) || wouldOpBeTriviallyDead(op);
  }

  void runOnBody(Region &body) override {
    llvm::SetVector<Operation *> dead;
    for (Operation &op : body.getOps())
      if (isDead(&op))
        dead.insert(&op);

    while (!dead.empty()) {
      Operation *op = dead.pop_back_val();
      const SmallVector<Value> operands(op->getOperands());
      op->erase();
      ++numDeleted;
      for (Value operand : operands)
        if (Operation *source = operand.getDefiningOp();
            source && isDead(source))
          dead.insert(source);
    }
  }
};
} // namespace
