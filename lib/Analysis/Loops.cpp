//===- Loops.cpp - Simple questions about structured loops ----------------===//

#include "SysY/Analysis/Loops.h"

#include "Analysis/Queries.h"
#include "Analysis/Reductions.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Support/Target.h"

using namespace mlir;
using namespace mlir::sysy;

/// Loop passes look at each nest once for each of its loops, and at pairs of
/// its accesses. These limits keep their time linear in the program.
static constexpr unsigned kMaxLoopOps = 1500;
static constexpr unsigned kMaxNestHeight = 8;

bool sysy::isInnermost(Operation *loop) {
  return !containsOp(loop->getRegion(0), isLoop);
}

bool sysy::isCounted(scf::ForOp loop) {
  std::optional<Word> step = getConstant(loop.getStep());
  return loop.getStep().getType().isInteger(64) && !loop.getUnsignedCmp() &&
         step && *step > 0 && llvm::isUInt<32>(*step);
}

int64_t sysy::getStep(scf::ForOp loop) { return *getConstant(loop.getStep()); }

std::optional<int64_t> sysy::getConstantTripCount(scf::ForOp loop) {
  std::optional<Word> lower = getConstant(loop.getLowerBound());
  std::optional<Word> upper = getConstant(loop.getUpperBound());
  if (!lower || !upper || !llvm::isInt<48>(*lower) || !llvm::isInt<48>(*upper))
    return std::nullopt;
  return llvm::divideCeilSigned(std::max<Word>(*upper - *lower, 0),
                                getStep(loop));
}

bool sysy::hasInvariantBounds(scf::ForOp inner, Operation *outer) {
  return !isDefinedIn(inner.getLowerBound(), outer) &&
         !isDefinedIn(inner.getUpperBound(), outer);
}

unsigned sysy::estimateBodySize(scf::ForOp loop) {
  return std::max(estimateSize(loop) - Target::Size::kLoop, 1U);
}

unsigned sysy::estimateSize(Operation *op) {
  unsigned size = 0;
  op->walk([&](Operation *inner) {
    if (isLoop(inner))
      size += Target::Size::kLoop;
    else if (isa<CallOp, PutfOp>(inner))
      size += Target::Size::kCall;
    else if (!isa<arith::ConstantOp, arith::TruncIOp, arith::ExtSIOp,
                  AddressOfOp, LocalOp>(inner) &&
             !isYield(inner))
      ++size;
  });
  return size;
}

namespace {
struct NestShape {
  unsigned ops = 1;
  unsigned height = 0;
  /// Holds an op with regions of a kind or a form that we never make.
  bool isForeign = false;
};
} // namespace

static NestShape collectLoops(Operation *op, bool matters, unsigned maxOps,
                              SmallVectorImpl<Operation *> &loops) {
  NestShape shape;
  if (op->getNumRegions() == 0)
    return shape;
  matters &= !op->getDiscardableAttr(kColdAttrName) &&
             !op->getDiscardableAttr(kShortAttrName);
  auto loop = dyn_cast<scf::ForOp>(op);
  if (loop ? !isCounted(loop)
           : !isStructured(op) && !isa<FuncOp, ModuleOp>(op)) {
    shape.isForeign = true;
    return shape;
  }
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps()) {
      NestShape part = collectLoops(&inner, matters, maxOps, loops);
      shape.ops += part.ops;
      shape.height = std::max(shape.height, part.height);
      shape.isForeign |= part.isForeign;
    }
  if (isLoop(op) && ++shape.height <= kMaxNestHeight && shape.ops <= maxOps &&
      matters && !shape.isForeign)
    loops.push_back(op);
  return shape;
}

SmallVector<Operation *> sysy::collectLoops(Operation *root, bool ofAnySize) {
  SmallVector<Operation *> loops;
  ::collectLoops(root, /*matters=*/true, ofAnySize ? UINT_MAX : kMaxLoopOps,
                 loops);
  return loops;
}

bool sysy::variesWith(Value value, scf::ForOp loop) {
  llvm::SmallSetVector<Value, 8> sources;
  sources.insert(value);
  for (unsigned i = 0; i < sources.size(); ++i) {
    Value source = sources[i];
    if (!isDefinedIn(source, loop))
      continue;
    if (scf::ForOp owner = getLoopOfInductionVar(source);
        owner && owner != loop)
      continue;
    Operation *op = source.getDefiningOp();
    if (!op || op->getNumRegions() != 0 || isa<CallOp>(op))
      return true;
    sources.insert_range(op->getOperands());
  }
  return false;
}

static bool comesFromLoad(Value value, scf::ForOp loop, unsigned depth) {
  constexpr unsigned kMaxDepth = 6;
  Operation *op = value.getDefiningOp();
  if (!op || !loop->isAncestor(op) || depth > kMaxDepth)
    return false;
  return isa<LoadOp>(op) || llvm::any_of(op->getOperands(), [&](Value operand) {
           return comesFromLoad(operand, loop, depth + 1);
         });
}

bool sysy::testsData(Value condition, scf::ForOp loop) {
  return comesFromLoad(condition, loop, 0);
}

bool sysy::isSum(scf::ForOp loop, unsigned index) {
  std::optional<Reduction> reduction = Reduction::match(loop, index);
  return reduction && reduction->kind == Reduction::Kind::Sum;
}
