//===- GVN.cpp - Compute each value once ----------------------------------===//
//
//   a[i] = x * y;                  t = x * y; a[i] = t;
//   s = a[i] + y * x;        =>    s = t + t;
//
// Blocks are visited down the dominator tree, so an op's operands are already
// in their final form and equal ops look the same. Constants and the addresses
// of globals gather in the entry block; the back end decides where to make
// them.
//
//===----------------------------------------------------------------------===//

#include "SysY/Transforms/Utils/Simplify.h"
#include "Utils/AvailableValues.h"
#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-gvn"
ALWAYS_ENABLED_STATISTIC(numSimplified, "ops simplified");
ALWAYS_ENABLED_STATISTIC(numRepeated, "repeated ops removed");
ALWAYS_ENABLED_STATISTIC(numLoads,
                         "loads and calls replaced by earlier values");

namespace mlir::sysy {
#define GEN_PASS_DEF_GVN
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// What a pure op computes: its name, its constant parts and its operands.
using Expression =
    std::tuple<OperationName, Attribute, Type, Value, Value, Value>;

static std::optional<Expression> getExpression(Operation *op) {
  Type type = op->getNumResults() == 1 ? op->getResult(0).getType() : nullptr;
  Attribute detail;
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    detail = constant.getValue();
  else if (auto compare = dyn_cast<arith::CmpIOp>(op))
    detail = compare.getPredicateAttr();
  else if (auto compare = dyn_cast<arith::CmpFOp>(op))
    detail = compare.getPredicateAttr();
  else if (auto address = dyn_cast<LLVM::AddressOfOp>(op))
    detail = address.getGlobalNameAttr();
  else if (auto step = dyn_cast<LLVM::GEPOp>(op))
    std::tie(detail, type) =
        std::pair(step.getRawConstantIndicesAttr(), step.getElemType());
  else if (!isa<arith::ArithDialect>(op->getDialect()))
    return std::nullopt;

  std::array<Value, 3> operands;
  if (!type || op->getNumOperands() > operands.size())
    return std::nullopt;
  llvm::copy(op->getOperands(), operands.begin());
  // Any order will do for a key, as long as it is always the same.
  if (op->hasTrait<OpTrait::IsCommutative>() &&
      std::less()(operands[1].getImpl(), operands[0].getImpl()))
    std::swap(operands[0], operands[1]);
  return Expression{op->getName(), detail,      type,
                    operands[0],   operands[1], operands[2]};
}

static Value simplifyAddress(Operation *op) {
  auto step = dyn_cast<LLVM::GEPOp>(op);
  if (!step)
    return nullptr;
  const AddressPath path(step);
  const bool addsNothing =
      !path.subscripts.empty() && path.subscripts.back().stride == 0;
  return addsNothing ? step.getBase() : nullptr;
}

namespace {
class ValueNumbering {
public:
  ValueNumbering(Region &body, const FlowGraph &graph,
                 const EffectAnalysis &effects)
      : graph(graph), memory(body, effects) {}

  void run() {
    for (Block *block : graph.getBlocks())
      for (Operation *op = &block->front(); op;)
        op = visit(op);
    // Erasing waits until now, as the search for loads may hold these ops.
    for (Operation *op : replaced)
      op->dropAllReferences();
    for (Operation *op : replaced)
      op->erase();
  }

private:
  Operation *visit(Operation *op);
  Value findEqual(Operation *op, const Expression &expression);
  void replace(Operation *op, Value value);

  const FlowGraph &graph;
  AvailableValues memory;
  /// The last op seen for each expression. One that does not dominate the
  /// current block dominates no later one either.
  DenseMap<Expression, Operation *> leaders;
  llvm::SetVector<Operation *> replaced;
};
} // namespace

void ValueNumbering::replace(Operation *op, Value value) {
  memory.replace(op, value);
  replaced.insert(op);
  // An op that is as good as gone must not count as a use of its operands.
  if (isPureOp(op))
    op->dropAllReferences();
}

Value ValueNumbering::findEqual(Operation *op, const Expression &expression) {
  Operation *&leader = leaders[expression];
  if (leader && graph.dominates(leader->getBlock(), op->getBlock()))
    return leader == op ? nullptr : leader->getResult(0);
  leader = op;
  Block *entry = graph.getBlocks().front();
  if (op->getNumOperands() == 0)
    op->moveBefore(entry, entry->begin());
  return nullptr;
}

/// Returns the op to visit next.
Operation *ValueNumbering::visit(Operation *op) {
  Operation *previous = op->getPrevNode(), *next = op->getNextNode();
  if (replaced.contains(op))
    return next;
  if (isa<LLVM::LoadOp, LLVM::CallOp>(op)) {
    if (Value earlier = memory.find(op)) {
      replace(op, earlier);
      ++numLoads;
    }
    return next;
  }

  Value simpler = simplify(op);
  if (simpler || (simpler = simplifyAddress(op))) {
    replace(op, simpler);
    ++numSimplified;
    // The ops that the rule made have yet to be numbered.
    return previous ? previous->getNextNode() : &op->getBlock()->front();
  }
  if (const std::optional<Expression> expression = getExpression(op))
    if (Value equal = findEqual(op, *expression)) {
      replace(op, equal);
      ++numRepeated;
    }
  return next;
}

namespace {
struct GVN : BodyPass<sysy::impl::GVNBase<GVN>> {
  void runOnBody(Region &body) override {
    ValueNumbering(body, getGraph(), getEffects()).run();
  }
};
} // namespace
