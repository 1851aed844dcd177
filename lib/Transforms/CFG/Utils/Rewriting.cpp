//===- Rewriting.cpp - Edits of a CFG that passes share -------------------===//

#include "Rewriting.h"

#include "SysY/Analysis/IntExpr.h"
#include "SysY/Analysis/MemoryLocation.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/DepthFirstIterator.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

bool cfg::eraseUnreachableBlocks(Region &body) {
  llvm::df_iterator_default_set<Block *, 32> reachable;
  const auto search = llvm::depth_first_ext(&body.front(), reachable);
  if (llvm::hasNItems(body, std::distance(search.begin(), search.end())))
    return false;
  SmallVector<Block *> dead;
  for (Block &block : body)
    if (!reachable.contains(&block)) {
      block.dropAllReferences();
      dead.push_back(&block);
    }
  for (Block *block : dead)
    block->erase();
  return true;
}

void cfg::eraseArguments(Block *block, const llvm::BitVector &dead) {
  if (dead.none())
    return;
  for (const Edge edge : getEdgesInto(block)) {
    SmallVector<Value> kept;
    for (auto [index, value] : llvm::enumerate(edge.getValues()))
      if (!dead[index])
        kept.push_back(value);
    edge.getOperands().assign(kept);
  }
  block->eraseArguments(dead);
}

void cfg::eraseIfUnused(Operation *op) {
  llvm::SmallSetVector<Operation *, 8> pending;
  for (pending.insert(op); !pending.empty();) {
    op = pending.pop_back_val();
    if (!op || !op->use_empty() || !isPureOp(op))
      continue;
    for (Value operand : op->getOperands())
      pending.insert(operand.getDefiningOp());
    op->erase();
  }
}

/// Ends `block` with a jump along `edge`, in the dialect of that edge's branch.
static void createJump(Block *block, Edge edge, ValueRange values) {
  OpBuilder builder = OpBuilder::atBlockEnd(block);
  const Location loc = edge.getBranch()->getLoc();
  if (isa<LLVM::LLVMDialect>(edge.getBranch()->getDialect()))
    LLVM::BrOp::create(builder, loc, values, edge.to());
  else
    cf::BranchOp::create(builder, loc, edge.to(), values);
}

void cfg::takeOnly(Edge edge) {
  createJump(edge.from(), edge, edge.getValues());
  edge.getBranch()->erase();
}

Block *cfg::createBlockLike(Block *target) {
  auto *block = new Block;
  block->insertBefore(target);
  for (Value argument : target->getArguments())
    block->addArgument(argument.getType(), argument.getLoc());
  return block;
}

/// Removes the arguments of `block`, which has one edge into it.
static void inlineArguments(Block *block) {
  const Edge edge(*block->use_begin());
  for (auto [argument, value] :
       llvm::zip(block->getArguments(), edge.getValues()))
    argument.replaceAllUsesWith(value);
  eraseArguments(block, llvm::BitVector(block->getNumArguments(), true));
}

void cfg::mergeIntoPredecessor(Block *block) {
  inlineArguments(block);
  Block *predecessor = block->getSinglePredecessor();
  predecessor->getTerminator()->erase();
  predecessor->getOperations().splice(predecessor->end(),
                                      block->getOperations());
  block->erase();
}

Block *cfg::funnel(ArrayRef<Edge> edges) {
  Block *block = createBlockLike(edges.front().to());
  createJump(block, edges.front(), block->getArguments());
  for (const Edge edge : edges)
    edge.redirect(block);
  if (edges.size() == 1)
    inlineArguments(block);
  return block;
}

Block *cfg::getBlockOn(Edge edge) {
  return edge.isConditional() ? funnel(edge) : edge.from();
}

/// Makes each use of `original` outside its block see it or `copy`, whichever
/// was computed last.
static void repairUses(Value original, Value copy, Shortcut shortcut) {
  Block *home = original.getParentBlock();
  llvm::SmallSetVector<Operation *, 8> users;
  for (Operation *user : original.getUsers())
    if (user->getBlock() != home)
      users.insert(user);
  SSABuilder variable(shortcut);
  variable.define(home, original);
  variable.define(copy.getParentBlock(), copy);
  for (Operation *user : users)
    if (Value reaching = variable.getAtStart(user->getBlock()))
      user->replaceUsesOfWith(original, reaching);
}

void cfg::duplicateTarget(Edge edge, std::optional<unsigned> successor,
                          Shortcut shortcut) {
  Block *original = edge.to(), *copy = createBlockLike(original);
  IRMapping copies;
  copies.map(original->getArguments(), copy->getArguments());
  SmallVector<Value> defined(original->getArguments());
  for (Operation &op : *original) {
    copy->push_back(op.clone(copies));
    llvm::append_range(defined, op.getResults());
  }
  edge.redirect(copy);
  if (successor)
    takeOnly({copy, *successor});
  for (Value value : defined)
    repairUses(value, copies.lookup(value), shortcut);
  inlineArguments(copy);
}

