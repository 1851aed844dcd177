//===- StoreMerging.cpp - Fill and copy two elements at a time ------------===//
//
//   a[i] = 0; a[i + 1] = 0;            =>    *(long *)&a[i] = 0;
//   a[i] = b[i]; a[i + 1] = b[i + 1];  =>    *(long *)&a[i] = *(long *)&b[i];
//
// Unrolled fills and copies are made of such pairs. A misaligned access traps,
// so the address must be a proved multiple of eight. The first store waits for
// the second, and the second load joins the first; nothing between may touch
// them.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/CFG/Addresses.h"
#include "SysY/Analysis/KnownBits.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Dialect/SysY/SysYOps.h"
#include "SysY/Support/Target.h"
#include "Utils/AvailableValues.h"
#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-store-merging"
ALWAYS_ENABLED_STATISTIC(numFills, "pairs of equal or constant stores merged");
ALWAYS_ENABLED_STATISTIC(numCopies, "pairs of copies merged");

namespace mlir::sysy {
#define GEN_PASS_DEF_STOREMERGING
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

/// A wide store is of two elements.
constexpr int64_t kWideBytes = 2 * RefType::kElementBytes;
/// How many memory ops may lie between the two halves of a pair.
constexpr unsigned kMaxDistance = 16;

namespace {

/// Proves pointers to be multiples of `kWideBytes`, through parameters too.
class Alignments {
public:
  Alignments(ModuleOp module, SymbolTableCollection &symbols);

