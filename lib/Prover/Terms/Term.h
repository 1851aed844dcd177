//===- Term.h - Formulas over a program's input ---------------------------===//
//
// A term is a truth value, or a word of 32 or 64 bits. Equal terms are one
// node, and each is built in a normal form, so that two programs that differ in
// little have mostly the same nodes, and the solver sees only the rest:
//
//   - Arithmetic is a sum of products, modulo 2^width.
//   - A truth value is a binary decision diagram over comparisons.
//
// An operation means what `evaluate` in Semantics.h says. Nothing here asks the
// compiler's own analyses, which are what is being checked.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_PROVER_TERMS_TERM_H
#define SYSY_LIB_PROVER_TERMS_TERM_H

#include "SysY/Dialect/SysY/Semantics.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

namespace mlir::sysy::prover {

struct Node;
using Term = const Node *;

enum class Kind : uint8_t {
  Constant,
  /// The unknown with the number `value`.
  Variable,
  /// The constant `value`, kept apart so that a pointer shows its object.
  Address,
  /// The unknown function with the number `value`, of one operand.
  Function,
  /// `value`, plus each operand times its coefficient.
  Sum,
  Product,
  /// The second operand if the first holds, and else the third.
  Choice,
  /// The same of truth values, where the diagram would be too large. Other
  /// diagrams take it for a comparison.
  Formula,
  /// What `opcode` computes. The only comparisons are Eq, LtS, FEqO and FLtO.
  Operation,
  /// The upper half of a 128-bit product, whose operands `opcode` extends.
  HighProduct,
  /// The bits of a float as a double.
  Widen,
  /// What `evaluateOnDoubles` computes for `opcode`.
  Double,
};

/// The least and the greatest value, as signed numbers.
struct Interval {
  Word low = 0, high = 0;

  static Interval of(unsigned width);
  bool isWithin(Interval other) const {
    return other.low <= low && high <= other.high;
  }
};

struct Node {
  Kind kind = Kind::Constant;
  Opcode opcode = Opcode::Add;
  uint8_t width = 0;
  Word value = 0;
  ArrayRef<Term> operands = {};
  ArrayRef<Word> coefficients = {};

  // The rest follows from the above.
  unsigned hash = 0;
  /// Greater than that of each operand.
  uint32_t id = 0;
  Interval range = {};
  uint8_t trailingZeros = 0;
  /// If it is a choice among few constants, a bound on their number; else 0.
  uint8_t numCases = 0;
  /// Whether a sum may differ from its value in the integers.
  bool mayWrap = false;
  bool isPointer = false;
  /// What a truth value is when every comparison in it is false.
  bool holdsByDefault = false;

  bool is(Opcode code) const {
    return kind == Kind::Operation && opcode == code;
  }
  bool isConstant() const { return kind == Kind::Constant; }
  bool equals(Word word) const { return isConstant() && value == word; }
  bool isTrue() const { return equals(1); }
  bool isFalse() const { return equals(0); }
  bool hasTwoValues() const {
    return numCases == 2 || uint64_t(range.high) - uint64_t(range.low) == 1;
  }
  bool fits32() const { return range.isWithin(Interval::of(32)); }
};

/// What `node`, which is no unknown, gives for these values of its operands.
Word compute(const Node &node, ArrayRef<Word> operands);

/// The terms that `roots` are made of, each after its operands.
std::vector<Term> collect(ArrayRef<Term> roots);

/// Makes and owns terms.
class Terms {
public:
  Terms();

  /// Once there are too many terms, those that are made mean nothing.
  bool isExhausted() const {
    return size() + decisions.size() + restrictions.size() > kCapacity;
  }
  /// A measure of time that is the same on every machine.
  uint64_t getWork() const { return work; }
  void spend(uint64_t amount) { work += amount; }
  /// Every `Node::id` is less.
  size_t size() const { return nodes.size(); }

  // Term.cpp
  Term constant(unsigned width, Word value);
  Term address(Word value);
  /// One name gives one unknown.
  Term variable(const Twine &name, unsigned width, Interval range);
  Term variable(const Twine &name, unsigned width) {
    return variable(name, width, Interval::of(width));
  }
  /// An unknown of 32 bits that is best tried on floats.
  Term floatVariable(const Twine &name);
  bool isFloat(Term variable) const { return floats.contains(variable); }
  /// An unknown function from 32 bits to 32.
  Term function(const Twine &name, Term argument);
  /// `term` with other operands.
  Term rebuild(Term term, ArrayRef<Term> operands);

