//===- Oracle.h - Comparing a compiler with the interpreter ---------------===//
//
// What `sysy-test fuzz` and `sysy-test reduce` share.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TESTING_ORACLE_H
#define SYSY_TESTING_ORACLE_H

#include "SysY/Frontend/Frontend.h"
#include "SysY/Testing/Subcommand.h"

namespace mlir::sysy {

/// A program, its input, and the right result as in a `.out` file.
struct TestCase {
  /// Writes `<stem>.sy`, `<stem>.in` and `<stem>.out`.
  llvm::Error save(const Twine &stem) const;

  std::string source, input, result = {};
};

/// What the checking interpreter says of a program.
struct Answer {
  /// Why the program has no right result, if it has none.
  std::string problem = {};
  std::string result = {};
  uint64_t steps = 0;
  /// A set of `Hazard`.
  unsigned hazards = 0;
};

Answer askInterpreter(const SourceFile &source, StringRef input,
                      uint64_t stepLimit, FrontendOptions options = {});

/// One way to compile that is put to the test.
struct Subject {
  llvm::Expected<Outcome> test(const TestCase &testCase) const;

  /// As a user would type it, without `{src}` and `{out}` if it is ours.
  std::string name;
  Runner runner;
  /// `sysyc -O0`, if both count instructions. Code that runs far more of them
  /// than this does is too slow.
  std::optional<Runner> baseline = {};
};

/// The runner's flags, `--registers` and `--verify`.
class SubjectFlags {
public:
  explicit SubjectFlags(Subcommand &command,
                        unsigned stackMiB = Platform().stackMiB);

  /// Whether `sysyc` is tested, and not somebody else's compiler.
  bool isOurs() const { return runner.getOptions().compiler == "sysyc"; }

  RunnerOptions getOptions() const { return runner.getOptions(); }

  /// Ours makes two subjects, `-O0` and the default pipeline.
  llvm::Expected<std::vector<Subject>> createSubjects() const;

  /// The flags that the user gave, each after a space.
  std::string repeat() const;

private:
  RunnerFlags runner;
  llvm::cl::opt<unsigned> registers;
  llvm::cl::opt<bool> verifies, isQuick;
};

} // namespace mlir::sysy

#endif // SYSY_TESTING_ORACLE_H
