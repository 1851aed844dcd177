//===- Syntax.cpp - Parse Koopa's text ------------------------------------===//
//
// Recursive descent, which stops at the first error. After one the text looks
// empty, so every loop ends.
//
//===----------------------------------------------------------------------===//

#include "Koopa/Syntax.h"
#include "Frontend/Wording.h"
#include "Koopa/Koopa.h"
#include "SysY/Frontend/Frontend.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::koopa;

DataType DataType::getPointerTo() const {
  DataType pointer = *this;
  pointer.layers.insert(pointer.layers.begin(), kPointer);
  return pointer;
}

int64_t DataType::countWords() const {
  uint64_t words = 1;
  for (int64_t layer : layers) {
    words = llvm::SaturatingMultiply<uint64_t>(words,
                                               layer == kPointer ? 2 : layer);
    if (layer == kPointer)
      break;
  }
  return int64_t(std::min<uint64_t>(words, INT32_MAX));
}

std::string DataType::str() const {
  std::string before, after;
  for (int64_t layer : layers) {
    before += layer == kPointer ? '*' : '[';
    if (layer != kPointer)
      after.insert(0, ", " + std::to_string(layer) + "]");
  }
  return before + "i32" + after;
}

Location Locator::operator()(StringRef piece) const {
  const LineColumn place =
      file.getLineColumn(piece.begin() - file.getText().begin());
  return FileLineColLoc::get(&context, file.getName(), place.line,
                             place.column);
}

StringRef koopa::skipSpace(StringRef text) {
  while (true) {
    text = text.ltrim();
    if (text.starts_with("//"))
      text = text.substr(text.find_first_of("\r\n"));
    else if (size_t end =
                 text.starts_with("/*") ? text.find("*/", 2) : StringRef::npos;
             end != StringRef::npos)
      text = text.substr(end + 2);
    else
      return text;
  }
}

bool sysy::isKoopa(const SourceFile &file) {
  StringRef text = skipSpace(file.getText().drop_front(file.getStart()));
  return file.getName().ends_with(".koopa") ||
         ((text.consume_front("decl") || text.consume_front("fun") ||
           text.consume_front("global")) &&
          skipSpace(text).find_first_of("@%") == 0);
}

namespace {
class Parser {
public:
  explicit Parser(const Locator &locate)
      : locate(locate),
        token(locate.file.getText().substr(locate.file.getStart(), 0)) {
    take();
  }

  FailureOr<std::vector<Definition>> parseProgram();

private:
  StringRef take();
  void fail(const Twine &message);
  void failFor(const Twine &expected);
  bool accept(StringRef word) { return token == word && (take(), true); }
  void expect(StringRef word);
  bool isAtName() const { return token.find_first_of("@%") == 0; }
  /// After the opening bracket.
  void parseList(StringRef closing, function_ref<void()> parseItem);

  StringRef parseName();
  DataType parseType(unsigned depth = 0);
  Atom parseValue();
  Atom parseInitializer(unsigned depth = 0);
  Application parseApplication(bool needsParentheses);
  std::vector<Parameter> parseParameters(bool areNamed);
  Statement parseStatement();
  BasicBlock parseBlock();
  Definition parseDefinition();

  const Locator &locate;
  /// Empty at the end.
  StringRef token;
  bool hasFailed = false;
};
} // namespace

StringRef Parser::take() {
  const StringRef text = locate.file.getText();
  const StringRef rest = skipSpace(text.drop_front(token.end() - text.begin()));
  auto isInWord = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  size_t length = 1;
  if (rest.find_first_of("@%-") == 0 ||
      (!rest.empty() && isInWord(rest.front())))
    length += rest.drop_front().take_while(isInWord).size();
  return std::exchange(token, rest.take_front(length));
}

void Parser::fail(const Twine &message) {
  if (!std::exchange(hasFailed, true))
    emitError(locate(token), message);
  token = locate.file.getText().take_back(0);
}

void Parser::failFor(const Twine &expected) {
  fail("expected " + expected + ", but found " +
       (token.empty()             ? "the end of the file"
        : llvm::isPrint(token[0]) ? quote(token)
                                  : "a character that Koopa does not have"));
}

void Parser::expect(StringRef word) {
  if (!accept(word))
    failFor(quote(word));
}

void Parser::parseList(StringRef closing, function_ref<void()> parseItem) {
  if (accept(closing))
    return;
  do
    parseItem();
  while (accept(","));
  expect(closing);
}

StringRef Parser::parseName() {
  const StringRef rest = token.substr(1);
  if (!isAtName() || rest.empty())
    failFor("a name such as '@x' or '%0'");
  else if (llvm::isDigit(rest.front()) &&
           (token.front() == '@' || !llvm::all_of(rest, llvm::isDigit) ||
            (rest.front() == '0' && rest.size() > 1)))
    fail(quote(token) +
         " is no name; only '%' takes a number, with no leading zero");
  return take();
}

