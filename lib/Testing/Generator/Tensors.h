//===- Tensors.h - Random programs of tensors, and their twins --*- C++ -*-===//

#ifndef SYSY_LIB_TESTING_GENERATOR_TENSORS_H
#define SYSY_LIB_TESTING_GENERATOR_TENSORS_H

#include "SysY/Testing/Generator.h"

namespace mlir::sysy {

struct TensorProgram {
  std::string source;
  /// The same program in SysY2022: every operand is copied to an array of its
  /// own, and every operator is a loop. It owes nothing to the compiler.
  std::string twin;
};

TensorProgram generateTensorProgram(const GeneratorOptions &options);

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_GENERATOR_TENSORS_H
