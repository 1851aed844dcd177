//===- Marks.h - What a student has scored, and the table of all ----------===//

#ifndef SYSY_LIB_TESTING_GRADE_MARKS_H
#define SYSY_LIB_TESTING_GRADE_MARKS_H

#include "Testing/Grade/Scheme.h"

#include "llvm/Support/JSON.h"

namespace mlir::sysy {

struct Marks {
  double getScore(const Scheme &scheme, size_t group) const;
  double getTotal(const Scheme &scheme) const;

  std::string name;
  /// Why no test was run, if none was.
  std::string problem = {};
  /// How many tests passed in each group.
  std::vector<int64_t> passed = {};
};

/// A score with at most two decimals.
std::string formatScore(double score);

std::string formatScoresAsCSV(const Scheme &scheme, ArrayRef<Marks> all);
std::string formatScoresAsJSON(const Scheme &scheme, ArrayRef<Marks> all);

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_GRADE_MARKS_H