  // Logic.cpp
  Term truth(bool value) const { return value ? yes : no; }
  Term negate(Term a) { return decide(a, no, yes); }
  Term both(Term a, Term b) { return decide(a, b, no); }
  Term either(Term a, Term b) { return decide(a, yes, b); }
  Term without(Term a, Term b) { return decide(b, no, a); }
  /// A simpler truth value that equals `a` wherever `context` holds.
  Term assuming(Term a, Term context);
  /// False only if `a` never holds. Knows that `x < 1` implies `x < 2`.
  bool mayHold(Term a) const;

  // Sums.cpp
  Term add(Term a, Term b) { return combine(a, b, 1); }
  Term add(Term a, Word b) { return add(a, constant(a->width, b)); }
  Term subtract(Term a, Term b) { return combine(a, b, -1); }
  Term scale(Term a, Word factor) {
    return combine(constant(a->width, 0), a, factor);
  }
  Term multiply(Term a, Term b);
  Term choose(Term condition, Term a, Term b);
  /// From 32 bits to 64, with the sign.
  Term extend(Term a);
  /// From 64 bits to 32.
  Term truncate(Term a);

  // Operations.cpp
  /// Any opcode but a change of width. A comparison gives a truth value.
  Term apply(Opcode opcode, Term a, Term b);
  Term apply(Opcode opcode, Term a, Word b) {
    return apply(opcode, a, constant(a->width, b));
  }
  Term multiplyHigh(Opcode extension, Term a, Term b);
  Term widen(Term a);
  Term onDoubles(Opcode opcode, Term a, Term b);
  Term isNonZero(Term a) { return apply(Opcode::Ne, a, Word{0}); }
  /// 1 if `condition` holds, and else 0.
  Term toWord(Term condition, unsigned width) {
    return choose(condition, constant(width, 1), constant(width, 0));
  }
  /// The float `a`, with every NaN made the same.
  Term canonicalizeNaN(Term a);
  /// 64 bits from two halves, and the upper half again.
  Term concatenate(Term high, Term low);
  Term getHighHalf(Term a);

private:
  struct ByShape : DenseMapInfo<Term> {
    static unsigned getHashValue(Term node) { return node->hash; }
    static bool isEqual(Term a, Term b);
  };

  /// A sum taken apart. Its parts are in the order of their ids.
  struct Linear {
    unsigned width;
    Word offset = 0;
    SmallVector<std::pair<Term, Word>, 8> parts = {};
  };

  // Term.cpp
  /// The node that `shape` describes, or the constant that it must be.
  Term intern(Node shape);
  Term operation(Opcode opcode, unsigned width, ArrayRef<Term> operands);
  Word getNumber(const Twine &name);

  // Logic.cpp
  /// `choose` for truth values.
  Term decide(Term condition, Term a, Term b);
  /// These give null once `stepsLeft` has run out.
  Term decideInSteps(Term condition, Term a, Term b);
  Term restrictInSteps(Term a, Term context);

  // Sums.cpp
  static Linear getLinear(Term a);
  Term makeSum(Linear sum);
  /// `a + b * factor`.
  Term combine(Term a, Term b, Word factor);
  Term absorbIntoChoice(const Linear &sum);
  Term multiplyFactors(Term a, Term b);
  Term chooseApart(Term condition, Term a, Term b);
  /// `make` of whichever constant `a` is. It must have a `numCases`, or two
  /// values.
  Term mapCases(Term a, function_ref<Term(Term)> make);

  // Operations.cpp
  Term bitwise(Opcode opcode, Term a, Term b);
  Term shift(Opcode opcode, Term a, Term b);
  Term divide(Opcode opcode, Term a, Term b);
  Term equal(Term a, Term b);
  Term less(Term a, Term b);
  Term isNegative(Term difference);
  Term lessUnsigned(Term a, Term b);
  Term floatArithmetic(Opcode opcode, Term a, Term b);
  Term floatComparison(Opcode opcode, Term a, Term b);

  /// About 600 MB.
  static constexpr size_t kCapacity = 5'000'000;

  uint64_t work = 0;
  llvm::BumpPtrAllocator allocator;
  DenseSet<Term, ByShape> nodes;
  llvm::StringMap<Word> numbers;
  DenseSet<Term> floats;
  Term no = nullptr, yes = nullptr;
  DenseMap<std::tuple<Term, Term, Term>, Term> decisions, formulas;
  int stepsLeft = 0;
  DenseMap<std::pair<Term, Term>, Term> restrictions;
  DenseMap<Term, Term> truncations;
  /// The float that each result of `canonicalizeNaN` was made from.
  DenseMap<Term, Term> uncanonical;
};

} // namespace mlir::sysy::prover

#endif // SYSY_LIB_PROVER_TERMS_TERM_H
