//===- VerifyPasses.h - Name the pass that changes a program's result -----===//
//
// What `sysyc --verify-passes` does: it runs the program after every pass, and
// compares its output and exit status with those of the unoptimised program.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_DRIVER_VERIFYPASSES_H
#define SYSY_DRIVER_VERIFYPASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"

#include <optional>
#include <string>

namespace mlir::sysy {

/// Call `start`, `watch` each pass manager, compile, run the assembly on the
/// same input, and give its result to `checkAssembly`. Every failure is
/// reported as a diagnostic.
class PassVerifier {
public:
  /// The IR round a faulty pass is saved as `<savePrefix>.before.mlir` and
  /// `<savePrefix>.after.mlir`.
  PassVerifier(std::string input, std::string savePrefix)
      : input(std::move(input)), savePrefix(std::move(savePrefix)) {}

  /// Finds the right result. Fails if the program is undefined on this input.
  LogicalResult start(ModuleOp module);

  /// Makes `passes` fail at the first pass that changes the result. This
  /// object must outlive its runs.
  void watch(PassManager &passes);

  /// Compares what the assembly did. It has no `exitStatus` if it crashed or
  /// did not end.
  LogicalResult checkAssembly(StringRef output, std::optional<int> exitStatus);

  /// How many passes have been followed and found right.
  unsigned getNumVerified() const { return numVerified; }

private:
  class Instrumentation;

  LogicalResult checkPass(Pass *pass, ModuleOp module);
  std::string compare(StringRef output, int exitStatus) const;
  void blame(Pass *pass, ModuleOp before, ModuleOp after, const Twine &problem);
  void save(ModuleOp module, StringRef stage, InFlightDiagnostic &error) const;

  std::string input;
  std::string savePrefix;
  std::string rightOutput;
  int rightStatus = 0;
  uint64_t stepLimit = 0;
  /// The latest IR that gave the right result.
  OwningOpRef<ModuleOp> lastRight;
  unsigned numVerified = 0;
};

} // namespace mlir::sysy

#endif // SYSY_DRIVER_VERIFYPASSES_H
