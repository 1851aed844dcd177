//===- RuntimeDeclarations.h - The functions that need no declaring -------===//

#ifndef SYSY_LIB_FRONTEND_SEMA_RUNTIMEDECLARATIONS_H
#define SYSY_LIB_FRONTEND_SEMA_RUNTIMEDECLARATIONS_H

#include "Support/RuntimeFunctions.h"
#include "SysY/Frontend/AST.h"

namespace mlir::sysy::ast {

std::vector<std::unique_ptr<Function>> declareRuntime();

/// `putf` is declared with no parameters, and takes a string and any scalars.
inline bool isPutf(const Function &function) {
  return function.isRuntime() &&
         RuntimeFunction::lookUp(function.name)->takesFormat();
}

/// The runtime's `putf`, even if the program has its own.
inline Function *getPutf(const Program &program) {
  return llvm::find_if(program.runtime,
                       [](const auto &function) { return isPutf(*function); })
      ->get();
}

/// The symbol of a runtime function.
inline llvm::StringRef getSymbol(const Function &function,
                                 const Language &language) {
  return language.has(Feature::PlainTimers)
             ? function.name
             : RuntimeFunction::lookUp(function.name)->symbol;
}

/// Whether a call passes its own line, as `starttime()` and `stoptime()` do.
inline bool takesLine(const Function &function, const Language &language) {
  return function.isRuntime() && getSymbol(function, language) != function.name;
}

} // namespace mlir::sysy::ast

#endif // SYSY_LIB_FRONTEND_SEMA_RUNTIMEDECLARATIONS_H
