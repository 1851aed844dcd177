//===- Compilers.h - The shell command that compiles a program ------------===//

#ifndef SYSY_TESTING_COMPILERS_H
#define SYSY_TESTING_COMPILERS_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::sysy {

/// The command that `compiler` stands for: it is `sysyc`, the name of a peer
/// such as `gcc-O2`, or a command already.
llvm::Expected<std::string> resolveCompiler(StringRef compiler);

/// Fills in `{src}`, `{out}` and `{march}`. Each stays one word for the shell,
/// whatever it holds, and whether or not `command` has quotes round it.
std::string expandCommand(StringRef command, StringRef source, StringRef output,
                          StringRef march);

} // namespace mlir::sysy

#endif // SYSY_TESTING_COMPILERS_H
