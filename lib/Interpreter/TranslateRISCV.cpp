//===- TranslateRISCV.cpp - What each instruction computes ----------------===//
//
// A float's register holds its bits as an `f32` does on the levels above.
//
//===----------------------------------------------------------------------===//

#include "RISCVTranslator.h"

#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;
using riscv::Place;
using enum Opcode;

void RISCVTranslator::translateBody() {
  enter();
  for (Block &block : source.getBody()) {
    place(labelOf(&block));
    for (Operation &op : block) {
      current = &op;
      idle = temporaries;
      if (!translate(&op))
        emit({Code::Unsupported});
    }
  }
}

Register RISCVTranslator::make(Instruction instruction) {
  if (current == source)
    instruction.to = newRegister();
  else if (idle.empty())
    instruction.to = temporaries.emplace_back(newRegister());
  else
    instruction.to = idle.pop_back_val();
  emit(instruction);
  return instruction.to;
}

Register RISCVTranslator::compute(Opcode opcode, Register a, Register b,
                                  unsigned width) {
  if (width == 32) {
    a = make({Code::Scalar32, Trunc, 0, a, a});
    b = make({Code::Scalar32, Trunc, 0, b, b});
  }
  return make({Code::Scalar, opcode, 0, a, b, width});
}

Register RISCVTranslator::plus(Register base, Word offset) {
  return compute(Add, base, number(offset));
}

Register RISCVTranslator::read(Place place) {
  if (place == riscv::kZero)
    return number(0);
  if (!riscv::isRegister(place)) {
    auto [slot, isNew] = slots.try_emplace(place);
    return isNew ? slot->second = newRegister() : slot->second;
  }
  Register address =
      make({.code = Code::Address, .n = program.getRegisterAddress(place)});
  return make({.code = Code::Load, .a = address, .n = riscv::kRegisterBytes});
}

void RISCVTranslator::write(Place place, Register from) {
  if (!riscv::isRegister(place))
    return emit({.code = Code::Move, .to = read(place), .a = from});
  Register address =
      make({.code = Code::Address, .n = program.getRegisterAddress(place)});
  emit({Code::Store, {}, 0, address, from, riscv::kRegisterBytes});
}

Register RISCVTranslator::read(Value value) {
  if (auto area = value.getDefiningOp<riscv::AreaOp>())
    return getArea(area.getArea());
  Place place = riscv::placeOf(value);
  return place == riscv::kNowhere ? registerOf(value) : read(place);
}

void RISCVTranslator::write(Value value, Register from) {
  if (Place place = riscv::placeOf(value); place != riscv::kNowhere)
    write(place, from);
  else
    emit({.code = Code::Move, .to = registerOf(value), .a = from});
}

Register RISCVTranslator::getArea(riscv::Area area) {
  if (area == riscv::Area::incoming)
    return kept[riscv::kSp];
  return area == riscv::Area::locals ? locals : outgoing;
}

bool RISCVTranslator::translate(Operation *op) {
  if (isa<riscv::RegisterOp, riscv::AreaOp>(op))
    return true;
  if (auto vector = dyn_cast<riscv::VectorInstruction>(op)) {
    translateVectorInstruction(vector);
    return true;
  }
  auto instruction = dyn_cast<riscv::Instruction>(op);
  if (instruction && translateAccess(instruction))
    return true;
  std::optional<Register> result =
      instruction ? translateInstruction(instruction) : translateSource(op);
  if (result)
    write(op->getResult(0), *result);
  return result || translateControl(op);
}

/// The result of an op that only names a value, or moves one.
std::optional<Register> RISCVTranslator::translateSource(Operation *op) {
  if (isa<riscv::CopyOp, riscv::SpillOp, riscv::ReloadOp>(op))
    return read(op->getOperand(0));
  if (auto li = dyn_cast<riscv::LiOp>(op))
    return number(li.getImm());
  if (auto lla = dyn_cast<riscv::LlaOp>(op))
    if (auto start = program.getGlobalAddress(lla.getSymbolAttr().getAttr()))
      return plus(make({.code = Code::Address, .n = *start}), lla.getImm());
  // A table holds the numbers of its targets.
  if (auto table = dyn_cast<riscv::TableOp>(op))
    for (riscv::JumpTableOp jump : source.getOps<riscv::JumpTableOp>())
      if (jump.getId() == table.getId())
        return make(
            {.code = Code::Address,
             .n = program.addWords(
                 op, llvm::to_vector(llvm::seq<Word>(jump->getNumSuccessors())),
                 wordBytes)});
  return std::nullopt;
}

bool RISCVTranslator::translateAccess(riscv::Instruction op) {
  bool isLoad = op.getFormat() == riscv::Format::Load;
  if (!isLoad && op.getFormat() != riscv::Format::Store)
    return false;
  int64_t size = op->getName().getStringRef().ends_with("w") ? 4 : 8;
  Value base = op->getOperands().back();
  const Register start = read(base), offset = number(*op.getImmediate());
  Register address =
      is32Bit ? compute32(Add, start, offset) : compute(Add, start, offset);

  // The arguments above a frame are in the caller's, which is another object.
  auto frame = Word(source.getFrame());
  if (frame &&
      llvm::is_contained({riscv::kSp, riscv::kRa}, riscv::placeOf(base))) {
    Register above = plus(compute(Sub, address, locals), -frame);
    Register isAbove = compute(LtU, above, number(INT32_MAX));
    address = make({Code::Select,
                    {},
                    0,
                    isAbove,
                    compute(Add, kept[riscv::kSp], above),
                    address});
  }
  if (is32Bit && isLoad)
    write(op->getResult(0), loadWord(address, findShadow(base, address)));
  else if (is32Bit) {
    const Register value = read(op->getOperand(0));
    storeWord(address, findShadow(base, address), value);
  } else if (isLoad)
    write(op->getResult(0),
          make({.code = Code::Load, .a = address, .n = size}));
  else
    emit({Code::Store, {}, 0, address, read(op->getOperand(0)), size});
  return true;
}

