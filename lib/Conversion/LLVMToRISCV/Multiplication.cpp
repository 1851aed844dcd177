//===- Multiplication.cpp - Multiply by shifts and adds -------------------===//
//
//   x * 9   =>   (x << 3) + x        x * 40  =>  sh2add(x, x) << 3   (Zba)
//
// A multiplication is one instruction and three cycles, and its constant leaves
// any loop. So a sequence wins only if it has at most two instructions.
//
//===----------------------------------------------------------------------===//

#include "Emitter.h"

using namespace mlir;
using namespace mlir::riscv;

Value Emitter::multiplyByShifts(Width width, Value value, uint64_t factor) {
  using llvm::isPowerOf2_64;
  auto times = [&](uint64_t power) {
    return shiftLeft(width, value, llvm::countr_zero(power));
  };
  // Shifting by the whole width would not give zero.
  auto usable = [&](uint64_t power) {
    return isPowerOf2_64(power) && llvm::isUIntN(bitsOf(width), power);
  };
  if (usable(factor))
    return times(factor);
  if (usable(-factor))
    return negate(width, times(-factor));
  // The sign extension is often needless, and then dropped.
  if (target.hasZba && width == Width::Word &&
      (factor == 3 || factor == 5 || factor == 9))
    return signExtend(
        multiplyByShifts(Width::Full, lowBits(width, value), factor));
  if (usable(factor - 1))
    return add(width, times(factor - 1), value);
  if (usable(factor + 1))
    return sub(width, times(factor + 1), value);
  if (usable(1 - factor))
    return sub(width, value, times(1 - factor));
  if (!target.hasZba)
    return {};

  // Zba multiplies by 3, 5 or 9 in one instruction, but only at full width.
  for (uint64_t small : {3, 5, 9}) {
    uint64_t rest = factor / small;
    bool twice = width == Width::Full && (rest == 3 || rest == 5 || rest == 9);
    if (factor % small == 0 && (usable(rest) || twice)) {
      Value first = multiplyByShifts(Width::Full, lowBits(width, value), small);
      return multiplyByShifts(width, first, rest);
    }
  }
  return {};
}

// In (x << k) + x + c, the constant can be added while the shift runs.
Value Emitter::addToProduct(Width width, Value product, Value addend) {
  auto sum = nearby<AddWOp>(product);
  auto shift = sum ? sum.getRs1().getDefiningOp<SllIWOp>() : nullptr;
  if (width != Width::Word || !shift || shift.getRs1() != sum.getRs2() ||
      !constantOf(addend))
    return add(width, product, addend);
  return add(width, shift, add(width, sum.getRs2(), addend));
}

Value Emitter::multiply(Width width, Value lhs, int64_t rhs) {
  rhs = llvm::SignExtend64(rhs, bitsOf(width));
  if (rhs == 0)
    return zero;
  if (std::optional<int64_t> known = constantOf(lhs))
    return constant(
        llvm::SignExtend64(static_cast<uint64_t>(*known) * rhs, bitsOf(width)));
  if (Value product = multiplyByShifts(width, lhs, rhs))
    return product;
  return emitFor<MulWOp, MulOp>(width, lhs, constant(rhs));
}

Value Emitter::multiply(Width width, Value lhs, Value rhs) {
  if (std::optional<int64_t> known = constantOf(rhs))
    return multiply(width, lhs, *known);
  if (std::optional<int64_t> known = constantOf(lhs))
    return multiply(width, rhs, *known);
  return emitFor<MulWOp, MulOp>(width, lhs, rhs);
}
