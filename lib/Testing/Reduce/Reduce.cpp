//===- Reduce.cpp - sysy-test reduce: shrink a failing program ------------===//

#include "Edits.h"
#include "SysY/Testing/Reducer.h"
#include "SysY/Testing/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;

static llvm::Expected<int> reduceFile();
Subcommand sysy::reduceCommand("reduce",
                               "Shrink a program that a compiler gets wrong",
                               reduceFile);

static cl::opt<std::string> sourcePath(cl::Positional, cl::Required,
                                       cl::sub(reduceCommand),
                                       cl::desc("<program.sy>"));
static cl::opt<std::string> inputPath(
    "input", cl::sub(reduceCommand), cl::value_desc("file"),
    cl::desc("The program's input (default: the .in file beside it)"));
static SubjectFlags subjectFlags(reduceCommand);

static std::string getSibling(StringRef extension) {
  SmallString<128> path(sourcePath);
  llvm::sys::path::replace_extension(path, extension);
  return path.str().str();
}

static llvm::Expected<TestCase> readTestCase() {
  auto source = readFile(sourcePath);
  if (!source)
    return source.takeError();
  TestCase testCase{(*source)->getBuffer().str(), ""};
  if (!inputPath.empty() || llvm::sys::fs::exists(getSibling(".in"))) {
    auto input = readFile(inputPath.empty() ? getSibling(".in") : inputPath);
    if (!input)
      return input.takeError();
    testCase.input = (*input)->getBuffer();
  }
  Answer answer = askInterpreter({sourcePath, testCase.source}, testCase.input,
                                 kLongestRun);
  if (!answer.problem.empty())
    return makeError(
        "the program has no right result, so no compiler can get it "
        "wrong:\n" +
        excerpt(answer.problem));
  testCase.result = answer.result;
  return testCase;
}

static llvm::Expected<int> reduceAndSave(TestCase &testCase, Outcome &failure,
                                         const Subject &subject) {
  auto countLines = [&] {
    return llvm::count(reindent(testCase.source), '\n');
  };
  int64_t linesBefore = countLines();
  bool showsProgress = llvm::sys::Process::StandardErrIsDisplayed();
  llvm::Error error = reduce(testCase, failure, subject, [&] {
    if (showsProgress)
      llvm::errs() << "\r\033[K" << countLines() << " lines";
  });
  if (showsProgress)
    llvm::errs() << "\r\033[K";

  // An interrupt loses nothing: the best so far is saved.
  std::string stem = getSibling(".reduced");
  if (llvm::Error unsaved = testCase.save(stem))
    return llvm::joinErrors(std::move(error), std::move(unsaved));
  if (!error)
    llvm::outs() << makePrintable(testCase.source) << '\n';
  llvm::outs() << describe(failure.verdict) << " with "
               << makePrintable(subject.name) << '\n'
               << indentLines(failure.detail) << "reduced from " << linesBefore
               << " lines to " << countLines() << ": " << makePrintable(stem)
               << ".sy, with its .in and .out\n";
  if (error)
    return error;
  return 0;
}

static llvm::Expected<int> reduceFile() {
  llvm::Expected<std::vector<Subject>> subjects = subjectFlags.createSubjects();
  if (!subjects)
    return subjects.takeError();
  llvm::Expected<TestCase> testCase = readTestCase();
  if (!testCase)
    return testCase.takeError();
  for (const Subject &subject : *subjects) {
    llvm::Expected<Outcome> outcome = subject.test(*testCase);
    if (!outcome)
      return outcome.takeError();
    if (!outcome->passed())
      return reduceAndSave(*testCase, *outcome, subject);
  }
  return makeError("there is nothing to reduce: the compiler gets '" +
                   sourcePath + "' right");
}
