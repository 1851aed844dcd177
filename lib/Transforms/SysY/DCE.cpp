//===- DCE.cpp - Mark and sweep dead code ---------------------------------===//
//
//   t = x * 2; while (i < n) { a[i] = t; s = s + i; i = i + 1; } return s;
//     =>  while (i < n) { s = s + i; i = i + 1; } return s;     if a is unread
//
// Everything is dead until it is marked. The roots are what can be seen from
// outside: input and output, returns, stores through parameters, and loops and
// calls that may not end. Then, from a worklist:
//
//   - a live op needs its operands and the op around it;
//   - a live loop, scope or function needs the exits that go to it;
//   - a live result or loop argument needs the values that flow into it;
//   - a live read of a variable or array needs all that may write it;
//   - a live call needs its function, whose roots then count too.
//
// So a branch or loop lives only if something in it does, and a variable that
// feeds only itself dies, be it in memory or an SSA value.
//
//===----------------------------------------------------------------------===//

#include "Dialect/SysY/Rewrites.h"
#include "SysY/Analysis/Termination.h"
#include "Transforms/SysY/Common.h"

#define DEBUG_TYPE "sysy-dce"
ALWAYS_ENABLED_STATISTIC(numOps, "dead ops removed");
ALWAYS_ENABLED_STATISTIC(numFunctions, "unreachable functions removed");
ALWAYS_ENABLED_STATISTIC(numGlobals, "unused globals removed");
ALWAYS_ENABLED_STATISTIC(numFinite, "loops proved to end");

