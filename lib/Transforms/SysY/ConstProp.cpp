//===- ConstProp.cpp - Propagate constants and copies ---------------------===//
//
//   x = 2; if (c) y = x * 3; else y = 6; return y + 1;   =>   ...; return 7;
//
// One walk in program order keeps the value that each scalar variable is known
// to hold. A load of a known variable is replaced by that value, and an op
// whose operands became constants is folded at once, so nothing is visited
// twice.
//
// Nothing can take a scalar's address. So a local changes only where it is
// stored to, and a global there and in the calls that may write it:
//
//                    precise                           conservative
//   after a branch   what both arms agree on           nothing
//   in a loop        all that the loop does not write  nothing
//   after a call     all that it does not write        the locals
//
// A branch on a constant is replaced by one arm, and a loop that breaks on its
// first iteration by that iteration.
//
//===----------------------------------------------------------------------===//

#include "Dialect/SysY/Rewrites.h"
#include "KnownScalars.h"
#include "Transforms/SysY/Common.h"

#define DEBUG_TYPE "sysy-const-prop"
ALWAYS_ENABLED_STATISTIC(numLoads, "loads replaced by known values");
ALWAYS_ENABLED_STATISTIC(numFolded, "ops folded");
ALWAYS_ENABLED_STATISTIC(numRemoved, "branches, loops and scopes removed");

namespace mlir::sysy {
#define GEN_PASS_DEF_CONSTPROP
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {

class Propagator {
public:
  Propagator(FuncOp function, ProgramFacts &facts, bool conservative)
      : function(function), facts(facts), conservative(conservative),
        rewriter(function) {}

  void run();

private:
  void visit(Block &block);
  void visitPlain(Operation *op);
  void visitLoad(LoadOp load);
  /// These return whether control can get past the op.
  bool visitBranch(ConditionalOpInterface branch);
  bool visitLoopOrScope(Operation *op);
  bool visitOnly(Operation *op, Block &block);
  bool finish(Operation *op);

  void assumeInitialValues();
  void mergeArms(ConditionalOpInterface branch);
  void forgetWritesOf(Operation *op);
  void collectWrites(Operation *op, Effects &effects);
  bool breaksOnFirstIteration(WhileOp loop) const;

  Value getPooled(TypedAttr value, Location loc);
  void addToPool(arith::ConstantOp constant);
  void replace(Operation *op, OpFoldResult folded);

  FuncOp function;
  ProgramFacts &facts;
  bool conservative;
  IRRewriter rewriter;
  KnownScalars known;
  /// What each loop and scope may write.
  DenseMap<Operation *, ObjectSet> writes;
  /// One op for each constant, at the function's entry. Equal constants are
  /// then the same value, and it may be used anywhere.
  llvm::MapVector<Attribute, arith::ConstantOp> pool;
  bool removedRegions = false;
};

} // namespace

void Propagator::run() {
  if (!conservative && facts.startsProgram(function))
    assumeInitialValues();
  visit(function.front());
  if (removedRegions)
    pruneCarriedValues(function);
  for (auto [value, constant] : pool)
    if (constant->use_empty())
      constant.erase();
}

void Propagator::assumeInitialValues() {
  function.walk([&](LoadOp load) {
    MemoryObject variable = getUnderlyingObject(load.getRef());
    if (!load.getIndices().empty() || !variable.isGlobal())
      return;
    Word value = facts.getInitialValue(
        facts.symbols.lookup<GlobalOp>(variable.getName()), 0);
    known.set(variable,
              getPooled(toAttribute(load.getType(), value), load.getLoc()));
  });
}

void Propagator::visit(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (!isStructured(&op))
      visitPlain(&op);
    else if (auto branch = dyn_cast<ConditionalOpInterface>(op);
             !(branch ? visitBranch(branch) : visitLoopOrScope(&op)))
      return;
  }
}

