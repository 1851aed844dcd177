//===- Term.cpp - Nodes, their values, and what is known of them ----------===//

#include "Prover/Terms/Term.h"

#include "Interpreter/Doubles.h"
#include "llvm/IR/ConstantRange.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::prover;
using llvm::ConstantRange;

/// An operation on a choice among so many constants is done on each of them.
constexpr unsigned kMaxCases = 16;
/// A node takes as much time and memory as this many steps of other work.
constexpr uint64_t kWorkPerNode = 8;

Interval Interval::of(unsigned width) {
  if (width == 1)
    return {0, 1};
  return {llvm::minIntN(width), llvm::maxIntN(width)};
}

bool Terms::ByShape::isEqual(Term a, Term b) {
  auto getShape = [](Term node) {
    return std::tie(node->hash, node->kind, node->opcode, node->width,
                    node->value, node->operands, node->coefficients);
  };
  return a == b ||
         (b != getEmptyKey() && b != getTombstoneKey() && a != getEmptyKey() &&
          a != getTombstoneKey() && getShape(a) == getShape(b));
}

Word prover::compute(const Node &node, ArrayRef<Word> operands) {
  uint64_t result = node.value;
  switch (node.kind) {
  case Kind::Constant:
  case Kind::Address:
    return node.value;
  case Kind::Sum:
    for (auto [operand, coefficient] : llvm::zip(operands, node.coefficients))
      result += uint64_t(operand) * uint64_t(coefficient);
    return wrap(node.width, result);
  case Kind::Product:
    result = 1;
    for (Word operand : operands)
      result *= uint64_t(operand);
    return wrap(node.width, result);
  case Kind::Choice:
  case Kind::Formula:
    return operands[0] ? operands[1] : operands[2];
  case Kind::Operation:
    return evaluate(node.opcode,
                    node.is(Opcode::Trunc) ? 32 : node.operands[0]->width,
                    operands.front(), operands.back());
  case Kind::HighProduct: {
    APInt a(64, operands[0]), b(64, operands[1]);
    return (node.opcode == Opcode::ExtS ? llvm::APIntOps::mulhs(a, b)
                                        : llvm::APIntOps::mulhu(a, b))
        .getSExtValue();
  }
  case Kind::Widen:
    return std::bit_cast<Word>(std::isnan(toFloat(operands[0]))
                                   ? std::numeric_limits<double>::quiet_NaN()
                                   : double{toFloat(operands[0])});
  case Kind::Double:
    return interpreter::evaluateOnDoubles(node.opcode, operands[0],
                                          operands[1]);
  case Kind::Variable:
  case Kind::Function:
    break;
  }
  llvm_unreachable("an unknown has no value of its own");
}

std::vector<Term> prover::collect(ArrayRef<Term> roots) {
  std::vector<Term> found;
  DenseSet<Term> seen;
  auto add = [&](Term term) {
    if (seen.insert(term).second)
      found.push_back(term);
  };
  llvm::for_each(roots, add);
  for (size_t next = 0; next < found.size();)
    llvm::for_each(found[next++]->operands, add);
  llvm::sort(found, [](Term a, Term b) { return a->id < b->id; });
  return found;
}

//===----------------------------------------------------------------------===//
// What is known of a node
//===----------------------------------------------------------------------===//

static ConstantRange toRange(Term term, unsigned width) {
  return ConstantRange::getNonEmpty(APInt(width, term->range.low, true),
                                    APInt(width, term->range.high, true) + 1);
}

static Interval toInterval(const ConstantRange &range) {
  return {range.getSignedMin().getSExtValue(),
          range.getSignedMax().getSExtValue()};
}

/// Empty if the sum may wrap.
static std::optional<Interval> getRangeOfSum(const Node &sum) {
  Interval total = {sum.value, sum.value};
  for (auto [part, coefficient] : llvm::zip(sum.operands, sum.coefficients)) {
    Word a = 0, b = 0;
    if (llvm::MulOverflow(part->range.low, coefficient, a) ||
        llvm::MulOverflow(part->range.high, coefficient, b) ||
        llvm::AddOverflow(total.low, std::min(a, b), total.low) ||
        llvm::AddOverflow(total.high, std::max(a, b), total.high))
      return std::nullopt;
  }
  return total.isWithin(Interval::of(sum.width)) ? std::optional(total)
                                                 : std::nullopt;
}

