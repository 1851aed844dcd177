//===- Recovery.cpp - What the parser does on a syntax error --------------===//
//
// ANTLR's default lists the tokens that would fit, and resumes at any token
// that could follow an open rule, which sets off more errors. This strategy
// tells Syntax/ where the parser stands, and resumes where that says.
//
//===----------------------------------------------------------------------===//

#include "Grammar.h"

using namespace mlir::sysy;
using antlr4::Parser;
using antlr4::ParserRuleContext;
using grammar::SysYParser;
using Within = SyntaxError::Within;

namespace {
class Recovery final : public antlr4::ANTLRErrorStrategy {
public:
  explicit Recovery(ParseState &state) : state(state) {}

  void sync(Parser *parser) override;
  antlr4::Token *recoverInline(Parser *parser) override;
  void reportError(Parser *parser,
                   const antlr4::RecognitionException &exception) override;
  void recover(Parser *parser, std::exception_ptr exception) override;

  void reset(Parser * /*parser*/) override {}
  void reportMatch(Parser * /*parser*/) override {}
  bool inErrorRecoveryMode(Parser * /*parser*/) override { return false; }

private:
  bool report(const SyntaxError &error);
  void skip(Parser &parser, const SyntaxError &error);
  llvm::StringRef describeChoice(size_t rule, size_t at) const;

  ParseState &state;
  /// The error whose exception is on its way to a rule that can resume.
  std::optional<SyntaxError> unwinding;
};
} // namespace

/// Nothing unless the parser can resume after `rule`.
static std::optional<Within> getConstruct(const ParserRuleContext &rule) {
  switch (rule.getRuleIndex()) {
  case SysYParser::RuleProgram:
  case SysYParser::RuleItem:
    return Within::TopLevel;
  case SysYParser::RuleBlockItem:
  case SysYParser::RuleStatement:
    return Within::Statement;
  case SysYParser::RuleCondition:
    return Within::Condition;
  default:
    return std::nullopt;
  }
}

static SyntaxError locate(Parser &parser, size_t at, llvm::StringRef expected) {
  for (ParserRuleContext *rule = parser.getContext();;
       rule = static_cast<ParserRuleContext *>(rule->parent))
    if (std::optional<Within> within = getConstruct(*rule))
      return {*within, rule->start->getTokenIndex(), at, expected};
}

bool Recovery::report(const SyntaxError &error) {
  if (state.diagnostics.isFull())
    throw GiveUp();
  return reportSyntaxError(state, error);
}

void Recovery::skip(Parser &parser, const SyntaxError &error) {
  size_t next = findResumption(state.tokens, error);
  state.leaveOut(error.start, next);
  parser.getTokenStream()->seek(next);
}

/// Called before each choice. A token that cannot start an item would end the
/// loop over a block's or the program's items, so it is skipped here.
void Recovery::sync(Parser *parser) {
  size_t rule = parser->getContext()->getRuleIndex();
  if (rule != SysYParser::RuleBlock && rule != SysYParser::RuleProgram)
    return;
  const antlr4::atn::ATN &atn = parser->getATN();
  const auto &fitting = atn.nextTokens(atn.states[parser->getState()]);
  antlr4::TokenStream &tokens = *parser->getTokenStream();
  while (tokens.LA(1) != antlr4::Token::EOF &&
         !fitting.contains(tokens.LA(1))) {
    size_t at = tokens.index();
    SyntaxError error =
        rule == SysYParser::RuleBlock
            ? SyntaxError{Within::Statement, at, at, "a statement"}
            : SyntaxError{Within::TopLevel, at, at,
                          "a declaration or a function"};
    report(error);
    skip(*parser, error);
  }
}

static llvm::StringRef describeToken(size_t type) {
  switch (type) {
  case SysYParser::NAME:
    return "a name";
  case SysYParser::INT:
    return "a type";
  case SysYParser::LPAREN:
    return "(";
  case SysYParser::RPAREN:
    return ")";
  case SysYParser::RBRACKET:
    return "]";
  case SysYParser::LBRACE:
    return "{";
  case SysYParser::RBRACE:
    return "}";
  case SysYParser::ASSIGN:
    return "=";
  case SysYParser::SEMICOLON:
    return ";";
  default:
    llvm_unreachable("the parser looks ahead before it takes any other token");
  }
}

/// Called when the one token that must come next does not.
antlr4::Token *Recovery::recoverInline(Parser *parser) {
  antlr4::TokenStream &tokens = *parser->getTokenStream();
  const antlr4::atn::ATN &atn = parser->getATN();
  size_t type = atn.nextTokens(atn.states[parser->getState()]).getMinElement();
  SyntaxError error = locate(*parser, tokens.index(), describeToken(type));
  size_t rule = parser->getContext()->getRuleIndex();
  if (rule == SysYParser::RuleFunction && error.expected == ")" &&
      state.tokens[error.at - 1] == "(" && state.tokens[error.at] != "{")
    error.expected = "a type";

  // Only the end of the file can stand where a block's brace should.
  if (rule == SysYParser::RuleBlock && error.expected == "}") {
    report({Within::Statement, error.at, error.at, error.expected});
    state.program.isIncomplete = true;
    return tokens.LT(-1);
  }
  if (report(error))
    return tokens.LT(-1);
  unwinding = error;
  throw antlr4::InputMismatchException(parser);
}

/// What `rule` wanted, when none of its alternatives fits the token `at`.
llvm::StringRef Recovery::describeChoice(size_t rule, size_t at) const {
  const Tokens &tokens = state.tokens;
  switch (rule) {
  case SysYParser::RuleItem:
    if (tokens[at - 1] == "const" || tokens[at - 1] == "static")
      return "a type";
    return tokens.isType(at - 1) ? "a name" : ";";
  case SysYParser::RuleBlockItem:
  case SysYParser::RuleStatement:
    return "a statement";
  case SysYParser::RuleInitializer:
    return tokens.endsOperand(at - 1) || tokens[at - 1] == "}"
               ? "}"
               : "an expression";
  default:
    return "an expression";
  }
}

void Recovery::reportError(Parser *parser,
                           const antlr4::RecognitionException &exception) {
  if (unwinding)
    return;
  size_t at = exception.getOffendingToken()->getTokenIndex();
  unwinding = locate(*parser, at,
                     describeChoice(parser->getContext()->getRuleIndex(), at));
  report(*unwinding);
}

void Recovery::recover(Parser *parser, std::exception_ptr exception) {
  if (!getConstruct(*parser->getContext()))
    std::rethrow_exception(exception);
  if (std::optional<SyntaxError> error = std::exchange(unwinding, {}))
    skip(*parser, *error);
}

std::shared_ptr<antlr4::ANTLRErrorStrategy>
mlir::sysy::createRecovery(ParseState &state) {
  return std::make_shared<Recovery>(state);
}
