//===- Dependence.cpp - Whether two accesses can touch one element --------===//

#include "SysY/Analysis/Dependence.h"

#include "Analysis/Queries.h"
#include "DependenceSystem.h"

using namespace mlir;
using namespace mlir::sysy;

/// More run-time tests than this cost more than most nests gain.
static constexpr size_t kMaxAssumptions = 8;
/// The pairs of accesses in a nest grow with the square of this.
static constexpr size_t kMaxAccesses = 64;

/// Two accesses in range are less than 2^30 apart. What is within this of their
/// distance, and congruent to it, equals it.
static const Interval kStartingDistance(-(int64_t(3) << 30), int64_t(3) << 30);

/// Whether `op` runs once for each point of a rectangular nest, `scope`.
static bool runsOnEveryIteration(Operation *op, Operation *scope) {
  while (op != scope) {
    op = op->getParentOp();
    auto loop = dyn_cast<scf::ForOp>(op);
    if (!loop || !hasInvariantBounds(loop, scope))
      return false;
  }
  return true;
}

namespace {
/// One access, and the part of the program in which its iterations differ.
struct Side {
  Side(const Access &access, Operation *scope)
      : access(access), scope(scope), bounds(access.op) {}

  /// `subscript` in the nest's first iteration, if it moves by exact steps from
  /// there. With `atInnerEnds`, in the last iteration of each inner loop
  /// instead.
  std::optional<Polynomial> getStart(Polynomial subscript,
                                     bool atInnerEnds = false) {
    if (!runsOnEveryIteration(access.op, scope))
      return std::nullopt;
    for (Operation *op = access.op; op != scope;) {
      auto loop = cast<scf::ForOp>(op = op->getParentOp());
      Polynomial stride = subscript.factorOf(loop.getInductionVar());
      std::optional<Polynomial> first =
          stride.times(atInnerEnds && op != scope && getStep(loop) == 1
                           ? bounds.getExactForm(loop.getUpperBound()) - 1
                           : bounds.getExactForm(loop.getLowerBound()));
      if (!first || !isInvariantIn(stride, scope) ||
          !(bounds.of(stride) * getStep(loop)).isWithin(kStartingDistance))
        return std::nullopt;
      subscript = subscript.without(loop.getInductionVar()) + *first;
    }
    if (!isInvariantIn(subscript, scope))
      return std::nullopt;
    return subscript;
  }

  const Access &access;
  Operation *scope;
  Bounds bounds;
};

/// The question whether two accesses of one object meet.
class Meeting {
public:
  Meeting(const Access &first, const Access &second, ArrayRef<Direction> orders)
      : sides{Side(first, orders.empty() ? first.op : orders[0].first),
              Side(second, orders.empty() ? second.op : orders[0].second)},
        orders(orders) {
    // Subscripts of one reference cannot make up for each other, since all but
    // the first are in range. Different slices of an object have no such grid.
    if (isSameRef(first.ref, second.ref) &&
        (first.ref == first.getRoot() ||
         !isDefinedIn(first.ref, sides[0].scope)))
      for (auto [a, b] : llvm::zip_equal(first.subscripts, second.subscripts))
        equations.push_back({a, b});
    else
      equations.push_back({first.getOffset(), second.getOffset()});
  }

