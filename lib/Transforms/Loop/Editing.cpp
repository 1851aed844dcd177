//===- Editing.cpp - Building blocks of loop transformations --------------===//

#include "SysY/Transforms/Loop/Editing.h"

#include "Transforms/Loop/Common.h"

using namespace mlir;
using namespace mlir::sysy;
using arith::CmpIPredicate;

static Value buildSpan(ExprBuilder &b, scf::ForOp loop) {
  return b.sub(loop.getUpperBound(), loop.getLowerBound());
}

/// The number of steps in `span`, which is not negative.
static Value divideSpan(ExprBuilder &b, scf::ForOp loop, Value span) {
  int64_t step = getStep(loop);
  return b.withConstant<arith::DivSIOp>(b.add(span, step - 1), step);
}

Value sysy::buildTripCount(ExprBuilder &b, scf::ForOp loop) {
  return divideSpan(b, loop,
                    b.withConstant<arith::MaxSIOp>(buildSpan(b, loop), 0));
}

Value sysy::buildInductionVar(ExprBuilder &b, scf::ForOp loop,
                              Value iterations) {
  return b.add(loop.getLowerBound(), b.mul(iterations, getStep(loop)));
}

Value sysy::buildOffsetInductionVar(OpBuilder &builder, Value iv,
                                    int64_t offset) {
  if (offset == 0)
    return iv;
  Location loc = iv.getLoc();
  return arith::AddIOp::create(
      builder, loc, iv, createConstant(builder, loc, iv.getType(), offset),
      arith::IntegerOverflowFlags::nsw);
}

scf::ForOp sysy::createLoop(OpBuilder &builder, Location loc, Value lower,
                            Value upper, int64_t step, ValueRange inits,
                            BodyBuilder body) {
  return scf::ForOp::create(
      builder, loc, lower, upper,
      createConstant(builder, loc, builder.getI64Type(), step), inits,
      [&](OpBuilder &inside, Location, Value iv, ValueRange carried) {
        scf::YieldOp::create(inside, loc, body(inside, iv, carried));
      });
}

Value sysy::enterNewLoop(OpBuilder &builder, Location loc, Value lower,
                         Value upper, int64_t step) {
  Value stride = createConstant(builder, loc, builder.getI64Type(), step);
  auto loop = scf::ForOp::create(builder, loc, lower, upper, stride);
  builder.setInsertionPointToStart(loop.getBody());
  return loop.getInductionVar();
}

scf::ForOp sysy::cutIntoStrips(scf::ForOp loop, int64_t length) {
  OpBuilder builder(loop->getNextNode());
  Value upper = loop.getUpperBound();
  int64_t step = getStep(loop) * length;
  auto enter = [&](OpBuilder &at, Value start, ValueRange carried) {
    Value end = buildOffsetInductionVar(at, start, step);
    loop.setUpperBound(arith::MinSIOp::create(at, loop.getLoc(), end, upper));
    loop.setLowerBound(start);
    loop.getInitArgsMutable().assign(carried);
    loop->moveBefore(at.getBlock(), at.getInsertionPoint());
    return SmallVector<Value>(loop.getResults());
  };
  scf::ForOp strips = createLoop(builder, loop.getLoc(), loop.getLowerBound(),
                                 upper, step, loop.getInitArgs(), enter);
  loop->replaceUsesWithIf(strips.getResults(), [&](OpOperand &use) {
    return use.getOwner()->getParentOp() != strips;
  });
  return strips;
}

SmallVector<Value> sysy::cloneIteration(OpBuilder &builder, scf::ForOp loop,
                                        Value iv, ValueRange carried) {
  IRMapping mapping;
  mapping.map(loop.getInductionVar(), iv);
  mapping.map(loop.getRegionIterArgs(), carried);
  cloneOps(builder, loop.getBody()->without_terminator(), mapping);
  return lookUpAll(mapping, loop.getYieldedValues());
}

Value sysy::recompute(Value value, Operation *scope, OpBuilder &builder,
                      IRMapping &mapping) {
  if (!mapping.contains(value) && isDefinedIn(value, scope)) {
    Operation *op = value.getDefiningOp();
    for (Value operand : op->getOperands())
      recompute(operand, scope, builder, mapping);
    dropProvedFacts(builder.clone(*op, mapping));
  }
  return mapping.lookupOrDefault(value);
}

scf::ForOp sysy::appendCopy(scf::ForOp loop) {
  OpBuilder builder(loop.getContext());
  builder.setInsertionPointAfter(loop);
  auto copy = cast<scf::ForOp>(builder.clone(*loop));
  loop->replaceAllUsesWith(copy);
  copy.getInitArgsMutable().assign(loop.getResults());
  return copy;
}

void sysy::splitOffRemainder(scf::ForOp loop, int64_t factor) {
  if (std::optional<int64_t> iterations = getConstantTripCount(loop);
      iterations && *iterations % factor == 0)
    return;
  // Behind the guard, the span is positive.
  addZeroTripCheck(loop);
  ExprBuilder b(loop);
  Value iterations = divideSpan(b, loop, buildSpan(b, loop));
  Value end = buildInductionVar(
      b, loop, b.withConstant<arith::AndIOp>(iterations, -factor));
  scf::ForOp remainder = appendCopy(loop);
  markLoop(remainder, kShortAttrName);
  loop.setUpperBound(end);
  remainder.setLowerBound(end);
}

