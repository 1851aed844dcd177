//===- Fission.cpp - Split off the part of a loop that is parallel --------===//
//
//   for i { s = (s + f(i)) % m; putint(s) }
//       =>   for i { t[i] = f(i) }                         in parallel
//            for i { s = (s + t[i]) % m; putint(s) }
//
// This is loop distribution with scalar expansion. The head is the ops that
// depend on no earlier iteration, nor on an op that does. Everything else, such
// as a float sum or output, stays in the second loop and keeps its order. `t`
// has a fixed length, and a longer range is done in strips.
//
//===----------------------------------------------------------------------===//

#include "Sharing.h"

using namespace mlir;
using namespace mlir::sysy;

static constexpr size_t kMaxBuffers = 4;
/// A value that takes no more levels of arithmetic is not worth a buffer.
static constexpr unsigned kMaxCheapDepth = 3;
/// Each of a loop's accesses is compared with each.
static constexpr size_t kMaxUses = 64;

static bool isArithmetic(Operation *op) {
  return op->getNumRegions() == 0 && isPure(op);
}

static bool isCheap(Value value, scf::ForOp loop, unsigned depth = 0) {
  if (!isDefinedIn(value, loop) || value == loop.getInductionVar())
    return true;
  Operation *op = value.getDefiningOp();
  return depth < kMaxCheapDepth && op && isArithmetic(op) && !isDivision(op) &&
         llvm::all_of(
             op->getOperands(),
             [&](Value operand) { return isCheap(operand, loop, depth + 1); });
}

/// The values of the body of `loop` that `op` or an op in it uses.
static SmallVector<Value> getInputs(Operation *op, scf::ForOp loop) {
  SmallVector<Value> inputs;
  op->walk([&](Operation *inner) {
    for (Value operand : inner->getOperands())
      if (operand.getParentBlock() == loop.getBody() &&
          operand != loop.getInductionVar())
        inputs.push_back(operand);
  });
  return inputs;
}

static void chooseHead(Fission &fission, const SharingAnalysis &analysis) {
  scf::ForOp loop = fission.loop;
  const LoopFacts &facts = analysis.facts;
  auto collect = [&](Operation *op) {
    return collectMemoryUses(op, facts.effects, [&](MemoryObject object) {
      return isDeclaredIn(object, loop);
    });
  };
  SmallVector<MemoryUse, 0> all = collect(loop), restSoFar;
  if (all.size() > kMaxUses)
    return;
  bool doesInputOutput = facts.effects.getEffects(loop).doesInputOutput;
  auto isFromHead = [&](Value input) {
    return fission.head.contains(input.getDefiningOp());
  };
  for (Operation &op : loop.getBody()->without_terminator()) {
    SmallVector<MemoryUse, 0> uses = collect(&op);
    Effects effects = facts.effects.getEffects(&op);
    // A head that never ended would hold back earlier iterations' output.
    if (llvm::all_of(getInputs(&op, loop), isFromHead) &&
        !effects.doesInputOutput && !(effects.mayNotEnd && doesInputOutput) &&
        !isa<LocalOp>(op) &&
        !analysis.findWorkerObstacle(&op, fission.mayHang) &&
        !findConflict(all, uses, Direction(loop, Direction::Earlier),
                      facts.dependences) &&
        !findConflict(restSoFar, uses, Direction(loop, Direction::Any),
                      facts.dependences))
      fission.head.insert(&op);
    else
      llvm::append_range(restSoFar, uses);
  }
}

/// Arranges for the rest to have `value`. Returns whether it can.
static bool provide(Fission &fission, Value value) {
  Operation *op = value.getDefiningOp();
  if (!fission.head.contains(op) || fission.recomputed.contains(op))
    return true;
  bool fitsBuffer = value.getType().isInteger(32) || value.getType().isF32();
  if (fitsBuffer && !isCheap(value, fission.loop)) {
    fission.buffered.insert(value);
    return true;
  }
  fission.recomputed.insert(op);
  return isArithmetic(op) && llvm::all_of(op->getOperands(), [&](Value input) {
           return provide(fission, input);
         });
}

std::optional<Fission> Fission::match(scf::ForOp loop,
                                      const SharingAnalysis &analysis) {
  Effects effects = analysis.facts.effects.getEffects(loop);
  Fission fission{.loop = loop, .mayHang = effects.mayNotEnd};
  if (effects.usesTimer ||
      !llvm::isUInt<32>(getStep(loop) * fission.stripLength))
    return std::nullopt;
  chooseHead(fission, analysis);
  for (Operation &op : *loop.getBody())
    if (!fission.head.contains(&op))
      for (Value input : getInputs(&op, loop))
        if (!provide(fission, input))
          return std::nullopt;
  if (fission.head.size() == fission.recomputed.size() ||
      fission.buffered.size() > kMaxBuffers ||
      (!fission.buffered.empty() &&
       isInRecursion(loop, analysis.facts.effects)))
    return std::nullopt;
  return fission;
}

Sharing Fission::rewrite() {
  Location loc = loop.getLoc();
  int64_t length = getMaxTripCount(loop) + 1;
  OpBuilder builder(loop);
  auto buffers = llvm::map_to_vector(buffered, [&](Value value) -> Value {
    return LocalOp::create(
        builder, loc,
        RefType::get(std::min(length, stripLength), value.getType()), "buffer");
  });
  if (!buffers.empty() && length > stripLength)
    cutIntoStrips(loop, stripLength);
  auto buildPlace = [&](OpBuilder &at, Value iv) {
    ExprBuilder b(at.getBlock(), at.getInsertionPoint(), loc);
    return b.resize(b.withConstant<arith::DivSIOp>(
                        b.sub(iv, loop.getLowerBound()), getStep(loop)),
                    at.getI32Type());
  };

  builder.setInsertionPoint(loop);
  IRMapping mapping;
  Value iv = enterNewLoop(builder, loc, loop.getLowerBound(),
                          loop.getUpperBound(), getStep(loop));
  mapping.map(loop.getInductionVar(), iv);
  for (Operation *op : head)
    builder.clone(*op, mapping);
  for (auto [value, buffer] : llvm::zip_equal(buffered, buffers))
    StoreOp::create(builder, loc, mapping.lookup(value), buffer,
                    buildPlace(builder, iv));
  Sharing sharing(getLoopOfInductionVar(iv));
  sharing.testsSubscripts = mayHang;

  builder.setInsertionPointToStart(loop.getBody());
  for (auto [value, buffer] : llvm::zip_equal(buffered, buffers))
    Value(value).replaceAllUsesWith(LoadOp::create(
        builder, loc, buffer, buildPlace(builder, loop.getInductionVar())));
  for (Operation *op : llvm::reverse(head))
    if (!recomputed.contains(op))
      op->erase();
  return sharing;
}
