//===- Color.cpp - Give each value a register -----------------------------===//
//
// After spilling, a walk in dominance order always finds a free register for
// the next definition: the values that are live there all have theirs already.
//
// Calls and joins insist on particular registers. There a parallel copy moves
// whatever is in the wrong one, and the moved value goes on under a new name:
//
//   call @f(%x)          %x1 = copy %x : a0 -> s0
//   use %x          =>   call @f(%x) in [a0]
//                        use %x1
//
//===----------------------------------------------------------------------===//

#include "Allocator.h"
#include "Preferences.h"

#include "SysY/Transforms/RISCV/ParallelCopy.h"

using namespace mlir;
using namespace mlir::riscv;

namespace {
class Colorer {
public:
  Colorer(const ControlFlow &flow, RegisterSet registers, Place spareSlot)
      : flow(flow), liveness(flow, Liveness::Of::Registers),
        preferences(flow, liveness), registers(registers), spareSlot(spareSlot),
        builder(flow[0].block->getParent()), current(liveness.size()),
        entries(flow.size()), exits(flow.size()), added(flow.size()) {}

  void run();

private:
  RegisterSet freeFor(int id) const;
  void occupy(int id, Value value);
  void define(Value value, Place reg);
  void release(int id) { occupied &= ~setOf(placeOf(current[id])); }
  void releaseEnded(ValueRange values);
  SmallVector<Version, 0> heldVersions() const;
  SmallVector<Value> copyAll(Operation *before, ArrayRef<Copy> copies);

  void enterBlock();
  void enterJoin();
  void colorArguments();
  void carryIntoJoin(int id, Place reg);
  void visit(Operation &op);
  void vacateFavorite(Operation &op);
  void placeFixedOperands(Operation &op, ArrayRef<Place> fixed);
  void resolveEdge(JumpOp jump);

  const ControlFlow &flow;
  Liveness liveness;
  Preferences preferences;
  RegisterSet registers;
  Place spareSlot;
  OpBuilder builder;
  /// The name, and so the register, that each value has now.
  std::vector<Value> current;
  std::vector<SmallVector<Version, 0>> entries, exits;
  /// The values for which each join was given further arguments.
  std::vector<SmallVector<int, 0>> added;

  // Where the walk is, and what it holds there.
  int node = 0, position = 0;
  std::vector<int> ends;
  /// The positions of the block's remaining calls, with the next one last.
  SmallVector<std::pair<int, Operation *>> calls;
  RegisterSet occupied = 0;
  std::array<int, kRegisterCount> holders = {};
};
} // namespace

void riscv::color(const ControlFlow &flow, RegisterSet registers,
                  Place spareSlot) {
  Colorer(flow, registers, spareSlot).run();
}

void Colorer::run() {
  for (node = 0; node < flow.size(); ++node) {
    enterBlock();
    entries[node] = heldVersions();
    for (Operation &op : *flow[node].block) {
      if (!isa<JumpOp>(op))
        visit(op);
      ++position;
    }
    exits[node] = heldVersions();
  }
  for (node = 0; node < flow.size(); ++node)
    if (auto jump = dyn_cast<JumpOp>(flow[node].block->back()))
      resolveEdge(jump);
}

RegisterSet Colorer::freeFor(int id) const {
  RegisterSet free = setOf(classOf(liveness[id])) & ~occupied;
  // A reduced register file can be smaller than a call's list of arguments.
  return free & (free & registers ? registers : kArgumentRegisters);
}

void Colorer::occupy(int id, Value value) {
  Place reg = placeOf(value);
  current[id] = value;
  holders[reg] = id;
  occupied |= setOf(reg);
  preferences.settle(id, reg);
}

void Colorer::define(Value value, Place reg) {
  value.setType(allocated(builder.getContext(), reg));
  occupy(liveness.idOf(value), value);
}

/// Frees the registers of those `values` that no later op uses.
void Colorer::releaseEnded(ValueRange values) {
  for (Value value : values)
    if (int id = liveness.idOf(value);
        id != Liveness::kUntracked && ends[id] < 0)
      release(id);
}

