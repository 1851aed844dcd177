//===- Interpreter.h - Run a program's IR, and check it as it runs --------===//
//
// The interpreter says what a program means. It runs every level with the whole
// runtime library. Whatever the IR does, the host is safe: every access is
// tested, and calls use a stack of the interpreter's.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_INTERPRETER_INTERPRETER_H
#define SYSY_INTERPRETER_INTERPRETER_H

#include "SysY/Dialect/SysY/Initializer.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"

#include <cstdint>
#include <cstdio>
#include <limits>
#include <string>

namespace mlir::sysy {

struct InterpreterOptions {
  /// Stops at the first undefined act, and warns of acts that C compilers
  /// treat differently. It needs the front end's unoptimised output, because
  /// passes delete such acts and may add harmless ones.
  bool check = false;
  /// Emits errors and warnings as diagnostics, with the call stack as notes.
  bool report = true;
  /// How many ops may run.
  uint64_t stepLimit = std::numeric_limits<uint64_t>::max();
  /// Where the timers are printed at exit, if anywhere.
  raw_ostream *timers = nullptr;
};

/// An act that has a meaning in SysY, but not the same one in C.
enum Hazard : unsigned {
  OverflowHazard = 1U << 0,
  DivisionOverflowHazard = 1U << 1,
  UnsetScalarHazard = 1U << 2,
  MissingReturnHazard = 1U << 3,
  /// Other compilers leave a tensor without an initialiser as they find it.
  UnsetElementHazard = 1U << 4,
};

/// How a run ended.
struct Execution {
  enum Ending : uint8_t {
    Exited,
    Undefined,
    OutOfSteps,
    OutOfMemory,
    /// The IR holds something that the interpreter cannot run.
    Unsupported,
  };

  bool exited() const { return ending == Exited; }

  Ending ending = Exited;
  /// The low eight bits of `main`'s result.
  int exitStatus = 0;
  /// Why the program did not exit, and the place at which it stopped.
  std::string message;
  LocationAttr location;
  uint64_t steps = 0;
  /// Under `check`, each kind of `Hazard` that was met.
  unsigned hazards = 0;
};

/// Runs `main`, reading `input` only as far as the program asks.
Execution interpret(ModuleOp module, std::FILE *input, raw_ostream &output,
                    const InterpreterOptions &options = {});

/// Runs `main` on input that is already in memory.
Execution interpret(ModuleOp module, StringRef input, raw_ostream &output,
                    const InterpreterOptions &options = {});

/// A NaN's sign is unspecified, so two outputs are compared without it.
std::string dropSignsOfNaN(StringRef output);

/// Evaluates one call at compile time. `function` returns one scalar, and
/// `arguments` are integer and float attributes. Returns null if the call
/// touches a global that is not constant, does input or output, makes a wild
/// access or needs more than `budget` steps. Only the functions that are
/// reached are translated. Translating and running are both taken off `budget`.
TypedAttr evaluateCall(Operation *function, ArrayRef<Attribute> arguments,
                       const SymbolTable &symbols, uint64_t &budget);

/// Likewise runs `function`, whose parameters are arrays of known size that
/// start as `initial` says, or else as zeros, and gives what each then holds.
/// Empty if the call fails.
std::vector<std::vector<InitialElement>>
evaluateArrays(Operation *function, const SymbolTable &symbols,
               uint64_t &budget,
               ArrayRef<std::vector<InitialElement>> initial = {});

} // namespace mlir::sysy

#endif // SYSY_INTERPRETER_INTERPRETER_H
