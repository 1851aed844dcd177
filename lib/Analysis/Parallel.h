//===- Parallel.h - Functions that several threads run at once --*- C++ -*-===//
//
// A parallel function takes the number of a share, and how many shares there
// are, before its other arguments. It is always called as share 0 of 1:
//
//   sysy.func @f(%share: i32, %shares: i32, %n: i32) attributes {sysy.parallel}
//   sysy.call @f(%c0, %c1, %n)
//
// The attribute promises that such a call does the same as the calls for shares
// 0 to k - 1 of k, all at once, for any k up to `kMaxShares`. So to every
// analysis it is a call like any other, and only the last step down starts
// threads.
//
// A pass keeps the promise by adding no store to the function that it would not
// have made, not even of the value that a cell has: that cell may be another
// share's. An added load does no harm if its value is not used.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_ANALYSIS_PARALLEL_H
#define SYSY_LIB_ANALYSIS_PARALLEL_H

#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::sysy {

inline constexpr StringLiteral kParallelAttrName = "sysy.parallel";
/// The share's number, and the number of shares.
inline constexpr unsigned kShareArguments = 2;
/// Threads beyond these stay idle.
inline constexpr int64_t kMaxShares = 64;

/// What the code calls in libgomp.
namespace gomp {
/// `void (void (*function)(void *), void *data, unsigned threads, unsigned
/// flags)`. Each thread of a team, the caller among them, runs `function`, and
/// all have finished when it returns. With 0 threads, libgomp chooses how many.
inline constexpr StringLiteral kParallel = "GOMP_parallel";
/// Each is `int ()`.
inline constexpr StringLiteral kThreadNumber = "omp_get_thread_num",
                               kThreadCount = "omp_get_num_threads";
} // namespace gomp

inline bool isParallel(FunctionOpInterface function) {
  return function && function->hasAttr(kParallelAttrName) &&
         !function.isExternal() && function.getNumResults() == 0 &&
         function.getNumArguments() >= kShareArguments &&
         llvm::all_of(function.getArgumentTypes().take_front(kShareArguments),
                      [](Type type) { return type.isInteger(32); });
}

/// Whether the `arguments` of a parallel function name share 0 of 1.
inline bool asksForAllShares(ValueRange arguments) {
  return matchPattern(arguments[0], m_Zero()) &&
         matchPattern(arguments[1], m_One());
}

inline bool isInParallelFunction(Operation *op) {
  return isParallel(op->getParentOfType<FunctionOpInterface>());
}

} // namespace mlir::sysy

#endif // SYSY_LIB_ANALYSIS_PARALLEL_H
