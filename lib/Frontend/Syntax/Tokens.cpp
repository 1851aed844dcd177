//===- Tokens.cpp - The tokens of a file ----------------------------------===//

#include "Tokens.h"

using namespace mlir;
using namespace mlir::sysy;

ArrayRef<StringRef> sysy::getKeywords() {
  static constexpr StringRef keywords[] = {
      "const", "int",   "float", "void",     "if",
      "else",  "while", "break", "continue", "return"};
  return keywords;
}

bool Tokens::isKeyword(size_t i) const {
  return llvm::is_contained(getKeywords(), (*this)[i]) || isTensor(i);
}

bool Tokens::isName(size_t i) const {
  StringRef word = (*this)[i];
  return !word.empty() && (llvm::isAlpha(word[0]) || word[0] == '_') &&
         !isKeyword(i);
}

bool Tokens::isType(size_t i) const {
  return llvm::is_contained({"int", "float", "void"}, (*this)[i]) ||
         isTensor(i);
}

bool Tokens::isTensor(size_t i) const {
  return (*this)[i] == "tensor" &&
         ((*this)[i + 1] == "int" || (*this)[i + 1] == "float");
}

bool Tokens::endsOperand(size_t i) const {
  StringRef word = (*this)[i];
  return !word.empty() && !isKeyword(i) &&
         (llvm::isAlnum(word.back()) ||
          StringRef("_.)]\"").contains(word.back()));
}

bool Tokens::startsLine(size_t i) const {
  return i == 0 || StringRef(text)
                           .slice(getRange(i - 1).end, getRange(i).begin)
                           .find_first_of("\r\n") != StringRef::npos;
}

bool Tokens::isIncrement(size_t i) const {
  StringRef sign = (*this)[i];
  return (sign == "+" || sign == "-") && (*this)[i + 1] == sign &&
         getRange(i).end == getRange(i + 1).begin;
}

size_t Tokens::findClosing(size_t i) const { return findNext(i + 1, {}); }

size_t Tokens::findOpening(size_t i, StringRef opening,
                           StringRef closing) const {
  for (unsigned depth = 0; i-- > 0;) {
    if ((*this)[i] == closing)
      ++depth;
    else if ((*this)[i] == opening && depth-- == 0)
      return i;
  }
  return getEnd();
}

size_t Tokens::findNext(size_t i, ArrayRef<StringRef> stops) const {
  for (unsigned depth = 0; i < getEnd(); ++i) {
    StringRef word = (*this)[i];
    if (depth == 0 && llvm::is_contained(stops, word))
      return i;
    if (word == "(" || word == "[" || word == "{")
      ++depth;
    else if ((word == ")" || word == "]" || word == "}") && depth-- == 0)
      return i;
  }
  return getEnd();
}
