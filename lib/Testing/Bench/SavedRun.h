//===- SavedRun.h - The figures of one benchmark run ----------------------===//

#ifndef SYSY_LIB_TESTING_BENCH_SAVEDRUN_H
#define SYSY_LIB_TESTING_BENCH_SAVEDRUN_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace mlir::sysy {

struct HotBlock {
  uint64_t begin = 0, end = 0, runs = 0, cycles = 0;
  std::string function;
  /// Its instructions and their cycles. This is shown, and not saved.
  std::string listing = {};
};

/// What one compiler's code did on one program.
struct Measurement {
  /// The verdict, if it was not a pass. There are no figures then.
  std::string failure = {};
  uint64_t cycles = 0;
  /// Instructions, loads, misses and so on.
  std::map<std::string, uint64_t> events = {};
  /// The hottest first.
  std::vector<HotBlock> blocks = {};
};

struct ProgramFigures {
  std::string name;
  /// One for each of the run's compilers.
  std::vector<Measurement> results;
};

struct SavedRun {
  std::string core, march;
  /// The first is the one under test, and the rest are its peers.
  std::vector<std::string> compilers;
  std::vector<ProgramFigures> programs;

  static llvm::Expected<SavedRun> read(StringRef path);
  llvm::Error write(StringRef path) const;
};

/// A mean holds each speed within this factor of 1, so that one program that
/// was folded away cannot carry it. A failure counts as the lowest speed.
constexpr double kSpeedCap = 4;

/// How many times as fast `ours` is. None if `theirs` failed.
std::optional<double> getSpeed(const Measurement &ours,
                               const Measurement &theirs);

/// The speed of the compiler under test over the fastest of its peers.
std::optional<double> getSpeedOverBest(const ProgramFigures &program);

struct Summary {
  /// `speeds` is not empty.
  explicit Summary(std::vector<double> speeds);
  double worst, median, mean;
};

/// An SVG picture of the speed on each program, over the best peer or over the
/// one named `against`.
llvm::Expected<std::string> drawChart(const SavedRun &run,
                                      StringRef against = {});

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_BENCH_SAVEDRUN_H
