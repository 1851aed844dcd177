//===- TraceCalls.cpp - Make each function print its calls ----------------===//
//
//   int gcd(int a, int b) {...}  =>  int gcd(int a, int b) {
//                                      putf("gcd(%d, %d)\n", a, b); ...}
//
// This is a plugin for sysy-opt:
//
//   sysy-opt --load-pass-plugin=libTraceCalls.so
//            -p 'builtin.module(trace-calls)'
//
//===----------------------------------------------------------------------===//

#include "SysY/Dialect/SysY/SysYOps.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

static void traceCalls(sysy::FuncOp function) {
  SmallVector<StringRef> formats;
  SmallVector<Value> printed;
  for (Value argument : function.getArguments()) {
    if (isa<sysy::RefType>(argument.getType())) {
      formats.push_back("[...]");
      continue;
    }
    formats.push_back(argument.getType().isF32() ? "%g" : "%d");
    printed.push_back(argument);
  }
  auto builder = OpBuilder::atBlockBegin(&function.front());
  sysy::PutfOp::create(
      builder, function.getLoc(),
      (function.getName() + "(" + llvm::join(formats, ", ") + ")\n").str(),
      printed);
}

namespace {
struct TraceCalls : PassWrapper<TraceCalls, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TraceCalls)

  StringRef getArgument() const override { return "trace-calls"; }
  StringRef getDescription() const override {
    return "Make each function print its name and arguments";
  }

  void runOnOperation() override {
    for (auto function : getOperation().getOps<sysy::FuncOp>())
      if (!function.isExternal())
        traceCalls(function);
  }
};
} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "TraceCalls", "1",
          [] { PassRegistration<TraceCalls>(); }};
}
