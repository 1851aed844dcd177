//===- Common.cpp - What the fuzzers share --------------------------------===//
//
// Nearly every change of a byte is a syntax error, so most mutations here move
// whole words and lines. Those often give input that reaches the verifiers.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <random>

using llvm::StringRef;

extern "C" size_t LLVMFuzzerMutate(char *data, size_t size, size_t maxSize);

/// MLIR's libraries are built without AddressSanitizer, and so do not clear the
/// marks that their headers set when our code includes them.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_container_overflow=0";
}

static std::vector<StringRef> splitWords(StringRef text) {
  auto inWord = [](char c) {
    return llvm::isAlnum(c) || StringRef("_.%@^").contains(c);
  };
  std::vector<StringRef> words;
  while (!(text = text.drop_until(inWord)).empty()) {
    words.push_back(text.take_while(inWord));
    text = text.drop_front(words.back().size());
  }
  return words;
}

static std::vector<StringRef> splitLines(StringRef text) {
  std::vector<StringRef> lines;
  for (; !text.empty(); text = text.drop_front(lines.back().size()))
    lines.push_back(text.take_front(text.split('\n').first.size() + 1));
  return lines;
}

/// Words of one kind can often stand for each other.
static char getKind(StringRef word) {
  if (llvm::isDigit(word[0]))
    return '0';
  if (!llvm::isAlpha(word[0]))
    return word[0];
  return word.contains('.') ? '.' : llvm::isDigit(word.back()) ? 'i' : 'a';
}

/// Changes one word or line of `text`, which has a word.
static std::string mutate(StringRef text, std::minstd_rand &random) {
  auto pick = [&](const auto &items) { return items[random() % items.size()]; };
  auto replace = [&](StringRef part, const llvm::Twine &replacement) {
    return (StringRef(text.data(), part.data() - text.data()) + replacement +
            text.substr(part.end() - text.data()))
        .str();
  };
  if (random() % 3 == 0) {
    std::vector<StringRef> lines = splitLines(text);
    StringRef line = pick(lines);
    return random() % 2 ? replace(line, "") : replace(line, pick(lines) + line);
  }
  std::vector<StringRef> words = splitWords(text);
  StringRef word = pick(words);
  llvm::erase_if(words,
                 [&](StringRef w) { return getKind(w) != getKind(word); });
  if (getKind(word) == '0' && random() % 2)
    words = {"0",    "-1",         "1",          "32",
             "2048", "2147483647", "4294967296", "9223372036854775807"};
  return replace(word, pick(words));
}

extern "C" size_t LLVMFuzzerCustomMutator(char *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  std::minstd_rand random(seed);
  StringRef text(data, size);
  if (random() % 3 == 0 || llvm::none_of(text, llvm::isAlnum))
    return LLVMFuzzerMutate(data, size, maxSize);
  return mutate(text, random).copy(data, maxSize);
}
