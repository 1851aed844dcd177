//===- PlainExpressions.cpp - The expressions of a plain program ----------===//
//
// `depth` is how many more levels of operators an expression may have.
//
//===----------------------------------------------------------------------===//

#include "PlainWriter.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::generator;

/// About how many statements a function executes, with its callees.
constexpr int64_t kBudget = 4000;

int64_t generator::pickPlainInteger(Random &random) {
  if (random.percent(65))
    return random.between(-3, 12);
  if (random.percent(60))
    return random.between(-100, 1000);
  int64_t edge = random.pick<int64_t>(
      {255, 256, 2047, 2048, 2049, 4096, 32767, 32768, 65536, INT32_MAX});
  return random.percent(30) ? -edge : edge;
}

std::optional<Variable> PlainWriter::pick(Filter filter) {
  llvm::StringSet<> seen;
  SmallVector<const Variable *> found;
  for (const Variable &variable : llvm::reverse(variables))
    if (seen.insert(variable.name).second &&
        variable.access != Variable::Hidden && filter(variable))
      found.push_back(&variable);
  if (found.empty())
    return std::nullopt;
  return *found[found.size() - 1 - random.recent(found.size())];
}

std::optional<Variable> PlainWriter::pickWritable(Filter filter) {
  return pick([&](const Variable &variable) {
    return variable.access == Variable::Mutable &&
           (isWriter() || !variable.isShared) && filter(variable);
  });
}

Expr PlainWriter::number() {
  int64_t value = pickPlainInteger(random);
  Expr result = literal(has(Arithmetic) ? value : std::abs(value));
  if (result.range.min >= 0 && wants(OctalAndHex, has(Arithmetic) ? 12 : 60)) {
    result.text.clear();
    llvm::raw_string_ostream(result.text) << llvm::format(
        random.pick({"0x%x", "0X%X", "0%o"}), unsigned(result.range.min));
  }
  return result;
}

/// `range` lies evenly round zero.
Expr PlainWriter::fit(const Expr &value, Range range) {
  return value.range.isInside(range) ? value
                                     : binary(value, '%', literal(range.max));
}

/// `op` is one of `+ - *`.
Expr PlainWriter::operate(Expr lhs, char op, Expr rhs) {
  auto reach = [](const Expr &value) {
    return std::max(-value.range.min, value.range.max);
  };
  while (!has(Overflow) && binary(lhs, op, rhs).range.isAny()) {
    Expr &larger = reach(lhs) > reach(rhs) ? lhs : rhs;
    larger = binary(larger, '%', literal(random.pick({97, 1009, 9973})));
  }
  return binary(lhs, op, rhs);
}

/// Neither 0 nor -1.
Expr PlainWriter::divisor(unsigned depth) {
  Expr value = random.percent(60) ? number() : expr(depth);
  if (!value.range.contains(0) && !value.range.contains(-1))
    return value;
  if (value.range.min == value.range.max)
    return literal(random.pick({1, 2, 2, 4, 8, -2, -4}));
  return plus(binary(value, '%', literal(7)), random.pick({7, -8}));
}

Expr PlainWriter::subscript(int64_t size) {
  Range valid{0, size - 1};
  std::optional<Variable> counter = pick([&](const Variable &variable) {
    return !variable.isArray() && variable.range.isInside(valid);
  });
  if (counter && random.percent(75))
    return counter->read();
  // A large array is mostly used at its start.
  if (size > extents.back() && random.percent(70))
    valid.max = extents.back() - 1;
  if (wants(Arithmetic, 20))
    return fitInto(expr(0), valid);
  return literal(random.between(0, valid.max));
}

/// A scalar, an element, or the part of an array that has `rankLeft`.
Expr PlainWriter::element(const Variable &variable, size_t rankLeft) {
  Expr result = variable.read();
  for (int64_t size : ArrayRef(variable.sizes).drop_back(rankLeft))
    result.text += '[' + subscript(size).text + ']';
  return result;
}

std::optional<Expr> PlainWriter::call(const Function &callee, unsigned depth) {
  if (function.cost + trips * callee.cost > kBudget)
    return std::nullopt;
  function.cost += trips * callee.cost;
  std::vector<std::string> arguments;
  for (const Variable &parameter : callee.parameters) {
    if (parameter.type == Scalar::Float) {
      arguments.push_back(floatExpr());
    } else if (parameter.access == Variable::Frozen) {
      arguments.push_back(fitInto(expr(0), parameter.range).text);
    } else if (!parameter.isArray()) {
      arguments.push_back(
          fit(expr(random.below(depth + 1)), parameter.range).text);
    } else {
      size_t rank = parameter.sizes.size();
      std::optional<Variable> array = pick([&](const Variable &variable) {
        return variable.access == Variable::Mutable &&
               variable.sizes.size() >= rank;
      });
      if (!array)
        return std::nullopt;
      arguments.push_back(element(*array, rank).text);
    }
  }
  return Expr{callee.name + '(' + llvm::join(arguments, ", ") + ')',
              getUsualRange()};
}

