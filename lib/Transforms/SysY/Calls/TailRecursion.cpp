//===- TailRecursion.cpp - Turn recursion into a loop ---------------------===//
//
//   int f(int n) { if (n == 0) return 1; return 2 * f(n - 1) + n; }
//     =>  scale = 1; sum = 0;
//         while (1) {
//           if (n == 0) return scale * 1 + sum;
//           sum = sum + scale * n; scale = scale * 2; n = n - 1;
//         }
//
// What the waiting calls would do to a result x is kept as `scale * x + sum`.
// Wrapping integers form a ring, so that form survives any further addition,
// subtraction or multiplication, exactly. Floats do not, and are left alone. An
// accumulator that never changes is pruned, so a plain tail call needs none.
//
// The other ops after the call now run before it, so they must be arithmetic,
// or loads that the call cannot change. A loop carries no arrays, so the call
// must pass those on as they are.
//
//===----------------------------------------------------------------------===//

#include "Transforms/SysY/Common.h"

#define DEBUG_TYPE "sysy-tail-recursion"
ALWAYS_ENABLED_STATISTIC(numCalls, "recursive calls turned into loops");

namespace mlir::sysy {
#define GEN_PASS_DEF_TAILRECURSION
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
/// A recursive call, and the ops that take its result to a return, in order.
struct TailCall {
  CallOp call;
  SmallVector<Operation *> chain;
};
} // namespace

/// Gives the arms around recursive calls their own copies of a return that
/// follows them.
static void sinkReturns(Block &block, DenseSet<Operation *> &holders) {
  auto holder = llvm::find_if(llvm::reverse(block), [&](Operation &op) {
    return op.getNumRegions() > 0;
  });
  if (holder != block.rend() && isa<ReturnOp>(block.back()) &&
      isa<IfOp>(*holder) && holders.erase(&*holder))
    if (IfOp branch = sinkIntoArms(cast<IfOp>(*holder)))
      holders.insert(branch);
  for (IfOp branch : block.getOps<IfOp>())
    if (holders.erase(branch)) {
      sinkReturns(*branch.getThenBlock(), holders);
      sinkReturns(*branch.getElseBlock(), holders);
    }
}

/// Whether `op` lies in a loop, a scope or an `&&` of `function`.
static bool isEnclosed(Operation *op, FuncOp function) {
  do
    op = op->getParentOp();
  while (isa<IfOp>(op));
  return op != function;
}

/// Whether a loop of `function`, or a call of another function, may not end.
static bool mayGetStuck(FuncOp function, const EffectAnalysis &effects) {
  Effects parts;
  function.walk([&](Operation *op) {
    if (getCalleeName(op) != function.getSymNameAttr())
      effects.addOwnEffects(op, parts);
  });
  return parts.mayNotEnd;
}

