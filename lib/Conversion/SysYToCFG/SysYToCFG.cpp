//===- SysYToCFG.cpp - Turn regions into branches -------------------------===//
//
// One walk moves each op to the end of the block being built, so the time is
// linear at any depth. A region's terminator jumps to the block that the op
// around it has set aside, which is why no exit needs a flag:
//
//   while (a && b) { if (c) break; f(); }
//   =>
//   head:  cond_br a, right, done
//   right: cond_br b, body, done
//   body:  cond_br c, done, rest
//   rest:  call f; br head
//
//===----------------------------------------------------------------------===//

#include "Dialect/Lanes/Lanes.h"
#include "MemoryLowering.h"
#include "SysY/Analysis/IntExpr.h"
#include "SysY/Conversion/Passes.h"
#include "SysY/Dialect/SysY/Level.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_CONVERTSYSYTOCFG
#include "SysY/Conversion/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// How much likelier than a slow fallback the other way is.
constexpr int32_t kHotWeight = 1000;

static bool isCold(Operation &op) {
  return op.getDiscardableAttr("sysy.cold") != nullptr;
}

namespace {

/// The symbols that `sysy.putf` needs: the runtime function and its formats.
class FormatStrings {
public:
  explicit FormatStrings(ModuleOp module) : module(module) {}

  LLVM::LLVMFuncOp getPutf(Location loc) {
    if (!putf) {
      OpBuilder builder = OpBuilder::atBlockBegin(module.getBody());
      MLIRContext *context = module.getContext();
      putf = LLVM::LLVMFuncOp::create(
          builder, loc, "putf",
          LLVM::LLVMFunctionType::get(LLVM::LLVMVoidType::get(context),
                                      LLVM::LLVMPointerType::get(context),
                                      /*isVarArg=*/true));
    }
    return putf;
  }

  LLVM::GlobalOp getFormat(Location loc, StringAttr format) {
    LLVM::GlobalOp &global = formats[format];
    if (!global) {
      OpBuilder builder(getPutf(loc));
      const std::string text = format.str() + '\0';
      // No name in the source has a dot, so this one clashes with none.
      global = LLVM::GlobalOp::create(
          builder, loc,
          LLVM::LLVMArrayType::get(builder.getI8Type(), text.size()),
          /*isConstant=*/true, LLVM::Linkage::Internal,
          "putf.format." + std::to_string(formats.size()),
          builder.getStringAttr(text));
    }
    return global;
  }

private:
  ModuleOp module;
  LLVM::LLVMFuncOp putf;
  DenseMap<StringAttr, LLVM::GlobalOp> formats;
};

class FunctionLowering {
public:
  FunctionLowering(LLVM::LLVMFuncOp function, FormatStrings &strings)
      : function(function), strings(strings), builder(function.getContext()),
        memory(builder, Target::of(function)) {}

  void lowerBody(Block &body, bool keepVariables);

private:
  void lowerOps(Block &block);
  void lowerRegion(Block &block, Block *next);
  void lowerOp(Operation *op);
  void lowerTerminator(Operation *op, Block *next);
  void lowerIf(Operation *op);
  void lower(WhileOp op);
  void lower(scf::ForOp op);
  void lower(ScopeOp op);
  void lower(CallOp op);
  void lower(PutfOp op);
  void lowerToValue(Operation *logical);
  void branchOn(Value condition, Block *ifTrue, Block *ifFalse, Location loc);
  void branchOnLogical(Operation *op, Block *ifTrue, Block *ifFalse);

  bool isReachable() const { return builder.getBlock() != nullptr; }
  void jump(Location loc, Block *target, ValueRange values);
  bool start(Block *block, ValueRange replaced = {});

  LLVM::LLVMFuncOp function;
  FormatStrings &strings;
  /// Points at the end of the block being built, or nowhere after an exit.
  OpBuilder builder;
  MemoryLowering memory;
  /// Where exits go. A return with no target leaves the function.
  Block *breakTarget = nullptr, *continueTarget = nullptr,
        *returnTarget = nullptr;
  /// `&&`, `||` and `!` that wait for their user to say where they branch.
  DenseSet<Operation *> deferred;
  /// Arms that hold a slow fallback.
  DenseSet<Block *> coldBlocks;
};

} // namespace

/// A block that is in no region yet, with an argument for each of `values`.
static Block *newBlock(ValueRange values = {}) {
  auto *block = new Block;
  for (Value value : values)
    block->addArgument(value.getType(), value.getLoc());
  return block;
}

