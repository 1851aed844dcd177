//===- DebugInfo.h - Lines, frames and variables ----------------*- C++ -*-===//
//
// While code is printed, this marks the source lines in it. Afterwards it
// describes the functions and variables in DWARF 4.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TARGET_ASSEMBLY_DEBUGINFO_H
#define SYSY_TARGET_ASSEMBLY_DEBUGINFO_H

#include "SysY/Dialect/RISCV/Debug.h"
#include "Writer.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::riscv {

class DebugInfo {
public:
  /// A line and a column.
  using Position = std::pair<unsigned, unsigned>;

  /// Code that comes from one position in the source.
  struct Stretch {
    Position position;
    std::string begin, end;
  };

  struct Function {
    FuncOp func;
    std::vector<Variable> variables = {};
    /// In the order of the code. Only if some variable has a scope of its own.
    std::vector<Stretch> stretches = {};
    std::string end = {};
  };

  /// Starts the code.
  explicit DebugInfo(Writer &out);

  // DebugLines.cpp
  void beginFunction(FuncOp func);
  void beginOp(Operation *op);
  void endFunction();
  void endCode() { out.label(kCodeEnd); }

  // Dwarf.cpp
  void print(ModuleOp module);

  static constexpr llvm::StringLiteral kCodeBegin = ".Lcode.begin",
                                       kCodeEnd = ".Lcode.end";

private:
  void markLine(FileLineColLoc loc, StringRef flags = "");
  void markStretch(Position position);

  Writer &out;
  llvm::MapVector<StringAttr, unsigned> files;
  std::vector<Function> functions;

  // The state of the function that is being printed.
  FileLineColLoc markedLine;
  /// Until this op has been printed, the function has not really begun.
  Operation *lastOfPrologue = nullptr;
  bool prologueJustEnded = false, hasScopes = false;
};

/// The place in a source file that `loc` stands for, or null.
FileLineColLoc sourcePositionOf(Location loc);

} // namespace mlir::riscv

#endif // SYSY_TARGET_ASSEMBLY_DEBUGINFO_H
