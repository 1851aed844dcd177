//===- Sema.h - Semantic analysis -------------------------------*- C++ -*-===//
//
// One walk in the order of the source resolves names, gives each expression a
// type, and gives a constant expression its value. What has an error gets the
// type Invalid, which is accepted everywhere, so that it has only one.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_FRONTEND_SEMA_SEMA_H
#define SYSY_LIB_FRONTEND_SEMA_SEMA_H

#include "../LanguageOptions.h"
#include "../Wording.h"
#include "Constants.h"
#include "Names.h"

#include "SysY/Frontend/Frontend.h"

namespace mlir::sysy::ast {

class Sema {
public:
  Sema(Program &program, Diagnostics &diagnostics, LanguageOptions language)
      : program(program), diagnostics(diagnostics),
        language(std::move(language)), names(program, diagnostics) {}

  void checkProgram();

private:
  // Statements.cpp
  void checkStatement(Stmt &statement);
  void check(Function &definition);
  void check(Declaration &declaration);
  void check(AssignStmt &assignment);
  void check(ExprStmt &statement);
  void check(BlockStmt &block);
  void check(IfStmt &branch);
  void check(WhileStmt &loop);
  void check(ForStmt &loop);
  void check(ReturnStmt &statement);
  void checkLoopExit(const Stmt &statement, StringRef keyword);
  void checkCondition(Expr &condition);
  void checkMain();

  // Variables.cpp
  void check(Variable &variable);
  void checkSizes(Variable &variable);
  void checkMemory(Variable &variable);
  void checkInitializer(Variable &variable);
  void checkList(Variable &variable, ListExpr &list, ArrayRef<int64_t> extents,
                 int64_t begin);
  void checkElement(Variable &variable, Expr &expr, int64_t index);

  // Expressions.cpp
  /// Checks an expression of any type.
  void checkExpr(Expr &expr);
  /// Checks an expression that must be an int or a float, and says which.
  Scalar checkScalar(Expr &expr);
  /// The same, but it may also be a tensor of them.
  Scalar checkOperand(Expr &expr);
  /// Checks an expression that is stored in a tensor of `to`. If it is a
  /// scalar, `orElse` is the error, unless that is empty.
  void checkTensorValue(Expr &expr, Scalar to, const Twine &orElse);
  /// Checks an expression that is implicitly converted to `to`.
  void checkConverted(Expr &expr, Scalar to);
  /// Checks an expression that must be an int; `what` names it in the error.
  bool checkInt(Expr &expr, StringRef what);
  void check(ParenExpr &paren);
  void check(UnaryExpr &unary);
  void check(ChainExpr &chain);
  void checkLogicalLink(ChainExpr &chain, ChainExpr::Link &link);
  void checkLink(ChainExpr &chain, ChainExpr::Link &link);
  bool checkTensorLink(ChainExpr &chain, ChainExpr::Link &link);
  void checkPlaceRead(PlaceExpr &place);
  /// Returns the element's index, if the subscripts are constants in range.
  std::optional<int64_t> checkPlace(PlaceExpr &place);
  void checkConditionOperator(Operator op, SourceRange where);
  /// Reports what is undefined when it runs. That is an error in a constant
  /// expression, and then `expr` becomes invalid. Null if it never runs.
  Message *reportUndefined(Expr &expr, SourceRange where, const Twine &text);

  // Calls.cpp
  void check(CallExpr &call);
  void checkArrayArgument(const Function &callee, Variable &parameter,
                          Expr &argument);
  void checkRuntimeCall(const CallExpr &call);
  void checkPutf(CallExpr &call);
  void checkPrintf(CallExpr &call);
  void markWritten(Variable &variable);

  Program &program;
  Diagnostics &diagnostics;
  LanguageOptions language;
  Names names;

  Function *function = nullptr;
  unsigned loopDepth = 0;
  bool isInCondition = false;
  /// In the operand of `&&` or `||` that a constant skips.
  bool isSkipped = false;
  /// In a constant expression, what it is for: "an array's size".
  StringRef constantPurpose;
  /// The variable whose initialiser is being checked.
  const Variable *initializing = nullptr;

  int64_t globalBytes = 0;
  int64_t localBytes = 0;

  /// For each array parameter that is not yet known to be written, the
  /// arguments that calls give it.
  DenseMap<const Variable *, SmallVector<const PlaceExpr *, 1>> argumentsOf;
};

/// Finds the shape of every tensor and the specialisations of every function,
/// and reports where shapes differ. The program is checked, and has no errors.
void checkShapes(Program &program, Diagnostics &diagnostics);

/// Warns of unused variables. The program is checked, and has no errors.
void warnOfUnusedVariables(const Program &program, Diagnostics &diagnostics);

/// Warns of unreachable code, of falling off the function's end, and of reading
/// a scalar that may not have been assigned. The same holds.
void warnOfFlow(const Function &function, Diagnostics &diagnostics);

} // namespace mlir::sysy::ast

#endif // SYSY_LIB_FRONTEND_SEMA_SEMA_H