/// Goes on in `block`, whose arguments stand for `replaced`. If nothing leads
/// there, deletes it instead and returns false.
bool FunctionLowering::start(Block *block, ValueRange replaced) {
  if (block->hasNoPredecessors()) {
    delete block;
    builder.clearInsertionPoint();
    return false;
  }
  function.getBody().push_back(block);
  builder.setInsertionPointToEnd(block);
  for (auto [value, argument] : llvm::zip(replaced, block->getArguments()))
    Value(value).replaceAllUsesWith(argument);
  return true;
}

void FunctionLowering::jump(Location loc, Block *target, ValueRange values) {
  cf::BranchOp::create(builder, loc, target, values);
}

/// Whether all that happens to the result of `op` is that the next op branches
/// on it, perhaps after negating it.
static bool isOnlyBranchedOn(Operation *op) {
  if (!op->hasOneUse())
    return false;
  Operation *user = op->getNextNode();
  while (isa<arith::ConstantOp>(user))
    user = user->getNextNode();
  if (user != *op->user_begin())
    return false;
  if (isa<arith::XOrIOp>(user))
    return getNegated(user->getResult(0)) && isOnlyBranchedOn(user);
  return isBranch(user) ||
         (isYield(user) && isShortCircuit(user->getParentOp()));
}

void FunctionLowering::branchOn(Value condition, Block *ifTrue, Block *ifFalse,
                                Location loc) {
  Operation *op = condition.getDefiningOp();
  if (!op || !deferred.erase(op)) {
    auto branch =
        cf::CondBranchOp::create(builder, loc, condition, ifTrue, ifFalse);
    if (coldBlocks.contains(ifTrue) != coldBlocks.contains(ifFalse))
      branch.setBranchWeights(
          {{coldBlocks.contains(ifTrue) ? 1 : kHotWeight,
            coldBlocks.contains(ifFalse) ? 1 : kHotWeight}});
    return;
  }
  if (Value negated = getNegated(condition))
    branchOn(negated, ifFalse, ifTrue, loc);
  else
    branchOnLogical(op, ifTrue, ifFalse);
  op->dropAllUses();
  op->erase();
}

void FunctionLowering::branchOnLogical(Operation *op, Block *ifTrue,
                                       Block *ifFalse) {
  Block *right = newBlock();
  if (isa<AndOp>(op))
    branchOn(op->getOperand(0), right, ifFalse, op->getLoc());
  else
    branchOn(op->getOperand(0), ifTrue, right, op->getLoc());
  if (!start(right))
    return;
  Block &body = op->getRegion(0).front();
  lowerOps(body);
  if (auto yield = dyn_cast<YieldOp>(body.getTerminator());
      yield && isReachable())
    branchOn(yield.getOperand(0), ifTrue, ifFalse, op->getLoc());
  else if (isReachable())
    lowerTerminator(body.getTerminator(), nullptr);
}

void FunctionLowering::lowerToValue(Operation *logical) {
  const Location loc = logical->getLoc();
  Block *ifTrue = newBlock(), *ifFalse = newBlock();
  Block *next = newBlock(logical->getResults());
  branchOnLogical(logical, ifTrue, ifFalse);
  for (auto [block, value] : {std::pair(ifTrue, 1), {ifFalse, 0}})
    if (start(block))
      jump(loc, next, createConstant(builder, loc, builder.getI1Type(), value));
  start(next, logical->getResults());
}

/// Lowers a `sysy.if` or an `scf.if`. An arm that does nothing gets no block.
void FunctionLowering::lowerIf(Operation *op) {
  Block *next = newBlock(op->getResults());
  const auto getTarget = [&](Region &arm) {
    const bool isEmpty = arm.empty() || (isYield(&arm.front().front()) &&
                                         op->getNumResults() == 0);
    Block *target = isEmpty ? next : newBlock();
    if (llvm::any_of(arm.getOps(), isCold))
      coldBlocks.insert(target);
    return target;
  };
  const std::array targets{getTarget(op->getRegion(0)),
                           getTarget(op->getRegion(1))};
  branchOn(op->getOperand(0), targets[0], targets[1], op->getLoc());
  for (auto [arm, target] : llvm::zip(op->getRegions(), targets))
    if (coldBlocks.erase(target); target != next && start(target))
      lowerRegion(arm.front(), next);
  start(next, op->getResults());
}

