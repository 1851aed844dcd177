//===- Registers.h - The registers and their roles --------------*- C++ -*-===//
//
// The register file of RV64GC and what the LP64D convention says about it.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_DIALECT_RISCV_REGISTERS_H
#define SYSY_DIALECT_RISCV_REGISTERS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/bit.h"

#include <cstdint>
#include <optional>

namespace mlir::riscv {

/// The width of an integer register, a pointer and a spill slot.
constexpr int kRegisterBits = 64;
constexpr int kRegisterBytes = kRegisterBits / 8;
constexpr int kStackAlignment = 16;
/// The width of an instruction's signed immediate.
constexpr int kImmediateBits = 12;

/// Spill slots are a third class of registers, with no end to their number.
enum class RegClass : uint8_t { Int, Float, Slot };

/// Where a value lives: x0-x31 are 0-31, f0-f31 are 32-63, and slots follow.
using Place = int;
constexpr Place kNowhere = -1;
constexpr Place kZero = 0, kRa = 1, kSp = 2, kT1 = 6, kA0 = 10;
constexpr Place kFirstFloat = 32, kFa0 = kFirstFloat + 10;
constexpr Place kRegisterCount = 64, kFirstSlot = kRegisterCount;

/// Each class passes this many arguments in registers.
constexpr int kArgumentRegisterCount = 8;

/// A set of registers, with one bit for each place.
using RegisterSet = uint64_t;

constexpr bool isRegister(Place place) {
  return place >= 0 && place < kRegisterCount;
}

/// The set that holds just `place`; it is empty for a slot.
constexpr RegisterSet setOf(Place place) {
  return isRegister(place) ? RegisterSet{1} << place : 0;
}

constexpr RegisterSet setOf(Place first, Place last) {
  return setOf(last) | (setOf(last) - setOf(first));
}

constexpr RegisterSet setOf(RegClass regClass) {
  return regClass == RegClass::Int ? setOf(0, 31) : setOf(32, 63);
}

constexpr RegisterSet kArgumentRegisters = setOf(10, 17) | setOf(42, 49);
constexpr RegisterSet kCallerSaved = kArgumentRegisters | setOf(5, 7) |
                                     setOf(28, 31) | setOf(32, 39) |
                                     setOf(60, 63);
constexpr RegisterSet kCalleeSaved =
    setOf(8, 9) | setOf(18, 27) | setOf(40, 41) | setOf(50, 59);
/// All but zero, ra, sp, gp and tp, whose roles the convention fixes.
constexpr RegisterSet kAllocatable = kCallerSaved | kCalleeSaved;

constexpr RegClass classOf(Place place) {
  if (place < kFirstFloat)
    return RegClass::Int;
  return place < kFirstSlot ? RegClass::Float : RegClass::Slot;
}

/// The register of a class's `index`th argument. The first also holds a result.
constexpr Place argumentRegister(RegClass regClass, int index) {
  return (regClass == RegClass::Int ? kA0 : kFa0) + index;
}

/// The registers of `set`, lowest first.
SmallVector<Place, 32> membersOf(RegisterSet set);

/// The assembler's name for a register, such as `a0`, and the reverse.
StringRef registerName(Place reg);
std::optional<Place> registerNamed(StringRef name);

} // namespace mlir::riscv

#endif // SYSY_DIALECT_RISCV_REGISTERS_H
