//===- AST.cpp - The abstract syntax tree of a SysY program ---------------===//

#include "SysY/Frontend/AST.h"

#include "llvm/ADT/TypeSwitch.h"

#include <numeric>

using namespace mlir::sysy;
using namespace mlir::sysy::ast;

llvm::StringRef ast::getSpelling(Scalar scalar) {
  static constexpr llvm::StringLiteral spellings[] = {"<invalid>", "void",
                                                      "int", "float"};
  return spellings[unsigned(scalar)];
}

llvm::StringRef ast::getSpelling(Operator op) {
  static constexpr llvm::StringLiteral spellings[] = {
      "+", "-",  "!",  "*",  "/",  "%",  "+",  "-", "<",
      ">", "<=", ">=", "==", "!=", "&&", "||", "@"};
  return spellings[unsigned(op)];
}

std::string Type::str() const {
  std::string text = (isTensor ? "tensor " : "") + getSpelling(scalar).str();
  for (int64_t size : sizes)
    text += size == kUnknownSize ? "[]" : "[" + std::to_string(size) + "]";
  return text;
}

int64_t Variable::getNumElements() const { return getType().getNumElements(); }

int64_t Type::getNumElements() const {
  return std::reduce(sizes.begin(), sizes.end(), int64_t{1},
                     std::multiplies<>());
}

const Expr &ast::stripParens(const Expr &expr) {
  const Expr *inner = &expr;
  while (const auto *paren = llvm::dyn_cast<ParenExpr>(inner))
    inner = paren->inner.get();
  return *inner;
}

void ast::forEachChild(const Node &node,
                       llvm::function_ref<void(Node &)> visit) {
  auto one = [&](const auto &child) {
    if (child)
      visit(*child);
  };
  auto all = [&](const auto &children) { llvm::for_each(children, one); };
  llvm::TypeSwitch<const Node *>(&node)
      .Case([&](const PlaceExpr *place) { all(place->subscripts); })
      .Case([&](const CallExpr *call) { all(call->arguments); })
      .Case([&](const ParenExpr *paren) { one(paren->inner); })
      .Case([&](const UnaryExpr *unary) { one(unary->operand); })
      .Case([&](const ChainExpr *chain) {
        one(chain->first);
        for (const ChainExpr::Link &link : chain->links)
          one(link.operand);
      })
      .Case([&](const ListExpr *list) { all(list->elements); })
      .Case([&](const Variable *variable) {
        all(variable->sizeExprs);
        one(variable->initializer);
      })
      .Case([&](const Declaration *group) { all(group->variables); })
      .Case([&](const Function *function) {
        all(function->parameters);
        one(function->body);
      })
      .Case([&](const AssignStmt *assignment) {
        one(assignment->target);
        one(assignment->value);
      })
      .Case([&](const ExprStmt *statement) { one(statement->expr); })
      .Case([&](const BlockStmt *block) { all(block->statements); })
      .Case([&](const IfStmt *branch) {
        for (const IfStmt::Arm &arm : branch->arms) {
          one(arm.condition);
          one(arm.body);
        }
        one(branch->otherwise);
      })
      .Case([&](const WhileStmt *loop) {
        one(loop->condition);
        one(loop->body);
      })
      .Case([&](const ForStmt *loop) {
        all(loop->initial);
        one(loop->condition);
        all(loop->step);
        one(loop->body);
      })
      .Case([&](const ReturnStmt *statement) { one(statement->value); });
}
