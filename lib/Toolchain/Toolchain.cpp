//===- Toolchain.cpp - The cross compiler, QEMU and our files -------------===//

#include "SysY/Toolchain/Toolchain.h"
#include "Support/Resources.h"
#include "SysY/Support/Target.h"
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

/// The address space that QEMU needs for itself, and Linux's usual stack.
constexpr uint64_t kQemuMiB = 384, kLeastStackMiB = 8;

/// The program's name, and the Debian package that holds it.
static std::pair<StringRef, StringRef> getNameAndPackage(Tool tool) {
  switch (tool) {
  case Tool::Gcc:
    return {"riscv64-linux-gnu-gcc", "gcc-riscv64-linux-gnu"};
  case Tool::Gxx:
    return {"riscv64-linux-gnu-g++", "g++-riscv64-linux-gnu"};
  case Tool::Qemu:
    return {"qemu-riscv64", "qemu-user"};
  case Tool::Qemu32:
    return {"qemu-riscv32", "qemu-user"};
  case Tool::GccAArch64:
    return {"aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu"};
  case Tool::QemuAArch64:
    return {"qemu-aarch64", "qemu-user"};
  case Tool::Clang:
    return {"clang-22", "clang-22"};
  case Tool::Opt:
    return {"opt-22", "llvm-22"};
  case Tool::Bash:
    return {"bash", "bash"};
  case Tool::Xz:
    return {"xz", "xz-utils"};
  case Tool::Z3:
    return {"z3", "z3"};
  case Tool::Dot:
    return {"dot", "graphviz"};
  case Tool::As:
    return {"riscv64-linux-gnu-as", "binutils-riscv64-linux-gnu"};
  case Tool::Ld:
    return {"riscv64-linux-gnu-ld", "binutils-riscv64-linux-gnu"};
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

static Target getTarget(const Platform &platform) {
  return Target::parse(platform.march).value_or(Target());
}

static llvm::Expected<std::string> findLoader(const Platform &platform) {
  return findResource(platform.threads ? "loader-threads" : "loader");
}

static bool isPrelinked(const Platform &platform) {
  return platform.prelinked && !platform.modelsThreads &&
         !getTarget(platform).is32Bit();
}

llvm::Expected<std::vector<std::string>>
sysy::getLinkCommand(const Platform &platform, StringRef input,
                     StringRef executable) {
  llvm::Expected<std::string> gcc = findTool(Tool::Gcc);
  if (!gcc)
    return gcc.takeError();
  bool is32Bit = getTarget(platform).is32Bit();
  llvm::Expected<std::string> runtime =
      findResource(std::string(is32Bit ? "sylib32" : "sylib") +
                   (platform.strictRuntime ? "-strict.o" : ".o"));
  if (!runtime)
    return runtime.takeError();
  std::vector<std::string> command = {*gcc, "-march=" + platform.march};
  if (is32Bit) {
    llvm::Expected<std::string> script = findResource("rv32.ld");
    if (!script)
      return script.takeError();
    command.insert(command.end(),
                   {"-mabi=ilp32", "-fno-pie", "-static", "-nostdlib",
                    "-Wl,--build-id=none", "-T", *script});
  } else {
    command.emplace_back(platform.dynamic ? "-no-pie" : "-static");
  }
  if (platform.modelsThreads) {
    if (llvm::Error error =
            findResource("turns.o").moveInto(command.emplace_back()))
      return error;
  } else if (platform.threads) {
    command.emplace_back("-fopenmp");
  }
  command.insert(command.end(),
                 {input.str(), *runtime, "-o", executable.str()});
  return command;
}

llvm::Expected<std::vector<std::vector<std::string>>>
sysy::getLinkCommands(const Platform &platform, StringRef input,
                      StringRef executable) {
  std::vector<std::vector<std::string>> commands;
  if (!isPrelinked(platform)) {
    if (llvm::Error error = getLinkCommand(platform, input, executable)
                                .moveInto(commands.emplace_back()))
      return error;
    return commands;
  }
  std::string assembler, linker, loader, script;
  if (llvm::Error error = findTool(Tool::As).moveInto(assembler))
    return error;
  if (llvm::Error error = findTool(Tool::Ld).moveInto(linker))
    return error;
  if (llvm::Error error = findLoader(platform).moveInto(loader))
    return error;
  if (llvm::Error error = findResource("prelinked.ld").moveInto(script))
    return error;
  std::string object = input.str();
  if (!input.ends_with(".o")) {
    object = executable.str() + ".o";
    // As GCC runs it.
    commands.push_back({assembler, "-fpic", "-march=" + platform.march,
                        "-mabi=lp64d", input.str(), "-o", object});
  }
  commands.push_back({linker, "--script=" + script, "--just-symbols=" + loader,
                      "--strip-all", object, "-o", executable.str()});
  return commands;
}

/// Of what QEMU leaves under a cap, half is for the stack and half for globals.
uint64_t sysy::getStackMiB(const Platform &platform) {
  std::optional<uint64_t> cap = getMemoryCapMiB();
  if (!cap)
    return platform.stackMiB;
  uint64_t room = (*cap - std::min(*cap, kQemuMiB)) / 2;
  return std::min<uint64_t>(platform.stackMiB, std::max(room, kLeastStackMiB));
}

/// A processor with no more than the platform's instructions. QEMU's default
/// has Zba and Zbb; the U54 has RV64GC alone, and the E31 no floats.
static std::string getQemuCpu(const Platform &platform) {
  Target target = getTarget(platform);
  if (target.is32Bit())
    return "sifive-e31";
  // Whatever a vector instruction may leave unspecified is overwritten.
  if (target.hasVectors())
    return "rv64,v=true,vext_spec=v1.0,rvv_ta_all_1s=true,rvv_ma_all_1s=true,"
           "vlen=" +
           std::to_string(platform.vlen);
  return platform.march == kBaseArch ? "sifive-u54" : "rv64";
}

llvm::Expected<std::vector<std::string>>
sysy::getRunCommand(const Platform &platform, StringRef executable,
                    StringRef plugin) {
  bool is32Bit = getTarget(platform).is32Bit();
  bool isNative = kHostIsRISCV && plugin.empty() && !is32Bit;
  Tool qemu = is32Bit ? Tool::Qemu32 : Tool::Qemu;
  llvm::Expected<std::string> host = findTool(isNative ? Tool::Bash : qemu);
  if (!host)
    return host.takeError();
  uint64_t stackMiB = getStackMiB(platform);
  std::vector<std::string> command;
  if (isNative) {
    command = {*host, "-c",
               "ulimit -s " + std::to_string(stackMiB * 1024) +
                   R"(; PATH=. exec "$0" "$@")"};
  } else {
    command = {*host, "-s", std::to_string(stackMiB) + "M", "-cpu",
               getQemuCpu(platform)};
    if (platform.dynamic && !isPrelinked(platform) && !is32Bit)
      command.insert(command.end(), {"-L", SYSY_RISCV_SYSROOT});
    if (!plugin.empty())
      command.insert(command.end(), {"-plugin", plugin.str()});
  }
  if (isPrelinked(platform))
    if (llvm::Error error =
            findLoader(platform).moveInto(command.emplace_back()))
      return error;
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
  auto commands = getLinkCommands(platform, input, executable);
  if (!commands)
    return commands.takeError();
  for (const std::vector<std::string> &command : *commands) {
    llvm::Expected<ProcessResult> step = runCaptured({command});
    if (!step)
      return step.takeError();
    if (!step->succeeded())
      return makeError("linking failed:\n" + StringRef(step->errors).rtrim());
  }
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
