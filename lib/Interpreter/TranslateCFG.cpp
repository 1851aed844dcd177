//===- TranslateCFG.cpp - Bytecode for the llvm level ---------------------===//
//
// The `llvm` dialect and `cf` may be mixed in any way, as they are on the way
// down. An `llvm` op means what its twin in `arith` does.
//
//===----------------------------------------------------------------------===//

#include "SysY/Support/Target.h"
#include "Translator.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;

static std::optional<Opcode> getLLVMOpcode(Operation *op) {
  using enum Opcode;
  StringRef name = op->getName().stripDialect();
  if (auto compare = dyn_cast<LLVM::ICmpOp>(op))
    name = stringifyICmpPredicate(compare.getPredicate());
  // `ult` and its like are predicates of both comparisons.
  // clang-format off
  if (auto compare = dyn_cast<LLVM::FCmpOp>(op))
    return llvm::StringSwitch<std::optional<Opcode>>(
               stringifyFCmpPredicate(compare.getPredicate()))
        .Case("oeq", FEqO).Case("one", FNeO).Case("olt", FLtO).Case("ole", FLeO)
        .Case("ogt", FGtO).Case("oge", FGeO).Case("ueq", FEqU).Case("une", FNeU)
        .Case("ult", FLtU).Case("ule", FLeU).Case("ugt", FGtU).Case("uge", FGeU)
        .Default(std::nullopt);
  return llvm::StringSwitch<std::optional<Opcode>>(name)
      .Case("add", Add).Case("sub", Sub).Case("mul", Mul)
      .Case("sdiv", DivS).Case("srem", RemS).Case("udiv", DivU).Case("urem", RemU)
      .Case("and", And).Case("or", Or).Case("xor", Xor)
      .Case("shl", Shl).Case("ashr", ShrS).Case("lshr", ShrU)
      .Case("intr.smin", MinS).Case("intr.smax", MaxS)
      .Case("eq", Eq).Case("ne", Ne)
      .Case("slt", LtS).Case("sle", LeS).Case("sgt", GtS).Case("sge", GeS)
      .Case("ult", LtU).Case("ule", LeU).Case("ugt", GtU).Case("uge", GeU)
      .Case("sext", ExtS).Case("zext", ExtU).Case("trunc", Trunc)
      .Case("bitcast", Bitcast).Case("sitofp", IntToFloat).Case("fptosi", FloatToInt)
      .Case("fadd", FAdd).Case("fsub", FSub).Case("fmul", FMul).Case("fdiv", FDiv)
      .Case("fneg", FNeg)
      .Default(std::nullopt);
  // clang-format on
}

std::optional<ScalarOperation> interpreter::getLLVMOperation(Operation *op) {
  std::optional<Opcode> opcode =
      isa_and_present<LLVM::LLVMDialect>(op->getDialect()) ? getLLVMOpcode(op)
                                                           : std::nullopt;
  if (!opcode || !isScalar(op->getResult(0).getType()))
    return std::nullopt;
  Type type = opcode == Opcode::Trunc ? op->getResult(0).getType()
                                      : op->getOperand(0).getType();
  if (isa<LLVM::LLVMPointerType>(type))
    return ScalarOperation{*opcode, 64};
  if (!isScalar(type))
    return std::nullopt;
  return ScalarOperation{*opcode, type.getIntOrFloatBitWidth()};
}

bool Translator::translateCFG(Operation *op) {
  if (auto call = dyn_cast<LLVM::CallOp>(op))
    return call.getCalleeAttr() &&
           translateCall(call.getCalleeAttr().getAttr(), call.getArgOperands());
  if (auto choice = dyn_cast<cf::SwitchOp>(op))
    return translateSwitch(op, choice.getCaseValuesAttr());
  if (auto choice = dyn_cast<LLVM::SwitchOp>(op))
    return translateSwitch(op, choice.getCaseValuesAttr());

  if (isa<cf::BranchOp, LLVM::BrOp>(op)) {
    translateEdge(op, 0);
  } else if (isa<cf::CondBranchOp, LLVM::CondBrOp>(op)) {
    Label otherwise = newLabel();
    jump(Code::JumpUnless, otherwise, registerOf(op->getOperand(0)));
    translateEdge(op, 0);
    place(otherwise);
    translateEdge(op, 1);
  } else if (isa<LLVM::ReturnOp>(op)) {
    translateReturn(op->getOperands());
  } else if (isa<LLVM::UnreachableOp>(op)) {
    emit({Code::Unreachable});
  } else {
    return translatePointerOp(op);
  }
  return true;
}

void Translator::translateEdge(Operation *branch, unsigned successor) {
  Block *target = branch->getSuccessor(successor);
  move(target->getArguments(), cast<BranchOpInterface>(branch)
                                   .getSuccessorOperands(successor)
                                   .getForwardedOperands());
  jump(Code::Jump, labelOf(target));
}

