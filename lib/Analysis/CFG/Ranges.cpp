//===- Ranges.cpp - The values that each integer can take -----------------===//
//
// Blocks outside loops are visited once, in order. Each outermost loop is swept
// until nothing grows; an interval that keeps growing is widened to the bound
// that the loop's test puts on it.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/CFG/Ranges.h"

#include "Analysis/Recurrence.h"
#include "SysY/Analysis/MemoryLocation.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;
using Predicate = arith::CmpIPredicate;

/// Growths before an argument is widened to its test, and to its type. A value
/// such as `s = (s + x) % m` settles by itself in two.
constexpr unsigned kGrowthsBeforeWidening = 3;
constexpr unsigned kGrowthsBeforeFull = 6;
/// Sweeps of a nest before all that it carries is taken to be unknown.
constexpr unsigned kMaxSweeps = 16;
/// These keep each query's cost constant.
constexpr unsigned kMaxFactsPerQuery = 8;
constexpr unsigned kMaxFactsPerEdge = 14;
constexpr unsigned kMaxDepthReevaluated = 4;
/// No object has half as many elements, which leaves room for constants. Its
/// own length is not used: programs that read just past an end before they test
/// for it are common.
constexpr int64_t kMaxSubscript = int64_t{1} << 30;

//===----------------------------------------------------------------------===//
// What branches and subscripts tell
//===----------------------------------------------------------------------===//

RangeAnalysis::Place RangeAnalysis::getPlace(Edge edge) const {
  Place place{graph.getOrder(edge.from()), {}};
  const auto add = [&](const Comparison &fact) {
    if (place.onEdge.size() < kMaxFactsPerEdge && !getIntConstant(fact.lhs))
      place.onEdge.push_back({stripResizes(fact.lhs), fact.predicate,
                              fact.rhs ? stripResizes(fact.rhs) : nullptr});
  };
  if (auto branch = dyn_cast<cf::CondBranchOp>(edge.getBranch()))
    forEachImplied(branch.getCondition(), edge.getIndex() == 0, add);
  return place;
}

void RangeAnalysis::record(Fact fact, Block *block) {
  SmallVector<Fact, 0> &list = facts[fact.subject];
  fact.scope = graph.getOrder(block);
  fact.outer = findInnermostFact(list, fact.scope);
  list.push_back(fact);
}

/// What holds on the only edge into `block` holds wherever it dominates.
void RangeAnalysis::recordFacts(Block *block) {
  auto entries = getEdgesInto(block);
  llvm::erase_if(
      entries, [&](Edge edge) { return graph.dominates(block, edge.from()); });
  if (entries.size() != 1)
    return;
  for (const Fact &fact : getPlace(entries.front()).onEdge)
    record(fact, block);
}

/// The variable of an address that has just one, beside small constants. Two
/// might cancel, and a pointer that a loop carries may be anywhere.
static Value getOnlySubscript(Operation *access) {
  constexpr unsigned kConstantBits = 24;
  AddressPath path = AddressPath::of(access);
  Operation *source = path.base.getDefiningOp();
  if (source ? !isa<LLVM::AddressOfOp, LLVM::AllocaOp>(source)
             : !path.base.getParentBlock()->isEntryBlock())
    return nullptr;
  Value variable;
  for (const auto [index, stride] : path.subscripts) {
    if (!llvm::isInt<kConstantBits>(stride) ||
        (index && (variable || stride < 4)))
      return nullptr;
    variable = index ? index : variable;
  }
  if (!variable)
    return nullptr;
  const IntExpr sum(stripResizes(variable));
  return sum.isWithConstant(IntOp::Add) &&
                 llvm::isInt<kConstantBits>(sum.constant)
             ? stripResizes(sum.lhs)
             : stripResizes(variable);
}

/// An access that no call comes before is sure to run once its block does.
void RangeAnalysis::recordSubscripts(Block *block) {
  for (Operation &op : *block) {
    if (isa<CallOpInterface>(op))
      return;
    Value index =
        isa<LLVM::LoadOp, LLVM::StoreOp>(op) ? getOnlySubscript(&op) : nullptr;
    if (!index || !index.getType().isInteger(32))
      continue;
    bool isKnown = false;
    forEachFact(index, {graph.getOrder(block), {}},
                [&](const Fact &fact) { isKnown |= fact.isSubscript; });
    if (!isKnown)
      record({.subject = index,
              .predicate = {},
              .other = nullptr,
              .isSubscript = true},
             block);
  }
}

int RangeAnalysis::findInnermostFact(ArrayRef<Fact> list,
                                     unsigned block) const {
  const auto *after = llvm::partition_point(
      list, [&](const Fact &fact) { return fact.scope <= block; });
  int index = int(after - list.begin()) - 1;
  for (unsigned steps = 0; index >= 0 && steps < kMaxFactsPerQuery; ++steps) {
    if (graph.dominates(list[index].scope, block))
      return index;
    index = list[index].outer;
  }
  return -1;
}

