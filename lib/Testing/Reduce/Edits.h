//===- Edits.h - Ways to make a program smaller ---------------------------===//
//
// An edit is found on the AST, and made on the text through the nodes' ranges.
// It need not keep the program's meaning, or even keep it valid: whatever comes
// out is checked and tested. It must only lead to something simpler, so that
// reducing ends.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TESTING_REDUCE_EDITS_H
#define SYSY_TESTING_REDUCE_EDITS_H

#include "SysY/Frontend/AST.h"

#include "mlir/Support/LLVM.h"

namespace mlir::sysy {

struct Replacement {
  SourceRange range;
  std::string text;
};

/// Replacements that make sense only together.
using Edit = std::vector<Replacement>;

/// From those that remove the most to those that remove the least.
enum class EditKind : uint8_t {
  DeleteUnused,
  DeleteStatement,
  Unwrap,
  PrintDirectly,
  ReplaceByConstant,
  DropOperand,
  Inline,
  DeleteComment,
};

/// The edits of one kind, in the order of the source, by how deep in the tree
/// they are.
std::vector<std::vector<Edit>>
findEdits(const ast::Program &program, const SourceFile &source, EditKind kind);

/// Makes `edits`, except for any that overlaps an earlier one.
std::string applyEdits(StringRef text, ArrayRef<Edit> edits);

/// Drops empty lines, and indents the rest by their braces.
std::string reindent(StringRef text);

} // namespace mlir::sysy

#endif // SYSY_TESTING_REDUCE_EDITS_H
