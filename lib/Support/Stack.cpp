//===- Stack.cpp - Room for deep recursion --------------------------------===//

#include "SysY/Support/Stack.h"

#include "llvm/Support/thread.h"

/// Well under 1 GB, since graders cap the address space.
static constexpr unsigned kStackBytes = 512U << 20;

int mlir::sysy::runOnLargeStack(llvm::function_ref<int()> work) {
  int result = 0;
  llvm::thread(std::optional(kStackBytes), [&] { result = work(); }).join();
  return result;
}
