//===- sysy-opt.cpp - mlir-opt with our dialects and passes ---------------===//

#include "SysY/Driver/Pipeline.h"
#include "SysY/Support/Report.h"
#include "SysY/Support/Stack.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;

int main(int argc, char **argv) {
  llvm::cl::opt<bool> remarks(
      "remarks", llvm::cl::desc("Report what the passes decide, and why"),
      llvm::cl::callback([](const bool &on) { sysy::enableRemarks(on); }));
  DialectRegistry registry;
  sysy::registerDialects(registry);
  sysy::registerPasses();
  registerCanonicalizerPass();
  registerCSEPass();

  // MLIR's worker threads have stacks too small for deeply nested regions.
  SmallVector<char *> arguments(argv, argv + argc);
  std::string oneThread = "--mlir-disable-threading";
  arguments.push_back(oneThread.data());
  return sysy::runOnLargeStack([&] {
    return asMainReturnCode(MlirOptMain(int(arguments.size()), arguments.data(),
                                        "The SysY optimiser\n", registry));
  });
}
