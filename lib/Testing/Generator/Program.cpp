//===- Program.cpp - The outline of a random program ----------------------===//
//
// Globals, then functions that each call only earlier ones and themselves, then
// a `main` that reads the input, fills the arrays, works, and prints the state.
//
//===----------------------------------------------------------------------===//

#include "ProgramWriter.h"
#include "Testing/Generator/Tensors.h"

#include <map>

using namespace mlir::sysy;
using namespace mlir;
using namespace mlir::sysy::generator;

static constexpr unsigned kNumIntInputs = 4, kNumFloatInputs = 2;
/// Statements that one call may execute, unless a nest of three needs more.
static constexpr int64_t kFunctionBudget = 3000;
/// The same in a small program, whose every statement a prover unrolls.
static constexpr int64_t kSmallBudget = 140;
/// `main` may spend as much as this many other functions.
static constexpr int64_t kMainShares = 8;
/// How many statements a pattern or a nest at the end of `main` counts as, with
/// the focus on patterns and without.
static constexpr unsigned kFocusedWeight = 5, kUnfocusedWeight = 15;
/// The same for the patterns that every sharp program gets besides.
static constexpr unsigned kSharpWeight = 20;

std::string mlir::sysy::generateProgram(const GeneratorOptions &options) {
  if (options.tensors)
    return generateTensorProgram(options).source;
  ProgramWriter writer(options);
  return options.small ? writer.writeSmallProgram() : writer.writeProgram();
}

std::string mlir::sysy::generateInput(const GeneratorOptions &options) {
  return ProgramWriter(options).writeInput();
}

std::string ProgramWriter::writeProgram() {
  chooseShape();
  chooseWeights();
  writeGlobals();
  // Half of the statements go to `main`.
  int64_t share = focus == Focus::Patterns ? 0 : options.size / 2;
  for (int64_t left = share; left > 0; left -= 8) {
    if (focus == Focus::Nests || random.percent(25))
      writeKernel();
    else if (random.percent(20))
      writeRecursiveFunction();
    else
      writeFunction();
  }
  writeMain();
  return program;
}

std::string ProgramWriter::writeInput() {
  // The rest is for the `getint` and `getch` calls in the program's middle.
  constexpr unsigned kNumSpare = 12;
  chooseShape();
  std::string input;
  for (unsigned i = 0; floatChance && i < kNumFloatInputs; ++i)
    input += random.pick({"0.5 ", "-1.25 ", "3 ", "-0.0 ", "0.1 ", "100.75 ",
                          "0x1.8p3 ", "1e30 ", "-7 ", "2.5e-3 "});
  for (unsigned i = 0; i < kNumIntInputs + kNumSpare; ++i)
    input +=
        std::to_string(options.sharp && random.percent(35) ? pickEdge()
                                                           : pickInteger()) +
        ' ';
  input.back() = '\n';
  return input;
}

void ProgramWriter::chooseShape() {
  floatChance = options.intOnly ? 0 : random.pick({0, 10, 20, 20, 50});
  focus = random.pick(
      {Focus::Statements, Focus::Statements, Focus::Nests, Focus::Patterns});
  if (options.focus != Focus::Any)
    focus = options.focus;
  // A few programs fill more than one tile.
  side = random.percent(focus == Focus::Statements ? 4 : 12)
             ? random.between(17, 36)
             : random.between(3, 12);
  intRowSize = side + kMargin + random.pick({0, 0, 1});
  if (options.small) {
    side = 3;
    intRowSize = side + kMargin;
  }
  // Some rows are a power of two long, and so share a set of the cache.
  if (random.percent(focus == Focus::Statements ? 15 : 65))
    slack = random.pick({150, 200, 256, 300, 1024}) - intRowSize;
}

static std::string getFlag(Focus focus) {
  if (focus == Focus::Any)
    return "";
  return focus == Focus::Statements ? " --focus statements"
         : focus == Focus::Nests    ? " --focus nests"
                                    : " --focus patterns";
}