/// The value of some function that has this purity.
std::optional<Expr> PlainWriter::callAny(Purity purity, unsigned depth) {
  if (functions.empty() || isConstant || bansCalls)
    return std::nullopt;
  const Function &callee = random.pickFrom(functions);
  if (!callee.result || callee.purity != purity)
    return std::nullopt;
  return call(callee, depth);
}

Expr PlainWriter::expr(unsigned depth) {
  if (depth > 0 && random.percent(15))
    if (std::optional<Expr> result = callAny(Purity::Reader, depth - 1))
      return *result;
  if (depth > 0 && wants(ConditionValues, has(Arithmetic) ? 20 : 90)) {
    std::string inner = condition(depth - 1, /*mayAct=*/false);
    // A number alone is a condition too, but its value is no truth.
    bool isTruth = inner.find_first_of("<>=&|") < inner.find_first_of("([");
    return {'(' + inner + ')', isTruth ? Range{0, 1} : Range()};
  }
  if (depth == 0 || !has(Arithmetic)) {
    std::optional<Variable> variable = pick([&](const Variable &candidate) {
      return candidate.type == Scalar::Int &&
             (!isConstant ||
              (candidate.access == Variable::Constant && !candidate.isArray()));
    });
    return variable && random.percent(70) ? element(*variable) : number();
  }
  Expr lhs = expr(depth - 1);
  if (random.percent(10)) {
    bool overflows = lhs.range.contains(INT32_MIN) && !has(Overflow);
    if (overflows || random.percent(20))
      return {'+' + lhs.at(Precedence::Primary), lhs.range, Precedence::Unary};
    return negate(lhs);
  }
  char op = random.pick({'+', '+', '-', '-', '*', '*', '/', '%'});
  if (op == '/' || op == '%')
    return binary(lhs, op, divisor(depth - 1));
  return operate(lhs, op, expr(random.below(depth)));
}

/// Its magnitude is at most 1000, like that of every float variable.
std::string PlainWriter::floatExpr() {
  std::optional<Variable> variable = pick([&](const Variable &candidate) {
    return candidate.type == Scalar::Float && !isConstant;
  });
  return concat(
      {variable ? variable->name : random.pick({"1.5", "0.1", "2e1", ".75"}),
       random.pick({" * 0.5", " / 3.0", " * 0.1"}), random.pick({" + ", " - "}),
       fit(expr(0), {-997, 997}).at(Precedence::Product), " * 0.25"});
}

/// An operand of `&&` and `||`.
std::string PlainWriter::test(unsigned depth, bool mayAct) {
  auto relation = [&]() -> std::string {
    return random.pick({" < ", " <= ", " > ", " >= ", " == ", " != "});
  };
  if (mayAct && isWriter() && random.percent(50))
    if (std::optional<Expr> result = callAny(Purity::Writer, 0))
      return has(Comparisons)
                 ? concat({result->text, relation(), number().text})
                 : result->text;
  if (!isConstant && has(Comparisons) && wants(Floats, 20))
    return concat({floatExpr(), relation(), expr(0).text});
  Expr lhs = expr(depth);
  if (wants(Logic, 15))
    return random.pick({"!", "!", has(ConditionValues) ? "!!" : "!"}) +
           lhs.at(Precedence::Primary);
  if (!wants(Comparisons, 80))
    return lhs.text;
  // Only equal operands tell `<` from `<=`.
  std::string result =
      concat({lhs.text, relation(),
              random.percent(20) && !StringRef(lhs.text).contains("func")
                  ? lhs.text
                  : expr(random.below(depth + 1)).text});
  return random.percent(12) ? concat({result, relation(), expr(0).text})
                            : result;
}

std::string PlainWriter::condition(unsigned depth, bool mayAct) {
  std::string result = test(depth, mayAct);
  llvm::SaveAndRestore noCalls(bansCalls, bansCalls || !has(ShortCircuit));
  while (wants(Logic, 30)) {
    result += random.pick({" && ", " || "});
    std::optional<Variable> guard = pick([&](const Variable &variable) {
      return variable.access == Variable::Mutable && !variable.isArray() &&
             variable.type == Scalar::Int && !isConstant;
    });
    if (guard && has(Arithmetic) && wants(ShortCircuit, 25))
      result += concat({guard->name, " && 1000 / ", guard->name});
    else
      result += test(depth, mayAct);
  }
  return result;
}
