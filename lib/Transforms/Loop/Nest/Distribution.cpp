//===- Distribution.cpp - Move an outer loop inside its inner loop --------===//
//
//   for j { s = 0; for k { s += a[k][j] } b[j] = s }
//       =>   for j { t[j] = 0 }
//            for k { for j { t[j] += a[k][j] } }
//            for j { b[j] = t[j] }
//
// Each `t[j]` gets its terms in the order that `s` did, so floats are exact.
// Where nothing else touches `b`, `b[j]` itself serves as `t[j]`. Otherwise `t`
// has a fixed length, and a longer range is done in strips.
//
// If `j` is empty the source never starts `k`, whose bounds may then be
// anything. So the new nest runs only if `j` is not.
//
//===----------------------------------------------------------------------===//

#include "Nest.h"

using namespace mlir;
using namespace mlir::sysy;

/// The largest nest that is worth keeping twice.
static constexpr unsigned kMaxVersionedSize = 300;

static bool isSureToIterate(scf::ForOp loop) {
  Value lower = loop.getLowerBound(), upper = loop.getUpperBound();
  for (auto around = dyn_cast<scf::ForOp>(loop->getParentOp()); around;
       around = dyn_cast<scf::ForOp>(around->getParentOp()))
    if (around.getLowerBound() == lower && around.getUpperBound() == upper &&
        isCounted(around))
      return true;
  Bounds bounds(loop);
  return bounds.of(lower).max < bounds.of(upper).min;
}

/// Lets `loop` be reached only if it is not empty. A test between two loops
/// would keep them from being interchanged in turn, so where it can, the test
/// goes before the loops around, and a cold copy of them runs if it fails.
static void reachOnlyIfItIterates(scf::ForOp loop) {
  if (isSureToIterate(loop))
    return;
  Operation *nest = loop;
  while (isa<scf::ForOp>(nest->getParentOp()) &&
         hasInvariantBounds(loop, nest->getParentOp()) &&
         estimateSize(nest->getParentOp()) <= kMaxVersionedSize)
    nest = nest->getParentOp();
  if (nest == loop)
    return addZeroTripCheck(loop);
  Value runs = ExprBuilder(nest).compare(
      arith::CmpIPredicate::slt, loop.getLowerBound(), loop.getUpperBound());
  markLoop(version(nest, runs), kColdAttrName);
}

static StoreOp findHome(Value result, Nest nest, const LoopFacts &facts) {
  for (Operation *user : result.getUsers()) {
    auto store = dyn_cast<StoreOp>(user);
    if (!store || store->getParentOp() != nest.outer ||
        isDefinedIn(store.getRef(), nest.outer))
      continue;
    Access home = *Access::of(store);
    auto isForeign = [&](Value atom) {
      return atom != nest.outer.getInductionVar() &&
             isDefinedIn(atom, nest.outer);
    };
    // The head may read the element, since it does so before it is first set.
    auto meets = [&](const Access &other) {
      if (other.hasSameAddress(home) &&
          (other.op == store || (other.op->getParentOp() == nest.outer &&
                                 other.op->isBeforeInBlock(nest.inner))))
        return false;
      return facts.dependences.mayMeet(home, other,
                                       Direction(nest.outer, Direction::Any));
    };
    if (llvm::all_of(home.subscripts,
                     [&](const Polynomial &subscript) {
                       return subscript.termsWith(isForeign).getTerms().empty();
                     }) &&
        !facts.dependences.mayMeet(home, home,
                                   Direction(nest.outer, Direction::Earlier)) &&
        llvm::none_of(collectAccesses(nest.outer), meets))
      return store;
  }
  return {};
}

