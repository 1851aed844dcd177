//===- NotSysY.cpp - Explain C that is not SysY ---------------------------===//
//
// People who write SysY know C, so most of their syntax errors are C. None of
// it is in the grammar, since `do` and `char` are good names and `a++b` is a
// good sum. Instead, once the parser has found an error, the tokens around it
// are compared with C's constructs.
//
//===----------------------------------------------------------------------===//

#include "../Wording.h"
#include "Syntax.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::sysy;
using Within = SyntaxError::Within;

namespace {
/// A word of C's, and how to do without it.
struct CWord {
  StringLiteral word;
  StringLiteral advice;
  /// What to write in its place, if that is one word or none.
  const char *replacement = nullptr;
};

/// Each `try` method reports one construct and returns true, if it is there.
class CSyntax {
public:
  CSyntax(ParseState &state, const SyntaxError &error)
      : diagnostics(state.diagnostics), source(state.getSource()),
        tokens(state.tokens), language(state.language), within(error.within),
        start(error.start), at(error.at), expected(error.expected) {}

  bool report() {
    return tryFor() || tryWord() || tryPrototype() || tryIncrement() ||
           tryCompoundAssignment() || tryPointer() || tryOperator() ||
           tryAssignment() || tryCast() || tryCharacter() || tryArraySize();
  }

private:
  bool tryFor();
  bool tryWord();
  bool tryPrototype();
  bool tryIncrement();
  bool tryCompoundAssignment();
  bool tryPointer();
  bool tryOperator();
  bool tryAssignment();
  bool tryCast();
  bool tryCharacter();
  bool tryArraySize();

  /// The source of the tokens from `begin` up to `end`.
  StringRef getText(size_t begin, size_t end) const {
    return begin < end ? source.getText(tokens.getRange(begin, end - 1)) : "";
  }
  std::string spellStep(size_t begin, size_t end) const;
  Message &error(size_t token, const Twine &text) {
    return diagnostics.error(tokens.getRange(token), text);
  }

  Diagnostics &diagnostics;
  const SourceFile &source;
  const Tokens &tokens;
  const LanguageOptions &language;
  Within within;
  size_t start, at;
  StringRef expected;
};
} // namespace

static std::string spellUpdate(StringRef place, StringRef op,
                               StringRef amount) {
  return llvm::formatv("{0} = {0} {1} {2}", place, op, amount);
}

static bool isCompoundAssignment(StringRef token) {
  return llvm::is_contained({"+=", "-=", "*=", "/=", "%="}, token);
}

/// The tokens from `begin` up to `end`, with `++` or `+=` spelled SysY's way.
std::string CSyntax::spellStep(size_t begin, size_t end) const {
  if (end - begin >= 3 && tokens.isIncrement(begin))
    return spellUpdate(getText(begin + 2, end), tokens[begin], "1");
  if (end - begin >= 3 && tokens.isIncrement(end - 2))
    return spellUpdate(getText(begin, end - 2), tokens[end - 2], "1");
  for (size_t i = begin; i < end; ++i)
    if (isCompoundAssignment(tokens[i])) {
      std::string amount = getText(i + 1, end).str();
      return spellUpdate(getText(begin, i), tokens[i].drop_back(),
                         end - i > 2 ? "(" + amount + ")" : amount);
    }
  return getText(begin, end).str();
}

bool CSyntax::tryFor() {
  if (tokens[start] != "for" || tokens[start + 1] != "(")
    return false;
  if (language.accepts(Feature::For)) {
    if (at != start + 2 || !tokens.isType(at))
      return false;
    error(at, "a 'for' cannot declare a variable; declare it before the loop");
    return true;
  }
  Message &message =
      error(start, "SysY has no 'for' loop; use 'while', or pass '--std=for'");
  size_t first = tokens.findNext(start + 2, {";"});
  size_t second = tokens.findNext(first + 1, {";"});
  if (tokens[first] != ";" || tokens[second] != ";")
    return true;
  auto statement = [](StringRef text) {
    return text.empty() ? "" : abbreviate(text) + "; ";
  };
  StringRef test = getText(first + 1, second);
  message.note("write '" + statement(getText(start + 2, first)) + "while (" +
               abbreviate(test.empty() ? "1" : test) + ") { ... " +
               statement(spellStep(second + 1, tokens.findClosing(start + 1))) +
               "}'");
  return true;
}

