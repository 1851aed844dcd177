//===- Wording.cpp - Helpers that word diagnostics ------------------------===//

#include "Wording.h"

using namespace mlir;
using namespace mlir::sysy;

/// The longest text that a message quotes, so that it stays about a line long.
static constexpr size_t kMaxQuotedBytes = 60;

std::string sysy::abbreviate(StringRef text) {
  if (text.size() <= kMaxQuotedBytes)
    return text.str();
  return (text.take_front(kMaxQuotedBytes) + "...").str();
}

std::string sysy::countOf(size_t count, StringRef noun) {
  return (Twine(count) + " " + noun + (count == 1 ? "" : "s")).str();
}

/// As in Clang, a third of the letters may be wrong.
SpellingGuess::SpellingGuess(StringRef word)
    : word(word), bound(word.size() / 3 + 1) {}

/// Whether the words differ by two neighbouring letters that changed places.
static bool isTransposition(StringRef a, StringRef b) {
  if (a.size() != b.size())
    return false;
  size_t i = std::mismatch(a.begin(), a.end(), b.begin()).first - a.begin();
  return i + 1 < a.size() && a[i] == b[i + 1] && a[i + 1] == b[i] &&
         a.substr(i + 2) == b.substr(i + 2);
}

bool SpellingGuess::consider(StringRef candidate) {
  // Edit distance takes quadratic time.
  if (word.size() > kMaxQuotedBytes || candidate == word || bound == 0)
    return false;
  unsigned cost = isTransposition(word, candidate)
                      ? 1
                      : word.edit_distance_insensitive(candidate, true, bound);
  if (cost >= bound)
    return false;
  best = candidate;
  bound = cost;
  return true;
}
