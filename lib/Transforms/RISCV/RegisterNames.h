//===- RegisterNames.h - Operands after SSA form ----------------*- C++ -*-===//
//
// From the `physical` stage on, an operand is just the name of a register.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TRANSFORMS_RISCV_REGISTERNAMES_H
#define SYSY_TRANSFORMS_RISCV_REGISTERNAMES_H

#include "SysY/Dialect/RISCV/RISCV.h"

namespace mlir::riscv {

/// Makes one `riscv.register` for each place that is asked for.
class RegisterNames {
public:
  explicit RegisterNames(FuncOp func) : func(func) {}

  Value operator[](Place place) {
    Value &name = names[place];
    if (!name) {
      OpBuilder builder(func.getBody());
      name = RegisterOp::create(builder, func.getLoc(),
                                allocated(func.getContext(), place));
    }
    return name;
  }

private:
  FuncOp func;
  DenseMap<Place, Value> names;
};

} // namespace mlir::riscv

#endif // SYSY_TRANSFORMS_RISCV_REGISTERNAMES_H
