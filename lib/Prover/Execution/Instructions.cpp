//===- Instructions.cpp - What each instruction does to a state -----------===//

#include "Prover/Execution/Executor.h"

#include "SysY/Dialect/SysY/SysYOps.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::prover;
using interpreter::Code;

void Executor::step(Activation &call, size_t index, State &state) {
  const Instruction &i = call.function.code[index];
  std::vector<Term> &r = state.registers;
  terms.spend(1);
  // Only a value that nothing depends on is read before it is set.
  for (interpreter::Register operand : call.function.getOperands(i))
    if (!r[operand])
      r[operand] = terms.constant(64, 0);

  switch (i.code) {
  case Code::Scalar32:
  case Code::Scalar:
    r[i.to] = computeScalar(i.opcode, i.code == Code::Scalar ? i.n : 32, r[i.a],
                            r[i.b]);
    break;
  case Code::HighProduct:
    r[i.to] = terms.multiplyHigh(i.opcode, r[i.a], r[i.b]);
    break;
  case Code::Constant:
    r[i.to] = terms.constant(64, i.n);
    break;
  case Code::Address:
    r[i.to] = getGlobal(i.n);
    break;
  case Code::Arbitrary:
    r[i.to] = terms.variable("arbitrary " + Twine(numArbitrary++), 64);
    break;
  case Code::Move:
    r[i.to] = r[i.a];
    break;
  case Code::Select:
    r[i.to] = terms.choose(terms.isNonZero(r[i.a]), r[i.b], r[i.n]);
    break;
  case Code::Widen:
    r[i.to] = terms.widen(terms.truncate(r[i.a]));
    break;
  case Code::Double: {
    Term result = terms.onDoubles(i.opcode, r[i.a], r[i.b]);
    r[i.to] = i.opcode == Opcode::Trunc ? terms.extend(result) : result;
    break;
  }
  case Code::Index:
    r[i.to] = terms.add(r[i.a], terms.scale(r[i.b], i.n));
    break;
  case Code::Local:
    r[i.to] = objects[call.firstLocal + i.n].start;
    break;
  case Code::Load:
    r[i.to] = load(state, r[i.a], i.n);
    break;
  case Code::Store:
    store(state, r[i.a], r[i.b], i.n);
    break;
  case Code::Clear:
    clear(state, r[i.a], i.n);
    break;
  case Code::Call:
  case Code::CallRuntime:
    stepCall(call, i, state);
    break;
  case Code::CallAt:
    if (std::optional<size_t> callee = findFunction(r[i.a]))
      stepCall(call, {.code = Code::Call, .to = i.to, .n = Word(*callee)},
               state);
    else
      behaviour.problem = "it starts a thread at an address that is not known";
    break;
  // Shares run once, in turn. The interpreter is what finds their races.
  case Code::Join:
    r[i.to] = terms.constant(64, 0);
    break;
  case Code::Unreachable:
    forbid(state, terms.truth(true));
    break;
  case Code::Unsupported:
    behaviour.problem =
        ("it has a '" + call.function.origins[index]->getName().getStringRef() +
         "', which the prover cannot model")
            .str();
    break;
  case Code::CheckScalar:
  case Code::CheckIndex:
  case Code::CheckRead:
  case Code::CheckCopy:
  case Code::NoteFresh:
    check(i, call.function.origins[index], state);
    break;
  // `runBlock` follows the jumps, and `store` notes what is written. The others
  // only warn.
  case Code::Jump:
  case Code::JumpIf:
  case Code::JumpUnless:
  case Code::Return:
  case Code::Fork:
  case Code::NoteShare:
  case Code::NoteWrite:
  case Code::CheckSet:
  case Code::CheckOperand:
  case Code::NoteUnset:
  case Code::NoteFallOff:
    break;
  }
  if (interpreter::hasResult(i.code) && r[i.to])
    r[i.to] = useScope(r[i.to]);
}

Term Executor::useScope(Term value) {
  if (options.scope.splits.empty() || value->isConstant() || !value->fits32())
    return value;
  std::optional<Word> known =
      options.scope.splits.lookup(terms.truncate(value));
  return known ? terms.constant(64, *known) : value;
}

