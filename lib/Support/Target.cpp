//===- Target.cpp - The machine to compile for ----------------------------===//

#include "SysY/Support/Target.h"

using namespace mlir;
using namespace mlir::sysy;

namespace {
struct NamedCore {
  StringLiteral name;
  Target::Core core;
};
} // namespace

constexpr StringLiteral kRV32 = "rv32im";
constexpr unsigned kVectorRegisters = 32;
/// What threads are sized for. Any number of them gives the same result.
constexpr unsigned kThreadedCores = 4;

/// In the order of `Target::Tuning`.
static constexpr NamedCore kCores[] = {
    {"generic", {}},
    // The two-wide BOOM.
    {"ooo", {.latencies = {.floatOp = 4, .floatDivide = 16}, .cache = {}}},
    // The SiFive U74, whose pipeline is short. Its loads are a cycle quicker
    // and its cache is twice as large, but code that counts on either is
    // slower.
    {"inorder", {.latencies = {}, .mispredictionSlots = 21, .cache = {}}},
};

const Target::Core &Target::getCore() const {
  return kCores[size_t(tuning)].core;
}

std::optional<Target::Tuning> Target::parseTuning(StringRef mtune) {
  for (auto [index, core] : llvm::enumerate(kCores))
    if (mtune == core.name)
      return Tuning(index);
  return std::nullopt;
}

void Target::tune(ModuleOp module, Tuning tuning) {
  module->setAttr(
      kTuningAttrName,
      StringAttr::get(module.getContext(), kCores[size_t(tuning)].name));
}

std::optional<Target> Target::parse(StringRef march) {
  if (march == kRV32)
    return Target{.wordBits = 32, .floatRegisters = 0};
  SmallVector<StringRef> parts;
  march.split(parts, '_');
  Target target;
  if (parts.front() == "rv64gcv")
    target.vectorRegisters = kVectorRegisters;
  else if (parts.front() != "rv64gc")
    return std::nullopt;
  for (StringRef extension : llvm::drop_begin(parts)) {
    if (extension == "zba")
      target.hasZba = true;
    else if (extension == "zbb")
      target.hasZbb = true;
    else
      return std::nullopt;
  }
  return target;
}

Target Target::of(Operation *op) {
  while (op && !isa<ModuleOp>(op))
    op = op->getParentOp();
  Target target;
  if (!op)
    return target;
  if (auto march = op->getAttrOfType<StringAttr>(kAttrName))
    target = parse(march).value_or(Target());
  if (auto mtune = op->getAttrOfType<StringAttr>(kTuningAttrName))
    target.tuning = parseTuning(mtune).value_or(Tuning::Generic);
  if (op->hasAttr(kThreadsAttrName))
    target.cores = kThreadedCores;
  target.isKoopa = op->hasAttr(kKoopaAttrName);
  return target;
}

std::string Target::getName() const {
  if (is32Bit())
    return kRV32.str();
  return std::string(hasVectors() ? "rv64gcv" : "rv64gc") +
         (hasZba ? "_zba" : "") + (hasZbb ? "_zbb" : "");
}

std::string Target::getTriple() const {
  return "riscv" + std::to_string(wordBits) + "-unknown-linux-gnu";
}

void Target::attachTo(ModuleOp module) const {
  module->setAttr(kAttrName, StringAttr::get(module.getContext(), getName()));
  if (tuning != Tuning::Generic)
    tune(module, tuning);
  if (hasThreads())
    module->setAttr(kThreadsAttrName, UnitAttr::get(module.getContext()));
  if (isKoopa)
    module->setAttr(kKoopaAttrName, UnitAttr::get(module.getContext()));
}
