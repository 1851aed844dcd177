//===- Program.h - A module's functions and globals, as they are met ------===//
//
// Nothing is translated or allocated until a run reaches it, so evaluating one
// call costs the same however large the module is.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_INTERPRETER_PROGRAM_H
#define SYSY_INTERPRETER_PROGRAM_H

#include "Memory.h"

#include "mlir/IR/SymbolTable.h"

namespace mlir::sysy::interpreter {

enum class Mode : uint8_t {
  Run,
  /// Adds the instructions that look for undefined acts.
  Check,
  /// At compile time: no global but a constant has a value.
  Evaluate,
};

class Program {
public:
  Program(const SymbolTable &symbols, Mode mode)
      : symbols(symbols), mode(mode) {}

  /// The number that `Code::Call` knows `function` by.
  size_t getFunctionNumber(Operation *function);
  std::optional<size_t> getFunctionNumberAt(Word address);
  Function &getFunction(size_t number) { return *functions[number]; }

  /// Fills in the code of `function`. An op that has no translation becomes
  /// `Code::Unsupported`.
  void translate(Function &function);

  /// Empty if `name` is no global that this mode may use.
  std::optional<Word> getGlobalAddress(StringAttr name);

  /// Puts a copy of `text` in memory, and returns its address.
  Word addString(Operation *origin, StringRef text);
  Word addWords(Operation *origin, ArrayRef<Word> words,
                size_t bytesEach = sizeof(Word));

  /// For the `riscv` level: where the machine's register `number` is kept, and
  /// the set of those that any op names.
  Word getRegisterAddress(int number);
  uint64_t getRegistersInUse();
  /// The same for the vector registers. In TranslateRVV.cpp.
  Word getVectorFileAddress();
  /// Where the running thread's number is kept, and the size of its team.
  Word getTeamAddress();

  const SymbolTable &symbols;
  const Mode mode;
  Memory memory;

private:
  std::vector<std::unique_ptr<Function>> functions;
  DenseMap<Operation *, size_t> functionNumbers;
  DenseMap<Operation *, Word> globalAddresses;
  std::optional<Word> registerFile, vectorFile, team;
  std::optional<uint64_t> registersInUse;
};

/// Marks an `llvm.alloca` that `--check` takes as unwritten until it is stored
/// to.
inline constexpr StringLiteral kUndefinedAttrName = "sysy.undefined";

/// The size of a type of the `llvm` level, if it is one that we use.
std::optional<uint64_t> getSizeInBytes(Type type);

} // namespace mlir::sysy::interpreter

#endif // SYSY_INTERPRETER_PROGRAM_H
