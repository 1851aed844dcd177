//===- Syntax.h - Koopa's text as a tree ------------------------*- C++ -*-===//
//
// Every piece of text is a view of the file, and so knows its own place.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_KOOPA_SYNTAX_H
#define SYSY_LIB_KOOPA_SYNTAX_H

#include "SysY/Frontend/SourceFile.h"

#include "mlir/IR/Diagnostics.h"

#include <vector>

namespace mlir::sysy::koopa {

/// `i32`, under layers from the outermost in: `*[i32, 3]` is {kPointer, 3}.
struct DataType {
  static constexpr int64_t kPointer = 0;

  bool isInt() const { return layers.empty(); }
  bool isPointer() const { return !isInt() && layers.front() == kPointer; }
  bool isArray() const { return !isInt() && !isPointer(); }
  /// What it points to, or holds.
  DataType getInner() const { return {{layers.begin() + 1, layers.end()}}; }
  DataType getPointerTo() const;
  /// The room that it takes, in ints. A pointer takes two on every target.
  int64_t countWords() const;
  std::string str() const;
  bool operator==(const DataType &) const = default;

  std::vector<int64_t> layers = {};
};

/// A name, a number, `undef`, `zeroinit` or an aggregate.
struct Atom {
  bool isName() const { return text.front() == '@' || text.front() == '%'; }
  bool isAggregate() const { return text == "{"; }

  StringRef text;
  std::optional<int32_t> number = {};
  std::vector<Atom> elements = {};
};

struct Parameter {
  /// Empty in a `decl`.
  StringRef name;
  DataType type;
};

/// A callee or the target of a branch, with its arguments.
struct Application {
  StringRef name;
  std::vector<Atom> arguments = {};
};

struct Statement {
  /// Empty if it names none.
  StringRef result;
  StringRef op = {};
  DataType type = {};
  std::vector<Atom> operands = {};
  std::vector<Application> targets = {};
};

struct BasicBlock {
  StringRef name;
  std::vector<Parameter> parameters = {};
  /// The last is the terminator.
  std::vector<Statement> statements = {};
};

/// A global, a declaration or a function.
struct Definition {
  StringRef name;
  /// The global's, or the result's.
  std::optional<DataType> type = {};
  /// Only a global has one.
  std::optional<Atom> initializer = {};
  std::vector<Parameter> parameters = {};
  std::vector<BasicBlock> blocks = {};
};

/// Turns a piece of the file into a location.
struct Locator {
  Location operator()(StringRef piece) const;

  const SourceFile &file;
  MLIRContext &context;
};

/// The text from its first token on.
StringRef skipSpace(StringRef text);

FailureOr<std::vector<Definition>> parse(const Locator &locate);

} // namespace mlir::sysy::koopa

#endif // SYSY_LIB_KOOPA_SYNTAX_H
