//===- plain.h - The ordinary runtime's reader and timers -----------------===//

#ifndef SYSY_RUNTIME_PLAIN_H
#define SYSY_RUNTIME_PLAIN_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define ENTER()
#define LEAVE()

static int readInt(void) {
  int value;
  return scanf("%d", &value) == 1 ? value : 0;
}

struct Timer {
  int startLine, stopLine;
  long microseconds;
  struct Timer *next;
};

static struct Timer *timers, **timersEnd = &timers;
static int startLine;
static long startTime;

static long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

/// A `stoptime` with no `starttime` before it counts from here.
__attribute__((constructor)) static void startClock(void) { startTime = now(); }

static void startTimer(int line) {
  startLine = line;
  startTime = now();
}

static void stopTimer(int line) {
  long microseconds = now() - startTime;
  struct Timer *timer = malloc(sizeof *timer);
  if (!timer)
    return;
  *timer = (struct Timer){startLine, line, microseconds, NULL};
  *timersEnd = timer;
  timersEnd = &timer->next;
}

static void printDuration(long microseconds) {
  long seconds = microseconds / 1000000;
  fprintf(stderr, "%ldH-%ldM-%ldS-%ldus\n", seconds / 3600, seconds / 60 % 60,
          seconds % 60, microseconds % 1000000);
}

__attribute__((destructor)) static void printTimers(void) {
  if (!timers)
    return;
  // On a terminal, the timers should follow the program's last words.
  fflush(stdout);
  long total = 0;
  for (const struct Timer *timer = timers; timer; timer = timer->next) {
    fprintf(stderr, "Timer@%04d-%04d: ", timer->startLine, timer->stopLine);
    printDuration(timer->microseconds);
    total += timer->microseconds;
  }
  fputs("TOTAL: ", stderr);
  printDuration(total);
}

#endif // SYSY_RUNTIME_PLAIN_H
