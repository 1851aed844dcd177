//===- Parallelize.cpp - Run loops on several cores -----------------------===//
//
//   for i { for j { c[i][j] = ... } }
//       =>   if (there is enough work) each thread does a share of i
//            else the loop as it was
//
// Goes through each nest from the outside in. A loop that carries no dependence
// is shared out. For one that does, the estimates choose between going on
// inside it, and these, which start threads less often:
//
//   Legality.cpp    share out loops inside it, once for all its iterations
//   Wavefront.cpp   run its tiles diagonal by diagonal
//   Fission.cpp     split off the part of it that carries none
//
// This comes before interchange and jamming, which then work on each share.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Parallel.h"
#include "Sharing.h"

#define DEBUG_TYPE "sysy-parallelize"
ALWAYS_ENABLED_STATISTIC(numLoops, "loops shared out between threads");
ALWAYS_ENABLED_STATISTIC(numNests, "nests shared out by their inner loops");
ALWAYS_ENABLED_STATISTIC(numWavefronts, "nests run as wavefronts");
ALWAYS_ENABLED_STATISTIC(numSplit, "loops with a parallel part split off");
ALWAYS_ENABLED_STATISTIC(numReductions, "reductions combined from shares");
ALWAYS_ENABLED_STATISTIC(numScratch, "scratch arrays made private");

namespace mlir::sysy {
#define GEN_PASS_DEF_PARALLELIZE
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using arith::CmpIPredicate;

/// Starting threads, and moving data between their caches, takes this part of
/// the least work that is worth it.
static constexpr double kStartShare = 1.0 / 3;
/// What each thread spends on starting a shared loop and ending it.
static constexpr double kLoopStartCycles = 24;
/// What a value costs that goes through a buffer.
static constexpr double kBufferCycles = 4;
/// A plan must save more than this part of a nest's time, before the cost of
/// starting threads.
static constexpr double kMinSaving = 0.25;
/// The largest nest that is kept twice, to take a test out of it.
static constexpr unsigned kMaxVersionedSize = 300;

namespace {
/// One way to run a nest in parallel.
struct Plan {
  /// The time for typical bounds, without the `starts` of threads.
  double cycles, starts;
  /// What the run-time test asks: the nest's work as a multiple of the least,
  /// enough iterations of `shared`, and `assumptions`.
  double minWorkFactor;
  scf::ForOp shared;
  Assumptions assumptions;
  /// Rewrites the nest, and gives the part of it to outline.
  std::function<Sharing()> rewrite;
  /// Whether the loop is still there afterwards, with the rest of its body.
  bool leavesRest = false;
};

class Parallelizer {
public:
  Parallelizer(ModuleOp module, LoopFacts &facts, double minWork)
      : facts(facts), target(Target::of(module)),
        needs(facts.effects.getCallGraph(), target), analysis(facts, needs),
        minWork(minWork) {}

  /// Returns the functions that it has changed or made.
  ArrayRef<Operation *> run();

private:
  void visitLoopsIn(Operation *op);
  bool visit(scf::ForOp loop, bool maySplit);
  Plan planSharing(const Workload &workload, const Sharing &sharing) const;
  SmallVector<Plan, 0> planAroundDependence(const Workload &workload,
                                            bool maySplit) const;
  double guessWithInnerPlans(const Workload &workload) const;
  double getTime(const Plan &plan) const {
    return plan.cycles + plan.starts * minWork * kStartShare;
  }
  int64_t getMinIterations(const Workload &workload, const Plan &plan) const;
  bool addRunTimeTest(const Workload &workload, const Plan &plan) const;
  void keepSerial(Operation *op);

