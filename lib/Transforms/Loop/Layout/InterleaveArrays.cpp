//===- InterleaveArrays.cpp - Store parallel arrays as records ------------===//
//
//   int key[N], next[N];  key[p] ... next[p]
//       =>   int g[N][2];  g[p][0] ... g[p][1]
//
// SysY has no structures, so a list or a graph is kept in parallel arrays, and
// following a link misses the cache once in each. Side by side, the fields of a
// node share a line.
//
// Legal for any arrays that are only ever subscripted, since nothing can then
// see where their elements lie. An array that is mostly used alone stays apart:
// it would only take more of the cache. So does a long one that is filled
// alone: that would make the others' pages resident, needed or not.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Common.h"

#define DEBUG_TYPE "sysy-interleave-arrays"
ALWAYS_ENABLED_STATISTIC(numInterleaved, "arrays interleaved");

namespace mlir::sysy {
#define GEN_PASS_DEF_INTERLEAVEARRAYS
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Shorter arrays stay in the cache anyway.
static constexpr int64_t kMinLength = 4096;
/// Fields of one record. A power of two, so that a record is found by a shift.
static constexpr size_t kMaxFields = 4;
/// Records may have unused fields; this keeps the globals within the reach of
/// 32-bit addressing.
static constexpr int64_t kMaxRecordElements = kMaxElements / 4;
/// Records of up to 1 MiB may all become resident for the sake of one field.
static constexpr int64_t kMaxWastedElements = int64_t(1) << 18;
/// An access in one more loop is guessed to run this much more often.
static constexpr double kLoopWeight = 8;
static constexpr unsigned kMaxDepth = 6;

namespace {
struct Array {
  int64_t getLength() { return global.getType().getNumElements(); }

