//===- SyntaxErrors.cpp - Word a syntax error and go on -------------------===//
//
// After an error the parser drops the rest of the statement, condition or
// top-level item, and resumes. The names in what it drops are remembered, so
// that a lost declaration causes no more errors.
//
//===----------------------------------------------------------------------===//

#include "../Wording.h"
#include "Syntax.h"

using namespace mlir;
using namespace mlir::sysy;
using Within = SyntaxError::Within;

void ParseState::leaveOut(size_t begin, size_t end) {
  program.isIncomplete = true;
  for (size_t i = begin; i < end; ++i)
    if (tokens.isName(i))
      program.unreadNames.insert(getSource().getText(tokens.getRange(i)));
}

/// `retrun 0;`, `whlie (x) {`, `flaot y;`
static bool reportMisspeltKeyword(ParseState &state, const SyntaxError &error) {
  const Tokens &tokens = state.tokens;
  size_t word = error.start;
  if (error.expected == "a type")
    word = error.at;
  else if (error.at > word + 1 &&
           !(tokens[word + 1] == "(" &&
             tokens.findClosing(word + 1) + 1 == error.at &&
             tokens[error.at] == "{"))
    return false;
  if (!tokens.isName(word))
    return false;

  SpellingGuess guess(tokens[word]);
  for (StringRef keyword : getKeywords())
    guess.consider(keyword);
  SourceRange range = tokens.getRange(word);
  if (!guess.getBest().empty()) {
    state.diagnostics
        .error(range, "unknown word " + quote(tokens[word]) +
                          "; did you mean " + quote(guess.getBest()) + "?")
        .fix(range, guess.getBest());
    return true;
  }
  if (!tokens.isName(word + 1) || tokens.startsLine(word + 1))
    return false;
  state.diagnostics.error(range, "unknown type " + quote(tokens[word]) +
                                     "; SysY has 'int' and 'float'");
  return true;
}

/// `int f() { ... int g() {`, which is most often a missing brace.
static bool reportNestedFunction(ParseState &state, const SyntaxError &error) {
  const Tokens &tokens = state.tokens;
  if (error.within != Within::Statement || !tokens.isType(error.start) ||
      error.at != error.start + 2 || tokens[error.at] != "(" ||
      tokens[tokens.findClosing(error.at) + 1] != "{")
    return false;
  state.diagnostics
      .error(tokens.getRange(error.start + 1),
             "a function cannot be defined inside another; is a '}' missing?")
      .note(tokens.getRange(tokens.findOpening(error.start, "{", "}")),
            "this '{' is still open");
  return true;
}

/// Reports a missing semicolon or closing bracket where it belongs, which is
/// after the token before.
static bool reportMissingToken(ParseState &state, const SyntaxError &error) {
  const Tokens &tokens = state.tokens;
  StringRef expected = error.expected;
  SourceRange gap = tokens.getRangeAfter(error.at - 1);
  bool endsHere = tokens.startsLine(error.at) || tokens.isKeyword(error.at) ||
                  error.at == tokens.getEnd() ||
                  llvm::is_contained({";", "{", "}"}, tokens[error.at]);

  std::string text = "expected " + quote(expected);
  if (expected == ";") {
    StringRef first = tokens[error.start];
    if (tokens.isType(error.start) || first == "const" || first == "static")
      text += " after the declaration";
    else
      text += first == "for" ? " in the 'for'" : " after the statement";
  }
  Message &message = endsHere
                         ? state.diagnostics.error(gap, text).fix(gap, expected)
                         : state.diagnostics.error(tokens.getRange(error.at),
                                                   text + ", but found " +
                                                       quote(tokens[error.at]));
  if (size_t kind = StringRef(")]}").find(expected); kind != StringRef::npos) {
    StringRef opening = StringRef("([{").substr(kind, 1);
    message.note(
        tokens.getRange(tokens.findOpening(error.at, opening, expected)),
        "to match this " + quote(opening));
  }
  return endsHere && expected == ";";
}

