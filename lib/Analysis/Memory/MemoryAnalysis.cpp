//===- MemoryAnalysis.cpp - What ops do to each other's memory ------------===//

#include "Analysis/Memory/MemoryAnalysis.h"

#include "Analysis/Conditions.h"

#include <numeric>

using namespace mlir;
using namespace mlir::sysy;

bool sysy::onlyReads(Operation *op) {
  return op->getNumRegions() == 0 &&
         (isa<LoadOp, LLVM::LoadOp>(op) || isMemoryEffectFree(op));
}

const Access &MemoryOp::getSubscripted() const {
  if (!subscripted)
    subscripted = std::make_unique<Access>(*Access::of(op));
  return *subscripted;
}

std::optional<MemoryOp> MemoryAnalysis::describe(Operation *op) const {
  if (isa<LoadOp, StoreOp, LLVM::LoadOp, LLVM::StoreOp>(op))
    return MemoryOp(op);
  // Most ops are these, and need not be asked.
  if (isa<LLVM::GEPOp>(op) ||
      isa_and_present<arith::ArithDialect>(op->getDialect()))
    return std::nullopt;
  Effects own;
  effects.addOwnEffects(op, own);
  if (own.isRemovable() && own.reads.empty() && !getCalleeName(op))
    return std::nullopt;
  return MemoryOp(op, own);
}

/// An offset is linear, so it takes `(r + 1) * n` for an unknown. A polynomial
/// looks inside.
static bool hasProduct(const MemoryLocation &location) {
  return llvm::any_of(location.offset.terms, [](WrappedSum::Term term) {
    return term.value.getDefiningOp<arith::MulIOp>();
  });
}

bool MemoryAnalysis::mustAlias(const MemoryOp &a, const MemoryOp &b) {
  if (a.isScalar() != b.isScalar())
    return false;
  const MemoryLocation &first = a.getLocation(), &second = b.getLocation();
  return first.isSameAs(second) ||
         (a.isStructured() && first.hasSameBase(second) && hasProduct(first) &&
          hasProduct(second) &&
          a.getSubscripted().hasSameAddress(b.getSubscripted()));
}

/// Whether the rows of one array keep two accesses apart, as `a[i][0]` and
/// `a[j][2]`. Offsets that wrap show this only for lengths that are even.
static bool lieInOtherColumns(const MemoryOp &a, const MemoryOp &b) {
  if (!a.getLocation().hasSameBase(b.getLocation()))
    return false;
  int64_t period = 0, ahead = 0;
  for (const MemoryOp *access : {&a, &b})
    for (const auto [index, stride] : AddressPath::of(access->op).subscripts) {
      if (!llvm::isInt<32>(stride))
        return false;
      if (index)
        period = std::gcd(period, stride);
      else
        ahead += access == &a ? -stride : stride;
    }
  return period != 0 &&
         llvm::mod(ahead, period) >= getSizeInBytes(a.getLocation().type) &&
         llvm::mod(-ahead, period) >= getSizeInBytes(b.getLocation().type);
}

/// Whether a test around `a` has found that one of its subscripts is not that
/// of `b`, as in `if (r != k) m[r][c] = m[k][c]`.
static bool isGuardedApart(const Access &a, const Access &b) {
  constexpr unsigned kMaxAncestors = 4;
  bool isApart = false;
  const auto apply = [&](const Comparison &fact) {
    if (fact.predicate != arith::CmpIPredicate::ne || !fact.rhs ||
        !fact.lhs.getType().isInteger(32))
      return;
    const Polynomial gap = Polynomial::of(fact.lhs) - Polynomial::of(fact.rhs);
    for (const auto &[first, second] : llvm::zip(a.subscripts, b.subscripts))
      isApart |= first - second == gap;
  };
  Operation *op = isSameRef(a.ref, b.ref) ? a.op : nullptr;
  for (unsigned i = 0; op && i < kMaxAncestors; ++i, op = op->getParentOp())
    if (auto test =
            dyn_cast_if_present<ConditionalOpInterface>(op->getParentOp()))
      forEachImplied(test.getCondition(), op->getBlock() == test.getArm(true),
                     apply);
  return isApart;
}

bool MemoryAnalysis::mayAlias(const MemoryOp &a, const MemoryOp &b) const {
  return a.isScalar() == b.isScalar() &&
         a.getLocation().mayOverlap(b.getLocation(), effects.getAliases()) &&
         !lieInOtherColumns(a, b) &&
         (!dependences ||
          (!isGuardedApart(a.getSubscripted(), b.getSubscripted()) &&
           dependences->mayMeet(a.getSubscripted(), b.getSubscripted())));
}

bool MemoryAnalysis::mayAlias(const ObjectSet &objects,
                              const MemoryOp &reader) const {
  const AliasAnalysis &aliases = effects.getAliases();
  if (!reader.isAccess())
    return aliases.mayOverlap(objects, reader.getEffects().reads);
  MemoryObject object = reader.getLocation().object;
  if (!reader.isScalar() || object.isLocal())
    return aliases.mayOverlap(objects, object);
  // A parameter is never a scalar, however little else is known of it.
  return llvm::any_of(objects, [&](MemoryObject other) {
    return !other.isParameter() && aliases.mayOverlap(other, object);
  });
}

bool MemoryAnalysis::mayRead(const MemoryOp &op, const MemoryOp &access) const {
  return op.isAccess() ? op.isLoad() && mayAlias(op, access)
                       : mayAlias(op.getEffects().reads, access);
}

bool MemoryAnalysis::mayWrite(const MemoryOp &op,
                              const MemoryOp &reader) const {
  if (!op.isAccess())
    return mayAlias(op.getEffects().writes, reader);
  return op.isStore() &&
         (reader.isAccess() ? mayAlias(op, reader)
                            : mayAlias(reader.getEffects().reads, op));
}

static bool isSameCall(Operation *a, Operation *b) {
  return getCalleeName(a) == getCalleeName(b) &&
         llvm::equal(a->getOperands(), b->getOperands());
}

Dependency MemoryAnalysis::findDependency(const MemoryOp &reader,
                                          ArrayRef<MemoryOp> before) const {
  for (const MemoryOp &earlier : llvm::reverse(before)) {
    if (&earlier == &reader)
      continue;
    bool areAccesses = earlier.isAccess() && reader.isAccess();
    bool areCalls = !earlier.isAccess() && !reader.isAccess();
    if ((areAccesses && mustAlias(earlier, reader)) ||
        (areCalls && isSameCall(earlier.op, reader.op)))
      return {&earlier, /*defines=*/true};
    // The work of a call stays on its side of the timer.
    if (mayWrite(earlier, reader) ||
        (areCalls && earlier.getEffects().usesTimer))
      return {&earlier, /*defines=*/false};
  }
  return {};
}
