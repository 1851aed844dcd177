//===- Explore.cpp - What --explore, --profile and --compare do -----------===//
//
// A build to compare with is a run of sysyc of its own, so it can take any
// option. Its page goes into ours.
//
//===----------------------------------------------------------------------===//

#include "Explore.h"

#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::sysy;

SmallVector<LevelEnd> sysy::findLevelEnds(const PassList &list, Level start) {
  SmallVector<LevelEnd> ends;
  for (Level level :
       llvm::enum_seq_inclusive(start, Level::Allocated,
                                llvm::force_iteration_on_noniterable_enum)) {
    size_t numPasses =
        llvm::count_if(list.steps, [&](const PassList::Step &step) {
          return step.isOn && step.runsBefore(level);
        });
    ends.push_back({level, numPasses});
  }
  return ends;
}

static llvm::Expected<std::string> readText(StringRef path) {
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  return (*file)->getBuffer().str();
}

/// Compiles the program again, and gives that page.
static llvm::Expected<std::string>
exploreAgain(const Options::Comparison &comparison, const Options &options,
             const ScratchFolder &scratch) {
  Command command{{getBinaryFolder() + "/sysyc"}, scratch.file("source")};
  llvm::append_range(command.arguments, comparison.arguments);
  if (!options.profile.empty())
    command.arguments.push_back("--profile=" + scratch.file("input"));
  command.arguments.insert(command.arguments.end(),
                           {"-w", "--diagnostics=text",
                            "--explore=" + scratch.file("page"), "--",
                            options.input});
  llvm::Expected<ProcessResult> result = runCaptured(command);
  if (!result)
    return result.takeError();
  if (!result->succeeded())
    return makeError("the build with '" + comparison.name + "' failed:\n" +
                     StringRef(result->errors).rtrim());
  return readText(scratch.file("page"));
}

llvm::Error sysy::writeExplorerPage(explorer::Recorder &recorder,
                                    const Options &options, StringRef source,
                                    const Platform &platform) {
  // Either of these may have come from a pipe, which can be read only once.
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  if (llvm::Error error = writeFile(scratch->file("source"), source))
    return error;
  explorer::Profiler profiler;
  if (!options.profile.empty()) {
    llvm::Expected<std::string> input = readText(options.profile);
    if (!input)
      return input.takeError();
    if (llvm::Error error = writeFile(scratch->file("input"), *input))
      return error;
    profiler = [&](StringRef assembly) {
      return profileAssembly(
          platform, assembly, scratch->file("input"),
          options.tuning == Target::Tuning::InOrder ? "inorder" : "ooo");
    };
  }

  std::vector<explorer::Rival> rivals;
  for (const Options::Comparison &comparison : options.comparisons) {
    explorer::Rival &rival = rivals.emplace_back();
    rival.name = comparison.name;
    if (llvm::Error error =
            comparison.arguments.empty()
                ? readText(comparison.name).moveInto(rival.assembly)
                : exploreAgain(comparison, options, *scratch)
                      .moveInto(rival.page))
      return error;
  }
  llvm::Expected<std::string> page = recorder.makePage(profiler, rivals);
  return page ? writeFile(options.explore, *page) : page.takeError();
}
