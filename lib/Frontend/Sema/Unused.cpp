//===- Unused.cpp - Warn of variables that nothing reads ------------------===//

#include "Sema.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;

static void warnIfUnused(const Variable &variable, Diagnostics &diagnostics) {
  // Programs keep tables of constants, and functions match their callers.
  bool isGlobalConstant =
      variable.isConst && variable.storage == Variable::Storage::Global;
  if (variable.isRead || isGlobalConstant ||
      variable.storage == Variable::Storage::Parameter)
    return;
  if (variable.isWritten)
    diagnostics.warning(variable.nameRange, "variable " + quote(variable.name) +
                                                " is assigned but unused");
  else
    diagnostics.warning(variable.nameRange,
                        "unused variable " + quote(variable.name));
}

static void visit(const Node &node, Diagnostics &diagnostics) {
  if (const auto *variable = llvm::dyn_cast<Variable>(&node))
    warnIfUnused(*variable, diagnostics);
  else if (!llvm::isa<Expr>(node))
    forEachChild(node, [&](Node &child) { visit(child, diagnostics); });
}

void ast::warnOfUnusedVariables(const Program &program,
                                Diagnostics &diagnostics) {
  for (const StmtPtr &item : program.items)
    visit(*item, diagnostics);
}
