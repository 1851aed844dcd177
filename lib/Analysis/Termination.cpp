//===- Termination.cpp - Proofs that loops and recursion end --------------===//
//
// A loop repeats at each `continue`, and a function at each call of itself. The
// proof picks one variable, calls its value at the start of a round `v`, and
// follows all paths at once to the repeats. On the way it learns from branches
// what `v` can be, and how each value relates to it. The rounds must end if at
// every repeat the next value
//
//   - is greater than v, without wrapping:   while (i < n) i = i + 1;
//   - or is less than v, without wrapping:   while (i > 2) i = i - 3;
//   - or is nearer to zero than v:           while (i) i = i / 2;
//   - or is v plus one odd number, so that it comes to every int in turn, and
//     one int ends the rounds:               while (i != n) i = i + 1;
//   - or is v plus one non-zero number, and v is a subscript in every round,
//     since no array has 2^30 elements:      while (s[i]) i = i + 2;
//
// `while (i <= n) i = i + 1;` has no proof, as it never ends for the largest n.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/Termination.h"

#include "SysY/Analysis/Effects.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/IR/ConstantRange.h"

using namespace mlir;
using namespace mlir::sysy;
using llvm::ConstantRange;

/// Variables tried for one proof. Each costs a walk of the body.
constexpr unsigned maxCandidates = 6;

/// How deep conditions and bounds are taken apart.
constexpr unsigned maxExpressionDepth = 8;

/// Uses of a local that are searched for its only store.
constexpr unsigned maxExaminedUses = 32;

namespace {

/// The variable of a proof: an argument, a scalar in memory, or a parameter
/// and the local that it is copied to.
struct Variable {
  BlockArgument argument;
  std::optional<MemoryObject> cell;
  bool operator==(const Variable &) const = default;
};

enum Progress : uint8_t { Grows = 1, Falls = 2, Shrinks = 4 };

/// How a value relates to v.
struct Relation {
  /// It is v plus this, with wrapping.
  std::optional<int32_t> offset;
  /// It is nearer to zero than v, unless v is zero.
  bool isFraction = false;
  /// Which kinds of `Progress` from v it is proved to be.
  unsigned progress = 0;

  bool isStart() const { return offset == 0; }
  Relation join(const Relation &other) const {
    return {offset == other.offset ? offset : std::nullopt,
            isFraction && other.isFraction, progress & other.progress};
  }
};

/// What holds on all the paths that reach a point.
struct Path {
  ConstantRange start = ConstantRange::getFull(32);
  /// A comparison that found v plus a constant to differ from this operand.
  OpOperand *differsFrom = nullptr;
  /// Whether v, give or take a little, was used as a subscript.
  bool isSubscript = false;
  /// The content of the variable's cell.
  Relation cell;

  /// Adds to `relation` the progress that follows from the range of v.
  Relation settle(Relation relation) const;
};

/// The paths to a point. There are none if it cannot be reached.
using Paths = std::optional<Path>;

class Prover {
public:
  Prover(Operation *root, Variable variable, const EffectAnalysis &effects)
      : root(root), variable(variable), effects(effects) {}

  bool prove();

private:
  Paths visit(Block &block, Path path);
  Paths visitBranch(Operation *branch, const Path &path);
  void visitAccess(Operation *op, Path &path);
  void visitOther(Operation *op, Path &path);
  void relate(Operation *op);
  void assume(Value condition, bool holds, Path &path, unsigned depth = 0);
  void noteRepeat(ValueRange arguments, Path path);
  bool isInvariant(Value value, unsigned depth = 0) const;
  bool isCell(Value reference) const {
    return variable.cell == getUnderlyingObject(reference);
  }
  bool isSelfCall(Operation *op) const {
    return isa<FuncOp>(root) &&
           getCalleeName(op) == cast<FuncOp>(root).getSymNameAttr();
  }

  Operation *root;
  Variable variable;
  const EffectAnalysis &effects;
  DenseMap<Value, Relation> relations;
  /// The paths to all repeats, with the next value as their `cell`.
  Paths repeats;
};

} // namespace

Relation Path::settle(Relation relation) const {
  if (int32_t step = relation.offset.value_or(0);
      step != 0 &&
      start.signedAddMayOverflow(APInt(32, step, /*isSigned=*/true)) ==
          ConstantRange::OverflowResult::NeverOverflows)
    relation.progress |= step > 0 ? Grows : Falls;
  if (relation.isFraction && !start.contains(APInt::getZero(32)))
    relation.progress |= start.isAllPositive() ? Shrinks | Falls : Shrinks;
  return relation;
}

