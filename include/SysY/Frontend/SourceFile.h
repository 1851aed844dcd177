//===- SourceFile.h - A source file and positions in it ---------*- C++ -*-===//
//
// The front end names a position by its byte offset, and turns that into a
// line and a column only to show it or to put it on an op.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_FRONTEND_SOURCEFILE_H
#define SYSY_FRONTEND_SOURCEFILE_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mlir::sysy {

/// The bytes from `begin` up to, but not including, `end`.
struct SourceRange {
  uint32_t begin = 0;
  uint32_t end = 0;
};

/// Both count from 1. A column counts bytes, as Clang's does.
struct LineColumn {
  unsigned line = 1;
  unsigned column = 1;
};

/// A file's name and bytes. It does not own the bytes, and an AST points into
/// them. Lines end in LF, CRLF or CR.
class SourceFile {
public:
  SourceFile(llvm::StringRef name, llvm::StringRef text)
      : name(name), text(text) {}

  llvm::StringRef getName() const { return name; }
  llvm::StringRef getText() const { return text; }
  llvm::StringRef getText(SourceRange range) const {
    return text.slice(range.begin, range.end);
  }

  /// The offset of the first line, which is past any byte order mark.
  uint32_t getStart() const { return text.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

  unsigned getNumLines() const { return getLineStarts().size(); }
  /// A line without its ending.
  SourceRange getLine(unsigned line) const;
  LineColumn getLineColumn(uint32_t offset) const;
  /// Nothing if the file has no such place.
  std::optional<uint32_t> getOffset(LineColumn position) const;

private:
  const std::vector<uint32_t> &getLineStarts() const;

  std::string name;
  llvm::StringRef text;
  mutable std::vector<uint32_t> lineStarts;
};

} // namespace mlir::sysy

#endif // SYSY_FRONTEND_SOURCEFILE_H
