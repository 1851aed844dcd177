//===- Course.cpp - What a course expects of a compiler -------------------===//

#include "Testing/Course/Course.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;

constexpr SettingInfo kSettings[] = {
    {"course", "name",
     "Set the language, the layout, the machine and the comparison as a course "
     "does: contest (the default), pku, buaa2023 or buaa2025",
     SettingInfo::Always},
    {"std", "list", "The language, as for sysyc", SettingInfo::Always},
    {"stage", "lvN",
     "Keep to what PKU's course has reached at lv1 to lv9; implies "
     "--course=pku",
     SettingInfo::Staging},
    {"features", "list",
     "Switch what programs may use, as in no-recursion,overflow; "
     "'gen --list-features' shows all",
     SettingInfo::Generating},
    {"layout", "name",
     "How tests are named: contest (x.sy), pku (x.c too) or buaa "
     "(testfile*.txt)",
     SettingInfo::Finding},
    {"compare", "what", "What must be right: output, or output-and-status",
     SettingInfo::Running},
    {"emits", "kind",
     "What the compiler must write: assembly, llvm, koopa or any (the default)",
     SettingInfo::Running},
    {"reads", "file", "What a compiler with no {src} reads, in its own folder",
     SettingInfo::Running},
    {"writes", "files", "What a compiler with no {out} writes there",
     SettingInfo::Running},
    {"error-file", "file", "Where such a compiler lists a program's errors",
     SettingInfo::Running},
    {"run-with", "command",
     "Run what the compiler writes with 'cmd {out}', such as a simulator",
     SettingInfo::Running},
};

ArrayRef<SettingInfo> sysy::getCourseSettings() { return kSettings; }

/// The settings that a course's name stands for.
static std::optional<Settings> getPreset(StringRef name, bool hasSimulator) {
  if (name == "contest")
    return Settings();
  if (name == "pku")
    return Settings{{"std", "pku"}, {"layout", "pku"}, {"march", "rv32im"}};
  if (name != "buaa2023" && name != "buaa2025")
    return std::nullopt;
  // Many of these compilers write both files.
  return Settings{{"std", name.str()},
                  {"layout", "buaa"},
                  {"compare", "output"},
                  {"reads", "testfile.txt"},
                  {"writes", hasSimulator ? "mips.txt,llvm_ir.txt"
                                          : "llvm_ir.txt,mips.txt"},
                  {"error-file", "error.txt"}};
}

namespace {
/// Fills in a course, and remembers the first setting that makes no sense.
class CourseParser {
public:
  CourseParser(Settings settings, StringRef prefix)
      : settings(std::move(settings)), prefix(prefix) {}

  llvm::Expected<Course> parse();

private:
  StringRef get(StringRef name) const {
    auto found = settings.find(name);
    return found == settings.end() ? "" : StringRef(found->second).trim();
  }
  void complain(StringRef name, const Twine &complaint) {
    if (problem.empty())
      problem = ("'" + prefix + name + "'" + complaint).str();
  }
  template <typename T>
  void choose(StringRef name, T &result,
              std::initializer_list<std::pair<StringRef, T>> choices);
  std::string checkFileName(StringRef name, StringRef file);
  void applyPreset();
  void parseLanguage();

  Settings settings;
  StringRef prefix;
  Course course;
  std::string problem;
};
} // namespace

template <typename T>
void CourseParser::choose(
    StringRef name, T &result,
    std::initializer_list<std::pair<StringRef, T>> choices) {
  if (get(name).empty())
    return;
  SmallVector<StringRef> names;
  for (auto [spelling, value] : choices) {
    if (get(name).equals_insensitive(spelling)) {
      result = value;
      return;
    }
    names.push_back(spelling);
  }
  complain(name, " takes " + llvm::join(ArrayRef(names).drop_back(), ", ") +
                     " or " + names.back() + ", not '" + get(name) + "'");
}

std::string CourseParser::checkFileName(StringRef name, StringRef file) {
  if (file.contains('/') || file == "." || file == "..")
    complain(name, " takes a file's name without a folder, not '" + file + "'");
  return file.str();
}

void CourseParser::applyPreset() {
  std::string name = !get("course").empty() ? get("course").lower()
                     : get("stage").empty() ? "contest"
                                            : "pku";
  if (std::optional<Settings> preset =
          getPreset(name, !get("run-with").empty()))
    settings.merge(*preset);
  else
    complain("course", " takes contest, pku, buaa2023 or buaa2025, not '" +
                           get("course") + "'");
}

