//===- Memoize.cpp - Remember the results of a recursion ------------------===//
//
//   f(n) { if (n < 2) return n; return f(n - 1) + f(n - step); }
//     =>  f(n)      { ++epoch; return f.memo(n); }
//         f.memo(n) { if (n < 2) return n;
//                     if (credit <= 0) return f.plain(n);
//                     if (table[hash(n)] holds (epoch, n)) return its result;
//                     r = f.memo(n - 1) + f.memo(n - step);
//                     table[hash(n)] = (epoch, n, r); return r; }
//
// The function writes nothing, so memory stands still while its outermost call
// runs, and within that call a result depends on the arguments alone. Entries
// carry the number of that call, their epoch, and so are void in the next one.
// Parameters that are passed on unchanged stand still too, and are no part of
// the key. Floats are compared by their bits, which tells 0 from -0.
//
// Whether calls overlap shows only at run time. Each miss costs credit, each
// hit earns some, and without credit the program goes back to the plain
// function for good. So a useless table costs a fixed amount, and bounds the
// deeper frames.
//
//===----------------------------------------------------------------------===//

#include "Transforms/SysY/Common.h"

#define DEBUG_TYPE "sysy-memoize"
ALWAYS_ENABLED_STATISTIC(numMemoized, "functions memoised");

namespace mlir::sysy {
#define GEN_PASS_DEF_MEMOIZE
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;
using Predicate = arith::CmpIPredicate;

/// A table has 2^15 entries, and so about the size of a second-level cache.
constexpr unsigned tableBits = 15;

/// More arguments seldom repeat, and more tables would bloat the program.
constexpr unsigned maxKeys = 4, maxTables = 16;

/// Misses allowed before the first hit, the misses that one hit pays for (it
/// saves a whole tree of calls), and the most that can be saved up.
constexpr int initialCredit = 2048, hitCredit = 8, maxCredit = 8192;

/// 2^32 divided by the golden ratio, which spreads its multiples most evenly.
constexpr uint32_t goldenRatio = 0x9e3779b9;

namespace {
/// Counts the recursive calls along the paths of a function.
class CallCounter {
public:
  explicit CallCounter(FuncOp function) : name(function.getSymNameAttr()) {
    visit(function.front(), 0, /*weight=*/1);
  }

  unsigned mostOnOnePath = 0;
  /// The returns that may come after a recursive call.
  DenseSet<Operation *> lateReturns;

private:
  /// Returns the most calls on a path through `block` that goes on after it.
  unsigned visit(Block &block, unsigned calls, unsigned weight) {
    for (Operation &op : block) {
      if (getCalleeName(&op) == name)
        mostOnOnePath = std::max(mostOnOnePath, calls += weight);
      if (isa<ReturnOp>(op) && calls > 0)
        lateReturns.insert(&op);
      unsigned after = calls;
      for (Region &region : op.getRegions())
        for (Block &inner : region)
          after =
              std::max(after, visit(inner, calls, isLoop(&op) ? 2 : weight));
      calls = after;
    }
    bool leavesFunction = (weight == 1 && isa<UnreachableOp>(block.back())) ||
                          (isa<ReturnOp>(block.back()) &&
                           isa<FuncOp>(getExitTarget(&block.back())));
    return leavesFunction ? 0 : calls;
  }

