//===- Specialize.cpp - Copy a function for some of its calls -------------===//
//
//   blur(a, b, 3); blur(a, a, n);   =>   blur.special(a, b, 3); blur(a, a, n);
//
// What is known of a parameter is what all calls agree on, so one careless call
// spoils it for the others. Calls are grouped by their context: the constants
// that they give, and whether their arrays overlap. Each group gets a copy, in
// which those constants replace their parameters.
//
// A recursive call may have another context than its caller. A parameter is a
// mode if every call from outside gives it a constant, and the function, folded
// on each such constant, calls itself only with more of them:
//
//   f(m) { if (m == 1) f(0) else f(m + 1) }   f(0)
//       =>   f0() { f1() }   f1() { f0() }    f0()
//
//===----------------------------------------------------------------------===//

#include "SysY/Transforms/SysY/InlineCost.h"
#include "Transforms/SysY/Common.h"

#define DEBUG_TYPE "sysy-specialize"
ALWAYS_ENABLED_STATISTIC(numCopies, "functions specialised");

namespace mlir::sysy {
#define GEN_PASS_DEF_SPECIALIZE
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// A function with more contexts than this is a general tool.
constexpr unsigned maxContexts = 5;

/// Enough for the levels of a small grammar. A parameter with more values is
/// more likely a depth.
constexpr unsigned maxModes = 6;

/// Ops copied in all, which bounds compile time and the code's size.
constexpr unsigned maxCopiedOps = 3000;

/// Arrays of one call that are compared in pairs.
constexpr unsigned maxComparedArrays = 16;

/// Whether knowing `parameter` settles a test or a bound, or makes a division
/// or a multiplication cheaper.
static bool steers(BlockArgument parameter) {
  return llvm::any_of(parameter.getUses(), [](OpOperand &use) {
    Operation *user = use.getOwner();
    return isa<arith::CmpIOp, arith::CmpFOp, arith::MulIOp>(user) ||
           (isa<arith::DivSIOp, arith::RemSIOp>(user) &&
            use.getOperandNumber() == 1);
  });
}

/// Whether `call` gives the callee two ways to one array, and it writes it.
static bool passesOverlap(CallOp call, FuncOp callee,
                          const EffectAnalysis &effects) {
  const Effects &summary = *effects.getSummary(callee.getSymNameAttr());
  auto inCaller = [&](MemoryObject object) {
    return object.isParameter()
               ? getUnderlyingObject(
                     call.getArgs()[object.getArgument().getArgNumber()])
               : object;
  };
  auto arrays = llvm::filter_to_vector(callee.getArguments(), [](Value value) {
    return isReference(value.getType());
  });
  if (arrays.size() > maxComparedArrays)
    return true;
  for (BlockArgument array : arrays) {
    MemoryObject own = MemoryObject::parameter(array);
    auto meets = [&](MemoryObject other) {
      return other != own &&
             effects.getAliases().mayOverlap(inCaller(own), inCaller(other));
    };
    if (llvm::any_of(summary.writes, meets) ||
        (summary.writes.contains(own) && llvm::any_of(summary.reads, meets)))
      return true;
  }
  return false;
}

namespace {
struct Context {
  bool operator==(const Context &) const = default;

  /// For each parameter its constant, or null if that is unknown or no matter.
  SmallVector<Attribute> constants;
  bool overlaps;
};
} // namespace

/// The parameters that a copy for `context` does without.
static BitVector getBound(const Context &context) {
  BitVector bound;
  for (Attribute constant : context.constants)
    bound.push_back(bool(constant));
  return bound;
}

static void bindConstants(FuncOp copy, const Context &context) {
  BitVector bound = getBound(context);
  for (CallOp call : getSelfCalls(copy))
    call->eraseOperands(bound);
  auto builder = OpBuilder::atBlockBegin(&copy.front());
  for (unsigned index : bound.set_bits())
    copy.getArgument(index).replaceAllUsesWith(arith::ConstantOp::create(
        builder, copy.getLoc(), cast<TypedAttr>(context.constants[index])));
  (void)copy.eraseArguments(bound);
}

namespace {
/// The versions of one function, told apart by some of its parameters.
class Versions {
public:
  Versions(FuncOp function, ArrayRef<BlockArgument> parameters, unsigned limit)
      : function(function), parameters(parameters), limit(limit) {}

  size_t size() const { return contexts.size(); }

  /// These fail if that makes too many versions.
  LogicalResult addEntry(CallOp call, bool overlaps) {
    std::optional<unsigned> position =
        insert(getContext(call, DryRun(), overlaps));
    if (position)
      entries.emplace_back(call, *position);
    return success(position.has_value());
  }

  /// Also fails unless each context has a constant, and so needs its copy.
  LogicalResult addRecursiveCalls() {
    for (unsigned i = 0; i < size(); ++i) {
      if (llvm::none_of(contexts[i].constants,
                        [](Attribute c) { return bool(c); }))
        return failure();
      for (const auto &[call, context] :
           findRecursiveCalls(function, contexts[i]))
        if (!insert(context))
          return failure();
    }
    return success();
  }

