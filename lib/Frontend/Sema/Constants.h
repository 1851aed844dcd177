//===- Constants.h - Evaluate constant expressions --------------*- C++ -*-===//
//
// SysY's operators in terms of Semantics.h, so that a constant expression has
// the value that the same expression has at run time.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_FRONTEND_SEMA_CONSTANTS_H
#define SYSY_LIB_FRONTEND_SEMA_CONSTANTS_H

#include "SysY/Frontend/AST.h"

namespace mlir::sysy::ast {

bool isTrue(Constant value);
Constant convert(Constant value, Scalar to);
Constant apply(Operator op, Constant operand);
/// The operands have one type, and `op` is not logical.
Constant apply(Operator op, Constant lhs, Constant rhs);

/// The bits that hold `value` in memory.
int32_t getBits(Constant value);

/// The value of a constant expression after its implicit conversion.
std::optional<Constant> getConvertedValue(const Expr &expr);

} // namespace mlir::sysy::ast

#endif // SYSY_LIB_FRONTEND_SEMA_CONSTANTS_H
