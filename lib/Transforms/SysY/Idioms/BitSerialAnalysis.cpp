//===- BitSerialAnalysis.cpp - What a loop does with bits -----------------===//
//
// The loop's arguments are of three kinds. A source is halved on each
// iteration. A sum becomes a result. The others, such as an induction variable
// or a power of two, start as constants.
//
// All that one iteration can learn of a source x is its sign and its digit x %
// 2: five cases. The body is run on every combination of cases, iteration by
// iteration, with x as `2 * half + digit` and each sum as a symbol. Every
// branch must be decided by that, each source must become its half, and each
// sum grow by a constant. That covers all inputs, so the table of those
// constants is a proof, and what remains is to read it.
//
//===----------------------------------------------------------------------===//

#include "BitSerialAnalysis.h"

using namespace mlir;
using namespace mlir::sysy;

/// The cases multiply with each source, and each runs the whole body.
constexpr unsigned maxSources = 3, maxBodySize = 200;

/// Iterations followed. After 32 every source is zero, but an induction
/// variable may go on.
constexpr unsigned maxTripCount = 65;

namespace {
/// What an iteration knows of a source.
struct Case {
  int sign, digit;
  /// Halving keeps the sign, or gives zero.
  bool mayBecome(Case next) const {
    return next.sign == 0 || next.sign == sign;
  }
};
constexpr std::array<Case, 5> allCases = {
    {{0, 0}, {1, 0}, {1, 1}, {-1, 0}, {-1, -1}}};
using Cases = SmallVector<Case, maxSources>;

/// `scale * symbol + offset`, with wrapping. The symbol of a sum is its value,
/// and that of a source is its half.
struct Linear {
  static Linear constant(Word value) { return {0, 0, value}; }
  bool isConstant() const { return scale == 0; }
  bool operator==(const Linear &other) const {
    return scale == other.scale && offset == other.offset &&
           (isConstant() || symbol == other.symbol);
  }

  /// The position of a loop argument.
  unsigned symbol = 0;
  Word scale = 0, offset = 0;
};
} // namespace

/// Compares a source that is not zero with `bound`, if its sign settles that.
static std::optional<Linear> compareBySign(Opcode opcode, int sign, Word bound,
                                           bool isSourceLeft) {
  Word near = sign, far = sign > 0 ? INT32_MAX : INT32_MIN;
  Word middle = std::clamp(bound, std::min(near, far), std::max(near, far));
  auto outcome = [&](Word x) {
    return isSourceLeft ? evaluate(opcode, 32, x, bound)
                        : evaluate(opcode, 32, bound, x);
  };
  if (!llvm::all_equal({outcome(near), outcome(middle), outcome(far)}))
    return std::nullopt;
  return Linear::constant(outcome(near));
}

namespace {
/// Runs the body once, on one combination of cases.
class Iteration {
public:
  Iteration(ArrayRef<unsigned> sources, ArrayRef<Case> cases)
      : sources(sources), cases(cases) {}

  /// Returns the terminator that control reaches, or null if that is unknown.
  Operation *run(Block &block) {
    for (Operation &op : block.without_terminator()) {
      if (isa<arith::ConstantOp>(op))
        continue;
      if (op.getNumRegions() == 0) {
        if (std::optional<Linear> result = compute(&op))
          values[op.getResult(0)] = *result;
        continue;
      }
      std::optional<Linear> condition = lookup(op.getOperand(0));
      if (!condition || !condition->isConstant())
        return nullptr;
      Block *taken = getTakenBlock(&op, condition->offset);
      Operation *end = taken ? run(*taken) : &op;
      if (taken && !isa_and_present<YieldOp>(end))
        return end;
      for (auto [result, given] :
           llvm::zip(op.getResults(), end->getOperands()))
        if (std::optional<Linear> value = lookup(given))
          values[result] = *value;
    }
    return block.getTerminator();
  }

  std::optional<Linear> lookup(Value value) const {
    if (std::optional<Word> constant = getConstant(value))
      return Linear::constant(*constant);
    auto found = values.find(value);
    return found == values.end() ? std::nullopt : std::optional(found->second);
  }

  DenseMap<Value, Linear> values;

private:
  std::optional<Case> asSource(Linear value) const {
    for (auto [source, known] : llvm::zip_equal(sources, cases))
      if (value == Linear{source, 2, known.digit})
        return known;
    return std::nullopt;
  }

