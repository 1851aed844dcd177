//===- Emitter.cpp - Constants, sums, logic and shifts --------------------===//
//
// Folds constants into immediates, drops sign extensions that nobody can
// observe, and finds the combined instructions of Zba and Zbb:
//
//   add(slli(i, 2), p)      =>   sh2add i, p
//   addw(addiw(x, 0), y)    =>   addw x, y
//
//===----------------------------------------------------------------------===//

#include "Emitter.h"

using namespace mlir;
using namespace mlir::riscv;

/// A pointer may lie far outside its object, but `lla` reaches only 2 GiB, and
/// the data itself may take one.
constexpr int kSymbolOffsetBits = 29;

/// Locals within this distance are addressed from `sp`. The rest of a 12-bit
/// offset's reach is left for the spill slots, which lie below them.
constexpr int64_t kNearLocals = 1536;

std::optional<int64_t> riscv::constantOf(Value value) {
  if (auto li = value.getDefiningOp<LiOp>())
    return li.getImm();
  if (placeOf(value) == kZero)
    return 0;
  return std::nullopt;
}

/// Moves a constant operand of a commutative operation to the right.
static std::optional<int64_t> constantOnRight(Value &lhs, Value &rhs) {
  if (constantOf(lhs))
    std::swap(lhs, rhs);
  return constantOf(rhs);
}

static int64_t wrappingAdd(int64_t lhs, int64_t rhs) {
  return static_cast<int64_t>(static_cast<uint64_t>(lhs) + rhs);
}

Emitter::Emitter(Block *entry, Location loc, sysy::Target target)
    : ImplicitLocOpBuilder(loc, entry, entry->end()), target(target),
      integer(unallocated(getContext(), RegClass::Int)) {
  zero = emit<RegisterOp>(allocated(getContext(), kZero));
  for (Area which : {Area::outgoing, Area::locals, Area::incoming})
    areas[static_cast<int>(which)] =
        emit<AreaOp>(allocated(getContext(), kSp), which);
}

Value Emitter::constant(int64_t value) {
  value = llvm::SignExtend64(value, target.wordBits);
  return value ? emit<LiOp>(integer, value) : zero;
}

Value Emitter::floatConstant(int32_t bits) {
  return emit<FMvWXOp>(constant(bits));
}

Value Emitter::symbol(FlatSymbolRefAttr name, int64_t offset) {
  return emit<LlaOp>(integer, name, offset);
}

Value Emitter::passable(Value value) {
  if (std::optional<int64_t> known = constantOf(value))
    return emit<LiOp>(integer, *known);
  return value;
}

Address Emitter::splitOffset(Value pointer) {
  auto low = [](int64_t offset) {
    return llvm::SignExtend64<kImmediateBits>(offset);
  };
  if (auto lla = pointer.getDefiningOp<LlaOp>()) {
    int64_t offset = low(lla.getImm());
    return {symbol(lla.getSymbolAttr(), lla.getImm() - offset), offset};
  }
  auto addi = pointer.getDefiningOp<AddIOp>();
  if (addi && addi.getRs1().getDefiningOp<AreaOp>()) {
    if (addi.getImm() < kNearLocals)
      return {addi.getRs1(), addi.getImm()};
    int64_t offset = addi.getImm() % kNearLocals;
    return {emit<AddIOp>(addi.getRs1(), addi.getImm() - offset), offset};
  }
  if (nearby<AddIOp>(pointer))
    return {addi.getRs1(), addi.getImm()};
  if (auto sum = nearby<AddOp>(pointer))
    if (std::optional<int64_t> far = constantOf(sum.getRs2());
        far && llvm::isInt<kWordBits>(*far))
      return {add(Width::Full, sum.getRs1(), *far - low(*far)), low(*far)};
  return {pointer, 0};
}

Value Emitter::lowBits(Width width, Value value) {
  auto extension = value.getDefiningOp<AddIWOp>();
  if (width == Width::Word && extension && extension.getImm() == 0)
    return extension.getRs1();
  return value;
}

