//===- Listing.cpp - A hot block as lines of assembly ---------------------===//

#include "Testing/Bench/Listing.h"
#include "SysY/Testing/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sysy;

/// Of a longer block, only the start is shown.
constexpr size_t kMaxShownLines = 40;

ProfiledListing::ProfiledListing(StringRef assembly, Profile profile)
    : lines(llvm::to_vector(llvm::split(assembly, '\n'))),
      sourceLines(readSourceLines(assembly)), profile(std::move(profile)) {}

SmallVector<size_t> ProfiledListing::getLines(const HotBlock &block) const {
  const auto &all = profile.linesByAddress;
  return llvm::to_vector(llvm::make_second_range(llvm::make_range(
      all.lower_bound(block.begin), all.lower_bound(block.end))));
}

/// The nearest at or above `line`. Few students' compilers say which labels are
/// functions, so one is taken to be if it is `main`, exported or called.
std::string ProfiledListing::findLabel(size_t line, bool isFunction) const {
  llvm::StringSet<> functions = {"main"};
  for (StringRef each : lines) {
    auto [word, rest] = llvm::getToken(each);
    if (llvm::is_contained({".globl", ".global", ".type", "call", "tail"},
                           word))
      functions.insert(llvm::getToken(rest, " \t\r,").first);
  }
  for (StringRef each : llvm::reverse(ArrayRef(lines).take_front(line + 1)))
    if (StringRef word = llvm::getToken(each).first;
        word.consume_back(":") && (!isFunction || functions.contains(word)))
      return makePrintable(word);
  return "";
}

std::string ProfiledListing::findFunction(const HotBlock &block) const {
  const SmallVector<size_t> own = getLines(block);
  return own.empty() ? "" : findLabel(own.front(), /*isFunction=*/true);
}

std::string ProfiledListing::format(const HotBlock &block) const {
  const SmallVector<size_t> own = getLines(block);
  if (own.empty())
    return "";
  std::string text = findLabel(own.front(), /*isFunction=*/false) + ":\n";
  for (size_t line : ArrayRef(own).take_front(kMaxShownLines)) {
    const LineCost &cost = profile.lines[line];
    SmallVector<StringRef> words;
    llvm::SplitString(lines[line].split('#').first, words);
    const std::string entry = llvm::formatv(
        "{0,7:F2}  {1,-32} {2}",
        double(cost.cycles) / double(std::max<uint64_t>(cost.runs, 1)),
        makePrintable(llvm::join(words, " ")),
        sourceLines[line] ? "line " + std::to_string(sourceLines[line]) : "");
    text += StringRef(entry).rtrim().str() + "\n";
  }
  if (own.size() > kMaxShownLines)
    text +=
        llvm::formatv("{0,9}and {1} more\n", "", own.size() - kMaxShownLines);
  return text;
}
