//===- PlainWriter.h - The state of a plain program being written ---------===//
//
// Every variable has a range that holds at all times, and what is assigned to
// it is cut down to that with `%`. So the range of each operand is known, and
// no operation need overflow, which the courses leave undefined:
//
//   var1 = (var1 + var2 % 1009 * 4096) % 9973;
//
// Expressions have no effects. A function that has any is called only as a
// statement, a whole right side, or a whole operand of `&&` and `||`.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_TESTING_GENERATOR_PLAIN_PLAINWRITER_H
#define SYSY_LIB_TESTING_GENERATOR_PLAIN_PLAINWRITER_H

#include "Testing/Generator/Plain/Plain.h"
#include "Testing/Generator/ProgramWriter.h"

namespace mlir::sysy::generator {

/// How many numbers `main` may read.
inline constexpr int64_t kNumPlainInputs = 3;

/// Mostly small; otherwise at the edge of an immediate or of an int.
int64_t pickPlainInteger(Random &random);

class PlainWriter {
public:
  PlainWriter(uint64_t seed, Constructs constructs)
      : constructs(constructs), random(seed) {}

  /// About `size` statements.
  std::string writeProgram(int64_t size);

private:
  using Filter = function_ref<bool(const Variable &)>;
  using enum Construct;

  bool has(Construct construct) const { return constructs.has(construct); }
  bool wants(Construct construct, unsigned chance) {
    return has(construct) && random.percent(chance);
  }
  bool isWriter() const { return function.purity == Purity::Writer; }
  bool canPrint() const { return isWriter() && (has(Printf) || has(Library)); }

  // PlainProgram.cpp
  void line(std::initializer_list<std::string> parts);
  std::string freshName(StringRef stem);
  Range getUsualRange() const;
  SmallVector<int64_t, 3> pickShape();
  std::string declarator(const Variable &variable, bool isParameter = false);
  std::string initialiser(ArrayRef<int64_t> sizes, bool isPartial);
  std::string define(Variable variable, bool startsAsZero);
  void declare();
  void declareArray(ArrayRef<int64_t> sizes);
  void openFunction(Function opened);
  void writeFunction(int64_t size);
  void recurse();
  void readInputs();
  void writeMain(int64_t size);

  // PlainStatements.cpp
  void statements(int64_t count);
  bool tryStatement();
  void block(function_ref<void()> start = nullptr,
             function_ref<void()> end = nullptr);
  std::string assignment(const Variable &variable);
  bool assign();
  bool branch();
  bool loop();
  void jump();
  bool callStatement(const Function &callee);
  void print(ArrayRef<Expr> values);
  std::vector<Expr> collectValues(size_t first);
  void observeScope();
  void returnStatement();

  // PlainExpressions.cpp
  std::optional<Variable> pick(Filter filter);
  std::optional<Variable> pickWritable(Filter filter);
  Expr number();
  Expr fit(const Expr &value, Range range);
  Expr operate(Expr lhs, char op, Expr rhs);
  Expr divisor(unsigned depth);
  Expr subscript(int64_t size);
  Expr element(const Variable &variable, size_t rankLeft = 0);
  std::optional<Expr> call(const Function &callee, unsigned depth);
  std::optional<Expr> callAny(Purity purity, unsigned depth);
  Expr expr(unsigned depth);
  std::string floatExpr();
  std::string test(unsigned depth, bool mayAct);
  std::string condition(unsigned depth, bool mayAct);

  const Constructs constructs;
  Random random;
  std::string text;
  unsigned indent = 0, numNames = 0;
  /// The sizes of the largest shape. Every smaller one is a part of it, so any
  /// array has a part that suits a parameter of a lower rank.
  SmallVector<int64_t, 3> extents;
  std::vector<Function> functions;

  /// The function being written; it has no name outside one.
  Function function = {};
  /// What is in scope, the innermost last, and where each open scope starts.
  std::vector<Variable> variables;
  std::vector<size_t> scopes;
  /// For each open loop, whether `continue` would still reach its step.
  std::vector<bool> loops;
  /// How often the current line runs at most, and how many more to write.
  int64_t trips = 1, remaining = 0;
  /// What the expression being written must do without.
  bool isConstant = false, bansCalls = false;
};

} // namespace mlir::sysy::generator

#endif // SYSY_LIB_TESTING_GENERATOR_PLAIN_PLAINWRITER_H