/// The first successor is the default.
bool Translator::translateSwitch(Operation *op, DenseIntElementsAttr cases) {
  if (!op->getOperand(0).getType().isInteger(32) ||
      (cases && !cases.getElementType().isInteger(32)))
    return false;
  for (unsigned i = 1; i < op->getNumSuccessors(); ++i) {
    Label next = newLabel();
    emit({Code::Scalar32, Opcode::Eq, constantRegister,
          registerOf(op->getOperand(0)),
          constant(cases.getValues<APInt>()[i - 1].getSExtValue())});
    jump(Code::JumpUnless, next, constantRegister);
    translateEdge(op, i);
    place(next);
  }
  translateEdge(op, 0);
  return true;
}

/// Gives `address` the object of `base`, and keeps its low 32 bits.
void Translator::wrapOffset(Register address, Register base) {
  emit({Code::Scalar32, Opcode::Trunc, constantRegister, base, base});
  emit({Code::Scalar, Opcode::Sub, constantRegister, base, constantRegister,
        64});
  emit({Code::Scalar32, Opcode::Trunc, address, address, address});
  emit({Code::Scalar, Opcode::Add, address, constantRegister, address, 64});
}

bool Translator::translatePointerOp(Operation *op) {
  auto isAccessible = [](Type type) {
    return (isScalar(type) && !type.isInteger(1)) ||
           isa<LLVM::LLVMPointerType>(type);
  };
  auto getSize = [](Type type) {
    return int64_t(getSizeInBytes(type).value_or(sizeof(Word)));
  };
  if (auto address = dyn_cast<LLVM::AddressOfOp>(op))
    return translateAddress(address.getGlobalNameAttr().getAttr());

  if (isa<LLVM::ZeroOp>(op) && isAccessible(op->getResult(0).getType())) {
    emit({.code = Code::Constant, .to = registerOf(op->getResult(0))});
  } else if (auto alloca = dyn_cast<LLVM::AllocaOp>(op)) {
    std::optional<uint64_t> size = getSizeInBytes(alloca.getElemType());
    APInt count;
    if (!size || !matchPattern(alloca.getArraySize(), m_ConstantInt(&count)))
      return false;
    addLocal(llvm::SaturatingMultiply(*size, count.getLimitedValue()));
    if (isChecking && alloca->hasAttr(kUndefinedAttrName))
      emit({.code = Code::NoteFresh, .a = registerOf(alloca)});
  } else if (auto gep = dyn_cast<LLVM::GEPOp>(op)) {
    std::optional<uint64_t> stride = getSizeInBytes(gep.getElemType());
    if (!stride || gep.getIndices().size() != 1)
      return false;
    Register index = gep.getDynamicIndices().empty()
                         ? constant(gep.getRawConstantIndices()[0])
                         : registerOf(gep.getDynamicIndices()[0]);
    emit({Code::Index,
          {},
          registerOf(gep),
          registerOf(gep.getBase()),
          index,
          int64_t(*stride)});
    // A 32-bit offset wraps, within its object.
    if (is32Bit && !gep.getDynamicIndices().empty() &&
        gep.getDynamicIndices()[0].getType().isInteger(32) && *stride == 1)
      wrapOffset(registerOf(gep), registerOf(gep.getBase()));
  } else if (auto load = dyn_cast<LLVM::LoadOp>(op);
             load && isAccessible(load.getType())) {
    if (isChecking)
      emit({.code = Code::CheckRead, .a = registerOf(load.getAddr())});
    emit({.code = Code::Load,
          .to = registerOf(load),
          .a = registerOf(load.getAddr()),
          .n = getSize(load.getType())});
  } else if (auto store = dyn_cast<LLVM::StoreOp>(op);
             store && isAccessible(store.getValue().getType())) {
    if (isChecking)
      emit({.code = Code::NoteWrite,
            .a = registerOf(store.getAddr()),
            .n = getSize(store.getValue().getType())});
    emit({.code = Code::Store,
          .a = registerOf(store.getAddr()),
          .b = registerOf(store.getValue()),
          .n = getSize(store.getValue().getType())});
  } else if (isa<LLVM::PtrToIntOp>(op) &&
             op->getResult(0).getType().isInteger(64)) {
    move(op->getResults(), op->getOperands());
  } else if (isa<LLVM::PtrToIntOp>(op) && is32Bit &&
             op->getResult(0).getType().isInteger(32)) {
    const Register pointer = registerOf(op->getOperand(0));
    emit({Code::Scalar32, Opcode::Trunc, registerOf(op->getResult(0)), pointer,
          pointer});
  } else {
    return false;
  }
  return true;
}
