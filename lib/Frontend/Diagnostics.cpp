//===- Diagnostics.cpp - Errors, warnings and remarks ---------------------===//

#include "SysY/Frontend/Diagnostics.h"

#include "MessagePrinter.h"
#include "Wording.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Location.h"

using namespace mlir;
using namespace mlir::sysy;

/// More errors than this are mostly echoes of the first ones.
static constexpr unsigned kMaxErrorsShown = 20;
static constexpr unsigned kMaxWarningsShown = 100;
/// Each phase finds errors all over the file, so more are kept than are shown,
/// for those shown to be the first in the file.
static constexpr unsigned kMaxErrorsKept = 50;

static void place(Message &message, SourceRange where) {
  if (!message.source)
    return;
  message.file = message.source->getName();
  message.position = message.source->getLineColumn(where.begin);
  message.range = where;
}

static void place(Message &message, Location where) {
  auto location = where->findInstanceOf<FileLineColLoc>();
  if (!location || !message.source)
    return;
  message.file = location.getFilename().str();
  if (location.getLine() == 0)
    return;
  message.position = {location.getLine(), location.getColumn()};
  if (message.file == message.source->getName())
    if (auto offset = message.source->getOffset(*message.position))
      message.range = {*offset, *offset};
}

Message &Message::note(const Twine &note) {
  Message &added = notes.emplace_back();
  added.severity = Severity::Note;
  added.text = note.str();
  added.source = source;
  return *this;
}

Message &Message::note(SourceRange where, const Twine &note) {
  place(this->note(note).notes.back(), where);
  return *this;
}

Message &Message::note(Location where, const Twine &note) {
  place(this->note(note).notes.back(), where);
  return *this;
}

Message &Message::fix(SourceRange where, const Twine &replacement) {
  fixes.push_back({where, replacement.str()});
  return *this;
}

Message &Diagnostics::add(Severity severity, const Twine &text) {
  bool isWarning = severity == Severity::Warning;
  bool isKept = true;
  if (isWarning && options.ignoreWarnings) {
    isKept = false;
  } else if (severity == Severity::Error ||
             (isWarning && options.warningsAsErrors)) {
    severity = Severity::Error;
    isKept = ++numErrors <= kMaxErrorsKept;
  } else if (isWarning) {
    isKept = ++numWarnings <= kMaxWarningsShown;
  }
  if (!isKept)
    return discarded = Message();

  Message &message = waiting.emplace_back();
  message.severity = severity;
  message.text = text.str();
  if (isWarning && severity == Severity::Error)
    message.text += " [-Werror]";
  message.file = source.getName();
  message.source = &source;
  return message;
}

Message &Diagnostics::error(SourceRange where, const Twine &text) {
  Message &message = add(Severity::Error, text);
  place(message, where);
  return message;
}

Message &Diagnostics::warning(SourceRange where, const Twine &text) {
  Message &message = add(Severity::Warning, text);
  place(message, where);
  return message;
}

Message &Diagnostics::report(Severity severity, Location where,
                             const Twine &text) {
  Message &message = add(severity, text);
  place(message, where);
  return message;
}

Message &Diagnostics::report(Severity severity, const Twine &text) {
  return add(severity, text);
}

static Severity convert(DiagnosticSeverity severity) {
  switch (severity) {
  case DiagnosticSeverity::Note:
    return Severity::Note;
  case DiagnosticSeverity::Remark:
    return Severity::Remark;
  case DiagnosticSeverity::Warning:
    return Severity::Warning;
  case DiagnosticSeverity::Error:
    return Severity::Error;
  }
  llvm_unreachable("unknown severity");
}

Message &Diagnostics::report(Diagnostic &diagnostic) {
  Message &message = report(convert(diagnostic.getSeverity()),
                            diagnostic.getLocation(), diagnostic.str());
  for (Diagnostic &note : diagnostic.getNotes())
    message.note(note.getLocation(), note.str());
  return message;
}

bool Diagnostics::isFull() const { return numErrors >= kMaxErrorsKept; }

void Diagnostics::sortByPosition() {
  auto offsetOf = [](const Message &message) {
    return message.range ? message.range->begin : 0;
  };
  llvm::stable_sort(waiting, [&](const Message &a, const Message &b) {
    return offsetOf(a) < offsetOf(b);
  });
}

std::vector<Message> Diagnostics::takeMessagesToShow() {
  std::vector<Message> shown;
  for (Message &message : waiting) {
    if (numErrorsShown == kMaxErrorsShown)
      break;
    numErrorsShown += message.severity == Severity::Error;
    shown.push_back(std::move(message));
  }
  waiting.clear();
  return shown;
}

void Diagnostics::flush() {
  if (options.json)
    return;
  for (const Message &message : takeMessagesToShow())
    printAsText(message, options.color, os);
  os.flush();
}

void Diagnostics::finish() {
  if (std::exchange(finished, true))
    return;
  std::vector<Message> shown = takeMessagesToShow();
  auto addClosingNote = [&](const Twine &text) {
    Message &note = shown.emplace_back();
    note.severity = Severity::Note;
    note.text = text.str();
    note.file = source.getName();
  };
  if (numErrors > kMaxErrorsShown)
    addClosingNote("too many errors; only the first " + Twine(kMaxErrorsShown) +
                   " are shown");
  else if (numWarnings > kMaxWarningsShown)
    addClosingNote(countOf(numWarnings - kMaxWarningsShown, "more warning") +
                   " not shown");

  if (options.json)
    printAsJSON(shown, os);
  else
    for (const Message &message : shown)
      printAsText(message, options.color, os);
  os.flush();
}
