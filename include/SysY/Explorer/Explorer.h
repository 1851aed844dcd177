//===- Explorer.h - A web page that shows one compilation -------*- C++ -*-===//
//
// The explorer watches the passes run, and then writes a self-contained page
// with the source, every level, each pass's changes and the assembly.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_EXPLORER_EXPLORER_H
#define SYSY_EXPLORER_EXPLORER_H

#include "SysY/Frontend/SourceFile.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"

#include <memory>

namespace mlir::sysy {

class Explorer {
public:
  /// Starts from `module`, which no pass has changed yet. While it lives, the
  /// explorer sees the remarks of the module's context, and passes them on.
  Explorer(const SourceFile &source, ModuleOp module);
  ~Explorer();

  /// Records what each pass of `passes` does. The explorer must outlive them.
  void watch(PassManager &passes);

  /// Writes the page. `assembly` has `.loc` directives, which tie its lines to
  /// the source and are not shown.
  void writePage(StringRef assembly, raw_ostream &os);

private:
  struct Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace mlir::sysy

#endif // SYSY_EXPLORER_EXPLORER_H
