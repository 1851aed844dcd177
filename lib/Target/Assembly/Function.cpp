//===- Function.cpp - Print the code of a function ------------------------===//
//
// Blocks are printed in their order, and a jump to the next one is left out.
//
// The assembler widens a branch that does not reach into a `j`. A `j` that may
// not reach either becomes a `jump` through `ra`, which --riscv-build-frame has
// saved in any function that long.
//
//===----------------------------------------------------------------------===//

#include "DebugInfo.h"
#include "Dialect/RISCV/Vectors.h"
#include "Dialect/RISCV/Words.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::riscv;

static StringRef nameOf(Value value) { return registerName(placeOf(value)); }

static std::string memory(int64_t offset, Place base) {
  return (Twine(offset) + "(" + registerName(base) + ")").str();
}

namespace {
class FunctionPrinter {
public:
  FunctionPrinter(FuncOp func, Writer &out, DebugInfo *debug)
      : func(func), out(out), debug(debug), name(out.symbol(func.getName())),
        saved(membersOf(func.getSaved())), wordBytes(wordBytesAt(func)) {}

  LogicalResult print();

private:
  struct BlockFacts {
    int number = 0;
    /// A bound on its distance from the function's start.
    int64_t offset = 0;
    /// Whether the frame is open when it starts; unknown if it is unreachable.
    std::optional<bool> framed;
  };

  LogicalResult survey();
  std::string labelOf(Block *block) const {
    return ".L" + name + "." + std::to_string(blocks.at(block).number);
  }
  std::string labelOfTable(uint64_t id) const {
    return ".L" + name + ".table" + std::to_string(id);
  }
  bool isFar(Operation *from, Block *to) const {
    return std::abs(blocks.at(to).offset - offsets.at(from)) >= kJumpReach;
  }

  void printOp(Operation *op);
  void printInstruction(Instruction op);
  void printVectorInstruction(VectorInstruction op);
  void printConstant(LiOp op);
  void printAddress(LlaOp op);
  void printJump(Operation *op, Block *target);
  void printBranch(BranchOp op);
  void printTables();

  int64_t saveAreaSize();
  void transferSaved(StringRef intMnemonic, StringRef floatMnemonic);
  void describeFrame(int64_t size, bool hasSaved);
  void printPrologue();
  void printEpilogue();

  FuncOp func;
  Writer &out;
  DebugInfo *debug;
  std::string name;
  SmallVector<Place, 32> saved;
  int64_t wordBytes;
  DenseMap<Block *, BlockFacts> blocks;
  /// Of each terminator.
  DenseMap<Operation *, int64_t> offsets;
  // What the call frame information says at this point.
  int64_t describedSize = 0;
  bool describedSaved = false;
};
} // namespace

LogicalResult riscv::printFunction(FuncOp func, Writer &writer,
                                   DebugInfo *debug) {
  return FunctionPrinter(func, writer, debug).print();
}

LogicalResult FunctionPrinter::survey() {
  int64_t offset = 0;
  for (auto [number, block] : llvm::enumerate(func.getBody())) {
    blocks[&block] = {static_cast<int>(number), offset, std::nullopt};
    for (Operation &op : block)
      offset += maxSizeOf(&op);
    offsets[&block.back()] = offset;
  }

  SmallVector<Block *> work = {&func.getBody().front()};
  blocks[work.back()].framed = false;
  bool savesRa = func.getSaved() & setOf(kRa);
  while (!work.empty()) {
    Block *block = work.pop_back_val();
    bool framed =
        blocks[block].framed == true || !block->getOps<PrologueOp>().empty();
    for (Block *successor : block->getSuccessors()) {
      if (isFar(&block->back(), successor) && !(framed && savesRa))
        return block->back().emitOpError("needs 'ra' saved to go so far");
      if (!std::exchange(blocks[successor].framed, framed))
        work.push_back(successor);
    }
  }
  if (!fitsImmediate(static_cast<int64_t>(func.getFrame())) && !savesRa)
    return func.emitOpError("needs 'ra' saved to open so large a frame");
  return success();
}

LogicalResult FunctionPrinter::print() {
  if (failed(survey()))
    return failure();
  out.blankLine();
  out.setOrigin(func.getLoc());
  if (out.isExternal(func.getName()))
    out.line(".globl", name);
  out.line(".p2align", 1);
  out.line(".type", name, "@function");
  out.label(name);
  if (debug)
    debug->beginFunction(func);

  for (Block &block : func.getBody()) {
    out.clearOrigin();
    if (!block.hasNoPredecessors())
      out.label(labelOf(&block));
    bool framed = blocks[&block].framed.value_or(false);
    describeFrame(framed ? static_cast<int64_t>(func.getFrame()) : 0, framed);
    for (Operation &op : block) {
      auto jump = dyn_cast<JumpOp>(op);
      if (isa<RegisterOp>(op) ||
          (jump && jump.getTarget() == block.getNextNode()))
        continue;
      out.setOrigin(op.getLoc());
      if (debug)
        debug->beginOp(&op);
      printOp(&op);
    }
  }

  out.clearOrigin();
  if (debug)
    debug->endFunction();
  out.line(".size", name, ".-" + name);
  printTables();
  return success();
}