Variable ProgramWriter::defineGlobal(Variable variable) {
  variable.isShared = true;
  line({spell(variable.type), " ", declarator(variable), ";"});
  body.variables.push_back(variable);
  return variable;
}

/// The first line, and the scalars that every program has.
void ProgramWriter::writeScalarGlobals() {
  line({"// sysy-test gen --seed ", std::to_string(options.seed),
        options.small ? " --small" : " --size " + std::to_string(options.size),
        options.intOnly ? " --int-only" : "",
        options.beyondC ? " --beyond-c" : "", getFlag(options.focus),
        options.sharp ? " --sharp" : ""});
  line({"const int N = ", std::to_string(side), ";"});
  body.variables.push_back({.name = "N",
                            .access = Variable::Constant,
                            .range = {side, side},
                            .isShared = true});
  line("int checksum;");

  auto defineInput = [&](Scalar type) {
    inputs.push_back(
        defineGlobal({freshName("in"), type, {}, Variable::Frozen}));
  };
  for (unsigned i = 0; floatChance && i < kNumFloatInputs; ++i)
    defineInput(Scalar::Float);
  for (unsigned i = 0; i < kNumIntInputs; ++i)
    defineInput(Scalar::Int);
  defineGlobal({"size", Scalar::Int, {}, Variable::Frozen, {0, side}});
  if (options.sharp)
    defineOpaqueValues();
}

void ProgramWriter::writeGlobals() {
  writeScalarGlobals();
  for (int64_t i = random.between(2, 4); i > 0; --i)
    defineGlobal(makeMatrix("mat", Scalar::Int));
  for (int64_t i = 0; i < 2; ++i)
    defineGlobal(makeVector("vec", Scalar::Int));
  for (unsigned i = 0; floatChance > 10 && i < 2; ++i)
    defineGlobal(random.percent(60) ? makeMatrix("fmat", Scalar::Float)
                                    : makeVector("fvec", Scalar::Float));

  reach = Reach::Constants;
  for (int64_t i = random.between(2, 4 + options.size / 20); i > 0; --i) {
    if (random.percent(25))
      declareArray();
    else
      declareScalar();
  }
  reach = Reach::Everything;
  writeObservers();
}

/// The functions that `observe` calls, which end the program's preamble.
void ProgramWriter::writeObservers() {
  line("void mix(int value) {");
  line("checksum = checksum * 31 + value;");
  line("}");
  if (floatChance) {
    line("void show(float value) {");
    line("if (value == value) putfloat(value);");
    line("putch(32);");
    line("}");
  }
  globals = body.variables;
  program = body.text;
}

Variable ProgramWriter::makeParameter(bool isArray) {
  Scalar type = pickType();
  if (!isArray)
    return {freshName("p"), type};
  Variable array =
      random.percent(50) ? makeMatrix("pm", type) : makeVector("pv", type);
  // A short vector can be given a row of a matrix.
  if (array.sizes.size() == 1 && random.percent(50))
    array.sizes[0] = random.pick({int64_t{2}, side + kMargin, side + kMargin});
  array.isShared = true;
  return array;
}

void ProgramWriter::openFunction(const Function &function, int64_t length) {
  body = {.function = function, .variables = globals, .length = length};
  body.budget = options.small
                    ? kSmallBudget
                    : std::max(kFunctionBudget, 3 * side * side * side);
  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size());
  for (const Variable &parameter : function.parameters)
    parameters.push_back(spell(parameter.type) + ' ' +
                         declarator(parameter, /*isParameter=*/true));
  line({function.result ? spell(*function.result) : "void", " ", function.name,
        "(", llvm::join(parameters, ", "), ") {"});
  openScope();
  llvm::append_range(body.variables, function.parameters);
  if (!isWriter()) {
    body.summary = freshName("sum");
    line({"int ", body.summary, " = 0;"});
  }
}

void ProgramWriter::closeFunction() {
  line("}");
  program += body.text;
  functions.push_back(body.function);
}

