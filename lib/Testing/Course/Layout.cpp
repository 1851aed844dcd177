//===- Layout.cpp - How the files of a test are named ---------------------===//

#include "Testing/Course/Layout.h"
#include "Testing/Results.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::sysy;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// The `3` of `testfile3.txt`.
static std::optional<StringRef> getBUAANumber(StringRef program) {
  StringRef name = path::filename(program);
  if (name.consume_front("testfile") && name.consume_back(".txt"))
    return name;
  return std::nullopt;
}

static StringRef dropExtension(StringRef file) {
  return file.drop_back(path::extension(file).size());
}

TestFiles::TestFiles(StringRef program) : program(program) {
  std::optional<StringRef> number = getBUAANumber(program);
  if (!number) {
    input = dropExtension(program).str() + ".in";
    answer = dropExtension(program).str() + ".out";
    return;
  }
  hasStatus = false;
  StringRef folder = program.drop_back(path::filename(program).size());
  auto choose = [&](StringRef numbered, StringRef alone) {
    std::string first = (folder + numbered + *number + ".txt").str();
    std::string second = (folder + alone).str();
    return number->empty() && (fs::exists(second) || !fs::exists(first))
               ? second
               : first;
  };
  input = choose("input", "in.txt");
  answer = choose("output", "ans.txt");
}

std::string TestFiles::formatAnswer(StringRef result) const {
  return (hasStatus ? result : dropStatus(result)).str();
}

static bool isProgram(StringRef file, Layout layout) {
  if (layout == Layout::BUAA)
    return getBUAANumber(file).has_value();
  return file.ends_with(".sy") || file.ends_with(".sysy") ||
         (layout == Layout::PKU && file.ends_with(".c"));
}

static llvm::Expected<std::vector<std::string>> listFiles(StringRef folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error, false), end;
       entry != end && !error; entry.increment(error)) {
    // An archive made on macOS has a hidden `._name.sy` beside each file.
    if (path::filename(entry->path()).starts_with("."))
      entry.no_push();
    else if (!fs::is_directory(entry->path()))
      files.push_back(entry->path());
  }
  if (error)
    return makeError("cannot read '" + folder + "': " + error.message());
  return files;
}

namespace {
struct LayoutNames {
  Layout layout;
  StringRef setting, courses, owner, files;
};
} // namespace

constexpr LayoutNames kLayouts[] = {
    {Layout::Contest, "contest", "contest", "the contest's", ".sy"},
    {Layout::PKU, "pku", "pku", "PKU's", ".c or .sy"},
    {Layout::BUAA, "buaa", "buaa2023 or buaa2025", "BUAA's", "testfile*.txt"}};

/// Tells of the tests among `files` that `layout` misses, if there are any.
/// Beside tests that are found, only those with an answer count.
static std::string suggestLayout(ArrayRef<std::string> files, Layout layout,
                                 bool needsAnswer, bool isCommandLine) {
  for (const LayoutNames &other : kLayouts) {
    size_t count = llvm::count_if(files, [&](const std::string &file) {
      return isProgram(file, other.layout) && !isProgram(file, layout) &&
             (!needsAnswer || fs::exists(TestFiles(file).answer));
    });
    if (count == 0)
      continue;
    return llvm::formatv(
        "{0} test{1} in {2} layout; use {3}course{4}{5}, or {3}layout{4}{6} "
        "for the layout alone",
        count, count == 1 ? "" : "s", other.owner, isCommandLine ? "--" : "",
        isCommandLine ? "=" : ": ", other.courses, other.setting);
  }
  return "";
}

llvm::Expected<std::vector<TestProgram>>
sysy::findTests(StringRef folder, Layout layout, bool isCommandLine) {
  llvm::Expected<std::vector<std::string>> files = listFiles(folder);
  if (!files)
    return files.takeError();
  llvm::sort(*files, [&](StringRef a, StringRef b) {
    return layout == Layout::BUAA ? a.compare_numeric(b) < 0 : a < b;
  });
  std::vector<TestProgram> programs;
  for (const std::string &file : *files) {
    if (!isProgram(file, layout))
      continue;
    StringRef name = StringRef(file).drop_front(folder.size()).ltrim('/');
    // A test with a folder of its own is known by that.
    if (!name.consume_back("/testfile.txt"))
      name = dropExtension(name);
    programs.push_back({file, name.str()});
  }

  std::string hint =
      suggestLayout(*files, layout, !programs.empty(), isCommandLine);
  if (programs.empty())
    return makeError("no " + kLayouts[size_t(layout)].files + " file in '" +
                     folder + "'" + (hint.empty() ? "" : ", but ") + hint);
  if (!hint.empty())
    llvm::WithColor::warning(llvm::errs(), "sysy-test")
        << "'" << folder << "' also has " << hint << '\n';
  return programs;
}

bool sysy::isAfterStage(const TestProgram &program, unsigned stage) {
  StringRef folder = path::parent_path(program.name);
  return std::any_of(path::begin(folder), path::end(folder),
                     [&](StringRef part) {
                       unsigned level = 0;
                       return part == "perf" ||
                              (part.consume_front("lv") &&
                               !part.getAsInteger(10, level) && level > stage);
                     });
}
