//===- LowerAddresses.cpp - Turn subscripts into byte offsets -------------===//
//
//   for (k) ... a[k][j + 1]     =>     for (k) ... *((a + 4*j) + 400*k + 4)
//
// The parts of an address add up in any order. Those that change least often go
// first, so that LICM can hoist their sum. Constants go last: a load or a store
// adds 12 bits for free, and neighbours then share all the rest.
//
//===----------------------------------------------------------------------===//

#include "SysY/Analysis/CFG/Addresses.h"
#include "SysY/Support/Target.h"
#include "Utils/BodyPass.h"

#define DEBUG_TYPE "sysy-lower-addresses"
ALWAYS_ENABLED_STATISTIC(numLowered, "addresses lowered");

namespace mlir::sysy {
#define GEN_PASS_DEF_LOWERADDRESSES
#include "SysY/Transforms/CFG/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::cfg;

static void lower(OpOperand &use, const FlowGraph &graph) {
  Operation *user = use.getOwner(), *old = use.get().getDefiningOp();
  const bool isAccessed = &use == getPointerOperand(user);
  const AddressPath path(use.get());
  uint64_t bytes = 0;
  SmallVector<Subscript, 3> variable;
  for (const auto [index, stride] : path.subscripts) {
    const auto [core, constant] = index ? peelConstant(index, isAccessed)
                                        : std::pair(Value(), int64_t{1});
    bytes += uint64_t(constant) * stride;
    if (core)
      variable.push_back({core, stride});
  }
  const auto getDepth = [&](Subscript subscript) {
    return graph.getLoopInfo().getLoopDepth(subscript.index.getParentBlock());
  };
  llvm::stable_sort(variable, [&](Subscript a, Subscript b) {
    return getDepth(a) < getDepth(b);
  });

  ExprBuilder b(old);
  const Type word = Target::of(user).getWordType(user->getContext());
  Value pointer = path.base;
  // A pointer that a loop carries is ready before what the loop adds to it.
  if (!isAccessed && isa<BlockArgument>(pointer) &&
      !pointer.getParentBlock()->isEntryBlock())
    pointer = addBytes(b, pointer, int64_t(std::exchange(bytes, 0)));
  for (const auto [index, stride] : variable)
    pointer = addBytes(b, pointer, b.mul(b.resize(index, word), stride));
  const int64_t near = isAccessed ? llvm::SignExtend64<12>(bytes) : 0;
  pointer = addBytes(b, pointer, int64_t(bytes - near));
  ExprBuilder atUser(user);
  use.set(addBytes(atUser, pointer, near));
  eraseIfUnused(old);
  ++numLowered;
}

namespace {
struct LowerAddresses
    : BodyPass<sysy::impl::LowerAddressesBase<LowerAddresses>> {
  void runOnBody(Region &body) override {
    const FlowGraph &graph = getGraph();
    SmallVector<OpOperand *> uses;
    for (Operation &op : body.getOps())
      if (!isa<LLVM::GEPOp>(op))
        for (OpOperand &use : op.getOpOperands())
          if (use.get().getDefiningOp<LLVM::GEPOp>())
            uses.push_back(&use);
    for (OpOperand *use : uses)
      lower(*use, graph);
  }
};
} // namespace
