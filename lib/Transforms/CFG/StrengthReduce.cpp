//===- StrengthReduce.cpp - Step pointers instead of subscripts -----------===//
//
//   do { s = s + a[i][k] * a[i][k + 1]; k = k + 1; } while (k < n)
//   =>
//   p = &a[i][k]; end = p + (n - k);
//   do { s = s + p[0] * p[1]; p = p + 1; } while (p < end)
//
// A pointer moves in 64 bits, but a subscript wraps in 32. They agree if the
// subscript provably never wraps, or if the access runs on every iteration: it
// is then in range each time, and two subscripts in range differ by their true
// step. Under a condition a subscript may wrap unseen and come back into range,
// unless its true value is always too small for that.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/CFG/Addresses.h"
#include "SysY/Analysis/IntExpr.h"
#include "SysY/Dialect/SysY/SysYOps.h"
#include "SysY/Support/Target.h"
#include "Transforms/CFG/Utils/PairBuilder.h"
#include "Utils/BodyPass.h"
#include "Utils/InductionExpander.h"

#define DEBUG_TYPE "sysy-strength-reduce"
ALWAYS_ENABLED_STATISTIC(numPointers, "pointers stepped");
ALWAYS_ENABLED_STATISTIC(numAccesses, "accesses through stepped pointers");
ALWAYS_ENABLED_STATISTIC(numTests, "exit tests moved to pointers");