  bool isPossible(Assumptions *assumptions) {
    // Most questions end here: subscripts that differ by a constant.
    for (const Equation &equation : equations)
      if (isInvariantIn(equation[0], sides[0].scope) &&
          (equation[0] - equation[1]).wrapped().asConstant().value_or(0) != 0)
        return false;
    llvm::erase_if(equations, [&](const Equation &equation) {
      return !isExact(equation);
    });
    if (equations.empty())
      return true;

    DependenceSystem system(sides[0].scope, sides[1].scope);
    for (const Equation &equation : equations)
      system.addIsZero({equation[0], equation[1] * -1});
    for (Direction order : orders) {
      if (order.kind == Direction::Any)
        continue;
      int64_t sign = order.kind == Direction::Later ? 1 : -1;
      // Iterations of a loop that starts at the same value each time are whole
      // steps apart.
      int64_t step = hasInvariantBounds(order.first, sides[0].scope)
                         ? getStep(order.first)
                         : 1;
      system.addIsNotNegative(
          {Polynomial::atom(order.first.getInductionVar()) * sign -
               step * (order.lag + 1),
           Polynomial::atom(order.second.getInductionVar()) * -sign});
    }
    if (!system.maySolve())
      return false;
    for (unsigned side : {0, 1})
      system.addLoopBounds(side, sides[side].access.op, sides[side].bounds);
    if (!system.maySolve())
      return false;

    for (const Equation &equation : equations) {
      Value length = findRowLength(equation);
      if (!length)
        continue;
      if (!maySolveByRows(system, equation, length))
        return false;
      scf::ForOp loop = findRowLoop(equation);
      if (!assumptions || !loop)
        continue;
      DependenceSystem assumed = system;
      for (unsigned side : {0, 1}) {
        if (!loop->isAncestor(sides[side].access.op))
          continue;
        DependenceSystem::Sum fits;
        fits[side] = Polynomial::atom(length) -
                     Polynomial::atom(loop.getInductionVar()) - 1;
        assumed.addIsNotNegative(fits);
      }
      if (!maySolveByRows(assumed, equation, length)) {
        if (!llvm::is_contained(assumptions->rowFits, std::pair(loop, length)))
          assumptions->rowFits.emplace_back(loop, length);
        return false;
      }
    }
    return true;
  }

private:
  using Equation = std::array<Polynomial, 2>;

  bool isExact(const Equation &equation) {
    Polynomial first = getMovingPart(equation[0], sides[0].scope);
    Polynomial second = getMovingPart(equation[1], sides[1].scope);
    // The facts of both sides hold when they meet, so either may bound the
    // rest.
    Bounds &bounds = sides[0].bounds;
    Polynomial shared = (equation[0] - first) - (equation[1] - second);
    if ((bounds.of(first) - sides[1].bounds.of(second) + bounds.of(shared))
            .isNarrow())
      return true;
    // Any two iterations that run will do. In a triangle, the last are the near
    // ones.
    return llvm::any_of(std::array{false, true}, [&](bool atInnerEnds) {
      std::optional<Polynomial> a = sides[0].getStart(equation[0], atInnerEnds);
      std::optional<Polynomial> b = sides[1].getStart(equation[1], atInnerEnds);
      return a && b && bounds.of(*a - *b).isWithin(kStartingDistance);
    });
  }

  /// The `n` of a subscript such as `r * n + c`, or null.
  Value findRowLength(const Equation &equation) const {
    Value found;
    for (unsigned side : {0, 1})
      for (const Polynomial::Term &term : equation[side].getTerms()) {
        if (!term.second)
          continue;
        for (auto [length, row] : {std::pair(term.first, term.second),
                                   std::pair(term.second, term.first)})
          if (!isDefinedIn(length, sides[side].scope) &&
              (isDefinedIn(row, sides[side].scope) ||
               (!found && getLoopOfInductionVar(row))))
            found = length;
      }
    return found;
  }

  /// Solves `rows * n + columns = 0`, which is not linear, by cases: either
  /// both are zero, or the columns are at least a row apart, or `n` is not
  /// positive.
  bool maySolveByRows(DependenceSystem system, const Equation &equation,
                      Value rowLength) const {
    using Sum = DependenceSystem::Sum;
    Polynomial n = Polynomial::atom(rowLength);
    Sum rows = {equation[0].factorOf(rowLength),
                equation[1].factorOf(rowLength) * -1};
    Sum columns = {equation[0].without(rowLength),
                   equation[1].without(rowLength) * -1};
    for (int64_t sign : {1, -1}) {
      DependenceSystem apart = system;
      apart.addIsNotNegative({rows[0] * sign - 1, rows[1] * sign});
      apart.addIsNotNegative({columns[0] * -sign - n, columns[1] * -sign});
      if (apart.maySolve())
        return true;
    }
    DependenceSystem degenerate = system;
    degenerate.addIsNotNegative({n * -1, 0});
    system.addIsZero(rows);
    system.addIsZero(columns);
    return degenerate.maySolve() || system.maySolve();
  }