  GlobalOp global;
  SmallVector<AddressOfOp> addresses = {};
  /// How often each subscript is used on it.
  llvm::MapVector<Value, double> subscripts = {};
  /// The stores that may be the first to their page: a subscript and a block.
  DenseSet<std::pair<Value, Block *>> fills = {};
  bool isTaken = false;
};
} // namespace

static double getWeight(Operation *access) {
  double weight = 1;
  Operation *op = access->getParentOp();
  for (unsigned depth = 0; !isa<FuncOp>(op) && depth < 2 * kMaxDepth;
       op = op->getParentOp(), ++depth)
    if (isLoop(op))
      weight *= kLoopWeight;
  return weight;
}

/// Whether `subscript` comes out of an array, and so may jump anywhere.
static bool isLink(Value subscript, unsigned depth = 0) {
  if (auto load = subscript.getDefiningOp<LoadOp>())
    return !load.getIndices().empty();
  if (depth == kMaxDepth)
    return false;
  auto isNearerLink = [&](Value value) { return isLink(value, depth + 1); };
  if (Operation *op = subscript.getDefiningOp())
    return op->getNumRegions() == 0 && !isa<CallOp>(op) &&
           llvm::any_of(op->getOperands(), isNearerLink);
  auto loop = dyn_cast<WhileOp>(subscript.getParentBlock()->getParentOp());
  auto next = loop ? dyn_cast<ContinueOp>(loop.getBody()->back()) : nullptr;
  return next && next.getOperand(cast<BlockArgument>(subscript).getArgNumber())
                     .getDefiningOp<LoadOp>();
}

/// Leaves out stores to one element, and updates of a node that a link leads
/// to.
static void findFills(Array &array) {
  DenseSet<Value> read;
  SmallVector<Operation *> stores;
  for (AddressOfOp address : array.addresses)
    for (Operation *user : address->getUsers())
      if (isa<LoadOp>(user))
        read.insert(user->getOperands().back());
      else
        stores.push_back(user);
  for (Operation *store : stores)
    if (Value subscript = store->getOperands().back();
        !getConstant(subscript) &&
        !(read.contains(subscript) && isLink(subscript)))
      array.fills.insert({subscript, store->getBlock()});
}

/// The long global arrays without an initial value that are only subscripted.
static SmallVector<Array, 0> findArrays(ModuleOp module, SymbolTable &symbols) {
  llvm::MapVector<Attribute, SmallVector<AddressOfOp>> addresses;
  module.walk([&](AddressOfOp address) {
    RefType type = address.getType();
    if (type.getRank() == 1 && type.getNumElements() >= kMinLength)
      addresses[address.getGlobalAttr()].push_back(address);
  });
  SmallVector<Array, 0> arrays;
  for (auto &[name, ops] : addresses) {
    Array array{symbols.lookup<GlobalOp>(ops.front().getGlobal()), ops};
    bool isHidden = !array.global.getInitialValue();
    for (AddressOfOp address : ops)
      for (Operation *user : address->getUsers())
        if (isHidden &= isa<LoadOp, StoreOp>(user))
          array.subscripts[user->getOperands().back()] += getWeight(user);
    if (isHidden)
      findFills(arrays.emplace_back(std::move(array)));
  }
  return arrays;
}

/// Whether at least half of the accesses of `array` have one of `others` at the
/// same subscript beside them.
static bool isMostlyUsedWith(const Array &array, ArrayRef<Array *> others) {
  double balance = 0;
  for (auto [subscript, weight] : array.subscripts) {
    bool isShared = llvm::any_of(others, [&](const Array *other) {
      return other != &array && other->subscripts.contains(subscript);
    });
    balance += isShared ? weight : -weight;
  }
  return balance >= 0;
}

/// The arrays that should share records with those that a link leads into.
static SmallVector<Array *> chooseFields(ArrayRef<Array *> linked) {
  SmallVector<Array *> fields;
  for (Array *array : linked) {
    Array *first = fields.empty() ? array : fields.front();
    if (!array->isTaken && fields.size() < kMaxFields &&
        array->global.getType().getElementType() ==
            first->global.getType().getElementType() &&
        array->getLength() <= 2 * first->getLength() &&
        first->getLength() <= 2 * array->getLength())
      fields.push_back(array);
  }
  return llvm::filter_to_vector(
      fields, [&](Array *array) { return isMostlyUsedWith(*array, fields); });
}

static void makeRecords(ArrayRef<Array *> fields, RefType type,
                        SymbolTable &symbols) {
  GlobalOp first = fields.front()->global;
  OpBuilder builder(first.getContext());
  GlobalOp records =
      addGlobal(symbols, first, first.getSymName() + ".records", type);
  for (auto [field, array] : llvm::enumerate(fields)) {
    for (AddressOfOp address : array->addresses) {
      builder.setInsertionPoint(address);
      Value index = createConstant(builder, address.getLoc(),
                                   builder.getI32Type(), Word(field));
      for (Operation *access : llvm::to_vector(address->getUsers()))
        access->insertOperands(access->getNumOperands(), index);
      address.setGlobal(records.getSymName());
      address.getResult().setType(type);
    }
    sysy::remark(array->global, "'" + array->global.getSymName() +
                                    "' is interleaved with the arrays that "
                                    "are used at the same subscripts");
    symbols.erase(array->global);
    array->isTaken = true;
  }
  numInterleaved += fields.size();
}

namespace {
struct InterleaveArrays : sysy::impl::InterleaveArraysBase<InterleaveArrays> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    SmallVector<Array, 0> arrays = findArrays(getOperation(), symbols);
    llvm::MapVector<Value, SmallVector<Array *>> links;
    for (Array &array : arrays)
      for (auto [subscript, weight] : array.subscripts)
        if (weight > 1 && isLink(subscript))
          links[subscript].push_back(&array);

    int64_t room = kMaxRecordElements;
    for (ArrayRef<Array *> linked : llvm::make_second_range(links)) {
      SmallVector<Array *> fields = chooseFields(linked);
      auto keepApart =
          declineAs(linked.front()->global, "arrays not interleaved");
      if (fields.size() < 2) {
        if (linked.size() > 1 && !linked.front()->isTaken)
          keepApart("they are mostly used apart, or differ in type or length");
        continue;
      }
      int64_t length = 0, width = llvm::PowerOf2Ceil(fields.size());
      for (Array *array : fields)
        length = std::max(length, array->getLength());
      if (length * width > room) {
        keepApart("the records would take too much memory");
        continue;
      }
      if (length * width > kMaxWastedElements &&
          llvm::any_of(fields, [&](const Array *array) {
            return array->fills != fields.front()->fills;
          })) {
        keepApart("one is filled alone, which would touch the others' pages");
        continue;
      }
      room -= length * width;
      Type element = fields.front()->global.getType().getElementType();
      makeRecords(fields, RefType::get({length, width}, element), symbols);
    }
    if (room == kMaxRecordElements)
      markAllAnalysesPreserved();
  }
};
} // namespace
