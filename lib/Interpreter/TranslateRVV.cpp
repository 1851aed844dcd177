//===- TranslateRVV.cpp - Bytecode for vector instructions ----------------===//
//
// The vector registers, of 128 bits, are an object in memory like the others,
// with the length and the group after them. An instruction is written out for
// each lane. One that finds another group set than it was made for stops the
// run, and a call of the library unsets it.
//
//===----------------------------------------------------------------------===//

#include "Dialect/Lanes/Lanes.h"
#include "RISCVTranslator.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;
using enum Opcode;

constexpr int64_t kStep = Memory::kElementBytes;
constexpr int64_t kLanes = lanes::kMinLanesInRegister;
/// In elements of the object.
constexpr int64_t kLength = riscv::kVectorRegisterCount * kLanes,
                  kGroup = kLength + 1;

Word Program::getVectorFileAddress() {
  if (!vectorFile)
    vectorFile = memory.addGlobal(symbols.getOp(), (kGroup + 1) * kStep);
  return *vectorFile;
}

Register RISCVTranslator::readVector(int64_t element) {
  const Register address =
      make({.code = Code::Address,
            .n = program.getVectorFileAddress() + element * kStep});
  return make({.code = Code::Load, .a = address, .n = kStep});
}

void RISCVTranslator::writeVector(int64_t element, Register value) {
  const Register address =
      make({.code = Code::Address,
            .n = program.getVectorFileAddress() + element * kStep});
  emit({Code::Store, {}, 0, address, value, kStep});
}

void RISCVTranslator::clobberVectors() {
  if (Target::of(source).hasVectors())
    emit({.code = Code::Clear,
          .a = make(
              {.code = Code::Address, .n = program.getVectorFileAddress()}),
          .n = (kGroup + 1) * kStep});
}

/// A mask's 32 lanes are the bits of its register's first element.
Register RISCVTranslator::readMask(int32_t reg, int64_t lane) {
  const Register bits = readVector(reg * kLanes);
  const Register shifted = compute(ShrU, bits, number(lane), 32);
  return compute(And, shifted, number(1));
}

void RISCVTranslator::translateVectorLane(riscv::VectorInstruction op,
                                          int64_t lane, Register total) {
  const StringRef mnemonic = riscv::mnemonicOf(op), pattern = op.getPattern();
  ArrayRef<int32_t> registers = op.getRegisters();
  const int64_t target = registers.front() * kLanes + lane;
  SmallVector<Register> inputs;
  unsigned next = 0;
  for (char letter : pattern) {
    const int32_t reg =
        riscv::isVectorLetter(letter) ? registers.consume_front() : 0;
    if (letter == 's' || letter == 'a')
      inputs.push_back(readVector(reg * kLanes + lane));
    else if (letter == 'm' || letter == '0')
      inputs.push_back(readMask(reg, lane));
    else if (letter == 'p' || letter == 'x' || letter == 'f')
      inputs.push_back(read(op->getOperand(next++)));
  }

  if (riscv::accessesMemory(op)) {
    const Register base = inputs[riscv::writesMemory(op)];
    const Register address =
        pattern.ends_with("s")
            ? compute(Add, base,
                      compute(ExtU, inputs.back(), inputs.back(), 32))
            : make({Code::Index,
                    {},
                    0,
                    base,
                    pattern.ends_with("x") ? inputs.back() : number(kStep),
                    lane});
    if (riscv::writesMemory(op))
      emit({Code::Store, {}, 0, address, inputs.front(), kStep});
    else
      writeVector(target, make({.code = Code::Load, .a = address, .n = kStep}));
    return;
  }

  for (Register &input : inputs)
    input = make({Code::Scalar32, Trunc, 0, input, input});
  const auto [stem, suffix] = mnemonic.rsplit('.');
  const lanes::Operator *known = lanes::Operator::findByMnemonic(stem);
  Register result = inputs.empty() ? number(lane) : inputs.front();
  if (suffix == "vs")
    return emitOperator(*known, total, {total, result});
  if (pattern.ends_with("0")) {
    result = make({Code::Select, {}, 0, inputs[2], inputs[1], inputs[0]});
  } else if (known) {
    if (pattern.starts_with("a"))
      std::rotate(inputs.begin(), inputs.begin() + 1, inputs.end());
    else if (stem != known->mnemonic)
      std::swap(inputs[0], inputs[1]);
    emitOperator(*known, result = number(0), inputs);
  }
  if (pattern.starts_with("D"))
    emit({Code::Scalar32, Or, total, total,
          compute(Shl, result, number(lane), 32)});
  else
    writeVector(target, result);
}

void RISCVTranslator::translateVectorInstruction(riscv::VectorInstruction op) {
  const int64_t count = op.getGroup() * kLanes;
  const StringRef pattern = op.getPattern();
  if (riscv::setsVectorLength(op)) {
    const Register wanted = read(op->getOperand(0)), most = number(count);
    const Register length =
        make({Code::Select, {}, 0, compute(LtU, wanted, most), wanted, most});
    writeVector(kLength, length);
    writeVector(kGroup, number(op.getGroup()));
    if (op->getNumResults() != 0)
      write(op->getResult(0), length);
    return;
  }
  const int64_t first = op.getRegisters().front() * kLanes,
                last = op.getRegisters().back() * kLanes;
  if (riscv::movesWholeRegisters(op)) {
    for (int64_t lane = 0; lane < count; ++lane)
      writeVector(first + lane, readVector(last + lane));
    return;
  }
  const Register group = readVector(kGroup);
  stopUnlessEqual(group, number(op.getGroup()));
  if (op->getNumResults() != 0)
    return write(op->getResult(0), readVector(first));
  if (pattern == "Dp")
    return writeVector(
        first,
        make({.code = Code::Load, .a = read(op->getOperand(0)), .n = kStep}));
  if (pattern == "mp") {
    const Register address = read(op->getOperand(0));
    return emit({Code::Store, {}, 0, address, readVector(first), kStep});
  }

  const bool reduces = riscv::mnemonicOf(op).ends_with(".vs");
  const Register total = reduces ? readVector(last) : number(0),
                 length = readVector(kLength);
  const Label end = newLabel();
  const SmallVector<Register> held = {total, length};
  for (int64_t lane = 0; lane < count; ++lane) {
    idle = llvm::filter_to_vector(temporaries, [&](Register each) {
      return !llvm::is_contained(held, each);
    });
    jump(Code::JumpUnless, end, compute(GtS, length, number(lane)));
    const Label next = newLabel();
    if (op.getMasked())
      jump(Code::JumpUnless, next, readMask(0, lane));
    translateVectorLane(op, lane, total);
    place(next);
  }
  place(end);
  if (reduces || pattern.starts_with("D"))
    writeVector(first, total);
}
