//===- Vectors.cpp - Syntax and rules of the vector instructions ----------===//
//
//   riscv.vadd.vx [8, 16] (%x) m8 : (!riscv.reg<int>) -> ()
//
// is `vadd.vx v8, v16, x` on groups of eight registers.
//
//===----------------------------------------------------------------------===//

#include "Dialect/RISCV/Vectors.h"
#include "SysY/Support/Target.h"

using namespace mlir;
using namespace mlir::riscv;

#include "RVV/Interface.cpp.inc"

static void addAttributes(Builder &builder, OperationState &state,
                          ArrayRef<int32_t> registers, unsigned group,
                          bool isMasked) {
  state.addAttribute("registers", builder.getDenseI32ArrayAttr(registers));
  state.addAttribute("group", builder.getI32IntegerAttr(int32_t(group)));
  if (isMasked)
    state.addAttribute("masked", builder.getUnitAttr());
}

Operation *riscv::createVectorInstruction(OpBuilder &builder, Location loc,
                                          const Twine &mnemonic, unsigned group,
                                          const VectorOperands &operands) {
  OperationState state(loc, ("riscv." + mnemonic).str());
  assert(state.name.isRegistered() && "Vectors.td lacks the instruction");
  state.addOperands(operands.scalars);
  if (operands.result)
    state.addTypes(operands.result);
  addAttributes(builder, state, operands.registers, group, operands.isMasked);
  return builder.create(state);
}

static ParseResult parseVectorInstruction(OpAsmParser &parser,
                                          OperationState &state) {
  SmallVector<int32_t> registers;
  SmallVector<OpAsmParser::UnresolvedOperand> scalars;
  StringRef size;
  unsigned group = 0;
  if (parser.parseCommaSeparatedList(
          AsmParser::Delimiter::Square,
          [&] { return parser.parseInteger(registers.emplace_back()); }) ||
      parser.parseOperandList(scalars, AsmParser::Delimiter::OptionalParen) ||
      parser.parseKeyword(&size))
    return failure();
  if (!size.consume_front("m") || size.getAsInteger(10, group))
    return parser.emitError(parser.getNameLoc(),
                            "expected a group such as 'm4'");
  addAttributes(parser.getBuilder(), state, registers, group,
                succeeded(parser.parseOptionalKeyword("masked")));
  FunctionType type = parser.getBuilder().getFunctionType({}, {});
  if (succeeded(parser.parseOptionalColon()) && parser.parseType(type))
    return failure();
  state.addTypes(type.getResults());
  return parser.resolveOperands(scalars, type.getInputs(), parser.getNameLoc(),
                                state.operands);
}

static void printVectorInstruction(OpAsmPrinter &printer,
                                   VectorInstruction op) {
  printer << " [" << op.getRegisters() << ']';
  if (op->getNumOperands() != 0)
    printer << " (" << op->getOperands() << ')';
  printer << " m" << op.getGroup() << (op.getMasked() ? " masked" : "");
  if (op->getNumOperands() + op->getNumResults() != 0) {
    printer << " : ";
    printer.printFunctionalType(op);
  }
}

static LogicalResult verifyVectorInstruction(VectorInstruction op) {
  if (!sysy::Target::of(op).hasVectors())
    return op->emitOpError("needs a target with vectors");
  const auto group = int32_t(op.getGroup());
  if (!llvm::isPowerOf2_32(group) || group > 8 ||
      (movesWholeRegisters(op) && mnemonicOf(op)[3] != '0' + group))
    return op->emitOpError("needs a group of 1, 2, 4 or 8, and a move its own");
  ArrayRef<int32_t> registers = op.getRegisters();
  TypeRange scalars = op->getOperandTypes(), results = op->getResultTypes();
  auto take = [](TypeRange &types, RegClass regClass) {
    return !types.empty() &&
           hasClass(std::exchange(types, types.drop_front()).front(), regClass);
  };
  bool fits = true;
  for (char letter : op.getPattern()) {
    if (isVectorLetter(letter)) {
      const int32_t first = registers.empty() ? -1 : registers.consume_front();
      if (first < 0 || first >= kVectorRegisterCount ||
          (letter != 'D' && letter != 'm' && first % group != 0))
        return op->emitOpError(
            "needs vector registers that start their groups");
    } else if (letter != '0') {
      fits &=
          take(llvm::isUpper(letter) ? results : scalars,
               llvm::toLower(letter) == 'f' ? RegClass::Float : RegClass::Int);
    }
  }
  if (setsVectorLength(op) && !results.empty())
    fits &= take(results, RegClass::Int);
  if (!fits || !registers.empty() || !scalars.empty() || !results.empty())
    return op->emitOpError("needs the operands of the pattern '")
           << op.getPattern() << "'";
  if (op.getMasked() &&
      (!accessesMemory(op) || op.getPattern().find_first_of("Dm") == 0))
    return op->emitOpError("cannot be masked");
  return success();
}

#define GET_OP_CLASSES
#include "RVV/Ops.h.inc"

#define GET_OP_CLASSES
#include "RVV/Ops.cpp.inc"

template <typename... Ops>
static void insertAll(Dialect &dialect) {
  (RegisteredOperationName::insert<Ops>(dialect), ...);
}

void riscv::registerVectorInstructions(Dialect &dialect) {
  insertAll<
#define GET_OP_LIST
#include "RVV/Ops.cpp.inc"
      >(dialect);
}
