//===- Target.h - The instruction set to compile for ------------*- C++ -*-===//

#ifndef SYSY_SUPPORT_TARGET_H
#define SYSY_SUPPORT_TARGET_H

#include "mlir/IR/BuiltinOps.h"

#include <optional>
#include <string>

namespace mlir::sysy {

/// RV64GC and its optional extensions. A module records them in an attribute,
/// so they survive in a `.mlir` file.
struct Target {
  static constexpr StringLiteral kAttrName = "sysy.march";

  bool hasZba = false;
  bool hasZbb = false;

  /// Reads a name such as `rv64gc_zba_zbb`.
  static std::optional<Target> parse(StringRef march);
  /// The target of the module that is or holds `op`; RV64GC if it names none.
  static Target of(Operation *op);

  std::string getName() const;
  void attachTo(ModuleOp module) const;
};

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_TARGET_H
