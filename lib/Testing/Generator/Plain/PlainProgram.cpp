//===- PlainProgram.cpp - The outline and declarations of a plain program -===//
//
// Globals, then functions, then `main`: the order that BUAA's grammar demands.
// Each function ends in a `return` that sums up its variables.
//
//===----------------------------------------------------------------------===//

#include "PlainWriter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::generator;

/// How deep a recursion goes.
constexpr int64_t kMaxDepth = 5;
/// An array that takes a frame's offsets past twelve bits.
constexpr int64_t kLargeSize = 600;
/// How often a program is written anew to come near its number of lines.
constexpr unsigned kAttempts = 200;

std::string sysy::generatePlainProgram(uint64_t seed, unsigned size,
                                       const PlainOptions &options) {
  std::string header;
  if (options.constructs.has(Construct::Comments))
    header = "// sysy-test gen --seed " + std::to_string(seed) + options.flags +
             '\n';
  Random random(seed);
  auto write = [&](int64_t statements) {
    return header + PlainWriter(random.below(UINT32_MAX), options.constructs)
                        .writeProgram(statements);
  };
  if (options.lines == 0)
    return write(size);

  std::string best = write(0);
  int64_t limit = options.lines, statements = limit / 2;
  for (unsigned i = 0; i < kAttempts; ++i) {
    std::string next = write(statements);
    int64_t lines = llvm::count(next, '\n');
    if (lines <= limit && lines >= llvm::count(best, '\n'))
      best = next;
    if (lines <= limit && lines * 5 >= limit * 4)
      break;
    statements = std::clamp<int64_t>(
        statements * limit / lines + random.between(-1, 1), 1, limit);
  }
  return best;
}

std::string sysy::generatePlainInput(uint64_t seed,
                                     const PlainOptions &options) {
  Random random(seed);
  std::string input;
  if (options.constructs.has(Construct::Input))
    for (int64_t i = 0; i < kNumPlainInputs; ++i)
      input += std::to_string(pickPlainInteger(random)) + '\n';
  return input;
}

void PlainWriter::line(std::initializer_list<std::string> parts) {
  std::string whole = concat(parts);
  indent -= whole.starts_with('}');
  text.append(size_t{2} * indent, ' ').append(whole).append("\n");
  indent += whole.ends_with('{');
  function.cost += trips;
}

std::string PlainWriter::freshName(StringRef stem) {
  return stem.str() + std::to_string(++numNames);
}

/// That of every element, parameter and result. A product of two fits an int,
/// and the bound is prime, so that a remainder depends on all of a value's
/// bits.
generator::Range PlainWriter::getUsualRange() const {
  return has(Arithmetic) && !has(Overflow) ? Range{-9973, 9973} : Range();
}

SmallVector<int64_t, 3> PlainWriter::pickShape() {
  size_t rank = 1;
  if (wants(Matrices, 45))
    rank = wants(HigherRanks, 25) ? 3 : 2;
  return SmallVector<int64_t, 3>(ArrayRef(extents).take_back(rank));
}

std::string PlainWriter::declarator(const Variable &variable,
                                    bool isParameter) {
  std::string result = variable.name;
  for (int64_t size : variable.sizes) {
    Expr spelt = literal(size);
    std::optional<Variable> constant = pick([&](const Variable &other) {
      return other.access == Variable::Constant && !other.isArray() &&
             other.range.min == other.range.max &&
             other.range.isInside({0, kLargeSize});
    });
    if (constant && has(Arithmetic) && random.percent(40))
      spelt = plus(constant->read(), size - constant->range.min);
    result += std::exchange(isParameter, false) ? "[]" : '[' + spelt.text + ']';
  }
  return result;
}