  StringAttr name;
};
} // namespace

static Value load(ExprBuilder &builder, GlobalOp global, ValueRange at = {}) {
  return builder.create<LoadOp>(builder.create<AddressOfOp>(global), at);
}

static void store(ExprBuilder &builder, Value value, GlobalOp global,
                  ValueRange at = {}) {
  StoreOp::create(builder.getBuilder(), builder.getLoc(), value,
                  builder.create<AddressOfOp>(global), at);
}

static Value reinterpret(ExprBuilder &builder, Value value, Type type) {
  return value.getType() == type
             ? value
             : builder.create<arith::BitcastOp>(type, value);
}

/// Builds `if (condition) return ...;`, with what `getResult` builds.
static void returnIf(ExprBuilder &builder, Value condition,
                     function_ref<Value()> getResult) {
  exitIf<ReturnOp>(builder.getBuilder(), builder.getLoc(), condition,
                   [&] { return SmallVector<Value>{getResult()}; });
}

/// Picks an entry. Neighbouring values of the last key get neighbouring
/// entries, which share cache lines.
static Value hash(ExprBuilder &builder, ValueRange keys) {
  Type i32 = builder.getBuilder().getI32Type();
  Value sum;
  for (Value key : keys) {
    // Round floats differ only in their high bits.
    if (key.getType() != i32)
      key = builder.withConstant<arith::ShRUIOp>(
          builder.mul(reinterpret(builder, key, i32), goldenRatio),
          32 - tableBits);
    sum = sum ? builder.add(
                    builder.mul(sum, goldenRatio >> (32 - tableBits) | 1), key)
              : key;
  }
  return builder.withConstant<arith::AndIOp>(sum, (1U << tableBits) - 1);
}

/// The last op that comes before all recursive calls and the returns after
/// them. Base cases have left by then, which is quicker than any table.
static Operation *findLookupPoint(FuncOp function) {
  SmallVector<CallOp> calls = getSelfCalls(function);
  Operation *point = function.front().findAncestorOpInBlock(*calls.front());
  while (isa<IfOp>(point)) {
    Region *arm = &point->getRegion(0);
    if (!arm->findAncestorOpInRegion(*calls.front()))
      arm = &point->getRegion(1);
    if (!arm->findAncestorOpInRegion(*calls.back()) ||
        isa<YieldOp>(arm->front().back()))
      break;
    point = arm->findAncestorOpInRegion(*calls.front());
  }
  return point;
}

namespace {
struct Memoizer {
  void run() {
    plain = cloneFunction(function, "plain", symbols);
    FuncOp memo = cloneFunction(function, "memo", symbols);
    auto add = [&](StringRef suffix, ArrayRef<int64_t> shape, int32_t value) {
      return addGlobal(symbols, function, function.getSymName() + suffix,
                       RefType::get(shape, Builder(function).getI32Type()),
                       InitialElement{0, value});
    };
    table = add(".table", {1 << tableBits, int64_t(keys.size()) + 2}, 0);
    credit = add(".credit", {}, initialCredit);
    if (goesStale)
      epoch = add(".epoch", {}, 0);
    addTable(memo);
    replaceBodyByCall(memo);
  }

  void addTable(FuncOp memo) {
    CallCounter counter(memo);
    SmallVector<Operation *> returns = getExitsTo(memo);
    ExprBuilder builder(findLookupPoint(memo));
    Type i32 = builder.getBuilder().getI32Type();
    Value balance = leaveIfOutOfCredit(builder, memo.getArguments());

    // An entry is the epoch, the keys, and then the result.
    auto arguments = llvm::map_to_vector(
        keys, [&](unsigned key) -> Value { return memo.getArgument(key); });
    Value entry = hash(builder, arguments);
    SmallVector<Value> tag{goesStale ? load(builder, epoch)
                                     : builder.constant(i32, 1)};
    for (Value argument : arguments)
      tag.push_back(reinterpret(builder, argument, i32));
    Value difference = builder.constant(i32, 0);
    for (auto [column, word] : llvm::enumerate(tag)) {
      Value held = load(builder, table, {entry, builder.constant(i32, column)});
      difference = builder.create<arith::OrIOp>(
          difference, builder.create<arith::XOrIOp>(held, word));
    }
    returnIf(builder, builder.compare(Predicate::eq, difference, 0), [&] {
      store(builder,
            builder.withConstant<arith::MinSIOp>(
                builder.add(balance, hitCredit), maxCredit),
            credit);
      Value result =
          load(builder, table, {entry, builder.constant(i32, tag.size())});
      return reinterpret(builder, result, memo.getResultTypes().front());
    });
    store(builder, builder.add(balance, -1), credit);

    for (Operation *exit : returns) {
      if (!counter.lateReturns.contains(exit))
        continue;
      ExprBuilder atExit(exit);
      SmallVector<Value> words = tag;
      words.push_back(reinterpret(atExit, exit->getOperand(0), i32));
      for (auto [column, word] : llvm::enumerate(words))
        store(atExit, word, table, {entry, atExit.constant(i32, column)});
    }
  }

