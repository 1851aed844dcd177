//===- Scheme.cpp - How an assignment is graded ---------------------------===//

#include "Testing/Grade/Scheme.h"
#include "Frontend/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

using namespace mlir;
using namespace mlir::sysy;
namespace fs = llvm::sys::fs;
namespace yaml = llvm::yaml;

/// Beside the settings of a course. A group may override those that are shared.
constexpr StringLiteral kSharedKeys[] = {"compiler", "march", "time-limit",
                                         "compile-time-limit", "memory-limit"};
constexpr StringLiteral kSchemeKeys[] = {"build", "build-time-limit", "wrapper",
                                         "groups"};
constexpr StringLiteral kGroupKeys[] = {"name", "tests", "weight", "refused",
                                        "all-or-nothing"};

namespace {
/// Reads the file's text, and remembers the first thing wrong with it.
class SchemeReader {
public:
  explicit SchemeReader(llvm::MemoryBufferRef file);

  Settings shared;
  std::vector<Settings> groups;
  std::string problem;

private:
  Settings readMapping(yaml::Node *node, ArrayRef<StringLiteral> ownKeys);
  std::string readText(yaml::Node *node);
  void checkKey(yaml::Node *node, StringRef key,
                ArrayRef<StringLiteral> ownKeys);

  llvm::SourceMgr sources;
  yaml::Stream stream;
};
} // namespace

SchemeReader::SchemeReader(llvm::MemoryBufferRef file) : stream(file, sources) {
  sources.setDiagHandler(
      [](const llvm::SMDiagnostic &error, void *first) {
        if (auto &text = *static_cast<std::string *>(first); text.empty())
          text = (error.getFilename() + ":" + Twine(error.getLineNo()) + ": " +
                  error.getMessage())
                     .str();
      },
      &problem);
  shared = readMapping(stream.begin()->getRoot(), kSchemeKeys);
}

std::string SchemeReader::readText(yaml::Node *node) {
  SmallString<64> storage;
  if (auto *scalar = dyn_cast_if_present<yaml::ScalarNode>(node))
    return scalar->getValue(storage).str();
  if (auto *block = dyn_cast_if_present<yaml::BlockScalarNode>(node))
    return block->getValue().str();
  stream.printError(node, "expected a word or a command; one that starts with "
                          "a brace needs quotes");
  return "";
}

void SchemeReader::checkKey(yaml::Node *node, StringRef key,
                            ArrayRef<StringLiteral> ownKeys) {
  SmallVector<StringRef> known(ownKeys);
  llvm::append_range(known, kSharedKeys);
  for (const SettingInfo &setting : getCourseSettings())
    known.push_back(setting.name);
  if (llvm::is_contained(known, key))
    return;
  SpellingGuess guess(key);
  for (StringRef candidate : known)
    guess.consider(candidate);
  stream.printError(node,
                    "unknown key " + quote(key) + "; " +
                        (guess.getBest().empty()
                             ? "here the keys are " + llvm::join(known, ", ")
                             : "did you mean " + quote(guess.getBest()) + "?"));
}

Settings SchemeReader::readMapping(yaml::Node *node,
                                   ArrayRef<StringLiteral> ownKeys) {
  Settings settings;
  auto *mapping = dyn_cast_if_present<yaml::MappingNode>(node);
  if (!mapping) {
    stream.printError(node, "expected lines of the form 'key: value'");
    return settings;
  }
  for (yaml::KeyValueNode &entry : *mapping) {
    const std::string key = readText(entry.getKey());
    checkKey(entry.getKey(), key, ownKeys);
    if (key != "groups") {
      if (!settings.emplace(key, readText(entry.getValue())).second)
        stream.printError(entry.getKey(), quote(key) + " is given twice");
    } else if (auto *list =
                   dyn_cast_if_present<yaml::SequenceNode>(entry.getValue())) {
      for (yaml::Node &group : *list)
        groups.push_back(readMapping(&group, kGroupKeys));
    } else {
      stream.printError(entry.getKey(), "each group starts with a '-'");
    }
  }
  return settings;
}

static llvm::Error readNumber(Settings &settings, const char *key,
                              double &number) {
  const std::string &text = settings[key];
  if (!text.empty() &&
      (!llvm::to_float(text, number) || !(number >= 0 && number <= 1e9)))
    return makeError(quote(key) + " takes a number that is not negative, not " +
                     quote(text));
  return llvm::Error::success();
}

static llvm::Error readSwitch(Settings &settings, const char *key, bool &isOn) {
  const std::string &text = settings[key];
  std::optional<bool> value = text.empty() ? false : yaml::parseBool(text);
  if (!value)
    return makeError(quote(key) + " takes true or false, not " + quote(text));
  isOn = *value;
  return llvm::Error::success();
}

