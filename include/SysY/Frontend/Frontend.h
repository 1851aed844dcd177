//===- Frontend.h - From SysY source to the sysy dialect --------*- C++ -*-===//
//
//   source --parse--> AST --check--> typed AST --generateIR--> `sysy` module
//
// Each step recurses as deep as the source nests, which takes up to 16 MB of
// stack.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_FRONTEND_FRONTEND_H
#define SYSY_FRONTEND_FRONTEND_H

#include "SysY/Frontend/AST.h"
#include "SysY/Frontend/Diagnostics.h"
#include "SysY/Support/Target.h"

namespace mlir::sysy {

/// The limits of the language. A program past one gets an error.
namespace limits {
constexpr int64_t sourceBytes = int64_t{8} << 20;
constexpr int64_t globalBytes = Target::kMaxObjectBytes;
constexpr int64_t localBytes = int64_t{512} << 20;
constexpr unsigned nesting = 2000;
} // namespace limits

struct FrontendOptions {
  bool accepts(Feature feature) const {
    return pedantic ? language.has(feature) : language.tolerates(feature);
  }

  /// Refuse what the language only tolerates.
  bool pedantic = false;
  Language language = {};
};

/// Parses the file that `diagnostics` is about. After a syntax error the tree
/// holds what could be read, or is null if checking it would be pointless.
std::unique_ptr<ast::Program> parse(Diagnostics &diagnostics,
                                    FrontendOptions options = {});

/// Resolves names, gives types and evaluates constants, in a tree that has not
/// been checked before.
void check(ast::Program &program, Diagnostics &diagnostics,
           FrontendOptions options = {});

/// Parses and checks, and flushes the diagnostics. Null if there was an error.
std::unique_ptr<ast::Program> analyze(Diagnostics &diagnostics,
                                      FrontendOptions options = {});

/// Translates a checked program that has no errors, loading the dialects that
/// it needs. The module is on the `sysy` level.
OwningOpRef<ModuleOp> generateIR(const ast::Program &program,
                                 const SourceFile &source,
                                 MLIRContext &context);

} // namespace mlir::sysy

#endif // SYSY_FRONTEND_FRONTEND_H
