//===- Tensors.cpp - Random programs of tensors, and their twins ----------===//
//
// Both texts are written at once. While an expression is drawn, the twin gets
// the statements that compute each of its parts, in the order of evaluation:
//
//   c = a + f();        t1 = copy of a;  s2 = f();  t3 = t1 + s2;  c = t3
//
// The contest's tests show whole variables as operands, one type of element in
// a statement, and functions that subscript their parameters and return a
// local. `beyondC` adds the rest of the language.
//
//===----------------------------------------------------------------------===//

#include "Testing/Generator/Tensors.h"
#include "Testing/Generator/Expr.h"
#include "Testing/Generator/Random.h"

#include "llvm/ADT/STLExtras.h"

#include <deque>

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::generator;

/// Stands for the first extent of a function that takes any. In the twin that
/// is the parameter `n`.
static constexpr int64_t kAnyExtent = 0;
static constexpr int64_t kMaxExtent = 70;

namespace {
using Shape = std::vector<int64_t>;

struct Kind {
  bool operator==(const Kind &) const = default;
  std::string getType() const { return isFloat ? "float" : "int"; }

  Shape shape;
  bool isFloat;
};

struct Tensor {
  std::string name;
  Kind kind;
};

/// `f(a, b, depth)`, whose tensors and result are all of one kind.
struct Callee {
  std::string name;
  Kind kind;
};

/// An expression, and the variable in which the twin has its value.
struct Operand {
  Expr expr;
  std::string twin;
  Kind kind;
};

class TensorWriter {
public:
  explicit TensorWriter(const GeneratorOptions &options)
      : options(options), isFull(options.beyondC), random(options.seed) {}

  TensorProgram write();

private:
  std::string fresh(StringRef stem) { return (stem + Twine(++numNames)).str(); }
  void both(const std::string &line);
  std::string brackets(const Shape &shape, bool isParameter = false) const;
  std::string forEach(const Shape &shape,
                      function_ref<std::string(const std::string &)> body);
  std::string hold(const Kind &kind,
                   function_ref<std::string(const std::string &)> element);

  Kind pickKind();
  std::string pickNumber(bool isFloat);
  std::string pickElement(const Tensor &tensor);
  Tensor addGlobal(const Kind &kind);
  Tensor pickPlace(const Kind &kind);
  Operand scalar(bool isFloat);
  Operand number(const std::string &text, bool isFloat);
  Operand combine(const Operand &lhs, char op, const Operand &rhs);
  Operand divisor(const Kind &kind, unsigned depth);
  Operand product(const Kind &kind, unsigned depth);
  std::optional<Operand> call(const Kind &kind, unsigned depth);
  Operand tensor(const Kind &kind, unsigned depth);

  void store(const Tensor &target, const Operand &value);
  void declareLocal(const Kind &kind);
  void giveResult(const Operand &value);
  void statements(int64_t count);
  void writeFunction();
  void writeMain();

  const GeneratorOptions options;
  const bool isFull;
  Random random;
  /// The globals come before the functions, and get values at the start of
  /// main.
  TensorProgram declarations, text;
  std::string setUp, indent;
  unsigned numNames = 0, numCalls = 0;
  Shape extents;
  std::vector<Tensor> globals, locals;
  std::vector<Callee> callees;
  /// In a function that takes any extent, the kind of its parameters.
  std::optional<Kind> generic;
  /// A variable that the expression at hand must not read.
  std::string avoided;
};
} // namespace

static std::string describeExtent(int64_t extent) {
  return extent == kAnyExtent ? "n" : std::to_string(extent);
}

void TensorWriter::both(const std::string &line) {
  text.source += indent + line + "\n";
  text.twin += indent + line + "\n";
}

std::string TensorWriter::brackets(const Shape &shape, bool isParameter) const {
  std::string result;
  for (int64_t extent : shape)
    result += isParameter && result.empty()
                  ? "[]"
                  : "[" + std::to_string(extent ? extent : kMaxExtent) + "]";
  return result;
}

