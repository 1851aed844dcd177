//===- DSE.cpp - Delete stores that nothing reads -------------------------===//
//
//   a[i] = 0; if (c) a[i] = 1; else a[i] = 2;
//   =>
//   if (c) a[i] = 1; else a[i] = 2;
//
// Searches forward from each store. It is dead if no path may read the cell
// before overwriting it, or before returning when the cell is local.
//
//===----------------------------------------------------------------------===//

#include "Utils/AvailableValues.h"
#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-dse"
ALWAYS_ENABLED_STATISTIC(numDeleted, "stores deleted");

namespace mlir::sysy {
#define GEN_PASS_DEF_DSE
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// Memory ops and blocks that one search may pass.
constexpr int kSearchBudget = 96;

namespace {
enum class Fate : uint8_t { Unknown, Read, Overwritten };
} // namespace

static bool isNeverRead(LLVM::StoreOp store, MemoryOps &ops) {
  const Cell &cell = ops.getEntry(store).getCell();
  int budget = kSearchBudget;
  const auto scan = [&](MutableArrayRef<MemoryOps::Entry> entries) {
    for (MemoryOps::Entry &entry : entries) {
      if (--budget < 0 || ops.mayRead(entry, cell))
        return Fate::Read;
      if (isa<LLVM::StoreOp>(entry.op) && entry.getCell().covers(cell))
        return Fate::Overwritten;
    }
    return Fate::Unknown;
  };

  SmallVector<std::pair<Block *, Fate>> pending{
      {store->getBlock(), scan(ops.getAfter(store))}};
  llvm::SmallPtrSet<Block *, 16> scanned;
  while (!pending.empty()) {
    const auto [block, fate] = pending.pop_back_val();
    if (fate == Fate::Overwritten)
      continue;
    if (fate == Fate::Read ||
        (block->getNumSuccessors() == 0 && !cell.object.isLocal()))
      return false;
    for (Block *successor : block->getSuccessors()) {
      if (--budget < 0 || cell.dependsOn(successor))
        return false;
      if (scanned.insert(successor).second)
        pending.emplace_back(successor, scan(ops.getEntries(successor)));
    }
  }
  return true;
}

/// `a[i] = a[i]`, where any write in between stores that same value: it then
/// makes no difference whether the two meet.
static bool writesBack(LLVM::StoreOp store, MemoryOps &ops) {
  const Cell &cell = ops.getEntry(store).getCell();
  auto load = store.getValue().getDefiningOp<LLVM::LoadOp>();
  if (!load || !ops.getEntry(load).getCell().isSameAs(cell))
    return false;
  for (MemoryOps::Entry &entry :
       llvm::reverse(ops.getBefore(store).take_back(kSearchBudget))) {
    auto other = dyn_cast<LLVM::StoreOp>(entry.op);
    if (entry.op == load ||
        (!(other && other.getValue() == load) && ops.mayWrite(entry, cell)))
      return entry.op == load;
  }
  return false;
}

namespace {
struct DSE : BodyPass<sysy::impl::DSEBase<DSE>> {
  /// The two rules run apart: a store that changes nothing reads nothing
  /// either, but must not be deleted together with the one that it makes dead.
  void runOnBody(Region &body) override {
    for (const auto isDead : {writesBack, isNeverRead}) {
      MemoryOps ops(body, getEffects());
      SmallVector<Operation *> dead;
      for (LLVM::StoreOp store : body.getOps<LLVM::StoreOp>())
        if (isDead(store, ops))
          dead.push_back(store);
      for (Operation *store : dead) {
        sysy::remark(store, "store deleted: it changes nothing that is read");
        store->erase();
      }
      numDeleted += dead.size();
    }
  }
};
} // namespace
