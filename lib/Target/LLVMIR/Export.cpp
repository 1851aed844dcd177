//===- Export.cpp - Print the llvm level as LLVM IR -----------------------===//
//
// MLIR's translation does most of the work. The rest closes the gaps between
// what our IR means and what LLVM's does:
//
// - Our division and shifts are RISC-V's, defined for every operand.
// - LLVM knows `memset` or `abs` by its name, so internal names get a prefix.
// - The translation would spell out every zero of a sparse array.
// - The RISC-V ABI passes an `int` sign-extended, which the IR has to say.
//
//===----------------------------------------------------------------------===//

#include "SysY/Dialect/SysY/Initializer.h"
#include "SysY/Target/LLVMIR.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace mlir;
using namespace mlir::sysy;

constexpr StringLiteral kTriple = "riscv64-unknown-linux-gnu";
constexpr StringLiteral kInternalPrefix = "sysy.";

/// A shorter run of zeros is no longer to print than the type that skips it.
constexpr int64_t kMinZeroRun = 8;

using SparseValues =
    SmallVector<std::pair<StringRef, std::vector<InitialElement>>>;

/// Removes what the translation does not know or would expand.
static SparseValues prepare(ModuleOp module) {
  for (auto function : module.getOps<LLVM::LLVMFuncOp>())
    function.removeArgAttrsAttr();
  SparseValues values;
  for (auto global : module.getOps<LLVM::GlobalOp>()) {
    Attribute value = global.getValueOrNull();
    if (global.getInitializerBlock() ||
        (value && !isa<SparseElementsAttr>(value)))
      continue;
    values.emplace_back(global.getSymName(), readInitializer(value));
    global.removeValueAttr();
  }
  return values;
}

/// A packed structure of arrays, in which each long run of zeros is one field.
static llvm::Constant *buildSparseArray(llvm::ArrayType *type,
                                        ArrayRef<InitialElement> elements) {
  llvm::Type *elementType = type->getElementType();
  SmallVector<llvm::Constant *> fields;
  int64_t end = 0;
  auto skipTo = [&](int64_t offset) {
    if (offset > end)
      fields.push_back(llvm::Constant::getNullValue(
          llvm::ArrayType::get(elementType, offset - end)));
    end = offset;
  };
  while (!elements.empty()) {
    int64_t begin = elements.front().offset;
    skipTo(begin);
    SmallVector<uint32_t> run;
    for (; !elements.empty() && elements.front().offset - end < kMinZeroRun;
         elements = elements.drop_front()) {
      run.resize(elements.front().offset - begin);
      run.push_back(elements.front().bits);
      end = elements.front().offset + 1;
    }
    fields.push_back(
        elementType->isFloatTy()
            ? llvm::ConstantDataArray::getFP(elementType, run)
            : llvm::ConstantDataArray::get(type->getContext(), run));
  }
  skipTo(type->getNumElements());
  return llvm::ConstantStruct::getAnon(fields, /*Packed=*/true);
}

static void initialize(llvm::GlobalVariable &global,
                       ArrayRef<InitialElement> elements) {
  auto *type = dyn_cast<llvm::ArrayType>(global.getValueType());
  if (!type || elements.empty()) {
    global.setInitializer(llvm::Constant::getNullValue(global.getValueType()));
    return;
  }
  // A packed structure has no alignment of its own.
  global.setAlignment(
      std::max(global.getAlign().valueOrOne(), llvm::Align(sizeof(int32_t))));
  global.replaceInitializer(buildSparseArray(type, elements));
}

/// Gives RISC-V's results for a divisor of 0 or -1, where LLVM's may trap.
static void guardDivision(llvm::BinaryOperator &division) {
  unsigned opcode = division.getOpcode();
  bool isSigned =
      opcode == llvm::Instruction::SDiv || opcode == llvm::Instruction::SRem;
  bool isRemainder =
      opcode == llvm::Instruction::SRem || opcode == llvm::Instruction::URem;
  llvm::Value *dividend = division.getOperand(0);
  llvm::Value *divisor = division.getOperand(1);
  auto *known = dyn_cast<llvm::ConstantInt>(divisor);
  if (known && !known->isZero() && !known->isMinusOne())
    return;

  llvm::IRBuilder<> builder(&division);
  llvm::Value *one = llvm::ConstantInt::get(division.getType(), 1);
  llvm::Value *minusOne = llvm::Constant::getAllOnesValue(division.getType());
  llvm::Value *isZero = builder.CreateIsNull(divisor);
  llvm::Value *isMinusOne =
      isSigned ? builder.CreateICmpEQ(divisor, minusOne) : builder.getFalse();
  llvm::Value *result = builder.CreateBinOp(
      division.getOpcode(), dividend,
      builder.CreateSelect(builder.CreateOr(isZero, isMinusOne), one, divisor));
  if (isSigned && !isRemainder)
    result =
        builder.CreateSelect(isMinusOne, builder.CreateNeg(result), result);
  division.replaceAllUsesWith(
      builder.CreateSelect(isZero, isRemainder ? dividend : minusOne, result));
  division.eraseFromParent();
}

/// RISC-V uses the low bits of a shift's amount; LLVM's result would be poison.
static void guardShift(llvm::BinaryOperator &shift) {
  unsigned width = shift.getType()->getScalarSizeInBits();
  shift.setOperand(
      1, llvm::IRBuilder<>(&shift).CreateAnd(shift.getOperand(1), width - 1));
}

static void adaptFunction(llvm::Function &function) {
  if (function.isDeclaration() && !function.isIntrinsic())
    for (llvm::Argument &argument : function.args())
      if (argument.getType()->isIntegerTy(32))
        argument.addAttr(llvm::Attribute::SExt);
  for (llvm::Instruction &instruction :
       llvm::make_early_inc_range(llvm::instructions(function))) {
    if (instruction.isIntDivRem())
      guardDivision(cast<llvm::BinaryOperator>(instruction));
    else if (instruction.isShift())
      guardShift(cast<llvm::BinaryOperator>(instruction));
  }
}

LogicalResult sysy::printLLVMIR(ModuleOp module, raw_ostream &os) {
  registerBuiltinDialectTranslation(*module.getContext());
  registerLLVMDialectTranslation(*module.getContext());
  SparseValues sparseValues = prepare(module);
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> result = translateModuleToLLVMIR(
      module, context, "sysy", /*disableVerification=*/true);
  if (!result)
    return failure();

  result->setTargetTriple(llvm::Triple(kTriple));
  for (const auto &[name, elements] : sparseValues)
    initialize(*result->getNamedGlobal(name), elements);
  for (llvm::Function &function : *result)
    adaptFunction(function);
  for (llvm::GlobalValue &symbol : result->global_values()) {
    if (symbol.isDeclaration() || symbol.getName() == "main")
      continue;
    symbol.setName((kInternalPrefix + symbol.getName()).str());
    if (!symbol.hasLocalLinkage())
      symbol.setLinkage(llvm::GlobalValue::InternalLinkage);
  }

  std::string problem;
  llvm::raw_string_ostream problemStream(problem);
  if (llvm::verifyModule(*result, &problemStream))
    return emitError(module.getLoc(), "the LLVM IR is not valid: ") << problem;
  result->print(os, /*AAW=*/nullptr);
  return success();
}
