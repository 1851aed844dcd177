//===- Explorer.cpp - The explorer as an installed class ------------------===//

#include "Explorer/Recorder.h"

using namespace mlir;
using namespace mlir::sysy;

class Explorer::Recorder : public explorer::Recorder {
  using explorer::Recorder::Recorder;
};

Explorer::Explorer(const SourceFile &source, ModuleOp module,
                   PassManager &passes, ArrayRef<LevelEnd> levelEnds)
    : recorder(std::make_unique<Recorder>(source, module, passes, levelEnds)) {}

Explorer::~Explorer() = default;

llvm::Expected<std::string> Explorer::makePage() {
  return recorder->makePage();
}
