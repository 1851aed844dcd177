// RUN: sysy-opt %s --sysy-power-divisors | FileCheck %s

// CHECK:      arith.andi %arg0
// CHECK:      cf.cond_br {{.*}} weights([16, 1])
// CHECK:      arith.remsi
llvm.func @low_bits(%x: i32, %k: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %power = arith.shli %c1, %k : i32
  %low = arith.remsi %x, %power : i32
  llvm.return %low : i32
}
