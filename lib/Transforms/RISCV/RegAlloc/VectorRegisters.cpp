//===- VectorRegisters.cpp - Allocate vector registers, in aligned groups -===//
//
// Chaitin's scheme: build the graph of interference, colour it, spill what does
// not fit, and start again. The vectoriser chooses groups small enough that the
// first round nearly always succeeds.
//
//===----------------------------------------------------------------------===//

#include "Transforms/RISCV/RegAlloc/VectorRegisters.h"
#include "Dialect/RISCV/Vectors.h"
#include "SysY/Analysis/Edge.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace mlir::riscv;
using lanes::isVector;
using sysy::Edge;

/// The registers below this are kept for masks: an op has up to two, and `v0`.
constexpr int32_t kMaskRegisters = 3;

namespace {
struct Node {
  llvm::SmallSetVector<Value, 8> neighbours;
  /// Values whose register would save it a copy.
  SmallVector<Value, 2> partners;
  bool crossesCall = false, avoidsV0 = false;
};

class Allocator {
public:
  Allocator(LLVM::LLVMFuncOp func, unsigned limit) : func(func), limit(limit) {}

  VectorRegisters run();

private:
  using ValueSet = llvm::SmallSetVector<Value, 8>;

  DenseMap<Block *, ValueSet> findLiveOut() const;
  void interfere(Value a, Value b);
  void pair(Value a, Value b);
  void scan(Block *block, ValueSet live);
  void scanEdge(Edge edge);
  void buildGraph();
  std::optional<int32_t> choose(Value value) const;
  void colour();
  Value addSlot(Value vector);
  Value access(OpBuilder &builder, Value slot, Value vector, bool stores);
  void spill(Value vector);

  LLVM::LLVMFuncOp func;
  unsigned limit;
  /// In an order in which each comes after those that dominate it.
  llvm::MapVector<Value, Node> nodes;
  VectorRegisters registers;
  llvm::SetVector<Value> victims;
  /// Those that only go to a slot or come from one, for one op.
  DenseSet<Value> brief;
};
} // namespace

DenseMap<Block *, Allocator::ValueSet> Allocator::findLiveOut() const {
  DenseMap<Block *, ValueSet> liveOut;
  for (Value value : llvm::make_first_range(nodes)) {
    SmallVector<Block *> work;
    for (Operation *user : value.getUsers())
      work.push_back(user->getBlock());
    while (!work.empty())
      if (Block *block = work.pop_back_val(); block != value.getParentBlock())
        for (Block *before : block->getPredecessors())
          if (liveOut[before].insert(value))
            work.push_back(before);
  }
  return liveOut;
}

void Allocator::interfere(Value a, Value b) {
  if (a != b && isVector(a) && isVector(b)) {
    nodes[a].neighbours.insert(b);
    nodes[b].neighbours.insert(a);
  }
}

void Allocator::pair(Value a, Value b) {
  nodes[a].partners.push_back(b);
  nodes[b].partners.push_back(a);
}

/// No copy on an edge may overwrite the source of another.
void Allocator::scanEdge(Edge edge) {
  for (auto [argument, own] :
       llvm::zip(edge.to()->getArguments(), edge.getValues())) {
    if (!isVector(own))
      continue;
    pair(argument, own);
    for (Value other : edge.getValues())
      if (other == argument && other != own)
        victims.insert(argument);
      else if (other != own)
        interfere(argument, other);
  }
}

void Allocator::scan(Block *block, ValueSet live) {
  auto define = [&](Value value) {
    live.remove(value);
    for (Value other : live)
      interfere(value, other);
  };
  for (Edge edge : sysy::getEdgesFrom(block))
    scanEdge(edge);
  for (Operation &op : llvm::reverse(*block)) {
    if (op.getNumResults() == 1 && isVector(op.getResult(0)))
      define(op.getResult(0));
    if (auto apply = dyn_cast<lanes::ApplyOp>(op)) {
      const bool isTied =
          apply.getOperator().twist == lanes::Operator::Twist::AddsThird;
      if (isTied)
        pair(apply, apply.getInputs().back());
      if (isTied || apply.getOperator().compares())
        for (Value input : apply.getInputs().take_front(2))
          interfere(apply, input);
    }
    Value mask = lanes::getMask(&op);
    for (Value value : live) {
      nodes[value].crossesCall |= isa<LLVM::CallOp>(op);
      nodes[value].avoidsV0 |= mask && value != mask;
    }
    for (Value operand : op.getOperands())
      if (isVector(operand))
        live.insert(operand);
  }
  for (Value argument : block->getArguments())
    if (isVector(argument))
      live.insert(argument);
  for (Value argument : block->getArguments())
    if (isVector(argument))
      define(argument);
}

void Allocator::buildGraph() {
  nodes.clear();
  const llvm::ReversePostOrderTraversal<Block *> order(&func.front());
  for (Block *block : order) {
    for (Value argument : block->getArguments())
      if (isVector(argument))
        nodes.try_emplace(argument);
    for (Operation &op : *block)
      if (op.getNumResults() == 1 && isVector(op.getResult(0)))
        nodes.try_emplace(op.getResult(0));
  }
  if (nodes.empty())
    return;
  const DenseMap<Block *, ValueSet> liveOut = findLiveOut();
  for (Block *block : order)
    scan(block, liveOut.lookup(block));
}

