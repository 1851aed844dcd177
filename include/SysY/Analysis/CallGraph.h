//===- CallGraph.h - Who calls whom -----------------------------*- C++ -*-===//
//
// The call graph of a module on the sysy, scf or llvm level, condensed into
// its strongly connected components. Calls are always direct.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_ANALYSIS_CALLGRAPH_H
#define SYSY_ANALYSIS_CALLGRAPH_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <deque>
#include <vector>

namespace mlir::sysy {

/// The name that `op` calls, or null if it is no `sysy.call` or `llvm.call`.
StringAttr getCalleeName(Operation *op);

/// A function, with the calls that it had when the graph was built.
struct CallNode {
  Operation *function = nullptr;
  StringAttr name;
  /// The calls in this function, and what each of them calls.
  SmallVector<Operation *> calls;
  SmallVector<CallNode *> callees;
  /// The calls of this function, its own included.
  SmallVector<Operation *> callSites;
  /// The position of its component in `getComponents()`.
  unsigned component = 0;
  /// Whether it lies on a cycle.
  bool isRecursive = false;
  /// Whether it is entered from outside the module: `main`, and any function
  /// that no other component calls.
  bool isEntry = false;

  Region &getBody() const { return function->getRegion(0); }
  bool isDeclaration() const { return getBody().empty(); }
  bool callsOnlyRuntime() const {
    return llvm::all_of(callees, std::mem_fn(&CallNode::isDeclaration));
  }
};

class CallGraphAnalysis {
public:
  using Component = SmallVector<CallNode *, 1>;

  explicit CallGraphAnalysis(Operation *module);
  CallGraphAnalysis(const CallGraphAnalysis &) = delete;
  CallGraphAnalysis &operator=(const CallGraphAnalysis &) = delete;

  /// The function of that name, or null.
  CallNode *lookup(StringAttr name) const { return byName.lookup(name); }

  /// The strongly connected components, callees before their callers.
  ArrayRef<Component> getComponents() const { return components; }

  /// `main`, if the module is a whole program. Without it the module is a
  /// fragment, whose functions and globals others may use.
  CallNode *getMain() const { return mainNode; }

private:
  void condense();

  std::deque<CallNode> nodes;
  DenseMap<StringAttr, CallNode *> byName;
  std::vector<Component> components;
  CallNode *mainNode = nullptr;
};

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_CALLGRAPH_H
