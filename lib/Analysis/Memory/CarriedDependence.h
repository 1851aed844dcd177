//===- CarriedDependence.h - What ties iterations together ------*- C++ -*-===//
//
// A loop carries a dependence if two of its iterations may touch one element,
// and one of them writes it. If it carries none, its iterations may run in any
// order, in the lanes of a vector, or on several cores.
//
//   for i { a[i] = b[i] + b[i + 1] }     carries none
//   for i { a[i] = a[i + 1] }            carries one, through `a`
//
// This speaks of memory, input and output. Reductions.h has the values that a
// loop carries, and `Effects::mayNotEnd` says whether each iteration ends.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_ANALYSIS_MEMORY_CARRIEDDEPENDENCE_H
#define SYSY_LIB_ANALYSIS_MEMORY_CARRIEDDEPENDENCE_H

#include "SysY/Analysis/Dependence.h"

#include <string>

namespace mlir::sysy {

/// An op with an effect: a load, a store, or one that is known only by the
/// objects that it uses, such as a call.
struct MemoryUse {
  Operation *op;
  std::optional<Access> access;
  Effects effects;
};

/// Two ops that may have to keep their order, or one op and itself.
struct Conflict {
  enum class Kind : uint8_t { Memory, InputOutput, TooManyAccesses };

  /// For a remark: "the store to 'a' on line 4 may meet the load from 'a' on
  /// line 5 in another iteration".
  std::string describe() const;

  Kind kind;
  Operation *first, *second;
};

/// The ops in `root` that have an effect, in program order. Leaves out what
/// they do to the objects for which `isPrivate` holds.
SmallVector<MemoryUse, 0>
collectMemoryUses(Operation *root, const EffectAnalysis &effects,
                  function_ref<bool(MemoryObject)> isPrivate = nullptr);

/// Whether `object` is declared inside `op`, and so is made anew each time.
bool isDeclaredIn(MemoryObject object, Operation *op);

/// A conflict between one of `first` and one of `second`, in iterations that
/// are ordered as in `Dependences::mayMeet`.
std::optional<Conflict> findConflict(ArrayRef<MemoryUse> first,
                                     ArrayRef<MemoryUse> second,
                                     ArrayRef<Direction> orders,
                                     const Dependences &dependences,
                                     Assumptions *assumptions = nullptr);

/// Empty if the counted `loop` carries no dependence. With `assumptions`, may
/// add to them to say so. Each iteration is taken to have its own copy of the
/// arrays that the loop declares, and of `privateObjects`.
std::optional<Conflict>
findCarriedDependence(scf::ForOp loop, const Dependences &dependences,
                      Assumptions *assumptions = nullptr,
                      ArrayRef<MemoryObject> privateObjects = {});

/// Whether `load` reads, in the next iteration, the element that `source`
/// names.
bool followsByOneIteration(const Access &load, const Access &source,
                           scf::ForOp loop);

/// Whether the innermost `loop` takes longer to wait for its last iteration
/// than to issue its instructions. The wait is a chain from a carried value to
/// its next, or from a load to the store that the next iteration loads there.
/// `accesses` are the loop's. In Latency.cpp.
bool isLatencyBound(scf::ForOp loop, ArrayRef<Access> accesses);

} // namespace mlir::sysy

#endif // SYSY_LIB_ANALYSIS_MEMORY_CARRIEDDEPENDENCE_H
