//===- Bless.cpp - sysy-test bless: write expected results ----------------===//
//
// The oracle is `sysyc --check`, which stops at a program's first undefined
// act. A process of its own keeps an endless or greedy program within limits.
//
//===----------------------------------------------------------------------===//

#include "SysY/Testing/Suite.h"
#include "SysY/Testing/Text.h"
#include "Testing/Course/Course.h"
#include "Testing/Results.h"

#include <atomic>

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;

/// The interpreter is several times slower than QEMU.
constexpr double kBlessSeconds = 600;
/// Checking keeps a record beside each of up to 1 GiB of globals.
constexpr uint64_t kBlessMemoryMiB = 8192;

static llvm::Expected<int> blessSuite();
Subcommand sysy::blessCommand("bless",
                              "Write .out files with the checking interpreter",
                              blessSuite);

static SuiteFlags suiteFlags(blessCommand);
static JobsFlag jobsFlag(blessCommand);
static cl::opt<double> seconds("time-limit", cl::sub(blessCommand),
                               cl::init(kBlessSeconds),
                               cl::value_desc("seconds"),
                               cl::desc("How much CPU time a program may use"));

static llvm::Expected<Outcome> askOracle(const TestProgram &program) {
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  llvm::Expected<std::string> input = program.getInputFile(*scratch);
  if (!input)
    return input.takeError();
  ProcessLimits limits = {seconds, kBlessMemoryMiB,
                          RunnerOptions().limits.outputMiB};
  std::vector<std::string> arguments = {getBinaryFolder() + "/sysyc", "--check",
                                        "-w"};
  const Course course =
      llvm::cantFail(CourseFlags::of(blessCommand).getCourse());
  if (!course.language.getName().empty())
    arguments.push_back("--std=" + course.language.getName());
  arguments.insert(arguments.end(), {"--", program.path});
  auto run = runCaptured(
      {.arguments = arguments, .inputFile = *input, .limits = limits});
  if (!run)
    return run.takeError();
  // Any status may be the program's own, but it cannot print a diagnostic.
  if (StringRef(run->errors).contains("error: "))
    return Outcome{Verdict::CompileError, excerpt(run->errors)};
  return judgeRun(*run, limits);
}

/// Writes the `.out` file unless it is right already, and says what was done.
static llvm::Expected<std::string> bless(const TestProgram &program,
                                         Outcome outcome) {
  const TestFiles files(program.path);
  auto old = program.readExpected();
  if (!old)
    return old.takeError();
  if (const std::optional<std::string> &expected = *old) {
    expectResult(outcome, *expected, files.hasStatus);
    if (outcome.passed())
      return "";
  }
  if (llvm::Error error =
          writeFile(files.answer, files.formatAnswer(outcome.result)))
    return error;
  return (*old ? "changed " : "wrote ") + makePrintable(files.answer) + "\n" +
         indentLines(outcome.detail);
}

static llvm::Expected<int> blessSuite() {
  auto programs = suiteFlags.findPrograms();
  if (!programs)
    return programs.takeError();
  std::atomic<size_t> refused = 0;
  Progress progress(programs->size());
  auto work = [&](size_t index) -> llvm::Error {
    const TestProgram &program = (*programs)[index];
    llvm::Expected<Outcome> outcome = askOracle(program);
    if (!outcome)
      return outcome.takeError();
    if (!outcome->passed()) {
      ++refused;
      progress.advanceInOrder(index, true,
                              "REFUSED " + makePrintable(program.name) + "\n" +
                                  indentLines(outcome->detail));
      return llvm::Error::success();
    }
    llvm::Expected<std::string> report = bless(program, std::move(*outcome));
    if (report)
      progress.advanceInOrder(index, false, *report);
    return report.takeError();
  };
  if (llvm::Error error = jobsFlag.forEach(programs->size(), work))
    return error;
  progress.finish();
  llvm::outs() << programs->size() - refused << " blessed, " << refused
               << " refused\n";
  return refused > 0;
}