static void reportUnexpectedToken(ParseState &state, const SyntaxError &error) {
  const Tokens &tokens = state.tokens;
  StringRef found = tokens[error.at];
  SourceRange range = tokens.getRange(error.at);
  std::string expected =
      error.expected.size() == 1 ? quote(error.expected) : error.expected.str();
  bool isFirst = error.at == error.start;
  Diagnostics &diagnostics = state.diagnostics;

  if (error.at == tokens.getEnd())
    diagnostics.error(tokens.getRangeAfter(error.at - 1),
                      "expected " + expected + ", but the file ends");
  else if (isFirst && found == "else")
    diagnostics.error(range, "'else' without an 'if'");
  else if (isFirst && error.within == Within::TopLevel &&
           (found == ";" || found == "}"))
    diagnostics.error(range, "extra " + quote(found) + " outside a function")
        .fix(range, "");
  else if (isFirst && error.within == Within::Statement &&
           (tokens.isType(error.at) || found == "const"))
    diagnostics.error(range, "a declaration cannot be the body of 'if', "
                             "'else' or 'while'; put it in braces");
  else if (error.expected == "a name" && tokens.isKeyword(error.at))
    diagnostics.error(range,
                      "expected a name, but " + quote(found) + " is a keyword");
  else
    diagnostics.error(range,
                      "expected " + expected + ", but found " + quote(found));
}

/// Whether the error is likely to be no more than the result of an earlier one.
static bool isEcho(const ParseState &state, const SyntaxError &error) {
  const Tokens &tokens = state.tokens;
  if (state.program.isIncomplete &&
      (error.at == tokens.getEnd() || tokens[error.at] == "else"))
    return true;
  return llvm::any_of(
      ArrayRef(tokens.list).slice(error.start, error.at - error.start + 1),
      [](const Token &token) { return token.isFaulty; });
}

bool sysy::reportSyntaxError(ParseState &state, const SyntaxError &error) {
  if (isEcho(state, error) || reportCSyntax(state, error) ||
      reportNestedFunction(state, error) || reportMisspeltKeyword(state, error))
    return false;
  if (llvm::is_contained({";", ")", "]", "}"}, error.expected))
    return reportMissingToken(state, error);
  reportUnexpectedToken(state, error);
  return false;
}

/// Past the condition's parenthesis, or else at what looks like the body.
static size_t findEndOfCondition(const Tokens &tokens,
                                 const SyntaxError &error) {
  int depth = 0;
  for (size_t i = error.start; i < tokens.getEnd(); ++i) {
    depth += int(tokens[i] == "(") - int(tokens[i] == ")");
    if (i < error.at)
      continue;
    if (tokens[i] == ")" && depth <= 0)
      return i + 1;
    if (llvm::is_contained({"{", "}", ";"}, tokens[i]) ||
        (tokens.isKeyword(i) && !tokens.isType(i)))
      return i;
  }
  return tokens.getEnd();
}

size_t sysy::findResumption(const Tokens &tokens, const SyntaxError &error) {
  if (error.within == Within::Condition)
    return findEndOfCondition(tokens, error);

  // What follows these is a statement, whose own errors are worth finding.
  StringRef first = tokens[error.start];
  if (error.within == Within::Statement) {
    if (first == "else" || first == "do")
      return std::max(error.at, error.start + 1);
    if (first == "for" && tokens[error.start + 1] == "(")
      return std::clamp(tokens.findClosing(error.start + 1) + 1, error.at,
                        tokens.getEnd());
  }

  // The braces of an initialiser that the error is in.
  int openLists = 0;
  for (size_t i = error.start; i < error.at; ++i)
    openLists += int(tokens[i] == "{") - int(tokens[i] == "}");

  for (size_t i = error.at; i < tokens.getEnd(); ++i) {
    StringRef word = tokens[i];
    if (word == ";")
      return i + 1;
    if (word == "}" && openLists-- <= 0)
      return error.within == Within::TopLevel ? i + 1 : i;
    if (i > error.start && tokens.isKeyword(i) && tokens.startsLine(i) &&
        tokens[i - 1] != "," && tokens[i - 1] != "(")
      return i;
    if (word == "{") {
      i = tokens.findClosing(i);
      if (tokens[i + 1] != ";" && tokens[i + 1] != "," && openLists <= 0)
        return std::min(i + 1, tokens.getEnd());
    }
  }
  return tokens.getEnd();
}