/// One line that runs `body`, which is given the subscripts, on each element.
std::string
TensorWriter::forEach(const Shape &shape,
                      function_ref<std::string(const std::string &)> body) {
  std::string before, subscripts, after;
  for (auto [depth, extent] : llvm::enumerate(shape)) {
    const std::string i = "i" + std::to_string(depth);
    before += "int " + i + " = 0; while (" + i + " < " +
              describeExtent(extent) + ") { ";
    subscripts += "[" + i + "]";
    after = " " + i + " = " + i + " + 1; }" + after;
  }
  return "{ " + before + body(subscripts) + after + " }";
}

/// Declares a variable in the twin, and computes each of its elements.
std::string
TensorWriter::hold(const Kind &kind,
                   function_ref<std::string(const std::string &)> element) {
  const std::string name = fresh("t");
  text.twin += indent + kind.getType() + " " + name + brackets(kind.shape) +
               "; " +
               forEach(kind.shape,
                       [&](const std::string &at) {
                         return name + at + " = " + element(at) + ";";
                       }) +
               "\n";
  return name;
}

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

Kind TensorWriter::pickKind() {
  if (generic && random.percent(50))
    return *generic;
  Kind kind{{random.pickFrom(extents)}, !options.intOnly && random.percent(35)};
  if (random.percent(65))
    kind.shape.push_back(random.pickFrom(extents));
  return kind;
}

std::string TensorWriter::pickNumber(bool isFloat) {
  if (isFloat)
    return random.pick({"0.0", "0.1", "0.25", "0.5", "1.0", "1.5", "3.0"});
  return std::to_string(random.percent(90) ? random.between(0, 9)
                                           : random.between(10, INT32_MAX));
}

std::string TensorWriter::pickElement(const Tensor &tensor) {
  std::string element = tensor.name;
  for (int64_t extent : tensor.kind.shape)
    element += "[" + std::to_string(extent ? random.below(extent) : 0) + "]";
  return element;
}

Tensor TensorWriter::addGlobal(const Kind &kind) {
  Tensor global{fresh("g"), kind};
  std::string line = kind.getType() + " " + global.name + brackets(kind.shape);
  if (random.percent(25)) {
    line += " = {" + pickNumber(kind.isFloat) + "}";
  } else {
    const int64_t step = random.between(1, 9), limit = random.between(5, 23);
    setUp +=
        "  " +
        forEach(kind.shape,
                [&](const std::string &at) {
                  return concat({"state = (state * ", std::to_string(step),
                                 " + 7) % 1009; ", global.name, at,
                                 " = (state % ", std::to_string(limit), " - 3)",
                                 kind.isFloat ? " * 0.125;" : ";"});
                }) +
        "\n";
  }
  declarations.source += "tensor " + line + ";\n";
  declarations.twin += line + ";\n";
  return globals.emplace_back(global);
}

/// A variable of that kind, or in the full language also a row or a plane.
Tensor TensorWriter::pickPlace(const Kind &kind) {
  std::vector<Tensor> found;
  for (const Tensor &each : llvm::concat<const Tensor>(globals, locals)) {
    const Shape &shape = each.kind.shape;
    if (each.kind == kind && each.name != avoided)
      found.push_back(each);
    if (isFull && shape.front() != kAnyExtent &&
        Kind{{shape.begin() + 1, shape.end()}, each.kind.isFloat} == kind)
      found.push_back({each.name + "[" +
                           (random.percent(50)
                                ? "state % " + std::to_string(shape.front())
                                : std::to_string(random.below(shape.front()))) +
                           "]",
                       kind});
  }
  if (kind.shape.front() != kAnyExtent &&
      random.below(found.size() * 3 + 1) == 0) {
    if (isFull && random.percent(20))
      addGlobal({{2, kind.shape.front(), kind.shape.back()}, kind.isFloat});
    return addGlobal(kind);
  }
  return found[random.recent(found.size())];
}

Operand TensorWriter::number(const std::string &source, bool isFloat) {
  const Kind kind{{}, isFloat};
  return {{source}, hold(kind, [&](const auto &) { return source; }), kind};
}

Operand TensorWriter::scalar(bool isFloat) {
  if (isFull && random.percent(20))
    return number("disturb()", false);
  if (random.percent(25))
    return number(pickElement(pickPlace({{extents.front()}, isFloat})),
                  isFloat);
  if (!isFloat && random.percent(25))
    return number("state", false);
  return number(pickNumber(isFloat), isFloat);
}

