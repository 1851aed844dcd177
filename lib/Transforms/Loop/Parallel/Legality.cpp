//===- Legality.cpp - Which loops threads may share -----------------------===//
//
// Two threads must never touch one element if either writes it. For a loop's
// own iterations, that is to say that it carries no dependence. For loops
// inside a nest, which each thread runs at its own pace,
//
//   for k { for i { c[i] = c[i] * a[k] }  for i { d[i] += c[i] } }
//
// it must hold of any two values of `i`, in the same loop or not, and whatever
// the values of `k`. All threads run what lies outside those loops, so that
// must only read, and only what the nest does not write.
//
//===----------------------------------------------------------------------===//

#include "Sharing.h"

using namespace mlir;
using namespace mlir::sysy;

/// A worker's stack has 2 MiB if the main thread's is unlimited. Arrays leave
/// most of that to the frames, and to the rows that later passes add.
static constexpr int64_t kMaxWorkerStackBytes = 512 << 10;
/// Budgets for what compares pairs of accesses.
static constexpr size_t kMaxUses = 64, kMaxScratchArrays = 8;

const char *SharingAnalysis::findWorkerObstacle(Operation *op, bool mayHang,
                                                int64_t scratchBytes) const {
  Needs all = needs.of(op);
  if (all.recurses)
    return "a recursion in it could overflow a worker's stack";
  if (all.stackBytes + scratchBytes > kMaxWorkerStackBytes)
    return "its arrays could overflow a worker's stack";
  if (mayHang && all.subscriptsBlindly)
    return "an iteration may never end, and a later one may then be out of "
           "range of an array parameter, or in a call";
  auto isVariable = [&](Value operand) {
    auto local = operand.getDefiningOp<LocalOp>();
    return local && local.getType().isScalar() && !op->isAncestor(local);
  };
  bool usesVariable = containsOp(*op, [&](Operation *inner) {
    return llvm::any_of(inner->getOperands(), isVariable);
  });
  return usesVariable ? "it uses a local variable that is in memory" : nullptr;
}

//===----------------------------------------------------------------------===//
// Scratch arrays
//===----------------------------------------------------------------------===//

namespace {
/// The uses of one object in a loop.
class ScratchArray {
public:
  /// Empty unless `loop` only ever names `object` itself, in accesses and
  /// clears.
  static std::optional<ScratchArray> match(MemoryObject object, scf::ForOp loop,
                                           const EffectAnalysis &effects);

  /// Whether no iteration reads what another wrote, or what was there before.
  bool isWrittenBeforeRead() const;
  /// Whether the last iteration writes all that any does.
  bool isOverwrittenAtLast() const;
  bool mayBeReadElsewhere() const;
  int64_t getBytes() const {
    return accesses.front().getType().getNumElements() * RefType::kElementBytes;
  }

private:
  ScratchArray(MemoryObject object, scf::ForOp loop)
      : object(object), loop(loop) {}
  bool follows(const Access &access, ArrayRef<Access> stores) const;
  bool isSameEachTime(const Access &store) const;

  MemoryObject object;
  scf::ForOp loop;
  SmallVector<Access, 0> accesses;
  SmallVector<Operation *> clears;
};
} // namespace

std::optional<ScratchArray> ScratchArray::match(MemoryObject object,
                                                scf::ForOp loop,
                                                const EffectAnalysis &effects) {
  if (!object.isGlobal() && !object.isLocal())
    return std::nullopt;
  ScratchArray array(object, loop);
  const AliasAnalysis &aliases = effects.getAliases();
  for (MemoryUse &use : collectMemoryUses(loop, effects)) {
    if (!aliases.mayOverlap(use.effects.reads, object) &&
        !aliases.mayOverlap(use.effects.writes, object))
      continue;
    if (isa<ClearOp>(use.op) && use.effects.writes.contains(object))
      array.clears.push_back(use.op);
    else if (use.access && use.access->getType().isSized() &&
             getUnderlyingObject(use.access->ref) == object)
      array.accesses.push_back(std::move(*use.access));
    else
      return std::nullopt;
  }
  if (array.accesses.empty() || array.accesses.size() > kMaxUses)
    return std::nullopt;
  return array;
}

/// Whether one of `stores` has written the element of `access` in the same
/// iteration, of `loop` or of a loop in it.
bool ScratchArray::follows(const Access &access,
                           ArrayRef<Access> stores) const {
  for (Operation *op = access.op; op != loop;) {
    auto around = dyn_cast<scf::ForOp>(op = op->getParentOp());
    if (around && llvm::any_of(stores, [&](const Access &store) {
          return store.isStore() && around->isAncestor(store.op) &&
                 Dependences::covers(store, access, around);
        }))
      return true;
  }
  return false;
}

