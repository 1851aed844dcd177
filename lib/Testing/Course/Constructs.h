//===- Constructs.h - What a student's compiler can take so far -----------===//
//
// Finer than the features of a language: every dialect has `if`, but a compiler
// in its third week does not. Users call these features too.
//
//   --stage=lv8 --features=no-recursion,overflow
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TESTING_COURSE_CONSTRUCTS_H
#define SYSY_LIB_TESTING_COURSE_CONSTRUCTS_H

#include "SysY/Frontend/AST.h"
#include "SysY/Frontend/Language.h"

#include "mlir/Support/LLVM.h"

namespace mlir::sysy {

inline constexpr unsigned kLastStage = 9;
/// As many arguments as MIPS passes in registers.
inline constexpr size_t kFewArguments = 4;

/// Constructs.cpp describes each. One needs only those before it.
// clang-format off
enum class Construct : uint8_t {
  Comments, OctalAndHex, Printf,
  Arithmetic, Comparisons, Logic, ConditionValues, Overflow,
  Constants, Variables, DeadCode,
  Blocks, Shadowing, ExpressionStatements,
  If, ShortCircuit,
  While, For, ForLists, Break, Continue,
  Functions, Recursion, ManyArguments, Globals, Static,
  Input, InputValues, Library,
  Arrays, Matrices, HigherRanks, ArrayParameters, PartialInitialisers, Floats
};
// clang-format on

class Constructs {
public:
  constexpr Constructs(std::initializer_list<Construct> members = {}) {
    for (Construct member : members)
      add(member);
  }

  /// What the tests of the language's course use by `stage`, or in the end if
  /// that is 0.
  static Constructs of(const Language &language, unsigned stage = 0);
  /// Those that show in a checked program. `Overflow` never does.
  static Constructs findIn(const ast::Program &program,
                           const SourceFile &source);

  /// Adds each name in a list with all that it needs, or after `no-` takes it
  /// away with all that needs it.
  llvm::Error change(StringRef list);
  /// `language`, with the features that these need and it lacks.
  Language extend(const Language &language) const;

  constexpr void add(Construct member) { bits |= bitOf(member); }
  bool has(Construct member) const { return bits & bitOf(member); }
  bool empty() const { return bits == 0; }
  Constructs operator|(Constructs other) const;
  Constructs operator-(Constructs other) const;

  /// The names, with commas between them.
  std::string str() const;
  /// A line for every construct, which says whether it is one of these.
  std::string formatTable() const;

private:
  static constexpr uint64_t bitOf(Construct member) {
    return uint64_t{1} << unsigned(member);
  }
  void remove(Construct member);

  uint64_t bits = 0;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_COURSE_CONSTRUCTS_H
