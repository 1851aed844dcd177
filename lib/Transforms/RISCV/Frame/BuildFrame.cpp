//===- BuildFrame.cpp - Lay out and open the frame ------------------------===//
//
//   sp + frame:  incoming arguments
//                saved registers
//                locals, largest first
//                spill slots
//   sp:          outgoing arguments
//
// A block runs with the frame open if it needs one, or follows a block that
// does. Each edge into those blocks gets a prologue, so a path that meets none
// of them runs without a frame (shrink-wrapping).
//
// Once saved, `ra` is idle between calls. An offset that does not fit in twelve
// bits is built there, so no allocatable register is kept back for that.
//
//===----------------------------------------------------------------------===//

#include "Dialect/RISCV/Words.h"
#include "SysY/Dialect/RISCV/Debug.h"
#include "SysY/Dialect/SysY/Level.h"
#include "SysY/Transforms/RISCV/Cleanup.h"
#include "SysY/Transforms/RISCV/Passes.h"
#include "Transforms/RISCV/RegisterNames.h"

namespace mlir::riscv {
#define GEN_PASS_DEF_BUILDFRAME
#include "SysY/Transforms/RISCV/Passes.h.inc"
} // namespace mlir::riscv

using namespace mlir;
using namespace mlir::riscv;

/// With more ways into the frame than this, one prologue at the entry is used.
constexpr size_t kMaxPrologues = 6;
/// Epilogues may double the estimated size of the code, and so may layout.
constexpr int kMaxGrowth = 4;

namespace {
/// Where each part of the frame starts, from `sp`.
struct Frame {
  int64_t slots = 0, locals = 0, size = 0;
  RegisterSet saved = 0;
  /// Whether the function has jumps that must go through `ra`.
  bool isLong = false;

  int64_t offsetOf(Area area) const {
    if (area == Area::outgoing)
      return 0;
    return area == Area::locals ? locals : size;
  }
};
} // namespace

static int64_t alignUp(uint64_t bytes, int alignment) {
  return static_cast<int64_t>(llvm::alignTo(bytes, alignment));
}

static Frame layOut(FuncOp func) {
  Frame frame;
  int64_t slotCount = 0, furthestOffset = 0, bytes = 0;
  for (Operation &op : func.getOps()) {
    bytes += maxSizeOf(&op);
    frame.saved |= writtenBy(&op) & kCalleeSaved;
    if (isa<CallOp>(op))
      frame.saved |= setOf(kRa);
    if (auto spill = dyn_cast<SpillOp>(op))
      slotCount =
          std::max<int64_t>(slotCount, placeOf(spill.getTo()) - kFirstSlot + 1);
    if (isa<AreaOp>(op))
      for (Operation *user : op.getUsers())
        furthestOffset = std::max(
            furthestOffset, std::abs(*cast<Instruction>(user).getImmediate()));
  }

  frame.slots = alignUp(func.getOutgoing(), wordBytesAt(func));
  frame.locals = frame.slots + slotCount * wordBytesAt(func);
  if (func.getLocals())
    frame.locals = alignUp(frame.locals, kStackAlignment);
  auto sizeWith = [&](RegisterSet saved) {
    return alignUp(frame.locals + func.getLocals() +
                       int64_t{llvm::popcount(saved)} * wordBytesAt(func),
                   kStackAlignment);
  };
  frame.isLong = bytes * kMaxGrowth >= kJumpReach;
  if (frame.isLong || !fitsImmediate(sizeWith(frame.saved) + furthestOffset))
    frame.saved |= setOf(kRa);
  frame.size = sizeWith(frame.saved);
  return frame;
}

static bool needsFrame(Operation &op) {
  return isa<CallOp, SpillOp, ReloadOp>(op) || writtenBy(&op) & kCalleeSaved ||
         llvm::any_of(op.getOperands(),
                      [](Value operand) { return placeOf(operand) == kSp; });
}

static DenseSet<Block *> findFramedBlocks(FuncOp func) {
  DenseSet<Block *> framed;
  SmallVector<Block *> work;
  auto add = [&](Block *block) {
    if (framed.insert(block).second)
      work.push_back(block);
  };
  for (Block &block : func.getBody())
    if (llvm::any_of(block, needsFrame))
      add(&block);
  while (!work.empty()) {
    Block *block = work.pop_back_val();
    llvm::for_each(block->getSuccessors(), add);
    // Where every way on needs the frame, one prologue can serve them all.
    for (Block *before : block->getPredecessors())
      if (!framed.contains(before) &&
          llvm::all_of(before->getSuccessors(),
                       [&](Block *after) { return framed.contains(after); }))
        add(before);
  }
  return framed;
}

