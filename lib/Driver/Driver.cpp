//===- Driver.cpp - The sysyc command -------------------------------------===//
//
// A compilation reads a program, takes it down to the level that the action
// needs, and then prints, links or runs it. An output is made whole in memory
// first, so that an error leaves no file, and an existing one as it was.
//
//===----------------------------------------------------------------------===//

#include "SysY/Driver/Driver.h"
#include "Explore.h"
#include "Koopa/Koopa.h"
#include "PassControl.h"
#include "Portable.h"
#include "ProvePasses.h"
#include "SysY/Driver/Options.h"
#include "SysY/Driver/Resume.h"
#include "SysY/Driver/VerifyPasses.h"
#include "SysY/Interpreter/Interpreter.h"
#include "SysY/Support/Report.h"
#include "SysY/Target/Assembly.h"
#include "SysY/Target/LLVMIR.h"
#include "SysY/Toolchain/Toolchain.h"
#include "TargetFit.h"
#include "VerifyChanges.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Support/Timing.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace mlir;
using namespace mlir::sysy;

/// No more is read, so an endless stream gets an error. The IR of the largest
/// source that the language allows is smaller.
constexpr size_t kMaxInputBytes = size_t{512} << 20;

/// What `--verify-passes` allows the assembly, which the interpreter has just
/// shown to end.
constexpr ProcessLimits kVerifyLimits = {.seconds = 120, .outputMiB = 1024};

/// For `--prove-passes`, which makes dozens of proofs.
constexpr double kSecondsForEachPass = 10;

/// A shell gives this, plus the signal's number, for a program that was killed.
constexpr int kSignalStatus = 128;

namespace {

class Compilation {
public:
  Compilation(const Options &options, PassList list, std::string contents);

  /// Gives the exit status.
  int run();
  /// Reports `error`, if it is one, and finishes the diagnostics.
  int finish(llvm::Error error);

private:
  LogicalResult compile();
  LogicalResult translateSource();
  LogicalResult resume();
  LogicalResult startVerifier();
  LogicalResult startProver(bool isSource);
  LogicalResult runPasses();
  LogicalResult runAndExplore(PassManager &passes);
  LogicalResult printModule();
  LogicalResult interpretModule();
  LogicalResult useAssembly();
  LogicalResult verifyAssembly(StringRef assembly);
  LogicalResult linkAndRun(StringRef assembly);

  LogicalResult write(StringRef contents, FileKind kind = FileKind::Data);
  /// Reports `error`, which is about no place in the program, if it is one.
  LogicalResult check(llvm::Error error);
  /// What the files round a faulty pass are named after.
  std::string getStem() const {
    return options.input == "-" ? "stdin"
                                : llvm::sys::path::stem(options.input).str();
  }
  Platform getPlatform() {
    Target target = Target::of(*module);
    return {.march = target.getName(), .threads = target.hasThreads()};
  }

  const Options &options;
  PassList list;
  std::string contents;
  SourceFile source;
  Diagnostics diagnostics;
  MLIRContext context{MLIRContext::Threading::DISABLED};
  DefaultTimingManager timing;
  TimingScope timer;
  OwningOpRef<ModuleOp> module;
  /// Standard input, which `--verify-passes` gives to every run.
  std::string programInput;
  std::optional<PassVerifier> verifier;
  std::optional<PassProver> passProver;
  int programStatus = 0;
};

} // namespace

Compilation::Compilation(const Options &options, PassList list,
                         std::string contents)
    : options(options), list(std::move(list)), contents(std::move(contents)),
      source(options.input == "-" ? "<stdin>" : options.input, this->contents),
      diagnostics(source, llvm::errs(), options.diagnostics) {
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Remark &&
        !this->options.remarks)
      return;
    // What the program has printed so far comes first.
    llvm::outs().flush();
    diagnostics.report(diagnostic);
    diagnostics.flush();
  });
  enableRemarks(options.remarks || !options.explore.empty());
  if (options.statistics)
    llvm::EnableStatistics(/*DoPrintOnExit=*/false);
  timing.setEnabled(options.timePasses);
  timing.setDisplayMode(DefaultTimingManager::DisplayMode::List);
  timer = timing.getRootScope();
}

