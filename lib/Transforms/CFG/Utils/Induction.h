//===- Induction.h - Values that change by the same step each trip --------===//

#ifndef SYSY_LIB_TRANSFORMS_CFG_UTILS_INDUCTION_H
#define SYSY_LIB_TRANSFORMS_CFG_UTILS_INDUCTION_H

#include "SysY/Analysis/CFG/FlowGraph.h"
#include "SysY/Transforms/Utils/Simplify.h"

namespace mlir::sysy::cfg {

/// Finds the integers of a loop that are `start + trip * step`, and computes
/// their starts and steps, in 64 bits, in the preheader.
class Induction {
public:
  /// How well `start + trip * step` describes a value, from worst to best.
  enum class Fit : uint8_t {
    None,
    /// Modulo 2^32.
    Wrapping,
    /// Wherever the value is computed.
    Exact
  };

  explicit Induction(const Loop &loop)
      : loop(loop), builder(loop.preheader->getTerminator()) {}

  Fit classify(Value value, unsigned depth = 0);
  /// Of a value that fits.
  Value getStart(Value value);
  Value getStep(Value value);

  ExprBuilder &getBuilder() { return builder; }

private:
  Fit classifyCounter(BlockArgument argument) const;
  Value widen(Value value) {
    return builder.resize(value, builder.getBuilder().getI64Type());
  }
  Value combine(Value value, Value (Induction::*part)(Value));

  const Loop &loop;
  ExprBuilder builder;
  DenseMap<Value, Fit> fits;
  DenseMap<Value, Value> starts, steps;
};

} // namespace mlir::sysy::cfg

#endif // SYSY_LIB_TRANSFORMS_CFG_UTILS_INDUCTION_H
