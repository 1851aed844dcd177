//===- CFGToLLVM.cpp - Turn cf and arith into the llvm dialect ------------===//
//
//   %s = arith.addi %a, %b overflow<nsw>  =>  %s = llvm.add %a, %b
//   overflow<nsw>
//
// Types stay as they are and every op has one twin, so this is a single walk.
// It comes last because `arith` folds and the `llvm` dialect hardly does.
//
//===----------------------------------------------------------------------===//

#include "Dialect/Lanes/Lanes.h"
#include "SysY/Conversion/Passes.h"
#include "SysY/Dialect/SysY/Level.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_CONVERTCFGTOLLVM
#include "SysY/Conversion/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// A case of the switch below, for ops that differ only in their name.
template <typename From, typename To>
static Operation *twin(From op) {
  OpBuilder builder(op);
  auto lowered = To::create(builder, op.getLoc(), op->getResultTypes(),
                            op->getOperands(), ArrayRef<NamedAttribute>());
  if constexpr (requires { op.hasNoSignedWrap(); })
    if (op.hasNoSignedWrap())
      lowered.setOverflowFlags(LLVM::IntegerOverflowFlags::nsw);
  return lowered;
}

/// The twin of `op`, made just before it; null if it has none.
static Operation *createTwin(Operation *op) {
  OpBuilder b(op);
  const Location loc = op->getLoc();
  return TypeSwitch<Operation *, Operation *>(op)
      .Case([&](arith::ConstantOp op) {
        return LLVM::ConstantOp::create(b, loc, op.getType(), op.getValue());
      })
      .Case(twin<arith::AddIOp, LLVM::AddOp>)
      .Case([&](cf::BranchOp op) {
        return LLVM::BrOp::create(b, loc, op.getDestOperands(), op.getDest());
      })
      .Case([&](cf::CondBranchOp op) {
        auto branch =
            LLVM::CondBrOp::create(b, loc, op.getCondition(), op.getTrueDest(),
                                   op.getTrueDestOperands(), op.getFalseDest(),
                                   op.getFalseDestOperands());
        branch.setBranchWeightsAttr(op.getBranchWeightsAttr());
        return branch;
      })
      // The two dialects number their predicates alike.
      .Case([&](arith::CmpIOp op) {
        return LLVM::ICmpOp::create(b, loc,
                                    LLVM::ICmpPredicate(op.getPredicate()),
                                    op.getLhs(), op.getRhs());
      })
      .Case([&](arith::CmpFOp op) {
        return LLVM::FCmpOp::create(b, loc,
                                    LLVM::FCmpPredicate(op.getPredicate()),
                                    op.getLhs(), op.getRhs());
      })
      .Case(twin<arith::SubIOp, LLVM::SubOp>)
      .Case(twin<arith::MulIOp, LLVM::MulOp>)
      .Case(twin<arith::DivSIOp, LLVM::SDivOp>)
      .Case(twin<arith::RemSIOp, LLVM::SRemOp>)
      .Case(twin<arith::DivUIOp, LLVM::UDivOp>)
      .Case(twin<arith::RemUIOp, LLVM::URemOp>)
      .Case(twin<arith::AndIOp, LLVM::AndOp>)
      .Case(twin<arith::OrIOp, LLVM::OrOp>)
      .Case(twin<arith::XOrIOp, LLVM::XOrOp>)
      .Case(twin<arith::ShLIOp, LLVM::ShlOp>)
      .Case(twin<arith::ShRSIOp, LLVM::AShrOp>)
      .Case(twin<arith::ShRUIOp, LLVM::LShrOp>)
      .Case(twin<arith::MinSIOp, LLVM::SMinOp>)
      .Case(twin<arith::MaxSIOp, LLVM::SMaxOp>)
      .Case(twin<arith::SelectOp, LLVM::SelectOp>)
      .Case(twin<arith::ExtUIOp, LLVM::ZExtOp>)
      .Case(twin<arith::ExtSIOp, LLVM::SExtOp>)
      .Case(twin<arith::TruncIOp, LLVM::TruncOp>)
      .Case(twin<arith::AddFOp, LLVM::FAddOp>)
      .Case(twin<arith::SubFOp, LLVM::FSubOp>)
      .Case(twin<arith::MulFOp, LLVM::FMulOp>)
      .Case(twin<arith::DivFOp, LLVM::FDivOp>)
      .Case(twin<arith::NegFOp, LLVM::FNegOp>)
      .Case(twin<arith::ExtFOp, LLVM::FPExtOp>)
      .Case(twin<arith::TruncFOp, LLVM::FPTruncOp>)
      .Case(twin<arith::SIToFPOp, LLVM::SIToFPOp>)
      .Case(twin<arith::FPToSIOp, LLVM::FPToSIOp>)
      .Case(twin<arith::BitcastOp, LLVM::BitcastOp>)
      .Case([&](cf::SwitchOp op) {
        const auto operands =
            llvm::to_vector_of<ValueRange>(op.getCaseOperands());
        return LLVM::SwitchOp::create(
            b, loc, op.getFlag(), op.getDefaultDestination(),
            op.getDefaultOperands(), op.getCaseValuesAttr(),
            op.getCaseDestinations(), operands);
      })
      .Default(nullptr);
}

static LogicalResult convert(Operation &op) {
  if (isa_and_present<LLVM::LLVMDialect, lanes::LanesDialect>(op.getDialect()))
    return success();
  Operation *lowered = createTwin(&op);
  if (!lowered)
    return op.emitOpError("has no twin in the llvm dialect");
  lowered->setDiscardableAttrs(op.getRawDictionaryAttrs());
  op.replaceAllUsesWith(lowered);
  op.erase();
  return success();
}

namespace {
struct ConvertCFGToLLVM : sysy::impl::ConvertCFGToLLVMBase<ConvertCFGToLLVM> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<LLVM::LLVMFuncOp>())
      for (Block &block : function.getBody())
        for (Operation &op : llvm::make_early_inc_range(block))
          if (failed(convert(op)))
            return signalPassFailure();
    setLevel(getOperation(), Level::LLVM);
  }
};
} // namespace
