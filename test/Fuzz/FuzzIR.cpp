//===- FuzzIR.cpp - Fuzz the dialects' parsers and verifiers --------------===//
//
// Any bytes, read as `sysyc file.mlir` reads them, give either an error or
// assembly. The passes run too: where one crashes, a verifier lacks a check.
//
//===----------------------------------------------------------------------===//

#include "SysY/Driver/Pipeline.h"
#include "SysY/Driver/Resume.h"
#include "SysY/Frontend/Diagnostics.h"
#include "SysY/Support/Stack.h"
#include "SysY/Target/Assembly.h"

using namespace mlir;
using namespace mlir::sysy;

static LogicalResult compile(const SourceFile &source, MLIRContext &context) {
  OwningOpRef<ModuleOp> module = readModule(source, context);
  if (!module)
    return failure();
  module->print(llvm::nulls());
  // The size picks the options, so that every input is also a plain module.
  bool optimize = source.getText().size() % 2;
  PassManager passes(&context, ModuleOp::getOperationName());
  passes.enableVerifier(false);
  buildPipeline(passes, *getLevel(*module), Level::Allocated, {optimize});
  if (failed(passes.run(*module)))
    return failure();
  return printAssembly(*module, llvm::nulls());
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  return runOnLargeStack([&] {
    SourceFile source("fuzz.mlir", {data, size});
    Diagnostics diagnostics(source, llvm::nulls());
    MLIRContext context(MLIRContext::Threading::DISABLED);
    context.printOpOnDiagnostic(false);
    context.getDiagEngine().registerHandler(
        [&](Diagnostic &diagnostic) { diagnostics.report(diagnostic); });
    if (failed(compile(source, context)) && !diagnostics.hasErrors())
      llvm::report_fatal_error("the module was refused without an error");
    return 0;
  });
}