  LoopFacts &facts;
  const Target target;
  mutable NeedsAnalysis needs;
  const SharingAnalysis analysis;
  const double minWork;
  /// The loops of this function that are small enough to look at.
  DenseSet<Operation *> candidates;
  /// The functions that threads call, where libgomp would start no more.
  DenseSet<CallNode *> serial;
  llvm::SetVector<Operation *> changed;
};
} // namespace

//===----------------------------------------------------------------------===//
// Plans
//===----------------------------------------------------------------------===//

/// The time of a thread that has its part of the iterations of `loops`.
static double guessShare(const Workload &workload, ArrayRef<scf::ForOp> loops,
                         unsigned cores) {
  return workload.guessCycles(
      [&](const Workload &part) -> std::optional<double> {
        if (!llvm::is_contained(loops, part.loop))
          return std::nullopt;
        return std::ceil(part.guessTripCount() / cores) *
                   part.guessIterationCycles() +
               (&part == &workload ? 0 : kLoopStartCycles);
      });
}

Plan Parallelizer::planSharing(const Workload &workload,
                               const Sharing &sharing) const {
  auto rewrite = [sharing] {
    bool isOwn = sharing.loops.front() == sharing.nest;
    sysy::remark(sharing.nest,
                 isOwn ? "loop runs in parallel"
                       : "nest runs in parallel, each thread with its "
                         "share of the inner loops");
    ++(isOwn ? numLoops : numNests);
    numScratch += sharing.scratch.size();
    numReductions += sharing.reductions.size() -
                     llvm::count_if(sharing.reductions, std::logical_not<>());
    return sharing;
  };
  return {.cycles = guessShare(workload, sharing.loops, target.cores),
          .starts = 1,
          .minWorkFactor = 1,
          .shared = sharing.loops.front(),
          .assumptions = sharing.assumptions,
          .rewrite = rewrite};
}

SmallVector<Plan, 0>
Parallelizer::planAroundDependence(const Workload &workload,
                                   bool maySplit) const {
  scf::ForOp loop = workload.loop;
  const double serialCycles = workload.guessCycles(), cores = target.cores;
  SmallVector<Plan, 0> plans;
  for (const Sharing &sharing : analysis.shareInnerLoops(loop))
    plans.push_back(planSharing(workload, sharing));

  if (std::optional<Wavefront> wavefront = Wavefront::match(loop, analysis)) {
    double bands = std::clamp(workload.guessTripCount(), 1.0,
                              Wavefront::countBands(serialCycles));
    double waves = bands + cores - 1;
    plans.push_back(
        {.cycles = guessShare(workload, wavefront->inner, target.cores) *
                   waves / bands,
         .starts = waves,
         .minWorkFactor = Wavefront::countBands(0) + cores - 1,
         .shared = wavefront->inner,
         .assumptions = {},
         .rewrite = [wavefront, &workload]() mutable {
           sysy::remark(wavefront->outer,
                        "nest runs in parallel, as a wavefront of tiles");
           ++numWavefronts;
           return wavefront->rewrite(workload);
         }});
  }

  if (auto fission = maySplit ? Fission::match(loop, analysis) : std::nullopt) {
    double moved = 0;
    for (Operation *op : fission->head)
      if (auto inner = dyn_cast<scf::ForOp>(op))
        moved += workload.find(inner).guessCycles();
      else if (!fission->recomputed.contains(op))
        moved += needs.of(op).cycles;
    double saved = moved * (1 - 1 / cores) -
                   double(fission->buffered.size()) * kBufferCycles;
    plans.push_back({.cycles = serialCycles - saved * workload.guessTripCount(),
                     .starts = 1,
                     .minWorkFactor = 2,
                     .shared = loop,
                     .assumptions = {},
                     .rewrite =
                         [fission]() mutable {
                           sysy::remark(fission->loop,
                                        "the part of the loop that carries no "
                                        "dependence runs first, in parallel");
                           ++numSplit;
                           return fission->rewrite();
                         },
                     .leavesRest = true});
  }
  return plans;
}

/// The time of a loop that stays on one thread, and starts others inside.
double Parallelizer::guessWithInnerPlans(const Workload &workload) const {
  auto guessBest = [&](const Workload &part) -> std::optional<double> {
    if (!candidates.contains(part.loop) || part.getMaxCycles() < minWork)
      return part.guessCycles();
    std::string obstacle;
    if (auto sharing = analysis.shareIterations(part.loop, obstacle))
      return std::min(part.guessCycles(), getTime(planSharing(part, *sharing)));
    double best = guessWithInnerPlans(part);
    for (const Sharing &sharing : analysis.shareInnerLoops(part.loop))
      best = std::min(best, getTime(planSharing(part, sharing)));
    return best;
  };
  return workload.guessTripCount() * workload.guessIterationCycles(guessBest);
}

//===----------------------------------------------------------------------===//
// Run-time tests
//===----------------------------------------------------------------------===//

/// With fewer iterations of its shared loop, a plan has nothing to gain.
int64_t Parallelizer::getMinIterations(const Workload &workload,
                                       const Plan &plan) const {
  if (plan.shared == workload.loop || minWork == 0)
    return 2;
  double each = workload.find(plan.shared).guessIterationCycles();
  return std::max<int64_t>(target.cores,
                           int64_t(target.cores * kLoopStartCycles / each));
}

/// A test between two loops would keep them from being interchanged or jammed.
/// So where it can, it goes before the loops around.
static Operation *findPlaceOfTest(const Workload &workload, const Plan &plan) {
  Operation *place = workload.loop;
  while (auto around = dyn_cast<scf::ForOp>(place->getParentOp())) {
    if (plan.assumptions.size() != 0 || !workload.isKnownBefore(around) ||
        !llvm::hasSingleElement(around.getOps<scf::ForOp>()) ||
        estimateSize(around) > kMaxVersionedSize)
      break;
    place = around;
  }
  return place;
}

/// Returns whether the test can ever pass.
bool Parallelizer::addRunTimeTest(const Workload &workload,
                                  const Plan &plan) const {
  Operation *place = findPlaceOfTest(workload, plan);
  ExprBuilder b(place);
  scf::ForOp shared = plan.shared;
  Value holds = b.compare(
      CmpIPredicate::sgt, b.sub(shared.getUpperBound(), shared.getLowerBound()),
      (getMinIterations(workload, plan) - 1) * getStep(shared));
  if (minWork != 0)
    holds = b.create<arith::AndIOp>(
        holds, workload.buildIsAtLeast(b, minWork * plan.minWorkFactor));
  if (plan.assumptions.size() != 0)
    holds = b.create<arith::AndIOp>(
        holds, buildTestOf(plan.assumptions, workload.loop));
  std::optional<Word> outcome = getConstant(holds);
  if (!outcome)
    version(place, holds);
  return outcome != 0;
}

//===----------------------------------------------------------------------===//
// The walk
//===----------------------------------------------------------------------===//

/// Returns whether there is no need to look inside `loop`.
bool Parallelizer::visit(scf::ForOp loop, bool maySplit) {
  auto keep = declineAs(loop, "loop not run in parallel");
  const Workload workload(loop, needs);
  const double most = workload.getMaxCycles();
  if (most < minWork)
    return !keep("it has too little work");

  std::string obstacle = "it has too few iterations";
  std::optional<Sharing> sharing = analysis.shareIterations(loop, obstacle);
  SmallVector<Plan, 0> plans;
  if (sharing)
    plans.push_back(planSharing(workload, *sharing));
  else
    plans = planAroundDependence(workload, maySplit);
  const double serialCycles = workload.guessCycles();
  llvm::erase_if(plans, [&](const Plan &plan) {
    return most < minWork * plan.minWorkFactor ||
           getMaxTripCount(plan.shared) < getMinIterations(workload, plan) ||
           (minWork != 0 && plan.cycles > serialCycles * (1 - kMinSaving));
  });
  if (plans.empty())
    return keep(obstacle);
  const Plan &plan =
      *llvm::min_element(plans, [&](const Plan &a, const Plan &b) {
        return getTime(a) < getTime(b);
      });
  // Nothing inside can do better than a loop with plenty of iterations.
  if ((!sharing || workload.guessTripCount() < 2 * target.cores) &&
      minWork != 0 &&
      guessWithInnerPlans(workload) <
          std::min(getTime(plan), serialCycles * (1 - kMinSaving)))
    return keep(sharing ? "the loops inside it share out more evenly"
                        : obstacle);

  changed.insert(loop->getParentOfType<FuncOp>());
  if (!addRunTimeTest(workload, plan))
    return keep(sharing ? "it has too little work" : obstacle);
  FuncOp function = outline(plan.rewrite(), facts.symbols);
  changed.insert(function);
  keepSerial(function);
  return !plan.leavesRest || visit(loop, /*maySplit=*/false);
}

void Parallelizer::visitLoopsIn(Operation *op) {
  SmallVector<Operation *> outermost;
  op->walk<WalkOrder::PreOrder>([&](Operation *inner) {
    if (inner == op || !candidates.contains(inner))
      return WalkResult::advance();
    outermost.push_back(inner);
    return WalkResult::skip();
  });
  for (Operation *loop : outermost) {
    auto counted = dyn_cast<scf::ForOp>(loop);
    if (!counted)
      sysy::remark(loop, "loop not run in parallel: it is not counted");
    if (!counted || !visit(counted, /*maySplit=*/true))
      visitLoopsIn(loop);
  }
}

void Parallelizer::keepSerial(Operation *op) {
  op->walk([&](CallOp call) {
    CallNode *callee = facts.effects.getCallGraph().lookup(getCalleeName(call));
    if (callee && serial.insert(callee).second)
      keepSerial(callee->function);
  });
}

ArrayRef<Operation *> Parallelizer::run() {
  // Callers come first, since they have the outer loops.
  for (const CallGraphAnalysis::Component &component :
       llvm::reverse(facts.effects.getCallGraph().getComponents()))
    for (CallNode *node : component) {
      if (isParallel(cast<FunctionOpInterface>(node->function))) {
        keepSerial(node->function);
      } else if (!serial.contains(node)) {
        candidates = {llvm::from_range, collectLoops(node->function)};
        visitLoopsIn(node->function);
      }
    }
  return changed.getArrayRef();
}

/// Renames what the program calls by a name of libgomp's.
static void freeLibraryNames(ModuleOp module, SymbolTable &symbols) {
  for (StringRef name :
       {gomp::kParallel, gomp::kThreadNumber, gomp::kThreadCount})
    if (Operation *symbol = symbols.lookup(name))
      (void)symbols.rename(symbol,
                           StringAttr::get(module.getContext(), name + ".own"));
}

namespace {
struct Parallelize : sysy::impl::ParallelizeBase<Parallelize> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    Target target = Target::of(module);
    if (!target.hasThreads())
      return markAllAnalysesPreserved();
    LoopFacts before(module);
    // Vectors do the same work in about half the time.
    Parallelizer parallelizer(module, before,
                              minWork * (target.hasVectors() ? 2.0 : 1.0));
    ArrayRef<Operation *> changed = parallelizer.run();
    if (changed.empty())
      return markAllAnalysesPreserved();
    freeLibraryNames(module, before.symbols);
    LoopFacts after(module);
    for (Operation *function : changed)
      tidyLoops(cast<FuncOp>(function), after);
  }
};
} // namespace
