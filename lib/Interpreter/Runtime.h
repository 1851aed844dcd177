//===- Runtime.h - The SysY library, for interpreted programs -------------===//

#ifndef SYSY_INTERPRETER_RUNTIME_H
#define SYSY_INTERPRETER_RUNTIME_H

#include "Memory.h"

#include "Support/RuntimeFunctions.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <cstdio>

namespace mlir::sysy::interpreter {

/// Does what runtime/sylib.c does, with the same C library calls.
class Runtime {
public:
  using Entry = RuntimeFunction::Id;

  /// The function called `name`, if it takes so many arguments.
  static std::optional<Entry> lookUp(StringRef name, size_t numArguments);

  Runtime(std::FILE *input, raw_ostream &output)
      : input(input), output(output) {}

  /// An error tells of an undefined act.
  llvm::Expected<Word> call(Entry entry, ArrayRef<Word> arguments,
                            Memory &memory);

  void flush() { output.flush(); }
  void printTimers(raw_ostream &os) const;

  /// The first element that a call has printed although it was never set.
  std::optional<Word> printedUnset;

private:
  using Clock = std::chrono::steady_clock;
  struct Timer {
    int startLine, stopLine;
    Clock::duration elapsed;
  };

  Word read(bool isFloat);
  void write(Word value, bool isFloat);
  llvm::Expected<Word> readArray(Word address, bool isFloat, Memory &memory);
  llvm::Expected<Word> writeArray(Word count, Word address, bool isFloat,
                                  const Memory &memory);
  llvm::Expected<Word> writeFormatted(StringRef format, ArrayRef<Word> values);

  std::FILE *input;
  raw_ostream &output;
  std::vector<Timer> timers;
  int startLine = 0;
  Clock::time_point startTime = Clock::now();
};

} // namespace mlir::sysy::interpreter

#endif // SYSY_INTERPRETER_RUNTIME_H
