//===- Compare.cpp - sysy-test compare: two saved runs side by side -------===//

#include "SysY/Testing/Subcommand.h"
#include "Table.h"

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;

static llvm::Expected<int> compareRuns();
Subcommand sysy::compareCommand("compare", "Compare two saved runs",
                                compareRuns);

static cl::opt<std::string> oldFile(cl::Positional, cl::Required,
                                    cl::sub(compareCommand),
                                    cl::desc("<old.json>"));
static cl::opt<std::string> newFile(cl::Positional, cl::Required,
                                    cl::sub(compareCommand),
                                    cl::desc("<new.json>"));

static llvm::Expected<int> compareRuns() {
  llvm::Expected<SavedRun> before = SavedRun::read(oldFile);
  if (!before)
    return before.takeError();
  llvm::Expected<SavedRun> after = SavedRun::read(newFile);
  if (!after)
    return after.takeError();
  if (before->core != after->core)
    return makeError("the runs modelled different cores, " + before->core +
                     " and " + after->core);

  // A program that only one run has is shown, and counts in no mean.
  const Measurement absent = {.failure = "not run"};
  std::map<std::string, std::array<const Measurement *, 2>> programs;
  size_t nameWidth = 0;
  for (auto [side, run] : llvm::enumerate(std::array{&*before, &*after})) {
    for (const ProgramFigures &program : run->programs) {
      auto &sides =
          programs.insert({program.name, {&absent, &absent}}).first->second;
      sides[side] = &program.results.front();
      nameWidth = std::max(nameWidth, program.name.size());
    }
  }

  Table table(nameWidth, {"old cycles", "new cycles"}, {"speed"});
  llvm::outs() << table.formatHeader();
  bool broken = false;
  for (const auto &[name, sides] : programs) {
    auto [was, now] = sides;
    std::optional<double> speed =
        now == &absent ? std::nullopt : getSpeed(*now, *was);
    broken |= speed && !now->failure.empty();
    llvm::outs() << table.addRow(name, {*was, *now}, {speed});
  }
  llvm::outs() << table.formatSummary();
  return broken;
}
