//===- IndicesToPointers.cpp - Carry a pointer instead of an index --------===//
//
//   while (i < n) { if (...) stack[sp++] = x; else x = stack[--sp]; ... }
//   =>
//   p = &stack[sp];
//   while (i < n) { if (...) *p++ = x; else x = *--p; ... }
//
// This is strength reduction for variables that move by no fixed step, as in a
// merge or an interpreter. A web is a variable of a loop with all that follows
// from it by additions that do not wrap. Each value `v` of the web becomes the
// pointer `base + v * stride`. That is exact in 64 bits, so pointers compare as
// the values did, and any other use can have its value back.
//
//===----------------------------------------------------------------------===//

#include "Analysis/CFG/BlockFrequency.h"
#include "Analysis/Recurrence.h"
#include "SysY/Analysis/CFG/Addresses.h"
#include "SysY/Analysis/IntExpr.h"
#include "SysY/Support/Target.h"
#include "Utils/BodyPass.h"
#include "llvm/ADT/MapVector.h"

#define DEBUG_TYPE "sysy-indices-to-pointers"
ALWAYS_ENABLED_STATISTIC(numWebs, "indices carried as pointers");

namespace mlir::sysy {
#define GEN_PASS_DEF_INDICESTOPOINTERS
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// Times a stride, such values stay far from the limits of 64 bits.
constexpr int64_t kMaxMagnitude = int64_t{1} << 37;
/// These keep the pass linear.
constexpr unsigned kMaxWebUses = 256, kMaxVariables = 8, kMaxBases = 4;
/// The ops that make a pointer of an index, or an index of a pointer.
constexpr double kConversionOps = 2;
/// The ops that an iteration must save, for bounds that take more registers.
constexpr double kMinSaving = 0.4;

namespace {

/// What all webs of a function ask.
struct Facts {
  const FlowGraph &graph;
  RangeAnalysis ranges{graph};
  BlockFrequency frequency{graph};
  /// The loops in which `--sysy-strength-reduce` steps pointers.
  DenseSet<CFGLoop *> reducible = {};
  /// What pointers have replaced. It stays until the end, since the ranges
  /// speak of it.
  llvm::SetVector<Value> retired = {};

  bool isRetired(OpOperand &use) const {
    Operation *op = use.getOwner();
    if (auto branch = dyn_cast<BranchOpInterface>(op))
      return retired.contains(
          branch.getSuccessorBlockArgument(use.getOperandNumber())
              .value_or(nullptr));
    return op->getNumResults() == 1 && retired.contains(op->getResult(0));
  }

