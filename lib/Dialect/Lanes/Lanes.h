//===- Lanes.h - The lanes dialect ------------------------------*- C++ -*-===//

#ifndef SYSY_LIB_DIALECT_LANES_LANES_H
#define SYSY_LIB_DIALECT_LANES_LANES_H

#include "SysY/Dialect/SysY/Semantics.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::lanes {

inline constexpr unsigned kMaxGroup = 8;

/// The lanes of a register of 128 bits, the shortest, and the most that are
/// used of a longer one. That bound gives a spill slot a size.
inline constexpr int64_t kMinLanesInRegister = 4, kMaxLanesInRegister = 32;

bool isVector(Type type);
bool isBase(Type type);

inline VectorType getVectorType(Type element, unsigned group) {
  return VectorType::get({int64_t{2} * group}, element, /*scalableDims=*/true);
}

inline bool isVector(Value value) { return isa<VectorType>(value.getType()); }

inline bool isMask(Value value) {
  return isVector(value) &&
         cast<VectorType>(value.getType()).getElementType().isInteger(1);
}

/// How many registers `vector` takes, or would if it were no mask.
inline unsigned getGroup(Value vector) {
  return cast<VectorType>(vector.getType()).getDimSize(0) / 2;
}

/// What `lanes.apply` and `lanes.reduce` can do, and with which instruction.
struct Operator {
  enum class Elements : uint8_t { Ints, Floats, Truths };
  /// Three go beyond their opcode.
  enum class Twist : uint8_t { None, HighHalf, AddsThird, Inverts };

  static const Operator *lookUp(StringRef name);
  /// The one that is just `opcode` on such elements, or null.
  static const Operator *find(sysy::Opcode opcode, Elements elements);
  /// By either of its mnemonics, or that of its reduction.
  static const Operator *findByMnemonic(StringRef mnemonic);

  bool compares() const {
    return result == Elements::Truths && input != result;
  }

  StringRef name;
  sysy::Opcode opcode;
  Elements input, result;
  unsigned arity;
  /// Without the suffix. The second operand may be a scalar, and so may the
  /// first if there is an instruction that takes the two `reversed`.
  StringRef mnemonic, reversed = {}, reduction = {};
  Twist twist = Twist::None;
};

} // namespace mlir::lanes

#include "Lanes/Dialect.h.inc"

#define GET_OP_CLASSES
#include "Lanes/Ops.h.inc"

namespace mlir::lanes {

inline bool isLanesOp(Operation *op) {
  return isa_and_present<LanesDialect>(op->getDialect());
}

/// The mask that `op` must have in `v0`, or null.
Value getMask(Operation *op);

} // namespace mlir::lanes

#endif // SYSY_LIB_DIALECT_LANES_LANES_H
