//===- Execute.cpp - Running what a compiler has made ---------------------===//

#include "Support/Resources.h"
#include "SysY/Testing/Text.h"
#include "Testing/Trial/Shell.h"
#include "Testing/Trial/Trial.h"
#include "Toolchain/CycleModel.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::sysy;

llvm::Error Trial::executeWithCommand(StringRef input) {
  ShellCommand shell{"--run-with", course.runWith};
  // The compiler's own folder is gone, with whatever else it left there.
  bool hasOwnFolder = outputName != kCode || !course.submission.empty();
  if (outputName != kCode)
    if (std::error_code error = llvm::sys::fs::copy_file(
            scratch.file(kCode), scratch.file(outputName)))
      return llvm::errorCodeToError(error);
  if (hasOwnFolder)
    shell.linkNamedFiles(course, course.here, scratch.path());
  auto run = shell.run(course,
                       {.arguments = {},
                        .inputFile = input.str(),
                        .folder = hasOwnFolder ? scratch.path().str() : "",
                        .limits = options.limits},
                       {{"{out}", scratch.file(outputName)}});
  if (!run)
    return run.takeError();
  if (shell.couldNotStart(*run))
    return makeError("cannot run the compiler's output: " +
                     excerpt(run->errors));
  double compileSeconds = outcome.compileSeconds;
  outcome = judgeRun(*run, options.limits);
  outcome.compileSeconds = compileSeconds;
  outcome.runSeconds = run->seconds;
  outcome.message = run->errors;
  // A simulator that gives up looks like a program that printed too little.
  if (!StringRef(run->errors).trim().empty())
    outcome.hint = "standard error: " + excerpt(run->errors);
  return llvm::Error::success();
}

/// Where `getint` drops the rest of its line and nothing else reads, that rest
/// can go beforehand. The runtime then serves a compiler that leaves the
/// dropping to it.
llvm::Expected<std::string> Trial::prepareInput(StringRef input) const {
  if (!course.language.has(Feature::LineInput))
    return input.str();
  auto source = readFile(sourcePath);
  if (!source)
    return source.takeError();
  for (StringRef reader : {"getch", "getarray", "getfloat", "getfarray"})
    if ((*source)->getBuffer().contains(reader))
      return input.str();
  auto text = readFile(input);
  if (!text)
    return text.takeError();
  std::string numbers;
  for (StringRef line : llvm::split((*text)->getBuffer(), '\n')) {
    StringRef word = llvm::getToken(line).first;
    if (!word.empty())
      numbers +=
          word.substr(0, word.find_first_not_of("0123456789", 1)).str() + '\n';
  }
  std::string path = scratch.file("numbers.in");
  if (llvm::Error error = writeFile(path, numbers))
    return error;
  return path;
}

llvm::Expected<std::vector<std::string>>
Trial::getEmulatorCommand(StringRef plugin) const {
  if (getMachine(platform.march) != Machine::AArch64)
    return getRunCommand(platform, kExecutable, plugin);
  llvm::Expected<std::string> qemu = findTool(Tool::QemuAArch64);
  if (!qemu)
    return qemu.takeError();
  // The contest's board has this core.
  return std::vector<std::string>{
      *qemu,  "-s",         std::to_string(getStackMiB(platform)) + "M",
      "-cpu", "cortex-a53", kExecutable.str()};
}

/// Under the strict runtime, a program writes nothing to standard error. QEMU,
/// its plugin and the loader do as they fail, and each gives its name.
static bool hasEmulatorFailed(const ProcessResult &run) {
  StringRef name = StringRef(run.errors).split(": ").first;
  return run.code != 0 &&
         (name == "cycles" || name == "loader" || name == "mmap stack" ||
          llvm::sys::path::filename(name).starts_with("qemu-"));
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

llvm::Error Trial::execute(StringRef input, StringRef plugin) {
  if (!plugin.empty() && !isModelled(options))
    return makeError("the cycle model knows only RISC-V, and no '--run-with'");
  if (!course.runWith.empty())
    return executeWithCommand(input);
  bool counts = plugin.empty() && !options.counter.empty();
  auto arguments =
      getEmulatorCommand(counts ? StringRef(options.counter) : plugin);
  if (!arguments)
    return arguments.takeError();
  llvm::Expected<std::string> inputFile = prepareInput(input);
  if (!inputFile)
    return inputFile.takeError();
  // With one name and no environment, a program's stack is always at the same
  // address, and so its modelled cycles repeat.
  auto run = runWrapped(course, {.arguments = *arguments,
                                 .inputFile = *inputFile,
                                 .folder = scratch.path().str(),
                                 .emptyEnvironment = true,
                                 .limits = options.limits});
  if (!run)
    return run.takeError();
  double compileSeconds = outcome.compileSeconds;
  outcome = judgeRun(*run, options.limits);
  if (outcome.passed() && platform.strictRuntime && hasEmulatorFailed(*run))
    outcome = {Verdict::RunTimeCrash, excerpt(run->errors)};
  if (outcome.verdict == Verdict::RunTimeCrash) {
    outcome.message = run->errors;
    if (std::optional<uint64_t> cap = getMemoryCapMiB())
      outcome.detail += llvm::formatv(
          "\nulimit allows {0} MiB for QEMU, the globals and the stack", *cap);
    if (!suspicion.empty())
      outcome.detail += "\n" + suspicion;
  }
  outcome.hint = suspicion;
  outcome.compileSeconds = compileSeconds;
  outcome.runSeconds = run->seconds;
  return counts && outcome.passed() ? readInstructions(scratch, outcome)
                                    : llvm::Error::success();
}
