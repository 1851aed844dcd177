//===- ASTBuilder.cpp - From the parse tree to the AST --------------------===//
//
// One method for each rule of SysY.g4. A statement with a syntax error becomes
// an empty one, and a condition with one becomes an InvalidExpr.
//
//===----------------------------------------------------------------------===//

#include "../Wording.h"
#include "Grammar.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using P = grammar::SysYParser;

namespace {
class ASTBuilder {
public:
  explicit ASTBuilder(ParseState &state)
      : state(state), diagnostics(state.diagnostics), language(state.language) {
  }

  StmtPtr build(P::FunctionContext &tree);
  StmtPtr build(P::DeclarationContext &tree, Variable::Storage storage);
  StmtPtr build(P::StatementContext &tree);
  ExprPtr build(P::InitializerContext &tree);

private:
  std::unique_ptr<Variable> build(P::ParameterContext &tree);
  std::unique_ptr<BlockStmt> build(P::BlockContext &tree);
  StmtPtr buildIf(P::StatementContext &tree);
  StmtPtr buildFor(P::StatementContext &tree);
  std::vector<StmtPtr> build(P::AssignmentsContext *tree);
  StmtPtr buildAssignment(P::ExprContext &target, P::ExprContext &value,
                          SourceRange range);
  StmtPtr buildSimpleStatement(P::StatementContext &tree);
  Scalar getScalar(const antlr4::Token *token);
  bool isTensor(const antlr4::Token *keyword);
  ExprPtr build(P::ConditionContext &tree);
  ExprPtr build(P::ExprContext &tree);
  ExprPtr buildChain(P::ExprContext &tree, size_t &next, unsigned precedence);
  ExprPtr build(P::OperandContext &tree);
  ExprPtr buildLiteral(P::OperandContext &tree);
  ExprPtr buildNamed(P::OperandContext &tree);

  template <typename Tree>
  void buildAll(const std::vector<Tree *> &trees, std::vector<ExprPtr> &into) {
    into.reserve(into.size() + trees.size());
    for (Tree *tree : trees)
      into.push_back(build(*tree));
  }

  /// Makes a node that spans the rule's tokens.
  template <typename T>
  std::unique_ptr<T> make(const antlr4::ParserRuleContext &tree) {
    auto node = std::make_unique<T>();
    node->range = {rangeOf(tree.start).begin, rangeOf(tree.stop).end};
    // A rule that failed at its first token has none.
    node->range.end = std::max(node->range.begin, node->range.end);
    return node;
  }

  template <typename T>
  void setName(T &node, const antlr4::Token *name) {
    node.nameRange = rangeOf(name);
    node.name = state.getSource().getText(node.nameRange);
  }

  SourceRange rangeOf(const antlr4::Token *token) const {
    return state.tokens.getRange(token->getTokenIndex());
  }

  /// A label on a token would make every node of its rule larger.
  const Token &getTokenBefore(const antlr4::ParserRuleContext &tree) const {
    return state.tokens.list[tree.start->getTokenIndex() - 1];
  }

  ParseState &state;
  Diagnostics &diagnostics;
  const LanguageOptions &language;
};

struct BinaryOperator {
  Operator op;
  /// Higher binds tighter.
  unsigned precedence;
};
} // namespace

static BinaryOperator getBinaryOperator(const Token &token) {
  // clang-format off
  switch (token.type) {
  case P::OR:            return {Operator::Or, 1};
  case P::AND:           return {Operator::And, 2};
  case P::EQUAL:         return {Operator::Equal, 3};
  case P::NOT_EQUAL:     return {Operator::NotEqual, 3};
  case P::LESS:          return {Operator::Less, 4};
  case P::GREATER:       return {Operator::Greater, 4};
  case P::LESS_EQUAL:    return {Operator::LessEqual, 4};
  case P::GREATER_EQUAL: return {Operator::GreaterEqual, 4};
  case P::PLUS:          return {Operator::Add, 5};
  case P::MINUS:         return {Operator::Sub, 5};
  case P::STAR:          return {Operator::Mul, 6};
  case P::SLASH:         return {Operator::Div, 6};
  case P::PERCENT:       return {Operator::Rem, 6};
  case P::AT:            return {Operator::MatMul, 6};
  default:               llvm_unreachable("not a binary operator");
  }
  // clang-format on
}