  /// Copies the function for all versions but the first `numKept`, which the
  /// function itself goes on serving.
  void create(unsigned numKept, StringRef suffix, ProgramFacts &facts) const {
    SmallVector<FuncOp> copies(numKept);
    while (copies.size() < size())
      copies.push_back(cloneFunction(function, suffix, facts.symbols));
    for (unsigned i = numKept; i < size(); ++i) {
      // Any other recursive call is dead.
      auto reached = findRecursiveCalls(copies[i], contexts[i]);
      bindConstants(copies[i], contexts[i]);
      for (auto &[call, context] : reached)
        call.setCallee(copies[llvm::find(contexts, context) - contexts.begin()]
                           .getSymName());
      propagateConstants(copies[i], facts);
      ++numCopies;
    }
    for (auto [call, position] : entries) {
      if (position < numKept)
        continue;
      sysy::remark(call, "specialised '" + call.getCallee() +
                             "' for this call's constants and arrays");
      call.setCallee(copies[position].getSymName());
      call->eraseOperands(getBound(contexts[position]));
    }
  }

private:
  Context getContext(CallOp call, const DryRun &run, bool overlaps) const {
    Context context{SmallVector<Attribute>(call.getArgs().size()), overlaps};
    for (BlockArgument parameter : parameters)
      context.constants[parameter.getArgNumber()] =
          run.lookup(call.getArgs()[parameter.getArgNumber()]);
    return context;
  }

  std::optional<unsigned> insert(const Context &context) {
    unsigned position = llvm::find(contexts, context) - contexts.begin();
    if (position == limit)
      return std::nullopt;
    if (position == size())
      contexts.push_back(context);
    return position;
  }

  /// The calls of itself that `version` can reach in `context`.
  SmallVector<std::pair<CallOp, Context>>
  findRecursiveCalls(FuncOp version, const Context &context) const {
    SmallVector<std::pair<CallOp, Context>> calls;
    DryRun run;
    for (auto [parameter, constant] :
         llvm::zip_equal(version.getArguments(), context.constants))
      run.assume(parameter, constant);
    run.run(version.front(), [&](Operation *op) {
      if (getCalleeName(op) == version.getSymNameAttr())
        calls.emplace_back(cast<CallOp>(op),
                           getContext(cast<CallOp>(op), run, context.overlaps));
      return true;
    });
    return calls;
  }

  FuncOp function;
  ArrayRef<BlockArgument> parameters;
  unsigned limit;
  SmallVector<Context, 0> contexts;
  /// The calls from other functions, each with the position of its context.
  SmallVector<std::pair<CallOp, unsigned>> entries;
};

class Specializer {
public:
  Specializer(const CallNode &node, ProgramFacts &facts, unsigned &budget)
      : function(cast<FuncOp>(node.function)), facts(facts), budget(budget),
        size(function), selfCalls(getSelfCalls(function)) {
    for (Operation *site : node.callSites)
      if (!function->isAncestor(site))
        entries.push_back(cast<CallOp>(site));
  }

  /// On the parameters that recursive calls pass on, and on the arrays.
  void runOnFixedParameters() {
    // Straight-line code gains too little; the inliner has weighed it.
    if (!size.hasLoop && selfCalls.empty())
      return;
    auto steering = llvm::filter_to_vector(
        function.getArguments(), [&](BlockArgument parameter) {
          return steers(parameter) && isPassedOn(parameter, selfCalls);
        });
    Versions versions(function, steering, maxContexts);
    bool areFew = llvm::all_of(entries, [&](CallOp call) {
      return succeeded(versions.addEntry(
          call, passesOverlap(call, function, facts.effects)));
    });
    if (versions.size() < 2)
      return;
    if (areFew && afford(versions.size() - 1))
      return versions.create(/*numKept=*/1, "special", facts);
    sysy::remark(function, "did not specialise '" + function.getSymName() +
                               "': too much code for its kinds of calls");
  }

  /// On the first parameter that is a mode.
  void runOnMode() {
    for (BlockArgument parameter : function.getArguments()) {
      if (2 * size.numOps > budget || isPassedOn(parameter, selfCalls) ||
          llvm::none_of(parameter.getUsers(), llvm::IsaPred<arith::CmpIOp>))
        continue;
      Versions versions(function, parameter, maxModes);
      auto add = [&](CallOp call) {
        return succeeded(versions.addEntry(call, /*overlaps=*/false));
      };
      if (llvm::all_of(entries, add) &&
          succeeded(versions.addRecursiveCalls()) && versions.size() > 1 &&
          afford(versions.size()))
        return versions.create(/*numKept=*/0, "mode", facts);
    }
  }

private:
  bool afford(unsigned copies) {
    bool fits = copies * size.numOps <= budget;
    budget -= fits ? copies * size.numOps : 0;
    return fits;
  }

  FuncOp function;
  ProgramFacts &facts;
  unsigned &budget;
  Footprint size;
  SmallVector<CallOp> selfCalls, entries;
};

struct Specialize : sysy::impl::SpecializeBase<Specialize> {
  using Base::Base;

  void runOnOperation() override {
    auto &facts = getAnalysis<ProgramFacts>();
    unsigned budget = maxCopiedOps;
    // Callees first, so that the copies of a caller have its changed calls.
    for (const auto &component : facts.effects.getCallGraph().getComponents()) {
      const CallNode &node = *component.front();
      if (component.size() > 1 || node.isDeclaration())
        continue;
      if (modes && node.isRecursive)
        Specializer(node, facts, budget).runOnMode();
      else if (!modes && node.callSites.size() > 1)
        Specializer(node, facts, budget).runOnFixedParameters();
    }
    if (budget == maxCopiedOps)
      markAllAnalysesPreserved();
  }
};
} // namespace
