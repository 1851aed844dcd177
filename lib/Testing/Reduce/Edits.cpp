//===- Edits.cpp - Ways to make a program smaller -------------------------===//

#include "Edits.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::ast;

namespace {

class EditFinder {
public:
  EditFinder(const Program &program, const SourceFile &source, EditKind kind)
      : source(source), kind(kind) {
    for (const StmtPtr &item : program.items)
      findUses(*item);
    if (kind == EditKind::DeleteComment)
      deleteComments(program.items, {0, uint32_t(source.getText().size())});
    for (const StmtPtr &item : program.items)
      visit(*item, nullptr);
  }

  std::vector<std::vector<Edit>> levels;

private:
  void findUses(const Node &node);
  void visit(const Node &node, const Node *parent);
  void add(Edit edit);
  void replace(const Node &node, const Twine &text) {
    add({{node.range, text.str()}});
  }
  StringRef textOf(const Node &node) const {
    return source.getText(node.range);
  }
  std::string asOperand(const Expr &expr) const;
  std::string bindArguments(const CallExpr &call, const Node &part);

  void deleteUnused(const Node &node);
  void keepOnlyCall(const Node &statement, const Node &part);
  void unwrap(const Node &node, const Node *parent);
  void printDirectly(const Node &node);
  void replaceByConstant(const Expr &expr, const Node *parent);
  void dropOperand(const Node &node);
  void inlineDefinition(const Node &node, const Node *parent);
  void deleteComments(ArrayRef<StmtPtr> statements, SourceRange around);

  const SourceFile &source;
  const EditKind kind;
  size_t depth = 0;
  DenseMap<const Variable *, SmallVector<const PlaceExpr *>> places;
  DenseMap<const Function *, SmallVector<const CallExpr *>> calls;
};

} // namespace

static bool contains(SourceRange outer, SourceRange inner) {
  return outer.begin <= inner.begin && inner.end <= outer.end;
}

/// Deletes an item of a list, and one of the commas beside it.
template <typename List>
static Replacement deleteItem(const List &items, size_t index) {
  SourceRange range = items[index]->range;
  if (index > 0)
    range.begin = items[index - 1]->range.end;
  else if (items.size() > 1)
    range.end = items[1]->range.begin;
  return {range, ""};
}

void EditFinder::findUses(const Node &node) {
  if (const auto *place = dyn_cast<PlaceExpr>(&node))
    places[place->variable].push_back(place);
  else if (const auto *call = dyn_cast<CallExpr>(&node))
    calls[call->callee].push_back(call);
  forEachChild(node, [&](Node &child) { findUses(child); });
}

void EditFinder::add(Edit edit) {
  levels.resize(std::max(levels.size(), depth + 1));
  levels[depth].push_back(std::move(edit));
}

void EditFinder::visit(const Node &node, const Node *parent) {
  switch (kind) {
  case EditKind::DeleteUnused:
    deleteUnused(node);
    break;
  case EditKind::DeleteStatement:
    if (isa_and_present<BlockStmt>(parent) && !isa<Declaration>(node))
      replace(node, "");
    break;
  case EditKind::Unwrap:
    unwrap(node, parent);
    break;
  case EditKind::PrintDirectly:
    printDirectly(node);
    break;
  case EditKind::ReplaceByConstant:
    if (const auto *expr = dyn_cast<Expr>(&node))
      replaceByConstant(*expr, parent);
    break;
  case EditKind::DropOperand:
    dropOperand(node);
    break;
  case EditKind::Inline:
    inlineDefinition(node, parent);
    break;
  case EditKind::DeleteComment:
    if (const auto *block = dyn_cast<BlockStmt>(&node))
      deleteComments(block->statements,
                     {node.range.begin + 1, node.range.end - 1});
    break;
  }
  ++depth;
  forEachChild(node, [&](Node &child) { visit(child, &node); });
  --depth;
}

void EditFinder::deleteUnused(const Node &node) {
  if (const auto *declaration = dyn_cast<Declaration>(&node)) {
    const auto &variables = declaration->variables;
    for (auto [index, variable] : llvm::enumerate(variables))
      if (!places.contains(variable.get()))
        add({variables.size() > 1 ? deleteItem(variables, index)
                                  : Replacement{node.range, ""}});
  }
  const auto *function = dyn_cast<Function>(&node);
  if (!function || function->name == "main")
    return;
  if (llvm::all_of(calls.lookup(function), [&](const CallExpr *call) {
        return contains(node.range, call->range);
      }))
    return replace(node, "");
  for (auto [index, parameter] : llvm::enumerate(function->parameters)) {
    if (places.contains(parameter.get()))
      continue;
    Edit edit = {deleteItem(function->parameters, index)};
    for (const CallExpr *call : calls.lookup(function))
      edit.push_back(deleteItem(call->arguments, index));
    add(edit);
  }
}