Scalar ASTBuilder::getScalar(const antlr4::Token *token) {
  if (token->getType() != P::FLOAT)
    return token->getType() == P::INT ? Scalar::Int : Scalar::Void;
  language.require(diagnostics, Feature::Floats, rangeOf(token), "'float'");
  return Scalar::Float;
}

bool ASTBuilder::isTensor(const antlr4::Token *keyword) {
  // Once is enough for a language that has none.
  if (keyword && !std::exchange(state.program.hasTensors, true) &&
      !language.accepts(Feature::Tensors)) {
    Message &error = language.refuse(diagnostics, Feature::Tensors,
                                     rangeOf(keyword), "'tensor'");
    error.note("tensors are a part of '--std=sysy2026'");
  }
  return keyword != nullptr;
}

StmtPtr ASTBuilder::build(P::FunctionContext &tree) {
  auto function = make<Function>(tree);
  setName(*function, tree.name);
  function->result = getScalar(tree.result->start);
  function->returnsTensor = isTensor(tree.tensor);
  if (tree.isConst)
    diagnostics.error(rangeOf(tree.isConst), "a function cannot be 'const'")
        .fix(rangeOf(tree.isConst), "");
  if (tree.isStatic)
    diagnostics.error(rangeOf(tree.isStatic), "a function cannot be 'static'")
        .fix(rangeOf(tree.isStatic), "");
  if (tree.voidList && !language.accepts(Feature::VoidParameters))
    language
        .refuse(diagnostics, Feature::VoidParameters, rangeOf(tree.voidList),
                "'void' as a parameter list")
        .fix(rangeOf(tree.voidList), "");
  for (P::ParameterContext *parameter : tree.params)
    function->parameters.push_back(build(*parameter));
  function->body = build(*tree.body);
  return function;
}

std::unique_ptr<Variable> ASTBuilder::build(P::ParameterContext &tree) {
  auto parameter = make<Variable>(tree);
  setName(*parameter, tree.name);
  parameter->scalar = getScalar(tree.scalar);
  parameter->isTensor = isTensor(tree.tensor);
  parameter->storage = Variable::Storage::Parameter;
  if (tree.array)
    parameter->sizeExprs.emplace_back();
  buildAll(tree.sizes, parameter->sizeExprs);
  return parameter;
}

StmtPtr ASTBuilder::build(P::DeclarationContext &tree,
                          Variable::Storage storage) {
  auto declaration = make<Declaration>(tree);
  Scalar scalar = getScalar(tree.scalar->start);
  if (scalar == Scalar::Void) {
    diagnostics.error(rangeOf(tree.scalar->start),
                      "a variable cannot be 'void'; it is 'int' or 'float'");
    scalar = Scalar::Invalid;
  }
  for (P::DefinitionContext *definition : tree.defs) {
    auto variable = make<Variable>(*definition);
    setName(*variable, definition->name);
    variable->scalar = scalar;
    variable->storage = storage;
    variable->isConst = tree.isConst != nullptr;
    variable->isTensor = isTensor(tree.tensor);
    variable->isStatic = tree.isStatic != nullptr;
    buildAll(definition->sizes, variable->sizeExprs);
    if (definition->init)
      variable->initializer = build(*definition->init);
    declaration->variables.push_back(std::move(variable));
  }
  return declaration;
}

