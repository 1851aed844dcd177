//===- Expressions.cpp - Give expressions types and values ----------------===//

#include "Sema.h"

#include "SysY/Dialect/SysY/Semantics.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;

static void invalidate(Expr &expr) {
  expr.type = {};
  expr.value.reset();
}

static void setConversion(Expr &expr, Scalar to) {
  if (to != expr.type.scalar && to != Scalar::Invalid &&
      expr.type.scalar != Scalar::Invalid)
    expr.convertedTo = to;
}

void Sema::checkExpr(Expr &expr) {
  llvm::TypeSwitch<Expr *>(&expr)
      .Case([&](PlaceExpr *place) { checkPlaceRead(*place); })
      .Case([](LiteralExpr *literal) {
        bool isFloat =
            literal->value && std::holds_alternative<float>(*literal->value);
        literal->type.scalar = isFloat ? Scalar::Float : Scalar::Int;
      })
      .Case<ChainExpr, CallExpr, ParenExpr, UnaryExpr>(
          [&](auto *specific) { check(*specific); })
      .Case([&](StringExpr *string) {
        diagnostics.error(
            string->range,
            "a string may only be the first argument of " +
                quote(language.accepts(Feature::Printf) ? "printf" : "putf"));
      });
}

static void reportTensor(Diagnostics &diagnostics, Expr &expr,
                         bool isInCondition) {
  diagnostics.error(expr.range,
                    isInCondition
                        ? "a tensor cannot be a condition; test its elements"
                        : "this is a tensor, but a number is needed here");
  invalidate(expr);
}

Scalar Sema::checkScalar(Expr &expr) {
  checkOperand(expr);
  if (expr.type.isTensor)
    reportTensor(diagnostics, expr, isInCondition);
  return expr.type.scalar;
}

void Sema::checkTensorValue(Expr &expr, Scalar to, const Twine &orElse) {
  if (checkOperand(expr) != Scalar::Invalid && !expr.type.isTensor &&
      !orElse.isTriviallyEmpty())
    diagnostics.error(expr.range, orElse);
  setConversion(expr, to);
}

Scalar Sema::checkOperand(Expr &expr) {
  checkExpr(expr);
  if (expr.type.scalar == Scalar::Void) {
    const auto &call = cast<CallExpr>(stripParens(expr));
    Message &error = diagnostics.error(
        call.range, quote(call.name) + " is 'void', so its call has no value");
    if (!call.callee->isRuntime())
      error.note(call.callee->nameRange, "it is defined here");
    invalidate(expr);
  } else if (expr.type.isArray() && !expr.type.isTensor) {
    diagnostics.error(expr.range,
                      "an array of type " + quote(expr.type) +
                          " is not a number; it needs " +
                          countOf(expr.type.getRank(), "more subscript"));
    invalidate(expr);
  }
  return expr.type.scalar;
}

void Sema::checkConverted(Expr &expr, Scalar to) {
  checkScalar(expr);
  setConversion(expr, to);
  if (expr.convertedTo == Scalar::Int && expr.value &&
      !fitsInt(std::get<float>(*expr.value)))
    diagnostics.warning(expr.range, "this float does not fit in an int, so "
                                    "converting it is undefined");
}

bool Sema::checkInt(Expr &expr, StringRef what) {
  if (checkScalar(expr) == Scalar::Float)
    diagnostics.error(expr.range, what + " must be an int, not a float");
  return expr.type.scalar == Scalar::Int;
}

Message *Sema::reportUndefined(Expr &expr, SourceRange where,
                               const Twine &text) {
  if (isSkipped)
    return nullptr;
  if (constantPurpose.empty())
    return &diagnostics.warning(where, text);
  invalidate(expr);
  return &diagnostics.error(where, text + " in a constant expression");
}

void Sema::check(ParenExpr &paren) {
  checkExpr(*paren.inner);
  paren.type = paren.inner->type;
  paren.value = paren.inner->value;
}

void Sema::checkConditionOperator(Operator op, SourceRange where) {
  if (!isInCondition && !language.accepts(Feature::ConditionValues))
    language.refuse(diagnostics, Feature::ConditionValues, where,
                    quote(getSpelling(op)) + " outside a condition");
}

void Sema::check(UnaryExpr &unary) {
  unary.type.scalar = unary.op == Operator::Not ? checkScalar(*unary.operand)
                                                : checkOperand(*unary.operand);
  unary.type.isTensor = unary.operand->type.isTensor;
  if (unary.op == Operator::Not) {
    checkConditionOperator(unary.op,
                           {unary.range.begin, unary.range.begin + 1});
    if (unary.type.scalar == Scalar::Float)
      unary.type.scalar = Scalar::Int;
  }
  if (unary.operand->value)
    unary.value = apply(unary.op, *unary.operand->value);
}

void Sema::check(ChainExpr &chain) {
  // The chain has the type and the value of the part read so far.
  chain.type.scalar = isLogical(chain.links.front().op)
                          ? checkScalar(*chain.first)
                          : checkOperand(*chain.first);
  chain.type.isTensor = chain.first->type.isTensor;
  chain.value = chain.first->value;
  for (ChainExpr::Link &link : chain.links) {
    if (isLogical(link.op) || isComparison(link.op))
      checkConditionOperator(link.op, link.opRange);
    if (isLogical(link.op))
      checkLogicalLink(chain, link);
    else
      checkLink(chain, link);
  }
  setConversion(*chain.first, chain.links.front().operandType);
}

