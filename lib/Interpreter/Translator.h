//===- Translator.h - From a function's IR to bytecode --------------------===//

#ifndef SYSY_INTERPRETER_TRANSLATOR_H
#define SYSY_INTERPRETER_TRANSLATOR_H

#include "Program.h"
#include "SysY/Support/Target.h"

namespace mlir::lanes {
struct Operator;
} // namespace mlir::lanes

namespace mlir::sysy::interpreter {

/// How many registers in a row `value` has: one, unless it is a vector.
unsigned countLanes(Value value);

class Translator {
public:
  Translator(Program &program, Function &function)
      : program(program), function(function),
        isChecking(program.mode == Mode::Check),
        is32Bit(Target::of(function.source).is32Bit()) {}

  virtual ~Translator() = default;

  void run();

protected:
  /// A place in the code that a jump can name before it is reached.
  using Label = size_t;

  // Translator.cpp: what all levels share.
  virtual void translateBody();
  void translateBlock(Block &block);
  bool translateScalar(Operation *op);
  void emitScalar(ScalarOperation operation, Register to, Register a,
                  Register b);
  void emit(const Instruction &instruction);
  Register newRegister() { return function.numRegisters++; }
  Register registerOf(Value value);
  Register constant(Word value);
  Label newLabel();
  void place(Label label);
  void jump(Code code, Label label, Register condition = 0);
  void move(ValueRange to, ValueRange from);
  void emitCall(Code code, size_t callee, ArrayRef<Register> arguments);
  bool translateCall(StringAttr callee, ValueRange arguments);
  bool translateAddress(StringAttr global);
  void translateReturn(ValueRange values);
  void addLocal(uint64_t size);

  // TranslateStructured.cpp: the `sysy` and `scf` levels.
  bool translateStructured(Operation *op);
  bool translateVariableAccess(Operation *op);
  void translateBranch(Operation *op);
  void translateShortCircuit(Operation *op, Code skip);
  void translateLoopOrScope(Operation *op);
  bool translateFor(Operation *op);
  void translateYield(Operation *op);
  void translateExit(Operation *op);
  Register translateSubscripts(Value ref, ValueRange subscripts);

  // TranslateTensors.cpp
  bool translateTensorOp(Operation *op);
  void translateProduct(Operation *op);
  void translateTensorReturn(ValueRange values);
  /// Finds room for `tensor`, and gives the register with its address.
  Register addBuffer(Value tensor);
  void releaseBuffer(Value tensor);
  /// Runs `body` with each number below `count`, which is positive.
  void repeat(int64_t count, function_ref<void(Register)> body);
  Register offset(Register base, Register index, int64_t elements = 1);
  Register loadOperand(Register address, unsigned operand);
  void storeElement(Register address, Register value);
  void copyElements(Register to, Register from, int64_t count);

  // TranslateCFG.cpp: the `llvm` level.
  bool translateCFG(Operation *op);
  bool translatePointerOp(Operation *op);
  void wrapOffset(Register address, Register base);
  void translateEdge(Operation *branch, unsigned successor);
  bool translateSwitch(Operation *op, DenseIntElementsAttr cases);
  Label labelOf(Block *block);

  // TranslateLanes.cpp
  bool translateLanesOp(Operation *op);
  void emitOperator(const lanes::Operator &known, Register to,
                    ArrayRef<Register> inputs);

  // TranslateThreads.cpp
  void translateShares(function_ref<void(Word)> callShare);
  void translateParallelCall(size_t callee, SmallVector<Register> arguments);

  Program &program;
  Function &function;
  const bool isChecking, is32Bit;
  /// The op being translated.
  Operation *current = nullptr;
  DenseMap<Value, Register> registers;
  /// Registers that held a value with one use, which has passed.
  SmallVector<Register> freeRegisters;
  /// Never live from one op to the next. Two hold an address and a constant,
  /// and the rest are for parallel moves.
  Register addressRegister = 0, constantRegister = 0;
  SmallVector<Register> moveRegisters;
  /// For `--check`: the register that says whether a scalar has been assigned.
  DenseMap<Value, Register> isSetRegisters;
  /// The local object of each tensor, and by size those whose tensor has
  /// passed.
  DenseMap<Value, int64_t> buffers;
  DenseMap<uint64_t, SmallVector<int64_t>> freeBuffers;
  /// In a function that returns a tensor, where that goes.
  Register resultRegister = 0;
  /// For `--check`: where each load that is only stored again came from.
  DenseMap<Value, Register> copySources;

  std::vector<size_t> labelPlaces;
  DenseMap<Block *, Label> blockLabels;
  /// The place after each loop and scope.
  DenseMap<Operation *, Label> endLabels;
};

/// `getScalarOperation` for the `llvm` dialect.
std::optional<ScalarOperation> getLLVMOperation(Operation *op);

} // namespace mlir::sysy::interpreter

#endif // SYSY_INTERPRETER_TRANSLATOR_H
