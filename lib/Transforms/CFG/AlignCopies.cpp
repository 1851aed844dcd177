//===- AlignCopies.cpp - Copy memory of any alignment with wide loads -----===//
//
//   do { *q = *p; p = p + 1; q = q + 1; } while (p < end)
//   =>
//   if (long) { align p; copy four elements at a time }  then the loop itself
//
// A misaligned access traps. So the first element is copied alone, and again if
// it is aligned. The source is then read in pairs, which are stored whole or in
// halves, as the destination allows. The loop may run up or down.
//
// Reading four elements ahead is right unless the destination lies just ahead
// of the source, where the loop would read what it has written.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/CFG/Addresses.h"
#include "SysY/Dialect/SysY/SysYOps.h"
#include "SysY/Support/Target.h"
#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-align-copies"
ALWAYS_ENABLED_STATISTIC(numCopies, "copies given a path of wide loads");

namespace mlir::sysy {
#define GEN_PASS_DEF_ALIGNCOPIES
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

constexpr int64_t kElementBytes = RefType::kElementBytes;
/// What one iteration of a wide loop copies: two pairs.
constexpr int64_t kChunkBytes = 4 * kElementBytes;
/// A shorter copy would not repay the tests.
constexpr int64_t kMinBytes = 4 * kChunkBytes;

namespace {
/// An address, as one of the loop's pointers and the bytes after it.
struct Place {
  Value locate(ExprBuilder &b, ValueRange pointers, int64_t extra = 0) const {
    return addBytes(b, pointers[pointer], bytes + extra);
  }

