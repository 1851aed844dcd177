//===- Legality.cpp - Which loops can run in lanes ------------------------===//
//
// In a strip, each op runs for all lanes before the next op runs for any. That
// keeps a dependence that goes forward in the text, and would reverse one that
// goes backward:
//
//   for i { a[i + 1] = x[i];  y[i] = a[i] }     forward, so legal
//   for i { y[i] = a[i];  a[i + 1] = x[i] }     backward
//
// Inside an inner loop, every op also comes after every other. Inner loops must
// make the same iterations in all lanes.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Vector/Vectorize.h"

using namespace mlir;
using namespace mlir::sysy;

/// Accesses are compared in pairs.
static constexpr size_t kMaxAccesses = 64;

bool VectorPlan::isMasked(Operation *op) const {
  while ((op = op->getParentOp()) != loop)
    if (isBranch(op) && varies(op->getOperand(0)))
      return true;
  return false;
}

// Where every lane makes the access, all its subscripts are in range, and so
// differ by their true steps. The first lane of a masked one may have any.
bool VectorPlan::isStrided(const Access &access) const {
  scf::ForOp own = loop;
  Value iv = own.getInductionVar();
  return llvm::all_of(access.subscripts, [&](const Polynomial &subscript) {
    auto isIrregular = [&](Value atom) { return atom != iv && varies(atom); };
    auto fitsInt = [&](const Polynomial &value) {
      return Bounds(&own.getBody()->front())
          .of(value)
          .isWithin({-INT32_MAX, INT32_MAX});
    };
    return subscript.termsWith(isIrregular).getTerms().empty() &&
           subscript.factorOf(iv).factorOf(iv).asConstant() == 0 &&
           (subscript.factorOf(iv).asConstant() == 0 || !isMasked(access.op) ||
            (fitsInt(subscript) &&
             fitsInt(subscript.factorOf(iv) * getStep(own))));
  });
}

/// The values that `value` is computed from or chosen by.
static SmallVector<Value> getInputs(Value value) {
  SmallVector<Value> inputs = getChoices(value);
  if (Operation *op = value.getDefiningOp(); op && !isLoop(op)) {
    llvm::append_range(inputs, op->getOperands());
    for (Region &arm : op->getRegions())
      llvm::append_range(inputs,
                         arm.front().getTerminator()->getOperands().slice(
                             cast<OpResult>(value).getResultNumber(), 1));
  }
  return inputs;
}

static void findVarying(VectorPlan &plan) {
  plan.varying.insert_range(plan.loop.getBody()->getArguments());
  for (bool changed = true; std::exchange(changed, false);)
    plan.loop.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      SmallVector<Value> values(op->getResults());
      if (auto inner = dyn_cast<scf::ForOp>(op))
        llvm::append_range(values, inner.getRegionIterArgs());
      for (Value value : values) {
        if (plan.varies(value))
          continue;
        // A load that no lane may want must not happen for all.
        if (llvm::any_of(getInputs(value),
                         [&](Value source) { return plan.varies(source); }) ||
            (isa<LoadOp>(op) && plan.isMasked(op) &&
             !Bounds(&plan.loop.getBody()->front()).isInRange(*Access::of(op))))
          changed = plan.varying.insert(value).second;
      }
    });
}

static void findNeeded(VectorPlan &plan) {
  SmallVector<Value> work(plan.loop.getYieldedValues());
  auto needAddress = [&](Operation *op) {
    if (const Access access = *Access::of(op); !plan.isStrided(access))
      llvm::append_range(work, access.getIndices());
  };
  plan.loop.getBody()->walk([&](Operation *op) {
    if (isa<StoreOp>(op))
      needAddress(op);
    if (isa<StoreOp>(op) || isBranch(op))
      work.push_back(op->getOperand(0));
    if (op->getNumRegions() != 0)
      llvm::append_range(work, op->getResults());
  });
  while (!work.empty()) {
    Value value = work.pop_back_val();
    if (!plan.varies(value) || !plan.needed.insert(value).second ||
        llvm::is_contained(plan.loop.getBody()->getArguments(), value))
      continue;
    if (auto load = value.getDefiningOp<LoadOp>())
      needAddress(load);
    else
      llvm::append_range(work, getInputs(value));
  }
}

/// A lane has the low 32 bits of an `i64`, which is all that these ops look at.
static bool canWiden(Operation *op) {
  using enum Opcode;
  if (isa<arith::SelectOp>(op))
    return true;
  std::optional<ScalarOperation> operation = getScalarOperation(op);
  if (!operation ||
      llvm::is_contained({Bitcast, FNeO, FEqU}, operation->opcode))
    return false;
  const Type input = op->getOperand(0).getType();
  if (input.isInteger(1))
    return llvm::is_contained({And, Or, Xor, ExtS, ExtU}, operation->opcode);
  if (operation->opcode == Trunc)
    return operation->width == 32;
  if (!input.isInteger(64) ||
      llvm::is_contained({Add, Sub, Mul, And, Or, Xor}, operation->opcode))
    return true;
  return llvm::is_contained({MinS, MaxS, Eq, Ne, LtS, LeS, GtS, GeS},
                            operation->opcode) &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return Bounds(op).getRange(operand).isWithin(Interval::ofInt());
         });
}

