//===- Recorder.cpp - Record a compilation, and put it in a page ----------===//
//
// The record is a line of JSON, a line for each listing and each graph, which
// the page parses only when it needs them, and then the lines of text that they
// refer to. It goes into the page compressed and in Base64, which also keeps
// the user's text away from the browser's HTML parser.
//
//===----------------------------------------------------------------------===//

#include "Explorer/Recorder.h"

#include "Support/OutermostPasses.h"
#include "SysY/Dialect/RISCV/RISCV.h"
#include "SysY/Target/Assembly.h"
#include "SysY/Toolchain/Toolchain.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Compression.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::explorer;

/// A larger module is printed only where a level ends.
constexpr size_t kMaxOpsAfterEachPass = 15'000;
constexpr size_t kMaxRemarksOfPass = 1000;
/// Where Page/page.html wants the record.
constexpr StringLiteral kPlaceholder = "{{record}}";
constexpr StringLiteral kRecordTag = R"(id="record" type="text/plain">)";

namespace {
class AfterEachPass : public OutermostPassInstrumentation {
public:
  explicit AfterEachPass(std::function<void(Pass &)> action)
      : action(std::move(action)) {}

  void after(Pass *pass, ModuleOp) override { action(*pass); }

private:
  std::function<void(Pass &)> action;
};
} // namespace

Recorder::Recorder(const SourceFile &source, ModuleOp module,
                   PassManager &passes, ArrayRef<LevelEnd> levelEnds)
    : source(source), module(module), levelEnds(levelEnds),
      handler(module.getContext(),
              [this](Diagnostic &diagnostic) {
                recordRemark(diagnostic);
                // The driver's handler sees it too.
                return failure();
              }),
      outline(makeOutline(module, source)) {
  recordStep("input", "The program before any pass");
  passes.addInstrumentation(std::make_unique<AfterEachPass>([this](Pass &pass) {
    recordStep(pass.getArgument(), pass.getDescription());
  }));
}

void Recorder::recordRemark(Diagnostic &diagnostic) {
  if (diagnostic.getSeverity() == DiagnosticSeverity::Remark &&
      ++numRemarks <= kMaxRemarksOfPass)
    remarks.push_back(
        json::Object{{"line", getOrigin(diagnostic.getLocation(), source).line},
                     {"text", toText(diagnostic.str())}});
}

/// A pass that changes nothing shares the listing before it.
size_t Recorder::addListing(const PrintedModule &printed) {
  if (printed.getText() != lastText) {
    lastText = printed.getText();
    listings.push_back(table.makeListing(printed.getRows()));
  }
  return listings.size() - 1;
}

json::Array Recorder::addGraphs(const PrintedModule &printed, bool essential) {
  json::Array functions;
  for (Operation &op : module.getOps()) {
    // On the levels above, control flow is in the nesting of the ops.
    if (!isa<LLVM::LLVMFuncOp, riscv::FuncOp>(op) || op.getRegion(0).empty())
      continue;
    functions.push_back(json::Object{
        {"name", toText(SymbolTable::getSymbolName(&op))},
        {"graph", graphs.add(op.getRegion(0), printed, essential)}});
  }
  return functions;
}

static bool hasJustBeenAllocated(ModuleOp module) {
  return llvm::any_of(module.getOps<riscv::FuncOp>(), [](riscv::FuncOp func) {
    return !func.getBody().empty() &&
           func.getStage() == riscv::Stage::Allocated;
  });
}

void Recorder::recordStep(StringRef name, StringRef summary) {
  const LevelEnd &end = *llvm::find_if(levelEnds, [&](const LevelEnd &end) {
    return end.numPasses >= steps.size();
  });
  size_t numOps = 0;
  module.getBody()->walk([&](Operation *) { ++numOps; });
  json::Object step{{"name", name.str()},
                    {"summary", summary.str()},
                    {"level", getLevelName(end.level)},
                    {"ops", numOps},
                    {"numRemarks", std::exchange(numRemarks, 0)},
                    {"remarks", std::exchange(remarks, {})}};

  bool endsLevel = end.numPasses == steps.size();
  bool wantsRanges = liveRanges.empty() && hasJustBeenAllocated(module);
  if (endsLevel || wantsRanges || numOps <= kMaxOpsAfterEachPass) {
    PrintedModule printed(module, source);
    step["listing"] = addListing(printed);
    step["functions"] = addGraphs(printed, endsLevel);
    if (wantsRanges)
      liveRanges = findLiveRanges(module, printed, table);
  }
  steps.push_back(std::move(step));
}