void ProgramWriter::writeFunction() {
  Function function{freshName("fn")};
  function.purity = random.pick(
      {Purity::Pure, Purity::Reader, Purity::Writer, Purity::Writer});
  if (function.purity != Purity::Writer || random.percent(70))
    function.result = pickType();
  // Past eight of a kind, arguments go to other registers and to the stack.
  int64_t count =
      random.percent(15) ? random.between(9, 24) : random.between(0, 4);
  for (int64_t i = 0; i < count; ++i)
    function.parameters.push_back(
        makeParameter(function.purity != Purity::Pure && random.percent(25)));

  openFunction(function, random.percent(25) ? 1 : random.between(3, 12));
  statements(body.length);
  observeScope(count > 8 ? 85 : 40);
  bool fallsOff = !function.result || (options.beyondC && random.percent(10));
  if (!fallsOff)
    returnStatement();
  closeFunction();
}

/// Loop nests over array parameters, which callers often make overlap.
void ProgramWriter::writeKernel() {
  Function function{freshName("kernel")};
  function.parameters.push_back(
      {freshName("n"), Scalar::Int, {}, Variable::Frozen, {0, side}});
  function.parameters.push_back(makeParameter(/*isArray=*/true));
  for (int64_t i = random.between(1, 2); i > 0; --i) {
    Variable array = function.parameters.back();
    array.name = freshName("pa");
    function.parameters.push_back(array);
  }
  openFunction(function, 0);
  for (int64_t i = random.between(1, 2); i > 0; --i)
    loopNest();
  closeFunction();
}

/// The first parameter bounds the depth, and each level makes up to two calls.
void ProgramWriter::writeRecursiveFunction() {
  constexpr int64_t kMaxDepth = 4, kMaxCalls = 2 << kMaxDepth;
  Function function{freshName("rec"), pickType()};
  function.purity = random.pick({Purity::Pure, Purity::Reader, Purity::Writer});
  Variable depth{
      freshName("depth"), Scalar::Int, {}, Variable::Frozen, {0, kMaxDepth}};
  function.parameters.push_back(depth);
  for (int64_t i = random.pick({0, 1, 1, 2, 3, 10}); i > 0; --i)
    function.parameters.push_back(
        makeParameter(function.purity != Purity::Pure && random.percent(20)));
  openFunction(function, random.between(0, 5));
  body.trips = kMaxCalls;

  line({"if (", depth.name, random.pick({" == 0", " <= 0", " < 1"}), ") {"});
  returnStatement();
  line("}");
  auto callItself = [&] {
    std::string text = function.name + "(" + depth.name + " - 1";
    for (const Variable &parameter : llvm::drop_begin(function.parameters))
      text += ", " + (parameter.isArray()
                          ? arrayArgument(parameter).value_or(parameter.name)
                          : expr(parameter.type, random.below(2)).text);
    return text + ")";
  };
  statements(body.length / 2);
  if (random.percent(50)) {
    Variable result{freshName("r"), *function.result};
    line({spell(result.type), " ", result.name, " = ", callItself(), ";"});
    body.variables.push_back(result);
    observeVariable(result);
  }
  statements(body.length);
  observeScope(40);
  // Only a local may stand beside a call that can have effects.
  Variable beside{freshName("v"), *function.result};
  line({spell(beside.type), " ", beside.name, " = ",
        isWriter() ? "" : body.summary + " + ",
        expr(beside.type, 1).at(Precedence::Product), ";"});
  if (random.percent(30))
    line({"return ", callItself(), ";"});
  else
    line({"return ", beside.name, random.pick({" + ", " + ", " * ", " - "}),
          callItself(), ";"});
  closeFunction();
}

void ProgramWriter::readInputs() {
  for (const Variable &input : inputs)
    line({input.name,
          input.type == Scalar::Int ? " = getint();" : " = getfloat();"});
  // Mostly near the full size, but with no range that a compiler could know.
  line({"size = N - ", inputs.back().name, " % ",
        random.pick({"2", "3", "4", "(N + 1)"}), ";"});
  line("if (size > N) size = N * 2 - size;");
  line("if (size < 0) size = 0;");
  if (options.sharp)
    setOpaqueValues();
}

