//===- PrintMemory.cpp - Print what is known of memory --------------------===//
//
//   @f:
//     summary: reads @a, writes @a
//     #0: load @a + 4 * %arg0
//     #1: store @a + 4 * %arg0 + 4
//     #0, #1: no alias
//     for %arg0: besides its accesses, no effect
//       #1 -> #0: flow dependence
//
// Offsets are in bytes. Two ops are compared within one iteration, and the
// dependences under a loop are those that it carries.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Memory/LoopMemory.h"
#include "PrintPass.h"
#include "SysY/Analysis/Loops.h"

using namespace mlir;
using namespace mlir::sysy;

namespace {
class PrintMemory : public PrintPass<PrintMemory> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PrintMemory)
  StringRef getArgument() const override { return "sysy-print-memory"; }
  StringRef getDescription() const override {
    return "Print effects, aliasing and dependences";
  }

private:
  std::string show(MemoryObject object) {
    if (object.isUnknown() || object.isAnyGlobal())
      return object.isUnknown() ? "anything" : "any global";
    return object.isGlobal() ? "@" + object.getName().str()
                             : nameOf(object.getValue());
  }

  std::string show(const MemoryLocation &location) {
    std::string text = isa_and_present<AddressOfOp, LLVM::AddressOfOp>(
                           location.base.getDefiningOp())
                           ? show(location.object)
                           : nameOf(location.base);
    for (auto [value, scale] : location.offset.terms)
      text += " + " + std::to_string(scale) + " * " + nameOf(value);
    if (location.offset.constant != 0)
      text += " + " + std::to_string(location.offset.constant);
    return text;
  }

  std::string show(const Effects &effects) {
    SmallVector<std::string> parts;
    for (MemoryObject object : effects.reads)
      parts.push_back("reads " + show(object));
    for (MemoryObject object : effects.writes)
      parts.push_back("writes " + show(object));
    if (effects.doesInputOutput)
      parts.emplace_back("input or output");
    if (effects.usesTimer)
      parts.emplace_back("timer");
    if (effects.mayNotEnd)
      parts.emplace_back("may not end");
    return parts.empty() ? "no effect" : llvm::join(parts, ", ");
  }

  /// `second` is an access.
  void printPair(const MemoryOp &first, const MemoryOp &second,
                 const MemoryAnalysis &memory) {
    llvm::outs() << "  " << show(first.op) << ", " << show(second.op) << ": ";
    if (first.isAccess()) {
      if (MemoryAnalysis::mustAlias(first, second))
        llvm::outs() << "must alias\n";
      else
        llvm::outs() << (memory.mayAlias(first, second) ? "may" : "no")
                     << " alias\n";
      return;
    }
    static constexpr const char *kVerdicts[2][2] = {
        {"leaves alone", "may write"}, {"may read", "may read and write"}};
    llvm::outs() << kVerdicts[memory.mayRead(first, second)]
                             [memory.mayWrite(first, second)]
                 << '\n';
  }

  void printLoop(StringRef name, const LoopMemory &memory) {
    llvm::outs() << "  " << name << ": besides its accesses, "
                 << show(memory.getOthers()) << '\n';
    for (const MemoryOp &access : memory.getAccesses())
      if (memory.hasFixedAddress(access))
        llvm::outs() << "    " << show(access.op) << ": fixed address, "
                     << (memory.mayWrite(access) ? "may be" : "not")
                     << " written, "
                     << (memory.canRunEarly(access) ? "can" : "cannot")
                     << " run early\n";
  }

  void printDependences(scf::ForOp loop, const Dependences &dependences) {
    static constexpr const char *kKinds[2][2] = {{nullptr, "anti"},
                                                 {"flow", "output"}};
    const SmallVector<Access, 0> accesses = collectAccesses(loop);
    for (const Access &source : accesses)
      for (const Access &sink : accesses)
        if (const char *kind = kKinds[source.isStore()][sink.isStore()];
            kind && dependences.mayMeet(source, sink,
                                        Direction(loop, Direction::Earlier)))
          llvm::outs() << "    " << show(source.op) << " -> " << show(sink.op)
                       << ": " << kind << " dependence\n";
  }

  void printFunction(FunctionOpInterface function) override {
    const auto &effects = getAnalysis<EffectAnalysis>();
    const Dependences dependences(effects);
    const bool hasRegions = isa<FuncOp>(*function);
    const MemoryAnalysis memory =
        hasRegions ? MemoryAnalysis(dependences) : MemoryAnalysis(effects);
    if (const Effects *summary = effects.getSummary(function.getNameAttr()))
      llvm::outs() << "  summary: " << show(*summary) << '\n';

    SmallVector<MemoryOp, 0> ops;
    function.getFunctionBody().walk([&](Operation *op) {
      std::optional<MemoryOp> described = memory.describe(op);
      if (!described || isLoop(op))
        return;
      numbers[op] = ops.size();
      const MemoryOp &added = ops.emplace_back(std::move(*described));
      llvm::outs() << "  " << show(op) << ": " << op->getName().stripDialect()
                   << ' '
                   << (added.isAccess() ? show(added.getLocation())
                                        : "(" + show(added.getEffects()) + ")")
                   << '\n';
    });
    for (const MemoryOp &first : ops)
      for (const MemoryOp &second : ops)
        if (second.isAccess() && (!first.isAccess() || &first < &second))
          printPair(first, second, memory);

    if (hasRegions) {
      for (Operation *loop : collectLoops(function)) {
        auto counted = dyn_cast<scf::ForOp>(loop);
        printLoop(counted ? "for " + nameOf(counted.getInductionVar())
                          : "while",
                  StructuredLoopMemory(loop, effects));
        if (counted)
          printDependences(counted, dependences);
      }
      return;
    }
    const cfg::FlowGraph graph(function.getFunctionBody());
    SymbolTableCollection symbols;
    CFGFacts facts(graph, effects, symbols);
    for (const cfg::Loop &loop : graph.getLoops())
      printLoop("loop", CFGLoopMemory(loop, facts));
  }

  std::string show(Operation *op) {
    return "#" + std::to_string(numbers.at(op));
  }

  DenseMap<Operation *, unsigned> numbers;
};
} // namespace

std::unique_ptr<Pass> sysy::createPrintMemory() {
  return std::make_unique<PrintMemory>();
}