/// The instructions that are one opcode. An immediate is a second operand.
static std::optional<ScalarOperation> getOperation(StringRef mnemonic) {
  // clang-format off
  static const llvm::StringMap<ScalarOperation> operations = {
      {"add", {Add, 64}},   {"addi", {Add, 64}},   {"addw", {Add, 32}},   {"addiw", {Add, 32}},
      {"sll", {Shl, 64}},   {"slli", {Shl, 64}},   {"sllw", {Shl, 32}},   {"slliw", {Shl, 32}},
      {"srl", {ShrU, 64}},  {"srli", {ShrU, 64}},  {"srlw", {ShrU, 32}},  {"srliw", {ShrU, 32}},
      {"sra", {ShrS, 64}},  {"srai", {ShrS, 64}},  {"sraw", {ShrS, 32}},  {"sraiw", {ShrS, 32}},
      {"slt", {LtS, 64}},   {"slti", {LtS, 64}},   {"sltu", {LtU, 64}},   {"sltiu", {LtU, 64}},
      {"and", {And, 64}},   {"andi", {And, 64}},   {"or", {Or, 64}},      {"ori", {Or, 64}},
      {"xor", {Xor, 64}},   {"xori", {Xor, 64}},   {"min", {MinS, 64}},   {"max", {MaxS, 64}},
      {"sub", {Sub, 64}},   {"subw", {Sub, 32}},   {"mul", {Mul, 64}},    {"mulw", {Mul, 32}},
      {"div", {DivS, 64}},  {"divw", {DivS, 32}},  {"divu", {DivU, 64}},  {"divuw", {DivU, 32}},
      {"rem", {RemS, 64}},  {"remw", {RemS, 32}},  {"remu", {RemU, 64}},  {"remuw", {RemU, 32}},
      {"fadd.s", {FAdd, 32}}, {"fsub.s", {FSub, 32}}, {"fmul.s", {FMul, 32}}, {"fdiv.s", {FDiv, 32}},
      {"feq.s", {FEqO, 32}},  {"flt.s", {FLtO, 32}},  {"fle.s", {FLeO, 32}},  {"fneg.s", {FNeg, 32}},
      {"fcvt.s.w", {IntToFloat, 32}}, {"fcvt.s.l", {IntToFloat, 64}}, {"fcvt.w.s", {FloatToInt, 32}},
      {"fmv.w.x", {Bitcast, 32}},     {"fmv.x.w", {Bitcast, 32}},     {"fmv.x.d", {Bitcast, 64}},
      {"fmv.d.x", {Bitcast, 64}}};
  // clang-format on
  auto found = operations.find(mnemonic);
  return found == operations.end() ? std::nullopt
                                   : std::optional(found->second);
}

std::optional<Register>
RISCVTranslator::translateInstruction(riscv::Instruction op) {
  using namespace riscv;
  using Result = std::optional<Register>;
  int64_t *immediate = op.getImmediate();
  Register a = read(op->getOperand(0));
  Register b = immediate ? number(*immediate) : read(op->getOperands().back());
  if (auto operation = getOperation(op->getName().stripDialect()))
    return is32Bit ? compute32(operation->opcode, a, b)
                   : compute(operation->opcode, a, b, operation->width);
  if (is32Bit && isa<MulHOp, MulHUOp>(*op))
    return multiplyHigh32(isa<MulHOp>(*op) ? ExtS : ExtU, a, b);

  auto shiftAndAdd = [&](Word bits) {
    return compute(Add, compute(Shl, a, number(bits)), b);
  };
  auto withInverse = [&](Opcode opcode) {
    return compute(opcode, a, compute(Xor, b, number(-1)));
  };
  return TypeSwitch<Operation *, Result>(op)
      .Case([&](MulHOp) { return make({Code::HighProduct, ExtS, 0, a, b}); })
      .Case([&](MulHUOp) { return make({Code::HighProduct, ExtU, 0, a, b}); })
      .Case([&](FCvtDSOp) { return make({.code = Code::Widen, .a = a}); })
      .Case([&](FCvtSDOp) { return make({Code::Double, Trunc, 0, a, a}); })
      .Case([&](FMulDOp) { return make({Code::Double, FMul, 0, a, b}); })
      .Case([&](FDivDOp) { return make({Code::Double, FDiv, 0, a, b}); })
      .Case([&](FSgnJXOp) {
        return compute(Xor, a, compute(And, b, number(INT32_MIN)), 32);
      })
      .Case([&](Sh1AddOp) { return shiftAndAdd(1); })
      .Case([&](Sh2AddOp) { return shiftAndAdd(2); })
      .Case([&](Sh3AddOp) { return shiftAndAdd(3); })
      .Case([&](AddUWOp) { return compute(Add, compute(ExtU, a, a, 32), b); })
      .Case([&](AndNOp) { return withInverse(And); })
      .Case([&](OrNOp) { return withInverse(Or); })
      .Case([&](XnorOp) { return withInverse(Xor); })
      .Case([&](RorIWOp) {
        Register low = compute(ShrU, a, b, 32);
        return compute(Or, low, compute(Shl, a, number(-*immediate), 32));
      })
      .Default(std::nullopt);
}
