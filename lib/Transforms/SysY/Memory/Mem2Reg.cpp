//===- Mem2Reg.cpp - Promote local scalars to SSA values ------------------===//
//
//   x = 1; if (c) x = 2; use(x)
//       =>   %x = sysy.if %c { 2 } else { 1 }; use(%x)
//
// Nothing can take a scalar's address, so its loads and stores are all that
// touch it. One walk in program order keeps each variable's current value. An
// op with regions gains a result for each outer variable that it writes, a loop
// gains an argument too, and each terminator hands over the current values.
//
// A variable is left out of an op's results when no later load can see it, so a
// temporary that is declared early does not travel through every loop.
//
// SSA form can be quadratic in size: think of a thousand variables and a loop
// with a thousand breaks. Past a budget, such variables stay in memory.
//
//===----------------------------------------------------------------------===//

#include "SysY/Transforms/SysY/Mem2Reg.h"

#include "Transforms/SysY/Common.h"
#include "llvm/Support/SaveAndRestore.h"

#define DEBUG_TYPE "sysy-mem2reg"
ALWAYS_ENABLED_STATISTIC(numPromoted, "variables promoted");

namespace mlir::sysy {
#define GEN_PASS_DEF_MEM2REG
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Operands that terminators may gain: for each load or store, and besides in
/// each function.
constexpr int64_t kOperandsPerAccess = 8, kOperandsPerFunction = 20'000;

static Type getElementType(Value variable) {
  return cast<RefType>(variable.getType()).getElementType();
}

namespace {
class Promoter {
public:
  void run(FuncOp function) {
    function.walk([&](LocalOp local) {
      if (local.getType().isScalar() &&
          local->getParentRegion()->hasOneBlock() && canPromote(local))
        variables.insert(local);
    });
    if (variables.empty())
      return;
    findWrites(function);
    rename(function.front());
    for (Value variable : variables)
      variable.getDefiningOp()->erase();
    numPromoted += variables.size();
    pruneCarriedValues(function);
  }

private:
  bool canPromote(LocalOp variable);
  bool isVariable(Value ref) const { return variables.contains(ref); }
  SmallVector<Value> findWrites(Operation *op);
  void rename(Block &block);
  void renameRegions(Operation *op);
  Value read(Value variable);
  void handOver(Operation *terminator, ArrayRef<Value> carried);

  SetVector<Value> variables;
  int64_t budget = kOperandsPerFunction;
  /// For each op with regions, how many terminators hand it a value.
  DenseMap<Operation *, int64_t> handOvers;
  /// For each op with regions, the variables from outside that it writes.
  DenseMap<Operation *, SmallVector<Value>> writes;
  /// Null until a variable is first written or read.
  DenseMap<Value, Value> current;
  /// What the nearest loop and the nearest scope carry.
  ArrayRef<Value> loopVariables, scopeVariables;
};
} // namespace

/// Whether all that touches `variable` is understood, and the budget allows it.
bool Promoter::canPromote(LocalOp variable) {
  if (!llvm::all_of(variable->getUsers(),
                    llvm::IsaPred<LoadOp, StoreOp, ClearOp>))
    return false;
  llvm::SmallPtrSet<Operation *, 8> carriers;
  int64_t left =
      budget + kOperandsPerAccess * llvm::range_size(variable->getUses());
  for (Operation *user : variable->getUsers())
    for (Operation *op = user->getParentOp();
         !isa<LoadOp>(user) && op != variable->getParentOp() && left >= 0 &&
         carriers.insert(op).second;
         op = op->getParentOp()) {
      if (!isStructured(op))
        return false;
      int64_t &count = handOvers[op];
      if (count == 0)
        count = op->getNumRegions() + std::ssize(getExitsTo(op));
      left -= count;
    }
  budget = std::clamp<int64_t>(left, 0, budget);
  return left >= 0;
}

SmallVector<Value> Promoter::findWrites(Operation *op) {
  llvm::SmallSetVector<Value, 8> written;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps()) {
      if (inner.getNumRegions() != 0)
        written.insert_range(findWrites(&inner));
      else if (isa<StoreOp, ClearOp>(inner))
        if (Value ref = inner.getOperand(isa<StoreOp>(inner)); isVariable(ref))
          written.insert(ref);
    }
  SmallVector<Value> outer = llvm::filter_to_vector(written, [&](Value ref) {
    return ref.getDefiningOp()->getParentOp() != op;
  });
  if (!outer.empty())
    writes[op] = outer;
  return outer;
}

Value Promoter::read(Value variable) {
  Value &value = current[variable];
  if (!value) {
    OpBuilder builder(variable.getDefiningOp());
    value =
        createConstant(builder, variable.getLoc(), getElementType(variable), 0);
  }
  return value;
}

void Promoter::handOver(Operation *terminator, ArrayRef<Value> carried) {
  SmallVector<Value> values;
  for (Value variable : carried)
    values.push_back(read(variable));
  if (!values.empty())
    terminator->insertOperands(terminator->getNumOperands(), values);
}

void Promoter::rename(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (auto load = dyn_cast<LoadOp>(op); load && isVariable(load.getRef())) {
      load.replaceAllUsesWith(read(load.getRef()));
      load.erase();
    } else if (auto store = dyn_cast<StoreOp>(op);
               store && isVariable(store.getRef())) {
      current[store.getRef()] = store.getValue();
      store.erase();
    } else if (auto clear = dyn_cast<ClearOp>(op);
               clear && isVariable(clear.getRef())) {
      current.erase(clear.getRef());
      clear.erase();
    } else if (isa<BreakOp, ContinueOp>(op)) {
      handOver(&op, loopVariables);
    } else if (isa<ReturnOp>(op)) {
      handOver(&op, scopeVariables);
    } else if (op.getNumRegions() != 0) {
      renameRegions(&op);
    }
  }
}

void Promoter::renameRegions(Operation *op) {
  SmallVector<Value> carried = writes.lookup(op);
  writes.erase(op);
  // `&&` and `||` have one result. They write a variable only after inlining.
  if (!carried.empty() && isShortCircuit(op))
    op = expandShortCircuit(op);

  auto before =
      llvm::map_to_vector(carried, [&](Value ref) { return read(ref); });
  if (isLoop(op))
    handOver(op, carried);
  if (auto branch = dyn_cast<scf::IfOp>(op); branch && !carried.empty())
    ensureElse(branch);

  llvm::SaveAndRestore inLoop(
      loopVariables, isa<WhileOp>(op) ? ArrayRef(carried) : loopVariables);
  llvm::SaveAndRestore inScope(
      scopeVariables, isa<ScopeOp>(op) ? ArrayRef(carried) : scopeVariables);
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      for (auto [variable, value] : llvm::zip_equal(carried, before))
        current[variable] =
            isLoop(op) ? block.addArgument(value.getType(), variable.getLoc())
                       : value;
      rename(block);
      if (isYield(&block.back()))
        handOver(&block.back(), carried);
    }

  if (carried.empty())
    return;
  op = appendResults(op, llvm::map_to_vector(carried, getElementType));
  for (auto [variable, result] :
       llvm::zip_equal(carried, op->getResults().take_back(carried.size())))
    current[variable] = result;
}

void sysy::promoteScalars(FuncOp function) {
  if (!function.isExternal())
    Promoter().run(function);
}

namespace {
struct Mem2Reg : FunctionPass<sysy::impl::Mem2RegBase<Mem2Reg>, FuncOp> {
  void runOnFunction(FuncOp function) override { promoteScalars(function); }
};
} // namespace
