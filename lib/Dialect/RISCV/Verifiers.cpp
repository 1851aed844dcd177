//===- Verifiers.cpp - What makes riscv ops well formed -------------------===//
//
// The passes of the back end rely on everything here, so that a handwritten
// file gets an error and never a crash. Whether an allocation is right is the
// business of --riscv-check-allocation.
//
//===----------------------------------------------------------------------===//

#include "Dialect/RISCV/Words.h"
#include "SysY/Dialect/RISCV/RISCV.h"

using namespace mlir;
using namespace mlir::riscv;

/// Checks that `value` has as much of a register as `stage` calls for.
static LogicalResult verifyValue(Value value, Stage stage) {
  auto error = [&] {
    return emitError(value.getLoc())
           << "at the '" << stringifyStage(stage) << "' stage, ";
  };
  if (!isa<RegType>(value.getType()))
    return error() << "a value cannot have the type " << value.getType();
  Operation *def = value.getDefiningOp();
  Place place = placeOf(value);
  bool allowed = place >= kFirstSlot || (setOf(place) & kAllocatable);
  if (isa_and_nonnull<AreaOp>(def))
    allowed = stage != Stage::Framed;
  else if (stage == Stage::Framed)
    allowed = isRegister(place);
  else if (isa_and_nonnull<RegisterOp>(def))
    allowed = place == kZero || (allowed && stage == Stage::Physical);
  else if (stage == Stage::Selected)
    allowed = place == kNowhere;
  if (!allowed)
    return error() << "this value cannot be in '" << describe(value.getType())
                   << "'";
  if (stage < Stage::Physical || isa_and_nonnull<RegisterOp, AreaOp>(def))
    return success();
  if (!def)
    return error() << "a block has no arguments";
  if (!value.use_empty())
    return error() << "only a riscv.register can be an operand";
  return success();
}

static LogicalResult verifyBodyOp(Operation &op, FuncOp func) {
  if (op.getDialect() != func->getDialect())
    return op.emitOpError("cannot be in a riscv.func");
  Stage stage = func.getStage();
  if (isa<PrologueOp, EpilogueOp>(op) && stage != Stage::Framed)
    return op.emitOpError("needs a function at the 'framed' stage");
  if (isa<RegisterOp, AreaOp>(op) && !op.getBlock()->isEntryBlock())
    return op.emitOpError("must be in the entry block");
  if (isa<CallOp, TailCallOp, ReturnOp>(op) &&
      llvm::any_of(op.getOperands(), isFixed))
    return op.emitOpError("cannot pass a fixed register");
  if (!isa<JumpOp>(op))
    for (Block *successor : op.getSuccessors())
      if (successor->getNumArguments())
        return op.emitOpError("cannot go to a block with arguments");
  for (Value result : op.getResults())
    if (failed(verifyValue(result, stage)))
      return failure();
  return success();
}

static LogicalResult verifyTables(FuncOp func) {
  DenseSet<uint64_t> tables;
  for (JumpTableOp jump : func.getOps<JumpTableOp>())
    if (!tables.insert(jump.getId()).second)
      return jump.emitOpError("has the number of another table");
  return success();
}

LogicalResult FuncOp::verifyRegions() {
  if (getBody().empty())
    return success();
  for (Block &block : getBody()) {
    for (Value argument : block.getArguments())
      if (failed(verifyValue(argument, getStage())))
        return failure();
    for (Operation &op : block)
      if (failed(verifyBodyOp(op, *this)))
        return failure();
  }
  if (sysy::Target::of(*this).is32Bit())
    for (Operation &op : getOps()) {
      auto instruction = dyn_cast<Instruction>(op);
      auto li = dyn_cast<LiOp>(op);
      if ((instruction && !isInRV32IM(instruction)) ||
          (li && !llvm::isInt<32>(li.getImm())))
        return op.emitOpError("is not an instruction of RV32IM");
    }
  std::array<int, 2> counts = {};
  for (Value argument : getBody().getArguments())
    if (classOf(argument) == RegClass::Slot ||
        ++counts[classOf(argument) == RegClass::Int] > kArgumentRegisterCount)
      return emitOpError("has more arguments than there are registers for");
  return verifyTables(*this);
}

