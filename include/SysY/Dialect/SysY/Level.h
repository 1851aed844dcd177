//===- Level.h - Which step of the staircase a module is on -----*- C++ -*-===//

#ifndef SYSY_DIALECT_SYSY_LEVEL_H
#define SYSY_DIALECT_SYSY_LEVEL_H

#include "mlir/IR/BuiltinOps.h"

#include <cstdint>
#include <optional>

namespace mlir::sysy {

/// In the order that a program passes them.
enum class Level : uint8_t {
  SysY,
  SCF,
  LLVM,
  RISCV,
  /// The `riscv` dialect with registers, ready to print as assembly.
  Allocated
};

inline constexpr StringLiteral kLevelAttrName = "sysy.level";
inline constexpr StringLiteral kVersionAttrName = "sysy.version";

/// The version of the `.mlir` format. A change that older files do not survive
/// raises it, and brings a migration.
inline constexpr int64_t kFormatVersion = 1;

StringRef getLevelName(Level level);
std::optional<Level> parseLevel(StringRef name);

/// Empty if the module names no level.
std::optional<Level> getLevel(ModuleOp module);

/// Records the level and the format's version.
void setLevel(ModuleOp module, Level level);

} // namespace mlir::sysy

#endif // SYSY_DIALECT_SYSY_LEVEL_H
