// RUN: sysy-opt %s --sysy-unroll | FileCheck %s

// CHECK:         scf.for
// CHECK-COUNT-2:   sysy.store
// CHECK:         scf.for
// CHECK:         sysy.short
sysy.func @number(%a: !sysy.ref<?xi32>, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    sysy.store %i, %a[%i] : !sysy.ref<?xi32>
  }
  sysy.return
}
