//===- VirtualMachine.h - What runs the bytecode --------------------------===//

#ifndef SYSY_LIB_INTERPRETER_VIRTUALMACHINE_H
#define SYSY_LIB_INTERPRETER_VIRTUALMACHINE_H

#include "Program.h"
#include "Races.h"
#include "Runtime.h"

#include "SysY/Interpreter/Interpreter.h"

namespace mlir::sysy::interpreter {

class Machine {
public:
  /// Without a `runtime`, a call to it stops the machine. Registers, frames and
  /// local arrays may take `stackLimit` bytes in all.
  Machine(Program &program, Runtime *runtime, const InterpreterOptions &options,
          uint64_t stackLimit)
      : program(program), memory(program.memory), runtime(runtime),
        options(options), stackLimit(stackLimit) {}

  /// Calls `function`. The result is empty if the machine stopped first.
  std::optional<Word> run(Operation *function, ArrayRef<Word> arguments);

  Execution execution;

private:
  struct Frame {
    const Function *function;
    /// The instruction being run. Only a caller's is always up to date.
    const Instruction *at;
    uint32_t firstRegister, firstLocal;

    Operation *getOp() const {
      return function->origins[at - function->code.data()];
    }
  };

  // VirtualMachine.cpp. A function that gives false has stopped the machine.
  std::optional<Word> loop();
  bool enter(Function &function);
  bool enterAt(Word address);
  bool callRuntime(const Instruction &call, Word *registers);
  bool runRareInstruction(const Instruction &instruction, Word *registers);

  // Checks.cpp
  bool checkScalar(Opcode opcode, Word a, Word b);
  bool checkIndex(Word index, Word address, unsigned dimension);
  bool check(const Instruction &instruction, const Word *registers);
  bool checkRead(Word address, bool isUsed);
  void warnOfUnset(const Twine &element);
  bool stopAtAccess(Word address, uint64_t size);
  bool stop(Execution::Ending ending, const Twine &message);
  void warn(Hazard hazard, function_ref<std::string()> getMessage);
  void attachCallStack(InFlightDiagnostic &diagnostic) const;

  // Races.cpp
  bool watchShares(const Instruction &instruction, Word *registers);
  bool watchAccess(Word address, uint64_t size, bool writes);
  bool stopAtRace(const Race &race);

  Program &program;
  Memory &memory;
  Runtime *runtime;
  const InterpreterOptions &options;
  const uint64_t stackLimit;
  uint64_t stepsLeft = options.stepLimit;
  SmallVector<Frame, 0> frames;
  /// The registers of every frame.
  SmallVector<Word, 0> stack;
  llvm::DenseSet<Operation *> warnedAt;
  /// Only during a parallel call.
  std::optional<RaceDetector> races;
};

} // namespace mlir::sysy::interpreter

#endif // SYSY_LIB_INTERPRETER_VIRTUALMACHINE_H