scf::IfOp sysy::guard(Operation *op, Value condition,
                      function_ref<SmallVector<Value>(OpBuilder &)> otherwise) {
  OpBuilder builder(op);
  Location loc = op->getLoc();
  auto branch = scf::IfOp::create(builder, loc, op->getResultTypes(), condition,
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  op->replaceAllUsesWith(branch);
  builder.setInsertionPointToEnd(branch.thenBlock());
  op->moveBefore(scf::YieldOp::create(builder, loc, op->getResults()));
  builder.setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(builder, loc, otherwise(builder));
  return branch;
}

Operation *sysy::version(Operation *loop, Value condition) {
  Operation *copy = nullptr;
  guard(loop, condition, [&](OpBuilder &builder) {
    copy = builder.clone(*loop);
    return SmallVector<Value>(copy->getResults());
  });
  return copy;
}

/// The offsets from its reference of the first and the last element that
/// `access` touches in `nest`. It moves evenly, so they lie at corners.
static std::pair<Value, Value> buildReach(ExprBuilder &b, const Access &access,
                                          scf::ForOp nest) {
  SmallVector<scf::ForOp> loops;
  for (Operation *op = access.op; op != nest;)
    loops.push_back(cast<scf::ForOp>(op = op->getParentOp()));
  Type i64 = b.getBuilder().getI64Type();
  auto buildOffset = [&](scf::ForOp inLastIteration) {
    IRMapping mapping;
    for (scf::ForOp loop : loops)
      mapping.map(
          loop.getInductionVar(),
          loop == inLastIteration
              ? buildInductionVar(b, loop, b.add(buildTripCount(b, loop), -1))
              : loop.getLowerBound());
    Value offset = b.constant(i64, 0);
    for (auto [dimension, subscript] : llvm::enumerate(access.subscripts)) {
      Value index =
          buildPolynomial(b, subscript, b.getBuilder().getI32Type(), mapping);
      offset = b.add(offset, b.mul(b.resize(index, i64),
                                   access.getType().getStride(dimension)));
    }
    return offset;
  };
  Value start = buildOffset({}), first = start, last = start;
  for (scf::ForOp loop : loops) {
    Value move = b.sub(buildOffset(loop), start);
    first = b.add(first, b.withConstant<arith::MinSIOp>(move, 0));
    last = b.add(last, b.withConstant<arith::MaxSIOp>(move, 0));
  }
  return {first, last};
}

Value sysy::buildPolynomial(ExprBuilder &b, const Polynomial &polynomial,
                            Type type, const IRMapping &mapping) {
  auto buildAtom = [&](Value atom) {
    return b.resize(mapping.lookupOrDefault(atom), type);
  };
  Value sum = b.constant(type, 0);
  for (const Polynomial::Term &term : polynomial.getTerms()) {
    Value product = buildAtom(term.first);
    if (term.second)
      product = b.mul(product, buildAtom(term.second));
    sum = b.add(sum, b.mul(product, term.coefficient));
  }
  return b.add(sum, polynomial.getOffset());
}

Value sysy::buildTestOf(const Assumptions &assumptions, scf::ForOp nest) {
  ExprBuilder b(nest);
  Type i64 = b.getBuilder().getI64Type();
  const bool canTest =
      assumptions.disjoint.empty() || !Target::of(nest).isKoopa;
  Value holds = b.constant(b.getBuilder().getI1Type(), canTest);
  if (!canTest)
    return holds;
  for (auto [loop, length] : assumptions.rowFits)
    holds = b.create<arith::AndIOp>(
        holds, b.compare(CmpIPredicate::sle, scf::ForOp(loop).getUpperBound(),
                         b.resize(length, i64)));
  for (const auto &[one, other] : assumptions.disjoint) {
    auto [oneFirst, oneLast] = buildReach(b, one, nest);
    auto [otherFirst, otherLast] = buildReach(b, other, nest);
    Value bytes =
        DistanceOp::create(b.getBuilder(), b.getLoc(), one.ref, other.ref);
    Value isAfter =
        b.compare(CmpIPredicate::sgt, bytes,
                  b.mul(b.sub(oneLast, otherFirst), RefType::kElementBytes));
    Value isBefore =
        b.compare(CmpIPredicate::slt, bytes,
                  b.mul(b.sub(oneFirst, otherLast), RefType::kElementBytes));
    holds = b.create<arith::AndIOp>(holds,
                                    b.create<arith::OrIOp>(isAfter, isBefore));
  }
  return holds;
}

void sysy::versionOn(scf::ForOp nest, const Assumptions &assumptions) {
  if (assumptions.size() != 0)
    markLoop(version(nest, buildTestOf(assumptions, nest)), kColdAttrName);
}

void sysy::runOnlyIf(scf::ForOp loop, Value condition) {
  guard(loop, condition,
        [&](OpBuilder &) { return SmallVector<Value>(loop.getInitArgs()); });
}

bool sysy::addZeroTripCheck(scf::ForOp loop, Value lower, Value upper) {
  Bounds bounds(loop);
  if (bounds.of(lower).max < bounds.of(upper).min)
    return false;
  runOnlyIf(loop, ExprBuilder(loop).compare(CmpIPredicate::slt, lower, upper));
  return true;
}

void sysy::addZeroTripCheck(scf::ForOp loop) {
  addZeroTripCheck(loop, loop.getLowerBound(), loop.getUpperBound());
}

void sysy::markLoop(Operation *loop, StringRef name) {
  loop->setDiscardableAttr(name, UnitAttr::get(loop->getContext()));
}
