//===- Polynomial.cpp - Subscripts and bounds as formulas -----------------===//

#include "SysY/Analysis/Polynomial.h"

#include "SysY/Analysis/IntExpr.h"

using namespace mlir;
using namespace mlir::sysy;

/// Real subscripts are far smaller than this, in ops and in terms.
static constexpr unsigned kMaxOps = 32;
static constexpr unsigned kMaxTerms = 8;

static int64_t wrappingMul(int64_t a, int64_t b) {
  return int64_t(uint64_t(a) * uint64_t(b));
}

static int64_t wrappingAdd(int64_t a, int64_t b) {
  return int64_t(uint64_t(a) + uint64_t(b));
}

Polynomial Polynomial::atom(Value value) {
  Polynomial result;
  result.add({1, value, {}});
  return result;
}

static Polynomial expand(Value value, unsigned &budget) {
  if (std::optional<int64_t> constant = getIntConstant(value))
    return int32_t(*constant);
  if (budget == 0)
    return Polynomial::atom(value);
  --budget;

  IntExpr expr(value);
  std::optional<Polynomial> result;
  if (expr.is(IntOp::Add) || expr.is(IntOp::Sub)) {
    result = expand(expr.lhs, budget);
    result =
        *result + expand(expr.rhs, budget) * (expr.is(IntOp::Add) ? 1 : -1);
  } else if (std::optional<int64_t> scale = expr.getScale()) {
    result = expand(expr.lhs, budget) * *scale;
  } else if (expr.is(IntOp::Mul)) {
    result = expand(expr.lhs, budget);
    result = result->times(expand(expr.rhs, budget));
  } else if ((expr.is(IntOp::ExtS) && expr.lhs.getType().isInteger(32)) ||
             expr.is(IntOp::Trunc)) {
    result = expand(expr.lhs, budget);
  }
  if (!result || result->getTerms().size() > kMaxTerms)
    return Polynomial::atom(value);
  return result->wrapped();
}

Polynomial Polynomial::of(Value value) {
  unsigned budget = kMaxOps;
  return expand(value, budget);
}

void Polynomial::add(Term term) {
  auto *like = llvm::find_if(
      terms, [&](const Term &other) { return other.hasSameAtoms(term); });
  if (like == terms.end()) {
    if (term.coefficient != 0)
      terms.push_back(term);
    return;
  }
  like->coefficient = wrappingAdd(like->coefficient, term.coefficient);
  if (like->coefficient == 0)
    terms.erase(like);
}

Polynomial Polynomial::operator+(const Polynomial &other) const {
  Polynomial sum = *this;
  sum.constant = wrappingAdd(constant, other.constant);
  for (const Term &term : other.terms)
    sum.add(term);
  return sum;
}

Polynomial Polynomial::operator*(int64_t factor) const {
  Polynomial product(wrappingMul(constant, factor));
  for (const Term &term : terms)
    product.add(
        {wrappingMul(term.coefficient, factor), term.first, term.second});
  return product;
}

std::optional<Polynomial> Polynomial::times(const Polynomial &other) const {
  Polynomial product =
      *this * other.constant + (other - other.constant) * constant;
  for (const Term &left : terms)
    for (const Term &right : other.terms) {
      if (left.second || right.second)
        return std::nullopt;
      product.add({wrappingMul(left.coefficient, right.coefficient), left.first,
                   right.first});
    }
  return product;
}

Polynomial Polynomial::factorOf(Value atom) const {
  Polynomial factor;
  for (const Term &term : terms) {
    if (!term.has(atom))
      continue;
    if (Value other = term.first == atom ? term.second : term.first)
      factor.add({term.coefficient, other, {}});
    else
      factor.constant = term.coefficient;
  }
  return factor;
}

Polynomial Polynomial::without(Value atom) const {
  return *this - termsWith([&](Value other) { return other == atom; });
}

Polynomial Polynomial::termsWith(function_ref<bool(Value)> test) const {
  Polynomial part;
  for (const Term &term : terms)
    if (test(term.first) || (term.second && test(term.second)))
      part.terms.push_back(term);
  return part;
}

Polynomial Polynomial::wrapped() const {
  Polynomial result{int32_t(constant)};
  for (const Term &term : terms)
    result.add({int32_t(term.coefficient), term.first, term.second});
  return result;
}
