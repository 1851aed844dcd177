//===- CycleModel.cpp - Counting what a program does under QEMU -----------===//

#include "Toolchain/CycleModel.h"

#include "SysY/Toolchain/Toolchain.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::sysy;

/// One for each version of QEMU's interface that lib/CycleModel/Qemu.h lists.
/// The newest come first: QEMU may accept an older one that it would misread.
constexpr StringLiteral kBuilds[] = {"cycles-7.so", "cycles-3.so",
                                     "cycles-2.so", "cycles.so"};
constexpr StringLiteral kEmptyProgram = ".globl main\nmain: li a0, 0\nret\n";

llvm::Expected<std::string> sysy::findCycleModel(StringRef core) {
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  Platform platform = {.prelinked = true, .stackMiB = 1};
  auto program = linkAssembly(platform, kEmptyProgram, *scratch);
  if (!program)
    return program.takeError();

  std::string complaint;
  for (StringRef build : kBuilds) {
    llvm::Expected<std::string> path = findResource(build);
    if (!path)
      return path.takeError();
    // QEMU reads two commas as one that separates nothing.
    std::string plugin = ("file=" + llvm::join(llvm::split(*path, ','), ",,") +
                          ",core=" + core + ",out=" + kModelReport)
                             .str();
    auto command = getRunCommand(platform, *program, plugin);
    if (!command)
      return command.takeError();
    auto run = runCaptured({.arguments = *command,
                            .folder = scratch->path().str(),
                            .emptyEnvironment = true});
    if (!run)
      return run.takeError();
    if (run->succeeded() && llvm::sys::fs::exists(scratch->file(kModelReport)))
      return plugin;
    if (complaint.empty())
      complaint = run->errors + run->output;
  }
  return makeError("this qemu-riscv64 cannot load the cycle model, which needs "
                   "a QEMU that is built with plugins and has a version of "
                   "their interface from 1 to 7; it says:\n  " +
                   StringRef(complaint).rtrim());
}
