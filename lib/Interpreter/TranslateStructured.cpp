//===- TranslateStructured.cpp - Bytecode for the sysy and scf levels -----===//
//
// Regions become jumps. A scalar variable of a function cannot be passed or
// sliced, so it lives in a register, and only arrays and globals are in memory.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"
#include "Translator.h"

#include "Dialect/SysY/Tensors.h"
#include "SysY/Dialect/SysY/Exits.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;

bool Translator::translateStructured(Operation *op) {
  if (auto call = dyn_cast<CallOp>(op))
    return translateCall(call.getCalleeAttr().getAttr(), call.getArgs());
  if (auto address = dyn_cast<AddressOfOp>(op))
    return translateAddress(address.getGlobalAttr().getAttr());
  if (isa<scf::ForOp>(op))
    return translateFor(op);

  if (isIf(op)) {
    translateBranch(op);
  } else if (isShortCircuit(op)) {
    translateShortCircuit(op, isa<AndOp>(op) ? Code::JumpUnless : Code::JumpIf);
  } else if (isa<WhileOp, ScopeOp>(op)) {
    translateLoopOrScope(op);
  } else if (isYield(op)) {
    translateYield(op);
  } else if (isExit(op)) {
    translateExit(op);
  } else if (isa<UnreachableOp>(op)) {
    emit({Code::Unreachable});
  } else if (auto putf = dyn_cast<PutfOp>(op)) {
    SmallVector<Register> arguments = {addressRegister};
    emit({.code = Code::Address,
          .to = addressRegister,
          .n = program.addString(op, putf.getFormat())});
    for (Value value : putf.getArgs()) {
      bool isFloat = value.getType().isF32();
      arguments.push_back(isFloat ? newRegister() : registerOf(value));
      if (isFloat)
        emit({.code = Code::Widen,
              .to = arguments.back(),
              .a = registerOf(value)});
    }
    emitCall(Code::CallRuntime, size_t(Runtime::Entry::PutF), arguments);
  } else {
    return translateVariableAccess(op);
  }
  return true;
}

/// Returns the register that holds the address of `ref[subscripts]`.
Register Translator::translateSubscripts(Value ref, ValueRange subscripts) {
  auto type = cast<RefType>(ref.getType());
  Register address = registerOf(ref);
  for (auto [dimension, subscript] : llvm::enumerate(subscripts)) {
    Register index = registerOf(subscript);
    if (isChecking)
      emit({Code::CheckIndex, {}, 0, index, address, int64_t(dimension)});
    emit({Code::Index,
          {},
          addressRegister,
          address,
          index,
          type.getStride(dimension) * Memory::kElementBytes});
    address = addressRegister;
  }
  return address;
}

static bool isInRegister(Value ref) {
  auto local = ref.getDefiningOp<LocalOp>();
  return local && local.getType().isScalar();
}

/// Whether `load` only takes an element from one array to another.
static bool isCopied(LoadOp load) {
  auto store =
      load->hasOneUse() ? dyn_cast<StoreOp>(*load->user_begin()) : nullptr;
  return store && store.getValue() == load && !store.getIndices().empty() &&
         !load.getIndices().empty();
}

static int64_t getSize(Value ref) {
  return cast<RefType>(ref.getType()).getNumElements() * Memory::kElementBytes;
}

