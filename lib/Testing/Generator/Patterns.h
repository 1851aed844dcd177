//===- Patterns.h - Idioms that optimisations look for --------------------===//
//
// Chance alone would hardly ever write a loop that has a closed form, or a
// recursion worth memoising. A pattern is such an idiom with choices in it.
// Some choices keep the optimisation legal, and others are near misses.
// Whatever is chosen, the code must be defined and must end.
//
// A pattern is SysY, with characters that SysY has no use for:
//
//   ?(a:b:c)      one of the alternatives, which may be empty and may nest;
//                 the usual one comes first
//   $name         a fresh identifier, the same one all through the pattern
//   #let name x   makes `$name` stand for the expansion of x
//   #for i a b    a counted loop of some form, with a <= $i < b in its body;
//                 `#continue` and `#end` belong to it
//   #noise        now and then, a random statement on what is in scope
//   #observe t x  makes the result depend on x, whose type is t
//   #use          what comes before goes to the top level, and what follows
//                 into the function being written
//
// and holes, which are filled anew each time:
//
//   @int @cond    an int expression, or a condition, on what is in scope
//   @input        an int that was read from the input
//   @literal      an int literal          @small    one from 1 to 9
//   @divisor      a literal that is neither 0 nor -1
//   @size         an int from 0 to N
//   @matrix       an int array with N + 2 rows, and @columns >= N + 2 columns
//   @vector       an int array of (N + 2) * (N + 2) elements
//   @row          a vector, or a row of a matrix
//   @type         `int` or `float`
//
// A pattern for sharp programs may also use `zero`, `huge` and `lowest`, which
// Hazards.cpp defines, and:
//
//   @edge         an int at an edge, known to the compiler or not
//   @empty        a bound below which a counter from 0 makes no trip
//   @never @always  a condition whose outcome the compiler does not know
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TESTING_GENERATOR_PATTERNS_H
#define SYSY_TESTING_GENERATOR_PATTERNS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::sysy::generator {

struct Pattern {
  /// It executes about `cost` times N to the power of `degree` statements.
  int64_t cost;
  unsigned degree;
  llvm::StringLiteral text;
};

llvm::ArrayRef<Pattern> getScalarPatterns();
llvm::ArrayRef<Pattern> getLoopPatterns();
llvm::ArrayRef<Pattern> getNestPatterns();
llvm::ArrayRef<Pattern> getCallPatterns();

/// Only for sharp programs.
llvm::ArrayRef<Pattern> getRareNestPatterns();
llvm::ArrayRef<Pattern> getRareScalarPatterns();
llvm::ArrayRef<Pattern> getSearchPatterns();
llvm::ArrayRef<Pattern> getHazardPatterns();

} // namespace mlir::sysy::generator

#endif // SYSY_TESTING_GENERATOR_PATTERNS_H