Distribution::Distribution(Nest nestToSink, const LoopFacts &facts)
    : nest(nestToSink) {
  Effects effects = facts.effects.getEffects(nest.outer);
  auto isAtHand = [&](Value value) {
    return !isDefinedIn(value, nest.outer) ||
           value == nest.outer.getInductionVar() ||
           recomputed.contains(value.getDefiningOp());
  };
  auto isSteady = [&](Operation &op) {
    if (auto load = dyn_cast<LoadOp>(op))
      return !facts.effects.getAliases().mayOverlap(
          effects.writes, getUnderlyingObject(load.getRef()));
    return op.getNumRegions() == 0 && isMemoryEffectFree(&op);
  };
  for (Operation &op : getOpsBefore(nest.inner)) {
    if (llvm::all_of(op.getOperands(), isAtHand) && isSteady(op)) {
      recomputed.insert(&op);
      continue;
    }
    auto isLater = [&](Operation *user) {
      return user != nest.inner && !nest.outer.getBody()
                                        ->findAncestorOpInBlock(*user)
                                        ->isBeforeInBlock(nest.inner);
    };
    for (Value result : op.getResults())
      if (llvm::any_of(result.getUsers(), isLater))
        rows.push_back({result, {}, {}});
  }
  for (unsigned index = 0; index < nest.outer.getNumResults(); ++index)
    if (auto innerIndex = nest.findInnerReduction(index, /*onlySums=*/true))
      sums.push_back({index, *innerIndex, {}});
  for (auto [index, carried] : llvm::enumerate(nest.inner.getRegionIterArgs()))
    if (llvm::none_of(sums,
                      [&](const Sum &sum) { return sum.innerIndex == index; }))
      rows.push_back(
          {carried, findHome(nest.inner.getResult(index), nest, facts), {}});

  for (const Row &row : rows) {
    if (!row.value.getType().isInteger(32) && !row.value.getType().isF32())
      obstacle = "a value between the loops does not fit in an array";
    else if (!row.home && getStep(nest.outer) != 1)
      obstacle = "the outer loop skips elements of a scratch row";
    else if (!row.home && isInRecursion(nest.outer, facts.effects))
      obstacle = "a scratch row could overflow the stack of a recursion";
  }
}

/// The reference and the subscripts of the element of `row` for the iteration
/// that `mapping` is in.
SmallVector<Value> Distribution::buildAddress(OpBuilder &at, Row &row,
                                              IRMapping &mapping) {
  ExprBuilder b(at.getBlock(), at.getInsertionPoint(), row.value.getLoc());
  Type i32 = at.getI32Type();
  if (!row.home) {
    Value index = b.sub(mapping.lookup(nest.outer.getInductionVar()),
                        nest.outer.getLowerBound());
    return {row.scratch, b.create<arith::TruncIOp>(
                             i32, index, arith::IntegerOverflowFlags::nsw)};
  }
  SmallVector<Value> address = {row.home.getRef()};
  for (Value index : row.home.getIndices())
    address.push_back(buildPolynomial(b, Polynomial::of(index), i32, mapping));
  return address;
}

/// Brings back the values of the head, in an iteration of a later loop.
IRMapping Distribution::enterIteration(OpBuilder &at, Value iv) {
  IRMapping mapping;
  mapping.map(nest.outer.getInductionVar(), iv);
  for (Operation *op : recomputed)
    at.clone(*op, mapping);
  for (Row &row : rows) {
    SmallVector<Value> address = buildAddress(at, row, mapping);
    Value held = LoadOp::create(at, row.value.getLoc(), address[0],
                                ArrayRef(address).drop_front());
    mapping.map(row.value, held);
  }
  return mapping;
}

