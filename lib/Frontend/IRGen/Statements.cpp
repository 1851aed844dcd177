//===- Statements.cpp - Emit statements -----------------------------------===//

#include "../Sema/Constants.h"
#include "IRGen.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::sysy;

/// The step of a `for` is copied to each `continue`, unless its source is
/// longer than this.
static constexpr uint32_t kMaxCopiedStepBytes = 256;

bool IRGen::hasExited() {
  return builder.getInsertionBlock()->mightHaveTerminator();
}

void IRGen::emitStatement(const ast::Stmt &statement) {
  llvm::TypeSwitch<const ast::Stmt *>(&statement)
      .Case<ast::Declaration, ast::AssignStmt, ast::ExprStmt, ast::BlockStmt,
            ast::IfStmt, ast::WhileStmt, ast::ForStmt, ast::ReturnStmt>(
          [&](const auto *specific) { emit(*specific); })
      .Case([&](const ast::BreakStmt *exit) {
        BreakOp::create(builder, locate(exit->range));
      })
      .Case([&](const ast::ContinueStmt *exit) {
        emitContinue(locate(exit->range));
      });
}

void IRGen::emit(const ast::Declaration &declaration) {
  for (const std::unique_ptr<ast::Variable> &variable : declaration.variables)
    emitLocal(*variable);
}

/// The right side comes first.
void IRGen::emit(const ast::AssignStmt &assignment) {
  Value value = emitValue(*assignment.value);
  if (assignment.target->type.isTensor)
    return emitTensorStore(locate(assignment.range), value, *assignment.target);
  SmallVector<Value> subscripts = emitScalars(assignment.target->subscripts);
  StoreOp::create(builder, locate(assignment.range), value,
                  emitReference(*assignment.target), subscripts);
}

void IRGen::emit(const ast::ExprStmt &statement) {
  if (statement.expr)
    emitExpr(*statement.expr);
}

void IRGen::emit(const ast::BlockStmt &block) {
  llvm::SaveAndRestore guard(scopeEnd, block.range.end - 1);
  for (const ast::StmtPtr &statement : block.statements) {
    emitStatement(*statement);
    if (hasExited())
      break;
  }
}

void IRGen::emit(const ast::ReturnStmt &statement) {
  SmallVector<Value, 1> values;
  if (statement.value)
    values.push_back(emitValue(*statement.value));
  ReturnOp::create(builder, locate(statement.range), values);
}

/// Fills the current block, which is a region of a `sysy.if`.
void IRGen::emitArm(const ast::Stmt &body) {
  emitStatement(body);
  if (!hasExited())
    YieldOp::create(builder, locate(body.range.end - 1));
}

/// Nests each arm in the `else` of the one before, and stops in the last
/// `else`, which is still empty.
void IRGen::emitArms(ArrayRef<ast::IfStmt::Arm> arms) {
  for (const ast::IfStmt::Arm &arm : arms) {
    Location loc = locate(arm.keyword);
    auto op =
        IfOp::create(builder, loc, TypeRange(), emitCondition(*arm.condition));
    if (&arm != arms.begin())
      YieldOp::create(builder, loc);
    ++depth;
    builder.setInsertionPointToEnd(op.getThenBlock());
    emitArm(*arm.body);
    builder.setInsertionPointToEnd(op.getElseBlock());
  }
}

