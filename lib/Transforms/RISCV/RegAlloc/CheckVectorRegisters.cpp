//===- CheckVectorRegisters.cpp - Prove a vector allocation right ---------===//
//
// As CheckAllocation.cpp does for scalars: each register holds the value that
// was last written to it, or nothing after a call or where two paths disagree.
// Every register of an operand must hold it.
//
//===----------------------------------------------------------------------===//

#include "Dialect/RISCV/Vectors.h"
#include "SysY/Analysis/Edge.h"
#include "Transforms/RISCV/RegAlloc/VectorRegisters.h"

using namespace mlir;
using namespace mlir::riscv;
using lanes::isVector;
using sysy::Edge;

namespace {
using Contents = std::array<Value, kVectorRegisterCount>;

class Checker {
public:
  explicit Checker(const VectorRegisters &registers) : registers(registers) {}

  LogicalResult run(Block *entry);

private:
  /// Empty unless the value has a place that the machine allows.
  MutableArrayRef<Value> placeOf(Value vector, Contents &contents) const;
  bool write(Value vector, Contents &contents) const;
  bool holds(ValueRange values, Contents &contents) const;
  bool execute(Operation &op, Contents &contents) const;

  const VectorRegisters &registers;
};
} // namespace

MutableArrayRef<Value> Checker::placeOf(Value vector,
                                        Contents &contents) const {
  const int32_t first = registers.lookup_or(vector, -1),
                size = countRegisters(vector);
  if (first < !lanes::isMask(vector) || first % size != 0 ||
      first >= kVectorRegisterCount)
    return {};
  return MutableArrayRef(contents).slice(first, size);
}

bool Checker::write(Value vector, Contents &contents) const {

  MutableArrayRef<Value> place = placeOf(vector, contents);
  llvm::fill(place, vector);
  return !place.empty();
}

bool Checker::holds(ValueRange values, Contents &contents) const {
  return llvm::all_of(values, [&](Value value) {
    return !isVector(value) || llvm::count(placeOf(value, contents), value) ==
                                   countRegisters(value);
  });
}

bool Checker::execute(Operation &op, Contents &contents) const {
  if (Value mask = lanes::getMask(&op); mask && registers.lookup(mask) != 0)
    contents[0] = nullptr;
  if (!holds(op.getOperands(), contents))
    return false;
  if (isa<LLVM::CallOp>(op))
    contents = {};
  if (op.getNumResults() != 1 || !isVector(op.getResult(0)))
    return true;
  auto apply = dyn_cast<lanes::ApplyOp>(op);
  const bool writesEarly = apply && (apply.getOperator().compares() ||
                                     apply.getInputs().size() == 3);
  return write(op.getResult(0), contents) &&
         (!writesEarly || holds(apply.getInputs().take_front(2), contents));
}

LogicalResult Checker::run(Block *entry) {
  DenseMap<Block *, Contents> entries{{entry, {}}};
  for (llvm::SetVector<Block *> work(llvm::from_range, ArrayRef(entry));
       !work.empty();) {
    Block *block = work.pop_back_val();
    Contents contents = entries[block];
    for (Operation &op : *block)
      if (!execute(op, contents))
        return op.emitError(
            "misallocation: the vector registers do not suit this op");
    for (Edge edge : sysy::getEdgesFrom(block)) {
      Contents passed = contents;
      for (auto [argument, value] :
           llvm::zip(edge.to()->getArguments(), edge.getValues())) {
        if (!isVector(value))
          continue;
        // A value that is in place already may be copied from there again.
        const bool isInPlace =
            registers.lookup(argument) == registers.lookup(value);
        if (!holds(value, passed) || (!isInPlace && !write(argument, passed)))
          return edge.getBranch()->emitError(
              "misallocation: a copy on this edge loses a vector");
      }
      for (Value argument : edge.to()->getArguments())
        if (isVector(argument))
          write(argument, passed);
      auto [known, isNew] = entries.try_emplace(edge.to(), passed);
      for (auto [held, other] : llvm::zip(known->second, passed))
        isNew |= held != other && std::exchange(held, nullptr);
      if (isNew)
        work.insert(edge.to());
    }
  }
  return success();
}

LogicalResult riscv::checkVectorRegisters(LLVM::LLVMFuncOp func,
                                          const VectorRegisters &registers) {
  return Checker(registers).run(&func.front());
}
