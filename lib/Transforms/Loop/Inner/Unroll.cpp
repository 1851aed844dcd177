//===- Unroll.cpp - Run several iterations at a time ----------------------===//
//
//   for i { A(i) }
//       =>   for i step 2 { A(i); A(i + 1) }  for the last i { A(i) }
//
// Always legal. It pays when stepping and testing are a large part of an
// iteration, and gives an in-order core other iterations' work to do while it
// waits for a load.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"

#define DEBUG_TYPE "sysy-unroll"
ALWAYS_ENABLED_STATISTIC(numUnrolled, "loops unrolled");

namespace mlir::sysy {
#define GEN_PASS_DEF_UNROLL
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// The size of an unrolled body. Beyond it the loop's own cost is small, and
/// the values in flight start to outnumber the registers.
static constexpr unsigned kMaxSize = 96;
static constexpr unsigned kMaxFactor = 4;

/// Whether `bound` comes from an array, as the ends of a sparse row do. Such
/// loops are often too short for an unrolled iteration.
static bool comesFromArray(Value bound) {
  Polynomial form = Polynomial::of(bound);
  return llvm::any_of(form.getTerms(), [](const Polynomial::Term &term) {
    auto load = term.first.getDefiningOp<LoadOp>();
    return load && !load.getIndices().empty();
  });
}

/// Whether an iteration hands a value on under another name. That costs a copy,
/// which unrolling saves.
static bool rotatesValues(scf::ForOp loop) {
  return llvm::any_of(loop.getYieldedValues(), [&](Value next) {
    return llvm::is_contained(loop.getRegionIterArgs(), next);
  });
}

/// Whether each copy of an access would need a pointer of its own, to be set up
/// and stepped: it moves by an amount that is known only at run time, or it may
/// be skipped and its subscript could then wrap.
static bool needsOwnPointers(scf::ForOp loop) {
  Value iv = loop.getInductionVar();
  auto mayWrap = [&](const Polynomial &subscript) {
    return subscript.getTerms().size() > 1 &&
           subscript != subscript.without(iv);
  };
  return llvm::any_of(collectAccesses(loop), [&](const Access &access) {
    return !access.getOffset().factorOf(iv).asConstant() ||
           (access.op->getParentOp() != loop &&
            llvm::any_of(access.subscripts, mayWrap));
  });
}

/// Whether a test of data decides an exchange, as in a sort. Such a branch will
/// stay, and its copies would each have to be learnt by the predictor.
static bool exchangesByData(scf::ForOp loop) {
  auto exchanges = [](Region &arm) {
    llvm::SmallDenseSet<Value> stored;
    return llvm::any_of(arm.getOps<StoreOp>(), [&](StoreOp store) {
      return !stored.insert(store.getRef()).second;
    });
  };
  return llvm::any_of(loop.getOps<scf::IfOp>(), [&](scf::IfOp branch) {
    return llvm::any_of(branch->getRegions(), exchanges) &&
           testsData(branch.getCondition(), loop);
  });
}

/// Whether each run of `loop` starts where the last did, and ends elsewhere. If
/// it exchanges neighbours, the data drifts along with that end. Copies that
/// are counted from there then meet the same data in each run, and have no more
/// to learn than one branch has.
static bool shrinksAtItsEnd(scf::ForOp loop) {
  Operation *outer = loop->getParentOp();
  while (outer && !isLoop(outer))
    outer = outer->getParentOp();
  return outer && !isDefinedIn(loop.getLowerBound(), outer) &&
         isDefinedIn(loop.getUpperBound(), outer);
}

/// Whether `loop` only fills a row, which `--sysy-align-fills` does better.
static bool isFill(scf::ForOp loop) {
  SmallVector<Access, 0> accesses = collectAccesses(loop);
  return accesses.size() == 1 && loop.getNumResults() == 0 &&
         accesses[0].op->getParentOp() == loop &&
         !isDefinedIn(accesses[0].getValue(), loop) &&
         accesses[0].getStride(loop) == 1;
}

/// Whether `loop` only copies a run that may be long, and may start at an odd
/// element. Then `--sysy-align-copies` does it better than
/// `--sysy-store-merging`.
static bool isUnalignedCopy(scf::ForOp loop) {
  constexpr int64_t kMinElements = 64;
  SmallVector<Access, 0> accesses = collectAccesses(loop);
  if (accesses.size() != 2 || loop.getNumResults() != 0 ||
      accesses[1].op->getParentOp() != loop || !accesses[1].isStore() ||
      accesses[0].getValue() != accesses[1].getValue() ||
      accesses[0].getStride(loop) != accesses[1].getStride(loop) ||
      std::abs(accesses[0].getStride(loop).value_or(0)) != 1 ||
      Target::of(loop).is32Bit() || getMaxTripCount(loop) < kMinElements)
    return false;
  return llvm::any_of(accesses, [&](const Access &access) {
    const Polynomial start =
        access.getOffset().without(loop.getInductionVar()) +
        Polynomial::of(loop.getLowerBound());
    return isa<BlockArgument>(access.getRoot()) || start.getOffset() % 2 != 0 ||
           llvm::any_of(start.getTerms(), [](const Polynomial::Term &term) {
             return term.coefficient % 2 != 0;
           });
  });
}

/// Why copies of an innermost loop's body would not pay, or null.
static const char *findObstacle(scf::ForOp loop) {
  if (containsOp(loop.getRegion(), llvm::IsaPred<CallOp, PutfOp>))
    return "beside its calls, stepping and testing cost little";
  if (comesFromArray(loop.getUpperBound()))
    return "its bound comes from an array, so it is likely to be short";
  if (needsOwnPointers(loop))
    return "each copy would need pointers of its own";
  if (exchangesByData(loop) && !shrinksAtItsEnd(loop))
    return "each copy of its branch on data would have to be predicted";
  if (isFill(loop))
    return "it only fills a row, which wide stores do better";
  if (isUnalignedCopy(loop))
    return "it only copies a run, which wide loads do better";
  return nullptr;
}

static unsigned chooseFactor(scf::ForOp loop) {
  unsigned size = rotatesValues(loop) ? 2 * kMaxSize : kMaxSize;
  int64_t factor = std::min<int64_t>(
      {kMaxFactor, size / estimateBodySize(loop), getMaxTripCount(loop) / 4});
  return llvm::bit_floor(uint64_t(std::max<int64_t>(factor, 1)));
}

/// Runs the iterations that `factor` leaves over first. Gives a loop for the
/// rest.
static scf::ForOp peelRemainder(scf::ForOp loop, unsigned factor) {
  addZeroTripCheck(loop);
  ExprBuilder b(loop);
  Value start = buildInductionVar(
      b, loop,
      b.withConstant<arith::AndIOp>(buildTripCount(b, loop), factor - 1));
  scf::ForOp rest = appendCopy(loop);
  markLoop(loop, kShortAttrName);
  loop.setUpperBound(start);
  rest.setLowerBound(start);
  return rest;
}

static scf::ForOp unroll(scf::ForOp loop, unsigned factor) {
  if (exchangesByData(loop))
    loop = peelRemainder(loop, factor);
  else
    splitOffRemainder(loop, factor);
  OpBuilder builder(loop);
  int64_t step = getStep(loop);
  scf::ForOp unrolled = createLoop(
      builder, loop.getLoc(), loop.getLowerBound(), loop.getUpperBound(),
      step * factor, loop.getInitArgs(),
      [&](OpBuilder &inside, Value iv, ValueRange inits) {
        SmallVector<Value> carried = inits;
        for (unsigned i = 0; i < factor; ++i)
          carried = cloneIteration(
              inside, loop, buildOffsetInductionVar(inside, iv, i * step),
              carried);
        return carried;
      });
  loop->replaceAllUsesWith(unrolled);
  loop.erase();
  return unrolled;
}

namespace {
struct Unroll : LoopPass<sysy::impl::UnrollBase<Unroll>> {
  bool rewrite(scf::ForOp loop, LoopFacts &facts) override {
    if (!isInnermost(loop))
      return false;
    if (const char *obstacle = findObstacle(loop))
      return decline(loop, Twine("loop not unrolled: ") + obstacle);
    unsigned factor = chooseFactor(loop);
    if (factor == 1)
      return decline(
          loop,
          "loop not unrolled: its body is large, or its trip count small");
    sysy::remark(loop, "loop unrolled " + Twine(factor) + " times");
    tidyAccesses(unroll(loop, factor), facts.dependences);
    ++numUnrolled;
    return true;
  }
};
} // namespace
