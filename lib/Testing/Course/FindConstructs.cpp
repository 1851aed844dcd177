//===- FindConstructs.cpp - What a program uses ---------------------------===//
//
// This holds the generator to a stage, and keeps the reducer from leaving one:
// `f(x);` may not become `x;` for a compiler that has no such statements.
//
//===----------------------------------------------------------------------===//

#include "Testing/Course/Constructs.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using enum Construct;

namespace {
class Finder {
public:
  explicit Finder(const SourceFile &source) : source(source) {}

  void visit(const Node &node, const Node *parent, bool inCondition);

  Constructs found;

private:
  void addIf(bool condition, Construct construct) {
    if (condition)
      found.add(construct);
  }
  void visitChain(const ChainExpr &chain, bool inCondition);
  void visitCall(const CallExpr &call, const Node *parent);
  void visitVariable(const Variable &variable);
  void visitStatement(const Stmt &statement, const Node *parent);

  const SourceFile &source;
  const Function *function = nullptr;
  /// The variables in scope.
  std::vector<StringRef> names;
};
} // namespace

/// Whether it can matter if `node` is evaluated at all.
static bool mayAct(const Node &node) {
  if (const auto *chain = dyn_cast<ChainExpr>(&node))
    for (const ChainExpr::Link &link : chain->links)
      if ((link.op == Operator::Div || link.op == Operator::Rem) &&
          link.operand->value == Constant(0))
        return true;
  bool acts = isa<CallExpr>(node);
  forEachChild(node, [&](Node &child) { acts = acts || mayAct(child); });
  return acts;
}

/// Whether `initialiser` has a pair of braces for every row, and fills it.
static bool isComplete(const Expr &initialiser, ArrayRef<int64_t> sizes) {
  const auto *list = dyn_cast<ListExpr>(&initialiser);
  if (!list || sizes.empty())
    return !list && sizes.empty();
  return std::ssize(list->elements) == sizes.front() &&
         llvm::all_of(list->elements, [&](const ExprPtr &element) {
           return isComplete(*element, sizes.drop_front());
         });
}

void Finder::visitChain(const ChainExpr &chain, bool inCondition) {
  Operator op = chain.links.front().op;
  found.add(isLogical(op)      ? Logic
            : isComparison(op) ? Comparisons
                               : Arithmetic);
  addIf(!inCondition && (isLogical(op) || isComparison(op)), ConditionValues);
  if (isLogical(op) && !found.has(ShortCircuit))
    for (const ChainExpr::Link &link : chain.links)
      addIf(mayAct(*link.operand), ShortCircuit);
}

void Finder::visitCall(const CallExpr &call, const Node *parent) {
  if (call.callee && !call.callee->isRuntime())
    return addIf(call.callee == function, Recursion);
  found.add(call.name == "getint"   ? Input
            : call.name == "printf" ? Printf
                                    : Library);
  addIf(call.name == "getint" && !isa<AssignStmt>(parent), InputValues);
}

void Finder::visitVariable(const Variable &variable) {
  size_t rank = variable.sizes.size();
  found.add(variable.isConst ? Constants : Variables);
  addIf(variable.scalar == Scalar::Float, Floats);
  addIf(variable.isStatic, Static);
  addIf(!function, Globals);
  addIf(llvm::is_contained(names, variable.name), Shadowing);
  addIf(rank > 0, Arrays);
  addIf(rank > 1, Matrices);
  addIf(rank > 2, HigherRanks);
  addIf(rank > 0 && variable.storage == Variable::Storage::Parameter,
        ArrayParameters);
  addIf(variable.initializer &&
            !isComplete(*variable.initializer, variable.sizes),
        PartialInitialisers);
  if (!found.has(Shadowing))
    names.push_back(variable.name);
}

void Finder::visitStatement(const Stmt &statement, const Node *parent) {
  addIf(isa<IfStmt>(statement), If);
  addIf(isa<WhileStmt>(statement), While);
  addIf(isa<BreakStmt>(statement), Break);
  addIf(isa<ContinueStmt>(statement), Continue);
  TypeSwitch<const Stmt *>(&statement)
      .Case([&](const Function *entered) {
        function = entered;
        addIf(function->name != "main", Functions);
        addIf(function->parameters.size() > kFewArguments, ManyArguments);
      })
      .Case([&](const ForStmt *loop) {
        found.add(For);
        addIf(loop->initial.size() > 1 || loop->step.size() > 1, ForLists);
      })
      .Case([&](const ExprStmt *alone) {
        addIf(!isa_and_present<CallExpr>(alone->expr.get()),
              ExpressionStatements);
      })
      .Case([&](const BlockStmt *block) {
        addIf(!isa<Function>(parent), Blocks);
        for (size_t i = 0; i + 1 < block->statements.size(); ++i)
          addIf(isa<ReturnStmt, BreakStmt, ContinueStmt>(*block->statements[i]),
                DeadCode);
      });
}

void Finder::visit(const Node &node, const Node *parent, bool inCondition) {
  size_t numNames = names.size();
  TypeSwitch<const Node *>(&node)
      .Case([&](const LiteralExpr *literal) {
        StringRef text = source.getText(literal->range);
        addIf(literal->type.scalar == Scalar::Float, Floats);
        addIf(literal->type.scalar == Scalar::Int && text.size() > 1 &&
                  text.front() == '0',
              OctalAndHex);
      })
      .Case([&](const UnaryExpr *unary) {
        found.add(unary->op == Operator::Not ? Logic : Arithmetic);
        addIf(unary->op == Operator::Not && !inCondition, ConditionValues);
      })
      .Case([&](const ChainExpr *chain) { visitChain(*chain, inCondition); })
      .Case([&](const CallExpr *call) { visitCall(*call, parent); })
      .Case([&](const Variable *variable) { visitVariable(*variable); })
      .Case([&](const Stmt *statement) { visitStatement(*statement, parent); });

  // A condition goes on through operators, but not into any brackets.
  bool holdsCondition = isa<IfStmt, WhileStmt, ForStmt>(node) ||
                        (inCondition && isa<UnaryExpr, ChainExpr>(node));
  forEachChild(node, [&](Node &child) {
    visit(child, &node, holdsCondition && isa<Expr>(child));
  });
  if (isa<BlockStmt, Function>(node))
    names.resize(numNames);
  if (isa<Function>(node))
    function = nullptr;
}

Constructs Constructs::findIn(const Program &program,
                              const SourceFile &source) {
  Finder finder(source);
  for (const StmtPtr &item : program.items)
    finder.visit(*item, nullptr, false);
  if (source.getText().contains("//") || source.getText().contains("/*"))
    finder.found.add(Comments);
  return finder.found;
}
