//===- CarriedDependence.cpp - What ties iterations together --------------===//

#include "Analysis/Memory/CarriedDependence.h"

#include "Analysis/Queries.h"

using namespace mlir;
using namespace mlir::sysy;

/// The pairs that one question may compare, of which one op writes.
static constexpr size_t kMaxPairs = 4096;
/// More run-time tests than this cost more than most loops gain.
static constexpr size_t kMaxAssumptions = 8;

/// The name that the source gave to what `ref` points into.
static StringRef getSourceName(Value ref) {
  MemoryObject object = getUnderlyingObject(ref);
  StringAttr name;
  if (object.isGlobal())
    name = object.getName();
  else if (object.isLocal())
    name = object.getValue().getDefiningOp<LocalOp>().getNameAttr();
  else if (object.isParameter())
    name = cast<FuncOp>(object.getArgument().getOwner()->getParentOp())
               .getArgAttrOfType<StringAttr>(
                   object.getArgument().getArgNumber(), "sysy.name");
  return name ? name.getValue().split('.').first : "?";
}

static std::string describeOp(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (std::optional<Access> access = Access::of(op))
    os << (access->isStore() ? "the store to '" : "the load from '")
       << getSourceName(access->ref) << "'";
  else if (StringAttr callee = getCalleeName(op))
    os << "the call of '" << callee.getValue().split('.').first << "'";
  else
    os << "the '" << op->getName().stripDialect() << "'";
  if (auto place = op->getLoc()->findInstanceOf<FileLineColRange>())
    os << " on line " << place.getStartLine();
  return text;
}

std::string Conflict::describe() const {
  if (kind == Kind::TooManyAccesses)
    return "it has too many accesses to compare";
  if (kind == Kind::InputOutput)
    return describeOp(first) + " does input or output";
  return describeOp(first) + " may meet " +
         (first == second ? "itself" : describeOp(second)) +
         " in another iteration";
}

bool sysy::isDeclaredIn(MemoryObject object, Operation *op) {
  return object.isLocal() && isDefinedIn(object.getValue(), op);
}

SmallVector<MemoryUse, 0>
sysy::collectMemoryUses(Operation *root, const EffectAnalysis &effects,
                        function_ref<bool(MemoryObject)> isPrivate) {
  SmallVector<MemoryUse, 0> uses;
  root->walk([&](Operation *op) {
    Effects own;
    effects.addOwnEffects(op, own);
    if (isPrivate)
      dropObjects(own, isPrivate);
    if (!own.onlyReads() || !own.reads.empty())
      uses.push_back({op, Access::of(op), std::move(own)});
  });
  return uses;
}

std::optional<Conflict> sysy::findConflict(ArrayRef<MemoryUse> first,
                                           ArrayRef<MemoryUse> second,
                                           ArrayRef<Direction> orders,
                                           const Dependences &dependences,
                                           Assumptions *assumptions) {
  using Kind = Conflict::Kind;
  const AliasAnalysis &aliases = dependences.getEffects().getAliases();
  size_t pairs = 0;
  for (const MemoryUse &a : first)
    for (const MemoryUse &b : second) {
      if (a.effects.onlyReads() && b.effects.onlyReads())
        continue;
      if (++pairs > kMaxPairs)
        return Conflict{Kind::TooManyAccesses, a.op, b.op};
      if (a.effects.doesInputOutput && b.effects.doesInputOutput)
        return Conflict{Kind::InputOutput, a.op, b.op};
      bool meet =
          a.access && b.access
              ? dependences.mayMeet(*a.access, *b.access, orders, assumptions)
              : aliases.mayOverlap(a.effects.writes, b.effects.writes) ||
                    aliases.mayOverlap(a.effects.writes, b.effects.reads) ||
                    aliases.mayOverlap(a.effects.reads, b.effects.writes);
      if (meet || (assumptions && assumptions->size() > kMaxAssumptions))
        return Conflict{Kind::Memory, a.op, b.op};
    }
  return std::nullopt;
}

std::optional<Conflict>
sysy::findCarriedDependence(scf::ForOp loop, const Dependences &dependences,
                            Assumptions *assumptions,
                            ArrayRef<MemoryObject> privateObjects) {
  SmallVector<MemoryUse, 0> uses = collectMemoryUses(
      loop, dependences.getEffects(), [&](MemoryObject object) {
        return isDeclaredIn(object, loop) ||
               llvm::is_contained(privateObjects, object);
      });
  for (const MemoryUse &use : uses)
    if (use.effects.doesInputOutput)
      return Conflict{Conflict::Kind::InputOutput, use.op, use.op};
  return findConflict(uses, uses, Direction(loop, Direction::Earlier),
                      dependences, assumptions);
}

bool sysy::followsByOneIteration(const Access &load, const Access &source,
                                 scf::ForOp loop) {
  if (!isSameRef(load.ref, source.ref) || isDefinedIn(load.ref, loop))
    return false;
  Value iv = loop.getInductionVar();

  for (auto [late, early] :
       llvm::zip_equal(load.subscripts, source.subscripts)) {
    Polynomial stride = late.factorOf(iv);
    if (!isInvariantIn(stride + late.without(iv), loop) ||
        !isInvariantIn(stride, loop) || late + stride * getStep(loop) != early)
      return false;
  }
  return !load.hasSameAddress(source);
}