SmallVector<Version, 0> Colorer::heldVersions() const {
  SmallVector<Version, 0> versions;
  for (Place reg : membersOf(occupied))
    versions.push_back({holders[reg], current[holders[reg]]});
  return versions;
}

/// `copies` must mention every value that is live afterwards.
SmallVector<Value> Colorer::copyAll(Operation *before, ArrayRef<Copy> copies) {
  RegisterSet free = registers & kCallerSaved;
  for (Copy copy : copies)
    free &= ~(setOf(placeOf(copy.from)) | setOf(copy.to));
  builder.setInsertionPoint(before);
  return emitParallelCopy(builder, before->getLoc(), copies, [&](Place reg) {
    RegisterSet spare = free & setOf(classOf(reg));
    return spare ? llvm::countr_zero(spare) : spareSlot;
  });
}

//===----------------------------------------------------------------------===//
// Within a block
//===----------------------------------------------------------------------===//

void Colorer::visit(Operation &op) {
  SmallVector<Place> fixed = fixedOperandRegisters(&op);
  if (isa<CallOp>(op) || !fixed.empty())
    return placeFixedOperands(op, fixed);

  vacateFavorite(op);
  for (OpOperand &operand : op.getOpOperands()) {
    int id = liveness.idOf(operand.get());
    if (id == Liveness::kUntracked)
      continue;
    operand.set(current[id]);
    if (ends[id] == position)
      release(id);
  }
  for (Value result : op.getResults())
    if (int id = liveness.idOf(result); id != Liveness::kUntracked)
      define(result, preferences.choose(id, node, freeFor(id)));
  releaseEnded(op.getResults());
}

// If the register that a result wants holds a value that the next call will
// drive out anyway, moving that value now saves moving the result later.
void Colorer::vacateFavorite(Operation &op) {
  if (calls.empty() || op.getNumResults() == 0)
    return;
  int id = liveness.idOf(op.getResult(0));
  Place reg = id == Liveness::kUntracked ? kNowhere : preferences.favorite(id);
  auto [callPosition, call] = calls.back();
  RegisterSet destroyed = clobberedBy(call);
  if (!(occupied & destroyed & setOf(reg)) || ends[id] != callPosition)
    return;
  int holder = holders[reg];
  RegisterSet refuge = freeFor(holder) & ~destroyed;
  if (ends[holder] <= callPosition || !refuge)
    return;
  builder.setInsertionPoint(&op);
  release(holder);
  Type type =
      allocated(builder.getContext(), preferences.choose(holder, node, refuge));
  occupy(holder, createMove(builder, op.getLoc(), current[holder], type));
}

void Colorer::placeFixedOperands(Operation &op, ArrayRef<Place> fixed) {
  SmallVector<Copy> copies;
  for (auto [operand, reg] : llvm::zip(op.getOperands(), fixed))
    copies.push_back({current[liveness.idOf(operand)], reg});

  RegisterSet destroyed = clobberedBy(&op);
  SmallVector<Version, 0> survivors = heldVersions();
  llvm::erase_if(survivors, [&](Version v) { return ends[v.id] <= position; });
  occupied = destroyed;
  for (Version survivor : survivors)
    occupied |= setOf(placeOf(survivor.value));
  for (auto [id, value] : survivors) {
    Place reg = placeOf(value);
    if (destroyed & setOf(reg))
      reg = preferences.choose(id, node, freeFor(id));
    occupied |= setOf(reg);
    copies.push_back({value, reg});
  }

  SmallVector<Value> moved = copyAll(&op, copies);
  op.setOperands(ArrayRef(moved).take_front(fixed.size()));
  occupied = 0;
  for (auto [survivor, value] :
       llvm::zip(survivors, llvm::drop_begin(moved, fixed.size())))
    occupy(survivor.id, value);
  for (Value result : op.getResults())
    define(result, argumentRegister(classOf(result), 0));
  releaseEnded(op.getResults());
  if (isa<CallOp>(op))
    calls.pop_back();
}

//===----------------------------------------------------------------------===//
// Between blocks
//===----------------------------------------------------------------------===//

