//===- Subcommand.cpp - What sysy-test's subcommands share ----------------===//

#include "SysY/Testing/Subcommand.h"
#include "SysY/Support/Stack.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

#include <atomic>
#include <cerrno>
#include <thread>

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;

std::string sysy::getOwnCommand() {
  return quoteForShell(program_invocation_name);
}

RunnerOptions sysy::allowingSeconds(double seconds) {
  RunnerOptions options;
  options.limits.seconds = seconds;
  return options;
}

RunnerFlags::RunnerFlags(Subcommand &command, const RunnerOptions &defaults)
    : compiler("compiler", cl::sub(command), cl::init(defaults.compiler),
               cl::value_desc("command"),
               cl::desc("The compiler: 'cmd {src} -o {out}', sysyc (the "
                        "default), or a peer such as gcc-O2 or clang-O3")),
      march("march", cl::sub(command), cl::init(defaults.platform.march),
            cl::value_desc("isa"),
            cl::desc("The instructions allowed: rv64gc (the default) or "
                     "rv64gc_zba_zbb")),
      dynamic("dynamic", cl::sub(command), cl::init(defaults.platform.dynamic),
              cl::desc("Link with the shared C library, which is quicker")),
      seconds("time-limit", cl::sub(command), cl::init(defaults.limits.seconds),
              cl::value_desc("seconds"),
              cl::desc("How long a program may run")),
      compileSeconds("compile-time-limit", cl::sub(command),
                     cl::init(defaults.compileSeconds),
                     cl::value_desc("seconds"),
                     cl::desc("How long the compiler may run")),
      memoryMiB("memory-limit", cl::sub(command),
                cl::init(defaults.limits.memoryMiB), cl::value_desc("MiB"),
                cl::desc("How much memory a program may use, with QEMU's own")),
      outputMiB("output-limit", cl::sub(command),
                cl::init(defaults.limits.outputMiB), cl::value_desc("MiB"),
                cl::desc("How much a program may print")) {}

RunnerOptions RunnerFlags::getOptions() const {
  return {compiler,
          {.march = march, .strictRuntime = true, .dynamic = dynamic},
          compileSeconds,
          {seconds, memoryMiB, outputMiB}};
}

std::string RunnerFlags::repeat() const {
  std::string flags;
  llvm::raw_string_ostream stream(flags);
  auto add = [&](const cl::Option &option, const auto &value) {
    if (option.getNumOccurrences())
      stream << " --" << option.ArgStr << '=' << value;
  };
  add(compiler, quoteForShell(compiler));
  add(march, quoteForShell(march));
  add(dynamic, dynamic ? "true" : "false");
  add(seconds, llvm::format("%g", seconds.getValue()));
  add(compileSeconds, llvm::format("%g", compileSeconds.getValue()));
  add(memoryMiB, memoryMiB.getValue());
  add(outputMiB, outputMiB.getValue());
  return flags;
}

JobsFlag::JobsFlag(Subcommand &command)
    : jobs("j", cl::sub(command), cl::Prefix, cl::value_desc("jobs"),
           cl::desc("How many programs at once (default: one per core)")) {}

llvm::Error JobsFlag::forEach(size_t count,
                              function_ref<llvm::Error(size_t)> work) const {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::optional<std::string> firstError;
  auto serve = [&] {
    for (size_t index = next++; index < count; index = next++) {
      if (llvm::Error error = work(index)) {
        next = count;
        std::string message = llvm::toString(std::move(error));
        std::scoped_lock lock(mutex);
        firstError = firstError.value_or(message);
      }
    }
    return 0;
  };
  std::vector<std::thread> threads(std::min<size_t>(
      count, llvm::hardware_concurrency(jobs).compute_thread_count()));
  for (std::thread &thread : threads)
    thread = std::thread([&] { runOnLargeStack(serve); });
  for (std::thread &thread : threads)
    thread.join();
  return firstError ? makeError(*firstError) : llvm::Error::success();
}

Progress::Progress(size_t total)
    : total(total), visible(llvm::sys::Process::StandardErrIsDisplayed()) {
  draw();
}

void Progress::finish() {
  erase();
  visible = false;
}

void Progress::advanceInOrder(size_t index, bool failed, std::string report) {
  std::scoped_lock lock(mutex);
  waiting.emplace(index, std::move(report));
  std::string ready;
  for (; auto next = waiting.extract(nextToPrint); ++nextToPrint)
    ready += next.mapped();
  advance(failed, ready);
}

void Progress::advance(bool failed, StringRef report) {
  std::scoped_lock lock(mutex);
  ++done;
  failures += failed;
  erase();
  llvm::outs() << report;
  llvm::outs().flush();
  draw();
}

void Progress::draw() {
  constexpr size_t kWidth = 40;
  if (!visible || total == 0)
    return;
  size_t filled = kWidth * std::min(done, total) / total;
  llvm::errs() << '[' << std::string(filled, '#')
               << std::string(kWidth - filled, '.') << "] " << done << '/'
               << total << ", " << failures << " failed";
}

void Progress::erase() {
  if (visible)
    llvm::errs() << "\r\033[K";
}
