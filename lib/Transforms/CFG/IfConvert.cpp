//===- IfConvert.cpp - Replace unpredictable branches by selects ----------===//
//
//   if (a[i] % 2 == 0) s = s + b[i];   =>   s = s + (a[i] % 2 == 0 ? b[i] : 0);
//
// Both arms then always run. That is right if they only compute, load what is
// provably in range, and store to cells whose old value is at hand: the arm
// that was not taken stores that value again.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Memory/MemoryAnalysis.h"
#include "Analysis/Parallel.h"
#include "SysY/Analysis/CFG/Addresses.h"
#include "SysY/Analysis/IntExpr.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Support/Report.h"
#include "Transforms/Utils/IfConversion.h"
#include "Utils/BodyPass.h"
#include "Utils/Prediction.h"

#define DEBUG_TYPE "sysy-if-convert"
ALWAYS_ENABLED_STATISTIC(numConverted, "branches replaced by selects");

namespace mlir::sysy {
#define GEN_PASS_DEF_IFCONVERT
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// Longer arms cost more than any misprediction.
constexpr unsigned kMaxArmOps = 12;
/// The right side of `&&` or `||` may run needlessly if it is this short.
constexpr unsigned kMaxSecondTestOps = 2;
/// How far before the branch the old value of a stored cell is looked for.
constexpr unsigned kMaxOpsBeforeBranch = 48;

namespace {

/// One side of a branch: the edge that reaches the join, after at most a block.
struct Arm {
  Edge toJoin;
  Block *block = nullptr;
  /// Each store, and what its cell holds when the other arm is taken.
  SmallVector<std::pair<LLVM::StoreOp, Value>, 2> stores = {};

  auto getOps() const {
    return block ? block->without_terminator()
                 : llvm::make_range(Block::iterator(), Block::iterator());
  }
};

struct Diamond {
  cf::CondBranchOp branch;
  std::array<Arm, 2> arms;

  /// Whether it takes the lesser of two elements, one way or the other.
  bool isMerge() {
    return arms[0].block && arms[1].block && ordersLoads(branch.getCondition());
  }

  /// The choices that replace the branch.
  SmallVector<Choice> getChoices() const {
    SmallVector<Choice> choices;
    for (auto [ifTrue, ifFalse] :
         llvm::zip(arms[0].toJoin.getValues(), arms[1].toJoin.getValues()))
      choices.push_back({ifTrue, ifFalse});
    for (auto [store, otherwise] : arms[0].stores)
      choices.push_back({store.getValue(), otherwise});
    for (auto [store, otherwise] : arms[1].stores)
      choices.push_back({otherwise, store.getValue()});
    return choices;
  }
};

/// Computes before the branch what both arms compute, which then needs no
/// select.
void hoistCommonOps(const Diamond &diamond) {
  const auto &[first, second] = diamond.arms;
  for (Operation &op : llvm::make_early_inc_range(first.getOps())) {
    const auto isTwin = [&](Operation &other) {
      return other.getName() == op.getName() &&
             other.getResultTypes() == op.getResultTypes() &&
             llvm::equal(other.getOperands(), op.getOperands());
    };
    if (!isa<arith::AddIOp, arith::SubIOp>(op))
      continue;
    if (auto twin = llvm::find_if(second.getOps(), isTwin);
        twin != second.getOps().end()) {
      op.moveBefore(diamond.branch);
      dropProvedFacts(&op);
      twin->replaceAllUsesWith(&op);
      twin->erase();
    }
  }
}

class IfConverter {
public:
  IfConverter(const FlowGraph &graph, const EffectAnalysis &effects,
              SymbolTableCollection &symbols)
      : graph(graph), memory(effects) {
    findSafeLoads(symbols);
    findTestsAfterSearches();
  }

