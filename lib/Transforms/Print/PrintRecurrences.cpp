//===- PrintRecurrences.cpp - Print how each loop's variables change ------===//
//
//   @f:
//     loop (%arg1, %arg2)
//       %arg1 = {%c0_i32, +, 1}, may wrap
//       goes on while %arg1 slt %arg0: the bound leaves room for a step
//       at most 2147483647 iterations
//       ends: a variable rises
//
// `{start, +, step}` is the usual notation for a chain of recurrences.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Recurrence.h"
#include "PrintPass.h"
#include "SysY/Analysis/CFG/FlowGraph.h"
#include "SysY/Analysis/Effects.h"
#include "SysY/Dialect/SysY/SysYOps.h"

using namespace mlir;
using namespace mlir::sysy;

static StringRef explain(NoWrap reason) {
  static constexpr StringRef kReasons[] = {
      "may wrap first",
      "an scf.for never wraps",
      "its additions are nsw",
      "the bound leaves room for a step",
      "it starts short of the bound",
      "subscripts or other tests leave room for a step"};
  return kReasons[size_t(reason)];
}

static StringRef explain(Termination reason) {
  static constexpr StringRef kReasons[] = {
      "may not end",
      "ends: that is given",
      "ends: it never repeats",
      "ends: a variable rises",
      "ends: a variable falls",
      "ends: a variable shrinks",
      "ends: a variable takes every value in turn"};
  return kReasons[size_t(reason)];
}

static raw_ostream &line() { return llvm::outs() << "    "; }

namespace {
struct PrintRecurrences : PrintPass<PrintRecurrences> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PrintRecurrences)
  StringRef getArgument() const override { return "sysy-print-recurrences"; }
  StringRef getDescription() const override {
    return "Print each loop's induction variables, exit test and proof of "
           "termination";
  }

  std::string show(Step step) {
    return step.value ? (step.factor < 0 ? "-" : "") + nameOf(step.value)
                      : std::to_string(step.factor);
  }

  void printValues(RecurrenceAnalysis &recurrences) {
    const LoopView &loop = recurrences.getLoop();
    for (Value variable : loop.getHeader()->getArguments())
      if (const auto induction = recurrences.getInductionVariable(variable))
        line() << nameOf(variable) << " = {"
               << (induction->start ? nameOf(induction->start) : "?") << ", +, "
               << show(induction->step) << "}, "
               << (induction->step.isExact ? "exact" : "may wrap") << '\n';
    Block *header = loop.getHeader();
    CFGLoop *natural = loop.getNaturalLoop();
    for (Block *block : natural ? natural->getBlocks() : ArrayRef(header))
      for (Operation &op : *block)
        for (Value result : op.getResults())
          if (const Linearity linearity = recurrences.getLinearity(result);
              linearity != Linearity::None)
            line() << describe(result) << " is linear, "
                   << (linearity == Linearity::Exact ? "exact" : "may wrap")
                   << '\n';
  }

  void print(StringRef kind, const LoopView &loop) {
    llvm::outs() << "  " << kind << " (";
    llvm::interleaveComma(loop.getHeader()->getArguments(), llvm::outs(),
                          [&](Value value) { llvm::outs() << nameOf(value); });
    llvm::outs() << ")\n";
    RecurrenceAnalysis recurrences(loop);
    printValues(recurrences);
    if (const std::optional<ExitTest> test = recurrences.getExitTest())
      line() << "goes on while " << nameOf(test->induction.variable)
             << (test->offset.factor ? " + " + show(test->offset) : "") << ' '
             << arith::stringifyEnum(test->predicate) << ' '
             << nameOf(test->bound) << ": "
             << explain(recurrences.proveNoWrap(*test)) << '\n';
    if (const std::optional<int64_t> count = recurrences.getMaxTripCount())
      line() << "at most " << *count << " iterations\n";
    line() << explain(
                  recurrences.proveTermination(&getAnalysis<EffectAnalysis>()))
           << '\n';
  }

  void printFunction(FunctionOpInterface function) override {
    if (isa<FuncOp>(*function)) {
      if (const LoopView recursion(function); recursion.repeats())
        print("recursion", recursion);
      function->walk<WalkOrder::PreOrder>([&](Operation *op) {
        if (isLoop(op))
          print("loop", LoopView(op));
      });
      return;
    }
    const cfg::FlowGraph graph(function.getFunctionBody());
    for (CFGLoop *loop : graph.getLoopInfo().getLoopsInPreorder())
      print("loop", LoopView(loop));
  }
};
} // namespace

std::unique_ptr<Pass> sysy::createPrintRecurrences() {
  return std::make_unique<PrintRecurrences>();
}
