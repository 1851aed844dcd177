//===- Variables.cpp - Check sizes and initialisers -----------------------===//

#include "Sema.h"

#include "SysY/Dialect/SysY/SysYOps.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using Storage = Variable::Storage;

/// A name is visible from the end of its declarator: in its own initialiser,
/// and not in its own sizes.
void Sema::check(Variable &variable) {
  checkSizes(variable);
  if (variable.isTensor && variable.sizeExprs.empty()) {
    diagnostics.error(variable.nameRange, "the tensor " + quote(variable.name) +
                                              " needs an extent in brackets");
    variable.scalar = Scalar::Invalid;
  }
  if (variable.scalar != Scalar::Invalid)
    checkMemory(variable);
  names.declare(variable);
  if (variable.scalar == Scalar::Invalid)
    return;
  if (variable.initializer) {
    checkInitializer(variable);
  } else if (variable.isConst) {
    diagnostics.error(variable.nameRange, "the constant " +
                                              quote(variable.name) +
                                              " needs an initialiser");
    variable.scalar = Scalar::Invalid;
  }
}

void Sema::checkSizes(Variable &variable) {
  if (variable.sizeExprs.size() > limits::nesting) {
    diagnostics.error(variable.nameRange,
                      "arrays are nested too deeply; the limit is " +
                          Twine(limits::nesting) + " levels");
    variable.scalar = Scalar::Invalid;
    return;
  }
  llvm::SaveAndRestore guard(constantPurpose, StringRef("an array's size"));
  for (ExprPtr &expr : variable.sizeExprs) {
    int64_t size = kUnknownSize;
    if (expr && checkInt(*expr, constantPurpose) && expr->value) {
      size = std::get<int32_t>(*expr->value);
      if (size <= 0)
        diagnostics.error(expr->range,
                          "an array's size must be positive, but this is " +
                              Twine(size));
    }
    if (expr && size <= 0)
      variable.scalar = Scalar::Invalid;
    variable.sizes.push_back(size);
  }
}

void Sema::checkMemory(Variable &variable) {
  uint64_t bytes = RefType::kElementBytes;
  for (int64_t size : variable.sizes)
    if (size != kUnknownSize)
      bytes = llvm::SaturatingMultiply<uint64_t>(bytes, size);

  auto charge = [&](int64_t &used, int64_t limit, StringRef what) {
    if (bytes <= uint64_t(limit - used)) {
      used += int64_t(bytes);
      return true;
    }
    std::string amount = limit % (1 << 30) == 0
                             ? std::to_string(limit >> 30) + " GiB"
                             : std::to_string(limit >> 20) + " MiB";
    diagnostics.error(variable.nameRange, quote(variable.name) +
                                              " is too large; the limit is " +
                                              amount + " " + what);
    variable.scalar = Scalar::Invalid;
    return false;
  };

  if (variable.storage == Storage::Parameter) {
    int64_t none = 0;
    charge(none, limits::globalBytes, "for any array");
    return;
  }
  bool isLocal = variable.storage == Storage::Local && !variable.isStatic;
  if (isLocal && !charge(localBytes, limits::localBytes,
                         "for all the locals of one function"))
    return;
  // A constant array is stored once, wherever it is declared.
  if (!isLocal || (variable.isConst && !variable.sizes.empty()))
    charge(globalBytes, limits::globalBytes, "for all globals together");
}

void Sema::checkInitializer(Variable &variable) {
  StringRef purpose;
  if (variable.isConst)
    purpose = "a constant's initialiser";
  else if (variable.storage == Storage::Global)
    purpose = "a global's initialiser";
  else if (variable.isStatic)
    purpose = "a static variable's initialiser";
  llvm::SaveAndRestore purposeGuard(constantPurpose, purpose);
  llvm::SaveAndRestore<const Variable *> variableGuard(initializing, &variable);

  if (auto *list = dyn_cast<ListExpr>(variable.initializer.get())) {
    SmallVector<int64_t> extents(variable.sizes.size() + 1, 1);
    for (size_t i = variable.sizes.size(); i-- > 0;)
      extents[i] = extents[i + 1] * variable.sizes[i];
    checkList(variable, *list, extents, 0);
  } else if (variable.sizes.empty()) {
    checkElement(variable, *variable.initializer, 0);
  } else if (variable.isTensor && purpose.empty()) {
    checkTensorValue(*variable.initializer, variable.scalar,
                     "a tensor's initialiser is a list in braces or a tensor; "
                     "assign a number to fill it");
  } else if (variable.isTensor) {
    diagnostics.error(variable.initializer->range,
                      purpose + " is a list in braces, for a tensor too");
  } else {
    diagnostics.error(variable.initializer->range,
                      "an array's initialiser is a list in braces");
  }
}

/// The list initialises the part of `variable` that starts at element `begin`.
/// `extents` counts the elements of that part, of its rows, and so on to 1:
/// {6, 3, 1} for an `int[2][3]`.
void Sema::checkList(Variable &variable, ListExpr &list,
                     ArrayRef<int64_t> extents, int64_t begin) {
  int64_t next = begin;
  for (ExprPtr &element : list.elements) {
    if (next == begin + extents.front()) {
      Message &error = diagnostics.error(
          element->range, "too many initialisers; this list has room for " +
                              countOf(extents.front(), "element"));
      if (extents.size() == 1 && !variable.sizes.empty())
        error.note(list.range,
                   "a list that starts inside a row initialises one element");
      return;
    }
    auto *inner = dyn_cast<ListExpr>(element.get());
    if (!inner) {
      checkElement(variable, *element, next++);
      continue;
    }
    // An inner list initialises the largest part that starts here.
    ArrayRef<int64_t> part = extents.drop_front(extents.size() > 1 ? 1 : 0);
    part = part.drop_front(
        llvm::partition_point(
            part, [&](int64_t extent) { return next % extent != 0; }) -
        part.begin());
    checkList(variable, *inner, part, next);
    next += part.front();
  }
}

void Sema::checkElement(Variable &variable, Expr &expr, int64_t index) {
  checkConverted(expr, variable.scalar);
  variable.elements.push_back({index, &expr});
  if (!variable.sizes.empty() && expr.convertedTo == Scalar::Int)
    language.require(diagnostics, Feature::FloatInIntArray, expr.range,
                     "a float in an int array's initialiser");
}
