//===- Initializers.cpp - Emit the initialiser of a local array -----------===//
//
// Each element is a store. So many constants in a row that their stores would
// swamp the function are kept in a table, and a loop makes the same stores:
//
//   int a[2000] = {3, 1, 4, ...};
//     =>  const int values[2000] = {3, 1, 4, ...};
//         while (i < 2000) { a[i] = values[i]; i = i + 1; }
//
//===----------------------------------------------------------------------===//

#include "../Sema/Constants.h"
#include "IRGen.h"

#include "SysY/Dialect/SysY/Initializer.h"

using namespace mlir;
using namespace mlir::sysy;
using Element = ast::Variable::Element;

/// Up to this many stores are written out, for the optimiser to see each.
constexpr int64_t kMaxStoresInARow = 1024;

static bool isConstant(const Element &element) {
  return element.expr->value.has_value();
}

int32_t IRGen::getBits(const Element &element) {
  return ast::getBits(ast::getConvertedValue(*element.expr).value_or(0));
}

void IRGen::emitArrayInitializer(const ast::Variable &variable, Value array) {
  ArrayRef<Element> rest = variable.elements;
  const bool isComplete = std::ssize(rest) == variable.getNumElements();
  if (!isComplete)
    ClearOp::create(builder, array.getLoc(), array);
  // Clearing covers the zeros that are written out too, unless a call in the
  // initialiser might write to the array in between.
  const bool skipsZeros = !isComplete && llvm::all_of(rest, isConstant);
  const auto needsStore = [&](const Element &element) {
    return !skipsZeros || getBits(element) != 0;
  };

  // Neighbours share all their subscripts but the last few.
  SmallVector<Value> subscripts(variable.sizes.size());
  int64_t previous = -1;
  const auto emitStore = [&](const Element &element) {
    Location loc = locate(element.expr->range);
    Value value = emitValue(*element.expr);
    int64_t index = element.index;
    int64_t last = std::exchange(previous, index);
    for (size_t i : llvm::reverse(llvm::seq(subscripts.size()))) {
      if (index == last && subscripts[i])
        break;
      subscripts[i] = emitConstant(loc, int32_t(index % variable.sizes[i]));
      index /= variable.sizes[i];
      last /= variable.sizes[i];
    }
    StoreOp::create(builder, loc, value, array, subscripts);
  };

  while (!rest.empty()) {
    const ArrayRef<Element> run = isConstant(rest.front())
                                      ? rest.take_while(isConstant)
                                      : rest.take_front();
    rest = rest.drop_front(run.size());
    if (llvm::count_if(run, needsStore) > kMaxStoresInARow)
      emitCopyLoop(variable, run, array);
    else
      llvm::for_each(llvm::make_filter_range(run, needsStore), emitStore);
  }
}

/// Refers to a new constant global, with an entry for each of `elements`.
Value IRGen::emitTable(Location loc, const Twine &name, Type type,
                       ArrayRef<Element> elements,
                       function_ref<int32_t(const Element &)> getEntry) {
  std::vector<InitialElement> entries;
  entries.reserve(elements.size());
  for (const Element &element : elements)
    entries.push_back({std::ssize(entries), getEntry(element)});

  OpBuilder atModule(owner);
  auto table = GlobalOp::create(
      atModule, loc, claimSymbol(owner.getName() + "." + name),
      RefType::get({std::ssize(entries)}, type),
      makeInitializer(type, std::ssize(entries), entries), /*constant=*/true);
  return AddressOfOp::create(builder, loc, table);
}

void IRGen::emitCopyLoop(const ast::Variable &variable,
                         ArrayRef<Element> elements, Value array) {
  const Location loc = locate(elements.front().expr->range);
  const auto number = [&](int64_t value) {
    return emitConstant(loc, int32_t(value));
  };
  const int64_t first = elements.front().index, count = std::ssize(elements);
  Value values = emitTable(loc, variable.name + ".values",
                           getType(variable.scalar), elements, getBits);
  // Inner lists that are not full leave gaps.
  Value indices;
  if (elements.back().index - first >= count)
    indices = emitTable(
        loc, variable.name + ".indices", builder.getI32Type(), elements,
        [](const Element &element) { return int32_t(element.index); });

  auto loop = WhileOp::create(builder, loc, TypeRange(), number(0));
  const OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(loop.getBody());
  Value iv = loop.getBody()->getArgument(0);
  emitLoopTest(loc,
               arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::slt,
                                     iv, number(count)));
  Value index = indices
                    ? Value(LoadOp::create(builder, loc, indices, iv))
                    : arith::AddIOp::create(builder, loc, iv, number(first));
  SmallVector<Value> subscripts(variable.sizes.size());
  for (size_t i = subscripts.size() - 1; i > 0; --i) {
    Value size = number(variable.sizes[i]);
    subscripts[i] = arith::RemSIOp::create(builder, loc, index, size);
    index = arith::DivSIOp::create(builder, loc, index, size);
  }
  subscripts.front() = index;
  Value value = LoadOp::create(builder, loc, values, iv);
  StoreOp::create(builder, loc, value, array, subscripts);
  Value next = arith::AddIOp::create(builder, loc, iv, number(1));
  ContinueOp::create(builder, loc, next);
}