static Paths join(const Paths &a, const Paths &b) {
  if (!a || !b)
    return a ? a : b;
  return Path{a->start.unionWith(b->start),
              a->differsFrom == b->differsFrom ? a->differsFrom : nullptr,
              a->isSubscript && b->isSubscript,
              a->settle(a->cell).join(b->settle(b->cell))};
}

/// What an i32 can be, judged by its expression alone.
static ConstantRange getRange(Value value, unsigned depth = 0) {
  if (std::optional<Word> constant = getConstant(value))
    return {APInt(64, *constant).trunc(32)};
  Operation *op = value.getDefiningOp();
  if (depth == maxExpressionDepth / 2 ||
      !isa_and_present<arith::AddIOp, arith::SubIOp, arith::DivSIOp,
                       arith::RemSIOp>(op))
    return ConstantRange::getFull(32);
  ConstantRange lhs = getRange(op->getOperand(0), depth + 1);
  ConstantRange rhs = getRange(op->getOperand(1), depth + 1);
  if (isa<arith::AddIOp, arith::SubIOp>(op))
    return isa<arith::AddIOp>(op) ? lhs.add(rhs) : lhs.sub(rhs);
  // LLVM leaves undefined some divisions that mean something here.
  if (!rhs.isAllPositive())
    return ConstantRange::getFull(32);
  return isa<arith::DivSIOp>(op) ? lhs.sdiv(rhs) : lhs.srem(rhs);
}

bool Prover::prove() {
  Path entry;
  if (variable.argument)
    relations[variable.argument] = {0};
  else
    entry.cell = {0};
  visit(root->getRegion(0).front(), entry);

  if (!repeats || repeats->cell.progress)
    return true;
  int32_t step = repeats->cell.offset.value_or(0);
  if (step != 0 && repeats->isSubscript)
    return true;
  return step % 2 != 0 &&
         (!repeats->start.isFullSet() ||
          (repeats->differsFrom && isInvariant(repeats->differsFrom->get())));
}

void Prover::noteRepeat(ValueRange arguments, Path path) {
  if (variable.argument)
    path.cell = relations.lookup(arguments[variable.argument.getArgNumber()]);
  path.cell = path.settle(path.cell);
  repeats = join(repeats, path);
}

/// Returns the paths that leave `block` through its `yield`.
Paths Prover::visit(Block &block, Path path) {
  for (Operation &op : block.without_terminator()) {
    if (isa<LoadOp, StoreOp>(op))
      visitAccess(&op, path);
    else if (isa<arith::ArithDialect>(op.getDialect()))
      relate(&op);
    else if (!isa<IfOp, scf::IfOp, AndOp, OrOp>(op))
      visitOther(&op, path);
    else if (Paths after = visitBranch(&op, path))
      path = *after;
    else
      return std::nullopt;
  }
  Operation *terminator = block.getTerminator();
  if (isa<ContinueOp>(terminator) && isa<WhileOp>(root))
    noteRepeat(terminator->getOperands(), path);
  return isa<YieldOp, scf::YieldOp>(terminator) ? Paths(path) : std::nullopt;
}

Paths Prover::visitBranch(Operation *branch, const Path &path) {
  // The region of an `and` or `or` may be skipped, as may a missing `else`.
  Paths after;
  if (isa<AndOp, OrOp>(branch) || branch->getRegion(1).empty())
    after = path;
  bool isFirst = !after;
  for (Region &arm : branch->getRegions()) {
    if (arm.empty())
      continue;
    Path taken = path;
    assume(branch->getOperand(0),
           arm.getRegionNumber() == 0 && !isa<OrOp>(branch), taken);
    Paths out = visit(arm.front(), taken);
    if (!out)
      continue;
    for (auto [result, yielded] :
         llvm::zip(branch->getResults(), arm.front().back().getOperands())) {
      Relation relation = out->settle(relations.lookup(yielded));
      Relation &merged = relations[result];
      merged = isFirst ? relation : merged.join(relation);
    }
    isFirst = false;
    after = join(after, out);
  }
  return after;
}

/// What `load` gives, if it reads a local that is written only once, before it.
static Value getOnlyStoredValue(LoadOp load) {
  auto local = load.getRef().getDefiningOp<LocalOp>();
  if (!local || !local.getType().isScalar() ||
      !llvm::hasNItemsOrLess(local->getUses(), maxExaminedUses))
    return {};
  auto writers = llvm::filter_to_vector(local->getUsers(),
                                        llvm::IsaPred<StoreOp, ClearOp>);
  auto store = writers.size() == 1 ? dyn_cast<StoreOp>(writers[0]) : StoreOp();
  Operation *reader =
      store ? store->getBlock()->findAncestorOpInBlock(*load) : nullptr;
  return reader && store->isBeforeInBlock(reader) ? store.getValue() : Value();
}

