//===- BitSerialAnalysis.h - What a loop does with bits ---------*- C++ -*-===//
//
// SysY has no bit operators, so programs take numbers apart with `% 2` and
// `/ 2`. This analysis finds out what such a loop computes, however it is
// written.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TRANSFORMS_SYSY_IDIOMS_BITSERIALANALYSIS_H
#define SYSY_LIB_TRANSFORMS_SYSY_IDIOMS_BITSERIALANALYSIS_H

#include "Transforms/SysY/Common.h"

namespace mlir::sysy {

/// One result of a bit-serial loop: its initial value, plus for each iteration
/// t in `iterations` the weight of that iteration's digits, shifted left by t
/// unless the result `isCount`.
struct DigitSum {
  Value initial;
  uint32_t iterations = 0;
  bool isCount = false;
  /// The weight of each combination of digits. Digit i is 0, 1 or -1, and gives
  /// 0, 1 or 2 times 3^i to the index.
  SmallVector<int32_t> weights;
};

struct BitSerialLoop {
  /// The numbers that are taken apart, as they enter the loop.
  SmallVector<Value> sources;
  SmallVector<DigitSum> results;
};

/// The positions of the arguments that `body` divides by two.
SmallVector<unsigned> findHalvedArguments(Block &body);

/// Describes `loop` for all sources, or only for those that are not negative.
/// If that fails, `obstacle` says why.
std::optional<BitSerialLoop>
analyzeBitSerialLoop(WhileOp loop, bool allowNegative, StringRef &obstacle);

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_SYSY_IDIOMS_BITSERIALANALYSIS_H
