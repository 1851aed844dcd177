//===- Nests.cpp - Random loop nests over arrays --------------------------===//
//
// These look like real kernels: subscripts are counters, neighbours of counters
// and linearised pairs of them. A nest draws on few arrays, so what one trip
// writes another often reads, in every direction. Some nests may therefore be
// reordered and others may not, and the two differ in one subscript.
//
//===----------------------------------------------------------------------===//

#include "ProgramWriter.h"

using namespace mlir;
using namespace mlir::sysy::generator;

Expr ProgramWriter::nestSubscript(const Nest &nest, int64_t size) {
  Range valid{0, size - 1};
  auto counter = [&] {
    return nest.counters[random.recent(nest.counters.size())];
  };
  Expr index = counter();
  if (size > side * side && random.percent(75)) {
    Expr row = random.pickFrom(nest.counters);
    Expr width =
        random.percent(70) ? nest.size : literal(random.between(1, side + 1));
    index = binary(binary(row, '*', width), '+', index);
  } else if (random.percent(4)) {
    index = binary(literal(side), '-', index);
  } else if (random.percent(4)) {
    index = binary(index, random.pick({'+', '-'}), nest.counters.front());
  } else if (random.percent(4)) {
    index = binary(index, random.pick({'*', '/', '%'}), literal(2));
  } else if (random.percent(5)) {
    return plainSubscript(size, 1);
  }
  Expr neighbour =
      plus(index, random.pick({0, 0, 0, 0, 0, 1, 1, -1, -1, 2, -2}));
  for (const Expr &choice : {neighbour, index, nest.counters.back()})
    if (choice.range.isInside(valid))
      return choice;
  return fitInto(index, valid);
}

std::string ProgramWriter::nestElement(const Nest &nest, bool isPlace) {
  ArrayRef<Variable> arrays = nest.arrays;
  if (nest.numOutputs != 0 && random.percent(92))
    arrays = isPlace ? arrays.take_front(nest.numOutputs)
                     : arrays.drop_front(nest.numOutputs);
  const Variable &array = random.pickFrom(arrays);
  // Mostly a matrix has two different counters, in either order.
  std::string text = array.name;
  Nest rest = nest;
  for (int64_t size : array.sizes) {
    Nest one = rest;
    if (array.sizes.size() > 1 && rest.counters.size() > 1 &&
        random.percent(90)) {
      auto chosen = rest.counters.begin() +
                    random.between(0, std::ssize(rest.counters) - 1);
      one.counters = {*chosen};
      rest.counters.erase(chosen);
    }
    text += '[' + disguise(nestSubscript(one, size)).text + ']';
  }
  return text;
}

std::string ProgramWriter::nestValue(const Nest &nest) {
  auto term = [&]() -> std::string {
    if (random.percent(12))
      return random.pickFrom(nest.counters).text;
    if (random.percent(12))
      return expr(nest.type, random.below(2)).at(Precedence::Unary);
    if (!nest.sums.empty() && random.percent(12))
      return random.pickFrom(nest.sums);
    if (!nest.temporaries.empty() && random.percent(35))
      return random.pickFrom(nest.temporaries);
    return nestElement(nest);
  };
  std::string text = term();
  for (int i = random.pick({0, 1, 1, 1, 2, 3}); i > 0; --i)
    text += concat({random.pick({" + ", " + ", " - ", " * ", " * "}), term()});
  if (nest.type == Scalar::Float)
    return random.percent(60) ? '(' + text + ") * 0.25" : text;
  if (random.percent(15))
    return concat({"(", text, random.pick({") / ", ") % "}),
                   divisorFor({text}, 0).at(Precedence::Unary)});
  return text;
}

/// A test of a border, a diagonal, the data, or something invariant.
std::string ProgramWriter::nestCondition(const Nest &nest) {
  auto counter = [&] { return random.pickFrom(nest.counters).text; };
  auto relation = [&]() -> std::string {
    return random.pick({" < ", " <= ", " > ", " >= ", " == ", " != "});
  };
  std::string i = counter();
  switch (random.below(7)) {
  case 0:
    return concat({i, " > 0 && ", i, " < ", nest.size.text, " - 1"});
  case 1:
    return concat({i, " == 0 || ", counter(), " == ", nest.size.text, " - 1"});
  case 2:
    return concat({i, relation(), counter()});
  case 3:
    return concat(
        {i, random.pick({"", " + 1", " - 2"}), relation(),
         random.percent(50) ? nest.size.text + " / 2" : intExpr(0).text});
  case 4:
    return concat({nestElement(nest), relation(), random.pick({"0", "1"})});
  case 5:
    return concat({nestElement(nest), relation(), nestElement(nest)});
  default:
    return condition(0);
  }
}

void ProgramWriter::nestUpdate(const Nest &nest) {
  bool toSum = !nest.sums.empty() && random.percent(50);
  std::string place =
      toSum ? random.pickFrom(nest.sums) : nestElement(nest, /*isPlace=*/true);
  if (toSum && random.percent(15)) {
    std::string value = nestElement(nest);
    line({"if (", value, " > ", place, ") ", place, " = ", value, ";"});
  } else if (toSum || random.percent(40)) {
    line({place, " = ", place, random.pick({" + ", " + ", " - ", " * 2 + "}),
          nestValue(nest), ";"});
  } else {
    line({place, " = ", nestValue(nest), ";"});
  }
}

/// An update whose subscripts are in range only where its guard holds, if ever.
void ProgramWriter::nestHazard(const Nest &nest) {
  if (random.percent(50)) {
    line({"if (", opaqueTest(false), ") {"});
    writeDead(/*wildChance=*/60, [&] { nestUpdate(nest); });
  } else {
    Nest guarded = nest;
    Expr &counter = guarded.counters[random.recent(nest.counters.size())];
    counter = openRangeGuard(counter);
    nestUpdate(guarded);
    closeScope();
  }
  line("}");
}

