//===- Evolution.cpp - One variable on all the paths round a loop ---------===//
//
// One walk of the body follows all paths at once. Tests and subscripts narrow
// what v can be, and that shows which steps do not wrap:
//
//   while (i > 0) {          v in [1, INT_MAX]
//     if (c) i = i / 2;      a fraction of a positive v, so less than v
//     else   i = i - 3;      v - 3, which has room, so less than v
//   }                        less than v
//
//===----------------------------------------------------------------------===//

#include "Analysis/Evolution.h"

#include "Analysis/Transfer.h"
#include "SysY/Analysis/Bounds.h"
#include "SysY/Analysis/Edge.h"
#include "SysY/Analysis/Effects.h"

using namespace mlir;
using namespace mlir::sysy;

/// A natural loop is walked with the loops in it, so this keeps nests linear.
constexpr unsigned kMaxBlocks = 128;
/// Uses of a local that are searched for its only store.
constexpr unsigned kMaxExaminedUses = 32;

namespace {
/// A point where paths meet, and the values that they bring.
struct Join {
  Evolution paths;
  SmallVector<Relation, 2> values;
  unsigned arrivals = 0;
  bool isPassed = false;
};

class Follower {
public:
  Follower(const LoopView &loop, const Variable &variable,
           const EffectAnalysis *effects)
      : loop(loop), variable(variable), effects(effects),
        type(variable.argument
                 ? variable.argument.getType()
                 : IntegerType::get(loop.getOp()->getContext(), 32)),
        width(type.getIntOrFloatBitWidth()) {}

  Evolution run();

private:
  void define(Value value, const Relation &relation);
  Relation settle(Relation relation, const Evolution &paths) const;
  Evolution merge(const Evolution &a, const Evolution &b) const;
  void arrive(Join &join, const Evolution &paths, ValueRange values) const;
  void goRound(Evolution paths, ValueRange values);

  void narrow(Evolution &paths, Step offset,
              function_ref<Interval(Interval)> restrict) const;
  Evolution assume(Evolution paths, Value condition, bool holds);

  Evolution visit(Block &block, Evolution paths);
  Evolution visitBranch(ConditionalOpInterface branch, const Evolution &paths);
  void visitAccess(Operation *op, Evolution &paths);
  bool visitGraph(CFGLoop &natural, const Evolution &entry);

  const LoopView &loop;
  const Variable &variable;
  const EffectAnalysis *effects;
  Type type;
  unsigned width;
  /// With no place, so that what is proved does not depend on one.
  Bounds bounds{nullptr};
  DenseMap<Value, Relation> relations;
  Evolution round;
};
} // namespace

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

static Relation merge(const Relation &a, const Relation &b) {
  return {Step::merge(a.offset, b.offset), a.isFraction && b.isFraction,
          a.isGreater && b.isGreater, a.isLess && b.isLess,
          a.isSmaller && b.isSmaller};
}

/// Records the relation of `value`, and of what arithmetic makes of it.
void Follower::define(Value value, const Relation &relation) {
  if (relation == Relation())
    return;
  SmallVector<std::pair<Value, Relation>, 4> pending = {{value, relation}};
  while (!pending.empty()) {
    const auto [source, known] = pending.pop_back_val();
    relations[source] = known;
    if (!known.offset)
      continue;
    for (Operation *user : source.getUsers()) {
      if (user->getNumResults() != 1)
        continue;
      Value result = user->getResult(0);
      const IntExpr expr(result);
      if (const auto sum = Addition::of(result); sum && !sum->step.value)
        pending.push_back({result, {known.offset->then(sum->step, type)}});
      else if ((expr.isWithConstant(IntOp::DivS) && expr.constant > 1) ||
               (expr.is(IntOp::RemS) && expr.rhs == source))
        relations[result].isFraction = known.isStart();
    }
  }
}

/// Adds to `relation` what follows from the range of v.
Relation Follower::settle(Relation relation, const Evolution &paths) const {
  if (const std::optional<Step> step = relation.offset;
      step && (step->isExact ||
               neverWraps({Opcode::Add, width}, paths.range, step->factor))) {
    relation.isGreater |= step->factor > 0;
    relation.isLess |= step->factor < 0;
  }
  if (relation.isFraction && paths.isNonZero) {
    relation.isSmaller = true;
    relation.isLess |= paths.range.isNonNegative();
  }
  return relation;
}