  /// The loop that walks along a row in `equation`, if its bound is at hand
  /// before the nest.
  scf::ForOp findRowLoop(const Equation &equation) const {
    for (const Polynomial::Term &term : equation[0].getTerms())
      if (scf::ForOp loop = getLoopOfInductionVar(term.first);
          loop && !term.second && term.coefficient == 1 &&
          sides[0].scope->isAncestor(loop) &&
          hasInvariantBounds(loop, sides[0].scope))
        return loop;
    return {};
  }

  std::array<Side, 2> sides;
  ArrayRef<Direction> orders;
  /// Each says that the two polynomials are congruent.
  SmallVector<Equation, 2> equations;
};
} // namespace

/// Whether the first and last element that `access` touches in `nest` can be
/// computed before it, from the corners of its loops.
static bool hasKnownSpan(const Access &access, Operation *nest) {
  Side side(access, nest);
  return !isDefinedIn(access.ref, nest) &&
         runsOnEveryIteration(access.op, nest) &&
         llvm::all_of(access.subscripts, [&](const Polynomial &subscript) {
           return side.getStart(subscript).has_value();
         });
}

bool Dependences::mayMeet(const Access &first, const Access &second,
                          ArrayRef<Direction> orders,
                          Assumptions *assumptions) const {
  if (!effects.getAliases().mayOverlap(first.ref, second.ref))
    return false;
  if (isSameRef(first.getRoot(), second.getRoot()) &&
      !Meeting(first, second, orders).isPossible(assumptions))
    return false;

  // Different references to one object are usually to different parts of it.
  if (!assumptions || isSameRef(first.ref, second.ref) ||
      !hasKnownSpan(first, orders[0].first) ||
      !hasKnownSpan(second, orders[0].first))
    return true;
  if (llvm::none_of(assumptions->disjoint, [&](const auto &pair) {
        return (pair.first.hasSameAddress(first) &&
                pair.second.hasSameAddress(second)) ||
               (pair.first.hasSameAddress(second) &&
                pair.second.hasSameAddress(first));
      }))
    assumptions->disjoint.emplace_back(first, second);
  return false;
}

/// Whether loads and stores are all that matter to the order of `nest`, which
/// is part of code that has the effects `all`.
bool Dependences::hasOnlyPlainAccesses(Operation *nest,
                                       const Effects &all) const {
  if (all.doesInputOutput || all.mayNotEnd)
    return false;
  return !containsOp(*nest, [&](Operation *op) {
    if (isa<LoadOp, StoreOp>(op))
      return false;
    Effects own;
    effects.addOwnEffects(op, own);
    return isa<LocalOp>(op) || !own.writes.empty() ||
           effects.getAliases().mayOverlap(own.reads, all.writes);
  });
}

bool Dependences::mayInterleave(scf::ForOp outer, scf::ForOp inner,
                                Assumptions *assumptions, int64_t lag) const {
  SmallVector<Access, 0> accesses = collectAccesses(outer);
  if (accesses.size() > kMaxAccesses ||
      !hasOnlyPlainAccesses(outer, effects.getEffects(outer)))
    return false;
  // Parts are numbered as they run. Where tests guard `inner`, what comes
  // before each test is a part of its own, since all iterations' tests are made
  // first.
  constexpr int kInside = 0, kAfter = 1;
  auto getPart = [&](Operation *op) {
    if (inner->isAncestor(op))
      return kInside;
    // Compare in the nearest block that holds both.
    int before = -1;
    for (Operation *mark = inner;; mark = mark->getParentOp(), --before)
      if (Operation *peer = mark->getBlock()->findAncestorOpInBlock(*op))
        return peer->isBeforeInBlock(mark) ? before : kAfter;
  };

  // Only an access that comes first by `outer` and last by the rest changes
  // places with another.
  const Direction orders[] = {{outer, Direction::Earlier},
                              {inner, inner, Direction::Later, lag}};
  for (const Access &first : accesses)
    for (const Access &second : accesses) {
      if (!first.isStore() && !second.isStore())
        continue;
      int from = getPart(first.op), to = getPart(second.op);
      bool bothInside = from == kInside && to == kInside;
      if ((bothInside || from > to) &&
          mayMeet(first, second, ArrayRef(orders, bothInside ? 2 : 1),
                  assumptions))
        return false;
    }
  return !assumptions || assumptions->size() <= kMaxAssumptions;
}

