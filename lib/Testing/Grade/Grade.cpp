//===- Grade.cpp - sysy-test grade: score a class's compilers -------------===//
//
// Each submission is copied, built and tested alone. Its marks are saved as
// soon as they are known, with a fingerprint of the submission, the scheme and
// the tests, so a later run redoes only what was not finished or has changed.
//
//===----------------------------------------------------------------------===//

#include "SysY/Testing/Subcommand.h"
#include "SysY/Testing/Text.h"
#include "Testing/Grade/Marks.h"
#include "Testing/Trial/Shell.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;

/// These stop a build that has run away.
constexpr uint64_t kBuildMemoryMiB = 8192, kBuildOutputMiB = 64;

/// A failed build's cause is at the end of what it prints.
constexpr size_t kBuildLogBytes = 4096;

static llvm::Expected<int> gradeClass();
Subcommand sysy::gradeCommand(
    "grade", "Score a folder of students' compilers; it is no sandbox",
    gradeClass);

static cl::opt<std::string> schemePath(cl::Positional, cl::Required,
                                       cl::sub(gradeCommand),
                                       cl::desc("<scheme.yaml>"));
static cl::opt<std::string> classFolder(cl::Positional, cl::Required,
                                        cl::sub(gradeCommand),
                                        cl::desc("<folder of submissions>"));
static cl::opt<std::string>
    outputFolder("o", cl::sub(gradeCommand), cl::init("grades"),
                 cl::value_desc("folder"),
                 cl::desc("Where the scores and reports go (default: grades)"));
static cl::opt<bool> again("again", cl::sub(gradeCommand),
                           cl::desc("Also grade those whose marks are saved"));
static JobsFlag jobsFlag(gradeCommand);

namespace {
class Submission {
public:
  Submission(const Scheme &scheme, StringRef name)
      : marks{name.str(), {}, std::vector<int64_t>(scheme.groups.size())},
        scheme(scheme), source(classFolder + "/" + marks.name),
        fingerprint(llvm::utohexstr(scheme.fingerprint) + "-" +
                    llvm::utohexstr(fingerprintFiles(source))) {}

  /// Takes the marks of an earlier run, if they still hold.
  bool restore();
  llvm::Error grade();

  Marks marks;

private:
  llvm::Error build(StringRef copy);
  llvm::Error runGroup(size_t index, StringRef copy);
  llvm::Error save() const;
  std::string getSavedPath() const {
    return outputFolder + "/.saved/" + marks.name;
  }
  std::string getReportPath() const {
    return outputFolder + "/reports/" + marks.name + ".txt";
  }

  const Scheme &scheme;
  std::string source, fingerprint, report;
};
} // namespace

bool Submission::restore() {
  auto file = llvm::expectedToOptional(readFile(getSavedPath()));
  std::optional<json::Value> saved;
  if (file && fs::exists(getReportPath()))
    saved = llvm::expectedToOptional(json::parse((*file)->getBuffer()));
  if (!saved)
    return false;
  json::Path::Root root;
  json::ObjectMapper fields(*saved, root);
  Marks old{marks.name};
  std::string oldFingerprint;
  if (!fields || !fields.map("fingerprint", oldFingerprint) ||
      !fields.map("problem", old.problem) ||
      !fields.map("passed", old.passed) || oldFingerprint != fingerprint ||
      old.passed.size() != marks.passed.size())
    return false;
  marks = std::move(old);
  return true;
}

llvm::Error Submission::save() const {
  double most = 0;
  for (const TestGroup &group : scheme.groups)
    most += group.weight;
  if (llvm::Error error = writeFile(
          getReportPath(), makePrintable(marks.name) + ": " +
                               formatScore(marks.getTotal(scheme)) + " of " +
                               formatScore(most) + "\n" + report))
    return error;
  json::Value saved = json::Object{{"fingerprint", fingerprint},
                                   {"problem", marks.problem},
                                   {"passed", marks.passed}};
  return writeFile(getSavedPath(), llvm::formatv("{0}\n", saved).str());
}

llvm::Error Submission::build(StringRef copy) {
  const ProcessLimits limits = {scheme.buildSeconds, kBuildMemoryMiB,
                                kBuildOutputMiB};
  auto judge = [&](llvm::Expected<ProcessResult> run,
                   const char *problem) -> llvm::Error {
    if (!run || run->succeeded())
      return run.takeError();
    marks.problem = problem;
    const std::string log = run->output + run->errors;
    report =
        "\n" + marks.problem + ": " +
        (run->ending == ProcessResult::Exited
             ? "exit status " + std::to_string(run->code)
             : judgeRun(*run, limits).detail) +
        "\n" +
        indentLines(makePrintable(StringRef(log).take_back(kBuildLogBytes)));
    return llvm::Error::success();
  };

  const ShellCommand copying{"copy",
                             "cp -Rp -- {from}/. {to} && chmod -R u+w {to}"};
  if (llvm::Error error =
          judge(copying.run(Course(), {.arguments = {}, .limits = limits},
                            {{"{from}", source}, {"{to}", copy}}),
                "cannot be copied");
      error || !marks.problem.empty() || scheme.build.empty())
    return error;
  Course course = scheme.course;
  course.submission = copy;
  return judge(
      ShellCommand{"build", scheme.build}.run(
          course, {.arguments = {}, .folder = copy.str(), .limits = limits}),
      "does not build");
}

