//===- Explore.h - What --explore, --profile and --compare do ---*- C++ -*-===//

#ifndef SYSY_LIB_DRIVER_EXPLORE_H
#define SYSY_LIB_DRIVER_EXPLORE_H

#include "Explorer/Recorder.h"
#include "PassList.h"
#include "SysY/Driver/Options.h"

namespace mlir::sysy {

/// Where each level from `start` on ends: where `--emit` would stop.
SmallVector<LevelEnd> findLevelEnds(const PassList &list, Level start);

/// Writes the page of a compilation of `source` that has succeeded.
llvm::Error writeExplorerPage(explorer::Recorder &recorder,
                              const Options &options, StringRef source,
                              const Platform &platform);

} // namespace mlir::sysy

#endif // SYSY_LIB_DRIVER_EXPLORE_H
