//===- Building.h - Small pieces of structured IR that passes make --------===//

#ifndef SYSY_LIB_TRANSFORMS_UTILS_BUILDING_H
#define SYSY_LIB_TRANSFORMS_UTILS_BUILDING_H

#include "SysY/Dialect/SysY/Initializer.h"
#include "SysY/Dialect/SysY/SysYOps.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::sysy {

using OpRange = iterator_range<Block::iterator>;

inline OpRange getOpsBefore(Operation *op) {
  return {op->getBlock()->begin(), op->getIterator()};
}

/// Leaves out the terminator.
inline OpRange getOpsAfter(Operation *op) {
  return {std::next(op->getIterator()), std::prev(op->getBlock()->end())};
}

inline void cloneOps(OpBuilder &builder, OpRange ops, IRMapping &mapping) {
  for (Operation &op : ops)
    builder.clone(op, mapping);
}

inline SmallVector<Value> lookUpAll(const IRMapping &mapping,
                                    ValueRange values) {
  return llvm::map_to_vector(
      values, [&](Value value) { return mapping.lookupOrDefault(value); });
}

/// Builds `if (condition) exit`, with the operands that `build` makes there.
template <typename ExitOp>
void exitIf(OpBuilder &builder, Location loc, Value condition,
            function_ref<SmallVector<Value>()> build) {
  auto branch = IfOp::create(builder, loc, TypeRange(), condition);
  builder.setInsertionPointToEnd(branch.getThenBlock());
  ExitOp::create(builder, loc, build());
  builder.setInsertionPointToEnd(branch.getElseBlock());
  YieldOp::create(builder, loc);
  builder.setInsertionPointAfter(branch);
}

/// Adds a global before the symbol that is or holds `place`, at its location.
inline GlobalOp addGlobal(SymbolTable &symbols, Operation *place,
                          const Twine &name, RefType type,
                          ArrayRef<InitialElement> elements = {},
                          bool isConstant = false) {
  OpBuilder nowhere(place->getContext());
  auto global = GlobalOp::create(
      nowhere, place->getLoc(), name.str(), type,
      makeInitializer(type.getElementType(), type.getNumElements(), elements),
      isConstant);
  Block &module = symbols.getOp()->getRegion(0).front();
  symbols.insert(global, module.findAncestorOpInBlock(*place)->getIterator());
  return global;
}

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_UTILS_BUILDING_H
