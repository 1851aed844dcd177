//===- Describe.cpp - Values and objects in the words of the source -------===//

#include "Describe.h"

#include "SysY/Dialect/SysY/SysYOps.h"

#include "llvm/Support/FormatVariadic.h"

#include <charconv>

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;

/// Whatever follows a dot was added to make the symbol unique.
static std::string toSourceName(StringAttr name) {
  return name ? name.getValue().split('.').first.str() : "array";
}

static std::string getObjectName(Operation *origin) {
  if (!origin)
    return "any array";
  if (auto local = dyn_cast<LocalOp>(origin))
    return toSourceName(local.getNameAttr());
  auto name = origin->getAttrOfType<StringAttr>("sysy.name");
  return toSourceName(name ? name
                           : origin->getAttrOfType<StringAttr>("sym_name"));
}

/// Below the `scf` level an object is flat.
static SmallVector<int64_t> getShape(const Memory::Object &object) {
  if (auto local = dyn_cast_if_present<LocalOp>(object.origin))
    return to_vector(local.getType().getShape());
  if (auto global = dyn_cast_if_present<GlobalOp>(object.origin))
    return to_vector(global.getType().getShape());
  if (!object.origin)
    return {};
  return {int64_t(object.size) / Memory::kElementBytes};
}

static std::string withBrackets(std::string name, ArrayRef<int64_t> numbers) {
  for (int64_t number : numbers)
    name += number == RefType::kUnknownSize
                ? "[]"
                : '[' + std::to_string(number) + ']';
  return name;
}

std::string interpreter::getVariableName(Value ref) {
  while (auto slice = ref.getDefiningOp<SliceOp>())
    ref = slice.getRef();
  if (auto address = ref.getDefiningOp<AddressOfOp>())
    return toSourceName(address.getGlobalAttr().getAttr());
  auto parameter = dyn_cast<BlockArgument>(ref);
  if (!parameter)
    return getObjectName(ref.getDefiningOp());
  auto function = dyn_cast<FuncOp>(parameter.getOwner()->getParentOp());
  return toSourceName(function ? function.getArgAttrOfType<StringAttr>(
                                     parameter.getArgNumber(), "sysy.name")
                               : StringAttr());
}

std::string interpreter::describeVariable(Value ref) {
  return withBrackets(getVariableName(ref),
                      cast<RefType>(ref.getType()).getShape());
}

std::string interpreter::describeObject(const Memory &memory, Word address) {
  const Memory::Object &object = memory.objectAt(address);
  return withBrackets(getObjectName(object.origin), getShape(object));
}

static SmallVector<int64_t> getSubscripts(ArrayRef<int64_t> shape,
                                          Word address) {
  SmallVector<int64_t> subscripts(shape);
  int64_t index = Memory::offsetOf(address) / Memory::kElementBytes;
  for (int64_t &subscript : llvm::reverse(subscripts)) {
    int64_t size = std::max<int64_t>(subscript, 1);
    subscript = index % size;
    index /= size;
  }
  return subscripts;
}

std::string interpreter::describeElement(const Memory &memory, Word address) {
  const Memory::Object &object = memory.objectAt(address);
  return withBrackets(getObjectName(object.origin),
                      getSubscripts(getShape(object), address));
}

std::string interpreter::describeTensorElement(Value tensor, Word address) {
  std::string text = withBrackets(
      "element ",
      getSubscripts(cast<ShapedType>(tensor.getType()).getShape(), address));
  if (auto load = tensor.getDefiningOp<TensorLoadOp>())
    return text + (load.getIndices().empty() ? " of '" : " of a row of '") +
           getVariableName(load.getRef()) + "'";
  return text + " of a result";
}

std::string interpreter::describeRoom(const Memory &memory, Word address) {
  uint32_t offset = Memory::offsetOf(address);
  int64_t bytes = int64_t(memory.objectAt(address).size) - offset;
  return llvm::formatv(
      "{0} has room for {1}{2}", describeObject(memory, address),
      std::max<int64_t>(bytes, 0) / Memory::kElementBytes,
      offset ? " from " + describeElement(memory, address) : "");
}

std::string interpreter::describeUnwritten(const Memory &memory, Word address) {
  return describeElement(memory, address) + " is read before it is written";
}

std::string interpreter::describeValue(const Memory &memory, Type type,
                                       Word value) {
  if (type.isInteger())
    return std::to_string(value);
  if (!type.isF32())
    return getObjectName(memory.objectAt(value).origin);
  std::array<char, 32> text;
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), toFloat(value))
              .ptr};
}
