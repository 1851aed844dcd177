//===- Reduce.cpp - sysy-test reduce: shrink a failing program ------------===//

#include "Edits.h"
#include "SysY/Testing/Compilers.h"
#include "SysY/Testing/Reducer.h"
#include "SysY/Testing/Text.h"
#include "Testing/Course/Course.h"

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
static cl::opt<std::string> testCommand(
    "test", cl::sub(reduceCommand), cl::value_desc("command"),
    cl::desc("In place of a compiler: 'cmd {src}', which exits with 0 while "
             "the program still shows the fault"));
static SubjectFlags subjectFlags(reduceCommand);
static CourseFlags &courseFlags = CourseFlags::forPrograms(reduceCommand);

static std::string getSibling(StringRef extension) {
  SmallString<128> path(sourcePath);
  llvm::sys::path::replace_extension(path, extension);
  return path.str().str();
}

static llvm::Expected<TestCase> readTestCase() {
  llvm::Expected<Course> course = courseFlags.getCourse();
  if (!course)
    return course.takeError();
  auto source = readFile(sourcePath);
  if (!source)
    return source.takeError();
  TestCase testCase{(*source)->getBuffer().str(), ""};
  const std::string beside = TestFiles(sourcePath).input;
  if (!inputPath.empty() || llvm::sys::fs::exists(beside)) {
    auto input = readFile(inputPath.empty() ? beside : inputPath);
    if (!input)
      return input.takeError();
    testCase.input = (*input)->getBuffer();
  }
  Answer answer = askInterpreter({sourcePath, testCase.source}, testCase.input,
                                 kLongestRun, {.language = course->language});
  if (!answer.problem.empty())
    return makeError(
        "the program has no right result, so no compiler can get it "
        "wrong:\n" +
        excerpt(answer.problem));
  testCase.result = answer.result;
  return testCase;
}

/// Runs the user's test, with the program's `.in` and `.out` files beside it.
static llvm::Expected<ProcessResult> runTest(const TestCase &testCase) {
  llvm::Expected<std::string> bash = findTool(Tool::Bash);
  if (!bash)
    return bash.takeError();
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  if (llvm::Error error = testCase.save(scratch->file("program")))
    return error;
  RunnerOptions options = subjectFlags.getOptions();
  std::string command = expandCommand(
      StringRef(testCommand).contains("{src}") ? testCommand.getValue()
                                               : testCommand + " {src}",
      scratch->file("program.sy"), scratch->file("program.s"),
      options.platform.march);
  return runCaptured({.arguments = {*bash, "-c", command, "--test"},
                      .inputFile = scratch->file("program.in"),
                      .limits = {.seconds = options.compileSeconds,
                                 .outputMiB = options.limits.outputMiB}});
}

/// `shrink` takes what to call after each success, and `describeFault` says
/// what the smallest program shows.
static llvm::Expected<int>
reduceAndSave(TestCase &testCase,
              function_ref<llvm::Error(function_ref<void()>)> shrink,
              function_ref<std::string()> describeFault) {
  auto countLines = [&] {
    return llvm::count(reindent(testCase.source), '\n');
  };
  int64_t linesBefore = countLines();
  bool showsProgress = llvm::sys::Process::StandardErrIsDisplayed();
  llvm::Error error = shrink([&] {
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
  llvm::outs() << describeFault() << "reduced from " << linesBefore
               << " lines to " << countLines() << ": " << makePrintable(stem)
               << ".sy, with its .in and .out\n";
  if (error)
    return error;
  return 0;
}

static llvm::Expected<int> reduceByTest(TestCase &testCase) {
  if (!subjectFlags.isOurs())
    return makeError("'--test' takes the place of '--compiler'; give only one");
  llvm::Expected<ProcessResult> first = runTest(testCase);
  if (!first)
    return first.takeError();
  if (!first->succeeded())
    return makeError(
        "there is nothing to reduce: the test must exit with 0 on '" +
        sourcePath + "', and does not" +
        StringRef("\n" + excerpt(first->errors)).rtrim());
  auto passes = [](const TestCase &candidate) -> llvm::Expected<bool> {
    llvm::Expected<ProcessResult> run = runTest(candidate);
    if (!run)
      return run.takeError();
    return run->succeeded();
  };
  return reduceAndSave(
      testCase,
      [&](auto onProgress) {
        return reduce(testCase, passes, onProgress,
                      *subjectFlags.getOptions().course);
      },
      [] { return std::string(); });
}

static llvm::Expected<int> reduceByCompiler(TestCase &testCase) {
  llvm::Expected<std::vector<Subject>> subjects = subjectFlags.createSubjects();
  if (!subjects)
    return subjects.takeError();
  for (const Subject &subject : *subjects) {
    llvm::Expected<Outcome> outcome = subject.test(testCase);
    if (!outcome)
      return outcome.takeError();
    if (outcome->passed())
      continue;
    return reduceAndSave(
        testCase,
        [&](auto onProgress) {
          return reduce(testCase, *outcome, subject, onProgress);
        },
        [&] {
          return describe(outcome->verdict).str() + " with " +
                 makePrintable(subject.name) + "\n" +
                 indentLines(outcome->detail);
        });
  }
  return makeError("there is nothing to reduce: the compiler gets '" +
                   sourcePath + "' right");
}

static llvm::Expected<int> reduceFile() {
  llvm::Expected<TestCase> testCase = readTestCase();
  if (!testCase)
    return testCase.takeError();
  return testCommand.empty() ? reduceByCompiler(*testCase)
                             : reduceByTest(*testCase);
}
