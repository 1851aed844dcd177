//===- InsertReturn.cpp - Make falling off the end explicit ---------------===//
//
//   int f(int x) { if (x) return 1; }   =>   ... if (x) return 1; return 0; }
//
// SysY defines that a function which falls off its end returns zero.
//
//===----------------------------------------------------------------------===//

#include "Transforms/SysY/Common.h"

#define DEBUG_TYPE "sysy-insert-return"
ALWAYS_ENABLED_STATISTIC(numInserted, "returns inserted");

namespace mlir::sysy {
#define GEN_PASS_DEF_INSERTRETURN
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
struct InsertReturn
    : FunctionPass<sysy::impl::InsertReturnBase<InsertReturn>, FuncOp> {
  void runOnFunction(FuncOp function) override {
    Block &body = function.front();
    auto end = dyn_cast<YieldOp>(body.getTerminator());
    if (!end)
      return;
    OpBuilder builder(end);
    if (llvm::any_of(llvm::make_pointer_range(body), neverCompletes)) {
      UnreachableOp::create(builder, end.getLoc());
    } else {
      SmallVector<Value, 1> zero;
      for (Type type : function.getResultTypes())
        zero.push_back(createConstant(builder, end.getLoc(), type, 0));
      ReturnOp::create(builder, end.getLoc(), zero);
      ++numInserted;
    }
    end.erase();
  }
};
} // namespace
