//===- Doubles.h - Arithmetic in double precision ---------------*- C++ -*-===//
//
// SysY has no doubles, so no pass folds them. Only `--sysy-float-reciprocals`
// computes with them, and this is what its ops mean.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_INTERPRETER_DOUBLES_H
#define SYSY_LIB_INTERPRETER_DOUBLES_H

#include "SysY/Dialect/SysY/Semantics.h"

namespace mlir::sysy::interpreter {

/// `FMul` or `FDiv` on the bits of two doubles, or `Trunc`, which rounds the
/// first to a float. As on RISC-V, they make only one NaN of each width.
inline Word evaluateOnDoubles(Opcode opcode, Word a, Word b) {
  const auto x = std::bit_cast<double>(a), y = std::bit_cast<double>(b);
  if (opcode == Opcode::Trunc)
    return std::isnan(x) ? 0x7fc00000 : fromFloat(float(x));
  const double result = opcode == Opcode::FMul ? x * y : x / y;
  return std::isnan(result) ? 0x7ff8000000000000 : std::bit_cast<Word>(result);
}

} // namespace mlir::sysy::interpreter

#endif // SYSY_LIB_INTERPRETER_DOUBLES_H
