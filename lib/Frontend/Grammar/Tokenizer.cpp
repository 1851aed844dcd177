//===- Tokenizer.cpp - Run the generated lexer ----------------------------===//
//
// Every byte of the source passes through here, so the lexer's automaton is
// driven directly, and makes no object for a token.
//
//===----------------------------------------------------------------------===//

#include "../Wording.h"
#include "Grammar.h"

#include "SysYLexer.h"

#include <array>

using namespace mlir::sysy;
using antlr4::dfa::DFAState;
using grammar::SysYLexer;

/// ANTLR remembers the lexer's moves only on characters up to this one.
static constexpr size_t kLastCharacter =
    antlr4::atn::LexerATNSimulator::MAX_DFA_EDGE;

namespace {
/// The source as bytes, in no encoding. Those past ASCII all look alike.
class ByteStream final : public antlr4::CharStream {
public:
  explicit ByteStream(const std::string &text) : text(text) {}

  size_t LA(ssize_t i) override {
    size_t at = position + (i > 0 ? i - 1 : i);
    if (at >= text.size())
      return EOF;
    return std::min<size_t>(uint8_t(text[at]), kLastCharacter);
  }
  void consume() override { ++position; }
  size_t index() override { return position; }
  void seek(size_t index) override { position = index; }
  size_t size() override { return text.size(); }
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  std::string getSourceName() const override { return {}; }
  std::string toString() const override { return text; }
  std::string getText(const antlr4::misc::Interval &interval) override {
    return text.substr(interval.a, interval.length());
  }

private:
  const std::string &text;
  size_t position = 0;
};

/// Keeps the automaton's moves in a table. ANTLR takes a lock and searches a
/// hash map for each.
class TabledSimulator final : public antlr4::atn::LexerATNSimulator {
public:
  explicit TabledSimulator(LexerATNSimulator &generated)
      : LexerATNSimulator(generated.atn, generated._decisionToDFA,
                          generated.getSharedContextCache()) {}

  /// Lines are counted elsewhere.
  void consume(antlr4::CharStream *input) override { input->consume(); }

private:
  DFAState *getExistingTargetState(DFAState *from, size_t character) override {
    if (character > kLastCharacter)
      return nullptr;
    if (size_t(from->stateNumber) >= moves.size())
      moves.resize(from->stateNumber + 1);
    DFAState *&to = moves[from->stateNumber][character];
    if (!to)
      to = LexerATNSimulator::getExistingTargetState(from, character);
    return to;
  }

  std::vector<std::array<DFAState *, kLastCharacter + 1>> moves;
};

class Tokenizer {
public:
  explicit Tokenizer(ParseState &state)
      : state(state), list(state.tokens.list), bytes(state.tokens.text) {}
  bool run();

private:
  bool handle(size_t type, SourceRange range);
  void add(size_t type, SourceRange range);
  void checkLineComment(SourceRange range);
  void mendStray(uint32_t offset);
  uint8_t classifyName(llvm::StringRef name) const;
  void finish();

  ParseState &state;
  std::vector<Token> &list;
  ByteStream bytes;
  bool isNextFaulty = false;
};
} // namespace

void Tokenizer::add(size_t type, SourceRange range) {
  list.push_back({range, uint8_t(type), std::exchange(isNextFaulty, false)});
}

void Tokenizer::checkLineComment(SourceRange range) {
  llvm::StringRef comment = state.getSource().getText(range);
  llvm::StringRef joined = comment.rsplit('\n').second.ltrim();
  if (joined.empty() || joined.starts_with("//"))
    return;
  uint32_t backslash =
      range.begin + comment.take_front(comment.rfind('\n')).rfind('\\');
  state.diagnostics.warning(
      {backslash, backslash + 1},
      "this backslash makes the next line a part of the comment");
}

/// Reads the mended text again, with the token that it may continue.
void Tokenizer::mendStray(uint32_t offset) {
  bool isMended = mendCharacters(state, offset);
  if (!list.empty() && list.back().range.end == offset) {
    offset = list.back().range.begin;
    isNextFaulty |= list.back().isFaulty;
    list.pop_back();
  }
  if (!isMended)
    isNextFaulty = state.program.isIncomplete = true;
  bytes.seek(offset);
}

bool Tokenizer::handle(size_t type, SourceRange range) {
  Diagnostics &diagnostics = state.diagnostics;
  switch (type) {
  case SysYLexer::SPACE:
  case SysYLexer::BLOCK_COMMENT:
    return true;
  case SysYLexer::LINE_COMMENT:
    checkLineComment(range);
    return true;
  case SysYLexer::DIRECTIVE:
    checkDirective(state, range);
    break;
  case SysYLexer::UNCLOSED_COMMENT:
    diagnostics.error({range.begin, range.begin + 2},
                      "this comment is never closed with '*/'");
    isNextFaulty = state.program.isIncomplete = true;
    break;
  case SysYLexer::UNCLOSED_STRING:
    diagnostics.error(range, "this string is not closed on its line");
    isNextFaulty = true;
    add(SysYLexer::STRING, range);
    break;
  case SysYLexer::STRAY:
    if (reportBinary(diagnostics))
      return false;
    mendStray(range.begin);
    break;
  default:
    add(type, range);
    return true;
  }
  return !diagnostics.isFull();
}

uint8_t Tokenizer::classifyName(llvm::StringRef name) const {
  if (name == "for" && state.language.accepts(Feature::For))
    return grammar::SysYParser::FOR;
  if (name == "static" && state.language.accepts(Feature::Static))
    return grammar::SysYParser::STATIC;
  return SysYLexer::NAME;
}

/// Only at the end is each token final: mending may make `if` a longer name.
void Tokenizer::finish() {
  bool mayBeMended = state.diagnostics.hasErrors();
  for (size_t i = 0; i + 1 < list.size(); ++i) {
    if (list[i].type == SysYLexer::ELSE && list[i + 1].type == SysYLexer::IF)
      list[i].type = grammar::SysYParser::ELSE_BEFORE_IF;
    if (list[i].type == SysYLexer::NAME)
      list[i].type = state.tokens.isTensor(i) ? grammar::SysYParser::TENSOR
                                              : classifyName(state.tokens[i]);
    // A mended name has had its error, and gets no other in either spelling.
    llvm::StringRef written = state.getSource().getText(list[i].range);
    if (mayBeMended && list[i].type == SysYLexer::NAME &&
        written != state.tokens[i]) {
      state.program.unreadNames.insert(written);
      state.program.unreadNames.insert(state.tokens[i]);
    }
  }
}

bool Tokenizer::run() {
  SysYLexer lexer(&bytes);
  TabledSimulator automaton(
      *lexer.getInterpreter<antlr4::atn::LexerATNSimulator>());
  bytes.seek(state.getSource().getStart());
  while (bytes.index() < bytes.size()) {
    uint32_t begin = bytes.index();
    size_t type = automaton.match(&bytes, SysYLexer::DEFAULT_MODE);
    if (!handle(type, {begin, uint32_t(bytes.index())}))
      return false;
  }
  uint32_t end = bytes.size();
  add(0, {end, end});
  finish();
  return true;
}

bool mlir::sysy::tokenize(ParseState &state) {
  state.tokens.text = state.getSource().getText();
  return Tokenizer(state).run();
}