static Expr join(const Expr &lhs, char op, const Expr &rhs) {
  const bool isSum = op == '+' || op == '-';
  const Precedence level = isSum ? Precedence::Sum : Precedence::Product;
  return {lhs.at(level) + ' ' + op + ' ' +
              rhs.at(isSum ? Precedence::Product : Precedence::Unary),
          {},
          level};
}

Operand TensorWriter::combine(const Operand &lhs, char op, const Operand &rhs) {
  const Kind kind{lhs.kind.shape.empty() ? rhs.kind.shape : lhs.kind.shape,
                  lhs.kind.isFloat || rhs.kind.isFloat};
  auto element = [&](const std::string &at) {
    return lhs.twin + (lhs.kind.shape.empty() ? "" : at) + ' ' + op + ' ' +
           rhs.twin + (rhs.kind.shape.empty() ? "" : at);
  };
  return {join(lhs.expr, op, rhs.expr), hold(kind, element), kind};
}

/// Has no zero.
Operand TensorWriter::divisor(const Kind &kind, unsigned depth) {
  const bool mayBeTensor =
      !kind.isFloat || (isFull && kind.shape.front() != kAnyExtent);
  if (!mayBeTensor || random.percent(50))
    return number(kind.isFloat ? random.pick({"0.5", "3.0", "0.7"})
                               : std::to_string(random.between(1, 17)),
                  kind.isFloat);
  const Operand any = tensor({kind.shape, false}, depth);
  const Operand small = combine(any, '%', number("5", false));
  const char sign = random.pick({'+', '-'});
  return combine(small, sign, number("6", false));
}

Operand TensorWriter::product(const Kind &kind, unsigned depth) {
  const int64_t inner =
      kind.shape[0] == kAnyExtent ? kind.shape[1] : random.pickFrom(extents);
  const Operand lhs = tensor({{kind.shape[0], inner}, kind.isFloat}, depth);
  const bool isMixed = isFull && random.percent(20);
  const Operand rhs =
      tensor({{inner, kind.shape[1]}, kind.isFloat && !isMixed}, depth);
  const std::string sum = hold(kind, [](const auto &) { return "0"; });
  text.twin += indent +
               forEach({kind.shape[0], kind.shape[1], inner},
                       [&](const auto &) {
                         return sum + "[i0][i1] = " + sum + "[i0][i1] + " +
                                lhs.twin + "[i0][i2] * " + rhs.twin +
                                "[i2][i1];";
                       }) +
               "\n";
  return {join(lhs.expr, '@', rhs.expr), sum, kind};
}

std::optional<Operand> TensorWriter::call(const Kind &kind, unsigned depth) {
  std::vector<Callee> fitting;
  for (const Callee &callee : callees) {
    Kind given = callee.kind;
    if (given.shape.front() == kAnyExtent)
      given.shape.front() = kind.shape.front();
    if (given == kind)
      fitting.push_back(callee);
  }
  if (fitting.empty() || numCalls == 0)
    return std::nullopt;
  --numCalls;
  const Callee callee = fitting[random.recent(fitting.size())];
  std::string arguments, twinArguments;
  for (int i = 0; i < 2; ++i) {
    // A place is passed by address, and anything else is a temporary.
    Operand argument;
    if (isFull && random.percent(40)) {
      argument = tensor(kind, depth);
      argument.expr.text = "+" + argument.expr.at(Precedence::Primary);
    } else {
      argument.twin = argument.expr.text = pickPlace(kind).name;
      // The twin would evaluate the subscript after the next argument.
      if (size_t at = argument.twin.find("state"); at != std::string::npos)
        argument.twin.replace(at, 5, number("state", false).twin);
    }
    arguments += argument.expr.text + ", ";
    twinArguments += argument.twin + ", ";
  }
  const std::string result = fresh("t");
  text.twin += indent + kind.getType() + " " + result + brackets(kind.shape) +
               "; " + callee.name + "(" + twinArguments + "depth - 1, " +
               describeExtent(kind.shape.front()) + ", " + result + ");\n";
  return Operand{{callee.name + "(" + arguments + "depth - 1)"}, result, kind};
}

