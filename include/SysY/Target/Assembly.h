//===- Assembly.h - Print the riscv dialect as assembly ---------*- C++ -*-===//
//
// The last step of the compiler: a module whose functions have their registers
// and frames becomes text for the GNU assembler.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TARGET_ASSEMBLY_H
#define SYSY_TARGET_ASSEMBLY_H

#include "mlir/IR/BuiltinOps.h"

#include <vector>

namespace mlir::sysy {

struct AssemblyOptions {
  /// Also print `.file`, `.loc`, call frame information and DWARF.
  bool debugInfo = false;
  /// If set, receives the source location of each printed line, in order. A
  /// line that comes from no op has an unknown location.
  std::vector<Location> *lineLocations = nullptr;
};

/// Prints `module`, or reports why it is not ready to be printed.
LogicalResult printAssembly(ModuleOp module, raw_ostream &os,
                            const AssemblyOptions &options = {});

} // namespace mlir::sysy

#endif // SYSY_TARGET_ASSEMBLY_H
