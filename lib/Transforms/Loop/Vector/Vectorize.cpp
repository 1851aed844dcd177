//===- Vectorize.cpp - Run a loop's iterations in the lanes of vectors ----===//
//
//   for j { s = 0; for k { s += a[k] * b[k][j] }  c[j] = s }
//     =>  for strips of j {
//           S = 0; for k { S += a[k] * B[k][j...] }  C[j...] = S }
//
// Of the loops of a nest, the one is taken that makes the nest quickest. An
// outer loop gives each lane a float sum of its own, so no sum changes its
// order. Legality.cpp says what may be done, Widen.cpp does it, and Cost.cpp
// weighs it. An innermost loop that is partly serial is first distributed.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loop/Vector/Vectorize.h"
#include "Transforms/Loop/Parallel/Sharing.h"

#define DEBUG_TYPE "sysy-vectorize"
ALWAYS_ENABLED_STATISTIC(numInner, "innermost loops vectorised");
ALWAYS_ENABLED_STATISTIC(numOuter, "outer loops vectorised");

ALWAYS_ENABLED_STATISTIC(numDistributed, "loops distributed for vectors");

namespace mlir::sysy {
#define GEN_PASS_DEF_VECTORIZE
#include "SysY/Transforms/Loop/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// The scalar estimate knows nothing of unrolling and jamming, so vectors must
/// take less than this part of it.
static constexpr double kMaxShareOfScalar = 0.85;

/// Setting a vector loop up, and taking a reduction's result out of it.
static constexpr double kSetUpCycles = 6, kReductionCycles = 16;
static constexpr double kFloatSumCycles = 6;

/// A distributed loop's buffers stay in the first cache. It runs only if it is
/// this long, and must save this much in each iteration.
static constexpr int64_t kBufferLength = 256, kMinDistributed = 32;
static constexpr double kMinSavedCycles = 1;

namespace {
/// A vector loop that is ready to stand in for a scalar one.
struct Candidate {
  VectorPlan plan;
  VectorLoop vector;
  unsigned group = 1;
  double cycles = INFINITY;
  /// With fewer iterations, the scalar loop is quicker.
  int64_t minTripCount = 0;
};

class Vectorizer {
public:
  Vectorizer(FuncOp function, LoopFacts &facts, bool outerOnly, bool always)
      : facts(facts), needs(facts.effects.getCallGraph(), Target::of(function)),
        outerOnly(outerOnly), always(always),
        loops(llvm::from_range, collectLoops(function)) {}

  bool distribute(scf::ForOp loop);
  bool run(FuncOp function);

private:
  using Choice = SmallVector<std::unique_ptr<Candidate>>;

  void decline(Operation *loop, const Twine &why) const {
    if (!outerOnly)
      sysy::remark(loop, "loop not vectorised: " + why);
  }
  std::unique_ptr<Candidate> weigh(const Workload &workload);
  double choose(const Workload &workload, Choice &choice);

