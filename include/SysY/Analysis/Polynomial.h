//===- Polynomial.h - Subscripts and bounds as formulas ---------*- C++ -*-===//
//
// `r * n + c - 1` is the polynomial with the terms `r * n` and `c`. Whatever is
// not a sum or a product is an atom. The polynomial of a value is congruent to
// it modulo 2^32, so it sees through wrapping, extension and truncation;
// `Bounds` tells when the two are also equal.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_ANALYSIS_POLYNOMIAL_H
#define SYSY_ANALYSIS_POLYNOMIAL_H

#include "mlir/IR/Value.h"

#include <cstdint>
#include <optional>

namespace mlir::sysy {

class Polynomial {
public:
  /// `coefficient * first * second`, where `second` may be null.
  struct Term {
    int64_t coefficient;
    Value first, second;

    bool has(Value atom) const { return first == atom || second == atom; }
    bool hasSameAtoms(const Term &other) const {
      return (first == other.first && second == other.second) ||
             (first == other.second && second == other.first);
    }
  };

  Polynomial(int64_t constant = 0) : constant(constant) {}
  static Polynomial atom(Value value);
  /// The polynomial of an i32 or i64 value.
  static Polynomial of(Value value);

  /// In the order that they were first added, and never with a coefficient 0.
  ArrayRef<Term> getTerms() const { return terms; }
  int64_t getOffset() const { return constant; }
  std::optional<int64_t> asConstant() const {
    return terms.empty() ? std::optional(constant) : std::nullopt;
  }

  Polynomial operator+(const Polynomial &other) const;
  Polynomial operator-(const Polynomial &other) const {
    return *this + other * -1;
  }
  Polynomial operator*(int64_t factor) const;
  bool operator==(const Polynomial &other) const {
    return (*this - other).asConstant() == 0;
  }
  /// Empty if a term would have more than two atoms.
  std::optional<Polynomial> times(const Polynomial &other) const;

  /// The `q` in `this = q * atom + without(atom)`.
  Polynomial factorOf(Value atom) const;
  Polynomial without(Value atom) const;
  /// The terms with an atom for which `test` holds.
  Polynomial termsWith(function_ref<bool(Value)> test) const;
  /// The congruent polynomial whose coefficients are i32 values.
  Polynomial wrapped() const;

private:
  void add(Term term);

  SmallVector<Term, 3> terms;
  int64_t constant;
};

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_POLYNOMIAL_H
