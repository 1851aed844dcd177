//===- Literals.cpp - The values of numbers and strings -------------------===//

#include "../Wording.h"
#include "Syntax.h"

#include "llvm/Support/ConvertUTF.h"

#include <cmath>
#include <cstdlib>

using namespace mlir;
using namespace mlir::sysy;

static StringRef getText(const ParseState &state, SourceRange literal) {
  return StringRef(state.tokens.text).slice(literal.begin, literal.end);
}

std::optional<int32_t> sysy::readInt(ParseState &state, SourceRange literal) {
  StringRef text = getText(state, literal);
  if (text.size() > 1 && text.front() == '0')
    state.language.require(state.diagnostics, Feature::OctalAndHex, literal,
                           "an octal or hexadecimal number");
  uint32_t value = 0;
  if (!text.getAsInteger(/*Radix=*/0, value))
    return int32_t(value);
  state.diagnostics.error(literal, "the integer " + abbreviate(text) +
                                       " is too large; an int has 32 bits");
  return std::nullopt;
}

float sysy::readFloat(ParseState &state, SourceRange literal) {
  std::string text = getText(state, literal).str();
  char *suffix = nullptr;
  // Going through a double would round twice.
  float value = std::strtof(text.c_str(), &suffix);
  state.language.require(state.diagnostics, Feature::Floats, literal,
                         "a float");
  if (*suffix && !state.language.accepts(Feature::FloatSuffix)) {
    SourceRange range{literal.end - 1, literal.end};
    state.language
        .refuse(state.diagnostics, Feature::FloatSuffix, range,
                "a suffix on a float literal")
        .fix(range, "");
  }
  if (std::isinf(value))
    state.diagnostics.warning(literal,
                              abbreviate(text) +
                                  " is too large for a float, and is infinite");
  return value;
}

void sysy::reportBadNumber(ParseState &state, SourceRange literal) {
  StringRef text = getText(state, literal);
  StringRef digits = text.rtrim("uUlL");
  uint64_t ignored = 0;
  if (llvm::all_of(text, llvm::isDigit)) {
    uint32_t at = text.find_first_of("89");
    state.diagnostics
        .error({literal.begin + at, literal.begin + at + 1},
               "invalid digit " + quote(text.substr(at, 1)) +
                   " in an octal number")
        .note("an integer that starts with 0 is octal");
  } else if (text.starts_with_insensitive("0b")) {
    Message &error =
        state.diagnostics.error(literal, "SysY has no binary literals");
    if (!text.getAsInteger(/*Radix=*/0, ignored))
      error.fix(literal, Twine(ignored));
  } else if (digits != text && !digits.getAsInteger(/*Radix=*/0, ignored)) {
    SourceRange suffix{uint32_t(literal.begin + digits.size()), literal.end};
    state.diagnostics
        .error(suffix, "SysY has no integer suffixes; its one integer type "
                       "is 'int'")
        .fix(suffix, "");
  } else {
    Message &error =
        state.diagnostics.error(literal, quote(text) + " is not a number");
    if (text.starts_with_insensitive("0x") && text.contains('.'))
      error.note("a hexadecimal float needs an exponent, as in 0x1.8p0");
  }
}

std::optional<uint8_t> sysy::consumeCharacter(StringRef &text) {
  auto take = [&](size_t count) {
    StringRef taken = text.take_front(count);
    text = text.substr(count);
    return taken;
  };
  if (text.size() == 1 || !text.consume_front("\\"))
    return take(1).front();

  static constexpr StringLiteral letters = "abfnrtv\\'\"?";
  static constexpr StringLiteral meanings = "\a\b\f\n\r\t\v\\'\"?";
  if (size_t i = letters.find(text.front()); i != StringRef::npos) {
    take(1);
    return meanings[i];
  }
  bool isHex = text.consume_front("x");
  size_t length =
      isHex ? text.take_while(llvm::isHexDigit).size()
            : text.take_front(3)
                  .take_while([](char c) { return c >= '0' && c < '8'; })
                  .size();
  uint8_t value = 0;
  if (take(isHex ? length : std::max<size_t>(length, 1))
          .getAsInteger(isHex ? 16 : 8, value))
    return std::nullopt;
  return value;
}

/// Reads `\u4E2D` or `\U00004E2D` off the front of `text`, as UTF-8.
static bool consumeUniversalName(StringRef &text, std::string &bytes) {
  size_t digits = text.starts_with("\\u") ? 4 : text.starts_with("\\U") ? 8 : 0;
  llvm::UTF32 code = 0;
  std::string encoded;
  if (digits == 0 || text.size() < 2 + digits ||
      text.substr(2, digits).getAsInteger(16, code) ||
      !llvm::convertUTF32ToUTF8String(ArrayRef(code), encoded))
    return false;
  bytes += encoded;
  text = text.drop_front(2 + digits);
  return true;
}

std::string sysy::readString(ParseState &state, SourceRange literal) {
  StringRef text = getText(state, literal).drop_front();
  std::string bytes;
  while (!text.empty() && text != "\"") {
    if (text.consume_front("\\\n") || text.consume_front("\\\r\n") ||
        consumeUniversalName(text, bytes))
      continue;
    uint32_t begin = literal.end - text.size();
    if (std::optional<uint8_t> byte = consumeCharacter(text)) {
      bytes += char(*byte);
      continue;
    }
    SourceRange escape{begin, uint32_t(literal.end - text.size())};
    state.diagnostics.error(escape, "invalid escape sequence " +
                                        quote(getText(state, escape)));
  }
  return bytes;
}
