//===- TranslateRISCVControl.cpp - Branches, frames and calls -------------===//
//
// Arguments and results go through the machine's registers at every stage.
// Until a function has its frame, it is given what that will do: `sp` points to
// the outgoing arguments during a call, and callee-saved registers are put back
// at its end. After that, the function is checked for doing so itself.
//
//===----------------------------------------------------------------------===//

#include "RISCVTranslator.h"
#include "Runtime.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;
using riscv::kA0;
using riscv::kFa0;
using riscv::kRa;

using riscv::kSp;
using riscv::Place;

/// A frame does not tell how many arguments `putf` has on the stack.
constexpr uint64_t kMaxStackArguments = 256;

static bool isFramed(riscv::FuncOp function) {
  return function.getStage() == riscv::Stage::Framed;
}

/// The registers that the ops of `function` name as their results.
static riscv::RegisterSet getWritten(riscv::FuncOp function) {
  riscv::RegisterSet written = 0;
  for (Operation &op : function.getOps())
    if (!isa<riscv::CallOp>(op))
      written |= riscv::writtenBy(&op);
  return written;
}

void RISCVTranslator::enter() {
  auto addObject = [&](uint64_t size) {
    function.locals.push_back({source, size});
    return make({.code = Code::Local, .n = std::ssize(function.locals) - 1});
  };
  locals = addObject(isFramed(source) ? source.getFrame() : source.getLocals());
  outgoing = addObject(source.getOutgoing());
  for (Place reg : riscv::membersOf((getWritten(source) & riscv::kCalleeSaved) |
                                    riscv::setOf(kRa) | riscv::setOf(kSp)))
    kept[reg] = read(reg);

  if (is32Bit)
    addShadows();
  Block &entry = source.getBody().front();
  for (auto [argument, reg] :
       llvm::zip(entry.getArguments(),
                 riscv::conventionalRegisters(entry.getArgumentTypes())))
    if (riscv::placeOf(argument) == riscv::kNowhere)
      write(argument, read(reg));
}

void RISCVTranslator::restoreForCaller() {
  for (auto [reg, value] : kept)
    if (isFramed(source))
      stopUnlessEqual(read(reg), value);
    else
      write(reg, value);
}

void RISCVTranslator::stopUnlessEqual(Register a, Register b) {
  Label next = newLabel();
  jump(Code::JumpIf, next, compute(Opcode::Eq, a, b));
  emit({.code = Code::Unreachable, .n = 1});
  place(next);
}

void RISCVTranslator::translateFrame(bool opens) {
  if (opens)
    write(kSp, locals);
  auto offset = Word(source.getFrame());
  for (Place reg : riscv::membersOf(source.getSaved())) {
    Register address = plus(read(kSp), offset -= wordBytes);
    std::optional<Register> shadow;
    if (is32Bit)
      shadow = shadowOf(address, locals, localsShadow);
    if (opens)
      storeWord(address, shadow, read(reg));
    else
      write(reg, loadWord(address, shadow));
  }
  if (!opens)
    write(kSp, kept[kSp]);
}

bool RISCVTranslator::translateControl(Operation *op) {
  // A value that awaits its register is put where the convention wants it.
  for (auto [operand, reg] :
       llvm::zip(op->getOperands(), riscv::fixedOperandRegisters(op)))
    if (riscv::placeOf(operand) == riscv::kNowhere)
      write(reg, read(operand));

  if (auto call = dyn_cast<riscv::CallOp>(op))
    return translateMachineCall(op, call.getCalleeAttr().getAttr());
  if (auto call = dyn_cast<riscv::TailCallOp>(op)) {
    restoreForCaller();
    if (!translateMachineCall(op, call.getCalleeAttr().getAttr()))
      return false;
    emit({.code = Code::Return, .a = read(kA0)});
  } else if (isa<riscv::ReturnOp>(op)) {
    restoreForCaller();
    // Only the caller of `main` looks at this.
    emit({.code = Code::Return,
          .a = source.getName() == "main" ? read(kA0) : number(0)});
  } else if (isa<riscv::PrologueOp, riscv::EpilogueOp>(op)) {
    translateFrame(isa<riscv::PrologueOp>(op));
  } else if (auto edge = dyn_cast<riscv::JumpOp>(op)) {
    SmallVector<Register> values;
    if (source.getStage() == riscv::Stage::Selected)
      for (Value value : edge.getArguments())
        values.push_back(make({.code = Code::Move, .a = read(value)}));
    for (auto [argument, value] :
         llvm::zip(edge.getTarget()->getArguments(), values))
      write(argument, value);
    jump(Code::Jump, labelOf(edge.getTarget()));
  } else if (auto branch = dyn_cast<riscv::BranchOp>(op)) {
    using enum Opcode;
    // In the order of `Condition`.
    constexpr Opcode kTests[] = {Eq, Ne, LtS, GeS, LtU, GeU};
    Register a = read(branch.getRs1()), b = read(branch.getRs2());
    jump(Code::JumpUnless, labelOf(branch.getIfFalse()),
         compute(kTests[size_t(branch.getCondition())], a, b));
    jump(Code::Jump, labelOf(branch.getIfTrue()));
  } else if (auto table = dyn_cast<riscv::JumpTableOp>(op)) {
    translateJumpTable(table);
  } else if (isa<riscv::UnreachableOp>(op)) {
    emit({Code::Unreachable});
  } else {
    return false;
  }
  return true;
}

