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
  /// The hints with which runtime/turns.c marks the shares of a parallel loop.
  Fork,
  NextCore,
  Join,
  SetVectorType,
  VectorLoad,
  VectorStore,
  VectorAlu,
  VectorMul,
  VectorDiv,
  VectorFloatDiv,
  Reduction,
  OrderedReduction,
  Permutation,
  /// A move from a vector's first lane to a scalar register.
  Extraction,
};

/// Registers 0 to 31 are x0 to x31. Then come f0 to f31, and v0 to v31. A
/// result that goes nowhere goes to the sink.
constexpr unsigned kFirstFloat = 32, kFirstVector = 64, kSink = 96;

/// The group and the elements that `vsetvli` chose, as logarithms to base 2 of
/// the registers and the bytes.
struct VectorType {
  int8_t group = 0, element = 0;
};

/// How many registers a vector instruction works on.
enum class Span : uint8_t {
  /// The current group.
  Group,
  /// Twice that: it widens or narrows.
  DoubleGroup,
  /// The group's lanes, with elements of `type.element`.
  OwnElements,
  /// `type.group`, whatever the current group is.
  Fixed,
};

/// A store's address is `use1`, and its value `use2`.
struct Instruction {
  Kind kind;
  uint8_t def, use1, use2, use3;
  /// Of a vector instruction. A dense access moves whole lines at once.
  Span span = Span::Group;
  VectorType type = {};
  bool isMasked = false, isDense = false;

  bool accessesLanes() const {
    return kind == Kind::VectorLoad || kind == Kind::VectorStore;
  }

  bool accessesMemory() const {
    return kind == Kind::Load || kind == Kind::Store;
  }
};

/// `word` holds an instruction of 16 or 32 bits.
Instruction decode(uint32_t word, bool is32Bit);

/// In DecodeVector.cpp.
Instruction decodeVectorAccess(uint32_t word, bool isStore);
Instruction decodeVectorOperation(uint32_t word);

constexpr unsigned field(uint32_t word, unsigned low, unsigned width) {
  return word >> low & ((1U << width) - 1);
}

inline Instruction make(Kind kind, unsigned def = 0, unsigned use1 = 0,
                        unsigned use2 = 0, unsigned use3 = 0) {
  return {kind, uint8_t(def == 0 ? kSink : def), uint8_t(use1), uint8_t(use2),
          uint8_t(use3)};
}

/// Ends the run: the program did something that the model does not cover.
[[noreturn]] void fail(const char *why);

} // namespace sysy::cycles

#endif // SYSY_LIB_CYCLEMODEL_DECODE_H
