//===- Selector.h - Select the instructions of a function -------*- C++ -*-===//
//
// The upper half of selection: one walk over an llvm.func in which definitions
// come before uses, asking the Emitter for each op's instructions.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_CONVERSION_LLVMTORISCV_SELECTOR_H
#define SYSY_CONVERSION_LLVMTORISCV_SELECTOR_H

#include "Dialect/RISCV/Vectors.h"
#include "Emitter.h"
#include "SysY/Analysis/Aliasing.h"
#include "Transforms/RISCV/RegAlloc/VectorRegisters.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::riscv {

/// The size in bytes of a type that may be in memory, if it is within reason.
std::optional<int64_t> sizeInMemory(Type type, const sysy::Target &target);

/// Whether `op` is a part of `trunc((zext a * zext b) >> 32)`, which is all
/// that a 32-bit target does with an i64.
bool isInHighProduct(Operation *op);

/// Reports the first thing in `func` that the back end does not handle, other
/// than an unknown op. Selection relies on this check.
LogicalResult checkSupported(LLVM::LLVMFuncOp func);

class Selector {
public:
  /// `target` has an empty entry block. Without `aliases`, selection leaves the
  /// program as a debugger expects to find it.
  Selector(LLVM::LLVMFuncOp source, FuncOp target,
           const sysy::AliasAnalysis *aliases, const VectorRegisters &vectors);

  LogicalResult run();

private:
  bool optimizes() const { return aliases != nullptr; }
  int64_t wordBytes() const { return emitter.getTarget().getWordBytes(); }
  bool is32Bit() const { return emitter.getTarget().is32Bit(); }
  Width widthOf(Value value) const {
    return value.getType().isInteger(kWordBits) ? emitter.intWidth()
                                                : Width::Full;
  }
  Type registerTypeFor(Type type);
  /// The register that holds `value` of the source.
  Value use(Value value);

  // Selector.cpp
  LogicalResult selectBlock(Block &block);
  LogicalResult select(Operation *op);
  Value selectValue(Operation *op);
  Value selectCast(Operation *op);
  Division divisionOf(Operation *op);
  void findQuotients();
  Comparison selectCompare(LLVM::ICmpOp op);
  Comparison selectCompare(LLVM::FCmpOp op);
  Comparison testOf(Value condition);

  // Memory.cpp
  void layOutLocals();
  int64_t reserveLocal(int64_t size, int64_t alignment);
  void describeVariable(DictionaryAttr attributes, Location loc, int64_t offset,
                        bool isParameter);
  void numberObjects();
  Value selectPointer(LLVM::GEPOp op);
  Address addressOf(Value pointer);
  Value load(Type type, Address address);
  Operation *store(Type type, Value value, Address address);
  void selectLoad(LLVM::LoadOp op);
  void selectStore(LLVM::StoreOp op);
  void markObject(Operation *access, Value pointer);

  // Calls.cpp
  void receiveArguments();
  void selectCall(LLVM::CallOp op);
  void selectReturn(LLVM::ReturnOp op);

  // Branches.cpp
  struct Case {
    int64_t value;
    Block *block;
  };
  bool isCopiedIntoPredecessors(Block *block) const;
  Block *appendBlock();
  LogicalResult jumpTo(Block *block, ValueRange arguments);
  FailureOr<Block *> edgeTo(Block *block, ValueRange arguments);
  void branch(Comparison test, Block *ifTrue, Block *ifFalse,
              IntegerAttr likelihood = {});
  LogicalResult selectBranch(LLVM::CondBrOp op);
  LogicalResult selectSwitch(LLVM::SwitchOp op);
  void dispatch(Value value, ArrayRef<Case> cases, Block *otherwise);
  void dispatchByTable(Value value, ArrayRef<Case> cases, Block *otherwise);

  // Vectors.cpp
  void selectVectorOp(Operation *op);
  void selectApply(lanes::ApplyOp op, unsigned group);
  template <typename AccessOp>
  void selectVectorAccess(AccessOp op, Value data);
  Operation *emitVector(const Twine &mnemonic, unsigned group,
                        const VectorOperands &operands);
  char addOperand(VectorOperands &operands, Value value);
  void copyVector(int32_t to, Value vector);

  // FloatChoices.cpp
  Value selectMagnitude(LLVM::SelectOp op);
  Value selectFloatChoice(LLVM::SelectOp op);

  LLVM::LLVMFuncOp source;
  FuncOp target;
  const sysy::AliasAnalysis *aliases;
  const VectorRegisters &vectors;
  Emitter emitter;

  // What became of the source's blocks and values.
  DenseMap<Block *, Block *> blocks;
  DenseMap<Value, Value> values;
  DenseMap<Value, Comparison> tests;
  DenseMap<Value, Address> addresses;
  DenseMap<Value, int64_t> localOffsets;
  DenseMap<Value, IntegerAttr> objectNumbers;

  /// The dividend and divisor of every division that gives a quotient.
  DenseSet<std::pair<Value, const void *>> quotients;
  /// The last call, if it passed everything in registers.
  CallOp tailCandidate;
  SmallVector<Attribute> variables;
  int64_t tableCount = 0;
};

} // namespace mlir::riscv

#endif // SYSY_CONVERSION_LLVMTORISCV_SELECTOR_H
