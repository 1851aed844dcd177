//===- Bytecode.cpp - Which registers an instruction reads and writes -----===//

#include "Bytecode.h"

using namespace mlir;
using namespace mlir::sysy::interpreter;

bool sysy::interpreter::hasResult(Code code) {
  return code <= Code::Load || code == Code::Call ||
         code == Code::CallRuntime || code == Code::CallAt ||
         code == Code::Join;
}

SmallVector<Register, 4>
Function::getOperands(const Instruction &instruction) const {
  switch (instruction.code) {
  case Code::Call:
  case Code::CallRuntime:
    return SmallVector<Register, 4>(
        ArrayRef(operands).slice(instruction.a, instruction.b));
  case Code::Select:
    return {instruction.a, instruction.b, Register(instruction.n)};
  case Code::Scalar32:
  case Code::Scalar:
  case Code::HighProduct:
  case Code::Double:
  case Code::Index:
  case Code::Store:
  case Code::CheckScalar:
  case Code::CheckIndex:
  case Code::CheckCopy:
    return {instruction.a, instruction.b};
  case Code::Move:
  case Code::Widen:
  case Code::Load:
  case Code::Clear:
  case Code::JumpIf:
  case Code::JumpUnless:
  case Code::CallAt:
  case Code::Return:
  case Code::CheckSet:
  case Code::CheckRead:
  case Code::CheckOperand:
  case Code::NoteUnset:
  case Code::NoteWrite:
  case Code::NoteFresh:
    return {instruction.a};
  case Code::Constant:
  case Code::Address:
  case Code::Arbitrary:
  case Code::Local:
  case Code::Jump:
  case Code::Fork:
  case Code::NoteShare:
  case Code::Join:
  case Code::Unreachable:
  case Code::Unsupported:
  case Code::NoteFallOff:
    return {};
  }
  llvm_unreachable("every code is handled");
}