  bool isAligned(Value pointer) const;

private:
  SymbolTableCollection &symbols;
  DenseSet<Value> alignedParameters;
};

struct Pair {
  /// In the order that they run, and by address.
  LLVM::StoreOp first, second, low, high;
};

} // namespace

bool Alignments::isAligned(Value pointer) const {
  const AddressPath path(pointer);
  WrappedSum offset;
  for (const auto [index, stride] : path.subscripts) {
    if (index)
      offset.expand(index, stride);
    else
      offset.constant = int32_t((offset.constant + stride) % kWideBytes);
  }
  if (offset.constant % kWideBytes != 0 ||
      !llvm::all_of(offset.terms, [](WrappedSum::Term term) {
        return llvm::countr_zero(uint32_t(term.scale)) +
                   computeKnownBits(term.value).countMinTrailingZeros() >=
               llvm::Log2_64(kWideBytes);
      }))
    return false;
  if (auto slot = path.base.getDefiningOp<LLVM::AllocaOp>())
    return slot.getAlignment() >= uint64_t{kWideBytes};
  if (auto address = path.base.getDefiningOp<LLVM::AddressOfOp>())
    return address.getGlobal(symbols).getAlignment() >= uint64_t{kWideBytes};
  return alignedParameters.contains(path.base);
}

/// Presumes each parameter of an internal function aligned, until a call passes
/// it a pointer that is not.
Alignments::Alignments(ModuleOp module, SymbolTableCollection &symbols)
    : symbols(symbols) {
  for (auto function : module.getOps<LLVM::LLVMFuncOp>())
    if (!function.isExternal() &&
        function.getLinkage() == LLVM::Linkage::Internal)
      for (Value parameter : function.getArguments())
        if (isReference(parameter.getType()))
          alignedParameters.insert(parameter);

  SmallVector<std::pair<Value, Value>> passed;
  DenseMap<Value, SmallVector<Value>> passedOn;
  module.walk([&](LLVM::CallOp call) {
    auto callee =
        symbols.lookupSymbolIn<LLVM::LLVMFuncOp>(module, call.getCalleeAttr());
    for (auto [argument, parameter] :
         llvm::zip(call.getArgOperands(), callee.getArguments()))
      if (alignedParameters.contains(parameter))
        passed.emplace_back(argument, parameter);
  });
  SmallVector<Value> misaligned;
  for (auto [argument, parameter] : passed) {
    if (isAligned(argument))
      passedOn[AddressPath(argument).base].push_back(parameter);
    else
      misaligned.push_back(parameter);
  }
  while (!misaligned.empty())
    if (Value parameter = misaligned.pop_back_val();
        alignedParameters.erase(parameter))
      llvm::append_range(misaligned, passedOn.lookup(parameter));
}

/// The store to a neighbouring cell that `first` can wait for.
static std::optional<Pair> findPair(LLVM::StoreOp first, MemoryOps &ops,
                                    const Alignments &alignments) {
  const MemoryOp &access = ops.get(first);
  const MemoryLocation &cell = access.getLocation();
  if (getSizeInBytes(cell.type) != RefType::kElementBytes)
    return std::nullopt;
  for (const MemoryOp &later : ops.getAfter(first).take_front(kMaxDistance)) {
    if (!later.isAccess() || ops.mayAlias(later, access))
      break;
    auto second = dyn_cast<LLVM::StoreOp>(later.op);
    if (!second || later.getLocation().type != cell.type)
      continue;
    const std::optional<int64_t> distance =
        cell.getDistanceTo(later.getLocation());
    if (distance == RefType::kElementBytes &&
        alignments.isAligned(first.getAddr()))
      return Pair{first, second, first, second};
    if (distance == -RefType::kElementBytes &&
        alignments.isAligned(second.getAddr()))
      return Pair{first, second, second, first};
  }
  return std::nullopt;
}

/// Both values in one word, if making it can be left to the loop's preheader.
static Value widenFill(Pair pair, const FlowGraph &graph) {
  Value low = pair.low.getValue(), high = pair.high.getValue();
  CFGLoop *loop = graph.getLoopOf(pair.first->getBlock());
  const auto isFixed = [&](Value value) {
    return loop ? !loop->contains(value.getParentBlock())
                : getConstant(value) == 0;
  };
  if (!isFixed(low) || !isFixed(high) || (low != high && loop))
    return nullptr;
  ExprBuilder b(pair.second);
  ++numFills;
  return buildDoubled(b, low);
}

/// One load for the two that the stores copy, if they are aligned neighbours.
static Value widenCopy(Pair pair, MemoryOps &ops,
                       const Alignments &alignments) {
  auto low = pair.low.getValue().getDefiningOp<LLVM::LoadOp>();
  auto high = pair.high.getValue().getDefiningOp<LLVM::LoadOp>();
  if (!low || !high || !low->hasOneUse() || !high->hasOneUse() ||
      low->getBlock() != high->getBlock())
    return nullptr;
  const MemoryOp &lowCell = ops.get(low), &highCell = ops.get(high);
  if (lowCell.getLocation().getDistanceTo(highCell.getLocation()) !=
          RefType::kElementBytes ||
      !alignments.isAligned(low.getAddr()))
    return nullptr;
  for (const MemoryOp &later : ops.getAfter(low).take_front(kMaxDistance)) {
    if (later.op == high) {
      OpBuilder builder(low);
      ++numCopies;
      return LLVM::LoadOp::create(builder, low.getLoc(), builder.getI64Type(),
                                  low.getAddr());
    }
    // Another pair's store to the low cell may widen, and write the high one.
    if (!later.isAccess() || ops.mayWrite(later, highCell) ||
        (later.op != pair.first && ops.mayWrite(later, lowCell)))
      break;
  }
  return nullptr;
}

namespace {
struct StoreMerging : BodyPass<sysy::impl::StoreMergingBase<StoreMerging>> {
  void prepare() override {
    alignments = std::make_shared<Alignments>(getOperation(), getSymbols());
  }

  void runOnBody(Region &body) override {
    if (Target::of(body.getParentOp()).is32Bit())
      return;
    if (Target::of(body.getParentOp()).getWordBytes() < kWideBytes)
      return;
    const FlowGraph &graph = getGraph();
    MemoryOps ops(body, getEffects());
    DenseSet<Operation *> paired;
    SmallVector<std::pair<Pair, Value>> widened;
    for (LLVM::StoreOp store : body.getOps<LLVM::StoreOp>()) {
      const std::optional<Pair> pair = paired.contains(store)
                                           ? std::nullopt
                                           : findPair(store, ops, *alignments);
      if (!pair || paired.contains(pair->second))
        continue;
      Value wide = widenFill(*pair, graph);
      if (wide || (wide = widenCopy(*pair, ops, *alignments))) {
        paired.insert(pair->second);
        widened.emplace_back(*pair, wide);
      }
    }

    for (auto [pair, wide] : widened) {
      sysy::remark(pair.second, "two elements are stored at once");
      OpBuilder builder(pair.second);
      LLVM::StoreOp::create(builder, pair.second.getLoc(), wide,
                            pair.low.getAddr());
      pair.first.erase();
      pair.second.erase();
    }
  }

  std::shared_ptr<Alignments> alignments;
};
} // namespace
