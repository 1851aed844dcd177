//===- Lanes.cpp - The operators of the lanes dialect, and its verifiers --===//

#include "Dialect/Lanes/Lanes.h"
#include "SysY/Dialect/SysY/SysYOps.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::lanes;
using enum sysy::Opcode;
using enum Operator::Elements;
using Twist = Operator::Twist;

#include "Lanes/Dialect.cpp.inc"

#define GET_OP_CLASSES
#include "Lanes/Ops.cpp.inc"

void LanesDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "Lanes/Ops.cpp.inc"
      >();
}

// clang-format off
static constexpr Operator kOperators[] = {
    {"add",  Add,  Ints, Ints, 2, "vadd", "vadd", "vredsum"},
    {"sub",  Sub,  Ints, Ints, 2, "vsub", "vrsub"},
    {"mul",  Mul,  Ints, Ints, 2, "vmul", "vmul"},
    {"mulh", Mul,  Ints, Ints, 2, "vmulh", "vmulh", {}, Twist::HighHalf},
    {"madd", Mul,  Ints, Ints, 3, "vmacc", "vmacc", {}, Twist::AddsThird},
    {"div",  DivS, Ints, Ints, 2, "vdiv"},
    {"rem",  RemS, Ints, Ints, 2, "vrem"},
    {"divu", DivU, Ints, Ints, 2, "vdivu"},
    {"remu", RemU, Ints, Ints, 2, "vremu"},
    {"and",  And,  Ints, Ints, 2, "vand", "vand"},
    {"or",   Or,   Ints, Ints, 2, "vor", "vor"},
    {"xor",  Xor,  Ints, Ints, 2, "vxor", "vxor"},
    {"shl",  Shl,  Ints, Ints, 2, "vsll"},
    {"sar",  ShrS, Ints, Ints, 2, "vsra"},
    {"shr",  ShrU, Ints, Ints, 2, "vsrl"},
    {"min",  MinS, Ints, Ints, 2, "vmin", "vmin", "vredmin"},
    {"max",  MaxS, Ints, Ints, 2, "vmax", "vmax", "vredmax"},
    {"eq",   Eq,   Ints, Truths, 2, "vmseq", "vmseq"},
    {"ne",   Ne,   Ints, Truths, 2, "vmsne", "vmsne"},
    {"lt",   LtS,  Ints, Truths, 2, "vmslt", "vmsgt"},
    {"le",   LeS,  Ints, Truths, 2, "vmsle"},
    {"ltu",  LtU,  Ints, Truths, 2, "vmsltu", "vmsgtu"},
    {"leu",  LeU,  Ints, Truths, 2, "vmsleu"},
    {"fadd", FAdd, Floats, Floats, 2, "vfadd", "vfadd", "vfredosum"},
    {"fsub", FSub, Floats, Floats, 2, "vfsub", "vfrsub"},
    {"fmul", FMul, Floats, Floats, 2, "vfmul", "vfmul"},
    {"fdiv", FDiv, Floats, Floats, 2, "vfdiv", "vfrdiv"},
    {"fneg", FNeg, Floats, Floats, 1, "vfneg"},
    {"feq",  FEqO, Floats, Truths, 2, "vmfeq", "vmfeq"},
    {"fne",  FNeU, Floats, Truths, 2, "vmfne", "vmfne"},
    {"flt",  FLtO, Floats, Truths, 2, "vmflt", "vmfgt"},
    {"fle",  FLeO, Floats, Truths, 2, "vmfle", "vmfge"},
    {"itof", IntToFloat, Ints, Floats, 1, "vfcvt.f.x"},
    {"ftoi", FloatToInt, Floats, Ints, 1, "vfcvt.rtz.x.f"},
    {"both",   And, Truths, Truths, 2, "vmand"},
    {"either", Or,  Truths, Truths, 2, "vmor"},
    {"differ", Xor, Truths, Truths, 2, "vmxor"},
    {"not",    Or,  Truths, Truths, 1, "vmnot", {}, {}, Twist::Inverts},
};
// clang-format on

static const Operator *findOperator(function_ref<bool(const Operator &)> test) {
  const Operator *found = llvm::find_if(kOperators, test);
  return found == std::end(kOperators) ? nullptr : found;
}

const Operator *Operator::lookUp(StringRef name) {
  return findOperator([&](const Operator &each) { return each.name == name; });
}

const Operator *Operator::find(sysy::Opcode opcode, Elements elements) {
  return findOperator([&](const Operator &each) {
    return each.opcode == opcode && each.input == elements &&
           each.twist == Twist::None;
  });
}