void FunctionPrinter::printOp(Operation *op) {
  TypeSwitch<Operation *>(op)
      .Case([&](Instruction instruction) { printInstruction(instruction); })
      .Case([&](VectorInstruction vector) { printVectorInstruction(vector); })
      .Case([&](LiOp li) { printConstant(li); })
      .Case([&](LlaOp lla) { printAddress(lla); })
      .Case([&](TableOp table) {
        out.line("lla", nameOf(table), labelOfTable(table.getId()));
      })
      .Case([&](CopyOp copy) {
        out.line(classOf(copy.getTo()) == RegClass::Int ? "mv" : "fmv.d",
                 nameOf(copy.getTo()), nameOf(copy.getFrom()));
      })
      .Case([&](PrologueOp) { printPrologue(); })
      .Case([&](EpilogueOp) { printEpilogue(); })
      .Case(
          [&](CallOp call) { out.line("call", out.symbol(call.getCallee())); })
      .Case([&](TailCallOp call) {
        out.line("tail", out.symbol(call.getCallee()));
      })
      .Case([&](ReturnOp) { out.line("ret"); })
      .Case([&](JumpOp jump) { printJump(jump, jump.getTarget()); })
      .Case([&](BranchOp branch) { printBranch(branch); })
      .Case([&](JumpTableOp jump) { out.line("jr", nameOf(jump.getRs1())); })
      .Case([&](UnreachableOp) { out.line("unimp"); })
      .DefaultUnreachable(
          "the verifier allows no other op in a framed function");
}

void FunctionPrinter::printInstruction(Instruction op) {
  StringRef mnemonic = op->getName().stripDialect();
  Value first = op->getOperands().front(), last = op->getOperands().back();
  auto result = [&] { return nameOf(op->getResult(0)); };
  switch (op.getFormat()) {
  case Format::Registers:
    if (op->getNumOperands() == 1)
      out.line(mnemonic, result(), nameOf(first));
    else
      out.line(mnemonic, result(), nameOf(first), nameOf(last));
    break;
  case Format::Truncating:
    out.line(mnemonic, result(), nameOf(first), "rtz");
    break;
  case Format::Immediate:
    out.line(mnemonic, result(), nameOf(first), *op.getImmediate());
    break;
  case Format::Load:
    out.line(mnemonic, result(), memory(*op.getImmediate(), placeOf(last)));
    break;
  case Format::Store:
    out.line(mnemonic, nameOf(first),
             memory(*op.getImmediate(), placeOf(last)));
    break;
  }
}

void FunctionPrinter::printVectorInstruction(VectorInstruction op) {
  const StringRef result =
      op->getNumResults() ? nameOf(op->getResult(0)) : "zero";
  if (setsVectorLength(op))
    return out.line("vsetvli", result, nameOf(op->getOperand(0)), "e32",
                    "m" + std::to_string(op.getGroup()), "ta", "ma");
  SmallVector<std::string> operands;
  ArrayRef<int32_t> registers = op.getRegisters();
  unsigned next = 0;
  for (char letter : op.getPattern())
    if (isVectorLetter(letter) || letter == '0')
      operands.push_back(
          "v" + std::to_string(letter == '0' ? 0 : registers.consume_front()));
    else if (letter == 'p')
      operands.push_back("(" + nameOf(op->getOperand(next++)).str() + ")");
    else
      operands.emplace_back(
          llvm::isUpper(letter) ? result : nameOf(op->getOperand(next++)));
  if (op.getMasked())
    operands.emplace_back("v0.t");
  if (mnemonicOf(op) != "vfcvt.rtz.x.f.v")
    return out.line(mnemonicOf(op), llvm::join(operands, ", "));
  // QEMU 7.2 crashes on that instruction, so the rounding mode is set instead.
  out.line("fsrmi", 1);
  out.line("vfcvt.x.f.v", llvm::join(operands, ", "));
  out.line("fsrmi", 0);
}

void FunctionPrinter::printConstant(LiOp op) {
  // A load takes two instructions, and about as long as four in a chain.
  constexpr int kMaxBuiltCost = 3;
  if (constantCost(op.getImm()) <= kMaxBuiltCost)
    out.line("li", nameOf(op), op.getImm());
  else
    out.line("ld", nameOf(op), out.labelOfConstant(op.getImm()));
}