void cfg::branchRound(ArrayRef<Operation *> ops, Value isRight,
                      ValueRange quick) {
  constexpr int32_t kQuickPerSlow = 16;
  Location loc = ops.front()->getLoc();
  Block *head = ops.front()->getBlock(), *slow = head->splitBlock(ops.front()),
        *join = slow->splitBlock(ops.back()->getNextNode());
  SmallVector<Value> results;
  for (Operation *op : ops) {
    Value result = results.emplace_back(op->getResult(0));
    result.replaceUsesWithIf(
        join->addArgument(result.getType(), loc),
        [&](OpOperand &use) { return use.getOwner()->getBlock() != slow; });
  }
  auto builder = OpBuilder::atBlockEnd(slow);
  cf::BranchOp::create(builder, loc, join, results);
  builder.setInsertionPointToEnd(head);
  cf::CondBranchOp::create(builder, loc, isRight, join, quick, slow,
                           ValueRange(), ArrayRef{kQuickPerSlow, 1});
}

bool cfg::canonicalizeLoops(const FlowGraph &graph) {
  SmallVector<SmallVector<Edge, 2>> merged;
  SmallVector<Edge> exits;
  for (CFGLoop *loop : graph.getLowLoops()) {
    SmallVector<Edge, 2> entries, backEdges;
    for (const Edge edge : getEdgesInto(loop->getHeader()))
      (loop->contains(edge.from()) ? backEdges : entries).push_back(edge);
    if (entries.size() > 1 || entries.front().isConditional())
      merged.push_back(entries);
    if (backEdges.size() > 1)
      merged.push_back(backEdges);
    for (Block *block : loop->getBlocks())
      for (const Edge edge : getEdgesFrom(block))
        if (!loop->contains(edge.to()))
          exits.push_back(edge);
  }

  bool changed = !merged.empty();
  for (const ArrayRef<Edge> edges : merged)
    funnel(edges);
  for (const Edge exit : exits)
    if (!exit.to()->hasOneUse()) {
      funnel(exit);
      changed = true;
    }
  return changed;
}

Value cfg::addBytes(ExprBuilder &builder, Value pointer, Value bytes) {
  const std::optional<int64_t> constant = getIntConstant(bytes);
  if (constant == 0)
    return pointer;
  const bool isInline =
      constant && llvm::isInt<LLVM::kGEPConstantBitWidth>(*constant);
  return LLVM::GEPOp::create(
      builder.getBuilder(), builder.getLoc(), pointer.getType(),
      builder.getBuilder().getI8Type(), pointer,
      isInline ? LLVM::GEPArg(int32_t(*constant)) : LLVM::GEPArg(bytes));
}

Value cfg::addBytes(ExprBuilder &builder, Value pointer, int64_t bytes) {
  if (bytes == 0)
    return pointer;
  Value constant = builder.constant(builder.getBuilder().getI64Type(), bytes);
  pointer = addBytes(builder, pointer, constant);
  eraseIfUnused(constant.getDefiningOp());
  return pointer;
}

std::optional<int64_t> cfg::getOffsetFrom(Value base, Value pointer) {
  const AddressPath path(pointer);
  if (path.base != base || path.subscripts.size() > 1)
    return std::nullopt;
  if (path.subscripts.empty())
    return 0;
  const Subscript step = path.subscripts.front();
  return step.index ? std::nullopt : std::optional(step.stride);
}

Value cfg::buildDoubled(ExprBuilder &b, Value element) {
  if (element.getType().isF32())
    element = b.create<arith::BitcastOp>(b.getBuilder().getI32Type(), element);
  Value half = b.create<arith::ExtUIOp>(b.getBuilder().getI64Type(), element);
  return b.create<arith::OrIOp>(b.withConstant<arith::ShLIOp>(half, 32), half);
}

unsigned cfg::countOps(Block *block, unsigned limit) {
  unsigned count = 0;
  for (auto op = block->begin(); &*op != &block->back() && count < limit; ++op)
    ++count;
  return count;
}
bool cfg::isSubscript(Value value, int64_t minBytes, unsigned depth) {
  constexpr unsigned kMaxDepth = 6;
  return depth < kMaxDepth &&
         llvm::any_of(
             value.getUses(),
             [&](OpOperand &use) {
               Operation *user = use.getOwner();
               if (auto branch = dyn_cast<BranchOpInterface>(user)) {
                 const std::optional<BlockArgument> argument =
                     branch.getSuccessorBlockArgument(use.getOperandNumber());
                 return argument && isSubscript(*argument, minBytes, depth + 1);
               }
               if (auto address = dyn_cast<LLVM::GEPOp>(user))
                 return getSizeInBytes(address.getElemType()) >= minBytes;
               return isa<arith::ExtSIOp, arith::ShLIOp, arith::MulIOp>(user) &&
                      isSubscript(user->getResult(0), minBytes, depth + 1);
             });
}
