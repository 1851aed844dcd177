//===- Memory.cpp - The objects of an interpreted program -----------------===//

#include "Memory.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;

Word Memory::addGlobal(Operation *origin, uint64_t size) {
  char *bytes =
      size <= UINT32_MAX ? static_cast<char *>(std::calloc(size, 1)) : nullptr;
  globals.emplace_back(bytes, &std::free);
  objects.push_back({bytes, bytes ? size : 0, origin});
  return addressOf(objects.size() - 1);
}

void Memory::pushLocal(const LocalObject &local) {
  if (stackTop + local.size > stack.size()) {
    size_t capacity = stack.capacity();
    stack.resize(stackTop + local.size);
    // A stack that has moved takes its objects with it.
    char *next = stack.data();
    for (size_t i = 0; stack.capacity() != capacity && i < numLocals; ++i) {
      objects[localNumbers[i]].bytes = next;
      next += objects[localNumbers[i]].size;
    }
  }
  if (numLocals == localNumbers.size()) {
    localNumbers.push_back(objects.size());
    objects.emplace_back();
  }
  objects[localNumbers[numLocals++]] = {stack.data() + stackTop, local.size,
                                        local.origin};
  stackTop += local.size;
}

void Memory::popLocalsTo(size_t count) {
  while (numLocals > count) {
    const uint32_t number = localNumbers[--numLocals];
    stackTop -= std::exchange(objects[number].size, 0);
    if (number < unset.size())
      unset[number].clear();
  }
}

void Memory::markUnwritten(Word address) {
  written.resize(objects.size());
  BitVector &bits = written[numberOf(address)];
  bits.clear();
  bits.resize(objectAt(address).size / kElementBytes);
}

void Memory::markWritten(Word address, uint64_t size) {
  const uint64_t number = numberOf(address);
  const uint64_t first = offsetOf(address) / kElementBytes,
                 end = first + size / kElementBytes;
  if (number < written.size() && end <= written[number].size())
    written[number].set(first, end);
  if (number < unset.size() && end <= unset[number].size())
    unset[number].reset(first, end);
}

void Memory::markUnset(Word address, uint64_t size) {
  if (!find(address, size))
    return;
  unset.resize(objects.size());
  BitVector &bits = unset[numberOf(address)];
  bits.resize(objectAt(address).size / kElementBytes);
  const uint64_t first = offsetOf(address) / kElementBytes;
  bits.set(first, first + size / kElementBytes);
}

bool Memory::isUnset(Word address) const {
  const uint64_t number = numberOf(address),
                 index = offsetOf(address) / kElementBytes;
  return number < unset.size() && index < unset[number].size() &&
         unset[number][index];
}

bool Memory::isWritten(Word address) const {
  if (numberOf(address) >= written.size())
    return true;
  const BitVector &bits = written[numberOf(address)];
  uint64_t index = offsetOf(address) / kElementBytes;
  return index >= bits.size() || bits[index];
}
