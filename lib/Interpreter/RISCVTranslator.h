//===- RISCVTranslator.h - Bytecode for the riscv level -------------------===//
//
// The machine's registers are an object in memory, which all calls share. So
// once values have their registers, a wrong allocation or a broken convention
// shows just as it would on the machine. A value that awaits one, or lives in
// a slot, is kept in a register of the bytecode.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_INTERPRETER_RISCVTRANSLATOR_H
#define SYSY_LIB_INTERPRETER_RISCVTRANSLATOR_H

#include "Translator.h"

#include "Dialect/RISCV/Vectors.h"
#include "Dialect/RISCV/Words.h"
#include "SysY/Dialect/RISCV/RISCV.h"

namespace mlir::sysy::interpreter {

class RISCVTranslator : public Translator {
public:
  RISCVTranslator(Program &program, Function &function)
      : Translator(program, function),
        source(cast<riscv::FuncOp>(function.source)) {}

private:
  // TranslateRISCV.cpp: values, and the ops that compute.
  void translateBody() override;
  bool translate(Operation *op);
  std::optional<Register> translateInstruction(riscv::Instruction op);
  bool translateAccess(riscv::Instruction op);
  std::optional<Register> translateSource(Operation *op);
  Register read(Value value);
  void write(Value value, Register from);
  Register read(riscv::Place place);
  void write(riscv::Place place, Register from);
  /// Emits `instruction` with a result that lasts until the next op, or for
  /// good if it comes before the first.
  Register make(Instruction instruction);
  Register number(Word value) {
    return make({Code::Constant, {}, 0, 0, 0, value});
  }
  Register compute(Opcode opcode, Register a, Register b, unsigned width = 64);
  Register plus(Register base, Word offset);
  Register getArea(riscv::Area area);

  // TranslateRV32.cpp
  static constexpr riscv::Place kShadowRegister = 3;
  /// The part of a register's value that a 32-bit machine does not have.
  Register getObjectOf(Register value);
  Register compute32(Opcode opcode, Register a, Register b);
  Register multiplyHigh32(Opcode extension, Register a, Register b);
  void addShadows();
  /// Where the object of the word at `address` is kept, if `base` is in the
  /// stack.
  std::optional<Register> findShadow(Value base, Register address);
  Register loadWord(Register address, std::optional<Register> shadow);
  void storeWord(Register address, std::optional<Register> shadow,
                 Register value);
  Register shadowOf(Register address, Register start, Register shadow);

  // TranslateRISCVControl.cpp: branches, frames and calls.
  void enter();
  bool translateControl(Operation *op);
  void translateJumpTable(riscv::JumpTableOp op);
  void translateFrame(bool opens);
  bool translateMachineCall(Operation *op, StringAttr callee);
  bool callRuntime(Operation *op, StringAttr callee);
  void clobberCallerSaved();
  void restoreForCaller();
  void stopUnlessEqual(Register a, Register b);

  // TranslateRVV.cpp
  void translateVectorInstruction(riscv::VectorInstruction op);
  /// A mask or a reduction collects its result in `total`.
  void translateVectorLane(riscv::VectorInstruction op, int64_t lane,
                           Register total);
  Register readVector(int64_t element);
  void writeVector(int64_t element, Register value);
  Register readMask(int32_t reg, int64_t lane);
  void clobberVectors();

  // TranslateThreads.cpp
  bool callThreadLibrary(StringRef callee);

  riscv::FuncOp source;
  const int64_t wordBytes = riscv::wordBytesAt(source);

  /// On RV32, the shadows of the three areas.
  Register localsShadow = 0, outgoingShadow = 0, incomingShadow = 0;
  /// The addresses of the locals, or of the whole frame once it is built, and
  /// of the outgoing arguments.
  Register locals = 0, outgoing = 0;
  DenseMap<riscv::Place, Register> slots;
  /// The registers that `make` gives, and those that this op has not taken.
  SmallVector<Register> temporaries, idle;
  /// The registers that the caller expects back, as they were on entry.
  llvm::MapVector<riscv::Place, Register> kept;
};

} // namespace mlir::sysy::interpreter

#endif // SYSY_LIB_INTERPRETER_RISCVTRANSLATOR_H
