//===- Target.cpp - The instruction set to compile for --------------------===//

#include "SysY/Support/Target.h"

using namespace mlir;
using namespace mlir::sysy;

std::optional<Target> Target::parse(StringRef march) {
  SmallVector<StringRef> parts;
  march.split(parts, '_');
  if (parts.front() != "rv64gc")
    return std::nullopt;
  Target target;
  for (StringRef extension : llvm::drop_begin(parts)) {
    if (extension == "zba")
      target.hasZba = true;
    else if (extension == "zbb")
      target.hasZbb = true;
    else
      return std::nullopt;
  }
  return target;
}

Target Target::of(Operation *op) {
  while (op && !isa<ModuleOp>(op))
    op = op->getParentOp();
  if (auto march = op ? op->getAttrOfType<StringAttr>(kAttrName) : nullptr)
    return parse(march).value_or(Target());
  return {};
}

std::string Target::getName() const {
  return std::string("rv64gc") + (hasZba ? "_zba" : "") +
         (hasZbb ? "_zbb" : "");
}

void Target::attachTo(ModuleOp module) const {
  module->setAttr(kAttrName, StringAttr::get(module.getContext(), getName()));
}
