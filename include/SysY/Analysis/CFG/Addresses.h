//===- Addresses.h - Which cell a load or a store touches -----------------===//
//
// An access stays inside its object, and objects are smaller than 2^31 bytes.
// So an offset that is known modulo 2^32 is known exactly, and subscripts may
// be compared as sums even though their arithmetic wraps: `a[i + 1]` is the
// cell after `a[i]` whenever both are accessed.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_ANALYSIS_CFG_ADDRESSES_H
#define SYSY_ANALYSIS_CFG_ADDRESSES_H

#include "SysY/Analysis/CFG/Ranges.h"
#include "SysY/Analysis/Effects.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::sysy::cfg {

/// A constant plus multiples of integers of any width, modulo 2^32.
struct WrappedSum {
  struct Term {
    Value value;
    int32_t scale;
    bool operator==(const Term &) const = default;
  };

  /// Adds `value * scale`, looking into the few linear ops that compute it.
  void expand(Value value, int64_t scale);
  void addTerm(Value value, int64_t scale);
  void add(const WrappedSum &other, int64_t scale);
  bool hasSameTerms(const WrappedSum &other) const {
    return std::ranges::is_permutation(terms, other.terms);
  }

  SmallVector<Term, 2> terms;
  int32_t constant = 0;
};

/// One `getelementptr`: it adds `index * stride` bytes, or without an index
/// just `stride`.
struct Subscript {
  Value index;
  int64_t stride;
};

/// A pointer as a base, which no `getelementptr` makes, and the steps from it.
struct AddressPath {
  explicit AddressPath(Value pointer);

  Value base;
  SmallVector<Subscript, 3> subscripts;
};

int64_t getSizeInBytes(Type type);

/// A few such constants cannot take a subscript that is in range past 2^31.
inline bool isSmallOffset(int64_t constant) {
  return llvm::isInt<24>(constant);
}

/// Splits an index into a value and the small constant added to it. An addition
/// that may wrap counts only if the index `isAccessed`, and so is in range.
std::pair<Value, int64_t> peelConstant(Value index, bool isAccessed);

/// The pointer of a load or a store; null for any other op.
OpOperand *getPointerOperand(Operation *op);

/// Whether two accesses have one address even where only one of them runs.
/// Equal cells do not say so: a subscript that is not used may be 2^32 bytes
/// off.
bool haveSameAddress(Operation *first, Operation *second);

/// The bytes that a load or a store touches.
struct Cell {
  explicit Cell(Operation *access);

  bool hasSameBase(const Cell &other) const;
  /// How many bytes after this one `other` starts, if that is constant.
  std::optional<int64_t> getDistanceTo(const Cell &other) const;
  bool isSameAs(const Cell &other) const {
    return type == other.type && getDistanceTo(other) == 0;
  }
  bool covers(const Cell &other) const;
  /// Whether the two may share a byte, if their common terms have one value.
  bool mayOverlap(const Cell &other, const AliasAnalysis &aliases) const;
  /// Whether the address needs a value that `block` defines.
  bool dependsOn(Block *block) const;

  MemoryObject object;
  Value base;
  WrappedSum offset;
  Type type;
};

/// The offsets from its base that `pointer` can have while `block` runs.
Interval getOffsetRange(Value pointer, Block *block,
                        const RangeAnalysis &ranges);

/// Whether `access` would stay inside its object if it ran in `block`, so that
/// it may run there even if the program did not ask for it.
bool isSafeToSpeculate(Operation *access, Block *block,
                       const RangeAnalysis &ranges,
                       SymbolTableCollection &symbols);

} // namespace mlir::sysy::cfg

#endif // SYSY_ANALYSIS_CFG_ADDRESSES_H
