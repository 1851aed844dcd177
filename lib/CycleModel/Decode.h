//===- Decode.h - What the cycle model knows of an instruction ------------===//

#ifndef SYSY_LIB_CYCLEMODEL_DECODE_H
#define SYSY_LIB_CYCLEMODEL_DECODE_H

#include <cstdint>

namespace sysy::cycles {

enum class Kind : uint8_t {
  Alu,
  Mul,
  Div32,
  Div64,
  Float,
  FloatDiv,
  Load,
  Store,
  Branch,
  /// A jump, call or return, all taken as predicted.
  Jump,
  /// Any other jump through a register.
  Indirect,
  /// The hints with which the runtime brackets its own work.
  Pause,
  Resume,
  Vector,
};

/// Registers 0 to 31 are x0 to x31, and f0 to f31 follow. A result that goes
/// nowhere goes to the sink.
constexpr unsigned kFirstFloat = 32, kSink = 64;

/// A store's address is `use1`, and its value `use2`.
struct Instruction {
  Kind kind;
  uint8_t def, use1, use2, use3;

  bool accessesMemory() const {
    return kind == Kind::Load || kind == Kind::Store;
  }
};

/// `word` holds an instruction of 16 or 32 bits.
Instruction decode(uint32_t word);

} // namespace sysy::cycles

#endif // SYSY_LIB_CYCLEMODEL_DECODE_H
