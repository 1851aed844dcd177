//===- Subcommand.h - What sysy-test's subcommands share ------------------===//

#ifndef SYSY_TESTING_SUBCOMMAND_H
#define SYSY_TESTING_SUBCOMMAND_H

#include "SysY/Testing/Runner.h"

#include "llvm/Support/CommandLine.h"

#include <map>
#include <mutex>

namespace mlir::sysy {

/// A subcommand declares its options with `llvm::cl::sub(command)`. Its
/// function gives the exit status; an error is printed, and makes the status 1.
struct Subcommand : llvm::cl::SubCommand {
  using Function = llvm::Expected<int> (*)();
  Subcommand(StringRef name, StringRef description, Function run)
      : SubCommand(name, description), run(run) {}
  Function run;
};

extern Subcommand runCommand, blessCommand, benchCommand, compareCommand,
    chartCommand, genCommand, fuzzCommand, reduceCommand, cxxCommand,
    gradeCommand;

/// How the user's shell finds `sysy-test`: the start of a command to suggest.
std::string getOwnCommand();

/// The usual options, with another limit on a program's time.
RunnerOptions allowingSeconds(double seconds);

/// `--compiler`, the machine, the course and the limits.
class RunnerFlags {
public:
  explicit RunnerFlags(Subcommand &command, const RunnerOptions &defaults = {});

  /// Fails if the flags make no sense.
  llvm::Error check() const;
  RunnerOptions getOptions() const;
  llvm::Expected<Runner> createRunner() const;
  /// The flags that the user gave, quoted, each after a space: the end of a
  /// command that repeats a run.
  std::string repeat() const;

private:
  llvm::cl::opt<std::string> compiler, march;
  llvm::cl::opt<bool> dynamic;
  llvm::cl::opt<double> seconds, compileSeconds;
  llvm::cl::opt<unsigned> memoryMiB, outputMiB, stackMiB, vlen;
  llvm::cl::opt<bool> threads;
  Subcommand &command;
};

/// `-j`.
class JobsFlag {
public:
  explicit JobsFlag(Subcommand &command);

  /// Calls `work` for each index below `count`, on that many threads with large
  /// stacks. The first error stops the rest, and is the result.
  llvm::Error forEach(size_t count,
                      function_ref<llvm::Error(size_t)> work) const;

private:
  llvm::cl::opt<unsigned> jobs;
};

/// A progress bar on standard error, drawn only on a terminal. Thread-safe.
class Progress {
public:
  explicit Progress(size_t total);
  ~Progress() { finish(); }

  /// Counts one item, and prints `report` (whole lines) on standard output.
  void advance(bool failed, StringRef report = {});
  /// The same, but `report` waits for those of all the items before `index`.
  void advanceInOrder(size_t index, bool failed, std::string report);
  /// Takes the bar off the screen.
  void finish();

private:
  void draw();
  void erase();

  std::recursive_mutex mutex;
  size_t total, done = 0, failures = 0;
  bool visible;
  std::map<size_t, std::string> waiting;
  size_t nextToPrint = 0;
};

} // namespace mlir::sysy

#endif // SYSY_TESTING_SUBCOMMAND_H
