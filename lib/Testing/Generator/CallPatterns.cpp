//===- CallPatterns.cpp - Idioms of calls and recursion -------------------===//

#include "Patterns.h"

using namespace mlir::sysy::generator;

static constexpr Pattern kPatterns[] = {
    // Overlapping recursion on numbers alone, or with a hidden effect.
    {1500, 0, R"(
      int $calls, $bias = @small;
      int $f(int $n) {
        ?(::::$calls = $calls + 1;)
        if ($n ?(< 2:<= 2:<= 0)) return ?($n:1:$bias);
        int $left = $f($n - 1);
        return $left ?(+:+:-:* 3 +) $f($n - ?(2:2:3))?(:: + $n: % 1000);
      }
      #use
      mix($f(?(@input % 11:@small:10)));
      ?(:$bias = $bias + 1;)
      mix($f(?(@input % 10:9)) + $bias);
      mix($calls);)"},
    // Overlapping recursion on a table, which changes between the calls.
    {1500, 0, R"(
      int $weight[8] = {1, 2, 1, 3, 2, 1, @small, 2};
      int $f(int $i, int $room, int $value[]) {
        if ($i <= 0 || $room ?(==:<=) 0) return 0;
        if ($weight[$i - 1] > $room) return $f($i - 1, $room, $value);
        int $without = $f($i - 1, $room, $value);
        ?(::::$value[$i % 4] = $value[$i % 4] + 1;)
        int $with = $f($i - 1, $room - $weight[$i - 1], $value);
        $with = $with + $value[$i % 4];
        if ($with > $without) return $with;
        return $without;
      }
      #use
      #let a @row
      #let room ?(6:9:@input:@input % 12)
      mix($f(6, $room, $a));
      ?(:$a[?(0:1:2)] = @int;:$weight[?(0:2:4)] = ?(0:4);)
      mix($f(?(6:7), $room, ?($a:@row)));)"},
    // Keys that are far apart or negative, and so collide in a table.
    {1200, 0, R"(
      int $f(int $depth, int $key) {
        if ($depth == 0) return $key ?(/:%) @divisor;
        #let step ?(1:65536:1024:1073741824:@literal)
        return $f($depth - 1, $key + $step) * 3 + $f($depth - 1, ?($key:$key - $step:-$key));
      }
      #use
      mix($f(@input % 4 + 3, @input));
      mix($f(6, @int));)"},
    // Tail calls, whose arguments trade places.
    {200, 0, R"(
      int $f(int $n, int $a, int $b, int $c) {
        if ($n <= 0) return $a - $b * 2 + $c;
        ?(:if ($a % 3 == 0) return $f($n - 2, $b, $a, $c + 1);)
        ?(::mix($a);)
        return $f($n - 1, ?($b, $c, $a:$b, $a + $b, $c:$a, $a, $b:$c * 3, $b, $n));
      }
      #use
      mix($f(?(@input % 40:@small), @int, @input, @literal));)"},
    // A tail call that is given the caller's own array.
    {100, 0, R"(
      int $f(int $n, int $outer[]) {
        int $own[3] = {$n?(:, $outer[0])};
        $own[2] = $own[2] + $outer[1] + 1;
        if ($n <= 0) return $outer[0] * 7 + $outer[2] + $own[2];
        return $f($n - 1, ?($own:$own:$outer));
      }
      #use
      mix($f(@input % 9, @row));)"},
    // Recursion that can carry an accumulator, if its operator allows.
    {200, 0, R"(
      int $seen;
      int $f(int $n, int $x) {
        if ($n <= 0) return ?(0:1:$x);
        ?(:::$seen = $seen + $n;)
        ?(:if ($n % 2 == 0) return ?(2 *:1 +:$x -:) $f($n / 2, $x + 1);)
        #let rest $f($n - 1, $x?(: * 3))
        int $r = $rest;
        return ?($n + $r:$r + $x:$r * $n:$r - $n:$n - $r:$r * 3 + $n:$r + $seen:($r + $x) % 1007:$r / 2 + $x);
      }
      #use
      mix($f(?(@input % 30:@small), @int));)"},
    // Euclid's algorithm, and powers and products by halving.
    {300, 0, R"(
      int $gcd(int $a, int $b) {
        if ($b ?(<= 0:< 1)) return $a;
        return $gcd($b, $a % $b);
      }
      int $power(int $a, int $b, int $m) {
        if ($b == 0) return ?(0:1);
        ?(:if ($b == 1) return $a % $m;)
        #let op ?(+:*)
        int $half = $power($a, $b / 2, $m);
        $half = ($half $op $half) % $m;
        if ($b % 2 == 1) return ($half $op $a) % $m;
        return $half;
      }
      #use
      mix($gcd(@int, ?(@input:@literal)));
      mix($power(@input, ?(@input:@int), ?(998244353:1000000007:@size + 2)));)"},
    // Divide and conquer on an array, ending in a tail call.
    {20, 1, R"(
      void $f(int $a[], int $low, int $high) {
        if ($high - $low < 2) return;
        int $middle = ($low + $high) / 2;
        $f($a, $low, $middle);
        int $t = $a[$low];
        $a[$low] = $a[$middle] + ?(0:1);
        $a[$middle] = $t;
        $f($a, $middle, $high);
      }
      #use
      $f(@row, ?(0:1), @size);)"},
    // Arguments that are constant at most calls, or are never used.
    {20, 1, R"(
      int $f(int $a[], int $n, int $mode, int $unused, int $d) {
        int $sum = 0;
        #for i 0 $n
          if ($mode == 0) $sum = $sum + $a[$i] / $d;
          else if ($mode == 1) $a[$i] = $a[$i] % $d + $sum;
          else return ?($sum:7);
        #end
        return ?($sum:7:$mode);
      }
      #use
      #let d @divisor
      mix($f(@row, @size, ?(0:1), @int, $d));
      $f(@row, @size, ?(0:1:@input % 3), getint(), ?($d:$d:@divisor));
      mix($f(@row, N, ?(0:2), 0, $d));)"},
    // A call in a loop that may be hoisted, unless what it reads is written.
    {15, 1, R"(
      int $scale = @small;
      int $f(int $a[], int $x) {
        int $sum = $x;
        #for i 0 ?(2:4)
          $sum = $sum * $scale + ?($a[$i]:$i);
        #end
        return $sum;
      }
      #use
      #let a @row
      int $total = 0, $x = @input;
      #for i 0 @size
        $total = $total * 3 + $f($a, $x);
        ?(::$scale = $scale + 1;:$a[?(1:$i)] = $i;:@row[1] = $total;)
        ?(:$total = $total - $f($a, $x) / 2;)
      #end
      mix($total);)"},
    // An invariant call that cannot be inlined, and a change to what it reads.
    {80, 1, R"(
      int $bias = @small;
      int $f(int $a[], int $depth) {
        if ($depth <= 0) return $bias;
        return $f($a, $depth - 1) % 1000 + $a[$depth];
      }
      #use
      #let a @row
      int $total = 0, $depth = @input % 4;
      #for i 0 @size
        ?(::if ($i % 2) )$total = $total * 3 + $f($a, $depth);
        ?(::$bias = $bias + 1;:$a[?(1:$i)] = $i;:@row[1] = $total;)
      #end
      mix($total);)"},
    // A product modulo a number, by doubling in a recursion.
    {900, 0, R"(
      #let m ?(7:1000:998244353:1000000007:1073741824:1073741825:2000000011)
      int $f(int $a, int $b) {
        if ($b ?(==:==:<=) 0) return ?(0:0:0:1);
        ?(:if ($b == 1) return $a?( % $m: % $m:);)
        int $half = $f($a, $b / 2);
        $half = ?(($half + $half):$half * 2:$half * 2:$half * 3) % $m;
        if ($b % 2?(: == 1: != 0)) return ($half + $a)?( % $m: % $m: % $m:);
        return $half;
      }
      #use
      mix($f(@input, @input));
      mix($f(?($m - 1:$m:@input % $m), ?(2147483647:@input / 2 + 1073741824)));
      mix($f((@input / 2 + 1073741824) % $m, @size));)"},
    // A search that returns from inside its loop, called inside a condition.
    {40, 1, R"(
      int $visits;
      int $find(int $a[], int $n, int $key) {
        #for i 0 $n
          ?(:$visits = $visits + 1;)
          if ($a[$i] % 3 == $key) return $i + 1;
          ?(:if ($a[$i] < -50) break;)
        #end
        return 0;
      }
      #use
      #for k -1 3
        if ($k != 1 ?(&&:||) $find(@row, @size, $k) ?(&&:||) $find(@row, N, 1) > 2) {
          $visits = $visits * 3;
        }
      #end
      mix($visits);)"},
    // Functions that call each other, written as one with a parameter for
    // which.
    {400, 0, R"(
      int $fuel;
      int $f(int $mode, int $x) {
        $fuel = $fuel - 1;
        if ($fuel < 0) return $x + $mode;
        if ($mode == 2) {
          if ($x % 3 == 0) return $f(?(0:1:$x % 2), $x / 3) * 5;
          return $x;
        }
        int $value = $f($mode + 1, $x + 1);
        while ($fuel % 4 ?(>:==) $mode) $value = $value * 3 + $f(?($mode + 1:2:1 - $mode), $value);
        return $value - $mode;
      }
      #use
      $fuel = 20;
      mix($f(0, @input));
      ?(:$fuel = 9; mix($f(?(1:@input % 2), @int));))"},
};

llvm::ArrayRef<Pattern> mlir::sysy::generator::getCallPatterns() {
  return kPatterns;
}
