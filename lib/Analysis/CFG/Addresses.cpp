//===- Addresses.cpp - Which cell a load or a store touches ---------------===//

#include "SysY/Analysis/CFG/Addresses.h"

#include "SysY/Analysis/IntExpr.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// Ops looked into for one subscript. Real ones are far shorter.
constexpr unsigned kMaxExpandedOps = 16;
/// Steps followed back from a pointer; arrays rarely have more dimensions.
constexpr unsigned kMaxSubscripts = 32;

void WrappedSum::addTerm(Value value, int64_t scale) {
  auto *term =
      llvm::find_if(terms, [&](Term term) { return term.value == value; });
  if (term == terms.end())
    term = &terms.emplace_back(Term{value, 0});
  term->scale = int32_t(uint32_t(term->scale) + uint32_t(scale));
  if (term->scale == 0)
    terms.erase(term);
}

void WrappedSum::add(const WrappedSum &other, int64_t scale) {
  constant =
      int32_t(uint32_t(constant) + uint32_t(other.constant) * uint32_t(scale));
  for (const Term term : other.terms)
    addTerm(term.value, uint32_t(term.scale) * uint32_t(scale));
}

void WrappedSum::expand(Value root, int64_t rootScale) {
  SmallVector<std::pair<Value, uint32_t>, 8> pending{
      {root, uint32_t(rootScale)}};
  for (unsigned expanded = 0; !pending.empty(); ++expanded) {
    const auto [value, scale] = pending.pop_back_val();
    const IntExpr expr(value);
    const bool isOpen = expanded < kMaxExpandedOps && expr.lhs &&
                        expr.lhs.getType().getIntOrFloatBitWidth() >= 32 &&
                        value.getType().getIntOrFloatBitWidth() >= 32;
    if (expr.is(IntOp::Constant)) {
      constant = int32_t(uint32_t(constant) +
                         uint32_t(*getIntConstant(value)) * scale);
    } else if (isOpen && (expr.is(IntOp::Add) || expr.is(IntOp::Sub))) {
      pending.emplace_back(expr.rhs, expr.is(IntOp::Add) ? scale : -scale);
      pending.emplace_back(expr.lhs, scale);
    } else if (isOpen && (expr.getScale() || !expr.rhs)) {
      pending.emplace_back(expr.lhs,
                           scale * uint32_t(expr.getScale().value_or(1)));
    } else {
      addTerm(value, scale);
    }
  }
}

int64_t cfg::getSizeInBytes(Type type) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return int64_t(array.getNumElements()) *
           getSizeInBytes(array.getElementType());
  return type.isIntOrFloat() ? llvm::divideCeil(type.getIntOrFloatBitWidth(), 8)
                             : 8;
}

AddressPath::AddressPath(Value pointer) : base(pointer) {
  while (auto step = base.getDefiningOp<LLVM::GEPOp>()) {
    const ArrayRef<int32_t> indices = step.getRawConstantIndices();
    if (indices.size() != 1 || subscripts.size() == kMaxSubscripts)
      break;
    const int64_t stride = getSizeInBytes(step.getElemType());
    Value index = step->getNumOperands() > 1 ? step->getOperand(1) : nullptr;
    const std::optional<int64_t> constant =
        index ? getIntConstant(index) : indices.front();
    subscripts.push_back(
        constant ? Subscript{nullptr, int64_t(uint64_t(*constant) * stride)}
                 : Subscript{index, stride});
    base = step.getBase();
  }
  std::reverse(subscripts.begin(), subscripts.end());
}

std::pair<Value, int64_t> cfg::peelConstant(Value index, bool isAccessed) {
  int64_t constant = 0;
  for (unsigned depth = 0; depth < kMaxExpandedOps; ++depth) {
    index = stripResizes(index);
    const IntExpr expr(index);
    if (!expr.isWithConstant(IntOp::Add) || !isSmallOffset(expr.constant) ||
        !(isAccessed || expr.hasNoSignedWrap() ||
          index.getType().isInteger(64)))
      break;
    constant += expr.constant;
    index = expr.lhs;
  }
  return {index, constant};
}

OpOperand *cfg::getPointerOperand(Operation *op) {
  return isa<LLVM::LoadOp, LLVM::StoreOp>(op) ? &op->getOpOperands().back()
                                              : nullptr;
}

