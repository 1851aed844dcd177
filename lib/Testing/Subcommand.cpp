//===- Subcommand.cpp - What sysy-test's subcommands share ----------------===//

#include "SysY/Testing/Subcommand.h"
#include "Support/Resources.h"
#include "Testing/Course/Course.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

#include <atomic>
#include <cerrno>
#include <cmath>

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
                     "rv64gcv, with _zba_zbb if wanted; rv32im; or aarch64")),
      dynamic("dynamic", cl::sub(command), cl::init(defaults.platform.dynamic),
              cl::desc("Link with the shared C library, which is quicker")),
      seconds("time-limit", cl::sub(command), cl::init(defaults.limits.seconds),
              cl::value_desc("seconds"),
              cl::desc("How much CPU time a program may use")),
      compileSeconds("compile-time-limit", cl::sub(command),
                     cl::init(defaults.compileSeconds),
                     cl::value_desc("seconds"),
                     cl::desc("How much CPU time the compiler may use")),
      memoryMiB("memory-limit", cl::sub(command),
                cl::init(defaults.limits.memoryMiB), cl::value_desc("MiB"),
                cl::desc("How much memory a program may use, with QEMU's own")),
      outputMiB("output-limit", cl::sub(command),
                cl::init(defaults.limits.outputMiB), cl::value_desc("MiB"),
                cl::desc("How much a program may print")),
      stackMiB("stack-size", cl::sub(command),
               cl::init(defaults.platform.stackMiB), cl::value_desc("MiB"),
               cl::desc("How much stack a program has")),
      vlen("vlen", cl::sub(command), cl::init(defaults.platform.vlen),
           cl::value_desc("bits"),
           cl::desc("The length of QEMU's vector registers (default: 256)")),
      threads("threads", cl::sub(command),
              cl::desc("Link with libgomp, and give sysyc --threads")),
      command(command) {
  CourseFlags::of(command).add(SettingInfo::Running);
}

llvm::Error RunnerFlags::check() const {
  if (compiler.getNumOccurrences() > 1)
    return makeError("'--compiler' is given more than once; a run tests one "
                     "compiler, and 'bench --peers' compares it with others");
  for (const cl::opt<double> *limit : {&seconds, &compileSeconds})
    if (std::isnan(limit->getValue()) || limit->getValue() < 0)
      return makeError("'--" + limit->ArgStr +
                       "' takes a number of seconds, or 0 for no limit");
  if (stackMiB == 0)
    return makeError("'--stack-size' must be at least 1 MiB");
  return CourseFlags::of(command).getCourse().takeError();
}

llvm::Expected<Runner> RunnerFlags::createRunner() const {
  if (llvm::Error error = check())
    return error;
  return Runner::create(getOptions());
}

RunnerOptions RunnerFlags::getOptions() const {
  // `check` reports a course that makes no sense.
  auto course = std::make_shared<Course>(
      llvm::expectedToOptional(CourseFlags::of(command).getCourse())
          .value_or(Course()));
  return {.compiler = compiler,
          .platform = {.march = march.getNumOccurrences() ||
                                        course->march == kBaseArch
                                    ? march.getValue()
                                    : course->march,
                       .strictRuntime = true,
                       .dynamic = dynamic,
                       .stackMiB = stackMiB,
                       .threads = threads,
                       .vlen = vlen},
          .compileSeconds = compileSeconds,
          .limits = {seconds, memoryMiB, outputMiB},
          .course = course};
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
  add(stackMiB, stackMiB.getValue());
  add(vlen, vlen.getValue());
  add(threads, threads ? "true" : "false");
  return flags + CourseFlags::of(command).repeat();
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
  };
  runOnLargeStacks(
      std::min<size_t>(count,
                       llvm::hardware_concurrency(jobs).compute_thread_count()),
      serve);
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