/// Fills in the chain of `tail`. Returns what prevents a loop, or null.
static const char *findObstacle(TailCall &tail, FuncOp function, bool mayStick,
                                const EffectAnalysis &effects) {
  CallOp call = tail.call;
  Operation *exit = call->getBlock()->getTerminator();
  if (!isa<ReturnOp>(exit) || isEnclosed(call, function))
    return "more follows the call";
  for (BlockArgument parameter : function.getArguments())
    if (isReference(parameter.getType()) && !isPassedOn(parameter, call))
      return "it is given another array";

  Value result = call.getResult();
  for (Operation *op = call->getNextNode(); op != exit;
       op = op->getNextNode()) {
    if (result && llvm::is_contained(op->getOperands(), result)) {
      if (!result.hasOneUse() || !result.getType().isInteger(32) ||
          !isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
        return "its result goes through more than integer +, - and *";
      tail.chain.push_back(op);
      result = op->getResult(0);
    } else if (auto load = dyn_cast<LoadOp>(op)) {
      if (effects.mayWrite(call, getUnderlyingObject(load.getRef())))
        return "it may write what is read after it";
      if (mayStick && !getConstantOffset(load.getRef(), load.getIndices()))
        return "it may not return, and the subscript after it be out of range";
    } else if (op->getNumRegions() > 0 || !isPure(op)) {
      return "more follows the call";
    }
  }
  return result && exit->getOperand(0) != result ? "its result is not returned"
                                                 : nullptr;
}

/// Replaces a tail call and its return by the start of the next iteration.
static void continueAt(TailCall &tail, ValueRange accumulators) {
  Operation *exit = tail.call->getBlock()->getTerminator();
  SmallVector<Value> next = llvm::filter_to_vector(
      tail.call.getArgs(), [](Value v) { return !isReference(v.getType()); });
  ExprBuilder builder(exit);
  if (!accumulators.empty()) {
    Value scale = accumulators[0], sum = accumulators[1];
    for (size_t i = tail.chain.size(); i-- > 0;) {
      Operation *op = tail.chain[i];
      Operation *inner = i == 0 ? tail.call : tail.chain[i - 1];
      bool isLeft = op->getOperand(0) == inner->getResult(0);
      Value term = builder.mul(scale, op->getOperand(isLeft ? 1 : 0));
      if (isa<arith::MulIOp>(op))
        scale = term;
      else if (isa<arith::SubIOp>(op) && isLeft)
        sum = builder.sub(sum, term);
      else
        sum = builder.add(sum, term);
      if (isa<arith::SubIOp>(op) && !isLeft)
        scale = builder.negate(scale);
    }
    next.append({scale, sum});
  }
  ContinueOp::create(builder.getBuilder(), tail.call.getLoc(), next);
  exit->erase();
  for (Operation *op : llvm::reverse(tail.chain))
    op->erase();
  tail.call.erase();
}

/// Wraps the body of `function` in a loop over its scalar parameters, then the
/// accumulators if it is to have them.
static WhileOp wrapInLoop(FuncOp function, bool accumulates) {
  Block &entry = function.front();
  auto builder = OpBuilder::atBlockBegin(&entry);
  Location loc = function.getLoc();
  SmallVector<Value> inits;
  for (Value parameter : function.getArguments())
    if (!isReference(parameter.getType()))
      inits.push_back(parameter);
  size_t numScalars = inits.size();
  if (accumulates)
    for (Word identity : {1, 0})
      inits.push_back(
          createConstant(builder, loc, builder.getI32Type(), identity));

  auto loop = WhileOp::create(builder, loc, function.getResultTypes(), inits);
  Block *body = loop.getBody();
  body->getOperations().splice(body->end(), entry.getOperations(),
                               std::next(loop->getIterator()), entry.end());
  for (size_t i = 0; i < numScalars; ++i)
    inits[i].replaceAllUsesExcept(body->getArgument(i), loop);
  builder.setInsertionPointToEnd(&entry);
  ReturnOp::create(builder, loc, loop.getResults());
  return loop;
}

static void makeLoop(FuncOp function, MutableArrayRef<TailCall> tails) {
  bool accumulates = llvm::any_of(
      tails, [](const TailCall &tail) { return !tail.chain.empty(); });
  DenseSet<Operation *> repeats;
  for (TailCall &tail : tails)
    repeats.insert(tail.call->getBlock()->getTerminator());
  SmallVector<std::pair<Operation *, bool>> exits;
  for (Operation *exit : getExitsTo(function))
    if (!repeats.contains(exit))
      exits.emplace_back(exit, isEnclosed(exit, function));

  WhileOp loop = wrapInLoop(function, accumulates);
  ValueRange accumulators =
      loop.getBody()->getArguments().take_back(accumulates ? 2 : 0);
  for (TailCall &tail : tails)
    continueAt(tail, accumulators);
  for (auto [exit, isInInnerLoop] : exits) {
    ExprBuilder builder(exit);
    if (accumulates)
      exit->setOperand(
          0, builder.add(builder.mul(accumulators[0], exit->getOperand(0)),
                         accumulators[1]));
    if (isInInnerLoop)
      continue;
    BreakOp::create(builder.getBuilder(), exit->getLoc(), exit->getOperands());
    exit->erase();
  }
  pruneCarriedValues(function);
}

/// Whether a function picks one of several cases, as a walk over a tree does. A
/// loop round the calls that stay needs its frame from the start, in the cases
/// that call nothing too.
static bool walksTree(ArrayRef<TailCall> tails, size_t numSelfCalls) {
  return tails.size() > 1 && tails.size() < numSelfCalls &&
         llvm::all_of(
             tails, [](const TailCall &tail) { return tail.chain.empty(); });
}

/// Leaves `function` as the first iteration, whose `tails` go on in a copy that
/// loops. All other calls start at `function`.
static void makeLoopInCopy(FuncOp function, ArrayRef<TailCall> tails,
                           SymbolTable &symbols) {
  FuncOp copy = cloneFunction(function, "loop", symbols);
  SmallVector<TailCall> copiedTails;
  for (auto [call, copied] :
       llvm::zip_equal(getSelfCalls(function), getSelfCalls(copy))) {
    if (copiedTails.size() < tails.size() &&
        call == tails[copiedTails.size()].call) {
      call.setCallee(copy.getSymName());
      copiedTails.push_back({copied, {}});
    } else {
      copied.setCallee(function.getSymName());
    }
  }
  makeLoop(copy, copiedTails);
}

static void eliminate(FuncOp function, bool partial,
                      const EffectAnalysis &effects, SymbolTable &symbols) {
  DenseSet<Operation *> holders;
  for (CallOp call : getSelfCalls(function))
    for (Operation *op = call->getParentOp();
         op != function && holders.insert(op).second;)
      op = op->getParentOp();
  sinkReturns(function.front(), holders);

  const bool mayStick = mayGetStuck(function, effects);
  SmallVector<TailCall> tails;
  const SmallVector<CallOp> calls = getSelfCalls(function);
  for (CallOp call : calls) {
    TailCall tail{call, {}};
    const char *obstacle = findObstacle(tail, function, mayStick, effects);
    if (obstacle && !partial)
      return;
    if (obstacle)
      sysy::remark(call, "the recursion stays a call: " + Twine(obstacle));
    else
      tails.push_back(std::move(tail));
  }
  for (TailCall &tail : tails)
    sysy::remark(tail.call,
                 tail.chain.empty()
                     ? "turned the tail call into a loop"
                     : "turned the recursion into a loop with an accumulator");
  numCalls += tails.size();
  if (walksTree(tails, calls.size()))
    makeLoopInCopy(function, tails, symbols);
  else if (!tails.empty())
    makeLoop(function, tails);
}

namespace {
struct TailRecursion : sysy::impl::TailRecursionBase<TailRecursion> {
  using Base::Base;
  void runOnOperation() override {
    const EffectAnalysis &effects = getAnalysis<ProgramFacts>().effects;
    bool changed = false;
    SymbolTable symbols(getOperation());
    for (FuncOp function : llvm::to_vector(getOperation().getOps<FuncOp>()))
      if (isInRecursion(function, effects) &&
          !isa<YieldOp>(function.front().back())) {
        eliminate(function, partial, effects, symbols);
        changed = true;
      }
    if (!changed)
      markAllAnalysesPreserved();
  }
};
} // namespace
