//===- Import.cpp - From Koopa to the llvm level --------------------------===//
//
//   %p = getelemptr @a, %i      =>      %p = llvm.getelementptr %a[%i]
//
// Koopa's pointers are typed and ours are not, so its types are checked here
// and then forgotten. As in the course's tools, blocks are read from the entry
// outwards, and those that nothing leads to are left out.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Wording.h"
#include "Interpreter/Program.h"
#include "Koopa/Koopa.h"
#include "Koopa/Syntax.h"
#include "SysY/Dialect/SysY/Initializer.h"
#include "SysY/Dialect/SysY/Level.h"
#include "SysY/Dialect/SysY/SysYOps.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::koopa;

/// A larger aggregate is stored by clearing it in a loop, and then storing what
/// is not zero.
static constexpr int64_t kMaxStoredWords = 64;

namespace {
struct Typed {
  /// Null after an error.
  Value value;
  DataType type = {};
};

class Importer {
public:
  explicit Importer(const Locator &locate)
      : locate(locate),
        builder(locate(locate.file.getText()), &locate.context) {}

  OwningOpRef<ModuleOp> run(ArrayRef<Definition> program);

private:
  LogicalResult fail(StringRef where, const Twine &message) {
    return emitError(locate(where), message);
  }
  LogicalResult claim(StringRef name, bool isGlobal);
  LogicalResult checkPassable(StringRef where, const DataType &type);
  Type convert(const DataType &type);
  Type getStorage(const DataType &type);
  Value number(int32_t value);
  Value advance(Value pointer, const DataType &element, Value index);

  LogicalResult flatten(const Atom &atom, const DataType &type, int64_t offset,
                        std::vector<InitialElement> &elements);
  Typed use(const Atom &atom, const DataType &expected);
  Typed use(const Atom &atom);
  Typed usePointer(const Atom &atom);
  LogicalResult pass(const Application &application,
                     ArrayRef<Parameter> parameters,
                     SmallVectorImpl<Value> &values);

  LogicalResult addGlobal(const Definition &global);
  LogicalResult addFunction(const Definition &definition);
  LogicalResult addBody(LLVM::LLVMFuncOp op);
  Block *reach(const BasicBlock &source);
  LogicalResult add(const Statement &statement);
  Typed addAllocation(const Statement &statement);
  Typed addArithmetic(const Statement &statement);
  LogicalResult addStore(const Statement &statement);
  LogicalResult addCall(const Statement &statement);
  LogicalResult addBranch(const Statement &statement);

  const Locator &locate;
  ImplicitLocOpBuilder builder;
  llvm::StringMap<const Definition *> globals;

  // Of the function at hand.
  const Definition *function = nullptr;
  Region *body = nullptr;
  llvm::StringSet<> localNames;
  llvm::StringMap<Typed> values;
  llvm::StringMap<const BasicBlock *> labels;
  llvm::MapVector<const BasicBlock *, Block *> reached;
  /// The names that are used in other blocks than their own.
  SmallVector<std::pair<StringRef, Block *>> farUses;
};
} // namespace

/// No `@` name has a dot, so the two kinds never clash.
static std::string toSymbol(StringRef name) {
  return (name.starts_with("%") ? "local." : "") + name.drop_front().str();
}

LogicalResult Importer::claim(StringRef name, bool isGlobal) {
  if (globals.contains(name) || (!isGlobal && !localNames.insert(name).second))
    return fail(
        name, quote(name) + " is already defined" +
                  (globals.contains(name) && !isGlobal ? ", as a global" : ""));
  return success();
}

LogicalResult Importer::checkPassable(StringRef where, const DataType &type) {
  return type.isArray()
             ? fail(where,
                    "a whole array as a value is not supported; use a pointer")
             : success();
}

Type Importer::convert(const DataType &type) {
  return type.isInt() ? Type(builder.getI32Type())
                      : LLVM::LLVMPointerType::get(builder.getContext());
}

