//===- Language.cpp - The dialects of SysY, as sets of features -----------===//

#include "LanguageOptions.h"
#include "Wording.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::sysy;
using enum Feature;

/// In the order of `Feature`.
static constexpr StringLiteral kFeatureNames[] = {"floats",
                                                  "putf",
                                                  "while",
                                                  "octal-and-hex",
                                                  "library",
                                                  "void-parameters",
                                                  "trailing-comma",
                                                  "float-suffix",
                                                  "include",
                                                  "condition-values",
                                                  "float-in-int-array",
                                                  "constant-elements",
                                                  "tensors",
                                                  "for",
                                                  "for-lists",
                                                  "printf",
                                                  "static",
                                                  "line-input",
                                                  "plain-timers"};
static_assert(std::size(kFeatureNames) == size_t(PlainTimers) + 1);

template <typename... Features>
static constexpr uint32_t setOf(Features... features) {
  return (uint32_t{0} | ... | (uint32_t{1} << unsigned(features)));
}

static constexpr uint32_t kSysY2022 =
    setOf(Floats, Putf, While, OctalAndHex, Library);
/// Every dialect tolerates these.
static constexpr uint32_t kTolerated =
    kSysY2022 | setOf(VoidParameters, TrailingComma, FloatSuffix, Include,
                      ConditionValues, FloatInIntArray, ConstantElements);

namespace {
struct NamedDialect {
  StringLiteral name;
  uint32_t features;
};
} // namespace

static constexpr NamedDialect kDialects[] = {
    {"sysy2022", kSysY2022},
    {"sysy2026", kSysY2022 | setOf(Tensors)},
    {"pku", setOf(While, OctalAndHex, Library, ConditionValues, PlainTimers)},
    {"buaa2023", setOf(For, Printf)},
    {"buaa2025", setOf(For, ForLists, Printf, Static, LineInput)},
};

Language::Language()
    : proper(kSysY2022), tolerated(kTolerated | setOf(Tensors)) {}

StringRef Language::getName(Feature feature) {
  return kFeatureNames[unsigned(feature)];
}

static llvm::Error makeUnknownError(StringRef word) {
  if (word == "buaa2024" || word == "buaa2026")
    return llvm::createStringError(
        quote(word) + " is not supported: it has 'char', to which BUAA's 2024 "
                      "and 2026 rules give contradictory meanings");
  auto dialects = llvm::map_range(kDialects, std::mem_fn(&NamedDialect::name));
  return llvm::createStringError(
      "unknown dialect or feature " + quote(word) + "; the dialects are " +
      llvm::join(dialects, ", ") + ", and the features are " +
      llvm::join(ArrayRef(kFeatureNames), ", "));
}

llvm::Expected<Language> Language::parse(StringRef list) {
  Language language;
  language.name = list;
  if (list.empty())
    return language;

  // The features apply to the dialect wherever they stand.
  const NamedDialect *chosen = nullptr;
  uint32_t added = 0, removed = 0;
  for (StringRef word : llvm::split(list, ',')) {
    const NamedDialect *dialect = llvm::find_if(
        kDialects, [&](const NamedDialect &each) { return each.name == word; });
    if (dialect != std::end(kDialects)) {
      if (chosen && chosen != dialect)
        return llvm::createStringError("the language cannot be both " +
                                       quote(chosen->name) + " and " +
                                       quote(word));
      chosen = dialect;
      continue;
    }
    StringRef name = word;
    bool isRemoved = name.consume_front("no-");
    const StringLiteral *found = llvm::find(kFeatureNames, name);
    if (found == std::end(kFeatureNames))
      return makeUnknownError(word);
    uint32_t feature = setOf(found - kFeatureNames);
    if (!isRemoved && feature == setOf(ForLists))
      feature |= setOf(For);
    (isRemoved ? removed : added) |= feature;
    (isRemoved ? added : removed) &= ~feature;
  }
  if (chosen) {
    language.proper = chosen->features;
    language.tolerated = kTolerated;
  }
  language.proper = (language.proper | added) & ~removed;
  language.tolerated &= ~removed;
  return language;
}

Message &LanguageOptions::refuse(Diagnostics &diagnostics, Feature feature,
                                 SourceRange where, const Twine &what) const {
  const Language &language = options.language;
  std::string flag = "'--std=" + language.getName() + "'";
  if (!language.tolerates(feature))
    return diagnostics
        .error(where, what + " is not in the language" +
                          (language.getName().empty() ? "" : " of " + flag))
        .note("'--std=" + Language::getName(feature) + "' adds it");
  if (setOf(feature) & kSysY2022)
    return diagnostics.error(where, what + " is not in the language of " +
                                        flag + " [--pedantic]");
  return diagnostics.error(where,
                           what + " is an extension to SysY [--pedantic]");
}
