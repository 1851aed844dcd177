//===- LinearSystem.cpp - Linear recurrences by repeated squaring ---------===//
//
//   for t { c = a + b; a = b; b = c }
//
// Each iteration multiplies the vector of carried values, with a 1 at its end,
// by a constant matrix M. So t iterations multiply it by M^(2^k) for each bit k
// of t, and those powers are worked out here. All of it holds modulo 2^32.
//
//===----------------------------------------------------------------------===//

#include "Recurrences.h"

using namespace mlir;
using namespace mlir::sysy;
using arith::CmpIPredicate;

/// A product with the matrix takes the square of this many multiplications.
static constexpr unsigned kMaxValues = 4;
/// An induction variable is an int, so the number of iterations has no more
/// bits than this.
static constexpr int64_t kTripCountBits = 33;
/// With fewer iterations than this, a linear recurrence is quicker as a loop.
static constexpr int64_t kMinTripCount = 128;
/// The words of all the program's tables of powers: enough for twenty
/// recurrences of two values.
static constexpr int64_t kMaxTableWords = 4096;

/// Row by row, with a column for each value and one for the constant.
using Matrix = SmallVector<SmallVector<uint32_t, kMaxValues + 1>, kMaxValues>;

static std::optional<Matrix> getMatrix(scf::ForOp loop) {
  if (loop.getNumResults() > kMaxValues)
    return std::nullopt;
  Matrix matrix;
  for (Value next : loop.getYieldedValues()) {
    if (!next.getType().isInteger(32))
      return std::nullopt;
    Polynomial rest = Polynomial::of(next);
    auto &row = matrix.emplace_back();
    for (Value carried : loop.getRegionIterArgs()) {
      row.push_back(rest.factorOf(carried).getOffset());
      rest = rest - Polynomial::atom(carried) * int32_t(row.back());
    }
    if (!rest.asConstant())
      return std::nullopt;
    row.push_back(rest.getOffset());
  }
  return matrix;
}

static Matrix square(const Matrix &matrix) {
  size_t size = matrix.size();
  Matrix product = matrix;
  for (size_t i = 0; i < size; ++i)
    for (size_t j = 0; j <= size; ++j) {
      product[i][j] = j == size ? matrix[i][size] : 0;
      for (size_t k = 0; k < size; ++k)
        product[i][j] += matrix[i][k] * matrix[k][j];
    }
  return product;
}

/// Makes the constant `powers[k][i][j]`, an element of M^(2^k).
static GlobalOp createPowers(scf::ForOp loop, Matrix matrix,
                             SymbolTable &symbols) {
  auto size = int64_t(matrix.size());
  // Without constants in the loop, their column is never read.
  const int64_t columns = size + llvm::any_of(matrix, [](const auto &row) {
                            return row.back() != 0;
                          });
  std::vector<InitialElement> elements;
  for (int64_t bit = 0; bit < kTripCountBits; ++bit, matrix = square(matrix))
    for (const auto &row : matrix)
      for (uint32_t element : ArrayRef(row).take_front(columns))
        elements.push_back({int64_t(elements.size()), int32_t(element)});
  auto type = RefType::get({kTripCountBits, size, columns},
                           loop.getResultTypes().front());
  return addGlobal(symbols, loop, "powers.", type, elements,
                   /*isConstant=*/true);
}

/// `powers[bit] * vector`. A column of zeros stays one in every power.
static SmallVector<Value> buildProduct(ExprBuilder &b, const Matrix &matrix,
                                       Value powers, Value bit,
                                       ValueRange vector) {
  auto load = [&](size_t i, size_t j) -> Value {
    if (llvm::all_of(matrix, [&](const auto &row) { return row[j] == 0; }))
      return b.constant(bit.getType(), 0);
    return LoadOp::create(b.getBuilder(), b.getLoc(), powers,
                          ValueRange{bit, b.constant(bit.getType(), i),
                                     b.constant(bit.getType(), j)});
  };
  SmallVector<Value> product;
  for (size_t i = 0; i < vector.size(); ++i) {
    Value sum = load(i, vector.size());
    for (auto [j, value] : llvm::enumerate(vector))
      sum = b.add(sum, b.mul(load(i, j), value));
    product.push_back(sum);
  }
  return product;
}

static SmallVector<Value> solve(scf::ForOp loop, const Matrix &matrix,
                                OpBuilder &builder, Value iterations,
                                SymbolTable &symbols) {
  Location loc = loop.getLoc();
  Value powers =
      AddressOfOp::create(builder, loc, createPowers(loop, matrix, symbols));
  SmallVector<Value> inits = loop.getInitArgs();
  inits.append({iterations, arith::ConstantIntOp::create(builder, loc, 0, 32)});
  auto bits = WhileOp::create(builder, loc, loop.getResultTypes(), inits);
  bits.setFinite(true);
  markLoop(bits, kShortAttrName);

  Block *body = bits.getBody();
  ValueRange vector = body->getArguments().drop_back(2);
  Value rest = body->getArguments().take_back(2)[0],
        bit = body->getArguments().back();
  ExprBuilder b(body, body->end(), loc);
  auto at = [&](Block *block) { return ExprBuilder(block, block->end(), loc); };

  exitIf<BreakOp>(b.getBuilder(), loc, b.compare(CmpIPredicate::eq, rest, 0),
                  [&] { return vector; });

  Value isSet =
      b.compare(CmpIPredicate::ne, b.withConstant<arith::AndIOp>(rest, 1), 0);
  auto apply = IfOp::create(b.getBuilder(), loc, loop.getResultTypes(), isSet);
  ExprBuilder inside = at(apply.getThenBlock());
  YieldOp::create(inside.getBuilder(), loc,
                  buildProduct(inside, matrix, powers, bit, vector));
  YieldOp::create(at(apply.getElseBlock()).getBuilder(), loc, vector);

  SmallVector<Value> next = apply.getResults();
  next.append({b.withConstant<arith::ShRUIOp>(rest, 1), b.add(bit, 1)});
  ContinueOp::create(b.getBuilder(), loc, next);
  return bits.getResults();
}

bool sysy::replaceByPowers(scf::ForOp loop, SymbolTable &symbols,
                           int64_t &tableWords) {
  const std::optional<Matrix> matrix = getMatrix(loop);
  if (!matrix || getMaxTripCount(loop) < kMinTripCount)
    return false;
  const int64_t words = kTripCountBits * matrix->size() * (matrix->size() + 1);
  if (tableWords + words > kMaxTableWords)
    return decline(loop, "linear recurrence not solved: the budget for tables "
                         "of powers is spent");
  tableWords += words;
  ExprBuilder b(loop);
  Value iterations = buildTripCount(b, loop);
  Value isShort = b.compare(CmpIPredicate::slt, iterations, kMinTripCount);
  guard(loop, isShort, [&](OpBuilder &builder) {
    return solve(loop, *matrix, builder, iterations, symbols);
  });
  markLoop(loop, kShortAttrName);
  sysy::remark(loop, "linear recurrence solved by repeated squaring");
  return true;
}
