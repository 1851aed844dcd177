//===- Branches.cpp - Jumps, branches and switches ------------------------===//
//
// A branch takes over its comparison. A switch becomes a table where its cases
// are many and dense, and otherwise a binary search.
//
// A short block that returns is selected once for each predecessor. That saves
// a jump, uncovers tail calls, and lets an early exit go without a frame.
//
//===----------------------------------------------------------------------===//

#include "Selector.h"

using namespace mlir;
using namespace mlir::riscv;

/// The most ops in a returning block that is worth copying.
constexpr unsigned kMaxCopiedOps = 6;
/// Small cores guess that an indirect jump goes where it went last, but learn
/// the patterns of a search's branches, as those of an interpreted loop.
constexpr size_t kMinTableCases = 32;
constexpr uint64_t kMaxTableEntriesPerCase = 3;
/// A table starts with this many unused entries if that saves a subtraction.
constexpr int64_t kMaxLeadingEntries = 8;
/// This many cases are tested one after another.
constexpr size_t kMaxLinearCases = 3;

bool Selector::isCopiedIntoPredecessors(Block *block) const {
  return optimizes() && !block->isEntryBlock() &&
         isa<LLVM::ReturnOp>(block->back()) &&
         llvm::hasNItemsOrLess(*block, kMaxCopiedOps) &&
         block->getOps<LLVM::CallOp>().empty();
}

Block *Selector::appendBlock() {
  auto *block = new Block;
  block->insertAfter(emitter.getInsertionBlock());
  return block;
}

LogicalResult Selector::jumpTo(Block *block, ValueRange arguments) {
  SmallVector<Value> passed, scalars;
  for (auto [argument, value] : llvm::zip(block->getArguments(), arguments))
    if (lanes::isVector(value)) {
      copyVector(vectors.at(argument), value);
    } else {
      scalars.push_back(argument);
      passed.push_back(emitter.passable(use(value)));
    }
  if (Block *selected = blocks.lookup(block)) {
    emitter.emit<JumpOp>(passed, selected);
    return success();
  }
  for (auto [argument, value] : llvm::zip(scalars, passed))
    values[argument] = value;
  Location loc = emitter.getLoc();
  LogicalResult result = selectBlock(*block);
  emitter.setLoc(loc);
  return result;
}

/// A block without arguments that leads to `block`.
FailureOr<Block *> Selector::edgeTo(Block *block, ValueRange arguments) {
  if (Block *selected = blocks.lookup(block); selected && arguments.empty())
    return selected;
  OpBuilder::InsertionGuard guard(emitter);
  Block *edge = appendBlock();
  emitter.setInsertionPointToEnd(edge);
  if (failed(jumpTo(block, arguments)))
    return failure();
  return edge;
}

void Selector::branch(Comparison test, Block *ifTrue, Block *ifFalse,
                      IntegerAttr likelihood) {
  emitter.emit<BranchOp>(test.condition, test.lhs, test.rhs, likelihood, ifTrue,
                         ifFalse);
}

LogicalResult Selector::selectBranch(LLVM::CondBrOp op) {
  FailureOr<Block *> ifFalse =
      edgeTo(op.getFalseDest(), op.getFalseDestOperands());
  FailureOr<Block *> ifTrue =
      edgeTo(op.getTrueDest(), op.getTrueDestOperands());
  if (failed(ifTrue) || failed(ifFalse))
    return failure();

  IntegerAttr likelihood;
  if (auto weights = op.getBranchWeights(); weights && weights->size() == 2) {
    int64_t taken = static_cast<uint32_t>(weights->front());
    int64_t total = taken + static_cast<uint32_t>(weights->back());
    if (total)
      likelihood = emitter.getI32IntegerAttr(
          std::clamp(static_cast<int32_t>(100 * taken / total), 1, 99));
  }
  branch(testOf(op.getCondition()), *ifTrue, *ifFalse, likelihood);
  return success();
}

LogicalResult Selector::selectSwitch(LLVM::SwitchOp op) {
  FailureOr<Block *> otherwise =
      edgeTo(op.getDefaultDestination(), op.getDefaultOperands());
  if (failed(otherwise))
    return failure();
  SmallVector<Case> cases;
  DenseSet<APInt> seen;
  for (auto [index, block] : llvm::enumerate(op.getCaseDestinations())) {
    APInt value = op.getCaseValuesAttr().getValues<APInt>()[index];
    if (!seen.insert(value).second)
      continue;
    FailureOr<Block *> edge = edgeTo(block, op.getCaseOperands(index));
    if (failed(edge))
      return failure();
    cases.push_back({value.getSExtValue(), *edge});
  }
  std::ranges::sort(cases, {}, &Case::value);
  dispatch(use(op.getValue()), cases, *otherwise);
  return success();
}

void Selector::dispatch(Value value, ArrayRef<Case> cases, Block *otherwise) {
  if (cases.empty()) {
    emitter.emit<JumpOp>(ValueRange(), otherwise);
    return;
  }
  uint64_t span =
      static_cast<uint64_t>(cases.back().value) - cases.front().value;
  if (cases.size() >= kMinTableCases &&
      span < cases.size() * kMaxTableEntriesPerCase) {
    dispatchByTable(value, cases, otherwise);
    return;
  }

  Block *rest = appendBlock();
  size_t handled = 1;
  if (cases.size() <= kMaxLinearCases) {
    branch(emitter.compare(Condition::eq, value,
                           emitter.constant(cases.front().value)),
           cases.front().block, rest);
  } else {
    handled = cases.size() / 2;
    Block *lower = appendBlock();
    branch(emitter.compare(Condition::lt, value,
                           emitter.constant(cases[handled].value)),
           lower, rest);
    emitter.setInsertionPointToEnd(lower);
    dispatch(value, cases.take_front(handled), otherwise);
  }
  emitter.setInsertionPointToEnd(rest);
  dispatch(value, cases.drop_front(handled), otherwise);
}

void Selector::dispatchByTable(Value value, ArrayRef<Case> cases,
                               Block *otherwise) {
  Emitter &e = emitter;
  int64_t first = cases.front().value;
  if (first > 0 && first <= kMaxLeadingEntries)
    first = 0;
  SmallVector<Block *> targets(cases.back().value - first + 1, otherwise);
  for (Case entry : cases)
    targets[entry.value - first] = entry.block;

  Value index = e.sub(Width::Full, value, e.constant(first));
  Block *inRange = appendBlock();
  branch(e.compare(Condition::ltu, index, e.constant(std::ssize(targets))),
         inRange, otherwise, e.getI32IntegerAttr(90));
  e.setInsertionPointToEnd(inRange);
  Value table = e.emit<TableOp>(e.intType(), tableCount);
  Value entry =
      e.add(Width::Full, table, e.multiply(Width::Full, index, wordBytes()));
  e.emit<JumpTableOp>(
      tableCount++,
      load(LLVM::LLVMPointerType::get(e.getContext()), {entry, 0}), targets);
}