const Operator *Operator::findByMnemonic(StringRef mnemonic) {
  return findOperator([&](const Operator &each) {
    return llvm::is_contained({each.mnemonic, each.reversed, each.reduction},
                              mnemonic);
  });
}

const Operator &ApplyOp::getOperator() { return *Operator::lookUp(getName()); }
const Operator &ReduceOp::getOperator() { return *Operator::lookUp(getName()); }

static bool isGroup(int64_t registers) {
  return llvm::isPowerOf2_64(registers) && registers <= kMaxGroup;
}

bool lanes::isVector(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && vector.getRank() == 1 && vector.isScalable() &&
         vector.getDimSize(0) % 2 == 0 && isGroup(vector.getDimSize(0) / 2) &&
         sysy::isScalar(vector.getElementType()) &&
         !vector.getElementType().isInteger(64);
}

bool lanes::isBase(Type type) {
  return isa<sysy::RefType, LLVM::LLVMPointerType>(type);
}

Value lanes::getMask(Operation *op) {
  if (auto load = dyn_cast<LoadOp>(op))
    return load.getMask();
  if (auto store = dyn_cast<StoreOp>(op))
    return store.getMask();
  return isa<SelectOp>(op) ? op->getOperand(0) : Value();
}

//===----------------------------------------------------------------------===//
// Verifiers
//===----------------------------------------------------------------------===//

static Operator::Elements getElements(Value value) {
  Type type = getElementTypeOrSelf(value);
  return type.isF32() ? Floats : type.isInteger(1) ? Truths : Ints;
}

/// Also that all the op's vectors have as many lanes, and that its mask is one.
static LogicalResult require(Operation *op, bool holds, const Twine &what) {
  SmallVector<unsigned> groups;
  for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults()))
    if (isVector(value))
      groups.push_back(getGroup(value));
  if (!llvm::all_equal(groups))
    return op->emitOpError("needs vectors with equally many lanes");
  if (Value mask = getMask(op); mask && !isMask(mask))
    return op->emitOpError("needs a vector of i1 as its mask");
  return holds ? success() : op->emitOpError("needs ") << what;
}

LogicalResult CountOp::verify() {
  return require(*this, isGroup(getGroup()), "a group of 1, 2, 4 or 8");
}

LogicalResult SplatOp::verify() {
  return require(*this, getValue().getType() == getType().getElementType(),
                 "an element of its result");
}

LogicalResult StepOp::verify() {
  return require(*this, getElements(*this) == Ints, "to give ints");
}

LogicalResult ApplyOp::verify() {
  const Operator *known = Operator::lookUp(getName());
  if (!known || known->arity != getInputs().size())
    return emitOpError("needs a known operator, with its number of operands");
  ValueRange inputs = getInputs();
  if (getElements(*this) != known->result ||
      llvm::any_of(inputs, [&](Value input) {
        return getElements(input) != known->input;
      }))
    return emitOpError("has other elements than its operator takes or gives");
  const bool hasPlaces = (isVector(inputs[0]) ||
                          (!known->reversed.empty() && isVector(inputs[1]))) &&
                         (inputs.size() < 3 || isVector(inputs[2]));
  return require(*this, hasPlaces, "a vector where it has a scalar");
}

LogicalResult SelectOp::verify() {
  return require(
      *this, !isMask(*this) && getElements(getIfTrue()) == getElements(*this),
      "two ints or two floats");
}

LogicalResult ReduceOp::verify() {
  const Operator *known = Operator::lookUp(getName());
  return require(*this,
                 known && !known->reduction.empty() &&
                     known->input == getElements(*this),
                 "an operator that reduces such elements");
}

LogicalResult FirstOp::verify() {
  return require(*this, getType() == getVector().getType().getElementType(),
                 "to give an element of its operand");
}

/// Only the allocator's spills move masks, and they neither skip nor spread.
template <typename AccessOp>
static LogicalResult verifyAccess(AccessOp op, Value data) {
  const bool isGathered = isVector(op.getSpread());
  if (isMask(data))
    return require(op, !isGathered && !op.getMask(),
                   "to be plain, since it moves a mask");
  return require(op, !isGathered || getElements(op.getSpread()) == Ints,
                 "ints as distances");
}

LogicalResult lanes::LoadOp::verify() {
  return verifyAccess(*this, getResult());
}
LogicalResult lanes::StoreOp::verify() {
  return verifyAccess(*this, getValue());
}
