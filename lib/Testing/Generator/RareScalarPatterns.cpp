//===- RareScalarPatterns.cpp - Idioms of other passes that seldom fire ---===//

#include "Patterns.h"

using namespace mlir::sysy::generator;

static constexpr Pattern kPatterns[] = {
    // An invariant call in a loop that is not counted, which may be skipped,
    // or see what the loop writes.
    {100, 1, R"(
      int $bias = @small;
      int $f(int $depth, int $x) {
        if ($depth <= 0) return $x ?(+:*) $bias;
        return $f($depth - 1, $x + $depth) ?(% 1009:/ 3) + $depth;
      }
      #use
      #let a @row
      #let call $f($depth, $x)
      int $i = ?(0:1), $sum = 0, $depth = @input % 5, $x = ?(@input:@edge);
      #let stop $a[$i] ?(== 77:> huge - 1:% 5 == 0)
      while ($i < size) {
        ?(::if ($stop) break;)
        ?(:if ($a[$i] % 2) :if (@never) )$sum = $sum * 3 + $call;
        ?(:$a[$i] = $sum;:$bias = $bias + 1;:putch(46);:if (@never) $sum = $f(huge, $x);)
        if ($stop) break;
        $i = $i + ?(1:1 + $sum % 2 * ($sum % 2));
      }
      mix($sum);)"},
    // A parser's levels as the modes of one function, which may not all be
    // known.
    {500, 0, R"(
      int $at;
      int $f(int $level, int $x, int $tokens[]) {
        if ($at >= N) return $x + $level;
        int $token = $tokens[$at];
        if ($level ?(==:>=) 2) {
          $at = $at + 1;
          if ($token % 3 == 0) return ?(-:3 *:1 +) $f(?(0:1:2:$at % 2), $x + $token, $tokens) ?(/ 2:% 77);
          return $token + ?($x:$at);
        }
        int $value = $f($level + 1, $x * 3, $tokens);
        while ($at < N && $tokens[$at] % 2 ?(==:!=:<=) $level) {
          int $right = $f(?($level + 1:2), $value, $tokens);
          if ($level == 0) $value = $value + $right; else $value = $value * $right - $x;
          ?(:$tokens[$at] = $value;:mix($right);)
        }
        return $value;
      }
      #use
      mix($f(0, @input, @row));
      $at = ?(0:1);
      mix($f(?(1:0:2:size % 3), @edge, @row));)"},
    // A local array that an early exit or one arm does without, or nearly.
    {50, 0, R"(
      int $f(int $x, int $n) {
        int $counts[?(12:40:300)] = {?(:@literal, 1:0, $n)};
        if (?($x % 3 == 0:$x < 0:@never)) return ?($n:$x:$counts[$n % 12]);
        if (?($n > 1:@always:$x % 2)) {
          $counts[$n % 12] = $x;
          ?(:if ($x > 99) return $counts[1];)
          $n = $counts[($x % 12 + 12) % 12] + $counts[?(0:1)];
        }
        return $n + ?(1:$x:$counts[2]);
      }
      #use
      #for i 0 ?(size%4+1:2)
        mix($f(@input + $i, size));
      #end
      ?(:mix($f(@edge, N));))"},
    // A chain of tests that gives constants, near the ends of the ints too.
    {300, 0, R"(
      #let t @type
      #let base ?(0:1:-3:2147483639:(-2147483647 - 1))
      #let more ?(: $count = ?(1:2:@literal);)
      int $count;
      $t $f(int $x) {
        $t $r = @literal;
        if ($x == $base + ?(0:1)) { $r = @literal;$more }
        else if ($x == $base + 2) { $r = @literal;$more }
        else if ($x == $base + ?(3:8)) { $r = @literal; }
        else if (?($x == $base + 4:$base + 4 == $x:$x - 4 == $base)) { $r = ?(@literal:@literal:$x); }
        else if ($x == $base + 5) { $r = @literal; }
        else if ($x == $base + ?(6:7:2:9)) { $r = @literal; }
        ?(:else $r = ?(@literal:$x);)
        return $r;
      }
      #use
      #for i -2 zero+11
        #observe $t $f($base + $i) + $count
      #end
      #observe $t $f(@edge))"},
    // A chain long enough for a switch, unless a test repeats or has an effect.
    {400, 0, R"(
      #let base ?(0:-5:2147483600:(-2147483647 - 1))
      #let gap ?(1:1:3:4)
      int $a = @input, $b = @edge;
      #for i -2 zero+12*$gap
        int $op = ?($base + $i:$base + $i:$i * @edge);
        if ($op == $base) $a = $a + $b;
        else if ($op == $base + $gap) $b = $b * 3 - $i;
        else if ($op == $base + 2 * $gap) mix($a);
        else if ($op == $base + 3 * $gap) $a = ?($a / 3:@literal);
        else if ($op == $base + ?(4:4:11) * $gap) { $a = $b; $b = $i; }
        else if (?($op == $base + 5 * $gap:$base + 5 * $gap == $op)) $b = -$a;
        else if ($op == $base + 6 * $gap) ?($a = $a * $a:mix($b):);
        else if ($op == ?($base + 7 * $gap:@literal)) $b = $b + @literal;
        else if ($op == $base + ?(8:8:1) * $gap?(::: && $a > 0)) $a = $a - 7;
        else if ($op == $base + 10 * $gap) mix($a - $b);
        ?(:else $a = $a + 1;)
      #end
      mix($a * 3 + $b);)"},
    // A bitwise operation, digit by digit, on the edges of the ints.
    {1200, 0, R"(
      int $f(int $a, int $b) {
        int $result = 0, $power = 1, $bits = ?(32:32:31:30:16);
        while ($bits?(: > 0)) {
          int $x = $a % 2, $y = $b % 2;
          $a = $a / 2;
          $b = $b / 2;
          if (?($x == 1 && $y == 1:$x != $y:$x == 1 || $y == 1:$x && !$y:$x + $y == 0:$x < $y)) $result = $result + $power;
          $power = ?($power * 2:$power + $power:$power * 2:$power * 2 + $x);
          $bits = $bits - 1;
        }
        return $result;
      }
      #use
      mix($f(@input, @edge));
      mix($f(?(huge:lowest:@input), @input));
      mix($f(@input % 65536, zero - @small));)"},
    // Copies and fills of neighbours, at an even or an odd place.
    {300, 0, R"(
      #let t @type
      $t $to[64], $from[64];
      void $f($t $a[], $t $b[], int $n, $t $x) {
        int $i = ?(0:2:1);
        while ($i < $n) {
          ?($a[$i] = $b[$i]; $a[$i + 1] = $b[$i + 1];:$a[$i] = $x; $a[$i + 1] = $x;:$a[$i + 1] = $b[$i + 1]; $a[$i] = $b[$i];:$a[$i + 2] = $b[$i]; $a[$i + 3] = $b[$i + ?(1:2)];)
          ?(::$b[$i + ?(1:2:3)] = $i;)
          $i = $i + ?(2:2:4:3);
        }
      }
      #use
      #for i 0 zero+48
        $from[$i] = $i * @input;
      #end
      $f(?($to:$to:$from), $from, @input % 9 + 30, @input);
      $t $sum = 0;
      #for i 0 zero+48
        $sum = ($to[$i] + $from[$i]) * $i - $sum;
      #end
      #observe $t $sum)"},
    // A fill of any start and length, between elements that must stay.
    {400, 0, R"(
      #let t @type
      $t $a[?(90:91)];
      void $f($t $row[], int $from, int $to, $t $x) {
        while ($from ?(<:<=) $to) {
          $row[$from?(: + 1)] = ?($x:0:@literal);
          $from = $from + ?(1:1:2);
        }
      }
      #use
      $f($a, @input % 4 + 3, @input % 30 + 29, @input);
      $f($a, size, size + ?(10:9:11:@input % 12), @edge);
      ?(:$f($a, ?(huge:1), ?(lowest:@empty), 1);)
      $t $sum = 0;
      #for i 0 zero+64
        $sum = $a[$i] * $i - $sum;
      #end
      #observe $t $sum)"},
    // Dividends and an invariant divisor at the edges.
    {200, 0, R"(
      int $values[12] = {@edge, @edge, @edge, huge, lowest, @input, @literal, -1, 1};
      int $d = zero + ?(@edge:@input:@divisor:1), $sum = 0;
      if ($d != 0 && $d != -1) {
        #for i 0 zero+12
          int $x = $values[$i] ?(:+ $d:- 1:* $d);
          $sum = $sum * 31 + ?($x / $d:$x % $d:$x / $d - $x % $d);
        #end
      }
      mix($sum);)"},
    // Runs of a loop that meet where earlier ones began, with ways out that
    // keep the count or drop it, and some that must not be tabulated.
    {6000, 0, R"(
      int $f(int $n, int $steps, int $limit, int $a[]) {
        if ($n <= 1) return ?($steps:$steps + $n:7:$steps * 2:$a[1] - $steps);
        if ($n % 2 == 0) return $f($n / 2, $steps ?(+ 1:- $n:+ $a[0]:+ $steps), $limit, $a);
        if (?($n * 3 > $limit:$n % 7 == 3:$steps > 4)) return ?(7:$steps:$n);
        return $f($n - ?(1:1:3) + ?(0:0:$n % 3 / 2 * -2), $steps + 2, $limit, $a);
      }
      #use
      #let a @row
      int $limit = @input % 30 + 80, $total = 0;
      #for i ?(1:0:-5:20) $limit
        $total = ($total + $f($i?(:: + 3: * 2), ?(0:0:$i:$total), ?($limit:$limit:$i * 2), $a)) % 1000003;
        ?(:::$a[0] = $i;)
      #end
      mix($total);)"},
    // Sums of small terms under a modulus, and remainders as subscripts.
    {6, 1, R"(
      #let a @vector
      int $sum = ?(0:0:@edge), $x = @input;
      #for i 0 @size
        $x = $x * 1103515245 + 12345;
        $sum = ($sum ?(+:-) $x % ?(17:17:60:2000) + ?(0:45)) % ?(1009:1009:2147483647:1000000007);
        int $place = $x / 8 % 4;
        if ($place >= 0) $a[$place] = $sum; else mix($place);
        ?(:$a[($x % 2) * ($x % 2)] = $i;)
      #end
      mix($sum);)"},
    // Float divisions by one divisor, with results down to the subnormals.
    {40, 1, R"(
      float $q[8 * N + 8];
      #use
      float $d = (@input % 50 + 51) * ?(1:0.37:-6.0:1e30), $x = ?(@input:@input * 1e-39:@input * 1.4e-45);
      #for r 0 ?(1:2)
        #for i 0 @size*8
          $q[$i] = ?(($x + $q[$i]):$x * $i:($i + 1)) / ?($d:$d:3.0:6.0:10.0:0.7);
        #end
      #end
      #for i 0 N
        if ($q[$i] == $q[$i]) putfloat($q[$i * 5]);
      #end)"},
};

llvm::ArrayRef<Pattern> mlir::sysy::generator::getRareScalarPatterns() {
  return kPatterns;
}
