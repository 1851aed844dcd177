//===- Suite.h - Test programs and their answers --------------------------===//
//
// A test is `name.sy`, with its input in `name.in` if it reads any, and its
// expected result in `name.out`. Either may be packed, as `name.in.xz`. The
// courses have other names for the three.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TESTING_SUITE_H
#define SYSY_TESTING_SUITE_H

#include "SysY/Testing/Subcommand.h"

namespace mlir::sysy {

struct TestProgram {
  std::string path;
  /// The path from the folder that the user named, without its extension.
  std::string name;

  /// The path of the file beside the program that has this extension.
  std::string getSibling(StringRef extension) const;
  /// The file to give the program as its input; unpacked into `scratch`.
  llvm::Expected<std::string> getInputFile(const ScratchFolder &scratch) const;
  llvm::Expected<std::optional<std::string>> readExpected() const;

  /// Runs the program, and compares its result with `expected` if there is one.
  llvm::Expected<Outcome> run(const Runner &runner,
                              const std::optional<std::string> &expected,
                              const ScratchFolder &scratch,
                              StringRef plugin = {}) const;
};

/// The folders and files to work on, and `--filter`.
class SuiteFlags {
public:
  explicit SuiteFlags(Subcommand &command);

  /// The programs, in order of their paths. It is an error to find none.
  llvm::Expected<std::vector<TestProgram>> findPrograms() const;

private:
  llvm::cl::list<std::string> paths;
  llvm::cl::opt<std::string> filter;
  llvm::cl::alias shortFilter;
  Subcommand &command;
};

/// `--keep`.
class KeepFlag {
public:
  explicit KeepFlag(Subcommand &command);

  /// If asked, saves the assembly and executable in `scratch` under `name`.
  llvm::Error keep(const ScratchFolder &scratch, const Twine &name) const;

private:
  llvm::cl::opt<std::string> folder;
};

} // namespace mlir::sysy

#endif // SYSY_TESTING_SUITE_H
