//===- SimplifyTensors.cpp - Apply the tensor ops' own rewrites -----------===//
//
//   tensor int t[4]; t = a * 1;   =>   t = a, and t is not cleared first
//
// What `--canonicalize` would do to these ops, without visiting the others.
//
//===----------------------------------------------------------------------===//

#include "Dialect/SysY/Tensors.h"

#include "Transforms/SysY/Common.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_SIMPLIFYTENSORS
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
struct SimplifyTensors
    : FunctionPass<sysy::impl::SimplifyTensorsBase<SimplifyTensors>, FuncOp> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet set(context);
    for (RegisteredOperationName name :
         context->getRegisteredOperationsByDialect("sysy"))
      if (name.getStringRef().starts_with("sysy.tensor."))
        name.getCanonicalizationPatterns(set, context);
    patterns = std::move(set);
    return success();
  }

  void runOnFunction(FuncOp function) override {
    std::ignore = applyOpPatternsGreedily(
        collectOps(function.getBody(), involvesTensors), patterns,
        GreedyRewriteConfig()
            .setStrictness(GreedyRewriteStrictness::ExistingOps)
            .setScope(&function.getBody()));
  }

  FrozenRewritePatternSet patterns;
};
} // namespace
