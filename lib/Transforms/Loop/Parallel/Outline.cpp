//===- Outline.cpp - Move a nest to a parallel function -------------------===//
//
//   for i < n { s += a[i] }
//     =>  partial[...] = 0;  f(0, 1, n, partial);  s += partial[...]
//
//         f(share, shares, n, partial) parallel {
//           t = 0; for i in share's part of [0, n) { t += a[i] }
//           partial[share] = t }
//
// Where iterations take equal time, each share is one range. Otherwise ranges
// are dealt out in rounds, forward and backward by turns, which is exactly even
// for a triangle:
//
//   iterations    0 ............................. n
//   share         0   1   2   3   3   2   1   0
//
// Analysis/Parallel.h says what a parallel function means.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Parallel.h"
#include "Sharing.h"

using namespace mlir;
using namespace mlir::sysy;
using arith::CmpIPredicate;

/// Unrolling and jamming leave nothing over from a multiple of this.
static constexpr int64_t kUnrollGrain = 4;
/// Rounding to a grain is worth its unevenness if a share has this many.
static constexpr int64_t kMinGrainsInShare = 2;
/// An uneven loop gets up to this many pairs of rounds, as long as a range has
/// `kMinGrainsInRange`.
static constexpr int64_t kMaxRoundPairs = 8, kMinGrainsInRange = 8;
/// How many ops deep a value is computed again, and not passed. Later passes
/// then still see how bounds and subscripts are related.
static constexpr unsigned kMaxRecomputedDepth = 6;

void sysy::restrictIterations(ExprBuilder &b, scf::ForOp loop, Value first,
                              Value end) {
  // In this form, `Bounds` and `Dependences` know all that they knew before.
  Value lower = loop.getLowerBound(), upper = loop.getUpperBound();
  Value from = b.create<arith::MaxSIOp>(
      b.create<arith::MinSIOp>(buildInductionVar(b, loop, first), upper),
      lower);
  Value to = b.create<arith::MinSIOp>(
      b.create<arith::MaxSIOp>(buildInductionVar(b, loop, end), lower), upper);
  loop.setLowerBound(from);
  loop.setUpperBound(to);
}

//===----------------------------------------------------------------------===//
// The shares
//===----------------------------------------------------------------------===//

/// Whether some iterations of `loop` may take much longer than others.
static bool isUneven(scf::ForOp loop) {
  return containsOp(*loop.getBody(), [&](Operation *op) {
    auto inner = dyn_cast<scf::ForOp>(op);
    return isa<WhileOp, CallOp>(op) ||
           (inner && (!isa<scf::ForOp>(op->getParentOp()) ||
                      !hasInvariantBounds(inner, loop)));
  });
}

/// A number of iterations after which each store that shares cache lines with
/// the next iteration has passed whole lines.
static int64_t getLineGrain(ArrayRef<scf::ForOp> loops, const Target &target) {
  int64_t line = target.getCore().cache.lineBytes / RefType::kElementBytes;
  int64_t grain = 1;
  for (scf::ForOp loop : loops)
    for (const Access &access : collectAccesses(loop))
      if (int64_t stride = std::abs(access.getStride(loop).value_or(0));
          access.isStore() && stride > 0 && stride < line)
        grain = std::max(grain, line / (stride & -stride));
  return grain;
}

namespace {
/// Cuts the iterations of a loop into ranges of whole grains.
struct Ranges {
  Ranges(ExprBuilder &b, scf::ForOp loop, Value shares, int64_t lineGrain) {
    Value iterations = buildTripCount(b, loop);
    grain = b.constant(shares.getType(), 1);
    for (int64_t wanted : {kUnrollGrain, std::max(lineGrain, kUnrollGrain)})
      grain = b.select(b.compare(CmpIPredicate::sge, iterations,
                                 b.mul(shares, wanted * kMinGrainsInShare - 1)),
                       b.constant(shares.getType(), wanted), grain);
    // Lines start where the induction variable is a multiple of the grain.
    skew = lineGrain > 1 && getStep(loop) == 1
               ? b.create<arith::AndIOp>(loop.getLowerBound(), b.add(grain, -1))
               : b.constant(shares.getType(), 0);
    grains = b.create<arith::DivSIOp>(
        b.add(b.add(iterations, skew), b.add(grain, -1)), grain);
  }

