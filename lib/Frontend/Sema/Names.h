//===- Names.h - What each name stands for ----------------------*- C++ -*-===//
//
// Variables and functions are looked up apart, since a local variable may have
// a function's name and a call still finds the function.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_FRONTEND_SEMA_NAMES_H
#define SYSY_LIB_FRONTEND_SEMA_NAMES_H

#include "SysY/Frontend/AST.h"
#include "SysY/Frontend/Diagnostics.h"

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::sysy::ast {

class Names {
public:
  /// Starts at the top level, with the runtime's functions.
  Names(const Program &program, Diagnostics &diagnostics);

  void enterScope() { scopeStarts.push_back(bindings.size()); }
  void leaveScope();

  /// These report a redefinition.
  void declare(Variable &variable);
  void declare(Function &function);

  /// These report a name that is not found, and return null.
  Variable *resolve(const PlaceExpr &place);
  Function *resolve(const CallExpr &call);

  /// The program's own function of that name, or null.
  const Function *findDefinition(StringRef name) const;

private:
  struct Binding {
    Variable *variable;
    /// The index of the binding that this one hides.
    std::optional<uint32_t> hidden;
  };

  void reportRedefinition(StringRef name, SourceRange again, SourceRange first);
  bool reportLaterDefinition(StringRef name, SourceRange use);

  const Program &program;
  Diagnostics &diagnostics;
  /// The variables of the open scopes, from the outermost.
  std::vector<Binding> bindings;
  std::vector<size_t> scopeStarts{0};
  /// For each visible variable, an index into `bindings`.
  DenseMap<StringRef, uint32_t> visible;
  /// The latest variable of each name in the current function.
  DenseMap<StringRef, Variable *> functionLocals;
  llvm::MapVector<StringRef, Function *> functions;
};

} // namespace mlir::sysy::ast

#endif // SYSY_LIB_FRONTEND_SEMA_NAMES_H
