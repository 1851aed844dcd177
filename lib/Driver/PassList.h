//===- PassList.h - The pipeline as a list that can be edited ---*- C++ -*-===//
//
// A pass manager cannot give up a pass once it has one. So the pipeline is
// first a flat list, in which passes can be numbered, turned off and inserted.
// It holds every pass whatever the options are, so that a pass's number is the
// same in every compilation.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_DRIVER_PASSLIST_H
#define SYSY_LIB_DRIVER_PASSLIST_H

#include "SysY/Driver/Pipeline.h"
#include "SysY/Support/Target.h"

#include "mlir/Pass/Pass.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace mlir::sysy {

class PassList {
public:
  struct Step {
    std::unique_ptr<Pass> pass;
    /// The level that the pass leads to, or works on.
    Level level;
    /// From 1 on. A pass that the user inserted has 0.
    unsigned number = 0;
    /// Whether the passes after it cannot do without it.
    bool isNeeded = false;
    bool isOn = true;
    /// If set, what a target must have for the pass to do anything.
    bool (Target::*needs)() const = nullptr;
    /// Whether it runs only on the way to the next level.
    bool isDeferred = false;

    /// Whether it runs when the compilation stops at the level `end`.
    bool runsBefore(Level end) const {
      return level < end || (level == end && !isDeferred);
    }
  };

  /// Without `optimize`, only the needed passes are on.
  explicit PassList(bool optimize) : optimize(optimize) {}

  /// Gives the passes that are added from now on their level.
  void startLevel(Level next) { level = next; }

  /// Appends optimisations, each of which can be turned off. One that works on
  /// a function is nested on functions.
  template <typename... Passes>
  void add(Passes... passes) {
    (addIf(true, std::move(passes)), ...);
  }
  void addIf(bool wanted, std::unique_ptr<Pass> pass) {
    append(std::move(pass), /*isNeeded=*/false, wanted && optimize);
  }
  /// Appends a pass that runs at `-O0` too, and cannot be turned off.
  void addNeeded(std::unique_ptr<Pass> pass, bool wanted = true) {
    append(std::move(pass), wanted, wanted);
  }

  /// Appends optimisations that only some targets have a use for.
  template <typename... Passes>
  void addFor(bool (Target::*needs)() const, Passes... passes) {
    ((add(std::move(passes)), onlyWhere(needs)), ...);
  }

  /// Says which targets need the last pass.
  void onlyWhere(bool (Target::*needs)() const) { steps.back().needs = needs; }

  /// The positions in `steps` of the pass with a number, or of every run of the
  /// pass with a name. It is an error if there is none.
  llvm::Expected<SmallVector<size_t>> find(StringRef nameOrNumber) const;
  /// That error, which suggests a name.
  llvm::Error makeNameError(StringRef word) const;

  /// Turns off what `find` gives, unless it is needed.
  llvm::Error disable(StringRef nameOrNumber);

  /// Turns off the passes that have no part in going from one level to another.
  /// A module on the `sysy` level is optimised first; one on a lower level
  /// already was.
  void keepLevels(Level from, Level to);
  /// Turns off the passes for other targets.
  void fitTo(const Target &target);

  /// Likewise for the target of `module`, and those on tensors if it has none.
  /// If it has some, they are what its `sysy` level shows, so that level ends
  /// before they are lowered.
  void fitTo(ModuleOp module);

  /// A module on the `riscv` level may have been through some of the passes
  /// that lead on from it. Turns those off.
  void skipStagesOf(ModuleOp module);

  /// Hands the passes that are on to `pm`, which runs on modules. With
  /// `oneAtATime`, each of them is one pass of `pm`, which is done with every
  /// function before the next starts.
  void moveTo(OpPassManager &pm, bool oneAtATime = false);

  std::vector<Step> steps;

private:
  void append(std::unique_ptr<Pass> pass, bool isNeeded, bool isOn) {
    steps.push_back(
        {std::move(pass), level, unsigned(steps.size() + 1), isNeeded, isOn});
  }

  bool optimize;
  Level level = Level::SysY;
};

/// The whole pipeline, from Pipeline.cpp.
PassList listPasses(const PipelineOptions &options);

/// A pass on modules that runs `pipeline`, and goes by `name`.
std::unique_ptr<Pass> wrapPipeline(OpPassManager pipeline, StringRef name,
                                   StringRef summary);

/// Makes the parts of the pipeline known by their flags. Call it only once.
void registerPipelines();

} // namespace mlir::sysy

#endif // SYSY_LIB_DRIVER_PASSLIST_H
