//===- Scopes.cpp - Lines, names, scopes and the checksum -----------------===//

#include "ProgramWriter.h"

using namespace mlir;
using namespace mlir::sysy::generator;

void ProgramWriter::line(const std::string &text) {
  body.indent -= text.starts_with('}');
  body.text.append(size_t{2} * body.indent, ' ').append(text).append("\n");
  body.indent += text.ends_with('{');
  body.function.cost += body.trips;
}

bool ProgramWriter::canAfford(int64_t cost) const {
  return body.function.cost + body.trips * cost <= body.budget;
}

std::string ProgramWriter::freshName(StringRef stem) {
  return stem.str() + '_' + std::to_string(++numNames);
}

/// A fresh name, or one that shadows a variable of an outer scope.
std::string ProgramWriter::nameForLocal(StringRef stem) {
  if (body.scopes.empty() || !random.percent(15))
    return freshName(stem);
  size_t index = random.recent(body.scopes.back().numVariables);
  Variable &outer = body.variables[index];
  auto hasName = [&](const Variable &other) {
    return other.name == outer.name;
  };
  if (outer.isArray() || outer.access != Variable::Mutable ||
      llvm::count_if(body.variables, hasName) > 1)
    return freshName(stem);
  // Until the caller declares it, the name can be used for neither variable.
  std::string name = outer.name;
  body.variables.push_back({.name = name, .access = Variable::Hidden});
  for (Expr &expression : body.written)
    if (StringRef(expression.text).contains(name))
      expression = literal(1);
  return name;
}

void ProgramWriter::openScope() {
  body.scopes.push_back({body.variables.size(), body.written.size()});
}

void ProgramWriter::closeScope() {
  body.variables.resize(body.scopes.back().numVariables);
  body.written.resize(body.scopes.back().numWritten);
  body.scopes.pop_back();
}

std::optional<Variable> ProgramWriter::pickReadable(Filter filter) {
  auto isInReach = [&](const Variable &variable) {
    if (variable.access == Variable::Constant)
      return reach != Reach::Constants || !variable.isArray() ||
             options.beyondC;
    if (reach == Reach::Everything)
      return !variable.isShared || body.function.purity != Purity::Pure;
    return reach == Reach::LocalScalars && !variable.isShared &&
           !variable.isArray();
  };
  llvm::StringMap<bool> seen;
  SmallVector<const Variable *> found;
  for (const Variable &variable : llvm::reverse(body.variables))
    if (seen.try_emplace(variable.name).second &&
        variable.access != Variable::Hidden && isInReach(variable) &&
        filter(variable))
      found.push_back(&variable);
  if (found.empty())
    return std::nullopt;
  return *found[found.size() - 1 - random.recent(found.size())];
}

std::optional<Variable> ProgramWriter::pickWritable(Filter filter) {
  return pickReadable([&](const Variable &variable) {
    return variable.access == Variable::Mutable &&
           (isWriter() || !variable.isShared) && filter(variable);
  });
}

void ProgramWriter::forEachElement(
    const Variable &array, function_ref<void(const std::string &)> write) {
  std::string place = array.name;
  int64_t outerTrips = body.trips;
  SmallVector<std::string> counters;
  for (int64_t size : array.sizes) {
    const std::string &counter = counters.emplace_back(freshName("e"));
    line({"int ", counter, " = 0;"});
    line({"while (", counter, " < ", std::to_string(size), ") {"});
    place += '[' + counter + ']';
    body.trips *= size;
  }
  write(place);
  for (const std::string &counter : llvm::reverse(counters)) {
    line({counter, " = ", counter, " + 1;"});
    line("}");
  }
  body.trips = outerTrips;
}

/// Makes the program's result depend on `value`.
void ProgramWriter::observe(const Expr &value, Scalar type) {
  const std::string &sum = body.summary;
  if (isWriter())
    line({type == Scalar::Int ? "mix(" : "show(", value.text, ");"});
  else if (type == Scalar::Int)
    line({sum, " = ", sum, " * 3 + ", value.at(Precedence::Product), ";"});
  else
    line({"if (", value.text, " > 1) ", sum, " = ", sum, " + 1;"});
}

void ProgramWriter::observeVariable(const Variable &variable) {
  forEachElement(variable, [&](const std::string &place) {
    observe({place}, variable.type);
  });
}

/// Observes some variables of the innermost scope. The rest may be dead code.
void ProgramWriter::observeScope(unsigned chance) {
  for (size_t i = body.scopes.back().numVariables; i < body.variables.size();
       ++i) {
    Variable variable = body.variables[i];
    if (variable.access != Variable::Mutable ||
        (variable.isShared && isWriter()) || !random.percent(chance))
      continue;
    // Constant subscripts leave a small array free to be split into scalars.
    if (variable.isArray() && (chance < 100 || random.percent(30)))
      observe({element(variable, 0)}, variable.type);
    else
      observeVariable(variable);
  }
}
