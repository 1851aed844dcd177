//===- Tabulate.cpp - Let a loop end where an earlier run began -----------===//
//
//   for i in [1, n) { x = i; s = 0; while (x != 1) { x = f(x); s++ } use(s) }
//     =>  for i in [1, n) { x = i; s = 0;
//           while (x != 1) { if (x is an earlier i) { s += t[x]; break } ... }
//           t[i] = s; use(s) }
//
// The inner loop carries a key, which starts from the outer counter, and maybe
// an accumulator, which is only added to. It reads nothing that the outer loop
// changes. So its result is a function of the key, plus the accumulator if the
// way out keeps that. The table has both facts for each key that a run has
// started from. Those keys are consecutive, so one comparison looks a key up,
// and a recursion with an accumulator has this shape once it is a loop.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"

#define DEBUG_TYPE "sysy-tabulate"
ALWAYS_ENABLED_STATISTIC(numTabulated,
                         "loops whose results are kept in a table");

namespace mlir::sysy {
#define GEN_PASS_DEF_TABULATE
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using arith::CmpIPredicate;

/// A table takes up to 8 MiB, which the system maps only as it is written.
static constexpr int64_t kMaxEntries = 1 << 20;
static constexpr unsigned kMaxTables = 4;

/// Fewer runs seldom meet each other.
static constexpr int64_t kMinRuns = 32;

namespace {
/// A loop whose runs may share their ends.
struct Orbit {
  static std::optional<Orbit> match(WhileOp inner) {
    auto outer = inner ? dyn_cast<scf::ForOp>(inner->getParentOp()) : nullptr;
    auto isInt = [](Type type) { return type.isInteger(32); };
    if (!outer || !isCounted(outer) || getStep(outer) != 1 ||
        inner.getNumResults() != 1 || inner.getNumOperands() > 2 ||
        !llvm::all_of(inner.getOperandTypes(), isInt) ||
        !llvm::all_of(inner.getResultTypes(), isInt))
      return std::nullopt;
    for (auto [start, key] :
         llvm::zip(inner.getInits(), inner.getRegionIterArgs())) {
      if (!isInvariantIn(Polynomial::of(start) -
                             Polynomial::atom(outer.getInductionVar()),
                         outer))
        continue;
      Orbit orbit{outer, inner, key};
      if (inner.getNumOperands() == 2)
        orbit.accumulator =
            inner.getBody()->getArgument(1 - key.getArgNumber());
      if (orbit.classifyExits())
        return orbit;
    }
    return std::nullopt;
  }

  /// Finds `sums`. Returns whether nothing else depends on the accumulator, and
  /// each iteration hands on one of them.
  bool classifyExits() {
    if (!accumulator)
      return true;
    sums.insert(accumulator);
    auto isSum = [&](Value value) { return sums.contains(value); };
    return !containsOp(inner.getRegion(), [&](Operation *op) {
      const auto uses = llvm::count_if(op->getOperands(), isSum);
      if (isa<ContinueOp>(op) && getExitTarget(op) == inner)
        return uses != 1 || !isSum(op->getOperand(accumulator.getArgNumber()));
      if (isa<BreakOp>(op) && getExitTarget(op) == inner)
        return false;
      // A branch's result is a sum if all that its arms yield are.
      if (isYield(op) && op->getNumOperands() != 0 &&
          isa<IfOp, scf::IfOp>(op->getParentOp())) {
        if (op->getParentRegion()->getRegionNumber() == 0 &&
            isYield(&op->getParentOp()->getRegion(1).front().back()))
          return false;
        return llvm::any_of(op->getParentOp()->getResults(), [&](Value result) {
          const SmallVector<Value> choices = getChoices(result);
          if (llvm::all_of(choices, isSum))
            sums.insert(result);
          return !isSum(result) && llvm::any_of(choices, isSum);
        });
      }
      const bool passesOn =
          isa<arith::SelectOp>(op)
              ? uses == 2
              : uses == 1 &&
                    (isa<arith::AddIOp>(op) ||
                     (isa<arith::SubIOp>(op) && isSum(op->getOperand(0))));
      if (passesOn)
        sums.insert(op->getResult(0));
      return uses != 0 && !passesOn;
    });
  }

  const char *findObstacle(const EffectAnalysis &effects) const {
    const Effects own = effects.getEffects(inner),
                  all = effects.getEffects(outer);
    if (!own.onlyReads())
      return "it writes memory, or does input or output";
    if (effects.getAliases().mayOverlap(all.writes, own.reads))
      return "the loop around it may write what it reads";
    if (all.usesTimer)
      return "the loop around it uses the timer";
    if (containsOp(inner->getRegion(0), [&](Operation *op) {
          return llvm::any_of(op->getOperands(), [&](Value value) {
            return isDefinedIn(value, outer) && !isDefinedIn(value, inner);
          });
        }))
      return "it depends on more than where it starts";
    if (isInRecursion(outer, effects))
      return "a recursive call could overwrite the table";
    if (getMaxTripCount(outer) < kMinRuns)
      return "it runs too few times";
    return nullptr;
  }