void Prover::visitAccess(Operation *op, Path &path) {
  auto load = dyn_cast<LoadOp>(op);
  OperandRange access = op->getOperands().drop_front(load ? 0 : 1);
  for (Value subscript : access.drop_front())
    if (std::optional<int32_t> offset = relations.lookup(subscript).offset)
      path.isSubscript |= llvm::isInt<16>(*offset);

  if (access.size() == 1 && isCell(access.front())) {
    if (load)
      relations[load] = path.cell;
    else
      path.cell = relations.lookup(op->getOperand(0));
  } else if (Value stored = load ? getOnlyStoredValue(load) : Value()) {
    Relation copy = relations.lookup(stored);
    relations[load] = copy;
  }
}

void Prover::visitOther(Operation *op, Path &path) {
  if (isSelfCall(op))
    noteRepeat(op->getOperands(), path);
  if (variable.cell &&
      (isa<LocalOp>(op) ? isCell(op->getResult(0))
                        : effects.mayWrite(op, *variable.cell)))
    path.cell = {};
  // An inner loop or scope cannot repeat an outer loop, but may recurse.
  if (isa<FuncOp>(root))
    for (Region &region : op->getRegions())
      visit(region.front(), path);
}

/// Works out how the result of an `arith` op relates to v.
void Prover::relate(Operation *op) {
  if (op->getNumOperands() != 2)
    return;
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  if (isa<arith::AddIOp>(op) && getConstant(lhs))
    std::swap(lhs, rhs);
  std::optional<int32_t> offset = relations.lookup(lhs).offset;
  std::optional<Word> constant = getConstant(rhs);

  if (offset && constant && isa<arith::AddIOp, arith::SubIOp>(op)) {
    int64_t step = isa<arith::AddIOp>(op) ? *constant : -*constant;
    relations[op->getResult(0)] = {static_cast<int32_t>(*offset + step)};
  } else if ((isa<arith::DivSIOp>(op) && offset == 0 && constant > 1) ||
             (isa<arith::RemSIOp>(op) && relations.lookup(rhs).isStart())) {
    relations[op->getResult(0)].isFraction = true;
  }
}

static llvm::CmpInst::Predicate toLLVM(arith::CmpIPredicate predicate) {
  using LLVMPredicate = llvm::CmpInst::Predicate;
  static constexpr std::array predicates = {
      LLVMPredicate::ICMP_EQ,  LLVMPredicate::ICMP_NE,  LLVMPredicate::ICMP_SLT,
      LLVMPredicate::ICMP_SLE, LLVMPredicate::ICMP_SGT, LLVMPredicate::ICMP_SGE,
      LLVMPredicate::ICMP_ULT, LLVMPredicate::ICMP_ULE, LLVMPredicate::ICMP_UGT,
      LLVMPredicate::ICMP_UGE};
  return predicates[static_cast<size_t>(predicate)];
}

/// Narrows `path` to where `condition` is `holds`.
void Prover::assume(Value condition, bool holds, Path &path, unsigned depth) {
  Operation *op = condition.getDefiningOp();
  if (!op || depth++ == maxExpressionDepth)
    return;
  if (isa<arith::XOrIOp>(op) && getConstant(op->getOperand(1)) == 1)
    return assume(op->getOperand(0), !holds, path, depth);
  if (holds ? isa<AndOp, arith::AndIOp>(op) : isa<OrOp, arith::OrIOp>(op)) {
    for (Value operand : op->getOperands())
      assume(operand, holds, path, depth);
    for (Region &rhs : op->getRegions())
      if (auto yield = dyn_cast<YieldOp>(rhs.front().back()))
        assume(yield->getOperand(0), holds, path, depth);
    return;
  }

  auto compare = dyn_cast<arith::CmpIOp>(op);
  if (!compare)
    return;
  llvm::CmpInst::Predicate predicate = toLLVM(compare.getPredicate());
  if (!holds)
    predicate = llvm::CmpInst::getInversePredicate(predicate);
  for (unsigned side : {0, 1}) {
    Relation relation = relations.lookup(op->getOperand(side));
    OpOperand &bound = op->getOpOperand(1 - side);
    ConstantRange allowed =
        ConstantRange::makeAllowedICmpRegion(predicate, getRange(bound.get()));
    predicate = llvm::CmpInst::getSwappedPredicate(predicate);

    APInt zero = APInt::getZero(32);
    if (relation.offset) {
      path.start = path.start.intersectWith(
          allowed.subtract(APInt(32, *relation.offset, /*isSigned=*/true)));
      if (predicate == llvm::CmpInst::ICMP_NE)
        path.differsFrom = &bound;
    } else if (op->getOperand(side).getDefiningOp<arith::DivSIOp>() &&
               relation.isFraction && !allowed.contains(zero)) {
      // Only a v that is not zero has a quotient that is not.
      path.start = path.start.difference(zero);
    }
  }
}

