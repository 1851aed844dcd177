//===- Assembly.cpp - Print a module as assembly --------------------------===//
//
// The code of every function, then the data, then what a debugger needs.
//
//===----------------------------------------------------------------------===//

#include "SysY/Target/Assembly.h"

#include "DebugInfo.h"
#include "SysY/Support/Target.h"

using namespace mlir;
using namespace mlir::riscv;

static LogicalResult checkName(Operation *op, StringRef name) {
  auto isPlain = [](char c) {
    return llvm::isAlnum(c) || c == '_' || c == '.';
  };
  if (!name.empty() && !llvm::isDigit(name.front()) &&
      llvm::all_of(name, isPlain))
    return success();
  return emitError(op->getLoc())
         << "'" << name << "' cannot be a name in assembly";
}

static LogicalResult checkSymbols(ModuleOp module) {
  DenseSet<StringRef> names;
  for (Operation &op : module.getOps()) {
    if (!isa<FuncOp, GlobalOp>(op))
      return op.emitOpError("is neither a riscv.func nor a riscv.global");
    SmallVector<StringRef> own = {SymbolTable::getSymbolName(&op)};
    if (auto global = dyn_cast<GlobalOp>(op); global && global.getAliasesAttr())
      for (NamedAttribute alias : global.getAliasesAttr())
        own.push_back(alias.getName());
    for (StringRef name : own) {
      if (failed(checkName(&op, name)))
        return failure();
      if (!names.insert(name).second)
        return emitError(op.getLoc())
               << "two symbols are named '" << name << "'";
    }
  }
  return success();
}

LogicalResult sysy::printAssembly(ModuleOp module, raw_ostream &os,
                                  const AssemblyOptions &options) {
  auto functions = functionsAt(module, Stage::Framed, "the assembly printer");
  if (failed(functions) || failed(checkSymbols(module)))
    return failure();

  Writer writer(module, os, options.lineLocations);
  std::optional<DebugInfo> debug;
  Target target = Target::of(module);
  if (target.hasVectors())
    writer.line(".option", "arch", "+v");
  if (target.hasZba)
    writer.line(".option", "arch", "+zba");
  if (target.hasZbb)
    writer.line(".option", "arch", "+zbb");
  writer.line(".text");
  if (options.debugInfo)
    debug.emplace(writer);

  for (FuncOp func : *functions)
    if (failed(printFunction(func, writer, debug ? &*debug : nullptr)))
      return failure();
  if (debug)
    debug->endCode();
  printData(module, writer);
  if (debug)
    debug->print(module);
  // Tells the linker that the stack need not be executable.
  writer.line(".section", ".note.GNU-stack", Quoted{""}, "@progbits");
  return success();
}