Evolution Follower::merge(const Evolution &a, const Evolution &b) const {
  if (a.range.isEmpty() || b.range.isEmpty())
    return a.range.isEmpty() ? b : a;
  return {a.range.unite(b.range), a.isNonZero && b.isNonZero,
          a.barrier == b.barrier ? a.barrier : std::nullopt,
          ::merge(settle(a.current, a), settle(b.current, b))};
}

void Follower::arrive(Join &join, const Evolution &paths,
                      ValueRange values) const {
  ++join.arrivals;
  if (paths.range.isEmpty())
    return;
  const bool isFirst = join.paths.range.isEmpty();
  join.values.resize(values.size());
  for (auto [merged, value] : llvm::zip(join.values, values)) {
    const Relation relation = settle(relations.lookup(value), paths);
    merged = isFirst ? relation : ::merge(merged, relation);
  }
  join.paths = merge(join.paths, paths);
}

void Follower::goRound(Evolution paths, ValueRange values) {
  if (variable.argument)
    paths.current = relations.lookup(values[variable.argument.getArgNumber()]);
  paths.current = settle(paths.current, paths);
  round = merge(round, paths);
}

//===----------------------------------------------------------------------===//
// Tests
//===----------------------------------------------------------------------===//

/// Narrows v by what `restrict` does to the range of `v + offset`.
void Follower::narrow(Evolution &paths, Step offset,
                      function_ref<Interval(Interval)> restrict) const {
  const auto shift = [&](Opcode opcode, Interval range) {
    return transfer({opcode, width}, range, offset.factor, offset.isExact);
  };
  paths.range = paths.range.intersect(
      shift(Opcode::Sub, restrict(shift(Opcode::Add, paths.range))));
  paths.isNonZero |= restrict(offset.factor).isEmpty();
}

Evolution Follower::assume(Evolution paths, Value condition, bool holds) {
  forEachImplied(condition, holds, [&](const Comparison &fact) {
    const auto found = relations.find(fact.lhs);
    if (found == relations.end())
      return;
    const Interval bound = bounds.getRange(fact.rhs);
    const auto passing = [&](Interval range) {
      return range.satisfying(fact.predicate, bound);
    };
    if (const std::optional<Step> offset = found->second.offset) {
      narrow(paths, *offset, passing);
      if (!paths.barrier &&
          (passing(Interval::full(type)) != Interval::full(type) ||
           !arith::applyCmpPredicate(fact.predicate, APInt(), APInt())))
        paths.barrier = fact;
    } else if (found->second.isFraction && IntExpr(fact.lhs).is(IntOp::DivS)) {
      // Only a v that is not zero has a quotient that is not.
      paths.isNonZero |= passing(0).isEmpty();
    }
  });
  return paths;
}

//===----------------------------------------------------------------------===//
// Structured code
//===----------------------------------------------------------------------===//

Value sysy::lookThroughCopy(Value value) {
  auto load = value.getDefiningOp<LoadOp>();
  auto local = load ? load.getRef().getDefiningOp<LocalOp>() : nullptr;
  if (!local || !local.getType().isScalar() ||
      !llvm::hasNItemsOrLess(local->getUses(), kMaxExaminedUses))
    return value;
  auto writers = llvm::filter_to_vector(
      local->getUsers(), [](Operation *user) { return !isa<LoadOp>(user); });
  auto store = writers.size() == 1 ? dyn_cast<StoreOp>(writers[0]) : StoreOp();
  Operation *reader =
      store ? store->getBlock()->findAncestorOpInBlock(*load) : nullptr;
  return reader && store->isBeforeInBlock(reader) ? store.getValue() : value;
}