/// The parameter that `value` is, or is a load of the only copy of.
static BlockArgument getParameter(Value value, Block &entry) {
  if (auto load = value.getDefiningOp<LoadOp>())
    value = getOnlyStoredValue(load);
  auto argument = dyn_cast_if_present<BlockArgument>(value);
  return argument && argument.getOwner() == &entry ? argument : BlockArgument();
}

/// Whether `value` is the same in every round.
bool Prover::isInvariant(Value value, unsigned depth) const {
  Block &entry = root->getRegion(0).front();
  if (!entry.getParent()->isAncestor(value.getParentRegion()))
    return true;
  if (BlockArgument parameter =
          isa<FuncOp>(root) ? getParameter(value, entry) : BlockArgument()) {
    bool isPassedOn = true;
    root->walk([&](CallOp call) {
      isPassedOn &= !isSelfCall(call) ||
                    getParameter(call->getOperand(parameter.getArgNumber()),
                                 entry) == parameter;
    });
    return isPassedOn;
  }

  Operation *op = value.getDefiningOp();
  if (!op || depth == maxExpressionDepth / 2)
    return false;
  if (isa<LoadOp>(op) &&
      effects.mayWrite(root, getUnderlyingObject(op->getOperand(0))))
    return false;
  return (isa<LoadOp, AddressOfOp>(op) ||
          isa<arith::ArithDialect>(op->getDialect())) &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return isInvariant(operand, depth + 1);
         });
}

/// The variable of `loop` that `value` is computed from, if there is one.
static std::optional<Variable> findVariable(Value value, WhileOp loop) {
  if (!value.getType().isInteger(32))
    return std::nullopt;
  if (Operation *op = value.getDefiningOp();
      isa_and_present<arith::AddIOp, arith::SubIOp, arith::DivSIOp>(op))
    value = op->getOperand(0);
  if (auto argument = dyn_cast<BlockArgument>(value);
      argument && argument.getOwner()->getParentOp() == loop)
    return Variable{argument, std::nullopt};
  if (auto load = value.getDefiningOp<LoadOp>();
      load && load->getNumOperands() == 1)
    return Variable{{}, getUnderlyingObject(load->getOperand(0))};
  return std::nullopt;
}

bool sysy::provesLoopEnds(WhileOp loop, const EffectAnalysis &effects) {
  if (loop.getFinite())
    return true;

  // Only a variable that is compared or is a subscript can have a bound.
  SmallVector<Variable, maxCandidates> candidates;
  bool repeats = false;
  loop->walk<WalkOrder::PreOrder>([&](Operation *op) {
    repeats |= isa<ContinueOp>(op);
    if (isa<arith::CmpIOp, LoadOp>(op))
      for (Value operand : op->getOperands())
        if (std::optional<Variable> variable = findVariable(operand, loop);
            variable && candidates.size() < maxCandidates &&
            !llvm::is_contained(candidates, *variable))
          candidates.push_back(*variable);
    return op != loop && isa<WhileOp, scf::ForOp>(op) ? WalkResult::skip()
                                                      : WalkResult::advance();
  });
  return !repeats || llvm::any_of(candidates, [&](Variable variable) {
    return Prover(loop, variable, effects).prove();
  });
}

bool sysy::provesRecursionEnds(FuncOp function, const EffectAnalysis &effects) {
  unsigned tried = 0;
  for (BlockArgument parameter : function.getArguments()) {
    if (!parameter.getType().isInteger(32) || ++tried > maxCandidates)
      continue;
    Variable variable{parameter, std::nullopt};
    for (Operation *user : parameter.getUsers())
      if (isa<StoreOp>(user) && user->getNumOperands() == 2)
        variable.cell = getUnderlyingObject(user->getOperand(1));
    if (Prover(function, variable, effects).prove())
      return true;
  }
  return false;
}
