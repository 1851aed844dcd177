//===- Fuzz.cpp - sysy-test fuzz: test a compiler on random programs ------===//

#include "../Generator/GeneratorFlags.h"
#include "SysY/Interpreter/Interpreter.h"
#include "SysY/Testing/Reducer.h"
#include "SysY/Testing/Text.h"
#include "Testing/Generator/Tensors.h"
#include "Testing/Trial/Recognize.h"

#include <atomic>

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;

/// Ample for a random program. QEMU takes longer to set up a larger stack than
/// to run one.
constexpr unsigned kStackMiB = 64;

static llvm::Expected<int> fuzz();
Subcommand sysy::fuzzCommand(
    "fuzz", "Compare a compiler with the interpreter on random programs", fuzz);

static GeneratorFlags generatorFlags(fuzzCommand,
                                     "The first program's seed (default: 1)");
static SubjectFlags subjectFlags(fuzzCommand, kStackMiB);
static JobsFlag jobsFlag(fuzzCommand);
static cl::opt<unsigned> count("count", cl::sub(fuzzCommand), cl::init(100),
                               cl::value_desc("programs"),
                               cl::desc("How many to try (default: 100)"));
static cl::opt<std::string>
    folder("keep", cl::sub(fuzzCommand), cl::init("fuzz-failures"),
           cl::value_desc("folder"),
           cl::desc("Where failures are kept (default: fuzz-failures)"));
static cl::opt<bool> reducesFailures("reduce", cl::sub(fuzzCommand),
                                     cl::desc("Also reduce each failure"));

/// Saves a failure, and says what it is and what to do next.
static llvm::Expected<std::string> keep(TestCase testCase, Outcome failure,
                                        const Subject &subject, uint64_t seed) {
  std::string stem = folder + "/seed-" + std::to_string(seed);
  if (llvm::Error error = createFolder(folder))
    return error;
  if (llvm::Error error = testCase.save(stem))
    return error;
  std::string next = getOwnCommand() + " reduce " +
                     quoteForShell(stem + ".sy") + subjectFlags.repeat();
  if (reducesFailures) {
    if (llvm::Error error = reduce(testCase, failure, subject, [] {}))
      return error;
    if (llvm::Error error = testCase.save(stem + ".reduced"))
      return error;
    next = llvm::formatv("{0}.reduced.sy has {1} lines", stem,
                         llvm::count(testCase.source, '\n'));
  }
  return llvm::formatv("FAIL seed {0}: {1} with {2}\n{3}", seed,
                       describe(failure.verdict), makePrintable(subject.name),
                       indentLines(failure.detail + "\n" + makePrintable(next)))
      .str();
}

/// What is wrong with a program that the interpreter has run, if anything.
static std::string crossCheck(const Recipe &recipe, const TestCase &testCase,
                              const Answer &answer) {
  if (recipe.options.tensors) {
    const std::string twin = generateTensorProgram(recipe.options).twin;
    Answer plain =
        askInterpreter({"twin.sy", twin}, testCase.input, kLongestRun);
    if (!plain.problem.empty() ||
        dropSignsOfNaN(plain.result) == dropSignsOfNaN(answer.result))
      return plain.problem;
    return "or else the interpreter is: the program and its --twin differ";
  }
  if (!recipe.plain)
    return "";
  SourceFile source("program.sy", testCase.source);
  Diagnostics unheard(source, llvm::nulls(), {.ignoreWarnings = true});
  Constructs used =
      Constructs::findIn(*analyze(unheard, recipe.getLanguage()), source);
  if (answer.hazards)
    used.add(Construct::Overflow);
  const Constructs excess = used - recipe.plain->constructs;
  return excess.empty() ? "" : "the program uses " + excess.str();
}

/// Returns the report of a failure, which is empty if there is none.
static llvm::Expected<std::string> tryProgram(const Recipe &recipe,
                                              ArrayRef<Subject> subjects) {
  const GeneratorOptions &options = recipe.options;
  TestCase testCase{recipe.makeProgram(), recipe.makeInput()};
  Answer answer =
      askInterpreter({"program.sy", testCase.source}, testCase.input,
                     kLongestRun, recipe.getLanguage());
  if (answer.problem.empty())
    answer.problem = crossCheck(recipe, testCase, answer);
  if (!answer.problem.empty())
    return llvm::formatv("FAIL seed {0}: the generator is at fault\n{1}",
                         options.seed, indentLines(excerpt(answer.problem)))
        .str();
  testCase.result = answer.result;
  for (const Subject &subject : subjects) {
    llvm::Expected<Outcome> outcome = subject.test(testCase);
    if (!outcome)
      return outcome.takeError();
    if (!outcome->passed())
      return keep(testCase, *outcome, subject, options.seed);
  }
  return "";
}

static llvm::Expected<int> fuzz() {
  llvm::Expected<Recipe> first = generatorFlags.getRecipe();
  if (!first)
    return first.takeError();
  llvm::Expected<std::vector<Subject>> subjects = subjectFlags.createSubjects();
  if (!subjects)
    return subjects.takeError();

  if (const RunnerOptions options = subjectFlags.getOptions();
      getMachine(options.platform.march) == Machine::RV32 ||
      options.course->emits == CodeKind::Koopa) {
    first->options.intOnly = true;
    if (first->plain)
      llvm::cantFail(first->plain->constructs.change("no-floats"));
  }

  std::atomic<unsigned> failures = 0;
  Progress progress(count);
  auto work = [&](size_t index) -> llvm::Error {
    Recipe recipe = *first;
    GeneratorOptions &options = recipe.options;
    options.seed += index;
    // Our own compiler answers for the whole language.
    options.beyondC |= subjectFlags.isOurs() && options.seed % 2 == 1;
    llvm::Expected<std::string> report = tryProgram(recipe, *subjects);
    if (report) {
      failures += !report->empty();
      progress.advanceInOrder(index, !report->empty(), *report);
    }
    return report.takeError();
  };
  if (llvm::Error error = jobsFlag.forEach(count, work))
    return error;
  progress.finish();
  llvm::outs() << count - failures << " agreed, " << failures << " failed\n";
  return failures > 0;
}
