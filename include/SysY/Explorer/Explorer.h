//===- Explorer.h - A web page that shows one compilation -------*- C++ -*-===//
//
// The explorer watches the passes run, and then writes a self-contained page
// with the source, every level, each pass's changes and the assembly.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_EXPLORER_EXPLORER_H
#define SYSY_EXPLORER_EXPLORER_H

#include "SysY/Dialect/SysY/Level.h"
#include "SysY/Frontend/SourceFile.h"

#include "mlir/Pass/PassManager.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace mlir::sysy {

/// A level is complete once this many passes have run.
struct LevelEnd {
  Level level;
  size_t numPasses;
};

class Explorer {
public:
  /// Records `module` now, and after each of `passes`, with their remarks. The
  /// last of `levelEnds` is the end of the pipeline.
  Explorer(const SourceFile &source, ModuleOp module, PassManager &passes,
           ArrayRef<LevelEnd> levelEnds);
  ~Explorer();

  /// Makes the page, once the passes have succeeded.
  llvm::Expected<std::string> makePage();

private:
  class Recorder;
  std::unique_ptr<Recorder> recorder;
};

} // namespace mlir::sysy

#endif // SYSY_EXPLORER_EXPLORER_H
