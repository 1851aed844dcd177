//===- Suite.cpp - Test programs and their answers ------------------------===//

#include "SysY/Testing/Suite.h"
#include "Testing/Course/Course.h"
#include "Testing/Results.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

static StringRef dropExtension(StringRef path) {
  return path.drop_back(llvm::sys::path::extension(path).size());
}

/// The contents of `path`, or of `path.xz`, if either exists.
static llvm::Expected<std::optional<std::string>>
readPerhapsPacked(const std::string &path) {
  if (fs::exists(path)) {
    auto buffer = readFile(path);
    if (!buffer)
      return buffer.takeError();
    return (*buffer)->getBuffer().str();
  }
  if (!fs::exists(path + ".xz"))
    return std::nullopt;
  llvm::Expected<std::string> xz = findTool(Tool::Xz);
  if (!xz)
    return xz.takeError();
  auto unpacked = runCaptured({{*xz, "-dc", "--", path + ".xz"}});
  if (!unpacked)
    return unpacked.takeError();
  if (!unpacked->succeeded())
    return makeError(StringRef(unpacked->errors).rtrim());
  return std::move(unpacked->output);
}

std::string TestProgram::getSibling(StringRef extension) const {
  return (dropExtension(path) + extension).str();
}

llvm::Expected<std::string>
TestProgram::getInputFile(const ScratchFolder &scratch) const {
  auto input = readPerhapsPacked(TestFiles(path).input);
  if (!input)
    return input.takeError();
  std::string file = scratch.file("program.in");
  if (llvm::Error error = writeFile(file, std::move(*input).value_or("")))
    return error;
  return file;
}

llvm::Expected<std::optional<std::string>> TestProgram::readExpected() const {
  const TestFiles files(path);
  auto answer = readPerhapsPacked(files.answer);
  if (answer && *answer && !files.hasStatus)
    return formatResult(**answer, 0);
  return answer;
}

llvm::Expected<Outcome>
TestProgram::run(const Runner &runner,
                 const std::optional<std::string> &expected,
                 const ScratchFolder &scratch, StringRef plugin) const {
  llvm::Expected<std::string> input = getInputFile(scratch);
  if (!input)
    return input.takeError();
  llvm::Expected<Outcome> outcome =
      runner.runFile(path, *input, scratch, plugin);
  if (!outcome)
    return outcome;
  if (expected)
    expectResult(*outcome, *expected,
                 TestFiles(path).hasStatus &&
                     runner.getOptions().course->comparesStatus);
  // Outcomes are kept to the end of a suite, and these may be large.
  std::string().swap(outcome->result);
  std::string().swap(outcome->message);
  return outcome;
}

SuiteFlags::SuiteFlags(Subcommand &command)
    : paths(cl::Positional, cl::ZeroOrMore, cl::sub(command),
            cl::desc("<folder or program>...")),
      filter("filter", cl::sub(command), cl::value_desc("regex"),
             cl::desc("Only the programs whose name matches")),
      shortFilter("k", cl::aliasopt(filter), cl::NotHidden,
                  cl::desc("Short for --filter")),
      command(command) {
  CourseFlags::of(command).add(SettingInfo::Finding);
  CourseFlags::of(command).add(SettingInfo::Staging);
}

llvm::Expected<std::vector<TestProgram>> SuiteFlags::findPrograms() const {
  llvm::Expected<Course> course = CourseFlags::of(command).getCourse();
  if (!course)
    return course.takeError();
  if (paths.empty())
    return makeError("name a folder of tests, or a .sy file");
  std::vector<TestProgram> programs;
  bool isOnlyPath = paths.size() == 1;
  for (const std::string &path : paths) {
    if (fs::is_regular_file(path)) {
      StringRef name = isOnlyPath ? llvm::sys::path::filename(path) : path;
      programs.push_back({path, dropExtension(name).str()});
      continue;
    }
    auto found = findTests(path, course->layout);
    if (!found)
      return found.takeError();
    for (TestProgram &program : *found)
      if (!course->stage || !isAfterStage(program, course->stage))
        programs.push_back(
            {program.path,
             isOnlyPath ? program.name : dropExtension(program.path).str()});
  }
  if (programs.empty())
    return makeError("every test in '" + paths.front() +
                     "' is of a later stage");
  if (!isOnlyPath)
    llvm::sort(programs, [](const TestProgram &a, const TestProgram &b) {
      return a.path < b.path;
    });
  if (filter.empty())
    return programs;

  llvm::Regex pattern(filter);
  if (std::string problem; !pattern.isValid(problem))
    return makeError("bad filter '" + filter + "': " + problem);
  llvm::erase_if(programs, [&](const TestProgram &program) {
    return !pattern.match(program.name);
  });
  if (programs.empty())
    return makeError("no program's name matches '" + filter + "'");
  return programs;
}

KeepFlag::KeepFlag(Subcommand &command)
    : folder("keep", cl::sub(command), cl::value_desc("folder"),
             cl::desc("Save each program's assembly and executable here")) {}

llvm::Error KeepFlag::keep(const ScratchFolder &scratch,
                           const Twine &name) const {
  if (folder.empty())
    return llvm::Error::success();
  if (llvm::Error error = createFolder(folder))
    return error;
  std::string stem = name.str();
  llvm::replace(stem, '/', '_');
  for (auto [file, extension, kind] :
       {std::tuple("program.s", ".s", FileKind::Data),
        std::tuple("program", ".elf", FileKind::Executable)}) {
    // A step that failed has left no file.
    auto contents = llvm::MemoryBuffer::getFile(scratch.file(file));
    if (!contents)
      continue;
    if (llvm::Error error = writeFile(folder + "/" + stem + extension,
                                      (*contents)->getBuffer(), kind))
      return error;
  }
  return llvm::Error::success();
}
