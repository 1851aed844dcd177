//===- Parser.cpp - Run the generated parser ------------------------------===//

#include "Grammar.h"

#include <deque>
#include <mutex>

using namespace mlir::sysy;
using antlr4::ParserRuleContext;
using grammar::SysYParser;

namespace {
/// Makes a token's object only when the parser asks for it, and keeps it only
/// as long as the parse tree that may point to it.
class TokenArray final : public antlr4::TokenStream {
public:
  explicit TokenArray(const Tokens &source) : tokens(source.list) {}

  size_t getNumObjects() const { return objects.size(); }
  /// Frees all the objects but the oldest `count`.
  void keepObjects(size_t count) {
    while (objects.size() > count)
      objects.pop_back();
  }

  antlr4::Token *LT(ssize_t k) override {
    return k < 0 && position < size_t(-k) ? nullptr : get(lookAhead(k));
  }
  size_t LA(ssize_t k) override {
    return ParserToken(0, tokens[lookAhead(k)].type).getType();
  }
  antlr4::Token *get(size_t index) const override {
    if (objects.empty() || objects.back().getTokenIndex() != index)
      objects.emplace_back(index, tokens[index].type);
    return &objects.back();
  }
  void consume() override { seek(position + 1); }
  void seek(size_t index) override {
    position = std::min(index, tokens.size() - 1);
  }
  size_t index() override { return position; }
  size_t size() override { return tokens.size(); }
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}

  // Only ANTLR's own error messages use the rest.
  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval & /*interval*/) override {
    return {};
  }
  std::string getText(antlr4::RuleContext * /*rule*/) override { return {}; }
  std::string getText(antlr4::Token * /*start*/,
                      antlr4::Token * /*stop*/) override {
    return {};
  }

private:
  /// 1 is the next token, and -1 the last.
  size_t lookAhead(ssize_t k) const {
    return std::min(position + (k < 0 ? k : k - 1), tokens.size() - 1);
  }

  llvm::ArrayRef<Token> tokens;
  mutable std::deque<ParserToken> objects;
  size_t position = 0;
};

/// Trades each item's parse tree for its AST. ANTLR can only free all of a
/// tracker's nodes at once, so each open item has a tracker of its own.
class ItemParser : public SysYParser {
public:
  ItemParser(TokenArray &tokens, ParseState &state)
      : SysYParser(&tokens), tokens(tokens), state(state) {}

  ~ItemParser() override {
    while (!items.empty())
      freeInnermost();
  }

protected:
  TokenArray &tokens;
  ParseState &state;

private:
  struct OpenItem {
    /// The rule that it is an item of.
    ParserRuleContext *owner;
    antlr4::tree::ParseTreeTracker outerTracker;
    size_t numOuterTokens;
  };

  void beginItem() final {
    items.push_back(
        {_ctx, std::exchange(_tracker, {}), tokens.getNumObjects()});
  }

  void endItem(ItemContext &item) final {
    if (!item.exception)
      state.program.items.push_back(buildAST(state, item));
    freeItem();
  }

  void endItem(BlockItemContext &item, BlockContext &block) final {
    if (!item.exception)
      block.statements.push_back(buildAST(state, item));
    freeItem();
  }

  void endItem(InitializerContext &item, InitializerContext &list) final {
    list.elements.push_back(buildAST(state, item));
    freeItem();
  }

  /// A syntax error in an initialiser leaves its items open, inside this one.
  void freeItem() {
    while (items.back().owner != _ctx)
      freeInnermost();
    freeInnermost();
  }

  void freeInnermost() {
    _tracker.reset();
    _tracker = std::move(items.back().outerTracker);
    tokens.keepObjects(items.back().numOuterTokens);
    items.pop_back();
  }

  std::vector<OpenItem> items;
};

/// Stops at the limit on nesting, which bounds every later recursion too.
/// Statements, and the expressions in one, are counted apart.
class LimitedParser final : public ItemParser {
public:
  using ItemParser::ItemParser;

  void enterRule(ParserRuleContext *context, size_t atnState,
                 size_t rule) override {
    SysYParser::enterRule(context, atnState, rule);
    while (!open.empty() && open.back().context != context->parent)
      open.pop_back();
    Depths depths = open.empty() ? Depths() : open.back();
    depths.context = context;
    if (rule == RuleStatement && nestsStatement(*context))
      deepen(depths.statements, "statements");
    else if (rule == RuleOperand && nestsOperand())
      deepen(depths.expressions, "expressions");
    else if (rule == RuleInitializer && tokens.LA(1) == LBRACE)
      deepen(depths.expressions, "initialisers");
    open.push_back(depths);
  }

  /// With no tree of tokens to build and no listener, this is all there is.
  antlr4::Token *consume() override {
    antlr4::Token *token = tokens.LT(1);
    tokens.consume();
    return token;
  }

private:
  struct Depths {
    ParserRuleContext *context = nullptr;
    unsigned statements = 0;
    unsigned expressions = 0;
  };

  /// A body's braces are not a level of their own.
  bool nestsStatement(ParserRuleContext &statement) {
    size_t first = tokens.LA(1);
    if (first == LBRACE)
      return static_cast<ParserRuleContext *>(statement.parent)
                 ->getRuleIndex() == RuleBlockItem;
    return first == IF || first == WHILE || first == FOR;
  }

  bool nestsOperand() {
    size_t first = tokens.LA(1);
    if (first == NAME)
      return tokens.LA(2) == LPAREN || tokens.LA(2) == LBRACKET;
    return first == LPAREN || first == PLUS || first == MINUS || first == NOT;
  }

  void deepen(unsigned &depth, const char *what) {
    if (++depth <= limits::nesting)
      return;
    state.diagnostics.error(state.tokens.getRange(tokens.index()),
                            llvm::Twine(what) +
                                " are nested too deeply; the limit is " +
                                llvm::Twine(limits::nesting) + " levels");
    throw GiveUp();
  }

  /// The rules that have been entered, from the outermost.
  std::vector<Depths> open;
};
} // namespace

std::unique_ptr<ast::Program> mlir::sysy::parse(Diagnostics &diagnostics,
                                                FrontendOptions options) {
  // All of ANTLR's lexers and parsers share the automata that they learn.
  static std::mutex automataMutex;
  std::scoped_lock lock(automataMutex);

  auto program = std::make_unique<ast::Program>();
  ParseState state{diagnostics, std::move(options), *program, {}};
  if (!checkFile(diagnostics) || !tokenize(state))
    return nullptr;

  TokenArray tokens(state.tokens);
  LimitedParser parser(tokens, state);
  parser.removeErrorListeners();
  parser.setBuildParseTree(false);
  parser.setErrorHandler(createRecovery(state));
  // SLL gives each `else` to the nearest `if`, as LL would after a long search.
  parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);
  try {
    parser.program();
  } catch (const GiveUp &) {
    return nullptr;
  }
  return program;
}
