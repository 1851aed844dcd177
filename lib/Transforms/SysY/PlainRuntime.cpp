//===- PlainRuntime.cpp - Call only what the courses' runtime has ---------===//
//
//   _sysy_starttime(12);  putf("%d\n", x);
//       =>   starttime();  putint(x); putch(10);
//
//===----------------------------------------------------------------------===//

#include "Support/RuntimeFunctions.h"

#include "Transforms/SysY/Common.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_PLAINRUNTIME
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Declares the runtime's function. What the program has by that name gives
/// way.
static FuncOp declare(SymbolTable &symbols, StringRef name, TypeRange inputs) {
  Operation *found = symbols.lookup(name);
  if (auto function = dyn_cast_if_present<FuncOp>(found);
      function && function.isExternal())
    return function;
  if (found)
    std::ignore = symbols.renameToUnique(found, {});
  OpBuilder builder(symbols.getOp()->getContext());
  auto function = FuncOp::create(builder, symbols.getOp()->getLoc(), name,
                                 builder.getFunctionType(inputs, {}));
  symbols.insert(function, symbols.getOp()->getRegion(0).front().begin());
  return function;
}

static void expand(PutfOp op, SymbolTable &symbols) {
  // Each piece is a function, and a value or else a character.
  SmallVector<std::tuple<StringRef, Value, char>> pieces;
  ValueRange values = op.getArgs();
  for (StringRef rest = op.getFormat().split('\0').first; !rest.empty();) {
    if (rest.front() != '%' || rest.starts_with("%%")) {
      pieces.emplace_back("putch", Value(), rest.front());
    } else if ((rest.starts_with("%d") || rest.starts_with("%c")) &&
               !values.empty() && values.front().getType().isInteger()) {
      pieces.emplace_back(rest[1] == 'd' ? "putint" : "putch", values.front(),
                          0);
      values = values.drop_front();
    } else {
      return;
    }
    rest = rest.drop_front(rest.front() == '%' ? 2 : 1);
  }
  OpBuilder builder(op);
  Type i32 = builder.getI32Type();
  for (auto [name, value, character] : pieces)
    CallOp::create(
        builder, op.getLoc(), declare(symbols, name, i32),
        value ? value
              : createConstant(builder, op.getLoc(), i32, uint8_t(character)));
  op.erase();
}

namespace {
struct PlainRuntime : sysy::impl::PlainRuntimeBase<PlainRuntime> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!Target::of(module).is32Bit())
      return markAllAnalysesPreserved();
    SymbolTable symbols(module);
    module.walk([&](PutfOp op) { expand(op, symbols); });

    for (const RuntimeFunction &timer : RuntimeFunction::getAll()) {
      auto withLine = symbols.lookup<FuncOp>(timer.symbol);
      if (!timer.usesTimer() || !withLine || !withLine.isExternal())
        continue;
      FuncOp plain = declare(symbols, timer.macro, {});
      module.walk([&](CallOp call) {
        if (call.getCallee() != timer.symbol)
          return;
        call.setCallee(plain.getName());
        call.getArgsMutable().clear();
      });
      symbols.erase(withLine);
    }
  }
};
} // namespace