  /// The number of the first iteration of the range `index` of `count`.
  Value buildStart(ExprBuilder &b, Value index, Value count) const {
    return b.sub(
        b.mul(b.create<arith::DivSIOp>(b.mul(grains, index), count), grain),
        skew);
  }

  Value grain, grains, skew;
};
} // namespace

/// Makes the nest, which is in its new function, do only one share. Returns its
/// results.
static ValueRange restrictToShare(Sharing &sharing, FuncOp function,
                                  int64_t lineGrain) {
  scf::ForOp nest = sharing.nest;
  ExprBuilder b(nest);
  Type i64 = b.getBuilder().getI64Type();
  Value share = b.resize(function.getArgument(0), i64);
  Value shares = b.resize(function.getArgument(1), i64);
  Ranges ranges(b, sharing.loops.front(), shares, lineGrain);
  auto restrictToRange = [&](Value index, Value count) {
    ExprBuilder at(nest);
    Value first = ranges.buildStart(at, index, count);
    Value end = ranges.buildStart(at, at.add(index, 1), count);
    for (scf::ForOp loop : sharing.loops)
      restrictIterations(at, loop, first, end);
  };
  if (llvm::none_of(sharing.loops, isUneven)) {
    restrictToRange(share, shares);
    return nest.getResults();
  }

  Value pairs = b.create<arith::DivSIOp>(ranges.grains,
                                         b.mul(shares, 2 * kMinGrainsInRange));
  Value rounds =
      b.mul(b.withConstant<arith::MinSIOp>(
                b.withConstant<arith::MaxSIOp>(pairs, 1), kMaxRoundPairs),
            2);
  OpBuilder after(nest->getNextNode());
  scf::ForOp dealer = createLoop(
      after, nest.getLoc(), b.constant(i64, 0), rounds, 1, nest.getInitArgs(),
      [&](OpBuilder &inside, Value, ValueRange carried) {
        nest->moveBefore(inside.getBlock(), inside.getBlock()->end());
        nest.getInitArgsMutable().assign(carried);
        return SmallVector<Value>(nest.getResults());
      });
  ExprBuilder at(nest);
  Value round = dealer.getInductionVar();
  Value place =
      at.select(at.compare(CmpIPredicate::eq,
                           at.withConstant<arith::AndIOp>(round, 1), 0),
                share, at.sub(at.add(shares, -1), share));
  restrictToRange(at.add(at.mul(round, shares), place), at.mul(rounds, shares));
  return dealer.getResults();
}

//===----------------------------------------------------------------------===//
// What each thread has of its own
//===----------------------------------------------------------------------===//

/// Runs the last iteration of `loop` after it.
static void peelLastIteration(scf::ForOp loop) {
  ExprBuilder b(loop);
  Value last = buildInductionVar(b, loop, b.add(buildTripCount(b, loop), -1));
  loop.setUpperBound(last);
  SmallVector<SmallVector<OpOperand *>> uses;
  for (Value result : loop.getResults())
    uses.push_back(llvm::to_vector(llvm::make_pointer_range(result.getUses())));
  OpBuilder after(loop->getNextNode());
  for (auto [value, users] : llvm::zip_equal(
           cloneIteration(after, loop, last, loop.getResults()), uses))
    for (OpOperand *use : users)
      use->set(value);
}

