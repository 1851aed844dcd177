//===- Shell.cpp - Running the commands that a user gives -----------------===//

#include "Testing/Trial/Shell.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::sysy;
namespace fs = llvm::sys::fs;

/// The statuses with which a shell reports on the command that it ran.
constexpr int kCannotExecute = 126, kNotFound = 127;

std::string sysy::fillPlaceholders(StringRef command,
                                   ArrayRef<Placeholder> values) {
  std::string expanded;
  std::string openQuote;
  auto fill = [&](const Placeholder &placeholder) {
    auto [name, value] = placeholder;
    if (!command.consume_front(name))
      return false;
    // Step outside the user's quotes, if any, for the length of our own.
    std::string word = quoteForShell(value);
    expanded += word == value ? word : openQuote + word + openQuote;
    return true;
  };
  while (!command.empty()) {
    if (llvm::any_of(values, fill))
      continue;
    bool isPair = (command.front() == '\\' && openQuote != "'") ||
                  command.starts_with("${");
    StringRef next = command.take_front(isPair ? 2 : 1);
    if (next == openQuote)
      openQuote.clear();
    else if (openQuote.empty() && (next == "'" || next == "\""))
      openQuote = next;
    expanded += next;
    command = command.drop_front(next.size());
  }
  return expanded;
}

static std::string fillFolders(const Course &course, StringRef command,
                               ArrayRef<Placeholder> values) {
  SmallVector<Placeholder> all(values);
  all.emplace_back("{here}", course.here);
  if (!course.submission.empty())
    all.emplace_back("{submission}", course.submission);
  return fillPlaceholders(command, all);
}

llvm::Expected<ProcessResult> sysy::runWrapped(const Course &course,
                                               Command command) {
  if (course.wrapper.empty())
    return runCaptured(command);
  llvm::Expected<std::string> bash = findTool(Tool::Bash);
  if (!bash)
    return bash.takeError();
  std::string wrapper =
      fillFolders(course, course.wrapper, {{"{dir}", command.folder}});
  command.arguments.insert(command.arguments.begin(),
                           {*bash, "-c", wrapper + R"( "$@")", "wrapper"});
  command.emptyEnvironment = false;
  return runCaptured(command);
}

llvm::Expected<ProcessResult>
ShellCommand::run(const Course &course, Command how,
                  ArrayRef<Placeholder> values) const {
  llvm::Expected<std::string> bash = findTool(Tool::Bash);
  if (!bash)
    return bash.takeError();
  how.arguments = {
      *bash,     "-o", "pipefail", "-c", fillFolders(course, text, values),
      name.str()};
  return runWrapped(course, std::move(how));
}

bool ShellCommand::couldNotStart(const ProcessResult &result) const {
  return result.ending == ProcessResult::Exited &&
         (result.code == kCannotExecute || result.code == kNotFound) &&
         llvm::any_of(llvm::split(result.errors, '\n'), [&](StringRef line) {
           return line.consume_front(name) && line.starts_with(": ");
         });
}

void ShellCommand::linkNamedFiles(const Course &course, StringRef home,
                                  StringRef folder) const {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, " \t\n'\"=:;&|<>()");
  for (StringRef word : words) {
    word.consume_front("./");
    StringRef file = word.split('/').first;
    // What a run has left at home is not to be taken for this one's.
    bool isData = file.ends_with(".txt") || file == course.reads ||
                  file == course.errorFile ||
                  llvm::is_contained(course.writes, file);
    if (!isData && !file.empty() && fs::exists(home + "/" + file))
      std::ignore = fs::create_link(home + "/" + file, folder + "/" + file);
  }
}
