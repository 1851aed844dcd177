//===- ModularProducts.cpp - Multiply in one step, not bit by bit ---------===//
//
//   int mul(int a, int b) {
//     if (b == 0) return 0;
//     int r = mul(a, b / 2) * 2 % M;
//     if (b % 2) return (r + a) % M; else return r;
//   }
//     =>  if (0 <= a < M && 0 <= b) return (64-bit) a * b % M;  ...as before
//
// The claim "f(a, b) = a * b % M" is proved by induction on b, whatever the
// body looks like. The body is run for b = 0, b = 1, b = 2h and b = 2h + 1, on
// values of which two things are known: a range, and a polynomial in a and h
// that they are congruent to modulo M. The ranges show that nothing overflows.
// A recursive call on h and on a number below M is replaced by the claim. Every
// path must return a number below M that is congruent to a * b.
//
// A loop is a recursion too, in which `continue` is the call and `break` the
// return. It carries a sum r, and the claim is (r + a * b) % M.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Conditions.h"
#include "BitSerialAnalysis.h"
#include "SysY/Analysis/Interval.h"

#define DEBUG_TYPE "sysy-modular-products"
ALWAYS_ENABLED_STATISTIC(numProducts, "products by doubling made direct");

namespace mlir::sysy {
#define GEN_PASS_DEF_MODULARPRODUCTS
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Ops run in one proof. Each undecided branch doubles the paths.
constexpr unsigned maxSteps = 2000;

namespace {
/// What is known of an int.
struct Residue {
  static Residue constant(Word value) { return {value, {value}}; }

  Interval range = 0;
  /// The coefficients of 1, a, h, a * h and r in a polynomial that is congruent
  /// to it. The index has one bit for each factor.
  std::array<Word, 8> terms{};
  /// Whether it is b, or b / 2, and not just congruent to them.
  bool isB = false, isHalf = false;
};

/// What a function or loop is thought to compute.
struct Claim {
  Operation *root;
  /// The positions of the arguments. Only a loop has a sum.
  unsigned a, b;
  std::optional<unsigned> sum;
  Word modulus;
};
} // namespace

static std::optional<Residue> lookup(Value value,
                                     const DenseMap<Value, Residue> &known) {
  if (auto found = known.find(value); found != known.end())
    return found->second;
  std::optional<Word> constant = getConstant(value);
  if (!constant || value.getType().isInteger(64))
    return std::nullopt;
  return Residue::constant(*constant);
}

namespace {
/// Checks one case of the induction: that b is `digit`, or, if `hasHalf`, that
/// it is 2h + digit for some h of at least one.
class Induction {
public:
  Induction(const Claim &claim, bool hasHalf, int digit)
      : claim(claim), modulus(claim.modulus), b(Residue::constant(digit)) {
    if (hasHalf) {
      b = {{2 + digit, INT32_MAX}, {digit, 0, 2}};
      half = {{1, INT32_MAX / 2}, {0, 0, 1}};
    }
    b.isB = true;
    // Induction needs a smaller number, which the half of zero is not.
    half.isHalf = b.range.max > 0;
  }

  bool holds() {
    Block &body = claim.root->getRegion(0).front();
    Values known;
    known[body.getArgument(claim.a)] = {{0, modulus - 1}, {0, 1}};
    known[body.getArgument(claim.b)] = b;
    if (claim.sum)
      known[body.getArgument(*claim.sum)] = {{0, modulus - 1}, {0, 0, 0, 0, 1}};
    expected = *applyClaim(body.getArguments(), known, /*isRecursive=*/false);
    return run(&body.front(), std::move(known));
  }

private:
  using Values = DenseMap<Value, Residue>;

  Residue add(Residue x, Residue y) const {
    Residue sum{x.range + y.range};
    for (size_t i = 0; i < sum.terms.size(); ++i)
      sum.terms[i] = (x.terms[i] + y.terms[i]) % modulus;
    return sum;
  }

  /// The exact product, which may be too large for an int.
  std::optional<Residue> multiply(Residue x, Residue y) const {
    Residue product{x.range * y.range};
    for (size_t i = 0; i < x.terms.size(); ++i)
      for (size_t j = 0; j < y.terms.size(); ++j) {
        Word term = x.terms[i] * y.terms[j] % modulus;
        if (term != 0 && (i & j) != 0)
          return std::nullopt;
        product.terms[i | j] = (product.terms[i | j] + term) % modulus;
      }
    return product;
  }

