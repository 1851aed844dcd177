//===- Frontend.cpp - From SysY source to a typed AST ---------------------===//

#include "SysY/Frontend/Frontend.h"

using namespace mlir::sysy;

std::unique_ptr<ast::Program> mlir::sysy::analyze(Diagnostics &diagnostics,
                                                  FrontendOptions options) {
  std::unique_ptr<ast::Program> program = parse(diagnostics, options);
  if (program)
    check(*program, diagnostics, std::move(options));
  diagnostics.sortByPosition();
  diagnostics.flush();
  if (diagnostics.hasErrors())
    return nullptr;
  return program;
}
