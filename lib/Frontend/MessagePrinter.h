//===- MessagePrinter.h - Diagnostics as text and as JSON -------*- C++ -*-===//

#ifndef SYSY_LIB_FRONTEND_MESSAGEPRINTER_H
#define SYSY_LIB_FRONTEND_MESSAGEPRINTER_H

#include "SysY/Frontend/Diagnostics.h"

#include "llvm/ADT/ArrayRef.h"

namespace mlir::sysy {

/// Prints a message and its notes, each with its line of source.
void printAsText(const Message &message, bool color, llvm::raw_ostream &os);

/// Prints one array, on one line.
void printAsJSON(llvm::ArrayRef<Message> messages, llvm::raw_ostream &os);

} // namespace mlir::sysy

#endif // SYSY_LIB_FRONTEND_MESSAGEPRINTER_H
