//===- Link.cpp - From what a compiler wrote to an executable -------------===//
//
// Koopa goes through `sysyc -O0`, and LLVM IR through LLVM's code generator.
// Neither is optimised on the way, which would hide the compiler's own work.
//
//===----------------------------------------------------------------------===//

#include "SysY/Testing/Text.h"
#include "Testing/Trial/Shell.h"
#include "Testing/Trial/Trial.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::sysy;

llvm::Error Trial::runStep(std::vector<std::string> arguments) {
  ProcessLimits limits = {.seconds = options.compileSeconds};
  auto run = runWrapped(course, {.arguments = std::move(arguments),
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
}

llvm::Error Trial::translateKoopa(StringRef code) {
  if (llvm::Error error = writeFile(scratch.file("program.koopa"), code))
    return error;
  platform.march = kBaseArch;
  linkInput = "koopa.s";
  return runStep({getBinaryFolder() + "/sysyc", "-w", "-O0", "program.koopa",
                  "-o", linkInput});
}

/// Takes from textual IR what ties it to the machine that made it. Each line
/// keeps its number.
static std::string makePortable(StringRef code) {
  static const llvm::Regex processor(
      R"re("(target-cpu|target-features|tune-cpu)"="[^"]*")re");
  std::string portable;
  for (StringRef line : llvm::split(code, '\n')) {
    std::string kept = line.ltrim().starts_with("target ") ? "" : line.str();
    while (line.starts_with("attributes ") && processor.match(kept))
      kept = processor.sub(R"("portable")", kept);
    portable += kept + '\n';
  }
  return portable;
}

llvm::Error Trial::translateLLVM(StringRef code) {
  llvm::Expected<std::string> clang = findTool(Tool::Clang);
  if (!clang)
    return clang.takeError();
  if (llvm::Error error =
          writeFile(scratch.file("program.ll"),
                    code.starts_with("BC") ? code : makePortable(code)))
    return error;
  linkInput = "program.o";
  std::vector<std::string> command = {*clang,
                                      "-fno-pie",
                                      "-ffp-contract=off",
                                      "-O2",
                                      "-Xclang",
                                      "-disable-llvm-passes",
                                      "-w",
                                      "-fno-crash-diagnostics",
                                      "-c",
                                      "program.ll",
                                      "-o",
                                      linkInput};
  Machine machine = getMachine(platform.march);
  if (machine == Machine::AArch64)
    command.emplace_back("--target=aarch64-linux-gnu");
  else
    command.insert(command.end(),
                   {machine == Machine::RV32 ? "--target=riscv32-linux-elf"
                                             : "--target=riscv64-linux-gnu",
                    "-march=" + platform.march, "-mcmodel=medany"});
  return runStep(std::move(command));
}

/// The runtime's object file. Its compiler is optional, so it is not made with
/// the tools, but once in a run.
static llvm::Expected<StringRef> getAArch64Runtime(const std::string &gcc) {
  static std::mutex mutex;
  static std::string object;
  std::scoped_lock lock(mutex);
  if (!object.empty())
    return object;
  llvm::Expected<std::string> source = findResource("sylib.c");
  if (!source)
    return source.takeError();
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  std::string path = scratch->file("sylib.o");
  auto run = runCaptured({{gcc, "-O2", "-c", *source, "-o", path}});
  if (!run)
    return run.takeError();
  if (!run->succeeded())
    return makeError("cannot build the runtime for AArch64; is the package "
                     "libc6-dev-arm64-cross installed?\n" +
                     excerpt(run->errors));
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  return object = (*file)->getBuffer();
}

llvm::Error Trial::linkForAArch64() {
  llvm::Expected<std::string> gcc = findTool(Tool::GccAArch64);
  if (!gcc)
    return gcc.takeError();
  llvm::Expected<StringRef> runtime = getAArch64Runtime(*gcc);
  if (!runtime)
    return runtime.takeError();
  if (llvm::Error error = writeFile(scratch.file("sylib.o"), *runtime))
    return error;
  return runStep({*gcc, "-march=armv8-a", "-static", linkInput, "sylib.o", "-o",
                  kExecutable.str()});
}

llvm::Error Trial::linkForRISCV() {
  auto commands = getLinkCommands(platform, linkInput, kExecutable);
  if (!commands)
    return commands.takeError();
  for (const std::vector<std::string> &step : *commands)
    if (llvm::Error error = runStep(step); error || !outcome.passed())
      return error;
  return llvm::Error::success();
}

llvm::Error Trial::link() {
  auto file = readFile(scratch.file(kCode));
  if (!file)
    return file.takeError();
  StringRef code = (*file)->getBuffer();
  auto failForMachine = [&](std::string detail) {
    outcome.verdict = Verdict::WrongMachine;
    outcome.detail = std::move(detail);
    return llvm::Error::success();
  };
  CodeKind kind = recognizeCode(code);
  if (course.emits != CodeKind::Any && kind != course.emits)
    return failForMachine(
        ("the compiler must write " + describe(course.emits) + ", and wrote " +
         (kind == CodeKind::Assembly ? "none" : describe(kind)))
            .str());
  if (!course.runWith.empty())
    return llvm::Error::success();

  Machine machine =
      kind == CodeKind::Assembly ? recognizeMachine(code) : Machine::Unknown;
  std::string mismatch = describeMismatch(machine, platform.march);
  // No assembler would object to this one.
  if (machine == Machine::RV32 && !mismatch.empty())
    return failForMachine(mismatch);
  if (machine == Machine::RISCV && getMachine(platform.march) == Machine::RV64)
    suspicion = "no instruction is RV64's alone; for RV32, use --march=rv32im "
                "or --course=pku";

  if (kind != CodeKind::Assembly)
    if (llvm::Error error = kind == CodeKind::Koopa ? translateKoopa(code)
                                                    : translateLLVM(code);
        error || !outcome.passed())
      return error;
  if (llvm::Error error = getMachine(platform.march) == Machine::AArch64
                              ? linkForAArch64()
                              : linkForRISCV())
    return error;
  if (!outcome.passed() && !mismatch.empty())
    return failForMachine(mismatch);
  return llvm::Error::success();
}
