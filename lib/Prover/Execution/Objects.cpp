//===- Objects.cpp - Pointers, and the objects that they reach ------------===//
//
// A pointer is a sum with an object's address in it. An access belongs to that
// object, however far it strays, and must lie inside it.
//
//===----------------------------------------------------------------------===//

#include "Prover/Execution/Executor.h"

#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::prover;

/// Objects lie 2^kSpacing bytes apart.
constexpr unsigned kSpacing = 38;

Executor::ObjectId Executor::addObject(Term size, Cells initial) {
  Term start = terms.address(Word(objects.size() + 1) << kSpacing);
  objects.push_back({start, size, std::move(initial)});
  return objects.size() - 1;
}

Executor::ObjectId Executor::addLocal(uint64_t size) {
  return addObject(terms.constant(64, Word(size)),
                   arrays.getUnknown("local " + Twine(numLocals++)));
}

Term Executor::getGlobal(Word address) {
  Word offset = interpreter::Memory::offsetOf(address);
  auto [entry, isNew] = globals.try_emplace(address - offset, objects.size());
  ObjectId object = entry->second;
  if (isNew) {
    const interpreter::Memory::Object &global =
        program.memory.objectAt(address);
    StringRef bytes = globalBytes[object] =
        StringRef(global.bytes, global.size);
    Cells cells = arrays.getFilled(terms.constant(32, 0));
    if (options.function != "main" && isa<SymbolOpInterface>(global.origin) &&
        !global.origin->hasAttr("constant"))
      cells = arrays.getUnknown("global " + Twine(object));
    else
      for (size_t at = 0; at + kCellBytes <= bytes.size() && !isStopped();
           at += kCellBytes)
        if (Word bits = llvm::support::endian::read32le(bytes.data() + at)) {
          Term value = terms.constant(32, bits);
          cells = arrays.store(cells, terms.constant(32, Word(at)), value);
        }
    addObject(terms.constant(64, Word(global.size)), std::move(cells));
  }
  return terms.add(objects[object].start, offset);
}

std::optional<size_t> Executor::findFunction(Term address) {
  for (auto [start, object] : globals)
    if (objects[object].start == address)
      return program.getFunctionNumberAt(start);
  return std::nullopt;
}

const Cells &Executor::getCells(const State &state, ObjectId object) const {
  auto found = state.memory.find(object);
  return found == state.memory.end() ? objects[object].initial : found->second;
}

SmallVector<Executor::ObjectId, 2> Executor::getCandidates(Term address) const {
  SmallVector<ObjectId, 2> candidates;
  llvm::SmallSetVector<Term, 8> parts;
  parts.insert(address);
  for (size_t next = 0; next < parts.size(); ++next) {
    Term part = parts[next];
    if (part->kind == Kind::Address)
      candidates.push_back((part->value >> kSpacing) - 1);
    for (Term operand : part->operands)
      if (operand->isPointer)
        parts.insert(operand);
  }
  terms.spend(parts.size());
  return candidates;
}

void Executor::access(State &state, Term address, Word size, Word alignment,
                      function_ref<void(ObjectId, Term, Term)> act) {
  SmallVector<ObjectId, 2> candidates = getCandidates(address);
  Term offset = terms.truncate(address), isInside = terms.truth(false);
  for (ObjectId object : candidates) {
    Term distance = terms.subtract(address, objects[object].start);
    Term isPast = terms.apply(Opcode::LtS,
                              terms.add(objects[object].size, -size), distance);
    Term isThere =
        terms.without(terms.apply(Opcode::GeS, distance, Word{0}), isPast);
    if (!isThere->isFalse())
      act(object, offset, candidates.size() == 1 ? terms.truth(true) : isThere);
    isInside = terms.either(isInside, isThere);
  }
  forbid(state, terms.negate(isInside));
  forbid(state,
         terms.isNonZero(terms.apply(Opcode::And, offset, alignment - 1)));
}

Term Executor::load(State &state, Term address, Word size) {
  Term result = nullptr;
  access(state, address, size, size,
         [&](ObjectId object, Term offset, Term isThere) {
           Term value =
               arrays.load(getCells(state, object), offset, size > kCellBytes);
           result = result ? terms.choose(isThere, value, result) : value;
         });
  if (!result)
    return terms.constant(64, 0);
  return result->width == 32 ? terms.extend(result) : result;
}

void Executor::store(State &state, Term address, Term value, Word size) {
  if (size == kCellBytes)
    value = terms.truncate(value);
  access(state, address, size, size,
         [&](ObjectId object, Term offset, Term isThere) {
           auto update = [&](ObjectId updated, Term stored) {
             Cells before = getCells(state, updated);
             Cells after = arrays.store(before, offset, stored);
             state.memory[updated] =
                 isThere->isTrue() ? after
                                   : arrays.choose(isThere, after, before);
           };
           update(object, value);
           if (std::optional<ObjectId> written = objects[object].written)
             update(*written, terms.truth(true));
         });
}

void Executor::clear(State &state, Term address, Word size) {
  ObjectId object = getCandidates(address).front();
  if (address != objects[object].start || !objects[object].size->equals(size)) {
    behaviour.problem = "it clears a part of an array";
    return;
  }
  state.memory[object] = arrays.getFilled(terms.constant(32, 0));
  if (std::optional<ObjectId> written = objects[object].written)
    state.memory[*written] = arrays.getFilled(terms.truth(true));
}

void Executor::checkWritten(State &state, Term address) {
  access(state, address, kCellBytes, kCellBytes,
         [&](ObjectId object, Term offset, Term isThere) {
           if (std::optional<ObjectId> written = objects[object].written)
             forbid(state, terms.without(
                               isThere,
                               arrays.load(getCells(state, *written), offset)));
         });
}
