//===- Resume.cpp - Reading a module that was saved on some level ---------===//
//
// A `.mlir` file may have been edited by hand. MLIR's verifier judges each op
// alone, so the checks here add what the passes assume of the whole: a level,
// only that level's dialects and types, and a `main`.
//
//===----------------------------------------------------------------------===//

#include "SysY/Driver/Resume.h"
#include "Dialect/Lanes/Lanes.h"
#include "Dialect/SysY/Tensors.h"
#include "ParserHazards.h"
#include "Portable.h"
#include "SysY/Dialect/RISCV/RISCV.h"
#include "SysY/Dialect/SysY/Level.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Dialect/SysY/SysYOps.h"
#include "SysY/Driver/Pipeline.h"
#include "SysY/Frontend/Frontend.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::sysy;

static bool belongsTo(Level level, StringRef dialect) {
  if (level >= Level::RISCV)
    return dialect == "riscv";
  if (dialect == "lanes")
    return level != Level::SysY;
  if (level == Level::LLVM)
    return dialect == "llvm";
  return dialect == "sysy" || dialect == "arith" ||
         (dialect == "scf" && level == Level::SCF);
}

static bool belongsTo(Level level, Type type) {
  if (lanes::isVector(type))
    return belongsTo(level, "lanes");
  if (level == Level::LLVM) {
    auto pointer = dyn_cast<LLVM::LLVMPointerType>(type);
    return isScalar(type) || type.isF64() ||
           (pointer && pointer.getAddressSpace() == 0);
  }
  return (isScalar(type) && level < Level::RISCV) ||
         (isTensor(type) && level == Level::SysY) ||
         belongsTo(level, type.getDialect().getNamespace());
}

/// No source spells out so many elements, and the passes would list each one.
static bool isHugeSplat(NamedAttribute attribute) {
  auto splat = dyn_cast<SplatElementsAttr>(attribute.getValue());
  return splat && splat.size() > limits::sourceBytes &&
         llvm::any_of(splat.getRawData(), [](char byte) { return byte != 0; });
}

static LogicalResult checkOp(Operation *op, Level level) {
  if (!belongsTo(level, op->getName().getDialectNamespace()))
    return emitError(op->getLoc())
           << "'" << op->getName() << "' has no place on the "
           << getLevelName(level) << " level";
  bool isSymbol = isa<SymbolOpInterface>(op);
  if (isSymbol != isa<ModuleOp>(op->getParentOp()))
    return emitError(op->getLoc())
           << "'" << op->getName() << "' must be "
           << (isSymbol ? "outside" : "inside") << " a function";
  if (llvm::any_of(op->getAttrs(), isHugeSplat))
    return emitError(op->getLoc())
           << "an initial value has more than " << limits::sourceBytes
           << " elements that are not zero";
  SmallVector<Type> types(op->getResultTypes());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      llvm::append_range(types, block.getArgumentTypes());
  for (Type type : types) {
    if (!belongsTo(level, type))
      return emitError(op->getLoc())
             << "the type " << type << " has no place on the "
             << getLevelName(level) << " level";
    // The analyses trace every reference to its variable.
    if (isa<RefType>(type) && !isa<SysYDialect>(op->getDialect()))
      return emitError(op->getLoc())
             << "'" << op->getName() << "' cannot pass on a reference";
  }
  return success();
}

static LogicalResult checkProgram(ModuleOp module) {
  std::optional<Level> level = getLevel(module);
  if (!level || !module->hasAttr(kVersionAttrName))
    return emitError(module.getLoc())
           << "the module must name its level and version, as in 'module "
              "attributes {"
           << kLevelAttrName << " = \"sysy\", " << kVersionAttrName << " = "
           << kFormatVersion << "}'";
  WalkResult result = module.getBody()->walk<WalkOrder::PreOrder>(
      [&](Operation *op) { return WalkResult(checkOp(op, *level)); });
  if (result.wasInterrupted())
    return failure();
  Operation *main = module.lookupSymbol("main");
  if (!isa_and_present<FunctionOpInterface, riscv::FuncOp>(main) ||
      main->getRegion(0).empty())
    return emitError(module.getLoc(), "the module does not define 'main'");
  Builder builder(module);
  auto function = dyn_cast<FunctionOpInterface>(main);
  if (function &&
      (function.getNumArguments() != 0 ||
       function.getResultTypes() != ArrayRef<Type>(builder.getI32Type())))
    return emitError(main->getLoc(),
                     "'main' must take nothing and give an i32");
  return success();
}

OwningOpRef<ModuleOp> sysy::readModule(const SourceFile &file,
                                       MLIRContext &context) {
  Location start = FileLineColLoc::get(&context, file.getName(), 1, 1);
  StringRef text = file.getText().drop_front(file.getStart());
  if (auto hazard = findParserHazard(file, /*allowsAffine=*/false)) {
    emitError(FileLineColLoc::get(&context, file.getName(), hazard->place.line,
                                  hazard->place.column),
              hazard->message);
    return {};
  }

  DialectRegistry registry;
  registerDialects(registry);
  context.appendDialectRegistry(registry);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(text, file.getName()), {});
  Block block;
  if (failed(parseAsmSourceFile(sources, &block, ParserConfig(&context))))
    return {};
  OwningOpRef<ModuleOp> module =
      mlir::detail::constructContainerOpForParserIfNecessary<ModuleOp>(
          &block, &context, start);
  if (!module || failed(checkProgram(*module)))
    return {};
  if (getLevel(*module) >= Level::LLVM)
    restoreVariableTypes(*module);
  return module;
}
