//===- ListScheduler.cpp - Order a run of instructions --------------------===//
//
// Of the instructions whose predecessors have started, take one that can start
// soonest, and of those the one with the longest chain behind it. When that
// would need too many registers, fall back on the original order.
//
//===----------------------------------------------------------------------===//

#include "ListScheduler.h"
#include "Dialect/RISCV/Vectors.h"

using namespace mlir;
using namespace mlir::riscv;

/// Scheduling is quadratic in the length of a run.
constexpr size_t kMaxRun = 160;

namespace {
struct Timing {
  /// Cycles until the result can be used.
  int latency;
  /// The port that it takes, and for how many cycles.
  Unit port;
  int occupancy;
};
} // namespace

/// All units but the dividers are pipelined.
static Timing timingOf(Unit unit, const sysy::Target::Core &core) {
  const sysy::Target::Latencies &cycles = core.latencies;
  switch (unit) {
  case Unit::Alu:
    return {1, unit, 0};
  case Unit::Multiply:
    return {cycles.multiply, unit, 1};
  case Unit::Divide:
    return {cycles.divide, unit, cycles.divide};
  case Unit::Float:
    return {cycles.floatOp, unit, 1};
  case Unit::FloatDivide:
    return {cycles.floatDivide, unit, cycles.floatDivide};
  case Unit::Load:
    return {cycles.load, unit, 1};
  case Unit::Store:
    return {1, Unit::Load, 1};
  }
  llvm_unreachable("every unit is handled");
}

static Unit unitOf(Operation *op) {
  if (auto instruction = dyn_cast<Instruction>(op))
    return instruction.getUnit();
  if (isa<CopyOp>(op) && classOf(op->getResult(0)) == RegClass::Float)
    return Unit::Float;
  return Unit::Alu;
}

void riscv::forEachRun(
    Block &block,
    function_ref<void(ArrayRef<Operation *>, Operation *)> schedule) {
  SmallVector<Operation *> run;
  for (Operation &op : block) {
    // These emit nothing, and staying put keeps them ahead of their uses.
    if (isa<RegisterOp, AreaOp>(op) && run.empty())
      continue;
    if (run.size() < kMaxRun && &op != &block.back() &&
        !isa<CallOp, PrologueOp, EpilogueOp, RegisterOp, AreaOp>(op)) {
      run.push_back(&op);
      continue;
    }
    schedule(run, &op);
    run.clear();
  }
}

ListScheduler::ListScheduler(ArrayRef<Operation *> run)
    : core(sysy::Target::of(run.empty() ? nullptr : run.front()).getCore()) {
  for (Operation *op : run)
    items.push_back({op, unitOf(op)});
  keepVectorOrder();
}

/// Vector registers are no operands here, so their instructions keep their
/// order.
void ListScheduler::keepVectorOrder() {
  int last = -1;
  for (auto [index, item] : llvm::enumerate(items)) {
    auto vector = isa<Instruction>(item.op)
                      ? nullptr
                      : dyn_cast<VectorInstruction>(item.op);
    if (!vector)
      continue;
    const int own = int(index);
    if (last >= 0)
      addOrder(last, own);
    last = own;
    for (int other = 0; accessesMemory(vector) && other < std::ssize(items);
         ++other)
      if (items[other].unit == Unit::Store ||
          (items[other].unit == Unit::Load && writesMemory(vector)))
        addOrder(std::min(own, other), std::max(own, other));
  }
}

void ListScheduler::add(int earlier, int later, int latency) {
  if (later == std::ssize(items)) {
    items[earlier].height = std::max(items[earlier].height, latency);
  } else if (earlier != later) {
    items[earlier].dependences.push_back({later, latency});
    ++items[later].waiting;
  }
}

void ListScheduler::addFlow(int earlier, int later) {
  add(earlier, later, timingOf(items[earlier].unit, core).latency);
}

void ListScheduler::addOrder(int earlier, int later) { add(earlier, later, 0); }

void ListScheduler::addMemoryOrder(function_ref<const void *(int)> baseOf) {
  struct Access {
    int index;
    bool writes;
    Attribute object;
    const void *base;
    int64_t begin, end;
  };
  SmallVector<Access> accesses;
  for (auto [index, item] : llvm::enumerate(items)) {
    if (item.unit != Unit::Load && item.unit != Unit::Store)
      continue;
    int64_t offset = *cast<Instruction>(item.op).getImmediate();
    int size = isa<LwOp, SwOp, FLwOp, FSwOp>(item.op) ? 4 : kRegisterBytes;
    Access access{static_cast<int>(index),
                  item.unit == Unit::Store,
                  item.op->getDiscardableAttr(kObjectAttr),
                  baseOf(static_cast<int>(index)),
                  offset,
                  offset + size};
    for (const Access &earlier : accesses) {
      bool apart =
          (earlier.object && access.object &&
           earlier.object != access.object) ||
          (earlier.base == access.base &&
           (earlier.end <= access.begin || access.end <= earlier.begin));
      if (!apart && (earlier.writes || access.writes))
        addOrder(earlier.index, access.index);
    }
    accesses.push_back(access);
  }
}

int ListScheduler::startOf(const Item &item) const {
  return std::max({cycle, item.earliest,
                   portFree[static_cast<int>(timingOf(item.unit, core).port)]});
}

int ListScheduler::pick(ArrayRef<int> ready,
                        const PressureModel *pressure) const {
  int first = *llvm::min_element(ready), best = first;
  auto rank = [&](int index) {
    return std::tuple(startOf(items[index]), -items[index].height, index);
  };
  for (int index : ready)
    if (rank(index) < rank(best) &&
        !(pressure && pressure->overflows(items[index].op)))
      best = index;
  return best;
}

void ListScheduler::run(Operation *end, PressureModel *pressure) {
  SmallVector<int> ready;
  for (int index = static_cast<int>(items.size()) - 1; index >= 0; --index) {
    Item &item = items[index];
    item.height = std::max(item.height, timingOf(item.unit, core).latency - 1);
    for (auto [later, latency] : item.dependences)
      item.height = std::max(item.height, items[later].height + latency);
    if (item.waiting == 0)
      ready.push_back(index);
  }

  while (!ready.empty()) {
    int index = pick(ready, pressure);
    llvm::erase(ready, index);
    Item &item = items[index];
    item.op->moveBefore(end);
    if (pressure)
      pressure->issue(item.op);

    int start = startOf(item);
    Timing timing = timingOf(item.unit, core);
    portFree[static_cast<int>(timing.port)] = start + timing.occupancy;
    started = start == cycle ? started + 1 : 1;
    cycle = start + started / core.issueWidth;
    started %= core.issueWidth;
    for (auto [later, latency] : item.dependences) {
      items[later].earliest = std::max(items[later].earliest, start + latency);
      if (--items[later].waiting == 0)
        ready.push_back(later);
    }
  }
}
