//===- Runner.h - Compile, link and run with any compiler -----------------===//

#ifndef SYSY_TESTING_RUNNER_H
#define SYSY_TESTING_RUNNER_H

#include "SysY/Toolchain/Files.h"
#include "SysY/Toolchain/Toolchain.h"
#include <memory>

namespace mlir::sysy {

struct Course;

enum class Verdict {
  Passed,
  CompileError,
  CompilerCrash,
  CompilerTimeOut,
  LinkError,
  RunTimeCrash,
  TimeOut,
  MemoryLimit,
  OutputLimit,
  WrongAnswer,
  /// The result is right, but took far longer than it does unoptimised.
  TooSlow,
  /// The compiler wrote another kind of code than the one that is run.
  WrongMachine,
};

/// The verdict in words, such as `compile error`.
StringRef describe(Verdict verdict);

struct Outcome {
  Verdict verdict = Verdict::Passed;
  /// A few lines on why it failed.
  std::string detail = {};
  /// What a program that ran to its end gave, as in a `.out` file.
  std::string result = {};
  double compileSeconds = 0, runSeconds = 0;
  /// All that a compiler, a linker or QEMU said as it failed.
  std::string message = {};
  /// How many instructions ran, if the runner has a `counter`.
  uint64_t instructions = 0;
  /// What may explain a wrong answer.
  std::string hint = {};
  /// Whether the compiler ran, and said that the program has an error.
  bool isRefusal = false;

  bool passed() const { return verdict == Verdict::Passed; }

  /// Makes a pass a wrong answer unless `result` matches `expected`. Line
  /// endings, and blanks at the end of a line or around the text, do not count.
  void expect(StringRef expected);
};

/// The text of a `.out` file: the output, then the status on a line of its own.
std::string formatResult(StringRef output, int status);

/// The outcome of a program that has run, with its result if it exited.
Outcome judgeRun(const ProcessResult &run, const ProcessLimits &limits);

struct RunnerOptions {
  /// `sysyc`, a peer such as `clang-O0`, or a shell command with `{src}`,
  /// `{out}` and perhaps `{march}`. It may write assembly, LLVM IR or Koopa.
  std::string compiler = "sysyc";
  Platform platform = {.strictRuntime = true};
  double compileSeconds = 60;
  ProcessLimits limits = {.seconds = 10, .memoryMiB = 2048, .outputMiB = 64};
  /// QEMU's option for a plugin that counts instructions, or nothing.
  std::string counter = {};
  /// The language, and how the compiler is called. Null is the contest's.
  std::shared_ptr<const Course> course = {};
};

/// Takes programs through one compiler, the linker and QEMU. A program's
/// failure is an Outcome. An Error is a failure of the set-up, such as a
/// missing tool, or an interrupt: stop at one. One runner may serve many
/// threads.
class Runner {
public:
  static llvm::Expected<Runner> create(RunnerOptions options);

  /// Runs the program whose text is `source` on the text `input`.
  llvm::Expected<Outcome> runText(StringRef source, StringRef input) const;

  /// Runs the program in the file `source` on the file `input`, leaving
  /// `program.s` and `program` in `scratch`. `plugin` is an option for QEMU.
  llvm::Expected<Outcome> runFile(StringRef source, StringRef input,
                                  const ScratchFolder &scratch,
                                  StringRef plugin = {}) const;

  /// Only compiles the program in the file `source`.
  llvm::Expected<Outcome> compileFile(StringRef source) const;

  const RunnerOptions &getOptions() const { return options; }

private:
  Runner(RunnerOptions options, std::string command)
      : options(std::move(options)), command(std::move(command)) {}

  RunnerOptions options;
  std::string command;
};

} // namespace mlir::sysy

#endif // SYSY_TESTING_RUNNER_H