static llvm::Error findGroupTests(TestGroup &group, StringRef tests,
                                  const Course &course) {
  SmallString<128> path(tests);
  llvm::sys::path::make_absolute(course.here, path);
  if (fs::is_regular_file(path))
    group.tests = {{path.str().str(), llvm::sys::path::stem(path).str()}};
  else if (llvm::Error error =
               findTests(path, course.layout, /*isCommandLine=*/false)
                   .moveInto(group.tests))
    return error;
  for (const TestProgram &test : group.tests) {
    auto answer = test.readExpected();
    if (!answer)
      return answer.takeError();
    if (!*answer && !group.isRefused)
      return makeError("'" + test.path +
                       "' has no answer; 'sysy-test bless' writes one");
  }
  return llvm::Error::success();
}

static llvm::Expected<TestGroup> readGroup(Settings settings,
                                           const Course &shared) {
  llvm::Expected<Course> course = Course::parse(settings, "");
  if (!course)
    return course.takeError();
  course->here = shared.here;
  course->wrapper = shared.wrapper;
  for (const char *key : {"tests", "compiler"})
    if (settings[key].empty())
      return makeError(quote(key) + " is missing");

  TestGroup group{settings["name"]};
  RunnerOptions &options = group.options;
  options.compiler = settings["compiler"];
  options.platform.march = course->march;
  options.course = std::make_shared<Course>(*course);
  auto memoryMiB = double(options.limits.memoryMiB);
  for (auto [key, number] : {std::pair("weight", &group.weight),
                             {"time-limit", &options.limits.seconds},
                             {"compile-time-limit", &options.compileSeconds},
                             {"memory-limit", &memoryMiB}})
    if (llvm::Error error = readNumber(settings, key, *number))
      return error;
  options.limits.memoryMiB = uint64_t(std::ceil(memoryMiB));
  for (auto [key, isOn] : {std::pair("refused", &group.isRefused),
                           {"all-or-nothing", &group.isAllOrNothing}})
    if (llvm::Error error = readSwitch(settings, key, *isOn))
      return error;
  if (llvm::Error error = Runner::create(options).takeError())
    return error;
  if (llvm::Error error = findGroupTests(group, settings["tests"], *course))
    return error;
  return group;
}

static uint64_t mix(uint64_t hash, StringRef text) {
  return llvm::xxh3_64bits(llvm::utohexstr(hash) + ":" + text.str());
}

uint64_t sysy::fingerprintFiles(StringRef path) {
  std::vector<std::string> files{path.str()};
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path, error, false), end;
       entry != end && !error; entry.increment(error))
    files.push_back(entry->path());
  llvm::sort(files);
  uint64_t hash = 0;
  for (const std::string &file : files) {
    hash = mix(hash, StringRef(file).drop_front(path.size()));
    if (fs::get_file_type(file, /*Follow=*/file == path) ==
        fs::file_type::regular_file)
      if (auto digest = fs::md5_contents(file))
        hash = mix(hash, digest->digest());
  }
  return hash;
}

llvm::Expected<Scheme> Scheme::read(StringRef path) {
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  SchemeReader reader(**file);
  if (!reader.problem.empty())
    return makeError(reader.problem);
  if (reader.groups.empty())
    return makeError(path + ": there are no 'groups' of tests");

  Scheme scheme;
  SmallString<128> folder(path);
  std::ignore = fs::make_absolute(folder);
  scheme.course.here = llvm::sys::path::parent_path(folder);
  scheme.course.wrapper = reader.shared["wrapper"];
  scheme.build = reader.shared["build"];
  scheme.fingerprint = mix(0, (*file)->getBuffer());
  if (llvm::Error error =
          readNumber(reader.shared, "build-time-limit", scheme.buildSeconds))
    return makeError(path + ": " + toString(std::move(error)));

  llvm::StringSet<> names;
  for (Settings &settings : reader.groups) {
    settings.insert(reader.shared.begin(), reader.shared.end());
    if (settings["name"].empty())
      settings["name"] = settings["tests"];
    llvm::Expected<TestGroup> group = readGroup(settings, scheme.course);
    if (!group)
      return makeError(path + ": in the group " + quote(settings["name"]) +
                       ", " + toString(group.takeError()));
    if (!names.insert(group->name).second)
      return makeError(path + ": two groups are called " + quote(group->name));
    for (const TestProgram &test : group->tests) {
      const TestFiles files(test.path);
      for (const std::string &each :
           {files.program, files.input, files.answer, files.input + ".xz",
            files.answer + ".xz"})
        scheme.fingerprint =
            mix(scheme.fingerprint + fingerprintFiles(each), test.name);
    }
    scheme.groups.push_back(std::move(*group));
  }
  return scheme;
}