LogicalResult Compilation::check(llvm::Error error) {
  if (!error)
    return success();
  Message &message =
      diagnostics.report(Severity::Error, llvm::toString(std::move(error)));
  message.file.clear();
  return failure();
}

LogicalResult Compilation::write(StringRef contents, FileKind kind) {
  if (diagnostics.hasErrors())
    return failure();
  if (options.output.empty())
    return success();
  return check(writeFile(options.output, contents, kind));
}

int Compilation::run() {
  bool compiled = succeeded(compile());
  if (!compiled && !diagnostics.hasErrors())
    return finish(makeError("internal error: a step failed without a word"));
  return finish(llvm::Error::success());
}

int Compilation::finish(llvm::Error error) {
  std::ignore = check(std::move(error));
  diagnostics.finish();
  timer.stop();
  timing.print();
  if (options.statistics)
    llvm::PrintStatistics(llvm::errs());
  return diagnostics.hasErrors() ? 1 : programStatus;
}

LogicalResult Compilation::compile() {
  // No SysY program begins as a printed module does.
  StringRef start = source.getText().ltrim();
  bool isModule = isKoopa(source) ||
                  StringRef(options.input).ends_with(".mlir") ||
                  (options.input == "-" &&
                   (start.starts_with("module ") || start.starts_with("#loc")));
  if (failed(isModule ? resume() : translateSource()))
    return failure();
  if (options.action == Action::SyntaxOnly ||
      options.action == Action::PrintAST)
    return success();

  if (failed(applyTarget(*module, options, isKoopa(source))))
    return failure();
  if (options.action == Action::VerifyPasses && failed(startVerifier()))
    return failure();
  if (options.action == Action::ProvePasses && failed(startProver(!isModule)))
    return failure();
  if (options.level && failed(runPasses()))
    return failure();
  if (passProver)
    programStatus = passProver->finish();

  switch (options.action) {
  case Action::PrintIR:
  case Action::PrintLLVMIR:
  case Action::PrintKoopa:
    return printModule();
  case Action::Interpret:
  case Action::Check:
    return interpretModule();
  default:
    return useAssembly();
  }
}

LogicalResult Compilation::translateSource() {
  TimingScope scope = timer.nest("Parse and check");
  std::unique_ptr<ast::Program> program;
  // Checking warns of what does happen, so it drops the warnings of what may.
  if (options.action == Action::Check) {
    Diagnostics unheard(source, llvm::nulls());
    program = analyze(unheard, options.frontend);
  }
  if (!program)
    program = analyze(diagnostics, options.frontend);
  if (!program)
    return failure();
  if (options.action == Action::SyntaxOnly)
    return success();
  if (options.action == Action::PrintAST) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    ast::dump(*program, source, stream);
    return write(text);
  }
  scope.stop();
  scope = timer.nest("Generate IR");
  module = generateIR(*program, source, context);
  return options.pipeline.verify ? verify(*module) : success();
}

LogicalResult Compilation::resume() {
  if (options.action == Action::PrintAST)
    return check(makeError(Twine(isKoopa(source) ? "Koopa" : "a .mlir file") +
                           " has no syntax tree"));
  if (contents.size() == kMaxInputBytes)
    return check(makeError("'" + source.getName() + "' is larger than " +
                           Twine(kMaxInputBytes >> 20) + " MiB"));
  TimingScope scope = timer.nest("Read IR");
  module = isKoopa(source) ? readKoopa(source, context)
                           : readModule(source, context);
  if (!module)
    return failure();

  Level level = *getLevel(*module);
  if (options.level && options.level < level)
    return emitError(module->getLoc())
           << "the module is on the " << getLevelName(level)
           << " level, and cannot go back up to "
           << getLevelName(*options.level);
  return success();
}

LogicalResult Compilation::startVerifier() {
  if (failed(check(readStart("-", kMaxInputBytes).moveInto(programInput))))
    return failure();
  verifier.emplace(programInput, getStem());
  return verifier->start(*module);
}

