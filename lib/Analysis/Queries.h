//===- Queries.h - Small questions that many passes ask ---------*- C++ -*-===//

#ifndef SYSY_LIB_ANALYSIS_QUERIES_H
#define SYSY_LIB_ANALYSIS_QUERIES_H

#include "SysY/Analysis/Loops.h"
#include "SysY/Analysis/Polynomial.h"

namespace mlir::sysy {

/// Whether `test` holds for an op in `root`, which is an op, a region or a
/// block. Outer ops are asked first, and none after the first that passes.
template <typename Root>
bool containsOp(Root &root, function_ref<bool(Operation *)> test) {
  auto visit = [&](Operation *op) { return WalkResult(failure(test(op))); };
  return root.template walk<WalkOrder::PreOrder>(visit).wasInterrupted();
}

inline bool isArith(Operation *op) {
  return isa_and_present<arith::ArithDialect>(op->getDialect());
}

inline bool isDivision(Operation *op) {
  return isa<arith::DivSIOp, arith::RemSIOp, arith::DivUIOp, arith::RemUIOp,
             arith::DivFOp>(op);
}

/// The terms of `polynomial` that may change within `scope`.
inline Polynomial getMovingPart(const Polynomial &polynomial,
                                Operation *scope) {
  return polynomial.termsWith(
      [&](Value atom) { return isDefinedIn(atom, scope); });
}

inline bool isInvariantIn(const Polynomial &polynomial, Operation *scope) {
  return getMovingPart(polynomial, scope).getTerms().empty();
}

} // namespace mlir::sysy

#endif // SYSY_LIB_ANALYSIS_QUERIES_H
