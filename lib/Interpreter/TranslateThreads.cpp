//===- TranslateThreads.cpp - Bytecode for parallel calls -----------------===//
//
// On every level a parallel call becomes one call for each share, in turn:
//
//   Fork;  NoteShare 0; f(0, 3);  ...  NoteShare 2; f(2, 3);  again = Join
//   if (again) { NoteShare 2; f(2, 3);  ...  NoteShare 0; f(0, 3);  Join }
//
// Races.h says when they run again. On the `riscv` level the call is one of
// libgomp's, and the thread's number is kept in memory like a register.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Parallel.h"
#include "RISCVTranslator.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;

/// Few, for the prover's sake, and odd, so that shares are seldom equal.
constexpr Word kShares = 3;
/// The two words at `Program::getTeamAddress`.
constexpr Word kWordBytes = sizeof(Word), kNumberOffset = 0,
               kCountOffset = kWordBytes;

Word Program::getTeamAddress() {
  if (!team)
    team = addWords(symbols.getOp(), {0, 1});
  return *team;
}

void Translator::translateShares(function_ref<void(Word)> callShare) {
  Register again = newRegister();
  Label end = newLabel();
  emit({Code::Fork});
  for (bool isBackward : {false, true}) {
    for (Word turn = 0; turn < kShares; ++turn) {
      Word share = isBackward ? kShares - 1 - turn : turn;
      emit({.code = Code::NoteShare, .n = share});
      callShare(share);
    }
    emit({.code = Code::Join, .to = again});
    if (!isBackward)
      jump(Code::JumpUnless, end, again);
  }
  place(end);
}

void Translator::translateParallelCall(size_t callee,
                                       SmallVector<Register> arguments) {
  arguments[0] = newRegister();
  arguments[1] = newRegister();
  emit({.code = Code::Constant, .to = arguments[1], .n = kShares});
  translateShares([&](Word share) {
    emit({.code = Code::Constant, .to = arguments[0], .n = share});
    emitCall(Code::Call, callee, arguments);
  });
}

bool RISCVTranslator::callThreadLibrary(StringRef callee) {
  auto getField = [&](Word offset) {
    return make(
        {.code = Code::Address, .n = program.getTeamAddress() + offset});
  };
  auto load = [&](Word offset) {
    return make({.code = Code::Load, .a = getField(offset), .n = kWordBytes});
  };
  auto setTeam = [&](Register number, Register count) {
    emit({Code::Store, {}, 0, getField(kNumberOffset), number, kWordBytes});
    emit({Code::Store, {}, 0, getField(kCountOffset), count, kWordBytes});
  };
  if (callee == gomp::kThreadNumber || callee == gomp::kThreadCount) {
    clobberCallerSaved();
    write(riscv::kA0,
          load(callee == gomp::kThreadNumber ? kNumberOffset : kCountOffset));
    return true;
  }
  if (callee != gomp::kParallel)
    return false;

  Register thread = read(riscv::kA0), data = read(riscv::kA0 + 1);
  Register outerNumber = load(kNumberOffset), outerCount = load(kCountOffset);
  translateShares([&](Word share) {
    clobberCallerSaved();
    setTeam(number(share), number(kShares));
    write(riscv::kA0, data);
    make({.code = Code::CallAt, .a = thread});
  });
  setTeam(outerNumber, outerCount);
  clobberCallerSaved();
  return true;
}
