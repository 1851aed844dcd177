//===- Reducer.h - Shrinking a program that a compiler gets wrong ---------===//

#ifndef SYSY_TESTING_REDUCER_H
#define SYSY_TESTING_REDUCER_H

#include "SysY/Testing/Oracle.h"

namespace mlir::sysy {

/// Shrinks `testCase`, on which `subject` gave `failure`, as far as it stays
/// valid and defined and fails in the same way. Both are kept up to date, so
/// after an error they hold the best so far. `onProgress` follows each success.
llvm::Error reduce(TestCase &testCase, Outcome &failure, const Subject &subject,
                   function_ref<void()> onProgress);

/// Whether a program, which is valid and defined, still shows what is sought.
using Predicate = function_ref<llvm::Expected<bool>(const TestCase &)>;

/// The same for any test, which `testCase` passes. It is replaced by each
/// candidate that `isInteresting` accepts.
llvm::Error reduce(TestCase &testCase, Predicate isInteresting,
                   function_ref<void()> onProgress);

/// The same, for a program in the language of `course`.
llvm::Error reduce(TestCase &testCase, Predicate isInteresting,
                   function_ref<void()> onProgress, const Course &course);

/// A generous limit for a program whose running time is not known.
inline constexpr uint64_t kLongestRun = 20'000'000'000;

} // namespace mlir::sysy

#endif // SYSY_TESTING_REDUCER_H
