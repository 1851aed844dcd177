//===- PowerDivisors.cpp - Shift when a divisor is a power of two ---------===//
//
//   x % d      =>   x >= 0 && isPowerOfTwo(d) ? x & (d - 1) : x % d
//   x / d      =>   ...                       ? x >> log2(d) : x / d
//   x / d % 2  =>   ...                       ? (x & d) != 0 : x / d % 2
//
// SysY has no shifts, so programs divide by a variable that doubles, or by an
// element of a table of powers. That a divisor is of this kind is often a
// guess. The test makes the rewrite right for every divisor: it also lets
// INT_MIN pass, for which the three forms hold too.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/IntExpr.h"
#include "SysY/Dialect/SysY/Initializer.h"
#include "SysY/Support/Target.h"
#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-power-divisors"
ALWAYS_ENABLED_STATISTIC(numBypassed, "divisions by a likely power of two");

namespace mlir::sysy {
#define GEN_PASS_DEF_POWERDIVISORS
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// These keep the pass linear: each division splits its block.
constexpr unsigned kMaxSources = 64, kMaxDivisions = 256;

namespace {
/// Guesses from where a value comes whether it is a power of two.
class Guesser {
public:
  explicit Guesser(ModuleOp module) {
    for (auto global : module.getOps<LLVM::GlobalOp>())
      tables[MemoryObject::global(global.getSymNameAttr())].initial =
          global.getValueAttr();
    module.walk([&](LLVM::StoreOp store) {
      tables[getUnderlyingObject(store.getAddr())].stored.push_back(
          store.getValue());
    });
  }

  bool isPower(Value value) {
    sources.clear();
    sources.insert(value);
    for (size_t next = 0; next < sources.size(); ++next)
      if (sources.size() > kMaxSources || !addSources(sources[next]))
        return false;
    return true;
  }

  /// Whether the last value that passed can only be a power, INT_MIN or zero,
  /// since it is made of constants by products alone.
  bool isSure() const {
    return llvm::none_of(sources, [](Value source) {
      return isa_and_present<LLVM::LoadOp, arith::DivSIOp, arith::ShRSIOp>(
          source.getDefiningOp());
    });
  }

private:
  struct Table {
    Attribute initial;
    SmallVector<Value, 0> stored;
    std::optional<bool> startsWithPowers;
  };

  /// Adds the values that make `value` a power if they are. Fails if none do.
  bool addSources(Value value) {
    const IntExpr expr(value);
    // Zero is what a table holds before it is filled.
    if (const std::optional<int64_t> constant = getIntConstant(value))
      return *constant == 0 || llvm::isPowerOf2_64(*constant);
    if (auto load = value.getDefiningOp<LLVM::LoadOp>())
      return addElements(getUnderlyingObject(load.getAddr()));
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      Block *block = argument.getOwner();
      if (block->isEntryBlock() ||
          !llvm::hasNItemsOrLess(block->getUses(), kMaxSources))
        return false;
      for (const Edge edge : getEdgesInto(block))
        sources.insert(edge.translate(value));
      return true;
    }
    const bool shifts = expr.is(IntOp::Shl) || expr.is(IntOp::ShrS) ||
                        (expr.is(IntOp::Add) && expr.lhs == expr.rhs);
    if (!shifts && !expr.is(IntOp::Mul) && !expr.is(IntOp::DivS) &&
        !expr.is(IntOp::Select))
      return false;
    sources.insert(expr.lhs);
    if (!shifts)
      sources.insert(expr.rhs);
    return true;
  }

  bool addElements(MemoryObject object) {
    Table &table = tables[object];
    if (!(object.isGlobal() || object.isLocal()) ||
        table.stored.size() > kMaxSources ||
        (!table.initial && table.stored.empty()))
      return false;
    if (!table.startsWithPowers)
      table.startsWithPowers = llvm::all_of(
          readInitializer(table.initial), [](InitialElement element) {
            return llvm::isPowerOf2_32(element.bits);
          });
    sources.insert_range(table.stored);
    return *table.startsWithPowers;
  }

  DenseMap<MemoryObject, Table> tables;
  llvm::SetVector<Value> sources;
};
} // namespace

/// Whether the users of `quotient` see only its sign and its lowest bit.
static bool isOnlyTested(Operation *quotient) {
  return llvm::all_of(quotient->getUsers(), [](Operation *user) {
    if (!isa<arith::AndIOp, arith::RemSIOp>(user))
      return false;
    const IntExpr use(user->getResult(0));
    return use.isWith(IntOp::RemS, 2) || use.isWith(IntOp::And, 1) ||
           use.isWith(IntOp::And, INT32_MIN + 1);
  });
}

/// The exponent of `power` as a float, without its bias.
static Value buildLogarithm(ExprBuilder &b, Value power) {
  const llvm::fltSemantics &format = APFloat::IEEEsingle();
  Value real = b.create<arith::SIToFPOp>(b.getBuilder().getF32Type(), power);
  Value exponent = b.withConstant<arith::ShRUIOp>(
      b.create<arith::BitcastOp>(power.getType(), real),
      APFloat::semanticsPrecision(format) - 1);
  return b.withConstant<arith::AndIOp>(
      b.add(exponent, -APFloat::semanticsMaxExponent(format)), 31);
}

static void bypass(Operation *division, bool isSure) {
  ExprBuilder b(division);
  Value x = division->getOperand(0), d = division->getOperand(1);
  Value mask = b.add(d, -1), quick;
  if (isa<arith::RemSIOp>(division))
    quick = b.create<arith::AndIOp>(x, mask);
  else if (isOnlyTested(division))
    quick = b.create<arith::ExtUIOp>(
        x.getType(),
        b.compare(arith::CmpIPredicate::ne, b.create<arith::AndIOp>(x, d), 0));
  else
    quick = b.create<arith::ShRSIOp>(x, buildLogarithm(b, d));
  Value sign = b.withConstant<arith::ShRSIOp>(x, 31), isRight;
  if (isSure) {
    Value kept =
        b.create<arith::AndIOp>(d, b.withConstant<arith::XOrIOp>(sign, -1));
    isRight = b.compare(arith::CmpIPredicate::ne, kept, 0);
  } else {
    // Only in a power does subtracting one change every bit up to the top.
    Value changed = b.create<arith::XOrIOp>(d, mask);
    isRight = b.compare(arith::CmpIPredicate::ugt, changed,
                        b.create<arith::OrIOp>(mask, sign));
  }
  sysy::remark(division, "the divisor is tested for a power of two");
  branchRound(division, isRight, quick);
}

namespace {
struct PowerDivisors : sysy::impl::PowerDivisorsBase<PowerDivisors> {
  void runOnOperation() override {
    const bool hasFloats = Target::of(getOperation()).hasFloats();
    std::optional<Guesser> guesser;
    SmallVector<std::pair<Operation *, bool>> divisions;
    getOperation().walk([&](Operation *op) {
      if (!isa<arith::DivSIOp, arith::RemSIOp>(op) ||
          !op->getResult(0).getType().isInteger(32) ||
          getIntConstant(op->getOperand(1)) ||
          divisions.size() == kMaxDivisions ||
          !(hasFloats || isa<arith::RemSIOp>(op) || isOnlyTested(op)))
        return;
      if (!guesser)
        guesser.emplace(getOperation());
      if (guesser->isPower(op->getOperand(1)))
        divisions.emplace_back(op, guesser->isSure());
    });
    for (auto [division, isSure] : divisions)
      bypass(division, isSure);
    numBypassed += divisions.size();
    if (divisions.empty())
      markAllAnalysesPreserved();
  }
};
} // namespace
