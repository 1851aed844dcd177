//===- LoadPRE.cpp - Remove partly redundant loads ------------------------===//
//
//   do { a[i] = a[i - 1] + 1; i = i + 1; } while (i < n)
//   =>
//   t = a[i - 1]; do { t = t + 1; a[i] = t; i = i + 1; } while (i < n)
//
// A load at the top of a block is looked up on each edge into it, with that
// edge's values in its address. If only one edge lacks the value, the load
// moves there, and no path runs more loads than it did.
//
//===----------------------------------------------------------------------===//

#include "Utils/AvailableValues.h"
#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-load-pre"
ALWAYS_ENABLED_STATISTIC(numMoved,
                         "loads moved to the one edge that needs them");

namespace mlir::sysy {
#define GEN_PASS_DEF_LOADPRE
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// Each removed load keeps a register busy along the edges.
constexpr unsigned kMaxLoadsPerBlock = 6;
constexpr unsigned kMaxEdges = 4, kMaxJoinOps = 16;
constexpr unsigned kMaxAddressDepth = 8;

/// Whether `value` can be computed before `block`, given that block's
/// arguments.
static bool canTranslate(Value value, Block *block, unsigned depth = 0) {
  Operation *op = value.getDefiningOp();
  if (!op || op->getBlock() != block)
    return true;
  return depth < kMaxAddressDepth && isPureOp(op) &&
         llvm::all_of(
             op->getOperands(),
             [&](Value operand) {
               return canTranslate(operand, block, depth + 1);
             });
}

/// Computes `value` of `edge.to()` at the end of `edge.from()`.
static Value translate(Value value, Edge edge) {
  Operation *op = value.getDefiningOp();
  if (!op || op->getBlock() != edge.to())
    return edge.translate(value);
  Operation *copy = op->clone();
  for (OpOperand &operand : copy->getOpOperands())
    operand.set(translate(operand.get(), edge));
  return OpBuilder(edge.getBranch()).insert(copy)->getResult(0);
}

/// `cell` in terms of the values before `edge`, if it is linear in them.
static std::optional<MemoryLocation> translate(MemoryLocation cell, Edge edge) {
  const auto terms = std::exchange(cell.offset.terms, {});
  if (cell.dependsOn(edge.to()))
    return std::nullopt;
  for (auto [value, scale] : terms) {
    if (value.getDefiningOp() && value.getParentBlock() == edge.to())
      return std::nullopt;
    cell.offset.expand(edge.translate(value), scale);
  }
  return cell;
}

/// What `cell` holds after `join`, which writes nothing, if each edge into that
/// has it at hand. So `a[least]` is known after `if (a[j] < a[least]) least =
/// j`.
static Value findThroughJoin(LLVM::LoadOp load, const MemoryLocation &cell,
                             Block *join, AvailableValues &memory) {
  auto writesNothing = [](Operation &op) {
    return isPureOp(&op) || isa<LLVM::LoadOp>(op);
  };
  if (join == load->getBlock() || join->getNumArguments() == 0 ||
      join->isEntryBlock() ||
      !llvm::hasNItemsOrLess(join->getUses(), kMaxEdges) ||
      countOps(join, kMaxJoinOps + 1) > kMaxJoinOps ||
      !llvm::all_of(join->without_terminator(), writesNothing))
    return nullptr;
  SmallVector<std::pair<Edge, Value>> incoming;
  for (const Edge edge : getEdgesInto(join)) {
    const std::optional<MemoryLocation> before = translate(cell, edge);
    Value value = before ? memory.findAtEnd(MemoryOp(load, before), edge.from())
                         : nullptr;
    if (!value)
      return nullptr;
    incoming.emplace_back(edge, value);
  }
  for (const auto &[edge, value] : incoming)
    edge.getOperands().append(value);
  return join->addArgument(load.getType(), load.getLoc());
}

static bool moveToEdge(LLVM::LoadOp load, const FlowGraph &graph,
                       AvailableValues &memory) {
  Block *block = load->getBlock();
  if (!canTranslate(load.getAddr(), block) || !memory.dependsOnlyOnEntry(load))
    return false;
  SmallVector<std::pair<Edge, Value>> incoming;
  std::optional<Edge> lacking;
  const MemoryLocation cell(load);
  for (const Edge edge : getEdgesInto(block)) {
    const std::optional<MemoryLocation> before = translate(cell, edge);
    if (!before)
      return false;
    Value value = memory.findAtEnd(MemoryOp(load, before), edge.from());
    if (!value)
      value = findThroughJoin(load, *before, edge.from(), memory);
    if (value)
      incoming.emplace_back(edge, value);
    else if (lacking ||
             (graph.isReachable(edge.from()) && graph.closesCycle(edge)))
      return false;
    else
      lacking = edge;
  }

  if (lacking) {
    const Edge edge(getBlockOn(*lacking), 0);
    incoming.emplace_back(edge, translate(load.getResult(), edge));
  }
  for (const auto &[edge, value] : incoming)
    edge.getOperands().append(value);
  memory.replace(load, block->addArgument(load.getType(), load.getLoc()));
  return true;
}

namespace {
struct LoadPRE : BodyPass<sysy::impl::LoadPREBase<LoadPRE>> {
  void runOnBody(Region &body) override {
    const FlowGraph &graph = getGraph();
    AvailableValues memory(body, getEffects());
    SmallVector<Operation *> moved;
    for (Block *block : graph.getBlocks()) {
      if (!llvm::hasNItemsOrMore(block->getUses(), 2) ||
          !llvm::hasNItemsOrLess(block->getUses(), kMaxEdges))
        continue;
      const size_t limit = moved.size() + kMaxLoadsPerBlock;
      for (LLVM::LoadOp load : llvm::to_vector(block->getOps<LLVM::LoadOp>()))
        if (moved.size() < limit && moveToEdge(load, graph, memory))
          moved.push_back(load);
    }
    for (Operation *load : moved) {
      sysy::remark(load, "load replaced by a value that is already at hand");
      load->erase();
    }
    numMoved += moved.size();
  }
};
} // namespace
