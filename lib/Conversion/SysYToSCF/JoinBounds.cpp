//===- JoinBounds.cpp - Make one bound of two -----------------------------===//
//
//   while (k < a && k < b)   =>   m = min(a, b); while (k < m)
//
// Legal when the second test only computes, since arithmetic never traps.
//
//===----------------------------------------------------------------------===//

#include "CountedLoop.h"
#include "SysY/Analysis/Loops.h"
#include "SysY/Transforms/Loop/Editing.h"

using namespace mlir;
using namespace mlir::sysy;
using arith::CmpIPredicate;

/// Whether `test` is the last op but the yield in `both`, and the others only
/// compute from what is defined outside `loop`.
static bool hasInvariantBound(AndOp both, arith::CmpIOp test, WhileOp loop) {
  Block &block = both->getRegion(0).front();
  auto isFixed = [&](Value value) {
    return value.getParentBlock() == &block || !isDefinedIn(value, loop);
  };
  return test->getNextNode() == &block.back() && isFixed(test.getRhs()) &&
         std::all_of(block.begin(), test->getIterator(), [&](Operation &op) {
           return isa<arith::ArithDialect>(op.getDialect()) &&
                  llvm::all_of(op.getOperands(), isFixed);
         });
}

static void join(AndOp both, WhileOp loop) {
  auto first = both->getOperand(0).getDefiningOp<arith::CmpIOp>();
  auto second = both->getRegion(0)
                    .front()
                    .back()
                    .getOperand(0)
                    .getDefiningOp<arith::CmpIOp>();
  if (!first || !second || first.getLhs() != second.getLhs() ||
      first.getPredicate() != second.getPredicate() ||
      !first.getLhs().getType().isInteger(32) ||
      isDefinedIn(first.getRhs(), loop) ||
      !hasInvariantBound(both, second, loop))
    return;
  CmpIPredicate predicate = first.getPredicate();
  bool isUpper =
      predicate == CmpIPredicate::slt || predicate == CmpIPredicate::sle;
  if (!isUpper && predicate != CmpIPredicate::sgt &&
      predicate != CmpIPredicate::sge)
    return;

  ExprBuilder before(loop);
  IRMapping mapping;
  Value other = recompute(second.getRhs(), loop, before.getBuilder(), mapping);
  Value bound = isUpper ? before.create<arith::MinSIOp>(first.getRhs(), other)
                        : before.create<arith::MaxSIOp>(first.getRhs(), other);
  both.replaceAllUsesWith(
      ExprBuilder(both).compare(predicate, first.getLhs(), bound));
  both.erase();
}

void sysy::joinBounds(WhileOp loop) {
  for (AndOp both : llvm::make_early_inc_range(loop.getBody()->getOps<AndOp>()))
    join(both, loop);
}
