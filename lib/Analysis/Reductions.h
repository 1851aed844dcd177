//===- Reductions.h - Carried values whose terms commute --------*- C++ -*-===//
//
//   for i { if (a[i] > 0) for j { s = s + b[i][j] } }
//
// Wrapping addition, the minimum and the maximum are associative and
// commutative. If an integer is only ever combined with new terms by one of
// them, and nothing looks at it on the way, its terms may come in any order.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_ANALYSIS_REDUCTIONS_H
#define SYSY_LIB_ANALYSIS_REDUCTIONS_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <optional>

namespace mlir::sysy {

struct Reduction {
  enum class Kind : uint8_t { Sum, Min, Max };

  /// The value that `loop` carries at `index`, if it is an `i32` reduction.
  static std::optional<Reduction> match(scf::ForOp loop, unsigned index);

  /// The term that changes nothing.
  int32_t getIdentity() const {
    return kind == Kind::Sum ? 0 : kind == Kind::Min ? INT32_MAX : INT32_MIN;
  }

  /// Makes one partial result of two.
  Value combine(OpBuilder &builder, Location loc, Value lhs, Value rhs) const;
  /// Drops what was proved of the partial results, before they are reordered.
  void dropFacts() const;

  Kind kind;
  /// The values that hold a partial result, from the loop's argument on. In
  /// another order they may wrap, whatever their ops' flags say.
  SmallVector<Value> partials;
};

/// The comparison of `if (term > m) m = term`, or of `<`, as the predicate with
/// the term on its left, if that is all that `loop` does with the float `m`
/// that it carries at `index`. The result is the first of the most extreme
/// terms, whatever NaNs and zeros there are. So the terms may be grouped in any
/// way, but keep their order.
std::optional<arith::CmpFPredicate> matchFloatExtreme(scf::ForOp loop,
                                                      unsigned index);

} // namespace mlir::sysy

#endif // SYSY_LIB_ANALYSIS_REDUCTIONS_H