/// Skips each access of `nest` that would be out of range.
static void testSubscripts(scf::ForOp nest) {
  for (const Access &access : collectAccesses(nest)) {
    ExprBuilder b(access.op);
    Value isInRange = b.constant(b.getBuilder().getI1Type(), 1);
    for (auto [index, size] :
         llvm::zip_equal(access.getIndices(), access.getType().getShape()))
      isInRange = b.create<arith::AndIOp>(
          isInRange, b.compare(CmpIPredicate::ult, index, size));
    guard(access.op, isInRange, [&](OpBuilder &builder) {
      return llvm::map_to_vector(access.op->getResultTypes(), [&](Type type) {
        return createConstant(builder, b.getLoc(), type, 0);
      });
    });
  }
}

/// Declares a copy of `object` before `nest`, which then uses that.
static void makePrivate(MemoryObject object, scf::ForOp nest) {
  OpBuilder builder(nest);
  Value copy;
  nest.walk([&](Operation *op) {
    if (!isa<LoadOp, StoreOp, ClearOp>(op))
      return;
    OpOperand &ref = op->getOpOperand(isa<StoreOp>(op));
    if (getUnderlyingObject(ref.get()) != object)
      return;
    if (!copy)
      copy = LocalOp::create(builder, nest.getLoc(), ref.get().getType(),
                             "private");
    ref.set(copy);
  });
}

/// A loop over all shares that there could be. It is not worth optimising.
static scf::ForOp createShareLoop(
    OpBuilder &builder, Location loc, ValueRange inits,
    function_ref<SmallVector<Value>(ExprBuilder &, Value, ValueRange)> body) {
  Type i64 = builder.getI64Type();
  Value lower = createConstant(builder, loc, i64, 0);
  scf::ForOp loop = createLoop(
      builder, loc, lower, createConstant(builder, loc, i64, kMaxShares), 1,
      inits, [&](OpBuilder &inside, Value share, ValueRange carried) {
        ExprBuilder b(inside.getBlock(), inside.getInsertionPoint(), loc);
        return body(b, b.resize(share, inside.getI32Type()), carried);
      });
  markLoop(loop, kShortAttrName);
  return loop;
}

/// Makes the result `index` of `nest` come from an array with a partial result
/// for each share, which is returned. `nest` then starts from the identity.
static Value combineShares(scf::ForOp nest, unsigned index,
                           const Reduction &reduction) {
  reduction.dropFacts();
  OpBuilder builder(nest);
  Location loc = nest.getLoc();
  Type i32 = builder.getI32Type();
  Value identity = createConstant(builder, loc, i32, reduction.getIdentity());
  Value partials =
      LocalOp::create(builder, loc, RefType::get(kMaxShares, i32), "partial");
  createShareLoop(
      builder, loc, {}, [&](ExprBuilder &b, Value share, ValueRange) {
        StoreOp::create(b.getBuilder(), loc, identity, partials, share);
        return SmallVector<Value>();
      });

  builder.setInsertionPointAfter(nest);
  scf::ForOp total = createShareLoop(
      builder, loc, nest.getInitArgs()[index],
      [&](ExprBuilder &b, Value share, ValueRange sofar) -> SmallVector<Value> {
        Value part = LoadOp::create(b.getBuilder(), loc, partials, share);
        return {reduction.combine(b.getBuilder(), loc, sofar[0], part)};
      });
  nest.getResult(index).replaceAllUsesWith(total.getResult(0));
  nest.getInitArgsMutable()[index].set(identity);
  return partials;
}

//===----------------------------------------------------------------------===//
// Arguments
//===----------------------------------------------------------------------===//

namespace {
/// Brings the caller's values into the function.
class Captures {
public:
  /// The call will be made just before `place`.
  Captures(FuncOp function, Operation *place)
      : function(function), caller(place), bounds(place),
        entry(&function.front().front()) {
    for (int64_t number : {0, 1})
      arguments.push_back(
          caller.constant(function.getArgumentTypes()[0], number));
  }