Value Emitter::add(Width width, Value lhs, int64_t rhs) {
  rhs = llvm::SignExtend64(rhs, bitsOf(width));
  if (rhs == 0)
    return lhs;
  if (std::optional<int64_t> known = constantOf(lhs))
    return constant(
        llvm::SignExtend64(wrappingAdd(*known, rhs), bitsOf(width)));
  if (width == Width::Full && llvm::isInt<kSymbolOffsetBits>(rhs)) {
    auto lla = lhs.getDefiningOp<LlaOp>();
    if (lla && llvm::isInt<kSymbolOffsetBits>(lla.getImm() + rhs))
      return symbol(lla.getSymbolAttr(), lla.getImm() + rhs);
    auto addi = lhs.getDefiningOp<AddIOp>();
    if (addi && addi.getRs1().getDefiningOp<AreaOp>() &&
        llvm::isInt<kWordBits - 1>(addi.getImm() + rhs))
      return emit<AddIOp>(addi.getRs1(), addi.getImm() + rhs);
  }
  if (fitsImmediate(rhs))
    return emitFor<AddIWOp, AddIOp>(width, lhs, rhs);
  return emitFor<AddWOp, AddOp>(width, lhs, constant(rhs));
}

Value Emitter::shiftAndAdd(Value shifted, Value addend) {
  auto shift = nearby<SllIOp>(shifted);
  if (!target.hasZba || !shift)
    return {};
  switch (shift.getImm()) {
  case 1:
    return emit<Sh1AddOp>(shift.getRs1(), addend);
  case 2:
    return emit<Sh2AddOp>(shift.getRs1(), addend);
  case 3:
    return emit<Sh3AddOp>(shift.getRs1(), addend);
  default:
    return {};
  }
}

Value Emitter::rotation(Value left, Value right) {
  auto up = left.getDefiningOp<SllIWOp>();
  auto down = right.getDefiningOp<SrlIWOp>();
  if (!target.hasZbb || !up || !down || up.getRs1() != down.getRs1() ||
      up.getImm() + down.getImm() != kWordBits)
    return {};
  return emit<RorIWOp>(down.getRs1(), down.getImm());
}

Value Emitter::add(Width width, Value lhs, Value rhs) {
  if (std::optional<int64_t> known = constantOnRight(lhs, rhs))
    return add(width, lhs, *known);
  for (auto [a, b] : {std::pair(lhs, rhs), std::pair(rhs, lhs)}) {
    if (Value fused = width == Width::Full ? shiftAndAdd(a, b) : rotation(a, b))
      return fused;
    // A product with a negative constant ends in a negation.
    Operation *negation = width == Width::Word && target.wordBits > kWordBits
                              ? static_cast<Operation *>(nearby<SubWOp>(b))
                              : nearby<SubOp>(b);
    if (negation && constantOf(negation->getOperand(0)) == 0)
      return sub(width, a, negation->getOperand(1));
  }
  return emitFor<AddWOp, AddOp>(width, lhs, rhs);
}

Value Emitter::sub(Width width, Value lhs, Value rhs) {
  if (std::optional<int64_t> known = constantOf(rhs))
    return add(width, lhs, wrappingAdd(~*known, 1));
  return emitFor<SubWOp, SubOp>(width, lhs, rhs);
}

/// The `x` of `~x`, where Zbb can use it directly.
Value Emitter::complementOf(Value value) {
  auto flip = value.getDefiningOp<XorIOp>();
  return target.hasZbb && flip && flip.getImm() == -1 ? flip.getRs1() : Value();
}

Value Emitter::bitAnd(Value lhs, Value rhs) {
  if (std::optional<int64_t> known = constantOnRight(lhs, rhs)) {
    if (*known == 0 || *known == -1)
      return *known ? lhs : zero;
    if (llvm::isUInt<kWordBits>(*known))
      lhs = lowBits(Width::Word, lhs);
    if (fitsImmediate(*known))
      return emit<AndIOp>(lhs, *known);
    if (*known == UINT32_MAX && target.hasZba)
      return zeroExtend(lhs);
  }
  for (auto [a, b] : {std::pair(lhs, rhs), std::pair(rhs, lhs)})
    if (Value flipped = complementOf(b))
      return emit<AndNOp>(a, flipped);
  return emit<AndOp>(lhs, rhs);
}

Value Emitter::bitOr(Value lhs, Value rhs) {
  std::optional<int64_t> known = constantOnRight(lhs, rhs);
  if (known && fitsImmediate(*known))
    return *known ? emit<OrIOp>(lhs, *known) : lhs;
  for (auto [a, b] : {std::pair(lhs, rhs), std::pair(rhs, lhs)}) {
    if (Value flipped = complementOf(b))
      return emit<OrNOp>(a, flipped);
    if (Value rotated = rotation(a, b))
      return rotated;
  }
  return emit<OrOp>(lhs, rhs);
}

