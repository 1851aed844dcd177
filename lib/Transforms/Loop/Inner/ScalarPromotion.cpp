//===- ScalarPromotion.cpp - Keep a memory cell in a register -------------===//
//
//   for k { a[i] = a[i] + a[k] }
//       =>   t = a[i]; for k { t = t + a[k] } a[i] = t
//
// Promotion.h says when that is legal. Here the loops' bounds still show that
// `a[k]` is another cell, if `k < i`.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Parallel.h"
#include "Transforms/Loop/Common.h"
#include "Transforms/Utils/Promotion.h"

#define DEBUG_TYPE "sysy-scalar-promotion"
ALWAYS_ENABLED_STATISTIC(numCarried, "cells carried as values");

namespace mlir::sysy {
#define GEN_PASS_DEF_SCALARPROMOTION
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// The solver tests each element against each access.
static constexpr size_t kMaxAccesses = 128;

/// Whether `access` loads a limit or an offset in a test of the induction
/// variable of `loop`, which can be split there once that is a value from
/// outside.
static bool loadsLimit(const MemoryOp &access, scf::ForOp loop) {
  return access.isLoad() && containsOp(*loop.getBody(), [&](Operation *op) {
           auto test = dyn_cast<arith::CmpIOp>(op);
           if (!test || !test.getLhs().getType().isInteger(32))
             return false;
           const Polynomial difference =
               Polynomial::of(test.getLhs()) - Polynomial::of(test.getRhs());
           return difference.factorOf(loop.getInductionVar()) != 0 &&
                  difference.factorOf(access.getValue()) != 0;
         });
}

namespace {
struct ScalarPromotion
    : LoopPass<sysy::impl::ScalarPromotionBase<ScalarPromotion>> {
  using LoopPass::LoopPass;

  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    const StructuredLoopMemory memory(loop, facts.effects);
    bool takesElements =
        isInnermost(loop) && memory.getAccesses().size() <= kMaxAccesses;
    // Each cell takes a register for the whole loop.
    unsigned maxCells = Target::of(loop).getLoopRegisters() / 2;
    auto cells = findPromotions(memory, maxCells, [&](const MemoryOp &access) {
      return access.isScalar()
                 ? access.getLocation().object.isGlobal()
                 : takesElements && (!scalarsOnly || loadsLimit(access, loop));
    });
    if (llvm::any_of(cells, [&](const Promotion &cell) {
          return (cell.isWritten && isInParallelFunction(loop)) ||
                 !Bounds(loop).isInRange(cell.model->getSubscripted());
        }))
      addZeroTripCheck(loop);
    moveToLocals(loop, cells);
    numCarried += cells.size();
    return !cells.empty();
  }
};
} // namespace
