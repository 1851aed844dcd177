//===- Aliasing.h - Which memory a reference reaches ------------*- C++ -*-===//
//
// Every reference or pointer leads back to a global, a local or a parameter.
// Distinct globals and locals never overlap, so only parameters need the whole
// program. Works on the sysy, scf and llvm levels.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_ANALYSIS_ALIASING_H
#define SYSY_ANALYSIS_ALIASING_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallBitVector.h"

#include <cstdint>

namespace mlir::sysy {

class CallGraphAnalysis;
struct CallNode;

/// A whole variable or array, as one function sees it. It is a value type, and
/// a key for DenseMap.
class MemoryObject {
public:
  enum class Kind : uint8_t {
    Unknown,   ///< Any memory at all.
    AnyGlobal, ///< Stands for more globals than are worth listing.
    Global,
    Local,
    Parameter
  };

  MemoryObject() = default;
  static MemoryObject anyGlobal() { return {Kind::AnyGlobal, nullptr}; }
  static MemoryObject global(StringAttr name) {
    return {Kind::Global, name.getAsOpaquePointer()};
  }
  /// `slot` is the result of a `sysy.local` or an `llvm.alloca`.
  static MemoryObject local(Value slot) {
    return {Kind::Local, slot.getAsOpaquePointer()};
  }
  static MemoryObject parameter(BlockArgument argument) {
    return {Kind::Parameter, argument.getAsOpaquePointer()};
  }

  Kind getKind() const { return kind; }
  bool isUnknown() const { return kind == Kind::Unknown; }
  bool isAnyGlobal() const { return kind == Kind::AnyGlobal; }
  bool isGlobal() const { return kind == Kind::Global; }
  bool isLocal() const { return kind == Kind::Local; }
  bool isParameter() const { return kind == Kind::Parameter; }

  /// The name of a global.
  StringAttr getName() const {
    return cast<StringAttr>(Attribute::getFromOpaquePointer(identity));
  }
  /// The slot of a local, or the argument of a parameter.
  Value getValue() const { return Value::getFromOpaquePointer(identity); }
  BlockArgument getArgument() const { return cast<BlockArgument>(getValue()); }

  bool operator==(const MemoryObject &) const = default;

private:
  friend struct llvm::DenseMapInfo<MemoryObject>;
  MemoryObject(Kind kind, const void *identity)
      : kind(kind), identity(identity) {}

  Kind kind = Kind::Unknown;
  const void *identity = nullptr;
};

} // namespace mlir::sysy

template <>
struct llvm::DenseMapInfo<mlir::sysy::MemoryObject> {
  using Object = mlir::sysy::MemoryObject;
  using Pointer = DenseMapInfo<const void *>;
  static Object getEmptyKey() { return {{}, Pointer::getEmptyKey()}; }
  static Object getTombstoneKey() { return {{}, Pointer::getTombstoneKey()}; }
  static unsigned getHashValue(Object object) {
    return Pointer::getHashValue(object.identity);
  }
  static bool isEqual(Object a, Object b) { return a == b; }
};

namespace mlir::sysy {

/// Whether values of `type` are `!sysy.ref`s or `!llvm.ptr`s.
bool isReference(Type type);

/// The object that `reference` points into. Looks through slices, address
/// arithmetic, selects and block arguments.
MemoryObject getUnderlyingObject(Value reference);

/// A set of objects in order of insertion. To keep analyses linear, it answers
/// too many globals with the one member `MemoryObject::anyGlobal()`.
class ObjectSet {
public:
  /// Returns whether the set grew.
  bool insert(MemoryObject object);
  bool insert(const ObjectSet &other);

  /// Whether `object` itself is listed, which says nothing about overlap.
  bool contains(MemoryObject object) const { return objects.contains(object); }
  bool empty() const { return objects.empty(); }
  size_t size() const { return objects.size(); }
  auto begin() const { return objects.begin(); }
  auto end() const { return objects.end(); }

private:
  llvm::SmallSetVector<MemoryObject, 4> objects;
  unsigned numGlobals = 0;
};

/// Traces array parameters through all calls. Two parameters overlap only if
/// they do in one call, so `f(a, b); f(b, a);` keeps them apart.
///
/// The answers stay right while calls are deleted or inlined. They go stale
/// when a signature changes.
class AliasAnalysis {
public:
  explicit AliasAnalysis(Operation *module);
  explicit AliasAnalysis(const CallGraphAnalysis &callGraph);

  /// Whether two objects of one function may share memory.
  bool mayOverlap(MemoryObject a, MemoryObject b) const;
  bool mayOverlap(Value a, Value b) const {
    return mayOverlap(getUnderlyingObject(a), getUnderlyingObject(b));
  }
  bool mayOverlap(const ObjectSet &set, MemoryObject object) const;
  bool mayOverlap(const ObjectSet &a, const ObjectSet &b) const;

private:
  struct ParameterFacts {
    /// The globals that it may point into.
    ObjectSet globals;
    /// The parameters, by position, that may point into the same object.
    llvm::SmallBitVector partners;
  };

  const ParameterFacts *lookup(MemoryObject parameter) const;
  bool traceCall(Operation *call);

  /// A function that is missing here may be given anything.
  DenseMap<StringAttr, SmallVector<ParameterFacts, 0>> parameters;
};

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_ALIASING_H
