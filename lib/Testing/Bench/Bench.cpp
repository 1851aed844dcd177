//===- Bench.cpp - sysy-test bench: modelled cycles beside the peers' -----===//

#include "SysY/Testing/Suite.h"
#include "SysY/Testing/Text.h"
#include "Table.h"
#include "Testing/Bench/Listing.h"
#include "Testing/Trial/Recognize.h"
#include "Testing/Trial/Shell.h"
#include "Testing/Trial/Trial.h"
#include "Toolchain/CycleModel.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

#include <sstream>

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;

/// The model runs some ten times slower than QEMU alone.
constexpr double kModelSeconds = 900;
constexpr StringLiteral kDefaultPeers = "sysyc,gcc-O2,clang-O3";
constexpr StringLiteral kParallelPeers = "sysyc,gcc-x4,polly-x4";

static llvm::Expected<int> benchSuite();
Subcommand sysy::benchCommand(
    "bench", "Count modelled cycles, beside sysyc, GCC and Clang", benchSuite);

static SuiteFlags suiteFlags(benchCommand);
static RunnerFlags runnerFlags(benchCommand, allowingSeconds(kModelSeconds));
static JobsFlag jobsFlag(benchCommand);
static KeepFlag keepFlag(benchCommand);
static cl::opt<std::string>
    peerNames("peers", cl::sub(benchCommand), cl::init(kDefaultPeers.str()),
              cl::value_desc("names"),
              cl::desc("Whom to compare with (default: sysyc,gcc-O2,clang-O3), "
                       "or none"));
static cl::opt<std::string>
    coreName("core", cl::sub(benchCommand), cl::init("ooo"),
             cl::value_desc("core"),
             cl::desc("The core to model: ooo (the default), inorder, or quad, "
                      "which is four of those with --threads"));
static cl::opt<std::string>
    ownName("name", cl::sub(benchCommand), cl::value_desc("name"),
            cl::desc("What to call the compiler in tables and charts"));
static cl::opt<unsigned>
    numBlocks("blocks", cl::sub(benchCommand), cl::init(3),
              cl::value_desc("count"),
              cl::desc("How many of the hottest blocks to show (default: 3)"));
static cl::opt<bool> showEvents(
    "events", cl::sub(benchCommand),
    cl::desc("Show instructions, loads, stores, mispredicts and misses"));
static cl::opt<std::string>
    saveFile("save", cl::sub(benchCommand), cl::value_desc("file"),
             cl::desc("Save the run, for compare and chart"));
static cl::opt<std::string> chartFile("chart", cl::sub(benchCommand),
                                      cl::value_desc("file"),
                                      cl::desc("Draw the run as an SVG chart"));

namespace {

/// Measures each program with each compiler, and prints its row.
class Benchmark {
public:
  llvm::Error setUp(ArrayRef<TestProgram> programs);
  llvm::Error measureAll(ArrayRef<TestProgram> programs);

  SavedRun run;

private:
  llvm::Error addCompiler(StringRef name, RunnerOptions options);
  llvm::Expected<std::string> measure(const TestProgram &program,
                                      ProgramFigures &figures) const;

  std::vector<Runner> runners;
  std::string plugin;
};

} // namespace

/// Reads what lib/CycleModel/Plugin.cpp writes.
static Measurement parseReport(StringRef text) {
  Measurement result;
  std::istringstream report(text.str());
  for (std::string key; report >> key;) {
    if (key == "instruction")
      break;
    if (key != "block") {
      report >> (key == "cycles" ? result.cycles : result.events[key]);
      continue;
    }
    HotBlock &block = result.blocks.emplace_back();
    report >> block.begin >> block.end >> block.runs >> block.cycles >>
        block.function;
    block.function = makePrintable(llvm::demangle(block.function));
  }
  llvm::stable_sort(result.blocks, [](const HotBlock &a, const HotBlock &b) {
    return a.cycles > b.cycles;
  });
  return result;
}

