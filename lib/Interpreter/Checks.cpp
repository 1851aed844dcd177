//===- Checks.cpp - Finding and reporting undefined acts ------------------===//

#include "Describe.h"
#include "VirtualMachine.h"

#include "SysY/Dialect/SysY/SysYOps.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;
using llvm::formatv;

/// A deep call stack is shown by this many calls from each of its ends.
static constexpr size_t kCallsShownAtEachEnd = 4;

bool Machine::checkScalar(Opcode opcode, Word a, Word b) {
  auto describeFloat = [&] {
    return describeValue(
        memory, getElementTypeOrSelf(frames.back().getOp()->getOperand(0)), a);
  };
  if (opcode == Opcode::FloatToInt)
    return fitsInt(toFloat(a)) ||
           stop(Execution::Undefined,
                "the float " + describeFloat() + " cannot be converted to int");
  if (opcode == Opcode::FDiv)
    return toFloat(b) != 0 ||
           stop(Execution::Undefined,
                "division by zero: " + describeFloat() + " / 0.0");
  // In the order of `Opcode`.
  char sign = "+-*/%"[size_t(opcode)];
  bool divides = opcode == Opcode::DivS || opcode == Opcode::RemS;
  if (divides && b == 0)
    return stop(Execution::Undefined,
                formatv("division by zero: {0} {1} 0", a, sign));
  Word wrapped = evaluate(opcode, 32, a, b);
  if (divides && a == INT32_MIN && b == -1)
    warn(DivisionOverflowHazard, [&] {
      return formatv("{0} {1} -1 overflows; it is {2} here, but undefined in C",
                     a, sign, wrapped);
    });
  else if (!divides && wrapped != evaluate(opcode, 64, a, b))
    warn(OverflowHazard, [&] {
      return formatv(
          "{0} {1} {2} overflows; it is {3} here, but undefined in C", a, sign,
          b, wrapped);
    });
  return true;
}

bool Machine::checkIndex(Word index, Word address, unsigned dimension) {
  Operation *access = frames.back().getOp();
  Value ref = access->getOperand(isa<StoreOp, TensorStoreOp>(access) ? 1 : 0);
  auto type = cast<RefType>(ref.getType());
  if (int64_t size = type.getShape()[dimension];
      size != RefType::kUnknownSize) {
    if (index >= 0 && index < size)
      return true;
    return stop(Execution::Undefined,
                formatv("index {0} is outside {1}{2}", index,
                        describeVariable(ref),
                        type.getRank() > 1
                            ? " in subscript " + std::to_string(dimension + 1)
                            : ""));
  }
  // A parameter may reach anywhere in the array that it points into.
  int64_t stride =
      std::max<int64_t>(type.getStride(0), 1) * Memory::kElementBytes;
  int64_t before = Memory::offsetOf(address);
  int64_t after = int64_t(memory.objectAt(address).size) - before;
  int64_t first = -(before / stride), last = after / stride - 1;
  if (index >= first && index <= last)
    return true;
  return stop(
      Execution::Undefined,
      formatv("index {0} is outside {1}, which {2} reaches with indices "
              "{3} to {4}",
              index, describeObject(memory, address), describeVariable(ref),
              first, last));
}

void Machine::warnOfUnset(const Twine &element) {
  warn(UnsetElementHazard, [&] {
    return (element + " is used before it is set; it is 0 here, but other "
                      "compilers leave it undefined")
        .str();
  });
}

bool Machine::checkRead(Word address, bool isUsed) {
  if (!memory.isWritten(address))
    return stop(Execution::Undefined, describeUnwritten(memory, address));
  if (isUsed && memory.isUnset(address))
    warnOfUnset(describeElement(memory, address));
  return true;
}

