//===- RareNestPatterns.cpp - Idioms of the loop passes that seldom fire --===//
//
// Most of these passes weigh a loop by its arrays, so a pattern brings arrays
// of the size that its pass wants, and runs over a corner of them.
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"

using namespace mlir::sysy::generator;

static constexpr Pattern kPatterns[] = {
    // Tiling: a transposition of several strips, which may feed itself.
    {8000, 0, R"(
      #let t @type
      $t $from[?(600:1100)][?(96:64:128:256:160)], $to[?(12:600)][?(600:1100)], $ends[12];
      #use
      int $rows = @input % 3 + 5, $columns = @input % 20 + ?(150:270:40:128);
      #for j 0 $columns+2
        $from[$j][$j % 5] = $j + @input;
      #end
      ?(:putf("%d ", $rows);)
      #for i ?(0:1) $rows
        $t $sum = ?(0:$i:$ends[$i]);
        #for j ?(1:3) $columns
          #let other ?($j:$from[$j + 1][$i]:$to[$i][$j ?(-:+) 1]:$to[$i + 1][$j ?(-:+) 1]:$sum)
          $to[$i?(: + 1)][$j] = $from[$j?(: + 1: - 1)][$i?(: + 1)] ?(+:-) $other;
          ?(:$sum = $sum + $from[$j][$i];:$from[$j?(: + 1: - 1)][$i + 1] = $j;)
          #noise
        #end
        ?(:$ends[$i?(: + 1)] = $sum;)
      #end
      $t $total = $ends[2];
      #for i 0 $rows
        #for j 0 $columns
          $total = $to[$i][$j] * ($i + $j) - $total;
        #end
      #end
      #observe $t $total)"},
    // Tiling and jamming: a product whose rows are reused, on arrays that may
    // be the same.
    {9000, 0, R"(
      #let width ?(1000:1024:600)
      int $x[40][$width], $y[$width][$width], $z[40][$width];
      void $f(int $a[][$width], int $b[][$width], int $c[][$width], int $n, int $m, int $p) {
        #for i ?(0:1) $n
          ?(:$c[$i][0] = $c[$i][0] + $i;)
          #for k 1 $m
            #for j 1 $p
              $c[$i][$j] = $c[?($i:$i:$i + 1)][$j?(: - 1: + 1)] ?(+:* 3 +) $a[$i][$k] * $b[$k?(: - 1)][$j];
              #noise
            #end
          #end
        #end
      }
      #use
      int $n = zero + ?(5:@input % 3 + 4), $m = zero + ?(19:@input % 9 + 12), $p = zero + ?(7:@input % 4 + 6);
      #for i 0 $m
        #for j 0 $m
          $x[$i][$j] = $i - $j * @input;
          $y[$i][$j] = $i * $j + @input;
        #end
      #end
      $f($x, $y, ?($z:$z:$x:$y), $n, $m, $p);
      ?(:$f($z, ?($y:$x), ?($x:$z), $p, $n, $n);)
      #for i 0 9
        #for j 0 9
          mix($x[$i][$j] + $y[$i][$j] * 3 + $z[$i][$j] * 5);
        #end
      #end)"},
    // Interchange: a walk down the columns, with values that live between the
    // loops, and a dependence in any direction.
    {8, 2, R"(
      #let t @type
      #let shape [?(600:300:1500)][?(300:256:1200)]
      $t $a$shape, $b$shape, $out[1500];
      #use
      int $n = ?(size:zero + N), $m = ?(size:zero + N:$n);
      $t $total = 0;
      #for i 0 N+1
        #for j 0 N+1
          $a[$i][$j] = $i * @small - $j * @input;
        #end
      #end
      #for j 1 $n
        $t $sum = ?(0:$j:$out[$j]), $scale = ?(2:$j:$a[0][$j]:$out[$j - 1]);
        #for i 1 $m
          #let near [$i?(: - 1: + 1)][$j?(: - 1: + 1)]
          ?($b[$i][$j] = $a$near + $scale:$sum = $sum + $a$near:$a[$i][$j] = $a$near - $i:$b[$i][$j] = $b$near + $a[$i][$j]);
          ?(:$sum = $a[$i][$j] - $sum;:$total = $total + $a[$i][$j];:if ($a[$i][$j] > $sum) $sum = $a[$i][$j];)
          #noise
        #end
        ?($out[$j] = $sum;:$total = $total + $sum;:$a[?(0:1)][$j?(: + 1)] = $sum;:$out[$j / 2] = $sum;)
      #end
      #for i 0 N+1
        #for j 0 N+1
          $total = ($a[$i][$j] + $b[$i][$j] + $out[$j]) * ($i + 1) - $total;
        #end
      #end
      #observe $t $total)"},
    // Interchange: three loops in the wrong order.
    {5, 3, R"(
      int $cube[?(200:64)][?(64:40)][?(40:64)];
      #use
      int $n = ?(size:zero + N);
      #for x 1 $n
        #for y 1 $n
          #for z 1 ?($n:$n:$y)
            #let at [$z?(: - 1: + 1)][$y?(: - 1: + 1)][$x?(: - 1: + 1)]
            $cube[$z][$y][$x] = ?($cube[$z][$y][$x]:$cube$at) * 3 + $x - $y * $z + @input;
          #end
        #end
      #end
      #for i 0 N
        #for j 0 N
          mix($cube[$i][$j][($i + $j) % N] + $cube[$j][1][$i]);
        #end
      #end)"},
    // Fusion: a chain of loops over one range, each reading what the last
    // wrote, or what it has yet to write.
    {14, 1, R"(
      #let t @type
      $t $a[?(500:5000)], $b[500], $c[500];
      #use
      int $n = ?(size:zero + N) + ?(1:9), $first = ?(1:1:zero + 2);
      $t $sum = 0, $last = 1;
      #for i $first $n
        $a[$i] = ?($i * @input:$a[$i - 1] + $i:$b[$i + 1] + $i);
        ?(:$last = $a[$i] + 1;:$sum = $sum + $i;)
      #end
      #for j $first $n
        $b[$j?(: + 1: - 1)] = $a[$j?(: - 1: + 1)] ?(+:-) ?($j:$last:$b[$j - 1]);
        ?(:$a[$j?(: + 1: - 1)] = $j;:$sum = $sum + $a[$j];)
        #noise
      #end
      #for k $first $n?(:+1)
        $c[$k] = $b[$k?(: - 1: + 1: + 2: + 3)] + $a[$k?(: + 1)];
        $sum = $c[$k] * $k - $sum;
      #end
      #observe $t $sum + $last)"},
    // Fusion: two nests on parameters that may overlap.
    {8, 2, R"(
      void $f(int $n, int $a[][@columns], int $b[][@columns], int $c[][@columns]) {
        #for i 1 $n
          #for j 1 $n
            $b[$i][$j] = $a[$i?(: - 1: + 1)][$j] * 3 + ?($j:$b[$i][$j - 1]);
          #end
        #end
        #for i 1 $n
          #for j 1 $n
            $c[$i][$j] = $b[$i?(: - 1: + 1)][$j?(: - 1: + 1)] - ?($i:$a[$i][$j]);
          #end
        #end
      }
      #use
      $f(size, @matrix, @matrix, @matrix);
      ?(:$f(@size, @matrix, @matrix, @matrix);))"},
    // Skewing: a recurrence along each row that needs the rows round it, and a
    // running extreme of its values.
    {12, 2, R"(
      #let t @type
      $t $a[?(200:100:128)][?(200:128:1024)];
      #use
      int $n = ?(size:zero + N) + ?(5:2:8), $m = ?(size:zero + N) + ?(9:2:3:6);
      $t $best = ?(0:-1:@input), $sum = 0;
      #for i 0 $n+2
        #for j 0 $m+4
          $a[$i][$j] = $i * @small - $j * @input;
        #end
      #end
      #for i 1 $n
        ?(::$a[$i][0] = $a[$i - 1][?(0:2)];)
        #for j 1 $m
          #let near $a[$i?( - 1: - 1: + 1:)][$j?(: - 1: + 1: + 2: + 3)]
          $t $value = ($a[$i][$j - 1] * 3 + $near?(: - $a[$i - 1][$j])) / ?(7:5:-9);
          ?(:if ($value ?(>:<:>=) $best) $best = $value;:if ($best ?(<:>:<=) $value) $best = $value;)
          $a[$i][$j] = $value;
          ?(:::$sum = $sum + $value;)
          #noise
        #end
        ?(::$a[$i][?(0:$m)] = $best;)
      #end
      #for i 0 $n
        #for j 0 $m
          $sum = $a[$i][$j] * ($i + $j) - $sum;
        #end
      #end
      #observe $t $best
      #observe $t $sum)"},
    // Peeling: a flag, a limit or a start that settles in the first trip, or
    // only in the second.
    {6, 2, R"(
      #let a @row
      int $flag = ?(1:@input:@edge), $next = ?(0:@input:@edge), $sum = 0, $from = ?(0:@size);
      #for i ?(0:1) ?(size:size:@empty:zero+1)
        if ($flag ?(!=:>:<:==) ?(0:$next:$i)) $sum = $sum * 3 + $a[$i]; else $a[$i] = $sum + $i;
        #for j $from size
          $sum = $sum + $a[$j] ?(*:+) $i;
        #end
        ?($flag = $next;:if ($next > $flag) $flag = $next;:if ($flag > $next) $flag = $next;:$flag = $from;)
        ?(:$from = ?(1:size:$i);:$next = $next + 1;)
        #noise
      #end
      mix($sum + $flag * 7 + $from);)"},
    // Masking: sums under tests of the data, with loads that the test may be
    // all that keeps in range.
    {8, 1, R"(
      int $weight[64] = {@small, @literal, 3, @literal};
      #use
      #let a @vector
      int $sum = ?(0:@edge), $count = 0, $limit = ?(0:@input % 9:@edge);
      #for i 0 ?(size:size+N)
        int $x = $a[$i];
        #let test $x ?(% 2 ==:>:<:!=:% 3 !=) ?(0:$limit)
        #let term ?($x:$x * $limit:$weight[$i % 4]:$x + $i:@edge:$sum)
        ?(if ($test) $sum = $sum + $term;:if ($test) {} else $sum = $term + $sum;:if ($x >= 0 && $x < 64) $sum = $sum + $weight[$x];)
        ?(:if ($x > $i) $count = $count + 1;:if ($x * zero) $count = $count + $a[$i + @edge];:if ($x > 0) $count = $count + $limit / $x;)
      #end
      mix($sum);
      mix($count);)"},
    // Interleaving: the edges of a graph in parallel arrays, unless one has an
    // initial value or is passed. The lists start empty, or a second run of
    // the pattern would tie them into rings.
    {900, 0, R"(
      #let t @type
      #let length ?(4096:5000:9000)
      int $head[?(16:4096)], $next[$length], $to[?($length:4100:20000)]?(: = {0, 1});
      $t $cost[$length], $spare[?($length:4096)];
      int $peek(int $a[], int $at) {
        if ($at > 2500) return $a[$at];
        return $a[$at] + $peek($a, $at + ?(4001:1500));
      }
      #use
      int $edges = @input % 5 + 20;
      $head[0] = 0; $head[1] = 0; $head[2] = 0; $head[3] = 0; $head[4] = 0;
      #for e 1 $edges
        int $at = $e * ?(163:1:170) % 4096, $node = $e % 5;
        $next[$at] = $head[$node];
        $to[$at] = $e * $e % 5;
        $cost[$at] = $e + @input;
        $head[$node] = $at;
      #end
      $t $sum = 0;
      #for v 0 zero+5
        int $p = $head[$v];
        while ($p?(: != 0: > 0)) {
          $sum = $cost[$p] - $sum + $to[$p?(: - 1)];
          ?(:$spare[$p] = $spare[$p] + $sum;:$cost[$p] = $v;:$to[$p] = $to[$p] + 1;)
          $p = $next[$p];
        }
      #end
      #observe $t $sum + $spare[163] + $cost[4095]
      ?(::mix($peek(?($to:$next), 0));))"},
    // Interleaving: sets that are joined by size, or counts under a
    // permutation.
    {900, 0, R"(
      int $parent[?(4096:6000)], $size[?(4096:6000:8192)], $order[40];
      #use
      #for i 0 24
        $order[$i] = ($i * 7 + @small) % 12 * ?(341:1:372);
      #end
      #for i 1 zero+24
        int $x = $order[$i], $y = $order[$i - 1];
        $size[$x] = $size[$x] + $i + ?($parent[$x]:@input);
        if ($y < $x) $parent[$x] = $y;
        while ($parent[$x]) {
          $x = $parent[$x];
          $size[$x?(: + 1)] = $size[$x] ?(+ 1:* 3 + $y);
        }
        mix($size[$x] + $parent[$y]);
      #end)"},
    // A search that is repeated, and first sets what it goes on to read, or
    // nearly all of it.
    {20, 2, R"(
      #let cost @vector
      #let weight @matrix
      int $n = @size, $done[N + 2] = {};
      #for repeat 0 ?(2:3)
        #for i ?(0:0:1) ?($n:$n:$n-1)
          $cost[$i] = $i * 7 % 5;
          $done[$i] = 0;
        #end
        #for round 0 $n
          int $best = ?(-1:-1:$n), $least = 1000;
          #for i 0 ?($n:$n:$n+1)
            if ($done[$i] == 0 && $cost[$i] < $least) { $least = $cost[$i]; $best = $i; }
          #end
          if ($best >= 0) {
            $done[$best] = 1;
            $cost[$best] = $cost[$best] + $weight[$best][$round] % 9;
          }
        #end
      #end)"},
    // Vectors and threads: long loops with masks, gathers, conversions and
    // reductions, of which a part may be serial.
    {3000, 0, R"(
      #let t @type
      $t $a[300], $b[300];
      int $index[300];
      #use
      int $n = @input % 70 + 75, $least = huge, $count = 0;
      $t $sum = 0, $k = @input % 100;
      #for i 0 300
        $index[$i] = ($i * 37 + 5) % 290;
        $b[$i] = $i % 17 - ?(8:$k);
      #end
      #for i ?(1:2) $n
        #let at ?($i:$i:$n - $i:2 * $i:$index[$i])
        #let from ?($i:$i + 1:$i - 1:$n - $i:$index[$i])
        int $whole = $b[$from] * 3 / ?(2:7:-4:($index[$i] + 1));
        ?(::if ($whole % 3 == 0) :if ($i > 5 && $b[$i - 5] > 0) )$a[$at] = $whole + ?($b[$from] * ?($k:$i:2):$a[$from]);
        ?(:$sum = $sum + $a[$i];:if ($whole > 0) $sum = $sum - $b[$i];:$sum = $sum / 2 + $whole * $whole % 11;)
        ?(:if ($whole < $least) $least = $whole;)
        ?(:if ($whole > 2 || $index[$i] < 9) $count = $count + 1;)
      #end
      #for i 0 300
        $sum = $a[$i] - $sum;
      #end
      mix($least + $count);
      #observe $t $sum)"},
    // Register tiling: a product over a triangle, which may be mirrored.
    {30000, 0, R"(
      #let t @type
      $t $x[8][70], $c[70][70];
      #use
      int $n = @input % 5 + ?(9:30), $depth = @input % 3 + 3;
      #for k 0 8
        #for j 0 70
          $x[$k][$j] = $k * $j % 7 + $k;
        #end
      #end
      #for i 0 $n
        #for j ?($i:0:0:$i+1) ?($n:$n:$i+1:$n-$i)
          $t $sum = ?(0:$c[$i][$j]:0:$c[$j][$i]);
          #for k 0 $depth
            $sum = $sum + $x[$k][$i] * $x[$k][$j];
          #end
          $c[$i][$j] = $sum;
          ?(:$c[$j][$i] = $sum;)
        #end
      #end
      $t $total = 0;
      #for i 0 $n
        #for j 0 $n
          $total = $c[$i][$j] * $j - $total;
        #end
      #end
      #observe $t $total)"},
};

llvm::ArrayRef<Pattern> mlir::sysy::generator::getRareNestPatterns() {
  return kPatterns;
}
