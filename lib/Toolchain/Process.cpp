//===- Process.cpp - Running other programs, within limits ----------------===//
//
// llvm::sys::ExecuteAndWait does not serve here: its time limit is a signal to
// the whole process, it cannot limit output, and it leaves grandchildren alive.
//
//===----------------------------------------------------------------------===//

#include "SysY/Toolchain/Process.h"
#include "SysY/Toolchain/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::sysy;

/// How often a silent child's time and memory are looked at.
constexpr int kPollMilliseconds = 10;
/// Keeps a compiler that prints without end from filling the disk.
constexpr rlim_t kMaxFileBytes = rlim_t{2} << 30;
constexpr unsigned kMiBShift = 20;

static std::atomic<bool> interrupted;

namespace {

/// A pipe from a child, whose bytes are collected in a string.
class Capture {
public:
  explicit Capture(std::string &text) : text(text) {}
  Capture(const Capture &) = delete;
  ~Capture() {
    closeEnd(ends[0]);
    closeEnd(ends[1]);
  }

  bool open() { return pipe2(ends.data(), O_CLOEXEC) == 0; }
  int readEnd() const { return ends[0]; }
  int writeEnd() const { return ends[1]; }
  void closeWriteEnd() { closeEnd(ends[1]); }

  void collect() {
    std::array<char, 1 << 16> chunk;
    ssize_t size = read(ends[0], chunk.data(), chunk.size());
    if (size > 0)
      text.append(chunk.data(), size);
    else if (size == 0 || errno != EINTR)
      closeEnd(ends[0]);
  }

private:
  static void closeEnd(int &end) {
    if (end >= 0)
      close(std::exchange(end, -1));
  }

  std::string &text;
  std::array<int, 2> ends = {-1, -1};
};

/// The arguments of posix_spawn, released on every path.
struct Spawner {
  Spawner() {
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
  }
  Spawner(const Spawner &) = delete;
  ~Spawner() {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
  }

  llvm::Expected<pid_t> spawn(ArrayRef<std::string> arguments,
                              char *const *environment, short flags) {
    std::vector<char *> pointers;
    for (const std::string &argument : arguments)
      pointers.push_back(const_cast<char *>(argument.c_str()));
    pointers.push_back(nullptr);
    // A signal that we ignore should not stay ignored in the child.
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             static_cast<short>(flags | POSIX_SPAWN_SETSIGDEF));
    pid_t child = 0;
    if (int error = posix_spawn(&child, pointers[0], &actions, &attributes,
                                pointers.data(), environment))
      return makeError("cannot run '" + arguments[0] +
                       "': " + std::strerror(error));
    return child;
  }

  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
};

} // namespace