/// Says why the test failed, or nothing.
static llvm::Expected<std::string>
runTest(const TestProgram &test, const Runner &runner, bool isRefused) {
  auto explain = [](const Outcome &outcome) {
    return describe(outcome.verdict).str() + "\n" +
           indentLines(indentLines(outcome.detail));
  };
  if (isRefused) {
    llvm::Expected<Outcome> outcome = runner.compileFile(test.path);
    if (!outcome)
      return outcome.takeError();
    return outcome->isRefusal  ? ""
           : outcome->passed() ? "accepted, though it has an error\n"
                               : explain(*outcome);
  }
  auto expected = test.readExpected();
  if (!expected)
    return expected.takeError();
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  llvm::Expected<Outcome> outcome = test.run(runner, *expected, *scratch);
  if (!outcome)
    return outcome.takeError();
  return outcome->passed() ? "" : explain(*outcome);
}

llvm::Error Submission::runGroup(size_t index, StringRef copy) {
  const TestGroup &group = scheme.groups[index];
  auto course = std::make_shared<Course>(*group.options.course);
  course->submission = copy;
  RunnerOptions options = group.options;
  options.course = course;
  llvm::Expected<Runner> runner = Runner::create(options);
  if (!runner)
    return runner.takeError();

  std::string failures;
  for (const TestProgram &test : group.tests) {
    llvm::Expected<std::string> failure =
        runTest(test, *runner, group.isRefused);
    if (!failure)
      return failure.takeError();
    if (failure->empty())
      ++marks.passed[index];
    else
      failures += "  " + makePrintable(test.name) + ": " + *failure;
  }
  report += llvm::formatv(
      "\n{0}: {1} of {2}, with {3} of {4} tests passed\n{5}",
      makePrintable(group.name), formatScore(marks.getScore(scheme, index)),
      formatScore(group.weight), marks.passed[index], group.tests.size(),
      failures);
  return llvm::Error::success();
}

llvm::Error Submission::grade() {
  llvm::Expected<ScratchFolder> copy = ScratchFolder::create();
  if (!copy)
    return copy.takeError();
  if (llvm::Error error = build(copy->path()))
    return error;
  for (size_t i = 0; i < scheme.groups.size() && marks.problem.empty(); ++i)
    if (llvm::Error error = runGroup(i, copy->path()))
      return error;
  return save();
}

static llvm::Expected<std::vector<std::string>> findStudents() {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(classFolder, error), end;
       entry != end && !error; entry.increment(error)) {
    const StringRef name = llvm::sys::path::filename(entry->path());
    if (name.starts_with(".") || name == "__MACOSX" ||
        fs::equivalent(entry->path(), outputFolder))
      continue;
    if (fs::is_directory(entry->path()))
      names.push_back(name.str());
    else
      llvm::WithColor::warning(llvm::errs(), "sysy-test")
          << "'" << makePrintable(name)
          << "' is not a folder, and is not graded; unpack it if it is a "
             "submission\n";
  }
  if (error)
    return makeError("cannot read '" + classFolder + "': " + error.message());
  if (names.empty())
    return makeError("'" + classFolder + "' has no folder for any student");
  llvm::sort(names);
  return names;
}

/// A wrapper that cannot start would give the whole class nothing.
static llvm::Error checkWrapper(const Scheme &scheme) {
  if (scheme.course.wrapper.empty()) {
    llvm::WithColor::note(llvm::errs(), "sysy-test")
        << "this is no sandbox: submissions run with your rights, unless the "
           "scheme has a 'wrapper'\n";
    return llvm::Error::success();
  }
  llvm::Expected<ScratchFolder> folder = ScratchFolder::create();
  if (!folder)
    return folder.takeError();
  Course course = scheme.course;
  course.submission = folder->path();
  auto run = ShellCommand{"wrapper", "true"}.run(
      course, {.arguments = {},
               .folder = course.submission,
               .limits = {scheme.buildSeconds}});
  if (!run || run->succeeded())
    return run.takeError();
  return makeError("the wrapper cannot run a command: " + excerpt(run->errors));
}

static llvm::Expected<int> gradeClass() {
  llvm::Expected<Scheme> scheme = Scheme::read(schemePath);
  if (!scheme)
    return scheme.takeError();
  llvm::Expected<std::vector<std::string>> names = findStudents();
  if (!names)
    return names.takeError();
  if (llvm::Error error = checkWrapper(*scheme))
    return error;
  for (const char *part : {"/reports", "/.saved"})
    if (llvm::Error error = createFolder(outputFolder + part))
      return error;

  std::vector<Marks> all(names->size());
  Progress progress(all.size());
  auto work = [&](size_t index) -> llvm::Error {
    Submission submission(*scheme, (*names)[index]);
    const bool isSaved = !again && submission.restore();
    if (!isSaved)
      if (llvm::Error error = submission.grade())
        return error;
    const Marks &marks = all[index] = submission.marks;
    progress.advanceInOrder(
        index, !marks.problem.empty(),
        makePrintable(marks.name) + ": " +
            formatScore(marks.getTotal(*scheme)) +
            (marks.problem.empty() ? "" : ", " + marks.problem) +
            (isSaved ? " (as saved)\n" : "\n"));
    return llvm::Error::success();
  };
  if (llvm::Error error = jobsFlag.forEach(all.size(), work))
    return error;
  progress.finish();

  if (llvm::Error error = writeFile(outputFolder + "/scores.csv",
                                    formatScoresAsCSV(*scheme, all)))
    return error;
  if (llvm::Error error = writeFile(outputFolder + "/scores.json",
                                    formatScoresAsJSON(*scheme, all)))
    return error;
  llvm::outs() << all.size() << " graded; see " << outputFolder
               << "/scores.csv and " << outputFolder << "/reports\n";
  return 0;
}
