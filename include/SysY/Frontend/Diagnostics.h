//===- Diagnostics.h - Errors, warnings and remarks -------------*- C++ -*-===//
//
// Everything that the compiler says about a program goes through one engine,
// which prints it as Clang does, or as JSON:
//
//   diagnostics.error(use, "redefinition of 'x'").note(first, "it is here");
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_FRONTEND_DIAGNOSTICS_H
#define SYSY_FRONTEND_DIAGNOSTICS_H

#include "SysY/Frontend/SourceFile.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

#include <deque>

namespace mlir {
class Diagnostic;
class Location;
} // namespace mlir

namespace mlir::sysy {

enum class Severity : uint8_t { Note, Remark, Warning, Error };

/// An edit that mends the program: `text` takes the place of `range`.
struct FixIt {
  SourceRange range;
  std::string text;
};

/// One diagnostic, with its notes. Each method returns the message itself.
struct Message {
  /// Adds a note at a place in the source, at an op's location, or nowhere.
  Message &note(SourceRange where, const llvm::Twine &note);
  Message &note(Location where, const llvm::Twine &note);
  Message &note(const llvm::Twine &note);
  /// Suggests an edit. An empty range inserts, and an empty text deletes.
  Message &fix(SourceRange where, const llvm::Twine &replacement);

  Severity severity = Severity::Error;
  std::string text;
  /// Empty if the message is about no file in particular.
  std::string file;
  /// Absent if the message is about the file as a whole.
  std::optional<LineColumn> position;
  /// What to underline. Absent unless the place is in `source`.
  std::optional<SourceRange> range;
  std::vector<FixIt> fixes;
  std::vector<Message> notes;
  const SourceFile *source = nullptr;
};

struct DiagnosticOptions {
  bool ignoreWarnings = false;   ///< -w
  bool warningsAsErrors = false; ///< -Werror
  bool json = false;             ///< --diagnostics=json
  /// Colour the text. Pass `llvm::errs().has_colors()` for a terminal's sake.
  bool color = false;
};

/// Collects messages about one file. They wait for `flush`, so that notes can
/// still be added to them.
class Diagnostics {
public:
  Diagnostics(const SourceFile &source, llvm::raw_ostream &os,
              DiagnosticOptions options = {})
      : source(source), os(os), options(options) {}
  Diagnostics(const Diagnostics &) = delete;
  Diagnostics &operator=(const Diagnostics &) = delete;
  ~Diagnostics() { finish(); }

  const SourceFile &getSource() const { return source; }

  Message &error(SourceRange where, const llvm::Twine &text);
  Message &warning(SourceRange where, const llvm::Twine &text);
  /// Reports at an op's location, quoting the line if it is in our file.
  Message &report(Severity severity, Location where, const llvm::Twine &text);
  /// Reports on the file as a whole.
  Message &report(Severity severity, const llvm::Twine &text);
  /// Reports one of MLIR's diagnostics, with its notes.
  Message &report(Diagnostic &diagnostic);

  /// Warnings count under -Werror.
  bool hasErrors() const { return numErrors != 0; }
  unsigned getNumErrors() const { return numErrors; }
  /// Whether there are so many errors that looking for more is pointless.
  bool isFull() const;

  /// Puts the waiting messages in the order of the source.
  void sortByPosition();
  /// Prints the waiting messages. JSON is one array, so it waits for `finish`.
  void flush();
  /// Prints all that is left. The destructor does so if nobody else has.
  void finish();

private:
  Message &add(Severity severity, const llvm::Twine &text);
  std::vector<Message> takeMessagesToShow();

  const SourceFile &source;
  llvm::raw_ostream &os;
  DiagnosticOptions options;
  std::deque<Message> waiting;
  /// Takes the notes of a message that will not be shown.
  Message discarded;
  unsigned numErrors = 0;
  unsigned numWarnings = 0;
  unsigned numErrorsShown = 0;
  bool finished = false;
};

} // namespace mlir::sysy

#endif // SYSY_FRONTEND_DIAGNOSTICS_H
