//===- Prove.cpp - sysy-test prove: does B do what A does? ----------------===//

#include "Koopa/Koopa.h"
#include "Prover/Prover.h"
#include "SysY/Driver/Resume.h"
#include "SysY/Frontend/Frontend.h"
#include "Testing/Course/Course.h"
#include "Testing/Prove/ProveCommands.h"

#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::sysy;
using prover::Proof;
namespace cl = llvm::cl;

static llvm::Expected<int> prove();
Subcommand sysy::proveCommand(
    "prove", "Prove that one program does what another does, on every input",
    prove);

static cl::list<std::string>
    paths(cl::Positional, cl::sub(proveCommand),
          cl::desc("<A> <B>, each SysY, Koopa or a .mlir file"));
static cl::opt<unsigned>
    unroll("unroll", cl::sub(proveCommand), cl::init(prover::Limits().unroll),
           cl::value_desc("iterations"),
           cl::desc("How far to follow a loop or a recursion that depends on "
                    "the input (default: 8)"));
static cl::opt<double>
    seconds("timeout", cl::sub(proveCommand),
            cl::init(prover::Limits().seconds), cl::value_desc("seconds"),
            cl::desc("CPU time for the proof (default: 60)"));
static cl::opt<std::string>
    inputPath("o", cl::sub(proveCommand), cl::value_desc("file"),
              cl::desc("Also write the input that tells them apart to <file>"));

static CourseFlags &courseFlags = CourseFlags::of(proveCommand);

static bool isSource(StringRef path) { return !path.ends_with(".mlir"); }

static llvm::Expected<OwningOpRef<ModuleOp>> load(const std::string &path,
                                                  MLIRContext &context) {
  auto buffer = readFile(path);
  if (!buffer)
    return buffer.takeError();
  SourceFile source(path, (*buffer)->getBuffer());
  Diagnostics diagnostics(source, llvm::errs(), {.ignoreWarnings = true});
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    diagnostics.report(diagnostic);
  });
  llvm::Expected<Course> course = courseFlags.getCourse();
  if (!course)
    return course.takeError();
  OwningOpRef<ModuleOp> module;
  if (isKoopa(source))
    module = readKoopa(source, context);
  else if (!isSource(path))
    module = readModule(source, context);
  else if (std::unique_ptr<ast::Program> program =
               analyze(diagnostics, {.language = course->language}))
    module = generateIR(*program, source, context);
  if (!module)
    return makeError("'" + path + "' is not a valid program");
  return module;
}

static llvm::Expected<int> compareFiles() {
  if (paths.size() != 2)
    return makeError(
        "prove takes two programs, each SysY, Koopa or a .mlir file");
  if (!(seconds > 0))
    return makeError("--timeout must be more than 0");
  if (llvm::Error error = checkWritable({inputPath}))
    return error;
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  OwningOpRef<ModuleOp> first, second;
  if (llvm::Error error = load(paths[0], context).moveInto(first))
    return error;
  if (llvm::Error error = load(paths[1], context).moveInto(second))
    return error;
  auto prover = prover::Prover::create({unroll, seconds});
  if (!prover)
    return prover.takeError();

  Proof proof = prover->prove({*first, paths[0], isSource(paths[0])},
                              {*second, paths[1], isSource(paths[1])});
  if (proof.verdict == Proof::Proved)
    llvm::outs() << "proved: " << paths[1] << " does what " << paths[0]
                 << " does, " << proof.explanation << '\n';
  if (proof.verdict == Proof::Unknown)
    llvm::outs() << "unknown: " << proof.explanation << '\n';
  if (proof.verdict != Proof::Refuted)
    return proof.verdict;

  llvm::outs() << "refuted: in " << paths[1] << ", " << proof.explanation
               << "\ninput: " << proof.describeInput() << '\n';
  if (!inputPath.empty())
    if (llvm::Error error = writeFile(inputPath, proof.input))
      return error;
  return proof.verdict;
}

// The usual status for an error would say that B is wrong.
static llvm::Expected<int> prove() {
  llvm::Expected<int> status = compareFiles();
  if (status)
    return status;
  llvm::WithColor::error(llvm::errs(), "sysy-test")
      << llvm::toString(status.takeError()) << '\n';
  return Proof::Unknown;
}
