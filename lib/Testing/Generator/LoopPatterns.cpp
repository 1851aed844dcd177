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
    // A cell in a loop that ends on the data, and so is not counted.
    {8, 1, R"(
      #let a @row
      #let b ?(@vector:@row:$a)
      int $i = 0, $k = @size;
      while ($i < N && $b[$i] ?(!= 77:% 5 != 0)) {
        ?(:if ($b[$i] % 2) )$a[?($k:1)] = $a[?($k:1)] * 3 + $b[$i];
        ?(::$a[?($i:$k + 1:0)] = $i;:if ($a[$k] % 4 == 0) break;)
        $i = $i + 1;
      }
      mix($i);)"},
    // Fills and copies of known alignment, which may go two elements at a time.
    {200, 0, R"(
      int $to[48], $from[48];
      #use
      int $i = 0, $n = @size % 9 + 30, $x = @input, $sum = 0;
      while ($i < 44) {
        $from[$i] = $x * $i;
        $i = $i + 1;
      }
      $i = ?(0:2:1);
      while ($i < $n) {
        ?($to:$to:$from)[$i?(: + 1: + 2)] = ?($from[$i]:$from[$i + ?(1:2)]:$x:0);
        $i = $i + 1;
      }
      #for j 0 48
        $sum = $sum * 3 + $to[$j] - $from[$j];
      #end
      mix($sum);)"},
    // The usual ways to write and, or and xor, with small slips.
    {900, 0, R"(
      int $f(int $a, int $b) {
        int $result = 0, $power = 1, $left = ?(32:31:30:16);
        while (?($left > 0:$a || $b:$a > 0 || $b > 0:$a && $b)) {
          #let x $a % 2
          #let y $b % 2
          if (?($x != $y:$x == 1 && $y == 1:$x || $y:$x == $y:$x > $y:($x + $y) % 2)) $result = $result + ?($power:1);
          $a = $a / 2;
          $b = $b / 2;
          $power = $power * 2;
          $left = $left - 1;
        }
        return $result;
      }
      #use
      mix($f(@input, @input));
      mix($f(@input / 2 + 1073741824, ?(@input:-2147483647 - 1:2147483647)));)"},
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
    // A loop without a counter, whose test still needs only constants.
    {200, 0, R"(
      int $x = @input, $bit = ?(1:1:3:@small), $sum = 0;
      while (?($bit < 256:$bit <= 1000:$bit > 0:$bit % 1024 != 0:$bit < 100 + $x % 9)) {
        ?($sum = $sum + $x / $bit % 2:if ($x % $bit > 1) $sum = $sum * 3 + 1:$sum = $sum + $bit);
        $bit = $bit * ?(2:2:4:10);
        ?(::if ($sum % 7 == 3) $bit = $bit * 2;:if ($sum == 5) continue;)
      }
      mix($sum + $bit);)"},
    // A guarded subscript that is a sum, and may wrap where it is not used.
    {10, 1, R"(
      void $f(int $a[], int $b[], int $n, int $shift, int $back) {
        #for i 0 $n
          int $at = $i + $shift?(: - $back);
          if ($at >= 0 && $at < N?(: && $b[$i] > 0: && $b[$i] % 2 == 0)) $a[$at] = $a[$at] * 3 + $i;
        #end
      }
      #use
      #let far ?(@input % 5:2147483647 - @size:-2147483647:@input)
      $f(@row, @row, @size, $far, ?(@input % 3:-2147483647:2147483647));)"},
    // Two tests of the data, which may become one and then a choice.
    {8, 1, R"(
      #let a @row
      #let b @row
      int $count = 0, $k = @input % 9;
      #for i 0 @size
        int $x = $a[$i], $y = $b[$i];
        if ($x ?(>:<:==) $k ?(&&:||) ?($y:$y + $x:$x) ?(<:>:!=) ?($k:1:$x)) ?($count = $count + 1:$a[$i] = $y:$count = $y);
        ?(:else $count = $count - $x;)
      #end
      mix($count);)"},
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
    // A list in parallel arrays, which may become records unless one is passed.
    {400, 0, R"(
      int $next[?(4096:5000)], $key[?(4096:4500:8000)], $mark[4096];
      int $peek(int $a[], int $at) {
        return $a[$at] + $a[$at + 1];
      }
      #use
      int $n = @size + 2, $sum = 0;
      #for i 1 $n
        $next[$i * 97] = ($i - 1) * 97;
        $key[$i * 97] = $i + @input;
      #end
      $key[4095] = 3;
      #for i 0 3
        int $p = $next[($n - 1) * 97];
        while ($p != 0) {
          $sum = $sum * 3 + $key[$p?(: + 1)] ?(+ $mark[$p]:+ $next[$p]:);
          ?($mark[$p] = $sum:$key[$p] = $i:$key[$p + 1] = $sum);
          $p = $next[$p];
        }
      #end
      mix($sum + $key[4095] + ?($mark[97]:$peek($key, 97):$peek($next, 193)));)"},
    // A local table that constants fill, unless an input or a later store does.
    {150, 0, R"(
      int $f(int $x, int $n) {
        int $table[12] = {?(1:1, 2, 3:$n)}, $other[4] = {2, @small};
        ?(:if ($x % 5 == 0) return $n;)
        #for i 1 12
          $table[$i] = $table[$i - 1] * ?(2:$other[$i % 2]:@literal) + ?($i:1:$n);
          ?(:::if ($i == 7) break;)
        #end
        int $r = $table[$n % 12];
        ?(::$table[3] = 5;:$other[$n % 4] = 1;)
        return $r + $table[($x % 12 + 12) % 12] + $other[$n % 4];
      }
      #use
      mix($f(@input, @size));
      mix($f(@int, @size));)"},
    // A local array that only some paths need.
    {60, 0, R"(
      int $f(int $x, int $n) {
        int $seen[8] = {?(:3, 1:$n)};
        if ($x % 3 == 0) return ?($n:$n:$seen[$n % 8]);
        if ($n > 2) {
          ?(:if ($x > 9) return 4;)
          $seen[$n % 8] = $x;
          $n = $seen[($x % 8 + 8) % 8] + $seen[1];
        ?(:} else {)
          ?(:$seen[1] = 9;)
        }
        return $n + ?(0:0:$seen[1]);
      }
      #use
      #for i 0 4
        mix($f(@input + $i, @size));
      #end)"},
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
    // Two bounds, or a test of the counter plus an invariant.
    {6, 1, R"(
      int $n = @size, $gap = @size, $i = 0, $far = ?(0:0:2147483645:@input);
      #let a @vector
      while (?($i < $n && $i < $gap + 1:$i <= $gap && $i <= $n:$i + $gap < $n:$i - $gap <= $n:$i < $n && $i < $far + 5:$i < $n && $i + $far < $far + 4)) {
        $a[$i] = $a[$i + $gap] + $i;
        $i = $i + ?(1:1:2);
      }
      mix($i);)"},
    // A short sort by insertion, whose loops have known bounds and early exits.
    {300, 0, R"(
      int $w[6] = {};
      #for i 0 ?(3:5:6)
        int $x = @row[$i % 3] + $i * @input, $k = $i;
        while ($k > 0 && $w[$k - 1] ?(>:<=) $x) {
          $w[$k] = $w[$k - 1];
          $k = $k - 1;
          ?(:if ($x % 5 == 0) break;:if ($x % 5 == 0) continue;)
        }
        $w[$k] = $x;
      #end
      mix($w[0] + $w[2] * 3 + $w[4] * 7);)"},
    // A loop whose work hangs on a cell that only the work may change.
    {6, 2, R"(
      #let a @matrix
      int $n = @size, $k = @size, $count = 0;
      #for i 0 $n
        #for j 0 $n
          ?(:::$count = $count + 1;:$a[$i][$j] = $a[$i][$j] + 1;)
          if ($a[$i][$k] % 2 ?(!=:==) 0 ?(&&:&&:||) $a[$k][$j] % 3) {
            $a[$i][$j] = $a[$i][$j] + 1;
            $count = $count + $j;
          }
        #end
      #end
      mix($count);)"},
    // A table that is set up before it is used, or just after.
    {100, 0, R"(
      int $table[9]?(: = {1, 2});
      #use
      ?(::mix($table[@input % 2 + 1]);)
      $table[0] = ?(1:1:@input);
      #for i 1 9
        $table[$i] = $table[$i - 1] * 2 + ?(0:$table[$i]);
      #end
      ?(::$table[@input % 2 + 3] = 5;)
      mix($table[3] + $table[8]);)"},
    // A window round a value, whose ends may wrap.
    {30, 1, R"(
      #for i 0 @size
        int $centre = $i + ?(0:0:@input:2147483640), $k = $centre - 1, $s = 0;
        while ($k < $centre + ?(2:3)) { $s = $s * 3 + $k; $k = $k + 1; }
        mix($s);
      #end)"},
};

llvm::ArrayRef<Pattern> mlir::sysy::generator::getLoopPatterns() {
  return kPatterns;
}
