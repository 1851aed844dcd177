//===- Outline.cpp - Where the source's functions and loops lie -----------===//

#include "PageData.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::explorer;

namespace {
struct Outline {
  /// Gives the last line of `op` and of all that is in it.
  unsigned add(Operation *op);

  const SourceFile &source;
  json::Array functions = {}, loops = {};
};
} // namespace

unsigned Outline::add(Operation *op) {
  const unsigned first = getOrigin(op->getLoc(), source).line;
  unsigned last = first;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      last = std::max(last, add(&inner));
  json::Object entry{{"first", first}, {"last", last}};
  if (auto function = dyn_cast<FunctionOpInterface>(op);
      function && !function.isExternal()) {
    entry["name"] = toText(function.getName());
    functions.push_back(std::move(entry));
  } else if (first != 0 && isa<LoopLikeOpInterface>(op)) {
    loops.push_back(std::move(entry));
  }
  return last;
}

json::Object explorer::makeOutline(ModuleOp module, const SourceFile &source) {
  Outline outline{source};
  outline.add(module);
  return json::Object{{"functions", std::move(outline.functions)},
                      {"loops", std::move(outline.loops)}};
}
