//===- SourceFile.cpp - A source file and positions in it -----------------===//

#include "SysY/Frontend/SourceFile.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir::sysy;

const std::vector<uint32_t> &SourceFile::getLineStarts() const {
  if (lineStarts.empty()) {
    lineStarts.push_back(getStart());
    for (uint32_t i = 0; i < text.size(); ++i)
      if (text[i] == '\n' ||
          (text[i] == '\r' && !text.substr(i + 1).starts_with('\n')))
        lineStarts.push_back(i + 1);
  }
  return lineStarts;
}

SourceRange SourceFile::getLine(unsigned line) const {
  const std::vector<uint32_t> &starts = getLineStarts();
  uint32_t begin = starts[line - 1];
  size_t next = line < starts.size() ? starts[line] : text.size();
  return {begin,
          uint32_t(begin + text.slice(begin, next).rtrim("\r\n").size())};
}

LineColumn SourceFile::getLineColumn(uint32_t offset) const {
  const std::vector<uint32_t> &starts = getLineStarts();
  offset = std::max(offset, starts.front());
  unsigned line = llvm::upper_bound(starts, offset) - starts.begin();
  return {line, offset - starts[line - 1] + 1};
}

std::optional<uint32_t> SourceFile::getOffset(LineColumn position) const {
  if (position.line == 0 || position.line > getNumLines())
    return std::nullopt;
  SourceRange line = getLine(position.line);
  if (position.column == 0 || position.column > line.end - line.begin + 1)
    return std::nullopt;
  return line.begin + position.column - 1;
}
