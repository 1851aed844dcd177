//===- Course.h - What a course expects of a compiler ---------------------===//
//
// A course is a name for a few settings, each of which may also be given alone.
// The command line and a grading scheme spell them alike:
//
//   --course=buaa2023 --writes=mips.txt        course: buaa2023
//                                              writes: mips.txt
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TESTING_COURSE_COURSE_H
#define SYSY_LIB_TESTING_COURSE_COURSE_H

#include "SysY/Frontend/Language.h"
#include "SysY/Testing/Subcommand.h"
#include "Testing/Course/Constructs.h"
#include "Testing/Course/Layout.h"

#include <list>

namespace mlir::sysy {

/// The kinds of code that a compiler may write.
enum class CodeKind : uint8_t { Any, Assembly, LLVM, Koopa };

/// Values by the names of their settings.
using Settings = std::map<std::string, std::string, std::less<>>;

struct Course {
  /// An error starts with the setting's name, in quotes and after `prefix`.
  static llvm::Expected<Course> parse(const Settings &settings,
                                      StringRef prefix);

  /// What tells `sysyc` the language, after a space; nothing by default.
  std::string getLanguageFlag() const;

  Language language;
  std::string march = kBaseArch.str();
  Layout layout = Layout::Contest;
  bool comparesStatus = true;
  CodeKind emits = CodeKind::Any;

  /// The files of a compiler whose command has no `{src}`, or no `{out}`. It
  /// has written the first of `writes` that is not empty.
  std::string reads;
  std::vector<std::string> writes;
  /// Where such a compiler lists a program's errors.
  std::string errorFile;
  /// What runs the compiler's output, in place of the linker and QEMU.
  std::string runWith;

  /// How far a student has come; 0 if that is not said.
  unsigned stage = 0;
  /// What random and reduced programs may use.
  Constructs constructs;
  /// Whether that is less than the contest's language.
  bool restrictsPrograms = false;

  /// The folder that `{here}` stands for.
  std::string here;
  /// In grading, the built copy of the submission, and what every command that
  /// runs a student's code starts with.
  std::string submission, wrapper;
};

struct SettingInfo {
  /// Which subcommands have it.
  enum Use : uint8_t { Always, Finding, Running, Generating, Staging };

  StringLiteral name, value, description;
  Use use;
};

ArrayRef<SettingInfo> getCourseSettings();

/// The options of one subcommand that make up a course. The flags that find
/// tests, run them and generate them each add their part.
class CourseFlags {
public:
  static CourseFlags &of(Subcommand &command);
  /// With the options that say what a program may use.
  static CourseFlags &forPrograms(Subcommand &command);

  void add(SettingInfo::Use use);
  llvm::Expected<Course> getCourse() const;
  /// The options that the user gave, each after a space: all of them, or only
  /// those that decide a random program.
  std::string repeat(bool onlyGenerating = false) const;

private:
  explicit CourseFlags(Subcommand &command) : command(command) {}

  Subcommand &command;
  std::list<std::pair<const SettingInfo *, llvm::cl::opt<std::string>>> options;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_COURSE_COURSE_H
