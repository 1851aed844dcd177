//===- Rewriting.h - Edits of a CFG that passes share ---------------------===//

#ifndef SYSY_LIB_TRANSFORMS_CFG_UTILS_REWRITING_H
#define SYSY_LIB_TRANSFORMS_CFG_UTILS_REWRITING_H

#include "SysY/Analysis/CFG/FlowGraph.h"
#include "SysY/Transforms/Utils/Simplify.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::sysy::cfg {

/// Returns whether there were any.
bool eraseUnreachableBlocks(Region &body);

/// Removes the arguments in `dead`, and their values from every edge.
void eraseArguments(Block *block, const llvm::BitVector &dead);

/// Erases `op` if it is pure and unused, then its operands likewise.
void eraseIfUnused(Operation *op);

/// Makes the source of `edge` always take it.
void takeOnly(Edge edge);

/// Appends `block` to its only predecessor, which only jumps to it, and erases
/// it.
void mergeIntoPredecessor(Block *block);

/// An empty block with the arguments of `target`, placed before it.
Block *createBlockLike(Block *target);

/// Leads `edges`, which have one target, through a new block that jumps there.
Block *funnel(ArrayRef<Edge> edges);

/// A block that runs exactly when control takes `edge`, and ends in a jump to
/// its target: the source itself, or a new block.
Block *getBlockOn(Edge edge);

/// For a block, one that dominates it with no definition of some variable on
/// the way. A search for the variable's value goes straight there.
using Shortcut = function_ref<Block *(Block *)>;

/// Gives `edge` a copy of its target for itself. If `successor` is given, the
/// copy always leaves by the successor with that index. `shortcut` is for the
/// values that the target and its copy define.
void duplicateTarget(Edge edge, std::optional<unsigned> successor,
                     Shortcut shortcut = nullptr);

/// Skips `ops`, which are neighbours, where `isRight` says that they give the
/// `quick` values. That is marked as likely.
void branchRound(ArrayRef<Operation *> ops, Value isRight, ValueRange quick);

/// Gives each loop that is worth optimising a preheader, one latch, and exits
/// that nothing else leads to. Returns whether that changed any edge.
bool canonicalizeLoops(const FlowGraph &graph);

/// `pointer` plus a number of bytes: an `i64`, or a constant.
Value addBytes(ExprBuilder &builder, Value pointer, Value bytes);
Value addBytes(ExprBuilder &builder, Value pointer, int64_t bytes);

/// How many bytes `pointer` lies after `base`, if that is a constant.
std::optional<int64_t> getOffsetFrom(Value base, Value pointer);

/// The `i64` with the bits of an int or a float in both halves.
Value buildDoubled(ExprBuilder &b, Value element);

/// The number of ops in `block` before its terminator, counted up to `limit`.
unsigned countOps(Block *block, unsigned limit);

/// Builds SSA form for one variable, given its value at the end of some blocks.
class SSABuilder {
public:
  explicit SSABuilder(Shortcut shortcut = nullptr) : shortcut(shortcut) {}

  void define(Block *block, Value value) { definitions[block] = value; }

  /// The variable's value, for which blocks gain arguments as needed. Null if
  /// no definition reaches there. All definitions come before the first
  /// question.
  Value getAtStart(Block *block);
  Value getAtEnd(Block *block);

private:
  Block *skipBack(Block *block) const {
    return shortcut ? shortcut(block) : block;
  }
  Value lookupAtEnd(Block *block) const;
  SmallVector<Block *> findUnsolved(Block *block);

  Shortcut shortcut;
  DenseMap<Block *, Value> definitions, atStart;
};

/// Whether `value` scales an address by at least `minBytes`, perhaps in a later
/// block. A guide to profit.
bool isSubscript(Value value, int64_t minBytes = 0, unsigned depth = 0);

} // namespace mlir::sysy::cfg

#endif // SYSY_LIB_TRANSFORMS_CFG_UTILS_REWRITING_H