bool ScratchArray::isWrittenBeforeRead() const {
  return llvm::all_of(accesses, [&](const Access &access) {
    auto comesBefore = [&](Operation *clear) {
      Operation *peer = clear->getBlock()->findAncestorOpInBlock(*access.op);
      return peer && clear->isBeforeInBlock(peer);
    };
    return access.isStore() || llvm::any_of(clears, comesBefore) ||
           follows(access, accesses);
  });
}

bool ScratchArray::isSameEachTime(const Access &store) const {
  for (Operation *op = store.op->getParentOp(); op != loop;
       op = op->getParentOp())
    if (auto inner = dyn_cast<scf::ForOp>(op);
        !inner || !hasInvariantBounds(inner, loop))
      return false;
  auto varies = [&](Value atom) {
    scf::ForOp owner = getLoopOfInductionVar(atom);
    return isDefinedIn(atom, loop) && (!owner || owner == loop);
  };
  return llvm::all_of(store.subscripts, [&](const Polynomial &subscript) {
    return subscript.termsWith(varies).getTerms().empty();
  });
}

bool ScratchArray::isOverwrittenAtLast() const {
  if (!clears.empty())
    return llvm::any_of(
        clears, [&](Operation *clear) { return clear->getParentOp() == loop; });
  auto steady = llvm::filter_to_vector<0>(accesses, [&](const Access &access) {
    return access.isStore() && isSameEachTime(access);
  });
  return llvm::all_of(accesses, [&](const Access &access) {
    return !access.isStore() || isSameEachTime(access) ||
           follows(access, steady);
  });
}

bool ScratchArray::mayBeReadElsewhere() const {
  return object.isGlobal() ||
         llvm::any_of(object.getValue().getUsers(), [&](Operation *user) {
           return !loop->isAncestor(user) && !isa<StoreOp, ClearOp>(user);
         });
}

//===----------------------------------------------------------------------===//
// A loop's own iterations
//===----------------------------------------------------------------------===//

/// Returns why the values that the nest carries keep it on one thread, or null.
static const char *classifyCarriedValues(Sharing &sharing) {
  for (auto [index, carried] :
       llvm::enumerate(sharing.nest.getRegionIterArgs())) {
    if (sharing.reductions.emplace_back(Reduction::match(sharing.nest, index)))
      continue;
    if (!carried.use_empty())
      return carried.getType().isF32()
                 ? "it would change the order of float operations"
                 : "each iteration needs a value from the one before";
    sharing.needsLastIteration = true;
  }
  return nullptr;
}

std::optional<Sharing>
SharingAnalysis::shareIterations(scf::ForOp loop, std::string &obstacle) const {
  auto fail = [&](const std::string &why) {
    obstacle = why;
    return std::nullopt;
  };
  Sharing sharing(loop);
  if (const char *why = classifyCarriedValues(sharing))
    return fail(why);

  int64_t scratchBytes = 0;
  while (std::optional<Conflict> conflict = findCarriedDependence(
             loop, facts.dependences, &sharing.assumptions, sharing.scratch)) {
    if (!isa<LoadOp, StoreOp, ClearOp>(conflict->first) ||
        sharing.scratch.size() == kMaxScratchArrays)
      return fail(conflict->describe());
    MemoryObject object = getUnderlyingObject(
        conflict->first->getOperand(isa<StoreOp>(conflict->first)));
    std::optional<ScratchArray> array =
        ScratchArray::match(object, loop, facts.effects);
    if (!array || !array->isWrittenBeforeRead() ||
        (array->mayBeReadElsewhere() && !array->isOverwrittenAtLast()))
      return fail(conflict->describe());
    sharing.scratch.push_back(object);
    sharing.needsLastIteration |= array->mayBeReadElsewhere();
    sharing.assumptions = {};
    scratchBytes += array->getBytes();
  }

  sharing.testsSubscripts = facts.effects.getEffects(loop).mayNotEnd;
  if (const char *why =
          findWorkerObstacle(loop, sharing.testsSubscripts, scratchBytes))
    return fail(why);
  if (isInRecursion(loop, facts.effects) &&
      llvm::any_of(sharing.reductions,
                   [](auto &match) { return match.has_value(); }))
    return fail("its partial results could overflow the stack of a recursion");
  return sharing;
}

//===----------------------------------------------------------------------===//
// Loops inside a nest
//===----------------------------------------------------------------------===//