  bool isNarrow(Value value) const {
    return value.getType().isInteger(32) ||
           (value.getType().isInteger(64) &&
            ranges.get(value).isWithin(-kMaxMagnitude, kMaxMagnitude));
  }
};

/// Index `v` stands for `base + v * stride`.
struct Scale {
  Value base;
  int64_t stride;
  bool operator==(const Scale &) const = default;
};

struct Web {
  const Loop *loop;
  /// Each value, with the use that derives it unless it is a block's argument.
  llvm::MapVector<Value, OpOperand *> members;
  /// The uses that derive no member, by what they do.
  SmallVector<LLVM::GEPOp> addresses;
  llvm::SmallSetVector<Operation *, 4> comparisons;
  SmallVector<Operation *> others;
  Scale scale = {};
  double saving = 0;
};

} // namespace

/// The value that `use` derives by an exact addition, a change of width or a
/// jump. Null for any other use.
static Value getDerived(OpOperand &use, const Facts &facts) {
  Operation *op = use.getOwner();
  if (auto branch = dyn_cast<BranchOpInterface>(op))
    return branch.getSuccessorBlockArgument(use.getOperandNumber())
        .value_or(nullptr);
  if (isa<arith::ExtSIOp, arith::TruncIOp>(op) &&
      stripResizes(op->getResult(0)) == stripResizes(use.get()))
    return op->getResult(0);
  const bool adds = isa<arith::AddIOp>(op) ||
                    (isa<arith::SubIOp>(op) && use.getOperandNumber() == 0);
  return adds && (IntExpr(op->getResult(0)).hasNoSignedWrap() ||
                  cannotWrap(op, facts.ranges.getOperandRanges(op)))
             ? op->getResult(0)
             : nullptr;
}

/// Takes the constant bytes off `pointer`, which an access adds for free.
static std::pair<Value, int64_t> splitOffset(Value pointer) {
  const AddressPath path(pointer);
  int64_t bytes = 0;
  for (const Subscript subscript : path.subscripts) {
    if (subscript.index)
      return {pointer, 0};
    bytes += subscript.stride;
  }
  return llvm::isInt<12>(bytes) ? std::pair(path.base, bytes)
                                : std::pair(pointer, int64_t{0});
}

static Scale getScale(LLVM::GEPOp address) {
  return {splitOffset(address.getBase()).first,
          getSizeInBytes(address.getElemType())};
}

static void addUse(Web &web, OpOperand &use, const Facts &facts) {
  Operation *op = use.getOwner();
  const Loop &loop = *web.loop;
  if (Value derived = getDerived(use, facts);
      derived && !loop.isInvariant(derived) && facts.isNarrow(derived)) {
    const bool isArgument = isa<BlockArgument>(derived);
    // Of two members that are added, the second is needed as a number.
    if (web.members.insert({derived, isArgument ? nullptr : &use}).second ||
        isArgument)
      return;
  }
  auto address = dyn_cast<LLVM::GEPOp>(op);
  auto compare = dyn_cast<arith::CmpIOp>(op);
  if (address && address.getRawConstantIndices().size() == 1 &&
      loop.contains(op->getBlock()) && loop.isInvariant(address.getBase()))
    web.addresses.push_back(address);
  else if (compare && compare.getPredicate() < arith::CmpIPredicate::ult &&
           loop.contains(op->getBlock()) && facts.isNarrow(compare.getLhs()) &&
           facts.isNarrow(compare.getRhs()))
    web.comparisons.insert(op);
  else
    web.others.push_back(op);
}

/// Empty if it is too large, or has been replaced.
static std::optional<Web> findWeb(ValueRange variables, const Loop &loop,
                                  const Facts &facts) {
  Web web{&loop, {}, {}, {}, {}};
  for (Value variable : variables) {
    if (!facts.isNarrow(variable) || facts.retired.contains(variable))
      return std::nullopt;
    web.members[variable] = nullptr;
  }
  unsigned uses = 0;
  for (size_t next = 0; next < web.members.size(); ++next)
    for (OpOperand &use : web.members.getArrayRef()[next].first.getUses()) {
      if (++uses > kMaxWebUses)
        return std::nullopt;
      if (!facts.isRetired(use))
        addUse(web, use, facts);
    }
  llvm::stable_sort(web.addresses, [&](Operation *a, Operation *b) {
    return facts.graph.getOrder(a->getBlock()) <
           facts.graph.getOrder(b->getBlock());
  });
  return web;
}

/// Whether two webs compare their values, or pass them to each other.
static bool areLinked(const Web &a, const Web &b) {
  return llvm::any_of(
             a.comparisons,
             [&](Operation *op) { return b.comparisons.contains(op); }) ||
         llvm::any_of(llvm::make_first_range(a.members),
                      [&](Value member) { return b.members.contains(member); });
}

static bool isStepped(Value index, Block *block, const Facts &facts) {
  CFGLoop *loop = facts.graph.getLoopOf(block);
  return facts.reducible.contains(loop) &&
         RecurrenceAnalysis(LoopView(loop)).getLinearity(index) !=
             Linearity::None;
}

/// The ops that `scale` saves, for each call of the function.
static double estimateSaving(const Web &web, Scale scale, const Facts &facts) {
  const BlockFrequency &frequency = facts.frequency;
  const double scaling = llvm::isPowerOf2_64(scale.stride) ? 1 : 2;
  const auto getRuns = [&](Value value) {
    return frequency.get(web.loop->isInvariant(value) ? web.loop->preheader
                                                      : value.getParentBlock());
  };
  double saving = 0;
  SmallVector<std::pair<Value, Block *>> counted;
  for (LLVM::GEPOp address : web.addresses) {
    const auto [base, stride] = getScale(address);
    const bool isFree =
        isStepped(address->getOperand(1), address->getBlock(), facts);
    if (stride != scale.stride) {
      saving -= getRuns(address) * kConversionOps * (isFree ? 2 : 1);
      continue;
    }
    // Neighbours would share their arithmetic.
    Value index = peelConstant(address->getOperand(1), true).first;
    Block *block = address->getBlock();
    if (!isFree && llvm::none_of(counted, [&](const auto &earlier) {
          return earlier.first == index &&
                 facts.graph.dominates(earlier.second, block);
        })) {
      counted.emplace_back(index, block);
      saving += getRuns(address) * (scaling + (base == scale.base));
    }
  }
  // A product is likely to be the next index, which then waits twice.
  for (Operation *user : web.others)
    saving -= frequency.get(user->getBlock()) * (1 + scaling) *
              (isa<arith::MulIOp, arith::ShLIOp>(user) ? 2 : 1);
  for (Operation *comparison : web.comparisons)
    for (Value operand : comparison->getOperands())
      if (!web.members.contains(operand))
        saving -= getRuns(operand) * kConversionOps;
  for (auto [member, use] : web.members) {
    if (use) {
      Operation *op = use->getOwner();
      if (op->getNumOperands() == 2 && !IntExpr(member).hasConstant)
        saving -= getRuns(op->getOperand(1 - use->getOperandNumber())) / 2;
      continue;
    }
    for (const Edge edge : getEdgesInto(member.getParentBlock()))
      if (Value incoming = edge.translate(member);
          !web.members.contains(incoming))
        saving -=
            std::min(frequency.get(edge), getRuns(incoming)) * kConversionOps;
  }
  return saving;
}

static void chooseScale(Web &web, const Facts &facts) {
  SmallVector<Scale> tried;
  for (const Scale scale : llvm::map_range(web.addresses, getScale)) {
    if (tried.size() == kMaxBases || llvm::is_contained(tried, scale) ||
        scale.stride <= 1 || !isSmallOffset(scale.stride))
      continue;
    tried.push_back(scale);
    if (const double saving = estimateSaving(web, scale, facts);
        saving > web.saving)
      std::tie(web.saving, web.scale) = std::pair(saving, scale);
  }
}

/// Of the webs of one variable, or of those that are linked, that which saves
/// the most, if it saves enough.
static std::optional<Web> findBestWeb(const Loop &loop, ValueRange variables,
                                      const Facts &facts) {
  SmallVector<Web, 0> webs;
  for (Value variable : variables)
    if (std::optional<Web> web = findWeb(variable, loop, facts))
      webs.push_back(std::move(*web));
  const auto addWebOf = [&](ValueRange group) {
    if (std::optional<Web> web = findWeb(group, loop, facts))
      webs.push_back(std::move(*web));
  };
  for (size_t first = 0, count = webs.size(); first < count; ++first) {
    SmallVector<Value> group{webs[first].members.front().first};
    for (size_t second = 0; second < count; ++second)
      if (second != first && areLinked(webs[first], webs[second])) {
        group.push_back(webs[second].members.front().first);
        if (second > first)
          addWebOf({group.front(), group.back()});
      }
    if (group.size() > 2)
      addWebOf(group);
  }
  for (Web &web : webs)
    chooseScale(web, facts);
  auto *best = llvm::max_element(
      webs, [](const Web &a, const Web &b) { return a.saving < b.saving; });
  if (webs.empty() ||
      best->saving <= kMinSaving * facts.frequency.get(loop.header))
    return std::nullopt;
  return std::move(*best);
}

namespace {
class WebRewriter {
public:
  WebRewriter(const Web &web, Facts &facts)
      : web(web), facts(facts), base(web.scale.base), stride(web.scale.stride),
        i64(IntegerType::get(base.getContext(), 64)) {}