/// Replaces `statement` by a call in `part`, which can then be inlined.
void EditFinder::keepOnlyCall(const Node &statement, const Node &part) {
  forEachChild(part, [&](Node &child) {
    const auto *call = dyn_cast<CallExpr>(&child);
    if (call && !call->callee->isRuntime() && !isa<ExprStmt>(part))
      replace(statement, textOf(*call) + ";");
    keepOnlyCall(statement, child);
  });
}

/// Keeps a part of a compound statement in place of the whole.
void EditFinder::unwrap(const Node &node, const Node *parent) {
  if (const auto *loop = dyn_cast<WhileStmt>(&node)) {
    replace(node, textOf(*loop->body));
  } else if (const auto *counted = dyn_cast<ForStmt>(&node)) {
    replace(node, textOf(*counted->body));
  } else if (isa<ExprStmt, AssignStmt, ReturnStmt>(node)) {
    keepOnlyCall(node, node);
  } else if (const auto *branch = dyn_cast<IfStmt>(&node)) {
    for (const IfStmt::Arm &arm : branch->arms) {
      replace(node, textOf(*arm.body));
      if (arm.body->range.end != node.range.end)
        add({{{arm.body->range.end, node.range.end}, ""}});
      if (&arm != &branch->arms.front())
        add({{{node.range.begin, arm.keyword.begin}, ""}});
    }
    if (branch->otherwise)
      replace(node, textOf(*branch->otherwise));
  } else if (const auto *block = dyn_cast<BlockStmt>(&node)) {
    if (isa<BlockStmt>(parent))
      replace(node, textOf(node).drop_front().drop_back());
    else if (!isa<Function>(parent) && block->statements.size() == 1)
      replace(node, textOf(*block->statements[0]));
    else if (block->statements.empty() && textOf(node) != "{}")
      replace(node, "{}");
  }
}

/// Prints a value where it is made, so that what carried it out can go.
void EditFinder::printDirectly(const Node &node) {
  auto print = [&](const Expr &value) {
    if (!value.type.isArray() && !value.type.isTensor)
      replace(node,
              (value.type.scalar == Scalar::Float ? "putfloat(" : "putint(") +
                  textOf(value) + ");");
  };
  if (const auto *assignment = dyn_cast<AssignStmt>(&node)) {
    print(*assignment->value);
    forEachChild(*assignment->target,
                 [&](Node &subscript) { print(cast<Expr>(subscript)); });
  }
  if (const auto *statement = dyn_cast<ExprStmt>(&node))
    if (const auto *call = dyn_cast_if_present<CallExpr>(statement->expr.get()))
      if (!call->callee->isRuntime())
        for (const ExprPtr &argument : call->arguments)
          print(*argument);
}

void EditFinder::replaceByConstant(const Expr &expr, const Node *parent) {
  const auto *assignment = dyn_cast<AssignStmt>(parent);
  if (isa<ListExpr>(expr) && textOf(expr) != "{}")
    return replace(expr, "{}");
  if (isa<ListExpr, StringExpr, LiteralExpr>(expr) ||
      (expr.type.isArray() && !expr.type.isTensor) || isa<ExprStmt>(parent) ||
      (assignment && assignment->target.get() == &expr))
    return;
  if (const auto *value =
          expr.value ? std::get_if<int32_t>(&*expr.value) : nullptr;
      value && *value >= 0)
    return replace(expr, Twine(*value));
  replace(expr, "0");
  replace(expr, "1");
  // Loops and subscripts often need to be larger than that, and many faults
  // need a negative number.
  if (isa<PlaceExpr, CallExpr>(expr) && expr.type.scalar == Scalar::Int) {
    replace(expr, "5");
    replace(expr, "-3");
  }
}

std::string EditFinder::asOperand(const Expr &expr) const {
  return (isa<ChainExpr, UnaryExpr>(expr) ? "(" + textOf(expr) + ")"
                                          : Twine(textOf(expr)))
      .str();
}

