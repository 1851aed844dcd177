//===- TranslateRV32.cpp - Registers of 32 bits that know their object ----===//
//-===//
//
// An interpreted address has its object's number above its 32 bits of offset,
// and on RV32 a register keeps that too. Only a sum or a difference passes it
// on, and what the machine computes wraps below it. For an int it is zero.
//
// A word of the stack has no room for it. So each area has a shadow, twice as
// large, with the object of each word that has been stored. A caller's reaches
// its callee in `gp`, which our code leaves alone.
//
//===----------------------------------------------------------------------===//

#include "RISCVTranslator.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;
using enum Opcode;

Register RISCVTranslator::getObjectOf(Register value) {
  return compute(Sub, value, make({Code::Scalar32, Trunc, 0, value, value}));
}

Register RISCVTranslator::compute32(Opcode opcode, Register a, Register b) {
  // These give the same on sign-extended ints, and choose between addresses.
  if (llvm::is_contained({And, Or, Xor, LtS, LtU}, opcode))
    return compute(opcode, a, b);
  const Register word = compute(opcode, a, b, 32);
  if (opcode != Add && opcode != Sub)
    return word;
  const Register object = getObjectOf(a);
  return compute(Add, compute(opcode, object, getObjectOf(b)), word);
}

Register RISCVTranslator::multiplyHigh32(Opcode extension, Register a,
                                         Register b) {
  a = compute(extension, a, a, 32);
  b = compute(extension, b, b, 32);
  const Register product = compute(Mul, a, b);
  const Register high = compute(ShrU, product, number(32));
  return make({Code::Scalar32, Trunc, 0, high, high});
}

void RISCVTranslator::addShadows() {
  auto addShadow = [&](uint64_t size) {
    function.locals.push_back({source, 2 * size});
    const Register shadow =
        make({.code = Code::Local, .n = std::ssize(function.locals) - 1});
    emit({.code = Code::Clear, .a = shadow, .n = Word(2 * size)});
    return shadow;
  };
  localsShadow =
      addShadow(std::max<uint64_t>(source.getFrame() + source.getLocals(), 4));
  outgoingShadow = source.getStage() == riscv::Stage::Framed
                       ? localsShadow
                       : addShadow(std::max<uint64_t>(source.getOutgoing(), 4));
  incomingShadow = read(kShadowRegister);
}

Register RISCVTranslator::shadowOf(Register address, Register start,
                                   Register shadow) {
  return make({Code::Index, {}, 0, shadow, compute(Sub, address, start), 2});
}

std::optional<Register> RISCVTranslator::findShadow(Value base,
                                                    Register address) {
  auto area = base.getDefiningOp<riscv::AreaOp>();
  if (!area &&
      !llvm::is_contained({riscv::kSp, riscv::kRa}, riscv::placeOf(base)))
    return std::nullopt;
  const Register above = shadowOf(address, kept[riscv::kSp], incomingShadow);
  if (area && area.getArea() == riscv::Area::outgoing)
    return shadowOf(address, outgoing, outgoingShadow);
  if (area && area.getArea() == riscv::Area::incoming)
    return above;
  const Register own = shadowOf(address, locals, localsShadow);
  if (area)
    return own;
  const Register offset = compute(Sub, address, locals);
  const Register isOwn = compute(LtU, offset, number(Word(source.getFrame())));
  return make({Code::Select, {}, 0, isOwn, own, above});
}

Register RISCVTranslator::loadWord(Register address,
                                   std::optional<Register> shadow) {
  const Register word =
      make({.code = Code::Load, .a = address, .n = wordBytes});
  if (!shadow)
    return word;
  return compute(
      Add, make({.code = Code::Load, .a = *shadow, .n = 2 * wordBytes}), word);
}

void RISCVTranslator::storeWord(Register address,
                                std::optional<Register> shadow,
                                Register value) {
  emit({Code::Store, {}, 0, address, value, wordBytes});
  if (shadow)
    emit({Code::Store, {}, 0, *shadow, getObjectOf(value), 2 * wordBytes});
}
