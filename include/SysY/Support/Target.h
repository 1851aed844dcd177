//===- Target.h - The machine to compile for --------------------*- C++ -*-===//
//
// All that a pass may assume of the machine: the instruction set, which decides
// what is legal, and the core, which decides only what pays. A module records
// both in attributes, so they survive in a `.mlir` file.
//
//   unsigned budget = Target::of(loop).getLoopRegisters();
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_SUPPORT_TARGET_H
#define SYSY_SUPPORT_TARGET_H

#include "mlir/IR/BuiltinOps.h"

#include <optional>
#include <string>

namespace mlir::sysy {

/// By default RV64GC, on any small core.
struct Target {
  static constexpr StringLiteral kAttrName = "sysy.march";
  static constexpr StringLiteral kTuningAttrName = "sysy.mtune";
  static constexpr StringLiteral kThreadsAttrName = "sysy.threads";
  static constexpr StringLiteral kKoopaAttrName = "sysy.koopa";

  /// Code reaches data within 2 GiB. The source's globals may take half of
  /// that, and no object is larger.
  static constexpr int64_t kMaxObjectBytes = int64_t{1} << 30;

  /// About how many instructions an op becomes, where it is more than one.
  struct Size {
    /// With its test. A loop has an increment too, and a call its arguments.
    static constexpr int kBranch = 2, kLoop = 3, kCall = 5;
    /// These are often by a constant, and then shifts and additions.
    static constexpr int kMultiply = 2, kDivide = 4;
    static constexpr int kDivideByConstant = 5;
    /// There is no conditional move, so a select blends with a mask.
    static constexpr int kSelect = 4;
  };

  /// The first-level data cache.
  struct Cache {
    /// Addresses that are a multiple of this apart compete for one set.
    constexpr int64_t getWayBytes() const { return bytes / ways; }

    int64_t bytes = 16 << 10, ways = 4, lineBytes = 64;
  };

  /// The cycles until a result can be used.
  struct Latencies {
    int multiply = 3, divide = 20, floatOp = 5, floatDivide = 27, load = 4;
  };

  /// The defaults are the worse of the BOOM's and the SiFive U74's figures.
  struct Core {
    /// The instructions that it starts in a cycle; each takes a slot.
    int issueWidth = 2;
    Latencies latencies;
    /// The slots that a misprediction wastes, with the wait for its condition.
    unsigned mispredictionSlots = 30;
    Cache cache;
  };

  enum class Tuning : uint8_t { Generic, OutOfOrder, InOrder };

  bool hasZba = false;
  bool hasZbb = false;
  /// The width of an integer register, an address, and the widest access.
  unsigned wordBits = 64;
  /// What the allocator has of each class; none if the instruction set lacks
  /// it.
  unsigned intRegisters = 27, floatRegisters = 32, vectorRegisters = 0;
  /// How many cores the program may use.
  unsigned cores = 1;
  Tuning tuning = Tuning::Generic;
  /// The code will be Koopa IR, in which a pointer never becomes a number, and
  /// no product has an upper half.
  bool isKoopa = false;

  /// Reads a name such as `rv64gc_zba_zbb`.
  static std::optional<Target> parse(StringRef march);
  /// Reads `generic`, `ooo` or `inorder`.
  static std::optional<Tuning> parseTuning(StringRef mtune);
  /// The target of the module that is or holds `op`.
  static Target of(Operation *op);
  /// Tunes `module` for a core, and leaves its instruction set as it is.
  static void tune(ModuleOp module, Tuning tuning);

  /// The name of the instruction set.
  std::string getName() const;
  std::string getTriple() const;
  /// A generic target leaves the module's tuning as it is.
  void attachTo(ModuleOp module) const;

  constexpr bool is32Bit() const { return wordBits == 32; }
  constexpr bool hasFloats() const { return floatRegisters > 0; }
  constexpr bool hasVectors() const { return vectorRegisters > 0; }
  constexpr bool hasThreads() const { return cores > 1; }

  const Core &getCore() const;
  constexpr int64_t getWordBytes() const { return wordBits / 8; }
  IntegerType getWordType(MLIRContext *context) const {
    return IntegerType::get(context, wordBits);
  }

  /// The integer registers that can hold values for long: all but those for one
  /// op's operands and result.
  constexpr unsigned getSpareRegisters() const { return intRegisters - 3; }
  /// What is left of them in a loop, beside the induction variable and the
  /// bound of the loop around it.
  constexpr unsigned getLoopRegisters() const {
    return getSpareRegisters() - 2;
  }
};

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_TARGET_H
