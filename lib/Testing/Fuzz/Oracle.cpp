//===- Oracle.cpp - Comparing a compiler with the interpreter -------------===//

#include "SysY/Testing/Oracle.h"
#include "SysY/Interpreter/Interpreter.h"
#include "SysY/Testing/Compilers.h"
#include "SysY/Testing/Text.h"
#include "Testing/Results.h"
#include "Testing/Trial/Trial.h"
#include "Toolchain/CycleModel.h"

#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;

/// Code is too slow if it runs this many times the instructions of -O0's, and
/// this many more, which pay for the likes of clearing a table.
constexpr uint64_t kSlowdownLimit = 10, kSpareInstructions = 1'000'000;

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
  if (!outcome)
    return outcome;
  outcome->result = dropSignsOfNaN(outcome->result);
  expectResult(*outcome, dropSignsOfNaN(testCase.result),
               runner.getOptions().course->comparesStatus);
  if (!outcome->passed() || !baseline ||
      outcome->instructions <= kSpareInstructions)
    return outcome;

  llvm::Expected<Outcome> plain =
      baseline->runText(testCase.source, testCase.input);
  if (!plain)
    return plain;
  if (plain->passed() &&
      outcome->instructions >
          kSlowdownLimit * plain->instructions + kSpareInstructions) {
    outcome->verdict = Verdict::TooSlow;
    outcome->detail = "ran " + withCommas(outcome->instructions) +
                      " instructions, where the code of sysyc -O0 runs " +
                      withCommas(plain->instructions);
  }
  return outcome;
}

/// Thousands of small programs spend most of their time in a static link.
static RunnerOptions linkingDynamically(unsigned stackMiB) {
  RunnerOptions options;
  options.platform.dynamic = true;
  options.platform.stackMiB = stackMiB;
  return options;
}

SubjectFlags::SubjectFlags(Subcommand &command, unsigned stackMiB)
    : runner(command, linkingDynamically(stackMiB)),
      registers("registers", cl::sub(command), cl::value_desc("count"),
                cl::desc("Let sysyc allocate only so many registers")),
      verifies("verify", cl::sub(command), cl::init(true),
               cl::desc("Run sysyc with --verify (default: true)")),
      isQuick("once", cl::sub(command),
              cl::desc("Compile each program once with sysyc: optimised, and "
                       "with --eager if it has vectors or threads")) {}

/// A runner for `sysyc` with these flags.
static llvm::Expected<Runner> createOurs(RunnerOptions options,
                                         const Twine &flags) {
  options.compiler = "sysyc";
  llvm::Expected<std::string> command = getCompilerCommand(options);
  if (!command)
    return command.takeError();
  options.compiler = (*command + " -w" + flags).str();
  // Unlike another compiler's, our code is known to suit it.
  options.platform.prelinked = options.platform.dynamic;
  return Runner::create(std::move(options));
}

llvm::Expected<std::vector<Subject>> SubjectFlags::createSubjects() const {
  if (llvm::Error error = runner.createRunner().takeError())
    return error;
  if (registers && !isOurs())
    return makeError("--registers is only for sysyc, and not for --compiler");
  RunnerOptions options = runner.getOptions(), counting = options;
  // Waiting threads run instructions without end, so they are not counted.
  if (!isModelled(options) || options.platform.threads) {
    counting.counter.clear();
  } else if (llvm::Error error =
                 findCycleModel("none").moveInto(counting.counter)) {
    llvm::WithColor::warning(llvm::errs(), "sysy-test")
        << "slow code will be found only if it times out: "
        << llvm::toString(std::move(error)) << '\n';
  }

  std::vector<Subject> subjects;
  auto add = [&](std::string name, llvm::Expected<Runner> tested) {
    if (tested)
      subjects.push_back({std::move(name), std::move(*tested)});
    return tested.takeError();
  };
  if (isOurs()) {
    std::string flags, verify = verifies ? " --verify" : "";
    if (registers)
      flags += " --registers=" + std::to_string(registers);
    if (options.platform.march != kBaseArch)
      flags += " -march=" + quoteForShell(options.platform.march);
    if (options.platform.threads)
      flags += " --threads";
    // Vectors and threads change nothing at -O0, and seldom pay in a small
    // program.
    const bool isEager =
        options.platform.threads ||
        StringRef(options.platform.march).starts_with("rv64gcv");
    const std::string other = isEager ? " --eager" : " -O0";
    if (!isQuick)
      if (llvm::Error error = add("sysyc" + other + flags,
                                  createOurs(options, verify + other + flags)))
        return error;
    if (isQuick && isEager)
      flags = other + flags;
    if (llvm::Error error =
            add("sysyc" + flags, createOurs(counting, verify + flags)))
      return error;
  } else if (llvm::Error error =
                 add(options.compiler, Runner::create(counting))) {
    return error;
  }
  if (counting.counter.empty())
    return subjects;
  if (llvm::Error error =
          createOurs(counting, " -O0").moveInto(subjects.back().baseline))
    return error;
  return subjects;
}

std::string SubjectFlags::repeat() const {
  return runner.repeat() +
         (registers ? " --registers=" + std::to_string(registers) : "") +
         (verifies ? "" : " --verify=false");
}