/// Gives the hottest blocks their lines of the assembly in `scratch`.
static llvm::Error addListings(Measurement &result, const Platform &platform,
                               const ScratchFolder &scratch, StringRef report) {
  auto file = readFile(scratch.file("program.s"));
  if (!file)
    return file.takeError();
  const StringRef assembly = (*file)->getBuffer();
  if (recognizeCode(assembly) != CodeKind::Assembly)
    return llvm::Error::success();
  llvm::Expected<Profile> profile = readProfile(platform, assembly, report);
  if (!profile)
    return profile.takeError();
  const ProfiledListing listing(assembly, std::move(*profile));
  for (HotBlock &block : MutableArrayRef(result.blocks).take_front(numBlocks)) {
    block.listing = listing.format(block);
    if (block.function == "?" && !block.listing.empty())
      block.function = listing.findFunction(block);
  }
  return llvm::Error::success();
}

static std::string formatProfile(const Measurement &result) {
  std::string text;
  if (showEvents && !result.events.empty()) {
    auto format = [](const auto &event) {
      return withCommas(event.second) + " " + event.first;
    };
    text += llvm::join(llvm::map_to_vector(result.events, format), ", ") + "\n";
  }
  for (const HotBlock &block : ArrayRef(result.blocks).take_front(numBlocks))
    text +=
        llvm::formatv(
            "{0,3:F0}% {1:x}-{2:x} in {3}: {4:N} run{5}, {6:F1} cycles each\n",
            100.0 * block.cycles / result.cycles, block.begin, block.end,
            block.function, block.runs, block.runs == 1 ? "" : "s",
            double(block.cycles) / block.runs)
            .str() +
        indentLines(block.listing);
  return indentLines(text);
}

llvm::Error Benchmark::addCompiler(StringRef name, RunnerOptions options) {
  llvm::Expected<Runner> runner = Runner::create(std::move(options));
  if (!runner)
    return runner.takeError();
  runners.push_back(std::move(*runner));
  run.compilers.push_back(makePrintable(name));
  return llvm::Error::success();
}

llvm::Error Benchmark::setUp(ArrayRef<TestProgram> programs) {
  if (coreName != "ooo" && coreName != "inorder" && coreName != "quad")
    return makeError("'--core' takes ooo, inorder or quad, not '" + coreName +
                     "'");
  if (llvm::Error error = runnerFlags.check())
    return error;
  if (llvm::Error error = findCycleModel(coreName == "ooo" ? "ooo" : "inorder")
                              .moveInto(plugin))
    return error;

  RunnerOptions options = runnerFlags.getOptions();
  Platform &platform = options.platform;
  platform.modelsThreads = platform.threads |= coreName == "quad";
  if (platform.threads && coreName != "quad")
    return makeError("threads are modelled only on '--core=quad'");
  const std::string compiler = options.compiler;
  run.core = coreName;
  run.march = options.platform.march;
  for (const TestProgram &program : programs)
    run.programs.push_back({makePrintable(program.name), {}});
  std::string name = isCompilerName(compiler) ? compiler : "yours";
  // Debug information changes no instruction, and tells their source lines.
  if (compiler == "sysyc" && numBlocks > 0) {
    if (llvm::Error error =
            getCompilerCommand(options).moveInto(options.compiler))
      return error;
    options.compiler += " -g";
  }
  if (llvm::Error error =
          addCompiler(ownName.empty() ? name : ownName, options))
    return error;
  const StringRef peers = coreName == "quad" && !peerNames.getNumOccurrences()
                              ? StringRef(kParallelPeers)
                              : StringRef(peerNames);
  for (StringRef peer : llvm::split(peers, ',')) {
    if (peer.empty() || peer == "none" || peer == compiler)
      continue;
    options.compiler = peer;
    if (llvm::Error error = addCompiler(peer, options))
      return error;
  }
  return llvm::Error::success();
}