Operand TensorWriter::tensor(const Kind &kind, unsigned depth) {
  if (depth == 0 || random.percent(15)) {
    const std::string place = pickPlace(kind).name;
    return {
        {place}, hold(kind, [&](const auto &at) { return place + at; }), kind};
  }
  --depth;
  if (isFull && random.percent(30))
    if (std::optional<Operand> result = call(kind, depth))
      return *result;
  if (kind.shape.size() == 2 && random.percent(30))
    return product(kind, isFull ? depth : 0);
  if (random.percent(10)) {
    const Operand inner = tensor(kind, depth);
    return {{"-" + inner.expr.at(Precedence::Primary), {}, Precedence::Unary},
            hold(kind, [&](const auto &at) { return "-" + inner.twin + at; }),
            kind};
  }

  const char op =
      random.pick({'+', '+', '-', '*', '/', kind.isFloat ? '-' : '%'});
  const bool divides = op == '/' || op == '%';
  const bool startsWithScalar = !divides && random.percent(20);
  const Operand lhs =
      startsWithScalar ? scalar(kind.isFloat) : tensor(kind, depth);
  if (divides)
    return combine(lhs, op, divisor(kind, depth));
  if (!startsWithScalar && random.percent(35))
    return combine(lhs, op, scalar(kind.isFloat));
  const bool isMixed = isFull && !startsWithScalar &&
                       kind.shape.front() != kAnyExtent && random.percent(20);
  return combine(lhs, op,
                 tensor({kind.shape, kind.isFloat && !isMixed}, depth));
}

//===----------------------------------------------------------------------===//
// Statements and functions
//===----------------------------------------------------------------------===//

/// The twin's part of it.
void TensorWriter::store(const Tensor &target, const Operand &value) {
  text.twin += indent +
               forEach(target.kind.shape,
                       [&](const std::string &at) {
                         return target.name + at + " = " + value.twin +
                                (value.kind.shape.empty() ? "" : at) + ";";
                       }) +
               "\n";
}

void TensorWriter::declareLocal(const Kind &kind) {
  const Tensor local{fresh("v"), kind};
  const std::string head =
      kind.getType() + " " + local.name + brackets(kind.shape);
  if (isFull && random.percent(60)) {
    const Operand value = tensor(kind, 2);
    text.source += indent + "tensor " + head + " = " + value.expr.text + ";\n";
    text.twin += indent + head + ";\n";
    store(local, value);
  } else {
    const std::string list = " = {" + pickNumber(kind.isFloat) + "};\n";
    const bool isBare = isFull && random.percent(30);
    text.source += indent + "tensor " + head + (isBare ? ";\n" : list);
    text.twin += indent + head + (isBare ? " = {};\n" : list);
  }
  locals.push_back(local);
}

void TensorWriter::statements(int64_t count) {
  const size_t numLocals = locals.size();
  for (; count > 0; --count) {
    const Kind kind = pickKind();
    const bool isSized = kind.shape.front() != kAnyExtent;
    const size_t choice = random.below(100);
    if (choice < 15 && isSized) {
      declareLocal(kind);
    } else if (choice < 25 && indent.size() < 6) {
      const std::string counter = fresh("k");
      const bool repeats = random.percent(60);
      both(repeats ? "int " + counter + " = 0; while (" + counter + " < 2) {"
                   : "if (state % 3 != 1) {");
      indent += "  ";
      statements(random.between(1, 3));
      if (repeats)
        both(counter + " = " + counter + " + 1;");
      indent.resize(indent.size() - 2);
      both("}");
    } else if (choice < 32) {
      const std::string element = pickElement(pickPlace(kind));
      both(element + " = " + pickNumber(kind.isFloat) + ";");
    } else {
      const Tensor target = pickPlace(kind);
      if (!isFull && kind.shape.size() == 2)
        avoided = target.name;
      std::optional<Operand> value;
      if (choice < 50)
        value = call(kind, 1);
      if (!value && isFull && choice < 37)
        value = scalar(kind.isFloat);
      // Floats that fit are truncated, and ints are rounded.
      if (!value && isFull && isSized && !options.intOnly && choice < 44) {
        const Operand any = tensor({kind.shape, false}, 2);
        value = combine(any, '%', number("1000", false));
        if (!kind.isFloat)
          value = combine(*value, '*', number("0.3", true));
      }
      if (!value)
        value = tensor(kind, random.between(1, 3));
      avoided.clear();
      text.source += indent + target.name + " = " + value->expr.text + ";\n";
      store(target, *value);
    }
  }
  if (indent.size() > 2)
    locals.resize(numLocals);
}

