//===- ConstantTables.cpp - Fill a local table at compile time ------------===//
//
//   int p[30] = {1}; while (i < 30) { p[i] = p[i - 1] * 2; ... } ... p[k] ...
//       =>   const int p[30] = {1, 2, 4, ...}; ... p[k] ...
//
// Applies when the code that writes a local array needs only constants and such
// arrays, and all of it comes before the first read that anything else sees.
// The array then holds the same each time, so the interpreter runs that code
// once.
//
//===----------------------------------------------------------------------===//

#include "Precompute.h"

#define DEBUG_TYPE "sysy-constant-tables"
ALWAYS_ENABLED_STATISTIC(numTables, "local arrays made constant");

namespace mlir::sysy {
#define GEN_PASS_DEF_CONSTANTTABLES
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Ops that may be looked at for one table, and run for one and for all.
constexpr unsigned maxOps = 4 * Precomputer::kMaxElements;
constexpr uint64_t maxStepsPerTable = 100'000, maxSteps = 1'000'000;
/// A call's effects are worked out again for each array that it is given.
constexpr unsigned maxExaminedArguments = 64;

/// Whether `user`, or a call that it slices the array for, may write `array`.
static bool mayWrite(Operation *user, LocalOp array,
                     const EffectAnalysis &effects) {
  if (!isa<SliceOp>(user))
    return user->getNumOperands() > maxExaminedArguments ||
           effects.mayWrite(user, MemoryObject::local(array));
  return llvm::any_of(user->getUsers(), [&](Operation *next) {
    return mayWrite(next, array, effects);
  });
}

namespace {
/// Local arrays of one block, and the ops of that block that fill them.
class Filling {
public:
  Filling(LocalOp array, const EffectAnalysis &effects)
      : block(array->getBlock()), effects(effects) {}

  /// Adds `array` and all that filling it needs. Fails if that is not constant.
  LogicalResult addArray(LocalOp array) {
    RefType type = array.getType();
    if (array->getBlock() != block || type.isScalar() ||
        type.getNumElements() > Precomputer::kMaxElements)
      return failure();
    if (!arrays.insert(array))
      return success();
    for (Operation *user : array->getUsers())
      if (mayWrite(user, array, effects) &&
          (isa<SliceOp>(user) ||
           failed(addOp(block->findAncestorOpInBlock(*user)))))
        return failure();
    return success();
  }

  /// Whether all other code sees the arrays only when they are full.
  bool isSelfContained() const {
    if (ops.empty())
      return false;
    Operation *last = getOps().back();
    auto isOurs = [&](Operation *user) {
      return ops.contains(block->findAncestorOpInBlock(*user));
    };
    for (Operation *op : ops)
      if (!llvm::all_of(op->getUsers(), isOurs))
        return false;
    for (Operation *array : arrays)
      for (Operation *user : array->getUsers())
        if (!isOurs(user) &&
            !last->isBeforeInBlock(block->findAncestorOpInBlock(*user)))
          return false;
    return true;
  }

  /// The ops in program order.
  SmallVector<Operation *> getOps() const {
    auto sorted = llvm::to_vector(ops);
    llvm::sort(sorted, [](Operation *a, Operation *b) {
      return a->isBeforeInBlock(b);
    });
    return sorted;
  }

  llvm::SmallSetVector<Operation *, 2> arrays;

private:
  LogicalResult addInput(Value value, Operation *user) {
    if (isDefinedIn(value, user) || getConstant(value))
      return success();
    if (auto array = value.getDefiningOp<LocalOp>())
      return addArray(array);
    Operation *op = value.getDefiningOp();
    return op && op->getBlock() == block ? addOp(op) : failure();
  }

  LogicalResult addOp(Operation *op) {
    if (!ops.insert(op))
      return success();
    return failure(containsOp(*op, [&](Operation *inner) {
      if (budget == 0 || isa<CallOp, PutfOp, AddressOfOp, SliceOp>(inner))
        return true;
      --budget;
      return llvm::any_of(inner->getOperands(), [&](Value operand) {
        return failed(addInput(operand, op));
      });
    }));
  }

  Block *block;
  const EffectAnalysis &effects;
  llvm::SetVector<Operation *> ops;
  unsigned budget = maxOps;
};
} // namespace

static void replaceByGlobal(LocalOp array, ElementsAttr elements,
                            SymbolTable &symbols) {
  GlobalOp table = addGlobal(symbols, array, array.getName() + ".table",
                             array.getType(), {}, /*isConstant=*/true);
  table.setInitialValueAttr(elements);
  sysy::remark(array, "'" + array.getName() + "' is filled at compile time");
  IRRewriter(array).replaceOpWithNewOp<AddressOfOp>(array, table);
  ++numTables;
}

namespace {
struct ConstantTables : sysy::impl::ConstantTablesBase<ConstantTables> {
  void runOnOperation() override {
    auto &facts = getAnalysis<ProgramFacts>();
    llvm::SetVector<Operation *> pending;
    getOperation().walk([&](LocalOp local) { pending.insert(local); });
    Precomputer precomputer(facts.symbols, maxStepsPerTable, maxSteps);
    bool changed = false;
    while (!pending.empty() && precomputer.hasBudget()) {
      auto array = cast<LocalOp>(pending.pop_back_val());
      Filling filling(array, facts.effects);
      if (failed(filling.addArray(array)) || !filling.isSelfContained())
        continue;
      SmallVector<Operation *> ops = filling.getOps();
      auto contents = precomputer.run(ops, filling.arrays.getArrayRef());
      if (contents.empty())
        continue;

      changed = true;
      for (Operation *op : llvm::reverse(ops)) {
        op->walk([&](LocalOp inner) { pending.remove(inner); });
        op->erase();
      }
      for (auto [op, elements] : contents) {
        pending.remove(op);
        replaceByGlobal(cast<LocalOp>(op), elements, facts.symbols);
      }
    }
    if (!changed)
      markAllAnalysesPreserved();
  }
};
} // namespace
