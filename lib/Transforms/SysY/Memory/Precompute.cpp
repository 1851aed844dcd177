//===- Precompute.cpp - Fill arrays at compile time -----------------------===//

#include "Precompute.h"

#include "SysY/Interpreter/Interpreter.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::sysy;

/// The least that a run is charged, for outlining it.
constexpr uint64_t kMinSteps = 500;

static RefType getDeclaredType(Operation *declaration) {
  auto global = dyn_cast<GlobalOp>(declaration);
  return global ? global.getType() : cast<LocalOp>(declaration).getType();
}

namespace {
/// Some ops, and what they need from outside.
struct Fragment {
  Fragment(ArrayRef<Operation *> ops, ArrayRef<Operation *> locals,
           const SymbolTable &symbols)
      : ops(ops), memory(llvm::from_range, locals) {
    DenseSet<Operation *> own(llvm::from_range, ops);
    auto addGlobal = [&](AddressOfOp address) {
      auto global = symbols.lookup<GlobalOp>(address.getGlobalAttr().getAttr());
      if (!global.getConstant() && memory.insert(global))
        positions[address.getGlobalAttr()] = memory.size() - 1;
    };
    for (Operation *op : ops) {
      inputs.insert_range(op->getOperands());
      getUsedValuesDefinedAbove(op->getRegions(), inputs);
      op->walk(addGlobal);
    }
    inputs.remove_if([&](Value input) {
      return own.contains(input.getDefiningOp()) ||
             memory.contains(input.getDefiningOp());
    });
    for (Value input : inputs)
      if (auto address = input.getDefiningOp<AddressOfOp>())
        addGlobal(address);
  }

  /// The interpreter refuses the rest: input, output, and the globals of
  /// callees.
  bool canRun() const {
    auto isKnown = [](Value input) {
      return getConstant(input) || input.getDefiningOp<AddressOfOp>();
    };
    auto isSmall = [](Operation *declaration) {
      return getDeclaredType(declaration).getNumElements() <=
             Precomputer::kMaxElements;
    };
    return llvm::all_of(inputs, isKnown) && llvm::all_of(memory, isSmall) &&
           llvm::none_of(ops, hasEscapingExit);
  }

  /// A function, in no module, with a parameter for each of `memory`.
  OwningOpRef<FuncOp> outline() const {
    Location loc = ops.front()->getLoc();
    OpBuilder builder(loc.getContext());
    auto types =
        llvm::to_vector_of<Type>(llvm::map_range(memory, getDeclaredType));
    auto function = FuncOp::create(builder, loc, "fill",
                                   builder.getFunctionType(types, TypeRange()));
    builder.setInsertionPointToEnd(function.addEntryBlock());
    IRMapping mapping;
    for (auto [declaration, parameter] :
         llvm::zip_equal(memory, function.getArguments()))
      if (auto local = dyn_cast<LocalOp>(declaration))
        mapping.map(local.getResult(), parameter);
    for (Value input : inputs)
      builder.clone(*input.getDefiningOp(), mapping);
    for (Operation *op : ops)
      builder.clone(*op, mapping);
    ReturnOp::create(builder, loc);

    function.walk([&](AddressOfOp address) {
      if (auto found = positions.find(address.getGlobalAttr());
          found != positions.end()) {
        address.replaceAllUsesWith(function.getArgument(found->second));
        address.erase();
      }
    });
    return function;
  }

  ArrayRef<Operation *> ops;
  /// The locals, and the globals that are not constant.
  SetVector<Operation *> memory;
  /// The other values that they use.
  SetVector<Value> inputs;
  /// The position in `memory` of each global.
  DenseMap<Attribute, unsigned> positions;
};
} // namespace

SmallVector<Precomputer::Contents>
Precomputer::run(ArrayRef<Operation *> ops, ArrayRef<Operation *> locals) {
  const Fragment fragment(ops, locals, symbols);
  if (!fragment.canRun())
    return {};
  auto initial = llvm::map_to_vector(fragment.memory, [](Operation *op) {
    auto global = dyn_cast<GlobalOp>(op);
    return readInitializer(global ? global.getInitialValueAttr() : Attribute());
  });
  uint64_t stepsLeft = stepsPerRun;
  auto arrays =
      evaluateArrays(*fragment.outline(), symbols, stepsLeft, initial);
  budget -= std::max(stepsPerRun - stepsLeft, kMinSteps);

  SmallVector<Contents> contents;
  for (auto [declaration, elements] : llvm::zip(fragment.memory, arrays)) {
    RefType type = getDeclaredType(declaration);
    contents.emplace_back(declaration,
                          makeInitializer(type.getElementType(),
                                          type.getNumElements(), elements));
  }
  return contents;
}
