//===- SCCP.cpp - Act on the ranges of values -----------------------------===//
//
//   while (i < n) {                       while (i < n) {
//     if (i >= 0) s = s + i % 8;    =>      s = s + (i & 7);
//     i = i + 1;                            i = i +nsw 1;
//   }                                     }
//
// `RangeAnalysis` does the propagation. A constant is a range of one value, so
// this finds all that the classic algorithm does.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/CFG/Ranges.h"
#include "SysY/Analysis/IntExpr.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Transforms/Utils/Simplify.h"
#include "Utils/BodyPass.h"
#include "llvm/Support/KnownBits.h"

#define DEBUG_TYPE "sysy-sccp"
ALWAYS_ENABLED_STATISTIC(numConstants, "values found constant");
ALWAYS_ENABLED_STATISTIC(numBranches, "branches decided");
ALWAYS_ENABLED_STATISTIC(numExact, "ops proved not to wrap");
ALWAYS_ENABLED_STATISTIC(numDivisions, "divisions made cheaper");
ALWAYS_ENABLED_STATISTIC(numRedundant, "ops found to change nothing");

namespace mlir::sysy {
#define GEN_PASS_DEF_SCCP
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// `x % m` for `x` in [0, 2m): subtract `m`, and add it back if that was too
/// much. Four one-cycle ops, where the general form has two multiplications.
static Value subtractOnce(const IntExpr &remainder) {
  ExprBuilder b(remainder.op);
  Value less = b.sub(remainder.lhs, remainder.rhs);
  Value sign = b.withConstant<arith::ShRSIOp>(
      less, less.getType().getIntOrFloatBitWidth() - 1);
  return b.add(less, b.create<arith::AndIOp>(sign, remainder.rhs));
}

/// The bits of the first operand of `op` that the tests around it have found.
static llvm::KnownBits findTestedBits(Operation *op,
                                      const RangeAnalysis &ranges) {
  constexpr unsigned kMaxUses = 8;
  Value value = op->getOperand(0);
  llvm::KnownBits known(value.getType().getIntOrFloatBitWidth());
  if (!llvm::hasNItemsOrLess(value.getUses(), kMaxUses))
    return known;
  for (Operation *user : value.getUsers()) {
    if (!isa<arith::AndIOp>(user))
      continue;
    const IntExpr masked(user->getResult(0));
    // A range that a test has narrowed speaks of this very value of the
    // operand.
    const Interval bits = ranges.getAt(user->getResult(0), op->getBlock());
    if (masked.hasConstant && bits.isConstant() &&
        bits != ranges.get(user->getResult(0)))
      known.Zero |=
          APInt(64, masked.constant & ~bits.min).trunc(known.getBitWidth());
  }
  return known;
}

/// After `x % 2 == 0` or `x % 2 == 1`, `x / 2` needs no rounding.
static Value divideByShift(const IntExpr &expr, const RangeAnalysis &ranges) {
  if (!expr.isWithConstant(IntOp::DivS) || expr.constant <= 0 ||
      !llvm::isPowerOf2_64(expr.constant))
    return nullptr;
  const unsigned shift = llvm::Log2_64(expr.constant);
  const llvm::KnownBits known = findTestedBits(expr.op, ranges);
  if (!known.isNonNegative() && known.countMinTrailingZeros() < shift)
    return nullptr;
  sysy::remark(expr.op, "the division is a shift: a test has settled its "
                        "dividend's sign or low bits");
  ++numDivisions;
  return ExprBuilder(expr.op).withConstant<arith::ShRSIOp>(expr.lhs, shift);
}

/// A minimum or a maximum of loop bounds, in 32 bits. There a difference cannot
/// overflow a register, which makes it cheaper.
static Value narrowExtreme(const IntExpr &expr, ArrayRef<Interval> operands) {
  if (!(expr.is(IntOp::Min) || expr.is(IntOp::Max)) ||
      !expr.lhs.getType().isInteger(64) ||
      !operands.front().unite(operands.back()).isWithin(INT32_MIN, INT32_MAX))
    return nullptr;
  ExprBuilder b(expr.op);
  const auto narrow = [&](Value value) {
    return b.create<arith::TruncIOp>(b.getBuilder().getI32Type(), value,
                                     arith::IntegerOverflowFlags::nsw);
  };
  Value lhs = narrow(expr.lhs), rhs = narrow(expr.rhs);
  return b.resize(expr.is(IntOp::Min) ? b.create<arith::MinSIOp>(lhs, rhs)
                                      : b.create<arith::MaxSIOp>(lhs, rhs),
                  expr.lhs.getType());
}

static Value improveDivision(const IntExpr &expr, Interval dividend,
                             Interval divisor) {
  const bool isRemainder = expr.is(IntOp::RemS) && divisor.min > 0;
  if (isRemainder && dividend.isWithin(1 - divisor.min, divisor.min - 1)) {
    ++numRedundant;
    return expr.lhs;
  }
  if (!dividend.isNonNegative())
    return nullptr;
  if (isRemainder && dividend.max / 2 < divisor.min &&
      !llvm::isPowerOf2_64(divisor.min)) {
    sysy::remark(expr.op,
                 "the remainder is a conditional subtraction: the dividend "
                 "is less than twice the divisor");
    ++numDivisions;
    return subtractOnce(expr);
  }
  if (expr.hasConstant && !expr.op->getDiscardableAttr(kNonNegativeAttr)) {
    sysy::remark(
        expr.op,
        "the division needs no rounding: the dividend is not negative");
    ++numDivisions;
    expr.op->setDiscardableAttr(kNonNegativeAttr,
                                UnitAttr::get(expr.op->getContext()));
  }
  return nullptr;
}

/// The operand that `expr` always gives, or null.
static Value findChosenOperand(const IntExpr &expr,
                               ArrayRef<Interval> operands) {
  const Interval a = operands.front(), b = operands.back();
  switch (expr.opcode) {
  case IntOp::Select:
    return !a.isConstant() ? nullptr : a.min != 0 ? expr.lhs : expr.rhs;
  case IntOp::Min:
    return a.max <= b.min ? expr.lhs : b.max <= a.min ? expr.rhs : nullptr;
  case IntOp::Max:
    return a.min >= b.max ? expr.lhs : b.min >= a.max ? expr.rhs : nullptr;
  case IntOp::And:
    return b.isConstant() && llvm::isMask_64(b.min) && a.isWithin(0, b.min)
               ? expr.lhs
               : nullptr;
  default:
    return nullptr;
  }
}

/// Marks `op` with what its operands' ranges prove. Returns a cheaper value for
/// its result, if they allow one.
static Value improve(Operation *op, const RangeAnalysis &ranges) {
  const IntExpr expr(op->getResult(0));
  if (!expr.lhs)
    return nullptr;
  const SmallVector<Interval, 3> operands = ranges.getOperandRanges(op);
  if (llvm::any_of(operands, [](Interval range) { return range.isEmpty(); }))
    return nullptr;
  if (Value shifted = divideByShift(expr, ranges))
    return shifted;
  if (expr.is(IntOp::DivS) || expr.is(IntOp::RemS))
    return improveDivision(expr, operands.front(), operands.back());
  if (cannotWrap(op, operands) && !expr.hasNoSignedWrap()) {
    setNoSignedWrap(op);
    ++numExact;
  }
  Value chosen = findChosenOperand(expr, operands);
  numRedundant += chosen ? 1 : 0;
  return chosen ? chosen : narrowExtreme(expr, operands);
}

namespace {
struct SCCP : BodyPass<sysy::impl::SCCPBase<SCCP>> {
  void runOnBody(Region &body) override {
    const FlowGraph &graph = getGraph();
    const RangeAnalysis ranges(graph);

    // The analysis speaks of the old values, so all questions come first.
    SmallVector<std::pair<Value, Value>> replacements;
    SmallVector<Edge> certain;
    OpBuilder atEntry = OpBuilder::atBlockBegin(&body.front());
    const auto foldToConstant = [&](Value value) {
      const Interval range = ranges.get(value);
      if (!range.isConstant() || value.use_empty() || getConstant(value))
        return false;
      replacements.emplace_back(
          value,
          createConstant(atEntry, value.getLoc(), value.getType(), range.min));
      ++numConstants;
      return true;
    };
    for (Block *block : graph.getBlocks()) {
      for (Value argument : block->getArguments())
        foldToConstant(argument);
      for (Operation &op : *block)
        if (op.getNumResults() == 1 && !foldToConstant(op.getResult(0)))
          if (Value cheaper = improve(&op, ranges))
            replacements.emplace_back(op.getResult(0), cheaper);
      if (auto branch = dyn_cast<cf::CondBranchOp>(block->getTerminator()))
        if (const Interval test = ranges.getAt(branch.getCondition(), block);
            test.isConstant())
          certain.emplace_back(block, test.min != 0 ? 0 : 1);
    }

    // Last first, since a replacement may itself be replaced.
    for (auto [value, replacement] : llvm::reverse(replacements)) {
      value.replaceAllUsesWith(replacement);
      if (Operation *op = value.getDefiningOp())
        op->erase();
    }
    llvm::for_each(certain, takeOnly);
    numBranches += certain.size();
    if (!certain.empty())
      eraseUnreachableBlocks(body);
  }
};
} // namespace
