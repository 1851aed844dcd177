//===- Reports.cpp - A suite's results, for other programs to read --------===//

#include "Reports.h"
#include "SysY/Testing/Text.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::sysy;

/// Raised when a reader of the JSON report would have to change.
constexpr int kReportVersion = 1;

Tally::Tally(ArrayRef<TestResult> results) {
  for (const TestResult &result : results)
    ++(!result.outcome ? skipped : result.outcome->passed() ? passed : failed);
}

std::string sysy::formatJUnit(ArrayRef<TestResult> results) {
  Tally tally(results);
  std::string xml = llvm::formatv(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"sysy-test\" tests=\"{0}\" failures=\"{1}\" "
      "errors=\"0\" skipped=\"{2}\">\n",
      results.size(), tally.failed, tally.skipped);
  for (const auto &[program, outcome, repeat] : results) {
    xml += llvm::formatv(
        R"(    <testcase classname="sysy-test" name="{0}" time="{1:F3}">)",
        escapeXML(program.name),
        outcome ? outcome->compileSeconds + outcome->runSeconds : 0.0);
    if (!outcome)
      xml += R"(<skipped message="no .out file"/>)";
    else if (!outcome->passed())
      xml += llvm::formatv(R"(<failure type="{0}" message="{0}">{1}</failure>)",
                           describe(outcome->verdict),
                           escapeXML(outcome->detail + "\nrepeat: " + repeat));
    xml += "</testcase>\n";
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

std::string sysy::formatJSON(ArrayRef<TestResult> results, StringRef compiler) {
  llvm::json::Array tests;
  for (const auto &[program, outcome, repeat] : results) {
    llvm::json::Object test{
        {"name", makePrintable(program.name)},
        {"path", makePrintable(program.path)},
        {"verdict", outcome ? describe(outcome->verdict) : "skipped"}};
    if (outcome) {
      test["compileSeconds"] = outcome->compileSeconds;
      test["runSeconds"] = outcome->runSeconds;
    }
    if (outcome && !outcome->passed()) {
      test["detail"] = outcome->detail;
      test["repeat"] = makePrintable(repeat);
    }
    tests.push_back(std::move(test));
  }
  Tally tally(results);
  llvm::json::Value report = llvm::json::Object{
      {"version", kReportVersion}, {"compiler", makePrintable(compiler)},
      {"passed", tally.passed},    {"failed", tally.failed},
      {"skipped", tally.skipped},  {"tests", std::move(tests)}};
  return llvm::formatv("{0:2}\n", report);
}
