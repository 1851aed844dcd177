//===- SuperblockUnroll.cpp - Unroll a loop with its exits ----------------===//
//
//   do { if (p[0] <= key) break; p[1] = p[0]; p = p - 1; } while (p > end)
//   =>
//   do { if (p[0] <= key) break;  p[1] = p[0];  if (p <= end + 1) break;
//        if (p[-1] <= key) break; p[0] = p[-1]; p = p - 2; } while (p > end)
//
// Each copy keeps every test, so no count is needed and nothing is left over.
// The gain is that an induction variable is stepped once for all copies. An
// access takes a copy's offset for free, a bound takes it before the loop, and
// an exit adds it on the way out.
//
//===----------------------------------------------------------------------===//

#include "Analysis/CFG/BlockFrequency.h"
#include "Analysis/Conditions.h"
#include "SysY/Analysis/CFG/Addresses.h"
#include "SysY/Analysis/IntExpr.h"
#include "SysY/Support/Target.h"
#include "Utils/BodyPass.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/MapVector.h"

#define DEBUG_TYPE "sysy-superblock-unroll"
ALWAYS_ENABLED_STATISTIC(numUnrolled, "loops unrolled with their exits");

namespace mlir::sysy {
#define GEN_PASS_DEF_SUPERBLOCKUNROLL
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// The part of an iteration that stepping must take, for two copies and four.
constexpr double kShareForTwo = 0.1, kShareForFour = 0.2;
/// On average a branch that is taken wastes half of a pair.
constexpr double kTakenBranchSlots = 0.5;
/// A loop that runs less often than this is a version for a rare case.
constexpr double kMinFrequency = 0.1;
constexpr unsigned kMaxBodyOps = 40;
/// Each may search the function for the uses of its results.
constexpr unsigned kMaxLoops = 64;

namespace {
/// A value that is `variable + offset`, where `variable` gains `step` in each
/// iteration.
struct Stepped {
  Value variable;
  int64_t offset, step;
  /// Whether no addition on the way wraps.
  bool isExact;
};
using SteppedValues = llvm::MapVector<Value, Stepped>;
} // namespace

/// The small constant that `op` adds to its first operand.
static std::optional<int64_t> getIncrement(Operation *op) {
  if (auto step = dyn_cast<LLVM::GEPOp>(op)) {
    if (op->getNumOperands() == 1 && step.getElemType().isInteger(8) &&
        isSmallOffset(step.getRawConstantIndices().front()))
      return step.getRawConstantIndices().front();
  } else if (isa<arith::AddIOp>(op) &&
             !op->getResult(0).getType().isInteger(1)) {
    if (const auto constant = getIntConstant(op->getOperand(1));
        constant && isSmallOffset(*constant))
      return constant;
  }
  return std::nullopt;
}

static SteppedValues findSteppedValues(const Loop &loop) {
  // Pointers that are compared lie far from the limits of 64 bits, not of 32.
  const bool is32Bit = Target::of(loop.header->getParentOp()).is32Bit();
  SteppedValues values;
  for (Value variable : loop.header->getArguments())
    values[variable] = {variable, 0, 0,
                        !is32Bit && !variable.getType().isInteger(64)};
  for (Block *block : loop.blocks)
    for (Operation &op : *block)
      if (const std::optional<int64_t> increment = getIncrement(&op);
          increment && values.contains(op.getOperand(0))) {
        Stepped sum = values[op.getOperand(0)];
        sum.offset += *increment;
        sum.isExact &=
            isa<LLVM::GEPOp>(op) || IntExpr(op.getResult(0)).hasNoSignedWrap();
        values[op.getResult(0)] = sum;
      }
  for (Stepped &value : llvm::make_second_range(values)) {
    const Stepped next =
        values.lookup(loop.getBackEdge().translate(value.variable));
    value.step = next.variable == value.variable ? next.offset : 0;
    value.isExact &= next.isExact;
  }
  values.remove_if([](const auto &entry) { return entry.second.step == 0; });
  return values;
}

/// Whether `use` compares a value with a bound, which could take its offset.
static bool testsBound(OpOperand &use, const Stepped &value, const Loop &loop) {
  Operation *op = use.getOwner();
  auto integers = dyn_cast<arith::CmpIOp>(op);
  auto pointers = dyn_cast<LLVM::ICmpOp>(op);
  const bool isSigned =
      (integers && integers.getPredicate() < arith::CmpIPredicate::ult) ||
      (pointers && pointers.getPredicate() < LLVM::ICmpPredicate::ult);
  return isSigned && value.isExact &&
         loop.isInvariant(op->getOperand(1 - use.getOperandNumber()));
}

/// The successor to which `use` is passed, or null.
static Block *getDestination(OpOperand &use) {
  auto branch = dyn_cast<BranchOpInterface>(use.getOwner());
  const std::optional<BlockArgument> argument =
      branch ? branch.getSuccessorBlockArgument(use.getOperandNumber())
             : std::nullopt;
  return argument ? argument->getOwner() : nullptr;
}

/// Whether a copy of `use` needs no op of its own for the offset.
static bool takesOffset(OpOperand &use, const SteppedValues &values,
                        const Loop &loop) {
  Operation *op = use.getOwner();
  const Stepped value = values.lookup(use.get());
  if (Block *destination = getDestination(use))
    return !loop.contains(destination) ||
           (destination == loop.header &&
            loop.getBackEdge().translate(value.variable) == use.get());
  if (&use == getPointerOperand(op))
    return llvm::isInt<9>(value.step);
  return !loop.contains(op->getBlock()) || testsBound(use, value, loop) ||
         (op->getNumResults() == 1 && values.contains(op->getResult(0)));
}

/// Whether `exit` is taken at the first difference in data, which may come
/// soon.
static bool leavesOnMismatch(Edge exit) {
  auto branch = dyn_cast<cf::CondBranchOp>(exit.getBranch());
  const std::optional<Comparison> test =
      branch ? Comparison::of(branch.getCondition(), exit.getIndex() == 0)
             : std::nullopt;
  return test && test->predicate == arith::CmpIPredicate::ne &&
         test->lhs.getDefiningOp<LLVM::LoadOp>();
}

static unsigned chooseFactor(const Loop &loop, const SteppedValues &values,
                             const BlockFrequency &frequency) {
  llvm::SmallDenseSet<Value> saved;
  for (const Stepped &value : llvm::make_second_range(values))
    saved.insert(value.variable);
  for (const auto &[value, stepped] : values)
    for (OpOperand &use : value.getUses())
      if (!takesOffset(use, values, loop))
        saved.erase(stepped.variable);

  double ops = saved.size() + kTakenBranchSlots, accesses = 0, floats = 0;
  for (Block *block : loop.blocks)
    for (Operation &op : *block) {
      if (isa<arith::ExtSIOp, arith::TruncIOp, arith::CmpIOp, LLVM::ICmpOp,
              LLVM::PtrToIntOp, cf::BranchOp>(op) ||
          getIncrement(&op))
        continue;
      const double runs = frequency.get(block) / frequency.get(loop.header);
      ops += runs;
      if (getPointerOperand(&op))
        accesses += runs;
      else if (op.getNumOperands() != 0 && op.getOperand(0).getType().isFloat())
        floats += runs;
    }
  // A core has one port for each of those, which may be what the loop waits
  // for.
  const double width =
      Target::of(loop.header->getParentOp()).getCore().issueWidth;
  const double left = std::max({ops - saved.size() - kTakenBranchSlots,
                                accesses * width, floats * width});
  const double share = 1 - left / ops;
  if (saved.empty() || share < kShareForTwo)
    return 1;
  // Each copy has a bound to set up.
  return share < kShareForFour ||
                 llvm::any_of(loop.getExits(), leavesOnMismatch)
             ? 2
             : 4;
}

/// Makes all that is used after `loop` an argument of its exits' targets.
static void closeLoop(const Loop &loop, const FlowGraph &graph) {
  const SmallVector<Edge> exits = loop.getExits();
  const auto close = [&](Value value) {
    llvm::SmallSetVector<Operation *, 4> users;
    for (Operation *user : value.getUsers())
      if (!loop.contains(user->getBlock()))
        users.insert(user);
    if (users.empty())
      return;
    SSABuilder variable;
    llvm::SmallDenseMap<Block *, Value> arguments;
    for (const Edge exit : exits)
      if (graph.dominates(value.getParentBlock(), exit.from())) {
        exit.getOperands().append(value);
        arguments[exit.to()] =
            exit.to()->addArgument(value.getType(), value.getLoc());
        variable.define(exit.to(), arguments[exit.to()]);
      }
    for (Operation *user : users) {
      Value own = arguments.lookup(user->getBlock());
      user->replaceUsesOfWith(
          value, own ? own : variable.getAtStart(user->getBlock()));
    }
  };
  for (Block *block : loop.blocks) {
    llvm::for_each(block->getArguments(), close);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), close);
  }
}

