//===- Marks.cpp - What a student has scored, and the table of all --------===//

#include "Testing/Grade/Marks.h"
#include "SysY/Testing/Text.h"
#include "Testing/Results.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sysy;
namespace json = llvm::json;

/// Raised when a reader of the JSON table would have to change.
constexpr int kScoresVersion = 1;

/// A spreadsheet shows a longer number with an exponent.
constexpr size_t kMaxPlainDigits = 11;

double Marks::getScore(const Scheme &scheme, size_t index) const {
  const TestGroup &group = scheme.groups[index];
  const double share = double(passed[index]) / double(group.tests.size());
  return group.weight * (group.isAllOrNothing ? std::floor(share) : share);
}

double Marks::getTotal(const Scheme &scheme) const {
  double total = 0;
  for (size_t group = 0; group < passed.size(); ++group)
    total += getScore(scheme, group);
  return total;
}

std::string sysy::formatScore(double score) {
  return StringRef(llvm::formatv("{0:F2}", score).str())
      .rtrim('0')
      .rtrim('.')
      .str();
}

/// A cell that a spreadsheet neither computes nor changes. An apostrophe marks
/// what it would take for a formula, a date, or a number with other digits.
static std::string formatText(StringRef raw) {
  std::string text = makePrintable(raw);
  const StringRef word = StringRef(text).ltrim();
  const bool isPlainNumber = llvm::all_of(word, llvm::isDigit) &&
                             !word.starts_with("0") &&
                             word.size() <= kMaxPlainDigits;
  if (word.find_first_of("=+-@") == 0 ||
      (word.find_first_not_of("0123456789.-/:eE% ") == StringRef::npos &&
       llvm::any_of(word, llvm::isDigit) && !isPlainNumber))
    text.insert(0, "'");
  if (text.find_first_of(",;\"\n\t") == std::string::npos)
    return text;
  return '"' + llvm::join(llvm::split(text, '"'), "\"\"") + '"';
}

std::string sysy::formatScoresAsCSV(const Scheme &scheme, ArrayRef<Marks> all) {
  std::string table = "name,total";
  for (const TestGroup &group : scheme.groups)
    table += "," + formatText(group.name);
  table += ",problem\n";
  for (const Marks &marks : all) {
    table += formatText(marks.name) + "," + formatScore(marks.getTotal(scheme));
    for (size_t group = 0; group < scheme.groups.size(); ++group)
      table += "," + formatScore(marks.getScore(scheme, group));
    table += "," + formatText(marks.problem) + "\n";
  }
  // Without the mark, Excel reads the file in the system's own encoding.
  return (llvm::isASCII(table) ? "" : kByteOrderMark.str()) + table;
}

std::string sysy::formatScoresAsJSON(const Scheme &scheme,
                                     ArrayRef<Marks> all) {
  json::Array groups, students;
  for (const TestGroup &group : scheme.groups)
    groups.push_back(json::Object{{"name", makePrintable(group.name)},
                                  {"weight", group.weight},
                                  {"tests", group.tests.size()}});
  for (const Marks &marks : all) {
    json::Array scores;
    for (auto [index, group] : llvm::enumerate(scheme.groups))
      scores.push_back(json::Object{{"name", makePrintable(group.name)},
                                    {"passed", marks.passed[index]},
                                    {"score", marks.getScore(scheme, index)}});
    json::Object student{{"name", makePrintable(marks.name)},
                         {"total", marks.getTotal(scheme)},
                         {"groups", std::move(scores)}};
    if (!marks.problem.empty())
      student["problem"] = marks.problem;
    students.push_back(std::move(student));
  }
  return llvm::formatv(
      "{0:2}\n", json::Value(json::Object{{"version", kScoresVersion},
                                          {"groups", std::move(groups)},
                                          {"students", std::move(students)}}));
}
