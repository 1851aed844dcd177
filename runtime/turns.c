// Stands in for libgomp under the cycle model. Four threads' shares run in
// turn, so that the figures repeat, and hints tell the model where each ends.
// It has what our code calls, and what GCC's and Polly's parallel loops do.

#include <stdbool.h>

enum { kThreads = 4 };

// The model changes cores between blocks, so each hint has a function.
#define HINT(name, number)                                                     \
  __attribute__((noinline)) static void name(void) {                           \
    __asm__ volatile("slti zero, zero, " #number ::: "memory");                \
  }
HINT(hintFork, 3)
HINT(hintNextCore, 4)
HINT(hintJoin, 5)

static int thread = 0, threads = 1, depth = 0;

int omp_get_thread_num(void) { return depth > 1 ? 0 : thread; }
int omp_get_num_threads(void) { return depth > 1 ? 1 : threads; }

// The shares run in turn, so they need no lock.
void GOMP_atomic_start(void) {}
void GOMP_atomic_end(void) {}

static void startTeam(void) {
  if (depth++ == 0) {
    threads = kThreads;
    hintFork();
  }
}

// The caller has done the first thread's share.
static void finishTeam(void (*function)(void *), void *data) {
  if (depth == 1) {
    for (thread = 1; thread < kThreads; ++thread) {
      hintNextCore();
      function(data);
    }
    hintJoin();
    thread = 0;
    threads = 1;
  }
  --depth;
}

void GOMP_parallel(void (*function)(void *), void *data, unsigned wanted,
                   unsigned flags) {
  (void)wanted, (void)flags;
  startTeam();
  function(data);
  finishTeam(function, data);
}

// Polly's loops ask for their iterations. Each thread gets one even part.
static struct {
  void (*function)(void *);
  void *data;
  long first, end, step;
  bool isTaken[kThreads];
} loop;

void GOMP_parallel_loop_runtime_start(void (*function)(void *), void *data,
                                      unsigned wanted, long first, long end,
                                      long step) {
  (void)wanted;
  loop = (__typeof__(loop)){function, data, first, end, step, {false}};
  startTeam();
}

bool GOMP_loop_runtime_next(long *first, long *end) {
  const long count = (loop.end - loop.first + loop.step - 1) / loop.step;
  *first = loop.first + count * thread / kThreads * loop.step;
  *end = thread + 1 == kThreads
             ? loop.end
             : loop.first + count * (thread + 1) / kThreads * loop.step;
  const bool wasTaken = loop.isTaken[thread];
  loop.isTaken[thread] = true;
  return !wasTaken && *first < *end;
}

void GOMP_loop_end_nowait(void) {}

void GOMP_parallel_end(void) { finishTeam(loop.function, loop.data); }