/// Copies `blocks`, in which each value comes before its uses.
static void cloneBlocks(ArrayRef<Block *> blocks, IRMapping &copy) {
  for (Block *block : blocks) {
    Block *twin = createBlockLike(block);
    twin->moveBefore(blocks.front());
    copy.map(block, twin);
    copy.map(block->getArguments(), twin->getArguments());
  }
  for (Block *block : blocks)
    for (Operation &op : *block)
      copy.lookup(block)->push_back(op.clone(copy));
}

static Value addOffset(ExprBuilder b, Value value, int64_t offset) {
  return value.getType().isInteger() ? b.add(value, offset)
                                     : addBytes(b, value, offset);
}

/// Makes the comparison of `use` test `variable`, as if `offset` were added.
static void moveBound(OpOperand &use, Value variable, int64_t offset,
                      const Loop &loop) {
  ExprBuilder b(use.getOwner()), before(loop.getEntry().getBranch());
  OpOperand &bound = use.getOwner()->getOpOperand(1 - use.getOperandNumber());
  const Type wide = variable.getType().isInteger() ? b.getBuilder().getI64Type()
                                                   : variable.getType();
  use.set(b.resize(variable, wide));
  bound.set(addOffset(before, before.resize(bound.get(), wide), -offset));
}

/// Makes the uses of `value`, in the copy with this `index`, count from the
/// variable of the first copy.
static void rebase(Value value, const Stepped &stepped, IRMapping &copy,
                   unsigned index, bool isLast, const Loop &loop,
                   ArrayRef<OpOperand *> uses) {
  const int64_t offset = stepped.offset + int64_t(index) * stepped.step;
  Operation *definition = copy.lookupOrDefault(value).getDefiningOp();
  Value sum = addOffset(
      ExprBuilder(definition ? definition
                             : &copy.lookupOrDefault(loop.header)->front()),
      stepped.variable, offset);
  // The next iteration needs this sum in any case.
  const bool isNext = isLast && stepped.offset == stepped.step;
  for (OpOperand *original : uses) {
    Operation *user = copy.lookupOrDefault(original->getOwner());
    OpOperand &use = user->getOpOperand(original->getOperandNumber());
    const bool leaves = !loop.contains(original->getOwner()->getBlock());
    if (&use == getPointerOperand(user) || (leaves && !isNext))
      use.set(addOffset(ExprBuilder(user), stepped.variable, offset));
    else if (offset != 0 && !isNext && testsBound(*original, stepped, loop))
      moveBound(use, stepped.variable, offset, loop);
    else
      use.set(sum);
  }
}

