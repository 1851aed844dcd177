//===- Storage.cpp - Keep large temporaries off the stack -----------------===//
//
// A program whose own variables fit on the stack must not overflow it through
// arrays that it never declared. So a large temporary is a global, which those
// of the same type in the function share in turn.
//
// One that is in use during a recursive call needs a copy for each call. It is
// a row of a global, chosen by the depth. When the rows run out, a copy of the
// function takes over that keeps those temporaries on the stack:
//
//   f(n) { d = depth; if (d == ROWS) return f.deep(n);
//          depth = d + 1; ... temporary[d] ...; depth = d; }
//
//===----------------------------------------------------------------------===//

#include "Conversion/TensorsToLoops/TensorsToLoops.h"
#include "SysY/Dialect/SysY/Exits.h"
#include "SysY/Support/Target.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::sysy;

/// The largest temporary that stays on the stack, and the same in a function
/// that may have thousands of frames there.
static constexpr int64_t kMaxStackBytes = 16 << 10;
static constexpr int64_t kMaxRecursiveStackBytes = 256;

/// Code reaches 2 GiB, and the program's own globals may take half.
static constexpr int64_t kMaxBytesInAll = Target::kMaxObjectBytes / 4 * 3;

/// The rows of one function take at most this share of what is left, and there
/// are no more of them than frames in a stack of 8 MiB.
static constexpr int64_t kShareForRows = 3;
static constexpr int64_t kMaxRows = 1 << 17;

namespace {
/// Temporaries of one type, of which no two are in use at once.
struct Slot {
  RefType type;
  bool spansRecursion;
  SmallVector<LocalOp> members = {};

  int64_t getBytes() const {
    return type.getNumElements() * RefType::kElementBytes;
  }
};

class Placement {
public:
  explicit Placement(ModuleOp module) : symbols(module), calls(module) {}

  void run(FuncOp function);

private:
  std::vector<Slot> findSlots(FuncOp function) const;
  GlobalOp addGlobal(FuncOp owner, StringRef name, RefType type);
  Value countDepth(FuncOp function, int64_t rows);

  SymbolTable symbols;
  CallGraphAnalysis calls;
  int64_t bytesLeft = kMaxBytesInAll;
};
} // namespace

/// The op of its own block at which `array` is last used.
static Operation *findLastUse(LocalOp array) {
  Operation *last = array;
  SmallVector<Operation *> users(array->getUsers());
  while (!users.empty()) {
    Operation *user = users.pop_back_val();
    if (isa<SliceOp>(user))
      llvm::append_range(users, user->getUsers());
    user = array->getBlock()->findAncestorOpInBlock(*user);
    if (last->isBeforeInBlock(user))
      last = user;
  }
  return last;
}

std::vector<Slot> Placement::findSlots(FuncOp function) const {
  const CallNode &node = *calls.lookup(function.getSymNameAttr());
  const int64_t threshold =
      node.isRecursive ? kMaxRecursiveStackBytes : kMaxStackBytes;

  // Each op comes after those inside it, so this is the order in which they
  // end.
  SmallVector<Operation *> ops;
  function.getBody().walk([&](Operation *op) { ops.push_back(op); });
  DenseMap<Operation *, unsigned> recursiveCallsThrough;
  unsigned numRecursiveCalls = 0;
  for (Operation *op : ops) {
    const CallNode *callee = calls.lookup(getCalleeName(op));
    numRecursiveCalls += callee && callee->component == node.component;
    recursiveCallsThrough[op] = numRecursiveCalls;
  }

  std::vector<Slot> slots;
  DenseMap<std::pair<Type, unsigned>, SmallVector<size_t>> unused;
  DenseMap<Operation *, SmallVector<size_t, 1>> endingAt;
  for (Operation *op : ops) {
    auto array = dyn_cast<LocalOp>(op);
    if (array && array->removeDiscardableAttr(kTemporaryAttrName) &&
        array.getType().getNumElements() * RefType::kElementBytes > threshold) {
      Operation *last = findLastUse(array);
      bool spans = recursiveCallsThrough[last] != recursiveCallsThrough[op];
      SmallVector<size_t> &free = unused[{array.getType(), spans}];
      if (free.empty()) {
        free.push_back(slots.size());
        slots.push_back({array.getType(), spans});
      }
      slots[free.back()].members.push_back(array);
      endingAt[last].push_back(free.pop_back_val());
    }
    for (size_t slot : endingAt.lookup(op))
      unused[{slots[slot].type, slots[slot].spansRecursion}].push_back(slot);
  }
  return slots;
}

