//===- Translator.cpp - From a function's IR to bytecode ------------------===//
//
// Each value gets a register, and each op a few instructions. This file has
// what all levels share: registers, labels, arithmetic and calls.
//
//===----------------------------------------------------------------------===//

#include "Translator.h"
#include "Analysis/Parallel.h"
#include "Dialect/SysY/Tensors.h"
#include "RISCVTranslator.h"
#include "Runtime.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;

void Program::translate(Function &function) {
  if (isa<riscv::FuncOp>(function.source))
    RISCVTranslator(*this, function).run();
  else
    Translator(*this, function).run();
}

/// Most values are used once, straight away. Sharing registers between those
/// keeps frames small, and so lets recursion go deep.
static bool isTemporary(Value value) {
  return isa<OpResult>(value) && value.hasOneUse() &&
         !isa<VectorType>(value.getType()) &&
         value.user_begin()->getBlock() == value.getParentBlock();
}

void Translator::translateBody() {
  Region &body = function.source->getRegion(0);
  for (Value argument : body.getArguments())
    registerOf(argument);
  if (involvesTensors(function.source))
    resultRegister = newRegister();
  addressRegister = newRegister();
  constantRegister = newRegister();
  for (Block &block : body) {
    place(labelOf(&block));
    translateBlock(block);
  }
}

void Translator::run() {
  current = function.source;
  translateBody();
  // Not even a block that ends in an op of another dialect runs off the code.
  current = function.source;
  emit({Code::Unreachable});
  for (Instruction &instruction : function.code)
    if (instruction.code >= Code::Jump && instruction.code <= Code::JumpUnless)
      instruction.n = int64_t(labelPlaces[instruction.n]);
}

void Translator::translateBlock(Block &block) {
  Operation *outer = current;
  for (Operation &op : block) {
    current = &op;
    if (!translateScalar(&op) && !translateStructured(&op) &&
        !translateCFG(&op) && !translateTensorOp(&op) && !translateLanesOp(&op))
      emit({Code::Unsupported});
    for (Value operand : op.getOperands())
      if (isTemporary(operand)) {
        freeRegisters.push_back(registerOf(operand));
        releaseBuffer(operand);
      }
  }
  current = outer;
}

static std::optional<Opcode> getOpcodeOnDoubles(Operation *op) {
  if (op->getNumOperands() == 0 || op->getNumResults() != 1)
    return std::nullopt;
  Type from = op->getOperand(0).getType(), to = op->getResult(0).getType();
  if (isa<arith::BitcastOp, LLVM::BitcastOp>(op) &&
      (from.isF64() || to.isF64()))
    return Opcode::Bitcast;
  if (!from.isF64())
    return std::nullopt;
  if (isa<arith::MulFOp, LLVM::FMulOp>(op))
    return Opcode::FMul;
  if (isa<arith::DivFOp, LLVM::FDivOp>(op))
    return Opcode::FDiv;
  if (isa<arith::TruncFOp, LLVM::FPTruncOp>(op) && to.isF32())
    return Opcode::Trunc;
  return std::nullopt;
}

void Translator::emitScalar(ScalarOperation operation, Register to, Register a,
                            Register b) {
  auto [opcode, width] = operation;
  if (isChecking && width == 32 &&
      (opcode <= Opcode::RemS || opcode == Opcode::FDiv ||
       opcode == Opcode::FloatToInt))
    emit({Code::CheckScalar, opcode, 0, a, b});
  emit({width == 32 ? Code::Scalar32 : Code::Scalar, opcode, to, a, b, width});
}

bool Translator::translateScalar(Operation *op) {
  auto operand = [&](unsigned index) {
    return registerOf(op->getOperand(index));
  };
  auto result = [&] { return registerOf(op->getResult(0)); };

  std::optional<ScalarOperation> operation = getScalarOperation(op);
  if (operation || (operation = getLLVMOperation(op))) {
    Register a = operand(0), b = operand(op->getNumOperands() - 1);
    emitScalar(*operation, result(), a, b);
  } else if (isa<arith::ConstantOp, LLVM::ConstantOp>(op)) {
    auto constant = dyn_cast<arith::ConstantOp>(op);
    Attribute number =
        constant ? constant.getValue() : cast<LLVM::ConstantOp>(op).getValue();
    std::optional<Word> value = toWord(number);
    if (auto real = dyn_cast<FloatAttr>(number); real && real.getType().isF64())
      value = std::bit_cast<Word>(real.getValueAsDouble());
    if (!value)
      return false;
    emit({.code = Code::Constant, .to = result(), .n = *value});
  } else if (isa<arith::SelectOp, LLVM::SelectOp>(op) &&
             countLanes(op->getResult(0)) == 1) {
    emit({Code::Select, {}, result(), operand(0), operand(1), operand(2)});
  } else if (isa<arith::ExtFOp, LLVM::FPExtOp>(op)) {
    emit({.code = Code::Widen, .to = result(), .a = operand(0)});
  } else if (std::optional<Opcode> opcode = getOpcodeOnDoubles(op)) {
    emit({opcode == Opcode::Bitcast ? Code::Move : Code::Double, *opcode,
          result(), operand(0), operand(op->getNumOperands() - 1)});
  } else {
    return false;
  }
  return true;
}

