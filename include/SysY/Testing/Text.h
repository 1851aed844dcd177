//===- Text.h - Showing what other programs printed -----------------------===//

#ifndef SYSY_TESTING_TEXT_H
#define SYSY_TESTING_TEXT_H

#include "mlir/Support/LLVM.h"

#include <string>

namespace mlir::sysy {

/// `text` as valid UTF-8, with control characters but newlines and tabs written
/// as escapes. It is then safe on a terminal, in JSON and in XML.
std::string makePrintable(StringRef text);

/// The start of a tool's message, short enough to show, and printable.
std::string excerpt(StringRef text);

/// Each line of `text`, indented and ended with a newline.
std::string indentLines(StringRef text);

/// `text` as the content of an XML element or attribute.
std::string escapeXML(StringRef text);

/// `number` with commas between its thousands.
std::string withCommas(uint64_t number);

} // namespace mlir::sysy

#endif // SYSY_TESTING_TEXT_H
