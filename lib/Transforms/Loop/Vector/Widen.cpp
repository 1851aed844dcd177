//===- Widen.cpp - Write a loop as one over strips of lanes ---------------===//
//
//   for i { if (a[i] > 0) s += a[i] * k }
//     =>  total = splat(s)
//         for i step lanes { n = min(lanes, end - i);  v = load a[i] for n
//                            total = reduce(total, select(v > 0, v * k, 0)) }
//         s = first(total)
//
// What is the same in all lanes stays scalar, and so do inner loops and the
// branches on such values. Any other branch becomes a mask. In each strip, a
// reduction starts from its identity in every lane.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Vector/LaneBuilder.h"
#include "Transforms/Loop/Vector/Vectorize.h"

using namespace mlir;
using namespace mlir::sysy;
using lanes::isVector;

namespace {
class Widener {
public:
  Widener(const VectorPlan &plan, VectorLoop &result)
      : plan(plan), loop(plan.loop), result(result),
        b(result.body, loop.getLoc(), nullptr) {}

  void run();

private:
  struct Address {
    Value base, offset, spread;
  };

  /// A vector or a scalar of at most 32 bits.
  Value get(Value value);
  /// As a loop carries it, or a branch gives it: a vector if `like` varies.
  Value getLike(Value value, Value like);
  Type getType(Value value);
  void set(Value value, Value widened);
  SmallVector<Value> widenBlock(Block &block, Value mask, ValueRange like = {});
  void widenOp(Operation *op, Value mask);
  Address getAddress(const Access &access);
  void widenLoop(scf::ForOp inner);
  void widenBranch(ConditionalOpInterface branch, Value mask);
  void keepBranch(ConditionalOpInterface branch, Value mask);
  SmallVector<Value> widenStrip(Value start, Value lanes, ValueRange totals);

  const VectorPlan &plan;
  scf::ForOp loop;
  VectorLoop &result;
  LaneBuilder b;
  Type i32 = b.getBuilder().getI32Type(), i64 = b.getBuilder().getI64Type();
  /// The values that are the same in all lanes, and the induction variable of
  /// the first lane.
  IRMapping scalars;
  DenseMap<Value, Value> vectors;
  /// From one lane's induction variable to the next's.
  int64_t laneStep = plan.isReversed ? -getStep(loop) : getStep(loop);
};
} // namespace

Value Widener::get(Value value) {
  if (plan.varies(value))
    return vectors.at(value);
  Value scalar = scalars.lookupOrDefault(value);
  return scalar.getType() == i64 ? b.resize(scalar, i32) : scalar;
}

Value Widener::getLike(Value value, Value like) {
  return plan.varies(like) ? b.toVector(get(value))
                           : scalars.lookupOrDefault(value);
}

Type Widener::getType(Value value) {
  if (!plan.varies(value))
    return value.getType();
  return lanes::getVectorType(value.getType() == i64 ? i32 : value.getType(),
                              1);
}

void Widener::set(Value value, Value widened) {
  if (plan.varies(value))
    vectors[value] = widened;
  else
    scalars.map(value, widened);
}

Widener::Address Widener::getAddress(const Access &access) {
  const RefType type = access.getType();
  const bool isStrided = plan.isStrided(access);
  Value offset = b.constant(i64, 0), spread = isStrided ? offset : b.word(0);
  for (auto [dimension, index] : llvm::enumerate(access.getIndices())) {
    const int64_t stride = type.getStride(dimension);
    const Polynomial &subscript = access.subscripts[dimension];
    if (!plan.varies(index)) {
      offset = b.add(offset, b.mul(b.resize(get(index), i64), stride));
    } else if (isStrided) {
      const Polynomial step =
          subscript.factorOf(loop.getInductionVar()) * laneStep;
      offset = b.add(
          offset,
          b.mul(b.resize(buildPolynomial(b, subscript, i32, scalars), i64),
                stride));
      spread = b.add(
          spread,
          b.mul(b.resize(buildPolynomial(b, step, i32, scalars), i64), stride));
    } else {
      spread = b.apply(
          "add", {b.apply("mul", {get(index),
                                  b.word(stride * RefType::kElementBytes)}),
                  spread});
      // A parameter's first subscript may be negative, and a distance may not.
      if (dimension == 0 && !type.isSized() &&
          Bounds(access.op).of(index).min < 0) {
        spread = b.apply("add", {spread, b.word(INT32_MIN)});
        offset = b.add(offset, INT32_MIN / RefType::kElementBytes);
      }
    }
  }
  return {scalars.lookupOrDefault(access.ref), offset,
          isStrided ? spread : b.toVector(spread)};
}