json::Object Recorder::listSource() {
  std::vector<Row> rows;
  for (unsigned line = 1; line <= source.getNumLines(); ++line)
    rows.push_back({source.getText(source.getLine(line)), {line}});
  if (rows.back().text.empty())
    rows.pop_back();
  return table.makeListing(rows);
}

static json::Array toJSON(const LineCost &cost) {
  return json::Array{cost.runs, cost.cycles, cost.misses, cost.mispredicts};
}

/// A listing that may also have `costs: {row: cost}` and their `total`.
llvm::Expected<json::Object> Recorder::listAssembly(StringRef text,
                                                    ArrayRef<Row> rows,
                                                    const Profiler &profiler) {
  json::Object listing = table.makeListing(rows);
  if (!profiler)
    return listing;
  llvm::Expected<Profile> profile = profiler(text);
  if (!profile)
    return profile.takeError();
  json::Object costs;
  for (auto [row, cost] : llvm::enumerate(profile->lines))
    if (cost.runs != 0)
      costs[std::to_string(row)] = toJSON(cost);
  listing["costs"] = std::move(costs);
  listing["total"] = toJSON(profile->total);
  return listing;
}

/// {name, assembly} or {name, packed: the other page's record}
llvm::Expected<json::Object> Recorder::describe(const Rival &rival,
                                                const Profiler &profiler) {
  json::Object result{{"name", toText(rival.name)}};
  if (!rival.page.empty()) {
    result["packed"] =
        StringRef(rival.page).split(kRecordTag).second.split('<').first.str();
    return result;
  }
  StringRef text = rival.assembly;
  text.consume_front("\xEF\xBB\xBF");
  std::vector<Row> rows = splitRows(text);
  for (auto [row, line] : llvm::zip(rows, readSourceLines(text)))
    row = {row.text.rtrim('\r'), {line}};
  llvm::Expected<json::Object> listing = listAssembly(text, rows, profiler);
  if (!listing)
    return makeError("cannot profile '" + rival.name +
                     "': " + llvm::toString(listing.takeError()));
  result["assembly"] = std::move(*listing);
  return result;
}

llvm::Expected<std::string> Recorder::makePage(const Profiler &profiler,
                                               ArrayRef<Rival> rivals) {
  llvm::Expected<std::string> path = findResource("explorer.html");
  if (!path)
    return path.takeError();
  auto page = readFile(*path);
  if (!page)
    return page.takeError();

  std::string text;
  llvm::raw_string_ostream stream(text);
  std::vector<Location> locations;
  if (failed(printAssembly(module, stream, {.lineLocations = &locations})))
    return makeError("there is no assembly to explore");
  std::vector<Row> rows = splitRows(text);
  for (auto [row, loc] : llvm::zip(rows, locations))
    row.origin = getOrigin(loc, source);
  llvm::Expected<json::Object> assembly = listAssembly(text, rows, profiler);
  if (!assembly)
    return makeError("cannot profile the program: " +
                     llvm::toString(assembly.takeError()));

  json::Array others;
  for (const Rival &rival : rivals) {
    llvm::Expected<json::Object> other = describe(rival, profiler);
    if (!other)
      return other.takeError();
    others.push_back(std::move(*other));
  }
  llvm::Expected<json::Array> layouts = graphs.layOut();
  if (!layouts)
    return layouts.takeError();
  json::Object record{{"file", toText(source.getName())},
                      {"source", listSource()},
                      {"outline", std::move(outline)},
                      {"steps", std::move(steps)},
                      {"listings", listings.size()},
                      {"assembly", std::move(*assembly)},
                      {"graphs", layouts->size()},
                      {"allocations", std::move(liveRanges)},
                      {"rivals", std::move(others)}};

  text.clear();
  stream << json::Value(std::move(record));
  for (const json::Value &part : llvm::concat<json::Value>(listings, *layouts))
    stream << '\n' << part;
  for (const json::Value &line : table.takeTexts())
    stream << '\n' << *line.getAsString();
  SmallVector<uint8_t, 0> packed;
  llvm::compression::zlib::compress(llvm::arrayRefFromStringRef(text), packed);
  auto [before, after] = (*page)->getBuffer().split(kPlaceholder);
  return (before + llvm::encodeBase64(packed) + after).str();
}