void Colorer::enterBlock() {
  Block *block = flow[node].block;
  liveness.findEnds(node, ends);
  position = 0;
  occupied = 0;
  for (auto [index, op] : llvm::enumerate(*block))
    if (isa<CallOp>(op))
      calls.emplace_back(index, &op);
  std::ranges::reverse(calls);

  if (node == 0) {
    for (auto [argument, reg] :
         llvm::zip(block->getArguments(),
                   conventionalRegisters(block->getArgumentTypes())))
      define(argument, reg);
  } else if (isJoin(flow, node)) {
    enterJoin();
  } else {
    for (auto [id, value] : exits[flow[node].predecessors.front()])
      if (llvm::binary_search(liveness.liveIn(node), id))
        occupy(id, value);
  }
  releaseEnded(block->getArguments());
}

// Values keep the registers that they have on the hottest edge, unless a call
// in the loop that starts here would drive them out on every iteration.
void Colorer::enterJoin() {
  int hottest = flow[node].predecessors.front();
  for (int from : flow[node].predecessors)
    if (from < node && flow[from].frequency >= flow[hottest].frequency)
      hottest = from;
  const ControlFlow::Loop *loop = flow.loopHeadedBy(node);
  RegisterSet destroyed = loop ? preferences.clobberedIn(*loop) : 0;

  SmallVector<std::pair<int, Place>> carried;
  for (int id : liveness.liveIn(node)) {
    carried.emplace_back(id, placeOf(versionOf(exits[hottest], id)));
    occupied |= setOf(carried.back().second);
  }
  for (auto &[id, reg] : carried)
    if (RegisterSet refuge = freeFor(id) & registers & ~destroyed;
        refuge && destroyed & setOf(reg)) {
      occupied &= ~setOf(reg);
      reg = preferences.choose(id, node, refuge);
      occupied |= setOf(reg);
    }
  colorArguments();
  for (auto [id, reg] : carried)
    carryIntoJoin(id, reg);
}

// Arguments that can have the register of an incoming value choose first.
void Colorer::colorArguments() {
  for (bool mustMatch : {true, false})
    for (BlockArgument argument : flow[node].block->getArguments()) {
      if (placeOf(argument) != kNowhere)
        continue;
      SmallVector<Preferences::Wish> incoming;
      for (int from : flow[node].predecessors) {
        if (from >= node)
          continue;
        Value value =
            flow[from].block->back().getOperand(argument.getArgNumber());
        incoming.push_back(
            {placeOf(versionOf(exits[from], liveness.idOf(value))),
             flow[from].frequency});
      }
      int id = liveness.idOf(argument);
      Place reg = preferences.choose(id, node, freeFor(id), incoming);
      if (!mustMatch ||
          std::ranges::count(incoming, reg, &Preferences::Wish::reg))
        define(argument, reg);
    }
}

void Colorer::carryIntoJoin(int id, Place reg) {
  ArrayRef<int> predecessors = flow[node].predecessors;
  Value value = versionOf(exits[predecessors.front()], id);
  if (placeOf(value) != reg || llvm::any_of(predecessors, [&](int from) {
        return versionOf(exits[from], id) != value;
      })) {
    added[node].push_back(id);
    value = flow[node].block->addArgument(allocated(builder.getContext(), reg),
                                          value.getLoc());
  }
  occupy(id, value);
}

void Colorer::resolveEdge(JumpOp jump) {
  Block *target = jump.getTarget();
  int to = flow.nodeOf(target);
  // A slot is in its place already, and so its copy is no move.
  SmallVector<Value> sources;
  for (Value value : jump.getArguments())
    sources.push_back(classOf(value) == RegClass::Slot
                          ? value
                          : versionOf(exits[node], liveness.idOf(value)));
  for (int id : added[to])
    sources.push_back(versionOf(exits[node], id));

  SmallVector<Copy> copies;
  for (auto [source, argument] : llvm::zip(sources, target->getArguments()))
    copies.push_back({source, placeOf(argument)});
  for (Version kept : entries[to])
    if (kept.value.getParentBlock() != target)
      copies.push_back({kept.value, placeOf(kept.value)});
  SmallVector<Value> moved = copyAll(jump, copies);
  jump->setOperands(ArrayRef(moved).take_front(sources.size()));
}
