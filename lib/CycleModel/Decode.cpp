//===- Decode.cpp - What the cycle model knows of an instruction ----------===//
//
// The encodings are those of the RISC-V unprivileged specification. Only the
// kind of work and the registers matter here, so most fields are ignored.
//
//===----------------------------------------------------------------------===//

#include "Decode.h"

namespace sysy::cycles {
namespace {

constexpr unsigned kZero = 0, kReturnAddress = 1, kStackPointer = 2;

/// A hint is `slti zero, zero, N`, where N counts the kinds from `Pause`.
constexpr uint32_t kHint = 0x2013;
constexpr unsigned kHints = 5;

enum Opcode : uint8_t {
  Load = 0x03,
  LoadFloat = 0x07,
  Auipc = 0x17,
  Store = 0x23,
  StoreFloat = 0x27,
  Atomic = 0x2f,
  Op = 0x33,
  Lui = 0x37,
  Op32 = 0x3b,
  MulAdd = 0x43,
  MulSub = 0x47,
  NegMulSub = 0x4b,
  NegMulAdd = 0x4f,
  OpFloat = 0x53,
  OpVector = 0x57,
  Branch = 0x63,
  Jalr = 0x67,
  Jal = 0x6f,
};

constexpr unsigned f(unsigned number) { return kFirstFloat + number; }

Instruction makeRegisterJump(unsigned link, unsigned target) {
  bool isCallOrReturn = link == kReturnAddress || target == kReturnAddress;
  return make(isCallOrReturn ? Kind::Jump : Kind::Indirect, link, target);
}

/// The compressed instructions on the eight registers from x8.
Instruction decodeQuadrant0(uint32_t word) {
  const unsigned base = 8 + field(word, 7, 3), data = 8 + field(word, 2, 3);
  switch (field(word, 13, 3)) {
  case 0: // c.addi4spn
    return make(Kind::Alu, data, kStackPointer);
  case 1: // c.fld
    return make(Kind::Load, f(data), base);
  case 2: // c.lw
  case 3: // c.ld
    return make(Kind::Load, data, base);
  case 5: // c.fsd
    return make(Kind::Store, kZero, base, f(data));
  case 6: // c.sw
  case 7: // c.sd
    return make(Kind::Store, kZero, base, data);
  default:
    return make(Kind::Alu);
  }
}

/// Compressed arithmetic and branches.
Instruction decodeQuadrant1(uint32_t word) {
  const unsigned rd = field(word, 7, 5);
  const unsigned short1 = 8 + field(word, 7, 3), short2 = 8 + field(word, 2, 3);
  switch (field(word, 13, 3)) {
  case 0: // c.addi
  case 1: // c.addiw
    return make(Kind::Alu, rd, rd);
  case 2: // c.li
    return make(Kind::Alu, rd);
  case 3: // c.addi16sp, c.lui
    return make(Kind::Alu, rd, rd == kStackPointer ? kStackPointer : kZero);
  case 4: // c.srli, c.srai and c.andi, then those on two registers
    return make(Kind::Alu, short1, short1,
                field(word, 10, 2) == 3 ? short2 : kZero);
  case 5: // c.j
    return make(Kind::Jump);
  default: // c.beqz, c.bnez
    return make(Kind::Branch, kZero, short1);
  }
}

/// Compressed instructions on any register, and on the stack.
Instruction decodeQuadrant2(uint32_t word) {
  const unsigned rd = field(word, 7, 5), rs2 = field(word, 2, 5);
  const bool addsOrLinks = field(word, 12, 1);
  switch (field(word, 13, 3)) {
  case 0: // c.slli
    return make(Kind::Alu, rd, rd);
  case 1: // c.fldsp
    return make(Kind::Load, f(rd), kStackPointer);
  case 2: // c.lwsp
  case 3: // c.ldsp
    return make(Kind::Load, rd, kStackPointer);
  case 4: // c.jr, c.jalr, c.mv, c.add
    if (rs2 == kZero)
      return makeRegisterJump(addsOrLinks ? kReturnAddress : kZero, rd);
    return make(Kind::Alu, rd, rs2, addsOrLinks ? rd : kZero);
  case 5: // c.fsdsp
    return make(Kind::Store, kZero, kStackPointer, f(rs2));
  default: // c.swsp, c.sdsp
    return make(Kind::Store, kZero, kStackPointer, rs2);
  }
}

Instruction decodeFloat(unsigned funct5, unsigned rd, unsigned rs1,
                        unsigned rs2) {
  switch (funct5) {
  case 0x03: // fdiv
    return make(Kind::FloatDiv, f(rd), f(rs1), f(rs2));
  case 0x0b: // fsqrt
    return make(Kind::FloatDiv, f(rd), f(rs1));
  case 0x08: // fcvt between floats
    return make(Kind::Float, f(rd), f(rs1));
  case 0x14: // feq, flt, fle
    return make(Kind::Float, rd, f(rs1), f(rs2));
  case 0x18: // fcvt to an integer
  case 0x1c: // fmv to an integer, fclass
    return make(Kind::Float, rd, f(rs1));
  case 0x1a: // fcvt from an integer
  case 0x1e: // fmv from an integer
    return make(Kind::Float, f(rd), rs1);
  default:
    return make(Kind::Float, f(rd), f(rs1), f(rs2));
  }
}

Kind getArithmeticKind(uint32_t word, bool is32Bit) {
  const bool isMulOrDiv = field(word, 25, 7) == 1;
  if (!isMulOrDiv)
    return Kind::Alu;
  if (field(word, 12, 3) < 4)
    return Kind::Mul;
  return is32Bit || field(word, 0, 7) == Op32 ? Kind::Div32 : Kind::Div64;
}

Instruction decodeFull(uint32_t word, bool is32Bit) {
  const unsigned rd = field(word, 7, 5), funct3 = field(word, 12, 3);
  const unsigned rs1 = field(word, 15, 5), rs2 = field(word, 20, 5);
  // Vector loads and stores share the floats' opcodes, with other widths.
  const bool isScalar = funct3 == 2 || funct3 == 3;
  switch (field(word, 0, 7)) {
  case Load:
    return make(Kind::Load, rd, rs1);
  case LoadFloat:
    return isScalar ? make(Kind::Load, f(rd), rs1)
                    : decodeVectorAccess(word, false);
  case Store:
    return make(Kind::Store, kZero, rs1, rs2);
  case StoreFloat:
    return isScalar ? make(Kind::Store, kZero, rs1, f(rs2))
                    : decodeVectorAccess(word, true);
  case Atomic: // slow, and one at a time
    return make(Kind::Div64, rd, rs1, rs2);
  case Auipc:
  case Lui:
    return make(Kind::Alu, rd);
  case Op:
  case Op32:
    return make(getArithmeticKind(word, is32Bit), rd, rs1, rs2);
  case MulAdd:
  case MulSub:
  case NegMulSub:
  case NegMulAdd:
    return make(Kind::Float, f(rd), f(rs1), f(rs2), f(field(word, 27, 5)));
  case OpFloat:
    return decodeFloat(field(word, 27, 5), rd, rs1, rs2);
  case OpVector:
    return decodeVectorOperation(word);
  case Branch:
    return make(Kind::Branch, kZero, rs1, rs2);
  case Jalr:
    return makeRegisterJump(rd, rs1);
  case Jal:
    return make(Kind::Jump, rd);
  default:
    return make(Kind::Alu, rd, rs1);
  }
}

} // namespace

Instruction decode(uint32_t word, bool is32Bit) {
  if (const unsigned hint = field(word, 20, 12) - 1;
      field(word, 0, 20) == kHint && hint < kHints)
    return make(Kind(unsigned(Kind::Pause) + hint));
  switch (field(word, 0, 2)) {
  case 0:
    return decodeQuadrant0(word);
  case 1:
    return decodeQuadrant1(word);
  case 2:
    return decodeQuadrant2(word);
  default:
    return decodeFull(word, is32Bit);
  }
}

} // namespace sysy::cycles