  void createCall() {
    SmallVector<OpOperand *> outside;
    function.walk([&](Operation *op) {
      for (OpOperand &operand : op->getOpOperands())
        if (!isDefinedIn(operand.get(), function))
          outside.push_back(&operand);
    });
    for (OpOperand *operand : outside)
      operand->set(import(operand->get(), 0));
    function.setType(
        caller.getBuilder().getFunctionType(ValueRange(arguments), {}));
    CallOp::create(caller.getBuilder(), function.getLoc(), function, arguments);
  }

private:
  Value import(Value value, unsigned depth) {
    if (Value known = imported.lookupOrNull(value))
      return known;
    Operation *op = value.getDefiningOp();
    bool isRef = isa<RefType>(value.getType());
    if (op && op->getNumRegions() == 0 && isPure(op) &&
        (isRef || op->getNumOperands() == 0 || depth < kMaxRecomputedDepth)) {
      for (Value operand : op->getOperands())
        import(operand, depth + 1);
      entry.getBuilder().clone(*op, imported);
    } else {
      imported.map(value, isRef ? passArray(value) : passScalar(value));
    }
    return imported.lookup(value);
  }

  Value pass(Value value) {
    arguments.push_back(value);
    return function.front().addArgument(value.getType(), value.getLoc());
  }

  Value passArray(Value ref) {
    if (cast<RefType>(ref.getType()).isSized())
      ref =
          SliceOp::create(caller.getBuilder(), ref.getLoc(), ref, ValueRange());
    return pass(ref);
  }

  /// Clamping a parameter to its range changes nothing, but shows that range.
  Value passScalar(Value value) {
    Value parameter = pass(value);
    if (!value.getType().isInteger(32) && !value.getType().isInteger(64))
      return parameter;
    Interval range = bounds.getRange(value);
    return entry.withConstant<arith::MinSIOp>(
        entry.withConstant<arith::MaxSIOp>(parameter, range.min), range.max);
  }

  FuncOp function;
  ExprBuilder caller;
  Bounds bounds;
  ExprBuilder entry;
  IRMapping imported;
  SmallVector<Value> arguments;
};
} // namespace

static FuncOp createFunction(scf::ForOp nest, SymbolTable &symbols) {
  auto caller = nest->getParentOfType<FuncOp>();
  OpBuilder builder(nest.getContext());
  SmallVector<Type> shareTypes(kShareArguments, builder.getI32Type());
  auto function = FuncOp::create(builder, nest.getLoc(),
                                 (caller.getSymName() + ".parallel").str(),
                                 builder.getFunctionType(shareTypes, {}));
  function->setDiscardableAttr(kParallelAttrName, builder.getUnitAttr());
  symbols.insert(function, caller->getIterator());
  builder.setInsertionPointToEnd(function.addEntryBlock());
  ReturnOp::create(builder, nest.getLoc(), ValueRange());
  return function;
}

FuncOp sysy::outline(Sharing sharing, SymbolTable &symbols) {
  scf::ForOp nest = sharing.nest;
  Location loc = nest.getLoc();
  if (sharing.needsLastIteration)
    peelLastIteration(nest);
  int64_t lineGrain = getLineGrain(sharing.loops, Target::of(nest));
  if (sharing.testsSubscripts)
    testSubscripts(nest);
  SmallVector<Value> partials;
  for (auto [index, reduction] : llvm::enumerate(sharing.reductions)) {
    partials.push_back(reduction ? combineShares(nest, index, *reduction)
                                 : Value());
    // Any other value is left by the last iteration, which does not read it.
    nest.getResult(index).replaceAllUsesWith(nest.getInitArgs()[index]);
  }

  FuncOp function = createFunction(nest, symbols);
  Operation *place = nest->getNextNode(), *end = &function.front().back();
  nest->moveBefore(end);
  for (MemoryObject object : sharing.scratch)
    makePrivate(object, nest);
  ValueRange results = restrictToShare(sharing, function, lineGrain);
  OpBuilder builder(end);
  for (auto [result, array] : llvm::zip_equal(results, partials))
    if (array)
      StoreOp::create(builder, loc, result, array, function.getArgument(0));
  Captures(function, place).createCall();
  return function;
}