  LoopFacts &facts;
  NeedsAnalysis needs;
  const bool outerOnly, always;
  const DenseSet<Operation *> loops;
};
} // namespace

std::unique_ptr<Candidate> Vectorizer::weigh(const Workload &workload) {
  scf::ForOp loop = workload.loop;
  std::string obstacle;
  std::optional<VectorPlan> plan = VectorPlan::make(loop, facts, obstacle);
  if (!plan) {
    decline(loop, obstacle);
    return nullptr;
  }
  auto candidate =
      std::make_unique<Candidate>(Candidate{*plan, VectorLoop(*plan)});
  const double trips = workload.guessTripCount();
  const double setUp = kSetUpCycles + kReductionCycles * loop.getNumResults();
  auto getStrip = [&](unsigned group, double lanes) {
    return VectorCost::ofStrip(candidate->vector, group, lanes,
                               [&](scf::ForOp inner) {
                                 return workload.find(inner).guessTripCount();
                               });
  };
  for (unsigned group = 1;
       group <=
       std::max(VectorCost::getMaxGroup(candidate->vector), unsigned(always));
       group *= 2) {
    // Of an unknown number of iterations, the last strip is half full.
    const double lanes = group * VectorCost::kLanesInRegister;
    const double strips = getConstantTripCount(loop)
                              ? std::ceil(trips / lanes)
                              : std::max(trips / lanes + 0.5, 1.0);
    if (const double cycles = setUp + strips * getStrip(group, trips / strips);
        cycles < candidate->cycles) {
      candidate->cycles = cycles;
      candidate->group = group;
    }
  }
  if (always)
    return candidate;
  // A scalar float sum waits for each addition.
  const double iteration = std::max<double>(
      workload.guessIterationCycles(),
      llvm::is_contained(plan->reductions, "fadd") ? kFloatSumCycles : 0);
  if (candidate->cycles >= kMaxShareOfScalar * trips * iteration) {
    decline(
        loop,
        "it is too short, or would wait for its strides, gathers or divisions");
    return nullptr;
  }
  candidate->minTripCount =
      int64_t((setUp + getStrip(candidate->group, 0)) / iteration);
  return candidate;
}

/// Appends the best loops of a nest to `choice`, and gives the nest's time
/// then.
double Vectorizer::choose(const Workload &workload, Choice &choice) {
  if (!loops.contains(workload.loop))
    return workload.guessCycles();
  Choice inside;
  const double withInner =
      workload.guessTripCount() *
      workload.guessIterationCycles(
          [&](const Workload &part) { return choose(part, inside); });
  std::unique_ptr<Candidate> own = weigh(workload);
  if (own && (inside.empty() || own->cycles < withInner)) {
    choice.push_back(std::move(own));
    return choice.back()->cycles;
  }
  if (own)
    decline(workload.loop, "the loops inside it gain more");
  llvm::move(inside, std::back_inserter(choice));
  return withInner;
}

static void buildCondition(Candidate &candidate) {
  scf::ForOp loop = candidate.plan.loop;
  ExprBuilder b(loop);
  Value isLong = b.compare(arith::CmpIPredicate::sgt,
                           b.sub(loop.getUpperBound(), loop.getLowerBound()),
                           candidate.minTripCount * getStep(loop));
  Value holds = buildTestOf(candidate.plan.assumptions, loop);
  candidate.vector.holder.get()->setOperand(
      0, b.create<arith::AndIOp>(isLong, holds));
}

static void install(Candidate &candidate) {
  scf::ForOp loop = candidate.plan.loop;
  const bool isOuter = !isInnermost(loop);
  sysy::remark(loop, Twine(isOuter ? "outer loop" : "loop") +
                         " vectorised, in groups of " + Twine(candidate.group) +
                         (candidate.group == 1 ? " register" : " registers"));
  ++(isOuter ? numOuter : numInner);
  candidate.vector.setGroup(candidate.group);

  auto branch = cast<scf::IfOp>(
      OpBuilder(loop).insert(candidate.vector.holder.release()));
  loop->replaceAllUsesWith(branch);
  auto otherwise = OpBuilder::atBlockEnd(branch.elseBlock());
  loop->moveBefore(
      scf::YieldOp::create(otherwise, loop.getLoc(), loop.getResults()));
  markLoop(loop, kShortAttrName);
  candidate.vector.schedule(candidate.group);
}

/// Tries on a copy, and returns whether there now is one to clean up.
bool Vectorizer::distribute(scf::ForOp loop) {
  const SharingAnalysis analysis(facts, needs);
  std::string obstacle;
  if (!loops.contains(loop) || !isInnermost(loop) ||
      getMaxTripCount(loop) < kMinDistributed ||
      VectorPlan::make(loop, facts, obstacle))
    return false;
  std::optional<Fission> fission = Fission::match(loop, analysis);
  if (!fission || fission->mayHang)
    return false;
  const double before = Workload(loop, needs).guessIterationCycles();
  ExprBuilder b(loop);
  Operation *whole =
      version(loop, b.compare(arith::CmpIPredicate::sge,
                              buildTripCount(b, loop), kMinDistributed));
  auto branch = cast<scf::IfOp>(whole->getParentOp());
  fission->stripLength = kBufferLength;
  const Workload head(fission->rewrite().nest, needs);
  const std::unique_ptr<Candidate> candidate = weigh(head);
  if (candidate &&
      (always || candidate->cycles / head.guessTripCount() +
                         Workload(loop, needs).guessIterationCycles() +
                         kMinSavedCycles <
                     before)) {
    sysy::remark(loop, "loop distributed, as a part of it can be vectorised");
    markLoop(whole, kShortAttrName);
    ++numDistributed;
  } else {
    branch.getConditionMutable().assign(
        ExprBuilder(branch).constant(branch.getCondition().getType(), 0));
  }
  return true;
}

bool Vectorizer::run(FuncOp function) {
  Choice choice;

  function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto loop = dyn_cast<scf::ForOp>(op);
    if (!loops.contains(op))
      return WalkResult::advance();
    if (!loop) {
      decline(op, "it is not counted");
      return WalkResult::advance();
    }
    // The estimates do not look through a loop that is not counted.
    if (containsOp(*op, llvm::IsaPred<WhileOp>)) {
      decline(op, "a loop in it is not counted");
      return WalkResult::advance();
    }
    choose(Workload(loop, needs), choice);
    return WalkResult::skip();
  });
  if (outerOnly)
    llvm::erase_if(choice, [](const auto &candidate) {
      return isInnermost(candidate->plan.loop);
    });
  // A plan may name the results of another's loop, which `install` replaces.
  for (const std::unique_ptr<Candidate> &candidate : choice)
    buildCondition(*candidate);
  for (const std::unique_ptr<Candidate> &candidate : choice)
    install(*candidate);
  return !choice.empty();
}

namespace {
struct Vectorize : LoopLevelPass<sysy::impl::VectorizeBase<Vectorize>> {
  using LoopLevelPass::LoopLevelPass;

  void runOnFunction(FuncOp function) override {
    if (!Target::of(function).hasVectors())
      return;
    if (!outerOnly) {
      Vectorizer quiet(function, getFacts(), /*outerOnly=*/true, always);
      bool changed = false;
      for (Operation *op : collectLoops(function))
        changed |=
            isa<scf::ForOp>(op) && quiet.distribute(cast<scf::ForOp>(op));
      if (changed)
        runCleanup(function);
    }
    if (Vectorizer(function, getFacts(), outerOnly, always).run(function))
      runCleanup(function);
  }
};
} // namespace
