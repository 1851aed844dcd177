//===- Queries.h - Small questions that many passes ask ---------*- C++ -*-===//

#ifndef SYSY_LIB_ANALYSIS_QUERIES_H
#define SYSY_LIB_ANALYSIS_QUERIES_H

#include "Dialect/SysY/Carrier.h"
#include "SysY/Analysis/Effects.h"
#include "SysY/Analysis/IntExpr.h"
#include "SysY/Analysis/Loops.h"
#include "SysY/Analysis/Polynomial.h"
#include "SysY/Dialect/SysY/Exits.h"

namespace mlir::sysy {

/// Whether `test` holds for an op in `root`, which is an op, a region or a
/// block. Outer ops are asked first, and none after the first that passes.
template <typename Root>
bool containsOp(Root &root, function_ref<bool(Operation *)> test) {
  auto visit = [&](Operation *op) { return WalkResult(failure(test(op))); };
  return root.template walk<WalkOrder::PreOrder>(visit).wasInterrupted();
}

/// The ops of the kind `Op` in `root` that pass `test`, inner ones first.
template <typename Op = Operation *, typename Root, typename Test>
SmallVector<Op> collectOps(Root &root, Test test) {
  SmallVector<Op> ops;
  root.walk([&](Op op) {
    if (test(op))
      ops.push_back(op);
  });
  return ops;
}

inline bool isArith(Operation *op) {
  return isa_and_present<arith::ArithDialect>(op->getDialect());
}

inline bool isDivision(Operation *op) {
  return isa<arith::DivSIOp, arith::RemSIOp, arith::DivUIOp, arith::RemUIOp,
             arith::DivFOp>(op);
}

/// Whether the function that is or holds `op` is recursive.
inline bool isInRecursion(Operation *op, const EffectAnalysis &effects) {
  Operation *function = isa<FuncOp>(op) ? op : op->getParentOfType<FuncOp>();
  StringAttr name = cast<FuncOp>(function).getSymNameAttr();
  return effects.getCallGraph().lookup(name)->isRecursive;
}

/// Takes the objects for which `test` holds out of `effects`.
inline void dropObjects(Effects &effects,
                        function_ref<bool(MemoryObject)> test) {
  for (ObjectSet *objects : {&effects.reads, &effects.writes})
    for (MemoryObject object : std::exchange(*objects, {}))
      if (!test(object))
        objects->insert(object);
}

/// The op of which `value` is a result, or an argument of a region.
inline Operation *getOwnerOf(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : value.getParentBlock()->getParentOp();
}

/// The values that `value` is always one of, if a `select`, a branch or a loop
/// gives or carries it. Otherwise empty.
inline SmallVector<Value> getChoices(Value value) {
  Operation *op = getOwnerOf(value);
  if (auto choice = dyn_cast<arith::SelectOp>(op))
    return {choice.getTrueValue(), choice.getFalseValue()};
  if (!isIf(op) && !isa<scf::ForOp, WhileOp>(op))
    return {};
  const Carrier carrier = Carrier::of(op);
  if (auto last = dyn_cast<OpResult>(value); last && isa<scf::ForOp>(op))
    value = carrier.getArguments()[last.getResultNumber()];
  SmallVector<Value> choices;
  carrier.forEachSource(value,
                        [&](Value choice) { choices.push_back(choice); });
  return choices;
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
