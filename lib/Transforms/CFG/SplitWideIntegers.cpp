//===- SplitWideIntegers.cpp - Type legalisation for 32 bits --------------===//
//
//   for (i64 i = 0; i < (i64)n; ++i) a[i]   =>   for (i32 i = 0; i < n; ++i)
//   a[i]
//
// Every i64 becomes a pair of i32. Most upper halves then go unused: an address
// needs only the lower one, and so does a comparison of values whose ranges fit
// in 32 bits. So the passes before this are the same for every target.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/CFG/Ranges.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Support/Target.h"
#include "SysY/Transforms/CFG/CFGPass.h"
#include "SysY/Transforms/CFG/Passes.h"
#include "Transforms/CFG/Utils/PairBuilder.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_SPLITWIDEINTEGERS
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::arith;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

static bool isWide(Value value) { return value.getType().isInteger(64); }
static bool fitsSigned(Interval range) {
  return range.isWithin(Interval::ofInt());
}
static bool fitsUnsigned(Interval range) {
  return range.isWithin(0, UINT32_MAX);
}

namespace {
class Splitter {
public:
  explicit Splitter(const FlowGraph &graph) : graph(graph), ranges(graph) {}

  LogicalResult run();

private:
  void splitArguments(Block *block);
  LogicalResult split(Operation *op);
  Pair compute(Operation *op, PairBuilder &b);
  Pair divide(Operation *op, PairBuilder &b);
  Value compare(CmpIPredicate predicate, Operation *op, PairBuilder &b);
  /// The same value with a simpler upper half, if `range` tells one.
  static Pair narrow(Pair halves, Interval range, PairBuilder &b);
  Pair getOperand(Operation *op, unsigned index, PairBuilder &b);
  /// What will stand for a value that is not wide, but may be made from some.
  Value getNarrow(Value value) const {
    Value replacement = replacements.lookup(value);
    return replacement ? replacement : value;
  }
  void eraseOld();

  const FlowGraph &graph;
  const RangeAnalysis ranges;
  DenseMap<Value, Pair> pairs;
  /// A half of an old argument of a block.
  struct NewArgument {
    BlockArgument argument, old;
    Value Pair::*half;
  };
  SmallVector<NewArgument> newArguments;
  /// What the edges pass for those until their values are split.
  Value unknown;
  SmallVector<Operation *> oldOps;
  /// Applied last, since the ranges speak of the old values.
  llvm::MapVector<Value, Value> replacements;
};
} // namespace

Pair Splitter::narrow(Pair halves, Interval range, PairBuilder &b) {
  if (fitsUnsigned(range))
    return {halves.low, b.word(0)};
  return fitsSigned(range) ? b.signExtend(halves.low) : halves;
}

Pair Splitter::getOperand(Operation *op, unsigned index, PairBuilder &b) {
  Value value = op->getOperand(index);
  return narrow(pairs.at(value), ranges.getAt(value, op->getBlock()), b);
}

/// Compares the first two operands of `op`.
Value Splitter::compare(CmpIPredicate predicate, Operation *op,
                        PairBuilder &b) {
  const SmallVector<Interval, 3> both = ranges.getOperandRanges(op);
  const Pair lhs = getOperand(op, 0, b), rhs = getOperand(op, 1, b);
  if (llvm::all_of(both, fitsSigned))
    return b.compare(predicate, lhs.low, rhs.low);
  const bool isSigned =
      predicate >= CmpIPredicate::slt && predicate < CmpIPredicate::ult;
  if (llvm::all_of(both, fitsUnsigned))
    return b.compare(isSigned ? makeUnsigned(predicate) : predicate, lhs.low,
                     rhs.low);
  const Interval difference = both[0] - both[1];
  if (predicate < CmpIPredicate::slt && difference.isNarrow())
    return b.compare(predicate, lhs.low, rhs.low);
  return b.comparePairs(predicate, lhs, rhs);
}