/// Global arrays of one shape share a loop nest, which keeps programs short.
void ProgramWriter::forEachGlobalElement(
    Filter filter,
    function_ref<void(const Variable &, const std::string &)> write) {
  std::map<SmallVector<int64_t, 3>, std::vector<Variable>> byShape;
  for (const Variable &global : globals)
    if (global.access == Variable::Mutable && filter(global))
      byShape[global.sizes].push_back(global);
  for (const auto &[sizes, group] : byShape)
    forEachElement({.name = "", .sizes = sizes}, [&](const std::string &at) {
      for (const Variable &global : group)
        write(global, global.name + at);
    });
}

void ProgramWriter::fillArrays() {
  std::string seed = freshName("seed");
  line({"int ", seed, " = ", inputs.back().name, ";"});
  auto isLarge = [&](const Variable &v) {
    return v.isArray() && v.sizes[0] >= side + kMargin;
  };
  forEachGlobalElement(isLarge, [&](const Variable &array, StringRef place) {
    line({seed, " = ", seed, " * 1103515245 + 12345;"});
    if (options.sharp && array.type == Scalar::Int && random.percent(20))
      return line({place.str(), " = ", seed, " / 256 % 2 * 2147483647 + ", seed,
                   " / 65536 % 3;"});
    // Small values make tests such as `a[i] == 0` go both ways.
    line({place.str(), " = ", seed,
          array.type == Scalar::Float
              ? " / 65536 % 200 * 0.0625"
              : random.pick({"", " / 65536 % 3", " / 256 % 100"}),
          ";"});
  });
}

/// A function that adds the int arrays to the checksum.
void ProgramWriter::writeDigest() {
  openFunction({"digest"}, 0);
  forEachGlobalElement(
      [](const Variable &v) { return v.isArray() && v.type == Scalar::Int; },
      [&](const Variable &, const std::string &place) {
        observe({place}, Scalar::Int);
      });
  line("}");
  program += body.text;
}

/// Where nests follow each other closely, one would overwrite another's error.
void ProgramWriter::digestArrays() {
  if (focus != Focus::Statements && random.percent(70))
    line("digest();");
}

void ProgramWriter::writeMain() {
  if (focus != Focus::Statements)
    writeDigest();
  openFunction({"main", Scalar::Int}, focus == Focus::Statements
                                          ? (options.size + 1) / 2
                                          : options.size / 20);
  body.budget *= kMainShares;
  readInputs();
  fillArrays();
  bool timed = random.percent(10);
  if (timed)
    line("starttime();");
  // Every function is called at least once, between the other statements.
  for (const Function &callee : functions) {
    statements(random.between(0, 3));
    for (int64_t i = random.pick({1, 1, 2, 3}); i > 0; --i) {
      std::optional<Expr> result = callTo(callee, 1);
      if (result && callee.result)
        observe(*result, *callee.result);
      else if (result)
        line({result->text, ";"});
      digestArrays();
    }
  }
  statements(body.length);
  // There are many patterns, and each needs many tries.
  unsigned weight =
      focus == Focus::Patterns ? kFocusedWeight : kUnfocusedWeight;
  for (unsigned i = 0; i < options.size / weight; ++i) {
    body.function.cost = 0;
    focus == Focus::Nests ? loopNest() : pattern();
    digestArrays();
  }
  for (unsigned i = 0; options.sharp && i < options.size / kSharpWeight; ++i) {
    body.function.cost = 0;
    sharpPattern();
  }
  if (timed)
    line("stoptime();");
  observeScope(100);
  closeScope();
  // The checksum of the globals stands in a function of its own, where no local
  // hides one.
  line("report();");
  line("return checksum % 128 + 128;");
  line("}");
  std::string mainText = std::move(body.text);

  openFunction({"report"}, 0);
  forEachGlobalElement([](const Variable &) { return true; },
                       [&](const Variable &global, const std::string &place) {
                         observe({place}, global.type);
                       });
  line("putint(checksum);");
  line("putch(10);");
  closeFunction();
  program += mainText;
}
