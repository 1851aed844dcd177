//===- Selector.cpp - The walk, and ops that compute ----------------------===//
//
// Every i32 is held sign-extended and every i1 as 0 or 1, so most casts are
// free. Constants and addresses are emitted afresh at each use; --riscv-hoist
// decides which to share.
//
//===----------------------------------------------------------------------===//

#include "Selector.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::riscv;

Selector::Selector(LLVM::LLVMFuncOp source, FuncOp target,
                   const sysy::AliasAnalysis *aliases,
                   const VectorRegisters &vectors)
    : source(source), target(target), aliases(aliases), vectors(vectors),
      emitter(&target.getBody().front(), source.getLoc(),
              sysy::Target::of(source)) {}

LogicalResult Selector::run() {
  Block *entry = &source.getBody().front();
  auto order = llvm::to_vector(llvm::ReversePostOrderTraversal<Block *>(entry));
  llvm::erase_if(order, [&](Block *b) { return isCopiedIntoPredecessors(b); });

  blocks[entry] = &target.getBody().front();
  for (Block *block : llvm::drop_begin(order)) {
    Block *selected = blocks[block] = new Block;
    for (BlockArgument argument : block->getArguments())
      if (!lanes::isVector(argument))
        values[argument] = selected->addArgument(
            registerTypeFor(argument.getType()), argument.getLoc());
  }
  for (Block &block : llvm::drop_begin(source.getBody()))
    if (Block *selected = blocks.lookup(&block))
      target.getBody().push_back(selected);
  if (optimizes()) {
    findQuotients();
    numberObjects();
  }
  receiveArguments();
  layOutLocals();

  for (Block *block : order) {
    emitter.setInsertionPointToEnd(blocks[block]);
    if (failed(selectBlock(*block)))
      return failure();
  }
  if (!variables.empty())
    target.setVariablesAttr(emitter.getArrayAttr(variables));
  return success();
}

Type Selector::registerTypeFor(Type type) {
  return isa<FloatType>(type) ? unallocated(type.getContext(), RegClass::Float)
                              : emitter.intType();
}

static bool isEmittedAtUses(Operation *op) {
  return isa<LLVM::ConstantOp, LLVM::UndefOp, LLVM::PoisonOp, LLVM::ZeroOp,
             LLVM::AddressOfOp, LLVM::AllocaOp>(op);
}

Value Selector::use(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || !isEmittedAtUses(op))
    return values.at(value);
  if (auto address = dyn_cast<LLVM::AddressOfOp>(op))
    return emitter.symbol(address.getGlobalNameAttr(), 0);
  if (isa<LLVM::AllocaOp>(op))
    return emitter.emit<AddIOp>(emitter.area(Area::locals),
                                localOffsets.at(value));

  Type type = value.getType();
  APInt bits;
  if (auto constant = dyn_cast<LLVM::ConstantOp>(op)) {
    auto real = dyn_cast<FloatAttr>(constant.getValue());
    bits = real ? real.getValue().bitcastToAPInt()
                : cast<IntegerAttr>(constant.getValue()).getValue();
    bits = bits.sextOrTrunc(type.isIntOrFloat() ? type.getIntOrFloatBitWidth()
                                                : kRegisterBits);
  }
  if (type.isF32())
    return emitter.floatConstant(static_cast<int32_t>(bits.getSExtValue()));
  // A double travels as its bits, which is how a variadic call wants it.
  return emitter.constant(type.isInteger(1) ? bits.getBoolValue()
                                            : bits.getSExtValue());
}

LogicalResult Selector::selectBlock(Block &block) {
  for (Operation &op : block) {
    emitter.setLoc(op.getLoc());
    if (!isEmittedAtUses(&op) && failed(select(&op)))
      return failure();
  }
  return success();
}

