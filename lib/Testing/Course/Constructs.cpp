//===- Constructs.cpp - What a student's compiler can take so far ---------===//

#include "Testing/Course/Constructs.h"
#include "SysY/Toolchain/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sysy;
using enum Construct;

namespace {
struct ConstructInfo {
  Construct construct;
  StringRef name;
  /// The chapter of PKU's course that brings it, or would.
  unsigned stage;
  StringRef example;
  Constructs needs = {};
  /// Set if only some languages have it.
  std::optional<Feature> feature = {};
};
} // namespace

constexpr Constructs kLoopNeeds = {Blocks, Variables, Arithmetic, Comparisons};

// clang-format off
constexpr ConstructInfo kConstructs[] = {
    {Comments, "comments", 1, "// and /* */"},
    {OctalAndHex, "octal-and-hex", 1, "017, 0xF", {}, Feature::OctalAndHex},
    {Printf, "printf", 1, R"(printf("%d\n", x);)", {}, Feature::Printf},
    {Arithmetic, "arithmetic", 3, "+ - * / % and signs"},
    {Comparisons, "comparisons", 3, "< <= > >= == !="},
    {Logic, "logic", 3, "! && ||"},
    {ConditionValues, "condition-values", 3, "(a < b) + !c", {},
     Feature::ConditionValues},
    {Overflow, "overflow", 3, "arithmetic that wraps", {Arithmetic}},
    {Constants, "constants", 4, "const int n = 2;"},
    {Variables, "variables", 4, "int x; x = 2;"},
    {DeadCode, "dead-code", 4, "statements after return, break or continue"},
    {Blocks, "blocks", 5, "{ } inside a function"},
    {Shadowing, "shadowing", 5, "int x; { int x; }", {Blocks, Variables}},
    {ExpressionStatements, "expression-statements", 5, "x + 1; and ; alone"},
    {If, "if", 6, "if and else", {Blocks}},
    {ShortCircuit, "short-circuit", 6, "x != 0 && 9 / x, x || f()", {Logic}},
    {While, "while", 7, "while (i < n)", kLoopNeeds, Feature::While},
    {For, "for", 7, "for (i = 0; i < n; i = i + 1)", kLoopNeeds, Feature::For},
    {ForLists, "for-lists", 7, "for (i = 0, j = 0; ; )", {For},
     Feature::ForLists},
    {Break, "break", 7, "break;"},
    {Continue, "continue", 7, "continue;"},
    {Functions, "functions", 8, "functions beside main", {Variables}},
    {Recursion, "recursion", 8, "a function that calls itself",
     {Functions, If, Arithmetic, Comparisons}},
    {ManyArguments, "many-arguments", 8, "more than four", {Functions}},
    {Globals, "globals", 8, "declarations outside a function", {Variables}},
    {Static, "static", 8, "static int calls;", {Variables}, Feature::Static},
    {Input, "input", 8, "x = getint();", {Variables}},
    {InputValues, "input-values", 8, "int x = getint();", {Input}},
    {Library, "library", 8, "putint, putch, putarray", {}, Feature::Library},
    {Arrays, "arrays", 9, "int a[2];", {Variables}},
    {Matrices, "matrices", 9, "int a[2][3];", {Arrays}},
    {HigherRanks, "higher-ranks", 9, "int a[2][3][4];", {Matrices}},
    {ArrayParameters, "array-parameters", 9, "int f(int a[])",
     {Arrays, Functions}},
    {PartialInitialisers, "partial-initialisers", 9, "int a[2][2] = {1};",
     {Arrays}},
    {Floats, "floats", 9, "float x = 0.5;", {Variables, Arithmetic},
     Feature::Floats},
};
// clang-format on

/// What each course's rules keep out of its tests, though `sysyc` takes it.
constexpr std::pair<StringRef, StringRef> kLeftOut[] = {
    {"pku", "no-overflow"},
    {"buaa2023",
     "no-overflow,no-higher-ranks,no-partial-initialisers,no-input-values"},
    {"buaa2025", "no-overflow,no-matrices,no-partial-initialisers"}};

Constructs Constructs::operator|(Constructs other) const {
  other.bits |= bits;
  return other;
}

Constructs Constructs::operator-(Constructs other) const {
  other.bits = bits & ~other.bits;
  return other;
}

void Constructs::remove(Construct member) {
  bits &= ~bitOf(member);
  for (const ConstructInfo &info : kConstructs)
    if (!(info.needs - *this).empty())
      bits &= ~bitOf(info.construct);
}

Constructs Constructs::of(const Language &language, unsigned stage) {
  Constructs result;
  for (const ConstructInfo &info : kConstructs)
    if ((stage == 0 || info.stage <= stage) && (info.needs - result).empty() &&
        (!info.feature || language.has(*info.feature)))
      result.add(info.construct);
  std::string name = language.getName();
  for (auto [dialect, changes] : kLeftOut)
    if (llvm::is_contained(llvm::split(name, ','), dialect))
      llvm::cantFail(result.change(changes));
  return result;
}

llvm::Error Constructs::change(StringRef list) {
  SmallVector<StringRef> words;
  llvm::SplitString(list, words, ", ");
  for (StringRef word : words) {
    StringRef name = word;
    bool isRemoved = name.consume_front("no-");
    const ConstructInfo *found =
        llvm::find_if(kConstructs, [&](const ConstructInfo &info) {
          return info.name == name;
        });
    if (found == std::end(kConstructs))
      return makeError("unknown feature '" + word +
                       "'; 'sysy-test gen --list-features' shows them, and "
                       "'no-' before one switches it off");
    if (isRemoved) {
      remove(found->construct);
      continue;
    }
    add(found->construct);
    for (const ConstructInfo &info : llvm::reverse(kConstructs))
      if (has(info.construct))
        bits |= info.needs.bits;
  }
  return llvm::Error::success();
}

Language Constructs::extend(const Language &language) const {
  std::string list = language.getName();
  for (const ConstructInfo &info : kConstructs)
    if (has(info.construct) && info.feature && !language.has(*info.feature))
      list +=
          (list.empty() ? "" : ",") + Language::getName(*info.feature).str();
  return llvm::cantFail(Language::parse(list));
}

std::string Constructs::str() const {
  SmallVector<StringRef> names;
  for (const ConstructInfo &info : kConstructs)
    if (has(info.construct))
      names.push_back(info.name);
  return llvm::join(names, ",");
}

std::string Constructs::formatTable() const {
  std::string table;
  for (const ConstructInfo &info : kConstructs)
    table += llvm::formatv("{0,-3}  {1,-21}  lv{2}  {3}\n",
                           has(info.construct) ? "on" : "off", info.name,
                           info.stage, info.example);
  return table;
}