void Propagator::visitPlain(Operation *op) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return addToPool(constant);
  if (isArith(op))
    return replace(op, foldScalar(op));
  if (auto load = dyn_cast<LoadOp>(op))
    return visitLoad(load);
  if (auto slice = dyn_cast<SliceOp>(op))
    return replace(op, slice.fold(SliceOp::FoldAdaptor({}, slice)));

  if (auto store = dyn_cast<StoreOp>(op)) {
    SmallVector<OpFoldResult> none;
    (void)op->fold(none);
    if (store.getIndices().empty())
      known.set(getUnderlyingObject(store.getRef()), store.getValue());
  } else if (isa<LocalOp, ClearOp>(op)) {
    Value ref = isa<LocalOp>(op) ? op->getResult(0) : op->getOperand(0);
    if (auto type = cast<RefType>(ref.getType()); type.isScalar())
      known.set(getUnderlyingObject(ref),
                getPooled(toAttribute(type.getElementType(), 0), op->getLoc()));
  } else {
    Effects effects = facts.effects.getEffects(op);
    known.forget(effects.writes);
    if (conservative && (getCalleeName(op) || effects.doesInputOutput))
      known.forgetGlobals();
  }
}

void Propagator::visitLoad(LoadOp load) {
  (void)load.fold(LoadOp::FoldAdaptor({}, load));
  MemoryObject object = getUnderlyingObject(load.getRef());
  OpFoldResult value = facts.readConstant(
      object, getConstantOffset(load.getRef(), load.getIndices()));
  if (!value && load.getIndices().empty()) {
    value = known.lookup(object);
    // Whatever this load gives, the next one gives a copy of it.
    if (!value)
      known.set(object, load);
  }
  if (value)
    ++numLoads;
  replace(load, value);
}

bool Propagator::visitBranch(ConditionalOpInterface branch) {
  std::optional<Word> condition = getConstant(branch.getCondition());
  if (!condition || conservative) {
    mergeArms(branch);
    return finish(branch);
  }
  if (Block *taken = branch.getArm(*condition))
    return visitOnly(branch, *taken);
  (void)inlineTakenArm(rewriter, branch);
  ++numRemoved;
  return true;
}

/// Visits both arms, and keeps what those that get past the branch agree on.
void Propagator::mergeArms(ConditionalOpInterface branch) {
  if (conservative)
    known.forgetEverything();

  struct Outcome {
    Block *arm;
    KnownScalars::Changes changes;
  };
  SmallVector<Outcome, 2> outcomes;
  if (!branch.getArm(true) || !branch.getArm(false))
    outcomes.push_back({nullptr, {}});
  for (Region &region : branch->getRegions())
    for (Block &arm : region) {
      size_t before = known.mark();
      visit(arm);
      KnownScalars::Changes changes = known.rollBack(before);
      if (isYield(&arm.back()))
        outcomes.push_back({&arm, std::move(changes)});
    }
  if (conservative)
    return;

  for (const Outcome &outcome : outcomes)
    for (auto [variable, value] : outcome.changes) {
      bool isAgreed = llvm::all_of(outcomes, [&](const Outcome &other) {
        auto changed = other.changes.find(variable);
        return value == (changed == other.changes.end() ? known.lookup(variable)
                                                        : changed->second);
      });
      bool isVisible = value && value.getParentBlock() != outcome.arm;
      known.set(variable, isAgreed && isVisible ? value : nullptr);
    }
}

bool Propagator::visitLoopOrScope(Operation *op) {
  Block &body = op->getRegion(0).front();
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    std::optional<Word> lower = getConstant(loop.getLowerBound());
    std::optional<Word> upper = getConstant(loop.getUpperBound());
    if (lower && upper && *lower >= *upper && !loop.getUnsignedCmp()) {
      IRRewriter(loop).replaceOp(loop, loop.getInitArgs());
      ++numRemoved;
      return true;
    }
  }

  auto loop = dyn_cast<WhileOp>(op);
  if (isa<ScopeOp>(op) ||
      (loop && !conservative && breaksOnFirstIteration(loop))) {
    for (auto [argument, init] :
         llvm::zip_equal(body.getArguments(), op->getOperands()))
      argument.replaceAllUsesWith(init);
    return visitOnly(op, body);
  }

  forgetWritesOf(op);
  size_t atHead = known.mark();
  visit(body);
  known.rollBack(atHead);
  return finish(op);
}

/// Visits `block`, which is all of `op` that runs, and runs once. Puts it in
/// the place of `op` if its exits allow.
bool Propagator::visitOnly(Operation *op, Block &block) {
  size_t before = known.mark();
  visit(block);
  Operation *end = block.getTerminator();
  bool completes = isYield(end) || (isExit(end) && getExitTarget(end) == op);
  if (succeeded(dissolve(rewriter, op, block))) {
    ++numRemoved;
    removedRegions = true;
    return completes;
  }
  known.rollBack(before);
  forgetWritesOf(op);
  return finish(op);
}

