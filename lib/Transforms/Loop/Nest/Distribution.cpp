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

bool Distribution::isRecomputable(Operation &op, const Effects &effects) const {
  scf::ForOp outer = nest.outer;
  for (Value operand : op.getOperands())
    if (isDefinedIn(operand, outer) && operand != outer.getInductionVar() &&
        !recomputed.contains(operand.getDefiningOp()))
      return false;
  if (auto load = dyn_cast<LoadOp>(op))
    return !facts.effects.getAliases().mayOverlap(
        effects.writes, getUnderlyingObject(load.getRef()));
  return op.getNumRegions() == 0 && isMemoryEffectFree(&op);
}

StoreOp Distribution::findHome(Value result) {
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
    : nest(nestToSink), facts(facts) {
  Effects effects = facts.effects.getEffects(nest.outer);
  for (Operation &op : nest.getHead()) {
    if (isRecomputable(op, effects)) {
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
    if (std::optional<unsigned> innerIndex = nest.findInnerSum(index))
      sums.push_back({index, *innerIndex, {}});
  for (auto [index, carried] : llvm::enumerate(nest.inner.getRegionIterArgs()))
    if (llvm::none_of(sums,
                      [&](const Sum &sum) { return sum.innerIndex == index; }))
      rows.push_back({carried, findHome(nest.inner.getResult(index)), {}});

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
SmallVector<Value> Distribution::buildAddress(OpBuilder &builder, Row &row,
                                              IRMapping &mapping, Value lower) {
  ExprBuilder b(builder.getBlock(), builder.getInsertionPoint(),
                row.value.getLoc());
  Type i32 = builder.getI32Type();
  if (!row.home) {
    Value iv = mapping.lookup(nest.outer.getInductionVar());
    return {row.scratch,
            b.create<arith::TruncIOp>(i32, b.sub(iv, lower),
                                      arith::IntegerOverflowFlags::nsw)};
  }
  SmallVector<Value> address = {row.home.getRef()};
  for (Value index : row.home.getIndices())
    address.push_back(buildPolynomial(b, Polynomial::of(index), i32, mapping));
  return address;
}

/// Brings back the values of the head, in an iteration of a later loop.
IRMapping Distribution::enterIteration(OpBuilder &builder, Value iv,
                                       Value lower) {
  IRMapping mapping;
  mapping.map(nest.outer.getInductionVar(), iv);
  for (Operation *op : recomputed)
    builder.clone(*op, mapping);
  for (Row &row : rows) {
    SmallVector<Value> address = buildAddress(builder, row, mapping, lower);
    mapping.map(row.value,
                LoadOp::create(builder, row.value.getLoc(), address[0],
                               ArrayRef(address).drop_front())
                    .getResult());
  }
  return mapping;
}

SmallVector<Value> Distribution::buildStrip(OpBuilder &builder, Value lower,
                                            Value upper, ValueRange inits) {
  scf::ForOp outer = nest.outer, inner = nest.inner;
  auto createOuter = [&](OpBuilder &at, ValueRange carried, BodyBuilder body) {
    return createLoop(at, outer.getLoc(), lower, upper, getStep(outer), carried,
                      body);
  };
  auto store = [&](OpBuilder &at, Row &row, IRMapping &mapping, Value value) {
    SmallVector<Value> address = buildAddress(at, row, mapping, lower);
    StoreOp::create(at, row.value.getLoc(), mapping.lookupOrDefault(value),
                    address[0], ArrayRef(address).drop_front());
  };
  auto getCarried = [&](const Row &row) {
    return dyn_cast<BlockArgument>(row.value);
  };

  createOuter(builder, {}, [&](OpBuilder &at, Value iv, ValueRange) {
    IRMapping mapping;
    mapping.map(outer.getInductionVar(), iv);
    for (Operation &op : nest.getHead())
      at.clone(op, mapping);
    for (Row &row : rows)
      store(at, row, mapping,
            getCarried(row) ? inner.getTiedLoopInit(getCarried(row))->get()
                            : row.value);
    return SmallVector<Value>();
  });

  auto buildSwappedIteration = [&](OpBuilder &at, Value innerInductionVar,
                                   Value iv) {
    IRMapping mapping = enterIteration(at, iv, lower);
    mapping.map(inner.getInductionVar(), innerInductionVar);
    for (Sum &sum : sums)
      mapping.map(inner.getRegionIterArg(sum.innerIndex),
                  LoadOp::create(at, inner.getLoc(), sum.variable, ValueRange())
                      .getResult());
    for (Operation &op : inner.getBody()->without_terminator())
      at.clone(op, mapping);
    for (Row &row : rows)
      if (getCarried(row))
        store(at, row, mapping,
              inner.getTiedLoopYieldedValue(getCarried(row))->get());
    for (Sum &sum : sums)
      StoreOp::create(at, inner.getLoc(),
                      mapping.lookup(inner.getYieldedValues()[sum.innerIndex]),
                      sum.variable, ValueRange());
  };
  createLoop(builder, inner.getLoc(), inner.getLowerBound(),
             inner.getUpperBound(), getStep(inner), {},
             [&](OpBuilder &around, Value innerInductionVar, ValueRange) {
               createOuter(around, {},
                           [&](OpBuilder &at, Value iv, ValueRange) {
                             buildSwappedIteration(at, innerInductionVar, iv);
                             return SmallVector<Value>();
                           });
               return SmallVector<Value>();
             });

  auto buildTail = [&](OpBuilder &at, Value iv, ValueRange carried) {
    IRMapping mapping = enterIteration(at, iv, lower);
    mapping.map(outer.getRegionIterArgs(), carried);
    for (Row &row : rows)
      if (getCarried(row))
        mapping.map(inner.getTiedLoopResult(getCarried(row)),
                    mapping.lookup(row.value));
    for (Sum &sum : sums)
      mapping.map(inner.getResult(sum.innerIndex), carried[sum.outerIndex]);
    for (Operation &op : nest.getTail())
      if (llvm::none_of(rows, [&](Row &row) { return row.home == &op; }))
        at.clone(op, mapping);
    return llvm::map_to_vector(outer.getYieldedValues(), [&](Value value) {
      return mapping.lookupOrDefault(value);
    });
  };
  return createOuter(builder, inits, buildTail).getResults();
}

void Distribution::createScratch(int64_t length) {
  OpBuilder builder =
      OpBuilder::atBlockBegin(&nest.outer->getParentOfType<FuncOp>().front());
  for (Row &row : rows)
    if (!row.home)
      row.scratch =
          LocalOp::create(builder, row.value.getLoc(),
                          RefType::get(length, row.value.getType()), "row");
}

void Distribution::run() {
  scf::ForOp outer = nest.outer;
  Location loc = outer.getLoc();
  reachOnlyIfItIterates(outer);
  int64_t iterations = Bounds(outer).getMaxTripCount(outer);
  // A scratch row leaves most of the cache to the data that streams past it.
  int64_t maxLength = nest.getCache().bytes / 4 / RefType::kElementBytes;
  createScratch(std::clamp<int64_t>(iterations, 1, maxLength));
  OpBuilder builder(outer);
  for (Sum &sum : sums)
    sum.variable = LocalOp::create(
        builder, loc, RefType::get({}, builder.getI32Type()), "sum");

  Value lower = outer.getLowerBound(), upper = outer.getUpperBound();
  SmallVector<Value> results;
  if (iterations <= maxLength ||
      llvm::all_of(rows, [](const Row &row) { return row.home; })) {
    results = buildStrip(builder, lower, upper, outer.getInitArgs());
  } else {
    results =
        createLoop(builder, loc, lower, upper, maxLength, outer.getInitArgs(),
                   [&](OpBuilder &at, Value start, ValueRange carried) {
                     Value end = arith::MinSIOp::create(
                         at, loc, buildOffsetInductionVar(at, start, maxLength),
                         upper);
                     return buildStrip(at, start, end, carried);
                   })
            .getResults();
  }
  for (Sum &sum : sums)
    results[sum.outerIndex] = arith::AddIOp::create(
        builder, loc, results[sum.outerIndex],
        LoadOp::create(builder, loc, sum.variable, ValueRange()));
  outer->replaceAllUsesWith(results);
  outer.erase();
}
