//===- Oracle.cpp - Comparing a compiler with the interpreter -------------===//

#include "SysY/Testing/Oracle.h"
#include "SysY/Interpreter/Interpreter.h"
#include "SysY/Testing/Compilers.h"

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;

llvm::Error TestCase::save(const Twine &stem) const {
  if (llvm::Error error = writeFile((stem + ".sy").str(), source))
    return error;
  if (llvm::Error error = writeFile((stem + ".in").str(), input))
    return error;
  return writeFile((stem + ".out").str(), result);
}

Answer sysy::askInterpreter(const SourceFile &source, StringRef input,
                            uint64_t stepLimit, FrontendOptions options) {
  Answer answer;
  llvm::raw_string_ostream problem(answer.problem);
  Diagnostics diagnostics(source, problem, {.ignoreWarnings = true});
  if (std::unique_ptr<ast::Program> program = analyze(diagnostics, options)) {
    MLIRContext context(MLIRContext::Threading::DISABLED);
    OwningOpRef<ModuleOp> module = generateIR(*program, source, context);
    std::string output;
    llvm::raw_string_ostream stream(output);
    Execution run =
        interpret(*module, input, stream,
                  {.check = true, .report = false, .stepLimit = stepLimit});
    if (!run.exited())
      diagnostics.report(Severity::Error, run.location, run.message);
    answer.result = formatResult(output, run.exitStatus);
    answer.steps = run.steps;
    answer.hazards = run.hazards;
  }
  diagnostics.finish();
  return answer;
}

llvm::Expected<Outcome> Subject::test(const TestCase &testCase) const {
  llvm::Expected<Outcome> outcome =
      runner.runText(testCase.source, testCase.input);
  if (outcome) {
    outcome->result = dropSignsOfNaN(outcome->result);
    outcome->expect(dropSignsOfNaN(testCase.result));
  }
  return outcome;
}

/// Thousands of small programs spend most of their time in a static link.
static RunnerOptions linkingDynamically() {
  RunnerOptions options;
  options.platform.dynamic = true;
  return options;
}

SubjectFlags::SubjectFlags(Subcommand &command)
    : runner(command, linkingDynamically()),
      registers("registers", cl::sub(command), cl::value_desc("count"),
                cl::desc("Let sysyc allocate only so many registers")),
      verifies("verify", cl::sub(command), cl::init(true),
               cl::desc("Run sysyc with --verify (default: true)")) {}

llvm::Expected<std::vector<Subject>> SubjectFlags::createSubjects() const {
  RunnerOptions options = runner.getOptions();
  if (!isOurs()) {
    if (registers)
      return makeError("--registers is only for sysyc, and not for --compiler");
    llvm::Expected<Runner> theirs = Runner::create(options);
    if (!theirs)
      return theirs.takeError();
    return std::vector<Subject>{{options.compiler, std::move(*theirs)}};
  }

  llvm::Expected<std::string> command = resolveCompiler(options.compiler);
  if (!command)
    return command.takeError();
  std::vector<Subject> subjects;
  for (std::string flags : {" -O0", ""}) {
    if (registers)
      flags += " --registers=" + std::to_string(registers);
    if (options.platform.march != kBaseArch)
      flags += " -march=" + quoteForShell(options.platform.march);
    options.compiler = *command + (verifies ? " -w --verify" : " -w") + flags;
    llvm::Expected<Runner> ours = Runner::create(options);
    if (!ours)
      return ours.takeError();
    subjects.push_back({"sysyc" + flags, std::move(*ours)});
  }
  return subjects;
}

std::string SubjectFlags::repeat() const {
  return runner.repeat() +
         (registers ? " --registers=" + std::to_string(registers) : "") +
         (verifies ? "" : " --verify=false");
}
