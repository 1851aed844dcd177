//===- Allocate.cpp - Register allocation on SSA form ---------------------===//
//
// In SSA form, values can be given registers without backtracking as soon as no
// point has more of them live than there are registers. So allocation is three
// phases in a row: spill, assign slots, colour.
//
// Callees go first. A call then clobbers only what its callee really writes.
//
//===----------------------------------------------------------------------===//

#include "Allocator.h"

#include "Dialect/RISCV/Words.h"
#include "SysY/Transforms/RISCV/Cleanup.h"
#include "SysY/Transforms/RISCV/Passes.h"

namespace mlir::riscv {
#define GEN_PASS_DEF_ALLOCATE
#include "SysY/Transforms/RISCV/Passes.h.inc"
} // namespace mlir::riscv

using namespace mlir;
using namespace mlir::riscv;

/// Two operands, and one register that a join may keep free.
constexpr unsigned kMinRegisters = 3;

/// The first `limit` registers of each class, taking caller-saved and
/// callee-saved ones in turn so that both kinds are exercised.
static RegisterSet reducedRegisters(unsigned limit) {
  RegisterSet set = 0;
  for (RegClass regClass : {RegClass::Int, RegClass::Float})
    for (unsigned count = 0; count < std::min(limit, 32U); ++count) {
      RegisterSet left = kAllocatable & setOf(regClass) & ~set;
      RegisterSet wanted = count % 2 ? kCalleeSaved : kArgumentRegisters;
      if (left)
        set |= setOf(llvm::countr_zero(left & wanted ? left & wanted : left));
    }
  return set;
}

/// Keeps `values` in the frame from their definitions on, so that none is live
/// in a register across blocks.
static void keepInFrame(FuncOp func, ArrayRef<Value> values) {
  OpBuilder builder(func.getBody());
  auto locals = AreaOp::create(builder, func.getLoc(),
                               allocated(func.getContext(), kSp), Area::locals);
  auto offset =
      static_cast<int64_t>(llvm::alignTo(func.getLocals(), wordBytesAt(func)));
  for (Value value : values) {
    for (OpOperand &use : llvm::make_early_inc_range(value.getUses())) {
      Operation *user = use.getOwner();
      if (user->getBlock() == value.getParentBlock())
        continue;
      builder.setInsertionPoint(user);
      use.set(createWholeLoad(builder, user->getLoc(), func, classOf(value),
                              locals, offset));
    }
    builder.setInsertionPointAfterValue(value);
    createWholeStore(builder, value.getLoc(), func, value, locals, offset);
    offset += wordBytesAt(func);
  }
  locals->moveBefore(&func.getBody().front().front());
  func.setLocals(offset);
}

static void allocate(FuncOp func, RegisterSet registers) {
  eraseUnreachableBlocks(func);
  eraseDeadCode(func);
  splitCriticalEdges(func);
  ControlFlow flow(func);

  std::optional<Liveness> liveness;
  liveness.emplace(flow, Liveness::Of::Registers, /*bounded=*/true);
  if (!liveness->getSkipped().empty()) {
    keepInFrame(func, liveness->getSkipped());
    liveness.emplace(flow, Liveness::Of::Registers);
  }
  spill(flow, *liveness, registers);
  eraseDeadCode(func);
  color(flow, registers, assignSlots(flow));
  eraseDeadCode(func);
  func.setStage(Stage::Allocated);
}

namespace {
struct Allocate : riscv::impl::AllocateBase<Allocate> {
  using Base::Base;

  void runOnOperation() override {
    auto functions =
        functionsAt(getOperation(), Stage::Selected, getArgument());
    if (registerLimit && registerLimit < kMinRegisters)
      functions = emitError(getOperation().getLoc())
                  << "the allocator needs at least " << kMinRegisters
                  << " registers of each class";
    if (failed(functions))
      return signalPassFailure();
    waiting.clear();
    written.clear();
    for (FuncOp func : *functions)
      waiting[func.getSymNameAttr()] = func;
    for (FuncOp func : *functions)
      allocateFrom(func.getSymNameAttr());
  }

  /// Allocates the function `name` after its callees, and returns what calling
  /// it clobbers. Within a recursion, that is all that the convention allows.
  RegisterSet allocateFrom(StringAttr name) {
    FuncOp func = waiting.lookup(name);
    if (!func)
      return written.lookup_or(name, kCallerSaved);
    waiting.erase(name);

    RegisterSet clobbers = 0;
    for (Operation &op : func.getOps()) {
      if (auto call = dyn_cast<CallOp>(op))
        call.setClobbers(allocateFrom(call.getCalleeAttr().getAttr()));
      // The assembler's `tail` builds its target's address in t1.
      if (auto call = dyn_cast<TailCallOp>(op))
        clobbers |= allocateFrom(call.getCalleeAttr().getAttr()) | setOf(kT1);
    }
    allocate(func,
             registerLimit ? reducedRegisters(registerLimit) : kAllocatable);
    for (Operation &op : func.getOps())
      clobbers |= writtenBy(&op);
    return written[name] =
               exactClobbers ? clobbers & kCallerSaved : kCallerSaved;
  }

  DenseMap<StringAttr, FuncOp> waiting;
  DenseMap<StringAttr, RegisterSet> written;
};
} // namespace
