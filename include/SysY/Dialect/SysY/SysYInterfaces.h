//===- SysYInterfaces.h - What ops say of themselves ------------*- C++ -*-===//
//
// `sysy` and `scf` ops nest freely. A pass asks an op what kind it is, and so
// serves both dialects, and the next op of that kind too.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_DIALECT_SYSY_SYSYINTERFACES_H
#define SYSY_DIALECT_SYSY_SYSYINTERFACES_H

#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::sysy {
enum class Opcode : uint8_t;
} // namespace mlir::sysy

#include "SysY/Dialect/SysY/SysYInterfaces.h.inc"

namespace mlir::sysy {

/// Whether `type` is a tensor with a shape that an array could have.
bool hasArrayShape(Type type);

/// The program's input and output. An op that uses either writes this.
struct InputOutputResource : SideEffects::Resource::Base<InputOutputResource> {
  StringRef getName() final { return "InputOutput"; }
};

/// An op that may never end writes this, so that nothing takes it for dead.
struct ProgressResource : SideEffects::Resource::Base<ProgressResource> {
  StringRef getName() final { return "Progress"; }
};

/// Whether `op` is an `if`, an `&&` or an `||`.
inline bool isBranch(Operation *op) {
  return op->getNumRegions() != 0 && isa<ConditionalOpInterface>(op);
}

inline bool isShortCircuit(Operation *op) {
  return isBranch(op) && cast<ConditionalOpInterface>(op).isShortCircuit();
}

inline bool isIf(Operation *op) {
  return isBranch(op) && !cast<ConditionalOpInterface>(op).isShortCircuit();
}

/// Whether `op` repeats its one region, as `scf.for` and `sysy.while` do.
bool isLoop(Operation *op);

inline bool isYield(Operation *op) {
  return !op->getNextNode() && isa<YieldOpInterface>(op);
}

/// Whether `op` is a branch, a loop or a scope through which a pass can follow
/// control and values. Any other op with regions may run them in any way.
bool isStructured(Operation *op);

} // namespace mlir::sysy

#endif // SYSY_DIALECT_SYSY_SYSYINTERFACES_H