  /// The result that is claimed for `arguments`, if the claim covers them.
  std::optional<Residue> applyClaim(ValueRange arguments, const Values &known,
                                    bool isRecursive = true) const {
    std::optional<Residue> x = lookup(arguments[claim.a], known);
    std::optional<Residue> y = lookup(arguments[claim.b], known);
    std::optional<Residue> sum =
        claim.sum ? lookup(arguments[*claim.sum], known) : Residue::constant(0);
    if (!x || !y || !sum || !isReduced(*x) || !isReduced(*sum) ||
        (isRecursive && !y->isHalf))
      return std::nullopt;
    std::optional<Residue> product = multiply(*x, *y);
    if (!product)
      return std::nullopt;
    return Residue{{0, modulus - 1}, add(*product, *sum).terms};
  }

  std::optional<Residue> compute(Operation *op, const Values &known) const {
    if (auto function = dyn_cast<FuncOp>(claim.root);
        function && getCalleeName(op) == function.getSymNameAttr())
      return applyClaim(op->getOperands(), known);
    if (op->getNumOperands() != 2 || op->getNumResults() != 1)
      return std::nullopt;
    std::optional<Residue> x = lookup(op->getOperand(0), known);
    std::optional<Residue> y = lookup(op->getOperand(1), known);
    if (!x || !y || !op->getOperand(0).getType().isInteger(32))
      return std::nullopt;
    if (isa<arith::CmpIOp>(op))
      return Residue{evaluateRange(op, {x->range, y->range})};
    if (isa<arith::MulIOp>(op))
      return multiply(*x, *y);
    if (isa<arith::AddIOp>(op))
      return add(*x, *y);
    if (isa<arith::SubIOp>(op))
      return add(*x, *multiply(*y, Residue::constant(-1)));

    if (!y->range.isConstant() || !isa<arith::DivSIOp, arith::RemSIOp>(op))
      return std::nullopt;
    if (x->isB && y->range == 2)
      return isa<arith::DivSIOp>(op) ? half
                                     : Residue::constant(b.terms.front());
    if (isa<arith::RemSIOp>(op) && y->range == modulus &&
        x->range.isNonNegative())
      return Residue{evaluateRange(op, {x->range, y->range}), x->terms};
    return std::nullopt;
  }

  bool runBranch(Operation *branch, const Values &known) {
    std::optional<Residue> condition = lookup(branch->getOperand(0), known);
    if (!condition || !isa<IfOp>(branch))
      return false;
    for (Word holds = condition->range.min; holds <= condition->range.max;
         ++holds) {
      Values narrowed = known;
      if (auto fact = Comparison::of(branch->getOperand(0), holds);
          fact && known.contains(fact->lhs) && getConstant(fact->rhs)) {
        Interval &range = narrowed[fact->lhs].range;
        range = range.satisfying(fact->predicate, *getConstant(fact->rhs));
      }
      if (!run(&getTakenBlock(branch, holds)->front(), std::move(narrowed)))
        return false;
    }
    return true;
  }

  /// Whether every path from `op` on returns what is claimed.
  bool run(Operation *op, Values known) {
    for (; ++steps <= maxSteps; op = op->getNextNode()) {
      if (op->getNumRegions() > 0)
        return runBranch(op, known);
      if (isExit(op)) {
        std::optional<Residue> result;
        if (getExitTarget(op) == claim.root)
          result = isa<ContinueOp>(op) ? applyClaim(op->getOperands(), known)
                                       : lookup(op->getOperand(0), known);
        return result && isReduced(*result) &&
               llvm::equal(result->terms, expected.terms, [&](Word x, Word y) {
                 return (x - y) % modulus == 0;
               });
      }
      if (isa<YieldOp>(op) && isa<IfOp>(op->getParentOp())) {
        for (auto [result, given] :
             llvm::zip(op->getParentOp()->getResults(), op->getOperands()))
          if (std::optional<Residue> value = lookup(given, known))
            known[result] = *value;
        op = op->getParentOp();
      } else if (!isa<arith::ConstantOp>(op)) {
        std::optional<Residue> result = compute(op, known);
        if (!result || !result->range.isWithin(Interval::ofInt()))
          return false;
        known[op->getResult(0)] = *result;
      }
    }
    return false;
  }

  bool isReduced(Residue x) const { return x.range.isWithin(0, modulus - 1); }

