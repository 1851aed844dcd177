//===- sylib.c - The SysY runtime library ---------------------------------===//
//
// It is built twice: as the library that `sysyc --link` uses, and with
// SYSY_STRICT as the one that `sysy-test` tests and measures with. The two
// headers below give the parts that differ.
//
//===----------------------------------------------------------------------===//

#include "sylib.h"

#include <stdarg.h>
#include <stdio.h>

#ifdef SYSY_STRICT
#include "strict.h"
#else
#include "plain.h"
#endif

static float readFloat(void) {
  float value;
  return scanf("%a", &value) == 1 ? value : 0;
}

int getint(void) {
  ENTER();
  int value = readInt();
  LEAVE();
  return value;
}

int getch(void) {
  ENTER();
  int value = getchar_unlocked();
  LEAVE();
  return value;
}

float getfloat(void) {
  ENTER();
  float value = readFloat();
  LEAVE();
  return value;
}

int getarray(int values[]) {
  ENTER();
  int count = readInt();
  for (int i = 0; i < count; ++i)
    values[i] = readInt();
  LEAVE();
  return count;
}

int getfarray(float values[]) {
  ENTER();
  int count = readInt();
  for (int i = 0; i < count; ++i)
    values[i] = readFloat();
  LEAVE();
  return count;
}

void putint(int value) {
  ENTER();
  printf("%d", value);
  LEAVE();
}

void putch(int value) {
  ENTER();
  putchar_unlocked(value);
  LEAVE();
}

void putfloat(float value) {
  ENTER();
  printf("%a", value);
  LEAVE();
}

void putarray(int count, int values[]) {
  ENTER();
  printf("%d:", count);
  for (int i = 0; i < count; ++i)
    printf(" %d", values[i]);
  putchar_unlocked('\n');
  LEAVE();
}

void putfarray(int count, float values[]) {
  ENTER();
  printf("%d:", count);
  for (int i = 0; i < count; ++i)
    printf(" %a", values[i]);
  putchar_unlocked('\n');
  LEAVE();
}

void putf(const char *format, ...) {
  ENTER();
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
  LEAVE();
}

void _sysy_starttime(int line) {
  ENTER();
  startTimer(line);
  LEAVE();
}

void _sysy_stoptime(int line) {
  ENTER();
  stopTimer(line);
  LEAVE();
}

// PKU's course calls the timers with no line. The parentheses keep the macros
// of the same names out, and a C program may have the names for itself.
__attribute__((weak)) void(starttime)(void) { _sysy_starttime(0); }
__attribute__((weak)) void(stoptime)(void) { _sysy_stoptime(0); }

// The LLVM IR of BUAA's course prints its strings with this.
__attribute__((weak)) void putstr(const char *text) { putf("%s", text); }