  /// Inner branches go first, so that the outer ones then see plain arms.
  void run() {
    for (Block *block : llvm::reverse(graph.getBlocks())) {
      joinTests(block);
      std::optional<Diamond> diamond = match(block);
      if (!diamond)
        continue;
      if (diamond->isMerge())
        hoistCommonOps(*diamond);
      if (isLegal(*diamond) && pays(*diamond))
        convert(*diamond);
    }
  }

private:
  void findSafeLoads(SymbolTableCollection &symbols);
  void findTestsAfterSearches();
  const RangeAnalysis &getRanges() {
    return ranges ? *ranges : ranges.emplace(graph);
  }
  void joinTests(Block *block);
  static std::optional<Diamond> match(Block *block);
  Value findOldValue(LLVM::StoreOp store, Operation *branch) const;
  bool isLegal(Diamond &diamond) const;
  bool pays(Diamond &diamond) const;
  void convert(Diamond &diamond);

  const FlowGraph &graph;
  MemoryAnalysis memory;
  /// The loads that may move up past one branch.
  DenseSet<Operation *> safeLoads;
  /// The branches that only ask by which exit a loop was left.
  DenseSet<Operation *> threadable;
  /// Of the function as it was found.
  std::optional<RangeAnalysis> ranges;
};

} // namespace

static bool isArm(Block *block) {
  return block->hasOneUse() && block->getNumArguments() == 0 &&
         isa<cf::BranchOp>(block->back()) &&
         countOps(block, kMaxArmOps + 1) <= kMaxArmOps;
}

void IfConverter::findSafeLoads(SymbolTableCollection &symbols) {
  for (Block *block : llvm::make_filter_range(graph.getBlocks(), isArm))
    for (LLVM::LoadOp load : block->getOps<LLVM::LoadOp>())
      if (isSafeToSpeculate(load, block->getSinglePredecessor(), getRanges(),
                            symbols))
        safeLoads.insert(load);
}

/// Jump threading takes such an exit past the test for nothing.
void IfConverter::findTestsAfterSearches() {
  for (Block *block : graph.getBlocks()) {
    auto branch = dyn_cast<cf::CondBranchOp>(block->getTerminator());
    if (!branch || !llvm::hasNItems(block->getUses(), 2) ||
        graph.isLoopHeader(block) ||
        countOps(block, kMaxSecondTestOps + 1) > kMaxSecondTestOps)
      continue;
    for (const Edge edge : getEdgesInto(block))
      if (CFGLoop *loop = graph.getLoopOf(edge.from());
          loop && !loop->contains(block) &&
          getRanges().getAfter(branch.getCondition(), edge).isConstant())
        threadable.insert(branch);
  }
}

static unsigned getMispredictionCost(cf::CondBranchOp branch, CFGLoop *loop) {
  return branch.getBranchWeights() || isRegular(branch.getCondition(), loop)
             ? 0
             : sysy::getMispredictionCost(branch.getCondition());
}

/// Whether `block` is short, only computes and stores, and then jumps.
static bool isPlain(Block *block) {
  return isa<cf::BranchOp>(block->back()) &&
         countOps(block, kMaxArmOps + 1) <= kMaxArmOps &&
         llvm::all_of(block->without_terminator(), [](Operation &op) {
           return isPureOp(&op) || isa<LLVM::StoreOp>(op);
         });
}

/// Whether both order one value against a constant.
static bool boundOneValue(const IntExpr &first, const IntExpr &second) {
  auto isBound = [](const IntExpr &test) {
    return test.isWithConstant(IntOp::Cmp) &&
           test.getPredicate() >= arith::CmpIPredicate::slt &&
           test.getPredicate() <= arith::CmpIPredicate::sge;
  };
  return isBound(first) && isBound(second) && first.lhs == second.lhs;
}

/// Makes one branch of the two that `a && b` or `a || b` has, if both test
/// data, and what they choose between may then be converted in turn.
void IfConverter::joinTests(Block *block) {
  auto first = dyn_cast<cf::CondBranchOp>(block->getTerminator());
  CFGLoop *loop = graph.getLoopOf(block);
  if (!first || !loop || getMispredictionCost(first, loop) == 0)
    return;
  for (const unsigned side : {0U, 1U}) {
    const Edge onward(block, side), shortcut(block, 1 - side);
    Block *rest = onward.to();
    auto second = dyn_cast<cf::CondBranchOp>(rest->getTerminator());
    if (!second || !rest->hasOneUse() || rest->getNumArguments() != 0 ||
        countOps(rest, kMaxSecondTestOps + 1) > kMaxSecondTestOps ||
        llvm::any_of(rest->without_terminator(), [](Operation &op) {
          return !isPureOp(&op) || getCost(&op) > 1;
        }))
      continue;
    const Edge both(rest, side), same(rest, 1 - side);
    // Two bounds on one value become one comparison, whatever they guard.
    const bool isRange = boundOneValue(IntExpr(first.getCondition()),
                                       IntExpr(second.getCondition()));
    const bool isConvertible =
        isPlain(both.to()) &&
        (both.to()->getSuccessor(0) == same.to() ||
         (isPlain(same.to()) &&
          both.to()->getSuccessor(0) == same.to()->getSuccessor(0)));
    if (same.to() != shortcut.to() ||
        !llvm::equal(same.getValues(), shortcut.getValues()) ||
        !(isRange || isConvertible))
      continue;

    for (Operation &op : llvm::make_early_inc_range(*rest)) {
      op.moveBefore(first);
      dropProvedFacts(&op);
    }
    ExprBuilder b(second);
    Value a = first.getCondition(), c = second.getCondition();
    second.getConditionMutable().set(side == 0 ? b.create<arith::AndIOp>(a, c)
                                               : b.create<arith::OrIOp>(a, c));
    first.erase();
    rest->erase();
    return;
  }
}

std::optional<Diamond> IfConverter::match(Block *block) {
  auto branch = dyn_cast<cf::CondBranchOp>(block->getTerminator());
  if (!branch)
    return std::nullopt;
  const auto getArms = [&](unsigned index) {
    const Edge edge(block, index);
    SmallVector<Arm, 2> arms{{edge}};
    if (isArm(edge.to()))
      arms.push_back({Edge(edge.to(), 0), edge.to()});
    return arms;
  };
  for (const Arm &ifTrue : getArms(0))
    for (const Arm &ifFalse : getArms(1))
      if (ifTrue.toJoin.to() == ifFalse.toJoin.to())
        return Diamond{branch, {ifTrue, ifFalse}};
  return std::nullopt;
}

/// What the cell of `store` holds at `branch`, if the ops just before tell.
Value IfConverter::findOldValue(LLVM::StoreOp store, Operation *branch) const {
  // Another thread may own the cell when the store is skipped.
  if (isInParallelFunction(store))
    return nullptr;
  SmallVector<MemoryOp, 0> before;
  Operation *op = branch->getPrevNode();
  for (unsigned count = 0; op && count < kMaxOpsBeforeBranch;
       op = op->getPrevNode(), ++count) {
    if (getPointerOperand(op))
      before.emplace_back(op);
    else if (!isPureOp(op))
      break;
  }
  std::ranges::reverse(before);
  const auto [source, defines] = memory.findDependency(MemoryOp(store), before);
  // The store will run on both paths, so its own address must be in range.
  return defines && haveSameAddress(source->op, store) ? source->getValue()
                                                       : nullptr;
}

/// The store that is the last access of `arm`, if any.
static LLVM::StoreOp getFinalStore(const Arm &arm) {
  Operation *op = arm.block ? arm.block->back().getPrevNode() : nullptr;
  while (op && isPureOp(op))
    op = op->getPrevNode();
  return dyn_cast_if_present<LLVM::StoreOp>(op);
}

bool IfConverter::isLegal(Diamond &diamond) const {
  auto &[first, second] = diamond.arms;
  // Two final stores to one cell become one store of a choice.
  LLVM::StoreOp a = getFinalStore(first), b = getFinalStore(second);
  const bool shareStore = a && b && haveSameAddress(a, b);
  if (shareStore)
    second.stores.emplace_back(b, a.getValue());

  for (Arm &arm : diamond.arms)
    for (Operation &op : arm.getOps()) {
      if (isPureOp(&op) || safeLoads.contains(&op) ||
          (shareStore && (&op == a || &op == b)))
        continue;
      auto store = dyn_cast<LLVM::StoreOp>(op);
      Value old =
          store && !shareStore ? findOldValue(store, diamond.branch) : nullptr;
      if (!old)
        return false;
      arm.stores.emplace_back(store, old);
    }
  return first.stores.empty() || second.stores.empty();
}

/// Whether the join branches on a value that just one arm sets to a constant.
/// Jump threading takes that arm past the test, for less than a select costs.
static bool settlesNextTest(const Diamond &diamond) {
  Block *join = diamond.arms[0].toJoin.to();
  auto next = dyn_cast<cf::CondBranchOp>(join->getTerminator());
  if (!next)
    return false;
  const IntExpr test(next.getCondition());
  if (!test.isWithConstant(IntOp::Cmp) || test.op != &join->front())
    return false;
  return llvm::count_if(diamond.arms, [&](const Arm &arm) {
           return getIntConstant(arm.toJoin.translate(test.lhs));
         }) == 1;
}

bool IfConverter::pays(Diamond &diamond) const {
  if (settlesNextTest(diamond) || threadable.contains(diamond.branch))
    return false;
  Value condition = diamond.branch.getCondition();
  CFGLoop *loop = graph.getLoopOf(diamond.branch->getBlock());
  const SmallVector<Choice> choices = diamond.getChoices();
  Block *join = diamond.arms[0].toJoin.to();
  if (loop && selectsDelayLoads(condition, choices, join)) {
    sysy::remark(diamond.branch,
                 "branch kept: the next loads would wait for the selects");
    return false;
  }
  const bool settles = selectsGainNothing(condition, choices, join, loop);
  SmallVector<Block *, 2> arms;
  for (const Arm &arm : diamond.arms)
    if (arm.block)
      arms.push_back(arm.block);
  unsigned misprediction =
      settles ? 0 : getMispredictionCost(diamond.branch, loop);
  // An exchange puts data in order, and so makes its own test more predictable.
  if (diamond.arms[0].stores.size() + diamond.arms[1].stores.size() > 1)
    misprediction = misprediction * 3 / 4;
  // A merge's test has no pattern at all.
  else if (diamond.isMerge())
    misprediction = misprediction * 4 / 3;
  return paysToConvert(
      diamond.branch, arms, choices, misprediction,
      loop && selectsDelayBranch(condition, choices, join, loop) ? 1 : 0);
}

void IfConverter::convert(Diamond &diamond) {
  auto &[first, second] = diamond.arms;
  Operation *branch = diamond.branch;
  Value condition = diamond.branch.getCondition();
  if (LLVM::StoreOp twin = getFinalStore(first); twin && first.stores.empty())
    twin.erase();
  // The arm that stores goes last, so that the other does not see its stores.
  for (const Arm *arm : first.stores.empty() ? std::array{&first, &second}
                                             : std::array{&second, &first})
    if (arm->block) {
      for (Operation &op : *arm->block)
        safeLoads.erase(&op);
      speculate(arm->block, branch);
    }
  for (const Arm &arm : diamond.arms)
    for (auto [store, otherwise] : arm.stores) {
      ExprBuilder b(store);
      const Choice choice = &arm == &first
                                ? Choice{store.getValue(), otherwise}
                                : Choice{otherwise, store.getValue()};
      store.getValueMutable().set(choice.build(b, condition));
    }

  ExprBuilder b(branch);
  SmallVector<Value> chosen;
  for (auto [ifTrue, ifFalse] :
       llvm::zip(first.toJoin.getValues(), second.toJoin.getValues()))
    chosen.push_back(Choice{ifTrue, ifFalse}.build(b, condition));
  Block *head = branch->getBlock(), *join = first.toJoin.to();
  cf::BranchOp::create(b.getBuilder(), b.getLoc(), join, chosen);
  branch->erase();
  for (const Arm &arm : diamond.arms)
    if (arm.block)
      arm.block->erase();
  // Only a short join can make this block an arm of an outer branch.
  if (join->getSinglePredecessor() == head &&
      countOps(join, kMaxArmOps + 1) <= kMaxArmOps) {
    for (Operation &op : *join)
      safeLoads.erase(&op);
    mergeIntoPredecessor(join);
  }
  ++numConverted;
}

namespace {
struct IfConvert : BodyPass<sysy::impl::IfConvertBase<IfConvert>> {
  void runOnBody(Region & /*body*/) override {
    IfConverter(getGraph(), getEffects(), getSymbols()).run();
  }
};
} // namespace
