//===- Tokens.h - The tokens of a file --------------------------*- C++ -*-===//
//
// The code that explains syntax errors reads tokens by their text, so it needs
// nothing of ANTLR's.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_FRONTEND_SYNTAX_TOKENS_H
#define SYSY_LIB_FRONTEND_SYNTAX_TOKENS_H

#include "SysY/Frontend/Frontend.h"

#include <string>
#include <vector>

namespace mlir::sysy {

struct Token {
  SourceRange range;
  /// As SysYLexer numbers them, but 0 for the end of the file.
  uint8_t type = 0;
  /// An error in or just before the token has been reported.
  bool isFaulty = false;
};

/// An index out of range, on either side, stands for the end of the file.
struct Tokens {
  size_t getEnd() const { return list.size() - 1; }
  SourceRange getRange(size_t i) const {
    return list[std::min(i, getEnd())].range;
  }
  /// From the start of `first` to the end of `last`.
  SourceRange getRange(size_t first, size_t last) const {
    return {getRange(first).begin, getRange(last).end};
  }
  /// The empty range just after a token.
  SourceRange getRangeAfter(size_t i) const {
    return {getRange(i).end, getRange(i).end};
  }
  llvm::StringRef operator[](size_t i) const {
    return llvm::StringRef(text).slice(getRange(i).begin, getRange(i).end);
  }

  bool isKeyword(size_t i) const;
  bool isName(size_t i) const;
  bool isType(size_t i) const;
  /// Whether it is `tensor` as a keyword, which it is before `int` or `float`.
  bool isTensor(size_t i) const;
  bool endsOperand(size_t i) const;
  bool startsLine(size_t i) const;
  /// Whether `i` and the next token spell C's `++` or `--`.
  bool isIncrement(size_t i) const;

  /// The bracket that closes the one at `i`, or the end of the file.
  size_t findClosing(size_t i) const;
  /// The unclosed `opening` bracket nearest before `i`, or the end of the file.
  size_t findOpening(size_t i, llvm::StringRef opening,
                     llvm::StringRef closing) const;
  /// The first of `stops` from `i` on that is in no brackets, or else the
  /// first bracket that closes an earlier one, or the end of the file.
  size_t findNext(size_t i, llvm::ArrayRef<llvm::StringRef> stops) const;

  /// The last is the end of the file.
  std::vector<Token> list;
  /// The source, with ASCII in the place of its look-alikes.
  std::string text;
};

llvm::ArrayRef<llvm::StringRef> getKeywords();

} // namespace mlir::sysy

#endif // SYSY_LIB_FRONTEND_SYNTAX_TOKENS_H
