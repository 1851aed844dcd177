//===- ExportFunction.cpp - From the llvm level to Koopa: one function ----===//
//
// Koopa has only signed ints and typed pointers. A truth value is 0 or 1, an
// unsigned operation is made of signed ones, and a choice is a mask. A pointer
// keeps the type of its variable for as long as its steps fit that.
//
//===----------------------------------------------------------------------===//

#include "Koopa/Writer.h"
#include "SysY/Analysis/MemoryLocation.h"
#include "SysY/Dialect/RISCV/Debug.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::koopa;
using std::string;

static constexpr int64_t kWordBytes = 4;

namespace {
struct Printed {
  string text;
  DataType type = {};
};

class FunctionPrinter {
public:
  FunctionPrinter(LLVM::LLVMFuncOp function, Program &program, raw_ostream &os)
      : function(function), program(program), os(os), names(&program.names) {}

  LogicalResult print();

private:
  string fresh() { return "%" + std::to_string(numValues++); }
  string emit(StringRef op, StringRef a, StringRef b = {});
  string use(Value value) const { return values.at(value).text; }
  string declare(Value value, string name, DataType type);

  Printed descend(const Printed &pointer, StringRef index = "0");
  string convert(Printed value, const DataType &type);
  std::optional<Printed> step(LLVM::GEPOp op);
  string choose(StringRef condition, StringRef ifTrue, StringRef ifFalse);
  string chooseByBranch(LLVM::SelectOp op);
  string compare(LLVM::ICmpPredicate predicate, StringRef a, StringRef b);
  string divide(Operation *op);
  string divideUnsigned(StringRef a, StringRef b, bool isSmall);
  string compute(Operation *op);

  string formatEdge(Block *target, ValueRange arguments);
  void printCall(LLVM::CallOp call);
  void printBranch(LLVM::CondBrOp op);
  LogicalResult printOp(Operation *op);

  LLVM::LLVMFuncOp function;
  Program &program;
  raw_ostream &os;
  Names names;
  DenseMap<Value, Printed> values;
  DenseMap<Block *, string> labels;
  unsigned numValues = 0, numLabels = 0;
};
} // namespace

/// The type in which `value` passes from block to block.
static DataType getFlatType(Value value) {
  return isa<LLVM::LLVMPointerType>(value.getType()) ? DataType().getPointerTo()
                                                     : DataType();
}

static std::optional<int64_t> getNumber(Value value) {
  APInt number;
  if (!matchPattern(value, m_ConstantInt(&number)))
    return std::nullopt;
  return number.getBitWidth() == 1 ? number.getBoolValue()
                                   : number.getSExtValue();
}

string FunctionPrinter::emit(StringRef op, StringRef a, StringRef b) {
  const string result = fresh();
  os << "  " << result << " = " << op << ' ' << a << (b.empty() ? "" : ", ")
     << b << '\n';
  return result;
}

string FunctionPrinter::declare(Value value, string name, DataType type) {
  const Printed &printed = values[value] = {std::move(name), std::move(type)};
  return printed.text + ": " + printed.type.str();
}

//===----------------------------------------------------------------------===//
// Pointers
//===----------------------------------------------------------------------===//

Printed FunctionPrinter::descend(const Printed &pointer, StringRef index) {
  return {emit("getelemptr", pointer.text, index),
          pointer.type.getInner().getInner().getPointerTo()};
}

string FunctionPrinter::convert(Printed value, const DataType &type) {
  while (value.type != type && value.type.isPointer() &&
         value.type.getInner().isArray())
    value = descend(value);
  program.hasMismatch |= value.type != type;
  return value.text;
}

