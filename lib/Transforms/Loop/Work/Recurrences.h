//===- Recurrences.h - Values that a loop carries, solved -------*- C++ -*-===//

#ifndef SYSY_LIB_TRANSFORMS_LOOP_WORK_RECURRENCES_H
#define SYSY_LIB_TRANSFORMS_LOOP_WORK_RECURRENCES_H

#include "Transforms/Loop/Common.h"

namespace mlir::sysy {

/// What a carried value is after some number of iterations.
struct FinalValue {
  Value value;
  /// If not null, `value` is to be used only where this holds.
  Value condition = {};
};

/// Builds a final value, given the number of iterations as an i64. A solver
/// gives null for a recurrence that is not of its kind.
using Solution = std::function<FinalValue(ExprBuilder &, Value iterations)>;

/// `x += p`, where `p` is a polynomial in the induction variable and in other
/// such values.
Solution solvePolynomial(scf::ForOp loop, unsigned index);
/// `x *= 2^k`, `x /= 2^k` and `x >>= k`.
Solution solveShift(scf::ForOp loop, unsigned index);
/// `x = (x + c) % m`.
Solution solveModularSum(scf::ForOp loop, unsigned index);

/// Lets a long run of `loop` take logarithmic time, if it carries a few ints
/// that each become a sum of constant multiples of them all. `tableWords`
/// counts what that has added to the program.
bool replaceByPowers(scf::ForOp loop, SymbolTable &symbols,
                     int64_t &tableWords);

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_LOOP_WORK_RECURRENCES_H
