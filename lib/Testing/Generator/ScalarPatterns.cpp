//===- ScalarPatterns.cpp - Idioms of values, branches and memory ---------===//

#include "Patterns.h"

using namespace mlir::sysy::generator;

static constexpr Pattern kPatterns[] = {
    // Division of a value whose sign a branch has shown, or nearly has.
    {10, 0, R"(
      int $x = ?(@input:@int);
      #let d ?(2:4:8:1024:@divisor)
      if ($x ?(>= 0:> 0:> -1:>= -1:> -9:< 0:<= 0:!= 0)) {
        ?(::$x = $x ?(+:-:*) ?(1:2:@literal);)
        mix($x / $d);
        mix($x % $d);
      } else {
        mix($x ?(/:%) $d);
      })"},
    // Division of a value whose low bits a branch has shown, or nearly has.
    {10, 0, R"(
      int $x = ?(@input:@int:@input * 2);
      if ($x % ?(2:4:8) ?(==:!=) ?(0:1:-1:2)) mix($x / ?(2:4:8)); else mix($x / ?(2:4) + 1);)"},
    // A value that is put back, with other stores in between.
    {10, 0, R"(
      void $f(int $a[], int $i, int $j) {
        int $held = $a[$i];
        $a[$j] = ?($held:$held + 1:$a[$j]);
        ?(:$a[$j + 1] = ?($held:$j);)
        $a[$i] = $held;
      }
      #use
      $f(@row, @size % 3, @size % 2);)"},
    // A quotient and its remainder, and identities that hold only sometimes.
    {10, 0, R"(
      int $x = ?(@input:@int), $y = ?(@input:@int:@divisor);
      if ($y != 0 && $y != -1) {
        mix($x / $y);
        mix(?($x % $y:$x - $x / $y * $y:$x * $y / $y:$x / $y * $y + $x % $y));
        mix(?($x / @divisor / @divisor:$x % @divisor % @divisor:$x * 4 / 2:$x * 6 % 3));
        mix(?(-$x / @divisor:$x / @divisor * @literal:($x + $y) / 2:$x * $x % 4));
      })"},
    // Division at the edges of the ints, by every kind of constant.
    {40, 0, R"(
      int $edges[8] = {2147483647, -2147483647 - 1, -2147483647, -1, 0, @input, @literal, @int};
      #for i 0 8
        int $x = $edges[$i] + ?(0:@input % 2);
        mix($x / @divisor);
        mix($x % @divisor);
        mix($x * @literal);
        if ($x % ?(2:4:8:3:@divisor) ?(==:!=:<:>) ?(0:0:1:-1)) mix($i);
      #end)"},
    // Comparisons that an overflow turns round.
    {10, 0, R"(
      int $x = ?(@input:2147483647 - @input % 3:-2147483647 + @input % 2), $y = @input;
      #let c ?(1:2:@literal)
      #let less ?(<:<=:>:>=:==)
      if ($x + $c $less $x) mix(1);
      if ($x ?(+:-:*) $c $less ?($y:$y + $c:@literal)) mix(2);
      if ($x - $y $less 0) mix(3);
      if (-$x $less ?(0:-$y:@literal)) mix(4);
      if ($x / @divisor $less ?(0:1:-1:@literal)) mix(5);)"},
    // One test decides a later one, or just fails to.
    {60, 0, R"(
      #let c ?(0:1:5:-4)
      #for i -6 8
        int $x = $i + @input % 2, $flag = 0;
        if ($x ?(<:<=:>:>=:==:!=) $c ?(::&& $x > -3:|| $x == 6)) {
          $flag = ?(1:2:$x);
          if ($x ?(::+ 1:* 2:/ 2:% 3) ?(<:<=:>:>=:==:!=) $c ?(:+ 1:- 1)) mix($x);
        }
        ?(:mix(3);:$x = $x + 1;)
        if (?($flag:!$flag:$flag == 1:$x >= $c && $x <= $c + 2)) mix(7); else mix($x);
      #end)"},
    // Stores and loads that may or may not meet.
    {20, 0, R"(
      void $f(int $a[], int $b[], int $i, int $j) {
        #let place ?($a[$i]:$a[$i]:$a[1]:$a[$i + 1])
        #let other ?($b[$j]:$a[$j]:$b[$i]:$b[1]:$a[$i + 1]:@vector[$j])
        ?($place = $i + @literal;:mix($place);)
        ?(:if (@input % 2) :if ($i < $j) )$other = ?($other + 1:$j:@literal);
        ?(:mix($other);:if ($j == 1) return;)
        ?($place = $j;:mix($place);:$place = $place * 3;)
      }
      #use
      #let first @row
      $f($first, ?($first:@row), @size % 2, ?(0:1:@size % 3));
      ?(:$f(@row, @row, 1, ?(1:2));))"},
    // A global that one function keeps to itself, and another that is constant.
    {30, 0, R"(
      int $state?(: = @literal), $limit = @small;
      int $f(int $x) {
        ?(:$state = $x;:if ($x > 1) $state = 2;)
        ?(::if ($x == 3) $limit = ?(4:$limit);)
        $state = $state * 5 + $x % $limit;
        ?(::if ($x > 0) $f($x - 2);)
        return $state;
      }
      #use
      #for i 0 ?(1:4:5)
        mix($f($i));
      #end
      ?(::mix($state);))"},
    // A small array that can become scalars, unless a subscript varies.
    {40, 0, R"(
      void $step(int $p[]) {
        int $t = $p[0];
        $p[0] = $p[1] + $p[?(2:2:$t % 2 + 1)];
        $p[1] = $t;
      }
      #use
      int $kept[?(3:4:8)] = {@int, @input?(:, 1)};
      #for i 0 @small
        int $fresh[3] = {?(:$i:$i, $kept[0])};
        $fresh[?(1:2:$i % 3)] = $fresh[2] + $kept[1];
        $step(?($kept:$kept:$fresh));
        $kept[2] = $kept[2] + $fresh[1] + $fresh[2];
      #end
      mix($kept[0] - $kept[2]);)"},
    // A chain of equality tests that gives constants, or scales by a power
    // of 2.
    {150, 0, R"(
      int $f(int $x, int $n) {
        #let op ?($x *:$x /:$x %:@literal +:)
        if ($n == ?(1:1:0:-1)) return $op 2;
        if ($n == 2) return $op 4;
        if ($n == 3?(::: || $n == 9)) return $op ?(8:8:8:9);
        ?(::::$x = $x + 1;)
        if ($n == ?(4:4:4:2)) return $op 16;
        if ($n == 5) return $op 32;
        ?(:if ($n == ?(6:6:7:1000)) return $op 64;)
        return ?($x:0:$n);
      }
      #use
      #for i -2 11
        mix($f(?(@input:@int), $i));
      #end
      mix($f(@int, @input));)"},
    // A long chain of equality tests, whose arms are constants or do some work.
    {300, 0, R"(
      int $f(int $x, int $y) {
        #let base ?(0:1:-4:2147483630:-2147483647)
        #let more ?(: + $y: * $y)
        if ($x == $base) return @literal$more;
        if ($x == $base + 1) return @literal$more;
        if ($x == $base + ?(2:12)) return @literal;
        if ($x == $base + 3) return @literal$more;
        if ($x == $base + 5) return ?(@literal:$x);
        if ($x == $base + ?(6:6:3)) return @literal$more;
        if ($x == $base + 7) return @literal$more;
        if ($x == $base + 8) return @literal;
        if ($x == ?($base + 10:@literal)) return @literal$more;
        return ?(0:$y:$x);
      }
      #use
      #for i -2 @size+12
        mix($f($base + $i, @input));
      #end
      mix($f(@input, @int));)"},
    // A guarded store whose address, where the guard fails, is 2^32 bytes from
    // that of an access beside it.
    {12, 1, R"(
      void $f(int $a[], int $data[], int $n, int $k) {
        #let far ?(1073741824:-1073741824:0)
        #for i 0 $n
          #let x ?($i:$k)
          int $old = $a[$x], $y = $data[$i] % 2;
          if ($y ?(==:<=) 0 && $y == 0) $a[$x + $y * $far] = $old + 1;
          ?(:else $a[$x] = $i;)
          if ($data[$i] > 2147483646 && $k < 0) $a[$x + $far] = $old + 3;
        #end
      }
      #use
      $f(@row, @row, @size, @size);)"},
    // The dispatch loop of an interpreter.
    {15, 1, R"(
      #let code @row
      int $pc = 0, $a = @int, $b = 1;
      while ($pc < N) {
        int $op = $code[$pc] % ?(6:8);
        $pc = $pc + 1;
        if ($op == 0) $a = $a + $b;
        else if ($op == 1) $b = $a - $pc;
        else if ($op == ?(2:-1)) ?($pc = $pc + 1:continue);
        else if ($op == ?(3:-2)) $a = $a * 7;
        else if ($op == ?(4:5)) ?(break:$b = $b / 2);
        else $a = $a + $op;
        $b = $b + 1;
      }
      mix($a + $b * $pc);)"},
    // Both ends of a range, with other tests and effects between them.
    {200, 0, R"(
      int $n = ?(@size:@input:-3:2147483647), $y = @input % 3;
      #for i -4 9
        int $x = $i + ?(0:@input:2147483640:-2147483644);
        #let low $x ?(<:<=) ?(0:1:-1:@literal)
        #let high $x ?(>=:>) ?($n:$n:5:@literal)
        if (?($low || $high:$high || $low:$low || $y < 0 || $high:$low && $high)) mix(1); else mix($x);
        if ($x ?(>=:>) ?(0:1:-2) && ?(:$y != $i && )$x ?(<:<=) ?($n:6)) $y = $y + 1;
        ?(:if ($low) mix(2); else if ($high) mix(?(2:3));)
      #end
      mix($y);)"},
    // Absolute values and exchanges of ints and floats, zeros included.
    {150, 0, R"(
      #for i -3 4
        int $a = $i * ?(1:@input:1073741824), $b = @input, $d = $a;
        if (?($a < 0:$a <= 0:$a < $b)) $d = ?(-$a:$b - $a); ?(:else $d = $a - $b;)
        if ($a > $b) { int $t = $a; $a = $b; $b = $t; }
        mix($d + $a * 3 - $b);
        float $x = $i * ?(0.5:-0.5:0.0), $r = $x;
        if ($x ?(<:<=:>:>=) 0) $r = ?(-$x:0 - $x:0); ?(:else $r = -$x;)
        ?(putfloat($r + -$x * 2);:putfloat($r);:if ($r > 0.75) mix(4);)
      #end)"},
};

llvm::ArrayRef<Pattern> mlir::sysy::generator::getScalarPatterns() {
  return kPatterns;
}