bool Dependences::mayFuse(scf::ForOp first, scf::ForOp second,
                          int64_t lag) const {
  SmallVector<Access, 0> early = collectAccesses(first);
  SmallVector<Access, 0> late = collectAccesses(second);
  Effects all = effects.getEffects(first);
  all.merge(effects.getEffects(second));
  if (early.size() + late.size() > kMaxAccesses ||
      !hasOnlyPlainAccesses(first, all) || !hasOnlyPlainAccesses(second, all))
    return false;
  for (const Access &a : early)
    for (const Access &b : late)
      if ((a.isStore() || b.isStore()) &&
          mayMeet(a, b, Direction(first, second, Direction::Later, lag)))
        return false;
  return true;
}

/// Whether the subscript `index`, such as the place of a minimum, is only ever
/// a copy of counters that stay in the range of `filler`.
static bool copiesCountersOf(Value index, scf::ForOp filler, bool isSized,
                             scf::ForOp loop) {
  llvm::SetVector<Value> copies;
  copies.insert(index);
  SmallVector<Value> sources;
  for (size_t i = 0; i < copies.size(); ++i) {
    const SmallVector<Value> choices = getChoices(copies[i]);
    if (choices.empty())
      sources.push_back(copies[i]);
    copies.insert_range(choices);
  }
  return llvm::all_of(sources, [&](Value source) {
    // Where it is used, a subscript is not negative.
    if (std::optional<int64_t> constant = getIntConstant(source))
      return isSized && *constant < 0;
    const IntExpr narrowed(source);
    scf::ForOp counting = narrowed.is(IntOp::Trunc)
                              ? getLoopOfInductionVar(narrowed.lhs)
                              : nullptr;
    Bounds bounds(loop);
    // A loop on the way may bring it from a time when the bounds were others.
    auto keepsBounds = [&](Operation *op) {
      return !isLoop(op) || (hasInvariantBounds(counting, op) &&
                             hasInvariantBounds(filler, op));
    };
    return counting && keepsBounds(loop) &&
           llvm::all_of(llvm::map_range(copies, getOwnerOf), keepsBounds) &&
           counting.getUpperBound() == filler.getUpperBound() &&
           bounds.of(counting.getUpperBound()).max <= int64_t{INT32_MAX} + 1 &&
           bounds.of(counting.getLowerBound()).min >=
               std::max<int64_t>(bounds.of(filler.getLowerBound()).max,
                                 INT32_MIN);
  });
}

bool Dependences::covers(const Access &store, const Access &load,
                         scf::ForOp loop) {
  Block *body = loop.getBody();
  Operation *nest = body->findAncestorOpInBlock(*store.op);
  if (!isSameRef(store.ref, load.ref) || isDefinedIn(store.ref, loop) ||
      !nest->isBeforeInBlock(body->findAncestorOpInBlock(*load.op)) ||
      !runsOnEveryIteration(store.op, loop))
    return false;

  // The store must fill a box: each of its loops gives one subscript.
  SmallVector<scf::ForOp> unused;
  for (Operation *op = store.op; op != nest;)
    unused.push_back(cast<scf::ForOp>(op = op->getParentOp()));
  Bounds bounds(load.op);
  DependenceSystem system(load.op, load.op);
  system.addLoopBounds(0, load.op, bounds);
  auto mayBeNegative = [&](const Polynomial &value) {
    DependenceSystem negative = system;
    negative.addIsNotNegative({value * -1 - 1, 0});
    return negative.maySolve();
  };
  for (auto [written, index] :
       llvm::zip_equal(store.subscripts, load.getIndices())) {
    auto *found = llvm::find_if(unused, [&](scf::ForOp around) {
      return written == Polynomial::atom(around.getInductionVar());
    });
    if (found == unused.end()) {
      if (written != Polynomial::of(index))
        return false;
      continue;
    }
    scf::ForOp filler = *found;
    unused.erase(found);
    Polynomial read = bounds.getExactForm(index);
    if (getStep(filler) != 1 ||
        ((mayBeNegative(read - bounds.getExactForm(filler.getLowerBound())) ||
          mayBeNegative(bounds.getExactForm(filler.getUpperBound()) - read -
                        1)) &&
         !copiesCountersOf(index, filler, load.getType().isSized(), loop)))
      return false;
  }
  return unused.empty();
}
