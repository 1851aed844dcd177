//===- CycleModel.h - Counting what a program does under QEMU -------------===//

#ifndef SYSY_LIB_TOOLCHAIN_CYCLEMODEL_H
#define SYSY_LIB_TOOLCHAIN_CYCLEMODEL_H

#include "SysY/Toolchain/Files.h"

namespace mlir::sysy {

/// The file that the model writes, in the folder where the program runs.
inline constexpr llvm::StringLiteral kModelReport = "report";

/// QEMU's option for the model of `core`, in the build that this QEMU loads. If
/// it loads none, the error says why.
llvm::Expected<std::string> findCycleModel(StringRef core);

} // namespace mlir::sysy

#endif // SYSY_LIB_TOOLCHAIN_CYCLEMODEL_H
