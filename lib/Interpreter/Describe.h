//===- Describe.h - Values and objects in the words of the source ---------===//

#ifndef SYSY_INTERPRETER_DESCRIBE_H
#define SYSY_INTERPRETER_DESCRIBE_H

#include "Memory.h"

#include <string>

namespace mlir::sysy::interpreter {

/// The name of the variable that the reference `ref` stands for.
std::string getVariableName(Value ref);

/// `ref` as it was declared: `a[4][8]`, or `p[][8]`.
std::string describeVariable(Value ref);

/// The object that `address` points into, as it was declared.
std::string describeObject(const Memory &memory, Word address);

/// `a[1][2]`.
std::string describeElement(const Memory &memory, Word address);

/// The element at `address` in the buffer of `tensor`: "element [1] of 'a'".
std::string describeTensorElement(Value tensor, Word address);

/// `a[4][8] has room for 8 from a[3][0]`.
std::string describeRoom(const Memory &memory, Word address);

/// `a[1][2] is read before it is written`.
std::string describeUnwritten(const Memory &memory, Word address);

/// A number, or the name of an array.
std::string describeValue(const Memory &memory, Type type, Word value);

} // namespace mlir::sysy::interpreter

#endif // SYSY_INTERPRETER_DESCRIBE_H
