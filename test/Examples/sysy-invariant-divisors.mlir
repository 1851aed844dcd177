// RUN: sysy-opt %s --sysy-invariant-divisors | FileCheck %s

// CHECK:     arith.divui
// CHECK:     scf.for
// CHECK-NOT: arith.div
sysy.func @divide(%a: !sysy.ref<?xi32>, %d: i32, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    %x = sysy.load %a[%i] : !sysy.ref<?xi32>
    %y = arith.divsi %x, %d : i32
    sysy.store %y, %a[%i] : !sysy.ref<?xi32>
  }
  sysy.return
}
