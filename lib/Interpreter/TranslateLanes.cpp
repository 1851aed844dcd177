//===- TranslateLanes.cpp - Bytecode for vector ops -----------------------===//
//
// The interpreter's vector registers have 128 bits. A vector is one register of
// the bytecode for each lane, and an op is written out for all of them. Only an
// access and a reduction need to stop at their length.
//
//===----------------------------------------------------------------------===//

#include "Dialect/Lanes/Lanes.h"
#include "Translator.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;
using Twist = lanes::Operator::Twist;

unsigned interpreter::countLanes(Value value) {
  return lanes::isVector(value.getType())
             ? lanes::getGroup(value) * lanes::kMinLanesInRegister
             : 1;
}

void Translator::emitOperator(const lanes::Operator &known, Register to,
                              ArrayRef<Register> inputs) {
  const Register a = inputs.front(), b = inputs[inputs.size() > 1];
  if (known.twist == Twist::HighHalf) {
    emit({Code::Scalar, Opcode::Mul, addressRegister, a, b, 64});
    emit({Code::Scalar, Opcode::ShrS, to, addressRegister, constant(32), 64});
  } else if (known.twist == Twist::AddsThird) {
    emit({Code::Scalar32, Opcode::Mul, addressRegister, a, b});
    emit({Code::Scalar32, Opcode::Add, to, addressRegister, inputs[2]});
  } else if (known.twist == Twist::Inverts) {
    emit({Code::Scalar32, Opcode::Xor, to, a, constant(1)});
  } else {
    emit({Code::Scalar32, known.opcode, to, a, b});
  }
}

bool Translator::translateLanesOp(Operation *op) {
  if (!lanes::isLanesOp(op))
    return false;
  auto at = [&](Value value, unsigned lane) {
    return registerOf(value) + (lanes::isVector(value) ? lane : 0);
  };
  auto forEachActiveLane = [&](Value vector,
                               function_ref<void(unsigned)> body) {
    const Label end = newLabel();
    for (unsigned lane = 0; lane < countLanes(vector); ++lane) {
      emit({Code::Scalar, Opcode::GtS, constantRegister,
            registerOf(op->getOperands().back()), constant(lane), 64});
      jump(Code::JumpUnless, end, constantRegister);
      const Label next = newLabel();
      if (Value mask = lanes::getMask(op))
        jump(Code::JumpUnless, next, at(mask, lane));
      body(lane);
      place(next);
    }
    place(end);
  };
  auto access = [&](auto specific, Value data, Code code) {
    forEachActiveLane(data, [&](unsigned lane) {
      const int64_t step = Memory::kElementBytes;
      emit({Code::Index,
            {},
            addressRegister,
            registerOf(specific.getBase()),
            registerOf(specific.getOffset()),
            step});
      const Register spread = at(specific.getSpread(), lane);
      const bool isGathered = lanes::isVector(specific.getSpread());
      if (isGathered)
        emit({Code::Scalar32, Opcode::ExtU, constantRegister, spread, spread});
      emit({Code::Index,
            {},
            addressRegister,
            addressRegister,
            isGathered ? constantRegister : spread,
            isGathered ? 1 : lane * step});
      emit({code, {}, at(data, lane), addressRegister, at(data, lane), step});
    });
  };

  Value result = op->getNumResults() ? op->getResult(0) : nullptr;
  for (unsigned lane = 0; result && lane < countLanes(result); ++lane) {
    const Register to = at(result, lane);
    TypeSwitch<Operation *>(op)
        .Case([&](lanes::CountOp count) {
          emit({.code = Code::Constant,
                .to = to,
                .n = count.getGroup() * lanes::kMinLanesInRegister});
        })
        .Case([&](lanes::StepOp) {
          emit({.code = Code::Constant, .to = to, .n = lane});
        })
        .Case([&](lanes::ApplyOp apply) {
          emitOperator(apply.getOperator(), to,
                       llvm::map_to_vector(apply.getInputs(), [&](Value input) {
                         return at(input, lane);
                       }));
        })
        .Case([&](lanes::SelectOp choice) {
          emit({Code::Select,
                {},
                to,
                at(choice.getMask(), lane),
                at(choice.getIfTrue(), lane),
                at(choice.getIfFalse(), lane)});
        })
        .Case([&](lanes::LoadOp) {
          emit({.code = Code::Constant, .to = to, .n = -1});
        })
        .Default([&](Operation *) {
          emit({.code = Code::Move, .to = to, .a = at(op->getOperand(0), 0)});
        });
  }
  if (auto load = dyn_cast<lanes::LoadOp>(op))
    access(load, result, Code::Load);
  if (auto store = dyn_cast<lanes::StoreOp>(op))
    access(store, store.getValue(), Code::Store);
  if (auto reduce = dyn_cast<lanes::ReduceOp>(op))
    forEachActiveLane(result, [&](unsigned lane) {
      emitOperator(reduce.getOperator(), at(result, 0),
                   {at(result, 0), at(reduce.getTerms(), lane)});
    });
  return true;
}
