//===- Shell.h - Running the commands that a user gives -------------------===//

#ifndef SYSY_LIB_TESTING_TRIAL_SHELL_H
#define SYSY_LIB_TESTING_TRIAL_SHELL_H

#include "Testing/Course/Course.h"

namespace mlir::sysy {

/// A name in braces, such as `{src}`, and what it stands for.
using Placeholder = std::pair<StringRef, StringRef>;

/// Each value stays one word for the shell, whatever it holds, and whether or
/// not `command` has quotes round it. The shell's own `${name}` is left alone.
std::string fillPlaceholders(StringRef command, ArrayRef<Placeholder> values);

/// Runs `command`, inside the course's wrapper if it has one.
llvm::Expected<ProcessResult> runWrapped(const Course &course, Command command);

/// A command of the user's for `bash`.
struct ShellCommand {
  /// Runs it with the input, folder and limits of `how`. `{here}` and
  /// `{submission}` need not be among `values`.
  llvm::Expected<ProcessResult> run(const Course &course, Command how,
                                    ArrayRef<Placeholder> values = {}) const;

  /// Whether the shell gave up on the command, which it would on every program.
  /// A compiler may end with the same statuses for reasons of its own.
  bool couldNotStart(const ProcessResult &result) const;

  /// Lets the command find in `folder` what it names in `home`, such as
  /// `Compiler.jar` or the `build` of `build/compiler`, through links.
  void linkNamedFiles(const Course &course, StringRef home,
                      StringRef folder) const;

  /// The shell's `$0`, with which its own complaints begin.
  StringRef name;
  StringRef text;
};

/// Whether `compiler` is `sysyc` or a peer, and not a command. In
/// Compilers.cpp.
bool isCompilerName(StringRef compiler);

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_TRIAL_SHELL_H
