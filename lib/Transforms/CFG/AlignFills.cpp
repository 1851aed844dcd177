//===- AlignFills.cpp - Fill memory of any alignment with wide stores -----===//
//
//   do { *p = v; p = p + 1; } while (p < end)
//   =>
//   p[0] = end[-1] = v; then 64-bit stores of (v, v) for all between
//
// A misaligned access traps, so the first and the last element are stored
// alone. Storing an element twice does no harm, which saves all tests at the
// ends. A short fill keeps its loop.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/CFG/Addresses.h"
#include "SysY/Dialect/SysY/SysYOps.h"
#include "SysY/Support/Target.h"
#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-align-fills"
ALWAYS_ENABLED_STATISTIC(numFills, "fills given a path of wide stores");

namespace mlir::sysy {
#define GEN_PASS_DEF_ALIGNFILLS
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// A wide store is of two elements.
constexpr int64_t kWideBytes = 2 * RefType::kElementBytes;
/// What one iteration of the wide loop stores.
constexpr int64_t kChunkBytes = 4 * kWideBytes;

namespace {
struct Fill {
  LLVM::StoreOp store;
  /// How far the stored element lies after the loop's pointer.
  int64_t offset;
  Value start, end;
  Edge exit;
};
} // namespace

/// A loop, as `--sysy-strength-reduce` leaves it, that does nothing but fill.
static std::optional<Fill> matchFill(const Loop &loop) {
  Block *body = loop.header;
  auto branch = dyn_cast<cf::CondBranchOp>(body->back());
  auto test =
      branch ? branch.getCondition().getDefiningOp<LLVM::ICmpOp>() : nullptr;
  auto stores = body->getOps<LLVM::StoreOp>();
  if (!test || test.getPredicate() != LLVM::ICmpPredicate::slt ||
      branch.getTrueDest() != body || body->getNumArguments() != 1 ||
      !llvm::hasSingleElement(stores))
    return std::nullopt;

  LLVM::StoreOp store = *stores.begin();
  Value pointer = body->getArgument(0), next = branch.getTrueOperand(0);
  const std::optional<int64_t> offset = getOffsetFrom(pointer, store.getAddr());
  const auto isInvariant = [&](Value value) { return loop.isInvariant(value); };
  if (!offset || getOffsetFrom(pointer, next) != RefType::kElementBytes ||
      test.getLhs() != next || !isInvariant(test.getRhs()) ||
      !isInvariant(store.getValue()) ||
      getSizeInBytes(store.getValue().getType()) != RefType::kElementBytes ||
      !llvm::all_of(branch.getFalseOperands(), isInvariant) ||
      pointer.isUsedOutsideOfBlock(body) ||
      !llvm::all_of(body->without_terminator(), [&](Operation &op) {
        return &op == store ||
               (isPureOp(&op) && !op.isUsedOutsideOfBlock(body));
      }))
    return std::nullopt;
  return Fill{store, *offset, loop.getEntry().translate(pointer), test.getRhs(),
              Edge(body, 1)};
}

static void storeChunk(ExprBuilder &b, Value wide, Value pointer) {
  for (int64_t offset = 0; offset < kChunkBytes; offset += kWideBytes)
    LLVM::StoreOp::create(b.getBuilder(), b.getLoc(), wide,
                          addBytes(b, pointer, offset));
}

static void addWidePath(const Loop &loop, Fill fill) {
  const Location loc = fill.store.getLoc();
  const auto appendBlock = [&] {
    auto *block = new Block;
    block->insertBefore(loop.header);
    return block;
  };
  const auto atEndOf = [&](Block *block) {
    return ExprBuilder(block, block->end(), loc);
  };
  Block *setUp = appendBlock(), *chunks = appendBlock(), *rest = appendBlock();

  loop.preheader->back().erase();
  ExprBuilder b = atEndOf(loop.preheader);
  const auto toInteger = [&](Value pointer) -> Value {
    return LLVM::PtrToIntOp::create(b.getBuilder(), loc,
                                    b.getBuilder().getI64Type(), pointer);
  };
  const auto getExcess = [&](Value pointer) {
    return b.withConstant<arith::AndIOp>(toInteger(pointer),
                                         RefType::kElementBytes);
  };
  Value endAddress = toInteger(fill.end);
  Value span = b.sub(endAddress, toInteger(fill.start));
  Value isLong =
      b.compare(arith::CmpIPredicate::sge, span, kChunkBytes + kWideBytes);
  cf::CondBranchOp::create(b.getBuilder(), loc, isLong, setUp, ValueRange(),
                           loop.header, fill.start);

  b = atEndOf(setUp);
  Value value = fill.store.getValue();
  Value first = addBytes(b, fill.start, fill.offset);
  Value bytes = b.withConstant<arith::AndIOp>(
      b.add(span, RefType::kElementBytes - 1), -RefType::kElementBytes);
  Value end = addBytes(b, first, bytes);
  for (Value element : {first, addBytes(b, end, -RefType::kElementBytes)})
    LLVM::StoreOp::create(b.getBuilder(), loc, value, element);
  Value wide = buildDoubled(b, value);
  Value lastChunk =
      addBytes(b, end, b.add(b.negate(getExcess(end)), -kChunkBytes));
  cf::BranchOp::create(b.getBuilder(), loc, chunks,
                       addBytes(b, first, getExcess(first)));

  b = atEndOf(chunks);
  Value pointer = chunks->addArgument(first.getType(), loc);
  storeChunk(b, wide, pointer);
  Value next = addBytes(b, pointer, kChunkBytes);
  Value more = LLVM::ICmpOp::create(b.getBuilder(), loc,
                                    LLVM::ICmpPredicate::slt, next, lastChunk);
  cf::CondBranchOp::create(b.getBuilder(), loc, more, chunks, next, rest,
                           ValueRange());

  b = atEndOf(rest);
  storeChunk(b, wide, lastChunk);
  cf::BranchOp::create(b.getBuilder(), loc, fill.exit.to(),
                       fill.exit.getValues());
}

namespace {
struct AlignFills : BodyPass<sysy::impl::AlignFillsBase<AlignFills>> {
  void runOnBody(Region &body) override {
    if (body.getOps<LLVM::ICmpOp>().empty() ||
        Target::of(body.getParentOp()).getWordBytes() < kWideBytes)
      return;
    const FlowGraph &graph = getGraphWithCanonicalLoops(body);
    for (const Loop &loop : graph.getLoops())
      if (const std::optional<Fill> fill = matchFill(loop)) {
        sysy::remark(fill->store, "a long fill stores two elements at once");
        addWidePath(loop, *fill);
        ++numFills;
      }
  }
};
} // namespace
