//===- DependenceSystem.cpp - Linear constraints on two iterations --------===//

#include "DependenceSystem.h"

#include "SysY/Analysis/IntExpr.h"
#include "SysY/Analysis/Loops.h"
#include "mlir/Analysis/Presburger/Simplex.h"

#include <numeric>

using namespace mlir;
using namespace mlir::sysy;

/// Loops further out than this seldom settle a question.
static constexpr unsigned kMaxLoops = 6;

void DependenceSystem::addRow(const Sum &sum, bool isEquality) {
  Row row{{}, sum[0].getOffset() + sum[1].getOffset(), isEquality};
  for (unsigned side : {0, 1})
    for (const Polynomial::Term &term : sum[side].getTerms()) {
      Unknown wanted{term, std::nullopt};
      if (isDefinedIn(term.first, scopes[side]) ||
          (term.second && isDefinedIn(term.second, scopes[side])))
        wanted.side = side;
      auto isWanted = [&](const Unknown &unknown) {
        return unknown.side == wanted.side && unknown.atoms.hasSameAtoms(term);
      };
      size_t index = llvm::find_if(unknowns, isWanted) - unknowns.begin();
      if (index == unknowns.size())
        unknowns.push_back(wanted);
      row.coefficients.resize(unknowns.size());
      row.coefficients[index] += term.coefficient;
    }
  rows.push_back(std::move(row));
}

void DependenceSystem::addBound(unsigned side, Value iv, Value bound,
                                bool isUpper, Interval known, Bounds &bounds) {
  if (IntExpr expr(bound); expr.is(isUpper ? IntOp::Min : IntOp::Max)) {
    for (Value part : {expr.lhs, expr.rhs})
      addBound(side, iv, part, isUpper, bounds.of(part), bounds);
    return;
  }
  Polynomial form = bounds.getExactForm(bound, known);
  Sum sum;
  sum[side] =
      isUpper ? form - Polynomial::atom(iv) - 1 : Polynomial::atom(iv) - form;
  addIsNotNegative(sum);
}

void DependenceSystem::addLoopBounds(unsigned side, Operation *op,
                                     Bounds &bounds) {
  unsigned count = 0;
  for (auto loop = op->getParentOfType<scf::ForOp>();
       loop && isCounted(loop) && ++count <= kMaxLoops;
       loop = loop->getParentOfType<scf::ForOp>()) {
    Value iv = loop.getInductionVar();
    Interval lower = bounds.of(loop.getLowerBound());
    Interval upper = bounds.of(loop.getUpperBound());
    // A loop in the scope runs to its end, so its bound is within reach. That
    // shows that a bound such as `n - 1` did not wrap.
    if (scopes[side]->isAncestor(loop))
      upper = upper.intersect(
          lower + Interval(0, bounds.getMaxTripCount(loop)) * getStep(loop));
    addBound(side, iv, loop.getLowerBound(), false, lower, bounds);
    addBound(side, iv, loop.getUpperBound(), true, upper, bounds);
  }
}

bool DependenceSystem::maySolve() const {
  presburger::Simplex simplex(unknowns.size());
  for (Row row : rows) {
    int64_t divisor = 0;
    for (int64_t coefficient : row.coefficients)
      divisor = std::gcd(divisor, coefficient);
    if (row.isEquality &&
        (divisor ? row.constant % divisor : row.constant) != 0)
      return false;
    row.coefficients.resize(unknowns.size());
    row.coefficients.push_back(row.constant);
    SmallVector<llvm::DynamicAPInt, 8> exact =
        presburger::getDynamicAPIntVec(row.coefficients);
    if (row.isEquality)
      simplex.addEquality(exact);
    else
      simplex.addInequality(exact);
    if (simplex.isEmpty())
      return false;
  }
  return true;
}
