//===- PassList.cpp - The pipeline as a list that can be edited -----------===//

#include "PassList.h"
#include "SysY/Dialect/RISCV/RISCV.h"

#include "Dialect/SysY/Tensors.h"
#include "Frontend/Wording.h"
#include "SysY/Toolchain/Files.h"
#include "SysY/Transforms/FunctionPass.h"
#include "SysY/Transforms/SysY/Passes.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::sysy;

/// What tells a pass from the others of its dialect.
static StringRef dropDialect(StringRef name) {
  name = name.ltrim('-');
  std::ignore = name.consume_front("sysy-") || name.consume_front("riscv-");
  return name;
}

/// The pass whose name `word` was most likely meant to be, or nothing.
static StringRef guessName(StringRef word, ArrayRef<PassList::Step> steps) {
  SpellingGuess guess(dropDialect(word));
  StringRef best, containing;
  for (const PassList::Step &step : steps) {
    StringRef name = step.pass->getArgument();
    if (dropDialect(name) == dropDialect(word))
      return name;
    if (guess.consider(dropDialect(name)))
      best = name;
    if (containing.empty() && name.contains(word) && !word.empty())
      containing = name;
  }
  return best.empty() ? containing : best;
}

llvm::Error PassList::makeNameError(StringRef word) const {
  std::string message = "the pipeline has no pass " + quote(word);
  registerPasses();
  if (const PassInfo *info = PassInfo::lookup(word))
    return makeError(message + " (" + info->getPassDescription() + ")");
  if (StringRef name = guessName(word, steps); !name.empty())
    return makeError(message + "; did you mean '" + name + "'?");
  return makeError(message + "; 'sysyc --list-passes' lists them all");
}

llvm::Expected<SmallVector<size_t>>
PassList::find(StringRef nameOrNumber) const {
  unsigned number = 0;
  std::ignore = llvm::to_integer(nameOrNumber, number, 10);
  SmallVector<size_t> found;
  for (auto [position, step] : llvm::enumerate(steps))
    if (number ? step.number == number
               : step.pass->getArgument() == nameOrNumber)
      found.push_back(position);
  if (found.empty())
    return makeNameError(nameOrNumber);
  return found;
}

llvm::Error PassList::disable(StringRef nameOrNumber) {
  llvm::Expected<SmallVector<size_t>> found = find(nameOrNumber);
  if (!found)
    return found.takeError();
  for (size_t position : *found) {
    Step &step = steps[position];
    if (step.isNeeded)
      return makeError("the pass '" + step.pass->getArgument() +
                       "' is needed, and cannot be disabled");
    step.isOn = false;
  }
  return llvm::Error::success();
}

void PassList::keepLevels(Level from, Level to) {
  for (Step &step : steps)
    step.isOn &=
        step.runsBefore(to) && (from == Level::SysY || from < step.level);
}

void PassList::fitTo(const Target &target) {
  for (Step &step : steps)
    step.isOn &= !step.needs || (target.*step.needs)();
}

void PassList::fitTo(ModuleOp module) {
  fitTo(Target::of(module));
  const size_t conversion =
      llvm::cantFail(find("convert-tensors-to-loops")).front();
  const bool hasAny = hasTensors(module);
  for (auto [position, step] : llvm::enumerate(steps))
    if (hasAny)
      step.isDeferred = position >= conversion && step.level == Level::SysY;
    else if (position <= conversion && step.number != 0)
      step.isOn = false;
}

void PassList::skipStagesOf(ModuleOp module) {
  auto skipThrough = [&](StringRef name) {
    size_t last = llvm::cantFail(find(name)).front();
    for (Step &step : MutableArrayRef(steps).take_front(last + 1))
      step.isOn = false;
  };
  auto functions = module.getOps<riscv::FuncOp>();
  auto defined = llvm::find_if(functions, [](riscv::FuncOp function) {
    return !function.getBody().empty();
  });
  // If the others are at another stage, the next pass says so.
  if (defined == functions.end())
    return;
  riscv::Stage stage = (*defined).getStage();
  if (stage == riscv::Stage::Allocated)
    skipThrough("riscv-allocate");
  else if (stage == riscv::Stage::Physical)
    skipThrough("riscv-leave-ssa");
}

/// Null unless the pass works on one function at a time.
static const Nestable *asNestable(const PassList::Step &step) {
  return step.pass->getOpName()
             ? nullptr
             : dynamic_cast<const Nestable *>(step.pass.get());
}

/// Runs all of `steps`, which are of one level, on each function in turn.
static void nest(OpPassManager &pm, ArrayRef<PassList::Step *> steps) {
  if (llvm::any_of(steps, [](const PassList::Step *step) {
        return asNestable(*step)->usesSummaries();
      }))
    pm.addPass(
        createSummarize({.level = getLevelName(steps.front()->level).str()}));
  OpPassManager &nested =
      pm.nest(asNestable(*steps.front())->getFunctionOpName());
  for (PassList::Step *step : steps)
    nested.addPass(std::move(step->pass));
}

void PassList::moveTo(OpPassManager &pm, bool oneAtATime) {
  SmallVector<Step *> run;
  auto endRun = [&] {
    if (!run.empty())
      nest(pm, std::exchange(run, {}));
  };
  for (Step &step : steps) {
    if (!step.isOn)
      continue;
    bool nests = !oneAtATime && asNestable(step);
    if (!nests || (!run.empty() && run.back()->level != step.level))
      endRun();
    if (nests)
      run.push_back(&step);
    else
      pm.addPass(std::move(step.pass));
  }
  endRun();
}

namespace {
struct WrappedPipeline : PassWrapper<WrappedPipeline, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WrappedPipeline)

  WrappedPipeline(OpPassManager pipeline, StringRef name, StringRef summary)
      : pipeline(std::move(pipeline)), name(name), summary(summary) {}

  StringRef getName() const override { return name; }
  StringRef getArgument() const override { return name; }
  StringRef getDescription() const override { return summary; }
  void getDependentDialects(DialectRegistry &registry) const override {
    pipeline.getDependentDialects(registry);
  }
  void runOnOperation() override {
    if (failed(runPipeline(pipeline, getOperation())))
      signalPassFailure();
  }

  OpPassManager pipeline;
  std::string name, summary;
};
} // namespace

std::unique_ptr<Pass> sysy::wrapPipeline(OpPassManager pipeline, StringRef name,
                                         StringRef summary) {
  return std::make_unique<WrappedPipeline>(std::move(pipeline), name, summary);
}
