//===- Outcome.cpp - Judging what a program did ---------------------------===//

#include "SysY/Testing/Runner.h"
#include "SysY/Testing/Text.h"
#include "Testing/Results.h"

#include "llvm/Support/FormatVariadic.h"

#include <csignal>

using namespace mlir;
using namespace mlir::sysy;

/// How much of a long line is shown, before and after its first difference.
constexpr size_t kContextColumns = 40;

StringRef sysy::describe(Verdict verdict) {
  switch (verdict) {
  case Verdict::Passed:
    return "passed";
  case Verdict::CompileError:
    return "compile error";
  case Verdict::CompilerCrash:
    return "compiler crash";
  case Verdict::CompilerTimeOut:
    return "compiler time-out";
  case Verdict::LinkError:
    return "link error";
  case Verdict::RunTimeCrash:
    return "run-time crash";
  case Verdict::TimeOut:
    return "time-out";
  case Verdict::MemoryLimit:
    return "memory limit";
  case Verdict::OutputLimit:
    return "output limit";
  case Verdict::WrongAnswer:
    return "wrong answer";
  case Verdict::TooSlow:
    return "too slow";
  case Verdict::WrongMachine:
    return "wrong machine";
  }
  llvm_unreachable("every verdict is named above");
}

std::string sysy::formatResult(StringRef output, int status) {
  bool endsLine = output.empty() || output.ends_with("\n");
  return (output + (endsLine ? "" : "\n") + Twine(status) + "\n").str();
}

Outcome sysy::judgeRun(const ProcessResult &run, const ProcessLimits &limits) {
  switch (run.ending) {
  case ProcessResult::Exited:
    return {.result = formatResult(run.output, run.code)};
  case ProcessResult::Signalled:
    return {Verdict::RunTimeCrash,
            excerpt("killed by " + describeSignal(run.code) +
                    (run.code == SIGILL
                         ? "; the runtime also traps so when it is called "
                           "with a stack that is not 16-byte aligned\n"
                         : "\n") +
                    run.errors)};
  case ProcessResult::TimeLimit:
    if (run.cpuSeconds <= limits.seconds)
      return {Verdict::TimeOut,
              llvm::formatv("waited for {0} s without running",
                            llvm::format("%g", limits.getIdleSeconds()))};
    return {Verdict::TimeOut,
            llvm::formatv("no end in {0} s of CPU time",
                          llvm::format("%g", limits.seconds))};
  case ProcessResult::MemoryLimit:
    return {Verdict::MemoryLimit,
            llvm::formatv("used more than {0} MiB", limits.memoryMiB)};
  case ProcessResult::OutputLimit:
    return {Verdict::OutputLimit,
            llvm::formatv("printed more than {0} MiB", limits.outputMiB)};
  }
  llvm_unreachable("every ending is judged above");
}

/// The part of `line` round `column`.
static std::string showWindow(StringRef line, size_t column) {
  size_t begin = column - std::min(column, kContextColumns);
  size_t end = column + kContextColumns;
  return (begin ? "..." : "") + makePrintable(line.slice(begin, end)) +
         (end < line.size() ? "..." : "");
}

StringRef sysy::dropStatus(StringRef result) {
  result = result.rtrim();
  return result.take_front(result.rfind('\n') + 1);
}

void Outcome::expect(StringRef expected) {
  expectResult(*this, expected, /*comparesStatus=*/true);
}

void sysy::expectResult(Outcome &outcome, StringRef expected,
                        bool comparesStatus) {
  if (!outcome.passed())
    return;
  expected.consume_front(kByteOrderMark);
  StringRef result = outcome.result;
  if (!comparesStatus) {
    result = dropStatus(result);
    expected = dropStatus(expected);
  }
  StringRef actual = result.ltrim();
  size_t number = result.drop_back(actual.size()).count('\n') + 1;
  expected = expected.trim();
  actual = actual.rtrim();
  for (; !expected.empty() || !actual.empty(); ++number) {
    auto [wanted, restWanted] = expected.split('\n');
    auto [got, restGot] = actual.split('\n');
    wanted = wanted.rtrim();
    got = got.rtrim();
    if (wanted != got) {
      size_t column = llvm::mismatch(wanted, got).first - wanted.begin();
      // The last line of either text is the exit status.
      auto show = [&](StringRef text, StringRef line, StringRef rest) {
        if (text.empty())
          return std::string("(nothing more)");
        return showWindow(line, column) +
               (comparesStatus && rest.empty() ? " (exit status)" : "");
      };
      outcome.verdict = Verdict::WrongAnswer;
      outcome.detail = llvm::formatv(
          "line {0} differs\nexpected: {1}\nactual:   {2}", number,
          show(expected, wanted, restWanted), show(actual, got, restGot));
      if (!outcome.hint.empty())
        outcome.detail += "\n" + outcome.hint;
      return;
    }
    expected = restWanted;
    actual = restGot;
  }
}