void RangeAnalysis::forEachFact(Value value, const Place &place,
                                function_ref<void(const Fact &)> visit) const {
  value = stripResizes(value);
  for (const Fact &fact : place.onEdge)
    if (fact.subject == value)
      visit(fact);
  const auto found = facts.find(value);
  if (found == facts.end())
    return;
  int index = findInnermostFact(found->second, place.block);
  for (unsigned steps = 0; index >= 0 && steps < kMaxFactsPerQuery; ++steps) {
    visit(found->second[index]);
    index = found->second[index].outer;
  }
}

Interval RangeAnalysis::narrow(Interval range, Value value,
                               const Place &place) const {
  forEachFact(value, place, [&](const Fact &fact) {
    range = fact.isSubscript
                ? range.intersect({-kMaxSubscript, kMaxSubscript})
                : range.satisfying(fact.predicate, fact.other ? get(fact.other)
                                                              : Interval(0, 0));
  });
  return range;
}

/// The outcomes of a comparison under which `predicate` holds, as three bits:
/// less, equal and greater. Zero for an unsigned one.
static unsigned getOutcomes(Predicate predicate) {
  if (predicate >= Predicate::ult)
    return 0;
  unsigned outcomes = 0;
  for (const unsigned lhs : {0, 1, 2})
    outcomes |= unsigned(arith::applyCmpPredicate(predicate, APInt(8, lhs),
                                                  APInt(8, 1)))
                << lhs;
  return outcomes;
}

/// Decides a comparison from earlier ones of the same two values.
Interval RangeAnalysis::applyRelations(Interval result, Predicate predicate,
                                       Value lhs, Value rhs,
                                       const Place &place) const {
  const unsigned wanted = getOutcomes(predicate);
  if (wanted == 0 || result != Interval(0, 1))
    return result;
  unsigned possible = 0b111;
  rhs = stripResizes(rhs);
  forEachFact(lhs, place, [&](const Fact &fact) {
    if (const unsigned outcomes =
            fact.other == rhs ? getOutcomes(fact.predicate) : 0)
      possible &= outcomes;
  });
  return {(possible & ~wanted) != 0 ? 0 : 1, (possible & wanted) != 0 ? 1 : 0};
}

//===----------------------------------------------------------------------===//
// Queries
//===----------------------------------------------------------------------===//

Interval RangeAnalysis::get(Value value) const {
  if (const auto found = ranges.find(value); found != ranges.end())
    return found->second;
  if (!isSolved && isScalar(value.getType()))
    return {};
  const std::optional<Word> constant = getConstant(value);
  return constant ? Interval(*constant, *constant)
                  : Interval::full(value.getType());
}

Interval RangeAnalysis::getAt(Value value, const Place &place) const {
  const Interval range = get(value);
  return range.isConstant() ? range : narrow(range, value, place);
}

SmallVector<Interval, 3> RangeAnalysis::getOperandRanges(Operation *op) const {
  const Place place{graph.getOrder(op->getBlock()), {}};
  return llvm::map_to_vector<3>(
      op->getOperands(), [&](Value operand) { return getAt(operand, place); });
}

Interval RangeAnalysis::getAfter(Value value, Edge edge, const Place &place,
                                 unsigned depth) const {
  Operation *op = value.getDefiningOp();
  if (!op || op->getBlock() != edge.to())
    return getAt(edge.translate(value), place);
  if (depth == kMaxDepthReevaluated ||
      !isa<arith::ArithDialect>(op->getDialect()))
    return get(value);
  const Interval result = evaluateRange(
      op, llvm::map_to_vector<3>(op->getOperands(), [&](Value operand) {
        return getAfter(operand, edge, place, depth + 1);
      }));
  auto compare = dyn_cast<arith::CmpIOp>(op);
  if (!compare || graph.closesCycle(edge))
    return result;
  return applyRelations(result, compare.getPredicate(),
                        edge.translate(compare.getLhs()),
                        edge.translate(compare.getRhs()), place);
}

Interval RangeAnalysis::getAfter(Value value, Edge edge) const {
  return getAfter(value, edge, getPlace(edge), 0);
}

Interval RangeAnalysis::getSpeculated(Value value, Block *block,
                                      unsigned depth) const {
  if (graph.dominates(value.getParentBlock(), block))
    return getAt(value, block);
  Operation *op = value.getDefiningOp();
  if (!op || depth == kMaxDepthReevaluated ||
      !isa<arith::ArithDialect>(op->getDialect()))
    return Interval::full(value.getType());
  const auto operands =
      llvm::map_to_vector<3>(op->getOperands(), [&](Value operand) {
        return getSpeculated(operand, block, depth + 1);
      });
  return evaluateRange(op, operands, /*trustsFlags=*/false);
}