void Follower::visitAccess(Operation *op, Evolution &paths) {
  auto load = dyn_cast<LoadOp>(op);
  const OperandRange access = op->getOperands().drop_front(load ? 0 : 1);
  // An access that runs is in range, and no array is larger than this.
  for (Value subscript : access.drop_front())
    if (const std::optional<Step> offset = relations.lookup(subscript).offset)
      narrow(paths, *offset, [](Interval range) {
        return range.intersect({-kMaxElements, kMaxElements});
      });
  if (access.size() != 1)
    return;

  const bool isCell =
      variable.cell && variable.cell == getUnderlyingObject(access.front());
  if (load)
    define(load,
           isCell ? paths.current : relations.lookup(lookThroughCopy(load)));
  else if (isCell)
    paths.current = relations.lookup(op->getOperand(0));
}

/// Returns the paths that leave `block` through its `yield`.
Evolution Follower::visit(Block &block, Evolution paths) {
  for (Operation &op : block) {
    if (paths.range.isEmpty())
      return {};
    if (isa<arith::ArithDialect>(op.getDialect()))
      continue;
    if (isa<LoadOp, StoreOp>(op)) {
      visitAccess(&op, paths);
      continue;
    }
    if (isBranch(&op)) {
      paths = visitBranch(cast<ConditionalOpInterface>(op), paths);
      continue;
    }
    if (loop.isWayRound(&op))
      goRound(paths, op.getOperands());
    if (variable.cell &&
        (isa<LocalOp>(op)
             ? variable.cell == getUnderlyingObject(op.getResult(0))
             : effects->mayWrite(&op, *variable.cell)))
      paths.current = {};
    // An inner loop or scope cannot repeat an outer loop, but may recurse.
    if (isa<FuncOp>(loop.getOp()))
      for (Region &region : op.getRegions())
        for (Block &inner : region)
          visit(inner, paths);
  }
  return isYield(&block.back()) ? paths : Evolution();
}

Evolution Follower::visitBranch(ConditionalOpInterface branch,
                                const Evolution &paths) {
  Join after;
  for (bool holds : {true, false})
    if (Block *arm = branch.getArm(holds))
      arrive(after, visit(*arm, assume(paths, branch.getCondition(), holds)),
             arm->back().getOperands());
    else
      arrive(after, paths, {});
  for (auto [result, relation] : llvm::zip(branch->getResults(), after.values))
    define(result, relation);
  return after.paths;
}

//===----------------------------------------------------------------------===//
// Graphs
//===----------------------------------------------------------------------===//

/// Fails if an inner cycle has a way in that knows less than the first did.
bool Follower::visitGraph(CFGLoop &natural, const Evolution &entry) {
  DenseMap<Block *, Join> joins;
  joins[natural.getHeader()].paths = entry;
  // These are in reverse post-order.
  for (Block *block : natural.getBlocks()) {
    Join &join = joins[block];
    join.isPassed = true;
    const Evolution paths = join.paths;
    // The arguments of an inner loop's header have values yet to come.
    if (llvm::hasNItems(block->getUses(), join.arrivals))
      for (auto [argument, relation] :
           llvm::zip(block->getArguments(), join.values))
        define(argument, relation);

    Value condition = getBranchCondition(block->getTerminator());
    for (const Edge edge : getEdgesFrom(block)) {
      if (!natural.contains(edge.to()))
        continue;
      const Evolution taken =
          condition ? assume(paths, condition, edge.getIndex() == 0) : paths;
      Join &target = joins[edge.to()];
      if (edge.to() == natural.getHeader())
        goRound(taken, edge.getValues());
      else if (!target.isPassed)
        arrive(target, taken, edge.getValues());
      else if (merge(target.paths, taken) != target.paths)
        return false;
    }
  }
  return true;
}

Evolution Follower::run() {
  Evolution entry{Interval::full(type)};
  if (!isWorthFollowing(loop))
    return entry;
  if (variable.argument)
    define(variable.argument, {Step()});
  else
    entry.current = {Step()};
  if (CFGLoop *natural = loop.getNaturalLoop())
    return visitGraph(*natural, entry) ? round : entry;
  visit(*loop.getHeader(), entry);
  return round;
}

bool sysy::isWorthFollowing(const LoopView &loop) {
  CFGLoop *natural = loop.getNaturalLoop();
  return !natural || natural->getNumBlocks() <= kMaxBlocks;
}

Evolution sysy::follow(const LoopView &loop, const Variable &variable,
                       const EffectAnalysis *effects) {
  return Follower(loop, variable, effects).run();
}
