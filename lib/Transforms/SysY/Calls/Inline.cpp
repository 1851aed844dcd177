//===- Inline.cpp - Inline calls, callees first ---------------------------===//
//
//   int sq(int x) { return x * x; }   ... sq(a) + fib(12)   =>   a * a + 144
//
// The call graph's strongly connected components are visited from the leaves
// up, and each function is simplified whenever it changes. So when a call is
// weighed, its callee is in its final form, and its arguments are as constant
// as they will get. The hottest calls are weighed first, while the budget
// lasts.
//
// A call on constants that touches no variable is run instead. A recursive
// function is never inlined.
//
// The stack: an inlined array takes room for as long as the caller runs, and
// not just the callee. So a recursive function takes in none, and all the
// others together only a few. Nor does it take in a loop nest, whose
// registers each level would have to save.
//
//===----------------------------------------------------------------------===//

#include "SysY/Interpreter/Interpreter.h"
#include "SysY/Transforms/SysY/InlineCost.h"
#include "Transforms/SysY/Common.h"
#include "llvm/Support/FormatVariadic.h"

#define DEBUG_TYPE "sysy-inline"
ALWAYS_ENABLED_STATISTIC(numInlined, "calls inlined");
ALWAYS_ENABLED_STATISTIC(numRefused, "calls not inlined");
ALWAYS_ENABLED_STATISTIC(numEvaluated, "calls evaluated at compile time");
ALWAYS_ENABLED_STATISTIC(numRemoved, "functions removed after their last call");

namespace mlir::sysy {
#define GEN_PASS_DEF_INLINE
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// How often one function's calls are weighed. Inlining brings in new calls,
/// and makes the arguments of old ones constant.
constexpr unsigned maxRounds = 4;

/// Ops that any program may grow by, however small it is.
constexpr int64_t minGrowthBudget = 5000;

/// Weighing a call may look at all of its callee. For callees larger than
/// `maxFreelyWeighedOps`, all calls together may look at as much as the program
/// this many times.
constexpr unsigned maxFreelyWeighedOps = 256;
constexpr int64_t maxWeighings = 32;

/// Costs are counted this far past the threshold, for the remark's sake.
constexpr int reportedExcess = 2000;

/// A failed evaluation may use up this fraction of all the steps, and no more.
constexpr uint64_t evaluationShares = 4;

namespace {

struct Verdict {
  bool inlines;
  std::string reason;
};

class Inliner {
public:
  Inliner(ModuleOp module, ProgramFacts &facts, const InlineOptions &options);
  void run();

private:
  struct Function {
    const CallNode *node = nullptr;
    /// Set once the function is in its final form.
    std::optional<Footprint> footprint;
    /// What it calls, and how many calls of it there are, as of now.
    SmallVector<StringAttr> callees;
    unsigned numCalls = 0;
  };

  void visit(FuncOp caller);
  bool inlineCallsOf(FuncOp caller, bool isLastRound);
  bool evaluate(CallOp call, FuncOp callee);
  Verdict weigh(const CallSite &site, const Function &caller,
                const Function &callee);
  void recount(FuncOp caller);
  void release(ArrayRef<StringAttr> callees);

