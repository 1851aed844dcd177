//===- Cxx.cpp - sysy-test cxx: a program as the peers compile it ---------===//
//
//   int class(int linux) { ... }   =>   int class_fn(int linux_var) { ... }
//
// C++ has more keywords than SysY, and its compilers have macros and built-in
// functions. A function and a variable cannot share a name there, and a program
// cannot define its own `getint`. With a suffix on each name that the program
// defines, none of that matters. Every line stays where it is.
//
//===----------------------------------------------------------------------===//

#include "Reduce/Edits.h"
#include "SysY/Frontend/Frontend.h"
#include "SysY/Testing/Subcommand.h"
#include "Testing/Course/Course.h"

#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;

static llvm::Expected<int> printAsCxx();
Subcommand sysy::cxxCommand(
    "cxx", "Print a program with names that suit C++, as the peers compile it",
    printAsCxx);

static cl::opt<std::string> sourcePath(cl::Positional, cl::Required,
                                       cl::sub(cxxCommand),
                                       cl::desc("<program.sy>"));

static CourseFlags &courseFlags = CourseFlags::of(cxxCommand);

static StringRef getSuffix(const ast::Function &function) {
  return function.isRuntime() || function.name == "main" ? "" : "_fn";
}

static void renameIn(const ast::Node &node, std::vector<Edit> &edits) {
  auto append = [&](uint32_t begin, StringRef name, StringRef suffix) {
    edits.push_back(
        {{{begin, uint32_t(begin + name.size())}, (name + suffix).str()}});
  };
  constexpr StringLiteral kVariableSuffix = "_var";
  if (const auto *function = dyn_cast<ast::Function>(&node))
    append(function->nameRange.begin, function->name, getSuffix(*function));
  else if (const auto *call = dyn_cast<ast::CallExpr>(&node))
    edits.push_back(
        {{{call->range.begin, uint32_t(call->range.begin + call->name.size())},
          (call->callee->name + getSuffix(*call->callee)).str()}});
  else if (const auto *variable = dyn_cast<ast::Variable>(&node))
    append(variable->nameRange.begin, variable->name, kVariableSuffix);
  else if (const auto *place = dyn_cast<ast::PlaceExpr>(&node))
    append(place->range.begin, place->name, kVariableSuffix);
  ast::forEachChild(node, [&](ast::Node &child) { renameIn(child, edits); });
}

/// SysY ignores a line that includes the runtime's header.
static void dropIncludes(const SourceFile &source, std::vector<Edit> &edits) {
  llvm::Regex include(
      R"(^[[:space:]]*#[[:space:]]*include[^">]*["<][^">]*sylib\.h[">])");
  for (unsigned number = 1; number <= source.getNumLines(); ++number) {
    SourceRange line = source.getLine(number);
    if (SmallVector<StringRef, 1> found;
        include.match(source.getText(line), &found))
      edits.push_back(
          {{{line.begin, uint32_t(line.begin + found[0].size())}, ""}});
  }
}

static llvm::Expected<int> printAsCxx() {
  llvm::Expected<Course> course = courseFlags.getCourse();
  if (!course)
    return course.takeError();
  auto file = readFile(sourcePath);
  if (!file)
    return file.takeError();
  SourceFile source(sourcePath, (*file)->getBuffer());
  Diagnostics diagnostics(source, llvm::nulls(), {.ignoreWarnings = true});
  std::vector<Edit> edits;
  dropIncludes(source, edits);
  // What is not SysY is left for the peer to judge.
  std::unique_ptr<ast::Program> program =
      analyze(diagnostics, {.language = course->language});
  if (program && program->hasTensors)
    return makeError("this program has tensors, which GCC and Clang do not "
                     "know, so they are no peers on it");
  if (program)
    for (const ast::StmtPtr &item : program->items)
      renameIn(*item, edits);
  llvm::outs() << "#line 1 \"";
  llvm::outs().write_escaped(sourcePath);
  llvm::outs() << "\"\n"
               << applyEdits(source.getText(), edits).substr(source.getStart());
  return 0;
}
