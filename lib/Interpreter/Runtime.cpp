//===- Runtime.cpp - The SysY library, for interpreted programs -----------===//

#include "Runtime.h"
#include "Describe.h"
#include "Format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::interpreter;
using llvm::createStringError;
using llvm::Expected;
using llvm::formatv;

std::optional<Runtime::Entry> Runtime::lookUp(StringRef name,
                                              size_t numArguments) {
  const RuntimeFunction *function = RuntimeFunction::lookUp(name);
  if (!function)
    return std::nullopt;
  size_t numParameters =
      name == function->macro ? 0 : function->parameters.size();
  if (function->takesFormat() ? numArguments == 0
                              : numArguments != numParameters)
    return std::nullopt;
  return function->id;
}

/// A timer that is called with no argument has the line 0.
static int getLine(ArrayRef<Word> arguments) {
  return arguments.empty() ? 0 : int(arguments.front());
}

Word Runtime::read(bool isFloat) {
  if (float value = 0; isFloat)
    return fromFloat(std::fscanf(input, "%a", &value) == 1 ? value : 0);
  int value = 0;
  return std::fscanf(input, "%d", &value) == 1 ? value : 0;
}

void Runtime::write(Word value, bool isFloat) {
  if (isFloat)
    output << llvm::format("%a", double{toFloat(value)});
  else
    output << int32_t(value);
}

Expected<Word> Runtime::readArray(Word address, bool isFloat, Memory &memory) {
  Word count = read(/*isFloat=*/false);
  uint64_t size = std::max<Word>(count, 0) * Memory::kElementBytes;
  char *bytes = memory.find(address, size);
  if (!bytes && count > 0)
    return createStringError(formatv("the input has {0} elements, but {1}",
                                     count, describeRoom(memory, address)));
  for (Word i = 0; i < count; ++i) {
    auto element = int32_t(read(isFloat));
    std::memcpy(bytes + i * sizeof element, &element, sizeof element);
  }
  memory.markWritten(address, size);
  return count;
}

Expected<Word> Runtime::writeArray(Word count, Word address, bool isFloat,
                                   const Memory &memory) {
  const char *bytes = memory.find(address, count * Memory::kElementBytes);
  if (!bytes && count > 0)
    return createStringError(formatv("{0} elements are to be printed, but {1}",
                                     count, describeRoom(memory, address)));
  for (Word i = 0; i < count; ++i) {
    Word next = address + i * Memory::kElementBytes;
    if (!memory.isWritten(next))
      return createStringError(describeUnwritten(memory, next));
    if (!printedUnset && memory.isUnset(next))
      printedUnset = next;
  }
  output << count << ':';
  for (Word i = 0; i < count; ++i) {
    int32_t element = 0;
    std::memcpy(&element, bytes + i * sizeof element, sizeof element);
    output << ' ';
    write(element, isFloat);
  }
  output << '\n';
  return 0;
}

/// C cannot build a list of arguments at run time, so each conversion is
/// printed on its own. As in RISC-V's registers, a value is an int or a
/// double's bits.
Expected<Word> Runtime::writeFormatted(StringRef format,
                                       ArrayRef<Word> values) {
  Expected<std::vector<FormatPiece>> pieces =
      parseFormat(format, values.size());
  if (!pieces)
    return pieces.takeError();
  for (const FormatPiece &piece : *pieces) {
    ArrayRef<unsigned> arguments = piece.arguments;
    if (arguments.empty()) {
      output << piece.text;
      continue;
    }
    std::string filled;
    for (char c : piece.text) {
      if (c != '*')
        filled += c;
      else if (auto number = int32_t(values[arguments.consume_front()]);
               number < 0 && filled.back() == '.')
        filled.pop_back(); // A negative precision is none.
      else
        filled += std::to_string(number);
    }
    Word value = values[arguments.front()];
    if (StringRef("aAeEfFgG").contains(filled.back()))
      output << llvm::format(filled.c_str(), std::bit_cast<double>(value));
    else if (filled.find_first_of("ljzt") != std::string::npos)
      output << llvm::format(filled.c_str(), value);
    else
      output << llvm::format(filled.c_str(), int32_t(value));
  }
  return 0;
}

Expected<Word> Runtime::call(Entry entry, ArrayRef<Word> arguments,
                             Memory &memory) {
  // A prompt should show before the program waits for its answer.
  if (entry <= Entry::GetFloatArray)
    flush();
  switch (entry) {
  case Entry::GetInt:
  case Entry::GetFloat:
    return read(entry == Entry::GetFloat);
  case Entry::GetCh:
    return std::fgetc(input);
  case Entry::GetArray:
  case Entry::GetFloatArray:
    return readArray(arguments[0], entry == Entry::GetFloatArray, memory);
  case Entry::PutInt:
  case Entry::PutFloat:
    write(arguments[0], entry == Entry::PutFloat);
    return 0;
  case Entry::PutCh:
    output << char(arguments[0]);
    return 0;
  case Entry::PutArray:
  case Entry::PutFloatArray:
    return writeArray(int32_t(arguments[0]), arguments[1],
                      entry == Entry::PutFloatArray, memory);
  case Entry::PutF: {
    const Memory::Object &string = memory.objectAt(arguments[0]);
    StringRef format = StringRef(string.bytes, string.size)
                           .substr(Memory::offsetOf(arguments[0]));
    return writeFormatted(format.split('\0').first, arguments.drop_front());
  }
  case Entry::StartTime:
    startLine = getLine(arguments);
    startTime = Clock::now();
    return 0;
  case Entry::StopTime:
    timers.push_back({startLine, getLine(arguments), Clock::now() - startTime});
    return 0;
  }
  llvm_unreachable("unknown runtime function");
}

void Runtime::printTimers(raw_ostream &os) const {
  auto print = [&](Clock::duration elapsed) {
    std::chrono::hh_mm_ss time(
        std::chrono::duration_cast<std::chrono::microseconds>(elapsed));
    os << formatv("{0}H-{1}M-{2}S-{3}us\n", time.hours().count(),
                  time.minutes().count(), time.seconds().count(),
                  time.subseconds().count());
  };
  Clock::duration total{};
  for (const Timer &timer : timers) {
    os << llvm::format("Timer@%04d-%04d: ", timer.startLine, timer.stopLine);
    print(timer.elapsed);
    total += timer.elapsed;
  }
  if (!timers.empty()) {
    os << "TOTAL: ";
    print(total);
  }
}