Pair Splitter::divide(Operation *op, PairBuilder &b) {
  const SmallVector<Interval, 3> both = ranges.getOperandRanges(op);
  const bool isQuotient = isa<DivSIOp, DivUIOp>(op);
  const bool isSigned = isa<DivSIOp, RemSIOp>(op);
  const Pair lhs = getOperand(op, 0, b), rhs = getOperand(op, 1, b);
  if (both[1].min > 0 && isSigned && llvm::all_of(both, fitsSigned))
    return b.signExtend(isQuotient ? b.create<DivSIOp>(lhs.low, rhs.low)
                                   : b.create<RemSIOp>(lhs.low, rhs.low));
  if (both[1].min > 0 && llvm::all_of(both, fitsUnsigned))
    return {isQuotient ? b.create<DivUIOp>(lhs.low, rhs.low)
                       : b.create<RemUIOp>(lhs.low, rhs.low),
            b.word(0)};

  auto getSign = [&](Pair value, Interval range) {
    return isSigned && !range.isNonNegative() ? b.signExtend(value.high).high
                                              : b.word(0);
  };
  Value lhsSign = getSign(lhs, both[0]), rhsSign = getSign(rhs, both[1]);
  const Pair dividend = b.applySign(lhs, lhsSign);
  const auto [quotient, remainder] =
      b.divide(dividend, b.applySign(rhs, rhsSign),
               both[0].isNonNegative() ? both[0].max : UINT64_MAX);
  if (!isQuotient)
    return b.applySign(remainder, lhsSign);
  const Pair result = b.applySign(quotient, b.create<XOrIOp>(lhsSign, rhsSign));
  if (!both[1].contains(0))
    return result;
  return b.selectPair(b.comparePairs(CmpIPredicate::eq, rhs, b.pair(0)),
                      b.pair(-1), result);
}

/// Has no halves if the op is not known.
Pair Splitter::compute(Operation *op, PairBuilder &b) {
  Type i32 = b.getBuilder().getI32Type();
  if (std::optional<Word> constant = getConstant(op->getResult(0)))
    return b.pair(*constant);
  if (isa<ExtSIOp>(op))
    return b.signExtend(b.resize(getNarrow(op->getOperand(0)), i32));
  if (auto extension = dyn_cast<ExtUIOp>(op))
    return {extension.getIn().getType() == i32
                ? getNarrow(extension.getIn())
                : b.create<ExtUIOp>(i32, getNarrow(extension.getIn())),
            b.word(0)};
  if (isa<LLVM::PtrToIntOp>(op))
    return {b.create<LLVM::PtrToIntOp>(i32, op->getOperand(0)), b.word(0)};
  if (auto choice = dyn_cast<SelectOp>(op)) {
    const Pair ifTrue = getOperand(op, 1, b);
    return b.selectPair(getNarrow(choice.getCondition()), ifTrue,
                        getOperand(op, 2, b));
  }
  if (!getScalarOperation(op) || op->getNumOperands() != 2)
    return {};

  const Pair lhs = getOperand(op, 0, b), rhs = getOperand(op, 1, b);
  return TypeSwitch<Operation *, Pair>(op)
      .Case([&](AddIOp) { return b.addPairs(lhs, rhs); })
      .Case([&](SubIOp) { return b.subtractPairs(lhs, rhs); })
      .Case([&](MulIOp) { return b.multiplyPairs(lhs, rhs); })
      .Case<AndIOp, OrIOp, XOrIOp>(
          [&](auto logic) { return b.bitwise<decltype(logic)>(lhs, rhs); })
      .Case([&](ShLIOp) { return b.shiftLeft(lhs, rhs.low); })
      .Case<ShRSIOp, ShRUIOp>([&](Operation *) {
        return b.shiftRight(lhs, rhs.low, isa<ShRSIOp>(op));
      })
      .Case<MinSIOp, MaxSIOp>([&](Operation *) {
        return b.selectPair(
            compare(isa<MinSIOp>(op) ? CmpIPredicate::slt : CmpIPredicate::sgt,
                    op, b),
            lhs, rhs);
      })
      .Default([&](Operation *) { return divide(op, b); });
}

