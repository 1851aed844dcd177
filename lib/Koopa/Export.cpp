//===- Export.cpp - From the llvm level to Koopa: names and globals -------===//
//-===//

#include "Koopa/Koopa.h"
#include "Koopa/Writer.h"
#include "SysY/Analysis/CallGraph.h"
#include "SysY/Analysis/MemoryLocation.h"
#include "SysY/Dialect/RISCV/Debug.h"
#include "SysY/Dialect/SysY/SysYOps.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::koopa;

/// An aggregate spells every element out. A global with this many zeros starts
/// as zeros, and `main` stores the rest.
static constexpr int64_t kManyZeros = 1 << 16;

/// The course's runtime defines these too, and no Koopa symbol is private.
static constexpr StringLiteral kLibraryNames[] = {
    "getint",    "getch",    "getarray",   "putint",       "putch",  "putarray",
    "starttime", "stoptime", "_start",     "abort",        "memset", "memcpy",
    "read",      "write",    "after_main", "clock_gettime"};

std::string Names::claim(StringRef wanted) {
  std::string stem =
      wanted.empty() || llvm::isDigit(wanted.front()) ? "@_" : "@";
  for (char c : wanted.rtrim('.'))
    stem += llvm::isAlnum(c) ? c : '_';
  std::string name = stem;
  while ((outer && outer->taken.contains(name)) ||
         !taken.try_emplace(name).second)
    name = stem + "_" + std::to_string(++taken[stem]);
  return name;
}

static DataType toDataType(ArrayRef<int64_t> shape) {
  DataType type{shape};
  llvm::replace(type.layers, RefType::kUnknownSize, DataType::kPointer);
  return type;
}

DataType koopa::getVariableType(Operation *op, Type storage) {
  const int64_t words = getSizeInBytes(storage) / RefType::kElementBytes;
  if (auto attribute = op->getAttrOfType<TypeAttr>(riscv::kTypeAttr))
    if (auto type = dyn_cast<RefType>(attribute.getValue());
        type && type.isSized() && type.getNumElements() == words)
      return toDataType(type.getShape());
  return isa<LLVM::LLVMArrayType>(storage)
             ? DataType{{std::max<int64_t>(words, 1)}}
             : DataType();
}

DataType koopa::getParameterType(const Program &program,
                                 LLVM::LLVMFuncOp function, unsigned index) {
  if (!isa<LLVM::LLVMPointerType>(function.getArgumentTypes()[index]))
    return {};
  auto attribute = function.getArgAttrOfType<TypeAttr>(index, riscv::kTypeAttr);
  auto type = attribute ? dyn_cast<RefType>(attribute.getValue()) : nullptr;
  return type && !type.isSized() && program.keepsRows
             ? toDataType(type.getShape())
             : DataType().getPointerTo();
}

/// Prints the part of a global from `offset` on, and takes its `elements`.
static void printInitializer(const DataType &type, int64_t offset,
                             ArrayRef<InitialElement> &elements,
                             raw_ostream &os) {
  if (elements.empty() ||
      elements.front().offset >= offset + type.countWords()) {
    os << (type.isInt() ? "0" : "zeroinit");
  } else if (type.isInt()) {
    os << elements.consume_front().bits;
  } else {
    const DataType inner = type.getInner();
    for (int64_t i = 0; i < type.layers.front(); ++i)
      printInitializer(inner, offset + i * inner.countWords(), elements,
                       os << (i ? ", " : "{"));
    os << '}';
  }
}

static LogicalResult printGlobal(LLVM::GlobalOp global, bool mayBeLate,
                                 Program &program, raw_ostream &os) {
  // The format of a `putf`, whose call gets the error.
  if (isa_and_present<StringAttr>(global.getValueOrNull()))
    return success();
  if (global.getInitializerBlock())
    return global.emitOpError("needs a plain value in Koopa");
  const DataType &type = program.globalTypes[global.getName()] =
      getVariableType(global, global.getType());
  std::vector<InitialElement> elements =
      readInitializer(global.getValueOrNull());
  if (mayBeLate && type.countWords() - 16 * std::ssize(elements) >= kManyZeros)
    for (InitialElement element : std::exchange(elements, {}))
      program.lateElements.emplace_back(global.getName(), element);
  os << "global " << program.symbols[global.getName()] << " = alloc "
     << type.str() << ", ";
  ArrayRef<InitialElement> rest = elements;
  printInitializer(type, 0, rest, os);
  os << '\n';
  return success();
}

static LogicalResult printProgram(ModuleOp module, Program &program,
                                  raw_ostream &os) {
  for (StringRef name : kLibraryNames)
    program.names.claim(name);
  program.names.claim("main");
  for (auto symbol : module.getOps<SymbolOpInterface>()) {
    const StringRef name = symbol.getName();
    auto function = dyn_cast<LLVM::LLVMFuncOp>(*symbol);
    if (function)
      program.functions[name] = function;
    const bool isFixed = function && (function.isExternal() || name == "main");
    program.symbols[name] =
        isFixed ? "@" + name.str() : program.names.claim(name);
  }

  for (auto function : module.getOps<LLVM::LLVMFuncOp>())
    if (function.isExternal() && !function.isVarArg())
      std::ignore = printFunction(function, program, os);
  const CallGraphAnalysis calls(module);
  const bool mainRunsOnce =
      calls.getMain() && calls.getMain()->callSites.empty();
  if (os.tell() != 0 && !module.getOps<LLVM::GlobalOp>().empty())
    os << '\n';
  for (auto global : module.getOps<LLVM::GlobalOp>())
    if (failed(printGlobal(global, mainRunsOnce, program, os)))
      return failure();

  for (const CallGraphAnalysis::Component &component : calls.getComponents()) {
    auto function = cast<LLVM::LLVMFuncOp>(component.front()->function);
    if (component.size() > 1)
      return emitError(
          function.getLoc(),
          "functions that call each other cannot be written in Koopa, "
          "where each comes before its callers");
    if (!function.isExternal() &&
        failed(printFunction(function, program, os << (os.tell() ? "\n" : ""))))
      return failure();
  }
  return success();
}

LogicalResult sysy::printKoopa(ModuleOp module, raw_ostream &os, bool plain) {
  // Koopa has no casts, and arrays of different shapes may have come to share
  // their storage. Every pointer can become a `*i32`.
  for (bool keepsRows : {true, false}) {
    Program program{plain, keepsRows};
    std::string text;
    llvm::raw_string_ostream stream(text);
    if (failed(printProgram(module, program, stream)))
      return failure();
    if (!program.hasMismatch) {
      os << text;
      break;
    }
  }
  return success();
}