  std::optional<Linear> compute(Operation *op) const {
    std::optional<Linear> a = lookup(op->getOperand(0));
    if (isa<arith::SelectOp>(op) && a && a->isConstant())
      return lookup(op->getOperand(a->offset ? 1 : 2));
    std::optional<Linear> b = lookup(op->getOperands().back());
    std::optional<ScalarOperation> operation = getScalarOperation(op);
    if (!a || !b || !operation)
      return std::nullopt;
    auto apply = [&](Word x, Word y) {
      return evaluate(operation->opcode, operation->width, x, y);
    };
    if (a->isConstant() && b->isConstant())
      return Linear::constant(apply(a->offset, b->offset));

    Linear variable = a->isConstant() ? *b : *a,
           other = a->isConstant() ? *a : *b;
    if (isa<arith::AddIOp, arith::SubIOp>(op) &&
        (other.isConstant() || a->symbol == b->symbol))
      return Linear{variable.symbol, apply(a->scale, b->scale),
                    apply(a->offset, b->offset)};
    if (!other.isConstant())
      return std::nullopt;
    if (isa<arith::MulIOp>(op))
      return Linear{variable.symbol, apply(variable.scale, other.offset),
                    apply(variable.offset, other.offset)};

    std::optional<Case> source = asSource(variable);
    if (source && isa<arith::CmpIOp>(op))
      return compareBySign(operation->opcode, source->sign, other.offset,
                           /*isSourceLeft=*/b->isConstant());
    if (source && *b == Linear::constant(2) && isa<arith::DivSIOp>(op))
      return Linear{variable.symbol, 1, 0};
    if (source && *b == Linear::constant(2) && isa<arith::RemSIOp>(op))
      return Linear::constant(source->digit);
    return std::nullopt;
  }

  ArrayRef<unsigned> sources;
  ArrayRef<Case> cases;
};
} // namespace

SmallVector<unsigned> sysy::findHalvedArguments(Block &body) {
  SmallVector<unsigned> positions;
  for (BlockArgument argument : body.getArguments())
    if (argument.getType().isInteger(32) &&
        llvm::any_of(argument.getUsers(), [](Operation *user) {
          return isa<arith::DivSIOp>(user) &&
                 getConstant(user->getOperand(1)) == 2;
        }))
      positions.push_back(argument.getArgNumber());
  return positions;
}

namespace {
class Analyzer {
public:
  Analyzer(WhileOp loop, bool allowNegative, StringRef &obstacle)
      : loop(loop), obstacle(obstacle), combinations(1),
        sources(findHalvedArguments(*loop.getBody())) {
    for (size_t i = 0; i < std::min<size_t>(sources.size(), maxSources); ++i)
      for (Cases &start : std::exchange(combinations, {}))
        for (Case next : allCases)
          if (allowNegative || next.sign >= 0)
            combinations.emplace_back(start).push_back(next);
  }

  std::optional<BitSerialLoop> run() {
    if (!classifyArguments() || !tabulate())
      return std::nullopt;
    BitSerialLoop found;
    for (unsigned source : sources)
      found.sources.push_back(loop.getInits()[source]);
    for (unsigned result = 0; result < sums.size(); ++result) {
      std::optional<DigitSum> sum = readTable(result);
      if (!sum) {
        fail("its iterations do not all treat their digits alike");
        return std::nullopt;
      }
      found.results.push_back(std::move(*sum));
    }
    return found;
  }

private:
  /// What one iteration adds to each sum. Empty if it leaves the loop.
  using Gains = std::optional<SmallVector<Word>>;

  bool classifyArguments() {
    unsigned size = 0;
    auto isTooMuch = [&](Operation *op) {
      return ++size > maxBodySize ||
             !(isArith(op) || isBranch(op) || isYield(op) ||
               isa<BreakOp, ContinueOp, UnreachableOp>(op));
    };
    if (containsOp(*loop.getBody(), isTooMuch) || sources.size() > maxSources)
      return fail("it does more than a little arithmetic");

    SmallVector<Operation *> breaks = getResultSources(loop);
    if (breaks.empty())
      return fail("it never ends");
    for (Value result : breaks.front()->getOperands()) {
      auto sum = dyn_cast<BlockArgument>(result);
      if (!sum || sum.getOwner() != loop.getBody() ||
          !sum.getType().isInteger(32) ||
          llvm::is_contained(sources, sum.getArgNumber()))
        return fail("one of its results is no sum");
      sums.push_back(sum.getArgNumber());
    }
    for (auto [position, init] : llvm::enumerate(loop.getInits())) {
      if (llvm::is_contained(sources, position) ||
          llvm::is_contained(sums, position))
        continue;
      std::optional<Word> constant = getConstant(init);
      if (!constant)
        return fail(
            "an induction variable or a weight does not start as a constant");
      others.push_back(position);
      constants.push_back(*constant);
    }
    return true;
  }

