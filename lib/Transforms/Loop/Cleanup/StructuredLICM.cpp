//===- StructuredLICM.cpp - The form that loop passes read ----------------===//
//
//   while (i < n) a[i] = k * 2;
//       =>   t = k * 2; m = n; while (i < m) a[i] = t;
//
// One walk in program order simplifies each op, moves it out of the loops in
// which it does not change, and replaces it if an equal op is in sight. Moving
// arithmetic is always right, since none of it traps. A load moves only if the
// loop cannot write its object, and it is in range or would have run anyway.
//
// Each of the three opens the way for the others, so as passes of their own
// they would need many rounds. MLIR's are also quadratic in the depth of a
// nest.
//
//===----------------------------------------------------------------------===//

#include "Dialect/SysY/Rewrites.h"
#include "SysY/Transforms/Utils/Regions.h"
#include "Transforms/Loop/Common.h"

#define DEBUG_TYPE "sysy-structured-licm"
ALWAYS_ENABLED_STATISTIC(numHoisted, "ops moved out of loops");

namespace mlir::sysy {
#define GEN_PASS_DEF_STRUCTUREDLICM
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// How many ops that touch memory a load looks back over.
static constexpr size_t kMaxSearchedOps = 64;

namespace {
/// Makes ops that compute the same value the same key.
struct SameValue : llvm::DenseMapInfo<Operation *> {
  static unsigned getHashValue(Operation *op) {
    return llvm::hash_combine(op->getName(), op->hashProperties(),
                              llvm::hash_combine_range(op->getOperands()));
  }
  static bool isEqual(Operation *a, Operation *b) {
    if (a == b)
      return true;
    for (Operation *special : {getEmptyKey(), getTombstoneKey()})
      if (a == special || b == special)
        return false;
    return OperationEquivalence::isEquivalentTo(
        a, b, OperationEquivalence::exactValueMatch, nullptr,
        OperationEquivalence::IgnoreLocations);
  }
};

class Tidier {
public:
  Tidier(FuncOp function, ProgramFacts &facts)
      : entry(function.front()), facts(facts), effects(facts.effects),
        memory(effects), rewriter(function) {
    lowLoops.insert_range(collectLoops(function, /*ofAnySize=*/true));
  }

  /// Returns whether it removed a branch.
  bool run() {
    visit(entry);
    return removedBranch;
  }

private:
  struct OpenLoop {
    Operation *op;
    Effects effects;
    /// Whether all of the body so far runs, with no effect, whenever the loop
    /// is reached.
    bool isAtHead;
  };

  void visit(Block &block);
  void visitRegions(Operation *op);
  LogicalResult replace(Operation *op);
  Value findSimpler(Operation *op);
  bool mayLeave(Operation *op, const OpenLoop &loop) const;
  void hoist(Operation *op);
  bool isInSight(Operation *earlier, Operation *op) const;
  Operation *findEqual(Operation *op);
  Operation *findEqualLoad(LoadOp load);