GlobalOp Placement::addGlobal(FuncOp owner, StringRef name, RefType type) {
  OpBuilder builder(owner.getContext());
  auto global = GlobalOp::create(builder, owner.getLoc(),
                                 (name + "." + owner.getName()).str(), type,
                                 nullptr, /*constant=*/false);
  symbols.insert(global, owner->getIterator());
  bytesLeft -= type.getNumElements() * RefType::kElementBytes;
  return global;
}

/// Gives how many calls of `function` are under way, which is below `rows`.
Value Placement::countDepth(FuncOp function, int64_t rows) {
  FuncOp deep = function.clone();
  deep.setName((function.getName() + ".deep").str());
  symbols.insert(deep, function->getIterator());
  deep.walk([&](CallOp call) {
    if (call.getCallee() == function.getName())
      call.setCallee(deep.getName());
  });

  Location loc = function.getLoc();
  auto builder = OpBuilder::atBlockBegin(&function.front());
  Type type = builder.getI32Type();
  SmallVector<Operation *> exits = getExitsTo(function);
  if (auto end = dyn_cast<YieldOp>(function.front().getTerminator()))
    exits.push_back(end);

  Value counter = AddressOfOp::create(
      builder, loc, addGlobal(function, "depth", RefType::get({}, type)));
  Value depth = LoadOp::create(builder, loc, counter, ValueRange());
  Value isFull =
      arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::sge, depth,
                            createConstant(builder, loc, type, rows));
  auto test = IfOp::create(builder, loc, TypeRange(), isFull);
  Value deeper = arith::AddIOp::create(builder, loc, depth,
                                       createConstant(builder, loc, type, 1));
  StoreOp::create(builder, loc, deeper, counter, ValueRange());

  builder.setInsertionPointToEnd(test.getThenBlock());
  auto call = CallOp::create(builder, loc, deep, function.getArguments());
  ReturnOp::create(builder, loc, call.getResults());
  builder.setInsertionPointToEnd(test.getElseBlock());
  YieldOp::create(builder, loc);
  for (Operation *exit : exits) {
    builder.setInsertionPoint(exit);
    StoreOp::create(builder, exit->getLoc(), depth, counter, ValueRange());
  }
  return depth;
}

/// Puts the temporaries of `slot` in `global`, or in that `row` of it.
static void relocate(const Slot &slot, GlobalOp global, Value row = nullptr) {
  for (LocalOp array : slot.members) {
    OpBuilder builder(array);
    Value ref = AddressOfOp::create(builder, array.getLoc(), global);
    if (row)
      ref = SliceOp::create(builder, array.getLoc(), ref, row);
    array.replaceAllUsesWith(ref);
    array.erase();
  }
}

void Placement::run(FuncOp function) {
  const std::vector<Slot> slots = findSlots(function);
  int64_t bytesPerCall = 0;
  for (const Slot &slot : slots)
    if (slot.spansRecursion)
      bytesPerCall += slot.getBytes();
    else if (slot.getBytes() <= bytesLeft)
      relocate(slot, addGlobal(function, "temporary", slot.type));
  if (bytesPerCall == 0 || bytesPerCall > bytesLeft)
    return;

  const int64_t rows = std::clamp<int64_t>(
      bytesLeft / kShareForRows / bytesPerCall, 1, kMaxRows);
  Value depth = countDepth(function, rows);
  for (const Slot &slot : slots) {
    if (!slot.spansRecursion)
      continue;
    SmallVector<int64_t> shape{rows};
    llvm::append_range(shape, slot.type.getShape());
    relocate(slot,
             addGlobal(function, "temporary",
                       RefType::get(shape, slot.type.getElementType())),
             depth);
  }
}

void sysy::placeTemporaries(ModuleOp module) {
  Placement placement(module);
  for (FuncOp function : llvm::to_vector(module.getOps<FuncOp>()))
    placement.run(function);
}
