//===- Reports.h - A suite's results, for other programs to read ----------===//

#ifndef SYSY_LIB_TESTING_RUN_REPORTS_H
#define SYSY_LIB_TESTING_RUN_REPORTS_H

#include "SysY/Testing/Suite.h"

namespace mlir::sysy {

struct TestResult {
  TestProgram program;
  /// None if the program was skipped, for want of a `.out` file.
  std::optional<Outcome> outcome = {};
  /// The command that runs this program alone.
  std::string repeat = {};
};

struct Tally {
  explicit Tally(ArrayRef<TestResult> results);
  size_t passed = 0, failed = 0, skipped = 0;
};

std::string formatJUnit(ArrayRef<TestResult> results);
std::string formatJSON(ArrayRef<TestResult> results, StringRef compiler);

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_RUN_REPORTS_H