void RangeAnalysis::notifyMoved(Operation *op) {
  if (isa<arith::ArithDialect>(op->getDialect())) {
    const Interval range = evaluateRange(op, getOperandRanges(op));
    ranges[op->getResult(0)] = range;
  }
}

//===----------------------------------------------------------------------===//
// The solver
//===----------------------------------------------------------------------===//

void RangeAnalysis::grow(Value value, Interval range) {
  Interval &known = ranges[value];
  range = range.unite(known);
  changed |= range != known;
  known = range;
}

bool RangeAnalysis::isExecutable(Edge edge) const {
  if (!executable[graph.getOrder(edge.from())])
    return false;
  auto branch = dyn_cast<cf::CondBranchOp>(edge.getBranch());
  // A loop's exit is assumed to be taken, or each loop in a row would wait for
  // the widening of the one before.
  CFGLoop *loop = graph.getLoopOf(edge.from());
  if (!branch || (loop && !loop->contains(edge.to())))
    return true;
  return getAt(branch.getCondition(), edge.from())
      .contains(edge.getIndex() == 0);
}

void RangeAnalysis::visitArguments(Block *block, ArrayRef<Edge> edges) {
  SmallVector<Interval> incoming(block->getNumArguments());
  for (const Edge edge : edges) {
    const Place place = getPlace(edge);
    const bool closesCycle = graph.closesCycle(edge);
    for (auto [argument, value, sum] :
         llvm::zip(block->getArguments(), edge.getValues(), incoming)) {
      if (!isScalar(value.getType()))
        continue;
      Interval range = getAt(value, place);
      const Interval known = get(argument);
      if (closesCycle && known.unite(range) != known) {
        const unsigned count = ++growths[argument];
        const std::optional<Addition> step = Addition::of(value, argument);
        Interval limit = Interval::full(value.getType());
        if (count < kGrowthsBeforeFull) {
          limit = narrow(limit, value, place);
          // A remainder goes no further than its divisor.
          if (auto remainder = value.getDefiningOp<arith::RemSIOp>())
            limit = limit.intersect(
                evaluateRange(remainder, {Interval::full(value.getType()),
                                          get(remainder.getRhs())}));
        }
        if (count >= kGrowthsBeforeWidening || (step && step->base == argument))
          range = range.unite({range.min < known.min ? limit.min : range.min,
                               range.max > known.max ? limit.max : range.max});
      }
      sum = sum.unite(range);
    }
  }
  for (auto [argument, sum] : llvm::zip(block->getArguments(), incoming))
    if (isScalar(argument.getType()))
      grow(argument, sum);
}

void RangeAnalysis::visit(Block *block, bool givesUp) {
  auto edges = getEdgesInto(block);
  // A cycle that is no natural loop is never swept again.
  const bool knowsNothing =
      block->isEntryBlock() || llvm::any_of(edges, [&](Edge edge) {
        return graph.closesCycle(edge) &&
               (givesUp || !graph.dominates(block, edge.from()));
      });
  llvm::erase_if(edges, [&](Edge edge) { return !isExecutable(edge); });
  if (edges.empty() && !knowsNothing)
    return;
  const Place place{graph.getOrder(block), {}};
  changed |= !executable[place.block];
  executable.set(place.block);

  if (knowsNothing)
    for (Value argument : block->getArguments())
      grow(argument, Interval::full(argument.getType()));
  else if (block->getNumArguments() != 0)
    visitArguments(block, edges);

  for (Operation &op : *block)
    for (Value result : op.getResults()) {
      if (!isScalar(result.getType()))
        continue;
      Interval range = Interval::full(result.getType());
      if (isa<arith::ArithDialect>(op.getDialect()))
        range = evaluateRange(&op, getOperandRanges(&op));
      if (auto compare = dyn_cast<arith::CmpIOp>(op))
        range = applyRelations(range, compare.getPredicate(), compare.getLhs(),
                               compare.getRhs(), place);
      grow(result, range);
    }
}

void RangeAnalysis::solveLoop(CFGLoop *loop) {
  const SmallVector<Block *> blocks = graph.getBlocksInOrder(loop);
  changed = true;
  for (unsigned sweep = 1; changed && sweep <= kMaxSweeps; ++sweep) {
    changed = false;
    for (Block *block : blocks)
      visit(block, /*givesUp=*/sweep == kMaxSweeps);
  }
}

RangeAnalysis::RangeAnalysis(const FlowGraph &graph)
    : graph(graph), executable(graph.getBlocks().size()) {
  for (Block *block : graph.getBlocks()) {
    recordFacts(block);
    recordSubscripts(block);
  }
  for (Block *block : graph.getBlocks()) {
    CFGLoop *loop = graph.getLoopOf(block);
    if (!loop)
      visit(block, /*givesUp=*/false);
    else if (loop->isOutermost() && loop->getHeader() == block)
      solveLoop(loop);
  }
  isSolved = true;
}
