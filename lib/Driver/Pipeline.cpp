//===- Pipeline.cpp - The passes from one level to another ----------------===//

#include "SysY/Driver/Pipeline.h"

#include "Dialect/Lanes/Lanes.h"
#include "PassList.h"
#include "SysY/Conversion/Passes.h"
#include "SysY/Dialect/RISCV/RISCV.h"
#include "SysY/Dialect/SysY/SysYOps.h"
#include "SysY/Transforms/CFG/Passes.h"
#include "SysY/Transforms/Loop/Passes.h"
#include "SysY/Transforms/RISCV/Passes.h"
#include "SysY/Transforms/SysY/Passes.h"
#include "SysY/Transforms/Utils/Simplify.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::sysy;

static void optimizeWholeProgram(PassList &list) {
  list.add(createMem2Reg(), createDCE());
  // Make each function as small as it can be, for the inliner to weigh.
  list.add(createConstantGlobals(), createTrimSignatures(),
           createTailRecursion({.partial = false}), createConstProp(),
           createDCE(), createModularProducts(), createBitSerial(),
           createInline({.onlyCall = true}));
  list.add(createPrecomputeGlobals(), createConstantGlobals());
  // The calls that are left. Memoising needs to see all recursive calls.
  list.add(createSpecialize(), createTrimSignatures(), createMemoize(),
           createTailRecursion(), createUnrollRecursion(),
           createSpecialize({.modes = true}));
  // With fewer calls in the way, more memory can become values.
  list.add(createSROA(), createLocalizeGlobals(), createMem2Reg(),
           createConstProp(), createDCE(), createConstantTables(),
           createSinkArrays());
}

static void optimizeLoops(PassList &list, const PipelineOptions &options) {
  // First remove work...
  list.add(createTidyLoops(), createScalarPromotion({.scalarsOnly = true}),
           createPeel(), createHoistInvariants(), createClosedForms(),
           createDeadIterations(), createTabulate(), createIndexSetSplitting(),
           createFullUnroll());
  list.addFor(&Target::hasThreads, options.eager
                                       ? createParallelize({.minWork = 0})
                                       : createParallelize());
  // ...then put the rest in the order that suits the cache...
  list.add(createArrayPadding(), createFuse());
  list.addFor(&Target::hasVectors, createScalarPromotion(),
              createStructuredIfConvert(),
              createRegisterTiling({.forVectors = true}),
              createVectorize({.outerOnly = true, .always = options.eager}));
  list.add(createInterchange(), createTile(), createUnswitch({.trivial = true}),
           createScalarPromotion(), createStructuredIfConvert(),
           createRegisterTiling(), createUnrollAndJam());
  // ...and last make the innermost loops tight.
  list.add(createUnswitch(), createScalarPromotion());
  list.addFor(&Target::hasVectors, createVectorize({.always = options.eager}));
  list.add(createJamTriangles(), createFixedPoints(), createJoinGuards(),
           createPredictiveCommoning(), createInvariantDivisors(),
           createUnroll(), createInterleaveArrays());
}

/// Finds what each value is, and removes what that makes needless.
static void simplifyValues(PassList &list) {
  list.add(createSCCP(), createSimplifyCFG(), createGVN(), createADCE(),
           createSimplifyCFG());
}

static void optimizeCFG(PassList &list, const PipelineOptions &options) {
  // Give branches and loops their final shape.
  list.add(createSimplifyCFG(), createGVN(), createIfConvert(),
           createThreadJumps(), createSimplifyCFG(), createRotateLoops());
  simplifyValues(list);
  // Take work out of loops, while subscripts still tell cells apart.
  list.add(createLICM(), createPromoteCells(), createReassociate(),
           createLoadPRE(), createDSE(), createThreadJumps(),
           createTailDuplicate());
  simplifyValues(list);
  list.add(createFormSwitches(), createIfConvert(), createSimplifyCFG(),
           createPowerDivisors(), createStoreMerging());
  // Turn subscripts into the arithmetic that the machine does.
  list.addIf(options.globalMerge, createGlobalMerge());
  list.add(createGVN(), createTrivialDCE(), createLICM(),
           createIndicesToPointers(), createStrengthReduce(),
           createLowerAddresses(), createJoinRangeTests(), createLICM());
  simplifyValues(list);
  list.add(createAlignFills(), createAlignCopies(), createBypassDivision(),
           createDivRemPairs(), createPredictRecords(), createSink(),
           createFloatReciprocals(), createSimplifyCFG(),
           createSuperblockUnroll(), createSimplifyCFG(), createTrivialDCE());
}

PassList sysy::listPasses(const PipelineOptions &options) {
  const bool optimize = options.optimize;
  PassList list(optimize);
  list.add(createSimplifyTensors(), createOrderProducts());
  list.addNeeded(createConvertTensorsToLoops({.optimize = optimize}));
  list.addNeeded(createPlainRuntime());
  list.onlyWhere(&Target::is32Bit);
  list.addNeeded(createInsertReturn(), optimize);
  optimizeWholeProgram(list);

  list.startLevel(Level::SCF);
  // A loop counts only once its bound has been moved out of it.
  if (optimize)
    list.add(createTidyLoops());
  else
    list.addNeeded(createInsertReturn());
  list.addNeeded(createConvertSysYToSCF());
  optimizeLoops(list, options);

  list.startLevel(Level::LLVM);
  list.addNeeded(createConvertSysYToCFG({.keepVariables = !optimize}));
  optimizeCFG(list, options);
  list.addNeeded(createSplitWideIntegers());
  list.onlyWhere(&Target::is32Bit);
  list.addNeeded(createConvertCFGToLLVM());

  list.startLevel(Level::RISCV);
  list.addNeeded(createConvertLLVMToRISCV(
      {.optimize = optimize, .vectorLimit = options.registerLimit}));
  list.addFor(&Target::hasVectors, riscv::createVectorLengths());
  list.add(riscv::createHoist(), riscv::createSchedule());

  list.startLevel(Level::Allocated);
  list.addNeeded(riscv::createAllocate(
      {.registerLimit = options.registerLimit, .exactClobbers = optimize}));
  list.addNeeded(riscv::createCheckAllocation(), options.verify);
  list.addNeeded(riscv::createLeaveSSA());
  list.addNeeded(riscv::createBuildFrame({.shrinkWrap = optimize}));
  list.add(riscv::createLayout(), riscv::createReuseAddresses(),
           riscv::createReschedule());
  return list;
}

void sysy::buildPipeline(OpPassManager &pm, Level from, Level to,
                         const PipelineOptions &options) {
  PassList list = listPasses(options);
  list.keepLevels(from, to);
  // The caller's context may have threads, which nested passes cannot use.
  list.moveTo(pm, /*oneAtATime=*/true);
}

void sysy::registerDialects(DialectRegistry &registry) {
  registry.insert<SysYDialect, lanes::LanesDialect, arith::ArithDialect,
                  scf::SCFDialect, cf::ControlFlowDialect, LLVM::LLVMDialect,
                  riscv::RISCVDialect>();
  registry.addExtension(+[](MLIRContext *, SysYDialect *dialect) {
    dialect->addPatternSource(populateSimplifyPatterns);
  });
}

void sysy::registerPasses() {
  registerSysYPasses();
  registerLoopPasses();
  registerCFGPasses();
  riscv::registerRISCVPasses();
  registerConversionPasses();
}
