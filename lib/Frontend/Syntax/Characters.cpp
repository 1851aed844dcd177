//===- Characters.cpp - Bytes that are not SysY ---------------------------===//
//
// Outside comments and strings a program is ASCII. Anything else is most often
// punctuation from a Chinese keyboard, which looks right and is not.
//
//===----------------------------------------------------------------------===//

#include "../Wording.h"
#include "Syntax.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sysy;

bool sysy::checkFile(Diagnostics &diagnostics) {
  const SourceFile &source = diagnostics.getSource();
  StringRef text = source.getText();
  auto refuse = [&](const Twine &why) {
    diagnostics.report(Severity::Error, why);
    return false;
  };
  if (text.size() == source.getStart())
    return refuse("the file is empty; a program needs at least 'int main()'");
  if (text.size() > limits::sourceBytes)
    return refuse("the file is too large; the limit is " +
                  Twine(limits::sourceBytes >> 20) + " MiB of source");
  // With no byte order mark, UTF-16 shows by the zero half of each character.
  auto isZeroFrom = [&](size_t i) {
    return text.size() >= 4 && !text[i] && !text[i + 2] && text[1 - i] &&
           text[3 - i];
  };
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()}) ||
      isZeroFrom(0) || isZeroFrom(1))
    return refuse("the file is encoded in UTF-16; save it as UTF-8");
  return true;
}

bool sysy::reportBinary(Diagnostics &diagnostics) {
  const SourceFile &source = diagnostics.getSource();
  size_t zero = source.getText().find('\0');
  if (zero == StringRef::npos)
    return false;
  diagnostics.report(Severity::Error,
                     "this is a binary file, not SysY source: line " +
                         Twine(source.getLineColumn(zero).line) +
                         " holds a NUL byte");
  return true;
}

namespace {
struct Character {
  unsigned size;
  /// Zero if the bytes are no character that we know.
  char32_t code;
};

struct LookAlike {
  char32_t code;
  char ascii;
  StringLiteral name;
};
} // namespace

/// U+FF01 to U+FF5E are ASCII's printable characters at full width.
static constexpr char32_t kFullWidthOffset = 0xFF01 - '!';

static Character decode(StringRef text) {
  const llvm::UTF8 *cursor = text.bytes_begin();
  llvm::UTF32 code = 0;
  if (llvm::convertUTF8Sequence(&cursor, text.bytes_end(), &code,
                                llvm::strictConversion) == llvm::conversionOK)
    return {unsigned(cursor - text.bytes_begin()), code};
  // GBK has the full-width characters in its row A3, and their space at A1A1.
  if (text.size() >= 2 && cursor[0] == 0xA3 && cursor[1] > 0xA0 &&
      cursor[1] < 0xFF)
    return {2, cursor[1] - 0x80 + kFullWidthOffset};
  if (text.starts_with("\xA1\xA1"))
    return {2, U'\u3000'};
  return {1, 0};
}

static std::optional<LookAlike> findLookAlike(char32_t code) {
  static constexpr LookAlike others[] = {
      {U'\u3000', ' ', "full-width space"},
      {U'\u00A0', ' ', "no-break space"},
      {U'\u200B', ' ', "zero-width space"},
      {U'\uFEFF', ' ', "byte order mark"},
      {U'。', '.', "full-width full stop"},
      {U'、', ',', "full-width comma"},
      {U'【', '[', "full-width bracket"},
      {U'】', ']', "full-width bracket"},
      {U'「', '{', "full-width bracket"},
      {U'」', '}', "full-width bracket"},
      {U'《', '<', "full-width bracket"},
      {U'》', '>', "full-width bracket"},
      {U'“', '"', "curly quotation mark"},
      {U'”', '"', "curly quotation mark"},
      {U'‘', '\'', "curly quotation mark"},
      {U'’', '\'', "curly quotation mark"},
      {U'–', '-', "dash"},
      {U'—', '-', "dash"},
      {U'−', '-', "minus sign"},
      {U'×', '*', "multiplication sign"},
      {U'÷', '/', "division sign"},
      {U'；', ';', "full-width semicolon"},
      {U'，', ',', "full-width comma"},
      {U'（', '(', "full-width parenthesis"},
      {U'）', ')', "full-width parenthesis"},
      {U'！', '!', "full-width exclamation mark"}};
  for (const LookAlike &other : others)
    if (other.code == code)
      return other;
  if (code >= '!' + kFullWidthOffset && code <= '~' + kFullWidthOffset)
    return LookAlike{code, char(code - kFullWidthOffset),
                     "full-width character"};
  return std::nullopt;
}

static std::string describe(char32_t code) {
  std::string spelling;
  llvm::convertUTF32ToUTF8String(ArrayRef<llvm::UTF32>(code), spelling);
  return llvm::formatv("'{0}' (U+{1:X-4})", spelling, uint32_t(code));
}

/// Writes `ascii` over `range`, and spaces over what is left of it.
static void overwrite(ParseState &state, SourceRange range, std::string ascii) {
  ascii.resize(range.end - range.begin, ' ');
  state.tokens.text.replace(range.begin, ascii.size(), ascii);
}

/// A run is mended as a whole, so that `＝＝` becomes one token.
static void mendLookAlikes(ParseState &state, uint32_t begin, char32_t code,
                           StringRef name) {
  StringRef text = state.getSource().getText();
  SourceRange run{begin, begin};
  std::string ascii;
  while (run.end < text.size()) {
    Character next = decode(text.substr(run.end));
    std::optional<LookAlike> lookAlike = findLookAlike(next.code);
    if (!lookAlike)
      break;
    ascii += lookAlike->ascii;
    run.end += next.size;
  }
  Message &error =
      state.diagnostics
          .error(run, name + " " + describe(code) + " is not SysY; use " +
                          (ascii[0] == ' ' ? "a plain space"
                                           : "the ASCII " + quote(ascii)))
          .fix(run, ascii);
  overwrite(state, run, ascii);

  // The lexer would take the other quotation mark for a part of the string.
  if (ascii.back() != '"')
    return;
  StringRef line = text.substr(run.end).take_until(
      [](char c) { return c == '\n' || c == '\r'; });
  StringRef closing = "”";
  if (size_t at = line.find(closing); at != StringRef::npos) {
    SourceRange mark{uint32_t(run.end + at),
                     uint32_t(run.end + at + closing.size())};
    error.fix(mark, "\"");
    overwrite(state, mark, "\"");
  }
}

bool sysy::mendCharacters(ParseState &state, uint32_t offset) {
  StringRef text = state.getSource().getText();
  Character first = decode(text.substr(offset));
  if (std::optional<LookAlike> lookAlike = findLookAlike(first.code)) {
    mendLookAlikes(state, offset, first.code, lookAlike->name);
    return true;
  }

  SourceRange run{offset, offset + first.size};
  if (llvm::isASCII(text[offset])) {
    state.diagnostics.error(run, "stray " + quote(text.substr(offset, 1)) +
                                     " in the program");
    overwrite(state, run, "");
    return false;
  }

  // Take a word in another script for a name, and so give it only this error.
  while (run.end < text.size() && !llvm::isASCII(text[run.end])) {
    Character next = decode(text.substr(run.end));
    if (findLookAlike(next.code))
      break;
    run.end += next.size;
  }
  state.diagnostics
      .error(run, (first.code ? "the character " + describe(first.code)
                              : "a character that is not ASCII") +
                      " may stand only in a comment or a string")
      .note("a name is made of ASCII letters, digits and '_'");
  overwrite(state, run, std::string(run.end - run.begin, '_'));
  return false;
}
