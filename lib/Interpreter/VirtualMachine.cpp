//===- VirtualMachine.cpp - The interpreter's loop ------------------------===//

#include "VirtualMachine.h"
#include "Describe.h"
#include "Doubles.h"

#include "llvm/Support/Endian.h"

#include <cstring>

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;

/// Clearing an array counts as a step for each so many bytes.
static constexpr uint64_t kBytesPerStep = 64;

std::optional<Word> Machine::run(Operation *function,
                                 ArrayRef<Word> arguments) {
  std::optional<Word> result;
  if (enter(program.getFunction(program.getFunctionNumber(function)))) {
    llvm::copy(arguments, stack.begin());
    result = loop();
  }
  execution.steps = options.stepLimit - stepsLeft;
  return result;
}

/// Pushes a frame for `function`, whose arguments are still to be copied.
bool Machine::enter(Function &function) {
  if (function.code.empty()) {
    program.translate(function);
    stepsLeft -= std::min<uint64_t>(stepsLeft, function.code.size());
  }
  uint64_t needed = (stack.size() + function.numRegisters) * sizeof(Word) +
                    frames.size_in_bytes() + memory.getStackBytes();
  for (const LocalObject &local : function.locals)
    needed = llvm::SaturatingAdd(needed, local.size);
  if (needed > stackLimit) {
    if (frames.empty())
      frames.push_back({&function, function.code.data(), 0, 0});
    return stop(Execution::OutOfMemory,
                "stack overflow: " + Twine(frames.size()) +
                    " nested calls need more than " + Twine(stackLimit >> 20) +
                    " MiB");
  }
  frames.push_back({&function, function.code.data(), uint32_t(stack.size()),
                    uint32_t(memory.getNumLocals())});
  stack.resize_for_overwrite(stack.size() + function.numRegisters);
  for (const LocalObject &local : function.locals)
    memory.pushLocal(local);
  return true;
}

bool Machine::enterAt(Word address) {
  std::optional<size_t> function = program.getFunctionNumberAt(address);
  return function ? enter(program.getFunction(*function))
                  : stop(Execution::Undefined,
                         "a thread starts where there is no function");
}

bool Machine::callRuntime(const Instruction &call, Word *registers) {
  if (!runtime)
    return stop(Execution::Unsupported, "there is no input or output here");
  if (races)
    return stop(Execution::Undefined,
                "a race between the iterations of a parallel loop: it does "
                "input or output");
  SmallVector<Word> arguments;
  for (Register source : frames.back().function->getOperands(call))
    arguments.push_back(registers[source]);
  llvm::Expected<Word> result =
      runtime->call(Runtime::Entry(call.n), arguments, memory);
  if (!result)
    return stop(Execution::Undefined, toString(result.takeError()));
  registers[call.to] = *result;
  if (std::optional<Word> unset = std::exchange(runtime->printedUnset, {}))
    warnOfUnset(describeElement(memory, *unset));
  return true;
}

/// Keeping these out of `loop` leaves the host's registers to the common ones.
bool Machine::runRareInstruction(const Instruction &instruction,
                                 Word *registers) {
  switch (instruction.code) {
  case Code::HighProduct: {
    APInt a(64, registers[instruction.a]), b(64, registers[instruction.b]);
    registers[instruction.to] =
        (instruction.opcode == Opcode::ExtS ? llvm::APIntOps::mulhs(a, b)
                                            : llvm::APIntOps::mulhu(a, b))
            .getSExtValue();
    return true;
  }
  case Code::Arbitrary:
    registers[instruction.to] = kArbitrary;
    return true;
  case Code::Widen:
    registers[instruction.to] =
        std::bit_cast<Word>(double{toFloat(registers[instruction.a])});
    return true;
  case Code::Double:
    registers[instruction.to] = evaluateOnDoubles(
        instruction.opcode, registers[instruction.a], registers[instruction.b]);
    return true;
  case Code::Local:
    registers[instruction.to] =
        memory.getLocal(frames.back().firstLocal + instruction.n);
    return true;
  case Code::Clear:
    if (char *bytes = memory.find(registers[instruction.a], instruction.n)) {
      if (races && !watchAccess(registers[instruction.a], instruction.n, true))
        return false;
      std::memset(bytes, 0, instruction.n);
      stepsLeft -= std::min(stepsLeft, instruction.n / kBytesPerStep);
      return true;
    }
    return stopAtAccess(registers[instruction.a], instruction.n);
  case Code::CallRuntime:
    return callRuntime(instruction, registers);
  case Code::Fork:
  case Code::NoteShare:
  case Code::Join:
    return watchShares(instruction, registers);
  case Code::Unreachable:
    return stop(Execution::Undefined,
                instruction.n
                    ? "a function does not restore its caller's registers"
                    : "control reaches an unreachable op");
  case Code::Unsupported:
    return stop(Execution::Unsupported,
                "the interpreter cannot run this '" +
                    frames.back().getOp()->getName().getStringRef() + "'");
  default:
    return check(instruction, registers);
  }
}