static Interval getRangeOfOperation(const Node &node) {
  using enum Opcode;
  Term x = node.operands.front(), y = node.operands.back();
  Interval any = Interval::of(node.width);
  if (node.is(ExtS))
    return x->range;
  if (node.is(Trunc))
    return x->fits32() ? x->range : any;
  if (node.opcode >= Eq)
    return any;
  ConstantRange a = toRange(x, node.width), b = toRange(y, node.width);
  // LLVM leaves undefined what we define: a divisor of 0 or -1, a long shift.
  bool divides = y->range.low > 0 || y->range.high < -1;
  bool shifts = y->range.isWithin({0, node.width - 1});
  switch (node.opcode) {
  case And:
    return toInterval(a.binaryAnd(b));
  case Or:
    return toInterval(a.binaryOr(b));
  case Xor:
    return toInterval(a.binaryXor(b));
  case ShrS:
    return shifts ? toInterval(a.ashr(b)) : any;
  case ShrU:
    return shifts ? toInterval(a.lshr(b)) : any;
  case DivS:
    return divides ? toInterval(a.sdiv(b)) : any;
  case RemS:
    return divides ? toInterval(a.srem(b)) : any;
  case DivU:
    return divides ? toInterval(a.udiv(b)) : any;
  case RemU:
    return divides ? toInterval(a.urem(b)) : any;
  default:
    return any;
  }
}

static Interval getRange(const Node &node) {
  ArrayRef<Term> operands = node.operands;
  switch (node.kind) {
  case Kind::Constant:
  case Kind::Address:
    return {node.value, node.value};
  case Kind::Variable:
    return node.range;
  case Kind::Sum:
    return getRangeOfSum(node).value_or(Interval::of(node.width));
  case Kind::Product: {
    ConstantRange product(APInt(node.width, 1));
    for (Term factor : operands)
      product = product.smul_fast(toRange(factor, node.width));
    return toInterval(product);
  }
  case Kind::Choice:
    return {std::min(operands[1]->range.low, operands[2]->range.low),
            std::max(operands[1]->range.high, operands[2]->range.high)};
  case Kind::Operation:
    return getRangeOfOperation(node);
  case Kind::HighProduct: {
    auto extend = [&](Term a) {
      return node.opcode == Opcode::ExtS ? toRange(a, 64).signExtend(128)
                                         : toRange(a, 64).zeroExtend(128);
    };
    ConstantRange product = extend(operands[0]).multiply(extend(operands[1]));
    return toInterval(product.ashr(APInt(128, 64)).truncate(64));
  }
  case Kind::Formula:
  case Kind::Function:
  case Kind::Widen:
  case Kind::Double:
    break;
  }
  return Interval::of(node.width);
}

static unsigned countTrailingZeros(const Node &node) {
  ArrayRef<Term> operands = node.operands;
  unsigned zeros = llvm::countr_zero(uint64_t(node.value));
  if (node.kind == Kind::Sum)
    for (auto [part, coefficient] : llvm::zip(operands, node.coefficients))
      zeros = std::min<unsigned>(zeros,
                                 part->trailingZeros +
                                     llvm::countr_zero(uint64_t(coefficient)));
  else if (node.kind == Kind::Choice)
    zeros = std::min(operands[1]->trailingZeros, operands[2]->trailingZeros);
  else if (node.is(Opcode::And))
    zeros = std::max(operands[0]->trailingZeros, operands[1]->trailingZeros);
  else if (node.is(Opcode::ExtS) || node.is(Opcode::Trunc))
    zeros = operands[0]->trailingZeros;
  else if (node.kind != Kind::Constant && node.kind != Kind::Address)
    zeros = 0;
  return std::min<unsigned>(zeros, node.width);
}

static unsigned countCases(const Node &node) {
  ArrayRef<Term> operands = node.operands;
  unsigned count = node.isConstant();
  if (node.kind == Kind::Sum || node.is(Opcode::ExtS)) {
    count = 1;
    for (Term part : operands)
      count = std::min(count * part->numCases, kMaxCases + 1);
  } else if (node.kind == Kind::Choice && node.width > 1 &&
             operands[1]->numCases && operands[2]->numCases) {
    count = operands[1]->numCases + operands[2]->numCases;
  }
  return count <= kMaxCases ? count : 0;
}