std::string PlainWriter::initialiser(ArrayRef<int64_t> sizes, bool isPartial) {
  if (sizes.empty())
    return fit(expr(random.percent(15)), getUsualRange()).text;
  int64_t count = sizes.front();
  ArrayRef<int64_t> inner = sizes.drop_front();
  // Without its braces, a row runs on into the next.
  if (isPartial && !inner.empty() && random.percent(40))
    count *= std::exchange(inner, {}).front();
  if (isPartial)
    count = random.between(0, std::min<int64_t>(count, 6));
  std::vector<std::string> elements(count);
  for (std::string &element : elements)
    element = initialiser(inner, isPartial);
  return '{' + llvm::join(elements, ", ") + '}';
}

/// The text after the type. It puts `variable` in scope.
std::string PlainWriter::define(Variable variable, bool startsAsZero) {
  bool isFixed = variable.access == Variable::Constant;
  llvm::SaveAndRestore constant(isConstant, isFixed || startsAsZero);
  // In its own initialiser, the name means neither this nor an outer variable.
  variables.push_back({.name = variable.name, .access = Variable::Hidden});
  std::string result = declarator(variable);
  if (isFixed || !startsAsZero || random.percent(65)) {
    result += " = ";
    if (variable.isArray()) {
      result += initialiser(variable.sizes, variable.sizes[0] == kLargeSize ||
                                                wants(PartialInitialisers, 60));
    } else if (variable.type == Scalar::Float) {
      result += floatExpr();
    } else {
      Expr value = fit(expr(random.below(3)), variable.range);
      result += value.text;
      if (isFixed)
        variable.range = value.range;
    }
  }
  variables.back() = variable;
  return result;
}

void PlainWriter::declareArray(ArrayRef<int64_t> sizes) {
  line({"int ",
        define({.name = freshName("arr"),
                .sizes = SmallVector<int64_t, 3>(sizes),
                .range = getUsualRange()},
               /*startsAsZero=*/false),
        ";"});
}

void PlainWriter::declare() {
  bool isFixed = wants(Constants, has(Variables) ? 25 : 100);
  bool isStatic =
      !isFixed && !scopes.empty() && isWriter() && wants(Static, 20);
  Scalar type = !isFixed && wants(Floats, 20) ? Scalar::Float : Scalar::Int;
  std::vector<std::string> definitions(random.pick({1, 1, 1, 2, 3}));
  for (std::string &definition : definitions) {
    Variable variable{.name = "",
                      .type = type,
                      .access =
                          isFixed ? Variable::Constant : Variable::Mutable,
                      .range = getUsualRange(),
                      .isShared = scopes.empty()};
    if (type == Scalar::Int && wants(Arrays, 30))
      variable.sizes = !isFixed && wants(PartialInitialisers, 15)
                           ? SmallVector<int64_t, 3>{kLargeSize}
                           : pickShape();
    else if (isFixed || random.percent(20))
      variable.range = {};
    variable.name = freshName(variable.isArray() ? "arr"
                              : isFixed          ? "num"
                              : scopes.empty()   ? "global"
                                                 : "var");
    if (!scopes.empty() && wants(Shadowing, 35)) {
      // The step of a loop still needs its counter.
      ArrayRef<Variable> inner = ArrayRef(variables).drop_front(scopes.back());
      std::optional<Variable> outer = pick([&](const Variable &other) {
        return other.access != Variable::Frozen &&
               llvm::none_of(inner, [&](const Variable &local) {
                 return local.name == other.name;
               });
      });
      if (outer && (scopes.size() > 1 || function.name != "main"))
        variable.name = outer->name;
    }
    definition = define(variable, isStatic || scopes.empty());
  }
  line({isFixed    ? "const "
        : isStatic ? "static "
                   : "",
        spell(type), " ", llvm::join(definitions, ", "), ";"});
}

void PlainWriter::openFunction(Function opened) {
  function = std::move(opened);
  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size());
  for (const Variable &parameter : function.parameters)
    parameters.push_back(spell(parameter.type) + ' ' +
                         declarator(parameter, /*isParameter=*/true));
  line({function.result ? "int " : "void ", function.name, "(",
        llvm::join(parameters, ", "), ") {"});
  scopes = {variables.size()};
  llvm::append_range(variables, function.parameters);
}

