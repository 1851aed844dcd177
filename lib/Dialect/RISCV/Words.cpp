//===- Words.cpp - What depends on the width of a register ----------------===//

#include "Dialect/RISCV/Words.h"

using namespace mlir;
using namespace mlir::riscv;

Operation *riscv::createWholeStore(OpBuilder &builder, Location loc,
                                   FuncOp function, Value value, Value base,
                                   int64_t offset) {
  if (classOf(value) == RegClass::Float)
    return FSdOp::create(builder, loc, value, base, offset);
  if (wordBytesAt(function) == kRegisterBytes)
    return SdOp::create(builder, loc, value, base, offset);
  return SwOp::create(builder, loc, value, base, offset);
}

Value riscv::createWholeLoad(OpBuilder &builder, Location loc, FuncOp function,
                             RegClass regClass, Value base, int64_t offset) {
  if (regClass == RegClass::Float)
    return FLdOp::create(builder, loc, base, offset);
  if (wordBytesAt(function) == kRegisterBytes)
    return LdOp::create(builder, loc, base, offset);
  return LwOp::create(builder, loc, base, offset);
}

bool riscv::isInRV32IM(Instruction op) {
  if (isa<SllIOp, SrlIOp, SraIOp>(*op))
    return llvm::isUInt<5>(*op.getImmediate());
  return isa<AddOp, SubOp, AndOp, OrOp, XorOp, SllOp, SrlOp, SraOp, SltOp,
             SltUOp, AddIOp, AndIOp, OrIOp, XorIOp, SltIOp, SltIUOp, LwOp, SwOp,
             MulOp, MulHOp, MulHUOp, DivOp, DivUOp, RemOp, RemUOp>(*op);
}
