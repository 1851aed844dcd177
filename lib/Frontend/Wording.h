//===- Wording.h - Helpers that word diagnostics ----------------*- C++ -*-===//

#ifndef SYSY_LIB_FRONTEND_WORDING_H
#define SYSY_LIB_FRONTEND_WORDING_H

#include "SysY/Frontend/AST.h"
#include "SysY/Frontend/Diagnostics.h"

namespace mlir::sysy {

/// Text from the program, shortened if it is long.
std::string abbreviate(llvm::StringRef text);

/// The same, in quotes.
inline std::string quote(llvm::StringRef text) {
  return "'" + abbreviate(text) + "'";
}
inline std::string quote(const ast::Type &type) { return quote(type.str()); }

/// "1 argument", "2 arguments".
std::string countOf(size_t count, llvm::StringRef noun);

/// Finds the candidate that a misspelt word most likely stands for.
class SpellingGuess {
public:
  explicit SpellingGuess(llvm::StringRef word);

  /// Returns whether `candidate` is the best so far.
  bool consider(llvm::StringRef candidate);
  /// Empty if no candidate is close enough.
  llvm::StringRef getBest() const { return best; }

private:
  llvm::StringRef word;
  llvm::StringRef best;
  /// What the next candidate must cost less than.
  unsigned bound;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_FRONTEND_WORDING_H
