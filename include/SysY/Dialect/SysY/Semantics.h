//===- Semantics.h - What each scalar operation computes --------*- C++ -*-===//
//
// The one definition that constant expressions, folding and the interpreter
// share. It gives RISC-V's result even where SysY leaves an operation
// undefined, so nothing here traps.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_DIALECT_SYSY_SEMANTICS_H
#define SYSY_DIALECT_SYSY_SEMANTICS_H

#include "mlir/IR/OpDefinition.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

namespace mlir::sysy {

/// A value of any scalar type. An i1 is 0 or 1, an i32 is sign-extended, and an
/// f32 is its bits as an i32.
using Word = int64_t;

// clang-format off
enum class Opcode : uint8_t {
  Add, Sub, Mul, DivS, RemS, DivU, RemU, And, Or, Xor, Shl, ShrS, ShrU, MinS, MaxS,
  Eq, Ne, LtS, LeS, GtS, GeS, LtU, LeU, GtU, GeU,
  ExtS, ExtU, Trunc, Bitcast, IntToFloat, FloatToInt,
  FAdd, FSub, FMul, FDiv, FNeg,
  /// A comparison with NaN is false if ordered (O), and true if not (U).
  FEqO, FNeO, FLtO, FLeO, FGtO, FGeO, FEqU, FNeU, FLtU, FLeU, FGtU, FGeU
};
// clang-format on

inline float toFloat(Word word) { return std::bit_cast<float>(int32_t(word)); }
inline Word fromFloat(float value) { return std::bit_cast<int32_t>(value); }

/// Keeps the low `width` bits of `value`: 1, 32 or 64.
constexpr Word wrap(unsigned width, uint64_t value) {
  if (width == 1)
    return Word(value & 1);
  return width == 32 ? int32_t(value) : Word(value);
}

constexpr uint64_t toUnsigned(unsigned width, Word word) {
  return width == 32 ? uint32_t(word) : uint64_t(word);
}

/// Whether SysY defines the conversion of `value` to int.
inline bool fitsInt(float value) {
  return value >= -0x1p31F && value < 0x1p31F;
}

/// `width` is that of the operands, but for `Trunc` that of the result. With a
/// constant opcode and width, a call compiles to the one operation.
[[gnu::always_inline]] inline Word evaluate(Opcode opcode, unsigned width,
                                            Word a, Word b = 0) {
  const uint64_t ua = toUnsigned(width, a), ub = toUnsigned(width, b);
  const unsigned shift = ub & (width - 1);
  const float x = toFloat(a), y = toFloat(b);
  // RISC-V's arithmetic makes one NaN, whatever the host's does.
  auto rounded = [](float value) {
    return std::isnan(value) ? Word(0x7fc00000) : fromFloat(value);
  };
  // clang-format off
  switch (opcode) {
  case Opcode::Add: return wrap(width, ua + ub);
  case Opcode::Sub: return wrap(width, ua - ub);
  case Opcode::Mul: return wrap(width, ua * ub);
  case Opcode::DivS:
    if (b == 0 || b == -1) return b ? wrap(width, -ua) : -1;
    return width == 32 ? int32_t(a) / int32_t(b) : a / b;
  case Opcode::RemS:
    if (b == 0 || b == -1) return b ? 0 : a;
    return width == 32 ? int32_t(a) % int32_t(b) : a % b;
  case Opcode::DivU: return b ? wrap(width, ua / ub) : -1;
  case Opcode::RemU: return b ? wrap(width, ua % ub) : a;
  case Opcode::And: return a & b;
  case Opcode::Or: return a | b;
  case Opcode::Xor: return a ^ b;
  case Opcode::Shl: return wrap(width, ua << shift);
  case Opcode::ShrS: return a >> shift;
  case Opcode::ShrU: return wrap(width, ua >> shift);
  case Opcode::MinS: return std::min(a, b);
  case Opcode::MaxS: return std::max(a, b);
  case Opcode::Eq: return a == b;
  case Opcode::Ne: return a != b;
  case Opcode::LtS: return width == 1 ? a > b : a < b;
  case Opcode::LeS: return width == 1 ? a >= b : a <= b;
  case Opcode::GtS: return width == 1 ? a < b : a > b;
  case Opcode::GeS: return width == 1 ? a <= b : a >= b;
  case Opcode::LtU: return ua < ub;
  case Opcode::LeU: return ua <= ub;
  case Opcode::GtU: return ua > ub;
  case Opcode::GeU: return ua >= ub;
  case Opcode::ExtS: return width == 1 ? -a : a;
  case Opcode::ExtU: return Word(ua);
  case Opcode::Trunc: return wrap(width, a);
  case Opcode::Bitcast: return a;
  case Opcode::IntToFloat: return fromFloat(float(a));
  case Opcode::FloatToInt:
    if (fitsInt(x)) return int32_t(x);
    return x < 0 ? std::numeric_limits<int32_t>::min()
                 : std::numeric_limits<int32_t>::max();
  case Opcode::FAdd: return rounded(x + y);
  case Opcode::FSub: return rounded(x - y);
  case Opcode::FMul: return rounded(x * y);
  case Opcode::FDiv: return rounded(x / y);
  case Opcode::FNeg: return fromFloat(-x);
  case Opcode::FEqO: return x == y;
  case Opcode::FNeO: return std::islessgreater(x, y);
  case Opcode::FLtO: return x < y;
  case Opcode::FLeO: return x <= y;
  case Opcode::FGtO: return x > y;
  case Opcode::FGeO: return x >= y;
  case Opcode::FEqU: return !std::islessgreater(x, y);
  case Opcode::FNeU: return x != y;
  case Opcode::FLtU: return !(x >= y);
  case Opcode::FLeU: return !(x > y);
  case Opcode::FGtU: return !(x <= y);
  case Opcode::FGeU: return !(x < y);
  }
  // clang-format on
  llvm_unreachable("unknown opcode");
}

/// The arguments of `evaluate` that stand for an op.
struct ScalarOperation {
  Opcode opcode;
  unsigned width;
};

/// Empty unless `op` is an `arith` op on our scalar types that has an opcode.
/// Constants and selects have none.
std::optional<ScalarOperation> getScalarOperation(Operation *op);

/// Whether `type` is i1, i32, i64 or f32.
bool isScalar(Type type);

/// Empty unless `constant` is an i1, i32, i64 or f32. It may be null.
std::optional<Word> toWord(Attribute constant);
TypedAttr toAttribute(Type type, Word word);

/// The value of an `arith.constant`.
std::optional<Word> getConstant(Value value);
Value createConstant(OpBuilder &builder, Location loc, Type type, Word word);

/// The constant or the operand that the `arith` op `op` equals, if its operands
/// are `constants` (null where unknown). Null if there is none; a division by
/// zero is left alone. Never changes `op`.
OpFoldResult foldScalar(Operation *op, ArrayRef<Attribute> constants);

/// The same, with the operands that `arith.constant` ops define.
OpFoldResult foldScalar(Operation *op);

} // namespace mlir::sysy

#endif // SYSY_DIALECT_SYSY_SEMANTICS_H
