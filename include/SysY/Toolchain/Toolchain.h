//===- Toolchain.h - The cross compiler, QEMU and our files ---------------===//
//
// What turns assembly into a running program. `sysyc` and `sysy-test` share it.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TOOLCHAIN_TOOLCHAIN_H
#define SYSY_TOOLCHAIN_TOOLCHAIN_H

#include "SysY/Toolchain/Files.h"
#include "SysY/Toolchain/Process.h"

namespace mlir::sysy {

inline constexpr llvm::StringLiteral kBaseArch = "rv64gc";

/// The programs of others that we run.
enum class Tool {
  Gcc,
  Gxx,
  Qemu,
  Clang,
  Opt,
  Bash,
  Xz,
  Dot,
  As,
  Ld,
  Z3,
  Qemu32,
  GccAArch64,
  QemuAArch64
};

/// The path of `tool`. If it is missing, the error names its package.
llvm::Expected<std::string> findTool(Tool tool);

/// The release, and the MLIR that it was built on.
StringRef getVersion();

/// The folder that holds `sysyc`, `sysy-opt` and `sysy-test`.
std::string getBinaryFolder();

/// One of our own files in `lib/sysy`, which is found from the running
/// executable, so that an installation works from any prefix.
llvm::Expected<std::string> findResource(StringRef name);

/// How a program is linked and run.
struct Platform {
  /// The assembler and QEMU refuse any instruction outside this set.
  /// RV32IM has no C library, so it is neither `dynamic` nor `prelinked`.
  std::string march = kBaseArch.str();
  /// Use the runtime that holds its callers to the calling convention, and that
  /// tells the cycle model to look away. It prints no timers.
  bool strictRuntime = false;
  /// Use the shared C library: linking and running take a quarter of the time.
  bool dynamic = false;
  /// Link no library, but run inside an executable that holds the strict
  /// runtime already: quicker again. It takes the place of the two above, and
  /// suits code that needs no constructor, and of the C library only `memset`
  /// and the like.
  bool prelinked = false;
  /// Room for the 512 MiB of locals that one function may have. Under a cap on
  /// the address space, the stack is as large as fits.
  unsigned stackMiB = 1024;
  /// Link libgomp. Such a program is never `prelinked`.
  bool threads = false;
  /// The bits in each of QEMU's vector registers, if `march` has any.
  unsigned vlen = 256;
  /// In place of libgomp, run four threads' shares in turn, and tell the cycle
  /// model where each ends.
  bool modelsThreads = false;
};

/// The stack that a program gets: less than `platform` asks, under a tight cap.
uint64_t getStackMiB(const Platform &platform);

/// The command that assembles `input` and links it with the runtime.
llvm::Expected<std::vector<std::string>>
getLinkCommand(const Platform &platform, StringRef input, StringRef executable);

/// The commands that do so on any platform, a prelinked one too.
llvm::Expected<std::vector<std::vector<std::string>>>
getLinkCommands(const Platform &platform, StringRef input,
                StringRef executable);

/// The command that runs `executable`: under QEMU, unless the host is RISC-V
/// and there is no `plugin`.
llvm::Expected<std::vector<std::string>> getRunCommand(const Platform &platform,
                                                       StringRef executable,
                                                       StringRef plugin = {});

/// Links `assembly` in `scratch`, and gives the executable's path.
llvm::Expected<std::string> linkAssembly(const Platform &platform,
                                         StringRef assembly,
                                         const ScratchFolder &scratch);

/// Links `assembly` and runs it on `input`, capturing what it prints.
llvm::Expected<ProcessResult> runAssembly(const Platform &platform,
                                          StringRef assembly, StringRef input,
                                          const ProcessLimits &limits = {});

} // namespace mlir::sysy

#endif // SYSY_TOOLCHAIN_TOOLCHAIN_H
