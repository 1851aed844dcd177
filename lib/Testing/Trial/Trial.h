//===- Trial.h - One program's way through a compiler ---------------------===//
//
// Each of the three steps either leaves the outcome passed or says what failed.
// They hand on `program.s`, whatever kind of code it holds, and `program`.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TESTING_TRIAL_TRIAL_H
#define SYSY_LIB_TESTING_TRIAL_TRIAL_H

#include "Testing/Trial/Recognize.h"

namespace mlir::sysy {

/// The shell command that `options.compiler` stands for, in its course and for
/// its machine. In Compilers.cpp.
llvm::Expected<std::string> getCompilerCommand(const RunnerOptions &options);

/// Whether what runs is RISC-V under our QEMU, so that a plugin can watch it.
bool isModelled(const RunnerOptions &options);

class Trial {
public:
  Trial(const RunnerOptions &options, const ScratchFolder &scratch)
      : options(options), course(*options.course), platform(options.platform),
        scratch(scratch) {}

  llvm::Error compile(StringRef command, StringRef source);
  llvm::Error link();
  llvm::Error execute(StringRef input, StringRef plugin);

  Outcome outcome;

private:
  // Compile.cpp
  llvm::Error runCompiler(StringRef command, StringRef source, StringRef output,
                          StringRef folder);
  llvm::Error compileInOwnFolder(StringRef command, StringRef source);
  void failForLackOf(const Twine &output);

  // Link.cpp
  llvm::Error runStep(std::vector<std::string> arguments);
  llvm::Error translateKoopa(StringRef code);
  llvm::Error translateLLVM(StringRef code);
  llvm::Error linkForAArch64();
  llvm::Error linkForRISCV();

  // Execute.cpp
  llvm::Error executeWithCommand(StringRef input);
  llvm::Expected<std::string> prepareInput(StringRef input) const;
  llvm::Expected<std::vector<std::string>>
  getEmulatorCommand(StringRef plugin) const;

  static constexpr StringLiteral kCode = "program.s", kExecutable = "program";

  const RunnerOptions &options;
  const Course &course;
  /// Koopa has no machine of its own, and changes this.
  Platform platform;
  const ScratchFolder &scratch;
  std::string sourcePath;
  /// What the compiler printed, and what it called its output.
  std::string remarks, outputName = kCode.str();
  /// What the linker is to be given.
  std::string linkInput = kCode.str();
  /// Added to a failure that the wrong machine may explain.
  std::string suspicion;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_TRIAL_TRIAL_H
