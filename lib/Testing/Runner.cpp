//===- Runner.cpp - Compile, link and run with any compiler ---------------===//
//
// Each of the three steps either leaves the outcome passed or says what failed.
//
//===----------------------------------------------------------------------===//

#include "SysY/Testing/Runner.h"
#include "Support/Resources.h"
#include "SysY/Support/Target.h"
#include "SysY/Testing/Compilers.h"
#include "SysY/Testing/Text.h"
#include "Toolchain/CycleModel.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>

using namespace mlir;
using namespace mlir::sysy;

/// These stop a compiler that has run away; no sound one comes near them.
constexpr uint64_t kCompilerMemoryMiB = 8192, kCompilerOutputMiB = 256;

/// The statuses with which a shell reports on the command that it ran.
constexpr int kCannotExecute = 126, kNotFound = 127, kFirstSignal = 128;
/// The shell's `$0`, with which its own complaints begin.
constexpr StringLiteral kShellName = "--compiler";

llvm::Expected<Runner> Runner::create(RunnerOptions options) {
  if (!Target::parse(options.platform.march))
    return makeError(
        "'--march' takes rv64gc, with or without _zba and _zbb, not '" +
        options.platform.march + "'");
  llvm::Expected<std::string> command = resolveCompiler(options.compiler);
  if (!command)
    return command.takeError();
  return Runner(std::move(options), std::move(*command));
}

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

/// Whether the shell gave up on the command, which it would on every program. A
/// compiler may end with the same statuses for reasons of its own.
static bool couldNotStart(const ProcessResult &run) {
  return run.ending == ProcessResult::Exited &&
         (run.code == kCannotExecute || run.code == kNotFound) &&
         llvm::any_of(llvm::split(run.errors, '\n'), [](StringRef line) {
           return line.consume_front(kShellName) && line.starts_with(": ");
         });
}

llvm::Error Runner::compile(StringRef source, StringRef output,
                            Outcome &outcome) const {
  llvm::Expected<std::string> bash = findTool(Tool::Bash);
  if (!bash)
    return bash.takeError();
  ProcessLimits limits = {options.compileSeconds, kCompilerMemoryMiB,
                          kCompilerOutputMiB};
  llvm::Expected<ProcessResult> run =
      runCaptured({.arguments = {*bash, "-o", "pipefail", "-c",
                                 expandCommand(command, source, output,
                                               options.platform.march),
                                 kShellName.str()},
                   .limits = limits});
  if (!run)
    return run.takeError();
  if (couldNotStart(*run))
    return makeError("cannot run the compiler: " + excerpt(run->errors));
  outcome = judgeCompiler(*run, limits);
  outcome.compileSeconds = run->seconds;
  if (outcome.passed() && !llvm::sys::fs::is_regular_file(output)) {
    outcome.verdict = Verdict::CompileError;
    outcome.detail =
        excerpt("the compiler wrote no {out} file\n" + run->errors);
  }
  if (!outcome.passed())
    outcome.message = run->errors + run->output;
  return llvm::Error::success();
}

/// Bitcode has a magic number, and no assembly has a line such as `define
/// ...@`.
static bool isLLVMIR(StringRef code) {
  return code.starts_with("BC\xC0\xDE") ||
         llvm::any_of(llvm::split(code, '\n'), [](StringRef line) {
           return line.ltrim().starts_with("define ") && line.contains('@');
         });
}

llvm::Error Runner::link(const ScratchFolder &scratch, Outcome &outcome) const {
  auto runStep = [&](std::vector<std::string> arguments) -> llvm::Error {
    ProcessLimits limits = {.seconds = options.compileSeconds};
    auto run = runCaptured({.arguments = std::move(arguments),
                            .folder = scratch.path().str(),
                            .limits = limits});
    if (!run)
      return run.takeError();
    if (!run->succeeded()) {
      outcome.verdict = Verdict::LinkError;
      outcome.message = run->errors;
      outcome.detail = run->ending == ProcessResult::Exited
                           ? excerpt(run->errors)
                           : judgeRun(*run, limits).detail;
    }
    return llvm::Error::success();
  };

  std::string input = "program.s";
  auto code = readFile(scratch.file(input));
  if (!code)
    return code.takeError();
  if (isLLVMIR((*code)->getBuffer())) {
    llvm::Expected<std::string> clang = findTool(Tool::Clang);
    if (!clang)
      return clang.takeError();
    // LLVM's code generator alone: its optimiser would hide the compiler's
    // work.
    llvm::Error error = runStep(
        {*clang, "--target=riscv64-linux-gnu",
         "-march=" + options.platform.march, "-mcmodel=medany", "-fno-pie",
         "-ffp-contract=off", "-O2", "-Xclang", "-disable-llvm-passes", "-w",
         "-c", "-x", "ir", input, "-o", "program.o"});
    if (error || !outcome.passed())
      return error;
    input = "program.o";
  }
  auto commands = getLinkCommands(options.platform, input, "program");
  if (!commands)
    return commands.takeError();
  for (const std::vector<std::string> &step : *commands)
    if (llvm::Error error = runStep(step); error || !outcome.passed())
      return error;
  return llvm::Error::success();
}

