//===- LanguageOptions.h - What the language at hand has --------*- C++ -*-===//
//
// How the parser and the checker ask for a feature, and refuse one:
//
//   if (!language.accepts(Feature::While))
//     language.refuse(diagnostics, Feature::While, keyword, "'while'");
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_FRONTEND_LANGUAGEOPTIONS_H
#define SYSY_LIB_FRONTEND_LANGUAGEOPTIONS_H

#include "SysY/Frontend/Frontend.h"

namespace mlir::sysy {

class LanguageOptions {
public:
  LanguageOptions(FrontendOptions options) : options(std::move(options)) {}

  bool accepts(Feature feature) const { return options.accepts(feature); }
  bool isPedantic() const { return options.pedantic; }

  /// Reports `what`, a use of a feature that is not accepted, and names the
  /// option that decides.
  Message &refuse(Diagnostics &diagnostics, Feature feature, SourceRange where,
                  const Twine &what) const;

  /// Refuses the use unless the feature is accepted, and says whether it is.
  bool require(Diagnostics &diagnostics, Feature feature, SourceRange where,
               const Twine &what) const {
    if (!accepts(feature))
      refuse(diagnostics, feature, where, what);
    return accepts(feature);
  }

private:
  FrontendOptions options;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_FRONTEND_LANGUAGEOPTIONS_H