/// The bytes that `value` spells out, or nothing if it is not static data.
static std::optional<uint64_t> dataSize(Attribute value) {
  if (auto bytes = dyn_cast<StringAttr>(value))
    return bytes.size();
  if (!isa<DenseIntOrFPElementsAttr, SparseElementsAttr>(value))
    return std::nullopt;
  ShapedType type = cast<ElementsAttr>(value).getShapedType();
  Type element = type.getElementType();
  if (type.getRank() != 1 || !(element.isInteger(32) || element.isF32()) ||
      !llvm::isUInt<32>(type.getNumElements()))
    return std::nullopt;
  return type.getNumElements() * sizeof(int32_t);
}

LogicalResult GlobalOp::verify() {
  if (!llvm::isPowerOf2_64(getAlignment()))
    return emitOpError("needs an alignment that is a power of two");
  if (Attribute value = getValueAttr()) {
    std::optional<uint64_t> size = dataSize(value);
    if (!size)
      return emitOpError("needs a string or a flat list of 32-bit elements");
    if (*size > getSize())
      return emitOpError("has a value that is larger than its size");
  }
  if (DictionaryAttr aliases = getAliasesAttr())
    for (NamedAttribute alias : aliases) {
      auto offset = dyn_cast<IntegerAttr>(alias.getValue());
      if (!offset || offset.getValue().ugt(getSize()))
        return emitOpError("has no offset within it for the alias ")
               << alias.getName();
    }
  return success();
}

LogicalResult AreaOp::verify() {
  if (placeOf(getRd()) != kSp)
    return emitOpError("must be in 'sp'");
  for (OpOperand &use : getRd().getUses()) {
    auto user = dyn_cast<Instruction>(use.getOwner());
    bool hasBase =
        user && (isa<AddIOp>(*user) || user.getFormat() == Format::Load ||
                 user.getFormat() == Format::Store);
    if (!hasBase || use.getOperandNumber() + 1 != user->getNumOperands())
      return emitOpError("can only be the base of a load, a store or an addi");
  }
  return success();
}

LogicalResult CopyOp::verify() {
  if (classOf(getFrom()) != classOf(getTo()))
    return emitOpError("cannot change a value's register class");
  return success();
}

static LogicalResult verifyArguments(Operation *call) {
  SmallVector<Place> registers = fixedOperandRegisters(call);
  if (registers.size() != call->getNumOperands())
    return call->emitOpError("needs one register for each argument");
  RegisterSet available = kArgumentRegisters;
  for (auto [value, reg] : llvm::zip(call->getOperands(), registers)) {
    if (!(available & setOf(classOf(value)) & setOf(reg)))
      return call->emitOpError(
          "needs a different argument register of its class for each argument");
    available &= ~setOf(reg);
  }
  return success();
}

LogicalResult CallOp::verify() {
  if (getNumResults() > 1)
    return emitOpError("has more than one result");
  if (getClobbers() & ~kCallerSaved)
    return emitOpError("can only clobber caller-saved registers");
  return verifyArguments(*this);
}

LogicalResult TailCallOp::verify() { return verifyArguments(*this); }

LogicalResult ReturnOp::verify() {
  if (getNumOperands() > 1)
    return emitOpError("has more than one result");
  return success();
}

template <typename SymbolOp>
static LogicalResult verifyNames(Operation *op, FlatSymbolRefAttr symbol,
                                 SymbolTableCollection &symbols) {
  if (symbols.lookupNearestSymbolFrom<SymbolOp>(op, symbol))
    return success();
  return op->emitOpError() << "names " << symbol << ", which is not a "
                           << SymbolOp::getOperationName();
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyNames<FuncOp>(*this, getCalleeAttr(), symbols);
}

LogicalResult TailCallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyNames<FuncOp>(*this, getCalleeAttr(), symbols);
}

LogicalResult LlaOp::verifySymbolUses(SymbolTableCollection &symbols) {
  // A thread starts at the address of a function.
  if (symbols.lookupNearestSymbolFrom<FuncOp>(*this, getSymbolAttr()))
    return success();
  return verifyNames<GlobalOp>(*this, getSymbolAttr(), symbols);
}
