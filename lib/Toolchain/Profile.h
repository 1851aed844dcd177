//===- Profile.h - What each line of assembly costs -------------*- C++ -*-===//

#ifndef SYSY_LIB_TOOLCHAIN_PROFILE_H
#define SYSY_LIB_TOOLCHAIN_PROFILE_H

#include "SysY/Toolchain/Toolchain.h"
#include <map>

namespace mlir::sysy {

/// By the cycle model. An instruction is charged the cycles by which it delays
/// the program's end, so those of a run add up to the whole.
struct LineCost {
  uint64_t runs = 0, cycles = 0, misses = 0, mispredicts = 0;
};

struct Profile {
  /// One for each line of the assembly.
  std::vector<LineCost> lines;
  /// With what lies in no line, such as the C library's `memset`.
  LineCost total;
  /// The line of each instruction, by its address.
  std::map<uint64_t, size_t> linesByAddress = {};
};

/// Runs `assembly`, which may be any compiler's, on the model of `core`.
llvm::Expected<Profile> profileAssembly(Platform platform, StringRef assembly,
                                        StringRef inputFile, StringRef core);

/// The same from the `report` of a run that has been made, with `profile=on`.
llvm::Expected<Profile> readProfile(const Platform &platform,
                                    StringRef assembly, StringRef report);

/// The source line of each line of `assembly`, by its `.loc` directives, or 0.
std::vector<unsigned> readSourceLines(StringRef assembly);

} // namespace mlir::sysy

#endif // SYSY_LIB_TOOLCHAIN_PROFILE_H
