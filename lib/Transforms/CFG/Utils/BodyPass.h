//===- BodyPass.h - The frame of a pass on one CFG at a time --------------===//

#ifndef SYSY_LIB_TRANSFORMS_CFG_UTILS_BODYPASS_H
#define SYSY_LIB_TRANSFORMS_CFG_UTILS_BODYPASS_H

#include "Rewriting.h"
#include "SysY/Analysis/Effects.h"
#include "SysY/Support/Report.h"
#include "SysY/Transforms/CFG/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::sysy::cfg {

/// Runs on each function's body, with no unreachable block in it. Such a pass
/// gives no function a new effect, so the summaries of effects stay valid.
template <typename Base>
class BodyPass : public Base {
protected:
  /// Runs once, before the first body.
  virtual void prepare() {}
  virtual void runOnBody(Region &body) = 0;

  const EffectAnalysis &getEffects() {
    return this->template getAnalysis<EffectAnalysis>();
  }

  SymbolTableCollection &getSymbols() { return *symbols; }

private:
  SymbolTableCollection *symbols = nullptr;

  void runOnOperation() final {
    SymbolTableCollection tables;
    const llvm::SaveAndRestore scope(symbols, &tables);
    prepare();
    for (auto function :
         this->getOperation().template getOps<LLVM::LLVMFuncOp>())
      if (!function.isExternal()) {
        eraseUnreachableBlocks(function.getBody());
        runOnBody(function.getBody());
      }
    this->template markAnalysesPreserved<EffectAnalysis>();
  }
};

} // namespace mlir::sysy::cfg

#endif // SYSY_LIB_TRANSFORMS_CFG_UTILS_BODYPASS_H
