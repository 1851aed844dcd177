//===- MessagePrinter.cpp - Diagnostics as text and as JSON ---------------===//
//
//   a.sy:3:10: error: use of undeclared name 'totl'; did you mean 'total'?
//       3 |   return totl;
//         |          ^~~~
//         |          total
//
// The marks line up by the width that a terminal gives each character. No
// byte of the source reaches the terminal unless it is printable.
//
//===----------------------------------------------------------------------===//

#include "MessagePrinter.h"

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace mlir;
using namespace mlir::sysy;

/// Of a long line, this many bytes are quoted around the caret.
static constexpr uint32_t kWindowBytes = 110;
static constexpr unsigned kTabWidth = 4;

static StringRef getName(Severity severity) {
  static constexpr StringLiteral names[] = {"note", "remark", "warning",
                                            "error"};
  return names[unsigned(severity)];
}

namespace {
/// Text as a terminal should show it.
struct Rendering {
  explicit Rendering(StringRef bytes);

  std::string text;
  /// The column of each byte, and last that of the end.
  std::vector<unsigned> columns;
};

class TextPrinter {
public:
  TextPrinter(bool color, raw_ostream &os) : color(color), os(os) {}
  void print(const Message &message);

private:
  void printSnippet(const Message &message, SourceRange range, unsigned line);
  void paint(StringRef style, const Twine &text);

  bool color;
  raw_ostream &os;
};
} // namespace

Rendering::Rendering(StringRef bytes) {
  unsigned column = 0;
  while (!bytes.empty()) {
    StringRef character =
        bytes.take_front(llvm::getNumBytesForUTF8(bytes.front()));
    int width = llvm::sys::unicode::columnWidthUTF8(character);
    if (width >= 0) {
      text += character;
    } else {
      character = bytes.take_front();
      std::string escape =
          character == "\t" ? std::string(kTabWidth - column % kTabWidth, ' ')
                            : "<" + llvm::toHex(character) + ">";
      text += escape;
      width = int(escape.size());
    }
    columns.insert(columns.end(), character.size(), column);
    column += width;
    bytes = bytes.drop_front(character.size());
  }
  columns.push_back(column);
}

/// Makes each line of `text` printable.
static std::string renderLines(StringRef text) {
  SmallVector<std::string> lines;
  for (StringRef line : llvm::split(text, '\n'))
    lines.push_back(Rendering(line).text);
  return llvm::join(lines, "\n");
}

/// `style` holds the parameters of an ANSI escape sequence.
void TextPrinter::paint(StringRef style, const Twine &text) {
  if (color)
    os << "\x1b[" << style << 'm' << text << "\x1b[0m";
  else
    os << text;
}

/// The part of `line` to quote, cut between characters.
static SourceRange getWindow(StringRef text, SourceRange line, uint32_t caret) {
  if (line.end - line.begin <= kWindowBytes)
    return line;
  auto toCharacterStart = [&](uint32_t offset) {
    for (int i = 0; i < 3 && offset > line.begin && offset < line.end &&
                    (text[offset] & 0xC0) == 0x80;
         ++i)
      --offset;
    return offset;
  };
  uint32_t begin = caret - std::min(caret - line.begin, kWindowBytes / 2);
  begin = std::min(begin, line.end - kWindowBytes);
  return {toCharacterStart(begin), toCharacterStart(begin + kWindowBytes)};
}

void TextPrinter::printSnippet(const Message &message, SourceRange range,
                               unsigned line) {
  const SourceFile &source = *message.source;
  SourceRange whole = source.getLine(line);
  SourceRange window = getWindow(source.getText(), whole, range.begin);
  Rendering shown(source.getText(window));
  StringRef opening = window.begin > whole.begin ? "..." : "";
  StringRef closing = window.end < whole.end ? "..." : "";
  auto columnOf = [&](uint32_t offset) {
    offset = std::clamp(offset, window.begin, window.end);
    return opening.size() + shown.columns[offset - window.begin];
  };

  std::string number = llvm::formatv("{0,5}", line);
  std::string gutter = std::string(number.size(), ' ') + " | ";
  os << number << " | " << opening << shown.text << closing << '\n';

  size_t caret = columnOf(range.begin);
  std::string marks = "^";
  marks.resize(std::max<size_t>(1, columnOf(range.end) - caret), '~');
  (os << gutter).indent(caret);
  paint("1;32", marks);
  os << '\n';

  std::string hints;
  for (const FixIt &fix : message.fixes)
    if (!fix.text.empty() && fix.text.size() <= kWindowBytes &&
        fix.range.begin >= window.begin && fix.range.begin <= window.end) {
      hints.resize(std::max(hints.size(), columnOf(fix.range.begin)), ' ');
      hints += Rendering(fix.text).text;
    }
  if (!hints.empty()) {
    os << gutter;
    paint("32", hints);
    os << '\n';
  }
}

void TextPrinter::print(const Message &message) {
  static constexpr StringLiteral styles[] = {"1;36", "1;34", "1;35", "1;31"};
  std::string where = Rendering(message.file).text;
  if (message.position)
    where += llvm::formatv(":{0}:{1}", message.position->line,
                           message.position->column);
  if (where.empty() && message.severity != Severity::Note)
    where = "sysyc";
  if (!where.empty())
    paint("1", where + ": ");
  paint(styles[unsigned(message.severity)], getName(message.severity) + ": ");
  paint(message.severity == Severity::Note ? "0" : "1",
        renderLines(message.text));
  os << '\n';
  if (message.range && message.position)
    printSnippet(message, *message.range, message.position->line);
  for (const Message &note : message.notes)
    print(note);
}

void sysy::printAsText(const Message &message, bool color, raw_ostream &os) {
  // Standard error has no buffer, and a message has many pieces.
  llvm::buffer_ostream buffer(os);
  TextPrinter(color, buffer).print(message);
}

static std::string toUTF8(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

static void printRange(llvm::json::OStream &json, const SourceFile &source,
                       SourceRange range) {
  LineColumn begin = source.getLineColumn(range.begin);
  LineColumn end = source.getLineColumn(range.end);
  json.attribute("line", begin.line);
  json.attribute("column", begin.column);
  json.attribute("endLine", end.line);
  json.attribute("endColumn", end.column);
}

static void printMessage(llvm::json::OStream &json, const Message &message) {
  json.object([&] {
    json.attribute("severity", getName(message.severity));
    json.attribute("message", toUTF8(message.text));
    if (!message.file.empty())
      json.attribute("file", toUTF8(message.file));
    if (message.range) {
      printRange(json, *message.source, *message.range);
    } else if (message.position) {
      json.attribute("line", message.position->line);
      json.attribute("column", message.position->column);
    }
    json.attributeArray("fixes", [&] {
      for (const FixIt &fix : message.fixes)
        json.object([&] {
          printRange(json, *message.source, fix.range);
          json.attribute("text", toUTF8(fix.text));
        });
    });
    json.attributeArray("notes", [&] {
      for (const Message &note : message.notes)
        printMessage(json, note);
    });
  });
}

void sysy::printAsJSON(ArrayRef<Message> messages, raw_ostream &os) {
  llvm::buffer_ostream buffer(os);
  llvm::json::OStream json(buffer);
  json.array([&] {
    for (const Message &message : messages)
      printMessage(json, message);
  });
  buffer << '\n';
}