bool CSyntax::tryWord() {
  static constexpr StringLiteral useInt = "its one integer type is 'int'";
  static constexpr StringLiteral useArrays =
      "keep each field in a variable or an array of its own";
  static constexpr StringLiteral useIf = "use 'if (x == 1) ... else if ...'";
  static constexpr StringLiteral leaveOut = "leave it out";
  static constexpr CWord words[] = {
      {"char", "keep a character's code in an 'int'", "int"},
      {"bool", "use an 'int' that is 0 or 1", "int"},
      {"short", useInt, "int"},
      {"long", useInt, "int"},
      {"signed", useInt, "int"},
      {"unsigned", useInt, "int"},
      {"double", "its one floating type is 'float'", "float"},
      {"struct", useArrays},
      {"union", useArrays},
      {"enum", "use constants, as in 'const int RED = 0, GREEN = 1;'"},
      {"typedef", "write the type out"},
      {"static", "only 'main' is exported, and a global keeps its value "
                 "between calls; '--std=static' adds static locals"},
      {"extern", "a program is one file, and the runtime needs no declaring"},
      {"inline", leaveOut, ""},
      {"register", leaveOut, ""},
      {"volatile", leaveOut, ""},
      {"do", "use 'while (1) { ... if (!(condition)) break; }'"},
      {"switch", useIf},
      {"case", useIf},
      {"default", useIf},
      {"goto", "use 'while', 'break' and 'continue'"},
      {"sizeof", "an int and a float each have 4 bytes"}};

  // The word is the bad token, or was taken for a name just before it.
  size_t header = tokens[start] == "switch" ? start : at;
  size_t taken = tokens[at - 1] == "(" ? at - 2 : at - 1;
  for (size_t i : {taken, header}) {
    const CWord *found = llvm::find_if(
        words, [&](const CWord &word) { return word.word == tokens[i]; });
    bool followsMissingSemicolon =
        i == at && expected == ";" && tokens.startsLine(at);
    if (found == std::end(words) || i < start || followsMissingSemicolon ||
        (found->word == "static" && language.accepts(Feature::Static)))
      continue;
    Message &message =
        error(i, "SysY has no " + quote(found->word) + "; " + found->advice);
    if (found->replacement) {
      // One `int` stands for all of `unsigned long int`.
      size_t last = i;
      while (found->advice == useInt &&
             llvm::is_contained({"int", "long", "short", "char"},
                                tokens[last + 1]))
        ++last;
      message.fix(tokens.getRange(i, last), found->replacement);
    }
    return true;
  }
  return false;
}

bool CSyntax::tryPrototype() {
  if (!tokens.isType(start) || tokens[start + 2] != "(")
    return false;
  size_t end = tokens.findClosing(start + 2) + 1;
  // In a block, `int x(1);` is not meant as one.
  if (tokens[end] != ";" ||
      (within != Within::TopLevel && tokens[start + 3] != ")" &&
       !tokens.isType(start + 3)))
    return false;
  error(start + 1, "SysY has no function prototypes; define " +
                       quote(tokens[start + 1]) + " before its first call")
      .fix(tokens.getRange(start, end), "");
  return true;
}

/// `i++` parses as `i + +`, and then lacks an operand.
bool CSyntax::tryIncrement() {
  if (at < start + 3 || !tokens.isIncrement(at - 2))
    return false;
  size_t place = at - 3;
  while (tokens[place] == "]")
    place = tokens.findOpening(place, "[", "]") - 1;
  if (!tokens.isName(place))
    return false;
  std::string update = spellStep(place, at);
  SourceRange op = tokens.getRange(at - 2, at - 1);
  std::string text =
      "SysY has no " + quote(source.getText(op)) + "; write " + quote(update);
  if (place == start && tokens[at] == ";")
    diagnostics.error(op, text).fix(tokens.getRange(place, at - 1), update);
  else
    diagnostics.error(op, text + " as a statement of its own");
  return true;
}