/// Under the strict runtime, a program writes nothing to standard error. QEMU,
/// its plugin and the loader do as they fail, and each gives its name.
static bool hasEmulatorFailed(const ProcessResult &run) {
  StringRef name = StringRef(run.errors).split(": ").first;
  return run.code != 0 &&
         (name == "cycles" || name == "loader" || name == "qemu-riscv64" ||
          name == "mmap stack" || name.ends_with("/qemu-riscv64"));
}

static llvm::Error readInstructions(const ScratchFolder &scratch,
                                    Outcome &outcome) {
  auto report = readFile(scratch.file(kModelReport));
  if (!report)
    return report.takeError();
  StringRef count = (*report)->getBuffer().split("instructions ").second;
  if (count.consumeInteger(10, outcome.instructions))
    return makeError("QEMU's plugin has counted no instructions");
  return llvm::Error::success();
}

llvm::Error Runner::execute(StringRef input, const ScratchFolder &scratch,
                            StringRef plugin, Outcome &outcome) const {
  bool counts = plugin.empty() && !options.counter.empty();
  auto arguments = getRunCommand(options.platform, "program",
                                 counts ? StringRef(options.counter) : plugin);
  if (!arguments)
    return arguments.takeError();
  // With one name and no environment, a program's stack is always at the same
  // address, and so its modelled cycles repeat.
  auto run = runCaptured({.arguments = *arguments,
                          .inputFile = input.str(),
                          .folder = scratch.path().str(),
                          .emptyEnvironment = true,
                          .limits = options.limits});
  if (!run)
    return run.takeError();
  double compileSeconds = outcome.compileSeconds;
  outcome = judgeRun(*run, options.limits);
  if (outcome.passed() && options.platform.strictRuntime &&
      hasEmulatorFailed(*run))
    outcome = {Verdict::RunTimeCrash, excerpt(run->errors)};
  if (outcome.verdict == Verdict::RunTimeCrash) {
    outcome.message = run->errors;
    if (std::optional<uint64_t> cap = getMemoryCapMiB())
      outcome.detail += llvm::formatv(
          "\nulimit allows {0} MiB for QEMU, the globals and the stack", *cap);
  }
  outcome.compileSeconds = compileSeconds;
  outcome.runSeconds = run->seconds;
  return counts && outcome.passed() ? readInstructions(scratch, outcome)
                                    : llvm::Error::success();
}

llvm::Expected<Outcome> Runner::runFile(StringRef source, StringRef input,
                                        const ScratchFolder &scratch,
                                        StringRef plugin) const {
  // An absolute path is never taken for an option, and survives a `cd`.
  SmallString<128> path = source;
  std::ignore = llvm::sys::fs::make_absolute(path);
  Outcome outcome;
  if (llvm::Error error = compile(path, scratch.file("program.s"), outcome))
    return error;
  if (outcome.passed())
    if (llvm::Error error = link(scratch, outcome))
      return error;
  if (outcome.passed())
    if (llvm::Error error = execute(input, scratch, plugin, outcome))
      return error;
  return outcome;
}

llvm::Expected<Outcome> Runner::runText(StringRef source,
                                        StringRef input) const {
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  std::string sourceFile = scratch->file("program.sy");
  std::string inputFile = scratch->file("program.in");
  if (llvm::Error error = writeFile(sourceFile, source))
    return error;
  if (llvm::Error error = writeFile(inputFile, input))
    return error;
  return runFile(sourceFile, inputFile, *scratch);
}