  bool runIteration(ArrayRef<Case> cases, Gains &gains,
                    std::optional<SmallVector<Word>> &nextConstants) {
    Iteration iteration(sources, cases);
    Block &body = *loop.getBody();
    for (auto [source, known] : llvm::zip_equal(sources, cases))
      iteration.values[body.getArgument(source)] = {source, known.sign ? 2 : 0,
                                                    known.digit};
    for (unsigned sum : sums)
      iteration.values[body.getArgument(sum)] = {sum, 1, 0};
    for (auto [other, value] : llvm::zip_equal(others, constants))
      iteration.values[body.getArgument(other)] = Linear::constant(value);

    Operation *exit = iteration.run(body);
    if (!isa_and_present<BreakOp, ContinueOp>(exit))
      return fail("a branch depends on more than signs and digits");
    auto given = [&](unsigned index) {
      return iteration.lookup(exit->getOperand(index));
    };
    if (isa<BreakOp>(exit)) {
      for (auto [result, sum] : llvm::enumerate(sums))
        if (given(result) != Linear{sum, 1, 0})
          return fail("one of its results is no sum");
      return true;
    }

    for (auto [source, known] : llvm::zip_equal(sources, cases))
      if (given(source) != Linear{source, known.sign ? 1 : 0, 0})
        return fail("a number is not halved on every iteration");
    gains.emplace();
    for (unsigned sum : sums) {
      std::optional<Linear> next = given(sum);
      if (!next || *next != Linear{sum, 1, next->offset})
        return fail("one of its results is no sum");
      gains->push_back(next->offset);
    }
    SmallVector<Word> next;
    for (unsigned other : others)
      if (std::optional<Linear> value = given(other);
          value && value->isConstant())
        next.push_back(value->offset);
    if (next.size() < others.size() ||
        (nextConstants && *nextConstants != next))
      return fail("one iteration's digits carry over to the next");
    nextConstants = std::move(next);
    return true;
  }

  /// Fills the table. Once the loop may have ended, it must end on every later
  /// iteration too: then running on changes nothing, and all iterations can be
  /// summed.
  bool tabulate() {
    while (table.size() < maxTripCount) {
      // The first combination is all zeros, the only one left after 32
      // halvings.
      size_t count = table.size() < 32 ? combinations.size() : 1;
      SmallVector<Gains> row(count);
      std::optional<SmallVector<Word>> nextConstants;
      for (size_t i = 0; i < count; ++i)
        if (!runIteration(combinations[i], row[i], nextConstants))
          return false;

      for (size_t i = 0; !table.empty() && i < table.back().size(); ++i)
        for (size_t j = 0; !table.back()[i] && j < count; ++j)
          if (row[j] && llvm::equal(combinations[i], combinations[j],
                                    std::mem_fn(&Case::mayBecome)))
            return fail("it may end while digits are left that count");
      if (!nextConstants)
        return true;
      constants = *nextConstants;
      table.push_back(std::move(row));
    }
    return fail("it does not end when the digits do");
  }

  std::optional<DigitSum> readTable(unsigned result) {
    // What each iteration adds must depend on its digits alone.
    SmallVector<SmallVector<int32_t>> rows;
    size_t numDigitSets = std::pow(3, sources.size());
    for (ArrayRef<Gains> iteration : table) {
      SmallVector<int32_t> &row = rows.emplace_back(numDigitSets, 0);
      BitVector isSeen(numDigitSets);
      for (auto [cases, gains] : llvm::zip(combinations, iteration)) {
        unsigned index = 0;
        for (Case known : llvm::reverse(cases))
          index = index * 3 + (known.digit + 3) % 3;
        int32_t gain = gains ? (*gains)[result] : 0;
        if (isSeen[index] && row[index] != gain)
          return std::nullopt;
        isSeen.set(index);
        row[index] = gain;
      }
    }
    if (rows.empty())
      return std::nullopt;

    for (bool isCount : {false, true}) {
      DigitSum sum{loop.getInits()[sums[result]], 0, isCount, rows.front()};
      bool fits = true;
      for (auto [t, row] : llvm::enumerate(rows)) {
        auto isWeighted = [&](int32_t gain, uint32_t weight) {
          return uint32_t(gain) == (isCount ? weight : weight << t);
        };
        if (t < 32 && llvm::equal(row, sum.weights, isWeighted))
          sum.iterations |= 1U << t;
        else
          fits &= llvm::all_of(row, std::logical_not());
      }
      if (fits)
        return sum;
    }
    return std::nullopt;
  }

  bool fail(StringRef why) {
    obstacle = why;
    return false;
  }

  WhileOp loop;
  StringRef &obstacle;
  SmallVector<Cases> combinations;
  /// The positions of the three kinds of arguments; a sum for each result.
  SmallVector<unsigned> sources, sums, others;
  /// The values of `others` on the current iteration.
  SmallVector<Word> constants;
  /// By iteration, and then by combination.
  SmallVector<SmallVector<Gains>> table;
};
} // namespace

std::optional<BitSerialLoop> sysy::analyzeBitSerialLoop(WhileOp loop,
                                                        bool allowNegative,
                                                        StringRef &obstacle) {
  return Analyzer(loop, allowNegative, obstacle).run();
}
