//===- Queries.cpp - Questions about riscv ops ----------------------------===//
//
// What the passes of the back end need to know about types, constants and the
// calling convention.
//
//===----------------------------------------------------------------------===//

#include "Dialect/RISCV/Stage.h"
#include "SysY/Dialect/RISCV/RISCV.h"

namespace mlir::riscv {

Type unallocated(MLIRContext *context, RegClass regClass) {
  return RegType::get(context, regClass, kNowhere);
}

Type allocated(MLIRContext *context, Place place) {
  return RegType::get(context, classOf(place), place);
}

bool hasClass(Type type, RegClass regClass) {
  auto reg = dyn_cast<RegType>(type);
  return reg && reg.getRegClass() == regClass;
}

std::string describe(Type type) {
  auto reg = cast<RegType>(type);
  if (isRegister(reg.getPlace()))
    return registerName(reg.getPlace()).str();
  if (reg.getRegClass() == RegClass::Slot)
    return "slot " + std::to_string(reg.getPlace() - kFirstSlot);
  return reg.getRegClass() == RegClass::Int ? "int" : "float";
}

bool offsetFits(Operation *op) {
  int64_t offset = *cast<Instruction>(op).getImmediate();
  Value base = op->getOperands().back();
  return base.getDefiningOp<AreaOp>() ? llvm::isInt<32>(offset)
                                      : fitsImmediate(offset);
}

// Mirrors the assembler: `lui` and `addi` make 32 bits, and each further
// `slli` and `addi` add at least 12.
int constantCost(int64_t value) {
  int64_t low = llvm::SignExtend64<kImmediateBits>(value);
  if (low == value)
    return 1;
  int addi = low != 0;
  if (llvm::isInt<32>(value))
    return 1 + addi;
  uint64_t high = static_cast<uint64_t>(value) - low;
  return constantCost(static_cast<int64_t>(high) >> llvm::countr_zero(high)) +
         1 + addi;
}

bool isRematerializable(Operation *op) {
  if (isa<LiOp, LlaOp, TableOp>(op))
    return true;
  return isa<AddIOp, FMvWXOp, FMvDXOp>(op) && isFixed(op->getOperand(0));
}

Condition invert(Condition condition) {
  // Each condition is declared next to its opposite.
  return static_cast<Condition>(static_cast<unsigned>(condition) ^ 1);
}

SmallVector<Place> conventionalRegisters(TypeRange types) {
  SmallVector<Place> registers;
  int ints = 0, floats = 0;
  for (Type type : types)
    registers.push_back(hasClass(type, RegClass::Int)
                            ? argumentRegister(RegClass::Int, ints++)
                            : argumentRegister(RegClass::Float, floats++));
  return registers;
}

SmallVector<Place> fixedOperandRegisters(Operation *op) {
  if (auto call = dyn_cast<CallOp>(op))
    return SmallVector<Place>(call.getRegisters());
  if (auto call = dyn_cast<TailCallOp>(op))
    return SmallVector<Place>(call.getRegisters());
  if (isa<ReturnOp>(op))
    return conventionalRegisters(op->getOperandTypes());
  return {};
}

RegisterSet clobberedBy(Operation *op) {
  auto call = dyn_cast<CallOp>(op);
  if (!call)
    return 0;
  RegisterSet clobbers = call.getClobbers();
  for (Place reg : call.getRegisters())
    clobbers |= setOf(reg);
  for (Place reg : conventionalRegisters(call.getResultTypes()))
    clobbers |= setOf(reg);
  return clobbers;
}

RegisterSet writtenBy(Operation *op) {
  if (op->getNumResults() == 0 || isa<RegisterOp, AreaOp>(op))
    return clobberedBy(op);
  return clobberedBy(op) | setOf(placeOf(op->getResult(0)));
}

int maxSizeOf(Operation *op) {
  constexpr int kInstructionBytes = 4;
  // A far branch is four instructions, and so is an access at a far offset.
  int instructions = 4;
  if (auto li = dyn_cast<LiOp>(op))
    instructions = constantCost(li.getImm()) + 1;
  else if (isa<PrologueOp, EpilogueOp>(op))
    instructions += llvm::popcount(kCalleeSaved) + 1;
  else if (isa<Instruction>(op) &&
           !op->getOperands().back().getDefiningOp<AreaOp>())
    instructions = 1;
  // A return stands for its epilogue too, until that is placed.
  else if (isa<ReturnOp, TailCallOp>(op))
    instructions += llvm::popcount(kCalleeSaved) + 5;
  return instructions * kInstructionBytes;
}

Value createMove(OpBuilder &builder, Location loc, Value from, Type to) {
  if (classOf(from) == RegClass::Slot)
    return ReloadOp::create(builder, loc, to, from);
  if (hasClass(to, RegClass::Slot))
    return SpillOp::create(builder, loc, to, from);
  return CopyOp::create(builder, loc, to, from);
}

bool hasRegisters(Operation *op) {
  auto func = op->getParentOfType<FuncOp>();
  return func && func.getStage() != Stage::Selected;
}

LogicalResult checkStage(FuncOp func, Stage stage, StringRef user) {
  if (func.getStage() == stage)
    return success();
  return emitError(func.getLoc())
         << user << " needs a function at the '" << stringifyStage(stage)
         << "' stage, but @" << func.getName() << " is '"
         << stringifyStage(func.getStage()) << "'";
}

FailureOr<SmallVector<FuncOp>> functionsAt(ModuleOp module, Stage stage,
                                           StringRef user) {
  SmallVector<FuncOp> functions;
  for (FuncOp func : module.getOps<FuncOp>()) {
    if (func.getBody().empty())
      continue;
    if (failed(checkStage(func, stage, user)))
      return failure();
    functions.push_back(func);
  }
  return functions;
}

LogicalResult forEachFunction(ModuleOp module, Stage stage, StringRef user,
                              function_ref<void(FuncOp)> action) {
  auto functions = functionsAt(module, stage, user);
  if (succeeded(functions))
    llvm::for_each(*functions, action);
  return functions;
}

} // namespace mlir::riscv
