//===- LoopPatterns.cpp - Idioms of single loops --------------------------===//

#include "Patterns.h"

using namespace mlir::sysy::generator;

static constexpr Pattern kPatterns[] = {
    // Polynomial recurrences, which have closed forms.
    {600, 0, R"(
      int $a = ?(0:@int), $b = ?(1:@input), $c = @literal, $n = ?(@input % 150:@size:77);
      #for i ?(0:0:1:-5) $n
        $a = $a ?(+:+:-) ?($i:$b:$i * $i:$i * $b + $c:$i * $i * $i:@literal:$i / 2:$a);
        ?(:$b = $b + ?($c:$i:3:$a);:$b = ?($i:$b * 3:$i * $c);)
        ?(:::$c = $c + @literal;:if ($i == 40) break;)
      #end
      mix($a);
      mix($b + $c);)"},
    // Linear recurrences, long enough for powers of their matrix.
    {2000, 0, R"(
      int $a = ?(0:@input), $b = ?(1:@int), $c = @literal;
      #for i 0 @input%200+?(200:128:0)
        int $next = $a?(: * @literal) ?(+:-) $b?(: + $c: + @literal: * $a: + $i);
        $a = ?($b:$b * 2:$c);
        $b = $next;
        ?(:$c = ?($a:$c * 5 + 1:$c - $b);)
      #end
      mix($a);
      mix(?($b:$c));)"},
    // A sum that is reduced on each trip, and starts out of range or overflows.
    {400, 0, R"(
      int $s = ?(0:@input:@input % 100:@literal), $n = ?(@input % 100:@size);
      #for i 0 $n
        $s = ?($s + @literal:$s + $i:$s + @input:$s - 3:$s + 128:$s * 3);
        $s = $s % ?(65535:1000000007:7:@divisor);
      #end
      mix($s);)"},
    // Counters at the ends of the ints, some of which wrap.
    {100, 0, R"(
      int $i = 2147483647 - ?(@small:@size:20), $trips = 0, $sum = 0;
      while (?($i > 0:$i < 2147483647:$i <= 2147483646:$i != -2147483647:$i + 1 > $i)) {
        $sum = $sum + ?($i:$i / 4:$i % 8:1);
        $trips = $trips + 1;
        $i = $i + 1;
      }
      int $j = -2147483647 + ?(@small:@size);
      while ($j < ?(0:-5)) {
        $trips = $trips + 1;
        $j = $j - ?(1:2:5);
      }
      mix($sum + $i - $j);
      mix($trips);)"},
    // A loop that spans most of the ints in long strides.
    {150, 0, R"(
      int $i = ?(-2147483647:-2000000000:@input), $trips = 0;
      while ($i ?(<:<=) ?(1500000000:@input % 1000000000:1879048191)) {
        $trips = $trips ?(+ 1:* 3 + $i:+ $i / 65536);
        $i = $i + ?(268435456:100000007:200000000);
      }
      mix($trips);
      mix($i);)"},
    // A subscript that wraps, and is in range only under its guard.
    {10, 1, R"(
      int $h = ?(0:@size), $sum = 0;
      #for i 0 N*2
        if ($h >= 0 && $h < N) $sum = $sum + @row[$h];
        $h = $h + ?(1073741825:-2147483647:1:1431655766);
      #end
      mix($sum);)"},
    // Invariant work that is undefined where the loop or its guard skips it.
    {8, 1, R"(
      int $d = @input % ?(2:3), $k = ?(@input:@input % 20), $sum = 0;
      #let trips ?(@size:$d * $d)
      #for i 0 $trips
        if ($d > 0) $sum = $sum + ?(@input:$i) ?(/:%) $d;
        if ($k >= 0 && $k < N) ?($sum = $sum + @row[$k]:@row[$k] = $sum + $i);
      #end
      mix($sum);)"},
    // Division by an invariant, of any sign and size.
    {6, 2, R"(
      #let a @vector
      int $d = ?(@input:@input % 50:@int:@size + 1:-2147483647 - @size % 2), $sum = @input;
      if ($d != 0 && $d != -1) {
        #for i 0 N*?(N:N:@size)
          $sum = ?($sum * 31 + $a[$i]:$sum + $i:$a[$i] - 2147483647);
          $a[$i] = ?($sum / $d:$sum % $d:$sum / $d + $a[$i] % $d:$i % $d);
          ?(::::if ($d > 1 && $i == 5) $d = $d - 1;)
        #end
      }
      mix($sum);)"},
    // Fills and copies, at every alignment and overlap.
    {4, 2, R"(
      void $f(int $to[], int $from[], int $n) {
        #for i ?(0:0:1:3) $n
          $to[$i?(:: + 1: + 2)] = ?(0:-1:@literal:$n:$from[$i]:$from[$i]:$from[$i + 1]:$from[0]);
        #end
      }
      #use
      #let a @vector
      $f($a, ?($a:@vector), ?(N * N:@size * @size:@small));
      ?(:$f(@row, @row, @size);))"},
    // A memory cell that can stay in a register, unless something else sees it.
    {8, 1, R"(
      int $cell;
      void $peek() {
        ?(mix($cell);:$cell = $cell + 1;:mix(1);)
      }
      void $f(int $a[], int $b[], int $n, int $k) {
        #let place ?($cell:$a[$k]:$a[0])
        #for i 0 $n
          ?(::if ($b[$i] % 2) )$place = $place + $b[$i];
          ?(::$peek();:if ($i == 3) $peek();:if ($place % 5 == 0) ?(return:break);:$b[$i] = $i;)
        #end
      }
      #use
      #let first @row
      $f($first, ?($first:@row), @size, @size);
      mix($cell);)"},
    // Loads that neighbouring trips share.
    {5, 2, R"(
      #let a @vector
      #let b ?($a:@vector)
      #for i 2 N*@size
        $b[$i?(::: + 1: - 1)] = $a[$i - 1] + $a[$i?(: - 2)] ?(+:-:*) $a[$i + 1];
        ?(::if ($i % 3 == 0) $a[$i + ?(0:1:2)] = $i;)
      #end)"},
    // Bit operations, one bit at a time.
    {900, 0, R"(
      int $f(int $a, int $b) {
        int $result = ?(0:0:0:1), $power = ?(1:1:1:2), $left = ?(32:32:32:31:16:8:33:40:@small);
        #let base ?(2:2:2:2:2:2:3:4)
        #let more ?($a > 0 || $b > 0:$a != 0 || $b != 0:$a || $b)
        while (?($left:$left > 0:$left && $a:$a > 0 && $b > 0:$more:$a && $b)) {
          int $x = $a % $base, $y = $b % 2;
          $a = $a / $base;
          $b = $b / ?(2:2:2:2:2:(2 + $x * $x));
          if (?($x == 1 && $y == 1:$x != $y:$x == 1 || $y == 1:$x && $y:$x == $y:$x + $y == 1:$x > $y)) {
            $result = $result + ?($power:$power:$power:1);
          }
          $power = $power * ?(2:2:2:2:2:3);
          $left = $left - 1;
        }
        return $result?(::: + $a: + $power);
      }
      #use
      mix($f(@input, @input));
      mix($f(@int, ?(255:@literal:-2147483647 - 1)));
      mix($f(@input % 32768 + 32768, @input / 2 + 1073741824));)"},
    // Counting, reversing and shifting bits; multiplying by doubling.
    {200, 0, R"(
      int $x = ?(@input:@int:@input / 2 + 1073741824), $r = 0, $y = @input;
      while (?($x:$x > 0:$x > 1:$x != 0)) {
        ?($r = $r + $x % 2:$r = $r + 1:$r = $r * 2 + $x % 2:if ($x % 2?(: == 1)) $r = $r + $y);
        ?(:$y = $y * 2;)
        $x = $x / ?(2:2:2:10);
      }
      #for i 0 ?(@input % 40:@size)
        $y = $y ?(*:/) 2;
      #end
      mix($r + $x);
      mix($y);)"},
    // Trips that all do the same, so that the first reaches a fixed point.
    {30, 1, R"(
      void $f(int $out[], int $in[], int $n, int $times) {
        int $carried = 0;
        #for repeat 0 $times
          ?(:$carried = 0;)
          #for i 0 $n
            $out[$i] = $in[$i?(: + 1)] * 3 + ?($i:$i:1:$repeat:$out[$i]:$carried:$out[$i + 1]);
            ?(::$carried = $carried + $in[$i];)
          #end
          ?(::::mix(1);)
        #end
        ?(:mix($carried);)
      }
      #use
      #let first @row
      $f($first, ?($first:@row:@row), @size, ?(@input % 5:@small));)"},
    // Only the last trip is seen, unless it is skipped or something is carried.
    {40, 1, R"(
      int $f(int $a[], int $n, int $seed) {
        #for i 0 $n
          $seed = $seed * 33 + $a[$i];
        #end
        ?(::::$a[0] = $a[0] + 1;)
        return $seed;
      }
      #use
      #let a @row
      int $last = @literal, $n = @size;
      while (?($n:$n > 0:$n > 2)) {
        ?(:::if ($n % 2 == 0) :if ($n > 1) )$last = $f($a, $n, ?(0:$n:7:$last));
        ?(:::$a[?(N:N + 1:$n)] = $last;)
        $n = $n - 1;
      }
      mix($last);)"},
    // Searches and sorts, whose loops end on the data.
    {5, 2, R"(
      #let a @row
      int $n = @size;
      #for i 1 $n
        int $key = $a[$i], $j = $i - 1;
        while ($j >= 0 && $a[$j] ?(>:<:>=) $key) {
          $a[$j + 1] = $a[$j];
          $j = $j - 1;
        }
        $a[$j + 1] = $key;
      #end
      int $low = 0, $high = $n;
      while ($low < $high) {
        int $middle = ($low + $high) / 2;
        if ($a[$middle] < @input) $low = $middle + 1; else $high = $middle;
      }
      mix($low);)"},
    // A product modulo a number, by doubling in a loop.
    {900, 0, R"(
      #let m ?(7:1000:998244353:1000000007:1073741824:1073741825:2000000011)
      int $f(int $a, int $b) {
        int $r = ?(0:0:0:5:-1);
        while ($b?(: > 0: != 0)) {
          if ($b % 2?(: == 1)) $r = ($r ?(+:+:+:-) $a) % $m;
          $a = ?($a * 2:($a + $a))?( % $m: % $m: % $m:);
          $b = $b / 2;
        }
        return $r?(::: + $a);
      }
      #use
      mix($f(@input, @input));
      mix($f(?($m - 1:$m:@input % $m), ?(2147483647:@input / 2 + 1073741824)));
      mix($f((@input / 2 + 1073741824) % $m, @size));)"},
};

llvm::ArrayRef<Pattern> mlir::sysy::generator::getLoopPatterns() {
  return kPatterns;
}