// An address outside its object may happen to be near `gp` or zero. The GNU
// linker then reaches it from there, and fails once the code shrinks and moves
// the object.
void FunctionPrinter::printAddress(LlaOp op) {
  bool isStray = out.isOutside(op.getSymbol(), op.getImm());
  if (isStray) {
    out.line(".option", "push");
    out.line(".option", "norelax");
  }
  out.line("lla", nameOf(op), plus(out.symbol(op.getSymbol()), op.getImm()));
  if (isStray)
    out.line(".option", "pop");
}

void FunctionPrinter::printJump(Operation *op, Block *target) {
  if (isFar(op, target))
    out.line("jump", labelOf(target), "ra");
  else
    out.line("j", labelOf(target));
}

void FunctionPrinter::printBranch(BranchOp op) {
  auto branchIf = [&](Condition condition, const std::string &label) {
    out.line(("b" + stringifyCondition(condition)).str(), nameOf(op.getRs1()),
             nameOf(op.getRs2()), label);
  };
  Condition condition = op.getCondition();
  Block *taken = op.getIfTrue(), *other = op.getIfFalse();
  Block *next = op->getBlock()->getNextNode();
  // Without a fall-through, the likelier way should be the one without a jump.
  if (taken == next ||
      (other != next && op.getLikelihood().value_or(50) < 50)) {
    std::swap(taken, other);
    condition = invert(condition);
  }

  if (isFar(op, taken)) {
    std::string past = out.makeLabel();
    branchIf(invert(condition), past);
    printJump(op, taken);
    out.label(past);
  } else {
    branchIf(condition, labelOf(taken));
  }
  if (other != next)
    printJump(op, other);
}

void FunctionPrinter::printTables() {
  for (JumpTableOp jump : func.getOps<JumpTableOp>()) {
    out.line(".section", ".data.rel.ro", Quoted{"aw"});
    out.line(".balign", wordBytes);
    out.label(labelOfTable(jump.getId()));
    for (Block *target : jump.getTargets())
      out.line(wordDirectiveAt(func), labelOf(target));
    out.line(".text");
  }
}

//===----------------------------------------------------------------------===//
// Prologue and epilogue
//===----------------------------------------------------------------------===//

/// How far `sp` has moved when registers are saved. A large frame opens in two
/// steps, and makes the second with `ra`.
int64_t FunctionPrinter::saveAreaSize() {
  auto frame = static_cast<int64_t>(func.getFrame());
  return fitsImmediate(frame) ? frame
                              : static_cast<int64_t>(llvm::alignTo(
                                    saved.size() * wordBytes, kStackAlignment));
}

void FunctionPrinter::transferSaved(StringRef intMnemonic,
                                    StringRef floatMnemonic) {
  int64_t offset = saveAreaSize();
  for (Place reg : saved)
    out.line(classOf(reg) == RegClass::Int ? intMnemonic : floatMnemonic,
             registerName(reg), memory(offset -= wordBytes, kSp));
}

/// Brings the call frame information up to date. DWARF numbers the registers as
/// places do.
void FunctionPrinter::describeFrame(int64_t size, bool hasSaved) {
  if (!debug)
    return;
  if (std::exchange(describedSize, size) != size)
    out.line(".cfi_def_cfa_offset", size);
  if (std::exchange(describedSaved, hasSaved) == hasSaved)
    return;
  int64_t offset = 0;
  for (Place reg : saved)
    if (hasSaved)
      out.line(".cfi_offset", reg, offset -= wordBytes);
    else
      out.line(".cfi_restore", reg);
}

void FunctionPrinter::printPrologue() {
  int64_t first = saveAreaSize(), frame = static_cast<int64_t>(func.getFrame());
  out.line("addi", "sp", "sp", -first);
  describeFrame(first, false);
  transferSaved(wordBytes == kRegisterBytes ? "sd" : "sw", "fsd");
  describeFrame(first, true);
  if (first == frame)
    return;
  out.line("li", "ra", frame - first);
  out.line("sub", "sp", "sp", "ra");
  describeFrame(frame, true);
}

void FunctionPrinter::printEpilogue() {
  int64_t first = saveAreaSize(), frame = static_cast<int64_t>(func.getFrame());
  if (first != frame) {
    out.line("li", "ra", frame - first);
    out.line("add", "sp", "sp", "ra");
    describeFrame(first, true);
  }
  transferSaved(wordBytes == kRegisterBytes ? "ld" : "lw", "fld");
  out.line("addi", "sp", "sp", first);
  describeFrame(0, false);
}