/// The first parameter counts the levels that are left.
void PlainWriter::recurse() {
  std::string itself =
      function.name + "(" + function.parameters.front().name + " - 1";
  for (const Variable &parameter : llvm::drop_begin(function.parameters))
    itself += ", " + (parameter.isArray() || parameter.type == Scalar::Float
                          ? parameter.name
                          : fit(expr(1), parameter.range).text);
  if (!function.result)
    return line({itself, ");"});
  variables.push_back({.name = freshName("var"), .range = getUsualRange()});
  line({"int ", variables.back().name, " = ", itself, ");"});
}

void PlainWriter::writeFunction(int64_t size) {
  Function opened{freshName("func")};
  opened.purity = random.pick({Purity::Reader, Purity::Writer});
  if (opened.purity == Purity::Reader || random.percent(60))
    opened.result = Scalar::Int;
  bool isRecursive = wants(Recursion, 25);
  if (isRecursive)
    opened.parameters.push_back({.name = freshName("depth"),
                                 .access = Variable::Frozen,
                                 .range = {0, kMaxDepth}});
  int64_t count = wants(ManyArguments, 20)
                      ? random.between(kFewArguments + 1, 12)
                      : random.between(0, kFewArguments - 1);
  for (; count > 0; --count) {
    Variable parameter{.name = freshName("arg"), .range = getUsualRange()};
    parameter.isShared = wants(ArrayParameters, 30);
    if (parameter.isShared)
      parameter.sizes = pickShape();
    else if (wants(Floats, 15))
      parameter.type = Scalar::Float;
    opened.parameters.push_back(parameter);
  }

  openFunction(opened);
  remaining = size;
  if (isRecursive) {
    trips = kMaxDepth + 1;
    line({"if (", function.parameters.front().name, " == 0) {"});
    returnStatement();
    line({"}"});
    statements(size / 2);
    recurse();
  }
  statements(remaining);
  if (!function.result)
    observeScope();
  if (function.result || random.percent(30))
    returnStatement();
  line({"}"});
  trips = 1;
  variables.resize(scopes.front());
  functions.push_back(function);
}

void PlainWriter::readInputs() {
  for (int64_t i = random.between(0, kNumPlainInputs); i > 0; --i) {
    std::string name = freshName("in");
    if (wants(InputValues, 70))
      line({"int ", name, " = getint();"});
    else
      line({"int ", name, "; ", name, " = getint();"});
    variables.push_back({name});
  }
}

void PlainWriter::writeMain(int64_t size) {
  openFunction({"main", Scalar::Int});
  remaining = size;
  if (size > 0 && has(Input))
    readInputs();
  for (const Function &callee : functions) {
    statements(random.between(0, 2));
    // Every function is called, whatever that costs.
    function.cost = -callee.cost;
    if (callStatement(callee))
      continue;
    size_t rank = 1;
    for (const Variable &parameter : callee.parameters)
      rank = std::max(rank, parameter.sizes.size());
    declareArray(ArrayRef(extents).take_back(rank));
    function.cost = -2 * callee.cost;
    callStatement(callee);
  }
  statements(remaining);
  // The globals are results too.
  scopes.front() = 0;
  if (has(Printf) || (size > 0 && wants(Library, 70)))
    observeScope();
  returnStatement();
  if (size > 0 && wants(DeadCode, 15)) {
    assign();
    returnStatement();
  }
  line({"}"});
}

std::string PlainWriter::writeProgram(int64_t size) {
  extents = {2, random.between(2, 3), random.between(2, 5)};
  if (size > kFewestLines && wants(Comments, 20))
    line({"/* A comment may hold // and /* and",
          random.pick({" ", "\n   ", " * / "}), "return 0; **/"});
  if (size > 0 && wants(Globals, 70))
    for (int64_t i = random.between(1, 1 + size / 15); i > 0; --i)
      declare();
  for (int64_t share = size / 2; share > 0 && wants(Functions, 85);) {
    int64_t length = random.between(0, std::min<int64_t>(share, 8));
    writeFunction(length);
    share -= length + 2;
    size -= length + 1;
  }
  writeMain(size);
  return text;
}