//===----------------------------------------------------------------------===//
// Making nodes
//===----------------------------------------------------------------------===//

Terms::Terms() {
  no = constant(1, 0);
  yes = constant(1, 1);
}

Term Terms::intern(Node shape) {
  shape.hash =
      llvm::hash_combine(shape.kind, shape.opcode, shape.width, shape.value,
                         shape.operands, shape.coefficients);
  spend(1 + shape.operands.size());
  if (auto known = nodes.find(&shape); known != nodes.end())
    return *known;

  auto isConstant = [](Term operand) { return operand->isConstant(); };
  if (!shape.operands.empty() && shape.kind != Kind::Function &&
      llvm::all_of(shape.operands, isConstant))
    return constant(
        shape.width,
        compute(shape, llvm::map_to_vector(shape.operands, [](Term operand) {
                  return operand->value;
                })));
  shape.range = getRange(shape);
  shape.isPointer =
      shape.kind == Kind::Address ||
      (shape.width == 64 && llvm::any_of(shape.operands, [](Term operand) {
         return operand->isPointer;
       }));
  if (shape.range.low == shape.range.high && !shape.isConstant() &&
      !shape.isPointer)
    return constant(shape.width, shape.range.low);

  shape.id = nodes.size();
  shape.trailingZeros = countTrailingZeros(shape);
  shape.numCases = countCases(shape);
  shape.mayWrap = shape.kind == Kind::Sum && !getRangeOfSum(shape);
  shape.holdsByDefault = shape.kind == Kind::Choice
                             ? shape.operands[2]->holdsByDefault
                             : shape.isTrue();
  shape.operands = shape.operands.copy(allocator);
  shape.coefficients = shape.coefficients.copy(allocator);
  auto *node = new (allocator) Node(shape);
  nodes.insert(node);
  spend(kWorkPerNode);
  return node;
}

Term Terms::constant(unsigned width, Word value) {
  return intern({Kind::Constant, {}, uint8_t(width), wrap(width, value)});
}

Term Terms::address(Word value) {
  return intern({Kind::Address, {}, 64, value});
}

Word Terms::getNumber(const Twine &name) {
  return numbers.try_emplace(name.str(), numbers.size()).first->second;
}

Term Terms::variable(const Twine &name, unsigned width, Interval range) {
  Node shape = {Kind::Variable, {}, uint8_t(width), getNumber(name)};
  shape.range = range;
  return intern(shape);
}

Term Terms::floatVariable(const Twine &name) {
  return *floats.insert(variable(name, 32)).first;
}

Term Terms::function(const Twine &name, Term argument) {
  return intern({Kind::Function, {}, 32, getNumber(name), argument});
}

Term Terms::operation(Opcode opcode, unsigned width, ArrayRef<Term> operands) {
  return intern({Kind::Operation, opcode, uint8_t(width), 0, operands});
}

Term Terms::rebuild(Term term, ArrayRef<Term> operands) {
  if (operands == term->operands)
    return term;
  Term result = constant(term->width, term->value);
  switch (term->kind) {
  case Kind::Function:
    return intern({Kind::Function, {}, 32, term->value, operands});
  case Kind::Sum:
    for (auto [part, coefficient] : llvm::zip(operands, term->coefficients))
      result = combine(result, part, coefficient);
    return result;
  case Kind::Product:
    result = operands.front();
    for (Term factor : operands.drop_front())
      result = multiply(result, factor);
    return result;
  case Kind::Choice:
  case Kind::Formula:
    return choose(operands[0], operands[1], operands[2]);
  case Kind::Operation:
    if (term->is(Opcode::ExtS))
      return extend(operands[0]);
    if (term->is(Opcode::Trunc))
      return truncate(operands[0]);
    return apply(term->opcode, operands.front(), operands.back());
  case Kind::HighProduct:
    return multiplyHigh(term->opcode, operands[0], operands[1]);
  case Kind::Widen:
    return widen(operands[0]);
  case Kind::Double:
    return onDoubles(term->opcode, operands[0], operands[1]);
  default:
    llvm_unreachable("a leaf has no operands");
  }
}
