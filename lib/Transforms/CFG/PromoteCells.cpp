//===- PromoteCells.cpp - Keep a cell in a register across a loop ---------===//
//
//   do { if (a[i] > 0) sum[k] = sum[k] + a[i]; } while (...)
//   =>
//   t = sum[k]; do { if (a[i] > 0) t = t + a[i]; } while (...); sum[k] = t;
//
// Right when the address is invariant and nothing else in the loop may touch
// the cell. A program has one thread, so storing an unchanged value is
// harmless.
//
//===----------------------------------------------------------------------===//

#include "Utils/BodyPass.h"
#include "Utils/LoopMemory.h"

#define DEBUG_TYPE "sysy-promote-cells"
ALWAYS_ENABLED_STATISTIC(numPromoted, "cells kept in registers");

namespace mlir::sysy {
#define GEN_PASS_DEF_PROMOTECELLS
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// More cells would only be spilled again.
constexpr unsigned kMaxCellsPerLoop = 12;
/// Each attempt compares one cell with all the loop's accesses.
constexpr unsigned kMaxAttemptsPerLoop = 32;

using Access = LoopMemory::Access;

/// All accesses to the cell of `store`, or none if it must stay in memory.
static SmallVector<Operation *> findAccesses(const Access &store,
                                             const LoopMemory &memory,
                                             const AliasAnalysis &aliases) {
  const auto refuse = [&](const char *why) {
    sysy::remark(store.op, Twine("cell not kept in a register: ") + why);
    return SmallVector<Operation *>();
  };
  if (aliases.mayOverlap(memory.getCalls().reads, store.cell.object) ||
      aliases.mayOverlap(memory.getCalls().writes, store.cell.object))
    return refuse("a call in the loop may use it");
  SmallVector<Operation *> same;
  for (const Access &other : memory.getAccesses()) {
    if (other.cell.isSameAs(store.cell))
      same.push_back(other.op);
    else if (memory.mayOverlap(store, other))
      return refuse("another access in the loop may overlap it");
  }
  if (llvm::none_of(same,
                    [&](Operation *op) {
                      return memory.isSureToRun(op) &&
                             haveSameAddress(op, store.op);
                    }) &&
      !memory.canAccessEarly(store.op))
    return refuse("its accesses may be skipped, and be out of range");
  return same;
}

/// Leaves the loads among `accesses` unused, and the stores unneeded.
static void promote(const Loop &loop, LLVM::StoreOp model,
                    ArrayRef<Operation *> accesses) {
  OpBuilder builder(loop.preheader->getTerminator());
  SSABuilder cell;
  cell.define(loop.preheader, LLVM::LoadOp::create(builder, model.getLoc(),
                                                   model.getValue().getType(),
                                                   model.getAddr()));
  DenseMap<Block *, Value> lastStored;
  SmallVector<std::pair<Operation *, Value>> loads;
  for (Operation *op : accesses) {
    if (auto store = dyn_cast<LLVM::StoreOp>(op))
      cell.define(op->getBlock(),
                  lastStored[op->getBlock()] = store.getValue());
    else
      loads.emplace_back(op, lastStored.lookup(op->getBlock()));
  }
  for (auto &[load, value] : loads)
    if (!value)
      value = cell.getAtStart(load->getBlock());
  for (const Edge exit : loop.getExits()) {
    Value last = cell.getAtEnd(exit.from());
    builder.setInsertionPointToStart(exit.to());
    LLVM::StoreOp::create(builder, model.getLoc(), last, model.getAddr());
  }
  // Last first, since a load's value may be that of an earlier load.
  for (auto [load, value] : llvm::reverse(loads))
    load->getResult(0).replaceAllUsesWith(value);
}

/// Returns the accesses that have become dead.
static SmallVector<Operation *> promoteCells(const Loop &loop,
                                             FunctionMemory &function) {
  const LoopMemory memory(loop, function);
  if (memory.getCalls().usesTimer)
    return {};
  SmallVector<const Cell *> tried;
  SmallVector<std::pair<Operation *, SmallVector<Operation *>>> chosen;
  for (const Access &access : memory.getAccesses()) {
    auto store = dyn_cast<LLVM::StoreOp>(access.op);
    if (!store || !loop.isInvariant(store.getAddr()) ||
        chosen.size() == kMaxCellsPerLoop ||
        tried.size() == kMaxAttemptsPerLoop ||
        llvm::any_of(tried, [&](const Cell *cell) {
          return cell->isSameAs(access.cell);
        }))
      continue;
    tried.push_back(&access.cell);
    if (auto same = findAccesses(access, memory, function.effects.getAliases());
        !same.empty())
      chosen.emplace_back(store, std::move(same));
  }

  SmallVector<Operation *> dead;
  for (const auto &[store, accesses] : chosen) {
    sysy::remark(store, "cell kept in a register across its loop");
    promote(loop, cast<LLVM::StoreOp>(store), accesses);
    llvm::append_range(dead, accesses);
    ++numPromoted;
  }
  return dead;
}

namespace {
struct PromoteCells : BodyPass<sysy::impl::PromoteCellsBase<PromoteCells>> {
  void runOnBody(Region &body) override {
    const FlowGraph &graph = getGraphWithCanonicalLoops(body);
    FunctionMemory function(graph, getEffects(), getSymbols());
    // The ranges may refer to dead loads, so those are freed only at the end.
    Block dead;
    for (const Loop &loop : graph.getLoops())
      for (Operation *op : promoteCells(loop, function))
        op->moveBefore(&dead, dead.end());
  }
};
} // namespace
