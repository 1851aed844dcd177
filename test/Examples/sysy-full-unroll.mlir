// RUN: sysy-opt %s --sysy-full-unroll | FileCheck %s

// CHECK-NOT:     scf.for
// CHECK-COUNT-3: sysy.store
sysy.func @number(%a: !sysy.ref<?xi32>) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %n = arith.constant 3 : i64
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    sysy.store %i, %a[%i] : !sysy.ref<?xi32>
  }
  sysy.return
}
