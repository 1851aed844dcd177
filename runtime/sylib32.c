//===- sylib32.c - The runtime for RV32IM ---------------------------------===//
//
// RV32IM has no C library and no libgcc here, so this speaks to Linux itself.
// It has what Peking University's library has, and `putf` for ints. Like
// sylib.c it is built twice, the second time with SYSY_STRICT. What is not a
// name of the language is weak, so that a program may define its own.
//
//===----------------------------------------------------------------------===//

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef SYSY_STRICT
#include "convention.h"
#else
#define ENTER()
#define LEAVE()
#endif

#define WEAK __attribute__((weak))

enum { kRead = 63, kWrite = 64, kExit = 93, kClockGetTime = 403 };
enum { kStdin, kStdout, kStderr };
enum { kBufferBytes = 1 << 16 };

static int callLinux(int number, int first, const void *second, int third) {
  register int a0 __asm__("a0") = first, a2 __asm__("a2") = third,
                  a7 __asm__("a7") = number;
  register const void *a1 __asm__("a1") = second;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
  return a0;
}

//===----------------------------------------------------------------------===//
// Output
//===----------------------------------------------------------------------===//

static char output[kBufferBytes];
static int outputSize, outputFile = kStdout;

static void flush(void) {
  int sent = 0;
  for (int part = 1; sent < outputSize && part > 0; sent += part)
    part = callLinux(kWrite, outputFile, output + sent, outputSize - sent);
  outputSize = 0;
}

static void put(int c) {
  if (outputSize == kBufferBytes)
    flush();
  output[outputSize++] = (char)c;
}

static void repeat(int c, int count) {
  for (; count > 0; --count)
    put(c);
}

static void putText(const char *text) {
  while (*text)
    put(*text++);
}

/// One conversion of a format, such as `%-08.3x`.
struct Conversion {
  bool toLeft, zeroFilled, alternate;
  /// What stands before a number that is not negative.
  const char *plus;
  int width, precision, bits;
  char letter;
};

static int parseCount(const char **format, va_list *arguments) {
  if (**format == '*')
    return ++*format, va_arg(*arguments, int);
  int count = 0;
  for (; **format >= '0' && **format <= '9'; ++*format)
    count = count * 10 + **format - '0';
  return count;
}

static struct Conversion parseConversion(const char **format,
                                         va_list *arguments) {
  struct Conversion c = {.plus = "", .precision = -1, .bits = 32};
  for (;; ++*format) {
    const char flag = **format;
    if (flag == '-')
      c.toLeft = true;
    else if (flag == '0')
      c.zeroFilled = true;
    else if (flag == '#')
      c.alternate = true;
    else if (flag == '+' || flag == ' ')
      c.plus = flag == '+' || *c.plus == '+' ? "+" : " ";
    else
      break;
  }
  c.width = parseCount(format, arguments);
  if (c.width < 0)
    c.toLeft = true, c.width = -c.width;
  if (**format == '.')
    ++*format, c.precision = parseCount(format, arguments);
  for (; **format == 'h' || **format == 'l' || **format == 'j' ||
         **format == 'z' || **format == 't';
       ++*format)
    if (**format == 'h' && c.bits > 8)
      c.bits /= 2;
  if ((c.letter = **format))
    ++*format;
  return c;
}

static void putConverted(struct Conversion c, int value) {
  const bool isSigned = c.letter == 'd' || c.letter == 'i';
  const unsigned base = c.letter == 'o' ? 8 : (c.letter | ' ') == 'x' ? 16 : 10;
  const int unused = 32 - c.bits;
  unsigned rest = (unsigned)value << unused;
  const bool negative = isSigned && (int)rest < 0;
  rest = (negative ? -rest : rest) >> unused;

  const char *prefix = negative ? "-" : isSigned ? c.plus : "";
  if (c.alternate && base == 16 && rest != 0)
    prefix = c.letter == 'x' ? "0x" : "0X";
  char digits[11];
  int count = 0, zeros = 0;
  if (c.letter == 'c') {
    digits[count++] = (char)value;
  } else {
    for (; rest != 0; rest /= base)
      digits[count++] = (c.letter == 'X' ? "0123456789ABCDEF"
                                         : "0123456789abcdef")[rest % base];
    zeros = (c.precision < 0 ? 1 : c.precision) - count;
    if (zeros <= 0)
      zeros = c.alternate && base == 8;
  }
  int room = c.width - zeros - count - (prefix[0] ? prefix[1] ? 2 : 1 : 0);
  if (c.zeroFilled && !c.toLeft && c.precision < 0 && c.letter != 'c' &&
      room > 0)
    zeros += room, room = 0;

  repeat(' ', c.toLeft ? 0 : room);
  putText(prefix);
  repeat('0', zeros);
  while (count > 0)
    put(digits[--count]);
  repeat(' ', c.toLeft ? room : 0);
}

static void putFormatted(const char *format, va_list *arguments) {
  while (*format) {
    if (*format++ != '%') {
      put(format[-1]);
      continue;
    }
    const struct Conversion c = parseConversion(&format, arguments);
    if (c.letter == '%')
      put('%');
    else if (c.letter)
      putConverted(c, va_arg(*arguments, int));
  }
}

static void print(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  putFormatted(format, &arguments);
  va_end(arguments);
}

//===----------------------------------------------------------------------===//
// Input
//===----------------------------------------------------------------------===//

