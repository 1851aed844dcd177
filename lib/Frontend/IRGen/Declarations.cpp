//===- Declarations.cpp - Emit functions and variables --------------------===//

#include "../Sema/Constants.h"
#include "Frontend/Sema/RuntimeDeclarations.h"
#include "IRGen.h"

#include "SysY/Dialect/SysY/Initializer.h"
#include "SysY/Dialect/SysY/Level.h"

using namespace mlir;
using namespace mlir::sysy;

OwningOpRef<ModuleOp> sysy::generateIR(const ast::Program &program,
                                       const SourceFile &source,
                                       MLIRContext &context) {
  context.loadDialect<SysYDialect, arith::ArithDialect>();
  return IRGen(source, context).emitProgram(program);
}

OwningOpRef<ModuleOp> IRGen::emitProgram(const ast::Program &program) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(locate(0));
  setLevel(*module, Level::SysY);
  builder.setInsertionPointToEnd(module->getBody());
  language = program.language;
  declareRuntime(program);
  for (const ast::StmtPtr &item : program.items) {
    if (const auto *definition = dyn_cast<ast::Function>(item.get()))
      emitFunction(*definition);
    else
      for (const auto &variable : cast<ast::Declaration>(*item).variables)
        emitGlobal(*variable, variable->name);
  }
  return module;
}

Location IRGen::locate(uint32_t offset) {
  LineColumn position = source.getLineColumn(offset);
  return FileLineColLoc::get(fileName, position.line, position.column);
}

Type IRGen::getType(ast::Scalar scalar) {
  if (scalar == ast::Scalar::Float)
    return builder.getF32Type();
  return builder.getI32Type();
}

RefType IRGen::getRefType(ast::Type type) {
  SmallVector<int64_t> shape(type.sizes);
  llvm::replace(shape, ast::kUnknownSize, ShapedType::kDynamic);
  return RefType::get(shape, getType(type.scalar));
}

Type IRGen::getPassedType(ast::Type type) {
  return type.isArray() ? getRefType(type) : getType(type.scalar);
}

/// The first to want a name gets it, and the next gets `name.1`.
std::string IRGen::claimSymbol(const Twine &name) {
  std::string symbol = name.str();
  if (unsigned earlier = symbols[symbol]++)
    return claimSymbol(symbol + "." + std::to_string(earlier));
  return symbol;
}

/// The runtime's symbols are fixed, so they are claimed before the program's.
void IRGen::declareRuntime(const ast::Program &program) {
  llvm::StringMap<FuncOp> declared;
  std::optional<SourceRange> firstLineRead;
  for (const std::unique_ptr<ast::Function> &callee : program.runtime)
    if (callee->name == "getint" && language.has(Feature::LineInput))
      firstLineRead = callee->firstCall;

  for (const std::unique_ptr<ast::Function> &callee : program.runtime) {
    std::optional<SourceRange> firstCall = callee->firstCall;
    if (!firstCall && callee->name == "getch")
      firstCall = firstLineRead;
    if (!firstCall)
      continue;
    StringRef symbol = ast::getSymbol(*callee, language);
    symbols[symbol] = 1;
    FuncOp &op = declared[symbol];
    if (!op && !ast::isPutf(*callee))
      op = declare(*callee, symbol, locate(*firstCall));
    functions[callee.get()][{}] = op;
  }
  getch = declared.lookup("getch");
}

FuncOp IRGen::declare(const ast::Function &function, StringRef symbol,
                      Location loc, ArrayRef<int64_t> resultShape) {
  SmallVector<Type> inputs, results;
  if (ast::takesLine(function, language))
    inputs.push_back(builder.getI32Type());
  for (const std::unique_ptr<ast::Variable> &parameter : function.parameters)
    inputs.push_back(getPassedType(parameter->getType()));
  if (function.returnsTensor)
    results.push_back(
        RankedTensorType::get(resultShape, getType(function.result)));
  else if (function.result != ast::Scalar::Void)
    results.push_back(getPassedType(function.getResultType()));
  return FuncOp::create(builder, loc, symbol,
                        builder.getFunctionType(inputs, results));
}