bool Machine::check(const Instruction &instruction, const Word *registers) {
  Word a = registers[instruction.a];
  switch (instruction.code) {
  case Code::CheckScalar:
    return checkScalar(instruction.opcode, a, registers[instruction.b]);
  case Code::CheckIndex:
    return checkIndex(a, registers[instruction.b], instruction.n);
  case Code::CheckSet:
    if (!a)
      warn(UnsetScalarHazard, [&] {
        return "'" + getVariableName(frames.back().getOp()->getOperand(0)) +
               "' is read before it is set; it is 0 here, but undefined in C";
      });
    return true;
  case Code::CheckRead:
    return checkRead(a, /*isUsed=*/!instruction.n);
  case Code::CheckOperand:
    if (memory.isUnset(a))
      warnOfUnset(describeTensorElement(
          frames.back().getOp()->getOperand(instruction.n), a));
    return true;
  case Code::CheckCopy: {
    Word source = registers[instruction.b];
    if (!checkRead(source, /*isUsed=*/false))
      return false;
    bool isUnset = memory.isUnset(source);
    memory.markWritten(a, Memory::kElementBytes);
    if (isUnset)
      memory.markUnset(a, Memory::kElementBytes);
    return true;
  }
  case Code::NoteUnset:
    memory.markUnset(a, instruction.n);
    return true;
  case Code::NoteWrite:
    memory.markWritten(a, instruction.n);
    return true;
  case Code::NoteFresh:
    memory.markUnwritten(a);
    return true;
  case Code::NoteFallOff:
    warn(MissingReturnHazard, [&] {
      auto function = cast<FuncOp>(frames.back().function->source);
      return formatv(
          "'{0}' falls off its end without a return; its result is 0 "
          "here, but undefined in C",
          function.getName());
    });
    return true;
  default:
    llvm_unreachable("not a check");
  }
}

bool Machine::stopAtAccess(Word address, uint64_t size) {
  // An address just before an object borrows from that object's number.
  auto offset = int32_t(Memory::offsetOf(address));
  Word start = Word(uint64_t(address) - offset);
  const Memory::Object &object = memory.objectAt(start);
  if (!object.origin)
    return stop(
        Execution::Undefined,
        formatv("an access of {0} bytes is outside every object", size));
  if (!object.bytes)
    return stop(Execution::OutOfMemory,
                "there is no memory for " + describeObject(memory, start));
  return stop(Execution::Undefined,
              formatv("an access of {0} bytes at byte {1} is {2} {3}", size,
                      offset,
                      memory.find(address, size) ? "misaligned in" : "outside",
                      describeObject(memory, start)));
}

bool Machine::stop(Execution::Ending ending, const Twine &message) {
  execution.ending = ending;
  execution.message = message.str();
  execution.location = frames.back().getOp()->getLoc();
  if (options.report) {
    runtime->flush();
    InFlightDiagnostic error = emitError(execution.location, message);
    attachCallStack(error);
  }
  return false;
}

void Machine::warn(Hazard hazard, function_ref<std::string()> getMessage) {
  execution.hazards |= hazard;
  Operation *op = frames.back().getOp();
  if (!options.report || !warnedAt.insert(op).second)
    return;
  runtime->flush();
  InFlightDiagnostic warning = emitWarning(op->getLoc(), getMessage());
  attachCallStack(warning);
}

void Machine::attachCallStack(InFlightDiagnostic &diagnostic) const {
  for (size_t depth = frames.size() - 1; depth > 0; --depth) {
    if (frames.size() - depth > kCallsShownAtEachEnd &&
        depth > kCallsShownAtEachEnd + 1) {
      diagnostic.attachNote(frames[depth - 1].getOp()->getLoc())
          << depth - kCallsShownAtEachEnd << " calls are not shown";
      depth = kCallsShownAtEachEnd;
    }
    // A parameter is copied to a variable, so its register keeps the argument.
    Operation *callee = frames[depth].function->source;
    Operation *caller = frames[depth - 1].function->source;
    SmallVector<std::string> arguments;
    if (auto typed = dyn_cast<FunctionOpInterface>(callee))
      for (auto [index, type] : llvm::enumerate(typed.getArgumentTypes()))
        arguments.push_back(describeValue(
            memory, type, stack[frames[depth].firstRegister + index]));
    diagnostic.attachNote(frames[depth - 1].getOp()->getLoc())
        << formatv("in {0}({1}), called from '{2}'",
                   SymbolTable::getSymbolName(callee).getValue(),
                   llvm::join(arguments, ", "),
                   SymbolTable::getSymbolName(caller).getValue())
               .str();
  }
}
