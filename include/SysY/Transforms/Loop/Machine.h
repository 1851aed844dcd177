//===- Machine.h - What the loop passes assume of a core --------*- C++ -*-===//
//
// These are true of most small application cores, such as BOOM and the SiFive
// U74. Where they differ, the smaller figure stands here.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TRANSFORMS_LOOP_MACHINE_H
#define SYSY_TRANSFORMS_LOOP_MACHINE_H

#include <cstdint>

namespace mlir::sysy::machine {

inline constexpr int64_t kLineBytes = 64;
inline constexpr int64_t kLineElements = kLineBytes / 4;
/// The first-level data cache.
inline constexpr int64_t kCacheBytes = 16 << 10;
inline constexpr int64_t kCacheWays = 4;
/// Addresses that are a multiple of this apart compete for one set.
inline constexpr int64_t kWayBytes = kCacheBytes / kCacheWays;

/// What a loop's own values may take of each class, after the stack pointer
/// and the like, a few temporaries, and the state of the loops around it.
inline constexpr unsigned kLoopRegisters = 22;

} // namespace mlir::sysy::machine

#endif // SYSY_TRANSFORMS_LOOP_MACHINE_H
