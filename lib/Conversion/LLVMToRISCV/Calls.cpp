//===- Calls.cpp - The LP64D and ILP32 calling conventions----------------===//
//
// A float goes in one of eight float registers. Everything else, and any float
// that is variadic or finds those full, goes in one of eight integer registers.
// What is left takes a register's bytes each on the stack.
//
//===----------------------------------------------------------------------===//

#include "Selector.h"

#include "SysY/Dialect/RISCV/Debug.h"

using namespace mlir;
using namespace mlir::riscv;

namespace {
/// Deals out registers and stack space to a list of arguments.
class Convention {
public:
  /// The class of register that the next argument takes, if it takes one.
  std::optional<RegClass> takeRegister(bool wantsFloat) {
    if (wantsFloat && floats < kArgumentRegisterCount) {
      ++floats;
      return RegClass::Float;
    }
    if (ints == kArgumentRegisterCount)
      return std::nullopt;
    ++ints;
    return RegClass::Int;
  }

  int64_t takeStack(int64_t bytes) {
    return std::exchange(stackBytes, stackBytes + bytes);
  }

  int64_t stackBytes = 0;

private:
  int ints = 0, floats = 0;
};
} // namespace

void Selector::receiveArguments() {
  Convention convention;
  for (BlockArgument argument : source.getArguments()) {
    Type type = argument.getType();
    Value value;
    if (auto regClass = convention.takeRegister(type.isF32())) {
      value = target.getBody().addArgument(
          unallocated(type.getContext(), *regClass), argument.getLoc());
      if (type.isF32() && regClass == RegClass::Int)
        value = emitter.emit<FMvWXOp>(value);
    } else {
      value = load(type, {emitter.area(Area::incoming),
                          convention.takeStack(wordBytes())});
    }
    values[argument] = value;

    // An array parameter has no slot of its own, but a debugger needs one.
    DictionaryAttr attributes = source.getArgAttrDict(argument.getArgNumber());
    if (!optimizes() && isa<LLVM::LLVMPointerType>(type) && attributes &&
        attributes.contains(kNameAttr)) {
      int64_t offset = reserveLocal(wordBytes(), wordBytes());
      store(type, value, {emitter.area(Area::locals), offset});
      describeVariable(attributes, argument.getLoc(), offset, true);
    }
  }
}

void Selector::selectCall(LLVM::CallOp op) {
  size_t named = op.getArgOperands().size();
  if (std::optional<LLVM::LLVMFunctionType> variadic = op.getVarCalleeType())
    named = variadic->getNumParams();

  Convention convention;
  SmallVector<Value> arguments;
  for (auto [index, argument] : llvm::enumerate(op.getArgOperands())) {
    Type type = argument.getType();
    Value value = use(argument);
    auto regClass =
        convention.takeRegister(isa<FloatType>(type) && index < named);
    if (!regClass) {
      // An integer fills its place.
      store(isa<FloatType>(type) ? type : emitter.getI64Type(), value,
            {emitter.area(Area::outgoing), convention.takeStack(wordBytes())});
      continue;
    }
    if (classOf(value) == *regClass)
      arguments.push_back(emitter.passable(value));
    else if (type.isF32())
      arguments.push_back(emitter.emit<FMvXWOp>(value));
    else
      arguments.push_back(emitter.emit<FMvXDOp>(value));
  }
  target.setOutgoing(
      std::max<uint64_t>(target.getOutgoing(), convention.stackBytes));

  SmallVector<Type, 1> results;
  for (Type type : op.getResultTypes())
    results.push_back(registerTypeFor(type));
  auto call = emitter.emit<CallOp>(
      results, op.getCalleeAttr(), arguments,
      emitter.getDenseI32ArrayAttr(
          conventionalRegisters(ValueRange(arguments).getTypes())),
      emitter.getI64IntegerAttr(static_cast<int64_t>(kCallerSaved)));
  if (!results.empty())
    values[op.getResult()] = call.getResult(0);
  tailCandidate = convention.stackBytes == 0 ? call : CallOp();
}

void Selector::selectReturn(LLVM::ReturnOp op) {
  SmallVector<Value, 1> results;
  if (op.getArg())
    results.push_back(emitter.passable(use(op.getArg())));

  // The callee might be given a pointer to a local, so those forbid a jump.
  Block *block = emitter.getInsertionBlock();
  CallOp call = tailCandidate;
  if (!optimizes() || target.getLocals() || !call || block->empty() ||
      &block->back() != call ||
      !(results.empty() || llvm::equal(results, call.getResults()))) {
    emitter.emit<ReturnOp>(results);
    return;
  }
  TailCallOp::create(emitter, call.getLoc(), call.getCalleeAttr(),
                     call.getArguments(), call.getRegistersAttr());
  call.erase();
  tailCandidate = {};
}
