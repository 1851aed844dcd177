//===- Cost.cpp - The time and the registers that a vector loop takes -----===//
//
// The figures are those of the SpacemiT X60, as LLVM describes it. One pipe
// computes and one moves data. An instruction holds its pipe for as long as its
// whole group needs, however few lanes are in use, and the next that needs its
// result waits for all of it.
//
//===----------------------------------------------------------------------===//

#include "Dialect/RISCV/Vectors.h"
#include "Transforms/Loop/Vector/Vectorize.h"

using namespace mlir;
using namespace mlir::sysy;
using lanes::isVector;

/// Cycles for each register of a group.
static constexpr double kPlain = 2, kDivide = 24, kFloatDivide = 40,
                        kOrderedSum = 24;

static constexpr double kLatency = VectorCost::kLatency;

/// How much of the less busy pipe's time is not hidden behind the other's.
static constexpr double kUnhidden = 0.6;

/// A loop's own instructions, and the addresses of an access.
static constexpr double kLoopCycles = 4, kScalarCycles = 0.3;

/// Of the 32 registers, those that the allocator keeps for masks.
static constexpr unsigned kMaskRegisters = 3;

static double getCyclesPerRegister(Operation *op) {
  if (auto reduce = dyn_cast<lanes::ReduceOp>(op))
    return reduce.getName() == "fadd" ? kOrderedSum : kPlain;
  auto apply = dyn_cast<lanes::ApplyOp>(op);
  if (!apply)
    return kPlain;
  const lanes::Operator &known = apply.getOperator();
  if (known.input == lanes::Operator::Elements::Truths)
    return 0;
  if (known.opcode >= Opcode::DivS && known.opcode <= Opcode::RemU)
    return kDivide;
  return known.opcode == Opcode::FDiv ? kFloatDivide : kPlain;
}

double VectorCost::ofOp(Operation *op, unsigned group) {
  return getCyclesPerRegister(op) * group;
}

static double ofBlock(Block &block, const VectorLoop &vector, unsigned group,
                      double lanes, VectorCost::TripCounts trips) {
  double moving = 0, computing = 0, rest = 0;
  for (Operation &op : block) {
    if (auto inner = dyn_cast<scf::ForOp>(op)) {
      rest += trips(vector.origins.at(inner)) *
              (ofBlock(*inner.getBody(), vector, group, lanes, trips) + 1);
    } else if (auto branch = dyn_cast<scf::IfOp>(op)) {
      rest +=
          std::max(ofBlock(*branch.thenBlock(), vector, group, lanes, trips),
                   ofBlock(*branch.elseBlock(), vector, group, lanes, trips));
    } else if (isa<lanes::LoadOp, lanes::StoreOp>(op)) {
      // Any other than a dense access takes a cycle for each lane.
      Value spread = op.getOperand(2);
      const bool isDense = !isVector(spread) && getConstant(spread) == 1;
      moving += std::max(kPlain * group, isDense ? 0 : lanes) + kLatency;
    } else if (lanes::isLanesOp(&op)) {
      computing += getCyclesPerRegister(&op) * group + kLatency;
    } else if (!isa<arith::ConstantOp>(op)) {
      rest += kScalarCycles;
    }
  }
  return std::max(moving, computing) + kUnhidden * std::min(moving, computing) +
         rest;
}

double VectorCost::ofStrip(const VectorLoop &vector, unsigned group,
                           double lanes, TripCounts trips) {
  scf::ForOp strips = vector.strips;
  return kLoopCycles + ofBlock(*strips.getBody(), vector, group, lanes, trips);
}

/// The most groups that are live at once in `block`, if `live` are at its end.
static size_t findPressure(Block &block, DenseSet<Value> live) {
  size_t most = live.size();
  for (Operation &op : llvm::reverse(block)) {
    // A product that is added in place needs room beside its factors.
    auto apply = dyn_cast<lanes::ApplyOp>(op);
    const bool copies = apply && apply.getInputs().size() == 3 &&
                        live.contains(apply.getInputs().back());
    for (Value result : op.getResults())
      live.erase(result);
    const DenseSet<Value> after = live;
    op.walk([&](Operation *inner) {
      for (Value operand : inner->getOperands())
        if (isVector(operand) && !lanes::isMask(operand) &&
            !isDefinedIn(operand, &op) && inner != &op)
          live.insert(operand);
    });
    for (Region &region : op.getRegions())
      most = std::max(most,
                      findPressure(region.front(), isLoop(&op) ? live : after));
    for (Value operand : op.getOperands())
      if (isVector(operand) && !lanes::isMask(operand))
        live.insert(operand);
    most = std::max<size_t>(most, live.size() + copies);
  }
  return most;
}

unsigned VectorCost::countSpareGroups(const VectorLoop &vector,
                                      unsigned group) {
  const size_t groups = (riscv::kVectorRegisterCount - kMaskRegisters) / group;
  return groups - std::min(groups, findPressure(*vector.body, {}));
}

unsigned VectorCost::getMaxGroup(const VectorLoop &vector) {
  const size_t pressure = findPressure(*vector.body, {});
  unsigned group = lanes::kMaxGroup;
  while (group != 0 &&
         (riscv::kVectorRegisterCount - kMaskRegisters) / group < pressure)
    group /= 2;
  return group;
}
