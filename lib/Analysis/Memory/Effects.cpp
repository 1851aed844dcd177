//===- Effects.cpp - What ops and functions read, write and do ------------===//
//
// A function's summary is the sum of its ops' effects, less its own locals. A
// call has the effects of its callee, with arguments in place of parameters.
// Any other op tells its own through MLIR's interface, and one that does not
// may do anything.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/Effects.h"

#include "Analysis/Queries.h"
#include "Support/RuntimeFunctions.h"
#include "SysY/Analysis/Termination.h"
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

/// A function that touches a parameter also touches what it passes to itself
/// for that parameter. Following each such chain to its end here saves a walk
/// of the function for every link.
static void closeOverSelfCalls(const CallNode &node, Effects &effects) {
  auto isSelf = [&](Operation *op) { return getCalleeName(op) == node.name; };
  const SmallVector<Operation *> calls = collectOps(*node.function, isSelf);
  for (ObjectSet *accesses : {&effects.reads, &effects.writes})
    for (size_t next = 0; next < accesses->size(); ++next)
      if (const MemoryObject object = accesses->begin()[next];
          object.isParameter())
        for (Operation *call : calls)
          accesses->insert(getUnderlyingObject(
              call->getOperand(object.getArgument().getArgNumber())));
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
      if (node->isRecursive)
        closeOverSelfCalls(*node, effects);
      dropObjects(effects, std::mem_fn(&MemoryObject::isLocal));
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
  return !containsOp(*node.function, [&](Operation *op) {
    Effects effects;
    addOwnEffects(op, effects);
    return effects.mayNotEnd && !provesEnds(op, *this);
  });
}

/// Whether its recursion ends, and on the llvm level its branches.
bool EffectAnalysis::provesOwnCyclesEnd(const CallNode &node) const {
  return !hasCycle(node.getBody()) &&
         (!node.isRecursive || provesEnds(node.function, *this));
}

const Effects *EffectAnalysis::getSummary(StringAttr function) const {
  auto found = summaries.find(function);
  return found == summaries.end() ? nullptr : &found->second;
}

/// What nothing is known of may do anything, to its operands too.
static void addAnyEffect(Operation *op, Effects &effects) {
  effects.doesInputOutput = effects.usesTimer = effects.mayNotEnd = true;
  for (ObjectSet *accesses : {&effects.reads, &effects.writes}) {
    accesses->insert(MemoryObject());
    for (Value operand : op->getOperands())
      if (isReference(operand.getType()))
        accesses->insert(getUnderlyingObject(operand));
  }
}

/// The runtime does input and output, and touches only its array arguments.
static void addRuntimeEffects(StringRef name, ValueRange arguments,
                              Effects &effects) {
  using Passing = RuntimeFunction::Passing;
  const RuntimeFunction *known = RuntimeFunction::lookUp(name);
  bool reads =
      !known || known->takesFormat() || known->passesAny(Passing::ReadArray);
  bool writes = !known || known->passesAny(Passing::WrittenArray);
  effects.doesInputOutput = true;
  effects.usesTimer |= known && known->usesTimer();
  for (Value argument : arguments) {
    if (!isReference(argument.getType()))
      continue;
    if (reads)
      effects.reads.insert(getUnderlyingObject(argument));
    if (writes)
      effects.writes.insert(getUnderlyingObject(argument));
  }
}

void EffectAnalysis::addCallEffects(Operation *call, Effects &effects) const {
  StringAttr name = getCalleeName(call);
  const Effects *callee = getSummary(name);
  if (!callee && callGraph.lookup(name))
    return addRuntimeEffects(name, call->getOperands(), effects);
  if (!callee)
    return addAnyEffect(call, effects);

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

static void addDeclaredEffects(MemoryEffectOpInterface op, Effects &effects) {
  SmallVector<MemoryEffects::EffectInstance, 2> declared;
  op.getEffects(declared);
  for (const MemoryEffects::EffectInstance &effect : declared) {
    if (isa<MemoryEffects::Allocate>(effect.getEffect()))
      continue;
    if (Value reference = effect.getValue())
      (isa<MemoryEffects::Read>(effect.getEffect()) ? effects.reads
                                                    : effects.writes)
          .insert(getUnderlyingObject(reference));
    else if (isa<ProgressResource>(effect.getResource()))
      effects.mayNotEnd = true;
    else if (isa<InputOutputResource>(effect.getResource()))
      effects.doesInputOutput = true;
    else
      addAnyEffect(op, effects);
  }
}

void EffectAnalysis::addOwnEffects(Operation *op, Effects &effects) const {
  // Most ops are arithmetic, and a cast to an interface that fails is slow.
  if (isArith(op))
    return;
  bool hasRegions = op->getNumRegions() != 0;
  if (hasRegions && !isStructured(op)) {
    // To define a function or a module does nothing.
    if (!op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      addAnyEffect(op, effects);
  } else if (op->getName().hasInterface<MemoryEffectOpInterface>()) {
    addDeclaredEffects(cast<MemoryEffectOpInterface>(op), effects);
  } else if (getCalleeName(op)) {
    addCallEffects(op, effects);
  } else if (!hasRegions && !op->hasTrait<OpTrait::IsTerminator>()) {
    addAnyEffect(op, effects);
  }
}

Effects EffectAnalysis::getEffects(Operation *op) const {
  Effects effects;
  op->walk([&](Operation *nested) { addOwnEffects(nested, effects); });
  return effects;
}

bool EffectAnalysis::mayAccess(Operation *op, MemoryObject object,
                               ObjectSet Effects::*accesses) const {
  return containsOp(*op, [&](Operation *nested) {
    Effects effects;
    addOwnEffects(nested, effects);
    return aliases.mayOverlap(effects.*accesses, object);
  });
}

bool EffectAnalysis::mayRead(Operation *op, MemoryObject object) const {
  return mayAccess(op, object, &Effects::reads);
}

bool EffectAnalysis::mayWrite(Operation *op, MemoryObject object) const {
  return mayAccess(op, object, &Effects::writes);
}
