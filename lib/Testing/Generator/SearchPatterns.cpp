//===- SearchPatterns.cpp - Loops that data steers ------------------------===//
//
// Merges, stacks, sorts, shifts, relaxations and the like, with near misses.
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"

using namespace mlir::sysy::generator;

static constexpr Pattern kPatterns[] = {
    // A relaxation that is repeated, perhaps with a change that is no store.
    {900, 0, R"(
      int $cost[12], $from[16], $to[16];
      #use
      int $count = 0, $limit = @input % 4, $n = @input % 3 + 12;
      #for e 0 16
        $from[$e] = ($e * 5 + @small) % 12;
        $to[$e] = $e * $e % 11;
        $cost[$e % 12] = $e * 37 % 50;
      #end
      int $pass = @input % 4 + 6;
      while ($pass > 0) {
        #for e 0 $n
          int $offer = $cost[$from[$e]] + ?($e % 3:$limit:-1:1);
          if (?(:$from[$e] != 3 && )$offer < $cost[$to[$e]]) {
            $cost[$to[$e]] = $offer;
            ?(:$count = $count + 1;)
          }
        #end
        ?(::$limit = $limit - 1;:$count = $count + 2;:if ($limit > -3) $limit = $limit - 1;:mix($count);)
        $pass = $pass - 1;
      }
      #for v 0 12
        mix($cost[$v] + $count + $limit);
      #end)"},
    // A record behind a guard, which may be all that keeps its load in range.
    {200, 0, R"(
      #let t @type
      int $done[24];
      $t $key[?(24:24:20)];
      #use
      $done[20] = 1; $done[21] = 1; $done[22] = 1; $done[23] = 1;
      #for i 0 20
        $done[$i] = ($i * 7 + @input) % 3;
        $key[$i] = ($i * 13 + @small) % 17;
      #end
      $t $least = ?(100:5);
      int $at = -1;
      #for i 0 zero+24
        #let update ?({ $least = $key[$i]; $at = $i; }:$least = $key[$i];:$key[$i] = $least;)
        #let beats $key[$i] ?(<:>:<=) $least
        ?(if (!$done[$i] && $beats) $update:if ($done[$i] == 0) { if ($beats) $update }:if ($done[$i]) {} else if ($beats) $update:if (!$done[$i]) { if ($beats) $update else $at = $at + 1; })
      #end
      mix($at);
      #observe $t $least + $key[3])"},
    // A merge, whose places are also compared, counted and kept.
    {400, 0, R"(
      int $a[40], $b[40][?(3:1:4)], $out[48];
      #use
      int $mid = @input % 6 + 10, $end = @input % 5 + 30;
      #for i 0 40
        $a[$i] = ($i * 11 + @small) % 23;
        $b[$i][0] = $i * 5 % 19;
      #end
      int $l = ?(0:zero+1), $r = $mid, $k = 0;
      #let right ?($a[$r]:$b[$r][0])
      while (?($k < $end - 1:$l < $mid && $r < $end)) {
        if ($r >= $end || ($l < $mid && $a[$l] ?(<=:<:>=) $right)) {
          $out[$k] = $a[$l];
          $l = $l + 1;
        } else {
          $out[$k] = $right;
          $r = $r + 1;
        }
        ?(:::if ($out[$k] == 7) mix($r - $l);:if ($l + huge < $r) mix(1);)
        $k = $k + 1;
      }
      mix($l * 100 + $r);
      #for i 0 $k
        mix($out[$i]);
      #end)"},
    // A stack machine, with a place that wraps while it is not used.
    {600, 0, R"(
      int $code[48], $stack[64];
      #use
      #for i 0 48
        $code[$i] = ($i * $i * 4099 + $i * 21 + @small) ?(::- 30000) ;
      #end
      int $pc = 0, $sp = 1, $far = 0, $n = @input % 4 + 40;
      $stack[0] = @input;
      while ($pc < $n) {
        int $word = $code[$pc], $op = $word % 4;
        $pc = $pc + 1;
        if ($op == 0) {
          $stack[$sp] = $code[$pc];
          $sp = $sp + 1;
          $pc = $pc + 1;
        } else if ($op == 1 && $sp > 1) {
          $sp = $sp - 1;
          $stack[$sp - 1] = $stack[$sp - 1] ?(+:*:-) $stack[$sp];
        } else if ($op == 2) {
          $stack[$sp - 1] = $code[$word / 16 % 32] + $word / 512 + $word % 8;
        } else {
          if ($stack[$sp - 1] ?(<=:>) 5) $pc = $pc + 1;
          $far = $far + ?(1:huge:1073741824);
        }
        ?(:if ($far >= 0 && $far < 48) mix($code[$far]);)
      }
      mix($stack[$sp - 1] + $sp * 64 + $pc + $far);)"},
    // Sorts by exchange and by insertion.
    {1500, 0, R"(
      #let t @type
      $t $a[?(40:24)];
      #use
      int $n = @input % 4 + 19, $moves = 0;
      #for i 0 24
        $a[$i] = ($i * 29 + @input % 7) % 31;
      #end
      #for i 0 $n-?(1:12)
        #for j 0 $n-$i-1
          if ($a[$j] ?(>:<) $a[$j + 1]) {
            $t $held = $a[$j];
            $a[$j] = $a[$j + 1];
            $a[$j + 1] = $held;
            $moves = $moves + 1;
          }
        #end
      #end
      #for i 1 $n
        $t $key = $a[$i];
        int $j = $i - 1, $far = ?(0:huge - 2:lowest + 1);
        while ($j ?(>= 0:> -1:!= -1:> zero) && $a[$j] ?(>:<=) $key) {
          $a[$j + 1] = $a[$j];
          $j = $j - 1;
          $far = $far ?(+:-) 1;
          ?(::if ($far < zero) break;)
        }
        $a[$j + 1] = $key;
        $moves = $moves * 3 + $j + $far;
      #end
      mix($moves);
      #observe $t $a[2] - $a[9] * $a[17])"},
    // The way down a heap.
    {300, 0, R"(
      int $heap[40];
      #use
      int $size = @input % 4 + 33;
      #for i 0 40
        $heap[$i] = ($i * 17 + @small) % 29;
      #end
      #for start 0 ?(4:9)
        int $root = $start;
        while (2 * $root + 1 < $size) {
          int $child = 2 * $root + 1;
          if ($child + 1 < $size && $heap[$child] ?(<:>=) $heap[$child + 1]) $child = $child + ?(1:1:2);
          if ($heap[$root] ?(>=:==) $heap[$child]) break;
          int $held = $heap[$root];
          $heap[$root] = $heap[$child];
          $heap[$child] = $held;
          $root = $child;
        }
        mix($root + $heap[$start]);
      #end)"},
    // Bits of a word, by divisors that double until they wrap, or are listed.
    {400, 0, R"(
      int $power[34];
      #use
      int $bit = ?(1:1:4:3), $word = ?(@input:@edge:@input * 7919), $i = 0;
      $power[0] = 1;
      while ($i < zero + ?(12:31:32) && $bit != 0 && $bit != -1) {
        $power[$i + 1] = $power[$i] * 2;
        #let by ?($bit:$power[$i]:$power[$i * 5 % ($i + 1)])
        ?(mix(($word + $i) / $by);:mix($word % $by);:if ($word / $by % 2 == 1) mix($i);:mix($word / $by % 2);)
        $bit = $bit * 2;
        $i = $i + 1;
      })"},
    // Copies and shifts of any alignment, which may read what they have
    // written.
    {500, 0, R"(
      #let t @type
      $t $a[90], $b[91];
      #use
      int $n = @input % 20 + ?(36:20), $from = @input % 5 + 5, $to = @input % 6 + 6;
      #for i 0 90
        $a[$i] = $i * @small - 40;
      #end
      #let into ?($a:$a:$b)
      int $up = 0, $down = $n;
      while ($up < $n) {
        $into[$up + ?($to:$from - 1:$from + 3:$from + 4:1)] = $a[$up + $from];
        $up = $up + 1;
      }
      while ($down > ?(0:$to)) {
        $a[$down + ?($to:$from + 1:$from + 2)] = $into[$down + $from];
        $down = $down - 1;
      }
      $t $total = 0;
      #for i 0 90
        $total = $a[$i] * ($i % 7) + $b[$i] * $i - $total;
      #end
      #observe $t $total)"},
    // A substitution, whose rows may write what the next have in common.
    {900, 0, R"(
      float $a[26][26], $x[26];
      #use
      int $n = @input % 4 + 18;
      #for i 0 26
        $x[$i] = $i % 5;
        #for j 0 26
          $a[$i][$j] = ($i * 3 + $j) % 7 * 0.03125;
        #end
      #end
      #for j ?(1:2) $n
        float $sum = ?($x[$j]:$x[$j]:$a[3][$j]:1:1:$x[$j - 1]);
        ?(::$x[$j] = 2;:$a[$j][1] = 0.5;)
        #for k ?(0:0:3) $j?(::::+1:-1)
          $sum = $sum - $a[?($j:$j:$k:3)][$k] * $x[$k?(::::: + 1)];
        #end
        ?(:::::if ($j == $n - 1) $x[0] = $sum; else :if ($j == 9) $x[0] = $sum; else )$x[$j?(:::::: - 1: + 1)] = $sum / 4;
      #end
      float $total = 0;
      #for i 0 26
        $total = $x[$i] - $total;
      #end
      #observe float $total)"},
    // The same on a row that moves, and runs on into the next.
    {900, 0, R"(
      float $a[64][?(1:2:32)];
      void $solve(float $x[], int $j) {
        float $sum = 1;
        int $k = 0;
        while ($k < $j) {
          $sum = $sum - $x[$k] * 0.25;
          $k = $k + 1;
        }
        $x[$j] = $sum;
      }
      #use
      #for j 0 zero+24
        $solve($a[?($j:24 - $j:0)], $j);
      #end
      float $total = 0;
      #for i 0 64
        $total = $a[$i][0] - $total;
      #end
      #observe float $total)"},
    // An elimination, whose guard may keep two rows apart, and records of
    // three.
    {1200, 0, R"(
      int $m[9][?(12:3:7)];
      #use
      int $pivot = @input % 4 + 4, $n = zero + 3;
      #for r 0 9
        #for c 0 3
          $m[$r][$c] = $r * $c + @small;
        #end
      #end
      #for r 0 zero+8
        if ($r ?(!=:!=:==) $pivot?(:: + 1)) {
          #for c 0 $n
            $m[$r][$c] = $m[$r][$c] - 3 * $m[$pivot][$c];
            $m[$r][$c] = $m[$r][$c] + $m[$pivot][$c] * $pivot * $n;
          #end
        }
        $m[zero][2] = $r;
        $m[$m[zero][2] % 2][?(0:1:2)] = 1;
        mix($m[zero][2] + $m[$r][1]);
      #end)"},
};

llvm::ArrayRef<Pattern> mlir::sysy::generator::getSearchPatterns() {
  return kPatterns;
}
