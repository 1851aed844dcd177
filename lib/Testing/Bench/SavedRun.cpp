//===- SavedRun.cpp - The figures of one benchmark run --------------------===//

#include "SavedRun.h"
#include "SysY/Toolchain/Files.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <cmath>

using namespace mlir;
using namespace mlir::sysy;
namespace json = llvm::json;

constexpr StringLiteral kFormatName = "sysy-bench";
/// Raised when the format changes, or the model counts differently.
constexpr int64_t kFormatVersion = 1;

// llvm::json finds these by argument-dependent look-up.
namespace mlir::sysy {

static json::Value toJSON(const HotBlock &block) {
  return json::Object{{"begin", block.begin},
                      {"end", block.end},
                      {"runs", block.runs},
                      {"cycles", block.cycles},
                      {"function", block.function}};
}

static bool fromJSON(const json::Value &value, HotBlock &block,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("begin", block.begin) &&
         object.map("end", block.end) && object.map("runs", block.runs) &&
         object.map("cycles", block.cycles) &&
         object.map("function", block.function);
}

static json::Value toJSON(const Measurement &result) {
  if (!result.failure.empty())
    return json::Object{{"failure", result.failure}};
  json::Object events;
  for (const auto &[name, count] : result.events)
    events[name] = count;
  return json::Object{{"cycles", result.cycles},
                      {"events", std::move(events)},
                      {"blocks", result.blocks}};
}

static bool fromJSON(const json::Value &value, Measurement &result,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  if (!object || !object.mapOptional("failure", result.failure))
    return false;
  return !result.failure.empty() ||
         (object.map("cycles", result.cycles) &&
          object.mapOptional("events", result.events) &&
          object.mapOptional("blocks", result.blocks));
}

static json::Value toJSON(const ProgramFigures &program) {
  return json::Object{{"name", program.name}, {"results", program.results}};
}

static bool fromJSON(const json::Value &value, ProgramFigures &program,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("name", program.name) &&
         object.map("results", program.results);
}

} // namespace mlir::sysy

llvm::Error SavedRun::write(StringRef path) const {
  json::Value value =
      json::Object{{"format", kFormatName},  {"version", kFormatVersion},
                   {"core", core},           {"march", march},
                   {"compilers", compilers}, {"programs", programs}};
  return writeFile(path, llvm::formatv("{0:1}\n", value).str());
}

static llvm::Expected<SavedRun> parseRun(StringRef text) {
  llvm::Expected<json::Value> value = json::parse(text);
  if (!value)
    return value.takeError();
  const json::Object *fields = value->getAsObject();
  if (!fields || fields->getString("format") != kFormatName)
    return makeError("'sysy-test bench --save' did not write it");
  if (int64_t version = fields->getInteger("version").value_or(0);
      version != kFormatVersion)
    return makeError("its format's version is " + Twine(version) +
                     ", but this release reads version " +
                     Twine(kFormatVersion));

  SavedRun run;
  json::Path::Root root("run");
  json::ObjectMapper object(*value, root);
  if (!object.map("core", run.core) || !object.map("march", run.march) ||
      !object.map("compilers", run.compilers) ||
      !object.map("programs", run.programs))
    return root.getError();
  if (run.compilers.empty())
    return makeError("it names no compiler");
  for (const ProgramFigures &program : run.programs)
    if (program.results.size() != run.compilers.size())
      return makeError("'" + program.name +
                       "' does not have one result for each compiler");
  return run;
}

llvm::Expected<SavedRun> SavedRun::read(StringRef path) {
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  llvm::Expected<SavedRun> run = parseRun((*file)->getBuffer());
  if (!run)
    return makeError("cannot read the run in '" + path +
                     "': " + llvm::toString(run.takeError()));
  return run;
}

std::optional<double> sysy::getSpeed(const Measurement &ours,
                                     const Measurement &theirs) {
  if (!theirs.failure.empty())
    return std::nullopt;
  if (!ours.failure.empty())
    return 1 / kSpeedCap;
  return std::max<double>(theirs.cycles, 1) / std::max<double>(ours.cycles, 1);
}

std::optional<double> sysy::getSpeedOverBest(const ProgramFigures &program) {
  std::optional<double> lowest;
  for (const Measurement &peer : llvm::drop_begin(program.results))
    if (std::optional<double> speed = getSpeed(program.results.front(), peer))
      lowest = std::min(*speed, lowest.value_or(*speed));
  return lowest;
}

Summary::Summary(std::vector<double> speeds) {
  llvm::sort(speeds);
  size_t count = speeds.size();
  worst = speeds.front();
  median = (speeds[(count - 1) / 2] + speeds[count / 2]) / 2;
  double logSum = 0;
  for (double speed : speeds)
    logSum += std::log(std::clamp(speed, 1 / kSpeedCap, kSpeedCap));
  mean = std::exp(logSum / count);
}
