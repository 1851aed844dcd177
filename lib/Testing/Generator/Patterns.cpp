//===- Patterns.cpp - Expanding a pattern into a program ------------------===//

#include "ProgramWriter.h"

using namespace mlir;
using namespace mlir::sysy::generator;

/// Takes `(a:b:c)` off the front of `text`, and returns the alternatives.
static SmallVector<StringRef> takeAlternatives(StringRef &text) {
  SmallVector<StringRef> alternatives;
  size_t begin = 1, end = 0;
  for (int depth = 0; end == 0 || depth > 0; ++end) {
    depth += (text[end] == '(') - (text[end] == ')');
    if (depth == 0 || (depth == 1 && text[end] == ':')) {
      alternatives.push_back(text.slice(begin, end));
      begin = end + 1;
    }
  }
  text = text.drop_front(end);
  return alternatives;
}

std::string ProgramWriter::fillHole(StringRef name, bool isArgument) {
  if (name == "int")
    return intExpr(random.below(3)).at(Precedence::Primary);
  if (name == "cond")
    return condition(1);
  if (name == "input")
    return inputs[inputs.size() - 1 - random.below(4)].name;
  if (name == "literal")
    return intLiteral().at(Precedence::Primary);
  if (name == "small")
    return std::to_string(random.between(1, 9));
  if (name == "divisor")
    return literal(pickDivisor()).at(Precedence::Unary);
  if (name == "size")
    return sizeExpr().text;
  if (name == "columns")
    return std::to_string(intRowSize + slack);
  if (name == "type")
    return spell(pickType());
  if (name == "edge")
    return farValue().at(Precedence::Primary);
  if (name == "empty")
    return emptyBound().at(Precedence::Primary);
  if (name == "never" || name == "always")
    return opaqueTest(name == "always");
  Variable shape = name == "matrix" ? makeMatrix("", Scalar::Int)
                                    : makeVector("", Scalar::Int);
  if (name == "row")
    shape.sizes = {side + kMargin};
  // Globals of each shape always exist, and are never shadowed.
  return arrayArgument(shape, isArgument).value_or("");
}

std::string ProgramWriter::expand(StringRef text, Bindings &bindings) {
  std::string result;
  while (!text.empty()) {
    char first = text.front();
    text = text.drop_front();
    if (first == '?') {
      SmallVector<StringRef> alternatives = takeAlternatives(text);
      bool isUsual = random.percent(usualChance);
      result += expand(
          isUsual ? alternatives[0] : random.pickFrom(alternatives), bindings);
    } else if (first == '$' || first == '@') {
      StringRef name = text.take_while(llvm::isAlpha);
      text = text.drop_front(name.size());
      if (first == '$' && !bindings.contains(name))
        bindings[name] = freshName(name);
      bool isArgument = text.starts_with(',') || text.starts_with(')');
      result += first == '$' ? bindings[name] : fillHole(name, isArgument);
    } else {
      result += first;
    }
  }
  return result;
}

void ProgramWriter::expandLines(StringRef text, Bindings &bindings) {
  for (StringRef source : llvm::split(text, '\n')) {
    source = source.trim();
    if (source.consume_front("#let ")) {
      auto [name, value] = source.split(' ');
      std::string expanded = expand(value, bindings);
      bindings[name] = expanded;
    } else if (source.consume_front("#for ")) {
      auto [name, bounds] = source.split(' ');
      auto [beginText, endText] = bounds.split(' ');
      // The pattern's cost covers the loop, and its counter may have any value.
      Expr begin{expand(beginText, bindings), {0, 1}};
      Expr end{expand(endText, bindings), {0, 1}};
      bindings[name] = openCountedLoop(begin, end).text;
      body.variables.back().range = {};
    } else if (source.consume_front("#observe ")) {
      auto [type, value] = source.split(' ');
      bool isInt = expand(type, bindings) == "int";
      observe({expand(value, bindings)}, isInt ? Scalar::Int : Scalar::Float);
    } else if (source == "#noise") {
      noise();
    } else if (source == "#continue") {
      continueLoop();
    } else if (source == "#end") {
      closeLoop();
    } else if (std::string code = expand(source, bindings); !code.empty()) {
      line(code);
    }
  }
}

void ProgramWriter::noise() {
  if (random.percent(usualChance) || random.percent(50))
    return;
  (this->*random.pick({&ProgramWriter::accumulate, &ProgramWriter::select,
                       &ProgramWriter::deadBranch,
                       &ProgramWriter::guardedAccess}))();
}

void ProgramWriter::pattern() {
  if (options.sharp && random.percent(30))
    return sharpPattern();
  auto *family = random.pick(
      {getScalarPatterns, getLoopPatterns, getNestPatterns, getCallPatterns});
  writePattern(random.pickFrom(family()));
}

void ProgramWriter::sharpPattern() {
  auto *family = random.pick({getRareNestPatterns, getRareNestPatterns,
                              getRareScalarPatterns, getRareScalarPatterns,
                              getSearchPatterns, getHazardPatterns});
  writePattern(random.pickFrom(family()));
}

void ProgramWriter::writePattern(const Pattern &chosen) {
  int64_t cost = chosen.cost;
  for (unsigned i = 0; i < chosen.degree; ++i)
    cost *= side;
  if (!isWriter() || !canAfford(cost) ||
      (options.intOnly && chosen.text.contains("float")) ||
      (!floatChance && chosen.text.contains("#observe float")))
    return;

  // With many even choices, one would nearly always rule the optimisation out.
  usualChance = random.pick({0, 40, 75});
  Bindings bindings;
  StringRef use = chosen.text;
  if (use.contains("#use")) {
    Body user = std::exchange(body, {.variables = globals});
    openScope();
    expandLines(use.split("#use").first, bindings);
    program += body.text;
    body = std::move(user);
    use = use.split("#use").second;
  }
  // With nothing left to spend, the holes make no calls.
  int64_t budget = std::exchange(body.budget, 0);
  line("{");
  openScope();
  expandLines(use, bindings);
  closeScope();
  line("}");
  body.budget = budget;
  body.function.cost += body.trips * cost;
  body.length -= 3;
}
