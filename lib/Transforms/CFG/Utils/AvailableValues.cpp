//===- AvailableValues.cpp - What memory is known to hold -----------------===//

#include "AvailableValues.h"

#include "SysY/Dialect/SysY/Semantics.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// Memory ops and blocks that one search may pass. A value from farther away
/// would probably be spilled on the way.
constexpr int kSearchBudget = 128;

MemoryOps::MemoryOps(Region &body, const EffectAnalysis &analysis)
    : aliases(analysis.getAliases()) {
  for (Block &block : body)
    for (Operation &op : block) {
      if (!isa<LLVM::LoadOp, LLVM::StoreOp, LLVM::CallOp>(op))
        continue;
      SmallVector<Entry, 0> &list = entries[&block];
      positions[&op] = list.size();
      list.push_back({&op});
      if (isa<LLVM::CallOp>(op))
        list.back().effects =
            &callEffects.emplace_back(analysis.getEffects(&op));
    }
}

MutableArrayRef<MemoryOps::Entry> MemoryOps::getEntries(Block *block) {
  const auto found = entries.find(block);
  return found == entries.end() ? MutableArrayRef<Entry>() : found->second;
}

bool MemoryOps::mayRead(Entry &entry, const Cell &cell) const {
  if (entry.effects)
    return aliases.mayOverlap(entry.effects->reads, cell.object);
  return isa<LLVM::LoadOp>(entry.op) &&
         entry.getCell().mayOverlap(cell, aliases);
}

bool MemoryOps::mayWrite(Entry &entry, const Cell &cell) const {
  if (entry.effects)
    return aliases.mayOverlap(entry.effects->writes, cell.object);
  return isa<LLVM::StoreOp>(entry.op) &&
         entry.getCell().mayOverlap(cell, aliases);
}

bool MemoryOps::mayWrite(Entry &entry, const ObjectSet &objects) const {
  if (entry.effects)
    return aliases.mayOverlap(entry.effects->writes, objects);
  return isa<LLVM::StoreOp>(entry.op) &&
         aliases.mayOverlap(objects, entry.getCell().object);
}

Value AvailableValues::getResult(Operation *op) const {
  Value result = op->getResult(0);
  while (Value replacement = replacements.lookup(result.getDefiningOp()))
    result = replacement;
  return result;
}

void AvailableValues::replace(Operation *op, Value value) {
  op->getResult(0).replaceAllUsesWith(value);
  replacements[op] = value;
}

Value AvailableValues::search(const Query &query, Block *block,
                              MutableArrayRef<MemoryOps::Entry> before) {
  int budget = kSearchBudget;
  const auto scan = [&](MutableArrayRef<MemoryOps::Entry> entries) -> Verdict {
    for (MemoryOps::Entry &entry : llvm::reverse(entries))
      if (Verdict verdict =
              --budget < 0 ? Verdict(Value()) : query.examine(entry))
        return verdict;
    return std::nullopt;
  };
  if (const Verdict verdict = scan(before))
    return *verdict;

  SSABuilder variable;
  SmallVector<Block *> pending{block};
  llvm::SmallPtrSet<Block *, 16> scanned;
  while (!pending.empty()) {
    Block *current = pending.pop_back_val();
    if (current->hasNoPredecessors() || query.dependsOn(current))
      return nullptr;
    for (Block *predecessor : current->getPredecessors()) {
      if (--budget < 0)
        return nullptr;
      if (!scanned.insert(predecessor).second)
        continue;
      const Verdict verdict = scan(ops.getEntries(predecessor));
      if (!verdict)
        pending.push_back(predecessor);
      else if (*verdict)
        variable.define(predecessor, *verdict);
      else
        return nullptr;
    }
  }
  return variable.getAtStart(block);
}

Value AvailableValues::findCell(const Cell &cell, Block *block,
                                MutableArrayRef<MemoryOps::Entry> before,
                                Operation *asker) {
  const auto examine = [&](MemoryOps::Entry &entry) -> Verdict {
    auto store = dyn_cast<LLVM::StoreOp>(entry.op);
    if (!entry.effects && entry.op != asker && entry.getCell().isSameAs(cell))
      return store ? store.getValue() : getResult(entry.op);
    if (!ops.mayWrite(entry, cell))
      return std::nullopt;
    // Arrays are cleared with wide stores.
    if (store && getConstant(store.getValue()) == 0 &&
        entry.getCell().covers(cell)) {
      OpBuilder builder = OpBuilder::atBlockBegin(&block->getParent()->front());
      return createConstant(builder, store.getLoc(), cell.type, 0);
    }
    return Value();
  };
  return search({examine, [&](Block *block) { return cell.dependsOn(block); }},
                block, before);
}

Value AvailableValues::findCall(LLVM::CallOp call) {
  const Effects &effects = *ops.getEntry(call).effects;
  if (!effects.onlyReads() || call->getNumResults() == 0)
    return nullptr;
  const auto examine = [&](MemoryOps::Entry &entry) -> Verdict {
    auto other = dyn_cast<LLVM::CallOp>(entry.op);
    if (other && other != call &&
        other.getCalleeAttr() == call.getCalleeAttr() &&
        llvm::equal(other->getOperands(), call->getOperands()))
      return getResult(other);
    if (ops.mayWrite(entry, effects.reads) ||
        (other && entry.effects->usesTimer))
      return Value();
    return std::nullopt;
  };
  const auto dependsOn = [&](Block *block) {
    return llvm::any_of(call->getOperands(), [&](Value operand) {
      return operand.getParentBlock() == block;
    });
  };
  return search({examine, dependsOn}, call->getBlock(), ops.getBefore(call));
}

Value AvailableValues::find(Operation *op) {
  if (auto call = dyn_cast<LLVM::CallOp>(op))
    return findCall(call);
  MemoryOps::Entry &entry = ops.getEntry(op);
  entry.cell.reset();
  return findCell(entry.getCell(), op->getBlock(), ops.getBefore(op), op);
}

Value AvailableValues::findAtEnd(const Cell &cell, Block *block) {
  return findCell(cell, block, ops.getEntries(block), nullptr);
}

bool AvailableValues::dependsOnlyOnEntry(LLVM::LoadOp load) {
  const Cell &cell = ops.getEntry(load).getCell();
  const MutableArrayRef<MemoryOps::Entry> before = ops.getBefore(load);
  return before.size() <= kSearchBudget &&
         llvm::none_of(before, [&](MemoryOps::Entry &entry) {
           return entry.effects || ops.mayWrite(entry, cell);
         });
}