  ProgramFacts &facts;
  const InlineOptions &options;
  DenseMap<StringAttr, Function> functions;
  /// Ops that may still be copied. The only call of a function adds no code,
  /// but takes time to compile again, and so has a budget of its own.
  int64_t growthBudget, onlyCallBudget;
  int64_t weighingBudget;
  int64_t stackBudget;
  uint64_t stepBudget;
  /// The outcome of each evaluation, by callee and arguments.
  DenseMap<Attribute, TypedAttr> evaluated;
};

} // namespace

Inliner::Inliner(ModuleOp module, ProgramFacts &facts,
                 const InlineOptions &options)
    : facts(facts), options(options), stackBudget(options.maxStackGrowth),
      stepBudget(options.maxEvaluationSteps) {
  int64_t size = 0;
  for (FuncOp function : module.getOps<FuncOp>()) {
    const CallNode *node =
        facts.effects.getCallGraph().lookup(function.getSymNameAttr());
    Function &entry = functions[node->name];
    entry.node = node;
    entry.numCalls = node->callSites.size();
    for (const CallNode *callee : node->callees)
      entry.callees.push_back(callee->name);
    size += Footprint(function).numOps;
  }
  weighingBudget = std::max(size, minGrowthBudget) * maxWeighings;
  onlyCallBudget = std::max(size, minGrowthBudget) * 2;
  growthBudget = std::max(size, minGrowthBudget) * options.maxGrowth / 100;
}

void Inliner::run() {
  for (const auto &component : facts.effects.getCallGraph().getComponents())
    for (const CallNode *node : component)
      if (!node->isDeclaration() &&
          !(node->callSites.empty() && node->callsOnlyRuntime()))
        visit(cast<FuncOp>(node->function));
}

void Inliner::visit(FuncOp caller) {
  for (unsigned round = 0;; ++round) {
    cleanUp(caller, facts);
    recount(caller);
    if (!inlineCallsOf(caller, round == maxRounds))
      break;
  }
  facts.effects.refresh(caller);
  functions[caller.getSymNameAttr()].footprint.emplace(caller);
}

/// Returns whether `caller` changed. When it no longer does, says why each of
/// its calls stays.
bool Inliner::inlineCallsOf(FuncOp caller, bool isLastRound) {
  SmallVector<CallSite> sites = getCallSites(caller);
  llvm::stable_sort(sites, [&](const CallSite &a, const CallSite &b) {
    return getInlineThreshold(a, options) > getInlineThreshold(b, options);
  });

  bool changed = false;
  SmallVector<std::pair<CallOp, std::string>> refusals;
  for (CallSite site : sites) {
    const Function &callee = functions[getCalleeName(site.call)];
    if (callee.node->isDeclaration())
      continue;
    if (!isLastRound &&
        evaluate(site.call, cast<FuncOp>(callee.node->function))) {
      changed = true;
      continue;
    }
    Verdict verdict =
        isLastRound ? Verdict{false, "it came to light too late"}
                    : weigh(site, functions[caller.getSymNameAttr()], callee);
    if (!verdict.inlines) {
      refusals.emplace_back(site.call, std::move(verdict.reason));
      continue;
    }
    sysy::remark(site.call, "inlined '" + site.call.getCallee() + "' into '" +
                                caller.getSymName() + "': " + verdict.reason);
    inlineCall(site.call, cast<FuncOp>(callee.node->function));
    ++numInlined;
    changed = true;
  }
  if (changed)
    return true;

  for (auto &[call, reason] : refusals)
    sysy::remark(call, "did not inline '" + call.getCallee() + "' into '" +
                           caller.getSymName() + "': " + reason);
  numRefused += refusals.size();
  return false;
}

/// Decides on one call, and charges the budgets if it is to be inlined.
Verdict Inliner::weigh(const CallSite &site, const Function &caller,
                       const Function &callee) {
  if (callee.node->isRecursive)
    return {false, "it is recursive"};
  const Footprint &size = *callee.footprint;
  if (size.arrayBytes > (caller.node->isRecursive ? 0 : stackBudget))
    return {false,
            llvm::formatv("its {0} bytes of arrays could overflow the stack",
                          size.arrayBytes)};
  if (size.hasLoopNest && caller.node->isRecursive)
    return {false, "its loops would enlarge each frame of the recursion"};

  const bool isAlwaysInlined =
      size.isWrapper || size.numOps < options.alwaysInlineSize;
  if (size.numOps > maxFreelyWeighedOps && callee.numCalls > 1 &&
      !isAlwaysInlined) {
    if (size.numOps > weighingBudget)
      return {false, "it is large, and the budget for weighing calls is spent"};
    weighingBudget -= size.numOps;
  }

  int threshold = getInlineThreshold(site, options);
  int limit = threshold + (areRemarksEnabled() ? reportedExcess : 0);
  int cost = getInlineCost(site.call, cast<FuncOp>(callee.node->function),
                           options, limit);
  std::string reason = llvm::formatv("cost {0}{1}, threshold {2}{3}", cost,
                                     cost > limit ? " or more" : "", threshold,
                                     site.isCold ? " on a cold path" : "");

  if (isAlwaysInlined) {
    reason += size.isWrapper ? "; a wrapper" : "; a tiny function";
    reason += " is always inlined";
  } else if (options.onlyCall && callee.numCalls == 1 &&
             !caller.node->isRecursive && size.numOps <= onlyCallBudget) {
    reason += "; it is the only call";
    onlyCallBudget -= size.numOps;
  } else if (cost >= threshold) {
    return {false, reason};
  } else if (size.numOps > growthBudget) {
    return {false, reason + ", but the budget for growth is spent"};
  } else {
    growthBudget -= size.numOps;
  }
  stackBudget -= size.arrayBytes;
  return {true, reason};
}

/// Replaces `call` by its result, if the interpreter finds that soon.
bool Inliner::evaluate(CallOp call, FuncOp callee) {
  const Effects *effects = facts.effects.getSummary(callee.getSymNameAttr());
  if (!call.getResult() || !effects->onlyReads() ||
      !facts.areConstant(effects->reads))
    return false;
  SmallVector<Attribute> key{call.getCalleeAttr()};
  for (Value argument : call.getArgs()) {
    auto constant = argument.getDefiningOp<arith::ConstantOp>();
    if (!constant)
      return false;
    key.push_back(constant.getValue());
  }

  auto [entry, isNew] =
      evaluated.try_emplace(ArrayAttr::get(call.getContext(), key));
  if (isNew && stepBudget > 0) {
    uint64_t steps =
        std::min(stepBudget, options.maxEvaluationSteps / evaluationShares);
    stepBudget -= steps;
    entry->second =
        evaluateCall(callee, ArrayRef(key).drop_front(), facts.symbols, steps);
    stepBudget += steps;
    // Each evaluation starts by filling in the tables that it may read.
    for (MemoryObject table : effects->reads)
      stepBudget -= std::min<uint64_t>(
          stepBudget, facts.symbols.lookup<GlobalOp>(table.getName())
                          .getType()
                          .getNumElements());
    if (!entry->second)
      sysy::remark(
          call, "did not evaluate '" + call.getCallee() +
                    "' at compile time: it gave no result within the budget");
  }
  if (!entry->second)
    return false;

  sysy::remark(call, "evaluated '" + call.getCallee() + "' at compile time");
  OpBuilder builder(call);
  call->replaceAllUsesWith(
      arith::ConstantOp::create(builder, call.getLoc(), entry->second));
  call.erase();
  ++numEvaluated;
  return true;
}

/// Brings the counts up to date with the calls that `caller` now makes.
void Inliner::recount(FuncOp caller) {
  SmallVector<StringAttr> callees;
  caller.walk([&](CallOp call) {
    callees.push_back(getCalleeName(call));
    ++functions[callees.back()].numCalls;
  });
  std::swap(callees, functions[caller.getSymNameAttr()].callees);
  release(callees);
}

/// Erases inner ops first. Erasing an op walks all that is still in it, and
/// then does so again for each level of the nest.
static void eraseBody(Region &body) {
  body.dropAllReferences();
  body.walk([](Operation *op) { op->erase(); });
}

/// Takes one call off each of `callees`, and removes those that have none left.
void Inliner::release(ArrayRef<StringAttr> callees) {
  for (StringAttr name : callees) {
    Function &callee = functions[name];
    if (--callee.numCalls > 0 || callee.node->isEntry ||
        callee.node->isRecursive || !callee.footprint ||
        !facts.effects.getCallGraph().getMain())
      continue;
    eraseBody(callee.node->getBody());
    facts.symbols.erase(callee.node->function);
    ++numRemoved;
    release(callee.callees);
  }
}

namespace {
struct Inline : sysy::impl::InlineBase<Inline> {
  using Base::Base;
  void runOnOperation() override {
    InlineOptions options{
        threshold,    loopBonus,     coldDivisor,    opCost,
        branchCost,   multiplyCost,  divideCost,     callCost,
        zeroInitCost, minArrayBonus, maxArrayBonus,  alwaysInlineSize,
        onlyCall,     maxGrowth,     maxStackGrowth, maxEvaluationSteps};
    Inliner(getOperation(), getAnalysis<ProgramFacts>(), options).run();
  }
};
} // namespace
