//===- CheckAllocation.cpp - Prove an allocation right --------------------===//
//
// Runs the function symbolically. Each place holds the SSA value that was last
// written to it, or nothing once a call has clobbered it or two paths disagree.
// Every operand must then be what its place holds:
//
//   %x = li 1 : a0
//   %y = li 2 : a0
//   return %x            error: a0 holds another value here
//
// The types of a jump's operands equal its target's, so that a jump moves
// nothing; the verifier sees to that.
//
//===----------------------------------------------------------------------===//

#include "SysY/Dialect/RISCV/RISCV.h"
#include "SysY/Transforms/RISCV/Passes.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

#include <map>

namespace mlir::riscv {
#define GEN_PASS_DEF_CHECKALLOCATION
#include "SysY/Transforms/RISCV/Passes.h.inc"
} // namespace mlir::riscv

using namespace mlir;
using namespace mlir::riscv;

/// What each place is known to hold.
using Contents = DenseMap<Place, Value>;

static void write(Contents &contents, ValueRange values) {
  for (Value value : values)
    if (!isFixed(value))
      contents[placeOf(value)] = value;
}

static void execute(Contents &contents, Operation &op) {
  for (Place reg : membersOf(clobberedBy(&op)))
    contents.erase(reg);
  write(contents, op.getResults());
}

/// Forgets what `other` disagrees with, and returns whether there was any.
static bool meet(Contents &contents, const Contents &other) {
  size_t before = contents.size();
  for (auto entry : llvm::make_early_inc_range(contents))
    if (other.lookup(entry.first) != entry.second)
      contents.erase(entry.first);
  return contents.size() != before;
}

/// What holds at the start of each block, whichever way it is reached.
static DenseMap<Block *, Contents> findEntryContents(ArrayRef<Block *> order) {
  DenseMap<Block *, size_t> ranks;
  for (auto [rank, block] : llvm::enumerate(order))
    ranks[block] = rank;
  DenseMap<Block *, Contents> entries;
  write(entries[order.front()], order.front()->getArguments());

  std::map<size_t, Block *> work = {{0, order.front()}};
  while (!work.empty()) {
    Block *block = work.extract(work.begin()).mapped();
    Contents contents = entries[block];
    for (Operation &op : *block)
      execute(contents, op);
    for (Block *successor : block->getSuccessors()) {
      write(contents, successor->getArguments());
      auto [entry, isNew] = entries.try_emplace(successor, contents);
      if (isNew || meet(entry->second, contents))
        work.emplace(ranks[successor], successor);
    }
  }
  return entries;
}

static LogicalResult checkPlaces(Operation *op, ValueRange values,
                                 ArrayRef<Place> required, StringRef what) {
  for (auto [value, reg] : llvm::zip(values, required))
    if (placeOf(value) != reg)
      return op->emitError() << "misallocation: " << what << " is in "
                             << describe(value.getType()) << ", but must be in "
                             << registerName(reg);
  return success();
}

static LogicalResult checkOp(Operation &op, const Contents &contents) {
  for (Value operand : op.getOperands()) {
    Value held = contents.lookup(placeOf(operand));
    if (isFixed(operand) || held == operand)
      continue;
    InFlightDiagnostic error = op.emitError("misallocation: ");
    error << describe(operand.getType()) << " does not hold this op's operand";
    if (held)
      error.attachNote(held.getLoc()) << "it holds the value defined here";
    return error;
  }
  if (isa<CallOp>(op) &&
      failed(checkPlaces(&op, op.getResults(),
                         conventionalRegisters(op.getResultTypes()),
                         "a result")))
    return failure();
  return checkPlaces(&op, op.getOperands(), fixedOperandRegisters(&op),
                     "an operand");
}

static LogicalResult checkFunction(FuncOp func) {
  Block *entry = &func.getBody().front();
  if (failed(checkPlaces(func, entry->getArguments(),
                         conventionalRegisters(entry->getArgumentTypes()),
                         "a parameter")))
    return failure();
  auto order = llvm::to_vector(llvm::ReversePostOrderTraversal<Block *>(entry));
  DenseMap<Block *, Contents> entries = findEntryContents(order);
  for (Block *block : order)
    for (Contents &contents = entries[block]; Operation &op : *block) {
      if (failed(checkOp(op, contents)))
        return failure();
      execute(contents, op);
    }
  return success();
}

/// Checks that no call promises to preserve a register that its callee writes.
static LogicalResult checkClobbers(ArrayRef<FuncOp> functions) {
  DenseMap<StringRef, RegisterSet> written;
  for (FuncOp func : functions) {
    RegisterSet &set = written[func.getName()];
    for (Operation &op : func.getOps())
      set |= writtenBy(&op) & kCallerSaved;
  }
  // A tail call writes what its callee does, and t1 on the way there.
  for (bool changed = true; std::exchange(changed, false);)
    for (FuncOp func : functions)
      for (TailCallOp call : func.getOps<TailCallOp>()) {
        RegisterSet more =
            written.lookup_or(call.getCallee(), kCallerSaved) | setOf(kT1);
        RegisterSet &set = written[func.getName()];
        changed |= (more & ~set) != 0;
        set |= more;
      }
  for (FuncOp func : functions)
    for (CallOp call : func.getOps<CallOp>())
      if (RegisterSet hidden =
              written.lookup_or(call.getCallee(), kCallerSaved) &
              ~clobberedBy(call))
        return call.emitError("misallocation: the callee may write ")
               << registerName(llvm::countr_zero(hidden))
               << ", which this call does not clobber";
  return success();
}

namespace {
struct CheckAllocation : riscv::impl::CheckAllocationBase<CheckAllocation> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    auto functions =
        functionsAt(getOperation(), Stage::Allocated, getArgument());
    auto isWrong = [](FuncOp func) { return failed(checkFunction(func)); };
    if (failed(functions) || llvm::count_if(*functions, isWrong) ||
        failed(checkClobbers(*functions)))
      signalPassFailure();
  }
};
} // namespace
