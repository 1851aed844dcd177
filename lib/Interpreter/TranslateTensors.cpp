//===- TranslateTensors.cpp - Bytecode for tensor ops ---------------------===//
//
// A tensor's register holds the address of a buffer in the frame, and each op
// is a loop that fills its own. Nothing is fused or done in place, so that this
// shares no idea with the conversion that it checks. A function that returns a
// tensor is passed its caller's buffer as one more argument.
//
//===----------------------------------------------------------------------===//

#include "Dialect/SysY/Tensors.h"
#include "Translator.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;

constexpr int64_t kStep = Memory::kElementBytes;

static int64_t countElements(Value tensor) {
  return getTensorType(tensor).getNumElements();
}

Register Translator::addBuffer(Value tensor) {
  const uint64_t size = countElements(tensor) * kStep;
  SmallVector<int64_t> &unused = freeBuffers[size];
  if (unused.empty()) {
    unused.push_back(int64_t(function.locals.size()));
    function.locals.push_back({current, size});
  }
  const int64_t local = buffers[tensor] = unused.pop_back_val();
  emit({.code = Code::Local, .to = registerOf(tensor), .n = local});
  return registerOf(tensor);
}

void Translator::releaseBuffer(Value tensor) {
  if (auto found = buffers.find(tensor); found != buffers.end())
    freeBuffers[function.locals[found->second].size].push_back(found->second);
}

void Translator::repeat(int64_t count, function_ref<void(Register)> body) {
  const Register index = newRegister();
  const Label top = newLabel();
  emit({.code = Code::Constant, .to = index, .n = 0});
  place(top);
  body(index);
  emit({Code::Scalar32, Opcode::Add, index, index, constant(1)});
  emit({Code::Scalar32, Opcode::LtS, constantRegister, index, constant(count)});
  jump(Code::JumpIf, top, constantRegister);
}

Register Translator::offset(Register base, Register index, int64_t elements) {
  const Register address = newRegister();
  emit({Code::Index, {}, address, base, index, elements * kStep});
  return address;
}

Register Translator::loadOperand(Register address, unsigned operand) {
  if (isChecking)
    emit({.code = Code::CheckOperand, .a = address, .n = operand});
  const Register value = newRegister();
  emit({.code = Code::Load, .to = value, .a = address, .n = kStep});
  return value;
}

void Translator::storeElement(Register address, Register value) {
  if (isChecking)
    emit({.code = Code::NoteWrite, .a = address, .n = kStep});
  emit({.code = Code::Store, .a = address, .b = value, .n = kStep});
}

void Translator::copyElements(Register to, Register from, int64_t count) {
  repeat(count, [&](Register index) {
    const Register target = offset(to, index), source = offset(from, index);
    if (isChecking)
      emit({.code = Code::CheckCopy, .a = target, .b = source});
    emit({.code = Code::Load, .to = constantRegister, .a = source, .n = kStep});
    emit({.code = Code::Store, .a = target, .b = constantRegister, .n = kStep});
  });
}

void Translator::translateProduct(Operation *op) {
  auto product = cast<MatmulOp>(op);
  const int64_t inner = product.getLhs().getType().getDimSize(1);
  const int64_t columns = product.getType().getDimSize(1);
  const bool isFloat = product.getType().getElementType().isF32();
  const Register result = addBuffer(product), sum = newRegister();
  repeat(product.getType().getDimSize(0), [&](Register i) {
    const Register row = offset(registerOf(product.getLhs()), i, inner);
    repeat(columns, [&](Register j) {
      const Register column = offset(registerOf(product.getRhs()), j);
      emit({.code = Code::Constant, .to = sum, .n = 0});
      repeat(inner, [&](Register k) {
        const Register a = loadOperand(offset(row, k), 0);
        const Register b = loadOperand(offset(column, k, columns), 1);
        emitScalar({isFloat ? Opcode::FMul : Opcode::Mul, 32}, a, a, b);
        emitScalar({isFloat ? Opcode::FAdd : Opcode::Add, 32}, sum, sum, a);
      });
      storeElement(offset(offset(result, i, columns), j), sum);
    });
  });
}

void Translator::translateTensorReturn(ValueRange values) {
  if (!values.empty()) {
    copyElements(resultRegister, registerOf(values[0]),
                 countElements(values[0]));
  } else {
    Type type = cast<FuncOp>(function.source).getResultTypes().front();
    repeat(cast<ShapedType>(type).getNumElements(), [&](Register index) {
      const Register address = offset(resultRegister, index);
      storeElement(address, constant(0));
    });
  }
  emit({.code = Code::Return, .a = resultRegister});
}

bool Translator::translateTensorOp(Operation *op) {
  if (auto store = dyn_cast<TensorStoreOp>(op)) {
    copyElements(translateSubscripts(store.getRef(), store.getIndices()),
                 registerOf(store.getValue()), countElements(store.getValue()));
  } else if (auto load = dyn_cast<TensorLoadOp>(op)) {
    const Register buffer = addBuffer(load);
    copyElements(buffer, translateSubscripts(load.getRef(), load.getIndices()),
                 countElements(load));
  } else if (auto splat = dyn_cast<SplatOp>(op)) {
    const Register buffer = addBuffer(splat);
    repeat(countElements(splat), [&](Register index) {
      storeElement(offset(buffer, index), registerOf(splat.getValue()));
    });
  } else if (isa<MatmulOp>(op)) {
    translateProduct(op);
  } else if (auto elementwise = dyn_cast<ElementwiseOpInterface>(op)) {
    const Register buffer = addBuffer(op->getResult(0));
    repeat(countElements(op->getResult(0)), [&](Register index) {
      SmallVector<Register, 2> elements;
      for (OpOperand &operand : op->getOpOperands())
        elements.push_back(loadOperand(offset(registerOf(operand.get()), index),
                                       operand.getOperandNumber()));
      emitScalar({elementwise.getOpcode(), 32}, elements.front(),
                 elements.front(), elements.back());
      storeElement(offset(buffer, index), elements.front());
    });
  } else {
    return false;
  }
  return true;
}
