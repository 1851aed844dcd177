//===- Loops.cpp - Random loops that are sure to end ----------------------===//

#include "ProgramWriter.h"

using namespace mlir;
using namespace mlir::sysy::generator;

void ProgramWriter::openLoopBody(const std::string &step, int64_t trips) {
  body.loops.push_back({step, body.trips});
  body.trips *= std::max<int64_t>(trips, 1);
  openScope();
}

void ProgramWriter::closeLoop() {
  if (!body.loops.back().step.empty())
    line(body.loops.back().step);
  closeScope();
  body.trips = body.loops.back().outerTrips;
  body.loops.pop_back();
  line("}");
}

void ProgramWriter::continueLoop() {
  if (!body.loops.back().step.empty())
    line(body.loops.back().step);
  line("continue;");
}

/// Opens a loop, in one of the ways that people write them, whose counter is at
/// least `begin` and less than `end` in the body. Both bounds are invariant.
Expr ProgramWriter::openCountedLoop(const Expr &begin, const Expr &end) {
  std::string i = freshName("i");
  std::string stride = random.percent(88) ? "1" : random.pick({"2", "3"});
  std::string first = begin.text, header;
  std::string step = i + " = " + i + " + " + stride + ";";
  auto test = [&](const char *relation, const Expr &bound) {
    header = "while (" + i + relation + bound.text + ") {";
  };
  std::string opening;
  switch (random.below(20)) {
  case 0:
    test(" <= ", plus(end, -1));
    break;
  case 1:
    header = "while (" + end.text + " > " + i + ") {";
    break;
  case 2:
    test(stride == "1" && begin.range.max <= end.range.min ? " != " : " < ",
         end);
    break;
  case 3:
    header = "while (1) {";
    opening = "if (" + i + " >= " + end.text + ") break;";
    break;
  case 4:
  case 5:
    first = plus(end, -1).text;
    test(" >= ", begin);
    step = i + " = " + i + " - " + stride + ";";
    break;
  case 6:
    first = end.text;
    test(" > ", begin);
    opening = i + " = " + i + " - 1;";
    step.clear();
    break;
  default:
    test(" < ", end);
  }
  line({"int ", i, " = ", first, ";"});
  line(header);
  if (!opening.empty())
    line(opening);

  // After the loop the counter is an ordinary variable, whose last value may be
  // used. In the body a frozen twin hides that one.
  if (random.percent(15))
    body.variables.push_back({i});
  openLoopBody(step, end.range.max - begin.range.min);
  Range range{begin.range.min, std::max(begin.range.min, end.range.max - 1)};
  body.variables.push_back({i, Scalar::Int, {}, Variable::Frozen, range});
  return {i, range};
}

/// Like `openCountedLoop`, but what counts lies far from what the body sees: at
/// an end of the ints, or anywhere at all if the test survives its wrapping.
Expr ProgramWriter::openShiftedLoop(const Expr &begin, const Expr &end) {
  std::string far = freshName("far"), i = freshName("i");
  bool mayWrap = random.percent(50);
  int64_t top = INT32_MAX - std::max(begin.range.max, end.range.max);
  int64_t bottom = int64_t{INT32_MIN} + 1 -
                   std::min({begin.range.min, end.range.min, int64_t{0}});
  Expr near = binary(inputs.back().read(), '%', literal(3));
  Expr base = declareFrozen(
      "base",
      mayWrap ? binary(literal(INT32_MAX - random.between(0, side)), '+', near)
              : random.pick({literal(top), literal(bottom),
                             binary(literal(top - 2), '+', near)}));
  line({"int ", far, " = ", binary(base, '+', begin).text, ";"});
  std::string bound = binary(base, '+', end).text;
  if (!mayWrap)
    line({"while (", far,
          random.percent(50) ? " < " + bound : " <= " + bound + " - 1", ") {"});
  else if (begin.range.max <= end.range.min && random.percent(50))
    line({"while (", far, " != ", bound, ") {"});
  else
    line({"while (", far, " - ", base.text, " < ", end.text, ") {"});
  line({"int ", i, " = ", far, " - ", base.text, ";"});
  openLoopBody(far + " = " + far + " + 1;", end.range.max - begin.range.min);
  Range range{begin.range.min, std::max(begin.range.min, end.range.max - 1)};
  body.variables.push_back({i, Scalar::Int, {}, Variable::Frozen, range});
  return {i, range};
}

void ProgramWriter::countedLoop() {
  if (!canAfford(8 * side))
    return accumulate();
  Expr begin = literal(random.pick({0, 0, 0, 0, 1, 2, -3}));
  Expr end = sizeExpr();
  if (random.percent(20))
    end = declareFrozen("n", binary(intExpr(1), '%', literal(side + 1)));
  else if (random.percent(15) && canAfford(8 * side * side))
    end = plus(binary(end, '*', sizeExpr()), random.between(0, 3));
  if (isWriter() && random.percent(10))
    openShiftedLoop(begin, end);
  else
    openCountedLoop(begin, end);
  block(random.between(1, 5), /*mayExit=*/false);
  closeLoop();
}

/// A loop on any condition at all, with a counter that ends it anyway.
void ProgramWriter::fuelledLoop() {
  int64_t trips = random.between(2, 9);
  if (!canAfford(8 * trips))
    return accumulate();
  std::string fuel = freshName("fuel");
  std::string burn = fuel + " = " + fuel + " - 1;";
  line({"int ", fuel, " = ", std::to_string(trips), ";"});
  openLoopBody("", trips + 1);
  if (random.percent(50)) {
    line({"while (", condition(1), ") {"});
    line(burn);
    line({"if (", fuel, " < 0) break;"});
  } else {
    line({"while (", fuel, " && ", comparison(1), ") {"});
    line(burn);
  }
  block(random.between(1, 4), /*mayExit=*/true);
  closeLoop();
}