void CourseParser::parseLanguage() {
  if (StringRef stage = get("stage"); !stage.empty()) {
    stage.consume_front_insensitive("lv");
    if (stage.getAsInteger(10, course.stage) || course.stage < 1 ||
        course.stage > kLastStage)
      complain("stage", " takes lv1 to lv9, not '" + get("stage") + "'");
  }
  if (llvm::Error error = Language::parse(get("std")).moveInto(course.language))
    return complain("std", ": " + llvm::toString(std::move(error)));
  course.constructs = Constructs::of(course.language, course.stage);
  if (llvm::Error error = course.constructs.change(get("features")))
    return complain("features", ": " + llvm::toString(std::move(error)));
  course.language = course.constructs.extend(course.language);
  course.restrictsPrograms =
      course.stage || !get("features").empty() ||
      !llvm::is_contained({"", "sysy2022", "sysy2026"}, get("std"));
}

llvm::Expected<Course> CourseParser::parse() {
  applyPreset();
  parseLanguage();
  if (!get("march").empty())
    course.march = get("march");
  choose("layout", course.layout,
         {{"contest", Layout::Contest},
          {"pku", Layout::PKU},
          {"buaa", Layout::BUAA}});
  choose("compare", course.comparesStatus,
         {{"output", false}, {"output-and-status", true}});
  choose("emits", course.emits,
         {{"assembly", CodeKind::Assembly},
          {"llvm", CodeKind::LLVM},
          {"koopa", CodeKind::Koopa},
          {"any", CodeKind::Any}});
  course.reads = checkFileName("reads", get("reads"));
  course.errorFile = checkFileName("error-file", get("error-file"));
  for (StringRef file : llvm::split(get("writes"), ','))
    if (!file.trim().empty())
      course.writes.push_back(checkFileName("writes", file.trim()));
  if (llvm::is_contained(course.writes, course.reads))
    complain("writes", " names the file that the compiler reads");
  course.runWith = get("run-with");
  if (!course.runWith.empty() && course.writes.empty() &&
      !StringRef(course.runWith).contains("{out}"))
    complain("run-with", " must be a command with {out}, as in 'spim {out}'");
  if (!problem.empty())
    return makeError(problem);

  SmallString<128> here;
  std::ignore = llvm::sys::fs::current_path(here);
  course.here = here.str();
  return course;
}

llvm::Expected<Course> Course::parse(const Settings &settings,
                                     StringRef prefix) {
  return CourseParser(settings, prefix).parse();
}

std::string Course::getLanguageFlag() const {
  std::string name = language.getName();
  return name.empty() ? "" : " --std=" + quoteForShell(name);
}

CourseFlags &CourseFlags::of(Subcommand &command) {
  static std::map<const Subcommand *, CourseFlags> all;
  auto [entry, isNew] = all.try_emplace(&command, CourseFlags(command));
  if (isNew)
    entry->second.add(SettingInfo::Always);
  return entry->second;
}

CourseFlags &CourseFlags::forPrograms(Subcommand &command) {
  CourseFlags &flags = of(command);
  flags.add(SettingInfo::Staging);
  flags.add(SettingInfo::Generating);
  return flags;
}

void CourseFlags::add(SettingInfo::Use use) {
  for (const SettingInfo &setting : kSettings) {
    if (setting.use != use ||
        llvm::is_contained(llvm::make_first_range(options), &setting))
      continue;
    options.emplace_back(std::piecewise_construct, std::tuple(&setting),
                         std::tuple(StringRef(setting.name), cl::sub(command),
                                    cl::value_desc(setting.value),
                                    cl::desc(setting.description)));
  }
}

llvm::Expected<Course> CourseFlags::getCourse() const {
  Settings settings;
  for (const auto &[setting, option] : options) {
    if (option.getNumOccurrences() > 1)
      return makeError("'--" + setting->name + "' is given more than once");
    if (option.getNumOccurrences())
      settings.emplace(setting->name, option);
  }
  return Course::parse(settings, "--");
}

std::string CourseFlags::repeat(bool onlyGenerating) const {
  std::string flags;
  for (const auto &[setting, option] : options)
    if (option.getNumOccurrences() &&
        !(onlyGenerating && setting->use == SettingInfo::Running))
      flags += (" --" + setting->name + "=" + quoteForShell(option)).str();
  return flags;
}