static unsigned char input[kBufferBytes];
static int inputAt, inputSize;

static int peek(void) {
  if (inputAt >= inputSize) {
    // A prompt comes before the wait for its answer.
    flush();
    inputAt = 0;
    inputSize = callLinux(kRead, kStdin, input, kBufferBytes);
  }
  return inputSize > 0 ? input[inputAt] : -1;
}

static int take(void) {
  const int c = peek();
  ++inputAt;
  return c;
}

/// As on RV64, this reads the nearest 64-bit number, and keeps the low bits.
static int readInt(void) {
  while (peek() == ' ' || (peek() >= '\t' && peek() <= '\r'))
    take();
  const bool negative = peek() == '-';
  if (negative || peek() == '+')
    take();
  const uint64_t most = (uint64_t)INT64_MAX + negative;
  uint64_t value = 0;
  while (peek() >= '0' && peek() <= '9') {
    const unsigned digit = (unsigned)take() - '0';
    value = value > INT64_MAX / 10 ? most : value * 10 + digit;
    value = value > most ? most : value;
  }
  return (int)(negative ? -value : value);
}

//===----------------------------------------------------------------------===//
// Timers
//===----------------------------------------------------------------------===//

#ifdef SYSY_STRICT

static void startTimer(void) {}
static void stopTimer(void) {}
static void printTimers(void) {}

#else

enum { kMillion = 1000000, kMonotonicClock = 1 };

struct Time {
  int seconds, microseconds;
};

static struct Time started, total;
static bool hasTimed;

static struct Time now(void) {
  int64_t time[2];
  callLinux(kClockGetTime, kMonotonicClock, time, 0);
  return (struct Time){(int)time[0], (int)time[1] / 1000};
}

static void startTimer(void) { started = now(); }

static void stopTimer(void) {
  const struct Time stopped = now();
  const int microseconds = total.microseconds + kMillion +
                           stopped.microseconds - started.microseconds;
  total.seconds +=
      stopped.seconds - started.seconds - 1 + microseconds / kMillion;
  total.microseconds = microseconds % kMillion;
  hasTimed = true;
}

static void printTimers(void) {
  if (!hasTimed)
    return;
  outputFile = kStderr;
  print("TOTAL: %dH-%dM-%dS-%dus\n", total.seconds / 3600,
        total.seconds / 60 % 60, total.seconds % 60, total.microseconds);
  flush();
}

#endif

//===----------------------------------------------------------------------===//
// What a program calls
//===----------------------------------------------------------------------===//

int getint(void) {
  ENTER();
  const int value = readInt();
  LEAVE();
  return value;
}

int getch(void) {
  ENTER();
  const int value = take();
  LEAVE();
  return value;
}

int getarray(int values[]) {
  ENTER();
  const int count = readInt();
  for (int i = 0; i < count; ++i)
    values[i] = readInt();
  LEAVE();
  return count;
}

void putint(int value) {
  ENTER();
  print("%d", value);
  LEAVE();
}

void putch(int value) {
  ENTER();
  put(value);
  LEAVE();
}

void putarray(int count, int values[]) {
  ENTER();
  print("%d:", count);
  for (int i = 0; i < count; ++i)
    print(" %d", values[i]);
  put('\n');
  LEAVE();
}

WEAK void putstr(const char *text) {
  ENTER();
  putText(text);
  LEAVE();
}

WEAK void putf(const char *format, ...) {
  ENTER();
  va_list arguments;
  va_start(arguments, format);
  putFormatted(format, &arguments);
  va_end(arguments);
  LEAVE();
}

void starttime(void) {
  ENTER();
  startTimer();
  LEAVE();
}

void stoptime(void) {
  ENTER();
  stopTimer();
  LEAVE();
}

/// The contest's names for them, whose argument is a line.
WEAK void _sysy_starttime(void) __attribute__((alias("starttime")));
WEAK void _sysy_stoptime(void) __attribute__((alias("stoptime")));

/// C compilers call these three even where there is no library.
typedef uint32_t __attribute__((may_alias)) Word;

WEAK void *memset(void *to, int byte, size_t size) {
  unsigned char *at = to;
  const Word word = 0x01010101U * (unsigned char)byte;
  if ((uintptr_t)at % sizeof word == 0)
    for (; size >= 4 * sizeof word; size -= 4 * sizeof word)
      for (int i = 0; i < 4; ++i, at += sizeof word)
        *(Word *)at = word;
  while (size--)
    *at++ = (unsigned char)byte;
  return to;
}

WEAK void *memmove(void *to, const void *from, size_t size) {
  const bool isUp = to > from;
  if (((uintptr_t)to | (uintptr_t)from | size) % sizeof(Word) == 0) {
    size /= sizeof(Word);
    for (size_t i = isUp ? size - 1 : 0; i < size; isUp ? --i : ++i)
      ((Word *)to)[i] = ((const Word *)from)[i];
  } else {
    for (size_t i = isUp ? size - 1 : 0; i < size; isUp ? --i : ++i)
      ((char *)to)[i] = ((const char *)from)[i];
  }
  return to;
}

WEAK void *memcpy(void *to, const void *from, size_t size)
    __attribute__((alias("memmove")));

int main(void);

void _start(void) {
  // A `stoptime` with no `starttime` before it counts from here.
  startTimer();
  LEAVE();
  const int status = main();
  ENTER();
  flush();
  printTimers();
  callLinux(kExit, status, NULL, 0);
}
