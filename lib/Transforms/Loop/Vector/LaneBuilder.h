//===- LaneBuilder.h - Scalar operations, as ops on lanes -------*- C++ -*-===//

#ifndef SYSY_LIB_TRANSFORMS_LOOP_VECTOR_LANEBUILDER_H
#define SYSY_LIB_TRANSFORMS_LOOP_VECTOR_LANEBUILDER_H

#include "Dialect/Lanes/Lanes.h"
#include "SysY/Transforms/Utils/Simplify.h"

namespace mlir::sysy {

/// Its operands are vectors, or scalars that stand for every lane. Where all
/// are scalars, so may the result be.
class LaneBuilder : public ExprBuilder {
public:
  LaneBuilder(Block *block, Location loc, Value length)
      : ExprBuilder(block, block->end(), loc), length(length) {}

  Value word(int64_t value) {
    return constant(getBuilder().getI32Type(), value);
  }
  Value toVector(Value value);
  Value apply(StringRef name, SmallVector<Value, 3> inputs);
  Value choose(Value condition, Value ifTrue, Value ifFalse);

  /// What the `arith` op does. An `i64` is its low half.
  Value widen(Operation *op, ArrayRef<Value> operands, bool isNonNegative);

  Value length;

private:
  Value compareLanes(Opcode opcode, Value a, Value b);
  Value divideByConstant(Value x, int32_t divisor, bool isNonNegative);
};

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_LOOP_VECTOR_LANEBUILDER_H