Type Importer::getStorage(const DataType &type) {
  return type.isInt() ? convert(type)
                      : LLVM::LLVMArrayType::get(builder.getI32Type(),
                                                 type.countWords());
}

Value Importer::number(int32_t value) {
  return LLVM::ConstantOp::create(builder, builder.getI32Type(),
                                  builder.getI32IntegerAttr(value));
}

Value Importer::advance(Value pointer, const DataType &element, Value index) {
  return LLVM::GEPOp::create(builder, pointer.getType(), getStorage(element),
                             pointer, ValueRange(index));
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

LogicalResult Importer::flatten(const Atom &atom, const DataType &type,
                                int64_t offset,
                                std::vector<InitialElement> &elements) {
  if ((atom.number && !type.isInt()) || (atom.isAggregate() && !type.isArray()))
    return fail(atom.text, "expected " + quote(type.str()) + ", but this is " +
                               (atom.number ? "a number" : "an aggregate"));
  if (atom.number.value_or(0) != 0)
    elements.push_back({offset, *atom.number});
  if (!atom.isAggregate())
    return success();
  if (std::ssize(atom.elements) != type.layers.front())
    return fail(atom.text, quote(type.str()) + " needs " +
                               countOf(type.layers.front(), "element") +
                               ", but the aggregate has " +
                               Twine(atom.elements.size()));
  const DataType inner = type.getInner();
  for (const Atom &element : atom.elements)
    if (failed(flatten(element, inner,
                       std::exchange(offset, offset + inner.countWords()),
                       elements)))
      return failure();
  return success();
}

Typed Importer::use(const Atom &atom) {
  if (!atom.isName())
    return {number(atom.number.value_or(0))};
  if (auto local = values.find(atom.text); local != values.end()) {
    if (local->second.value.getParentBlock() != builder.getBlock())
      farUses.emplace_back(atom.text, builder.getBlock());
    return local->second;
  }
  if (const Definition *global = globals.lookup(atom.text);
      global && global->initializer) {
    const DataType type = global->type->getPointerTo();
    return {
        LLVM::AddressOfOp::create(builder, convert(type), toSymbol(atom.text)),
        type};
  }
  std::ignore = fail(
      atom.text, quote(atom.text) +
                     (globals.contains(atom.text) || labels.contains(atom.text)
                          ? " is not a value"
                          : " is not defined before this use"));
  return {};
}

Typed Importer::use(const Atom &atom, const DataType &expected) {
  if (!atom.isName() && !atom.number && expected.isPointer())
    return {LLVM::ZeroOp::create(builder, convert(expected)), expected};
  Typed given = use(atom);
  if (!given.value || given.type == expected)
    return given;
  std::ignore =
      fail(atom.text, "expected " + quote(expected.str()) + ", but " +
                          quote(atom.text) + " is " + quote(given.type.str()));
  return {};
}

/// Gives the type that it points to.
Typed Importer::usePointer(const Atom &atom) {
  const Typed given = use(atom);
  if (given.type.isPointer())
    return {given.value, given.type.getInner()};
  if (given.value)
    std::ignore =
        fail(atom.text, "expected a pointer, but " + quote(atom.text) + " is " +
                            quote(given.type.str()));
  return {};
}

LogicalResult Importer::pass(const Application &application,
                             ArrayRef<Parameter> parameters,
                             SmallVectorImpl<Value> &passed) {
  if (application.arguments.size() != parameters.size())
    return fail(application.name, quote(application.name) + " takes " +
                                      countOf(parameters.size(), "argument") +
                                      ", but is given " +
                                      Twine(application.arguments.size()));
  for (auto [argument, parameter] :
       llvm::zip_equal(application.arguments, parameters))
    if (!passed.emplace_back(use(argument, parameter.type).value))
      return failure();
  return success();
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

Typed Importer::addAllocation(const Statement &s) {
  const OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&body->front());
  const DataType type = s.type.getPointerTo();
  auto slot = LLVM::AllocaOp::create(builder, convert(type), getStorage(s.type),
                                     number(1), s.type.isInt() ? 4 : 8);
  slot->setDiscardableAttr("sysy.name",
                           builder.getStringAttr(s.result.drop_front()));
  slot->setDiscardableAttr(interpreter::kUndefinedAttrName,
                           builder.getUnitAttr());
  return {slot, type};
}

Typed Importer::addArithmetic(const Statement &s) {
  Value a = use(s.operands[0], {}).value;
  Value b = a ? use(s.operands[1], {}).value : nullptr;
  if (!b)
    return {};
  if (auto predicate = LLVM::symbolizeICmpPredicate(
          s.op == "eq" || s.op == "ne" ? s.op.str() : "s" + s.op.str()))
    return {LLVM::ZExtOp::create(
        builder, a.getType(), LLVM::ICmpOp::create(builder, *predicate, a, b))};
  // A shift counts modulo 32, which LLVM's own tools would not know.
  if (s.op == "shl" || s.op == "shr" || s.op == "sar")
    b = LLVM::AndOp::create(builder, b, number(31));
  const StringRef name = llvm::StringSwitch<StringRef>(s.op)
                             .Case("div", "sdiv")
                             .Case("mod", "srem")
                             .Case("shr", "lshr")
                             .Case("sar", "ashr")
                             .Default(s.op);
  return {builder
              .OpBuilder::create(builder.getLoc(),
                                 builder.getStringAttr("llvm." + name), {a, b},
                                 a.getType())
              ->getResult(0)};
}

LogicalResult Importer::addStore(const Statement &s) {
  const Atom &source = s.operands[0];
  const auto [pointer, type] = usePointer(s.operands[1]);
  std::vector<InitialElement> elements;
  if (!pointer ||
      (!source.isName() && failed(flatten(source, type, 0, elements))))
    return failure();
  if (source.isName() || !type.isArray()) {
    Value value = use(source, type).value;
    if (value)
      LLVM::StoreOp::create(builder, value, pointer);
    return success(value != nullptr);
  }

  auto store = [&](Value index, int32_t bits) {
    Value value = number(bits);
    LLVM::StoreOp::create(builder, value, advance(pointer, {}, index));
  };
  const auto count = int32_t(type.countWords());
  if (count <= kMaxStoredWords) {
    for (int32_t i = 0; i < count; ++i)
      store(number(i), 0);
  } else {
    Block *loop = &body->emplaceBlock(), *after = &body->emplaceBlock();
    LLVM::BrOp::create(builder, number(0), loop);
    builder.setInsertionPointToEnd(loop);
    Value index = loop->addArgument(builder.getI32Type(), builder.getLoc());
    store(index, 0);
    Value next = LLVM::AddOp::create(builder, index, number(1));
    Value goesOn = LLVM::ICmpOp::create(builder, LLVM::ICmpPredicate::slt, next,
                                        number(count));
    LLVM::CondBrOp::create(builder, goesOn, loop, next, after, ValueRange());
    builder.setInsertionPointToEnd(after);
  }
  for (auto [offset, bits] : elements)
    store(number(int32_t(offset)), bits);
  return success();
}

LogicalResult Importer::addCall(const Statement &s) {
  const Application &call = s.targets.front();
  const Definition *callee = globals.lookup(call.name);
  if (!callee || callee->initializer)
    return fail(call.name, quote(call.name) +
                               (callee ? " is not a function"
                                       : " is not declared before this call"));
  if (!s.result.empty() && !callee->type)
    return fail(s.result,
                quote(call.name) +
                    " returns nothing, so its call cannot have a name");
  SmallVector<Value> arguments;
  if (failed(pass(call, callee->parameters, arguments)))
    return failure();
  SmallVector<Type, 1> results;
  if (callee->type)
    results.push_back(convert(*callee->type));
  auto op =
      LLVM::CallOp::create(builder, results, toSymbol(call.name), arguments);
  if (!s.result.empty())
    values[s.result] = {op.getResult(), *callee->type};
  return success();
}

LogicalResult Importer::addBranch(const Statement &s) {
  std::array<Block *, 2> blocks = {};
  std::array<SmallVector<Value>, 2> arguments;
  for (auto [way, target] : llvm::enumerate(s.targets)) {
    const BasicBlock *source = labels.lookup(target.name);
    if (!source)
      return fail(target.name,
                  "the function has no block " + quote(target.name));
    if (source == &function->blocks.front())
      return fail(target.name, "nothing may jump to the entry block");
    if (failed(pass(target, source->parameters, arguments[way])))
      return failure();
    blocks[way] = reach(*source);
  }
  if (s.op == "jump") {
    LLVM::BrOp::create(builder, arguments[0], blocks[0]);
    return success();
  }
  if (blocks[0] == blocks[1] && !arguments[0].empty())
    return fail(s.targets[1].name,
                "a 'br' cannot pass arguments to one block twice");
  Value condition = use(s.operands[0], {}).value;
  if (!condition)
    return failure();
  condition = LLVM::ICmpOp::create(builder, LLVM::ICmpPredicate::ne, condition,
                                   number(0));
  LLVM::CondBrOp::create(builder, condition, blocks[0], arguments[0], blocks[1],
                         arguments[1]);
  return success();
}

LogicalResult Importer::add(const Statement &s) {
  builder.setLoc(locate(s.op));
  if (!s.result.empty() && failed(claim(s.result, /*isGlobal=*/false)))
    return failure();
  if (s.op == "store")
    return addStore(s);
  if (s.op == "call")
    return addCall(s);
  if (s.op == "jump" || s.op == "br")
    return addBranch(s);
  if (s.op == "ret") {
    if (s.operands.empty() == function->type.has_value())
      return fail(s.op, quote(function->name) + " returns " +
                            (function->type ? quote(function->type->str())
                                            : "nothing"));
    Value result =
        function->type ? use(s.operands[0], *function->type).value : nullptr;
    LLVM::ReturnOp::create(builder, result);
    return success(result || !function->type);
  }

  Typed result;
  if (s.op == "alloc") {
    result = addAllocation(s);
  } else if (s.op == "load") {
    const auto [pointer, type] = usePointer(s.operands[0]);
    if (!pointer || failed(checkPassable(s.op, type)))
      return failure();
    result = {LLVM::LoadOp::create(builder, convert(type), pointer), type};
  } else if (s.op == "getptr" || s.op == "getelemptr") {
    auto [pointer, type] = usePointer(s.operands[0]);
    if (pointer && s.op == "getelemptr" && !type.isArray())
      return fail(s.operands[0].text,
                  "'getelemptr' needs a pointer to an array, but this is " +
                      quote(type.getPointerTo().str()) +
                      "; 'getptr' takes any");
    Value index = pointer ? use(s.operands[1], {}).value : nullptr;
    if (!index)
      return failure();
    const DataType element = s.op == "getptr" ? type : type.getInner();
    result = {advance(pointer, element, index), element.getPointerTo()};
  } else {
    result = addArithmetic(s);
  }
  values[s.result] = result;
  return success(result.value != nullptr);
}

//===----------------------------------------------------------------------===//
// Definitions
//===----------------------------------------------------------------------===//

Block *Importer::reach(const BasicBlock &source) {
  Block *&block = reached[&source];
  if (!block) {
    block = &body->emplaceBlock();
    for (const Parameter &parameter :
         reached.size() == 1 ? function->parameters : source.parameters)
      values[parameter.name] = {
          block->addArgument(convert(parameter.type), locate(parameter.name)),
          parameter.type};
  }
  return block;
}

LogicalResult Importer::addBody(LLVM::LLVMFuncOp op) {
  body = &op.getBody();
  localNames.clear(), values.clear(), labels.clear(), reached.clear(),
      farUses.clear();
  SmallVector<const Parameter *> parameters(
      llvm::make_pointer_range(function->parameters));
  for (const BasicBlock &block : function->blocks) {
    if (failed(claim(block.name, /*isGlobal=*/false)))
      return failure();
    labels[block.name] = &block;
    llvm::append_range(parameters, llvm::make_pointer_range(block.parameters));
  }
  for (const Parameter *parameter : parameters)
    if (failed(claim(parameter->name, /*isGlobal=*/false)) ||
        failed(checkPassable(parameter->name, parameter->type)))
      return failure();
  const BasicBlock &entry = function->blocks.front();
  if (!entry.parameters.empty())
    return fail(entry.name, "the entry block cannot have parameters");

  const OpBuilder::InsertionGuard guard(builder);
  reach(entry);
  for (size_t next = 0; next < reached.size(); ++next) {
    const auto [source, block] = reached.begin()[ptrdiff_t(next)];
    builder.setInsertionPointToEnd(block);
    for (const Statement &statement : source->statements)
      if (failed(add(statement)))
        return failure();
  }
  const DominanceInfo dominance(op);
  for (auto [name, block] : farUses)
    if (!dominance.dominates(values[name].value.getParentBlock(), block))
      return fail(name,
                  quote(name) + " is not defined on every way to this use");
  return success();
}

LogicalResult Importer::addFunction(const Definition &definition) {
  function = &definition;
  SmallVector<Type> inputs;
  for (const Parameter &parameter : definition.parameters) {
    if (failed(checkPassable(parameter.name, parameter.type)))
      return failure();
    inputs.push_back(convert(parameter.type));
  }
  if (definition.type &&
      failed(checkPassable(definition.name, *definition.type)))
    return failure();
  auto op = LLVM::LLVMFuncOp::create(
      builder, toSymbol(definition.name),
      LLVM::LLVMFunctionType::get(
          definition.type ? convert(*definition.type)
                          : LLVM::LLVMVoidType::get(builder.getContext()),
          inputs));
  return definition.blocks.empty() ? success() : addBody(op);
}

LogicalResult Importer::addGlobal(const Definition &global) {
  std::vector<InitialElement> elements;
  const DataType &type = *global.type;
  if (failed(flatten(*global.initializer, type, 0, elements)))
    return failure();
  Attribute value =
      makeInitializer(builder.getI32Type(), type.countWords(), elements);
  if (type.isInt())
    value = builder.getI32IntegerAttr(global.initializer->number.value_or(0));
  LLVM::GlobalOp::create(builder, getStorage(type), /*isConstant=*/false,
                         LLVM::Linkage::Internal, toSymbol(global.name), value,
                         type.isInt() ? 4 : 8);
  return success();
}

OwningOpRef<ModuleOp> Importer::run(ArrayRef<Definition> program) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(builder.getLoc());
  setLevel(*module, Level::LLVM);
  builder.setInsertionPointToEnd(module->getBody());
  for (const Definition &definition : program) {
    if (failed(claim(definition.name, /*isGlobal=*/true)))
      return {};
    globals[definition.name] = &definition;
    builder.setLoc(locate(definition.name));
    if (failed(definition.initializer ? addGlobal(definition)
                                      : addFunction(definition)))
      return {};
  }
  const Definition *main = globals.lookup("@main");
  if (main && !main->blocks.empty() && main->parameters.empty() &&
      main->type == DataType())
    return module;
  std::ignore = fail(main ? main->name : locate.file.getText(),
                     "the program needs a 'fun @main(): i32'");
  return {};
}

OwningOpRef<ModuleOp> sysy::readKoopa(const SourceFile &file,
                                      MLIRContext &context) {
  context.loadDialect<SysYDialect, LLVM::LLVMDialect>();
  const Locator locate{file, context};
  const FailureOr<std::vector<Definition>> program = koopa::parse(locate);
  return failed(program) ? nullptr : Importer(locate).run(*program);
}