/// Builds the head's loop, the swapped nest and the tail's loop.
ValueRange Distribution::buildLoops() {
  scf::ForOp outer = nest.outer, inner = nest.inner;
  OpBuilder at(outer);
  auto enterLike = [&](scf::ForOp loop) {
    return enterNewLoop(at, loop.getLoc(), loop.getLowerBound(),
                        loop.getUpperBound(), getStep(loop));
  };
  auto store = [&](Row &row, IRMapping &mapping, Value value) {
    SmallVector<Value> address = buildAddress(at, row, mapping);
    StoreOp::create(at, row.value.getLoc(), mapping.lookupOrDefault(value),
                    address[0], ArrayRef(address).drop_front());
  };

  IRMapping head;
  head.map(outer.getInductionVar(), enterLike(outer));
  cloneOps(at, getOpsBefore(inner), head);
  for (Row &row : rows) {
    auto carried = dyn_cast<BlockArgument>(row.value);
    store(row, head,
          carried ? inner.getTiedLoopInit(carried)->get() : row.value);
  }

  at.setInsertionPoint(outer);
  Value innerInductionVar = enterLike(inner);
  IRMapping swapped = enterIteration(at, enterLike(outer));
  swapped.map(inner.getInductionVar(), innerInductionVar);
  for (Sum &sum : sums) {
    Value held = LoadOp::create(at, inner.getLoc(), sum.variable, ValueRange());
    swapped.map(inner.getRegionIterArg(sum.innerIndex), held);
  }
  cloneOps(at, inner.getBody()->without_terminator(), swapped);
  for (Row &row : rows)
    if (auto carried = dyn_cast<BlockArgument>(row.value))
      store(row, swapped, inner.getTiedLoopYieldedValue(carried)->get());
  for (Sum &sum : sums)
    StoreOp::create(at, inner.getLoc(),
                    swapped.lookup(inner.getYieldedValues()[sum.innerIndex]),
                    sum.variable, ValueRange());

  auto buildTail = [&](OpBuilder &inside, Value iv, ValueRange inits) {
    IRMapping tail = enterIteration(inside, iv);
    tail.map(outer.getRegionIterArgs(), inits);
    for (Row &row : rows)
      if (auto carried = dyn_cast<BlockArgument>(row.value))
        tail.map(inner.getTiedLoopResult(carried), tail.lookup(row.value));
    for (Sum &sum : sums)
      tail.map(inner.getResult(sum.innerIndex), inits[sum.outerIndex]);
    for (Operation &op : getOpsAfter(inner))
      if (llvm::none_of(rows, [&](Row &row) { return row.home == &op; }))
        inside.clone(op, tail);
    return lookUpAll(tail, outer.getYieldedValues());
  };
  at.setInsertionPoint(outer);
  return createLoop(at, outer.getLoc(), outer.getLowerBound(),
                    outer.getUpperBound(), getStep(outer), outer.getInitArgs(),
                    buildTail)
      .getResults();
}

void Distribution::run() {
  scf::ForOp outer = nest.outer, whole = outer;
  Location loc = outer.getLoc();
  reachOnlyIfItIterates(outer);
  int64_t iterations = getMaxTripCount(outer);
  // A scratch row leaves most of the cache to the data that streams past it.
  int64_t maxLength = nest.getCache().bytes / 4 / RefType::kElementBytes;
  int64_t length = std::clamp<int64_t>(iterations, 1, maxLength);
  OpBuilder entry(outer->getParentOfType<FuncOp>().getBody());
  for (Row &row : rows)
    if (!row.home)
      row.scratch =
          LocalOp::create(entry, row.value.getLoc(),
                          RefType::get(length, row.value.getType()), "row");
  if (iterations > maxLength && llvm::any_of(rows, std::mem_fn(&Row::scratch)))
    whole = cutIntoStrips(outer, maxLength);

  OpBuilder before(whole), after(whole->getNextNode());
  for (Sum &sum : sums) {
    Value rest = whole.getResult(sum.outerIndex);
    sum.variable =
        LocalOp::create(before, loc, RefType::get({}, rest.getType()), "sum");
    Value terms = LoadOp::create(after, loc, sum.variable, ValueRange());
    auto total = arith::AddIOp::create(after, loc, rest, terms);
    rest.replaceAllUsesExcept(total, total);
  }
  IRRewriter(outer).replaceOp(outer, buildLoops());
}
