//===- Precompute.h - Fill arrays at compile time ---------------*- C++ -*-===//
//
// Ops that need only constants, and memory that still holds its initial value,
// do the same in every run. They are outlined into a function that takes that
// memory as its parameters, and the interpreter runs it.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TRANSFORMS_SYSY_MEMORY_PRECOMPUTE_H
#define SYSY_LIB_TRANSFORMS_SYSY_MEMORY_PRECOMPUTE_H

#include "Transforms/SysY/Common.h"

namespace mlir::sysy {

class Precomputer {
public:
  /// An initial value takes room in the executable, which zeros do not.
  static constexpr int64_t kMaxElements = 1024;

  /// A `sysy.global` or a `sysy.local`, and the value that it could start with.
  using Contents = std::pair<Operation *, ElementsAttr>;

  Precomputer(const SymbolTable &symbols, uint64_t stepsPerRun, uint64_t steps)
      : symbols(symbols), stepsPerRun(stepsPerRun), budget(steps) {}

  bool hasBudget() const { return budget >= stepsPerRun; }

  /// Runs `ops`, which are in one block and in its order, and gives what they
  /// leave in the memory that they name. Empty if they cannot run now. The
  /// caller vouches that the globals, and `locals`, are as they started.
  SmallVector<Contents> run(ArrayRef<Operation *> ops,
                            ArrayRef<Operation *> locals = {});

private:
  const SymbolTable &symbols;
  uint64_t stepsPerRun, budget;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_SYSY_MEMORY_PRECOMPUTE_H
