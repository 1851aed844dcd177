//===- Level.cpp - Which step of the staircase a module is on -------------===//

#include "SysY/Dialect/SysY/Level.h"

#include "mlir/IR/Builders.h"

#include <array>

using namespace mlir;
using namespace mlir::sysy;

static constexpr std::array<StringLiteral, 5> kLevelNames = {
    "sysy", "scf", "llvm", "riscv", "allocated"};

StringRef sysy::getLevelName(Level level) { return kLevelNames[size_t(level)]; }

std::optional<Level> sysy::parseLevel(StringRef name) {
  const auto *found = llvm::find(kLevelNames, name);
  if (found == kLevelNames.end())
    return std::nullopt;
  return Level(found - kLevelNames.begin());
}

std::optional<Level> sysy::getLevel(ModuleOp module) {
  auto name = module->getAttrOfType<StringAttr>(kLevelAttrName);
  return name ? parseLevel(name) : std::nullopt;
}

void sysy::setLevel(ModuleOp module, Level level) {
  Builder builder(module);
  module->setAttr(kLevelAttrName, builder.getStringAttr(getLevelName(level)));
  module->setAttr(kVersionAttrName, builder.getI64IntegerAttr(kFormatVersion));
}