bool CSyntax::tryCompoundAssignment() {
  if (!isCompoundAssignment(tokens[at]))
    return false;
  size_t end = tokens.findNext(at, {";"});
  std::string text = "SysY has no " + quote(tokens[at]) + "; write ";
  if (within != Within::Statement || !tokens.isName(start) ||
      tokens[end] != ";" || tokens.findNext(start, {"=", tokens[at]}) != at) {
    error(at, text + quote(spellUpdate("x", tokens[at].drop_back(), "y")) +
                  " as a statement of its own");
    return true;
  }
  std::string update = spellStep(start, end);
  error(at, text + quote(update)).fix(tokens.getRange(start, end - 1), update);
  return true;
}

bool CSyntax::tryPointer() {
  if ((tokens[at] != "*" && tokens[at] != "&") ||
      (at > start && tokens.endsOperand(at - 1)) || !tokens.isName(at + 1))
    return false;
  StringRef name = tokens[at + 1];
  if (tokens.isType(at - 1))
    error(at, "SysY has no pointers or references; use an array, which a "
              "function takes as " +
                  quote((tokens[at - 1] + " " + name + "[]").str()));
  else if (tokens[at] == "*")
    error(at, "SysY has no pointers; use an array, as in " +
                  quote((name + "[0]").str()));
  else if (tokens[tokens.findOpening(at, "(", ")") - 1] == "scanf")
    error(at, "SysY has no pointers and no 'scanf'; write " +
                  quote((name + " = getint()").str()));
  else
    error(at, "SysY has no pointers; return the value, or pass an array for "
              "the function to write to");
  return true;
}

bool CSyntax::tryOperator() {
  StringRef op = tokens[at];
  if (op == "?") {
    error(at, "SysY has no '?:'; write 'if (condition) x = a; else x = b;'");
    return true;
  }
  if (op == "." || op == "->") {
    error(at, "SysY has no " + quote(op) + ", since it has no structs");
    return true;
  }
  if (op == ":" && at == start + 1) {
    error(at, "SysY has no labels; use 'while', 'break' and 'continue'");
    return true;
  }
  StringRef advice =
      llvm::StringSwitch<StringRef>(op)
          .Cases({"<<", "<<="}, "'x << 3' is 'x * 8'")
          .Cases({">>", ">>="}, "'x >> 3' is 'x / 8', if x is not negative")
          .Cases({"&", "&="}, "'x & 7' is 'x % 8', if x is not negative; "
                              "conditions are joined with '&&'")
          .Cases({"|", "|="}, "'x | y' is 'x + y', if they share no bits; "
                              "conditions are joined with '||'")
          .Cases({"^", "^="},
                 "take the bits one at a time, with '% 2' and '/ 2'")
          .Case("~", "'~x' is '-x - 1'")
          .Default("");
  if (advice.empty())
    return false;
  error(at, "SysY has no bit operators such as " + quote(op)).note(advice);
  return true;
}

/// `if (a = b)`, `a = b = 0;` and `a = 1, b = 2;`
bool CSyntax::tryAssignment() {
  if (within == Within::TopLevel || !tokens.endsOperand(at - 1) || at == start)
    return false;
  if (tokens[at] == "," && expected == ";") {
    error(at, "SysY has no comma operator; write separate statements");
    return true;
  }
  if (tokens[at] != "=")
    return false;
  if (within == Within::Condition)
    error(at, "an assignment is a statement in SysY, and has no value; did "
              "you mean '=='?")
        .fix(tokens.getRange(at), "==");
  else
    error(at, "an assignment is a statement in SysY, and has no value; make "
              "one assignment at a time");
  return true;
}

bool CSyntax::tryCast() {
  if (tokens[at - 1] != "(" || !tokens.isType(at) || tokens[at + 1] != ")" ||
      expected != "an expression")
    return false;
  diagnostics.error(tokens.getRange(at - 1, at + 1),
                    "SysY has no casts; assigning to " +
                        Twine(tokens[at] == "int" ? "an 'int'" : "a 'float'") +
                        " variable converts a value");
  return true;
}

