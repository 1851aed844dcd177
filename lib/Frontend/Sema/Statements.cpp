//===- Statements.cpp - Check functions and statements --------------------===//

#include "RuntimeDeclarations.h"
#include "Sema.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;

void mlir::sysy::check(Program &program, Diagnostics &diagnostics,
                       FrontendOptions options) {
  program.runtime = declareRuntime();
  program.language = options.language;
  Sema(program, diagnostics, std::move(options)).checkProgram();
  if (program.hasTensors && !diagnostics.hasErrors())
    checkShapes(program, diagnostics);
  // These warnings need the whole tree to be right.
  if (diagnostics.hasErrors())
    return;
  for (const StmtPtr &item : program.items)
    if (const auto *function = llvm::dyn_cast<Function>(item.get()))
      warnOfFlow(*function, diagnostics);
  warnOfUnusedVariables(program, diagnostics);
}

void Sema::checkProgram() {
  for (StmtPtr &item : program.items)
    checkStatement(*item);
  checkMain();
}

void Sema::checkMain() {
  if (const Function *main = names.findDefinition("main")) {
    if (main->result != Scalar::Int || main->returnsTensor ||
        !main->parameters.empty())
      diagnostics.error(main->nameRange,
                        "'main' must be defined as 'int main()'");
    return;
  }
  if (program.isIncomplete)
    return;
  StringRef text = "the program has no function 'int main()'";
  for (const StmtPtr &item : program.items)
    if (const auto *other = dyn_cast<Function>(item.get());
        other && SpellingGuess(other->name).consider("main")) {
      diagnostics.error(other->nameRange, text + "; did you mean this one?")
          .fix(other->nameRange, "main");
      return;
    }
  uint32_t end = program.items.empty() ? 0 : program.items.back()->range.end;
  end = std::max(end, diagnostics.getSource().getStart());
  diagnostics.error({end, end}, text);
}

void Sema::checkStatement(Stmt &statement) {
  llvm::TypeSwitch<Stmt *>(&statement)
      .Case<Declaration, Function, AssignStmt, ExprStmt, BlockStmt, IfStmt,
            WhileStmt, ForStmt, ReturnStmt>(
          [&](auto *specific) { check(*specific); })
      .Case([&](BreakStmt *exit) { checkLoopExit(*exit, "break"); })
      .Case([&](ContinueStmt *exit) { checkLoopExit(*exit, "continue"); });
}

void Sema::check(Function &definition) {
  function = &definition;
  localBytes = 0;
  names.declare(definition);
  // The parameters share a scope with the outer block.
  names.enterScope();
  for (std::unique_ptr<Variable> &parameter : definition.parameters)
    check(*parameter);
  for (StmtPtr &statement : definition.body->statements)
    checkStatement(*statement);
  names.leaveScope();
}

void Sema::check(Declaration &declaration) {
  for (std::unique_ptr<Variable> &variable : declaration.variables)
    check(*variable);
}

void Sema::check(AssignStmt &assignment) {
  PlaceExpr &target = *assignment.target;
  checkPlace(target);
  if (target.type.isTensor || target.type.scalar == Scalar::Invalid)
    checkTensorValue(*assignment.value, target.type.scalar, Twine());
  else
    checkConverted(*assignment.value, target.type.scalar);
  if (target.type.scalar == Scalar::Invalid)
    return;
  if (target.variable->isConst)
    diagnostics
        .error(target.range,
               "cannot assign to the constant " + quote(target.name))
        .note(target.variable->nameRange, "it is declared 'const' here");
  else if (target.type.isArray() && !target.type.isTensor)
    diagnostics.error(target.range, "cannot assign to an array of type " +
                                        quote(target.type) +
                                        "; assign to each element");
  else
    markWritten(*target.variable);
}

void Sema::check(ExprStmt &statement) {
  if (statement.expr)
    checkExpr(*statement.expr);
}

void Sema::check(BlockStmt &block) {
  names.enterScope();
  for (StmtPtr &statement : block.statements)
    checkStatement(*statement);
  names.leaveScope();
}

void Sema::checkCondition(Expr &condition) {
  llvm::SaveAndRestore guard(isInCondition, true);
  checkScalar(condition);
}

void Sema::check(IfStmt &branch) {
  for (IfStmt::Arm &arm : branch.arms) {
    checkCondition(*arm.condition);
    checkStatement(*arm.body);
  }
  if (branch.otherwise)
    checkStatement(*branch.otherwise);
}

void Sema::check(WhileStmt &loop) {
  checkCondition(*loop.condition);
  llvm::SaveAndRestore guard(loopDepth, loopDepth + 1);
  checkStatement(*loop.body);
}

void Sema::check(ForStmt &loop) {
  for (StmtPtr &assignment : loop.initial)
    checkStatement(*assignment);
  if (loop.condition)
    checkCondition(*loop.condition);
  for (StmtPtr &assignment : loop.step)
    checkStatement(*assignment);
  llvm::SaveAndRestore guard(loopDepth, loopDepth + 1);
  checkStatement(*loop.body);
}

void Sema::checkLoopExit(const Stmt &statement, StringRef keyword) {
  // The parser may have left out the head of the loop.
  bool mayBeInLoop = llvm::any_of(std::array{"for", "do"}, [&](StringRef loop) {
    return program.unreadNames.contains(loop);
  });
  if (loopDepth == 0 && !mayBeInLoop)
    diagnostics.error(statement.range, quote(keyword) + " is not in a loop");
}

void Sema::check(ReturnStmt &statement) {
  bool isVoid = function->result == Scalar::Void;
  if (statement.value && function->returnsTensor) {
    checkTensorValue(*statement.value, function->result,
                     quote(function->name) +
                         " returns a tensor, but this is a number");
  } else if (statement.value && !isVoid) {
    checkConverted(*statement.value, function->result);
  } else if (statement.value) {
    checkExpr(*statement.value);
    diagnostics
        .error(statement.value->range,
               quote(function->name) + " is 'void', and cannot return a value")
        .note(function->nameRange, "it is defined here");
  } else if (!isVoid) {
    diagnostics
        .error(statement.range, quote(function->name) +
                                    " must return a value of type " +
                                    quote(function->getResultType()))
        .note(function->nameRange, "it is defined here");
  }
}