  void run() {
    for (auto [member, use] : web.members) {
      Value pointer = use ? derive(*use)
                          : member.getParentBlock()->addArgument(
                                base.getType(), member.getLoc());
      pointers[member] = pointer;
      facts.retired.insert(member);
    }
    for (auto [member, use] : web.members)
      if (!use)
        for (const Edge edge : getEdgesInto(member.getParentBlock()))
          edge.getOperands().append(
              getPointer(edge.translate(member), edge.getBranch()));
    for (LLVM::GEPOp address : web.addresses)
      if (getScale(address).stride == stride)
        replace(address, rewriteAddress(address));
    for (Operation *comparison : web.comparisons)
      replace(comparison, rewriteComparison(cast<arith::CmpIOp>(comparison)));
    for (Value member : llvm::make_first_range(web.members))
      for (OpOperand &use : llvm::make_early_inc_range(member.getUses()))
        if (!facts.isRetired(use))
          use.set(recover(member, use.getOwner()));
  }

private:
  void replace(Operation *op, Value value) {
    op->getResult(0).replaceAllUsesWith(value);
    facts.retired.insert(op->getResult(0));
  }

  /// The division is exact, so it is a shift and a product with an inverse.
  Value recover(Value member, Operation *user) {
    ExprBuilder b(user);
    Value bytes = b.sub(toInteger(b, pointers.at(member)), toInteger(b, base));
    const unsigned shift = llvm::countr_zero(uint64_t(stride));
    Value odd = b.withConstant<arith::ShRSIOp>(bytes, shift);
    const APInt inverse = APInt(64, stride >> shift).multiplicativeInverse();
    return b.mul(b.resize(odd, member.getType()), inverse.getZExtValue());
  }

  Value toInteger(ExprBuilder &b, Value pointer) const {
    return b.create<LLVM::PtrToIntOp>(i64, pointer);
  }

  Value advance(ExprBuilder &b, Value pointer, Value count, int64_t step) {
    return addBytes(b, pointer, b.mul(b.resize(count, i64), step));
  }