LogicalResult Compilation::startProver(bool isSource) {
  auto prover =
      prover::Prover::create({options.unroll.value_or(prover::Limits().unroll),
                              options.timeout.value_or(kSecondsForEachPass)});
  if (!prover)
    return check(prover.takeError());
  passProver.emplace(std::move(*prover), *module, isSource, diagnostics,
                     getStem());
  return success();
}

/// Whether the user sees the passes, and so expects them one after another.
static bool watchesPasses(const Options &options) {
  const PassControl &control = options.control;
  return !options.explore.empty() || options.remarks || options.timePasses ||
         control.printAfterAll || !control.printBefore.empty() ||
         !control.printAfter.empty();
}

LogicalResult Compilation::runPasses() {
  PassManager passes(&context, ModuleOp::getOperationName());
  // Our passes rely on valid IR, which an inserted one may not leave.
  passes.enableVerifier(false);
  if (!verifier &&
      (options.pipeline.verify || !options.control.insertions.empty()))
    verifyChanges(passes);
  passes.enableTiming(timer);
  list.fitTo(*module);
  list.keepLevels(*getLevel(*module), *options.level);
  list.skipStagesOf(*module);
  for (StringRef name : watchPasses(passes, list, options))
    diagnostics.report(Severity::Warning,
                       "the pass '" + name +
                           "' does not run in this compilation");
  list.moveTo(passes,
              /*oneAtATime=*/verifier || passProver || watchesPasses(options));
  if (verifier)
    verifier->watch(passes);
  if (passProver)
    passProver->watch(passes);
  return options.explore.empty() ? passes.run(*module) : runAndExplore(passes);
}

LogicalResult Compilation::runAndExplore(PassManager &passes) {
  explorer::Recorder recorder(source, *module, passes,
                              findLevelEnds(list, *getLevel(*module)));
  if (failed(passes.run(*module)) || diagnostics.hasErrors())
    return failure();
  return check(writeExplorerPage(recorder, options, contents, getPlatform()));
}

LogicalResult Compilation::printModule() {
  TimingScope scope = timer.nest("Print");
  std::string text;
  llvm::raw_string_ostream stream(text);
  if (options.action == Action::PrintKoopa) {
    if (failed(
            printKoopa(*module, stream, /*plain=*/!options.pipeline.optimize)))
      return failure();
  } else if (options.action == Action::PrintLLVMIR) {
    if (failed(printLLVMIR(*module, stream)))
      return failure();
  } else {
    if (options.level == Level::LLVM)
      makePortable(*module);
    module->print(stream, OpPrintingFlags().assumeVerified().enableDebugInfo(
                              options.pipeline.debugInfo));
    if (!text.ends_with('\n'))
      stream << '\n';
  }
  return write(text);
}

LogicalResult Compilation::interpretModule() {
  TimingScope scope = timer.nest("Interpret");
  std::string timers;
  llvm::raw_string_ostream timerStream(timers);
  llvm::raw_fd_ostream &output = llvm::outs();
  Execution execution = interpret(
      *module, stdin, output,
      {.check = options.action == Action::Check, .timers = &timerStream});
  output.flush();
  llvm::errs() << timers;
  programStatus = execution.exitStatus;
  if (std::error_code error = output.error()) {
    output.clear_error();
    return check(makeError("cannot write '<stdout>': " + error.message()));
  }
  return success(execution.exited());
}

LogicalResult Compilation::useAssembly() {
  std::string assembly;
  llvm::raw_string_ostream stream(assembly);
  TimingScope scope = timer.nest("Print");
  if (failed(printAssembly(*module, stream,
                           {.debugInfo = options.pipeline.debugInfo})))
    return failure();
  scope.stop();
  if (options.action == Action::Link || options.action == Action::Run)
    return linkAndRun(assembly);
  if (verifier && failed(verifyAssembly(assembly)))
    return failure();
  return write(assembly);
}

