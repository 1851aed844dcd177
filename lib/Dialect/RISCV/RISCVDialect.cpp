//===- RISCVDialect.cpp - Registration and syntax -------------------------===//
//
// The generated code of the riscv dialect, and the few pieces of syntax that
// ODS cannot describe: register names and lists of them.
//
//===----------------------------------------------------------------------===//

#include "Dialect/RISCV/Vectors.h"
#include "SysY/Dialect/RISCV/RISCV.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::riscv;

/// Slots are dense, so a larger number is a mistake; it would size the frame.
constexpr unsigned kMaxSlot = 1 << 22;

static ParseResult parseRegister(AsmParser &parser, Place &reg) {
  SMLoc loc = parser.getCurrentLocation();
  StringRef name;
  if (parser.parseKeyword(&name))
    return failure();
  std::optional<Place> found = registerNamed(name);
  if (!found)
    return parser.emitError(loc) << "'" << name << "' is not a register";
  reg = *found;
  return success();
}

static ParseResult parseReg(AsmParser &parser, Type &type) {
  MLIRContext *context = parser.getContext();
  Place place = kNowhere;
  if (succeeded(parser.parseOptionalKeyword("int"))) {
    type = unallocated(context, RegClass::Int);
  } else if (succeeded(parser.parseOptionalKeyword("float"))) {
    type = unallocated(context, RegClass::Float);
  } else if (succeeded(parser.parseOptionalKeyword("slot"))) {
    unsigned slot = 0;
    if (parser.parseInteger(slot))
      return failure();
    if (slot > kMaxSlot)
      return parser.emitError(parser.getNameLoc(), "too large a slot number");
    type = allocated(context, kFirstSlot + static_cast<Place>(slot));
  } else if (succeeded(parseRegister(parser, place))) {
    type = allocated(context, place);
  } else {
    return failure();
  }
  return success();
}

static void printReg(AsmPrinter &printer, Operation *, Type type) {
  printer << describe(type);
}

static ParseResult parseRegs(AsmParser &parser, SmallVectorImpl<Type> &types) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, [&] {
    return parseReg(parser, types.emplace_back());
  });
}

static void printRegs(AsmPrinter &printer, Operation *, TypeRange types) {
  printer << '(';
  llvm::interleaveComma(llvm::map_range(types, describe), printer);
  printer << ')';
}

static ParseResult parseRegisters(AsmParser &parser, DenseI32ArrayAttr &attr) {
  SmallVector<Place> registers;
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
        return parseRegister(parser, registers.emplace_back());
      }))
    return failure();
  attr = parser.getBuilder().getDenseI32ArrayAttr(registers);
  return success();
}

static void printRegisters(AsmPrinter &printer, Operation *,
                           ArrayRef<Place> registers) {
  printer << '[';
  llvm::interleaveComma(llvm::map_range(registers, registerName), printer);
  printer << ']';
}

static ParseResult parseClobbers(AsmParser &parser, IntegerAttr &attr) {
  RegisterSet set = kCallerSaved;
  if (failed(parser.parseOptionalKeyword("abi"))) {
    DenseI32ArrayAttr registers;
    if (parseRegisters(parser, registers))
      return failure();
    set = 0;
    for (Place reg : registers.asArrayRef())
      set |= setOf(reg);
  }
  attr = parser.getBuilder().getI64IntegerAttr(static_cast<int64_t>(set));
  return success();
}

static void printClobbers(AsmPrinter &printer, Operation *op,
                          IntegerAttr attr) {
  RegisterSet set = attr.getValue().getZExtValue();
  if (set == kCallerSaved)
    printer << "abi";
  else
    printRegisters(printer, op, membersOf(set));
}

#include "SysY/Dialect/RISCV/RISCVDialect.cpp.inc"
#include "SysY/Dialect/RISCV/RISCVEnums.cpp.inc"
#include "SysY/Dialect/RISCV/RISCVInterfaces.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "SysY/Dialect/RISCV/RISCVTypes.cpp.inc"

#define GET_OP_CLASSES
#include "SysY/Dialect/RISCV/RISCVOps.cpp.inc"

void RISCVDialect::initialize() {
  addTypes<RegType>();
  addOperations<
#define GET_OP_LIST
#include "SysY/Dialect/RISCV/RISCVOps.cpp.inc"
      >();
  registerVectorInstructions(*this);
}

Type RegType::parse(AsmParser &parser) {
  Type type;
  if (parser.parseLess() || parseReg(parser, type) || parser.parseGreater())
    return {};
  return type;
}

void RegType::print(AsmPrinter &printer) const {
  printer << '<' << describe(*this) << '>';
}

SuccessorOperands JumpOp::getSuccessorOperands(unsigned) {
  return SuccessorOperands(getArgumentsMutable());
}
