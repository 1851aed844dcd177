//===- SysYOps.cpp - The generated part of the sysy ops -------------------===//

#include "SysY/Dialect/SysY/SysYOps.h"
#include "SysY/Dialect/SysY/Semantics.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::sysy;

static bool isBareYield(Operation &op) {
  return isa<YieldOp>(op) && op.getNumOperands() == 0 && op.getAttrs().empty();
}

/// The two regions of a `sysy.if`, without what holds no information.
static void printArms(OpAsmPrinter &printer, Operation *, Region &thenRegion,
                      Region &elseRegion) {
  auto printArm = [&](Region &arm) {
    printer.printRegion(arm, /*printEntryBlockArgs=*/false,
                        !isBareYield(arm.front().back()));
  };
  printArm(thenRegion);
  if (!isBareYield(elseRegion.front().front())) {
    printer << " else ";
    printArm(elseRegion);
  }
}

static ParseResult parseArms(OpAsmParser &parser, Region &thenRegion,
                             Region &elseRegion) {
  Location loc = parser.getEncodedSourceLoc(parser.getCurrentLocation());
  if (parser.parseRegion(thenRegion) ||
      (succeeded(parser.parseOptionalKeyword("else")) &&
       parser.parseRegion(elseRegion)))
    return failure();
  OpBuilder builder(parser.getContext());
  for (Region *arm : {&thenRegion, &elseRegion}) {
    if (arm->empty())
      arm->emplaceBlock();
    builder.setInsertionPointToEnd(&arm->back());
    if (!arm->back().mightHaveTerminator())
      YieldOp::create(builder, loc);
  }
  return success();
}

#define GET_OP_CLASSES
#include "SysY/Dialect/SysY/SysYOps.cpp.inc"
