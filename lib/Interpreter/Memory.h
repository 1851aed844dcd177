//===- Memory.h - The objects of an interpreted program -------------------===//
//
// An address holds the number of an object in its upper half, and an offset in
// its lower half. Arithmetic and comparisons work on it as on a real one, yet
// an access always knows its object. So one that strays is caught on every
// level, even where real hardware would quietly reach the array next door.
//
// A subscript can carry into the upper half. So the numbers are scattered over
// it by Fibonacci hashing, which keeps n objects over 2^60 / n bytes apart.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_INTERPRETER_MEMORY_H
#define SYSY_INTERPRETER_MEMORY_H

#include "Bytecode.h"

#include "SysY/Dialect/SysY/SysYOps.h"
#include "llvm/ADT/BitVector.h"

#include <cstdlib>
#include <memory>

namespace mlir::sysy::interpreter {

class Memory {
public:
  static constexpr int64_t kElementBytes = RefType::kElementBytes;

  struct Object {
    char *bytes = nullptr;
    uint64_t size = 0;
    /// What declares it.
    Operation *origin = nullptr;
  };

  static uint32_t offsetOf(Word address) { return uint32_t(address); }

  /// A wild address gives an object of no size.
  const Object &objectAt(Word address) const {
    uint64_t number = numberOf(address);
    return objects[number < objects.size() ? number : 0];
  }

  /// The `size` bytes at `address`, or null if they are not all in one object.
  char *find(Word address, uint64_t size) const {
    const Object &object = objectAt(address);
    uint32_t offset = offsetOf(address);
    return offset + size <= object.size ? object.bytes + offset : nullptr;
  }

  /// Adds an object of zeros, which take no room until they are touched, and
  /// returns its address. If there is no room, it has no size.
  Word addGlobal(Operation *origin, uint64_t size);

  /// Locals come and go as on a stack. `getLocal` counts from its bottom.
  void pushLocal(const LocalObject &local);
  void popLocalsTo(size_t count);
  size_t getNumLocals() const { return numLocals; }
  Word getLocal(size_t index) const { return addressOf(localNumbers[index]); }
  uint64_t getStackBytes() const { return stackTop; }
  /// Whether `address` is in a local that came after the first `bytes`.
  bool isOnStackAbove(Word address, uint64_t bytes) const {
    auto place = uintptr_t(objectAt(address).bytes) - uintptr_t(stack.data());
    return place >= bytes && place < stackTop;
  }

  /// Which elements hold a value. All do until `markUnwritten` is called.
  void markUnwritten(Word address);
  void markWritten(Word address, uint64_t size);
  bool isWritten(Word address) const;

  /// Which of those are only the zeros that a tensor starts with.
  void markUnset(Word address, uint64_t size);
  bool isUnset(Word address) const;

private:
  /// Addresses stay under 2^62, so that a pointer past the end of a loop still
  /// compares as a real one does.
  static constexpr uint64_t kPlaces = uint64_t{1} << 30;
  /// `kPlaces` over the golden ratio, and its inverse.
  static constexpr uint64_t kScatter = 0x278dde6d, kGather = 0xec0db65;
  static_assert(kScatter * kGather % kPlaces == 1);

  static Word addressOf(uint64_t number) {
    return Word(number * kScatter % kPlaces << 32);
  }
  static uint64_t numberOf(Word address) {
    uint64_t place = uint64_t(address) >> 32;
    return place < kPlaces ? place * kGather % kPlaces : 0;
  }

  /// Object 0 is what null and wild addresses point to.
  std::vector<Object> objects = {Object()};
  std::vector<std::unique_ptr<char, decltype(&std::free)>> globals;
  SmallVector<char, 0> stack;
  uint64_t stackTop = 0;
  /// The object that each place on the stack uses, in this call and later ones.
  std::vector<uint32_t> localNumbers;
  size_t numLocals = 0;
  /// A bit for each element of each object, where it is tracked.
  std::vector<BitVector> written, unset;
};

} // namespace mlir::sysy::interpreter

#endif // SYSY_INTERPRETER_MEMORY_H