/// The last subscript of `store` that `loop` moves, counted from the end.
static std::optional<size_t> findMovedSubscript(const Access &store,
                                                scf::ForOp loop) {
  for (auto [position, subscript] :
       llvm::enumerate(llvm::reverse(store.subscripts)))
    if (subscript.factorOf(loop.getInductionVar()) != 0)
      return position;
  return std::nullopt;
}

/// The loops between `op` and `nest` that could be shared out, inner first.
static SmallVector<scf::ForOp> getCandidatesAround(Operation *op,
                                                   scf::ForOp nest) {
  SmallVector<scf::ForOp> loops;
  while ((op = op->getParentOp()) != nest)
    if (auto loop = dyn_cast<scf::ForOp>(op);
        loop && loop.getNumResults() == 0 && hasInvariantBounds(loop, nest))
      loops.push_back(loop);
  return loops;
}

/// Guesses a loop around each of `stores` that moves it as `seed` does the
/// first. Empty if one has none.
static SmallVector<scf::ForOp, 1>
chooseLoopsLike(scf::ForOp seed, ArrayRef<Access> stores, scf::ForOp nest) {
  std::optional<size_t> position = findMovedSubscript(stores.front(), seed);
  SmallVector<scf::ForOp, 1> chosen{seed};
  for (const Access &store : stores) {
    if (llvm::any_of(chosen, [&](scf::ForOp loop) {
          return loop->isAncestor(store.op);
        }))
      continue;
    scf::ForOp best;
    for (scf::ForOp loop : getCandidatesAround(store.op, nest)) {
      std::optional<size_t> moved = findMovedSubscript(store, loop);
      if (moved && (!best || moved == position) &&
          loop.getLowerBound() == seed.getLowerBound() &&
          loop.getUpperBound() == seed.getUpperBound() &&
          getStep(loop) == getStep(seed) &&
          llvm::none_of(chosen, [&](scf::ForOp other) {
            return loop->isAncestor(other);
          }))
        best = loop;
    }
    if (!best)
      return {};
    chosen.push_back(best);
  }
  return chosen;
}

static bool areSharesApart(Sharing &sharing, const LoopFacts &facts) {
  auto isPrivate = [&](MemoryObject object) {
    return llvm::any_of(sharing.loops, [&](scf::ForOp loop) {
      return isDeclaredIn(object, loop);
    });
  };
  SmallVector<MemoryUse, 0> all =
      collectMemoryUses(sharing.nest, facts.effects, isPrivate);
  SmallVector<SmallVector<MemoryUse, 0>, 0> inside(sharing.loops.size());
  SmallVector<MemoryUse, 0> outside;
  for (const MemoryUse &use : all) {
    size_t index = llvm::find_if(sharing.loops,
                                 [&](scf::ForOp loop) {
                                   return loop->isAncestor(use.op);
                                 }) -
                   sharing.loops.begin();
    (index < inside.size() ? inside[index] : outside).push_back(use);
  }

  Direction anyTime(sharing.nest, Direction::Any);
  if (llvm::any_of(
          outside,
          [](const MemoryUse &use) { return !use.effects.onlyReads(); }) ||
      findConflict(outside, all, anyTime, facts.dependences,
                   &sharing.assumptions))
    return false;
  for (auto [first, firstUses] : llvm::zip(sharing.loops, inside))
    for (auto [second, secondUses] : llvm::zip(sharing.loops, inside))
      if (findConflict(firstUses, secondUses,
                       {anyTime, {first, second, Direction::Earlier}},
                       facts.dependences, &sharing.assumptions))
        return false;
  return true;
}

SmallVector<Sharing, 0>
SharingAnalysis::shareInnerLoops(scf::ForOp nest) const {
  SmallVector<Access, 0> stores = collectAccesses(nest);
  if (nest.getNumResults() != 0 || stores.size() > kMaxUses)
    return {};
  llvm::erase_if(stores, [&](const Access &access) {
    return !access.isStore() ||
           isDeclaredIn(getUnderlyingObject(access.ref), nest);
  });
  Effects effects = facts.effects.getEffects(nest);
  if (stores.empty() || effects.doesInputOutput ||
      findWorkerObstacle(nest, effects.mayNotEnd))
    return {};

  SmallVector<Sharing, 0> ways;
  for (scf::ForOp seed : getCandidatesAround(stores.front().op, nest)) {
    Sharing sharing(nest);
    sharing.loops = chooseLoopsLike(seed, stores, nest);
    sharing.testsSubscripts = effects.mayNotEnd;
    if (!sharing.loops.empty() && areSharesApart(sharing, facts))
      ways.push_back(std::move(sharing));
  }
  return ways;
}
