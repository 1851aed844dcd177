//===- Language.h - The dialects of SysY, as sets of features ---*- C++ -*-===//
//
// The parser and the checker ask for a feature, and never for a dialect. Only
// the table in Language.cpp knows which `--std` has which features.
//
//   Language::parse("pku,for,no-while")->has(Feature::For)
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_FRONTEND_LANGUAGE_H
#define SYSY_FRONTEND_LANGUAGE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace mlir::sysy {

enum class Feature : uint8_t {
  // Parts of SysY2022 that a course may leave out.
  Floats,      ///< `float`, its literals, and the runtime's functions for it
  Putf,        ///< `putf("%d", x)`
  While,       ///< `while (c) s`
  OctalAndHex, ///< `017`, `0xF`
  Library,     ///< the runtime's functions other than `getint`
  // What many compilers accept beyond it.
  VoidParameters,   ///< `int f(void)`
  TrailingComma,    ///< `{1, 2,}`
  FloatSuffix,      ///< `1.5f`
  Include,          ///< `#include "sylib.h"`
  ConditionValues,  ///< `x = a < b`
  FloatInIntArray,  ///< `int a[1] = {1.5}`
  ConstantElements, ///< `int b[sizes[0]]`
  // What a dialect adds.
  Tensors,  ///< `tensor int a[2][2]`, `a @ b`
  For,      ///< `for (i = 0; i < n; i = i + 1) s`
  ForLists, ///< `for (i = 0, j = 0; ; ) s`
  Printf,   ///< `printf("%d\n", x);`
  Static,   ///< `static int calls = 0;`
  // What a dialect means differently.
  LineInput,   ///< `getint` drops the rest of its line
  PlainTimers, ///< `starttime` and `stoptime` are called with no argument
};

/// By default SysY2022, with the common extensions and tensors tolerated.
class Language {
public:
  Language();

  /// Reads what `--std=` takes: a list of at most one dialect, of features to
  /// add, and of features to take away, each as `no-` and its name.
  static llvm::Expected<Language> parse(llvm::StringRef list);
  static llvm::StringRef getName(Feature feature);

  /// What `parse` read; empty by default.
  std::string getName() const { return name; }
  /// Whether the feature is a part of the language proper.
  bool has(Feature feature) const { return proper >> unsigned(feature) & 1; }
  /// Whether it is accepted at all, if only without `--pedantic`.
  bool tolerates(Feature feature) const {
    return (proper | tolerated) >> unsigned(feature) & 1;
  }

private:
  uint32_t proper, tolerated;
  std::string name;
};

} // namespace mlir::sysy

#endif // SYSY_FRONTEND_LANGUAGE_H
