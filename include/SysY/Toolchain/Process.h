//===- Process.h - Running other programs, within limits ------------------===//

#ifndef SYSY_TOOLCHAIN_PROCESS_H
#define SYSY_TOOLCHAIN_PROCESS_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace mlir::sysy {

/// Zero stands for no limit.
struct ProcessLimits {
  double seconds = 0;
  /// Resident memory. Address space says little about QEMU or a JVM.
  uint64_t memoryMiB = 0;
  uint64_t outputMiB = 0;
};

struct Command {
  /// The first is the program's path.
  std::vector<std::string> arguments;
  std::string inputFile = "/dev/null";
  /// Where to run; empty for the current folder.
  std::string folder = {};
  bool emptyEnvironment = false;
  ProcessLimits limits = {};
};

struct ProcessResult {
  enum Ending { Exited, Signalled, TimeLimit, MemoryLimit, OutputLimit };
  Ending ending = Exited;
  /// The exit status, or the signal's number.
  int code = 0;
  std::string output, errors;
  double seconds = 0;

  bool succeeded() const { return ending == Exited && code == 0; }
};

/// Runs `command` and captures what it prints. Nothing that it started outlives
/// the call. Safe to call from several threads. It is an error if the command
/// cannot start, or if the user interrupts it.
llvm::Expected<ProcessResult> runCaptured(const Command &command);

/// Runs a program on our own standard streams. Only `ending` and `code` are
/// set.
llvm::Expected<ProcessResult> runAttached(ArrayRef<std::string> arguments);

/// From now on, SIGINT and SIGTERM make `runCaptured` return an error, so that
/// its callers unwind and remove their files. A second signal ends the process.
void unwindOnInterrupt();

/// A signal's name and meaning, such as `SIGSEGV (Segmentation fault)`.
std::string describeSignal(int number);

/// `word`, quoted if a shell would not take it as one word.
std::string quoteForShell(StringRef word);

} // namespace mlir::sysy

#endif // SYSY_TOOLCHAIN_PROCESS_H
