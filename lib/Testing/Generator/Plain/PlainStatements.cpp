//===- PlainStatements.cpp - The statements of a plain program ------------===//

#include "PlainWriter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::sysy::generator;

/// How deep blocks nest, and how often the innermost may run.
constexpr size_t kMaxNesting = 5;
constexpr int64_t kMaxTrips = 200;
/// How many values one line prints or sums up.
constexpr size_t kMaxPrinted = 6, kMaxSummed = 24;

void PlainWriter::statements(int64_t count) {
  // With few constructs, most kinds of statement cannot be written.
  constexpr unsigned kTries = 20;
  for (; count > 0 && remaining > 0; --count) {
    --remaining;
    for (unsigned i = 0; i < kTries && !tryStatement(); ++i)
      continue;
  }
}

bool PlainWriter::tryStatement() {
  auto unless = [](bool isBarred, auto write) {
    if (!isBarred)
      write();
    return !isBarred;
  };
  bool isDeep = scopes.size() >= kMaxNesting;
  // Others need something to work on.
  size_t draw = variables.empty() && random.percent(80) ? 0 : random.below(20);
  if (draw < 4)
    return unless(!has(Variables) && !has(Constants), [&] { declare(); });
  if (draw < 10)
    return assign();
  if (draw < 13)
    return !isDeep && branch();
  if (draw < 16)
    return !isDeep && loop();
  if (draw == 16)
    return unless(isDeep || !has(Blocks), [&] {
      line({"{"});
      block();
      line({"}"});
    });
  if (draw == 17)
    return !functions.empty() && callStatement(random.pickFrom(functions));
  if (draw == 18)
    return unless(!canPrint(), [&] { print({expr(2)}); });
  return unless(!wants(ExpressionStatements, 50), [&] {
    llvm::SaveAndRestore noCalls(bansCalls, true);
    line({random.percent(30) ? "" : expr(1).text, ";"});
  });
}

/// What stands between a pair of braces. `start` and `end` write more of it.
void PlainWriter::block(function_ref<void()> start, function_ref<void()> end) {
  scopes.push_back(variables.size());
  if (start)
    start();
  remaining = std::max<int64_t>(remaining, 1);
  statements(random.between(1, 4));
  observeScope();
  if (end)
    end();
  variables.resize(scopes.back());
  scopes.pop_back();
}

std::string PlainWriter::assignment(const Variable &variable) {
  if (variable.type == Scalar::Float)
    return variable.name + " = " + floatExpr();
  Expr place = element(variable);
  Expr value = expr(random.below(3));
  // An error that is added to is not lost.
  if (wants(Arithmetic, 70))
    value = operate(place, random.pick({'+', '-'}), value);
  return place.text + " = " + fit(value, variable.range).text;
}

bool PlainWriter::assign() {
  std::optional<Variable> variable =
      pickWritable([](const Variable &) { return true; });
  if (variable)
    line({assignment(*variable), ";"});
  return variable.has_value();
}

/// Now and then, leaves the block that ends here.
void PlainWriter::jump() {
  if (!loops.empty() && wants(Break, 20))
    line({"break;"});
  else if (!loops.empty() && loops.back() && wants(Continue, 30))
    line({"continue;"});
  else if (random.percent(function.name == "main" ? 2 : 15))
    returnStatement();
  else
    return;
  if (wants(DeadCode, 30))
    assign();
}

bool PlainWriter::branch() {
  if (!has(If))
    return false;
  auto opening = [&] { return "if (" + condition(1, /*mayAct=*/true) + ")"; };
  // Without braces, an `else` belongs to the nearest `if`.
  std::optional<Variable> variable =
      pickWritable([](const Variable &) { return true; });
  if (variable && random.percent(30)) {
    line({opening(), " ", random.percent(40) ? opening() + " " : "",
          assignment(*variable), ";",
          random.percent(60) ? " else " + assignment(*variable) + ";" : ""});
    return true;
  }
  auto arm = [&] { block(nullptr, [&] { jump(); }); };
  line({opening(), " {"});
  arm();
  while (remaining > 0 && random.percent(20)) {
    line({"} else ", opening(), " {"});
    arm();
  }
  if (random.percent(50)) {
    line({"} else {"});
    arm();
  }
  line({"}"});
  return true;
}

bool PlainWriter::loop() {
  int64_t count = random.pick(
      {extents.back(), extents.back(), extents[1], random.between(1, 8)});
  if ((!has(While) && !has(For)) || trips * count > kMaxTrips)
    return false;
  bool isFor = wants(For, has(While) ? 50 : 100), rises = random.percent(75);
  std::string name = freshName("i");
  // The counter steps at the body's start, or else at its end.
  bool stepsFirst = random.percent(isFor ? 15 : 50);
  int64_t direction = rises ? 1 : -1, lead = stepsFirst ? direction : 0;
  int64_t first = (rises ? 0 : count - 1) - lead;
  int64_t last = (rises ? count - 1 : 0) - lead;
  std::string start = name + " = " + std::to_string(first);
  std::string step = name + " = " + plus({name}, direction).text;
  std::string goesOn =
      name + (random.percent(70)
                  ? (rises ? " < " : " > ") + std::to_string(last + direction)
                  : (rises ? " <= " : " >= ") + std::to_string(last));
  bool testsInside = has(If) && wants(Break, 10);
  llvm::SaveAndRestore outerTrips(trips, trips * count);
  if (wants(Logic, 15)) {
    llvm::SaveAndRestore noCalls(bansCalls, !has(ShortCircuit));
    goesOn += " && " + test(1, /*mayAct=*/true);
  }

  if (!isFor) {
    line({"int ", start, ";"});
    line({"while (", testsInside ? "1" : goesOn, ") {"});
  } else {
    bool startsEarly = random.percent(20);
    line({"int ", startsEarly ? start : name, ";"});
    std::optional<Variable> other =
        pickWritable([](const Variable &) { return true; });
    auto andMore = [&] {
      return other && wants(ForLists, 25) ? ", " + assignment(*other) : "";
    };
    line({"for (", startsEarly ? "" : start + andMore(), "; ",
          testsInside ? "" : goesOn, "; ", stepsFirst ? "" : step + andMore(),
          ") {"});
  }
  loops.push_back(isFor || stepsFirst);
  block(
      [&] {
        if (testsInside)
          line({"if (", name, rises ? " > " : " < ", std::to_string(last),
                ") break;"});
        if (stepsFirst)
          line({step, ";"});
        variables.push_back({.name = name,
                             .access = Variable::Frozen,
                             .range = {0, count - 1}});
      },
      [&] {
        if (!isFor && !stepsFirst)
          line({step, ";"});
      });
  loops.pop_back();
  line({"}"});
  return true;
}

