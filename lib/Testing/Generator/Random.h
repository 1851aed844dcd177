//===- Random.h - Choices that are the same on every host -----------------===//
//
// The standard fixes the sequence of `mt19937_64`, but not what distributions
// make of it, so none is used. Nor does it fix the order in which operands and
// arguments are evaluated: two draws never share an expression, except inside
// braces, as in `concat({draw(), draw()})`.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TESTING_GENERATOR_RANDOM_H
#define SYSY_TESTING_GENERATOR_RANDOM_H

#include "llvm/ADT/StringExtras.h"

#include <random>

namespace mlir::sysy::generator {

class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  size_t below(size_t count) { return engine() % count; }

  /// Both ends are included.
  int64_t between(int64_t min, int64_t max) {
    return min + static_cast<int64_t>(below(max - min + 1));
  }

  bool percent(unsigned chance) { return below(100) < chance; }

  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  template <typename Container>
  const auto &pickFrom(const Container &choices) {
    return choices[below(std::size(choices))];
  }

  /// An index below `count`, more often a late one.
  size_t recent(size_t count) {
    size_t first = below(count);
    return std::max(first, below(count));
  }

private:
  std::mt19937_64 engine;
};

inline std::string concat(std::initializer_list<std::string> parts) {
  return llvm::join(parts, "");
}

} // namespace mlir::sysy::generator

#endif // SYSY_TESTING_GENERATOR_RANDOM_H
