//===- Resume.cpp - Reading a module that was saved on some level ---------===//
//
// A `.mlir` file may have been edited by hand. MLIR's verifier judges each op
// alone, so the checks here add what the passes assume of the whole: a level,
// only that level's dialects and types, and a `main`.
//
//===----------------------------------------------------------------------===//

#include "SysY/Driver/Resume.h"
#include "SysY/Dialect/RISCV/RISCV.h"
#include "SysY/Dialect/SysY/Level.h"
#include "SysY/Dialect/SysY/Semantics.h"
#include "SysY/Driver/Pipeline.h"
#include "SysY/Frontend/Frontend.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::sysy;

/// MLIR's parser recurses once a bracket. A level of the source's nesting takes
/// a few of them, and inlining stacks one function's on another's.
constexpr int64_t kMaxBracketDepth = 10 * limits::nesting;

static bool isNestedTooDeeply(StringRef text) {
  int64_t depth = 0;
  for (size_t i = 0; i < text.size() && depth <= kMaxBracketDepth; ++i) {
    StringRef rest = text.drop_front(i);
    if (rest.starts_with("//")) {
      i = std::min(text.find('\n', i), text.size());
    } else if (rest.starts_with("\"")) {
      for (++i; i < text.size() && text[i] != '"'; ++i)
        i += text[i] == '\\';
    } else if (rest.starts_with("->")) {
      ++i;
    } else if (StringRef("([{<").contains(text[i])) {
      ++depth;
    } else if (StringRef(")]}>").contains(text[i])) {
      depth = std::max<int64_t>(depth - 1, 0);
    }
  }
  return depth > kMaxBracketDepth;
}

static bool belongsTo(Level level, StringRef dialect) {
  if (level >= Level::RISCV)
    return dialect == "riscv";
  if (level == Level::LLVM)
    return dialect == "llvm";
  return dialect == "sysy" || dialect == "arith" ||
         (dialect == "scf" && level == Level::SCF);
}

static bool belongsTo(Level level, Type type) {
  if (level == Level::LLVM) {
    auto pointer = dyn_cast<LLVM::LLVMPointerType>(type);
    return isScalar(type) || type.isF64() ||
           (pointer && pointer.getAddressSpace() == 0);
  }
  return (isScalar(type) && level < Level::RISCV) ||
         belongsTo(level, type.getDialect().getNamespace());
}

static LogicalResult checkOp(Operation *op, Level level) {
  if (!belongsTo(level, op->getName().getDialectNamespace()))
    return emitError(op->getLoc())
           << "'" << op->getName() << "' has no place on the "
           << getLevelName(level) << " level";
  SmallVector<Type> types(op->getResultTypes());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      llvm::append_range(types, block.getArgumentTypes());
  for (Type type : types)
    if (!belongsTo(level, type))
      return emitError(op->getLoc())
             << "the type " << type << " has no place on the "
             << getLevelName(level) << " level";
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
  return success();
}

OwningOpRef<ModuleOp> sysy::readModule(const SourceFile &file,
                                       MLIRContext &context) {
  Location start = FileLineColLoc::get(&context, file.getName(), 1, 1);
  StringRef text = file.getText().drop_front(file.getStart());
  if (text.contains('\0')) {
    emitError(start, "the file is binary, not MLIR text");
    return {};
  }
  if (isNestedTooDeeply(text)) {
    emitError(start) << "brackets nest more than " << kMaxBracketDepth
                     << " deep";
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
      detail::constructContainerOpForParserIfNecessary<ModuleOp>(
          &block, &context, start);
  if (!module || failed(checkProgram(*module)))
    return {};
  return module;
}
