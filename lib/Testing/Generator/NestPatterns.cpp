//===- NestPatterns.cpp - The classic loop nests --------------------------===//

#include "Patterns.h"

using namespace mlir::sysy::generator;

static constexpr Pattern kPatterns[] = {
    // A matrix product by dot products, perhaps written over an operand.
    {3, 3, R"(
      void $f(int $n, int $a[][@columns], int $b[][@columns], int $c[][@columns]) {
        #for i 0 $n
          #for j ?(0:0:0:$i) $n
            int $sum = ?(0:0:$c[$i][$j]:$j);
            #for k 0 ?($n:$n:$n:$i:$j)
              #let guard if ($a[$i][$k] * $b[$k][$j] % 2 == 0)
              ?(::$guard )$sum = $sum?(::: * 3) + $a[$i][$k] * $b[?($k][$j:$k][$j:$j][$k)];
            #end
            $c[?($i][$j:$i][$j:$j][$i:$i][$j + 1)] = $sum;
          #end
        #end
      }
      #use
      $f(@size, @matrix, @matrix, @matrix);)"},
    // A matrix product by rows, which skips some of them.
    {3, 3, R"(
      void $f(int $n, int $a[][@columns], int $b[][@columns], int $c[][@columns]) {
        #for k 0 $n
          #for i 0 $n
            if (?($a[$i][$k] == ?(0:1):$a[$i][$k] % 2:$i == $k:0)) {
              #continue
            }
            #for j 0 $n
              $c[$i][$j] = $c[$i][$j] ?(+:*) $a[$i][$k] ?(*:+) $b[$k][$j];
            #end
          #end
        #end
      }
      #use
      $f(@size, @matrix, @matrix, @matrix);
      ?(:$f(@size, @matrix, @matrix, @matrix);))"},
    // All shortest paths, with its loops in any order.
    {3, 3, R"(
      #let d @matrix
      int $n = @size;
      #for x 0 $n
        #for y 0 $n
          #for z 0 $n
            #let k ?($x:$x:$z)
            #let path $d[$y][$k] + $d[$k][?($z:$x)]
            if ($path < $d[$y][$z]) $d[$y][$z] = $path;
          #end
        #end
      #end)"},
    // A walk down the columns, with a dependence in any direction.
    {3, 2, R"(
      #let a @matrix
      #let b ?($a:$a:@matrix)
      int $n = @size, $total = 0;
      #for j 1 $n
        #for i 1 ?($n:N)
          $a[$i][$j] = $b[$i?(: - 1: + 1)][$j?(: - 1: + 1)] * 3 + ?($i:$j:1);
          ?(::$total = $total?(: * 3) + $b[$i][$j];)
        #end
      #end
      mix($total);)"},
    // A stencil, in place or not, repeated.
    {9, 2, R"(
      void $f(int $n, int $in[][@columns], int $out[][@columns]) {
        #for i 1 $n
          #for j 1 $n
            $out[$i][$j] = ($in[$i - 1][$j] + $in[$i + 1][$j?(: - 1)] + $in[$i][$j - 1] + $in[$i][$j + 1]) ?(/ 4:- $in[$i][$j]);
          #end
        #end
      }
      #use
      #let a @matrix
      #for t 0 ?(1:2:3)
        $f(@size, $a, ?($a:@matrix:@matrix));
      #end)"},
    // A convolution on linearised subscripts, with tests of the border.
    {40, 2, R"(
      void $f(int $in[], int $out[], int $weights[], int $n) {
        #let width ?(2:3:3:4)
        #for r 0 $n
          #for c 0 $n
            int $sum = 0;
            #for y 0 $width
              int $row = $r + $y - ?(1:$width / 2);
              #for x 0 $width
                int $column = $c + $x - 1;
                if ($row >= 0 && $row ?(<:<:<=) $n && $column ?(>=:>=:>) 0 && $column ?(<:<:<=) $n) {
                  $sum = $sum + $in[$row * $n + $column] * $weights[$y * $width + $x];
                }
              #end
            #end
            $out[$r * $n + $c] = $sum;
          #end
        #end
      }
      #use
      $f(@vector, @vector, @vector, @size);)"},
    // A transposition of a flat array, whose rows may run into each other.
    {4, 2, R"(
      #let a @vector
      #let b ?($a:@vector)
      int $rows = @size, $columns = @size;
      #for i 0 $rows
        #for j 0 $columns?(:::+1)
          if ($i ?(<:>:==:<=) $j?(: + 1: - 100)) {
            #continue
          }
          int $held = $a[$i * $columns + $j];
          $b[$j * $rows + $i] = $held + ?(0:1);
          ?(:$a[$i * $columns + $j] = $b[$j * ?($rows:$columns) + $i + 1];)
        #end
      #end)"},
    // Neighbouring loops, and statements in one loop, that feed each other.
    {8, 1, R"(
      #let a @row
      #let b @row
      #let c @row
      int $n = @size;
      #for i 1 $n
        $a[$i] = $b[$i?(: - 1: + 1)] + $i;
        ?(:$b[$i] = $a[$i?(: - 1: + 1)] * 2;)
      #end
      #for j 1 ?($n:$n:$n+1)
        $c[$j] = $a[$j?(:: - 1: + 1)] - $c[$j?(: - 1)];
      #end)"},
    // A table filled by dynamic programming.
    {4, 2, R"(
      #let best @vector
      #let weight @row
      #for i 0 @size
        int $w = $weight[$i] % 3 + 2;
        #for j $w N*?(1:2)
          if ($best[$j - $w] + $i > $best[$j]) $best[$j] = $best[$j - $w] + $i;
        #end
      #end)"},
    // A loop on a test that is invariant, or changes once, or splits its range.
    {6, 2, R"(
      #let a @matrix
      int $mode = @input % 3, $n = @size, $edge = ?(@input:@input % 9:$n / 2:2147483647);
      #for i 0 $n
        #for j ?(0:1) $n
          if (?($mode:$mode > 0:$a[?(0:$i)][1] > 0:$j ?(<:<=:>:>=:==:!=) $edge:$j + $edge < $i:$j - $edge >= 0)) {
            $a[$i][$j] = ?($j:$a[$j][$i]:-$a[$i][$j]) - 1;
            ?(:::$mode = $mode - 1;:$edge = $edge + 1;)
          } else {
            $a[$i][$j] = $a[$i][$j] + $i;
          }
        #end
      #end)"},
    // A guarded inner loop, whose surroundings feed the next trip's guard.
    {5, 2, R"(
      #let a @matrix
      #let c @matrix
      #let flags @row
      int $n = @size;
      #for k 0 $n
        if ($flags[$k] % ?(7:2:3) ?(!=:==) 0) {
          ?(:$flags[$k + 1] = $flags[$k + 1] ?(* 0:+ 1);:$flags[$k] = $k;)
          #for j 0 $n
            $c[?(0:N + 1)][$j] = $c[?(0:N + 1)][$j] + $a[$k][$j];
          #end
          ?(:$flags[N + 1] = $flags[N + 1] * 3 + $k;)
        ?(:} else {)
          ?(:$flags[$k + ?(0:1)] = 1;)
        }
        ?(:$flags[N + 1] = $flags[N + 1] * 5 + 1;)
      #end)"},
    // Sums down the columns of an array that is wider than a strip or a tile.
    {9000, 0, R"(
      #let height ?(200:300:1000)
      int $table[$height][?(1100:1280:2100)], $out[2100];
      #use
      int $rows = @input % 2 + 3, $width = @input % 40 + 1030, $total = 0;
      #for j 0 $width
        $table[$j % 3][$j] = $j + @input;
      #end
      #for j ?(0:0:5) $width
        int $sum = ?(0:$j:$out[$j]);
        ?(:int $before = $out[$j?(: + 1)];)
        #for i 0 $rows
          $sum = $sum?(: * 3) + $table[$i][$j];
          ?(::$total = $total + $table[$i][$j?(: + 1)];)
        #end
        ?($out[$j] = $sum:$out[$j] = $sum / 3:$total = $total ?(+:* 3 +) $sum:$out[$j / 2] = $sum);
      #end
      #for j 0 $width
        $total = $total * 3 + $out[$j];
      #end
      mix($total);)"},
    // A transposition that takes several tiles, perhaps in place.
    {9000, 0, R"(
      int $from[400][?(400:512)], $to[400][400];
      #use
      int $rows = @input % 3 + 6, $columns = @input % 20 + 150, $total = 0;
      #let target ?($to:$to:$from)
      #for j 0 $columns
        $from[$j][$j % 8] = $j + @input;
      #end
      #for i ?(0:1) $rows
        int $sum = ?(0:$i);
        #for j ?(0:3) $columns
          $target[$i?(: + 1)][$j] = $from[$j][$i] + ?($i:$sum:$target[$i][$j + 1]);
          ?(:$sum = $sum?(: * 3) + $from[$j][$i];:$total = $total + $from[$j + 1][$i];)
        #end
        ?(:$to[399][$i] = $sum;)
      #end
      #for i 0 10
        #for j 0 $columns
          $total = $total * 3 + $target[$i][$j];
        #end
      #end
      mix($total + $to[399][2]);)"},
    // Loops with the same bounds, which may be fused.
    {8, 1, R"(
      #let a @vector
      #let b @vector
      int $n = @size, $i = 1, $j = 1, $sum = 0, $other = 0;
      while ($i < $n) {
        $a[$i] = $b[$i?(: - 1: + 1)] * 3 + ?($i:$a[$i - 1]);
        ?(:$sum = $sum + $a[$i];)
        $i = $i + 1;
      }
      while ($j < $n) {
        ?($other:$b[$j?(: - 1: + 1)]:$a[$j?(: + 1)]) = $other * 3 + $a[$j?(: - 1: + 1: + 2)] + ?(1:$j:$sum);
        $j = $j + 1;
      }
      mix($sum + $other);)"},
    // A sum under a test of the data, which may also guard its subscript.
    {4, 2, R"(
      #let a @vector
      #let b @vector
      int $sum = @input;
      #for i 0 ?(N*N:@size)
        #let x $a[$i]
        #let guarded if ($x >= 0 && $x < N) $sum = $sum + $b[$x]
        #let term ?($x:$x * $i:$i:1:$b[$i]:$sum:$b[$i % 4])
        ?(if ($x ?(% 2 == 0:> 0:< $i:!= 0:== 0)) $sum = $sum ?(+:-) $term:$guarded:if ($x > 1) {} else $sum = $term + $sum);
      #end
      mix($sum);)"},
    // An inner loop that gives the same each time, unless its input changes.
    {5, 2, R"(
      #let a @row
      #let b ?(@vector:@row:$a)
      int $n = @size, $m = @size, $k = @input % 3;
      #for i 0 $m
        int $sum = ?(0:$k:$i);
        #for j 0 ?($n:$n:$i)
          $sum = $sum * 3 + $a[$j?(: + $m - $m)]?(:: + $k);
        #end
        $b[$i] = $sum + $i;
        ?(::$k = $k + 1;)
      #end)"},
    // A flag or a counter that stops changing after the first trip, or seems
    // to.
    {6, 2, R"(
      #let a @row
      int $n = @size, $first = ?(1:@input % 2), $j = ?(0:@size), $sum = 0, $top = @input % 9;
      #for i 0 @size
        if ($first ?(==:>=) 1) $sum = $sum + 7; else $sum = $sum * 3 + $a[$i];
        $first = ?(0:$top:$first - 1:$i % 2);
        while ($j < ?($n:$n:$i)) {
          $a[$j] = $a[$j] + $i + 1;
          $j = $j + 1;
        }
        ?(::$j = $j / 2;)
      #end
      mix($sum + $first * 5 + $j);)"},
    // A guarded cell whose subscript another access of the trip vouches for.
    {6, 1, R"(
      void $f(int $a[], int $b[], int $n, int $k) {
        #for i 0 $n
          if ($b[$i] % 2 ?(==:!=) 0?(: && $k > 1)) $a[$k] = $a[$k] + $i;
          ?($b[$i] = $b[$i] + $a[$k]:$a[?($i:1)] = $i + $b[$k]:mix($b[$k]));
        #end
      }
      #use
      #let first @row
      $f($first, ?(@row:$first), @size, ?(@size:1));)"},
    // Rows a power of two apart, which may be padded unless their layout shows.
    {6, 2, R"(
      int $wide[N + 2][?(256:512:1024)];
      int $first(int $row[]) {
        return $row[0] + $row[N];
      }
      #use
      #for j 0 N
        #for i 0 @size
          $wide[$i][$j] = $wide[$i + 1][$j] + $i * $j + @input;
        #end
      #end
      #for i 0 N
        mix(?($wide[$i][$i] + $wide[0][$i]:$first($wide[$i])));
      #end)"},
    // A triangular update of a flat array in place, from rows above or below.
    {4, 3, R"(
      #let b @vector
      int $n = @size, $width = $n ?(:: - $n / 2);
      #for x 0 $n
        int $r = ?($x:$n - 1 - $x);
        #for c 0 $n
          int $sum = $b[$r * $width + $c];
          #for k ?(0:$r+1:0) ?($r:$n:$r+1)
            $sum = $sum + $b[$k * $width + $c?(::: + 1)] * ($k + 1);
          #end
          $b[$r * $width + $c] = $sum;
        #end
      #end)"},
};

llvm::ArrayRef<Pattern> mlir::sysy::generator::getNestPatterns() {
  return kPatterns;
}