void FunctionLowering::lower(WhileOp op) {
  Block &body = *op.getBody();
  const llvm::SaveAndRestore header(continueTarget,
                                    newBlock(body.getArguments()));
  const llvm::SaveAndRestore next(breakTarget, newBlock(op.getResults()));
  jump(op.getLoc(), continueTarget, op.getInits());
  start(continueTarget, body.getArguments());
  lowerRegion(body, nullptr);
  start(breakTarget, op.getResults());
}

/// The loop is tested once before it starts, and then at its bottom. The flag
/// on the increment is what remains of the proof that it ends.
void FunctionLowering::lower(scf::ForOp op) {
  const Location loc = op.getLoc();
  Block &body = *op.getBody();
  Block *header = newBlock(body.getArguments()),
        *next = newBlock(op.getResults());
  const auto test = [&](Value iv, ValueRange carried) {
    Value more =
        arith::CmpIOp::create(builder, loc,
                              op.getUnsignedCmp() ? arith::CmpIPredicate::ult
                                                  : arith::CmpIPredicate::slt,
                              iv, op.getUpperBound());
    SmallVector<Value> arguments{iv};
    llvm::append_range(arguments, carried);
    return cf::CondBranchOp::create(builder, loc, more, header, arguments, next,
                                    carried);
  };

  test(op.getLowerBound(), op.getInitArgs());
  start(header, body.getArguments());
  lowerOps(body);
  if (isReachable()) {
    // A raised loop has the place of its increment after its own.
    auto both = dyn_cast<FusedLoc>(loc);
    auto iv = arith::AddIOp::create(builder,
                                    both && both.getLocations().size() == 2
                                        ? both.getLocations().back()
                                        : loc,
                                    header->getArgument(0), op.getStep());
    if (!op.getUnsignedCmp())
      setNoSignedWrap(iv);
    cf::CondBranchOp latch = test(iv, body.getTerminator()->getOperands());
    if (isCold(*op) || op->hasAttr("sysy.short"))
      latch.setBranchWeights({{1, 1}});
  }
  start(next, op.getResults());
}

void FunctionLowering::lower(ScopeOp op) {
  const llvm::SaveAndRestore next(returnTarget, newBlock(op.getResults()));
  lowerRegion(*op.getBody(), returnTarget);
  start(returnTarget, op.getResults());
}

void FunctionLowering::lower(CallOp op) {
  const auto arguments = llvm::map_to_vector(
      op.getArgs(), [&](Value value) { return memory.lookup(value); });
  op->replaceAllUsesWith(LLVM::CallOp::create(builder, op.getLoc(),
                                              op->getResultTypes(),
                                              op.getCalleeAttr(), arguments));
}

void FunctionLowering::lower(PutfOp op) {
  const Location loc = op.getLoc();
  SmallVector<Value> arguments{LLVM::AddressOfOp::create(
      builder, loc, strings.getFormat(loc, op.getFormatAttr()))};
  for (Value value : op.getArgs()) {
    if (value.getType().isF32())
      value = arith::ExtFOp::create(builder, loc, builder.getF64Type(), value);
    arguments.push_back(value);
  }
  LLVM::CallOp::create(builder, loc, strings.getPutf(loc), arguments);
}

void FunctionLowering::lowerOp(Operation *op) {
  const auto isDeferredNot = [&] {
    return isa<arith::XOrIOp>(op) &&
           deferred.contains(op->getOperand(0).getDefiningOp());
  };
  if (isShortCircuit(op) ? isOnlyBranchedOn(op) : isDeferredNot()) {
    deferred.insert(op);
    return;
  }
  if (isa<lanes::LoadOp, lanes::StoreOp>(op))
    op->setOperand(0, memory.lookup(op->getOperand(0)));
  if (!isa_and_present<SysYDialect>(op->getDialect()) &&
      !isa<scf::IfOp, scf::ForOp>(op))
    return op->moveBefore(builder.getBlock(), builder.getBlock()->end());

  TypeSwitch<Operation *>(op)
      .Case<LoadOp, StoreOp, AddressOfOp, LocalOp, SliceOp, ClearOp,
            DistanceOp>([&](auto op) { memory.lower(op); })
      .Case<CallOp, PutfOp, WhileOp, scf::ForOp, ScopeOp>(
          [&](auto op) { lower(op); })
      .Case<IfOp, scf::IfOp>([&](auto op) { lowerIf(op); })
      .Case<AndOp, OrOp>([&](auto op) { lowerToValue(op); });
  // A reference stays for its users to see its shape, and goes with its block.
  if (llvm::none_of(op->getResultTypes(), llvm::IsaPred<RefType>)) {
    op->dropAllUses();
    op->erase();
  }
}