namespace mlir::sysy {
#define GEN_PASS_DEF_DCE
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {

class Collector {
public:
  /// In a whole program, unread globals and uncalled functions are dead too.
  Collector(ProgramFacts &facts, bool isWholeProgram)
      : facts(facts), isWholeProgram(isWholeProgram),
        rewriter(facts.symbols.getOp()->getContext()) {}

  /// Marks `function` and all that it needs.
  void markFrom(FuncOp function);
  /// Erases what is not marked in `block`.
  void sweep(Block &block);
  bool isLive(Operation *op) const { return liveOps.contains(op); }

private:
  void findRoots(Block &block, Operation *loop, Operation *scope);
  void classify(Operation *op);
  void mark(Operation *op);
  void mark(Value value);
  void markRead(MemoryObject object);
  void markExitsTo(Operation *target);
  void markInputsOf(Operation *op);
  void markNeedsOf(Operation *op);
  void markNeedsOf(Value carried);
  void sweepRegions(Operation *op);
  Carrier &getCarrier(Operation *op) {
    return carriers.try_emplace(op, Carrier{op}).first->second;
  }

  ProgramFacts &facts;
  bool isWholeProgram;
  IRRewriter rewriter;
  DenseSet<Operation *> liveOps;
  /// The live results and arguments of ops with regions.
  DenseSet<Value> liveValues;
  DenseSet<MemoryObject> readObjects;
  /// The writers of each object that nothing live has read so far.
  DenseMap<MemoryObject, SmallVector<Operation *, 1>> writers;
  DenseMap<Operation *, Carrier> carriers;
  SmallVector<llvm::PointerUnion<Operation *, Value>> worklist;
};

} // namespace

/// Erases each store to a scalar that another in the same straight line of code
/// replaces before anything could read it.
static void eraseOverwrittenStores(Block &block,
                                   const EffectAnalysis &analysis) {
  llvm::SmallDenseMap<MemoryObject, StoreOp> unread;
  for (Operation &op : block) {
    if (auto store = dyn_cast<StoreOp>(op);
        store && store.getIndices().empty()) {
      MemoryObject variable = getUnderlyingObject(store.getRef());
      if (variable.isUnknown())
        continue;
      if (StoreOp earlier = std::exchange(unread[variable], store)) {
        earlier.erase();
        ++numOps;
      }
    } else if (op.getNumRegions() > 0 || getCalleeName(&op)) {
      unread.clear();
    } else if (!unread.empty()) {
      Effects effects;
      analysis.addOwnEffects(&op, effects);
      for (MemoryObject object : effects.reads)
        if (object.isUnknown())
          unread.clear();
        else
          unread.erase(object);
    }
  }
}

/// `loop` is where breaks and continues go from `block`, and `scope` returns.
void Collector::findRoots(Block &block, Operation *loop, Operation *scope) {
  eraseOverwrittenStores(block, facts.effects);
  for (Operation &op : block) {
    if (!isStructured(&op)) {
      classify(&op);
      continue;
    }
    for (Region &region : op.getRegions())
      for (Block &inner : region)
        findRoots(inner, isa<WhileOp>(op) ? &op : loop,
                  isa<ScopeOp>(op) ? &op : scope);
    if (auto inner = dyn_cast<WhileOp>(op);
        inner && !inner.getFinite() && provesLoopEnds(inner, facts.effects)) {
      inner.setFinite(true);
      ++numFinite;
    }
    classify(&op);
    (void)eraseUnreachableCode(rewriter, &op);
  }

  Operation *end = block.getTerminator();
  Operation *target = isa<ReturnOp>(end) ? scope
                      : isExit(end)      ? loop
                                         : block.getParentOp();
  if (isExit(end) || end->getNumOperands() > 0)
    getCarrier(target).addSource(end);
}

/// Marks `op` if it is a root, and otherwise leaves it to wait for a reader of
/// what it writes.
void Collector::classify(Operation *op) {
  Effects effects;
  facts.effects.addOwnEffects(op, effects);
  if (effects.doesInputOutput || effects.mayNotEnd)
    return mark(op);
  for (MemoryObject object : effects.writes) {
    bool seesAllReaders =
        object.isLocal() || (object.isGlobal() && isWholeProgram);
    if (!seesAllReaders || readObjects.contains(object) ||
        readObjects.contains(MemoryObject()))
      return mark(op);
    writers[object].push_back(op);
  }
}

void Collector::mark(Operation *op) {
  if (op && liveOps.insert(op).second)
    worklist.push_back(op);
}

void Collector::mark(Value value) {
  Operation *owner = getOwnerOf(value);
  if (owner->getNumRegions() > 0 && liveValues.insert(value).second)
    worklist.push_back(value);
  mark(owner);
}

void Collector::markRead(MemoryObject object) {
  if (!readObjects.insert(object).second)
    return;
  for (Operation *writer : writers.lookup(object))
    mark(writer);
  if (object.isUnknown())
    for (const auto &waiting : llvm::make_second_range(writers))
      for (Operation *writer : waiting)
        mark(writer);
}

void Collector::markNeedsOf(Operation *op) {
  if (auto function = dyn_cast<FuncOp>(op)) {
    if (function.isExternal())
      return;
    findRoots(function.front(), /*loop=*/nullptr, function);
    for (Operation *exit : getCarrier(function).toResults)
      for (Value result : exit->getOperands())
        mark(result);
    return markExitsTo(function);
  }
  if (isa<GlobalOp>(op))
    return;

  mark(op->getParentOp());
  if (isStructured(op)) {
    for (Value operand :
         op->getOperands().drop_back(Carrier{op}.getArguments().size()))
      mark(operand);
    if (isShortCircuit(op))
      mark(op->getResult(0));
    else if (!isBranch(op))
      markExitsTo(op);
  } else if (op->getNumRegions() == 0) {
    if (!op->hasTrait<OpTrait::IsTerminator>())
      markInputsOf(op);
  } else {
    // An op that is not understood stays whole.
    op->walk([&](Operation *inner) { markInputsOf(inner); });
  }
}

void Collector::markExitsTo(Operation *target) {
  Carrier &carrier = getCarrier(target);
  for (Operation *exit :
       llvm::concat<Operation *>(carrier.toResults, carrier.toArguments))
    mark(exit);
}

/// Marks the operands of `op`, the symbols that it names, and the writers of
/// what it reads.
void Collector::markInputsOf(Operation *op) {
  for (Value operand : op->getOperands())
    mark(operand);
  if (isArith(op))
    return;
  StringAttr callee = getCalleeName(op);
  if (isWholeProgram && callee)
    mark(facts.symbols.lookup(callee));
  else if (auto address = dyn_cast<AddressOfOp>(op); address && isWholeProgram)
    mark(facts.symbols.lookup(address.getGlobalAttr().getAttr()));

  // The globals that a callee reads by name are marked by its own loads.
  if (callee && llvm::none_of(op->getOperandTypes(), isReference))
    return;
  Effects effects;
  facts.effects.addOwnEffects(op, effects);
  if (callee) {
    for (Value argument : op->getOperands())
      if (isReference(argument.getType()) &&
          facts.effects.getAliases().mayOverlap(effects.reads,
                                                getUnderlyingObject(argument)))
        markRead(getUnderlyingObject(argument));
    return;
  }
  for (MemoryObject object : effects.reads)
    markRead(object);
  if (isWholeProgram && effects.reads.contains(MemoryObject()))
    op->getAttrDictionary().walk([&](FlatSymbolRefAttr symbol) {
      mark(facts.symbols.lookup(symbol.getAttr()));
    });
}

void Collector::markNeedsOf(Value carried) {
  if (Operation *op = getOwnerOf(carried); isStructured(op))
    getCarrier(op).forEachSource(carried, [&](Value source) { mark(source); });
}

void Collector::markFrom(FuncOp function) {
  mark(function);
  while (!worklist.empty()) {
    auto item = worklist.pop_back_val();
    if (auto *op = dyn_cast<Operation *>(item))
      markNeedsOf(op);
    else
      markNeedsOf(cast<Value>(item));
  }
}

void Collector::sweep(Block &block) {
  // Backwards, so that users go before what they use.
  for (Operation *op = block.back().getPrevNode(); op;) {
    Operation *previous = op->getPrevNode();
    if (!isLive(op)) {
      op->erase();
      ++numOps;
    } else if (isStructured(op)) {
      sweepRegions(op);
    }
    op = previous;
  }
}

/// Sweeps the inside of `op`, which then no longer carries its dead values.
void Collector::sweepRegions(Operation *op) {
  const Carrier carrier = std::move(getCarrier(op));
  auto isLive = [&](Value value) { return liveValues.contains(value); };
  carrier.dropDeadOperands(rewriter, isLive);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      sweep(block);
  carrier.dropDeadValues(rewriter, isLive);
}

void sysy::eliminateDeadCode(FuncOp function, ProgramFacts &facts) {
  if (function.isExternal())
    return;
  Collector collector(facts, /*isWholeProgram=*/false);
  collector.markFrom(function);
  collector.sweep(function.front());
}

namespace {
struct DCE : sysy::impl::DCEBase<DCE> {
  void runOnOperation() override {
    auto &facts = getAnalysis<ProgramFacts>();
    CallNode *main = facts.effects.getCallGraph().getMain();
    Collector collector(facts, /*isWholeProgram=*/main);
    for (FuncOp function : getOperation().getOps<FuncOp>())
      if (!main || main->function == function)
        collector.markFrom(function);

    for (Operation &symbol :
         llvm::make_early_inc_range(*getOperation().getBody())) {
      auto function = dyn_cast<FuncOp>(symbol);
      if (main && !collector.isLive(&symbol)) {
        ++(function ? numFunctions : numGlobals);
        symbol.erase();
      } else if (function && !function.isExternal()) {
        collector.sweep(function.front());
        if (!facts.effects.getSummary(function.getSymNameAttr())->mayNotEnd)
          function->setAttr(returnsAttrName, UnitAttr::get(&getContext()));
      }
    }
  }
};
} // namespace
