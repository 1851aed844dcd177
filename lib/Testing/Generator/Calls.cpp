//===- Calls.cpp - Random calls and their arguments -----------------------===//

#include "ProgramWriter.h"

using namespace mlir;
using namespace mlir::sysy::generator;

/// An array, or a row or plane of one, that is large enough for `parameter`.
std::optional<std::string>
ProgramWriter::arrayArgument(const Variable &parameter, bool mayRunOn) {
  ArrayRef<int64_t> wanted = parameter.sizes;
  // In SysY a row reaches on into the rows after it. Two such arguments overlap
  // at a distance, which C has no way to say.
  bool runsOn = mayRunOn && options.beyondC && slack == 0 && random.percent(40);
  auto rowsNeeded = [&](const Variable &array) {
    int64_t size = array.sizes[array.sizes.size() - wanted.size()];
    return llvm::divideCeilSigned(wanted[0], size);
  };
  std::optional<Variable> array = pickReadable([&](const Variable &v) {
    ArrayRef<int64_t> sizes = v.sizes;
    if (v.type != parameter.type || v.access != Variable::Mutable ||
        sizes.size() < wanted.size() ||
        sizes.take_back(wanted.size() - 1) != wanted.drop_front())
      return false;
    return rowsNeeded(v) == 1 || (runsOn && sizes.size() == wanted.size() + 1 &&
                                  rowsNeeded(v) <= sizes[0]);
  });
  if (!array)
    return std::nullopt;
  int64_t rows = rowsNeeded(*array);
  array->sizes.pop_back_n(wanted.size());
  if (rows > 1)
    array->sizes[0] -= rows - 1;
  return element(*array, 1);
}

std::optional<Expr> ProgramWriter::callTo(const Function &callee,
                                          unsigned depth) {
  std::vector<std::string> arguments;
  const Variable *lastArray = nullptr;
  std::string lastArgument;
  if (callee.parameters.size() > 4)
    depth = 0;
  for (const Variable &parameter : callee.parameters) {
    if (!parameter.isArray()) {
      if (parameter.range.isAny())
        arguments.push_back(expr(parameter.type, random.below(depth + 1)).text);
      else if (parameter.range.max == side && random.percent(80))
        arguments.push_back(sizeExpr().text);
      else if (random.percent(50))
        arguments.push_back(literal(parameter.range.max).text);
      else
        arguments.push_back(fitInto(intExpr(0), parameter.range).text);
      continue;
    }
    bool overlaps = lastArray && lastArray->type == parameter.type &&
                    lastArray->sizes == parameter.sizes && random.percent(25);
    if (!overlaps) {
      std::optional<std::string> argument = arrayArgument(parameter);
      if (!argument)
        return std::nullopt;
      lastArgument = *argument;
    }
    lastArray = &parameter;
    arguments.push_back(lastArgument);
  }
  body.function.cost += body.trips * callee.cost;
  return Expr{callee.name + '(' + llvm::join(arguments, ", ") + ')'};
}

/// A call to a function that gives `result`, or to any if there is none.
std::optional<Expr> ProgramWriter::call(std::optional<Scalar> result,
                                        Purity most, unsigned depth) {
  if (reach == Reach::Constants)
    return std::nullopt;
  most = std::min({most, body.function.purity,
                   reach == Reach::Everything ? Purity::Writer : Purity::Pure});
  SmallVector<const Function *> callees;
  for (const Function &callee : functions)
    if (callee.purity <= most && (!result || callee.result == result) &&
        canAfford(callee.cost))
      callees.push_back(&callee);
  if (callees.empty())
    return std::nullopt;
  return callTo(*random.pickFrom(callees), depth);
}

/// An int expression with one call that may have effects. Beside the call stand
/// only locals, which it cannot change, so no order of evaluation shows.
std::optional<Expr> ProgramWriter::exprWithEffect() {
  if (!isWriter() || reach != Reach::Everything)
    return std::nullopt;
  std::optional<Expr> effect =
      random.percent(10)
          ? Expr{random.pick({"getint()", "getint()", "getch()"})}
          : call(Scalar::Int, Purity::Writer, 1);
  if (!effect || random.percent(50))
    return effect;
  reach = Reach::LocalScalars;
  Expr beside = intExpr(1);
  reach = Reach::Everything;
  return binary(beside, random.pick({'+', '-', '*'}), *effect);
}
