//===- Flow.cpp - Warnings that follow the flow of control ----------------===//
//
// One walk over a function knows, at each statement, whether control can reach
// it and which local scalars are assigned on every way there. Either way of a
// condition is taken to be possible, unless the condition is constant.
//
// The assigned variables are not copied at a branch. Each is logged as it is
// assigned, and an arm's part of the log is undone before the next arm.
//
//===----------------------------------------------------------------------===//

#include "Sema.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using llvm::dyn_cast;
using llvm::isa;

/// Where more variables than this have been assigned on the first way to a
/// join, later ways are not compared, and some warnings may be missed.
static constexpr size_t kMaxJoinedVariables = 256;

namespace {
/// A place where ways meet: the end of an `if`, an iteration or a loop.
struct Join {
  /// The length of the log where the ways part.
  size_t mark;
  bool isReached = false;
  /// The variables that every way so far has assigned.
  std::vector<const Variable *> assigned = {};
};

class Flow {
public:
  explicit Flow(Diagnostics &diagnostics) : diagnostics(diagnostics) {}

  /// Returns whether control can run off the statement's end.
  bool walk(const Stmt &statement);

private:
  bool walk(const BlockStmt &block);
  bool walk(const IfStmt &branch);
  bool walk(const WhileStmt &loop);
  bool walk(const ForStmt &loop);
  bool walkLoop(const Expr *condition, const Stmt &body,
                llvm::ArrayRef<StmtPtr> step);
  void declare(const Variable &variable);
  void assign(const Variable *variable);
  void read(const Node &node);

  void arrive(Join &join);
  void undo(size_t mark);
  bool leave(const Join &join);

  Diagnostics &diagnostics;
  llvm::DenseSet<const Variable *> unassigned;
  llvm::DenseSet<const Variable *> warned;
  std::vector<const Variable *> log;
  Join *loopExit = nullptr;
  Join *iterationEnd = nullptr;
};
} // namespace

static bool isAlways(const Expr &condition, bool truth) {
  return condition.value && isTrue(*condition.value) == truth;
}

void Flow::declare(const Variable &variable) {
  if (variable.sizes.empty() && !variable.isStatic)
    unassigned.insert(&variable);
  if (variable.initializer) {
    read(*variable.initializer);
    unassigned.erase(&variable);
  }
}

void Flow::assign(const Variable *variable) {
  if (unassigned.erase(variable))
    log.push_back(variable);
}

void Flow::read(const Node &node) {
  const auto *place = dyn_cast<PlaceExpr>(&node);
  if (!place || !unassigned.contains(place->variable)) {
    forEachChild(node, [&](Node &child) { read(child); });
    return;
  }
  const Variable &variable = *place->variable;
  if (!warned.insert(&variable).second)
    return;
  Message &warning = diagnostics.warning(
      place->range, quote(variable.name) +
                        (variable.isWritten ? " may be" : " is") +
                        " read uninitialised; it is zero here, but not in C");
  if (variable.initializer)
    return;
  warning.note(variable.nameRange, "give it an initialiser");
  warning.notes.back().fix({variable.range.end, variable.range.end}, " = 0");
}

void Flow::arrive(Join &join) {
  if (!std::exchange(join.isReached, true))
    join.assigned.assign(log.begin() + ptrdiff_t(join.mark), log.end());
  else if (join.assigned.size() <= kMaxJoinedVariables)
    std::erase_if(join.assigned, [&](const Variable *variable) {
      return unassigned.contains(variable);
    });
}

void Flow::undo(size_t mark) {
  for (; log.size() > mark; log.pop_back())
    unassigned.insert(log.back());
}

bool Flow::leave(const Join &join) {
  undo(join.mark);
  for (const Variable *variable : join.assigned)
    assign(variable);
  return join.isReached;
}

bool Flow::walk(const IfStmt &branch) {
  Join end{log.size()};
  for (const IfStmt::Arm &arm : branch.arms) {
    read(*arm.condition);
    if (!isAlways(*arm.condition, false) && walk(*arm.body))
      arrive(end);
    if (isAlways(*arm.condition, true))
      return leave(end);
    undo(end.mark);
  }
  if (!branch.otherwise || walk(*branch.otherwise))
    arrive(end);
  return leave(end);
}

/// A later iteration starts with no fewer variables assigned than the first, so
/// one walk of the body is enough.
bool Flow::walkLoop(const Expr *condition, const Stmt &body,
                    llvm::ArrayRef<StmtPtr> step) {
  if (condition)
    read(*condition);
  Join exit{log.size()}, end{log.size()};
  if (condition && !isAlways(*condition, true))
    arrive(exit);
  llvm::SaveAndRestore exitGuard(loopExit, &exit);
  llvm::SaveAndRestore endGuard(iterationEnd, &end);
  if ((!condition || !isAlways(*condition, false)) && walk(body))
    arrive(end);
  if (leave(end))
    for (const StmtPtr &assignment : step)
      walk(*assignment);
  return leave(exit);
}

bool Flow::walk(const WhileStmt &loop) {
  return walkLoop(loop.condition.get(), *loop.body, {});
}

bool Flow::walk(const ForStmt &loop) {
  for (const StmtPtr &assignment : loop.initial)
    walk(*assignment);
  return walkLoop(loop.condition.get(), *loop.body, loop.step);
}

static bool isWorthAWarning(const Stmt &unreachable, const Stmt &cause) {
  if (const auto *statement = dyn_cast<ExprStmt>(&unreachable))
    return statement->expr != nullptr;
  // A `return` after an endless loop is there to keep other compilers quiet.
  return !isa<ReturnStmt>(unreachable) ||
         !isa<WhileStmt, ForStmt, IfStmt>(cause);
}

bool Flow::walk(const BlockStmt &block) {
  auto end = block.statements.end();
  auto cause =
      llvm::find_if_not(block.statements, [&](const StmtPtr &statement) {
        return walk(*statement);
      });
  if (cause == end)
    return true;
  auto unreachable = std::find_if(cause + 1, end, [&](const StmtPtr &next) {
    return isWorthAWarning(*next, **cause);
  });
  if (unreachable != end)
    diagnostics.warning((*unreachable)->range, "this code is unreachable")
        .note((*cause)->range, "control never passes this statement");
  return false;
}

bool Flow::walk(const Stmt &statement) {
  return llvm::TypeSwitch<const Stmt *, bool>(&statement)
      .Case<BlockStmt, IfStmt, WhileStmt, ForStmt>(
          [&](const auto *compound) { return walk(*compound); })
      .Case([&](const Declaration *declaration) {
        for (const std::unique_ptr<Variable> &variable : declaration->variables)
          declare(*variable);
        return true;
      })
      .Case([&](const AssignStmt *assignment) {
        read(*assignment->value);
        forEachChild(*assignment->target, [&](Node &index) { read(index); });
        assign(assignment->target->variable);
        return true;
      })
      .Case([&](const BreakStmt *) {
        arrive(*loopExit);
        return false;
      })
      .Case([&](const ContinueStmt *) {
        arrive(*iterationEnd);
        return false;
      })
      .Default([&](const Stmt *simple) {
        read(*simple);
        return isa<ExprStmt>(simple);
      });
}

void ast::warnOfFlow(const Function &function, Diagnostics &diagnostics) {
  const Stmt &body = *function.body;
  if (Flow(diagnostics).walk(body) && function.result != Scalar::Void)
    diagnostics.warning({body.range.end - 1, body.range.end},
                        quote(function.name) +
                            " may reach its end without a "
                            "'return', and then returns zero");
}
