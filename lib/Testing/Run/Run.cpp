//===- Run.cpp - sysy-test run: test a compiler on a folder ---------------===//

#include "Reports.h"
#include "SysY/Testing/Text.h"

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
static cl::opt<bool>
    onlyFailed("failed", cl::sub(runCommand),
               cl::desc("Only the programs that failed when last run"));
static cl::opt<std::string> junitFile("junit", cl::sub(runCommand),
                                      cl::value_desc("file"),
                                      cl::desc("Write a JUnit XML report"));
static cl::opt<std::string> jsonFile("json", cl::sub(runCommand),
                                     cl::value_desc("file"),
                                     cl::desc("Write a JSON report"));

/// The file whose presence says that `program` failed when last run. It is in
/// the user's cache, since a folder of tests may be read-only.
static std::string getFailureMarker(const TestProgram &program) {
  SmallString<128> marker, path;
  llvm::sys::path::cache_directory(marker);
  std::ignore = fs::real_path(program.path, path);
  llvm::sys::path::append(marker, "sysy-test", "failed",
                          llvm::utohexstr(llvm::xxh3_64bits(path)));
  return marker.str().str();
}

static llvm::Error rememberFailures(ArrayRef<TestResult> results) {
  for (const TestResult &result : results) {
    std::string marker = getFailureMarker(result.program);
    if (!result.outcome || result.outcome->passed()) {
      std::ignore = fs::remove(marker);
      continue;
    }
    if (llvm::Error error = createFolder(llvm::sys::path::parent_path(marker)))
      return error;
    if (llvm::Error error = writeFile(marker, result.program.path + "\n"))
      return error;
  }
  return llvm::Error::success();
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
    return "SKIP " + name + ": no .out file; `sysy-test bless` writes one\n";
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
  std::vector<TestResult> results;
  for (const TestProgram &program : *programs)
    if (!onlyFailed || fs::exists(getFailureMarker(program)))
      results.push_back({program});
  if (results.empty())
    llvm::outs() << "none of these programs failed when last run\n";

  Progress progress(results.size());
  auto work = [&](size_t index) -> llvm::Error {
    TestResult &result = results[index];
    if (llvm::Error error = runTest(*runner, result))
      return error;
    progress.advanceInOrder(index, result.outcome && !result.outcome->passed(),
                            formatReport(result));
    return llvm::Error::success();
  };
  if (llvm::Error error = jobsFlag.forEach(results.size(), work))
    return error;
  progress.finish();

  if (llvm::Error error = rememberFailures(results))
    llvm::WithColor::warning(llvm::errs(), "sysy-test")
        << "--failed will not know of this run: "
        << llvm::toString(std::move(error)) << '\n';
  printSummary(results);
  if (llvm::Error error = writeReports(results, runner->getOptions().compiler))
    return error;
  Tally tally(results);
  bool allSkipped = tally.skipped > 0 && tally.passed == 0;
  return tally.failed > 0 || allSkipped;
}