DataType Parser::parseType(unsigned depth) {
  if (depth == limits::nesting)
    fail("the type is nested too deeply");
  if (accept("*"))
    return parseType(depth + 1).getPointerTo();
  if (!accept("[")) {
    if (!accept("i32"))
      failFor("a type");
    return {};
  }
  DataType type = parseType(depth + 1);
  expect(",");
  int32_t length = 0;
  if (!llvm::to_integer(token, length, 10) || length <= 0)
    failFor("a length of at least 1");
  type.layers.insert(type.layers.begin(), std::max(length, 1));
  if (type.countWords() > limits::globalBytes / 4)
    fail("the array is too large; the limit is 1 GiB");
  take();
  expect("]");
  return type;
}

Atom Parser::parseValue() {
  if (isAtName())
    return {parseName()};
  int64_t number = 0;
  if (token != "undef" && !llvm::to_integer(token, number, 10))
    failFor("a value");
  else if (!llvm::isInt<32>(number) && !llvm::isUInt<32>(number))
    fail(quote(token) + " does not fit in an i32");
  const bool isNumber = token != "undef";
  return {take(), isNumber ? std::optional(int32_t(number)) : std::nullopt};
}

Atom Parser::parseInitializer(unsigned depth) {
  if (token == "zeroinit")
    return {take()};
  if (depth == limits::nesting)
    fail("the aggregate is nested too deeply");
  if (isAtName())
    fail("an initialiser cannot have the name " + quote(token) + " in it");
  if (token != "{")
    return parseValue();
  Atom aggregate{take()};
  parseList("}",
            [&] { aggregate.elements.push_back(parseInitializer(depth + 1)); });
  return aggregate;
}

Application Parser::parseApplication(bool needsParentheses) {
  Application application{parseName()};
  if (needsParentheses || token == "(") {
    expect("(");
    parseList(")", [&] { application.arguments.push_back(parseValue()); });
  }
  return application;
}

std::vector<Parameter> Parser::parseParameters(bool areNamed) {
  std::vector<Parameter> parameters;
  expect("(");
  parseList(")", [&] {
    StringRef name = token.take_front(0);
    if (areNamed) {
      name = parseName();
      expect(":");
    }
    parameters.push_back({name, parseType()});
  });
  return parameters;
}

static bool isTerminator(StringRef op) {
  return op == "jump" || op == "br" || op == "ret";
}

Statement Parser::parseStatement() {
  Statement s;
  if (isAtName()) {
    s.result = parseName();
    if (token == ":" || token == "(")
      fail("the block before " + quote(s.result) +
           " does not end in 'jump', 'br' or 'ret'");
    expect("=");
  }
  const bool isBinary = llvm::is_contained(
      {"ne", "eq", "gt", "lt", "ge", "le", "add", "sub", "mul", "div", "mod",
       "and", "or", "xor", "shl", "shr", "sar", "getptr", "getelemptr"},
      token);
  if (!s.result.empty() && !isBinary &&
      !llvm::is_contained({"alloc", "load", "call"}, token))
    failFor("an instruction with a result");
  if (s.result.empty() && !isTerminator(token) && token != "store" &&
      token != "call")
    failFor(token == "}" ? "'jump', 'br' or 'ret' at the end of the block"
                         : "an instruction");
  s.op = take();

  if (s.op == "alloc") {
    s.type = parseType();
  } else if (s.op == "call" || s.op == "jump") {
    s.targets.push_back(parseApplication(s.op == "call"));
  } else if (s.op == "ret") {
    const StringRef gap(s.op.end(), token.begin() - s.op.end());
    if (token != "}" && gap.find_first_of("\r\n") == StringRef::npos)
      s.operands.push_back(parseValue());
  } else {
    s.operands.push_back(s.op == "store" && !isAtName() ? parseInitializer()
                                                        : parseValue());
  }
  if (isBinary || s.op == "store") {
    expect(",");
    s.operands.push_back(parseValue());
  }
  for (int way = 0; s.op == "br" && way < 2; ++way) {
    expect(",");
    s.targets.push_back(parseApplication(false));
  }
  return s;
}

BasicBlock Parser::parseBlock() {
  if (!isAtName())
    failFor("a block's label, since a block ends at its 'jump', 'br' or 'ret'");
  BasicBlock block{parseName()};
  if (token == "(")
    block.parameters = parseParameters(/*areNamed=*/true);
  expect(":");
  do
    block.statements.push_back(parseStatement());
  while (!hasFailed && !isTerminator(block.statements.back().op));
  return block;
}

Definition Parser::parseDefinition() {
  if (!llvm::is_contained({"global", "decl", "fun"}, token))
    failFor("'global', 'decl' or 'fun'");
  const StringRef keyword = take();
  Definition definition{parseName()};
  if (keyword == "global") {
    expect("=");
    expect("alloc");
    definition.type = parseType();
    expect(",");
    definition.initializer = parseInitializer();
    return definition;
  }
  definition.parameters = parseParameters(keyword == "fun");
  if (accept(":"))
    definition.type = parseType();
  if (keyword == "fun") {
    expect("{");
    do
      definition.blocks.push_back(parseBlock());
    while (!hasFailed && !accept("}"));
  }
  return definition;
}

FailureOr<std::vector<Definition>> Parser::parseProgram() {
  std::vector<Definition> program;
  while (!token.empty())
    program.push_back(parseDefinition());
  if (hasFailed)
    return failure();
  return program;
}

FailureOr<std::vector<Definition>> koopa::parse(const Locator &locate) {
  return Parser(locate).parseProgram();
}
