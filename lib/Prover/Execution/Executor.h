//===- Executor.h - Runs the interpreter's bytecode on terms --------------===//
//
// As in a bounded model checker, both ways of a branch are followed and merged
// where they meet, so the work grows with the unrolled code and not with the
// number of its paths. Every level has come down to one bytecode, so nothing
// here knows a dialect. A register holds 64 bits, as a `Word` does.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_PROVER_EXECUTION_EXECUTOR_H
#define SYSY_LIB_PROVER_EXECUTION_EXECUTOR_H

#include "Interpreter/Program.h"
#include "Prover/Execution/Behaviour.h"
#include "Prover/Execution/Cells.h"
#include "Prover/Execution/Schedule.h"

#include <map>

namespace mlir::sysy::prover {

class Executor {
public:
  Executor(ModuleOp module, Terms &terms, Input &input,
           const RunOptions &options);

  Behaviour run();

private:
  using Function = interpreter::Function;
  using Instruction = interpreter::Instruction;
  /// An index into `objects`.
  using ObjectId = unsigned;

  struct Object {
    Term start, size;
    Cells initial;
    /// The object that tells which cells have been written, where that matters.
    std::optional<ObjectId> written = {};
  };

  /// The machine, on the inputs for which `path` holds.
  struct State {
    Term path;
    /// Null where nothing has been set.
    std::vector<Term> registers = {};
    /// The objects that may no longer be as they were at first.
    DenseMap<ObjectId, Cells> memory{};
    /// Each place that the input may be at, and where it is.
    SmallVector<std::pair<Input::Place, Term>, 1> places = {};
  };

  /// One call.
  struct Activation {
    struct OpenLoop {
      unsigned begin, end;
      bool wasLeft;
    };

    const Function &function;
    ArrayRef<ScheduledBlock> blocks;
    Term entryPath;
    /// The calls of `function` around this one that might not have recursed.
    unsigned depth;
    ObjectId firstLocal;
    /// The states that wait at each block, and those that have returned.
    std::vector<std::vector<State>> waiting;
    std::vector<State> returned = {};
    SmallVector<OpenLoop> loops = {};
  };

  // Control.cpp
  /// Gives the state after the call, with the result as its only register.
  std::optional<State> call(Function &function, State state);
  void runBlocks(Activation &call, unsigned begin, unsigned end);
  void runLoop(Activation &call, unsigned head);
  bool isTrapped(const Activation &call, unsigned head, const State &before);
  void runBlock(Activation &call, unsigned place);
  void goTo(Activation &call, unsigned place, State state);
  /// Leaves in `state` where `condition` fails, and gives where it holds.
  /// Either may be nothing, which for `state` is a false path.
  std::optional<State> split(State &state, Term condition);
  State merge(std::vector<State> states);
  void mergeInto(State &state, const State &other);
  bool isStopped() const { return isTooLarge() || !behaviour.problem.empty(); }
  bool isTooLarge() const {
    return terms.isExhausted() || terms.getWork() > workLimit;
  }

  // Instructions.cpp
  void step(Activation &call, size_t index, State &state);
  Term useScope(Term value);
  Term computeScalar(Opcode opcode, unsigned width, Term a, Term b);
  void stepCall(Activation &call, const Instruction &instruction, State &state);
  void check(const Instruction &instruction, Operation *origin, State &state);
  void forbid(State &state, Term condition);

  // Objects.cpp
  ObjectId addObject(Term size, Cells initial);
  /// The term for an address that the interpreter gave to a global.
  Term getGlobal(Word address);
  std::optional<size_t> findFunction(Term address);
  ObjectId addLocal(uint64_t size);
  const Cells &getCells(const State &state, ObjectId object) const;
  /// The objects that `address` may have been made from.
  SmallVector<ObjectId, 2> getCandidates(Term address) const;
  /// Calls `act` with each object that `size` bytes at `address` may lie in,
  /// and where they do. It is undefined if they lie in none.
  void access(State &state, Term address, Word size, Word alignment,
              function_ref<void(ObjectId, Term offset, Term isThere)> act);
  Term load(State &state, Term address, Word size);
  void store(State &state, Term address, Term value, Word size);
  void clear(State &state, Term address, Word size);
  void checkWritten(State &state, Term address);

  // RuntimeCalls.cpp
  Term callRuntime(Word entry, ArrayRef<Term> arguments, State &state);
  Term read(State &state, Input::Item item);
  void print(const State &state, StringRef conversion, Term value);
  void printText(const State &state, StringRef text);
  void printFormatted(State &state, ArrayRef<Term> arguments);
  void forEachElement(State &state, Term count, Term start,
                      function_ref<void(State &, Term address)> act);

  // Executor.cpp
  std::vector<Term> inventArguments(FunctionOpInterface function);
  void observeMemory(const State &state);

  ModuleOp module;
  Terms &terms;
  Input &input;
  const RunOptions &options;
  const uint64_t workLimit;
  SymbolTable symbols;
  interpreter::Program program;
  Arrays arrays;
  std::vector<Object> objects;
  /// By the interpreter's address, and back.
  DenseMap<Word, ObjectId> globals;
  DenseMap<ObjectId, StringRef> globalBytes;
  /// How many objects there were when the run began.
  ObjectId numOutside = 0;
  unsigned numLocals = 0, numArbitrary = 0;
  std::map<const Function *, std::vector<ScheduledBlock>> schedules;
  SmallVector<const Activation *> stack;
  Behaviour behaviour;
};

} // namespace mlir::sysy::prover

#endif // SYSY_LIB_PROVER_EXECUTION_EXECUTOR_H
