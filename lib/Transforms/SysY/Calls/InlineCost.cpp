//===- InlineCost.cpp - What inlining a call costs ------------------------===//
//
// The callee has been simplified before, so its parameters reach their uses
// directly even where its variables are still in memory. A dry run with the
// call's constant arguments then shows what would be left of it.
//
//===----------------------------------------------------------------------===//

#include "SysY/Transforms/SysY/InlineCost.h"

#include "SysY/Transforms/SysY/SplitArrays.h"
#include "Transforms/SysY/Common.h"

using namespace mlir;
using namespace mlir::sysy;

/// Uses of an array argument that are looked at again for each call.
constexpr unsigned maxExaminedUses = 256;

static void collectCallSites(Block &block, CallSite context, bool inScope,
                             SmallVectorImpl<CallSite> &sites) {
  for (Operation &op : block) {
    if ((context.call = dyn_cast<CallOp>(op)))
      sites.push_back(context);
    bool isLoop = sysy::isLoop(&op);
    for (Region &region : op.getRegions())
      for (Block &inner : region) {
        // A return in a scope that is inside the loop stays in the loop.
        bool leavesLoop = isa<BreakOp>(inner.back()) ||
                          (isa<ReturnOp>(inner.back()) && !inScope);
        CallSite nested = context;
        nested.loopDepth += isLoop;
        nested.isCold =
            !isLoop && (context.isCold ||
                        (isa<IfOp>(op) && leavesLoop && context.loopDepth > 0));
        collectCallSites(inner, nested,
                         !isLoop && (inScope || isa<ScopeOp>(op)), sites);
      }
  }
}

SmallVector<CallSite> sysy::getCallSites(FuncOp function) {
  SmallVector<CallSite> sites;
  collectCallSites(function.front(), {}, /*inScope=*/false, sites);
  return sites;
}

/// Whether `op` only names a value or shapes the code, and makes no
/// instruction.
static bool isFree(Operation *op) {
  return isa<arith::ConstantOp, AddressOfOp, LocalOp, ScopeOp, FuncOp>(op) ||
         op->hasTrait<OpTrait::IsTerminator>() ||
         (isa<SliceOp>(op) && op->getNumOperands() == 1);
}

Footprint::Footprint(FuncOp function) {
  unsigned numCalls = 0, numSlices = 0;
  function.walk([&](Operation *op) {
    if (auto local = dyn_cast<LocalOp>(op);
        local && !local.getType().isScalar())
      arrayBytes += local.getType().getNumElements() * RefType::kElementBytes;
    if (isFree(op))
      return;
    ++numOps;
    numCalls += isa<CallOp, PutfOp>(op);
    numSlices += isa<SliceOp>(op);
    hasLoop |= isLoop(op);
    hasLoopNest = hasLoopNest || (isLoop(op) && !isInnermost(op));
  });
  isWrapper = numCalls == 1 && numOps == 1 + numSlices;
}

static int getCost(Operation *op, const DryRun &dryRun,
                   const InlineOptions &options) {
  auto store = dyn_cast<StoreOp>(op);
  bool initializesToZero =
      isa<ClearOp>(op) || (store && store.getRef().getDefiningOp<LocalOp>() &&
                           toWord(dryRun.lookup(store.getValue())) == 0);
  if (initializesToZero)
    return options.zeroInitCost;
  if (isFree(op))
    return 0;
  if (isa<CallOp, PutfOp>(op))
    return options.callCost;
  if (isa<arith::MulIOp, arith::MulFOp>(op))
    return options.multiplyCost;
  if (isDivision(op))
    return options.divideCost;
  return op->getNumRegions() > 0 ? options.branchCost : options.opCost;
}

/// Whether only calls stand between `argument` and its being split.
static bool isNearlySplittable(Value argument) {
  auto slice = argument.getDefiningOp<SliceOp>();
  auto local = slice ? slice.getRef().getDefiningOp<LocalOp>() : LocalOp();
  return local && local.getType().getNumElements() <= maxSplitElements &&
         llvm::hasNItemsOrLess(local->getUses(), maxExaminedUses) &&
         hasOnlyConstantSubscripts(local, /*allowCalls=*/true);
}

int sysy::getInlineCost(CallOp call, FuncOp callee,
                        const InlineOptions &options, int limit) {
  DryRun dryRun;
  // The arrays that may yet be split, each with the accesses that would go.
  llvm::SmallDenseMap<Value, int> splittable;
  for (auto [parameter, argument] :
       llvm::zip_equal(callee.getArguments(), call.getArgs())) {
    dryRun.assume(parameter, dryRun.lookup(argument));
    if (isNearlySplittable(argument))
      splittable[parameter] = 0;
  }

  int cost = 0;
  dryRun.run(callee.front(), [&](Operation *op) {
    cost += getCost(op, dryRun, options);
    for (OpOperand &operand : op->getOpOperands()) {
      auto array = splittable.find(operand.get());
      if (array == splittable.end())
        continue;
      auto subscripts =
          op->getOperands().drop_front(operand.getOperandNumber() + 1);
      if (isa<LoadOp, StoreOp>(op) &&
          llvm::all_of(subscripts, [&](Value v) { return dryRun.lookup(v); }))
        ++array->second;
      else
        splittable.erase(array);
    }
    return cost <= limit + int(splittable.size()) * options.maxArrayBonus;
  });

  for (auto [parameter, accesses] : splittable)
    cost -= std::min(options.minArrayBonus + std::max(accesses - 1, 0),
                     options.maxArrayBonus);
  return cost;
}

int sysy::getInlineThreshold(const CallSite &site,
                             const InlineOptions &options) {
  int threshold = options.threshold + int(site.loopDepth) * options.loopBonus;
  return site.isCold ? threshold / std::max(options.coldDivisor, 1) : threshold;
}