static void unroll(const Loop &loop, unsigned factor, const FlowGraph &graph) {
  closeLoop(loop, graph);
  SmallVector<Block *> blocks = loop.blocks;
  for (const Edge exit : loop.getExits())
    blocks.push_back(funnel(exit));
  const SteppedValues values = findSteppedValues(loop);
  DenseMap<Value, SmallVector<OpOperand *>> uses;
  for (Value value : llvm::make_first_range(values))
    uses[value] = llvm::to_vector(llvm::make_pointer_range(value.getUses()));

  // The first copy is the loop itself.
  SmallVector<IRMapping> copies(factor);
  for (IRMapping &copy : llvm::drop_begin(copies))
    cloneBlocks(blocks, copy);
  const unsigned backEdge = loop.getBackEdge().getIndex();
  for (unsigned index = factor; index-- > 0;) {
    IRMapping &copy = copies[index];
    for (const auto &[value, stepped] : values)
      rebase(value, stepped, copy, index, index + 1 == factor, loop,
             uses[value]);
    Edge(copy.lookupOrDefault(loop.latch), backEdge)
        .redirect(copies[(index + 1) % factor].lookupOrDefault(loop.header));
  }
}

/// Whether `loop` is small, likely to run long, and without an exchange. The
/// branch to one goes by a long pattern, which each copy would have to learn.
static bool isCandidate(const Loop &loop, const FlowGraph &graph,
                        const BlockFrequency &frequency) {
  auto latch = dyn_cast<cf::CondBranchOp>(loop.latch->getTerminator());
  if (!loop.natural->isInnermost() || (latch && latch.getBranchWeights()) ||
      frequency.get(loop.header) < kMinFrequency)
    return false;
  unsigned size = 0;
  for (Block *block : loop.blocks) {
    size += countOps(block, kMaxBodyOps) + 1;
    if (size > kMaxBodyOps ||
        (!graph.dominates(block, loop.latch) &&
         llvm::hasNItemsOrMore(block->getOps<LLVM::StoreOp>(), 2)))
      return false;
  }
  return !loop.makesCalls();
}

namespace {
struct SuperblockUnroll
    : BodyPass<sysy::impl::SuperblockUnrollBase<SuperblockUnroll>> {
  void runOnBody(Region &body) override {
    const FlowGraph &graph = getGraphWithCanonicalLoops(body);
    const BlockFrequency frequency(graph);
    unsigned unrolled = 0;
    for (const Loop &loop : graph.getLoops()) {
      if (!isCandidate(loop, graph, frequency))
        continue;
      const unsigned factor =
          chooseFactor(loop, findSteppedValues(loop), frequency);
      if (factor == 1 || ++unrolled > kMaxLoops)
        continue;
      sysy::remark(loop.getLoc(),
                   "loop unrolled " + Twine(factor) + " times, with its exits");
      unroll(loop, factor, graph);
      ++numUnrolled;
    }
  }
};
} // namespace