std::optional<Printed> FunctionPrinter::step(LLVM::GEPOp op) {
  if (op.getIndices().size() != 1)
    return std::nullopt;
  const int64_t bytes = getSizeInBytes(op.getElemType()),
                words = bytes / kWordBytes;
  const std::optional<int64_t> number = op->getNumOperands() == 1
                                            ? op.getRawConstantIndices()[0]
                                            : getNumber(op->getOperand(1));
  string index = number ? std::to_string(*number) : use(op->getOperand(1));

  Printed pointer = values.at(op.getBase());
  while (pointer.type.getInner().isArray()) {
    const DataType array = pointer.type.getInner();
    if (array.getInner().countWords() == words &&
        (array.layers.front() > 1 || !isa<BlockArgument>(op.getBase())))
      return descend(pointer, index);
    if (array.countWords() == words)
      return Printed{emit("getptr", pointer.text, index), pointer.type};
    pointer = descend(pointer);
  }
  // Every address that is used is that of an int.
  if (number)
    index = std::to_string(int32_t(*number * bytes / kWordBytes));
  else if (words != 1)
    index = bytes == 1 ? emit("sar", index, "2")
                       : emit("mul", index, std::to_string(words));
  return Printed{emit("getptr", pointer.text, index), pointer.type};
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

string FunctionPrinter::choose(StringRef condition, StringRef ifTrue,
                               StringRef ifFalse) {
  const string mask = emit("sub", "0", condition);
  if (ifFalse == "0")
    return emit("and", ifTrue, mask);
  return emit("xor", emit("and", emit("xor", ifTrue, ifFalse), mask), ifFalse);
}

string FunctionPrinter::chooseByBranch(LLVM::SelectOp op) {
  const DataType type = getFlatType(op);
  const string ifTrue = convert(values.at(op.getTrueValue()), type);
  const string ifFalse = convert(values.at(op.getFalseValue()), type);
  const string other = "%else" + std::to_string(++numLabels),
               join = "%join" + std::to_string(numLabels), result = fresh();
  os << "  br " << use(op.getCondition()) << ", " << join << '(' << ifTrue
     << "), " << other << "\n\n"
     << other << ":\n  jump " << join << '(' << ifFalse << ")\n\n"
     << join << '(' << result << ": " << type.str() << "):\n";
  return result;
}

string FunctionPrinter::compare(LLVM::ICmpPredicate predicate, StringRef a,
                                StringRef b) {
  const StringRef name = stringifyICmpPredicate(predicate);
  if (!name.starts_with("u"))
    return emit(name.take_back(2), a, b);
  auto flip = [&](StringRef value) {
    int32_t number = 0;
    return llvm::to_integer(value, number)
               ? std::to_string(number ^ INT32_MIN)
               : emit("xor", value, std::to_string(INT32_MIN));
  };
  const string lhs = flip(a);
  return emit(name.take_back(2), lhs, flip(b));
}

/// Half of the dividend is an int, and gives all of the quotient but a bit.
string FunctionPrinter::divideUnsigned(StringRef a, StringRef b, bool isSmall) {
  const string divisor = isSmall ? b.str() : choose(emit("gt", b, "0"), b, "1");
  string even = emit("shl", emit("div", emit("shr", a, "1"), divisor), "1");
  if (!isSmall)
    even = choose(emit("gt", b, "0"), even, "0");
  const string rest = emit("sub", a, emit("mul", even, b));
  return emit("add", even, compare(LLVM::ICmpPredicate::uge, rest, b));
}

/// Our divisions never trap, and passes move them on that promise. Koopa's may.
string FunctionPrinter::divide(Operation *op) {
  const string a = use(op->getOperand(0)), b = use(op->getOperand(1));
  const int64_t known = getNumber(op->getOperand(1)).value_or(0);
  const bool isQuotient = isa<LLVM::SDivOp, LLVM::UDivOp>(op);
  if (isa<LLVM::UDivOp, LLVM::URemOp>(op)) {
    const string quotient = divideUnsigned(a, b, known > 0);
    return isQuotient ? quotient : emit("sub", a, emit("mul", quotient, b));
  }
  if (program.isPlain || (known != 0 && known != -1))
    return emit(isQuotient ? "div" : "mod", a, b);
  const string isZeroOrMinusOne =
      emit("eq", emit("shr", emit("add", b, "1"), "1"), "0");
  const string safe = choose(isZeroOrMinusOne, "1", b);
  const string result = emit(isQuotient ? "div" : "mod", a, safe);
  return isQuotient ? emit("mul", result, choose(isZeroOrMinusOne, "-1", "1"))
                    : result;
}

/// Empty if Koopa has nothing like `op`.
string FunctionPrinter::compute(Operation *op) {
  auto isInt = [](Type type) {
    return type.isInteger(32) || type.isInteger(1);
  };
  if (op->getNumResults() != 1 || op->getNumOperands() == 0 ||
      !isInt(op->getResult(0).getType()) ||
      !llvm::all_of(op->getOperandTypes(), isInt))
    return "";
  const string a = use(op->getOperand(0)), b = use(op->getOperands().back());
  if (isa<LLVM::ZExtOp, LLVM::FreezeOp>(op))
    return a;
  if (isa<LLVM::SExtOp>(op))
    return emit("sub", "0", a);
  if (isa<LLVM::TruncOp>(op))
    return emit("and", a, "1");
  if (isa<LLVM::SelectOp>(op))
    return choose(a, use(op->getOperand(1)), b);
  if (isa<LLVM::SMinOp, LLVM::SMaxOp>(op))
    return choose(emit(isa<LLVM::SMinOp>(op) ? "lt" : "gt", a, b), a, b);
  if (isa<LLVM::SDivOp, LLVM::SRemOp, LLVM::UDivOp, LLVM::URemOp>(op))
    return divide(op);
  if (auto test = dyn_cast<LLVM::ICmpOp>(op)) {
    // As a signed number, true is -1.
    const bool isReversed =
        test.getLhs().getType().isInteger(1) &&
        stringifyICmpPredicate(test.getPredicate()).starts_with("s");
    return compare(test.getPredicate(), isReversed ? b : a, isReversed ? a : b);
  }
  if (isa<LLVM::LShrOp, LLVM::AShrOp>(op))
    return emit(isa<LLVM::LShrOp>(op) ? "shr" : "sar", a, b);
  if (isa<LLVM::AddOp, LLVM::SubOp, LLVM::MulOp, LLVM::AndOp, LLVM::OrOp,
          LLVM::XOrOp, LLVM::ShlOp>(op))
    return emit(op->getName().stripDialect(), a, b);
  return "";
}

//===----------------------------------------------------------------------===//
// Control
//===----------------------------------------------------------------------===//

string FunctionPrinter::formatEdge(Block *target, ValueRange arguments) {
  auto passed = llvm::map_to_vector(arguments, [&](Value value) {
    return convert(values.at(value), getFlatType(value));
  });
  return labels.at(target) +
         (passed.empty() ? "" : "(" + llvm::join(passed, ", ") + ")");
}

void FunctionPrinter::printBranch(LLVM::CondBrOp op) {
  const string ifTrue = formatEdge(op.getTrueDest(), op.getTrueDestOperands());
  const string ifFalse =
      formatEdge(op.getFalseDest(), op.getFalseDestOperands());
  os << "  br " << use(op.getCondition()) << ", " << ifTrue << ", ";
  if (op.getTrueDest() == op.getFalseDest() &&
      op.getTrueDest()->getNumArguments()) {
    const string detour = "%else" + std::to_string(++numLabels);
    os << detour << "\n\n" << detour << ":\n  jump ";
  }
  os << ifFalse << '\n';
}

void FunctionPrinter::printCall(LLVM::CallOp call) {
  LLVM::LLVMFuncOp callee = program.functions[*call.getCallee()];
  SmallVector<string> arguments;
  for (auto [index, argument] : llvm::enumerate(call.getArgOperands()))
    arguments.push_back(
        convert(values.at(argument), getParameterType(program, callee, index)));
  const string text = program.symbols[callee.getName()] + "(" +
                      llvm::join(arguments, ", ") + ")";
  if (Value result = call.getResult())
    values[result] = {emit("call", text), getFlatType(result)};
  else
    os << "  call " << text << '\n';
}

LogicalResult FunctionPrinter::printOp(Operation *op) {
  Value result = op->getNumResults() == 1 ? op->getResult(0) : nullptr;
  auto address = [&](Value pointer) {
    return convert(values.at(pointer), getFlatType(pointer));
  };
  auto call = dyn_cast<LLVM::CallOp>(op);
  if (call && call.getVarCalleeType())
    return emitError(
        op->getLoc(),
        "Koopa has no strings, so a format may have only text, '%d' and '%c'");

  if (std::optional<int64_t> number =
          result ? getNumber(result) : std::nullopt) {
    values[result] = {std::to_string(*number)};
  } else if (auto global = dyn_cast<LLVM::AddressOfOp>(op)) {
    values[result] = {
        program.symbols[global.getGlobalName()],
        program.globalTypes[global.getGlobalName()].getPointerTo()};
  } else if (auto slot = dyn_cast<LLVM::AllocaOp>(op);
             slot && getNumber(slot.getArraySize()) == 1) {
    const DataType type = getVariableType(op, slot.getElemType());
    auto name = op->getAttrOfType<StringAttr>(riscv::kNameAttr);
    values[result] = {name ? names.claim(name) : fresh(), type.getPointerTo()};
    os << "  " << use(result) << " = alloc " << type.str() << '\n';
  } else if (auto pointer = isa<LLVM::GEPOp>(op) ? step(cast<LLVM::GEPOp>(op))
                                                 : std::nullopt) {
    values[result] = *pointer;
  } else if (isa<LLVM::LoadOp>(op) && result.getType().isInteger(32)) {
    values[result] = {emit("load", address(op->getOperand(0)))};
  } else if (isa<LLVM::StoreOp>(op) &&
             op->getOperand(0).getType().isInteger(32)) {
    const string to = address(op->getOperand(1));
    os << "  store " << use(op->getOperand(0)) << ", " << to << '\n';
  } else if (call && call.getCallee()) {
    printCall(call);
  } else if (auto branch = dyn_cast<LLVM::CondBrOp>(op)) {
    printBranch(branch);
  } else if (auto jump = dyn_cast<LLVM::BrOp>(op)) {
    const string edge = formatEdge(jump.getDest(), jump.getDestOperands());
    os << "  jump " << edge << '\n';
  } else if (isa<LLVM::ReturnOp, LLVM::UnreachableOp>(op)) {
    os << "  ret"
       << (op->getNumOperands()       ? " " + use(op->getOperand(0))
           : function.getNumResults() ? " 0"
                                      : "")
       << '\n';
  } else if (isa<LLVM::SelectOp>(op) && getFlatType(result).isPointer()) {
    values[result] = {chooseByBranch(cast<LLVM::SelectOp>(op)),
                      getFlatType(result)};
  } else if (const string text = compute(op); !text.empty()) {
    values[result] = {text};
  } else {
    return emitError(op->getLoc(), "Koopa has nothing like this '")
           << op->getName() << "'";
  }
  return success();
}

LogicalResult FunctionPrinter::print() {
  SmallVector<string> parameters;
  for (unsigned i = 0; i < function.getNumArguments(); ++i) {
    const DataType type = getParameterType(program, function, i);
    auto name = function.getArgAttrOfType<StringAttr>(i, riscv::kNameAttr);
    parameters.push_back(
        function.isExternal()
            ? type.str()
            : declare(function.getArgument(i),
                      name ? names.claim(name) : "%arg" + std::to_string(i),
                      type));
  }
  os << (function.isExternal() ? "decl " : "fun ")
     << program.symbols[function.getName()] << '('
     << llvm::join(parameters, ", ") << ')'
     << (function.getNumResults() ? ": i32" : "")
     << (function.isExternal() ? "\n" : " {\n%entry:\n");
  if (function.isExternal())
    return success();

  if (function.getName() == "main")
    for (auto [name, element] : program.lateElements) {
      const string start = convert(
          {program.symbols[name], program.globalTypes[name].getPointerTo()},
          DataType().getPointerTo());
      const string to = emit("getptr", start, std::to_string(element.offset));
      os << "  store " << element.bits << ", " << to << '\n';
    }
  const llvm::ReversePostOrderTraversal<Block *> order(&function.front());
  for (Block *block : llvm::drop_begin(order))
    labels[block] = "%bb" + std::to_string(++numLabels);
  for (Block *block : order) {
    if (!block->isEntryBlock()) {
      auto arguments =
          llvm::map_to_vector(block->getArguments(), [&](Value value) {
            return declare(value, fresh(), getFlatType(value));
          });
      os << '\n'
         << labels[block]
         << (arguments.empty() ? "" : "(" + llvm::join(arguments, ", ") + ")")
         << ":\n";
    }
    for (Operation &op : *block)
      if (failed(printOp(&op)))
        return failure();
  }
  os << "}\n";
  return success();
}

LogicalResult koopa::printFunction(LLVM::LLVMFuncOp function, Program &program,
                                   raw_ostream &os) {
  return FunctionPrinter(function, program, os).print();
}