LogicalResult Selector::select(Operation *op) {
  if (auto jump = dyn_cast<LLVM::BrOp>(op))
    return jumpTo(jump.getDest(), jump.getDestOperands());
  if (auto branch = dyn_cast<LLVM::CondBrOp>(op))
    return selectBranch(branch);
  if (auto choice = dyn_cast<LLVM::SwitchOp>(op))
    return selectSwitch(choice);

  if (lanes::isLanesOp(op)) {
    selectVectorOp(op);
    return success();
  }
  if (is32Bit() && isInHighProduct(op)) {
    if (isa<LLVM::MulOp>(op)) {
      Value lhs = use(op->getOperand(0));
      values[op->getResult(0)] =
          emitter.emit<MulHUOp>(lhs, use(op->getOperand(1)));
    } else {
      values[op->getResult(0)] = use(op->getOperand(0));
    }
    return success();
  }

  LogicalResult result = success();
  TypeSwitch<Operation *>(op)
      .Case([&](LLVM::LoadOp load) { selectLoad(load); })
      .Case([&](LLVM::StoreOp store) { selectStore(store); })
      .Case([&](LLVM::CallOp call) { selectCall(call); })
      .Case([&](LLVM::ReturnOp exit) { selectReturn(exit); })
      .Case([&](LLVM::UnreachableOp) { emitter.emit<UnreachableOp>(); })
      .Case<LLVM::ICmpOp, LLVM::FCmpOp>([&](auto compare) {
        Comparison test = tests[compare] = selectCompare(compare);
        values[compare] = emitter.truthOf(test);
      })
      .Default([&](Operation *) {
        if (Value value = selectValue(op))
          values[op->getResult(0)] = value;
        else
          result = op->emitOpError("is not supported on RISC-V");
      });
  return result;
}

/// Identifies the operands of a division, taking equal constants as one.
static std::pair<Value, const void *> divisionKey(Operation *op) {
  Attribute divisor;
  if (matchPattern(op->getOperand(1), m_Constant(&divisor)))
    return {op->getOperand(0), divisor.getAsOpaquePointer()};
  return {op->getOperand(0), op->getOperand(1).getAsOpaquePointer()};
}

void Selector::findQuotients() {
  for (Operation &op : source.getBody().getOps())
    if (isa<LLVM::SDivOp, LLVM::UDivOp>(op))
      quotients.insert(divisionKey(&op));
}

Division Selector::divisionOf(Operation *op) {
  return {widthOf(op->getResult(0)), use(op->getOperand(0)),
          use(op->getOperand(1)), isa<LLVM::SDivOp, LLVM::SRemOp>(op),
          op->hasAttr("sysy.nonneg")};
}

/// A double in a float register. A constant comes as its bits.
static Value asDouble(Emitter &e, Value value) {
  return classOf(value) == RegClass::Int ? e.emit<FMvDXOp>(value) : value;
}

