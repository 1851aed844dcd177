//===- Runner.cpp - Compile, link and run with any compiler ---------------===//

#include "SysY/Testing/Runner.h"
#include "SysY/Support/Target.h"
#include "Testing/Trial/Recognize.h"
#include "Testing/Trial/Shell.h"
#include "Testing/Trial/Trial.h"

using namespace mlir;
using namespace mlir::sysy;

static llvm::Error checkMachine(const Platform &platform) {
  std::optional<Target> target = Target::parse(platform.march);
  if (!target && getMachine(platform.march) != Machine::AArch64)
    return makeError("'--march' takes rv64gc or rv64gcv, with or without _zba "
                     "and _zbb, rv32im or aarch64, not '" +
                     platform.march + "'");
  if (platform.threads && (!target || target->is32Bit()))
    return makeError("'--threads' needs libgomp, which only RV64 has here");
  if (!llvm::isPowerOf2_32(platform.vlen) || platform.vlen < 128 ||
      platform.vlen > 1024)
    return makeError("'--vlen' takes 128, 256, 512 or 1024");
  return llvm::Error::success();
}

llvm::Expected<Runner> Runner::create(RunnerOptions options) {
  if (!options.course)
    options.course =
        std::make_shared<Course>(llvm::cantFail(Course::parse({}, "")));
  if (llvm::Error error = checkMachine(options.platform))
    return error;
  llvm::Expected<std::string> command = getCompilerCommand(options);
  if (!command)
    return command.takeError();
  return Runner(std::move(options), std::move(*command));
}

llvm::Expected<Outcome> Runner::compileFile(StringRef source) const {
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  Trial trial(options, *scratch);
  if (llvm::Error error = trial.compile(command, source))
    return error;
  return trial.outcome;
}

llvm::Expected<Outcome> Runner::runFile(StringRef source, StringRef input,
                                        const ScratchFolder &scratch,
                                        StringRef plugin) const {
  Trial trial(options, scratch);
  if (llvm::Error error = trial.compile(command, source))
    return error;
  if (trial.outcome.passed())
    if (llvm::Error error = trial.link())
      return error;
  if (trial.outcome.passed())
    if (llvm::Error error = trial.execute(input, plugin))
      return error;
  return trial.outcome;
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

bool sysy::isModelled(const RunnerOptions &options) {
  return getMachine(options.platform.march) != Machine::AArch64 &&
         (!options.course || options.course->runWith.empty());
}