  void replaceBodyByCall(FuncOp memo) {
    Block &body = function.front();
    body.clear();
    ExprBuilder builder(&body, body.end(), function.getLoc());
    ValueRange arguments = function.getArguments();
    leaveIfOutOfCredit(builder, arguments);
    if (goesStale) {
      // An epoch must never come round again, so the last one ends the table.
      Value next = builder.add(load(builder, epoch), 1);
      returnIf(builder, builder.compare(Predicate::eq, next, 0),
               [&] { return builder.create<CallOp>(plain, arguments); });
      store(builder, next, epoch);
    }
    ReturnOp::create(builder.getBuilder(), function.getLoc(),
                     builder.create<CallOp>(memo, arguments));
  }

  /// Returns the credit, for the code that goes on.
  Value leaveIfOutOfCredit(ExprBuilder &builder, ValueRange arguments) {
    Value balance = load(builder, credit);
    returnIf(builder, builder.compare(Predicate::sle, balance, 0),
             [&] { return builder.create<CallOp>(plain, arguments); });
    return balance;
  }

  FuncOp function;
  /// The positions of the parameters that differ from call to call.
  ArrayRef<unsigned> keys;
  /// Whether a result holds only until the outermost call returns.
  bool goesStale;
  SymbolTable &symbols;
  FuncOp plain = {};
  GlobalOp table = {}, credit = {}, epoch = {};
};
} // namespace

static bool isWord(Type type) { return type.isInteger(32) || type.isF32(); }

/// Finds the keys of `function`. Returns what prevents a table, or null.
static const char *findObstacle(FuncOp function, const Effects &effects,
                                SmallVectorImpl<unsigned> &keys) {
  if (!effects.onlyReads())
    return "it writes memory, or does input or output";
  if (!isWord(function.getResultTypes().front()))
    return "its result is no int or float";
  if (CallCounter(function).mostOnOnePath < 2)
    return "it calls itself only once on any path";
  SmallVector<CallOp> calls = getSelfCalls(function);
  for (BlockArgument parameter : function.getArguments()) {
    if (isPassedOn(parameter, calls))
      continue;
    if (!isWord(parameter.getType()))
      return "its calls differ in their arrays";
    keys.push_back(parameter.getArgNumber());
  }
  return keys.empty() || keys.size() > maxKeys
             ? "its calls differ in no arguments, or in too many"
             : nullptr;
}

namespace {
struct Memoize : sysy::impl::MemoizeBase<Memoize> {
  void runOnOperation() override {
    auto &facts = getAnalysis<ProgramFacts>();
    unsigned numTables = 0;
    for (const auto &component : facts.effects.getCallGraph().getComponents()) {
      const CallNode &node = *component.front();
      auto function = cast<FuncOp>(node.function);
      if (!node.isRecursive || component.size() > 1 ||
          function.getNumResults() == 0)
        continue;
      const Effects &effects = *facts.effects.getSummary(node.name);
      SmallVector<unsigned> keys;
      const char *obstacle = numTables == maxTables
                                 ? "the program has too many tables"
                                 : findObstacle(function, effects, keys);
      if (obstacle) {
        sysy::remark(function, "did not memoise '" + function.getSymName() +
                                   "': " + obstacle);
        continue;
      }

      bool goesStale = keys.size() < function.getNumArguments() ||
                       !facts.areConstant(effects.reads);
      sysy::remark(function,
                   "memoised '" + function.getSymName() + "'" +
                       (goesStale ? " within each outermost call" : ""));
      Memoizer{function, keys, goesStale, facts.symbols}.run();
      ++numTables;
      ++numMemoized;
    }
    if (numTables == 0)
      markAllAnalysesPreserved();
  }
};
} // namespace