Value Selector::selectValue(Operation *op) {
  if (op->getNumResults() != 1)
    return {};
  if (auto gep = dyn_cast<LLVM::GEPOp>(op))
    return selectPointer(gep);
  if (op->getNumOperands() == 1)
    return selectCast(op);
  if (isa<LLVM::SDivOp, LLVM::UDivOp>(op))
    return emitter.quotient(divisionOf(op));
  if (isa<LLVM::SRemOp, LLVM::URemOp>(op))
    return emitter.remainder(divisionOf(op),
                             quotients.contains(divisionKey(op)));

  Emitter &e = emitter;
  Width width = widthOf(op->getResult(0));
  if (auto choice = dyn_cast<LLVM::SelectOp>(op)) {
    if (choice.getType().isF32())
      return selectFloatChoice(choice);
    Value ifTrue = use(choice.getTrueValue());
    Value ifFalse = use(choice.getFalseValue());
    return e.select(width, testOf(choice.getCondition()), ifTrue, ifFalse);
  }

  if (op->getNumOperands() != 2)
    return {};
  Value a = use(op->getOperand(0)), b = use(op->getOperand(1));
  if (op->getResult(0).getType().isF64()) {
    a = asDouble(e, a), b = asDouble(e, b);
    return isa<LLVM::FMulOp>(op) ? Value(e.emit<FMulDOp>(a, b))
                                 : e.emit<FDivDOp>(a, b);
  }
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](LLVM::AddOp sum) {
        auto product = sum.getLhs().getDefiningOp<LLVM::MulOp>();
        return product && product->hasOneUse() ? e.addToProduct(width, a, b)
                                               : e.add(width, a, b);
      })
      .Case([&](LLVM::SubOp) { return e.sub(width, a, b); })
      .Case([&](LLVM::MulOp) { return e.multiply(width, a, b); })
      .Case([&](LLVM::AndOp) { return e.bitAnd(a, b); })
      .Case([&](LLVM::OrOp) { return e.bitOr(a, b); })
      .Case([&](LLVM::XOrOp) { return e.bitXor(a, b); })
      .Case([&](LLVM::ShlOp) { return e.shiftLeft(width, a, b); })
      .Case([&](LLVM::LShrOp) { return e.shiftRight(width, a, b); })
      .Case([&](LLVM::AShrOp) { return e.shiftRightSigned(width, a, b); })
      .Case([&](LLVM::SMinOp) { return e.minimum(width, a, b); })
      .Case([&](LLVM::SMaxOp) { return e.maximum(width, a, b); })
      .Case([&](LLVM::FAddOp) { return e.emit<FAddOp>(a, b); })
      .Case([&](LLVM::FSubOp) { return e.emit<FSubOp>(a, b); })
      .Case([&](LLVM::FMulOp) { return e.emit<FMulOp>(a, b); })
      .Case([&](LLVM::FDivOp) { return e.emit<FDivOp>(a, b); })
      .Default([](Operation *) { return Value(); });
}

Value Selector::selectCast(Operation *op) {
  Emitter &e = emitter;
  Type from = op->getOperand(0).getType(), to = op->getResult(0).getType();
  Value x = use(op->getOperand(0));
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](LLVM::FreezeOp) { return x; })
      .Case([&](LLVM::SExtOp) {
        return from.isInteger(1) ? e.negate(Width::Full, x) : x;
      })
      .Case([&](LLVM::ZExtOp extension) {
        return from.isInteger(1) || extension.getNonNeg() ? x : e.zeroExtend(x);
      })
      .Case([&](LLVM::TruncOp truncation) {
        if (to.isInteger(1))
          return e.bitAnd(x, e.constant(1));
        return truncation.hasNoSignedWrap() ? x : e.signExtend(x);
      })
      .Case<LLVM::PtrToIntOp, LLVM::IntToPtrOp>([&](Operation *) {
        return (isa<IntegerType>(from) ? from : to)
                       .isInteger(e.getTarget().wordBits)
                   ? x
                   : Value();
      })
      .Case([&](LLVM::BitcastOp) -> Value {
        if (from.isF64() || to.isF64())
          return to.isF64() ? asDouble(e, x) : e.emit<FMvXDOp>(asDouble(e, x));
        if (from.isF32() == to.isF32())
          return x;
        return to.isF32() ? Value(e.emit<FMvWXOp>(x)) : e.emit<FMvXWOp>(x);
      })
      .Case([&](LLVM::SIToFPOp) -> Value {
        if (from.isInteger(64))
          return e.emit<FCvtSLOp>(x);
        return e.emit<FCvtSWOp>(Emitter::lowBits(Width::Word, x));
      })
      .Case([&](LLVM::UIToFPOp) {
        return from.isInteger(1) ? e.emit<FCvtSWOp>(x) : Value();
      })
      .Case([&](LLVM::FPToSIOp) { return e.emit<FCvtWSOp>(x); })
      .Case([&](LLVM::FPExtOp) {
        return to.isF64() ? e.emit<FCvtDSOp>(x) : Value();
      })
      .Case([&](LLVM::FPTruncOp) { return e.emit<FCvtSDOp>(asDouble(e, x)); })
      .Case([&](LLVM::FNegOp) { return e.emit<FNegOp>(x); })
      .Default([](Operation *) { return Value(); });
}