ExprPtr ASTBuilder::build(P::InitializerContext &tree) {
  if (tree.value)
    return build(*tree.value);
  auto list = make<ListExpr>(tree);
  list->elements = std::move(tree.elements);
  if (tree.comma && !language.accepts(Feature::TrailingComma))
    language
        .refuse(diagnostics, Feature::TrailingComma, rangeOf(tree.comma),
                "a trailing comma in an initialiser")
        .fix(rangeOf(tree.comma), "");
  return list;
}

std::unique_ptr<BlockStmt> ASTBuilder::build(P::BlockContext &tree) {
  auto block = make<BlockStmt>(tree);
  block->statements = std::move(tree.statements);
  return block;
}

StmtPtr ASTBuilder::build(P::StatementContext &tree) {
  if (tree.exception)
    return make<ExprStmt>(tree);
  switch (tree.start->getType()) {
  case P::LBRACE:
    return build(*tree.nested);
  case P::IF:
    return buildIf(tree);
  case P::FOR:
    return buildFor(tree);
  case P::WHILE: {
    language.require(diagnostics, Feature::While, rangeOf(tree.start),
                     "'while'");
    auto loop = make<WhileStmt>(tree);
    loop->condition = build(*tree.conditions.front());
    loop->body = build(*tree.bodies.front());
    return loop;
  }
  case P::BREAK:
    return make<BreakStmt>(tree);
  case P::CONTINUE:
    return make<ContinueStmt>(tree);
  case P::RETURN: {
    auto statement = make<ReturnStmt>(tree);
    if (tree.value)
      statement->value = build(*tree.value);
    return statement;
  }
  default:
    return buildSimpleStatement(tree);
  }
}

StmtPtr ASTBuilder::buildIf(P::StatementContext &tree) {
  auto statement = make<IfStmt>(tree);
  for (size_t i = 0; i < tree.conditions.size(); ++i)
    statement->arms.push_back({getTokenBefore(*tree.conditions[i]).range,
                               build(*tree.conditions[i]),
                               build(*tree.bodies[i])});
  if (tree.bodies.size() > tree.conditions.size())
    statement->otherwise = build(*tree.bodies.back());
  return statement;
}

StmtPtr ASTBuilder::buildFor(P::StatementContext &tree) {
  auto loop = make<ForStmt>(tree);
  loop->initial = build(tree.head->initial);
  if (tree.head->test)
    loop->condition = build(*tree.head->test);
  loop->step = build(tree.head->step);
  loop->body = build(*tree.bodies.front());
  return loop;
}

std::vector<StmtPtr> ASTBuilder::build(P::AssignmentsContext *tree) {
  std::vector<StmtPtr> assignments;
  if (!tree)
    return assignments;
  if (tree->targets.size() > 1)
    language.require(diagnostics, Feature::ForLists,
                     getTokenBefore(*tree->targets[1]).range,
                     "a list of assignments in a 'for'");
  for (auto [target, value] : llvm::zip_equal(tree->targets, tree->values))
    assignments.push_back(buildAssignment(
        *target, *value,
        {rangeOf(target->start).begin, rangeOf(value->stop).end}));
  return assignments;
}

StmtPtr ASTBuilder::buildAssignment(P::ExprContext &target,
                                    P::ExprContext &value, SourceRange range) {
  ExprPtr place = build(target);
  StmtPtr statement;
  if (llvm::isa<PlaceExpr>(*place)) {
    auto assignment = std::make_unique<AssignStmt>();
    assignment->target = llvm::cast<PlaceExpr>(std::move(place));
    assignment->value = build(value);
    statement = std::move(assignment);
  } else {
    diagnostics.error(place->range, "only a variable or an element of an "
                                    "array can be assigned to");
    state.program.isIncomplete = true;
    statement = std::make_unique<ExprStmt>();
  }
  statement->range = range;
  return statement;
}

StmtPtr ASTBuilder::buildSimpleStatement(P::StatementContext &tree) {
  if (tree.value)
    return buildAssignment(*tree.target, *tree.value,
                           {rangeOf(tree.start).begin, rangeOf(tree.stop).end});
  auto statement = make<ExprStmt>(tree);
  if (tree.target)
    statement->expr = build(*tree.target);
  return statement;
}