bool Translator::translateVariableAccess(Operation *op) {
  auto assign = [&](Value scalar, Register value, bool isSet) {
    emit({.code = Code::Move, .to = registerOf(scalar), .a = value});
    if (isChecking)
      emit({.code = Code::Constant, .to = isSetRegisters[scalar], .n = isSet});
  };
  auto write = [&](Code code, Register address, Register value, int64_t size) {
    if (isChecking)
      emit({.code = Code::NoteWrite, .a = address, .n = size});
    emit({.code = code, .a = address, .b = value, .n = size});
  };

  if (auto local = dyn_cast<LocalOp>(op)) {
    if (isInRegister(local)) {
      if (isChecking)
        isSetRegisters[local] = newRegister();
      assign(local, constant(0), /*isSet=*/false);
    } else {
      addLocal(getSize(local));
      if (isChecking)
        emit({.code = Code::NoteFresh, .a = registerOf(local)});
    }
  } else if (auto load = dyn_cast<LoadOp>(op)) {
    Value ref = load.getRef();
    Register from = translateSubscripts(ref, load.getIndices());
    if (isChecking && isInRegister(ref))
      emit({.code = Code::CheckSet, .a = isSetRegisters[ref]});
    else if (isChecking)
      emit({.code = Code::CheckRead, .a = from, .n = isCopied(load)});
    if (isChecking && isCopied(load))
      emit({.code = Code::Move,
            .to = copySources[load] = newRegister(),
            .a = from});
    emit({.code = isInRegister(ref) ? Code::Move : Code::Load,
          .to = registerOf(load),
          .a = from,
          .n = Memory::kElementBytes});
  } else if (auto store = dyn_cast<StoreOp>(op)) {
    Register value = registerOf(store.getValue());
    if (isInRegister(store.getRef())) {
      assign(store.getRef(), value, /*isSet=*/true);
      return true;
    }
    Register to = translateSubscripts(store.getRef(), store.getIndices());
    if (auto source = copySources.find(store.getValue());
        source != copySources.end()) {
      emit({.code = Code::CheckCopy, .a = to, .b = source->second});
      emit({.code = Code::Store,
            .a = to,
            .b = value,
            .n = Memory::kElementBytes});
    } else {
      write(Code::Store, to, value, Memory::kElementBytes);
    }
  } else if (auto clear = dyn_cast<ClearOp>(op)) {
    if (isInRegister(clear.getRef()))
      assign(clear.getRef(), constant(0), /*isSet=*/true);
    else
      write(Code::Clear, registerOf(clear.getRef()), 0,
            getSize(clear.getRef()));
    if (isChecking && clear->hasAttr(kImplicitAttrName) &&
        !isInRegister(clear.getRef()))
      emit({.code = Code::NoteUnset,
            .a = registerOf(clear.getRef()),
            .n = getSize(clear.getRef())});
  } else if (auto slice = dyn_cast<SliceOp>(op)) {
    emit({.code = Code::Move,
          .to = registerOf(slice),
          .a = translateSubscripts(slice.getRef(), slice.getIndices())});
  } else if (auto distance = dyn_cast<DistanceOp>(op)) {
    emit({Code::Scalar, Opcode::Sub, registerOf(distance),
          registerOf(distance.getTo()), registerOf(distance.getFrom()), 64});
  } else {
    return false;
  }
  return true;
}

void Translator::translateBranch(Operation *op) {
  // The results must outlive the temporaries of both arms.
  for (Value result : op->getResults())
    registerOf(result);
  Label otherwise = newLabel(), end = newLabel();
  jump(Code::JumpUnless, otherwise, registerOf(op->getOperand(0)));
  translateBlock(op->getRegion(0).front());
  jump(Code::Jump, end);
  place(otherwise);
  for (Block &block : op->getRegion(1))
    translateBlock(block);
  place(end);
}

void Translator::translateShortCircuit(Operation *op, Code skip) {
  Label end = newLabel();
  move(op->getResults(), op->getOperands());
  jump(skip, end, registerOf(op->getResult(0)));
  translateBlock(op->getRegion(0).front());
  place(end);
}

void Translator::translateLoopOrScope(Operation *op) {
  for (Value result : op->getResults())
    registerOf(result);
  Block &body = op->getRegion(0).front();
  Label end = endLabels[op] = newLabel();
  move(body.getArguments(), op->getOperands());
  place(labelOf(&body));
  translateBlock(body);
  place(end);
}

bool Translator::translateFor(Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  if (!isScalar(loop.getInductionVar().getType()))
    return false;
  Register iv = registerOf(loop.getInductionVar());
  unsigned width = loop.getInductionVar().getType().getIntOrFloatBitWidth();
  Label test = newLabel();
  move(loop.getInductionVar(), loop.getLowerBound());
  move(loop.getRegionIterArgs(), loop.getInitArgs());
  jump(Code::Jump, test);
  place(labelOf(loop.getBody()));
  translateBlock(*loop.getBody());
  emit({Code::Scalar, Opcode::Add, iv, iv, registerOf(loop.getStep()), width});
  place(test);
  emit({Code::Scalar, loop.getUnsignedCmp() ? Opcode::LtU : Opcode::LtS,
        constantRegister, iv, registerOf(loop.getUpperBound()), width});
  jump(Code::JumpIf, labelOf(loop.getBody()), constantRegister);
  move(loop.getResults(), loop.getRegionIterArgs());
  return true;
}

void Translator::translateYield(Operation *op) {
  Operation *parent = op->getParentOp();
  if (auto loop = dyn_cast<scf::ForOp>(parent))
    return move(loop.getRegionIterArgs(), op->getOperands());
  if (parent != function.source)
    return move(parent->getResults(), op->getOperands());
  // C gives `main` the same meaning.
  auto source = cast<FuncOp>(parent);
  if (isChecking && source.getNumResults() != 0 && source.getName() != "main")
    emit({Code::NoteFallOff});
  translateReturn({});
}

void Translator::translateExit(Operation *op) {
  Operation *target = getExitTarget(op);
  if (target == function.source)
    return translateReturn(op->getOperands());
  if (isa<ContinueOp>(op)) {
    Block &body = target->getRegion(0).front();
    move(body.getArguments(), op->getOperands());
    return jump(Code::Jump, labelOf(&body));
  }
  move(target->getResults(), op->getOperands());
  jump(Code::Jump, endLabels.lookup(target));
}
