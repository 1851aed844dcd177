//===- Gen.cpp - sysy-test gen: print a random program --------------------===//

#include "GeneratorFlags.h"
#include "Testing/Generator/Tensors.h"

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;

/// A program of this size is still well under the language's limit of 8 MiB.
static constexpr unsigned kMaxSize = 10000;

GeneratorFlags::GeneratorFlags(Subcommand &command, StringRef seedDescription)
    : seed("seed", cl::sub(command), cl::init(GeneratorOptions().seed),
           cl::value_desc("number"), cl::desc(seedDescription)),
      size("size", cl::sub(command), cl::init(GeneratorOptions().size),
           cl::value_desc("statements"),
           cl::desc("Roughly how much a program holds (default: 60)")),
      intOnly("int-only", cl::sub(command), cl::desc("Use no floats")),
      beyondC("beyond-c", cl::sub(command),
              cl::desc("Add what SysY defines and C does not: the order of "
                       "evaluation, -2147483648 / -1, scalars without an "
                       "initialiser, and the extensions of the grammar")),
      focus("focus", cl::sub(command), cl::init(Focus::Any),
            cl::desc("What a program mostly holds (default: its seed chooses)"),
            cl::values(
                clEnumValN(Focus::Statements, "statements",
                           "Every construct of the language"),
                clEnumValN(Focus::Nests, "nests", "Loop nests over arrays"),
                clEnumValN(Focus::Patterns, "patterns",
                           "Idioms that optimisations look for"))),
      sharp("sharp", cl::sub(command),
            cl::desc("Add values at the edges of int, subscripts that wrap, "
                     "wild code that never runs, and the idioms of the rarest "
                     "optimisations")),
      small("small", cl::sub(command),
            cl::desc("Write a few dozen lines with short loops, for a bounded "
                     "proof")),
      tensors("tensors", cl::sub(command),
              cl::desc("Write a program of tensors, as the contest's tests use "
                       "them; with --beyond-c, all that the language has")),
      lines("lines", cl::sub(command), cl::value_desc("count"),
            cl::desc("Write a plain program of at most so many lines")),
      courseFlags(CourseFlags::forPrograms(command)) {}

std::string Recipe::makeProgram() const {
  return plain ? generatePlainProgram(options.seed, options.size, *plain)
               : generateProgram(options);
}

std::string Recipe::makeInput() const {
  return plain ? generatePlainInput(options.seed, *plain)
               : generateInput(options);
}

FrontendOptions Recipe::getLanguage() const {
  if (options.tensors)
    return {.pedantic = true,
            .language = llvm::cantFail(Language::parse("sysy2026"))};
  return {.pedantic = plain || !options.beyondC, .language = course.language};
}

llvm::Expected<Recipe> GeneratorFlags::getRecipe() const {
  if (size > kMaxSize)
    return makeError("--size can be at most " + Twine(kMaxSize));
  if (small && size.getNumOccurrences())
    return makeError("--small cannot be used with --size");
  Recipe recipe{
      {seed, size, intOnly, beyondC, focus, sharp, small, tensors}, {}, {}};
  if (llvm::Error error = courseFlags.getCourse().moveInto(recipe.course))
    return error;
  if (!recipe.course.restrictsPrograms && !lines.getNumOccurrences())
    return recipe;

  if (lines.getNumOccurrences() && (lines < kFewestLines || lines > kMaxSize))
    return makeError("--lines takes a number from " + Twine(kFewestLines) +
                     " to " + Twine(kMaxSize));
  for (const cl::Option *option : std::initializer_list<const cl::Option *>{
           &beyondC, &focus, &sharp, &small, &tensors})
    if (option->getNumOccurrences())
      return makeError("--" + option->ArgStr +
                       " is for the contest's language, and cannot be used "
                       "with a course, a stage, features or --lines");
  recipe.plain = {recipe.course.constructs, lines,
                  courseFlags.repeat(/*onlyGenerating=*/true)};
  if (intOnly) {
    llvm::cantFail(recipe.plain->constructs.change("no-floats"));
    recipe.plain->flags += " --int-only";
  }
  return recipe;
}

static llvm::Expected<int> printProgram();
Subcommand sysy::genCommand("gen", "Print a random program", printProgram);

static GeneratorFlags generatorFlags(genCommand,
                                     "Which program to print (default: 1)");
static cl::opt<bool>
    printInput("input", cl::sub(genCommand),
               cl::desc("Print the input that fuzz gives the program instead"));

static cl::opt<bool> printTwin(
    "twin", cl::sub(genCommand),
    cl::desc("With --tensors, print the same program as plain loops instead"));
static cl::opt<bool>
    listFeatures("list-features", cl::sub(genCommand),
                 cl::desc("Print what --features can switch, and what is on"));

static llvm::Expected<int> printProgram() {
  llvm::Expected<Recipe> recipe = generatorFlags.getRecipe();
  if (!recipe)
    return recipe.takeError();
  if (printTwin && !recipe->options.tensors)
    return makeError("--twin is only for --tensors");
  if (llvm::Error error = writeFile(
          "-", listFeatures ? recipe->course.constructs.formatTable()
               : printInput ? recipe->makeInput()
               : printTwin  ? generateTensorProgram(recipe->options).twin
                            : recipe->makeProgram()))
    return error;
  return 0;
}