ExprPtr ASTBuilder::build(P::ConditionContext &tree) {
  if (tree.exception)
    return make<InvalidExpr>(tree);
  return build(*tree.value);
}

ExprPtr ASTBuilder::build(P::ExprContext &tree) {
  size_t next = 0;
  return buildChain(tree, next, 1);
}

/// Precedence climbing: reads operand number `next`, and then as many more as
/// are joined to it by operators of at least `precedence`.
ExprPtr ASTBuilder::buildChain(P::ExprContext &tree, size_t &next,
                               unsigned precedence) {
  auto peek = [&] {
    return next + 1 < tree.operands.size()
               ? getBinaryOperator(getTokenBefore(*tree.operands[next + 1]))
                     .precedence
               : 0;
  };
  ExprPtr result = build(*tree.operands[next]);
  for (unsigned level = peek(); level >= precedence; level = peek()) {
    auto chain = std::make_unique<ChainExpr>();
    while (peek() == level) {
      const Token &op = getTokenBefore(*tree.operands[++next]);
      chain->links.push_back({getBinaryOperator(op).op, op.range,
                              buildChain(tree, next, level + 1)});
    }
    chain->range = {result->range.begin,
                    chain->links.back().operand->range.end};
    chain->first = std::move(result);
    result = std::move(chain);
  }
  return result;
}

ExprPtr ASTBuilder::build(P::OperandContext &tree) {
  size_t first = tree.start->getType();
  if (first == P::NAME)
    return buildNamed(tree);
  if (first == P::LPAREN) {
    auto paren = make<ParenExpr>(tree);
    paren->inner = build(*tree.parts.front());
    return paren;
  }
  if (!tree.inner)
    return buildLiteral(tree);
  checkIncrement(state, tree.start->getTokenIndex());
  auto unary = make<UnaryExpr>(tree);
  if (first != P::PLUS)
    unary->op = first == P::MINUS ? Operator::Minus : Operator::Not;
  unary->operand = build(*tree.inner);
  return unary;
}

ExprPtr ASTBuilder::buildLiteral(P::OperandContext &tree) {
  SourceRange range = rangeOf(tree.start);
  std::optional<Constant> value;
  switch (tree.start->getType()) {
  case P::STRING: {
    auto string = make<StringExpr>(tree);
    string->bytes = readString(state, range);
    return string;
  }
  case P::INT_LITERAL:
    value = readInt(state, range);
    break;
  case P::FLOAT_LITERAL:
    value = readFloat(state, range);
    break;
  default:
    reportBadNumber(state, range);
  }
  if (!value)
    return make<InvalidExpr>(tree);
  auto literal = make<LiteralExpr>(tree);
  literal->value = value;
  return literal;
}

ExprPtr ASTBuilder::buildNamed(P::OperandContext &tree) {
  llvm::StringRef name = state.getSource().getText(rangeOf(tree.start));
  if (tree.call) {
    auto call = make<CallExpr>(tree);
    call->name = name;
    buildAll(tree.parts, call->arguments);
    return call;
  }
  auto place = make<PlaceExpr>(tree);
  place->name = name;
  buildAll(tree.parts, place->subscripts);
  return place;
}

StmtPtr mlir::sysy::buildAST(ParseState &state, P::ItemContext &tree) {
  ASTBuilder builder(state);
  return tree.func ? builder.build(*tree.func)
                   : builder.build(*tree.decl, Variable::Storage::Global);
}

StmtPtr mlir::sysy::buildAST(ParseState &state, P::BlockItemContext &tree) {
  ASTBuilder builder(state);
  return tree.decl ? builder.build(*tree.decl, Variable::Storage::Local)
                   : builder.build(*tree.stmt);
}

ExprPtr mlir::sysy::buildAST(ParseState &state, P::InitializerContext &tree) {
  return ASTBuilder(state).build(tree);
}