void Sema::checkLogicalLink(ChainExpr &chain, ChainExpr::Link &link) {
  bool decisive = link.op == Operator::Or;
  bool isDecided = chain.value && isTrue(*chain.value) == decisive;
  llvm::SaveAndRestore guard(isSkipped, isSkipped || isDecided);
  if (checkScalar(*link.operand) == Scalar::Invalid ||
      chain.type.scalar == Scalar::Invalid) {
    invalidate(chain);
    return;
  }
  chain.type.scalar = Scalar::Int;
  if (isDecided)
    chain.value = int32_t(decisive);
  else if (chain.value && link.operand->value)
    chain.value = int32_t(isTrue(*link.operand->value));
  else
    chain.value.reset();
}

/// Whether the operator suits the kinds of its operands. Shapes come later.
bool Sema::checkTensorLink(ChainExpr &chain, ChainExpr::Link &link) {
  bool left = chain.type.isTensor, right = link.operand->type.isTensor;
  if (link.op == Operator::MatMul && !(left && right)) {
    diagnostics
        .error(link.opRange, Twine("'@' multiplies two tensors, but ") +
                                 (left == right ? "its operands are numbers"
                                  : left ? "its right operand is a number"
                                         : "its left operand is a number"))
        .fix(link.opRange, "*");
    return false;
  }
  if (isComparison(link.op) && (left || right)) {
    diagnostics.error(link.opRange,
                      "tensors cannot be compared; compare their elements");
    return false;
  }
  chain.type.isTensor = left || right;
  return true;
}

void Sema::checkLink(ChainExpr &chain, ChainExpr::Link &link) {
  Scalar left = chain.type.scalar, right = checkOperand(*link.operand);
  if (left == Scalar::Invalid || right == Scalar::Invalid ||
      !checkTensorLink(chain, link)) {
    invalidate(chain);
    return;
  }
  link.operandType = left == right ? left : Scalar::Float;
  if (link.op == Operator::Rem && link.operandType == Scalar::Float) {
    diagnostics.error(link.opRange,
                      "'%' takes two ints, but its operands are " +
                          quote(getSpelling(left)) + " and " +
                          quote(getSpelling(right)));
    invalidate(chain);
    return;
  }
  setConversion(*link.operand, link.operandType);
  chain.type.scalar = isComparison(link.op) ? Scalar::Int : link.operandType;

  std::optional<Constant> lhs = std::exchange(chain.value, std::nullopt);
  std::optional<Constant> rhs = getConvertedValue(*link.operand);
  bool divides = link.op == Operator::Div || link.op == Operator::Rem;
  if (divides && rhs && !isTrue(*rhs))
    reportUndefined(chain, link.opRange, "division by zero");
  else if (lhs && rhs)
    chain.value = apply(link.op, convert(*lhs, link.operandType), *rhs);
}

std::optional<int64_t> Sema::checkPlace(PlaceExpr &place) {
  Variable *variable = place.variable = names.resolve(place);
  bool isValid = variable && variable->scalar != Scalar::Invalid;
  for (ExprPtr &subscript : place.subscripts)
    isValid &= checkInt(*subscript, "a subscript");
  if (!isValid)
    return std::nullopt;

  Type type = variable->getType();
  if (place.subscripts.size() > type.getRank()) {
    diagnostics
        .error(place.subscripts[type.getRank()]->range,
               (type.isArray() ? "too many subscripts for " + quote(place.name)
                               : quote(place.name) + " is not an array"))
        .note(variable->nameRange, "it is declared here, as " + quote(type));
    return std::nullopt;
  }
  place.type = type.subscripted(place.subscripts.size());

  std::optional<int64_t> index = 0;
  for (auto [subscript, size] : llvm::zip(place.subscripts, type.sizes)) {
    if (!subscript->value || size == kUnknownSize) {
      index.reset();
      continue;
    }
    int32_t position = std::get<int32_t>(*subscript->value);
    if (position < 0 || position >= size) {
      if (Message *message = reportUndefined(place, subscript->range,
                                             "subscript " + Twine(position) +
                                                 " is out of range"))
        message->note(variable->nameRange, quote(place.name) +
                                               " is declared here, as " +
                                               quote(type));
      return std::nullopt;
    }
    if (index)
      index = *index * size + position;
  }
  return index;
}

/// Nothing if that element of the initialiser has an error.
static std::optional<Constant> getElement(const Variable &constant,
                                          int64_t index) {
  auto element = llvm::partition_point(
      constant.elements,
      [&](const Variable::Element &given) { return given.index < index; });
  if (element == constant.elements.end() || element->index != index)
    return convert(0, constant.scalar);
  return getConvertedValue(*element->expr);
}

void Sema::checkPlaceRead(PlaceExpr &place) {
  std::optional<int64_t> index = checkPlace(place);
  if (place.type.scalar == Scalar::Invalid)
    return;
  Variable &variable = *place.variable;
  variable.isRead = true;

  if (!constantPurpose.empty()) {
    if (!variable.isConst || &variable == initializing) {
      diagnostics
          .error(
              place.range,
              constantPurpose + " must be constant, but " + quote(place.name) +
                  (variable.isConst ? " has no value yet" : " is a variable"))
          .note(variable.nameRange, "it is declared here");
      invalidate(place);
      return;
    }
    if (!place.subscripts.empty())
      language.require(diagnostics, Feature::ConstantElements, place.range,
                       "an array's element in a constant expression");
  }
  if (variable.isConst && index && !place.type.isArray()) {
    place.value = getElement(variable, *index);
    if (!place.value)
      invalidate(place);
  }
}
