//===- Files.h - Reading, writing and scratch folders ---------------------===//
//
// Every error from here names the file and the cause, in a user's words.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TOOLCHAIN_FILES_H
#define SYSY_TOOLCHAIN_FILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::sysy {

/// An error that is only a message for the user.
inline llvm::Error makeError(const Twine &message) {
  return llvm::createStringError(message);
}

/// Reads a whole file; `-` is standard input.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(StringRef path);

/// Reads up to `size` bytes, and so ends even if the file or stream does not.
llvm::Expected<std::string> readStart(StringRef path, size_t size);

enum class FileKind { Data, Executable };

/// Writes a whole file; `-` is standard output. A regular file is replaced in
/// one step, so a failure leaves it as it was. Anything else, such as a pipe or
/// a device, is written in place.
llvm::Error writeFile(StringRef path, StringRef contents,
                      FileKind kind = FileKind::Data);

/// Fails if a file's folder is missing, or the file cannot be created there:
/// for use before long work. Empty paths are ignored.
llvm::Error checkWritable(ArrayRef<std::string> paths);

/// Creates a folder and those above it, unless it exists.
llvm::Error createFolder(StringRef path);

/// A temporary folder that is removed with all it holds.
class ScratchFolder {
public:
  static llvm::Expected<ScratchFolder> create();
  ScratchFolder(ScratchFolder &&other) noexcept
      : root(std::exchange(other.root, {})) {}
  ~ScratchFolder();

  StringRef path() const { return root; }
  std::string file(const Twine &name) const {
    return (root + "/" + name).str();
  }

private:
  explicit ScratchFolder(std::string root) : root(std::move(root)) {}
  std::string root;
};

} // namespace mlir::sysy

#endif // SYSY_TOOLCHAIN_FILES_H
