//===- TrimSignatures.cpp - Drop needless arguments and results -----------===//
//
//   int f(int a[], int n, int z) { ...; return 0; }   f(g, 8, x); f(g, 8, y);
//     =>  void f() { ... g ... 8 ... }                f(); f();
//
// The whole program is visible, so what all calls agree on is a fact about the
// callee. Facts flow down the call graph: each function is simplified before
// its own calls are looked at. Then signatures shrink from the leaves up, since
// a dropped argument may be the last use of one of the caller's parameters.
//
//===----------------------------------------------------------------------===//

#include "Transforms/SysY/Common.h"

#define DEBUG_TYPE "sysy-trim-signatures"
ALWAYS_ENABLED_STATISTIC(numFixed, "parameters that always had one value");
ALWAYS_ENABLED_STATISTIC(numParameters, "parameters dropped");
ALWAYS_ENABLED_STATISTIC(numResults, "results dropped");

namespace mlir::sysy {
#define GEN_PASS_DEF_TRIMSIGNATURES
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Whether `a` and `b` are the same constant, or the same fixed part of a
/// global. Such a value means the same in every function.
static bool areSameFixedValue(Value a, Value b) {
  Operation *x = a.getDefiningOp(), *y = b.getDefiningOp();
  return isa_and_present<arith::ConstantOp, AddressOfOp, SliceOp>(x) && y &&
         x->getName() == y->getName() &&
         x->getAttrDictionary() == y->getAttrDictionary() &&
         llvm::equal(x->getOperands(), y->getOperands(), areSameFixedValue);
}

/// The fixed value that all of `values` are, or null.
static Value getCommonValue(ArrayRef<Value> values) {
  bool agree = !values.empty() && llvm::all_of(values, [&](Value value) {
    return areSameFixedValue(values.front(), value);
  });
  return agree ? values.front() : Value();
}

static Value cloneFixedValue(OpBuilder &builder, Value value) {
  IRMapping operands;
  for (Value operand : value.getDefiningOp()->getOperands())
    operands.map(operand, cloneFixedValue(builder, operand));
  return builder.clone(*value.getDefiningOp(), operands)->getResult(0);
}

/// Returns whether any parameter was fixed.
static bool fixParameters(FuncOp function, ArrayRef<CallOp> calls) {
  auto builder = OpBuilder::atBlockBegin(&function.front());
  bool changed = false;
  for (BlockArgument parameter : function.getArguments()) {
    if (parameter.use_empty())
      continue;
    SmallVector<Value> arguments;
    for (CallOp call : calls)
      if (Value given = call.getArgs()[parameter.getArgNumber()];
          given != parameter)
        arguments.push_back(given);
    if (Value common = getCommonValue(arguments)) {
      sysy::remark(function, "parameter " +
                                 Twine(parameter.getArgNumber() + 1) + " of '" +
                                 function.getSymName() +
                                 "' is the same in every call");
      parameter.replaceAllUsesWith(cloneFixedValue(builder, common));
      ++numFixed;
      changed = true;
    }
  }
  return changed;
}

/// Hands a constant result to the callers, and drops one that they ignore.
static void trimResult(FuncOp function, MutableArrayRef<CallOp> calls) {
  if (function.getNumResults() == 0 || isa<YieldOp>(function.front().back()))
    return;
  SmallVector<Operation *> returns = getExitsTo(function);
  SmallVector<Value> results;
  for (Operation *exit : returns)
    if (auto call = exit->getOperand(0).getDefiningOp<CallOp>();
        !call || call.getCallee() != function.getSymName())
      results.push_back(exit->getOperand(0));
  if (Value common = getCommonValue(results))
    for (CallOp call : calls) {
      OpBuilder builder(call);
      call.getResult().replaceAllUsesWith(cloneFixedValue(builder, common));
    }

  for (CallOp call : calls)
    for (Operation *user : call->getUsers())
      if (!isa<ReturnOp>(user) || getExitTarget(user) != function)
        return;
  for (Operation *exit : returns)
    exit->eraseOperand(0);
  for (CallOp &call : calls)
    call = cast<CallOp>(eraseResults(call, BitVector(1, true)));
  (void)function.eraseResult(0);
  ++numResults;
}

static void trimParameters(FuncOp function, ArrayRef<CallOp> calls) {
  BitVector unused;
  for (BlockArgument parameter : function.getArguments())
    unused.push_back(llvm::all_of(parameter.getUses(), [&](OpOperand &use) {
      return getCalleeName(use.getOwner()) == function.getSymNameAttr() &&
             use.getOperandNumber() == parameter.getArgNumber();
    }));
  if (unused.none())
    return;
  for (CallOp call : calls)
    call->eraseOperands(unused);
  (void)function.eraseArguments(unused);
  numParameters += unused.count();
}

namespace {
struct TrimSignatures : sysy::impl::TrimSignaturesBase<TrimSignatures> {
  void runOnOperation() override {
    auto &facts = getAnalysis<ProgramFacts>();
    const CallGraphAnalysis &callGraph = facts.effects.getCallGraph();
    if (!callGraph.getMain())
      return;

    // Simplifying deletes calls, so they are listed only after it.
    DenseMap<StringAttr, SmallVector<CallOp>> callsOf;
    SmallVector<FuncOp> internal;
    for (const auto &component : llvm::reverse(callGraph.getComponents()))
      for (const CallNode *node : component) {
        auto function = cast<FuncOp>(node->function);
        bool isFixed = false;
        if (!node->isDeclaration() && !node->isEntry && component.size() == 1) {
          SmallVector<CallOp> calls = getSelfCalls(function);
          calls.append(callsOf[node->name]);
          isFixed = fixParameters(function, calls);
          internal.push_back(function);
        }
        if (!isFixed && node->callsOnlyRuntime())
          continue;
        propagateConstants(function, facts);
        function.walk(
            [&](CallOp call) { callsOf[getCalleeName(call)].push_back(call); });
      }

    for (FuncOp function : llvm::reverse(internal)) {
      trimResult(function, callsOf[function.getSymNameAttr()]);
      trimParameters(function, callsOf[function.getSymNameAttr()]);
    }
  }
};
} // namespace