/// Starts `command` as the leader of a new process group.
static llvm::Expected<pid_t> start(const Command &command, Capture &output,
                                   Capture &errors) {
  if (!output.open() || !errors.open())
    return makeError(Twine("cannot make a pipe: ") + std::strerror(errno));
  Spawner spawner;
  posix_spawn_file_actions_t *actions = &spawner.actions;
  posix_spawn_file_actions_addopen(actions, STDIN_FILENO,
                                   command.inputFile.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(actions, output.writeEnd(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(actions, errors.writeEnd(), STDERR_FILENO);
  if (!command.folder.empty())
    posix_spawn_file_actions_addchdir_np(actions, command.folder.c_str());
  char *noVariables = nullptr;
  llvm::Expected<pid_t> child = spawner.spawn(
      command.arguments, command.emptyEnvironment ? &noVariables : environ,
      POSIX_SPAWN_SETPGROUP);
  output.closeWriteEnd();
  errors.closeWriteEnd();
  if (child) {
    rlimit noCore = {0, 0}, fileSize = {kMaxFileBytes, kMaxFileBytes};
    prlimit(*child, RLIMIT_CORE, &noCore, nullptr);
    prlimit(*child, RLIMIT_FSIZE, &fileSize, nullptr);
  }
  return child;
}

/// Waits a moment for either pipe, and says whether one had anything.
static bool collect(Capture &output, Capture &errors, int milliseconds) {
  std::array<pollfd, 2> pipes = {
      {{output.readEnd(), POLLIN, 0}, {errors.readEnd(), POLLIN, 0}}};
  // With both closed, the child is most likely about to end.
  if (output.readEnd() < 0 && errors.readEnd() < 0)
    milliseconds = std::min(milliseconds, 1);
  if (poll(pipes.data(), pipes.size(), milliseconds) <= 0)
    return false;
  if (pipes[0].revents)
    output.collect();
  if (pipes[1].revents)
    errors.collect();
  return true;
}

/// Leaves an ended child unreaped, so that its group's number stays ours.
static bool hasEnded(pid_t child) {
  siginfo_t info = {};
  waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT);
  return info.si_pid != 0;
}

static uint64_t getResidentBytes(pid_t child) {
  uint64_t totalPages = 0, residentPages = 0;
  std::ifstream("/proc/" + std::to_string(child) + "/statm") >> totalPages >>
      residentPages;
  return residentPages * getpagesize();
}

static std::optional<ProcessResult::Ending>
findBrokenLimit(pid_t child, const ProcessResult &result,
                const ProcessLimits &limits) {
  if (limits.outputMiB && result.output.size() + result.errors.size() >
                              limits.outputMiB << kMiBShift)
    return ProcessResult::OutputLimit;
  if (limits.memoryMiB && getResidentBytes(child) > limits.memoryMiB
                                                        << kMiBShift)
    return ProcessResult::MemoryLimit;
  if (limits.seconds > 0 && result.seconds > limits.seconds)
    return ProcessResult::TimeLimit;
  return std::nullopt;
}

static void reap(pid_t child, ProcessResult &result) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR)
    continue;
  result.ending =
      WIFSIGNALED(status) ? ProcessResult::Signalled : ProcessResult::Exited;
  result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

llvm::Expected<ProcessResult> sysy::runCaptured(const Command &command) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point began = Clock::now();
  ProcessResult result;
  Capture output(result.output), errors(result.errors);
  llvm::Expected<pid_t> child = start(command, output, errors);
  if (!child)
    return child.takeError();

  std::optional<ProcessResult::Ending> brokenLimit;
  while (!brokenLimit && !interrupted) {
    bool ended = hasEnded(*child);
    if (!collect(output, errors, ended ? 0 : kPollMilliseconds) && ended)
      break;
    result.seconds =
        std::chrono::duration<double>(Clock::now() - began).count();
    brokenLimit = findBrokenLimit(*child, result, command.limits);
  }
  killpg(*child, SIGKILL);
  reap(*child, result);
  if (interrupted)
    return makeError("interrupted");
  result.ending = brokenLimit.value_or(result.ending);
  return result;
}

llvm::Expected<ProcessResult>
sysy::runAttached(ArrayRef<std::string> arguments) {
  llvm::Expected<pid_t> child = Spawner().spawn(arguments, environ, 0);
  if (!child)
    return child.takeError();
  // As in a shell, Ctrl-C ends the child, and we live to tidy up.
  auto *previous = std::signal(SIGINT, SIG_IGN);
  ProcessResult result;
  reap(*child, result);
  std::signal(SIGINT, previous);
  return result;
}

void sysy::unwindOnInterrupt() {
  struct sigaction action = {};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

std::string sysy::describeSignal(int number) {
  const char *name = sigabbrev_np(number);
  if (!name)
    return "signal " + std::to_string(number);
  return std::string("SIG") + name + " (" + sigdescr_np(number) + ")";
}

std::string sysy::quoteForShell(StringRef word) {
  auto isPlain = [](char c) {
    return llvm::isAlnum(c) || StringRef("+,-./:=@_").contains(c);
  };
  if (!word.empty() && llvm::all_of(word, isPlain))
    return word.str();
  return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}
