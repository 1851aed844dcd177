//===- Termination.cpp - Proofs that loops and recursion end --------------===//
//
// A proof picks one variable, and follows it along every way round. The loop
// ends if the variable is a ranking function: `Termination` lists the kinds.
//
// `while (i <= n) i = i + 1;` has no proof, as it never ends for the largest n.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/Termination.h"

#include "Analysis/Evolution.h"
#include "Analysis/Queries.h"
#include "SysY/Analysis/Bounds.h"
#include "SysY/Analysis/CFG/FlowGraph.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::sysy;

/// Variables tried for one proof. Each costs a walk of the body.
constexpr unsigned kMaxCandidates = 6;
/// How deep a bound is taken apart.
constexpr unsigned kMaxBoundDepth = 4;

/// Whether `value` is the same in every iteration.
static bool isFixed(Value value, const LoopView &loop,
                    const EffectAnalysis *effects, unsigned depth = 0) {
  if (loop.isInvariant(value))
    return true;
  if (BlockArgument variable = loop.asVariable(lookThroughCopy(value)))
    return llvm::all_of(loop.getNextValues(variable), [&](Value next) {
      return lookThroughCopy(next) == variable;
    });
  Operation *op = value.getDefiningOp();
  if (!op || depth == kMaxBoundDepth)
    return false;
  auto load = dyn_cast<LoadOp>(op);
  const bool followsFromOperands =
      load ? effects && !effects->mayWrite(loop.getOp(),
                                           getUnderlyingObject(load.getRef()))
           : isa<AddressOfOp, LLVM::ConstantOp>(op) || isArith(op);
  return followsFromOperands &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return isFixed(operand, loop, effects, depth + 1);
         });
}

static Termination tryVariable(const Variable &variable, const LoopView &loop,
                               const EffectAnalysis *effects) {
  const Evolution round = follow(loop, variable, effects);
  const Relation &next = round.current;
  if (round.range.isEmpty())
    return Termination::NoRepeat;
  if (next.isGreater || next.isLess)
    return next.isGreater ? Termination::Rises : Termination::Falls;
  if (next.isSmaller)
    return Termination::Shrinks;
  if (!next.offset || next.offset->factor % 2 == 0)
    return Termination::Unproved;

  const Interval full = variable.argument
                            ? Interval::full(variable.argument.getType())
                            : Interval::ofInt();
  const std::optional<Comparison> &barrier = round.barrier;
  const bool stopsSomeValue =
      round.range != full || round.isNonZero ||
      (barrier &&
       (full.satisfying(barrier->predicate,
                        Bounds(nullptr).getRange(barrier->rhs)) != full ||
        isFixed(barrier->rhs, loop, effects)));
  return stopsSomeValue ? Termination::Sweeps : Termination::Unproved;
}

/// The parameters of a function, each with the local that it is copied to.
static SmallVector<Variable> findParameters(FuncOp function) {
  SmallVector<Variable> variables;
  for (BlockArgument parameter : function.getArguments()) {
    if (!parameter.getType().isInteger(32))
      continue;
    variables.push_back({parameter, std::nullopt});
    for (Operation *user : parameter.getUsers())
      if (isa<StoreOp>(user) && user->getNumOperands() == 2)
        variables.back().cell = getUnderlyingObject(user->getOperand(1));
  }
  return variables;
}

/// The variables that are compared or are subscripts. No other has a bound.
static SmallVector<Variable> findBounded(const LoopView &loop, bool inMemory) {
  SmallVector<Variable> variables;
  const auto add = [&](const Variable &variable) {
    if (variables.size() < kMaxCandidates &&
        !llvm::is_contained(variables, variable))
      variables.push_back(variable);
  };
  const auto visit = [&](Operation *op) {
    if (!isa<arith::CmpIOp, LLVM::ICmpOp, LoadOp>(op))
      return isLoop(op) ? WalkResult::skip() : WalkResult::advance();
    for (Value value : op->getOperands()) {
      if (const std::optional<Addition> sum = Addition::of(value))
        value = sum->base;
      else if (auto quotient = value.getDefiningOp<arith::DivSIOp>())
        value = quotient.getLhs();
      const Type type = value.getType();
      if (BlockArgument argument = loop.asVariable(value);
          argument && (type.isInteger(32) || type.isInteger(64)))
        add({argument, std::nullopt});
      else if (auto load = value.getDefiningOp<LoadOp>();
               load && inMemory && type.isInteger(32) &&
               load.getIndices().empty())
        add({nullptr, getUnderlyingObject(load.getRef())});
    }
    return WalkResult::advance();
  };
  Block *header = loop.getHeader();
  CFGLoop *natural = loop.getNaturalLoop();
  for (Block *block : natural ? natural->getBlocks() : ArrayRef(header))
    block->walk<WalkOrder::PreOrder>(visit);
  return variables;
}

Termination
RecurrenceAnalysis::proveTermination(const EffectAnalysis *effects) const {
  Operation *op = loop.getOp();
  if (auto marked = dyn_cast_if_present<WhileOp>(op);
      marked ? marked.getFinite() : isa_and_present<scf::ForOp>(op))
    return Termination::Given;
  if (!loop.repeats())
    return Termination::NoRepeat;
  // Flags settle most loops of a CFG without a walk.
  if (loop.getNaturalLoop())
    for (Value variable : loop.getHeader()->getArguments())
      if (const auto induction = getInductionVariable(variable);
          induction && induction->step.isExact && !induction->step.value)
        return induction->step.factor > 0 ? Termination::Rises
                                          : Termination::Falls;
  if (!isWorthFollowing(loop))
    return Termination::Unproved;

  auto function = dyn_cast_if_present<FuncOp>(op);
  const SmallVector<Variable> candidates =
      function ? findParameters(function) : findBounded(loop, effects);
  for (const Variable &variable :
       ArrayRef(candidates).take_front(kMaxCandidates))
    if (effects || !variable.cell)
      if (const Termination proof = tryVariable(variable, loop, effects);
          proof != Termination::Unproved)
        return proof;
  return Termination::Unproved;
}

static bool provesEnd(LoopView loop, const EffectAnalysis *effects) {
  return RecurrenceAnalysis(std::move(loop)).proveTermination(effects) !=
         Termination::Unproved;
}

bool sysy::provesLoopEnds(WhileOp loop, const EffectAnalysis &effects) {
  return loop.getFinite() || provesEnd(LoopView(loop), &effects);
}

bool sysy::provesRecursionEnds(FuncOp function, const EffectAnalysis &effects) {
  return provesEnd(LoopView(function), &effects);
}

bool cfg::hasFiniteTripCount(CFGLoop *loop, const FlowGraph & /*graph*/) {
  return provesEnd(LoopView(loop), nullptr);
}
