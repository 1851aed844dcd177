//===- Scheme.h - How an assignment is graded -------------------*- C++ -*-===//
//
//   course: pku
//   build: make
//   compiler: build/compiler -riscv {src} -o {out}
//   groups:
//     - {name: lv1, tests: tests/lv1, weight: 10}
//     - {name: errors, tests: tests/errors, weight: 5, refused: true}
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TESTING_GRADE_SCHEME_H
#define SYSY_LIB_TESTING_GRADE_SCHEME_H

#include "SysY/Testing/Suite.h"
#include "Testing/Course/Course.h"

namespace mlir::sysy {

struct TestGroup {
  std::string name;
  double weight = 1;
  /// Whether the compiler passes by reporting an error.
  bool isRefused = false;
  /// Whether one failure loses the whole weight.
  bool isAllOrNothing = false;
  RunnerOptions options = {};
  std::vector<TestProgram> tests = {};
};

struct Scheme {
  /// Reads the YAML file, and finds the tests that it names from its folder.
  static llvm::Expected<Scheme> read(StringRef path);

  /// Runs once, in a copy of the submission. May be empty.
  std::string build;
  double buildSeconds = 600;
  /// Has the wrapper, and the scheme's folder as `{here}`.
  Course course;
  std::vector<TestGroup> groups;
  /// Changes whenever the file or one of its tests does.
  uint64_t fingerprint = 0;
};

/// A hash of the names and the contents of all that is in or at `path`.
uint64_t fingerprintFiles(StringRef path);

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_GRADE_SCHEME_H