bool CSyntax::tryCharacter() {
  StringRef text = tokens[at];
  if (text.size() < 3 || !text.consume_front("'"))
    return false;
  std::optional<uint8_t> code = consumeCharacter(text);
  if (code && text == "'")
    error(at, "SysY has no character literals; write the code, " +
                  Twine(unsigned(*code)))
        .fix(tokens.getRange(at), Twine(unsigned(*code)));
  else
    error(at, "SysY has no character literals; print text with "
              "'putf(\"...\")'");
  return true;
}

/// `int a[] = {1, 2};` and `void f(int a[2])`
bool CSyntax::tryArraySize() {
  if (tokens[at - 1] != "[" ||
      (!tokens.isType(start) && tokens[start] != "const"))
    return false;
  if (tokens[at] == "]") {
    error(at, "the array needs a size here; only a parameter's first size is "
              "left out");
    return true;
  }
  size_t closing = tokens.findClosing(at - 1);
  if (expected != "]" || tokens[closing] != "]")
    return false;
  SourceRange size = tokens.getRange(at, closing - 1);
  diagnostics.error(size, "an array parameter's first size is left out in SysY")
      .fix(size, "");
  return true;
}

bool sysy::reportCSyntax(ParseState &state, const SyntaxError &error) {
  return CSyntax(state, error).report();
}

static void reportDefine(ParseState &state, SourceRange directive,
                         StringRef definition) {
  StringRef name = definition.take_while(
      [](char c) { return llvm::isAlnum(c) || c == '_'; });
  StringRef value = definition.drop_front(name.size());
  state.program.unreadNames.insert(name);
  if (value.starts_with("(") || value.trim().empty()) {
    state.diagnostics.error(
        directive, "SysY has no '#define'; use a function or a constant");
    return;
  }
  bool isFloat = llvm::Regex(R"(\.|(^|[^[:alnum:]_])[0-9]+[eE])").match(value);
  std::string constant = llvm::formatv(
      "const {0} {1} = {2};", isFloat ? "float" : "int", name, value.trim());
  state.diagnostics
      .error(directive, "SysY has no '#define'; write " + quote(constant))
      .fix(directive, constant);
}

void sysy::checkDirective(ParseState &state, SourceRange directive) {
  StringRef text = StringRef(state.tokens.text)
                       .slice(directive.begin, directive.end)
                       .rtrim();
  directive.end = directive.begin + text.size();
  text = text.drop_front().ltrim();
  if (text.consume_front("include")) {
    if (!llvm::Regex(R"(^["<](.*[/\])?sylib\.h[">]$)").match(text.ltrim()))
      state.diagnostics
          .error(directive, "SysY has no '#include'; the runtime's functions, "
                            "such as 'getint' and 'putint', need no header")
          .fix(directive, "");
    else if (!state.language.accepts(Feature::Include))
      state.language
          .refuse(state.diagnostics, Feature::Include, directive,
                  "including 'sylib.h'")
          .fix(directive, "");
  } else if (text.consume_front("define")) {
    reportDefine(state, directive, text.ltrim());
  } else {
    state.diagnostics.error(directive, "SysY has no preprocessor");
  }
}

void sysy::checkIncrement(ParseState &state, size_t i) {
  const Tokens &tokens = state.tokens;
  bool isPrefix = tokens.isIncrement(i) && tokens.isName(i + 2) &&
                  tokens[i + 3] != "(" && !tokens.isIncrement(i - 1);
  // `i++ + 1`. In `a++b` nobody means an increment.
  bool isPostfix = tokens.isIncrement(i - 1) &&
                   (tokens.isName(i - 2) || tokens[i - 2] == "]") &&
                   (tokens[i + 1] == "+" || tokens[i + 1] == "-");
  if (!isPrefix && !isPostfix)
    return;
  size_t first = isPrefix ? i : i - 1;
  SourceRange range = tokens.getRange(first, first + 1);
  state.diagnostics
      .warning(range, quote(state.getSource().getText(range)) +
                          " is two signs in SysY, and changes no variable")
      .note("to change one, write " + quote(spellUpdate("x", tokens[i], "1")));
}