  Value derive(OpOperand &use) {
    Operation *op = use.getOwner();
    Value pointer = pointers.at(use.get());
    if (op->getNumOperands() == 1)
      return pointer;
    ExprBuilder b(op);
    Value count = op->getOperand(1 - use.getOperandNumber());
    const int64_t step = isa<arith::SubIOp>(op) ? -stride : stride;
    // `a <= b` takes two ops. So step anyway, and back if `a > b`, which the
    // other place of a merge needs too.
    if (auto flag = count.getDefiningOp<arith::ExtUIOp>())
      if (auto test = flag.getIn().getDefiningOp<arith::CmpIOp>();
          test && (test.getPredicate() == arith::CmpIPredicate::sle ||
                   test.getPredicate() == arith::CmpIPredicate::sge)) {
        Value back =
            b.create<arith::ExtUIOp>(count.getType(), b.logicalNot(test));
        return advance(b, addBytes(b, pointer, step), back, -step);
      }
    return advance(b, pointer, count, step);
  }

  /// The pointer for any value that `user` has.
  Value getPointer(Value value, Operation *user) {
    if (Value pointer = pointers.lookup(value))
      return pointer;
    ExprBuilder b(user);
    return advance(b, base, value, stride);
  }

  Value rewriteAddress(LLVM::GEPOp address) {
    ExprBuilder b(address), before(web.loop->getEntry().getBranch());
    Value pointer = pointers.at(address->getOperand(1));
    if (const auto [start, bytes] = splitOffset(address.getBase());
        start == base)
      return addBytes(b, pointer, bytes);
    // The pointer is the offset, so that the address stays in its own object.
    Value origin = addBytes(before, address.getBase(),
                            before.negate(toInteger(before, base)));
    return addBytes(b, origin, toInteger(b, pointer));
  }

  Value rewriteComparison(arith::CmpIOp compare) {
    Value lhs = getPointer(compare.getLhs(), compare),
          rhs = getPointer(compare.getRhs(), compare);
    return ExprBuilder(compare).create<LLVM::ICmpOp>(
        LLVM::ICmpPredicate(compare.getPredicate()), lhs, rhs);
  }

  const Web &web;
  Facts &facts;
  Value base;
  int64_t stride;
  Type i64;
  DenseMap<Value, Value> pointers;
};
} // namespace

/// Erases `values`, which only each other use.
static void eraseAll(ArrayRef<Value> values) {
  llvm::MapVector<Block *, llvm::BitVector> arguments;
  SmallVector<Operation *> ops;
  for (Value value : values) {
    value.dropAllUses();
    if (auto argument = dyn_cast<BlockArgument>(value))
      arguments
          .try_emplace(argument.getOwner(),
                       argument.getOwner()->getNumArguments())
          .first->second.set(argument.getArgNumber());
    else
      ops.push_back(value.getDefiningOp());
  }
  for (const auto &[block, dead] : arguments)
    eraseArguments(block, dead);
  for (Operation *op : ops)
    op->erase();
}

/// The variables of `loop` that may be subscripts, and that strength reduction
/// leaves. An outer loop's pointer would crowd the registers of inner loops.
static SmallVector<Value> findCandidates(const Loop &loop, bool makesCalls) {
  const RecurrenceAnalysis recurrences{LoopView(loop.natural)};
  SmallVector<Value> variables;
  for (BlockArgument variable : loop.header->getArguments())
    if (variables.size() < kMaxVariables && variable.getType().isInteger() &&
        ((makesCalls && loop.natural->isInnermost()) ||
         !recurrences.getInductionVariable(variable)))
      variables.push_back(variable);
  return variables;
}

namespace {
struct IndicesToPointers
    : BodyPass<sysy::impl::IndicesToPointersBase<IndicesToPointers>> {
  void runOnBody(Region &body) override {
    // Addresses of 32 bits may wrap, and then compare otherwise.
    if (Target::of(body.getParentOp()).is32Bit())
      return;
    const FlowGraph &graph = getGraphWithCanonicalLoops(body);
    const SmallVector<Loop, 0> loops = graph.getLoops();
    if (loops.empty())
      return;
    Facts facts{graph};
    for (const Loop &loop : loops)
      if (loop.natural->isInnermost() && !loop.makesCalls())
        facts.reducible.insert(loop.natural);
    for (const Loop &loop : llvm::reverse(loops)) {
      const SmallVector<Value> variables =
          findCandidates(loop, !facts.reducible.contains(loop.natural));
      while (const std::optional<Web> web =
                 findBestWeb(loop, variables, facts)) {
        sysy::remark(loop.getLoc(), "an index is carried as a pointer");
        WebRewriter(*web, facts).run();
        ++numWebs;
      }
    }
    eraseAll(facts.retired.getArrayRef());
  }
};
} // namespace
