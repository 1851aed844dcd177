//===- ListScheduler.h - Order a run of instructions ------------*- C++ -*-===//
//
// What scheduling before and after allocation share. The model is an in-order
// core with the target's width and latencies; an order that suits it does an
// out-of-order core no harm.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TRANSFORMS_RISCV_SCHEDULE_LISTSCHEDULER_H
#define SYSY_LIB_TRANSFORMS_RISCV_SCHEDULE_LISTSCHEDULER_H

#include "SysY/Dialect/RISCV/RISCV.h"
#include "SysY/Support/Target.h"

namespace mlir::riscv {

/// Calls `schedule` for each run of `block` between calls and frame changes,
/// with the op that ends the run. A long run is cut up, to keep time linear.
void forEachRun(
    Block &block,
    function_ref<void(ArrayRef<Operation *> run, Operation *end)> schedule);

/// Lets the order take registers into account.
class PressureModel {
public:
  virtual ~PressureModel() = default;
  /// Whether starting `op` now would need a register that there may not be.
  virtual bool overflows(Operation *op) const = 0;
  virtual void issue(Operation *op) = 0;
};

class ListScheduler {
public:
  explicit ListScheduler(ArrayRef<Operation *> run);

  /// `later` reads the result of `earlier`. It may be one past the last index,
  /// for the op that ends the run.
  void addFlow(int earlier, int later);
  /// `later` must not start before `earlier`.
  void addOrder(int earlier, int later);
  /// Orders the accesses that may overlap. `baseOf` identifies the value in the
  /// base register of the access with a given index.
  void addMemoryOrder(function_ref<const void *(int)> baseOf);

  /// Moves the ops into their new order, before `end`.
  void run(Operation *end, PressureModel *pressure = nullptr);

private:
  struct Dependence {
    int later, latency;
  };

  struct Item {
    Operation *op;
    Unit unit;
    SmallVector<Dependence, 4> dependences = {};
    /// How many earlier items it still waits for.
    int waiting = 0;
    /// The cycle at which its operands are there.
    int earliest = 0;
    /// The cycles from its start to the end of all that depends on it.
    int height = 0;
  };

  void add(int earlier, int later, int latency);
  void keepVectorOrder();
  int startOf(const Item &item) const;
  int pick(ArrayRef<int> ready, const PressureModel *pressure) const;

  const sysy::Target::Core &core;
  SmallVector<Item, 0> items;
  // The state of the core: how full the current cycle is, and when each port is
  // next free.
  int cycle = 0, started = 0;
  std::array<int, 7> portFree = {};
};

} // namespace mlir::riscv

#endif // SYSY_LIB_TRANSFORMS_RISCV_SCHEDULE_LISTSCHEDULER_H
