//===- Recorder.h - Record a compilation, and put it in a page --*- C++ -*-===//

#ifndef SYSY_LIB_EXPLORER_RECORDER_H
#define SYSY_LIB_EXPLORER_RECORDER_H

#include "Explorer/PageData.h"
#include "SysY/Explorer/Explorer.h"
#include "Toolchain/Profile.h"

namespace mlir::sysy::explorer {

/// Measures some assembly.
using Profiler = std::function<llvm::Expected<Profile>(StringRef assembly)>;

/// Other code for the same program, to show beside the compilation's.
struct Rival {
  std::string name;
  /// Either the page of another compilation, or any compiler's assembly.
  std::string page, assembly;
};

class Recorder {
public:
  /// Records `module` now, and after each of `passes`, with their remarks. The
  /// last of `levelEnds` is the end of the pipeline.
  Recorder(const SourceFile &source, ModuleOp module, PassManager &passes,
           ArrayRef<LevelEnd> levelEnds);

  /// Makes the page, once the passes have succeeded.
  llvm::Expected<std::string> makePage(const Profiler &profiler = nullptr,
                                       ArrayRef<Rival> rivals = {});

private:
  /// Records the module as a pass, or the front end, has left it.
  void recordStep(StringRef name, StringRef summary);
  void recordRemark(Diagnostic &diagnostic);
  size_t addListing(const PrintedModule &printed);
  json::Array addGraphs(const PrintedModule &printed, bool essential);
  json::Object listSource();
  llvm::Expected<json::Object> listAssembly(StringRef text, ArrayRef<Row> rows,
                                            const Profiler &profiler);
  llvm::Expected<json::Object> describe(const Rival &rival,
                                        const Profiler &profiler);

  const SourceFile &source;
  ModuleOp module;
  SmallVector<LevelEnd> levelEnds;
  ScopedDiagnosticHandler handler;
  TextTable table;
  Graphs graphs{table};
  json::Object outline;
  json::Array steps, listings, liveRanges;
  std::string lastText;
  /// Those of the pass that is running.
  json::Array remarks;
  size_t numRemarks = 0;
};

} // namespace mlir::sysy::explorer

#endif // SYSY_LIB_EXPLORER_RECORDER_H