std::optional<Word> Machine::loop() {
  // Copies of the state, which the host's compiler can keep in registers.
  const Instruction *code = nullptr, *next = nullptr;
  Word *r = nullptr;
  uint64_t steps = 0;
  auto save = [&] {
    frames.back().at = next - 1;
    stepsLeft = steps;
  };
  auto restore = [&] {
    code = frames.back().function->code.data();
    next = frames.back().at;
    r = &stack[frames.back().firstRegister];
    steps = stepsLeft;
  };

  for (restore();;) {
    const Instruction &i = *next++;
    if (steps == 0) [[unlikely]] {
      save();
      stop(Execution::OutOfSteps, "the program has not ended after " +
                                      Twine(options.stepLimit) + " steps");
      return std::nullopt;
    }
    --steps;
    switch (i.code) {
    case Code::Scalar32:
      r[i.to] = evaluate(i.opcode, 32, r[i.a], r[i.b]);
      break;
    case Code::Scalar:
      r[i.to] = evaluate(i.opcode, i.n, r[i.a], r[i.b]);
      break;
    case Code::Constant:
    case Code::Address:
      r[i.to] = i.n;
      break;
    case Code::Move:
      r[i.to] = r[i.a];
      break;
    case Code::Select:
      r[i.to] = r[i.a] ? r[i.b] : r[i.n];
      break;
    case Code::Index:
      r[i.to] = Word(uint64_t(r[i.a]) + uint64_t(r[i.b]) * uint64_t(i.n));
      break;
    case Code::Load:
    case Code::Store: {
      char *bytes = memory.find(r[i.a], i.n);
      if (!bytes || (r[i.a] & (i.n - 1)) != 0) [[unlikely]] {
        save();
        stopAtAccess(r[i.a], i.n);
        return std::nullopt;
      }
      if (races) [[unlikely]] {
        save();
        if (!watchAccess(r[i.a], i.n, i.code == Code::Store))
          return std::nullopt;
      }
      using namespace llvm::support::endian;
      if (i.code == Code::Load)
        r[i.to] = i.n == 4 ? int32_t(read32le(bytes)) : Word(read64le(bytes));
      else if (i.n == 4)
        write32le(bytes, r[i.b]);
      else
        write64le(bytes, r[i.b]);
      break;
    }
    case Code::Jump:
      next = code + i.n;
      break;
    case Code::JumpIf:
      next = r[i.a] ? code + i.n : next;
      break;
    case Code::JumpUnless:
      next = r[i.a] ? next : code + i.n;
      break;
    case Code::Call: {
      save();
      Frame caller = frames.back();
      if (!enter(program.getFunction(i.n)))
        return std::nullopt;
      restore();
      for (Register k = 0; k < i.b; ++k)
        r[k] = stack[caller.firstRegister + caller.function->operands[i.a + k]];
      break;
    }
    case Code::CallAt:
      save();
      if (!enterAt(r[i.a]))
        return std::nullopt;
      restore();
      break;
    case Code::Return: {
      save();
      Word result = r[i.a];
      Frame callee = frames.pop_back_val();
      if (frames.empty())
        return result;
      stack.truncate(callee.firstRegister);
      memory.popLocalsTo(callee.firstLocal);
      restore();
      r[next++->to] = result;
      break;
    }
    default:
      save();
      if (!runRareInstruction(i, r))
        return std::nullopt;
      steps = stepsLeft;
    }
  }
}
