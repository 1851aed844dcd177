//===- LLVMToRISCV.cpp - From the llvm level to the riscv level -----------===//
//
// Replaces each function and global by its twin in the riscv dialect. The
// result is in SSA form, with the calling convention made explicit:
//
//   %c = llvm.icmp "slt" %i, %n : i32        riscv.branch lt %i, %n, ^a, ^b
//   llvm.cond_br %c, ^a, ^b             =>
//
//===----------------------------------------------------------------------===//

#include "Selector.h"
#include "SysY/Conversion/Passes.h"
#include "SysY/Dialect/RISCV/Debug.h"
#include "SysY/Dialect/SysY/Level.h"
#include "SysY/Transforms/RISCV/Cleanup.h"
#include "Threads.h"
#include "Transforms/CFG/Utils/Rewriting.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_CONVERTLLVMTORISCV
#include "SysY/Conversion/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::riscv;

static LogicalResult convertGlobal(OpBuilder &builder, LLVM::GlobalOp global) {
  const sysy::Target target = sysy::Target::of(global);
  std::optional<int64_t> size = sizeInMemory(global.getType(), target);
  if (!size || global.getInitializerBlock() || global.getThreadLocal_())
    return global.emitOpError("needs to be a scalar or an array of at most 1 "
                              "GiB, with a plain value");

  Attribute value = global.getValueOrNull();
  if (isa_and_nonnull<IntegerAttr, FloatAttr>(value)) {
    auto scalar = cast<TypedAttr>(value);
    value = DenseElementsAttr::get(RankedTensorType::get(1, scalar.getType()),
                                   value);
  }
  uint64_t natural = std::min<uint64_t>(llvm::bit_floor<uint64_t>(*size | 1),
                                        target.getWordBytes());
  auto converted =
      GlobalOp::create(builder, global.getLoc(), global.getSymName(), *size,
                       std::max(natural, global.getAlignment().value_or(1)),
                       global.getConstant(), value,
                       global->getAttrOfType<DictionaryAttr>("sysy.aliases"));
  for (StringRef name : {kNameAttr, kTypeAttr})
    if (Attribute attribute = global->getAttr(name))
      converted->setAttr(name, attribute);
  return converted.verifyInvariants();
}

static LogicalResult convertFunction(OpBuilder &builder,
                                     LLVM::LLVMFuncOp source,
                                     const sysy::AliasAnalysis *aliases,
                                     unsigned vectorLimit) {
  auto func = FuncOp::create(builder, source.getLoc(), source.getSymName());
  if (source.isExternal())
    return success();
  if (failed(checkSupported(source)))
    return failure();
  Type result = source.getFunctionType().getReturnType();
  if (!aliases && result.isIntOrFloat())
    func->setAttr(kTypeAttr, TypeAttr::get(result));
  VectorRegisters vectors;
  if (sysy::Target::of(source).hasVectors()) {
    sysy::cfg::eraseUnreachableBlocks(source.getBody());
    vectors = allocateVectorRegisters(source, vectorLimit);
    if (failed(checkVectorRegisters(source, vectors)))
      return failure();
  }
  func.getBody().emplaceBlock();
  if (failed(Selector(source, func, aliases, vectors).run()))
    return failure();
  eraseDeadCode(func);
  return success();
}

namespace {
struct ConvertLLVMToRISCV
    : sysy::impl::ConvertLLVMToRISCVBase<ConvertLLVMToRISCV> {
  using Base::Base;

  LogicalResult convert(Operation *op, const sysy::AliasAnalysis *aliases) {
    OpBuilder builder(op);
    if (auto global = dyn_cast<LLVM::GlobalOp>(op))
      return convertGlobal(builder, global);
    if (auto func = dyn_cast<LLVM::LLVMFuncOp>(op))
      return convertFunction(builder, func, aliases,
                             vectorLimit ? std::max(vectorLimit.getValue(), 3U)
                                         : 0);
    return op->emitOpError("is neither an llvm.func nor an llvm.mlir.global");
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    const sysy::AliasAnalysis *aliases =
        optimize ? &getAnalysis<sysy::AliasAnalysis>() : nullptr;
    // After the analysis, which could not follow arrays through libgomp.
    lowerParallelCalls(module);
    auto sources = llvm::to_vector(llvm::make_pointer_range(module.getOps()));
    for (Operation *op : sources)
      if (failed(convert(op, aliases))) {
        signalPassFailure();
        return;
      }
    for (Operation *op : sources)
      op->erase();
    sysy::setLevel(module, sysy::Level::RISCV);
  }
};
} // namespace