/// Fills in `figures`, and gives what there is to say of failures.
llvm::Expected<std::string> Benchmark::measure(const TestProgram &program,
                                               ProgramFigures &figures) const {
  auto expected = program.readExpected();
  if (!expected)
    return expected.takeError();
  std::string notes =
      *expected ? "" : "no .out file, so no result was checked\n";
  for (auto [name, runner] : llvm::zip_equal(run.compilers, runners)) {
    llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
    if (!scratch)
      return scratch.takeError();
    const bool isProfiled = figures.results.empty() && numBlocks > 0;
    auto outcome = program.run(runner, *expected, *scratch,
                               plugin + (isProfiled ? ",profile=on" : ""));
    if (!outcome)
      return outcome.takeError();
    if (llvm::Error error = keepFlag.keep(*scratch, program.name + "." + name))
      return error;
    if (!outcome->passed()) {
      StringRef verdict = describe(outcome->verdict);
      figures.results.push_back({.failure = verdict.str()});
      notes +=
          name + ": " + verdict.str() + "\n" + indentLines(outcome->detail);
      continue;
    }
    auto report = readFile(scratch->file(kModelReport));
    if (!report)
      return report.takeError();
    figures.results.push_back(parseReport((*report)->getBuffer()));
    if (isProfiled)
      if (llvm::Error error =
              addListings(figures.results.back(), runner.getOptions().platform,
                          *scratch, (*report)->getBuffer()))
        notes +=
            "no instructions to show: " + excerpt(toString(std::move(error))) +
            "\n";
  }
  return indentLines(notes);
}

llvm::Error Benchmark::measureAll(ArrayRef<TestProgram> programs) {
  std::vector<std::string> speedTitles;
  for (const std::string &peer : llvm::drop_begin(run.compilers))
    speedTitles.push_back("vs " + peer);
  bool hasBest = speedTitles.size() > 1;
  if (hasBest)
    speedTitles.emplace_back("vs best");
  size_t nameWidth = 0;
  for (const ProgramFigures &figures : run.programs)
    nameWidth = std::max(nameWidth, figures.name.size());
  Table table(nameWidth, {"modelled cycles"}, speedTitles);
  llvm::outs() << table.formatHeader();
  llvm::outs().flush();

  std::mutex mutex;
  Progress progress(programs.size());
  auto work = [&](size_t index) -> llvm::Error {
    ProgramFigures &figures = run.programs[index];
    llvm::Expected<std::string> notes = measure(programs[index], figures);
    if (!notes)
      return notes.takeError();
    const Measurement &ours = figures.results.front();
    std::vector<std::optional<double>> speeds;
    for (const Measurement &peer : llvm::drop_begin(figures.results))
      speeds.push_back(getSpeed(ours, peer));
    if (hasBest)
      speeds.push_back(getSpeedOverBest(figures));
    std::scoped_lock lock(mutex);
    progress.advanceInOrder(index, !ours.failure.empty(),
                            table.addRow(figures.name, ours, speeds) +
                                formatProfile(ours) + *notes);
    return llvm::Error::success();
  };
  if (llvm::Error error = jobsFlag.forEach(programs.size(), work))
    return error;
  progress.finish();
  llvm::outs() << table.formatSummary();
  llvm::outs().flush();
  return llvm::Error::success();
}

static llvm::Expected<int> benchSuite() {
  auto programs = suiteFlags.findPrograms();
  if (!programs)
    return programs.takeError();
  Benchmark benchmark;
  if (llvm::Error error = benchmark.setUp(*programs))
    return error;
  if (llvm::Error error = checkWritable({saveFile, chartFile}))
    return error;
  if (llvm::Error error = benchmark.measureAll(*programs))
    return error;

  const SavedRun &run = benchmark.run;
  if (!saveFile.empty())
    if (llvm::Error error = run.write(saveFile))
      return error;
  if (!chartFile.empty()) {
    llvm::Expected<std::string> svg = drawChart(run);
    if (llvm::Error error = svg ? writeFile(chartFile, *svg) : svg.takeError())
      return error;
  }
  return llvm::any_of(run.programs, [](const ProgramFigures &figures) {
    return !figures.results.front().failure.empty();
  });
}