static uint64_t getSpan(Value vector, int32_t first) {
  return llvm::maskTrailingOnes<uint64_t>(countRegisters(vector)) << first;
}

/// Masks are taken from the bottom of the file, and groups from its top.
std::optional<int32_t> Allocator::choose(Value value) const {
  const Node &node = nodes.find(value)->second;
  const int32_t size = countRegisters(value);
  uint64_t taken = node.avoidsV0;
  for (Value neighbour : node.neighbours)
    if (auto found = registers.find(neighbour); found != registers.end())
      taken |= getSpan(neighbour, found->second);

  SmallVector<int32_t, 32> candidates;
  for (Value partner : node.partners)
    if (auto found = registers.find(partner); found != registers.end())
      candidates.push_back(found->second);
  for (int32_t i = 0;
       i < kVectorRegisterCount / size && (limit == 0 || unsigned(i) < limit);
       ++i)
    if (const int32_t first = kVectorRegisterCount - (i + 1) * size;
        lanes::isMask(value))
      candidates.push_back(i);
    else if (first >= kMaskRegisters)
      candidates.push_back(first);
  for (int32_t first : candidates)
    if (!(taken & getSpan(value, first)))
      return first;
  return std::nullopt;
}

void Allocator::colour() {
  registers.clear();
  for (const auto &[value, node] : nodes) {
    if (node.crossesCall || victims.contains(value)) {
      victims.insert(value);
    } else if (std::optional<int32_t> first = choose(value)) {
      registers[value] = *first;
    } else {
      // The one that is in the way of most others.
      auto rank = [&](Value each) {
        return std::tuple(!brief.contains(each),
                          lanes::isMask(each) == lanes::isMask(value),
                          nodes.find(each)->second.neighbours.size());
      };
      Value victim = value;
      for (Value other : node.neighbours)
        if (!victims.contains(other) && rank(other) > rank(victim))
          victim = other;
      if (!brief.contains(victim))
        victims.insert(victim);
    }
  }
}

Value Allocator::addSlot(Value vector) {
  ImplicitLocOpBuilder b(vector.getLoc(), &func.front().front());
  Value count = LLVM::ConstantOp::create(
      b, b.getI32Type(), lanes::kMaxLanesInRegister * countRegisters(vector));
  return LLVM::AllocaOp::create(b, LLVM::LLVMPointerType::get(b.getContext()),
                                b.getI32Type(), count);
}

/// Stores `vector` in `slot`, or loads one of its type from there.
Value Allocator::access(OpBuilder &builder, Value slot, Value vector,
                        bool stores) {
  Location loc = vector.getLoc();
  Type i64 = builder.getI64Type();
  Value zero = LLVM::ConstantOp::create(builder, loc, i64, 0);
  Value one = LLVM::ConstantOp::create(builder, loc, i64, 1);
  Value all =
      lanes::CountOp::create(builder, loc, i64, lanes::getGroup(vector));
  if (!stores)
    return lanes::LoadOp::create(builder, loc, vector.getType(), slot, zero,
                                 one, Value(), all);
  lanes::StoreOp::create(builder, loc, slot, zero, one, vector, Value(), all);
  return nullptr;
}

void Allocator::spill(Value vector) {
  Value slot = addSlot(vector);
  OpBuilder builder(func.getContext());
  // An argument first becomes a load of what its edges have stored.
  if (auto argument = dyn_cast<BlockArgument>(vector)) {
    Block *block = argument.getOwner();
    builder.setInsertionPointToStart(block);
    argument.replaceAllUsesWith(
        access(builder, slot, argument, /*stores=*/false));
    for (Edge edge : sysy::getEdgesInto(block)) {
      Value passed = edge.translate(argument);
      // A reload need no longer wait beside the edge's other values.
      if (brief.contains(passed))
        passed.getDefiningOp()->moveBefore(edge.getBranch());
      builder.setInsertionPoint(edge.getBranch());
      access(builder, slot, passed, /*stores=*/true);
      edge.getOperands().erase(argument.getArgNumber());
    }
    block->eraseArgument(argument.getArgNumber());
    return;
  }
  for (OpOperand *use :
       llvm::to_vector(llvm::make_pointer_range(vector.getUses()))) {
    builder.setInsertionPoint(use->getOwner());
    use->set(access(builder, slot, vector, /*stores=*/false));
    brief.insert(use->get());
  }
  builder.setInsertionPointAfterValue(vector);
  access(builder, slot, vector, /*stores=*/true);
  brief.insert(vector);
}

VectorRegisters Allocator::run() {
  while (true) {
    buildGraph();
    colour();
    // What is left are the values of an edge, more than there are registers.
    for (const auto &[value, node] : nodes)
      if (victims.empty() && !registers.contains(value))
        for (Value near :
             llvm::concat<const Value>(ArrayRef(value), node.neighbours))
          for (Value each : llvm::concat<const Value>(
                   ArrayRef(near), nodes.find(near)->second.partners))
            if (isa<BlockArgument>(each))
              victims.insert(each);
    if (victims.empty() && registers.size() != nodes.size())
      llvm::reportFatalInternalError("a vector has no register");
    if (victims.empty())
      return std::move(registers);
    for (Value victim : victims.takeVector())
      spill(victim);
  }
}

VectorRegisters riscv::allocateVectorRegisters(LLVM::LLVMFuncOp func,
                                               unsigned limit) {
  return Allocator(func, limit).run();
}
