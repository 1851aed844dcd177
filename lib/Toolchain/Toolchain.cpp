//===- Toolchain.cpp - The cross compiler, QEMU and our files -------------===//

#include "SysY/Toolchain/Toolchain.h"
#include "SysY/Toolchain/Files.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace mlir;
using namespace mlir::sysy;

#if defined(__riscv) && __riscv_xlen == 64
constexpr bool kHostIsRISCV = true;
#else
constexpr bool kHostIsRISCV = false;
#endif

/// Room for the 512 MiB of locals that one function may have.
constexpr unsigned kStackMiB = 1024;

/// The program's name, and the Debian package that holds it.
static std::pair<StringRef, StringRef> getNameAndPackage(Tool tool) {
  switch (tool) {
  case Tool::Gcc:
    return {"riscv64-linux-gnu-gcc", "gcc-riscv64-linux-gnu"};
  case Tool::Gxx:
    return {"riscv64-linux-gnu-g++", "g++-riscv64-linux-gnu"};
  case Tool::Qemu:
    return {"qemu-riscv64", "qemu-user"};
  case Tool::Clang:
    return {"clang-22", "clang-22"};
  case Tool::Opt:
    return {"opt-22", "llvm-22"};
  case Tool::Bash:
    return {"bash", "bash"};
  case Tool::Xz:
    return {"xz", "xz-utils"};
  case Tool::Dot:
    return {"dot", "graphviz"};
  }
  llvm_unreachable("every tool is named above");
}

llvm::Expected<std::string> sysy::findTool(Tool tool) {
  auto [name, package] = getNameAndPackage(tool);
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name);
  if (!path)
    return makeError("cannot find '" + name + "'; install the package " +
                     package);
  return *path;
}

StringRef sysy::getVersion() {
  return SYSY_VERSION " (MLIR " LLVM_VERSION_STRING ")";
}

std::string sysy::getBinaryFolder() {
  // Linux knows the executable's path, and needs neither argument.
  std::string executable = llvm::sys::fs::getMainExecutable("", nullptr);
  return llvm::sys::path::parent_path(executable).str();
}

llvm::Expected<std::string> sysy::findResource(StringRef name) {
  std::string path =
      (llvm::sys::path::parent_path(getBinaryFolder()) + "/lib/sysy/" + name)
          .str();
  if (!llvm::sys::fs::exists(path))
    return makeError("cannot find '" + path +
                     "'; the installation is not complete");
  return path;
}

llvm::Expected<std::vector<std::string>>
sysy::getLinkCommand(const Platform &platform, StringRef input,
                     StringRef executable) {
  llvm::Expected<std::string> gcc = findTool(Tool::Gcc);
  if (!gcc)
    return gcc.takeError();
  llvm::Expected<std::string> runtime =
      findResource(platform.strictRuntime ? "sylib-strict.o" : "sylib.o");
  if (!runtime)
    return runtime.takeError();
  return std::vector<std::string>{*gcc,
                                  "-march=" + platform.march,
                                  platform.dynamic ? "-no-pie" : "-static",
                                  input.str(),
                                  *runtime,
                                  "-o",
                                  executable.str()};
}

llvm::Expected<std::vector<std::string>>
sysy::getRunCommand(const Platform &platform, StringRef executable,
                    StringRef plugin) {
  bool isNative = kHostIsRISCV && plugin.empty();
  llvm::Expected<std::string> host =
      findTool(isNative ? Tool::Bash : Tool::Qemu);
  if (!host)
    return host.takeError();
  if (isNative)
    return std::vector<std::string>{*host, "-c",
                                    "ulimit -s " +
                                        std::to_string(kStackMiB * 1024) +
                                        "; PATH=. exec \"$0\"",
                                    executable.str()};
  // QEMU's default processor has Zba and Zbb; the U54 has RV64GC alone.
  std::vector<std::string> command = {
      *host, "-s", std::to_string(kStackMiB) + "M", "-cpu",
      platform.march == kBaseArch ? "sifive-u54" : "rv64"};
  if (platform.dynamic)
    command.insert(command.end(), {"-L", SYSY_RISCV_SYSROOT});
  if (!plugin.empty())
    command.insert(command.end(), {"-plugin", plugin.str()});
  command.push_back(executable.str());
  return command;
}

llvm::Expected<std::string> sysy::linkAssembly(const Platform &platform,
                                               StringRef assembly,
                                               const ScratchFolder &scratch) {
  std::string input = scratch.file("program.s");
  std::string executable = scratch.file("program");
  if (llvm::Error error = writeFile(input, assembly))
    return error;
  auto link = getLinkCommand(platform, input, executable);
  if (!link)
    return link.takeError();
  llvm::Expected<ProcessResult> linked = runCaptured({*link});
  if (!linked)
    return linked.takeError();
  if (!linked->succeeded())
    return makeError("linking failed:\n" + StringRef(linked->errors).rtrim());
  return executable;
}

llvm::Expected<ProcessResult> sysy::runAssembly(const Platform &platform,
                                                StringRef assembly,
                                                StringRef input,
                                                const ProcessLimits &limits) {
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  auto executable = linkAssembly(platform, assembly, *scratch);
  if (!executable)
    return executable.takeError();
  auto run = getRunCommand(platform, *executable);
  if (!run)
    return run.takeError();
  std::string inputFile = scratch->file("input");
  if (llvm::Error error = writeFile(inputFile, input))
    return error;
  return runCaptured(
      {.arguments = *run, .inputFile = inputFile, .limits = limits});
}