void Translator::emit(const Instruction &instruction) {
  function.code.push_back(instruction);
  function.origins.push_back(current);
}

Register Translator::registerOf(Value value) {
  auto [entry, isNew] = registers.try_emplace(value);
  if (isNew)
    entry->second =
        !freeRegisters.empty() && isTemporary(value)
            ? freeRegisters.pop_back_val()
            : std::exchange(function.numRegisters,
                            function.numRegisters + countLanes(value));
  return entry->second;
}

/// The register is good until the next call.
Register Translator::constant(Word value) {
  emit({.code = Code::Constant, .to = constantRegister, .n = value});
  return constantRegister;
}

Translator::Label Translator::newLabel() {
  labelPlaces.push_back(0);
  return labelPlaces.size() - 1;
}

Translator::Label Translator::labelOf(Block *block) {
  auto [entry, isNew] = blockLabels.try_emplace(block);
  if (isNew)
    entry->second = newLabel();
  return entry->second;
}

void Translator::place(Label label) {
  labelPlaces[label] = function.code.size();
}

void Translator::jump(Code code, Label label, Register condition) {
  emit({.code = code, .a = condition, .n = int64_t(label)});
}

/// Copies all values at once: a loop may give its arguments to each other.
void Translator::move(ValueRange to, ValueRange from) {
  auto getRegisters = [&](ValueRange values) {
    SmallVector<Register> all;
    for (Value value : values)
      for (unsigned lane = 0; lane < countLanes(value); ++lane)
        all.push_back(registerOf(value) + lane);
    return all;
  };
  SmallVector<Register> sources = getRegisters(from),
                        targets = getRegisters(to);
  llvm::SmallDenseSet<Register> overwritten;
  size_t numSaved = 0;
  for (auto [source, target] : llvm::zip(sources, targets)) {
    if (overwritten.contains(source)) {
      if (numSaved == moveRegisters.size())
        moveRegisters.push_back(newRegister());
      emit({.code = Code::Move, .to = moveRegisters[numSaved], .a = source});
      source = moveRegisters[numSaved++];
    }
    if (source != target)
      overwritten.insert(target);
  }
  for (auto [source, target] : llvm::zip(sources, targets))
    if (source != target)
      emit({.code = Code::Move, .to = target, .a = source});
}

void Translator::emitCall(Code code, size_t callee,
                          ArrayRef<Register> arguments) {
  emit({.code = code,
        .to = current->getNumResults() ? registerOf(current->getResult(0))
                                       : constantRegister,
        .a = Register(function.operands.size()),
        .b = Register(arguments.size()),
        .n = int64_t(callee)});
  llvm::append_range(function.operands, arguments);
}

bool Translator::translateCall(StringAttr callee, ValueRange arguments) {
  auto target = program.symbols.lookup<FunctionOpInterface>(callee);
  if (!target)
    return false;
  auto sources =
      llvm::map_to_vector(arguments, [&](Value v) { return registerOf(v); });
  if (!target.isExternal()) {
    if (target.getNumArguments() != arguments.size())
      return false;
    if (involvesTensors(target))
      sources.push_back(addBuffer(current->getResult(0)));
    if (isParallel(target) && asksForAllShares(arguments))
      translateParallelCall(program.getFunctionNumber(target), sources);
    else
      emitCall(Code::Call, program.getFunctionNumber(target), sources);
    return true;
  }
  std::optional<Runtime::Entry> entry =
      Runtime::lookUp(callee, arguments.size());
  if (entry)
    emitCall(Code::CallRuntime, size_t(*entry), sources);
  return entry.has_value();
}

bool Translator::translateAddress(StringAttr global) {
  std::optional<Word> address = program.getGlobalAddress(global);
  if (address)
    emit({.code = Code::Address,
          .to = registerOf(current->getResult(0)),
          .n = *address});
  return address.has_value();
}

void Translator::translateReturn(ValueRange values) {
  if (involvesTensors(function.source))
    return translateTensorReturn(values);
  emit({.code = Code::Return,
        .a = values.empty() ? constant(0) : registerOf(values[0])});
}

void Translator::addLocal(uint64_t size) {
  emit({.code = Code::Local,
        .to = registerOf(current->getResult(0)),
        .n = int64_t(function.locals.size())});
  function.locals.push_back({current, size});
}