void EditFinder::dropOperand(const Node &node) {
  if (const auto *chain = dyn_cast<ChainExpr>(&node)) {
    add({{{node.range.begin, chain->links[0].operand->range.begin}, ""}});
    uint32_t previousEnd = chain->first->range.end;
    for (const ChainExpr::Link &link : chain->links)
      add({{{std::exchange(previousEnd, link.operand->range.end),
             link.operand->range.end},
            ""}});
  } else if (const auto *paren = dyn_cast<ParenExpr>(&node)) {
    replace(node, textOf(*paren->inner));
  } else if (const auto *unary = dyn_cast<UnaryExpr>(&node)) {
    replace(node, textOf(*unary->operand));
  } else if (const auto *list = dyn_cast<ListExpr>(&node)) {
    for (size_t i = 0; i < list->elements.size(); ++i)
      add({deleteItem(list->elements, i)});
  } else if (const auto *call = dyn_cast<CallExpr>(&node)) {
    for (const ExprPtr &argument : call->arguments)
      if ((!argument->type.isArray() || call->type.isTensor) &&
          call->type.scalar != Scalar::Void)
        replace(node, asOperand(*argument));
  }
}

/// The text of `part` of the callee, with arguments in place of parameters.
std::string EditFinder::bindArguments(const CallExpr &call, const Node &part) {
  std::vector<Edit> edits;
  for (auto [parameter, argument] :
       llvm::zip(call.callee->parameters, call.arguments))
    for (const PlaceExpr *place : places.lookup(parameter.get()))
      if (uint32_t at = place->range.begin - part.range.begin;
          contains(part.range, place->range))
        edits.push_back(
            {{{at, at + uint32_t(place->name.size())}, asOperand(*argument)}});
  return applyEdits(textOf(part), edits);
}

/// Each of these edits removes a definition.
void EditFinder::inlineDefinition(const Node &node, const Node *parent) {
  if (const auto *declaration = dyn_cast<Declaration>(&node)) {
    for (auto [index, variable] : llvm::enumerate(declaration->variables)) {
      if (!variable->initializer || !variable->sizes.empty())
        continue;
      Edit edit = {declaration->variables.size() > 1
                       ? deleteItem(declaration->variables, index)
                       : Replacement{node.range, ""}};
      for (const PlaceExpr *place : places.lookup(variable.get()))
        edit.push_back({place->range, asOperand(*variable->initializer)});
      add(edit);
    }
  }
  const auto *call = dyn_cast<CallExpr>(&node);
  if (!call || call->callee->isRuntime() || calls[call->callee].size() != 1 ||
      contains(call->callee->range, node.range))
    return;
  const BlockStmt &body = *call->callee->body;
  Replacement deletion{call->callee->range, ""};
  if (isa<ExprStmt>(parent))
    add({deletion, {parent->range, bindArguments(*call, body)}});
  else if (body.statements.size() == 1)
    if (const auto *exit = dyn_cast<ReturnStmt>(body.statements[0].get()))
      add({deletion,
           {node.range, '(' + bindArguments(*call, *exit->value) + ')'}});
}

/// Between statements there is nothing but comments and space.
void EditFinder::deleteComments(ArrayRef<StmtPtr> statements,
                                SourceRange around) {
  auto clear = [&](SourceRange gap) {
    if (!source.getText(gap).trim().empty())
      add({{gap, "\n"}});
  };
  for (const StmtPtr &statement : statements)
    clear({std::exchange(around.begin, statement->range.end),
           statement->range.begin});
  clear(around);
}

std::vector<std::vector<Edit>> sysy::findEdits(const Program &program,
                                               const SourceFile &source,
                                               EditKind kind) {
  return EditFinder(program, source, kind).levels;
}

std::string sysy::applyEdits(StringRef text, ArrayRef<Edit> edits) {
  std::map<uint32_t, const Replacement *> byEnd;
  auto isFree = [&](const Replacement &replacement) {
    auto next = byEnd.upper_bound(replacement.range.begin);
    return next == byEnd.end() ||
           next->second->range.begin >= replacement.range.end;
  };
  for (const Edit &edit : edits)
    if (llvm::all_of(edit, isFree))
      for (const Replacement &replacement : edit)
        if (isFree(replacement))
          byEnd[replacement.range.end] = &replacement;

  std::string result;
  uint32_t copied = 0;
  for (auto [end, replacement] : byEnd) {
    result += text.slice(std::exchange(copied, end), replacement->range.begin);
    result += replacement->text;
  }
  return result + text.substr(copied).str();
}

std::string sysy::reindent(StringRef text) {
  std::string result;
  int64_t depth = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.trim();
    if (!line.empty())
      result
          .append(2 * std::max<int64_t>(depth - line.starts_with('}'), 0), ' ')
          .append(line)
          .append("\n");
    depth += llvm::count(line, '{') - llvm::count(line, '}');
  }
  return result;
}
