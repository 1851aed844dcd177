//===- Reducer.cpp - Shrinking a program that a compiler gets wrong -------===//
//
// Hierarchical delta debugging. Each kind of edit is tried on one depth of the
// tree at a time, outermost first: all edits at once, then in ever smaller
// groups. That is repeated until nothing helps.
//
// Left alone, reduction drifts to undefined programs, on which any two
// compilers may differ. So the checking interpreter sees each candidate first.
// It also gives the candidate's right result, and turns most away before the
// compiler under test, which is far slower, has to run.
//
//===----------------------------------------------------------------------===//

#include "SysY/Testing/Reducer.h"
#include "Edits.h"
#include "Signature.h"
#include "Testing/Course/Course.h"

#include "llvm/Support/xxhash.h"

#include <unordered_set>

using namespace mlir;
using namespace mlir::sysy;

/// A candidate that takes more than twice the steps, and this many more, has
/// most likely lost the step of a loop.
static constexpr uint64_t kSpareSteps = 20000;

/// Whether `main` ends in a `return`. It is no hazard in C if it does not, but
/// many a compiler then has a second fault.
static bool mainReturns(StringRef text, const Language &language) {
  SourceFile source("", text);
  Diagnostics diagnostics(source, llvm::nulls(), {.ignoreWarnings = true});
  std::unique_ptr<ast::Program> program =
      parse(diagnostics, {.language = language});
  return llvm::any_of(program->items, [](const ast::StmtPtr &item) {
    const auto *function = dyn_cast<ast::Function>(item.get());
    return function && function->name == "main" &&
           !function->body->statements.empty() &&
           isa<ast::ReturnStmt>(*function->body->statements.back());
  });
}

namespace {

class Reducer {
public:
  Reducer(TestCase &best, Predicate isInteresting,
          function_ref<void()> onProgress, const Course &course)
      : best(best), isInteresting(isInteresting), onProgress(onProgress),
        course(course), keepsReturn(mainReturns(best.source, course.language)),
        frontend{.language = course.language} {}

  llvm::Error run();

private:
  std::vector<std::vector<Edit>> findEditsInBest(EditKind kind) const;
  Constructs findConstructs(StringRef text) const;
  llvm::Error reduceBy(EditKind kind);
  llvm::Expected<bool> tryCandidate(TestCase candidate);

  TestCase &best;
  Predicate isInteresting;
  function_ref<void()> onProgress;
  const Course &course;
  /// In a course, what its compilers take and what the program began with.
  std::optional<Constructs> allowed;
  const bool keepsReturn;
  FrontendOptions frontend;
  Answer answer;
  std::unordered_set<uint64_t> tried;
  unsigned numSuccesses = 0;
};

} // namespace

Constructs Reducer::findConstructs(StringRef text) const {
  SourceFile source("", text);
  Diagnostics diagnostics(source, llvm::nulls(), {.ignoreWarnings = true});
  return Constructs::findIn(*analyze(diagnostics, frontend), source);
}

llvm::Expected<bool> Reducer::tryCandidate(TestCase candidate) {
  if (!tried
           .insert(llvm::xxh3_64bits(candidate.source) + candidate.input.size())
           .second)
    return false;
  Answer next = askInterpreter({"", candidate.source}, candidate.input,
                               2 * answer.steps + kSpareSteps, frontend);
  // With a new hazard, a compiler that follows C could fail for that reason.
  if (!next.problem.empty() || (next.hazards & ~answer.hazards) != 0)
    return false;
  if (keepsReturn && !mainReturns(candidate.source, course.language))
    return false;
  if (allowed && !(findConstructs(candidate.source) - *allowed).empty())
    return false;
  candidate.result = next.result;
  if (llvm::Expected<bool> kept = isInteresting(candidate); !kept || !*kept)
    return kept;
  best = std::move(candidate);
  answer.steps = next.steps;
  ++numSuccesses;
  onProgress();
  return true;
}

std::vector<std::vector<Edit>> Reducer::findEditsInBest(EditKind kind) const {
  SourceFile source("", best.source);
  Diagnostics diagnostics(source, llvm::nulls(), {.ignoreWarnings = true});
  return findEdits(*analyze(diagnostics, frontend), source, kind);
}

llvm::Error Reducer::reduceBy(EditKind kind) {
  std::vector<std::vector<Edit>> levels = findEditsInBest(kind);
  bool isRemoval =
      kind <= EditKind::DeleteStatement || kind == EditKind::DeleteComment;
  for (size_t depth = 0; depth < levels.size(); ++depth) {
    // Other edits seldom succeed in large groups.
    size_t group = isRemoval ? llvm::bit_ceil(levels[depth].size()) : 1;
    for (; group > 0; group /= 2) {
      // Going backwards removes uses before what they use, and leaves the edits
      // still to be tried at their places in the list.
      for (size_t end = levels[depth].size(); end > 0;) {
        size_t begin = end - std::min(end, group);
        llvm::Expected<bool> helped = tryCandidate(
            {applyEdits(best.source,
                        ArrayRef(levels[depth]).slice(begin, end - begin)),
             best.input});
        if (!helped)
          return helped.takeError();
        if (*helped) {
          levels = findEditsInBest(kind);
          levels.resize(std::max(levels.size(), depth + 1));
        }
        end = std::min(begin, levels[depth].size());
      }
    }
  }
  return llvm::Error::success();
}

llvm::Error Reducer::run() {
  // A program in the contest's grammar stays in it.
  SourceFile source("", best.source);
  Diagnostics pedantic(source, llvm::nulls());
  frontend.pedantic =
      analyze(pedantic, {.pedantic = true, .language = course.language}) !=
      nullptr;
  answer = askInterpreter(source, best.input, kLongestRun, frontend);
  if (course.restrictsPrograms)
    allowed = course.constructs | findConstructs(best.source);

  // After any success, start again with the kinds that remove the most.
  for (auto kind = EditKind(); kind <= EditKind::DeleteComment;) {
    unsigned before = numSuccesses;
    if (llvm::Error error = reduceBy(kind))
      return error;
    kind = numSuccesses == before ? EditKind(unsigned(kind) + 1) : EditKind();
  }
  if (llvm::Error error = tryCandidate({best.source, ""}).takeError())
    return error;
  // It may have been tried while the best was another.
  tried.clear();
  return tryCandidate({reindent(best.source), best.input}).takeError();
}

llvm::Error sysy::reduce(TestCase &testCase, Predicate isInteresting,
                         function_ref<void()> onProgress) {
  return reduce(testCase, isInteresting, onProgress, Course());
}

llvm::Error sysy::reduce(TestCase &testCase, Predicate isInteresting,
                         function_ref<void()> onProgress,
                         const Course &course) {
  return Reducer(testCase, isInteresting, onProgress, course).run();
}

llvm::Error sysy::reduce(TestCase &testCase, Outcome &failure,
                         const Subject &subject,
                         function_ref<void()> onProgress) {
  std::string signature = getSignature(failure, testCase);
  auto failsAlike = [&](const TestCase &candidate) -> llvm::Expected<bool> {
    llvm::Expected<Outcome> outcome = subject.test(candidate);
    if (!outcome)
      return outcome.takeError();
    if (outcome->passed() || getSignature(*outcome, candidate) != signature)
      return false;
    failure = std::move(*outcome);
    return true;
  };
  return reduce(testCase, failsAlike, onProgress,
                *subject.runner.getOptions().course);
}
