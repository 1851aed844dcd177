//===- Profile.cpp - What each line of assembly costs ---------------------===//
//
// The model counts by address. A label on each instruction's line, and on the
// line after it, makes the executable's symbols say which addresses are whose.
// Labels change no code.
//
//===----------------------------------------------------------------------===//

#include "Toolchain/Profile.h"
#include "Toolchain/CycleModel.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

#include <map>

using namespace mlir;
using namespace mlir::sysy;

constexpr StringLiteral kLabel = "sysy.line.";
/// The model runs some tens of millions of instructions a second.
constexpr ProcessLimits kLimits = {.seconds = 600, .outputMiB = 1024};

namespace {
/// The code of one line ends just before the address `end`.
struct Span {
  uint64_t end;
  size_t line;
};
} // namespace

static SmallVector<StringRef> splitLines(StringRef text) {
  return llvm::to_vector(llvm::split(text, '\n'));
}

static bool isInstruction(StringRef line) {
  static const llvm::Regex pattern(
      "^[ \t]*([A-Za-z0-9_.$]+:[ \t]*)*[a-z][a-z0-9._]*([ \t\r#;]|$)");
  return pattern.match(line);
}

static std::string addLabels(ArrayRef<StringRef> lines) {
  std::string text;
  bool followsInstruction = false, isTemplate = false;
  for (auto [index, line] : llvm::enumerate(lines)) {
    // What the assembler repeats can have no label.
    const StringRef word = llvm::getToken(line).first;
    const bool counts = !isTemplate && isInstruction(line);
    if (std::exchange(followsInstruction, counts) || counts)
      text += (kLabel + Twine(index) + ": ").str();
    if (llvm::is_contained<StringRef>({".macro", ".rept", ".irp"}, word))
      isTemplate = true;
    else if (word == ".endm" || word == ".endr")
      isTemplate = false;
    text += (line + "\n").str();
  }
  return text;
}

/// The address of each line's label.
template <typename Format>
static llvm::Expected<std::map<size_t, uint64_t>> readLabels(StringRef image) {
  auto file = llvm::object::ELFFile<Format>::create(image);
  if (!file)
    return file.takeError();
  std::map<size_t, uint64_t> labels;
  for (const auto &section : llvm::cantFail(file->sections())) {
    if (section.sh_type != llvm::ELF::SHT_SYMTAB)
      continue;
    StringRef names = llvm::cantFail(file->getStringTableForSymtab(section));
    for (const auto &symbol : llvm::cantFail(file->symbols(&section))) {
      StringRef name = llvm::cantFail(symbol.getName(names));
      if (size_t line = 0;
          name.consume_front(kLabel) && llvm::to_integer(name, line))
        labels[line] = symbol.st_value;
    }
  }
  return labels;
}

/// By their first addresses.
static llvm::Expected<std::map<uint64_t, Span>>
findSpans(StringRef executable, ArrayRef<StringRef> lines) {
  auto file = readFile(executable);
  if (!file)
    return file.takeError();
  const StringRef image = (*file)->getBuffer();
  auto labels =
      llvm::object::getElfArchType(image).first == llvm::ELF::ELFCLASS32
          ? readLabels<llvm::object::ELF32LE>(image)
          : readLabels<llvm::object::ELF64LE>(image);
  if (!labels)
    return labels.takeError();
  std::map<uint64_t, Span> spans;
  for (auto [line, begin] : *labels)
    if (auto next = labels->find(line + 1); next != labels->end() &&
                                            next->second > begin &&
                                            isInstruction(lines[line]))
      spans[begin] = {next->second, line};
  return spans;
}

static Profile readReport(StringRef report, size_t numLines,
                          const std::map<uint64_t, Span> &spans) {
  Profile profile{std::vector<LineCost>(numLines), {}};
  for (auto [begin, span] : spans)
    profile.linesByAddress[begin] = span.line;
  for (StringRef entry : llvm::split(report, '\n')) {
    if (!entry.consume_front("instruction "))
      continue;
    uint64_t address = 0;
    LineCost cost;
    for (uint64_t *field : {&address, &cost.runs, &cost.cycles, &cost.misses,
                            &cost.mispredicts}) {
      entry = entry.ltrim();
      entry.consumeInteger(10, *field);
    }
    auto add = [&](LineCost &sum, bool countsRuns) {
      sum.runs += countsRuns ? cost.runs : 0;
      sum.cycles += cost.cycles;
      sum.misses += cost.misses;
      sum.mispredicts += cost.mispredicts;
    };
    add(profile.total, /*countsRuns=*/true);
    // A line may be several instructions, and runs as often as its first.
    if (auto span = spans.upper_bound(address);
        span != spans.begin() && address < (--span)->second.end)
      add(profile.lines[span->second.line], address == span->first);
  }
  return profile;
}

llvm::Expected<Profile> sysy::readProfile(const Platform &platform,
                                          StringRef assembly,
                                          StringRef report) {
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  SmallVector<StringRef> lines = splitLines(assembly);
  lines.emplace_back();
  auto executable = linkAssembly(platform, addLabels(lines), *scratch);
  if (!executable)
    return executable.takeError();
  auto spans = findSpans(*executable, lines);
  if (!spans)
    return spans.takeError();
  return readReport(report, lines.size() - 1, *spans);
}

llvm::Expected<Profile> sysy::profileAssembly(Platform platform,
                                              StringRef assembly,
                                              StringRef inputFile,
                                              StringRef core) {
  platform.strictRuntime = true;
  platform.prelinked = platform.dynamic = false;
  platform.modelsThreads = platform.threads;
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  auto input = readFile(inputFile);
  if (!input)
    return input.takeError();
  if (llvm::Error error =
          writeFile(scratch->file("input"), (*input)->getBuffer()))
    return error;

  auto executable = linkAssembly(platform, assembly, *scratch);
  if (!executable)
    return executable.takeError();
  auto model = findCycleModel(core);
  if (!model)
    return model.takeError();
  auto command = getRunCommand(platform, *executable, *model + ",profile=on");
  if (!command)
    return command.takeError();
  auto run = runCaptured({.arguments = *command,
                          .inputFile = scratch->file("input"),
                          .folder = scratch->path().str(),
                          .emptyEnvironment = true,
                          .limits = kLimits});
  if (!run)
    return run.takeError();
  if (run->ending == ProcessResult::Signalled)
    return makeError("the program was killed by " + describeSignal(run->code));
  if (run->ending != ProcessResult::Exited)
    return makeError("the program ran too long, or printed too much");
  if (!llvm::sys::fs::exists(scratch->file(kModelReport)))
    return makeError("the model stopped the program: " +
                     StringRef(run->errors).trim());
  auto report = readFile(scratch->file(kModelReport));
  if (!report)
    return report.takeError();
  return readProfile(platform, assembly, (*report)->getBuffer());
}

std::vector<unsigned> sysy::readSourceLines(StringRef assembly) {
  std::vector<unsigned> result;
  unsigned current = 0;
  for (StringRef line : splitLines(assembly)) {
    SmallVector<StringRef, 4> words;
    llvm::SplitString(line, words);
    if (words.size() >= 3 && words[0] == ".loc")
      llvm::to_integer(words[2], current);
    result.push_back(isInstruction(line) ? current : 0);
  }
  return result;
}