  Block &entry;
  ProgramFacts &facts;
  const EffectAnalysis &effects;
  MemoryAnalysis memory;
  IRRewriter rewriter;
  /// The loops with few levels inside, which are those that ops may leave.
  DenseSet<Operation *> lowLoops;
  /// The loops of `lowLoops` around the walk's place, innermost last.
  SmallVector<OpenLoop, 0> loops;
  /// The blocks around the walk's place, with their depths.
  DenseMap<Block *, unsigned> openBlocks;
  DenseSet<Operation *, SameValue> values;
  /// The ops that touch memory on the way to the walk's place. A loop comes
  /// before its own ops, since its earlier iterations do.
  SmallVector<MemoryOp, 0> trail;
  bool removedBranch = false;
};
} // namespace

static bool isArithmetic(Operation *op) {
  // MLIR takes a division to trap. Ours does not.
  return op->getNumResults() == 1 && op->getNumRegions() == 0 &&
         (isArith(op) || isPure(op));
}

/// The number of iterations, if it plainly is 0 or 1.
static std::optional<int64_t> getTrivialTripCount(scf::ForOp loop) {
  if (!isCounted(loop))
    return std::nullopt;
  IntExpr lower(loop.getLowerBound());
  if (lower.is(IntOp::Max) &&
      llvm::is_contained({lower.lhs, lower.rhs}, Value(loop.getUpperBound())))
    return 0;
  std::optional<int64_t> iterations = getConstantTripCount(loop);
  return iterations <= 1 ? iterations : std::nullopt;
}

/// Whether `op` is a branch that only picks ints from outside `loop`, as an
/// inlined `min` in its test does.
static bool isInvariantChoice(Operation *op, Operation *loop) {
  auto isFixed = [&](Value value) {
    return isa<IntegerType>(value.getType()) && !isDefinedIn(value, loop);
  };
  return isIf(op) && op->getNumResults() != 0 && op->getParentOp() == loop &&
         isFixed(op->getOperand(0)) &&
         llvm::all_of(op->getRegions(), [&](Region &arm) {
           Operation &first = arm.front().front();
           return isYield(&first) && llvm::all_of(first.getOperands(), isFixed);
         });
}

Value Tidier::findSimpler(Operation *op) {
  if (auto load = dyn_cast<LoadOp>(op)) {
    std::optional<int64_t> offset =
        getConstantOffset(load.getRef(), load.getIndices());
    TypedAttr element =
        offset ? facts.readConstant(getUnderlyingObject(load.getRef()), offset)
               : nullptr;
    return element ? ExprBuilder(op).constant(element) : nullptr;
  }
  // An induction variable's bounds settle many tests, and most of the bounds
  // that we make.
  if (isa<arith::CmpIOp, arith::MinSIOp, arith::MaxSIOp>(op) &&
      (op->getOperand(0).getType().isInteger(64) ||
       (!loops.empty() && isa<scf::ForOp>(loops.back().op)))) {
    Bounds bounds(op);
    if (auto compare = dyn_cast<arith::CmpIOp>(op)) {
      if (std::optional<bool> outcome = bounds.decide(compare))
        return ExprBuilder(op).constant(compare.getType(), *outcome);
    } else {
      for (unsigned i : {0, 1})
        if (Interval small = bounds.of(op->getOperand(i));
            small.isFinite() &&
            small.max <= bounds.of(op->getOperand(1 - i)).min)
          return op->getOperand(isa<arith::MinSIOp>(op) ? i : 1 - i);
    }
  }
  return simplify(op);
}

bool Tidier::mayLeave(Operation *op, const OpenLoop &loop) const {
  if (loop.effects.usesTimer ||
      llvm::any_of(op->getOperands(),
                   [&](Value value) { return isDefinedIn(value, loop.op); }))
    return false;
  bool isUnconditional = op->getParentOp() == loop.op;
  if (auto load = dyn_cast<LoadOp>(op))
    return !effects.getAliases().mayOverlap(
               loop.effects.writes, getUnderlyingObject(load.getRef())) &&
           (load.getIndices().empty() || (isUnconditional && loop.isAtHead));
  // What seldom runs would cost a register, or a division, for nothing.
  return isUnconditional || isa<AddressOfOp, SliceOp>(op) ||
         (isa<scf::ForOp>(loop.op) &&
          !isa<arith::DivSIOp, arith::RemSIOp, arith::DivFOp>(op));
}

void Tidier::hoist(Operation *op) {
  if (isa<arith::ConstantOp, AddressOfOp>(op)) {
    if (op->getBlock() != &entry)
      op->moveBefore(&entry.front());
    return;
  }
  for (const OpenLoop &loop : llvm::reverse(loops)) {
    if (!mayLeave(op, loop))
      break;
    dropProvedFacts(op);
    op->moveBefore(loop.op);
    // An induction variable fits in 32 bits anywhere; a loop's last one may
    // not, outside the test that guards the loop.
    if (isa<arith::TruncIOp>(op) && op->getResult(0).getType().isInteger(32) &&
        Bounds(op).of(op->getOperand(0)).isWithin(Interval::ofInt()))
      setNoSignedWrap(op);
    ++numHoisted;
  }
}

/// Whether `earlier`, which was visited before `op`, dominates it.
bool Tidier::isInSight(Operation *earlier, Operation *op) const {
  auto open = openBlocks.find(earlier->getBlock());
  return open != openBlocks.end() &&
         open->second <= openBlocks.at(op->getBlock());
}

/// Only loads are shared. A stored value that reached into a later loop would
/// tie the two together, and the CFG level forwards it anyway.
Operation *Tidier::findEqualLoad(LoadOp load) {
  MemoryOp access(load);
  auto [source, defines] =
      memory.findDependency(access, ArrayRef(trail).take_back(kMaxSearchedOps));
  if (defines && source->isLoad() && isInSight(source->op, load))
    return source->op;
  trail.push_back(std::move(access));
  return nullptr;
}

Operation *Tidier::findEqual(Operation *op) {
  if (auto load = dyn_cast<LoadOp>(op))
    return findEqualLoad(load);
  auto [earlier, isNew] = values.insert(op);
  if (!isNew && isInSight(*earlier, op))
    return *earlier;
  *earlier = op;
  return nullptr;
}

void Tidier::visitRegions(Operation *op) {
  bool isLow = lowLoops.contains(op);
  if (isLow) {
    loops.push_back({op, effects.getEffects(op), isa<WhileOp>(op)});
    trail.emplace_back(op, loops.back().effects);
  } else if (isLoop(op)) {
    trail.clear();
  }
  for (Region &region : op->getRegions())
    for (Block &block : region)
      visit(block);
  if (isLow)
    loops.pop_back();
}

/// Puts something simpler in the place of `op`.
LogicalResult Tidier::replace(Operation *op) {
  if (op->getNumRegions() == 0) {
    Value simpler = findSimpler(op);
    if (simpler)
      rewriter.replaceOp(op, simpler);
    return success(simpler != nullptr);
  }
  if (isBranch(op)) {
    if (!loops.empty() && isInvariantChoice(op, loops.back().op))
      return convertToSelects(rewriter, op);
    LogicalResult inlined = inlineTakenArm(rewriter, op);
    removedBranch |= succeeded(inlined);
    return inlined;
  }
  auto loop = dyn_cast<scf::ForOp>(op);
  std::optional<int64_t> count =
      loop ? getTrivialTripCount(loop) : std::nullopt;
  if (count == 0) {
    rewriter.replaceOp(loop, loop.getInitArgs());
  } else if (count == 1) {
    SmallVector<Value> arguments = {loop.getLowerBound()};
    llvm::append_range(arguments, loop.getInitArgs());
    replaceByBlock(rewriter, loop, *loop.getBody(), arguments);
  }
  return success(count.has_value());
}

void Tidier::visit(Block &block) {
  openBlocks.try_emplace(&block, openBlocks.size());
  for (Operation *op = &block.front(), *next = nullptr; op; op = next) {
    Operation *before = op->getPrevNode();
    if (succeeded(replace(op))) {
      // The ops that now stand in its place are visited too.
      next = before ? before->getNextNode() : &block.front();
      continue;
    }
    next = op->getNextNode();
    if (isArithmetic(op) || isa<LoadOp>(op)) {
      hoist(op);
      if (Operation *equal = findEqual(op))
        rewriter.replaceOp(op, equal);
      continue;
    }

    if (!loops.empty())
      loops.back().isAtHead = false;
    if (isStructured(op)) {
      visitRegions(op);
    } else if (std::optional<MemoryOp> described = memory.describe(op)) {
      trail.push_back(std::move(*described));
    }
  }
  openBlocks.erase(&block);
  // Its loads go out of sight, and must not hide earlier ones.
  auto recent = MutableArrayRef(trail).take_back(kMaxSearchedOps);
  auto isOwnLoad = [&](const MemoryOp &op) {
    return op.isLoad() && op.op->getBlock() == &block;
  };
  trail.erase(llvm::remove_if(recent, isOwnLoad), trail.end());
}

void sysy::simplifyAndHoist(FuncOp function, ProgramFacts &facts) {
  // Without a branch, a loop may no longer change what it carries. Twice is
  // enough.
  if (Tidier(function, facts).run()) {
    pruneCarriedValues(function);
    Tidier(function, facts).run();
  }
}

namespace {
struct StructuredLICM
    : LoopLevelPass<sysy::impl::StructuredLICMBase<StructuredLICM>> {
  void runOnFunction(FuncOp function) override {
    simplifyAndHoist(function, getFacts());
  }
};
} // namespace
