//===- Reassociate.cpp - Regroup integer sums and products ----------------===//
//
//   s = s + x + p + 1 + x + q + 2   =>   t = p + q + 3;  s = (t + 2 * x) + s
//
// Here `p` and `q` are invariant, so `t` can leave the loop, and `s` comes
// round the loop, so it is added last. Each sum is flattened into multiples of
// its leaves, and rebuilt if that leaves less to do on each iteration. Addition
// modulo 2^n is associative and commutative, so any grouping gives the same
// bits. So is multiplication, whose invariant factors are gathered too.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/IntExpr.h"
#include "SysY/Transforms/Utils/Simplify.h"
#include "Utils/BodyPass.h"

#include <queue>

#define DEBUG_TYPE "sysy-reassociate"
ALWAYS_ENABLED_STATISTIC(numRegrouped, "sums and products regrouped");

namespace mlir::sysy {
#define GEN_PASS_DEF_REASSOCIATE
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// Only in a sum this short does the place of one addition show in an
/// iteration's time.
constexpr unsigned kMaxTermsToShortenCycle = 4;

namespace {

struct Term {
  Value value;
  uint64_t scale = 0;
  /// How many of the value's uses are in the sum, and the earliest of them.
  unsigned uses = 0;
  Operation *firstUser = nullptr;
};

/// The linear ops of one block that serve only to compute `root`.
class Sum {
public:
  Sum(Operation *root, const DenseMap<Operation *, unsigned> &positions,
      CFGLoop *loop);

  bool isWorthRebuilding() const;
  Value rebuild(const FlowGraph &graph);

  /// From the root back.
  SmallVector<Operation *> ops;

private:
  void addOperand(Value value, uint64_t scale, Operation *user);
  void absorb(const IntExpr &expr, uint64_t scale);
  bool shouldAbsorb(const Term &term) const;
  bool isInvariant(const Term &term) const {
    return loop && !loop->contains(Value(term.value).getParentBlock());
  }
  bool isCarried(const Term &term) const {
    auto argument = dyn_cast<BlockArgument>(term.value);
    return loop && argument && argument.getOwner() == loop->getHeader();
  }

