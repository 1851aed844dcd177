//===- strict.h - The runtime for testing and measuring -------------------===//
//
// Each function holds its caller to the calling convention, and costs the cycle
// model nothing.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_RUNTIME_STRICT_H
#define SYSY_RUNTIME_STRICT_H

#include "convention.h"

#include <limits.h>
#include <stdio.h>

__attribute__((constructor)) static void beginProgram(void) { LEAVE(); }
__attribute__((destructor)) static void endProgram(void) { ENTER(); }

/// By hand because scanf, emulated, would take most of a run's time. Like it,
/// this reads the nearest `long`, and keeps the low bits.
static int readInt(void) {
  int c = getchar_unlocked();
  while (c == ' ' || (c >= '\t' && c <= '\r'))
    c = getchar_unlocked();
  const int negative = c == '-';
  if (c == '-' || c == '+')
    c = getchar_unlocked();
  long value = 0;
  for (; c >= '0' && c <= '9'; c = getchar_unlocked())
    if (__builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, negative ? '0' - c : c - '0', &value))
      value = negative ? LONG_MIN : LONG_MAX;
  ungetc(c, stdin);
  return (int)value;
}

/// The whole program is measured, so moving work outside the timers gains
/// nothing.
static void startTimer(int line) { (void)line; }
static void stopTimer(int line) { (void)line; }

#endif // SYSY_RUNTIME_STRICT_H