void Widener::widenLoop(scf::ForOp inner) {
  SmallVector<Value> inits;
  for (auto [init, carried] :
       llvm::zip(inner.getInitArgs(), inner.getRegionIterArgs()))
    inits.push_back(getLike(init, carried));
  auto copy =
      scf::ForOp::create(b.getBuilder(), inner.getLoc(),
                         scalars.lookupOrDefault(inner.getLowerBound()),
                         scalars.lookupOrDefault(inner.getUpperBound()),
                         scalars.lookupOrDefault(inner.getStep()), inits,
                         [](OpBuilder &, Location, Value, ValueRange) {});
  result.origins[copy] = inner;
  for (auto [old, widened] : llvm::zip(inner.getBody()->getArguments(),
                                       copy.getBody()->getArguments()))
    set(old, widened);
  {
    const OpBuilder::InsertionGuard guard(b.getBuilder());
    b.getBuilder().setInsertionPointToEnd(copy.getBody());
    const SmallVector<Value> next =
        widenBlock(*inner.getBody(), nullptr, inner.getResults());
    scf::YieldOp::create(b.getBuilder(), inner.getLoc(), next);
  }
  for (auto [old, widened] : llvm::zip(inner.getResults(), copy.getResults()))
    set(old, widened);
}

void Widener::keepBranch(ConditionalOpInterface branch, Value mask) {
  const auto types = llvm::map_to_vector(
      branch->getResults(), [&](Value value) { return getType(value); });
  auto copy = scf::IfOp::create(b.getBuilder(), branch.getLoc(), types,
                                get(branch.getCondition()),
                                /*addThenBlock=*/true, /*addElseBlock=*/true);
  for (bool outcome : {true, false}) {
    const OpBuilder::InsertionGuard guard(b.getBuilder());
    b.getBuilder().setInsertionPointToEnd(outcome ? copy.thenBlock()
                                                  : copy.elseBlock());
    SmallVector<Value> values;
    if (Block *arm = branch.getArm(outcome))
      values = widenBlock(*arm, mask, branch->getResults());
    else if (branch.isShortCircuit())
      values = {getLike(branch.getCondition(), branch->getResult(0))};
    scf::YieldOp::create(b.getBuilder(), branch.getLoc(), values);
  }
  for (auto [old, widened] : llvm::zip(branch->getResults(), copy.getResults()))
    set(old, widened);
}

void Widener::widenBranch(ConditionalOpInterface branch, Value mask) {
  Value condition = b.toVector(get(branch.getCondition()));
  auto widenArm = [&](bool outcome) -> SmallVector<Value> {
    Block *arm = branch.getArm(outcome);
    if (!arm)
      return {condition};
    Value taken = outcome ? condition : b.apply("not", {condition});
    return widenBlock(*arm, mask ? b.apply("both", {mask, taken}) : taken);
  };
  const SmallVector<Value> ifTrue = widenArm(true), ifFalse = widenArm(false);
  for (auto [value, first, second] :
       llvm::zip(branch->getResults(), ifTrue, ifFalse))
    set(value, b.choose(condition, first, second));
}

void Widener::widenOp(Operation *op, Value mask) {
  if (auto inner = dyn_cast<scf::ForOp>(op))
    return widenLoop(inner);
  if (auto branch = dyn_cast<ConditionalOpInterface>(op))
    return plan.varies(branch.getCondition()) ? widenBranch(branch, mask)
                                              : keepBranch(branch, mask);

  OpBuilder &builder = b.getBuilder();
  if (auto store = dyn_cast<StoreOp>(op)) {
    const Address address = getAddress(*Access::of(op));
    lanes::StoreOp::create(builder, op->getLoc(), address.base, address.offset,
                           address.spread, b.toVector(get(store.getValue())),
                           mask, b.length);
    return;
  }
  Value value = op->getResult(0);
  if (!plan.varies(value)) {
    Operation *copy = builder.clone(*op, scalars);
    if (mask)
      dropProvedFacts(copy);
  } else if (plan.needed.contains(value) && isa<LoadOp>(op)) {
    const Address address = getAddress(*Access::of(op));
    set(value, lanes::LoadOp::create(builder, op->getLoc(), getType(value),
                                     address.base, address.offset,
                                     address.spread, mask, b.length));
  } else if (plan.needed.contains(value)) {
    Operation *before =
        builder.getBlock()->empty() ? nullptr : &builder.getBlock()->back();
    const auto operands = llvm::map_to_vector(
        op->getOperands(), [&](Value operand) { return get(operand); });
    set(value, b.widen(op, operands,
                       isa<arith::DivSIOp, arith::RemSIOp>(op) &&
                           Bounds(op).of(op->getOperand(0)).min >= 0));
    for (Operation *made = builder.getBlock()->empty()
                               ? nullptr
                               : &builder.getBlock()->back();
         made != before; made = made->getPrevNode())
      made->setLoc(op->getLoc());
  }
}