namespace mlir::sysy {
#define GEN_PASS_DEF_STRENGTHREDUCE
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// These are stepped on every iteration but used only on some.
constexpr unsigned kMaxConditionalStreams = 4;
/// Sums share their operands, so the paths into one may double at each level.
constexpr unsigned kMaxSumDepth = 6;
/// Ints wrap modulo this.
constexpr int64_t kWrap = int64_t{1} << 32;

namespace {

/// A subscript that is linear in the iteration: `(index + constant) * stride`.
struct LinearSubscript {
  Value index;
  int64_t constant, stride;
  Linearity linearity;
  WrappedSum sum;
};

struct Access {
  Operation *op;
  Value base;
  SmallVector<LinearSubscript, 3> linear;
  /// Subscripts that are not linear, and constant bytes.
  SmallVector<Subscript, 1> rest;
  int64_t bytes = 0;
  bool isOnEveryIteration;
};

/// Accesses that share a pointer, which follows the linear indices of the
/// first.
struct Stream {
  SmallVector<std::pair<const Access *, int64_t>> members;
  /// The pointer before the loop, and after an iteration's step.
  Value start, next;
  Value step;
  /// The pointer in each iteration, unless the stream follows another's.
  Value pointer;
  /// It starts far from 2^63. One that is never used may be any product.
  bool isNear = false;
};

} // namespace

/// The values that the linear `index` would take in `block` if nothing wrapped.
/// Empty if they are unknown.
static Interval getTrueRange(Value index, Block *block,
                             RecurrenceAnalysis &recurrences,
                             const RangeAnalysis &ranges, unsigned depth = 0) {
  if (recurrences.getLinearity(index) == Linearity::Exact)
    return ranges.getAt(index, block);
  const IntExpr expr(index);
  if (depth++ == kMaxSumDepth || (!expr.is(IntOp::Add) && !expr.is(IntOp::Sub)))
    return {};
  const Interval a = getTrueRange(expr.lhs, block, recurrences, ranges, depth),
                 b = getTrueRange(expr.rhs, block, recurrences, ranges, depth);
  return expr.is(IntOp::Add) ? a + b : a - b;
}

/// Pointers may take half of the registers.
static unsigned getMaxStreams(Operation *op) {
  return llvm::divideCeil(Target::of(op).intRegisters, 2);
}

/// The true values of a subscript that cannot wrap into the range of `path`.
static Interval getUnambiguousRange(const AddressPath &path) {
  constexpr int64_t kReach = Target::kMaxObjectBytes / RefType::kElementBytes;
  // From an object's start, only what is not negative is in range.
  const bool isAtStart = isa_and_present<LLVM::AddressOfOp, LLVM::AllocaOp>(
                             path.base.getDefiningOp()) &&
                         path.subscripts.size() == 1;
  return {kReach - kWrap, kWrap - (isAtStart ? 1 : kReach)};
}

static std::optional<Access> analyze(Operation *op, const Loop &loop,
                                     const FlowGraph &graph,
                                     RecurrenceAnalysis &recurrences,
                                     const RangeAnalysis &ranges) {
  const AddressPath path(getPointerOperand(op)->get());
  Access access{op, path.base, {},
                {}, 0,         graph.dominates(op->getBlock(), loop.latch)};
  bool moves = false;
  for (const Subscript subscript : path.subscripts) {
    if (!subscript.index) {
      access.bytes += subscript.stride;
      continue;
    }
    const auto [index, constant] =
        peelConstant(subscript.index, /*isAccessed=*/true);
    Linearity linearity = recurrences.getLinearity(index);
    if (const Interval safe = getUnambiguousRange(path);
        linearity == Linearity::Wrapping && !access.isOnEveryIteration &&
        getTrueRange(index, op->getBlock(), recurrences, ranges)
            .isWithin(safe.min - constant, safe.max - constant))
      linearity = Linearity::Exact;
    if (linearity <
        (access.isOnEveryIteration ? Linearity::Wrapping : Linearity::Exact)) {
      if (linearity == Linearity::Wrapping)
        sysy::remark(
            op, "address not stepped: its subscript may wrap on iterations "
                "that skip it");
      access.rest.push_back({index, subscript.stride});
      access.bytes += constant * subscript.stride;
      continue;
    }
    access.linear.push_back({index, constant, subscript.stride, linearity, {}});
    access.linear.back().sum.expand(index, 1);
    moves |= !loop.isInvariant(index);
  }
  return moves && loop.isInvariant(path.base) ? std::optional(access)
                                              : std::nullopt;
}

/// How many bytes past the pointer of `leader` the linear part of `access` is.
static std::optional<int64_t> getDistance(const Access &leader,
                                          const Access &access,
                                          const FlowGraph &graph) {
  if (leader.base != access.base ||
      leader.linear.size() != access.linear.size())
    return std::nullopt;
  int64_t bytes = access.bytes;
  for (const auto &[first, other] : llvm::zip(leader.linear, access.linear)) {
    const auto gap =
        int32_t(uint32_t(other.sum.constant) - uint32_t(first.sum.constant));
    // Sums that agree modulo 2^32 agree exactly only if both are in range. An
    // iteration may leave before its leader runs, so that must have run
    // already.
    const bool isParallel =
        graph.dominates(leader.op->getBlock(), access.op->getBlock())
            ? first.sum.hasSameTerms(other.sum) && isSmallOffset(gap)
            : first.index == other.index;
    if (first.stride != other.stride || !isParallel)
      return std::nullopt;
    bytes += (gap + other.constant) * other.stride;
  }
  return bytes;
}

static SmallVector<Stream> groupIntoStreams(ArrayRef<Access> accesses,
                                            const FlowGraph &graph) {
  SmallVector<Stream> streams;
  unsigned conditional = 0;
  for (const Access &access : accesses) {
    const bool hasJoined = llvm::any_of(streams, [&](Stream &stream) {
      const std::optional<int64_t> bytes =
          getDistance(*stream.members.front().first, access, graph);
      if (bytes)
        stream.members.emplace_back(&access, *bytes);
      return bytes.has_value();
    });
    if (!hasJoined && streams.size() < getMaxStreams(access.op) &&
        (access.isOnEveryIteration || ++conditional <= kMaxConditionalStreams))
      streams.emplace_back().members.emplace_back(
          &access, *getDistance(access, access, graph));
  }
  return streams;
}

/// Whether `index` only adds up induction variables and invariants.
static bool isPlainSum(Value index, const Loop &loop, unsigned depth = 0) {
  index = stripResizes(index);
  if (loop.isInvariant(index) || isa<BlockArgument>(index))
    return true;
  const IntExpr expr(index);
  return depth < kMaxSumDepth && (expr.is(IntOp::Add) || expr.is(IntOp::Sub)) &&
         isPlainSum(expr.lhs, loop, depth + 1) &&
         isPlainSum(expr.rhs, loop, depth + 1);
}

/// Computes the first pointer and the step of `stream` before the loop.
static void prepare(Stream &stream, const Loop &loop,
                    InductionExpander &expander) {
  ExprBuilder &b = expander.getBuilder();
  const Type i32 = b.getBuilder().getI32Type(),
             i64 = b.getBuilder().getI64Type();
  const auto [leader, bytes] = stream.members.front();
  stream.isNear =
      leader->isOnEveryIteration ||
      llvm::all_of(leader->linear, [&](const LinearSubscript &subscript) {
        return isPlainSum(subscript.index, loop);
      });
  stream.start = leader->base;
  stream.step = b.constant(i64, 0);
  for (const LinearSubscript &subscript : leader->linear) {
    const auto toBytes = [&](Value elements) {
      if (subscript.linearity == Linearity::Wrapping)
        elements = b.resize(b.resize(elements, i32), i64);
      return b.mul(elements, subscript.stride);
    };
    stream.start =
        addBytes(b, stream.start, toBytes(expander.getStart(subscript.index)));
    stream.step =
        b.add(stream.step, toBytes(expander.getStep(subscript.index)));
  }
  // Far constants move into the pointer, so that accesses can hold the rest.
  if (llvm::any_of(stream.members, [](auto member) {
        return !llvm::isInt<12>(member.second);
      })) {
    stream.start = addBytes(b, stream.start, b.constant(i64, bytes));
    for (auto &member : stream.members)
      member.second -= bytes;
  }
}

/// A pointer's step stands for that of the variable that the loop tests.
static Location getIncrementLoc(const Loop &loop) {
  const std::optional<ExitTest> test =
      RecurrenceAnalysis(LoopView(loop.natural)).getExitTest();
  return test ? loop.getBackEdge().translate(test->induction.variable).getLoc()
              : loop.latch->back().getLoc();
}

static void stepPointer(Stream &stream, const Loop &loop) {
  stream.pointer =
      loop.header->addArgument(stream.start.getType(), loop.getLoc());
  ExprBuilder atLatch(loop.latch, loop.latch->back().getIterator(),
                      getIncrementLoc(loop));
  stream.next = addBytes(atLatch, stream.pointer, stream.step);
  loop.getEntry().getOperands().append(stream.start);
  loop.getBackEdge().getOperands().append(stream.next);
  ++numPointers;
}

/// Makes the accesses of `stream` use the pointer that `locate` gives.
static void redirect(const Stream &stream,
                     function_ref<Value(ExprBuilder &)> locate) {
  for (const auto &[access, bytes] : stream.members) {
    ExprBuilder b(access->op);
    Value address = locate(b);
    for (const auto [index, stride] : access->rest)
      address = addBytes(b, address,
                         b.mul(b.resize(index, stream.step.getType()), stride));
    OpOperand *operand = getPointerOperand(access->op);
    Operation *old = operand->get().getDefiningOp();
    operand->set(addBytes(b, address, bytes));
    eraseIfUnused(old);
    ++numAccesses;
  }
}

/// A stream that only one branch uses keeps its distance from another with the
/// same step, if there is one. The iterations that skip it then save an
/// addition.
static const Stream *findGuide(const Stream &stream, ArrayRef<Stream> streams,
                               const FlowGraph &graph) {
  const std::optional<int64_t> step = getIntConstant(stream.step);
  const Access &first = *stream.members.front().first;
  if (first.isOnEveryIteration || !step || Target::of(first.op).is32Bit() ||
      !llvm::all_of(stream.members, [&](auto member) {
        return graph.dominates(first.op->getBlock(),
                               member.first->op->getBlock());
      }))
    return nullptr;
  const auto *found = llvm::find_if(streams, [&](const Stream &other) {
    return other.pointer && getIntConstant(other.step) == step;
  });
  return found == streams.end() ? nullptr : found;
}

/// The guide's pointer is the offset and not the base, so that each address is
/// still seen to lie in its own object.
static void follow(const Stream &stream, const Stream &guide,
                   ExprBuilder &before) {
  const Type i64 = stream.step.getType();
  Value start = before.create<LLVM::PtrToIntOp>(i64, guide.start);
  Value origin = addBytes(before, stream.start, before.mul(start, -1));
  redirect(stream, [&](ExprBuilder &b) {
    return addBytes(b, origin, b.create<LLVM::PtrToIntOp>(i64, guide.pointer));
  });
}

/// The latch's test of the induction variable's next value, if the induction
/// variable does not wrap and that test is all that it is for.
static std::optional<ExitTest> matchInductionVarTest(const Loop &loop) {
  const RecurrenceAnalysis recurrences{LoopView(loop.natural)};
  const std::optional<ExitTest> test = recurrences.getExitTest();
  if (!test || !test->induction.step.isExact ||
      test->predicate >= arith::CmpIPredicate::ult)
    return std::nullopt;
  Value condition = recurrences.getLoop().getExit()->condition,
        next = loop.getBackEdge().translate(test->induction.variable);
  const bool isOnlyTested =
      condition == getBranchCondition(loop.latch->getTerminator()) &&
      condition.hasOneUse() && recurrences.getExitComparison()->lhs == next &&
      next.hasNUses(2) && test->induction.variable.hasOneUse();
  return isOnlyTested ? test : std::nullopt;
}

/// The `p` of a `pointer` that is `p + count * scale`, or null.
static Value findOrigin(Value pointer, Value count, int64_t scale) {
  auto step = pointer.getDefiningOp<LLVM::GEPOp>();
  if (!step || step->getNumOperands() != 2 || !step.getElemType().isInteger(8))
    return nullptr;
  const IntExpr bytes(step->getOperand(1));
  return bytes.getScale() == scale &&
                 stripResizes(bytes.lhs) == stripResizes(count)
             ? step.getBase()
             : nullptr;
}

static Value stripExtension(Value value) {
  auto extension = value.getDefiningOp<arith::ExtSIOp>();
  return extension ? extension.getIn() : value;
}

/// Whether a branch on the way to the loop has found the start inside the
/// bound.
static bool isTestedOnEntry(const Loop &loop, const ExitTest &test) {
  constexpr unsigned kMaxBlocks = 4;
  const auto wanted = test.getStep() > 0 ? arith::CmpIPredicate::slt
                                         : arith::CmpIPredicate::sgt;
  Block *block = loop.preheader;
  for (unsigned i = 0; i < kMaxBlocks && block->getSinglePredecessor(); ++i) {
    const Edge edge = getEdgesInto(block).front();
    block = edge.from();
    auto branch = dyn_cast<cf::CondBranchOp>(edge.getBranch());
    auto compare =
        branch ? branch.getCondition().getDefiningOp<arith::CmpIOp>() : nullptr;
    if (!compare)
      continue;
    auto holds = edge.getIndex() == 0
                     ? compare.getPredicate()
                     : arith::invertPredicate(compare.getPredicate());
    const auto is = [](Value a, Value b) {
      return stripExtension(a) == stripExtension(b);
    };
    if ((holds == wanted && is(compare.getLhs(), test.induction.start) &&
         is(compare.getRhs(), test.bound)) ||
        (swapPredicate(holds) == wanted &&
         is(compare.getRhs(), test.induction.start) &&
         is(compare.getLhs(), test.bound)))
      return true;
  }
  return false;
}

/// Whether the pointer of `stream` and its end stay within a page of its
/// object, so that addresses of 32 bits cannot wrap. The loop must then run
/// until the test fails, which it must pass on entry, and use the pointer each
/// time.
static bool staysByObject(const Loop &loop, const Stream &stream) {
  constexpr int64_t kPageBytes = 4096;
  return std::abs(*getIntConstant(stream.step)) < kPageBytes &&
         stream.members.front().first->isOnEveryIteration &&
         loop.getExits().size() == 1;
}

/// Whether the induction variable starts on the near side of its bound.
static bool startsInsideBound(const Loop &loop, const RangeAnalysis &ranges) {
  const std::optional<ExitTest> test =
      RecurrenceAnalysis(LoopView(loop.natural)).getExitTest();
  if (!test || !test->induction.step.isExact)
    return false;
  const Interval span = ranges.getAt(test->bound, loop.preheader) -
                        ranges.getAt(test->induction.start, loop.preheader);
  return (test->getStep() > 0 ? span.min >= 0 : span.max <= 0) ||
         isTestedOnEntry(loop, *test);
}

/// Scaling both sides of the test keeps its outcome, as long as nothing nears
/// 2^63: the induction variable must span few bits, and so must the scale.
static void testPointer(const Loop &loop, ArrayRef<Stream> streams,
                        bool startsInside) {
  const bool is32Bit = Target::of(loop.header->getParentOp()).is32Bit();
  const std::optional<ExitTest> test = matchInductionVarTest(loop);
  if (!test)
    return;
  for (const Stream &stream : streams) {
    const int64_t bytes = getIntConstant(stream.step).value_or(0);
    if (!stream.pointer || !stream.isNear || bytes == 0 ||
        !isSmallOffset(bytes) || bytes % test->getStep() != 0 ||
        (is32Bit && !(startsInside && staysByObject(loop, stream))))
      continue;
    const int64_t scale = bytes / test->getStep();
    ExprBuilder b(loop.preheader->getTerminator());
    const Type i64 = stream.step.getType();
    Value first = b.resize(test->induction.start, i64);
    Value origin = stream.start, span = b.resize(test->bound, i64);
    if (Value base = findOrigin(stream.start, first, scale))
      origin = base;
    else
      span = b.sub(span, first);
    Value end = addBytes(b, origin, b.mul(span, scale));

    auto predicate =
        scale > 0 ? test->predicate : swapPredicate(test->predicate);
    if (loop.getBackEdge().getIndex() == 1)
      predicate = arith::invertPredicate(predicate);
    // Such addresses may lie on both sides of 2^31.
    if (is32Bit && predicate >= arith::CmpIPredicate::slt)
      predicate = makeUnsigned(predicate);
    Operation *branch = loop.latch->getTerminator(),
              *old = branch->getOperand(0).getDefiningOp();
    OpBuilder atLatch(branch);
    branch->setOperand(0, LLVM::ICmpOp::create(atLatch, old->getLoc(),
                                               LLVM::ICmpPredicate(predicate),
                                               stream.next, end));
    old->erase();
    sysy::remark(loop.getLoc(),
                 "the loop's induction variable is gone: it ends on a pointer");
    ++numTests;
    return;
  }
}

/// Whether the operands of the exit test, and the induction variable's start,
/// are far from the limits of 64 bits. All that come from a program's ints are.
static bool hasNarrowTest(const Loop &loop, const RangeAnalysis &ranges) {
  constexpr int64_t kLimit = int64_t{1} << 37;
  auto branch = dyn_cast<cf::CondBranchOp>(loop.latch->getTerminator());
  auto compare =
      branch ? branch.getCondition().getDefiningOp<arith::CmpIOp>() : nullptr;
  return compare && llvm::all_of(compare->getOperands(), [&](Value operand) {
           return ranges.getAt(operand, loop.latch).isWithin(-kLimit, kLimit);
         });
}

/// Whether the loop is known to make too few iterations to repay setting
/// pointers up.
static bool isShort(const Loop &loop) {
  auto branch = dyn_cast<cf::CondBranchOp>(loop.latch->getTerminator());
  return branch && branch.getBranchWeights();
}

static SmallVector<Access, 0> findAccesses(const Loop &loop,
                                           const FlowGraph &graph,
                                           const RangeAnalysis &ranges) {
  RecurrenceAnalysis recurrences{LoopView(loop.natural)};
  SmallVector<Access, 0> accesses;
  for (Block *block : loop.blocks)
    for (Operation &op : *block) {
      // Across a call each pointer would take a saved register, for little
      // gain.
      if (isa<LLVM::CallOp>(op))
        return {};
      if (getPointerOperand(&op))
        if (auto access = analyze(&op, loop, graph, recurrences, ranges))
          accesses.push_back(std::move(*access));
    }
  std::ranges::stable_partition(accesses, &Access::isOnEveryIteration);
  return accesses;
}

static void reduce(const Loop &loop, const FlowGraph &graph,
                   ArrayRef<Access> accesses, bool mayTestPointer,
                   bool startsInside) {
  InductionExpander expander(loop);
  SmallVector<Stream> streams = groupIntoStreams(accesses, graph);
  for (Stream &stream : streams)
    prepare(stream, loop, expander);
  for (Stream &stream : streams)
    if (const Stream *guide = findGuide(stream, streams, graph)) {
      follow(stream, *guide, expander.getBuilder());
    } else {
      stepPointer(stream, loop);
      redirect(stream, [&](ExprBuilder &) { return stream.pointer; });
    }
  if (mayTestPointer)
    testPointer(loop, streams, startsInside);
}

namespace {
struct StrengthReduce
    : BodyPass<sysy::impl::StrengthReduceBase<StrengthReduce>> {
  void runOnBody(Region &body) override {
    const FlowGraph &graph = getGraphWithCanonicalLoops(body);
    // An outer loop's pointers would crowd the registers of the loops in it.
    SmallVector<Loop, 0> loops = graph.getLoops();
    llvm::erase_if(loops, [](const Loop &loop) {
      return !loop.natural->isInnermost() || isShort(loop);
    });
    if (loops.empty())
      return;
    const bool is32Bit = Target::of(body.getParentOp()).is32Bit();
    // The ranges speak of the old values, so all questions come first.
    const auto findings = llvm::map_to_vector<0>(
        loops, [&, ranges = RangeAnalysis(graph)](const Loop &loop) {
          return std::tuple(findAccesses(loop, graph, ranges),
                            hasNarrowTest(loop, ranges),
                            is32Bit && startsInsideBound(loop, ranges));
        });
    for (const auto &[loop, found] : llvm::zip(loops, findings))
      reduce(loop, graph, std::get<0>(found), std::get<1>(found),
             std::get<2>(found));
  }
};
} // namespace