  const Claim &claim;
  Word modulus;
  Residue b, half, expected;
  unsigned steps = 0;
};
} // namespace

/// The claim that a function or loop with the right types may satisfy: b is the
/// argument that it halves, and M what it reduces by.
static std::optional<Claim> guessClaim(Operation *root, TypeRange results) {
  Block &body = root->getRegion(0).front();
  auto isInt = [](Type type) { return type.isInteger(32); };
  SmallVector<unsigned> halved = findHalvedArguments(body);
  if (body.getNumArguments() != (isa<FuncOp>(root) ? 2 : 3) ||
      results.size() != 1 || !llvm::all_of(results, isInt) ||
      !llvm::all_of(body.getArgumentTypes(), isInt) || halved.size() != 1)
    return std::nullopt;

  Claim claim{root, 1 - halved[0], halved[0], std::nullopt, 0};
  if (isa<WhileOp>(root)) {
    for (Operation *exit : getResultSources(root))
      if (auto sum = dyn_cast<BlockArgument>(exit->getOperand(0));
          sum && sum.getOwner() == &body && sum.getArgNumber() != claim.b)
        claim.sum = sum.getArgNumber();
    if (!claim.sum)
      return std::nullopt;
    claim.a = 0 + 1 + 2 - claim.b - *claim.sum;
  }
  root->walk([&](Operation *op) {
    if (isa<arith::RemSIOp, arith::SubIOp>(op))
      claim.modulus =
          std::max(claim.modulus, getConstant(op->getOperand(1)).value_or(0));
  });
  return claim.modulus > 2 ? std::optional(claim) : std::nullopt;
}

/// Builds `if (the claim covers these arguments) yield its result`. The caller
/// fills the other arm.
static IfOp buildDirectPath(ExprBuilder builder, const Claim &claim,
                            ValueRange arguments) {
  OpBuilder &ops = builder.getBuilder();
  Value a = arguments[claim.a], b = arguments[claim.b];
  Value sum =
      claim.sum ? arguments[*claim.sum] : builder.constant(a.getType(), 0);
  Value isCovered = builder.compare(arith::CmpIPredicate::sge, b, 0);
  for (Value reduced : {a, sum})
    isCovered = builder.create<arith::AndIOp>(
        isCovered,
        builder.compare(arith::CmpIPredicate::ult, reduced, claim.modulus));
  auto branch = IfOp::create(ops, builder.getLoc(), a.getType(), isCovered);

  ops.setInsertionPointToEnd(branch.getThenBlock());
  auto widen = [&](Value value) {
    return builder.resize(value, ops.getI64Type());
  };
  Value exact = builder.add(builder.mul(widen(a), widen(b)), widen(sum));
  Value reduced = builder.withConstant<arith::RemUIOp>(exact, claim.modulus);
  YieldOp::create(ops, builder.getLoc(), builder.resize(reduced, a.getType()));
  return branch;
}

static void rewriteLoop(WhileOp loop, const Claim &claim) {
  moveToSlowPath(loop,
                 buildDirectPath(ExprBuilder(loop), claim, loop.getInits()));
}

/// The recursion moves to a copy, so that what is left can be inlined.
static void rewriteFunction(FuncOp function, const Claim &claim,
                            SymbolTable &symbols) {
  FuncOp serial = cloneFunction(function, "serial", symbols);
  Block &body = function.front();
  body.clear();
  Location loc = function.getLoc();
  ExprBuilder builder(&body, body.end(), loc);
  IfOp branch = buildDirectPath(builder, claim, body.getArguments());
  auto call =
      CallOp::create(builder.getBuilder(), loc, serial, body.getArguments());
  ReturnOp::create(builder.getBuilder(), loc, call.getResult());
  moveToSlowPath(call, branch);
}

static std::optional<Claim> prove(Operation *root, TypeRange results) {
  std::optional<Claim> claim = guessClaim(root, results);
  if (!claim)
    return std::nullopt;
  for (bool hasHalf : {false, true})
    for (int digit : {0, 1})
      if (!Induction(*claim, hasHalf, digit).holds()) {
        sysy::remark(root, "could not prove that this is a product modulo " +
                               Twine(claim->modulus));
        return std::nullopt;
      }
  sysy::remark(root, "this is a product modulo " + Twine(claim->modulus) +
                         ", and became one multiplication");
  ++numProducts;
  return claim;
}

namespace {
struct ModularProducts : sysy::impl::ModularProductsBase<ModularProducts> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (FuncOp function : llvm::to_vector(getOperation().getOps<FuncOp>())) {
      function.walk([](WhileOp loop) {
        if (std::optional<Claim> claim = prove(loop, loop.getResultTypes()))
          rewriteLoop(loop, *claim);
      });
      if (!getSelfCalls(function).empty())
        if (std::optional<Claim> claim =
                prove(function, function.getResultTypes()))
          rewriteFunction(function, *claim, symbols);
    }
  }
};
} // namespace
