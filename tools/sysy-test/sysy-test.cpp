//===- sysy-test.cpp - Tests and measures any SysY compiler ---------------===//

#include "Support/Resources.h"
#include "SysY/Support/Stack.h"
#include "SysY/Testing/Subcommand.h"
#include "Testing/Prove/ProveCommands.h"
#include "Toolchain/Signals.h"

#include "llvm/Support/WithColor.h"

using namespace mlir::sysy;
namespace cl = llvm::cl;

static Subcommand *const kSubcommands[] = {
    &runCommand,   &blessCommand, &benchCommand,         &compareCommand,
    &chartCommand, &genCommand,   &fuzzCommand,          &reduceCommand,
    &cxxCommand,   &proveCommand, &proveRewritesCommand, &gradeCommand,
};

/// Lets a compiler's command name `sysyc` when only this tool was found by
/// path.
static void appendOwnFolderToPath() {
  const char *path = std::getenv("PATH");
  std::string extended =
      (path ? path + std::string(":") : "") + getBinaryFolder();
  setenv("PATH", extended.c_str(), /*replace=*/1);
}

static int runSubcommand(const Subcommand &command) {
  llvm::Expected<int> status = command.run();
  llvm::outs().flush();
  endIfInterrupted();
  if (status)
    return *status;
  llvm::WithColor::error(llvm::errs(), "sysy-test")
      << llvm::toString(status.takeError()) << '\n';
  return 1;
}

int main(int argc, char **argv) {
  reportExhaustionAs("sysy-test");
  cl::HideUnrelatedOptions(llvm::ArrayRef<const cl::OptionCategory *>());
  cl::SetVersionPrinter([](llvm::raw_ostream &os) {
    os << "sysy-test " << getVersion() << '\n';
  });
  cl::ParseCommandLineOptions(argc, argv,
                              "tests, fuzzes and measures any SysY compiler\n");
  appendOwnFolderToPath();
  unwindOnInterrupt();
  for (const Subcommand *command : kSubcommands)
    if (*command)
      return runOnLargeStack([&] { return runSubcommand(*command); });
  cl::PrintHelpMessage();
  return 1;
}