/// Applies the patterns that need the inside of `op` to be simple already.
bool Propagator::finish(Operation *op) {
  if (succeeded(eraseUnreachableCode(rewriter, op)))
    return false;
  if (isShortCircuit(op)) {
    if (SmallVector<OpFoldResult, 1> folded; succeeded(op->fold(folded)))
      replace(op, folded.front());
  } else if (!op->use_empty()) {
    (void)forwardInvariants(rewriter, Carrier::of(op));
  }
  return true;
}

void Propagator::forgetWritesOf(Operation *op) {
  if (conservative)
    return known.forgetEverything();
  if (auto noted = writes.find(op); noted != writes.end())
    return known.forget(noted->second);
  Effects effects;
  collectWrites(op, effects);
  known.forget(effects.writes);
}

/// Adds to `effects` the scalars that `op` may write. Notes them for each loop
/// and scope on the way, so that a nest is walked once.
void Propagator::collectWrites(Operation *op, Effects &effects) {
  if (!isa<LoadOp>(op))
    facts.effects.addOwnEffects(op, effects);
  if (op->getNumRegions() == 0)
    return;
  Effects own;
  bool isNoted = !isBranch(op);
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      collectWrites(&inner, isNoted ? own : effects);
  if (!isNoted)
    return;
  ObjectSet &noted = writes[op];
  for (MemoryObject object : own.writes)
    if (!object.isLocal() ||
        object.getValue().getParentRegion() != &op->getRegion(0))
      noted.insert(object);
  effects.writes.insert(noted);
}

/// Whether `loop` never continues, or the test at its top is known to fail on
/// entry. What the loop writes is no matter then.
bool Propagator::breaksOnFirstIteration(WhileOp loop) const {
  if (!isa<ContinueOp>(loop.getBody()->back()) &&
      llvm::none_of(getExitsTo(loop), llvm::IsaPred<ContinueOp>))
    return true;
  DryRun dryRun;
  for (auto [argument, init] :
       llvm::zip_equal(loop.getBody()->getArguments(), loop.getInits()))
    dryRun.assume(argument, dryRun.lookup(init));

  bool breaks = false;
  dryRun.run(*loop.getBody(), [&](Operation *op) {
    if (auto load = dyn_cast<LoadOp>(op); load && load.getIndices().empty())
      if (Value value = known.lookup(getUnderlyingObject(load.getRef())))
        dryRun.assume(load, dryRun.lookup(value));
    breaks = isa<BreakOp>(op);
    return isa<LoadOp, AddressOfOp>(op) || isArith(op);
  });
  return breaks;
}

Value Propagator::getPooled(TypedAttr value, Location loc) {
  if (!pool.contains(value)) {
    auto builder = OpBuilder::atBlockBegin(&function.front());
    addToPool(arith::ConstantOp::create(builder, loc, value));
  }
  return pool.lookup(value);
}

void Propagator::addToPool(arith::ConstantOp constant) {
  Operation *last = pool.empty() ? nullptr : pool.back().second.getOperation();
  auto [entry, isNew] = pool.try_emplace(constant.getValue(), constant);
  if (!isNew) {
    if (entry->second != constant) {
      IRRewriter(constant).replaceOp(constant, entry->second);
    }
    return;
  }
  Block &first = function.front();
  constant->remove();
  first.getOperations().insert(
      last ? std::next(last->getIterator()) : first.begin(), constant);
}

void Propagator::replace(Operation *op, OpFoldResult folded) {
  Value value = dyn_cast_if_present<Value>(folded);
  if (!folded || value == op->getResult(0))
    return;
  if (!value)
    value = getPooled(cast<TypedAttr>(cast<Attribute>(folded)), op->getLoc());
  if (!isa<LoadOp>(op))
    ++numFolded;
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

void sysy::propagateConstants(FuncOp function, ProgramFacts &facts) {
  if (!function.isExternal())
    Propagator(function, facts, /*conservative=*/false).run();
}

namespace {
struct ConstProp : FunctionPass<sysy::impl::ConstPropBase<ConstProp>, FuncOp> {
  using FunctionPass::FunctionPass;
  bool usesSummaries() const override { return true; }
  void runOnFunction(FuncOp function) override {
    Propagator(function, getModuleAnalysis<ProgramFacts>(), conservative).run();
  }
};
} // namespace