  unsigned pointer;
  int64_t bytes;
};

struct Copy {
  Place from, to, tested;
  Value end;
  /// 1 or -1.
  int64_t direction;
};
} // namespace

static std::optional<Place> matchPlace(Value address, Block *body) {
  for (BlockArgument pointer : body->getArguments())
    if (const std::optional<int64_t> bytes = getOffsetFrom(pointer, address))
      return Place{pointer.getArgNumber(), *bytes};
  return std::nullopt;
}

/// A loop, as `--sysy-strength-reduce` leaves it, that does nothing but copy.
static std::optional<Copy> matchCopy(const Loop &loop) {
  Block *body = loop.header;
  auto branch = dyn_cast<cf::CondBranchOp>(body->back());
  auto test =
      branch ? branch.getCondition().getDefiningOp<LLVM::ICmpOp>() : nullptr;
  const auto accesses = llvm::filter_to_vector(
      llvm::make_pointer_range(body->without_terminator()),
      [](Operation *op) { return !isPureOp(op); });
  if (!test || branch.getTrueDest() != body || branch.getBranchWeights() ||
      accesses.size() != 2 || !loop.isInvariant(test.getRhs()))
    return std::nullopt;
  auto load = dyn_cast<LLVM::LoadOp>(accesses.front());
  auto store = dyn_cast<LLVM::StoreOp>(accesses.back());
  const bool rises = test.getPredicate() == LLVM::ICmpPredicate::slt;
  if (!load || !store || store.getValue() != load.getResult() ||
      getSizeInBytes(load.getType()) != kElementBytes ||
      !(rises || test.getPredicate() == LLVM::ICmpPredicate::sgt))
    return std::nullopt;

  const int64_t direction = rises ? 1 : -1;
  for (auto [pointer, next] :
       llvm::zip(body->getArguments(), branch.getTrueOperands()))
    if (getOffsetFrom(pointer, next) != direction * kElementBytes)
      return std::nullopt;
  const std::optional<Place> from = matchPlace(load.getAddr(), body),
                             to = matchPlace(store.getAddr(), body),
                             tested = matchPlace(test.getLhs(), body);
  if (!from || !to || !tested || tested->bytes != direction * kElementBytes)
    return std::nullopt;
  return Copy{*from, *to, {tested->pointer, 0}, test.getRhs(), direction};
}

static SmallVector<Value> advance(ExprBuilder &b, ValueRange pointers,
                                  Value bytes) {
  return llvm::map_to_vector(
      pointers, [&](Value pointer) { return addBytes(b, pointer, bytes); });
}

/// A loop that copies chunks, and leaves at least one element to `loop`.
static Block *addWideLoop(const Loop &loop, const Copy &copy, Value lastChunk,
                          bool storesHalves) {
  Block *block = createBlockLike(loop.header);
  const Location loc = loop.getLoc();
  ExprBuilder b(block, block->end(), loc);
  const Type i32 = b.getBuilder().getI32Type(),
             i64 = b.getBuilder().getI64Type();
  const ValueRange pointers = block->getArguments();
  const int64_t lowest = copy.direction > 0 ? 0 : kElementBytes - kChunkBytes;
  SmallVector<std::pair<int64_t, Value>, 2> pairs;
  for (const int64_t offset : {lowest, lowest + 2 * kElementBytes})
    pairs.emplace_back(
        offset, LLVM::LoadOp::create(b.getBuilder(), loc, i64,
                                     copy.from.locate(b, pointers, offset)));
  const auto store = [&](Value value, int64_t offset) {
    LLVM::StoreOp::create(b.getBuilder(), loc, value,
                          copy.to.locate(b, pointers, offset));
  };
  for (auto [offset, pair] : pairs) {
    store(storesHalves ? b.resize(pair, i32) : pair, offset);
    if (storesHalves)
      store(b.resize(b.withConstant<arith::ShRSIOp>(pair, 32), i32),
            offset + kElementBytes);
  }
  const SmallVector<Value> next =
      advance(b, pointers, b.constant(i64, copy.direction * kChunkBytes));
  Value more = b.create<LLVM::ICmpOp>(
      copy.direction > 0 ? LLVM::ICmpPredicate::slt : LLVM::ICmpPredicate::sgt,
      next[copy.tested.pointer], lastChunk);
  cf::CondBranchOp::create(b.getBuilder(), loc, more, block, next, loop.header,
                           next);
  return block;
}

static void addWidePath(const Loop &loop, const Copy &copy) {
  using enum arith::CmpIPredicate;
  const Location loc = loop.getLoc();
  const SmallVector<Value> starts = loop.getEntry().getValues();
  loop.preheader->back().erase();
  ExprBuilder b(loop.preheader, loop.preheader->end(), loc);
  const auto toInteger = [&](Value pointer) {
    return b.create<LLVM::PtrToIntOp>(b.getBuilder().getI64Type(), pointer);
  };
  const auto getLead = [&](Value ahead, Value behind) {
    Value first = toInteger(ahead), second = toInteger(behind);
    return copy.direction > 0 ? b.sub(first, second) : b.sub(second, first);
  };
  const auto branchUnless = [&](Value condition) {
    auto *onward = new Block;
    onward->insertBefore(loop.header);
    cf::CondBranchOp::create(b.getBuilder(), loc, condition, onward,
                             ValueRange(), loop.header, starts);
    b = ExprBuilder(onward, onward->end(), loc);
  };
  branchUnless(b.compare(sge, getLead(copy.end, starts[copy.tested.pointer]),
                         kMinBytes));
  Value from = copy.from.locate(b, starts), to = copy.to.locate(b, starts);
  Value lead = getLead(to, from);
  branchUnless(b.compare(uge, lead, kChunkBytes));

  LLVM::StoreOp::create(b.getBuilder(), loc,
                        LLVM::LoadOp::create(b.getBuilder(), loc,
                                             b.getBuilder().getI32Type(), from),
                        to);
  // Going down, the first element must be the upper one of its pair.
  Value odd = b.withConstant<arith::AndIOp>(toInteger(from), kElementBytes);
  const SmallVector<Value> aligned =
      advance(b, starts, copy.direction > 0 ? odd : b.add(odd, -kElementBytes));
  Value lastChunk = addBytes(b, copy.end, -copy.direction * kChunkBytes);
  Value areAlike =
      b.compare(eq, b.withConstant<arith::AndIOp>(lead, kElementBytes), 0);
  Block *whole = addWideLoop(loop, copy, lastChunk, /*storesHalves=*/false),
        *halves = addWideLoop(loop, copy, lastChunk, /*storesHalves=*/true);
  cf::CondBranchOp::create(b.getBuilder(), loc, areAlike, whole, aligned,
                           halves, aligned);
}

namespace {
struct AlignCopies : BodyPass<sysy::impl::AlignCopiesBase<AlignCopies>> {
  void runOnBody(Region &body) override {
    if (Target::of(body.getParentOp()).is32Bit() ||
        body.getOps<LLVM::ICmpOp>().empty())
      return;
    for (const Loop &loop : getGraphWithCanonicalLoops(body).getLoops())
      if (const std::optional<Copy> copy = matchCopy(loop)) {
        sysy::remark(loop.getLoc(), "a long copy loads two elements at once");
        addWidePath(loop, *copy);
        ++numCopies;
      }
  }
};
} // namespace