LogicalResult Splitter::split(Operation *op) {
  const bool givesWide = llvm::any_of(op->getResults(), isWide);
  if ((!givesWide && llvm::none_of(op->getOperands(), isWide)) ||
      isa<cf::BranchOp, cf::CondBranchOp>(op) ||
      (isa<cf::SwitchOp>(op) && !isWide(op->getOperand(0))))
    return success();

  PairBuilder b(op);
  if (auto step = dyn_cast<LLVM::GEPOp>(op);
      step && step->getNumOperands() == 2) {
    step->setOperand(1, pairs.at(step->getOperand(1)).low);
    return success();
  }
  oldOps.push_back(op);
  if (auto test = dyn_cast<CmpIOp>(op)) {
    replacements.try_emplace(test, compare(test.getPredicate(), op, b));
  } else if (auto truncation = dyn_cast<TruncIOp>(op)) {
    replacements.try_emplace(
        truncation,
        b.resize(pairs.at(truncation.getIn()).low, truncation.getType()));
  } else if (Pair halves = givesWide ? compute(op, b) : Pair(); halves.low) {
    pairs[op->getResult(0)] = narrow(halves, ranges.get(op->getResult(0)), b);
  } else {
    return op->emitOpError("cannot have an i64 on a 32-bit target");
  }
  return success();
}

void Splitter::splitArguments(Block *block) {
  PairBuilder b(&block->front());
  for (BlockArgument old : llvm::to_vector(block->getArguments())) {
    if (!isWide(old))
      continue;
    const Interval range = ranges.get(old);
    Pair halves;
    for (Value Pair::*half : {&Pair::low, &Pair::high})
      if (half == &Pair::low || !(fitsSigned(range) || fitsUnsigned(range))) {
        BlockArgument argument =
            block->addArgument(unknown.getType(), old.getLoc());
        halves.*half = argument;
        newArguments.push_back({argument, old, half});
        for (Edge edge : getEdgesInto(block))
          edge.getOperands().append(unknown);
      }
    pairs[old] = narrow(halves, range, b);
  }
}

void Splitter::eraseOld() {
  for (auto [old, replacement] : llvm::reverse(replacements))
    old.replaceAllUsesWith(replacement);
  for (Block *block : graph.getBlocks())
    for (unsigned i = block->getNumArguments(); i-- > 0;)
      if (isWide(block->getArgument(i)))
        for (Edge edge : getEdgesInto(block))
          edge.getOperands().erase(i);
  for (Operation *op : llvm::reverse(oldOps))
    op->erase();
  for (Block *block : llvm::reverse(graph.getBlocks())) {
    block->eraseArguments(isWide);
    for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*block)))
      if (op.use_empty() && isPureOp(&op))
        op.erase();
  }
}

LogicalResult Splitter::run() {
  Block *entry = graph.getBlocks().front();
  if (llvm::any_of(entry->getArguments(), isWide))
    return entry->getParentOp()->emitOpError(
        "cannot take an i64 on a 32-bit target");

  auto builder = OpBuilder::atBlockBegin(entry);
  unknown = LLVM::UndefOp::create(builder, entry->getParent()->getLoc(),
                                  builder.getI32Type());
  for (Block *block : graph.getBlocks()) {
    const auto ops = llvm::to_vector(llvm::make_pointer_range(*block));
    splitArguments(block);
    for (Operation *op : ops)
      if (failed(split(op)))
        return failure();
  }
  for (auto [argument, old, half] : newArguments)
    for (Edge edge : getEdgesInto(old.getOwner()))
      edge.getOperands()[argument.getArgNumber()].set(
          pairs.at(edge.translate(old)).*half);
  unknown.getDefiningOp()->erase();
  eraseOld();
  return success();
}

namespace {
struct SplitWideIntegers
    : BodyPass<sysy::impl::SplitWideIntegersBase<SplitWideIntegers>> {
  void runOnBody(Region &body) override {
    if (Target::of(body.getParentOp()).is32Bit() &&
        failed(Splitter(getGraph()).run()))
      signalPassFailure();
  }
};
} // namespace
