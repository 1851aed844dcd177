//===- Generator.h - Random SysY programs ---------------------------------===//
//
// Every program is valid, is defined and ends soon on any input or none, and
// prints a checksum of its state. The same options give the same text on every
// host.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TESTING_GENERATOR_H
#define SYSY_TESTING_GENERATOR_H

#include <cstdint>
#include <string>

namespace mlir::sysy {

/// What a program mostly consists of. With `Any`, its seed chooses.
enum class Focus : uint8_t { Any, Statements, Nests, Patterns };

struct GeneratorOptions {
  uint64_t seed = 1;
  /// Roughly how many statements are drawn. A loop nest counts as several.
  unsigned size = 60;
  bool intOnly = false;
  /// Adds what has a meaning here, but none or another one in C or in the
  /// contest's grammar.
  bool beyondC = false;
  Focus focus = Focus::Any;
  /// Adds the edges of `int`, subscripts that wrap, code that must never run,
  /// and the idioms of the rarest rewrites.
  bool sharp = false;
  /// A few dozen lines with short loops, whatever `size` is.
  bool small = false;
  /// A program of SysY2026's tensors. It keeps to what the contest's tests
  /// show, unless `beyondC` is set.
  bool tensors = false;
};

std::string generateProgram(const GeneratorOptions &options);

/// An input that suits the program made from the same options.
std::string generateInput(const GeneratorOptions &options);

} // namespace mlir::sysy

#endif // SYSY_TESTING_GENERATOR_H
