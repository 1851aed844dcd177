//===- Races.h - Finding races between the shares of a call -----*- C++ -*-===//
//
// The shares of a parallel call run one after another, and each element
// remembers who has used it. It is a race if two shares write one element.
//
// It may be one if a share reads what another writes. But passes move loads
// above their tests, and such a load does no harm where its value is not used.
// So the call is undone and made again, with its shares in the other order, and
// the race counts if that leaves anything different in memory.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_INTERPRETER_RACES_H
#define SYSY_LIB_INTERPRETER_RACES_H

#include "Memory.h"

namespace mlir::sysy::interpreter {

struct Race {
  Word address;
  Operation *first, *second;
  bool bothWrite;
};

/// Watches one parallel call.
class RaceDetector {
public:
  explicit RaceDetector(Memory &memory)
      : memory(memory), sharedStackBytes(memory.getStackBytes()) {}

  void startShare(int number) { share = int8_t(number); }
  /// Comes before an access by `op` that is in range.
  std::optional<Race> note(Word address, uint64_t size, bool writes,
                           Operation *op);

  /// After the last share. If they must run again, undoes them.
  bool startAgain();
  /// After that has said no.
  std::optional<Race> findRaceThatMatters() const;

  /// How many parallel calls are under way inside this one.
  unsigned nesting = 0;

private:
  static constexpr int8_t kNobody = -1;
  struct Element {
    /// The writer, and the first reader.
    int8_t writer = kNobody, reader = kNobody;
    int32_t original = 0;
    Operation *write = nullptr, *read = nullptr;
  };

  int32_t load(Word address) const;

  Memory &memory;
  /// Locals above these are a share's own.
  const uint64_t sharedStackBytes;
  int8_t share = 0;
  DenseMap<Word, Element> elements;
  std::optional<Race> suspect;
  /// What the first order wrote, while the second runs.
  std::optional<DenseMap<Word, int32_t>> firstResult;
};

} // namespace mlir::sysy::interpreter

#endif // SYSY_LIB_INTERPRETER_RACES_H
