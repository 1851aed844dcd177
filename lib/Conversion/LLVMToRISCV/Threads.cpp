//===- Threads.cpp - Call parallel functions through libgomp --------------===//
//
//   f(0, 1, a, n)     =>     f.fork(a, n)
//
//   f.fork(a, n)   { data = {a, n}; GOMP_parallel(f.thread, &data, 0, 0); }
//   f.thread(data) { share = omp_get_thread_num();
//                    shares = min(omp_get_num_threads(), 64);
//                    if (share < shares) f(share, shares, data->a, data->n); }
//
// The team may be of any size, and libgomp orders memory at its start and its
// end. `f.fork` is a function so that `data` adds nothing to a recursive
// caller's frame.
//
//===----------------------------------------------------------------------===//

#include "Threads.h"

#include "Analysis/Parallel.h"
#include "SysY/Support/Target.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

using namespace mlir;
using namespace mlir::sysy;

namespace {
/// Makes the two functions that go with a parallel one.
class ForkBuilder {
public:
  ForkBuilder(LLVM::LLVMFuncOp parallel, SymbolTable &symbols)
      : parallel(parallel), symbols(symbols), b(parallel.getLoc(), parallel),
        captured(parallel.getArgumentTypes().drop_front(kShareArguments)) {}

  LLVM::LLVMFuncOp createFork();

private:
  LLVM::LLVMFuncOp createThread();
  LLVM::LLVMFuncOp define(StringRef suffix, ArrayRef<Type> inputs);
  LLVM::CallOp callLibrary(StringRef name, Type result, ValueRange arguments);
  Value number(int32_t value) {
    return LLVM::ConstantOp::create(b, i32, value);
  }
  /// Each argument has a word of `data`, and a truth is stored as an `i32`.
  Value getField(Value data, size_t index) {
    return LLVM::GEPOp::create(b, pointer, word, data,
                               ArrayRef<LLVM::GEPArg>(int32_t(index)));
  }

  LLVM::LLVMFuncOp parallel;
  SymbolTable &symbols;
  ImplicitLocOpBuilder b;
  ArrayRef<Type> captured;
  Type i32 = b.getI32Type(),
       word = Target::of(parallel).getWordType(b.getContext()),
       pointer = LLVM::LLVMPointerType::get(b.getContext()),
       nothing = LLVM::LLVMVoidType::get(b.getContext());
};
} // namespace

LLVM::LLVMFuncOp ForkBuilder::define(StringRef suffix, ArrayRef<Type> inputs) {
  b.clearInsertionPoint();
  auto function = LLVM::LLVMFuncOp::create(
      b, (parallel.getSymName() + suffix).str(),
      LLVM::LLVMFunctionType::get(nothing, inputs), LLVM::Linkage::Internal);
  symbols.insert(function, std::next(parallel->getIterator()));
  b.setInsertionPointToEnd(function.addEntryBlock(b));
  return function;
}

LLVM::CallOp ForkBuilder::callLibrary(StringRef name, Type result,
                                      ValueRange arguments) {
  auto callee = symbols.lookup<LLVM::LLVMFuncOp>(name);
  if (!callee) {
    OpBuilder detached(b.getContext());
    callee = LLVM::LLVMFuncOp::create(
        detached, b.getLoc(), name,
        LLVM::LLVMFunctionType::get(result,
                                    llvm::to_vector(arguments.getTypes())));
    symbols.insert(callee, parallel->getBlock()->begin());
  }
  return LLVM::CallOp::create(b, callee, arguments);
}

LLVM::LLVMFuncOp ForkBuilder::createThread() {
  LLVM::LLVMFuncOp thread = define(".thread", pointer);
  Value share = callLibrary(gomp::kThreadNumber, i32, {}).getResult();
  Value threads = callLibrary(gomp::kThreadCount, i32, {}).getResult();
  Value shares = LLVM::SMinOp::create(b, threads, number(kMaxShares));
  Block *work = thread.addBlock(), *end = thread.addBlock();
  LLVM::CondBrOp::create(
      b, LLVM::ICmpOp::create(b, LLVM::ICmpPredicate::slt, share, shares), work,
      end);

  b.setInsertionPointToEnd(work);
  SmallVector<Value> arguments{share, shares};
  for (auto [index, type] : llvm::enumerate(captured)) {
    Value field = getField(thread.getArgument(0), index);
    Value value =
        LLVM::LoadOp::create(b, type.isInteger(1) ? i32 : type, field);
    arguments.push_back(
        type.isInteger(1) ? LLVM::TruncOp::create(b, type, value) : value);
  }
  LLVM::CallOp::create(b, parallel, arguments);
  LLVM::ReturnOp::create(b, ValueRange());
  b.setInsertionPointToEnd(end);
  LLVM::ReturnOp::create(b, ValueRange());
  return thread;
}

LLVM::LLVMFuncOp ForkBuilder::createFork() {
  LLVM::LLVMFuncOp thread = createThread(), fork = define(".fork", captured);
  Value data = LLVM::AllocaOp::create(
      b, pointer, word, number(std::max<int32_t>(int32_t(captured.size()), 1)),
      Target::of(parallel).getWordBytes());
  for (auto [index, argument] : llvm::enumerate(fork.getArguments())) {
    Value value = argument;
    if (value.getType().isInteger(1))
      value = LLVM::ZExtOp::create(b, i32, value);
    LLVM::StoreOp::create(b, value, getField(data, index));
  }
  callLibrary(
      gomp::kParallel, nothing,
      {LLVM::AddressOfOp::create(b, thread), data, number(0), number(0)});
  LLVM::ReturnOp::create(b, ValueRange());
  return fork;
}

void riscv::lowerParallelCalls(ModuleOp module) {
  if (llvm::none_of(module.getOps<FunctionOpInterface>(), isParallel))
    return;
  SymbolTable symbols(module);
  SmallVector<std::pair<LLVM::CallOp, LLVM::LLVMFuncOp>> calls;
  module.walk([&](LLVM::CallOp call) {
    auto callee =
        symbols.lookup<LLVM::LLVMFuncOp>(call.getCallee().value_or(""));
    if (callee && isParallel(callee) && asksForAllShares(call.getArgOperands()))
      calls.emplace_back(call, callee);
  });
  DenseMap<Operation *, LLVM::LLVMFuncOp> forks;
  for (auto [call, callee] : calls) {
    LLVM::LLVMFuncOp &fork = forks[callee];
    if (!fork)
      fork = ForkBuilder(callee, symbols).createFork();
    OpBuilder builder(call);
    LLVM::CallOp::create(builder, call.getLoc(), fork,
                         call.getArgOperands().drop_front(kShareArguments));
    call.erase();
  }
}