Term Executor::computeScalar(Opcode opcode, unsigned width, Term a, Term b) {
  auto known = [&](Word x, Word y) {
    return terms.constant(64, evaluate(opcode, width, x, y));
  };
  if (a->isConstant() && b->isConstant())
    return known(a->value, b->value);
  if (width == 1) {
    Term x = terms.isNonZero(terms.apply(Opcode::And, a, 1));
    Term y = terms.isNonZero(terms.apply(Opcode::And, b, 1));
    Term ifSet = terms.choose(y, known(1, 1), known(1, 0));
    return terms.choose(x, ifSet, terms.choose(y, known(0, 1), known(0, 0)));
  }
  if (opcode == Opcode::ExtS)
    return a;
  if (opcode == Opcode::ExtU)
    return terms.apply(Opcode::And, a, Word(toUnsigned(width, -1)));

  if (width == 32) {
    a = terms.truncate(a);
    b = terms.truncate(b);
  }
  Term result = opcode == Opcode::Trunc ? a : terms.apply(opcode, a, b);
  if (result->width == 1)
    return terms.toWord(result, 64);
  return result->width == 32 ? terms.extend(result) : result;
}

void Executor::stepCall(Activation &caller, const Instruction &instruction,
                        State &state) {
  std::vector<Term> arguments;
  for (interpreter::Register source : caller.function.getOperands(instruction))
    arguments.push_back(state.registers[source]);
  std::vector<Term> own = std::exchange(state.registers, {});

  if (instruction.code == Code::CallRuntime) {
    own[instruction.to] = callRuntime(instruction.n, arguments, state);
  } else {
    state.registers = std::move(arguments);
    std::optional<State> after =
        call(program.getFunction(instruction.n), std::move(state));
    state = after ? std::move(*after) : State{terms.truth(false)};
    if (after)
      own[instruction.to] = state.registers.front();
  }
  state.registers = std::move(own);
}

void Executor::check(const Instruction &instruction, Operation *origin,
                     State &state) {
  Term a = state.registers[instruction.a];
  if (instruction.code == Code::CheckRead)
    return checkWritten(state, a);
  if (instruction.code == Code::NoteFresh) {
    ObjectId local = getCandidates(a).front();
    if (!objects[local].written) {
      ObjectId written =
          addObject(objects[local].size, arrays.getFilled(terms.truth(false)));
      objects[local].written = written;
    }
    state.memory.erase(*objects[local].written);
    return;
  }

  Term b = state.registers[instruction.b];
  if (instruction.code == Code::CheckCopy)
    return checkWritten(state, b);
  if (instruction.code == Code::CheckIndex) {
    auto type = cast<RefType>(
        origin->getOperand(isa<StoreOp, TensorStoreOp>(origin) ? 1 : 0)
            .getType());
    if (int64_t size = type.getShape()[instruction.n];
        size != RefType::kUnknownSize)
      return forbid(state, terms.apply(Opcode::GeU, a, size));
    Word row = std::max<Word>(type.getStride(0), 1) * kCellBytes;
    return access(state, terms.add(b, terms.scale(a, row)), row, kCellBytes,
                  [](ObjectId, Term, Term) {});
  }

  auto compare = [&](Opcode opcode, Term x, float y) {
    return terms.apply(opcode, terms.truncate(x), fromFloat(y));
  };
  if (instruction.opcode == Opcode::DivS ||
      instruction.opcode == Opcode::RemS) {
    forbid(state, terms.apply(Opcode::Eq, b, Word{0}));
  } else if (instruction.opcode == Opcode::FDiv) {
    forbid(state, compare(Opcode::FEqO, b, 0));
  } else if (instruction.opcode == Opcode::FloatToInt) {
    forbid(state, compare(Opcode::FLtU, a, -0x1p31F));
    forbid(state, compare(Opcode::FGeU, a, 0x1p31F));
  }
}

void Executor::forbid(State &state, Term condition) {
  if (!condition->isFalse())
    behaviour.violations.push_back({state.path, condition});
  if (condition->isTrue())
    state.path = terms.truth(false);
}