  const DenseMap<Operation *, unsigned> &positions;
  CFGLoop *loop;
  Value result;
  /// A subscript keeps its constant outermost, where the access can take it.
  bool isSubscript;
  llvm::SmallMapVector<Value, Term, 4> found;
  std::priority_queue<std::pair<unsigned, Operation *>> pending;
  SmallVector<Term> terms;
  uint64_t constant = 0;
};

} // namespace

void Sum::addOperand(Value value, uint64_t scale, Operation *user) {
  if (const std::optional<int64_t> known = getIntConstant(value)) {
    constant += *known * scale;
    return;
  }
  if (const IntExpr expr(value);
      isSubscript && expr.isWithConstant(IntOp::Add) && !value.hasOneUse()) {
    constant += expr.constant * scale;
    value = expr.lhs;
    // This is no use of it in the sum, so its op can never be absorbed.
    found[value].uses += UINT16_MAX;
  }
  Term &term = found[value];
  if (const auto position = positions.find(value.getDefiningOp());
      !term.value && position != positions.end())
    pending.emplace(position->second, position->first);
  term = {value, term.scale + scale, term.uses + 1, user};
}

void Sum::absorb(const IntExpr &expr, uint64_t scale) {
  ops.push_back(expr.op);
  addOperand(expr.lhs, scale * expr.getScale().value_or(1), expr.op);
  if (!expr.getScale())
    addOperand(expr.rhs, expr.is(IntOp::Add) ? scale : -scale, expr.op);
}

bool Sum::shouldAbsorb(const Term &term) const {
  const IntExpr expr(term.value);
  if (!(expr.is(IntOp::Add) || expr.is(IntOp::Sub) || expr.getScale()) ||
      !llvm::hasNItems(term.value.getUses(), term.uses))
    return false;
  // Multiplying out `(a + b) * c` must not make two products of one.
  return std::abs(wrapTo(result.getType(), term.scale) % INT64_MAX) <= 1 ||
         expr.hasConstant ||
         (found.contains(expr.lhs) && found.contains(expr.rhs));
}

Sum::Sum(Operation *root, const DenseMap<Operation *, unsigned> &positions,
         CFGLoop *loop)
    : positions(positions), loop(loop), result(root->getResult(0)),
      isSubscript(llvm::all_of(root->getUsers(), llvm::IsaPred<LLVM::GEPOp>)) {
  // Later ops first, so that all of an op's users in the sum come before it.
  for (absorb(IntExpr(result), 1); !pending.empty();) {
    Term &term = found[pending.top().second->getResult(0)];
    pending.pop();
    if (shouldAbsorb(term))
      absorb(IntExpr(term.value), std::exchange(term.scale, 0));
  }
  constant = wrapTo(result.getType(), constant);
  for (Term term : llvm::make_second_range(found))
    if ((term.scale = wrapTo(result.getType(), term.scale)) != 0)
      terms.push_back(term);
}

bool Sum::isWorthRebuilding() const {
  const bool hasInvariant =
      llvm::any_of(terms, [&](const Term &term) { return isInvariant(term); });
  const bool addsConstant = constant != 0 && !hasInvariant && !isSubscript;
  size_t operands = size_t(hasInvariant) + size_t(addsConstant), products = 0;
  bool hasPositive = hasInvariant || addsConstant;
  for (const Term &term : terms)
    if (!isInvariant(term)) {
      ++operands;
      products += term.scale != 1 && term.scale != uint64_t(-1) ? 1 : 0;
      hasPositive |= term.scale != uint64_t(-1);
    }
  const size_t newCost =
      std::max<size_t>(operands, 1) - 1 + products + (hasPositive ? 0 : 1);
  const IntExpr root(result);
  const bool hasFreeConstant = isSubscript && root.isWithConstant(IntOp::Add);
  const size_t oldCost = ops.size() - (hasFreeConstant ? 1 : 0);
  if (newCost != oldCost)
    return newCost < oldCost;
  if (isSubscript)
    return constant != (hasFreeConstant ? uint64_t(root.constant) : 0);
  const auto carried = llvm::filter_to_vector(
      terms, [&](const Term &term) { return isCarried(term); });
  return terms.size() <= kMaxTermsToShortenCycle && carried.size() == 1 &&
         carried.front().scale == 1 && carried.front().firstUser != root.op;
}

Value Sum::rebuild(const FlowGraph &graph) {
  // A leaf is added where it was first used, so that it is kept no longer.
  const auto getRank = [&](const Term &term) {
    if (isInvariant(term))
      return std::pair(0, graph.getOrder(Value(term.value).getParentBlock()));
    return std::pair(isCarried(term) ? 2 : 1, positions.at(term.firstUser));
  };
  llvm::stable_sort(terms, [&](const Term &a, const Term &b) {
    return getRank(a) < getRank(b);
  });

  Value sum;
  bool hasAddedConstant = isSubscript;
  for (const Term &term : terms) {
    ExprBuilder b(isInvariant(term) ? ops.back()
                  : isCarried(term) ? ops.front()
                                    : term.firstUser);
    const bool endsInvariants =
        !isInvariant(term) && (isInvariant(terms.front()) || isCarried(term));
    if (sum && endsInvariants && !std::exchange(hasAddedConstant, true))
      sum = b.add(sum, std::exchange(constant, 0));
    const bool subtracts = sum && int64_t(term.scale) < 0;
    Value product = b.mul(term.value, subtracts ? -term.scale : term.scale);
    sum = !sum        ? product
          : subtracts ? b.sub(sum, product)
                      : b.add(sum, product);
  }
  ExprBuilder b(ops.front());
  return sum ? b.add(sum, constant) : b.constant(result.getType(), constant);
}

/// `(x * p) * q` becomes `x * (p * q)`, if only `x` changes in `loop`.
static void gatherInvariantFactors(arith::MulIOp product, CFGLoop *loop) {
  const auto split = [&](arith::MulIOp op) {
    return loop->contains(op.getLhs().getParentBlock())
               ? std::pair(op.getLhs(), op.getRhs())
               : std::pair(op.getRhs(), op.getLhs());
  };
  auto [partial, q] = split(product);
  auto inner = partial.getDefiningOp<arith::MulIOp>();
  if (!inner || !inner->hasOneUse() || !loop->contains(inner->getBlock()))
    return;
  auto [x, p] = split(inner);
  if (loop->contains(p.getParentBlock()) || loop->contains(q.getParentBlock()))
    return;
  Value factor = ExprBuilder(product).mul(p, q);
  product->setOperands({x, factor});
  dropProvedFacts(product);
  inner.erase();
  ++numRegrouped;
}

static void reassociate(Block *block, const FlowGraph &graph) {
  DenseMap<Operation *, unsigned> positions;
  SmallVector<Operation *> candidates;
  for (Operation &op : *block)
    if (isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::ShLIOp>(op) &&
        !op.getResult(0).getType().isInteger(1)) {
      positions[&op] = candidates.size();
      candidates.push_back(&op);
    }

  for (Operation *root : llvm::reverse(candidates)) {
    if (!positions.contains(root) || !isa<arith::AddIOp, arith::SubIOp>(root))
      continue;
    Sum sum(root, positions, graph.getLoopOf(block));
    const bool rebuilds = !root->use_empty() && sum.isWorthRebuilding();
    if (rebuilds) {
      root->getResult(0).replaceAllUsesWith(sum.rebuild(graph));
      ++numRegrouped;
    }
    for (Operation *op : sum.ops) {
      positions.erase(op);
      if (rebuilds)
        op->erase();
    }
  }
}

namespace {
struct Reassociate : BodyPass<sysy::impl::ReassociateBase<Reassociate>> {
  void runOnBody(Region & /*body*/) override {
    const FlowGraph &graph = getGraph();
    for (Block *block : graph.getBlocks()) {
      reassociate(block, graph);
      if (CFGLoop *loop = graph.getLoopOf(block))
        for (arith::MulIOp product :
             llvm::make_early_inc_range(block->getOps<arith::MulIOp>()))
          gatherInvariantFactors(product, loop);
    }
  }
};
} // namespace
