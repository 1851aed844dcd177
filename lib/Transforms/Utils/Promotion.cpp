//===- Promotion.cpp - Keep a memory cell in a register -------------------===//

#include "Transforms/Utils/Promotion.h"

#include "Analysis/Parallel.h"
#include "Analysis/Queries.h"
#include "SysY/Support/Report.h"

using namespace mlir;
using namespace mlir::sysy;

/// Each attempt compares one cell with all the accesses of the loop.
constexpr unsigned kMaxAttempts = 48;

/// `rest` are the accesses that are not those of `cell`.
static const char *findObstacle(const Promotion &cell,
                                ArrayRef<const MemoryOp *> rest,
                                const LoopMemory &memory) {
  const MemoryOp &model = *cell.model;
  if (memory.getOthers().usesTimer)
    return "the loop uses the timer";
  if (memory.othersMayWrite(model) ||
      (cell.isWritten && memory.othersMayRead(model)))
    return "a call in the loop may use it";
  for (const MemoryOp *other : rest)
    if ((cell.isWritten || other->isStore()) && memory.mayAlias(model, *other))
      return "another access in the loop may overlap it";
  auto showsInRange = [&](const MemoryOp *access) {
    return memory.isSureToRun(access->op) &&
           haveSameAddress(access->op, model.op);
  };
  if (llvm::none_of(cell.accesses, showsInRange) && !memory.canRunEarly(model))
    return "its accesses may be skipped, and be out of range";
  auto isSureToStore = [&](const MemoryOp *access) {
    return access->isStore() && memory.isSureToRun(access->op);
  };
  if (cell.isWritten && isInParallelFunction(model.op) &&
      llvm::none_of(cell.accesses, isSureToStore))
    return "its stores may be skipped, and another thread may own it";
  return nullptr;
}

SmallVector<Promotion, 0>
sysy::findPromotions(const LoopMemory &memory, unsigned limit,
                     function_ref<bool(const MemoryOp &)> isWanted) {
  SmallVector<Promotion, 0> cells;
  SmallPtrSet<const MemoryOp *, 16> tried;
  unsigned attempts = 0;
  for (const MemoryOp &model : memory.getAccesses()) {
    if (!isWanted(model) || tried.contains(&model) ||
        !memory.hasFixedAddress(model))
      continue;
    if (cells.size() == limit || ++attempts > kMaxAttempts)
      break;

    Promotion cell{&model};
    SmallVector<const MemoryOp *> rest;
    for (const MemoryOp &access : memory.getAccesses())
      (MemoryAnalysis::mustAlias(model, access) ? cell.accesses : rest)
          .push_back(&access);
    cell.isWritten =
        llvm::any_of(cell.accesses, std::mem_fn(&MemoryOp::isStore));
    tried.insert_range(cell.accesses);

    if (const char *obstacle = findObstacle(cell, rest, memory)) {
      sysy::remark(model.op, Twine("cell not kept in a register: ") + obstacle);
      continue;
    }
    sysy::remark(model.op, "cell kept in a register across its loop");
    cells.push_back(std::move(cell));
  }
  return cells;
}

Value sysy::createLocal(OpBuilder &builder, StringRef name, Value initial) {
  Location loc = initial.getLoc();
  Value local =
      LocalOp::create(builder, loc, RefType::get({}, initial.getType()), name);
  StoreOp::create(builder, loc, initial, local, ValueRange());
  return local;
}

/// `returns` leave `loop` early.
static void moveToLocal(Operation *loop, const Promotion &cell,
                        ArrayRef<Operation *> returns) {
  OpBuilder builder(loop);
  Location loc = cell.model->op->getLoc();
  Value ref = cell.model->getAddress().front();
  SmallVector<Value> indices = cell.model->getAddress().drop_front();
  auto global = ref.getDefiningOp<AddressOfOp>();
  if (global && loop->isAncestor(global))
    ref = builder.clone(*global)->getResult(0);

  Value local = createLocal(builder, global ? global.getGlobal() : "cell",
                            LoadOp::create(builder, loc, ref, indices));
  for (const MemoryOp *access : cell.accesses)
    access->op->setOperands(access->isStore(), access->getAddress().size(),
                            local);
  if (!cell.isWritten)
    return;
  auto writeBackBefore = [&](Operation *op) {
    builder.setInsertionPoint(op);
    Value last = LoadOp::create(builder, loc, local, ValueRange());
    StoreOp::create(builder, loc, last, ref, indices);
  };
  writeBackBefore(loop->getNextNode());
  llvm::for_each(returns, writeBackBefore);
}

void sysy::moveToLocals(Operation *loop, ArrayRef<Promotion> cells) {
  SmallVector<Operation *> returns;
  if (llvm::any_of(cells, std::mem_fn(&Promotion::isWritten)))
    returns = collectOps(*loop, [&](Operation *op) {
      return isa<ReturnOp>(op) && !loop->isAncestor(getExitTarget(op));
    });
  for (const Promotion &cell : cells)
    moveToLocal(loop, cell, returns);
}
