//===- Races.cpp - Finding races between the shares of a call -------------===//

#include "Races.h"

#include "Describe.h"
#include "VirtualMachine.h"

#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;

int32_t RaceDetector::load(Word address) const {
  return int32_t(llvm::support::endian::read32le(
      memory.find(address, Memory::kElementBytes)));
}

std::optional<Race> RaceDetector::note(Word address, uint64_t size, bool writes,
                                       Operation *op) {
  // The module's own objects are the registers of whichever thread is running.
  if (isa<ModuleOp>(memory.objectAt(address).origin) ||
      memory.isOnStackAbove(address, sharedStackBytes))
    return std::nullopt;
  auto isOther = [&](int8_t user) { return user != kNobody && user != share; };
  for (Word end = address + Word(size); address < end;
       address += Memory::kElementBytes) {
    Element &element = elements[address];
    if (isOther(element.writer) && writes)
      return Race{address, element.write, op, /*bothWrite=*/true};
    if (!suspect && isOther(writes ? element.reader : element.writer))
      suspect = {address, writes ? element.read : element.write, op,
                 /*bothWrite=*/false};
    if (writes && element.writer == kNobody) {
      element.writer = share;
      element.write = op;
      element.original = load(address);
    } else if (!writes && element.reader == kNobody) {
      element.reader = share;
      element.read = op;
    }
  }
  return std::nullopt;
}

bool RaceDetector::startAgain() {
  if (!suspect || firstResult)
    return false;
  firstResult.emplace();
  for (const auto &[address, element] : elements)
    if (element.writer != kNobody) {
      if (int32_t value = load(address); value != element.original)
        (*firstResult)[address] = value;
      llvm::support::endian::write32le(
          memory.find(address, Memory::kElementBytes), element.original);
    }
  elements.clear();
  return true;
}

std::optional<Race> RaceDetector::findRaceThatMatters() const {
  if (!firstResult)
    return std::nullopt;
  for (const auto &[address, value] : *firstResult)
    if (load(address) != value)
      return suspect;
  for (const auto &[address, element] : elements)
    if (element.writer != kNobody && load(address) != element.original &&
        !firstResult->contains(address))
      return suspect;
  return std::nullopt;
}

bool Machine::stopAtRace(const Race &race) {
  auto describeLine = [](Operation *op) -> std::string {
    auto place = op->getLoc()->findInstanceOf<FileLineColRange>();
    return place ? " on line " + std::to_string(place.getStartLine()) : "";
  };
  return stop(Execution::Undefined,
              "a race between the iterations of a parallel loop: one uses " +
                  describeElement(memory, race.address) +
                  describeLine(race.first) + ", and another" +
                  describeLine(race.second) +
                  (race.bothWrite ? "; both write it"
                                  : "; one reads it, and the other writes it"));
}

bool Machine::watchAccess(Word address, uint64_t size, bool writes) {
  std::optional<Race> race =
      races->note(address, size, writes, frames.back().getOp());
  return !race || stopAtRace(*race);
}

bool Machine::watchShares(const Instruction &instruction, Word *registers) {
  if (instruction.code == Code::Fork) {
    if (races)
      ++races->nesting;
    else
      races.emplace(memory);
  } else if (instruction.code == Code::NoteShare) {
    if (races->nesting == 0)
      races->startShare(int(instruction.n));
  } else if (races->nesting != 0) {
    --races->nesting;
    registers[instruction.to] = 0;
  } else if (registers[instruction.to] = races->startAgain();
             !registers[instruction.to]) {
    std::optional<Race> race = races->findRaceThatMatters();
    races.reset();
    return !race || stopAtRace(*race);
  }
  return true;
}