LogicalResult Compilation::verifyAssembly(StringRef assembly) {
  Platform platform = getPlatform();
  platform.strictRuntime = true;
  ProcessResult result;
  if (failed(check(runAssembly(platform, assembly, programInput, kVerifyLimits)
                       .moveInto(result))))
    return failure();
  bool exited = result.ending == ProcessResult::Exited;
  if (failed(verifier->checkAssembly(
          result.output, exited ? std::optional(result.code) : std::nullopt)))
    return failure();
  diagnostics.report(Severity::Remark, "the result is the same after each of " +
                                           Twine(verifier->getNumVerified()) +
                                           " passes, and in the assembly");
  return success();
}

LogicalResult Compilation::linkAndRun(StringRef assembly) {
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return check(scratch.takeError());
  auto executable = linkAssembly(getPlatform(), assembly, *scratch);
  if (!executable)
    return check(executable.takeError());
  auto image = readFile(*executable);
  if (!image)
    return check(image.takeError());
  if (failed(write((*image)->getBuffer(), FileKind::Executable)))
    return failure();
  if (options.action == Action::Link)
    return success();

  auto command = getRunCommand(getPlatform(), *executable);
  if (!command)
    return check(command.takeError());
  llvm::Expected<ProcessResult> result = runAttached(*command);
  if (!result)
    return check(result.takeError());
  programStatus = result->code;
  if (result->ending == ProcessResult::Exited)
    return success();
  programStatus += kSignalStatus;
  if (result->code != SIGINT && result->code != SIGPIPE)
    diagnostics.report(Severity::Note,
                       "the program was killed by " +
                           describeSignal(result->code) +
                           "; 'sysyc --check' finds undefined acts");
  return success();
}

/// For an error that comes before there is a program. Gives the exit status.
static int reportIfError(llvm::Error error) {
  if (!error)
    return 0;
  llvm::WithColor::error(llvm::errs(), "sysyc")
      << llvm::toString(std::move(error)) << '\n';
  return 1;
}

/// Runs the command in sysy-opt, and gives the exit status.
static int handOver(ArrayRef<const char *> arguments) {
  std::vector<std::string> command = {getBinaryFolder() + "/sysy-opt",
                                      kHostFlag.str()};
  llvm::append_range(command, arguments);
  llvm::Expected<ProcessResult> result = runAttached(command);
  if (!result)
    return reportIfError(result.takeError());
  if (result->ending == ProcessResult::Exited)
    return result->code;
  reportIfError(
      makeError("the compilation with inserted passes was killed by " +
                describeSignal(result->code)));
  return kSignalStatus + result->code;
}

static int runCommand(ArrayRef<const char *> arguments, bool isHost) {
  llvm::Expected<Options> options = parseOptions(arguments);
  if (!options)
    return reportIfError(options.takeError());
  if (!isHost && !options->control.insertions.empty())
    return handOver(arguments);
  llvm::Expected<PassList> list = listControlledPasses(*options);
  if (!list)
    return reportIfError(list.takeError());

  std::string text;
  llvm::raw_string_ostream stream(text);
  if (options->action == Action::Help)
    printHelp(stream);
  if (options->action == Action::Version)
    stream << "sysyc " << getVersion() << '\n';
  if (options->action == Action::ListPasses) {
    list->keepLevels(Level::SysY, *options->level);
    Target target = options->target.value_or(Target());
    target.cores += options->threads;
    list->fitTo(target);
    printPassList(*list, stream);
  }
  if (!text.empty())
    return reportIfError(writeFile("-", text));

  std::string contents;
  llvm::Error error =
      readStart(options->input, kMaxInputBytes).moveInto(contents);
  auto *compilation =
      new Compilation(*options, std::move(*list), std::move(contents));
  llvm::BuryPointer(compilation);
  return error ? compilation->finish(std::move(error)) : compilation->run();
}

int sysy::runCompiler(ArrayRef<const char *> arguments) {
  return runCommand(arguments, /*isHost=*/false);
}

int sysy::runCompilerAsHost(ArrayRef<const char *> arguments) {
  return runCommand(arguments, /*isHost=*/true);
}