void IRGen::emitFunction(const ast::Function &definition) {
  function = &definition;
  auto specializations = definition.specializations;
  auto needsExtent = [](const auto &parameter) {
    return parameter->needsExtent;
  };
  if (llvm::none_of(definition.parameters, needsExtent))
    specializations.try_emplace({});
  // They may call each other, so all are declared first.
  for (const auto &[given, resultShape] : specializations) {
    auto numbers = llvm::map_range(
        given, [](int64_t extent) { return "." + std::to_string(extent); });
    functions[function][given] = declare(
        definition, claimSymbol(definition.name + llvm::join(numbers, "")),
        locate(definition.nameRange), resultShape);
  }
  for (const auto &[given, op] : functions.lookup(function)) {
    for (auto [parameter, extent] :
         llvm::zip(llvm::make_filter_range(definition.parameters, needsExtent),
                   given))
      extents[parameter.get()] = extent;
    emitBody(op);
  }
}

void IRGen::emitBody(FuncOp op) {
  const ast::Function &definition = *function;
  owner = op;
  scopeEnd = definition.body->range.end - 1;
  OpBuilder::InsertionGuard guard(builder);
  Block *entry = builder.createBlock(&op.getBody());

  SmallVector<DictionaryAttr> argumentAttrs;
  for (auto [parameter, type] :
       llvm::zip_equal(definition.parameters, op.getArgumentTypes())) {
    Location loc = locate(parameter->nameRange);
    Value argument = entry->addArgument(type, loc);
    NamedAttrList attrs;
    if (isa<RefType>(type)) {
      locals[parameter.get()] = argument;
      attrs.append("sysy.name", builder.getStringAttr(parameter->name));
    } else {
      StoreOp::create(builder, loc, argument, createLocal(*parameter),
                      ValueRange());
    }
    argumentAttrs.push_back(attrs.getDictionary(builder.getContext()));
  }
  op.setAllArgAttrs(argumentAttrs);

  emit(*definition.body);
  if (!hasExited())
    YieldOp::create(builder, locate(scopeEnd));
}

void IRGen::emitGlobal(const ast::Variable &variable, const Twine &name) {
  std::vector<InitialElement> elements;
  elements.reserve(variable.elements.size());
  for (const ast::Variable::Element &element : variable.elements)
    elements.push_back({element.index, getBits(element)});
  globals[&variable] =
      GlobalOp::create(builder, locate(variable.nameRange), claimSymbol(name),
                       getRefType(variable.getType()),
                       makeInitializer(getType(variable.scalar),
                                       variable.getNumElements(), elements),
                       variable.isConst);
}

Value IRGen::createLocal(const ast::Variable &variable) {
  auto local = LocalOp::create(builder, locate(variable.nameRange),
                               getRefType(variable.getType()), variable.name);
  // A debugger needs to know where the name stands for this variable. An
  // inner block's array gives up its room where that ends.
  bool isInnerArray =
      !variable.sizes.empty() && scopeEnd != function->body->range.end - 1;
  if (variable.sharesName || isInnerArray) {
    LineColumn begin = source.getLineColumn(variable.nameRange.begin);
    LineColumn end = source.getLineColumn(scopeEnd);
    local->setDiscardableAttr(
        "sysy.scope", FileLineColRange::get(fileName, begin.line, begin.column,
                                            end.line, end.column));
  }
  return locals[&variable] = local;
}

void IRGen::emitLocal(const ast::Variable &variable) {
  if (variable.isStatic || (variable.isConst && !variable.sizes.empty())) {
    // There is one for all calls, as each would build the same table.
    if (globals.contains(&variable))
      return;
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPoint(owner);
    emitGlobal(variable, owner.getName() + "." + variable.name);
  } else if (variable.sizes.empty()) {
    Value local = createLocal(variable);
    if (!variable.initializer)
      return;
    Location loc = local.getLoc();
    Value value = variable.elements.empty()
                      ? emitConstant(loc, ast::convert(0, variable.scalar))
                      : emitValue(*variable.elements.front().expr);
    StoreOp::create(builder, loc, value, local, ValueRange());
  } else {
    Value array = createLocal(variable);
    if (isa_and_present<ast::ListExpr>(variable.initializer.get()))
      emitArrayInitializer(variable, array);
    else if (variable.isTensor)
      emitTensorInitializer(variable, array);
  }
}
