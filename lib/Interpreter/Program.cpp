//===- Program.cpp - A module's functions and globals, as they are met ----===//

#include "Program.h"

#include "SysY/Dialect/RISCV/RISCV.h"
#include "SysY/Dialect/SysY/Initializer.h"
#include "SysY/Dialect/SysY/SysYOps.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Support/Endian.h"

#include <cstring>

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;

std::optional<uint64_t> interpreter::getSizeInBytes(Type type) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    std::optional<uint64_t> element = getSizeInBytes(array.getElementType());
    if (!element)
      return std::nullopt;
    return llvm::SaturatingMultiply(*element, array.getNumElements());
  }
  if (type.isInteger(8) || type.isInteger(32) || type.isInteger(64) ||
      type.isF32())
    return type.getIntOrFloatBitWidth() / 8;
  return std::nullopt;
}

size_t Program::getFunctionNumber(Operation *function) {
  auto [entry, isNew] = functionNumbers.try_emplace(function, functions.size());
  if (isNew)
    functions.push_back(std::make_unique<Function>(Function{function}));
  return entry->second;
}

std::optional<size_t> Program::getFunctionNumberAt(Word address) {
  Operation *origin = memory.objectAt(address).origin;
  if (!isa_and_present<riscv::FuncOp>(origin) ||
      globalAddresses.lookup(origin) != address)
    return std::nullopt;
  return getFunctionNumber(origin);
}

Word Program::addString(Operation *origin, StringRef text) {
  Word address = memory.addGlobal(origin, text.size());
  if (char *bytes = memory.find(address, text.size()))
    llvm::copy(text, bytes);
  return address;
}

Word Program::addWords(Operation *origin, ArrayRef<Word> words,
                       size_t bytesEach) {
  std::string bytes;
  for (uint64_t word : words)
    for (size_t byte = 0; byte < bytesEach; ++byte)
      bytes += char(word >> 8 * byte);
  return addString(origin, bytes);
}

// No two start alike, so that a register which is not restored is noticed.
Word Program::getRegisterAddress(int number) {
  if (!registerFile)
    registerFile =
        addWords(symbols.getOp(),
                 llvm::to_vector(llvm::seq(
                     kArbitrary + 1, kArbitrary + 1 + riscv::kRegisterCount)));
  return *registerFile + Word{number} * riscv::kRegisterBytes;
}

uint64_t Program::getRegistersInUse() {
  if (!registersInUse) {
    registersInUse = 0;
    symbols.getOp()->walk([&](Operation *op) {
      for (Value operand : op->getOperands())
        *registersInUse |= riscv::setOf(riscv::placeOf(operand));
    });
  }
  return *registersInUse;
}

/// Whether `readInitializer` takes `value`. Upstream's verifier allows more.
static bool isInitializer(Attribute value) {
  auto typed = dyn_cast_if_present<TypedAttr>(value);
  if (!typed)
    return !value;
  Type element = typed.getType();
  if (auto tensor = dyn_cast<ShapedType>(element);
      tensor && tensor.getRank() == 1 &&
      isa<DenseElementsAttr, SparseElementsAttr>(value))
    element = tensor.getElementType();
  return element.isInteger(32) || element.isF32();
}

std::optional<Word> Program::getGlobalAddress(StringAttr name) {
  Operation *op = symbols.lookup(name);
  if (auto known = globalAddresses.find(op); known != globalAddresses.end())
    return known->second;

  std::optional<uint64_t> size;
  Attribute value;
  if (auto global = dyn_cast_if_present<GlobalOp>(op)) {
    size = global.getType().getNumElements() * Memory::kElementBytes;
    value = global.getInitialValueAttr();
    // Taking its address is harmless, but any access must fail.
    if (mode == Mode::Evaluate && !global.getConstant())
      return 0;
  } else if (auto global = dyn_cast_if_present<LLVM::GlobalOp>(op);
             global && !global.getInitializerBlock() &&
             mode != Mode::Evaluate) {
    size = getSizeInBytes(global.getType());
    value = global.getValueOrNull();
  } else if (auto global = dyn_cast_if_present<riscv::GlobalOp>(op)) {
    size = global.getSize();
    value = global.getValueAttr();
  } else if (auto function = dyn_cast_if_present<riscv::FuncOp>(op);
             function && !function.isExternal()) {
    size = 0;
  }
  if (auto text = dyn_cast_if_present<StringAttr>(value))
    return globalAddresses[op] = addString(op, text);
  if (!size || !isInitializer(value))
    return std::nullopt;

  Word address = memory.addGlobal(op, *size);
  for (auto [offset, bits] : readInitializer(value))
    if (char *bytes = memory.find(address + offset * sizeof bits, sizeof bits))
      std::memcpy(bytes, &bits, sizeof bits);
  return globalAddresses[op] = address;
}
