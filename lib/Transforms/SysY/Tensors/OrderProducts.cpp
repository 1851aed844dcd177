//===- OrderProducts.cpp - Matrix chain ordering --------------------------===//
//
//   a @ b @ v   =>   a @ (b @ v)      with a[n][n], b[n][n] and v[n][1]
//
// The ints modulo 2^32 are a ring, so every order gives the same matrix. The
// cheapest is found by the textbook's dynamic programme.
//
//===----------------------------------------------------------------------===//

#include "Dialect/SysY/Tensors.h"

#include "Transforms/SysY/Common.h"

#define DEBUG_TYPE "sysy-order-products"
ALWAYS_ENABLED_STATISTIC(numReordered, "chains of products reordered");

namespace mlir::sysy {
#define GEN_PASS_DEF_ORDERPRODUCTS
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// The search takes cubic time, so a longer chain is ordered in pieces.
static constexpr size_t kMaxFactors = 64;

namespace {
/// A tree of products whose inner results have no other use.
struct Chain {
  explicit Chain(MatmulOp root) { add(root); }

  void add(MatmulOp product) {
    products.push_back(product);
    cost += double(product.getType().getNumElements()) *
            double(product.getLhs().getType().getDimSize(1));
    for (Value operand : product->getOperands()) {
      auto inner = operand.getDefiningOp<MatmulOp>();
      if (inner && operand.hasOneUse() && products.size() + 1 < kMaxFactors &&
          inner->getBlock() == product->getBlock())
        add(inner);
      else
        factors.push_back(operand);
    }
  }

  /// Each before its operands.
  SmallVector<MatmulOp> products;
  SmallVector<Value> factors;
  /// In scalar multiplications.
  double cost = 0;
};

/// The cheapest order for each run of factors, from `first` to `last`.
class BestOrder {
public:
  explicit BestOrder(ArrayRef<Value> factors);

  double getCost() const { return runs[0].back().cost; }
  Value build(OpBuilder &builder, Location loc, size_t first,
              size_t last) const;

private:
  struct Run {
    double cost = 0;
    /// The last factor of the left operand.
    size_t split = 0;
  };

  ArrayRef<Value> factors;
  std::vector<std::vector<Run>> runs;
};
} // namespace

BestOrder::BestOrder(ArrayRef<Value> factors)
    : factors(factors), runs(factors.size(), std::vector<Run>(factors.size())) {
  auto extent = [&](size_t factor, unsigned dimension) {
    return double(getTensorType(factors[factor]).getDimSize(dimension));
  };
  for (size_t length = 1; length < factors.size(); ++length)
    for (size_t first = 0, last = length; last < factors.size();
         ++first, ++last) {
      Run &best = runs[first][last];
      best.cost = std::numeric_limits<double>::infinity();
      double elements = extent(first, 0) * extent(last, 1);
      if (elements * RefType::kElementBytes > Target::kMaxObjectBytes)
        continue;
      for (size_t split = first; split < last; ++split)
        if (double cost = runs[first][split].cost + runs[split + 1][last].cost +
                          elements * extent(split, 1);
            cost < best.cost)
          best = {cost, split};
    }
}

Value BestOrder::build(OpBuilder &builder, Location loc, size_t first,
                       size_t last) const {
  if (first == last)
    return factors[first];
  size_t split = runs[first][last].split;
  Value lhs = build(builder, loc, first, split);
  Value rhs = build(builder, loc, split + 1, last);
  return MatmulOp::create(builder, loc, lhs, rhs);
}

static void reorder(const Chain &chain) {
  MatmulOp root = chain.products.front();
  BestOrder best(chain.factors);
  if (best.getCost() >= chain.cost)
    return;
  if (root.getType().getElementType().isF32())
    return sysy::remark(root, "products not reordered: floats would round "
                              "differently");
  sysy::remark(root, "products reordered: " + Twine(uint64_t(best.getCost())) +
                         " multiplications in place of " +
                         Twine(uint64_t(chain.cost)));
  OpBuilder builder(root);
  root.replaceAllUsesWith(
      best.build(builder, root.getLoc(), 0, chain.factors.size() - 1));
  for (MatmulOp product : chain.products)
    product.erase();
  ++numReordered;
}

namespace {
struct OrderProducts
    : FunctionPass<sysy::impl::OrderProductsBase<OrderProducts>, FuncOp> {
  void runOnFunction(FuncOp function) override {
    SmallVector<MatmulOp> products;
    function.walk([&](MatmulOp product) { products.push_back(product); });
    DenseSet<Operation *> seen;
    for (MatmulOp root : llvm::reverse(products)) {
      if (seen.contains(root))
        continue;
      Chain chain(root);
      seen.insert(chain.products.begin(), chain.products.end());
      reorder(chain);
    }
  }
};
} // namespace