bool cfg::haveSameAddress(Operation *first, Operation *second) {
  const auto areEqual = [](Subscript a, Subscript b) {
    if (a.stride != b.stride || a.index == b.index)
      return a.stride == b.stride;
    if (!a.index || !b.index || !a.index.getType().isInteger(32) ||
        !b.index.getType().isInteger(32))
      return false;
    WrappedSum difference;
    difference.expand(a.index, 1);
    difference.expand(b.index, -1);
    return difference.terms.empty() && difference.constant == 0;
  };
  const auto getSubscripts = [](Operation *access) {
    return AddressPath(getPointerOperand(access)->get()).subscripts;
  };
  return Cell(first).isSameAs(Cell(second)) &&
         llvm::equal(getSubscripts(first), getSubscripts(second), areEqual);
}

static Type getAccessedType(Operation *access) {
  return isa<LLVM::LoadOp>(access) ? access->getResult(0).getType()
                                   : access->getOperand(0).getType();
}

Cell::Cell(Operation *access) : type(getAccessedType(access)) {
  const AddressPath path(getPointerOperand(access)->get());
  base = path.base;
  object = getUnderlyingObject(base);
  for (const auto [index, stride] : path.subscripts) {
    if (index)
      offset.expand(index, stride);
    else
      offset.constant = int32_t(uint32_t(offset.constant) + uint32_t(stride));
  }
}

bool Cell::hasSameBase(const Cell &other) const {
  return base == other.base ||
         (object == other.object && base.getDefiningOp<LLVM::AddressOfOp>() &&
          other.base.getDefiningOp<LLVM::AddressOfOp>());
}

std::optional<int64_t> Cell::getDistanceTo(const Cell &other) const {
  if (!hasSameBase(other) || !offset.hasSameTerms(other.offset))
    return std::nullopt;
  return int32_t(uint32_t(other.offset.constant) - uint32_t(offset.constant));
}

bool Cell::covers(const Cell &other) const {
  const std::optional<int64_t> distance = getDistanceTo(other);
  return distance && *distance >= 0 &&
         *distance + getSizeInBytes(other.type) <= getSizeInBytes(type);
}

bool Cell::mayOverlap(const Cell &other, const AliasAnalysis &aliases) const {
  if (!hasSameBase(other))
    return aliases.mayOverlap(object, other.object);
  // The distance is known modulo the power of two that divides all its terms,
  // which tells `a[i][0]` from `a[j][1]`.
  WrappedSum distance = other.offset;
  distance.add(offset, -1);
  int64_t period = int64_t{1} << 32;
  for (const WrappedSum::Term term : distance.terms)
    period =
        std::min(period, int64_t{1} << llvm::countr_zero(uint32_t(term.scale)));
  const int64_t ahead = distance.constant & (period - 1);
  return ahead < getSizeInBytes(type) ||
         period - ahead < getSizeInBytes(other.type);
}

bool Cell::dependsOn(Block *block) const {
  return (Value(base).getParentBlock() == block &&
          !base.getDefiningOp<LLVM::AddressOfOp>()) ||
         llvm::any_of(offset.terms, [&](WrappedSum::Term term) {
           return term.value.getParentBlock() == block;
         });
}

Interval cfg::getOffsetRange(Value pointer, Block *block,
                             const RangeAnalysis &ranges) {
  Interval offsets(0, 0);
  for (const auto [index, stride] : AddressPath(pointer).subscripts) {
    const Interval steps =
        index ? ranges.getSpeculated(index, block) : Interval(1, 1);
    if (!steps.isWithin(INT32_MIN, INT32_MAX) || !llvm::isInt<32>(stride) ||
        !offsets.isWithin(INT64_MIN / 4, INT64_MAX / 4))
      return {INT64_MIN, INT64_MAX};
    offsets = {offsets.min + steps.min * stride,
               offsets.max + steps.max * stride};
  }
  return offsets;
}

/// The size of the object that `base` points at the start of; zero if unknown.
static int64_t getObjectSize(Value base, SymbolTableCollection &symbols) {
  if (auto slot = base.getDefiningOp<LLVM::AllocaOp>())
    return getSizeInBytes(slot.getElemType());
  if (auto address = base.getDefiningOp<LLVM::AddressOfOp>())
    if (LLVM::GlobalOp global = address.getGlobal(symbols))
      return getSizeInBytes(global.getGlobalType());
  return 0;
}

bool cfg::isSafeToSpeculate(Operation *access, Block *block,
                            const RangeAnalysis &ranges,
                            SymbolTableCollection &symbols) {
  Value pointer = getPointerOperand(access)->get();
  const int64_t last = getObjectSize(AddressPath(pointer).base, symbols) -
                       getSizeInBytes(getAccessedType(access));
  return getOffsetRange(pointer, block, ranges).isWithin(0, last);
}