Comparison Selector::selectCompare(LLVM::ICmpOp op) {
  using Predicate = LLVM::ICmpPredicate;
  Value lhs = use(op.getLhs()), rhs = use(op.getRhs());
  auto equal = [&] {
    auto remainder = op.getLhs().getDefiningOp<LLVM::SRemOp>();
    std::optional<int64_t> expected = constantOf(rhs);
    if (remainder && remainder->hasOneUse() && expected)
      if (auto test = emitter.remainderIs(divisionOf(remainder), *expected))
        return *test;
    return emitter.compare(Condition::eq, lhs, rhs);
  };
  auto below = [&](Value a, Value b) {
    return emitter.compare(Condition::ltu, a, b);
  };
  auto less = [&](Value a, Value b) {
    // As a signed number, true is -1.
    return op.getLhs().getType().isInteger(1)
               ? below(b, a)
               : emitter.compare(Condition::lt, a, b);
  };
  switch (op.getPredicate()) {
  case Predicate::eq:
    return equal();
  case Predicate::ne:
    return !equal();
  case Predicate::slt:
    return less(lhs, rhs);
  case Predicate::sge:
    return !less(lhs, rhs);
  case Predicate::sgt:
    return less(rhs, lhs);
  case Predicate::sle:
    return !less(rhs, lhs);
  case Predicate::ult:
    return below(lhs, rhs);
  case Predicate::uge:
    return !below(lhs, rhs);
  case Predicate::ugt:
    return below(rhs, lhs);
  case Predicate::ule:
    return !below(rhs, lhs);
  }
  llvm_unreachable("every predicate is handled");
}

// The hardware's tests are false for a NaN, so each unordered predicate is the
// opposite of an ordered one.
Comparison Selector::selectCompare(LLVM::FCmpOp op) {
  using P = LLVM::FCmpPredicate;
  Emitter &e = emitter;
  Value a = use(op.getLhs()), b = use(op.getRhs());
  P predicate = op.getPredicate();
  auto either = [&](P ordered, Value truth) {
    return predicate == ordered ? e.isTrue(truth) : !e.isTrue(truth);
  };
  auto is = [&](P ordered, P opposite) {
    return predicate == ordered || predicate == opposite;
  };
  if (is(P::oeq, P::une))
    return either(P::oeq, e.emit<FEqOp>(a, b));
  if (is(P::olt, P::uge))
    return either(P::olt, e.emit<FLtOp>(a, b));
  if (is(P::ole, P::ugt))
    return either(P::ole, e.emit<FLeOp>(a, b));
  if (is(P::ogt, P::ule))
    return either(P::ogt, e.emit<FLtOp>(b, a));
  if (is(P::oge, P::ult))
    return either(P::oge, e.emit<FLeOp>(b, a));
  if (is(P::one, P::ueq)) {
    Value less = e.emit<FLtOp>(a, b);
    return either(P::one, e.bitOr(less, e.emit<FLtOp>(b, a)));
  }
  if (is(P::ord, P::uno)) {
    Value isNumber = e.emit<FEqOp>(a, a);
    return either(P::ord, e.bitAnd(isNumber, e.emit<FEqOp>(b, b)));
  }
  return either(P::_false, e.constant(0));
}

Comparison Selector::testOf(Value condition) {
  if (auto known = tests.find(condition); known != tests.end())
    return known->second;
  auto flip = condition.getDefiningOp<LLVM::XOrOp>();
  if (flip && matchPattern(flip.getRhs(), m_One()) &&
      tests.contains(flip.getLhs()))
    return !testOf(flip.getLhs());
  return emitter.isTrue(use(condition));
}