/// A chain of `else if` is flat in the source but nests in the IR, where the
/// passes rely on the limit on nesting. A longer chain is cut into runs:
///
///   int matched = 1;
///   if (a) ... else if (b) ... else matched = 0;
///   if (!matched) { matched = 1; if (c) ... else if (d) ... else matched = 0;
///   } if (!matched) { if (e) ... else ... }
void IRGen::emit(const ast::IfStmt &branch) {
  Block *home = builder.getInsertionBlock();
  const unsigned homeDepth = depth;
  size_t runLength = depth < limits::nesting ? limits::nesting - depth : 1;
  ArrayRef<ast::IfStmt::Arm> arms = branch.arms;

  Value matched;
  auto setMatched = [&](Location loc, int32_t value) {
    StoreOp::create(builder, loc, emitConstant(loc, value), matched,
                    ValueRange());
  };
  if (arms.size() > runLength) {
    Location loc = locate(branch.range);
    matched = LocalOp::create(
        builder, loc, RefType::get({}, builder.getI32Type()), "matched.");
    setMatched(loc, 1);
  }

  // The block of the run, if it is under a test of `matched`.
  Block *guarded = nullptr;
  while (true) {
    ArrayRef<ast::IfStmt::Arm> run = arms.take_front(runLength);
    arms = arms.drop_front(run.size());
    emitArms(run);
    Location loc = locate(run.back().keyword);
    if (!arms.empty())
      setMatched(loc, 0);
    if (arms.empty() && branch.otherwise)
      emitArm(*branch.otherwise);
    else
      YieldOp::create(builder, loc);
    if (guarded) {
      builder.setInsertionPointToEnd(guarded);
      YieldOp::create(builder, loc);
    }
    builder.setInsertionPointToEnd(home);
    depth = homeDepth;
    if (arms.empty())
      return;

    Value flag = LoadOp::create(builder, loc, matched, ValueRange());
    auto test = IfOp::create(builder, loc, TypeRange(),
                             compareWithZero(loc, ast::Operator::Equal, flag));
    builder.setInsertionPointToEnd(test.getElseBlock());
    YieldOp::create(builder, loc);
    builder.setInsertionPointToEnd(guarded = test.getThenBlock());
    ++depth;
    setMatched(loc, 1);
  }
}

void IRGen::emitLoopTest(Location loc, Value condition) {
  auto test = IfOp::create(builder, loc, TypeRange(), condition);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(test.getThenBlock());
  YieldOp::create(builder, loc);
  builder.setInsertionPointToEnd(test.getElseBlock());
  BreakOp::create(builder, loc);
}

void IRGen::emitAll(ArrayRef<ast::StmtPtr> assignments) {
  for (const ast::StmtPtr &assignment : assignments)
    emitStatement(*assignment);
}

void IRGen::emitContinue(Location loc) {
  emitAll(loopStep);
  ContinueOp::create(builder, loc);
}

void IRGen::emit(const ast::WhileStmt &loop) {
  emitLoop(locate(loop.range), loop.condition.get(), *loop.body, {});
}

void IRGen::emit(const ast::ForStmt &loop) {
  emitAll(loop.initial);
  emitLoop(locate(loop.range), loop.condition.get(), *loop.body, loop.step);
}

/// A long step stands once, at the top, where the first iteration skips it:
///
///   int started = 0;
///   while (1) { if (started) step; started = 1; if (!condition) break; ... }
void IRGen::emitLoop(Location loc, const ast::Expr *condition,
                     const ast::Stmt &body, ArrayRef<ast::StmtPtr> step) {
  Value started;
  if (!step.empty() && step.back()->range.end - step.front()->range.begin >
                           kMaxCopiedStepBytes) {
    started = LocalOp::create(
        builder, loc, RefType::get({}, builder.getI32Type()), "started.");
    StoreOp::create(builder, loc, emitConstant(loc, 0), started, ValueRange());
  }
  auto op = WhileOp::create(builder, loc, TypeRange(), ValueRange());
  OpBuilder::InsertionGuard insertionGuard(builder);
  llvm::SaveAndRestore depthGuard(depth, depth + 1);
  builder.setInsertionPointToEnd(op.getBody());
  if (started) {
    Value flag = LoadOp::create(builder, loc, started, ValueRange());
    auto test =
        IfOp::create(builder, loc, TypeRange(),
                     compareWithZero(loc, ast::Operator::NotEqual, flag));
    builder.setInsertionPointToEnd(test.getThenBlock());
    emitAll(std::exchange(step, {}));
    YieldOp::create(builder, loc);
    builder.setInsertionPointToEnd(test.getElseBlock());
    YieldOp::create(builder, loc);
    builder.setInsertionPointAfter(test);
    StoreOp::create(builder, loc, emitConstant(loc, 1), started, ValueRange());
  }
  llvm::SaveAndRestore stepGuard(loopStep, step);
  if (condition)
    emitLoopTest(loc, emitCondition(*condition));
  emitStatement(body);
  if (!hasExited())
    emitContinue(loc);
}
