//===- BitSerial.cpp - Do all iterations over bits at once ----------------===//
//
//   while (a || b) { if (a % 2 != b % 2) r = r + p; p = p * 2; a = a / 2; ... }
//     =>  r = r + (a ^ b), if neither is negative
//
// BitSerialAnalysis.cpp proves that iteration t adds `weight(digits) << t`. The
// digit of x on that iteration is bit t of |x|, with the sign of x. So the
// iterations on which the digits have one weight are the set bits of a boolean
// function of the words |x| and x >> 31, and their sum is the weight times that
// word. A result that only counts digits takes the number of set bits instead.
//
// When no source is negative the function is much simpler, so that case is
// tested first. If the proof holds for that case alone, the loop stays for the
// other.
//
//===----------------------------------------------------------------------===//

#include "BitSerialAnalysis.h"

#define DEBUG_TYPE "sysy-bit-serial"
ALWAYS_ENABLED_STATISTIC(numLoops, "loops turned into word operations");

namespace mlir::sysy {
#define GEN_PASS_DEF_BITSERIAL
#include "SysY/Transforms/SysY/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Builds the boolean function of `inputs` whose truth table is `table`, on all
/// bits at once. The last input picks the upper half of the table.
static Value buildFunction(ExprBuilder &builder, ArrayRef<Value> inputs,
                           uint64_t table) {
  if (inputs.empty())
    return builder.constant(builder.getBuilder().getI32Type(), -(table & 1));
  unsigned half = 1U << (inputs.size() - 1);
  auto ones = llvm::maskTrailingOnes<uint64_t>(half);
  uint64_t ifClear = table & ones, ifSet = (table >> half) & ones;
  auto ofRest = [&](uint64_t part) {
    return buildFunction(builder, inputs.drop_back(), part);
  };
  auto both = [&](Value a, Value b) {
    return builder.create<arith::AndIOp>(a, b);
  };

  Value input = inputs.back();
  if (ifSet == 0 && ifClear != 0)
    return both(ofRest(ifClear),
                builder.withConstant<arith::XOrIOp>(input, -1));
  Value base = ofRest(ifClear);
  if (ifSet == ifClear)
    return base;
  // Setting the input flips some outputs, which an `or` can do if all go up.
  if ((ifClear & ~ifSet) == 0)
    return builder.create<arith::OrIOp>(base, both(input, ofRest(ifSet)));
  return builder.create<arith::XOrIOp>(base,
                                       both(input, ofRest(ifClear ^ ifSet)));
}

/// Adds up neighbouring fields of ever greater width.
static Value countSetBits(ExprBuilder &builder, Value word) {
  for (auto [width, mask] :
       {std::pair{1U, 0x55555555U}, {2U, 0x33333333U}, {4U, 0x0f0f0f0fU}}) {
    Value upper = builder.withConstant<arith::ShRUIOp>(word, width);
    word = builder.add(builder.withConstant<arith::AndIOp>(word, mask),
                       builder.withConstant<arith::AndIOp>(upper, mask));
  }
  return builder.withConstant<arith::ShRUIOp>(builder.mul(word, 0x01010101),
                                              24);
}

/// `inputs` are the magnitudes of the `numSources` sources, and then their
/// signs if they may be negative.
static Value buildSum(ExprBuilder &builder, const DigitSum &sum,
                      ArrayRef<Value> inputs, unsigned numSources) {
  llvm::SmallMapVector<int64_t, uint64_t, 4> tableOfWeight;
  for (unsigned row = 0; row < 1U << inputs.size(); ++row) {
    unsigned digits = 0;
    for (unsigned i = numSources; i-- > 0;)
      digits = digits * 3 + ((row >> i & 1) << (row >> (numSources + i) & 1));
    if (int32_t weight = sum.weights[digits])
      tableOfWeight[weight] |= uint64_t{1} << row;
  }

  Value total = sum.initial;
  for (auto [weight, table] : tableOfWeight) {
    Value word = builder.withConstant<arith::AndIOp>(
        buildFunction(builder, inputs, table), sum.iterations);
    total = builder.add(
        total,
        builder.mul(sum.isCount ? countSetBits(builder, word) : word, weight));
  }
  return total;
}

/// Fills `arm` with the results of `loop`, computed without one.
static void buildResults(Block *arm, Location loc, const BitSerialLoop &loop,
                         bool mayBeNegative) {
  ExprBuilder builder(arm, arm->end(), loc);
  SmallVector<Value> inputs(loop.sources);
  for (size_t i = 0; mayBeNegative && i < loop.sources.size(); ++i) {
    Value sign = builder.withConstant<arith::ShRSIOp>(inputs[i], 31);
    inputs[i] =
        builder.sub(builder.create<arith::XOrIOp>(inputs[i], sign), sign);
    inputs.push_back(sign);
  }
  SmallVector<Value> results;
  for (const DigitSum &sum : loop.results)
    results.push_back(buildSum(builder, sum, inputs, loop.sources.size()));
  YieldOp::create(builder.getBuilder(), loc, results);
}

static void replaceLoop(WhileOp loop, const BitSerialLoop &found,
                        bool coversNegative) {
  ExprBuilder builder(loop);
  Location loc = loop.getLoc();
  Value all = found.sources.front();
  for (Value source : llvm::drop_begin(found.sources))
    all = builder.create<arith::OrIOp>(all, source);
  auto branch =
      IfOp::create(builder.getBuilder(), loc, loop.getResultTypes(),
                   builder.compare(arith::CmpIPredicate::sge, all, 0));
  buildResults(branch.getThenBlock(), loc, found, /*mayBeNegative=*/false);

  if (!coversNegative)
    return moveToSlowPath(loop, branch);
  buildResults(branch.getElseBlock(), loc, found, /*mayBeNegative=*/true);
  IRRewriter(loop).replaceOp(loop, branch);
}

static void tryLoop(WhileOp loop) {
  StringRef obstacle;
  for (bool allowNegative : {true, false})
    if (auto found = analyzeBitSerialLoop(loop, allowNegative, obstacle)) {
      sysy::remark(
          loop,
          Twine("turned the loop over bits into word operations") +
              (allowNegative ? "" : ", for numbers that are not negative"));
      replaceLoop(loop, *found, allowNegative);
      ++numLoops;
      return;
    }
  sysy::remark(loop, "did not turn the halving loop into word operations: " +
                         obstacle);
}

namespace {
struct BitSerial : FunctionPass<sysy::impl::BitSerialBase<BitSerial>, FuncOp> {
  void runOnFunction(FuncOp function) override {
    function.walk([](WhileOp loop) {
      if (loop.getNumResults() > 0 &&
          !findHalvedArguments(*loop.getBody()).empty())
        tryLoop(loop);
    });
  }
};
} // namespace
