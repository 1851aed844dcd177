//===- Run.cpp - sysy-test run: test a compiler on a folder ---------------===//

#include "Reports.h"
#include "SysY/Testing/Compilers.h"
#include "SysY/Testing/Text.h"
#include "Testing/Trial/Shell.h"
#include "Testing/Trial/Trial.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/xxhash.h"

#include <map>

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

/// The contest's slowest programs take half of this under QEMU, unoptimised.
constexpr double kRunSeconds = 120;

static llvm::Expected<int> runSuite();
Subcommand sysy::runCommand("run", "Test a compiler on .sy, .in and .out files",
                            runSuite);

static SuiteFlags suiteFlags(runCommand);
static RunnerFlags runnerFlags(runCommand, allowingSeconds(kRunSeconds));
static JobsFlag jobsFlag(runCommand);
static KeepFlag keepFlag(runCommand);
static cl::opt<bool> onlyFailed(
    "failed", cl::sub(runCommand),
    cl::desc(
        "Leave out the programs that passed when last run with this compiler"));
static cl::opt<std::string> junitFile("junit", cl::sub(runCommand),
                                      cl::value_desc("file"),
                                      cl::desc("Write a JUnit XML report"));
static cl::opt<std::string> jsonFile("json", cl::sub(runCommand),
                                     cl::value_desc("file"),
                                     cl::desc("Write a JSON report"));

namespace {
/// Which programs passed when they were last run with one compiler. Each has an
/// empty file in the user's cache, since a folder of tests may be read-only.
class History {
public:
  explicit History(const RunnerOptions &options);

  bool hasPassed(const TestProgram &program) const {
    return fs::exists(getMarker(program));
  }
  void record(const TestResult &result);

private:
  std::string getMarker(const TestProgram &program) const;

  SmallString<128> folder;
  std::once_flag warned;
};
} // namespace

static std::string digest(const Twine &text) {
  return llvm::utohexstr(llvm::xxh3_64bits(text.str()));
}

History::History(const RunnerOptions &options) {
  // A command such as `./mycc` is another compiler in another folder.
  std::string command = llvm::cantFail(getCompilerCommand(options));
  SmallString<128> here;
  if (!isCompilerName(options.compiler))
    std::ignore = fs::current_path(here);
  llvm::sys::path::cache_directory(folder);
  llvm::sys::path::append(
      folder, "sysy-test", "passed",
      digest(command + "\n" + here + "\n" + options.platform.march));
}

std::string History::getMarker(const TestProgram &program) const {
  SmallString<128> path;
  std::ignore = fs::real_path(program.path, path);
  return (folder + "/" + digest(path)).str();
}

void History::record(const TestResult &result) {
  std::string marker = getMarker(result.program);
  llvm::Error error = createFolder(folder);
  if (!error)
    error = result.outcome && result.outcome->passed()
                ? writeFile(marker, "")
                : llvm::errorCodeToError(fs::remove(marker));
  if (!error)
    return;
  std::string reason = llvm::toString(std::move(error));
  std::call_once(warned, [&] {
    llvm::WithColor::warning(llvm::errs(), "sysy-test")
        << "--failed will not know of this run: " << reason << '\n';
  });
}

static llvm::Error runTest(const Runner &runner, TestResult &result) {
  const TestProgram &program = result.program;
  auto expected = program.readExpected();
  if (!expected || !*expected)
    return expected.takeError();
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  result.repeat = getOwnCommand() + " run " + quoteForShell(program.path) +
                  runnerFlags.repeat();
  if (llvm::Error error =
          program.run(runner, *expected, *scratch).moveInto(result.outcome))
    return error;
  return keepFlag.keep(*scratch, program.name);
}

static std::string formatReport(const TestResult &result) {
  std::string name = makePrintable(result.program.name);
  if (!result.outcome)
    return "SKIP " + name + ": no " +
           (TestFiles(result.program.path).hasStatus ? ".out" : "answer") +
           " file; `sysy-test bless` writes one\n";
  if (result.outcome->passed())
    return "";
  return "FAIL " + name + ": " + describe(result.outcome->verdict).str() +
         "\n" + indentLines(result.outcome->detail) +
         indentLines("repeat: " + result.repeat);
}

static void printSummary(ArrayRef<TestResult> results) {
  std::map<Verdict, size_t> failures;
  for (const TestResult &result : results)
    if (result.outcome && !result.outcome->passed())
      ++failures[result.outcome->verdict];
  for (auto [verdict, count] : failures)
    llvm::outs() << describe(verdict) << ": " << count << '\n';
  Tally tally(results);
  llvm::outs() << tally.passed << " passed, " << tally.failed << " failed";
  if (tally.skipped)
    llvm::outs() << ", " << tally.skipped << " skipped";
  llvm::outs() << '\n';
  llvm::outs().flush();
}

static llvm::Error writeReports(ArrayRef<TestResult> results,
                                StringRef compiler) {
  if (!junitFile.empty())
    if (llvm::Error error = writeFile(junitFile, formatJUnit(results)))
      return error;
  if (!jsonFile.empty())
    return writeFile(jsonFile, formatJSON(results, compiler));
  return llvm::Error::success();
}

static llvm::Expected<int> runSuite() {
  auto programs = suiteFlags.findPrograms();
  if (!programs)
    return programs.takeError();
  llvm::Expected<Runner> runner = runnerFlags.createRunner();
  if (!runner)
    return runner.takeError();
  if (llvm::Error error = checkWritable({junitFile, jsonFile}))
    return error;
  History history(runner->getOptions());
  std::vector<TestResult> results;
  for (const TestProgram &program : *programs)
    if (!onlyFailed || !history.hasPassed(program))
      results.push_back({program});
  if (results.empty())
    llvm::outs() << "none of these programs failed when last run\n";

  Progress progress(results.size());
  auto work = [&](size_t index) -> llvm::Error {
    TestResult &result = results[index];
    if (llvm::Error error = runTest(*runner, result))
      return error;
    history.record(result);
    progress.advanceInOrder(index, result.outcome && !result.outcome->passed(),
                            formatReport(result));
    return llvm::Error::success();
  };
  if (llvm::Error error = jobsFlag.forEach(results.size(), work))
    return error;
  progress.finish();

  printSummary(results);
  if (llvm::Error error = writeReports(results, runner->getOptions().compiler))
    return error;
  Tally tally(results);
  bool allSkipped = tally.skipped == programs->size();
  return tally.failed > 0 || allSkipped;
}
