//===- Support.cpp - What the back end takes ------------------------------===//
//
// The llvm dialect can say much more than a SysY program needs. Whatever
// selection would get wrong is refused here, by name.
//
//===----------------------------------------------------------------------===//

#include "Selector.h"

using namespace mlir;
using namespace mlir::riscv;

static bool isScalar(Type type) {
  return type.isInteger(32) || type.isInteger(64) || type.isF32() ||
         isa<LLVM::LLVMPointerType>(type);
}

std::optional<int64_t> riscv::sizeInMemory(Type type,
                                           const sysy::Target &target) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    std::optional<int64_t> element =
        sizeInMemory(array.getElementType(), target);
    if (!element || array.getNumElements() > sysy::Target::kMaxObjectBytes)
      return std::nullopt;
    int64_t size = *element * static_cast<int64_t>(array.getNumElements());
    return size <= sysy::Target::kMaxObjectBytes ? std::optional(size)
                                                 : std::nullopt;
  }
  if (isa<LLVM::LLVMPointerType>(type))
    return target.getWordBytes();
  if (isScalar(type) || type.isInteger(8))
    return type.getIntOrFloatBitWidth() / 8;
  return std::nullopt;
}

bool riscv::isInHighProduct(Operation *op) {
  if (isa<LLVM::ZExtOp, LLVM::MulOp, LLVM::LShrOp, LLVM::ConstantOp>(op))
    return op->getResult(0).getType().isInteger(64) && !op->use_empty() &&
           llvm::all_of(op->getUsers(), isInHighProduct);
  auto shift = isa<LLVM::TruncOp>(op)
                   ? op->getOperand(0).getDefiningOp<LLVM::LShrOp>()
                   : nullptr;
  auto product = shift ? shift.getLhs().getDefiningOp<LLVM::MulOp>() : nullptr;
  APInt amount;
  return product && op->getResult(0).getType().isInteger(32) &&
         matchPattern(shift.getRhs(), m_ConstantInt(&amount)) && amount == 32 &&
         llvm::all_of(product->getOperands(), [](Value factor) {
           auto extension = factor.getDefiningOp<LLVM::ZExtOp>();
           return extension && extension.getArg().getType().isInteger(32);
         });
}

/// Whether a 32-bit target lacks registers for values of `type`.
static bool isTooWide(Type type) {
  return type.isInteger(64) || isa<FloatType>(type);
}

static bool isPassable(Type type) {
  return isScalar(type) || type.isInteger(1);
}

static bool takesTruths(Operation *op) {
  return op->hasTrait<OpTrait::IsTerminator>() ||
         isa<LLVM::ConstantOp, LLVM::UndefOp, LLVM::PoisonOp, LLVM::ZeroOp,
             LLVM::FreezeOp, LLVM::AndOp, LLVM::OrOp, LLVM::XOrOp, LLVM::ICmpOp,
             LLVM::FCmpOp, LLVM::SelectOp, LLVM::ZExtOp, LLVM::SExtOp,
             LLVM::TruncOp, LLVM::UIToFPOp, LLVM::CallOp>(op);
}

static LogicalResult checkTypes(Operation *op) {
  auto check = [&](Type type, bool takesDoubles) -> LogicalResult {
    if (isScalar(type) ||
        (lanes::isVector(type) && op->getNumSuccessors() != 0) ||
        (type.isInteger(1) && takesTruths(op)) ||
        (type.isF64() && takesDoubles))
      return success();
    return op->emitOpError("on ") << type << " is not supported on RISC-V";
  };
  const bool isDoubleArithmetic =
      isa<LLVM::FMulOp, LLVM::FDivOp, LLVM::BitcastOp>(op);
  for (Type type : op->getOperandTypes())
    if (failed(check(type, isDoubleArithmetic ||
                               isa<LLVM::CallOp, LLVM::FPTruncOp>(op))))
      return failure();
  for (Type type : op->getResultTypes())
    if (failed(check(type, isDoubleArithmetic ||
                               isa<LLVM::FPExtOp, LLVM::ConstantOp>(op))))
      return failure();
  return success();
}

/// What is wrong with `op`, beyond its types; empty if nothing is.
static StringRef objectionTo(Operation *op, const sysy::Target &target,
                             int64_t &frameBytes) {
  if (target.is32Bit() &&
      (llvm::any_of(op->getResultTypes(), isTooWide) ||
       llvm::any_of(op->getOperandTypes(), isTooWide)) &&
      !isInHighProduct(op))
    return "has an i64 or a float, which a 32-bit target lacks";
  if (auto gep = dyn_cast<LLVM::GEPOp>(op))
    if (gep.getIndices().size() != 1 ||
        !sizeInMemory(gep.getElemType(), target))
      return "needs exactly one index, over scalars or arrays of them";
  if (auto alloca = dyn_cast<LLVM::AllocaOp>(op)) {
    APInt count;
    std::optional<int64_t> size = sizeInMemory(alloca.getElemType(), target);
    if (!op->getBlock()->isEntryBlock() || !size ||
        !matchPattern(alloca.getArraySize(), m_ConstantInt(&count)) ||
        count.ugt(sysy::Target::kMaxObjectBytes))
      return "needs a constant size, and to be in the entry block";
    uint64_t alignment = alloca.getAlignment().value_or(1);
    if (alignment > kStackAlignment || !llvm::isPowerOf2_64(alignment))
      return "needs more alignment than the stack has";
    frameBytes += *size * count.getSExtValue() + kStackAlignment;
    if (frameBytes > sysy::Target::kMaxObjectBytes)
      return "makes the frame larger than 1 GiB";
  }
  if (auto call = dyn_cast<LLVM::CallOp>(op)) {
    if (!call.getCallee())
      return "needs a function's name";
    if (llvm::any_of(call.getCalleeFunctionType().getParams(),
                     [](Type type) { return type.isF64(); }))
      return "can only pass a double as a variadic argument";
  }
  if (auto constant = dyn_cast<LLVM::ConstantOp>(op))
    if (!isa<IntegerAttr, FloatAttr>(constant.getValue()))
      return "needs a number";
  if (isa<LLVM::FPToSIOp>(op) && !op->getResult(0).getType().isInteger(32))
    return "needs to give an i32";
  if (auto choice = dyn_cast<LLVM::SwitchOp>(op))
    if (choice.getValue().getType().isInteger(1))
      return "needs an i32 or an i64";
  return {};
}

LogicalResult riscv::checkSupported(LLVM::LLVMFuncOp func) {
  if (func.isVarArg())
    return func.emitOpError("cannot define a variadic function");
  const sysy::Target target = sysy::Target::of(func);
  int64_t frameBytes = 0;
  for (Block &block : func.getBody()) {
    for (BlockArgument argument : block.getArguments())
      if (!isPassable(argument.getType()) &&
          !(lanes::isVector(argument.getType()) && !block.isEntryBlock()))
        return emitError(argument.getLoc(), "an argument of type ")
               << argument.getType() << " is not supported on RISC-V";
    for (Operation &op : block) {
      if (lanes::isLanesOp(&op) && !target.hasVectors())
        return op.emitOpError("needs a target with vectors");
      if (lanes::isLanesOp(&op))
        continue;
      if (!isa_and_nonnull<LLVM::LLVMDialect>(op.getDialect()))
        return op.emitOpError("is not of the llvm dialect");
      if (failed(checkTypes(&op)))
        return failure();
      if (StringRef why = objectionTo(&op, target, frameBytes); !why.empty())
        return op.emitOpError(why);
    }
  }
  return success();
}
