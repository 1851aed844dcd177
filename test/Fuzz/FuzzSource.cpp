//===- FuzzSource.cpp - Fuzz the front end --------------------------------===//
//
// Any bytes give either an error, or a module that can be saved and read back.
//
//===----------------------------------------------------------------------===//

#include "SysY/Driver/Resume.h"
#include "SysY/Frontend/Frontend.h"
#include "SysY/Support/Stack.h"

#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::sysy;

static void checkIR(const ast::Program &program, const SourceFile &source) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  std::string text;
  llvm::raw_string_ostream stream(text);
  generateIR(program, source, context)
      ->print(stream, OpPrintingFlags().assumeVerified());
  if (!readModule(SourceFile("fuzz.mlir", text), context))
    llvm::report_fatal_error("the module cannot be read back");
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  return runOnLargeStack([&] {
    // The size picks the options, so that every input is also a plain program.
    bool json = size % 4 == 1, pedantic = size % 4 == 2;
    SourceFile source("fuzz.sy", {data, size});
    std::string messages;
    llvm::raw_string_ostream stream(messages);
    Diagnostics diagnostics(source, stream, {.json = json});
    std::unique_ptr<ast::Program> program = analyze(diagnostics, {pedantic});
    diagnostics.finish();
    if (json)
      llvm::cantFail(llvm::json::parse(messages));
    if (!program && !diagnostics.hasErrors())
      llvm::report_fatal_error("the program was refused without an error");
    if (program) {
      ast::dump(*program, source, llvm::nulls());
      checkIR(*program, source);
    }
    return 0;
  });
}
