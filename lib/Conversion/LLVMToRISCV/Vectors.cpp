//===- Vectors.cpp - Select vector instructions ---------------------------===//
//
//   %w = lanes.apply "sub"(%x, %v) for %n     =>     vsetvli zero, n, e32, m4
//                                                    vrsub.vx v28, v24, x
//
// Each vector has its registers already. --riscv-vector-lengths later drops the
// `vsetvli` that are not needed.
//
//===----------------------------------------------------------------------===//

#include "Selector.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::riscv;
using lanes::isVector;

constexpr int64_t kElementBytes = 4;

Operation *Selector::emitVector(const Twine &mnemonic, unsigned group,
                                const VectorOperands &operands) {
  return createVectorInstruction(emitter, emitter.getLoc(), mnemonic, group,
                                 operands);
}

void Selector::copyVector(int32_t to, Value vector) {
  const int32_t from = vectors.at(vector), size = countRegisters(vector);
  if (from != to)
    emitVector("vmv" + Twine(size) + "r.v", size, {{to, from}});
}

/// Appends `value`, and gives the letter that a mnemonic has for its kind.
char Selector::addOperand(VectorOperands &operands, Value value) {
  if (isVector(value)) {
    operands.registers.push_back(vectors.at(value));
    return lanes::isMask(value) ? 'm' : 'v';
  }
  operands.scalars.push_back(use(value));
  return value.getType().isF32() ? 'f' : 'x';
}

void Selector::selectApply(lanes::ApplyOp op, unsigned group) {
  const lanes::Operator &known = op.getOperator();
  SmallVector<Value> inputs(op.getInputs());
  const bool isReversed = !isVector(inputs.front());
  if (isReversed)
    std::swap(inputs[0], inputs[1]);
  if (inputs.size() == 3)
    copyVector(vectors.at(op), inputs.pop_back_val());
  VectorOperands operands{{vectors.at(op)}};
  std::string suffix = ".";
  for (Value input : inputs)
    suffix += addOperand(operands, input);
  emitVector((isReversed ? known.reversed : known.mnemonic) + suffix, group,
             operands);
}

template <typename AccessOp>
void Selector::selectVectorAccess(AccessOp op, Value data) {
  const bool stores = std::is_same_v<AccessOp, lanes::StoreOp>;
  Value base = use(op.getBase());
  Value address = emitter.add(
      Width::Full, base,
      emitter.multiply(Width::Full, use(op.getOffset()), kElementBytes));
  VectorOperands operands{
      {vectors.at(data)}, {emitter.passable(address)}, op.getMask() != nullptr};
  StringRef form = lanes::isMask(data) ? "m" : "e32";
  if (isVector(op.getSpread())) {
    form = stores ? "oxei32" : "uxei32";
    addOperand(operands, op.getSpread());
  } else if (Value spread = use(op.getSpread()); constantOf(spread) != 1) {
    form = "se32";
    operands.scalars.push_back(
        emitter.passable(emitter.multiply(Width::Full, spread, kElementBytes)));
  }
  emitVector((stores ? "vs" : "vl") + form + ".v", lanes::getGroup(data),
             operands);
}

void Selector::selectVectorOp(Operation *op) {
  if (auto count = dyn_cast<lanes::CountOp>(op)) {
    // Both are powers of two, so the machine gives just the lesser.
    Value most =
        emitter.constant(lanes::kMaxLanesInRegister * count.getGroup());
    values[count] = emitVector("vsetvli", count.getGroup(),
                               {.scalars = {most}, .result = emitter.intType()})
                        ->getResult(0);
    return;
  }
  auto store = dyn_cast<lanes::StoreOp>(op);
  Value data = store                     ? store.getValue()
               : isa<lanes::FirstOp>(op) ? op->getOperand(0)
                                         : op->getResult(0);
  const unsigned group = lanes::getGroup(data);
  emitVector("vsetvli", group,
             {.scalars = {emitter.passable(use(op->getOperands().back()))}});
  if (Value mask = lanes::getMask(op))
    copyVector(0, mask);

  VectorOperands operands{{vectors.at(data)}};
  const bool isFloat =
      cast<VectorType>(data.getType()).getElementType().isF32();
  TypeSwitch<Operation *>(op)
      .Case([&](lanes::ApplyOp apply) { selectApply(apply, group); })
      .Case<lanes::LoadOp, lanes::StoreOp>(
          [&](auto access) { selectVectorAccess(access, data); })
      .Case([&](lanes::StepOp) { emitVector("vid.v", group, operands); })
      .Case([&](lanes::SplatOp splat) {
        addOperand(operands, splat.getValue());
        emitVector(isFloat ? "vfmv.v.f" : "vmv.v.x", group, operands);
      })
      .Case([&](lanes::SelectOp choice) {
        addOperand(operands, choice.getIfFalse());
        const char kind = addOperand(operands, choice.getIfTrue());
        emitVector(Twine(kind == 'f' ? "vfmerge.v" : "vmerge.v") + Twine(kind) +
                       "m",
                   group, operands);
      })
      .Case([&](lanes::ReduceOp reduce) {
        addOperand(operands, reduce.getTerms());
        addOperand(operands, reduce.getTotal());
        emitVector(reduce.getOperator().reduction + ".vs", group, operands);
      })
      .Case([&](lanes::FirstOp first) {
        operands.result = registerTypeFor(first.getType());
        values[first] =
            emitVector(isFloat ? "vfmv.f.s" : "vmv.x.s", group, operands)
                ->getResult(0);
      });
}