/// A yield goes to `next`; without one it falls off the end of the function.
void FunctionLowering::lowerTerminator(Operation *op, Block *next) {
  const Location loc = op->getLoc();
  Block *target = isa<BreakOp>(op)      ? breakTarget
                  : isa<ContinueOp>(op) ? continueTarget
                  : isa<ReturnOp>(op)   ? returnTarget
                                        : next;
  if (isa<UnreachableOp>(op)) {
    LLVM::UnreachableOp::create(builder, loc);
    return;
  }
  SmallVector<Value> values(op->getOperands());
  if (values.empty())
    for (Type type : target ? TypeRange(target->getArguments())
                            : TypeRange(function.getResultTypes()))
      values.push_back(createConstant(builder, loc, type, 0));
  if (target)
    jump(loc, target, values);
  else
    LLVM::ReturnOp::create(builder, loc, values);
}

/// Lowers all but the terminator, and stops where control cannot go on.
void FunctionLowering::lowerOps(Block &block) {
  for (Operation *op = &block.front(); op != &block.back() && isReachable();)
    lowerOp(std::exchange(op, op->getNextNode()));
}

void FunctionLowering::lowerRegion(Block &block, Block *next) {
  lowerOps(block);
  if (isReachable())
    lowerTerminator(block.getTerminator(), next);
}

void FunctionLowering::lowerBody(Block &body, bool keepVariables) {
  builder.setInsertionPointToEnd(function.addEntryBlock(builder));
  memory.allocateLocals(body, keepVariables);
  // Setting one argument's attribute would copy those of them all.
  SmallVector<DictionaryAttr> argumentAttrs;
  for (auto [old, lowered] :
       llvm::zip(body.getArguments(), function.getArguments())) {
    NamedAttrList attrs(function.getArgAttrDict(old.getArgNumber()));
    if (isa<RefType>(old.getType())) {
      memory.setPointer(old, lowered);
      attrs.set("sysy.type", TypeAttr::get(old.getType()));
    } else {
      old.replaceAllUsesWith(lowered);
    }
    lowered.setLoc(old.getLoc());
    argumentAttrs.push_back(attrs.getDictionary(function.getContext()));
  }
  function.setAllArgAttrs(argumentAttrs);
  lowerRegion(body, nullptr);
}

static void lowerFunction(FuncOp source, FormatStrings &strings,
                          bool keepVariables) {
  OpBuilder builder(source);
  const Type result = source.getNumResults() != 0
                          ? source.getResultTypes().front()
                          : LLVM::LLVMVoidType::get(source.getContext());
  const bool isExported = source.isExternal() || source.getSymName() == "main";
  auto function = LLVM::LLVMFuncOp::create(
      builder, source.getLoc(), source.getSymName(),
      LLVM::LLVMFunctionType::get(
          result, llvm::map_to_vector(source.getArgumentTypes(), lowerType)),
      isExported ? LLVM::Linkage::External : LLVM::Linkage::Internal);
  function->setDiscardableAttrs(source->getDiscardableAttrDictionary());
  function.setArgAttrsAttr(source.getArgAttrsAttr());
  if (!source.isExternal())
    FunctionLowering(function, strings)
        .lowerBody(source.front(), keepVariables);
  source.erase();
}

namespace {
struct ConvertSysYToCFG : sysy::impl::ConvertSysYToCFGBase<ConvertSysYToCFG> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    const WalkResult foreign = module.walk([](Operation *op) {
      if (op->getNumRegions() == 0 ||
          isa_and_present<SysYDialect>(op->getDialect()) ||
          isa<scf::IfOp, scf::ForOp, ModuleOp, LLVM::LLVMFuncOp,
              LLVM::GlobalOp>(op))
        return WalkResult::advance();
      return WalkResult(
          op->emitOpError("belongs to no level of this compiler"));
    });
    if (foreign.wasInterrupted())
      return signalPassFailure();

    FormatStrings strings(module);
    for (Operation &op : llvm::make_early_inc_range(*module.getBody())) {
      if (auto global = dyn_cast<GlobalOp>(op))
        lowerGlobal(global);
      else if (auto function = dyn_cast<FuncOp>(op))
        lowerFunction(function, strings, keepVariables);
    }
    setLevel(module, Level::LLVM);
  }
};
} // namespace
