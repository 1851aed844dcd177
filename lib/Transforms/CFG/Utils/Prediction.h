//===- Prediction.h - Branches that selects would not make quicker --------===//

#ifndef SYSY_LIB_TRANSFORMS_CFG_UTILS_PREDICTION_H
#define SYSY_LIB_TRANSFORMS_CFG_UTILS_PREDICTION_H

#include "Transforms/Utils/IfConversion.h"

namespace mlir::sysy::cfg {

/// Whether `condition` orders two loaded integers, which is a coin toss.
bool ordersLoads(Value condition);

/// Whether a branch on data is well predicted after all, or its choices would
/// only move the wait elsewhere. The first of `choices` are the arguments of
/// `join`. `loop` may be null.
bool selectsGainNothing(Value condition, ArrayRef<Choice> choices, Block *join,
                        CFGLoop *loop);

/// Whether a loop's next loads would have to wait for the selects, where a
/// predicted branch lets them start.
bool selectsDelayLoads(Value condition, ArrayRef<Choice> choices, Block *join);

/// Whether a later branch of `loop` would wait for a choice by an equality.
bool selectsDelayBranch(Value condition, ArrayRef<Choice> choices, Block *join,
                        CFGLoop *loop);

} // namespace mlir::sysy::cfg

#endif // SYSY_LIB_TRANSFORMS_CFG_UTILS_PREDICTION_H
