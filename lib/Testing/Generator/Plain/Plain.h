//===- Plain.h - Random programs for a compiler that is not finished ------===//
//
// The full generator's programs need the whole language just to print their
// checksum, and overflow at will. These have no fixed parts: each uses only the
// constructs that it is allowed, and may be a few lines long. They too are
// defined, and end soon, on any input.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TESTING_GENERATOR_PLAIN_PLAIN_H
#define SYSY_LIB_TESTING_GENERATOR_PLAIN_PLAIN_H

#include "Testing/Course/Constructs.h"

namespace mlir::sysy {

/// A comment, and a `main` that prints and returns.
inline constexpr unsigned kFewestLines = 5;

struct PlainOptions {
  Constructs constructs;
  /// If not 0, the most lines that a program has. It takes the place of a size.
  unsigned lines = 0;
  /// The flags of `gen` that follow the seed, for the program's first line.
  std::string flags = {};
};

std::string generatePlainProgram(uint64_t seed, unsigned size,
                                 const PlainOptions &options);

/// One number on each line, and as many as any program reads: MARS takes
/// nothing else.
std::string generatePlainInput(uint64_t seed, const PlainOptions &options);

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_GENERATOR_PLAIN_PLAIN_H
