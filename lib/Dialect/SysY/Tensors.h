//===- Tensors.h - What the users of tensor ops share -----------*- C++ -*-===//

#ifndef SYSY_LIB_DIALECT_SYSY_TENSORS_H
#define SYSY_LIB_DIALECT_SYSY_TENSORS_H

#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Dialect/SysY/SysYOps.h"

namespace mlir::sysy {

/// Marks a `sysy.local` that the source does not declare. It holds a tensor for
/// one statement, and may be kept anywhere.
inline constexpr StringLiteral kTemporaryAttrName = "sysy.temporary";

/// Marks the `sysy.clear` of a tensor that has no initialiser. `--check` takes
/// its elements as never set.
inline constexpr StringLiteral kImplicitAttrName = "sysy.implicit";

/// Whether `type` is a tensor that our ops take.
bool isTensor(Type type);

/// Whether `op` takes or gives a tensor, or is a function that returns one.
bool involvesTensors(Operation *op);

bool hasTensors(ModuleOp module);

inline RankedTensorType getTensorType(Value tensor) {
  return cast<RankedTensorType>(tensor.getType());
}

/// An array that can hold a tensor of `type`.
LocalOp createTemporary(OpBuilder &builder, Location loc,
                        RankedTensorType type);

/// The `arith` op that an elementwise op with `opcode` applies to `operands`.
Value createElementOp(OpBuilder &builder, Location loc, Opcode opcode,
                      ValueRange operands);

} // namespace mlir::sysy

#endif // SYSY_LIB_DIALECT_SYSY_TENSORS_H