static const char *findObstacleIn(Operation *op, const VectorPlan &plan) {
  auto varies = [&](Value value) { return plan.varies(value); };
  if (auto inner = dyn_cast<scf::ForOp>(op)) {
    if (varies(inner.getLowerBound()) || varies(inner.getUpperBound()) ||
        plan.isMasked(op))
      return "an inner loop makes other iterations in each lane";
    return nullptr;
  }
  if (isa<SliceOp>(op) && llvm::any_of(op->getOperands(), varies))
    return "each lane has another array";
  if (op->getNumResults() == 1 && isArith(op) &&
      plan.needed.contains(op->getResult(0)) && !canWiden(op))
    return "it has an operation that vectors lack";
  return nullptr;
}

/// Whether `carried` only gets one float added in each iteration, or none.
static bool isOrderedSum(Value carried, Value next) {
  SmallVector<Value> choices{next};
  if (isa_and_present<arith::SelectOp, scf::IfOp>(next.getDefiningOp()))
    choices = getChoices(next);
  return next.hasOneUse() && carried.hasNUses(choices.size()) &&
         llvm::all_of(choices, [&](Value choice) {
           Operation *op = choice.getDefiningOp();
           return choice == carried ||
                  (choice.hasOneUse() &&
                   isa_and_present<arith::AddFOp, arith::SubFOp>(op) &&
                   (op->getOperand(0) == carried ||
                    (isa<arith::AddFOp>(op) && op->getOperand(1) == carried)));
         });
}

static const char *findReductions(VectorPlan &plan) {
  for (auto [index, carried] : llvm::enumerate(plan.loop.getRegionIterArgs())) {
    using Kind = Reduction::Kind;
    if (std::optional<Reduction> reduction = Reduction::match(plan.loop, index))
      plan.reductions.push_back(reduction->kind == Kind::Sum   ? "add"
                                : reduction->kind == Kind::Min ? "min"
                                                               : "max");
    else if (carried.getType().isF32() &&
             isOrderedSum(carried, plan.loop.getYieldedValues()[index]))
      plan.reductions.push_back("fadd");
    else
      return "each iteration needs a value from the one before";
  }
  return nullptr;
}

/// Whether an inner loop holds both.
static bool shareInnerLoop(Operation *a, Operation *b, scf::ForOp loop) {
  while ((a = a->getParentOp()) != loop)
    if (isLoop(a) && a->isAncestor(b))
      return true;
  return false;
}

static std::optional<Conflict>
findBackwardDependence(VectorPlan &plan, ArrayRef<MemoryUse> uses,
                       const Dependences &dependences) {
  const Direction earlier(plan.loop, Direction::Earlier);
  for (auto [i, source] : llvm::enumerate(uses))
    for (auto [j, sink] : llvm::enumerate(uses)) {
      // A scatter writes its lanes in order.
      const bool isForward =
          i < j || (i == j && !plan.isStrided(*source.access));
      if (isForward && !shareInnerLoop(source.op, sink.op, plan.loop))
        continue;
      if (auto conflict = findConflict(source, sink, earlier, dependences,
                                       &plan.assumptions))
        return conflict;
    }
  return std::nullopt;
}

static bool gainsByReversal(const VectorPlan &plan, ArrayRef<MemoryUse> uses) {
  int balance = 0;
  for (const MemoryUse &use : uses) {
    if (!plan.isStrided(*use.access) && use.access->isStore())
      return false;
    const std::optional<int64_t> stride = use.access->getStride(plan.loop);
    balance += (stride == -1) - (stride == 1);
  }
  return balance > 0 && !llvm::is_contained(plan.reductions, "fadd");
}

std::optional<VectorPlan> VectorPlan::make(scf::ForOp loop,
                                           const LoopFacts &facts,
                                           std::string &obstacle) {
  auto fail = [&](const std::string &why) {
    obstacle = why;
    return std::nullopt;
  };
  const char *why = nullptr;
  auto isForeign = [&](Operation *op) {
    if (isa<CallOp, PutfOp>(op))
      why = "it makes a call";
    else if (isa<WhileOp, ScopeOp>(op))
      why = "a loop or an exit in it is not counted";
    else if (!isArith(op) && !isBranch(op) && !isYield(op) &&
             !isa<LoadOp, StoreOp, AddressOfOp, SliceOp, scf::ForOp>(op))
      why = "it declares, clears or compares arrays";
    return why != nullptr;
  };
  VectorPlan plan{loop};
  if (containsOp(*loop.getBody(), isForeign) || (why = findReductions(plan)))
    return fail(why);
  const SmallVector<MemoryUse, 0> uses = collectMemoryUses(loop, facts.effects);
  if (uses.size() > kMaxAccesses)
    return fail("it has too many accesses to compare");
  for (const MemoryUse &use : uses)
    if (use.access->isStore() && use.access->subscripts.empty())
      return fail("it writes a variable that is in memory");

  findVarying(plan);
  findNeeded(plan);
  if (containsOp(*loop.getBody(), [&](Operation *op) {
        return (why = findObstacleIn(op, plan));
      }))
    return fail(why);
  if (std::optional<Conflict> conflict =
          findBackwardDependence(plan, uses, facts.dependences))
    return fail(conflict->describe());
  plan.isReversed = gainsByReversal(plan, uses);
  return plan;
}