/// Gives what the block yields: as it comes, or as `like` needs it.
SmallVector<Value> Widener::widenBlock(Block &block, Value mask,
                                       ValueRange like) {
  for (Operation &op : block.without_terminator())
    widenOp(&op, mask);
  SmallVector<Value> yielded;
  for (auto [index, value] :
       llvm::enumerate(block.getTerminator()->getOperands()))
    yielded.push_back(like.empty() ? get(value) : getLike(value, like[index]));
  return yielded;
}

SmallVector<Value> Widener::widenStrip(Value start, Value lanes,
                                       ValueRange totals) {
  const int64_t step = getStep(loop);
  Value left = b.withConstant<arith::DivSIOp>(
      b.add(b.sub(loop.getUpperBound(), start), step - 1), step);
  b.length = b.create<arith::MinSIOp>(left, lanes);
  Value iv = loop.getInductionVar();
  Value first =
      plan.isReversed ? b.add(start, b.mul(b.add(b.length, -1), step)) : start;
  scalars.map(iv, first);
  if (plan.needed.contains(iv)) {
    Value numbers = lanes::StepOp::create(b.getBuilder(), loop.getLoc(),
                                          getType(iv), b.length);
    vectors[iv] = b.apply("add", {b.apply("mul", {numbers, b.word(laneStep)}),
                                  b.resize(first, i32)});
  }
  // The bits of -0.0 are those of the least int.
  for (auto [carried, name] :
       llvm::zip(loop.getRegionIterArgs(), plan.reductions))
    vectors[carried] =
        createConstant(b.getBuilder(), loop.getLoc(), carried.getType(),
                       name == "add"   ? 0
                       : name == "min" ? INT32_MAX
                                       : INT32_MIN);

  SmallVector<Value> next = widenBlock(*loop.getBody(), nullptr);
  for (auto [terms, total, name] : llvm::zip(next, totals, plan.reductions))
    terms =
        lanes::ReduceOp::create(b.getBuilder(), loop.getLoc(), total.getType(),
                                name, total, b.toVector(terms), b.length);
  return next;
}

void Widener::run() {
  OpBuilder &builder = b.getBuilder();
  Location loc = loop.getLoc();
  Value lanes = lanes::CountOp::create(builder, loc, i64, 1),
        one = b.length = b.constant(i64, 1);
  const auto totals = llvm::map_to_vector(
      loop.getInitArgs(), [&](Value init) { return b.toVector(init); });
  scf::ForOp strips = result.strips = scf::ForOp::create(
      builder, loc, loop.getLowerBound(), loop.getUpperBound(),
      b.mul(lanes, getStep(loop)), totals,
      [](OpBuilder &, Location, Value, ValueRange) {});
  builder.setInsertionPointToEnd(strips.getBody());
  const SmallVector<Value> next =
      widenStrip(strips.getInductionVar(), lanes, strips.getRegionIterArgs());
  scf::YieldOp::create(builder, loc, next);

  builder.setInsertionPointAfter(strips);
  SmallVector<Value> results;
  for (auto [total, type] :
       llvm::zip(strips.getResults(), loop.getResultTypes()))
    results.push_back(lanes::FirstOp::create(builder, loc, type, total, one));
  scf::YieldOp::create(builder, loc, results);
}

VectorLoop::VectorLoop(const VectorPlan &plan) {
  scf::ForOp loop = plan.loop;
  OpBuilder nowhere(loop.getContext());
  // Any value will do as the condition, until there is a place for one.
  auto branch = scf::IfOp::create(nowhere, loop.getLoc(), loop.getResultTypes(),
                                  loop.getLowerBound(),
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  holder = branch.getOperation();
  body = branch.thenBlock();
  Widener(plan, *this).run();

  SmallVector<Operation *> ops;
  body->walk([&](Operation *op) { ops.push_back(op); });
  for (Operation *op : llvm::reverse(ops))
    if (op->getNumRegions() == 0 && op->getNumResults() == 1 && op->use_empty())
      op->erase();
}

void VectorLoop::setGroup(unsigned group) {
  auto resize = [&](ValueRange values) {
    for (Value value : values)
      if (auto type = dyn_cast<VectorType>(value.getType()))
        value.setType(lanes::getVectorType(type.getElementType(), group));
  };
  body->walk([&](Operation *op) {
    resize(op->getResults());
    if (auto inner = dyn_cast<scf::ForOp>(op))
      resize(inner.getRegionIterArgs());
    if (auto count = dyn_cast<lanes::CountOp>(op))
      count.setGroup(group);
  });
}