bool PlainWriter::callStatement(const Function &callee) {
  if (callee.purity == Purity::Writer && !isWriter())
    return false;
  std::optional<Expr> result = call(callee, 1);
  if (!result)
    return false;
  if (!callee.result ||
      (callee.purity == Purity::Writer && random.percent(20))) {
    line({result->text, ";"});
    return true;
  }
  variables.push_back({.name = freshName("var"), .range = result->range});
  line({"int ", variables.back().name, " = ", result->text, ";"});
  return true;
}

void PlainWriter::print(ArrayRef<Expr> values) {
  for (; !values.empty();
       values = values.drop_front(std::min(values.size(), kMaxPrinted))) {
    bool isFormatted = wants(Printf, has(Library) ? 50 : 100);
    std::string format, rest;
    for (const Expr &value : values.take_front(kMaxPrinted)) {
      if (isFormatted) {
        format += format.empty() ? random.pick({"%d", "%d", "value: %d"})
                                 : random.pick({" %d", ", %d", "\\n%d"});
        rest += ", " + value.text;
      } else {
        rest += concat(
            {rest.empty() ? "" : "putch(32); ", "putint(", value.text, "); "});
      }
    }
    isFormatted ? line({"printf(\"", format, "\\n\"", rest, ");"})
                : line({rest, "putch(10);"});
  }
}

/// The int scalars from the `first` variable on, and some elements of arrays.
std::vector<Expr> PlainWriter::collectValues(size_t first) {
  std::vector<Expr> values;
  for (size_t i = first; i < variables.size(); ++i) {
    const Variable variable = variables[i];
    bool isHidden = llvm::any_of(
        ArrayRef(variables).drop_front(i + 1),
        [&](const Variable &other) { return other.name == variable.name; });
    if (isHidden || variable.type == Scalar::Float ||
        variable.access == Variable::Frozen)
      continue;
    for (int count = variable.isArray() ? 3 : 1; count > 0; --count)
      values.push_back(element(variable));
  }
  return values;
}

/// Makes the result depend on the innermost scope's variables.
void PlainWriter::observeScope() {
  bool isLast = scopes.size() == 1;
  std::vector<Expr> values = collectValues(scopes.back());
  if (isLast && values.empty() && function.name == "main")
    values.push_back(expr(3));
  if (canPrint() && (isLast || random.percent(50))) {
    std::optional<Variable> array = pick([](const Variable &variable) {
      return variable.isArray() && variable.access == Variable::Mutable;
    });
    if (isLast && array && wants(Library, 70))
      line({"putarray(", std::to_string(extents.back()), ", ",
            element(*array, 1).text, ");"});
    return print(values);
  }
  ArrayRef<Variable> inner = ArrayRef(variables).drop_front(scopes.back());
  std::optional<Variable> outer = pickWritable([&](const Variable &variable) {
    return variable.type == Scalar::Int &&
           llvm::none_of(inner, [&](const Variable &local) {
             return local.name == variable.name;
           });
  });
  if (!outer || values.empty() || !has(Arithmetic))
    return;
  Expr place = element(*outer), sum = place;
  for (const Expr &value : ArrayRef(values).take_back(kMaxPrinted))
    sum = operate(sum, '+', value);
  line({place.text, " = ", fit(sum, outer->range).text, ";"});
}

void PlainWriter::returnStatement() {
  bool isMain = function.name == "main";
  if (!function.result)
    return line({"return;"});
  // The courses that have `printf` do not look at the status.
  if (isMain && has(Printf))
    return line({"return 0;"});
  std::vector<Expr> values = collectValues(scopes.front());
  if (values.empty())
    values.push_back(expr(isMain ? random.between(1, 4) : 1));
  Expr sum = random.pickFrom(values);
  if (has(Arithmetic)) {
    // An exit status has eight bits, and an odd factor keeps what is in them.
    sum = ArrayRef(values).take_back(kMaxSummed).front();
    for (const Expr &value :
         ArrayRef(values).take_back(kMaxSummed).drop_front()) {
      Expr factor = literal(random.pick({3, 5, 7}));
      Expr term = random.percent(50) ? value : operate(value, '*', factor);
      sum = operate(sum, random.pick({'+', '-'}), term);
    }
  }
  line({"return ", (isMain ? sum : fit(sum, getUsualRange())).text, ";"});
}
