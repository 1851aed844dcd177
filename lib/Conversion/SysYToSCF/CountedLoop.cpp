//===- CountedLoop.cpp - Recognising and raising a counted loop -----------===//
//
//   while (i <= n) { ...; i = i + 2; }   =>   scf.for %iv = i to n + 1 step 2
//
// The bounds are 64 bits wide, and a loop that counts down counts the negated
// values up. The two loops agree unless the 32-bit induction variable wraps
// before the test stops it. Where `RecurrenceAnalysis` cannot rule that out, a
// test before the nest keeps the original for the bounds that allow it.
//
//===----------------------------------------------------------------------===//

#include "CountedLoop.h"

#include "Analysis/Memory/MemoryAnalysis.h"
#include "Analysis/Recurrence.h"
#include "SysY/Analysis/Bounds.h"
#include "SysY/Analysis/Loops.h"
#include "SysY/Dialect/SysY/Exits.h"
#include "SysY/Transforms/Loop/Editing.h"

using namespace mlir;
using namespace mlir::sysy;
using arith::CmpIPredicate;

/// The largest nest that is worth keeping twice.
static constexpr unsigned kMaxVersionedSize = 300;

namespace {
struct CountedLoop : ExitTest {
  int64_t getSign() const { return getStep() > 0 ? 1 : -1; }
  /// The most that `bound`, with the sign, can be without a step wrapping.
  int64_t getLimit() const {
    return (getStep() > 0 ? INT32_MAX : -int64_t(INT32_MIN)) -
           std::abs(getStep()) + (isInclusive() ? 0 : 1);
  }

  WhileOp loop;
  /// The branch whose one arm, `exit`, breaks.
  IfOp test;
  Block *exit = nullptr;
  NoWrap noWrap = NoWrap::Unproved;
};
} // namespace

/// If `tested` is an induction variable plus or minus an invariant, and perhaps
/// a constant, gives the loop a variable that equals that sum.
static void carrySum(Value tested, const RecurrenceAnalysis &recurrences,
                     ArrayRef<Operation *> exits) {
  const LoopView &view = recurrences.getLoop();
  std::optional<Addition> sum = Addition::of(tested);
  if (sum && !sum->step.value)
    sum = Addition::of(tested = sum->base);
  if (sum && view.isInvariant(sum->base))
    sum = Addition::of(tested, sum->step.value);
  if (!sum || (sum->step.value && !view.isInvariant(sum->step.value)))
    return;
  std::optional<InductionVariable> induction =
      recurrences.getInductionVariable(sum->base);
  if (!induction || induction->step.value)
    return;

  auto loop = cast<WhileOp>(view.getOp());
  ExprBuilder b(loop);
  Value start = induction->start, fixed = sum->step.value;
  loop.getInitsMutable().append(!fixed ? b.add(start, sum->step.factor)
                                : sum->step.factor > 0 ? b.add(start, fixed)
                                                       : b.sub(start, fixed));
  Value carried = loop.getBody()->addArgument(tested.getType(), loop.getLoc());
  tested.replaceAllUsesWith(carried);
  for (Operation *exit : exits)
    if (auto next = dyn_cast<ContinueOp>(exit))
      next.getValuesMutable().append(
          ExprBuilder(next).add(carried, induction->step.factor));
}

/// Finds the loop's only break, in a branch before which nothing has an effect.
static const char *matchExit(CountedLoop &counted,
                             ArrayRef<Operation *> exits) {
  if (llvm::count_if(exits, llvm::IsaPred<BreakOp>) != 1 ||
      hasEscapingExit(counted.loop))
    return "it does not have exactly one way out";
  Block *exit = (*llvm::find_if(exits, llvm::IsaPred<BreakOp>))->getBlock();
  auto first = llvm::find_if_not(*counted.loop.getBody(),
                                 [](Operation &op) { return onlyReads(&op); });
  if (&*first != exit->getParentOp() || llvm::any_of(*exit, [](Operation &op) {
        return op.getNumRegions() != 0;
      }))
    return "its test is not a plain one at its top";
  counted.test = cast<IfOp>(*first);
  counted.exit = exit;
  return nullptr;
}

static const char *matchInductionVar(CountedLoop &counted,
                                     ArrayRef<Operation *> exits) {
  RecurrenceAnalysis recurrences{LoopView(counted.loop)};
  std::optional<Comparison> goesOn = recurrences.getExitComparison();
  if (!goesOn || !goesOn->lhs.getType().isInteger(32))
    return "its test is not one comparison of ints";
  if (isDefinedIn(goesOn->rhs, counted.loop))
    return "its bound may change";
  carrySum(goesOn->lhs, recurrences, exits);
  std::optional<ExitTest> test = recurrences.getExitTest();
  if (!test)
    return "it tests no induction variable with a constant step";
  if (!test->approachesBound())
    return "its induction variable does not move towards its bound";
  static_cast<ExitTest &>(counted) = *test;
  counted.noWrap = recurrences.proveNoWrap(*test);
  return nullptr;
}

/// Moves what the test's other arm holds behind the test, into the body.
static void flattenTest(CountedLoop &counted) {
  IfOp test = counted.test;
  Block &body = *test->getBlock();
  Block &arm = *(counted.exit == test.getThenBlock() ? test.getElseBlock()
                                                     : test.getThenBlock());
  if (auto yield = dyn_cast<YieldOp>(arm.back())) {
    test->replaceAllUsesWith(yield.getOperands());
    yield.erase();
  } else {
    while (&body.back() != test)
      body.back().erase();
  }
  body.getOperations().splice(std::next(test->getIterator()),
                              arm.getOperations());
  OpBuilder builder = OpBuilder::atBlockEnd(&arm);
  YieldOp::create(builder, test.getLoc());
  counted.test =
      cast<IfOp>(eraseResults(test, BitVector(test.getNumResults(), true)));
}

