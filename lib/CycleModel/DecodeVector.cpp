//===- DecodeVector.cpp - What the cycle model knows of RVV ---------------===//
//
// The encodings are those of RVV 1.0, chapters 7, 10 and 19.
//
//===----------------------------------------------------------------------===//

#include "Decode.h"

#include <bit>

namespace sysy::cycles {
namespace {
/// Which operands an instruction takes: vectors, an immediate or a scalar.
enum Category : uint8_t { IVV, FVV, MVV, IVI, IVX, FVF, MVX, Configure };

constexpr unsigned v(unsigned number) { return kFirstVector + number; }

Kind getFloatKind(unsigned funct6) {
  switch (funct6) {
  case 0x01: // vfredusum
  case 0x05: // vfredmin
  case 0x07: // vfredmax
    return Kind::Reduction;
  case 0x03: // vfredosum
    return Kind::OrderedReduction;
  case 0x20: // vfdiv
  case 0x21: // vfrdiv
    return Kind::VectorFloatDiv;
  default:
    return Kind::VectorAlu;
  }
}

Kind getMultiplyKind(unsigned funct6) {
  if (funct6 < 0x08)
    return Kind::Reduction;
  if (funct6 == 0x17) // vcompress
    return Kind::Permutation;
  if (funct6 < 0x20 ||
      (funct6 >= 0x30 && funct6 < 0x38)) // masks, widening sums
    return Kind::VectorAlu;
  return funct6 < 0x24 ? Kind::VectorDiv : Kind::VectorMul;
}

Kind getKind(Category category, unsigned funct6) {
  if (category == FVV || category == FVF)
    return getFloatKind(funct6);
  if (category == MVV || category == MVX)
    return getMultiplyKind(funct6);
  if (category == IVV && (funct6 == 0x0c || funct6 == 0x0e)) // vrgather
    return Kind::Permutation;
  return category == IVV && funct6 >= 0x30 ? Kind::Reduction : Kind::VectorAlu;
}

Instruction decodeConfiguration(uint32_t word) {
  const unsigned form = field(word, 30, 2), lmul = field(word, 20, 3);
  if (form == 2)
    fail("vsetvl is not modelled");
  Instruction result = make(Kind::SetVectorType, field(word, 7, 5),
                            form == 3 ? 0 : field(word, 15, 5));
  result.type = {int8_t(lmul < 4 ? lmul : lmul - 8),
                 int8_t(field(word, 23, 3))};
  return result;
}
} // namespace

Instruction decodeVectorAccess(uint32_t word, bool isStore) {
  enum Mode : uint8_t { Unit, Unordered, Strided, Ordered };
  const unsigned mode = field(word, 26, 2), rs2 = field(word, 20, 5),
                 width = field(word, 12, 3);
  const unsigned data = v(field(word, 7, 5)), base = field(word, 15, 5),
                 fields = field(word, 29, 3) + 1;
  const unsigned spread = mode == Unit ? 0 : mode == Strided ? rs2 : v(rs2);
  Instruction result = isStore ? make(Kind::VectorStore, 0, base, spread, data)
                               : make(Kind::VectorLoad, data, base, spread);
  result.isMasked = !field(word, 25, 1);
  if (mode == Unit) {
    const bool isWholeRegisters = rs2 == 8;
    result.span = isWholeRegisters ? Span::Fixed : Span::OwnElements;
    result.type = {int8_t(std::countr_zero(fields)), int8_t(width % 4)};
    result.isDense = isWholeRegisters || fields == 1;
  }
  return result;
}

Instruction decodeVectorOperation(uint32_t word) {
  const auto category = Category(field(word, 12, 3));
  if (category == Configure)
    return decodeConfiguration(word);
  const unsigned rd = field(word, 7, 5), rs1 = field(word, 15, 5),
                 rs2 = field(word, 20, 5), funct6 = field(word, 26, 6);
  const bool isPlain = category == IVV || category == IVI || category == IVX,
             isMasked = !field(word, 25, 1);
  // These select their operation by the field of the first operand.
  const bool isUnary =
      (category == MVV || category == FVV) && funct6 >= 0x10 && funct6 <= 0x14;
  // vmv.v, vmv.s.x and vid have no vector operand.
  const bool lacksSecond = (funct6 == 0x17 && !isMasked && category != MVV) ||
                           (funct6 == 0x10 && !isPlain) ||
                           (isUnary && funct6 == 0x14 && rs1 == 0x11);
  const bool accumulates = !isPlain && (funct6 >> 3 == 5 || funct6 >= 0x3c);
  const unsigned first = isUnary || category == IVI ? 0
                         : category <= MVV          ? v(rs1)
                         : category == FVF          ? kFirstFloat + rs1
                                                    : rs1;
  Instruction result =
      isUnary && funct6 == 0x10
          ? make(Kind::Extraction, category == FVV ? kFirstFloat + rd : rd,
                 v(rs2))
          : make(getKind(category, funct6), v(rd), first,
                 lacksSecond ? 0 : v(rs2), accumulates ? v(rd) : 0);
  result.isMasked = isMasked;
  if (funct6 >= 0x30 || (isPlain && funct6 >> 2 == 0xb))
    result.span = Span::DoubleGroup;
  if (category == MVV && funct6 >> 3 == 3) // masks are one register
    result.span = Span::Fixed;
  if (category == IVI && funct6 == 0x27) { // vmvNr
    result.span = Span::Fixed;
    result.type.group = int8_t(std::countr_one(rs1));
  }
  return result;
}

} // namespace sysy::cycles
