//===- PredictRecords.cpp - Expect a record to stand ----------------------===//
//
//   if (a[j] < least) least = a[j];     if (d[u] + w < d[v]) d[v] = d[u] + w;
//
// Of n values in any order, about ln n beat all those before them. So such a
// branch gets weights, which change nothing but where the code lies: the update
// moves out of line, with the copies and the arithmetic that only it needs.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/CFG/Addresses.h"
#include "SysY/Analysis/IntExpr.h"
#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-predict-records"
ALWAYS_ENABLED_STATISTIC(numPredicted, "records expected to stand");

namespace mlir::sysy {
#define GEN_PASS_DEF_PREDICTRECORDS
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

constexpr int32_t kTriesPerRecord = 8;
constexpr unsigned kMaxUpdateOps = 16;

namespace {
/// One way from a branch to a join, and the other, which may pass a block.
struct Update {
  /// Whether `challenger` then stands where `record` did.
  bool replaces(Value record, Value challenger) const;

  Edge skip, toJoin;
  Block *block;
  CFGLoop *loop;
};
} // namespace

bool Update::replaces(Value record, Value challenger) const {
  if (isa<BlockArgument>(record) && loop->contains(record.getParentBlock()) &&
      loop->contains(challenger.getParentBlock()))
    for (auto [kept, changed] : llvm::zip(skip.getValues(), toJoin.getValues()))
      if (kept == record && changed == challenger)
        return true;
  auto load = record.getDefiningOp<LLVM::LoadOp>();
  return load && block &&
         llvm::any_of(block->getOps<LLVM::StoreOp>(), [&](LLVM::StoreOp store) {
           return store.getValue() == challenger &&
                  haveSameAddress(load, store);
         });
}

/// Whether `update` follows from `test`, and replaces just one of the two
/// values that it orders. An exchange stores both.
static bool beatsRecord(Value test, const Update &update, bool mayBeJoined) {
  Operation *op = test.getDefiningOp();
  if (mayBeJoined && isa_and_present<arith::AndIOp>(op))
    return llvm::any_of(op->getOperands(), [&](Value part) {
      return beatsRecord(part, update, /*mayBeJoined=*/false);
    });
  if (!isa_and_present<arith::CmpIOp, arith::CmpFOp>(op))
    return false;
  Value a = op->getOperand(0), b = op->getOperand(1);
  const auto isStored = [&](Value value) {
    return update.block && llvm::any_of(update.block->getOps<LLVM::StoreOp>(),
                                        [&](LLVM::StoreOp store) {
                                          return store.getValue() == value;
                                        });
  };
  return !(isStored(a) && isStored(b)) &&
         update.replaces(a, b) != update.replaces(b, a);
}

/// The way from `block` by `side`, if it meets the other way at once.
static std::optional<Update> matchUpdate(Block *block, unsigned side,
                                         CFGLoop *loop) {
  const Edge edge(block, side);
  Edge skip(block, 1 - side);
  Block *arm = edge.to();
  if (skip.to() != arm && skip.to()->hasOneUse() &&
      skip.to()->getNumArguments() == 0 &&
      isa<cf::BranchOp>(skip.to()->front()))
    skip = Edge(skip.to(), 0);
  if (arm == skip.to())
    return Update{skip, edge, nullptr, loop};
  if (!arm->hasOneUse() || !isa<cf::BranchOp>(arm->back()) ||
      arm->getSuccessor(0) != skip.to() ||
      countOps(arm, kMaxUpdateOps + 1) > kMaxUpdateOps)
    return std::nullopt;
  return Update{skip, Edge(arm, 0), arm, loop};
}

namespace {
struct PredictRecords
    : BodyPass<sysy::impl::PredictRecordsBase<PredictRecords>> {
  void runOnBody(Region & /*body*/) override {
    const FlowGraph &graph = getGraph();
    for (Block *block : graph.getBlocks()) {
      auto branch = dyn_cast<cf::CondBranchOp>(block->getTerminator());
      CFGLoop *loop = graph.getLoopOf(block);
      if (!branch || !loop || branch.getBranchWeights() ||
          loop->isLoopLatch(block))
        continue;
      for (const unsigned side : {0U, 1U}) {
        const std::optional<Update> update = matchUpdate(block, side, loop);
        if (!update || !beatsRecord(branch.getCondition(), *update, side == 0))
          continue;
        std::array<int32_t, 2> weights = {kTriesPerRecord, kTriesPerRecord};
        weights[side] = 1;
        branch.setBranchWeights(weights);
        // `--sysy-sink` needs a block to fill.
        if (!update->block)
          funnel(update->toJoin);
        sysy::remark(branch, "this record is expected to stand");
        ++numPredicted;
        break;
      }
    }
  }
};
} // namespace
