//===- Compile.cpp - Calling the compiler under test ----------------------===//
//
// A command with `{src}` and `{out}` runs where the user is. One with fixed
// names needs a folder of its own, so that many can run at once. A submission
// gets one too, with a copy of the source that has no answer beside it and does
// not tell which test it is.
//
//===----------------------------------------------------------------------===//

#include "SysY/Testing/Text.h"
#include "Testing/Results.h"
#include "Testing/Trial/Shell.h"
#include "Testing/Trial/Trial.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>

using namespace mlir;
using namespace mlir::sysy;
namespace fs = llvm::sys::fs;

/// These stop a compiler that has run away; no sound one comes near them.
constexpr uint64_t kCompilerMemoryMiB = 8192, kCompilerOutputMiB = 256;

/// A shell adds this to the signal that ended its command.
constexpr int kFirstSignal = 128;

static Outcome judgeCompiler(const ProcessResult &run,
                             const ProcessLimits &limits) {
  std::string message = run.errors + run.output;
  // Inside a pipeline or a script, the shell turns a signal into a status.
  int signal = run.ending == ProcessResult::Signalled ? run.code
               : run.ending == ProcessResult::Exited  ? run.code - kFirstSignal
                                                      : 0;
  if (signal > 0 && signal <= SIGSYS)
    return {Verdict::CompilerCrash,
            excerpt("killed by " + describeSignal(signal) + "\n" + message)};
  if (run.ending != ProcessResult::Exited)
    return {run.ending == ProcessResult::TimeLimit ? Verdict::CompilerTimeOut
                                                   : Verdict::CompilerCrash,
            judgeRun(run, limits).detail};
  if (run.code != 0)
    return {
        Verdict::CompileError,
        excerpt("exit status " + std::to_string(run.code) + "\n" + message)};
  return {};
}

llvm::Error Trial::runCompiler(StringRef command, StringRef source,
                               StringRef output, StringRef folder) {
  ShellCommand shell{"--compiler", command};
  bool isGraded = !course.submission.empty();
  if (!folder.empty())
    shell.linkNamedFiles(course, isGraded ? course.submission : course.here,
                         folder);
  ProcessLimits limits = {options.compileSeconds, kCompilerMemoryMiB,
                          kCompilerOutputMiB};
  llvm::Expected<ProcessResult> run = shell.run(
      course, {.arguments = {}, .folder = folder.str(), .limits = limits},
      {{"{src}", source}, {"{out}", output}, {"{march}", platform.march}});
  if (!run)
    return run.takeError();
  // A submission that lacks its compiler has only itself to blame.
  bool hasStarted = !shell.couldNotStart(*run);
  if (!hasStarted && !isGraded)
    return makeError("cannot run the compiler: " + excerpt(run->errors) +
                     (folder.empty() ? ""
                                     : "\nit runs in a folder of its own; "
                                       "{here} stands for the current one"));
  outcome = judgeCompiler(*run, limits);
  outcome.compileSeconds = run->seconds;
  outcome.isRefusal = hasStarted && outcome.verdict == Verdict::CompileError;
  remarks = run->errors + run->output;
  if (!outcome.passed())
    outcome.message = remarks;
  return llvm::Error::success();
}

void Trial::failForLackOf(const Twine &output) {
  outcome.verdict = Verdict::CompileError;
  outcome.detail =
      excerpt(("the compiler wrote no " + output + " file\n" + remarks).str());
  outcome.message = remarks;
}

/// What a compiler has left in `path`. A link is not followed: it could lead to
/// what a wrapper hides.
static std::optional<std::string> readLeftFile(const std::string &path) {
  fs::file_status status;
  if (fs::status(path, status, /*follow=*/false) ||
      !fs::is_regular_file(status))
    return std::nullopt;
  return llvm::expectedToOptional(readStart(path, kCompilerOutputMiB << 20));
}

llvm::Error Trial::compileInOwnFolder(StringRef command, StringRef source) {
  llvm::Expected<ScratchFolder> folder = ScratchFolder::create();
  if (!folder)
    return folder.takeError();
  auto text = readFile(source);
  if (!text)
    return text.takeError();
  StringRef program = (*text)->getBuffer();
  program.consume_front(kByteOrderMark);
  std::string copy =
      folder->file(course.reads.empty()
                       ? "program" + llvm::sys::path::extension(source).str()
                       : course.reads);
  if (llvm::Error error = writeFile(copy, program))
    return error;
  if (llvm::Error error =
          runCompiler(command, copy, folder->file(kCode), folder->path());
      error || !outcome.passed())
    return error;

  bool hasOut = command.contains("{out}");
  std::optional<std::string> code;
  for (const std::string &name :
       hasOut ? std::vector{kCode.str()} : course.writes) {
    if (code && !code->empty())
      break;
    if (std::optional<std::string> left = readLeftFile(folder->file(name))) {
      code = std::move(left);
      outputName = name;
    }
  }
  std::string errors =
      readLeftFile(folder->file(course.errorFile)).value_or("");
  outcome.isRefusal = !StringRef(errors).trim().empty();
  if (outcome.isRefusal && (!code || code->empty())) {
    outcome.verdict = Verdict::CompileError;
    outcome.detail = excerpt(course.errorFile + " says:\n" + errors);
    outcome.message = errors;
  } else if (!code) {
    failForLackOf(hasOut ? "{out}" : llvm::join(course.writes, " or "));
  }
  return code ? writeFile(scratch.file(kCode), *code) : llvm::Error::success();
}

llvm::Error Trial::compile(StringRef command, StringRef source) {
  // An absolute path is never taken for an option, and survives a `cd`.
  SmallString<128> path = source;
  std::ignore = fs::make_absolute(path);
  sourcePath = path.str();
  if (!course.submission.empty() || !command.contains("{src}") ||
      !command.contains("{out}"))
    return compileInOwnFolder(command, path);
  if (llvm::Error error = runCompiler(command, path, scratch.file(kCode), ""))
    return error;
  if (outcome.passed() && !fs::is_regular_file(scratch.file(kCode)))
    failForLackOf("{out}");
  return llvm::Error::success();
}