void ProgramWriter::nestStatement(const Nest &nest) {
  if (wantsHazard(10))
    nestHazard(nest);
  if (random.percent(6)) {
    line({"if (", nestCondition(nest), ") {"});
    random.percent(80) ? continueLoop() : line("break;");
    line("}");
  }
  if (!random.percent(25))
    return nestUpdate(nest);
  line({"if (", nestCondition(nest), ") {"});
  nestUpdate(nest);
  if (random.percent(35)) {
    line("} else {");
    nestUpdate(nest);
  }
  line("}");
}

/// The loops inside a trip, with what may come before and after them. A test
/// may guard it all.
void ProgramWriter::innerLoops(Nest &nest, unsigned depth) {
  size_t numTemporaries = nest.temporaries.size();
  if (random.percent(25)) {
    std::string name = freshName("t");
    line({spell(nest.type), " ", name, " = ", nestValue(nest), ";"});
    nest.temporaries.push_back(name);
  }
  if (random.percent(15))
    nestStatement(nest);
  if (random.percent(15)) {
    line({"if (", nestCondition(nest), ") {"});
    openScope();
    innerLoops(nest, depth);
    closeScope();
    if (random.percent(30)) {
      line("} else {");
      openScope();
      nestStatement(nest);
      closeScope();
    }
    line("}");
  } else {
    for (int i = random.pick({1, 1, 1, 1, 1, 2}); i > 0; --i)
      nestLevel(nest, depth);
  }
  if (random.percent(15))
    nestStatement(nest);
  nest.temporaries.resize(numTemporaries);
}

/// The body of a loop, with `depth` levels of loops inside it.
void ProgramWriter::levelBody(Nest &nest, unsigned depth) {
  if (depth == 0) {
    for (int i = random.pick({1, 1, 1, 2, 2, 3}); i > 0; --i)
      nestStatement(nest);
    return;
  }
  bool hasSum = random.percent(25);
  if (hasSum) {
    nest.sums.push_back(freshName("s"));
    line({spell(nest.type), " ", nest.sums.back(), " = ",
          random.percent(70) ? "0" : nestElement(nest), ";"});
  }
  innerLoops(nest, depth - 1);
  if (hasSum) {
    line({nestElement(nest, /*isPlace=*/true), " = ", nest.sums.back(), ";"});
    nest.sums.pop_back();
  }
}

/// Writes one loop, with `depth` levels of loops inside it.
void ProgramWriter::nestLevel(Nest &nest, unsigned depth) {
  Expr begin = literal(random.pick({0, 0, 0, 1, 1, 2}));
  Expr end = random.percent(80) ? nest.size : sizeExpr();
  if (!nest.counters.empty() && random.percent(20)) { // A triangle.
    Expr diagonal = plus(nest.counters.back(), random.between(0, 1));
    (random.percent(50) ? begin : end) = diagonal;
  }
  bool isIdle = depth > 0 && wantsHazard(8);
  if (isIdle)
    end = emptyBound();
  nest.counters.push_back(isWriter() && random.percent(6)
                              ? openShiftedLoop(begin, end)
                              : openCountedLoop(begin, end));
  if (isIdle)
    writeDead(/*wildChance=*/5, [&] {
      Nest endless = nest;
      endless.size = sizeExpr();
      levelBody(endless, depth);
    });
  else
    levelBody(nest, depth);
  nest.counters.pop_back();
  closeLoop();
}

void ProgramWriter::loopNest() {
  auto isLarge = [&](const Variable &v) {
    return v.isArray() && llvm::all_of(v.sizes, [&](int64_t size) {
             return size >= side + kMargin;
           });
  };
  // A kernel works on its parameters.
  std::vector<Variable> arrays;
  llvm::copy_if(body.function.parameters, std::back_inserter(arrays), isLarge);
  std::optional<Variable> first =
      arrays.empty() || !isWriter() ? pickWritable(isLarge) : arrays[0];
  if (!first || !canAfford(4 * side))
    return;
  Nest nest{first->type, sizeExpr(), {*first}};
  for (const Variable &parameter : arrays)
    if (parameter.type == nest.type && isWriter())
      nest.arrays.push_back(parameter);
  for (int i = nest.arrays.size() > 2 ? 0 : random.pick({0, 1, 2, 3}); i > 0;
       --i)
    nest.arrays.push_back(pickWritable([&](const Variable &v) {
                            return v.type == nest.type && isLarge(v);
                          }).value_or(*first));
  if (nest.arrays.size() > 1 && random.percent(60))
    nest.numOutputs = random.between(1, std::ssize(nest.arrays) - 1);
  // With a size that the optimiser knows, small loops are merely written out.
  if (slack != 0 && isWriter() && random.percent(70))
    nest.size = {"size", {0, side}};
  if (random.percent(30)) {
    nest.sums.push_back(freshName("s"));
    line({spell(nest.type), " ", nest.sums.back(), " = 0;"});
  }
  unsigned depth = random.pick({0, 1, 1, 1, 2, 2});
  if (!canAfford(2 * side * side * side))
    depth = std::min<unsigned>(depth, canAfford(4 * side * side));
  // Neighbours with the same bounds can be fused.
  for (int i = random.pick({1, 1, 1, 2}); i > 0; --i)
    nestLevel(nest, depth);
  if (!nest.sums.empty())
    observe({nest.sums.back()}, nest.type);
  body.length -= 2 * static_cast<int64_t>(depth + 1);
}
