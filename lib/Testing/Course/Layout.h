//===- Layout.h - How the files of a test are named -----------------------===//
//
//   layout    program         input         answer
//   contest   x.sy            x.in          x.out
//   pku       x.c or x.sy     x.in          x.out
//   buaa      testfile3.txt   input3.txt    output3.txt
//             testfile.txt    in.txt        ans.txt
//
// The layout says only which files are programs. The rest follows from a
// program's name.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TESTING_COURSE_LAYOUT_H
#define SYSY_LIB_TESTING_COURSE_LAYOUT_H

#include "SysY/Testing/Suite.h"

namespace mlir::sysy {

enum class Layout : uint8_t { Contest, PKU, BUAA };

struct TestFiles {
  explicit TestFiles(StringRef program);

  /// The text of the answer's file for `result`, which ends in a status.
  std::string formatAnswer(StringRef result) const;

  std::string program, input, answer;
  /// BUAA's answers hold the output alone.
  bool hasStatus = true;
};

/// The programs at any depth in `folder`, in order, named from there. If there
/// is none, the error names the layout that the folder does have. Settings are
/// spelt for a command line, or else for a grading scheme.
llvm::Expected<std::vector<TestProgram>>
findTests(StringRef folder, Layout layout, bool isCommandLine = true);

/// Whether the test lies in one of PKU's folders for a stage after `stage`.
bool isAfterStage(const TestProgram &program, unsigned stage);

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_COURSE_LAYOUT_H
