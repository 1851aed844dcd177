//===- Memory.cpp - Locals, pointers, loads and stores --------------------===//
//
// A constant part of an address goes into the access's offset, so that
// neighbouring elements, and globals that were merged, share one register:
//
//   load (@merged + 80 + i)   =>   %p = add (lla @merged), i;  lw 80(%p)
//
//===----------------------------------------------------------------------===//

#include "Selector.h"

#include "SysY/Dialect/RISCV/Debug.h"
#include "llvm/ADT/IntEqClasses.h"

using namespace mlir;
using namespace mlir::riscv;

/// Objects are compared in pairs, so a function with more goes unnumbered.
constexpr size_t kMaxNumberedObjects = 48;

int64_t Selector::reserveLocal(int64_t size, int64_t alignment) {
  auto offset =
      static_cast<int64_t>(llvm::alignTo(target.getLocals(), alignment));
  target.setLocals(offset + size);
  return offset;
}

void Selector::describeVariable(DictionaryAttr attributes, Location loc,
                                int64_t offset, bool isParameter) {
  Variable variable{attributes.getAs<StringAttr>(kNameAttr),
                    attributes.getAs<TypeAttr>(kTypeAttr),
                    loc,
                    attributes.getAs<FileLineColRange>(kScopeAttr),
                    offset,
                    isParameter};
  if (!optimizes() && variable.name && variable.type)
    variables.push_back(variable.encode());
}

/// Whether a parameter's value is stored straight into `slot`.
static bool holdsParameter(Value slot) {
  return llvm::any_of(slot.getUsers(), [](Operation *user) {
    auto store = dyn_cast<LLVM::StoreOp>(user);
    return store && isa<BlockArgument>(store.getValue()) &&
           store.getValue().getParentBlock()->isEntryBlock();
  });
}

// Small objects come first, where `sp` reaches them with a short offset.
void Selector::layOutLocals() {
  auto sizeOf = [&](LLVM::AllocaOp alloca) {
    APInt count;
    (void)matchPattern(alloca.getArraySize(), m_ConstantInt(&count));
    return sizeInMemory(alloca.getElemType(), emitter.getTarget()).value_or(0) *
           count.getSExtValue();
  };
  auto allocas = llvm::to_vector(source.front().getOps<LLVM::AllocaOp>());
  std::ranges::stable_sort(allocas, {}, sizeOf);
  for (LLVM::AllocaOp alloca : allocas) {
    int64_t size = sizeOf(alloca);
    int64_t alignment = std::max<int64_t>(
        size < wordBytes() ? 4 : wordBytes(),
        static_cast<int64_t>(alloca.getAlignment().value_or(1)));
    int64_t offset = localOffsets[alloca] = reserveLocal(size, alignment);
    describeVariable(alloca->getDiscardableAttrDictionary(), alloca.getLoc(),
                     offset, holdsParameter(alloca));
    if (auto sharers = alloca->getAttrOfType<ArrayAttr>(kSharersAttr))
      for (Attribute sharer : sharers)
        if (auto attributes = dyn_cast<DictionaryAttr>(sharer))
          if (auto place = attributes.getAs<LocationAttr>(kPlaceAttr))
            describeVariable(attributes, place, offset, /*isParameter=*/false);
  }
}

static Value accessedPointer(Operation *op) {
  if (auto load = dyn_cast<LLVM::LoadOp>(op))
    return load.getAddr();
  if (auto store = dyn_cast<LLVM::StoreOp>(op))
    return store.getAddr();
  return {};
}

// The scheduler works below the level of pointers. So objects that may overlap
// get one number here, which their accesses carry.
void Selector::numberObjects() {
  llvm::MapVector<Value, sysy::MemoryObject> pointers;
  llvm::MapVector<sysy::MemoryObject, unsigned> objects;
  for (Operation &op : source.getBody().getOps()) {
    Value pointer = accessedPointer(&op);
    if (!pointer || pointers.contains(pointer))
      continue;
    auto object = pointers[pointer] = sysy::getUnderlyingObject(pointer);
    if (!object.isUnknown())
      objects.try_emplace(object, objects.size());
  }
  if (objects.size() > kMaxNumberedObjects)
    return;

  llvm::IntEqClasses overlapping(objects.size());
  for (auto [a, i] : objects)
    for (auto [b, j] : objects)
      if (i < j && aliases->mayOverlap(a, b))
        overlapping.join(i, j);
  for (auto [pointer, object] : pointers)
    if (!object.isUnknown())
      objectNumbers[pointer] = emitter.getI32IntegerAttr(
          static_cast<int32_t>(overlapping.findLeader(objects[object])));
}

void Selector::markObject(Operation *access, Value pointer) {
  if (IntegerAttr number = objectNumbers.lookup(pointer))
    access->setDiscardableAttr(kObjectAttr, number);
}

Value Selector::selectPointer(LLVM::GEPOp op) {
  Emitter &e = emitter;
  auto index = op.getIndices()[0];
  Value steps = isa<Value>(index)
                    ? use(cast<Value>(index))
                    : e.constant(cast<IntegerAttr>(index).getInt());
  int64_t stride = sizeInMemory(op.getElemType(), e.getTarget()).value_or(0);
  Value base = use(op.getBase());
  Value bytes = e.multiply(Width::Full, steps, stride);
  Value pointer = e.add(Width::Full, base, bytes);

  bool onlyAccessed = llvm::all_of(op->getUsers(), [&](Operation *user) {
    return accessedPointer(user) == op;
  });
  if (!onlyAccessed)
    return pointer;

  // Nobody needs the pointer itself, so its constant parts can wait.
  Address address = e.splitOffset(pointer);
  if (!constantOf(bytes)) {
    Address start = e.splitOffset(base);
    if (start.offset && !isFixed(start.base))
      address = {e.add(Width::Full, start.base, bytes), start.offset};
  }
  addresses[op] = address;
  return pointer;
}

Address Selector::addressOf(Value pointer) {
  auto known = addresses.find(pointer);
  // A symbol's address is made next to its use, like any constant.
  if (known == addresses.end() || known->second.base.getDefiningOp<LlaOp>())
    return emitter.splitOffset(use(pointer));
  return known->second;
}

Value Selector::load(Type type, Address address) {
  if (type.isF32())
    return emitter.emit<FLwOp>(address.base, address.offset);
  if (type.isInteger(kWordBits) || is32Bit())
    return emitter.emit<LwOp>(address.base, address.offset);
  return emitter.emit<LdOp>(address.base, address.offset);
}

Operation *Selector::store(Type type, Value value, Address address) {
  auto [base, offset] = address;
  // Bits that are in an integer register are stored from there.
  if (auto move = value.getDefiningOp<FMvWXOp>())
    value = move.getRs1();
  bool isWord = is32Bit() || type.isF32() || type.isInteger(kWordBits);
  if (classOf(value) == RegClass::Int && isWord)
    return emitter.emit<SwOp>(Emitter::lowBits(Width::Word, value), base,
                              offset);
  if (classOf(value) == RegClass::Int)
    return emitter.emit<SdOp>(value, base, offset);
  if (isWord)
    return emitter.emit<FSwOp>(value, base, offset);
  return emitter.emit<FSdOp>(value, base, offset);
}

void Selector::selectLoad(LLVM::LoadOp op) {
  Value value = values[op] = load(op.getType(), addressOf(op.getAddr()));
  markObject(value.getDefiningOp(), op.getAddr());
}

void Selector::selectStore(LLVM::StoreOp op) {
  Value value = use(op.getValue());
  markObject(store(op.getValue().getType(), value, addressOf(op.getAddr())),
             op.getAddr());
}