static Value buildStart(ExprBuilder &b, CountedLoop &counted) {
  return b.add(counted.induction.start, counted.offset.factor);
}

/// The outermost counted nest around `loop` that does not define `values`.
static Operation *findNestToVersion(Operation *loop, ValueRange values) {
  for (Operation *outer = loop->getParentOp();
       isa<scf::ForOp>(outer) && estimateSize(outer) <= kMaxVersionedSize &&
       llvm::none_of(values,
                     [&](Value value) { return isDefinedIn(value, outer); });
       outer = outer->getParentOp())
    loop = outer;
  return loop;
}

/// Keeps the original nest for the runs in which the variable would wrap.
static bool preventWrapping(CountedLoop &counted) {
  int64_t sign = counted.getSign();
  Interval bound = Bounds(counted.loop).of(counted.bound) * sign;
  // A loop that prints or reads gains nothing from being counted.
  auto findOutput = [](Operation *op) {
    return isa<PutfOp>(op) || (isa<CallOp>(op) && op->getNumResults() == 0)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  if (bound.min > counted.getLimit() ||
      estimateSize(counted.loop) > kMaxVersionedSize ||
      counted.loop.walk(findOutput).wasInterrupted())
    return false;
  Operation *nest = findNestToVersion(
      counted.loop,
      {counted.bound,
       counted.isInequality() ? counted.induction.start : counted.bound});
  ExprBuilder b(nest);
  CmpIPredicate atMost = sign > 0 ? CmpIPredicate::sle : CmpIPredicate::sge;
  Value isSafe =
      counted.isInequality()
          ? b.compare(atMost, buildStart(b, counted), counted.bound)
          : b.compare(atMost, counted.bound, sign * counted.getLimit());
  markLoop(version(nest, isSafe), kColdAttrName);
  return true;
}

static void raise(CountedLoop &counted) {
  WhileOp loop = counted.loop;
  Block &body = *loop.getBody();
  unsigned position = counted.induction.variable.getArgNumber();
  ExprBuilder b(loop);
  OpBuilder &builder = b.getBuilder();
  Type i32 = builder.getI32Type(), i64 = builder.getI64Type();
  auto widen = [&](Value value) {
    return b.mul(b.resize(value, i64), counted.getSign());
  };
  // The inverse of `widen`, for the induction variable itself.
  auto narrow = [&](ExprBuilder &at, Value wide) {
    Value tested = at.create<arith::TruncIOp>(
        i32, at.mul(wide, counted.getSign()), arith::IntegerOverflowFlags::nsw);
    return at.add(tested, -counted.offset.factor);
  };

  SmallVector<Value> inits = loop.getInits();
  inits.erase(inits.begin() + position);
  Value lower = widen(buildStart(b, counted));
  Value upper = b.add(widen(counted.bound), counted.isInclusive());
  // The loop stands for the increment too, which lowering makes again.
  Location both = builder.getFusedLoc(
      {loop.getLoc(), body.back().getOperand(position).getLoc()});
  auto raised = scf::ForOp::create(
      builder, both, lower, upper, b.constant(i64, std::abs(counted.getStep())),
      inits, [](OpBuilder &, Location, Value, ValueRange) {});

  // The last test, which fails, and the way out come after the new loop.
  SmallVector<Value> finals = raised.getResults();
  finals.insert(
      finals.begin() + position,
      narrow(b, getStep(raised) == 1
                    ? b.create<arith::MaxSIOp>(lower, upper)
                    : buildInductionVar(b, raised, buildTripCount(b, raised))));
  IRMapping mapping;
  mapping.map(body.getArguments(), finals);
  for (Operation &op :
       llvm::make_range(body.begin(), counted.test->getIterator()))
    builder.clone(op, mapping);
  for (Operation &op : counted.exit->without_terminator())
    builder.clone(op, mapping);
  for (auto [result, value] :
       llvm::zip_equal(loop.getResults(), counted.exit->back().getOperands()))
    result.replaceAllUsesWith(mapping.lookupOrDefault(value));
  counted.test.erase();

  Block &newBody = *raised.getBody();
  ExprBuilder inside(&newBody, newBody.end(), loop.getLoc());
  SmallVector<Value> arguments(raised.getRegionIterArgs());
  arguments.insert(arguments.begin() + position,
                   narrow(inside, raised.getInductionVar()));
  for (auto [from, to] : llvm::zip_equal(body.getArguments(), arguments))
    from.replaceAllUsesWith(to);
  newBody.getOperations().splice(newBody.end(), body.getOperations());
  Operation &next = newBody.back();
  next.eraseOperand(position);
  scf::YieldOp::create(inside.getBuilder(), next.getLoc(), next.getOperands());
  next.erase();
  loop.erase();
}

const char *sysy::raiseCountedLoop(WhileOp loop) {
  CountedLoop counted;
  counted.loop = loop;
  joinBounds(loop);
  SmallVector<Operation *> exits = getExitsTo(loop);
  if (const char *reason = matchExit(counted, exits))
    return reason;
  if (const char *reason = matchInductionVar(counted, exits)) {
    bool goesOn = counted.exit == counted.test.getElseBlock();
    if (exits.size() != 2 || !isa<ContinueOp>(loop.getBody()->back()) ||
        !testInductionVarInstead(loop, counted.test, goesOn))
      return reason;
    return raiseCountedLoop(loop);
  }
  flattenTest(counted);
  if (!mergeContinues(*loop.getBody(), counted.test))
    return "a continue cannot become an if/else";
  if (counted.noWrap == NoWrap::Unproved && !preventWrapping(counted))
    return "its induction variable may wrap";
  raise(counted);
  return nullptr;
}