  void rewrite(SymbolTable &symbols) {
    ExprBuilder b(outer);
    Location loc = inner.getLoc();
    Type i32 = key.getType();
    Value iv = outer.getInductionVar(), lower = outer.getLowerBound();
    Value start = inner.getInits()[key.getArgNumber()];
    IRMapping firstRun;
    firstRun.map(iv, lower);
    Value firstKey = buildPolynomial(b, Polynomial::of(start), i32, firstRun);

    // Keys mostly fall, so runs meet only if the range starts low.
    Value runs = b.sub(outer.getUpperBound(), lower);
    Value pays = b.compare(CmpIPredicate::sge, runs,
                           b.withConstant<arith::MaxSIOp>(
                               b.resize(firstKey, iv.getType()), kMinRuns));

    SmallVector<Operation *> breaks =
        llvm::filter_to_vector(getExitsTo(inner), llvm::IsaPred<BreakOp>);
    auto keeps = [&](Operation *exit) {
      return sums.contains(exit->getOperand(0));
    };
    const bool isMixed = !llvm::all_equal(llvm::map_range(breaks, keeps));
    const int64_t entries = std::min(kMaxEntries, getMaxTripCount(outer));
    // The runs past the table's end all write one spare entry.
    auto type = RefType::get({entries + 1, 1 + isMixed}, i32);
    Value table =
        b.create<AddressOfOp>(addGlobal(symbols, inner, "orbits.table", type));
    markLoop(version(outer, pays), kColdAttrName);

    // The second result has all bits set if the first includes the accumulator.
    b.getBuilder().setInsertionPoint(inner);
    Value filled = b.resize(
        b.withConstant<arith::MinSIOp>(b.sub(iv, lower), entries), i32);
    Value zero = b.constant(i32, 0), one = b.constant(i32, 1),
          all = b.constant(i32, -1);
    Value always = !breaks.empty() && keeps(breaks.front()) ? all : zero;
    for (Operation *exit : breaks)
      exit->insertOperands(1, keeps(exit) ? all : zero);
    inner = cast<WhileOp>(appendResults(inner, i32));

    b.getBuilder().setInsertionPointToStart(inner.getBody());
    Value entry = b.sub(key, firstKey);
    Value isKnown = b.compare(CmpIPredicate::ult, entry, filled);
    exitIf<BreakOp>(b.getBuilder(), loc, isKnown, [&]() -> SmallVector<Value> {
      Value mask =
          isMixed ? b.create<LoadOp>(table, ValueRange{entry, one}) : always;
      Value rest = b.create<LoadOp>(table, ValueRange{entry, zero});
      if (accumulator)
        rest = b.add(rest, b.create<arith::AndIOp>(accumulator, mask));
      return {rest, mask};
    });

    b.getBuilder().setInsertionPointAfter(inner);
    Value own = inner.getResult(0);
    Value mask = isMixed ? inner.getResult(1) : always;
    if (accumulator)
      own = b.sub(own, b.create<arith::AndIOp>(
                           inner.getInits()[accumulator.getArgNumber()], mask));
    StoreOp::create(b.getBuilder(), loc, own, table, ValueRange{filled, zero});
    if (isMixed)
      StoreOp::create(b.getBuilder(), loc, mask, table,
                      ValueRange{filled, one});
  }

  scf::ForOp outer;
  WhileOp inner;
  BlockArgument key, accumulator = {};
  /// The values that are the accumulator plus something else.
  DenseSet<Value> sums = {};
};

struct Tabulate : sysy::impl::TabulateBase<Tabulate> {
  void runOnOperation() override {
    auto &facts = getAnalysis<LoopFacts>();
    // All are judged first: a table changes what its function's callers do.
    llvm::MapVector<Operation *, Orbit> orbits;
    for (FuncOp function : getOperation().getOps<FuncOp>())
      for (Operation *loop : collectLoops(function)) {
        std::optional<Orbit> orbit = Orbit::match(dyn_cast<WhileOp>(loop));
        if (!orbit)
          continue;
        if (const char *obstacle = orbit->findObstacle(facts.effects))
          sysy::remark(loop, Twine("loop not tabulated: ") + obstacle);
        else if (orbits.size() < kMaxTables)
          orbits.insert({function, *orbit});
      }
    for (auto &[function, orbit] : orbits) {
      sysy::remark(orbit.inner,
                   "loop tabulated: it ends where an earlier run began");
      orbit.rewrite(facts.symbols);
      ++numTabulated;
    }
    if (orbits.empty())
      markAllAnalysesPreserved();
  }
};
} // namespace
