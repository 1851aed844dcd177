//===- Effects.cpp - What ops and functions read, write and do ------------===//
//
// A function's summary is the sum of its ops' effects, less its own locals. A
// call has the effects of its callee, with arguments in place of parameters.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/Effects.h"

#include "SysY/Analysis/Termination.h"
#include "SysY/Dialect/SysY/SysYOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::sysy;

bool Effects::merge(const Effects &other) {
  bool changed = reads.insert(other.reads);
  changed |= writes.insert(other.writes);
  for (bool Effects::*flag :
       {&Effects::doesInputOutput, &Effects::usesTimer, &Effects::mayNotEnd})
    if (other.*flag && !(this->*flag))
      changed = this->*flag = true;
  return changed;
}

EffectAnalysis::EffectAnalysis(Operation *module)
    : callGraph(module), aliases(callGraph) {
  for (const auto &component : callGraph.getComponents())
    if (!component.front()->isDeclaration())
      summarize(component);
}

void EffectAnalysis::refresh(Operation *function) {
  CallNode *node = callGraph.lookup(SymbolTable::getSymbolName(function));
  summarize(callGraph.getComponents()[node->component]);
}

static ObjectSet withoutLocals(const ObjectSet &set) {
  ObjectSet visible;
  for (MemoryObject object : set)
    if (!object.isLocal())
      visible.insert(object);
  return visible;
}

void EffectAnalysis::summarize(ArrayRef<CallNode *> component) {
  for (CallNode *node : component)
    summaries[node->name] = Effects();

  // Recursion starts from no effects and grows to a fixed point.
  bool changed = false, allPartsEnd = true;
  do {
    changed = false;
    for (CallNode *node : component) {
      Effects effects = getEffects(node->function);
      effects.reads = withoutLocals(effects.reads);
      effects.writes = withoutLocals(effects.writes);
      allPartsEnd &= !std::exchange(effects.mayNotEnd, false);
      changed |= summaries[node->name].merge(effects);
    }
  } while (changed && component.front()->isRecursive);

  // SysY has no mutual recursion, so none is proved to end.
  for (CallNode *node : component) {
    bool returns =
        node->function->hasAttr(returnsAttrName) ||
        (component.size() == 1 && (allPartsEnd || provesPartsEnd(*node)) &&
         provesOwnCyclesEnd(*node));
    summaries[node->name].mayNotEnd = !returns;
  }
}

static bool hasCycle(Region &body) {
  for (auto scc = llvm::scc_begin(&body); !scc.isAtEnd(); ++scc)
    if (scc.hasCycle())
      return true;
  return false;
}

/// Whether the loops of a function end, and its calls of other functions do.
bool EffectAnalysis::provesPartsEnd(const CallNode &node) const {
  WalkResult parts = node.function->walk([&](Operation *op) {
    Effects effects;
    if (auto loop = dyn_cast<WhileOp>(op))
      effects.mayNotEnd = !provesLoopEnds(loop, *this);
    else if (getCalleeName(op))
      addCallEffects(op, effects);
    return effects.mayNotEnd ? WalkResult::interrupt() : WalkResult::advance();
  });
  return !parts.wasInterrupted();
}

/// Whether its recursion ends, and on the llvm level its branches.
bool EffectAnalysis::provesOwnCyclesEnd(const CallNode &node) const {
  if (auto function = dyn_cast<FuncOp>(node.function))
    return !node.isRecursive || provesRecursionEnds(function, *this);
  return !node.isRecursive && !hasCycle(node.getBody());
}

const Effects *EffectAnalysis::getSummary(StringAttr function) const {
  auto found = summaries.find(function);
  return found == summaries.end() ? nullptr : &found->second;
}

/// The runtime does input and output, and touches only its array arguments.
static void addRuntimeEffects(StringRef name, ValueRange arguments,
                              Effects &effects) {
  bool onlyFills = name == "getarray" || name == "getfarray";
  bool onlyPrints = name == "putarray" || name == "putfarray" || name == "putf";
  effects.doesInputOutput = true;
  effects.usesTimer |=
      name.ends_with("starttime") || name.ends_with("stoptime");
  for (Value argument : arguments) {
    if (!isReference(argument.getType()))
      continue;
    if (!onlyFills)
      effects.reads.insert(getUnderlyingObject(argument));
    if (!onlyPrints)
      effects.writes.insert(getUnderlyingObject(argument));
  }
}

void EffectAnalysis::addCallEffects(Operation *call, Effects &effects) const {
  StringAttr name = getCalleeName(call);
  const Effects *callee = getSummary(name);
  if (!callee) {
    addRuntimeEffects(name, call->getOperands(), effects);
    if (!callGraph.lookup(name)) {
      effects.reads.insert(MemoryObject());
      effects.writes.insert(MemoryObject());
      effects.usesTimer = effects.mayNotEnd = true;
    }
    return;
  }

  for (ObjectSet Effects::*accesses : {&Effects::reads, &Effects::writes})
    for (MemoryObject object : callee->*accesses) {
      if (object.isParameter())
        object = getUnderlyingObject(
            call->getOperand(object.getArgument().getArgNumber()));
      (effects.*accesses).insert(object);
    }
  effects.doesInputOutput |= callee->doesInputOutput;
  effects.usesTimer |= callee->usesTimer;
  effects.mayNotEnd |= callee->mayNotEnd;
}

void EffectAnalysis::addOwnEffects(Operation *op, Effects &effects) const {
  if (isa<LoadOp, LLVM::LoadOp>(op))
    effects.reads.insert(getUnderlyingObject(op->getOperand(0)));
  else if (isa<StoreOp, LLVM::StoreOp>(op))
    effects.writes.insert(getUnderlyingObject(op->getOperand(1)));
  else if (isa<ClearOp>(op))
    effects.writes.insert(getUnderlyingObject(op->getOperand(0)));
  else if (isa<PutfOp>(op))
    effects.doesInputOutput = true;
  else if (auto loop = dyn_cast<WhileOp>(op))
    effects.mayNotEnd |= !loop.getFinite();
  else if (getCalleeName(op))
    addCallEffects(op, effects);
}

Effects EffectAnalysis::getEffects(Operation *op) const {
  Effects effects;
  op->walk([&](Operation *nested) { addOwnEffects(nested, effects); });
  return effects;
}

bool EffectAnalysis::mayAccess(Operation *op, MemoryObject object,
                               ObjectSet Effects::*accesses) const {
  return op
      ->walk([&](Operation *nested) {
        Effects effects;
        addOwnEffects(nested, effects);
        return aliases.mayOverlap(effects.*accesses, object)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

bool EffectAnalysis::mayRead(Operation *op, MemoryObject object) const {
  return mayAccess(op, object, &Effects::reads);
}

bool EffectAnalysis::mayWrite(Operation *op, MemoryObject object) const {
  return mayAccess(op, object, &Effects::writes);
}