// A jump's block is framed whenever its target is, and only jumps lead to
// joins. So each way into the frame is the start of a block.
static void placePrologues(FuncOp func, bool shrinkWrap) {
  DenseSet<Block *> framed;
  SmallVector<Block *> starts;
  if (shrinkWrap) {
    splitCriticalEdges(func);
    framed = findFramedBlocks(func);
    for (Block &block : func.getBody())
      if (framed.contains(&block) &&
          (block.isEntryBlock() || !framed.contains(*block.pred_begin())))
        starts.push_back(&block);
  }
  bool everywhere = !shrinkWrap || starts.size() > kMaxPrologues;
  if (everywhere)
    starts = {&func.getBody().front()};

  for (Block *block : starts) {
    auto builder = OpBuilder::atBlockBegin(block);
    PrologueOp::create(builder, func.getLoc());
  }
  for (Block &block : func.getBody())
    if (isa<ReturnOp, TailCallOp>(block.back()) &&
        (everywhere || framed.contains(&block))) {
      OpBuilder builder(&block.back());
      EpilogueOp::create(builder, block.back().getLoc());
    }
}

/// Makes the load, store or `addi` `op` address `sp + offset`.
static void addressFromSp(Operation *op, int64_t offset, RegisterNames &names) {
  Value base = names[kSp];
  if (!fitsImmediate(offset)) {
    int64_t low = llvm::SignExtend64<kImmediateBits>(offset);
    OpBuilder builder(op);
    Type ra = allocated(op->getContext(), kRa);
    LiOp::create(builder, op->getLoc(), ra, offset - low);
    AddOp::create(builder, op->getLoc(), names[kRa], base)
        .getRd()
        .setType(cast<RegType>(ra));
    base = names[kRa];
    offset = low;
  }
  op->setOperand(op->getNumOperands() - 1, base);
  *cast<Instruction>(op).getImmediate() = offset;
}

/// The load or store that a reload or a spill stands for, with no address yet.
static Operation *createSlotAccess(Operation *move, Value base) {
  OpBuilder builder(move);
  Location loc = move->getLoc();
  Value from = move->getOperand(0), to = move->getResult(0);
  auto func = move->getParentOfType<FuncOp>();
  if (isa<SpillOp>(move))
    return createWholeStore(builder, loc, func, from, base, 0);
  Value loaded = createWholeLoad(builder, loc, func, classOf(to), base, 0);
  loaded.setType(to.getType());
  return loaded.getDefiningOp();
}

static void resolveOffsets(FuncOp func, const Frame &frame) {
  RegisterNames names(func);
  SmallVector<Operation *> stale;
  for (Operation &op : func.getOps()) {
    if (isa<SpillOp, ReloadOp>(op)) {
      Place slot =
          std::max(placeOf(op.getOperand(0)), placeOf(op.getResult(0)));
      addressFromSp(
          createSlotAccess(&op, names[kSp]),
          frame.slots + int64_t{slot - kFirstSlot} * wordBytesAt(func), names);
      stale.push_back(&op);
    } else if (auto area = dyn_cast<AreaOp>(op)) {
      for (Operation *user : llvm::to_vector(op.getUsers()))
        addressFromSp(user,
                      frame.offsetOf(area.getArea()) +
                          *cast<Instruction>(user).getImmediate(),
                      names);
      stale.push_back(&op);
    } else if (isa<RegisterOp>(op) && !isRegister(placeOf(op.getResult(0)))) {
      stale.push_back(&op);
    }
  }
  for (Operation *op : stale) {
    op->dropAllUses();
    op->erase();
  }
}

static void moveVariables(FuncOp func, const Frame &frame) {
  if (!func.getVariablesAttr())
    return;
  SmallVector<Attribute> moved;
  for (auto attribute : func.getVariablesAttr().getAsRange<DictionaryAttr>())
    if (std::optional<Variable> variable = Variable::decode(attribute)) {
      variable->offset += frame.locals;
      moved.push_back(variable->encode());
    }
  func.setVariablesAttr(ArrayAttr::get(func.getContext(), moved));
}

static void buildFrame(FuncOp func, bool shrinkWrap) {
  eraseUnreachableBlocks(func);
  Frame frame = layOut(func);
  if (frame.size)
    placePrologues(func, shrinkWrap && !frame.isLong);
  resolveOffsets(func, frame);
  moveVariables(func, frame);
  func.setFrame(frame.size);
  func.setSaved(frame.saved);
  func.setLocals(0);
  func.setOutgoing(0);
  func.setStage(Stage::Framed);
}

namespace {
struct BuildFrame : riscv::impl::BuildFrameBase<BuildFrame> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(forEachFunction(
            getOperation(), Stage::Physical, getArgument(),
            [&](FuncOp func) { buildFrame(func, shrinkWrap); })))
      signalPassFailure();
    else
      sysy::setLevel(getOperation(), sysy::Level::Allocated);
  }
};
} // namespace