Value Emitter::bitXor(Value lhs, Value rhs) {
  std::optional<int64_t> known = constantOnRight(lhs, rhs);
  if (auto inner = nearby<XorOp>(lhs); inner && known == -1 && target.hasZbb)
    return emit<XnorOp>(inner.getRs1(), inner.getRs2());
  if (known && fitsImmediate(*known))
    return *known ? emit<XorIOp>(lhs, *known) : lhs;
  for (auto [a, b] : {std::pair(lhs, rhs), std::pair(rhs, lhs)})
    if (Value flipped = complementOf(b))
      return emit<XnorOp>(a, flipped);
  return emit<XorOp>(lhs, rhs);
}

/// A constant shift amount, reduced as the hardware reduces one in a register.
std::optional<int> Emitter::amountOf(Width width, Value amount) const {
  if (std::optional<int64_t> known = constantOf(amount))
    return static_cast<int>(*known & (bitsOf(width) - 1));
  return std::nullopt;
}

Value Emitter::shiftLeft(Width width, Value value, int amount) {
  if (amount >= kWordBits)
    value = lowBits(Width::Word, value);
  return amount ? emitFor<SllIWOp, SllIOp>(width, value, amount) : value;
}

Value Emitter::shiftRight(Width width, Value value, int amount) {
  return amount ? emitFor<SrlIWOp, SrlIOp>(width, value, amount) : value;
}

Value Emitter::shiftRightSigned(Width width, Value value, int amount) {
  return amount ? emitFor<SraIWOp, SraIOp>(width, value, amount) : value;
}

Value Emitter::shiftLeft(Width width, Value value, Value amount) {
  if (std::optional<int> known = amountOf(width, amount))
    return shiftLeft(width, value, *known);
  return emitFor<SllWOp, SllOp>(width, value, amount);
}

Value Emitter::shiftRight(Width width, Value value, Value amount) {
  if (std::optional<int> known = amountOf(width, amount))
    return shiftRight(width, value, *known);
  return emitFor<SrlWOp, SrlOp>(width, value, amount);
}

Value Emitter::shiftRightSigned(Width width, Value value, Value amount) {
  if (std::optional<int> known = amountOf(width, amount))
    return shiftRightSigned(width, value, *known);
  return emitFor<SraWOp, SraOp>(width, value, amount);
}

Value Emitter::signMask(Value value) {
  return emit<SraIOp>(value, target.wordBits - 1);
}

/// Whether the op that made `value` always gives a sign-extended word.
static bool isSignExtended(Value value) {
  Operation *op = value.getDefiningOp();
  if (auto shift = dyn_cast_if_present<SraIOp>(op))
    return shift.getImm() >= kWordBits;
  if (auto shift = dyn_cast_if_present<SrlIOp>(op))
    return shift.getImm() > kWordBits;
  if (auto mask = dyn_cast_if_present<AndIOp>(op))
    return mask.getImm() >= 0;
  if (auto mask = dyn_cast_if_present<AndOp>(op))
    return llvm::isUInt<kWordBits - 1>(constantOf(mask.getRs2()).value_or(-1));
  return isa_and_nonnull<LwOp, AddWOp, AddIWOp, SubWOp, MulWOp, DivWOp, RemWOp,
                         SllIWOp, SrlIWOp, SraIWOp, SltOp, SltIOp, SltUOp,
                         SltIUOp>(op);
}

Value Emitter::signExtend(Value value) {
  if (std::optional<int64_t> known = constantOf(value))
    return constant(llvm::SignExtend64<kWordBits>(*known));
  if (isSignExtended(value))
    return value;
  // The word form of the last operation extends its result for free.
  if (auto sum = nearby<AddOp>(value))
    return emit<AddWOp>(sum.getRs1(), sum.getRs2());
  if (auto difference = nearby<SubOp>(value))
    return emit<SubWOp>(difference.getRs1(), difference.getRs2());
  if (auto sum = nearby<AddIOp>(value); sum && !isFixed(sum.getRs1()))
    return emit<AddIWOp>(sum.getRs1(), sum.getImm());
  return emit<AddIWOp>(value, 0);
}

Value Emitter::zeroExtend(Value value) {
  if (std::optional<int64_t> known = constantOf(value))
    return constant(static_cast<uint32_t>(*known));
  if (target.hasZba)
    return emit<AddUWOp>(lowBits(Width::Word, value), zero);
  return shiftRight(Width::Full, shiftLeft(Width::Full, value, kWordBits),
                    kWordBits);
}
