//===- Pipeline.h - The passes from one level to another --------*- C++ -*-===//

#ifndef SYSY_DRIVER_PIPELINE_H
#define SYSY_DRIVER_PIPELINE_H

#include "SysY/Dialect/SysY/Level.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::sysy {

struct PipelineOptions {
  bool optimize = true;
  bool globalMerge = true;
  /// Keep what a debugger needs.
  bool debugInfo = false;
  /// Run the register allocator's checker.
  bool verify = false;
  /// How many registers of each class the allocator may use; 0 for all.
  unsigned registerLimit = 0;
  /// Vectorise loops and share them out wherever that is legal.
  bool eager = false;
};

/// Adds the passes that take a module on the level `from` to the level `to`,
/// and optimise it there. A module on the `sysy` level is optimised first; one
/// on a lower level already was.
void buildPipeline(OpPassManager &pm, Level from, Level to,
                   const PipelineOptions &options);

/// Our dialects, and the upstream ones that the levels use.
void registerDialects(DialectRegistry &registry);

/// Makes every pass of ours known by its flag.
void registerPasses();

} // namespace mlir::sysy

#endif // SYSY_DRIVER_PIPELINE_H
