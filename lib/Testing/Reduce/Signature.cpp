//===- Signature.cpp - What makes two failures the same -------------------===//

#include "Signature.h"
#include "SysY/Interpreter/Interpreter.h"
#include "Testing/Results.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <set>

using namespace mlir;
using namespace mlir::sysy;

/// Drops the words that hold a path or a number, such as a place in the program
/// or a register. A place in the compiler's own source stays, and so does the
/// code of an error.
static std::string dropParticulars(StringRef line) {
  static const llvm::Regex stable(
      R"([A-Za-z_]\.[a-z]+:[0-9]+|(^|\[)[A-Z]+[0-9]{3,})");
  SmallVector<StringRef> words;
  llvm::SplitString(line, words);
  llvm::erase_if(words, [](StringRef word) {
    return word.contains("program.") ||
           (word.find_first_of("/0123456789") != StringRef::npos &&
            !stable.match(word));
  });
  return llvm::join(words, " ");
}

/// The first line of `message` that calls itself an error, or failing that all
/// its lines. Warnings, and lines that quote `source`, do not count.
static std::string findReason(StringRef message, StringRef source) {
  static const llvm::Regex error(
      "error|assert|panic|exception|fatal|unreachable|undefined reference",
      llvm::Regex::IgnoreCase);
  std::set<std::string> lines;
  for (StringRef line : llvm::split(message, '\n')) {
    StringRef bare = line.ltrim(" \t|0123456789").trim();
    if (llvm::none_of(bare, llvm::isAlpha) || source.contains(bare) ||
        bare.contains_insensitive("warning:") || bare.contains("note:"))
      continue;
    std::string reason = dropParticulars(line);
    if (error.match(reason))
      return reason;
    lines.insert(reason);
  }
  return llvm::join(lines, "\n");
}

std::string sysy::getSignature(const Outcome &failure,
                               const TestCase &testCase) {
  std::string signature = describe(failure.verdict).str() + "\n";
  if (failure.verdict == Verdict::WrongAnswer) {
    Outcome output = {.result = failure.result};
    expectResult(output, dropSignsOfNaN(testCase.result),
                 /*comparesStatus=*/false);
    return signature + (output.passed() ? "status" : "output");
  }
  // The first line gives the status, the signal or the limit.
  if (failure.verdict != Verdict::LinkError &&
      failure.verdict != Verdict::TooSlow)
    signature += StringRef(failure.detail).split('\n').first;
  return signature + "\n" + findReason(failure.message, testCase.source);
}
