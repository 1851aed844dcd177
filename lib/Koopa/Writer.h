//===- Writer.h - What the printers of a module and a function share ------===//

#ifndef SYSY_LIB_KOOPA_WRITER_H
#define SYSY_LIB_KOOPA_WRITER_H

#include "Koopa/Syntax.h"
#include "SysY/Dialect/SysY/Initializer.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::sysy::koopa {

/// Hands out names, each once.
class Names {
public:
  /// No name of `outer` is given.
  explicit Names(const Names *outer = nullptr) : outer(outer) {}

  /// `@` and as much of `wanted` as a name can have, with a number if need be.
  std::string claim(StringRef wanted);

private:
  const Names *outer;
  llvm::StringMap<unsigned> taken;
};

struct Program {
  bool isPlain;
  /// Whether an array parameter has the rows that the source gave it. Otherwise
  /// it is a `*i32`.
  bool keepsRows = true;
  /// Set when an argument has turned out not to suit such a parameter.
  bool hasMismatch = false;
  Names names = Names();
  llvm::StringMap<std::string> symbols = {};
  llvm::StringMap<DataType> globalTypes = {};
  llvm::StringMap<LLVM::LLVMFuncOp> functions = {};
  /// The few elements of huge globals, which `main` stores first.
  std::vector<std::pair<StringRef, InitialElement>> lateElements = {};
};

/// Of the variable that `op` declares, in a `storage` of the llvm level.
DataType getVariableType(Operation *op, Type storage);
DataType getParameterType(const Program &program, LLVM::LLVMFuncOp function,
                          unsigned index);

LogicalResult printFunction(LLVM::LLVMFuncOp function, Program &program,
                            raw_ostream &os);

} // namespace mlir::sysy::koopa

#endif // SYSY_LIB_KOOPA_WRITER_H