void TensorWriter::giveResult(const Operand &value) {
  text.source += indent + "return " + value.expr.text + ";\n";
  store({"result", value.kind}, value);
  text.twin += indent + "return;\n";
}

void TensorWriter::writeFunction() {
  Callee self{fresh("f"), pickKind()};
  Kind &kind = self.kind;
  if (isFull && random.percent(50)) {
    kind.shape.front() = kAnyExtent;
    generic = kind;
  }
  auto parameter = [&](const std::string &name) {
    return kind.getType() + " " + name + brackets(kind.shape, true);
  };
  text.source += "\ntensor " + kind.getType() + " " + self.name + "(tensor " +
                 parameter("a") + ", tensor " + parameter("b") +
                 ", int depth) {\n";
  text.twin += "\nvoid " + self.name + "(" + parameter("a") + ", " +
               parameter("b") + ", int depth, int n, " + parameter("result") +
               ") {\n";
  locals.clear();
  if (!isFull) {
    declareLocal(kind);
    const std::string name = locals.back().name;
    const char op = random.pick({'+', '-', '*'});
    both(forEach(kind.shape, [&](const std::string &at) {
      return name + at + " = a" + at + ' ' + op + " b" + at + ";";
    }));
    statements(random.between(0, 2));
    giveResult({{name}, name, kind});
    callees.push_back(self);
  } else {
    locals = {{"a", kind}, {"b", kind}};
    numCalls = 0;
    both("if (depth <= 0) {");
    indent += "  ";
    giveResult(tensor(kind, 1));
    indent.resize(2);
    both("}");
    // From here on it may call itself.
    callees.push_back(self);
    numCalls = 2;
    statements(random.between(0, 3));
    giveResult(tensor(kind, random.between(0, 2)));
  }
  text.source += "}\n";
  text.twin += "}\n";
  generic.reset();
}

void TensorWriter::writeMain() {
  const TensorProgram functions = std::exchange(text, {});
  locals.clear();
  numCalls = options.size;
  statements(options.small ? 4 : std::max(options.size / 4, 1U));
  for (const Tensor &each : llvm::concat<const Tensor>(globals, locals))
    both(forEach(each.kind.shape,
                 [&](const std::string &at) {
                   return (each.kind.isFloat ? "putfloat(" : "putint(") +
                          each.name + at + "); putch(32);";
                 }) +
         " putch(10);");

  std::string disturb;
  if (isFull) {
    disturb = "\nint disturb() {\n  state = (state + 5) % 1009;\n";
    for (const Tensor &global : globals)
      if (random.percent(50))
        disturb += "  " + pickElement(global) + " = state % 4;\n";
    disturb += "  return state % 7;\n}\n";
  }
  for (std::string TensorProgram::*part :
       {&TensorProgram::source, &TensorProgram::twin})
    text.*part = "int state;\n" + declarations.*part + disturb +
                 functions.*part +
                 "\nint main() {\n  int depth = 3;\n"
                 "  state = (getint() % 500 + 500) % 1009;\n" +
                 setUp + text.*part + "  return state % 100;\n}\n";
}

TensorProgram TensorWriter::write() {
  extents = {random.between(1, 4), random.between(2, options.small ? 3 : 9)};
  // Some are too large to be temporaries on the stack.
  if (!options.small && random.percent(20))
    extents.push_back(random.percent(15) ? kMaxExtent : random.between(12, 33));
  indent = "  ";
  for (int64_t count = random.between(0, options.small ? 1 : 3); count > 0;
       --count)
    writeFunction();
  writeMain();
  text.source.insert(
      0, concat({"// sysy-test gen --tensors --seed=",
                 std::to_string(options.seed),
                 options.small ? " --small"
                               : " --size=" + std::to_string(options.size),
                 options.intOnly ? " --int-only" : "",
                 isFull ? " --beyond-c" : "", "\n"}));
  return text;
}

TensorProgram sysy::generateTensorProgram(const GeneratorOptions &options) {
  return TensorWriter(options).write();
}