void RISCVTranslator::translateJumpTable(riscv::JumpTableOp op) {
  Register entry = read(op.getRs1());
  for (auto [index, target] : llvm::enumerate(op.getTargets()))
    jump(Code::JumpIf, labelOf(target),
         compute(Opcode::Eq, entry, number(Word(index))));
  emit({Code::Unreachable});
}

bool RISCVTranslator::translateMachineCall(Operation *op, StringAttr callee) {
  auto target = program.symbols.lookup<riscv::FuncOp>(callee);
  if (!target)
    return false;
  if (isa<riscv::TailCallOp>(op)) {
    write(riscv::kT1, make({Code::Arbitrary}));
  } else {
    write(kRa, number(std::ssize(function.code)));
    if (!isFramed(source))
      write(kSp, outgoing);
  }
  if (is32Bit)
    write(kShadowRegister,
          isa<riscv::CallOp>(op) ? outgoingShadow : incomingShadow);
  if (!target.getBody().empty())
    make({.code = Code::Call, .n = Word(program.getFunctionNumber(target))});
  else if (!callRuntime(op, callee) && !callThreadLibrary(callee))
    return false;

  for (auto [result, reg] :
       llvm::zip(op->getResults(),
                 riscv::conventionalRegisters(op->getResultTypes())))
    if (riscv::placeOf(result) == riscv::kNowhere)
      write(result, read(reg));
  return true;
}

/// A library may leave anything in a caller-saved register.
void RISCVTranslator::clobberCallerSaved() {
  clobberVectors();
  for (Place reg :
       riscv::membersOf(program.getRegistersInUse() & riscv::kCallerSaved))
    write(reg, make({Code::Arbitrary}));
}

bool RISCVTranslator::callRuntime(Operation *op, StringAttr callee) {
  using enum RuntimeFunction::Type;
  unsigned count = op->getNumOperands();
  std::optional<Runtime::Entry> entry = Runtime::lookUp(callee, count);
  if (!entry)
    return false;
  RuntimeFunction::Type type = RuntimeFunction::lookUp(callee)->result;
  SmallVector<Register> arguments;
  for (unsigned index = 0; index < count; ++index)
    arguments.push_back(
        read((entry == Runtime::Entry::PutFloat ? kFa0 : kA0) + index));
  if (count == riscv::kArgumentRegisterCount) {
    uint64_t bytes =
        isFramed(source) ? source.getFrame() : source.getOutgoing();
    for (uint64_t index = 0;
         index < std::min(bytes / wordBytes, kMaxStackArguments) &&
         isa<riscv::CallOp>(op);
         ++index)
      arguments.push_back(make({.code = Code::Load,
                                .a = plus(read(kSp), index * wordBytes),
                                .n = wordBytes}));
  }
  Register first = function.operands.size();
  llvm::append_range(function.operands, arguments);
  Register result = make({Code::CallRuntime,
                          {},
                          0,
                          first,
                          Register(arguments.size()),
                          Word(*entry)});

  clobberCallerSaved();
  if (type != Void)
    write(type == Float ? kFa0 : kA0, result);
  return true;
}
