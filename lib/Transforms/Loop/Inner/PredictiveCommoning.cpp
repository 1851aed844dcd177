//===- PredictiveCommoning.cpp - Keep a value for the next iteration ------===//
//
//   for i { b[i] = a[i] + a[i + 1] }
//       =>   t = a[0]; for i { u = a[i + 1]; b[i] = t + u; t = u }
//
// A load is replaced when an access of the iteration before named the same
// element, and no store between the two can meet it. Both run on every
// iteration, so the first iteration's value can be loaded before the loop, if
// the loop makes an iteration at all. A load that an access of its own
// iteration has answered is replaced too.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"
#include "Transforms/Utils/Promotion.h"

#define DEBUG_TYPE "sysy-predictive-commoning"
ALWAYS_ENABLED_STATISTIC(numReused, "loads taken from the iteration before");

namespace mlir::sysy {
#define GEN_PASS_DEF_PREDICTIVECOMMONING
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr size_t kMaxAccesses = 64;

namespace {
struct Reuse {
  const Access *source, *load;
};
} // namespace

static SmallVector<Reuse> findReuses(scf::ForOp loop, ArrayRef<Access> accesses,
                                     const Dependences &dependences) {
  auto isUnconditional = [&](const Access &access) {
    return access.op->getParentOp() == loop;
  };
  // `accesses` is in program order, so addresses compare as places do.
  auto isOverwritten = [&](const Access &source, const Access &load) {
    return llvm::any_of(accesses, [&](const Access &store) {
      return store.isStore() &&
             ((&store > &source && dependences.mayMeet(store, source)) ||
              (&store < &load && dependences.mayMeet(store, load)));
    });
  };
  SmallVector<Reuse> reuses;
  for (const Access &load : accesses) {
    if (load.isStore() || !isUnconditional(load))
      continue;
    for (const Access &source : llvm::reverse(accesses))
      if (isUnconditional(source) &&
          followsByOneIteration(load, source, loop)) {
        if (isOverwritten(source, load)) {
          sysy::remark(load.op,
                       "this element is loaded again: a store may change it");
          continue;
        }
        reuses.push_back({&source, &load});
        break;
      }
  }
  return reuses;
}

/// Whether an iteration loads an element that it has named before.
static bool loadsAgain(ArrayRef<Access> accesses) {
  return llvm::any_of(accesses, [&](const Access &load) {
    return !load.isStore() &&
           std::any_of(accesses.begin(), &load, [&](const Access &earlier) {
             return earlier.op->getBlock() == load.op->getBlock() &&
                    earlier.hasSameAddress(load);
           });
  });
}

static void carry(scf::ForOp loop, Reuse reuse) {
  const Access &load = *reuse.load;
  Location loc = load.op->getLoc();
  ExprBuilder b(loop);
  OpBuilder &builder = b.getBuilder();
  IRMapping firstIteration;
  firstIteration.map(loop.getInductionVar(), loop.getLowerBound());
  SmallVector<Value> indices;
  for (const Polynomial &subscript : load.subscripts)
    indices.push_back(
        buildPolynomial(b, subscript, builder.getI32Type(), firstIteration));
  Value variable = createLocal(builder, "kept",
                               LoadOp::create(builder, loc, load.ref, indices));

  load.op->setOperands(variable);
  builder.setInsertionPoint(loop.getBody()->getTerminator());
  StoreOp::create(builder, loc, reuse.source->getValue(), variable,
                  ValueRange());
}

namespace {
struct PredictiveCommoning
    : LoopPass<sysy::impl::PredictiveCommoningBase<PredictiveCommoning>> {
  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    auto isOpaque = [](Operation *op) {
      return !isa<LoadOp, StoreOp, LocalOp>(op) && !isStructured(op) &&
             !op->hasTrait<OpTrait::IsTerminator>() && !isMemoryEffectFree(op);
    };
    auto keep = declineAs(loop, "no element is kept for the next iteration");
    if (!isInnermost(loop))
      return false;
    if (containsOp(*loop, isOpaque))
      return keep("the loop has a call, or clears an array");
    SmallVector<Access, 0> accesses = collectAccesses(loop);
    if (accesses.size() > kMaxAccesses)
      return keep("the loop has too many accesses to compare");
    SmallVector<Reuse> reuses = findReuses(loop, accesses, facts.dependences);
    // Each kept value takes a register.
    if (reuses.empty() ||
        reuses.size() > Target::of(loop).getLoopRegisters() / 2) {
      if (!reuses.empty())
        keep("there would be more than the registers hold");
      if (!loadsAgain(accesses))
        return false;
      tidyAccesses(loop, facts.dependences);
      return true;
    }
    addZeroTripCheck(loop);
    for (Reuse reuse : reuses) {
      sysy::remark(reuse.load->op,
                   "this element is kept from the iteration before");
      carry(loop, reuse);
    }
    numReused += reuses.size();
    return true;
  }
};
} // namespace
