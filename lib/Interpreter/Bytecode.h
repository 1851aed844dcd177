//===- Bytecode.h - The form in which the interpreter runs IR -------------===//
//
// Walking ops and looking values up in a table would take a hundred times as
// long as the arithmetic. So a function of any level is first translated to a
// flat list of instructions on numbered registers, with jumps. The prover runs
// the same list.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_INTERPRETER_BYTECODE_H
#define SYSY_INTERPRETER_BYTECODE_H

#include "SysY/Dialect/SysY/Semantics.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

#include <vector>

namespace mlir::sysy::interpreter {

using Register = uint32_t;

/// What `Code::Arbitrary` gives in a run: no small number, and no address.
inline constexpr Word kArbitrary = 0x7badbadb5badbad0;

/// `to`, `a` and `b` stand for the registers that an instruction names, and `n`
/// for its immediate.
enum class Code : uint8_t {
  Scalar32,    ///< to = a opcode b, in 32 bits
  Scalar,      ///< to = a opcode b, in n bits
  HighProduct, ///< to = the upper 64 bits of a * b, which opcode extends
  Constant,    ///< to = n
  Address,     ///< to = n, which points into a global
  Arbitrary,   ///< to = a value that nothing may depend on
  Move,        ///< to = a
  Select,      ///< to = a ? b : register n
  Widen,       ///< to = the float a as a double
  Double,      ///< to = a opcode b, as `evaluateOnDoubles` has it
  Index,       ///< to = a + b * n
  Local,       ///< to = the address of this call's local object n
  Load,        ///< to = the n bytes at a
  Store,       ///< the n bytes at a = b
  Clear,       ///< the n bytes at a = 0
  Jump,        ///< go to instruction n
  JumpIf,      ///< go to instruction n if a
  JumpUnless,  ///< go to instruction n unless a
  Call,        ///< to = function n of the arguments in `Function::operands`
  CallRuntime, ///< the same for the runtime's function n
  CallAt,      ///< call the function at the address a, with no arguments
  Fork,        ///< the shares of a parallel call follow
  NoteShare,   ///< share n starts
  Join,        ///< they have ended; to = whether they must run again
  Return,      ///< give a to the caller
  Unreachable, ///< stop; n is 1 if the calling convention was broken
  Unsupported,
  // The rest serve `--check`. Each comes before the act that it checks.
  CheckScalar,  ///< a opcode b is defined, and does not overflow
  CheckIndex,   ///< a is a valid value of subscript n, for the array at b
  CheckSet,     ///< a, which tells whether a scalar has been assigned, is true
  CheckRead,    ///< the element at a has been written, and set unless n
  CheckOperand, ///< the element at a, of the op's tensor operand n, is set
  CheckCopy,    ///< the element at b has been written; the one at a is as set
  NoteUnset,    ///< the n bytes at a are zeros that the program has not set
  NoteWrite,    ///< the n bytes at a have now been written
  NoteFresh,    ///< nothing in the local array at a has been written
  NoteFallOff,
};

/// Whether such an instruction sets `to`.
bool hasResult(Code code);

struct Instruction {
  Code code;
  Opcode opcode = Opcode::Add;
  Register to = 0, a = 0, b = 0;
  int64_t n = 0;
};

/// An array, or an `llvm.alloca`, that each call of a function has.
struct LocalObject {
  Operation *origin;
  uint64_t size;
};

/// A call's arguments arrive in the first registers.
struct Function {
  /// The registers that `instruction` reads.
  SmallVector<Register, 4> getOperands(const Instruction &instruction) const;

  Operation *source;
  /// Empty until the function is first called.
  std::vector<Instruction> code = {};
  /// The op that each instruction comes from.
  std::vector<Operation *> origins = {};
  /// A call's arguments are the `b` registers listed from index `a`.
  std::vector<Register> operands = {};
  std::vector<LocalObject> locals = {};
  uint32_t numRegisters = 0;
};

} // namespace mlir::sysy::interpreter

#endif // SYSY_INTERPRETER_BYTECODE_H
